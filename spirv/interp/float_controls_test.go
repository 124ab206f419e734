package interp_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// controlled stores %result, under the execution modes and decorations that a test puts in.
const controlled = `OpCapability Shader
OpCapability Float16
OpCapability FloatControls2
OpCapability SignedZeroInfNanPreserve
OpCapability GroupNonUniformArithmetic
OpExtension "SPV_KHR_float_controls2"
%%glsl = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %%main "main" %%out
OpExecutionMode %%main LocalSize 1 1 1
%s
OpDecorate %%Out Block
OpMemberDecorate %%Out 0 Offset 0
OpDecorate %%out DescriptorSet 0
OpDecorate %%out Binding 0
%%void = OpTypeVoid
%%function = OpTypeFunction %%void
%%bool = OpTypeBool
%%uint = OpTypeInt 32 0
%%half = OpTypeFloat 16
%%float = OpTypeFloat 32
%%vec2 = OpTypeVector %%float 2
%%mat2 = OpTypeMatrix %%vec2 2
%%Pair = OpTypeStruct %%float %%float
%%Out = OpTypeStruct %%float
%%pOut = OpTypePointer StorageBuffer %%Out
%%pFloat = OpTypePointer StorageBuffer %%float
%%out = OpVariable %%pOut StorageBuffer
%%none = OpConstant %%uint 0
%%subgroup = OpConstant %%uint 3
%%fast = OpConstant %%uint 0x7000f
%%zero = OpConstant %%float 0
%%minusZero = OpConstant %%float -0x0p+0
%%one = OpConstant %%float 1
%%two = OpConstant %%float 2
%%tenth = OpConstant %%float 0.1
%%huge = OpConstant %%float 1e30
%%denormal = OpConstant %%float 0x1p-140
%%inf = OpConstant %%float 0x1p+128
%%nan = OpConstant %%float 0x1.8p+128
%%tenths = OpConstantComposite %%vec2 %%tenth %%tenth
%%main = OpFunction %%void None %%function
%%start = OpLabel
%s
%%place = OpAccessChain %%pFloat %%out %%none
OpStore %%place %%result
OpReturn
OpFunctionEnd`

func TestWhatFloatControlsAllow(t *testing.T) {
	const (
		strict   = "OpExecutionModeId %main FPFastMathDefault %float %none"
		preserve = "OpExecutionMode %main SignedZeroInfNanPreserve 32"
		glsl     = "%result = OpExtInst %float %glsl "
		ten      = "%ten = OpFDiv %float %one %tenth; "
	)
	inf, nan, minusZero := float32(math.Inf(1)), float32(math.NaN()), float32(math.Copysign(0, -1))
	tenth := float32(0.1)
	hundredth := float32(tenth * tenth)
	// probes are the values that each case either allows or refuses.
	probes := []float32{0, minusZero, 1, 2, inf, -inf, nan, 0x1p-140, hundredth, math.Nextafter32(hundredth, 0)}
	for _, test := range []struct {
		name, controls, code string
		allowed              []float32
	}{
		{"a copy keeps a denormal", "", "%result = OpCopyObject %float %denormal", []float32{0x1p-140}},
		{"a product may flush it", "", "%result = OpFMul %float %denormal %one", []float32{0, minusZero, 0x1p-140}},
		{"an unnamed type has no flags", "OpExecutionModeId %main FPFastMathDefault %half %fast", "%result = OpFMul %float %tenth %tenth", []float32{hundredth}},
		{"outer product", "OpDecorate %m NoContraction", "%m = OpOuterProduct %mat2 %tenths %tenths; %result = OpCompositeExtract %float %m 1 0", []float32{hundredth}},
		{"infinity plus a bounded value", preserve, ten + "%result = OpFAdd %float %inf %ten", []float32{inf}},
		{"infinity times a bounded value", preserve, ten + "%result = OpFMul %float %inf %ten", []float32{inf}},
		{"a bounded value over zero", preserve, ten + "%result = OpFDiv %float %ten %minusZero", []float32{-inf}},
		{"the operand's mode covers a conversion", preserve, "%h = OpFConvert %half %huge; %result = OpFConvert %float %h", []float32{inf}},
		{"quantized to either zero", preserve, "%result = OpQuantizeToF16 %float %denormal", []float32{0, minusZero}},
		{"the mode does not reach extended instructions", preserve, glsl + "Floor %tenth", []float32{0, minusZero}},
		{"either zero equals zero", preserve, "%z = OpExtInst %float %glsl Floor %tenth; %is = OpFOrdEqual %bool %z %zero; %result = OpSelect %float %is %one %two", []float32{1}},
		{"NSZ holds for its own instruction", strict + "\nOpDecorate %result FPFastMathMode NSZ", "%result = OpFNegate %float %zero", []float32{0, minusZero}},
		{"and for no other", strict + "\nOpDecorate %other FPFastMathMode NSZ", "%other = OpFNegate %float %one; %result = OpFNegate %float %zero", []float32{minusZero}},
		{"log of zero", strict, glsl + "Log %zero", []float32{-inf}},
		{"exp of infinity", strict, glsl + "Exp %inf", []float32{inf}},
		{"sine of infinity", strict, glsl + "Sin %inf", []float32{nan}},
		{"root of minus zero", strict, glsl + "Sqrt %minusZero", []float32{minusZero}},
		{"least zero", strict, glsl + "FMin %zero %minusZero", []float32{minusZero}},
		{"greatest zero", strict, glsl + "NMax %minusZero %zero", []float32{0}},
		{"sign of minus zero", strict, glsl + "FSign %minusZero", []float32{0, minusZero}},
		{"fraction of infinity", strict, "%p = OpExtInst %Pair %glsl ModfStruct %inf; %result = OpCompositeExtract %float %p 0", []float32{0}},
		{"zero to the power of zero", strict, glsl + "Pow %zero %zero", probes},
		{"least of NaNs alone", preserve, "%result = OpGroupNonUniformFMin %float %subgroup Reduce %nan", probes},
	} {
		t.Run(test.name, func(t *testing.T) {
			binary := spvtest.Assemble(t, fmt.Sprintf(controlled, test.controls, strings.ReplaceAll(test.code, "; ", "\n")))
			program, err := interp.Prepare(spvtest.Parse(t, binary), interp.Options{})
			if err != nil {
				t.Fatal(err)
			}
			out := zeros(1)
			scalar := dispatch(t, program, 1, bound(out)).Buffers[out].Scalars[0]
			for _, probe := range probes {
				bits := math.Float32bits(probe)
				want := slices.ContainsFunc(test.allowed, func(v float32) bool { return math.Float32bits(v) == bits })
				if scalar.Accepts(uint64(bits)) != want {
					t.Errorf("%v ± %v: accepting %v should be %v", scalar.Value(), scalar.Tolerance, probe, want)
				}
			}
		})
	}
}

func TestFloatControls(t *testing.T) {
	const modes = `#extension GL_EXT_spirv_intrinsics : require
		float product(float x, float y) { precise float z = x * y; return z; }
		spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], `
	t.Run("toward zero", func(t *testing.T) {
		evaluation{typ: "float", declarations: modes + "capabilities = [4468], 4463, 32);"}.check(t, []expression{
			{"float(U(16777219))", is(16777218)},
			{"product(-4097, 4099)", is(-16793602)},
		})
	})
	t.Run("infinities", func(t *testing.T) {
		evaluation{typ: "float", declarations: modes + "capabilities = [4466], 4461, 32);"}.check(t, []expression{
			{"F(-1) / F(0)", is(math.Inf(-1))},
			{"isnan(F(0) / F(0))", is(1)},
			{"exp(F(1000))", isOpen},
		})
	})
	t.Run("denormals kept", func(t *testing.T) {
		evaluation{typ: "float", declarations: modes + "capabilities = [4464], 4459, 32);"}.check(t, []expression{
			{"uintBitsToFloat(U(3)) * 2", is(6 * 0x1p-149)},
		})
	})
	t.Run("denormals flushed", func(t *testing.T) {
		evaluation{typ: "float", declarations: modes + "capabilities = [4465], 4460, 32);"}.check(t, []expression{
			{"F(1e-20) * 1e-20", is(0)},
		})
	})
}
