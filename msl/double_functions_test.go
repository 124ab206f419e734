package msl_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

const doubleFunctionShader = `#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
layout(local_size_x = 8) in;
layout(constant_id = 0) const double given = 1.0lf;
layout(constant_id = 1) const double kept = 0.1lf;
const float narrowed = float(given);
layout(binding = 0) readonly buffer Operands { dmat4 operands[]; };
layout(binding = 1) writeonly buffer Results { dvec4 results[][8]; };
void main() {
	uint lane = gl_LocalInvocationIndex;
	dmat4 m = operands[lane];
	dvec4 a = m[0], b = m[1], c = m[2], weights = fract(m[3]), whole;
	ivec4 exponents;
	%s
}`

// doubleFunctions each give a double or a dvec4.
var doubleFunctions = []string{
	"given", "kept", "narrowed", "sign(a)", "round(a)", "inversesqrt(abs(a))", "clamp(a, -1.0lf, 2.0lf)", "mix(a, b, weights)",
	"mix(a, b, lessThan(a, c))", "step(a, b)", "smoothstep(-4.0lf, 3.0lf, a)", "a * b.x", "a[lane % 4]", "modf(a, whole) - whole",
	"frexp(a, exponents) + exponents", "ldexp(a, ivec4(b))", "f16vec4(a)", "packDouble2x32(unpackDouble2x32(a.x) ^ 1u)",
	"greaterThanEqual(floor(a), floor(b))",

	"dot(a, b)", "length(a)", "length(a.x)", "distance(a, b)", "distance(a.x, b.x)", "normalize(a)", "normalize(a.x)",
	"cross(a.xyz, b.xyz), 0", "faceforward(a, b, c)", "faceforward(a.x, b.x, c.x)", "reflect(a, b)", "reflect(a.x, b.x)",
	"refract(normalize(a), normalize(b), 1.25lf)", "refract(weights.x, weights.y, 0.5lf)",

	"dmat3x4(m) * a.xyz", "a.xy * dmat4x2(m)", "(dmat3x4(m) * dmat2x3(m))[1]", "(m * a.x)[2]", "outerProduct(a, b.xyz)[2]",
	"transpose(dmat4x3(m))[1]", "determinant(dmat2(m))", "determinant(dmat3(m))", "determinant(m)",
	"inverse(dmat2(m)) * a.yx, 0, 0", "inverse(dmat3(m)) * a.zxy, 0", "inverse(m) * a.wzyx",

	"subgroupAdd(a)", "subgroupExclusiveMul(a.x)", "subgroupExclusiveMin(a)", "subgroupExclusiveMax(a.x)",
	"subgroupInclusiveAdd(a.x)", "subgroupClusteredMax(a, 4)", "subgroupShuffleXor(a, 1)", "subgroupQuadSwapDiagonal(a)",
	"subgroupQuadBroadcast(a.x, 2)", "subgroupQuadSwapVertical(i64vec4(a))", "subgroupAllEqual(a)", "subgroupAllEqual(a.x * 0.0lf)",
}

func TestDoubleFunctionsMatchInterpreter(t *testing.T) {
	const lanes, resultSize = 8, 32
	var statements strings.Builder
	for i, expression := range doubleFunctions {
		fmt.Fprintf(&statements, "results[%d][lane] = dvec4(%s);\n", i, expression)
	}
	module := spvtest.Parse(t, spvtest.Compile(t, "comp", fmt.Sprintf(doubleFunctionShader, statements.String())))
	spec := map[uint32]uint64{0: math.Float64bits(math.Pi)}

	var operands []byte
	for r := rand.New(rand.NewPCG(3, 4)); len(operands) < lanes*4*resultSize; {
		operands = binary.LittleEndian.AppendUint64(operands, math.Float64bits(r.Float64()*10-5))
	}
	size := len(doubleFunctions) * lanes * resultSize
	want, got := make([]byte, size), make([]byte, size)
	program, err := interp.Prepare(module, interp.Options{Spec: spec})
	if err != nil {
		t.Fatal(err)
	}
	_, interpretErr := program.Dispatch(t.Context(), oneGroup(operands, want))
	_, dispatchErr := buildKernel(t, module, spec).Dispatch(t.Context(), oneGroup(operands, got))
	if err := errors.Join(interpretErr, dispatchErr); err != nil {
		t.Fatal(err)
	}
	for offset := 0; offset < size; offset += 8 {
		// Vulkan would allow the error of a float. This is far tighter.
		x, y := math.Float64frombits(binary.LittleEndian.Uint64(got[offset:])), math.Float64frombits(binary.LittleEndian.Uint64(want[offset:]))
		if x != y && !(math.Abs(x-y) <= 1e-12*max(math.Abs(x), 1)) {
			t.Errorf("%s in lane %d: got %v, want %v", doubleFunctions[offset/resultSize/lanes], offset/resultSize%lanes, x, y)
		}
	}
}

// The instructions here have no spelling in GLSL.
const doubleAssembly = `OpCapability Shader
OpCapability Float64
OpCapability Float16
OpCapability StorageBuffer16BitAccess
OpExtension "SPV_AMD_shader_trinary_minmax"
%amd = OpExtInstImport "SPV_AMD_shader_trinary_minmax"
%glsl = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %array ArrayStride 8
OpDecorate %Block Block
OpMemberDecorate %Block 0 Offset 0
OpDecorate %block DescriptorSet 0
OpDecorate %block Binding 0
DECORATIONS
%void = OpTypeVoid
%signature = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%half = OpTypeFloat 16
%float = OpTypeFloat 32
%double = OpTypeFloat 64
%pair = OpTypeStruct %double %double
%array = OpTypeRuntimeArray %double
%Block = OpTypeStruct %array
%blockPointer = OpTypePointer StorageBuffer %Block
%pointer = OpTypePointer StorageBuffer %double
%block = OpVariable %blockPointer StorageBuffer
%first = OpConstant %uint 0
%zero = OpConstant %double 0
%one = OpConstant %double 1
%two = OpConstant %double 2
%negative = OpConstant %double -7.5
%nearTwo = OpConstant %double 0x1.fffffffffp0
%nan = OpConstant %double 0x1.8p1024
%eta = OpConstant %float 0.5
CONSTANTS
%main = OpFunction %void None %signature
%entry = OpLabel
BODY
OpReturn
OpFunctionEnd`

func TestDoubleInstructions(t *testing.T) {
	// chooses gives 1 if a comparison holds and 0 if not.
	chooses := func(comparison string) string {
		return "%holds# = " + comparison + "\n%result# = OpSelect %double %holds# %one %zero"
	}
	cases := []struct {
		body, decoration string
		want             float64
	}{
		{body: "%result# = OpFRem %double %negative %two", want: -1.5},
		{body: "%result# = OpExtInst %double %glsl NMin %nan %two", want: 2},
		{body: "%result# = OpExtInst %double %glsl NMax %negative %nan", want: -7.5},
		{body: "%result# = OpExtInst %double %glsl NClamp %nan %one %two", want: 1},
		{body: "%result# = OpExtInst %double %glsl Refract %one %one %eta", want: -1},
		{body: "%result# = OpExtInst %double %amd FMin3AMD %one %two %negative", want: -7.5},
		{body: "%result# = OpExtInst %double %amd FMax3AMD %one %two %negative", want: 2},
		{body: "%result# = OpExtInst %double %amd FMid3AMD %two %one %negative", want: 1},
		{body: "%parts = OpExtInst %pair %glsl ModfStruct %negative\n%result# = OpCompositeExtract %double %parts 1", want: -7},
		{"%h = OpFConvert %half %nearTwo\n%result# = OpFConvert %double %h", "OpDecorate %h FPRoundingMode RTZ", 0x1.ffcp0},
		{body: chooses("OpFOrdNotEqual %bool %nan %one"), want: 0},
		{body: chooses("OpFOrdNotEqual %bool %two %one"), want: 1},
		{body: chooses("OpFUnordEqual %bool %nan %one"), want: 1},
		{body: chooses("OpFUnordEqual %bool %two %one"), want: 0},
		{body: chooses("OpFUnordLessThan %bool %nan %one"), want: 1},
		{body: chooses("OpFUnordLessThan %bool %one %one"), want: 0},
		{body: chooses("OpFUnordLessThanEqual %bool %one %one"), want: 1},
		{body: chooses("OpFUnordGreaterThan %bool %one %two"), want: 0},
		{body: chooses("OpFUnordGreaterThanEqual %bool %one %nan"), want: 1},
	}
	var constants, body, decorations strings.Builder
	for i, c := range cases {
		numbered := strings.NewReplacer("#", fmt.Sprint(i)).Replace
		constants.WriteString(numbered("%index# = OpConstant %uint #\n"))
		body.WriteString(numbered(c.body + "\n%out# = OpAccessChain %pointer %block %first %index#\nOpStore %out# %result#\n"))
		fmt.Fprintln(&decorations, c.decoration)
	}
	text := strings.NewReplacer("DECORATIONS", decorations.String(), "CONSTANTS", constants.String(), "BODY", body.String()).Replace(doubleAssembly)
	results := make([]byte, 8*len(cases))
	if _, err := buildKernel(t, spvtest.Parse(t, spvtest.Assemble(t, text)), nil).Dispatch(t.Context(), oneGroup(results)); err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		if got := math.Float64frombits(binary.LittleEndian.Uint64(results[8*i:])); got != c.want {
			t.Errorf("%s: got %v, want %v", c.body, got, c.want)
		}
	}
}

func TestOnlyDoublesPayForDoubles(t *testing.T) {
	for name, want := range map[string]bool{"doubles.spv": true, "atomics.spv": false} {
		result, err := msl.Translate(spvtest.Load(t, spvtest.Path(t, name)), msl.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if hasCode := strings.Contains(result.Source, "spv_f64_"); result.SoftwareDoubles != want || hasCode != want {
			t.Errorf("%s: SoftwareDoubles is %v and the source has their code: %v; want %v", name, result.SoftwareDoubles, hasCode, want)
		}
	}
}

func TestDoublesCannotCrossStages(t *testing.T) {
	source := "#version 450\nlayout(location = 0) in dvec2 position;\nvoid main() { gl_Position = vec4(position, 0, 1); }"
	_, err := msl.Translate(spvtest.Parse(t, spvtest.Compile(t, "vert", source)), msl.Options{})
	if refusal, ok := errors.AsType[*msl.UnsupportedError](err); !ok || !strings.Contains(refusal.Reason, "64") {
		t.Errorf("got %v, want a refusal of the 64-bit input", err)
	}
}
