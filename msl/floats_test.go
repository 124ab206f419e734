package msl_test

import (
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

func TestMathModes(t *testing.T) {
	for body, want := range map[string]msl.MathMode{
		"f[0] = f[1] * f[2] + f[3];":                             msl.MathFast,
		"f[0] = float(isnan(f[1]));":                             msl.MathRelaxed,
		"precise float x = f[1] * f[2] + f[3]; f[0] = x;":        msl.MathSafe,
		"f[0] = min(f[1], uintBitsToFloat(0x7f800000u) + f[2]);": msl.MathRelaxed,
	} {
		result := translate(t, glsl(t, "comp", "layout(binding = 0) buffer B { float f[]; }; void main() {"+body+"}"), msl.Options{})
		if hasPragma := strings.Contains(result.Source, "math_mode("+string(want)); result.MathMode != want || hasPragma == (want == msl.MathFast) {
			t.Errorf("%s: mode %q, want %q\n%s", body, result.MathMode, want, result.Source)
		}
	}
}

const fastMathKernel = `OpCapability Shader; OpCapability Float16; OpCapability FloatControls2; OpExtension "SPV_KHR_float_controls2"
	%glsl = OpExtInstImport "GLSL.std.450"; OpMemoryModel Logical GLSL450; OpEntryPoint GLCompute %main "main" %buffer
	OpExecutionMode %main LocalSize 1 1 1; MODES
	OpDecorate %B Block; OpMemberDecorate %B 0 Offset 0; OpDecorate %buffer DescriptorSet 0; OpDecorate %buffer Binding 0
	%void = OpTypeVoid; %action = OpTypeFunction %void; %uint = OpTypeInt 32 0; %half = OpTypeFloat 16; %float = OpTypeFloat 32
	%vec2 = OpTypeVector %float 2; %B = OpTypeStruct %vec2; %pB = OpTypePointer StorageBuffer %B; %p = OpTypePointer StorageBuffer %vec2
	%buffer = OpVariable %pB StorageBuffer; %none = OpConstant %uint 0; %all = OpConstant %uint 0x7000f
	%main = OpFunction %void None %action; %start = OpLabel; %place = OpAccessChain %p %buffer %none
	%a = OpLoad %vec2 %place; %b = OpVectorShuffle %vec2 %a %a 1 0; %result = OpExtInst %vec2 %glsl CALL
	OpStore %place %result; OpReturn; OpFunctionEnd`

func fastMathModule(t *testing.T, call string, defaults ...string) *spirv.Module {
	t.Helper()
	const mode = ";OpExecutionModeId %main FPFastMathDefault "
	return assemble(t, strings.NewReplacer("MODES", mode+strings.Join(defaults, mode), "CALL", call).Replace(fastMathKernel))
}

func TestFastMathDefaultsLeaveOtherTypesExact(t *testing.T) {
	for want, defaults := range map[msl.MathMode][]string{
		msl.MathSafe: {"%half %all"},
		msl.MathFast: {"%half %all", "%float %all"},
	} {
		if got := translate(t, fastMathModule(t, "FMin %a %b", defaults...), msl.Options{}).MathMode; got != want {
			t.Errorf("%v: mode %q, want %q", defaults, got, want)
		}
	}
}

func TestZerosAreOrderedWithoutNSZ(t *testing.T) {
	const plus, minus = "\x00\x00\x00\x00", "\x00\x00\x00\x80"
	for call, want := range map[string]string{
		"FMin %a %b": minus + minus, "NMin %a %b": minus + minus, "FMax %a %b": plus + plus, "NMax %a %b": plus + plus,
		"FClamp %a %b %b": minus + plus, "NClamp %a %b %b": minus + plus,
	} {
		t.Run(call, func(t *testing.T) {
			t.Parallel()
			got := []byte(plus + minus)
			if _, err := buildKernel(t, fastMathModule(t, call, "%float %none"), nil).Dispatch(t.Context(), oneGroup(got)); err != nil {
				t.Fatal(err)
			}
			if string(got) != want {
				t.Errorf("(+0, -0) gives % x, want % x", got, want)
			}
		})
	}
}
