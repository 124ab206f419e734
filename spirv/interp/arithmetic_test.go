package interp_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/spirv/interp"
)

func TestIntegers(t *testing.T) {
	evaluation{
		typ: "uint",
		declarations: `#extension GL_EXT_integer_dot_product : require
			#extension GL_AMD_shader_trinary_minmax : require
			#extension GL_EXT_expect_assume : require
			layout(constant_id = 1) const int A = 3;
			layout(constant_id = 2) const int B = 4;
			const int C = (A * B - 1) / 2;`,
		statements: "uint unset, high, low; int signedHigh, signedLow; uint table[C];",
		options:    interp.Options{Spec: map[uint32]uint64{1: 5}},
	}.check(t, []expression{
		{"U(0xffffffff) + 2", is(1)},
		{"uint8_t(U(200)) * uint8_t(2)", is(144)},
		{"int16_t(I(-7)) / int16_t(2) + 10", is(7)},
		{"I(-7) % 3", is(2)},
		{"I(-8) >> 1", is(0xfffffffc)},
		{"(uint64_t(U(3)) << 40) * 5 >> 39", is(30)},
		{"int64_t(I(-1)) >> 40", is(0xffffffff)},
		{"I(-1) < I(1)", is(1)},
		{"U(-1) < U(1)", is(0)},
		{"uaddCarry(U(-1), 3, high) + 16 * high", is(18)},
		{"usubBorrow(U(1), 3, high) + high", is(0xffffffff)},
		{"(umulExtended(U(-1), 6, high, low), high)", is(5)},
		{"(imulExtended(I(-0x40000000), 8, signedHigh, signedLow), signedHigh)", is(0xfffffffe)},
		{"bitfieldExtract(I(0xb0), 4, 4)", is(0xfffffffb)},
		{"bitfieldExtract(U(0xb0), 32, 0)", is(0)},
		{"bitfieldInsert(U(0xffff), 0x12, 4, 8)", is(0xf12f)},
		{"bitfieldReverse(U(3))", is(0xc0000000)},
		{"bitCount(I(-2))", is(31)},
		{"findLSB(U(0))", is(0xffffffff)},
		{"findMSB(I(-9))", is(3)},
		{"findMSB(U(9))", is(3)},
		{"clamp(I(-5), -2, 7) + abs(I(-9)) + sign(I(-4))", is(6)},
		{"mid3(I(9), -1, 4) + min3(U(9), 2, 4) + max3(I(-9), -2, -4)", is(4)},
		{"dotEXT(i8vec4(I(-1), 2, 3, 4), i8vec4(5, 6, 7, 8))", is(60)},
		{"dotPacked4x8EXT(I(0x000002ff), U(0x000003ff))", is(0x100000000 - 249)},
		{"dotAccSatEXT(i8vec4(I(100)), i8vec4(100), 0x7ffffff0)", is(0x7fffffff)},
		{"expectEXT(U(7), 1)", is(7)},
		{"C + table.length()", is(18)},
		{"packUnorm4x8(vec4(F(0.2), 2, -1, 1))", is(0xff00ff33)},
		{"packSnorm2x16(vec2(F(-1), 0.25))", is(0x20008001)},
		{"packHalf2x16(vec2(F(1), -2))", is(0xc0003c00)},
		{"unpack32(pack64(uvec2(U(1), 2))).y", is(2)},
		{"int(F(-2.7)) + 5", is(3)},
		{"uvec3(4, 5, 6)[U(2)]", is(6)},

		{"unset", isOpen},
		{"U(1) << U(32)", isOpen},
		{"U(1) / U(0)", isOpen},
		{"I(1 << 31) / I(-1)", isOpen},
		{"bitfieldExtract(U(1), I(30), 3)", isOpen},
		{"clamp(I(1), I(3), 2)", isOpen},
		{"uint(F(-1))", isOpen},
		{"int(F(3e9))", isOpen},
		{"int(F(9) / F(3))", isOpen},
		{"int(F(10) / F(3))", is(3)},
		{"F(0.1) * 3 == 0.3", isOpen},
		{"any(bvec2(unset == 1, U(1) == 1))", is(1)},
		{"all(bvec2(unset == 1, U(1) == 1))", isOpen},
	})
}

func TestFloats(t *testing.T) {
	const ulp = 0x1p-23
	evaluation{
		typ: "float",
		declarations: `#extension GL_EXT_bfloat16 : require
			float separate(float x) { precise float y = x * x - 1; return y; }`,
		statements: "float unset, whole; int exponent; mat2x3 m = mat2x3(F(1), 2, 3, 4, 5, 6);",
	}.check(t, []expression{
		{"F(1.5) * 2 + 0.25", is(3.25)},
		{"F(3) / 4", is(0.75)},
		{"F(1) + 1e-9", near(1, ulp)},
		{"F(4) / 3", near(4.0/3, 3*ulp)},
		{"separate(1 + 1.0 / 8192)", is(1.0 / 4096)},
		{"F(1 + 1.0 / 8192) * F(1 + 1.0 / 8192) - 1", near(1.0/4096+1.0/8192/8192, 2*ulp)},
		{"fma(F(3), 4, 5)", is(17)},
		{"F(1e-20) * 1e-20", near(0, 1.1e-40)},
		{"float16_t(F(1)) + float16_t(0.0001)", near(1, 0x1p-10)},
		{"bfloat16_t(F(1.01))", near(1.01, 0x1p-7)},
		{"(double(F(1)) + 1e-12LF - 1) * 1e12LF", near(1, 1e-3)},
		{"float(U(16777217))", near(16777217, 2)},
		{"float(int64_t(I(-3)) << 40)", is(-3 << 40)},
		{"uintBitsToFloat(floatBitsToUint(F(4) / 3))", near(4.0/3, 3*ulp)},
		{"roundEven(F(2.5)) + floor(F(-0.5)) + ceil(F(0.1)) + trunc(F(-1.9)) + sign(F(-3))", is(0)},
		{"round(F(2.5))", near(2, 1)},
		{"fract(F(-1.25))", is(0.75)},
		{"mod(F(-7), 4)", is(1)},
		{"modf(F(-2.5), whole) * 8 + whole", is(-6)},
		{"frexp(F(48), exponent) + exponent", is(6.75)},
		{"ldexp(F(3), I(-2))", is(0.75)},
		{"max(F(1) / 3, 1) + min(F(2), 3) + clamp(F(7) / 3, 0, 1) + step(F(1), 1)", is(5)},
		{"max(uintBitsToFloat(U(0xff800000)), 2)", is(2)},
		{"F(9) / 3 < 3 ? 1.0 : 1.5", near(1.5, 0.5)},
		{"mix(F(2), 4, 0.25)", is(2.5)},
		{"smoothstep(F(0), 4, 1)", is(0.15625)},
		{"sqrt(F(2))", near(math.Sqrt2, 7*ulp)},
		{"inversesqrt(F(0.25))", near(2, 5*ulp)},
		{"exp(F(1))", near(math.E, 11*ulp)},
		{"exp2(F(3))", near(8, 80*ulp)},
		{"log(F(8))", near(math.Log(8), 7*ulp)},
		{"log2(F(1))", near(0, 0x1.1p-21)},
		{"log2(F(1.75))", near(math.Log2(1.75), 0x1.1p-21)},
		{"pow(F(3), 2.5)", near(math.Pow(3, 2.5), 1e-4)},
		{"pow(max(F(-1) / 3, 0), 16)", is(0)},
		{"sin(F(1)) + cos(F(2))", near(math.Sin(1)+math.Cos(2), 0x1.1p-10)},
		{"tan(F(1))", near(math.Tan(1), 3e-3)},
		{"asin(F(0.5)) + acos(F(1))", near(math.Pi/6, 1e-3)},
		{"atan(F(1), -1) + atan(F(1))", near(math.Pi, 2e-3)},
		{"sinh(F(1)) + cosh(F(1))", near(math.E, 1e-5)},
		{"tanh(F(200))", near(1, 1e-5)},
		{"asinh(F(1)) + acosh(F(2)) + atanh(F(0.5))", near(math.Asinh(1)+math.Acosh(2)+math.Atanh(0.5), 1e-5)},
		{"degrees(radians(F(90)))", near(90, 1e-4)},
		{"distance(vec2(F(4), 6), vec2(1, 2))", near(5, 28*ulp)},
		{"normalize(vec2(F(3), 4)).y", near(0.8, 4*ulp)},
		{"cross(vec3(F(1), 2, 3), vec3(4, 5, 7)).y", is(5)},
		{"reflect(vec2(F(1), -2), vec2(0, 1)).y", is(2)},
		{"faceforward(vec2(F(3)), vec2(1), vec2(1)).x", is(-3)},
		{"refract(vec2(F(0.6), -0.8), vec2(0, 1), 0.5).y", near(-math.Sqrt(0.91), 1e-5)},
		{"refract(vec2(F(0.8), -0.6), vec2(0, 1), 2).x", is(0)},
		{"(m * vec2(1, 10)).z", is(63)},
		{"(vec3(1, 10, 100) * m).y", is(654)},
		{"(transpose(m) * m)[1][0]", is(32)},
		{"outerProduct(vec3(F(1), 2, 3), vec2(5, 7))[1][2]", is(21)},
		{"determinant(mat4(F(1), 2, 0, 1, 0, 3, 1, 2, 4, 0, 2, 1, 1, 1, 0, 5))", is(63)},
		{"inverse(mat3(F(1), 0, 0, 2, 1, 0, 3, 4, 2))[2][0]", is(2.5)},
		{"unpackSnorm4x8(U(0x8000)).y + unpackHalf2x16(U(0x40000000)).y", is(1)},
		{"unpackUnorm2x16(U(0x3333)).x", near(0.2, ulp)},

		{"unset * 0", isOpen},
		{"F(1) / F(0)", isOpen},
		{"F(1e30) * 1e30", isOpen},
		{"sqrt(F(-1))", isOpen},
		{"pow(F(-2), 2)", isOpen},
		{"log(F(0))", isOpen},
		{"asin(F(1.5))", isOpen},
		{"atan(F(0), 0)", isOpen},
		{"normalize(vec2(F(0))).x", isOpen},
		{"smoothstep(F(1), 0, 0.5)", isOpen},
	})
}

func TestSubgroups(t *testing.T) {
	evaluation{
		typ: "uint", lane: 5, options: interp.Options{SubgroupSize: 8},
		declarations: `#extension GL_KHR_shader_subgroup_arithmetic : require
			#extension GL_KHR_shader_subgroup_ballot : require
			#extension GL_KHR_shader_subgroup_clustered : require
			#extension GL_KHR_shader_subgroup_quad : require
			#extension GL_KHR_shader_subgroup_rotate : require
			#extension GL_KHR_shader_subgroup_shuffle : require
			#extension GL_KHR_shader_subgroup_shuffle_relative : require
			#extension GL_KHR_shader_subgroup_vote : require
			layout(local_size_x = 12) in;`,
		statements: "uvec4 odd = subgroupBallot((lane & 1) == 1); uint rounds = 0; for (uint i = 0; i < lane; i++) rounds += subgroupAdd(1);",
	}.check(t, []expression{
		{"gl_SubgroupSize + 100 * gl_NumSubgroups", is(208)},
		{"gl_SubgroupGtMask.x", is(0xc0)},
		{"odd.x", is(0xaa)},
		{"rounds", is(7 + 6 + 5 + 4 + 3)},
		{"subgroupAdd(lane)", is(28)},
		{"subgroupAdd(float(lane))", is(28)},
		{"subgroupInclusiveMul(lane + 1)", is(720)},
		{"subgroupExclusiveXor(lane)", is(4)},
		{"subgroupMin(3 - int(lane)) + 10", is(6)},
		{"lane >= 5 ? subgroupExclusiveMin(lane) : 0", is(0xffffffff)},
		{"subgroupClusteredMax(lane, 2) + subgroupClusteredAdd(lane, 4)", is(27)},
		{"lane > 2 ? subgroupBroadcastFirst(lane) : 0", is(3)},
		{"lane > 4 ? uint(subgroupElect()) : 0", is(1)},
		{"subgroupBroadcast(lane * 2, 3)", is(6)},
		{"subgroupShuffleXor(lane, 3) + 10 * subgroupShuffleUp(lane, 4) + 100 * subgroupShuffleDown(lane, 2)", is(716)},
		{"subgroupRotate(lane, 4) + 10 * subgroupClusteredRotate(lane, 3, 4)", is(41)},
		{"subgroupQuadSwapVertical(lane) + 10 * subgroupQuadSwapDiagonal(lane) + 100 * subgroupQuadBroadcast(lane, 0)", is(467)},
		{"subgroupAll(lane < 8) && subgroupAny(lane == 7) && subgroupAllEqual(lane / 8)", is(1)},
		{"subgroupAllEqual(float(lane))", is(0)},
		{"subgroupBallotExclusiveBitCount(odd) + 10 * subgroupBallotInclusiveBitCount(odd)", is(32)},
		{"subgroupBallotFindLSB(odd) + 10 * subgroupBallotFindMSB(uvec4(-1))", is(71)},
		{"subgroupInverseBallot(odd) && !subgroupBallotBitExtract(odd, 2)", is(1)},

		{"subgroupShuffleDown(lane, 3)", isOpen},
		{"lane > 2 ? subgroupShuffle(lane, 0) : 0", isOpen},
		{"subgroupRotate(lane, lane)", isOpen},
		{"subgroupClusteredAdd(lane, 16)", isOpen},
		{"subgroupAdd(7 / lane)", isOpen},
		{"subgroupBallotFindLSB(uvec4(0))", isOpen},
		{"7 / lane != 3 ? subgroupAdd(1) : 0", isOpen},
	})
}

func TestCooperativeMatrices(t *testing.T) {
	program := prepare(t, "comp", `#extension GL_KHR_cooperative_matrix : require
		#extension GL_KHR_memory_scope_semantics : require
		layout(local_size_x = 32) in;
		layout(binding = 0) buffer In { float values[]; };
		layout(binding = 1) buffer Out { float products[64], firsts[32]; int sums[64]; };
		#define MATRIX(type, use) coopmat<type, gl_ScopeSubgroup, 8, 8, gl_MatrixUse##use>
		void main() {
			MATRIX(float, A) a;
			MATRIX(float, B) b;
			coopMatLoad(a, values, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
			coopMatLoad(b, values, 0, 8, gl_CooperativeMatrixLayoutColumnMajor);
			MATRIX(float, Accumulator) c = coopMatMulAdd(a, b, MATRIX(float, Accumulator)(1));
			for (int i = 0; i < c.length(); i++) c[i] = 2 * c[i];
			coopMatStore(c, products, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
			firsts[gl_LocalInvocationIndex] = a[0];
			coopMatStore(coopMatMulAdd(MATRIX(int8_t, A)(a), MATRIX(int8_t, B)(-1), MATRIX(int, Accumulator)(1000)),
				sums, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
		}`, interp.Options{})
	values, wants := make([]float32, 64), make([]want, 160)
	for i := range values {
		values[i] = float32(i + 1)
	}
	for i := range 64 {
		product, sum := 1.0, 1000.0
		for k := range 8 {
			product, sum = product+float64(values[i/8*8+k]*values[i%8*8+k]), sum-float64(values[i/8*8+k])
		}
		// Which element an invocation holds first is unspecified.
		wants[i], wants[64+i/2], wants[96+i] = is(2*product), isOpen, is(sum)
	}
	out := zeros(160)
	checkWrites(t, dispatch(t, program, 1, bound(&interp.Buffer{Data: bytesOf(values...)}, out)).Buffers[out], wants...)

	values[0] = 1.1
	inexact := dispatch(t, program, 1, bound(&interp.Buffer{Data: bytesOf(values...)}, out)).Buffers[out].Scalars[0]
	near(2*(204+1.21), 1e-3).check(t, "an inexact product", inexact)
}

func TestCooperativeSumMayOverflowBeforeItCancels(t *testing.T) {
	program := prepare(t, "comp", `#extension GL_KHR_cooperative_matrix : require
		#extension GL_KHR_memory_scope_semantics : require
		layout(local_size_x = 32) in;
		layout(binding = 0) buffer In { float values[]; };
		layout(binding = 1) buffer Out { float sums[]; };
		#define MATRIX(type, use) coopmat<type, gl_ScopeSubgroup, 8, 8, gl_MatrixUse##use>
		void main() {
			MATRIX(float, A) a;
			coopMatLoad(a, values, 0, 0, gl_CooperativeMatrixLayoutRowMajor);
			MATRIX(float16_t, Accumulator) c = coopMatMulAdd(MATRIX(float16_t, A)(a), MATRIX(float16_t, B)(1), MATRIX(float16_t, Accumulator)(0));
			coopMatStore(MATRIX(float, Accumulator)(c), sums, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
		}`, interp.Options{})
	for term, sum := range map[float32]want{16384: is(16384), 32768: isOpen} {
		in, out := &interp.Buffer{Data: bytesOf(term, term, -term, 0, 0, 0, 0, 0)}, zeros(64)
		checkWrites(t, dispatch(t, program, 1, bound(in, out)).Buffers[out], slices.Repeat([]want{sum}, 64)...)
	}
}

func TestOverlappingCooperativeStoreIsOpen(t *testing.T) {
	program := prepare(t, "comp", `#extension GL_KHR_cooperative_matrix : require
		#extension GL_KHR_memory_scope_semantics : require
		layout(local_size_x = 32) in;
		layout(binding = 0) buffer In { uint stride; };
		layout(binding = 1) buffer Out { float values[]; };
		void main() {
			coopMatStore(coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseAccumulator>(1), values, 0, stride, gl_CooperativeMatrixLayoutColumnMajor);
		}`, interp.Options{})
	for stride, value := range map[int]want{16: is(1), 8: isOpen} {
		in, out := &interp.Buffer{Data: bytesOf(uint32(stride))}, zeros(128)
		checkWrites(t, dispatch(t, program, 1, bound(in, out)).Buffers[out], slices.Repeat([]want{value}, 7*stride+16)...)
	}
}

func TestCooperativeOperandsMustBeUniform(t *testing.T) {
	program := prepare(t, "comp", `#extension GL_KHR_cooperative_matrix : require
		#extension GL_KHR_memory_scope_semantics : require
		layout(local_size_x = 32) in;
		layout(binding = 0) buffer Out { float values[]; };
		void main() {
			coopMatStore(coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator>(1), values, gl_LocalInvocationIndex, 8, 0);
		}`, interp.Options{})
	_, err := program.Dispatch(t.Context(), interp.Dispatch{Groups: [3]uint32{1, 1, 1}, Resources: bound(zeros(128))})
	if _, undefined := errors.AsType[*interp.UndefinedError](err); !undefined {
		t.Errorf("got %v, want undefined behavior", err)
	}
}
