package msl_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

// glsl compiles a shader that has no #version line yet.
func glsl(t *testing.T, stage, source string, flags ...string) *spirv.Module {
	t.Helper()
	return spvtest.Parse(t, spvtest.Compile(t, stage, "#version 460\n"+source, flags...))
}

func translate(t *testing.T, module *spirv.Module, options msl.Options) *msl.Result {
	t.Helper()
	result, err := msl.Translate(module, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func refusal(t *testing.T, module *spirv.Module, options msl.Options) *msl.UnsupportedError {
	t.Helper()
	_, err := msl.Translate(module, options)
	refused, ok := errors.AsType[*msl.UnsupportedError](err)
	if !ok {
		t.Fatalf("got %v, want an UnsupportedError", err)
	}
	return refused
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// mustCompile compiles a translation at the version that it claims.
func mustCompile(t *testing.T, result *msl.Result) {
	t.Helper()
	library, err := hosttest.Open(t).Compile(t.Context(), result.Source, verify.CompileOptions(result))
	if err != nil {
		t.Fatalf("%v\n%s", err, result.Source)
	}
	library.Close()
}

func mustVerify(t *testing.T, module *spirv.Module, options verify.Options) {
	t.Helper()
	reports, err := verify.Shader(t.Context(), hosttest.OpenToRun(t), module, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, report := range reports {
		if report.Verdict != verify.Pass {
			t.Errorf("%v: %v", &report, report.Difference)
		}
	}
}

// buildKernel translates a compute shader and builds it on the host device.
func buildKernel(t *testing.T, module *spirv.Module, spec map[uint32]uint64) *verify.Pipeline {
	t.Helper()
	translation := translate(t, module, msl.Options{})
	pipeline, err := verify.Build(t.Context(), hosttest.OpenToRun(t), translation, &translation.EntryPoints[0], spec)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { pipeline.Close() })
	return pipeline
}

// oneGroup dispatches a single workgroup, with the buffers at bindings 0, 1 and so on.
func oneGroup(buffers ...[]byte) interp.Dispatch {
	bound := map[interp.Binding]*interp.Buffer{}
	for i, data := range buffers {
		bound[interp.Binding{Binding: uint32(i)}] = &interp.Buffer{Data: data}
	}
	return interp.Dispatch{Groups: [3]uint32{1, 1, 1}, Resources: interp.Resources{Buffers: bound}}
}

// assemble takes SPIR-V 1.4 text in which semicolons also end instructions.
func assemble(t *testing.T, text string) *spirv.Module {
	t.Helper()
	return spvtest.Parse(t, spvtest.Assemble(t, strings.ReplaceAll(text, ";", "\n"), "--target-env", "spv1.4"))
}
