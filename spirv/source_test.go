package spirv_test

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv"
)

// source is a shader in assembly, less what every test needs. Semicolons end instructions.
type source struct{ model, notes, globals, body, functions string }

func (s source) assemble(t testing.TB) []byte {
	t.Helper()
	text := `OpCapability Shader
		%glsl = OpExtInstImport "GLSL.std.450"
		OpMemoryModel Logical GLSL450
		OpEntryPoint ` + cmp.Or(s.model, "Fragment") + ` %main "main"
		` + s.notes + `
		%void = OpTypeVoid; %bool = OpTypeBool; %int = OpTypeInt 32 1; %uint = OpTypeInt 32 0; %float = OpTypeFloat 32
		%vec2 = OpTypeVector %float 2; %vec3 = OpTypeVector %float 3; %vec4 = OpTypeVector %float 4
		%mat2x3 = OpTypeMatrix %vec3 2; %pair = OpTypeStruct %int %float; %action = OpTypeFunction %void
		%local = OpTypePointer Function %int; %localPair = OpTypePointer Function %pair
		%true = OpConstantTrue %bool; %i0 = OpConstant %int 0; %i1 = OpConstant %int 1; %i2 = OpConstant %int 2
		%i3 = OpConstant %int 3; %u1 = OpConstant %uint 1; %f1 = OpConstant %float 1
		%v2 = OpConstantNull %vec2; %v3 = OpConstantNull %vec3; %m = OpConstantNull %mat2x3
		` + s.globals + `
		%main = OpFunction %void None %action; %entry = OpLabel
		` + s.body + `
		OpReturn; OpFunctionEnd
		` + s.functions
	return spvtest.Assemble(t, strings.ReplaceAll(text, ";", "\n"), "--target-env", "spv1.6")
}

func (s source) parse(t *testing.T) *spirv.Module {
	t.Helper()
	return spvtest.Parse(t, s.assemble(t))
}

// wantError requires a *spirv.Error whose text holds each part of want, where "..." separates the parts.
func wantError(t *testing.T, data []byte, want string) {
	t.Helper()
	module, err := spirv.Parse(data)
	if module != nil || !errors.As(err, new(*spirv.Error)) {
		t.Fatalf("got error %v, want a *spirv.Error with %q", err, want)
	}
	for part := range strings.SplitSeq(want, "...") {
		if !strings.Contains(err.Error(), part) {
			t.Fatalf("got %q, want %q", err, want)
		}
	}
}

// refusals maps the error that Parse must give to a shader.
type refusals map[string]source

func (r refusals) run(t *testing.T) {
	t.Helper()
	for want, s := range r {
		t.Run(want, func(t *testing.T) { wantError(t, s.assemble(t), want) })
	}
}
