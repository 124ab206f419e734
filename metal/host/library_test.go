//go:build linux || darwin

package host_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/metal"
)

// evaluated runs each expression, converted to the MSL type that matches T, in one kernel.
func evaluated[T [4]int64 | [4]float32](t *testing.T, vector string, expressions []string) []T {
	t.Helper()
	var source strings.Builder
	fmt.Fprintf(&source, `
		template <class T, int N> %[1]s wide(vec<T, N> v) { %[1]s r = 0; for (int i = 0; i < N; i++) r[i] = v[i]; return r; }
		template <class T> %[1]s wide(T x) { %[1]s r = 0; r.x = x; return r; }
		kernel void k(device %[1]s *out) { int n; float f; int2 n2; float2 f2; float4 v;`, vector)
	for i, expression := range expressions {
		fmt.Fprintf(&source, "\nv = float4(1, 2, 3, 4); out[%d] = wide((%s));", i, expression)
	}
	results := make([]T, len(expressions))
	out := &metal.Buffer{Data: make([]byte, binary.Size(results))}
	mustDispatch(t, pipelineOf(t, libraryOf(t, source.String()+"}"), "k"), oneGroup(1, inSlots(out)))
	if _, err := binary.Decode(out.Data, binary.LittleEndian, results); err != nil {
		t.Fatal(err)
	}
	return results
}

func expectResults[T [4]int64 | [4]float32](t *testing.T, vector string, want map[string]T) {
	t.Helper()
	var expressions []string
	for expression := range want {
		expressions = append(expressions, expression)
	}
	for i, got := range evaluated[T](t, vector, expressions) {
		if fmt.Sprint(got) != fmt.Sprint(want[expressions[i]]) { // the text tells -0 from 0, and NaN equals itself
			t.Errorf("%s = %v, want %v", expressions[i], got, want[expressions[i]])
		}
	}
}

func TestIntegerResults(t *testing.T) {
	expectResults(t, "long4", map[string][4]int64{
		"ushort2(65535) * ushort2(65535, 2)":                            {1, 65534},
		"uchar2(1, 128) << uint2(9, 1)":                                 {2, 0},
		"short2(-8, 8) >> 17":                                           {-4, 4},
		"~char2(0, 5) % char2(7) + -char2(1)":                           {-2, -7},
		"int3(float3(NAN, -2.9, 2.9))":                                  {0, -2, 2},
		"uint(NAN) + int(half(NAN))":                                    {0},
		"int4(bool4(0, 2, 0.5, -1) != (v > 2))":                         {0, 1, 0, 0},
		"as_type<ushort2>(0x12345678)":                                  {0x5678, 0x1234},
		"abs(int2(INT_MIN, -3))":                                        {math.MinInt32, 3},
		"absdiff(int2(INT_MIN, 5), int2(INT_MAX, 7))":                   {math.MaxUint32, 2},
		"addsat(char2(100, -100), char2(100, -100))":                    {127, -128},
		"subsat(uint2(1, 5), uint2(2))":                                 {0, 3},
		"subsat(LONG_MIN, 1l)":                                          {math.MinInt64},
		"madsat(short2(300, -300), 300, 1)":                             {32767, -32768},
		"clz(short3(0, 1, -1))":                                         {16, 15, 0},
		"ctz(ulong2(0, 1ul << 40))":                                     {64, 40},
		"popcount(char2(-1, 5))":                                        {8, 2},
		"reverse_bits(ushort2(1, 6))":                                   {0x8000, 0x6000},
		"rotate(uchar3(0x81), uchar3(0, 1, 12))":                        {0x81, 3, 0x18},
		"hadd(uint2(UINT_MAX, 1), uint2(UINT_MAX, 2))":                  {math.MaxUint32, 1},
		"rhadd(-3, 0)":                                                  {-1},
		"mulhi(int2(-1, 1 << 30), int2(1, 8))":                          {-1, 2},
		"mulhi(ULONG_MAX, ULONG_MAX)":                                   {-2},
		"madhi(1u << 31, 4u, 5u)":                                       {7},
		"mad24(-3, 4, 2)":                                               {-10},
		"median3(int2(1, 9), int2(5, 3), int2(3, 1))":                   {3, 3},
		"clamp(int3(-5, 2, 9), 0, 4)":                                   {0, 2, 4},
		"extract_bits(int2(0xf0, 0x70), 4, 4)":                          {-1, 7},
		"extract_bits(UINT_MAX, 0, 32)":                                 {math.MaxUint32},
		"extract_bits(-1, 32, 0)":                                       {0},
		"insert_bits(uint2(0xffff), uint2(0, 0x15), 4, 4)":              {0xff0f, 0xff5f},
		"select(int2(1), int2(2), bool2(true, false))":                  {2, 1},
		"int4(all(v > 1), any(v > 3), all(true), any(v > 4))":           {0, 1, 1, 0},
		"isnormal(half3(0x1p-15h, 1, HUGE_VALH))":                       {0, 1, 0},
		"signbit(float2(-0.0, 0.0))":                                    {1, 0},
		"isunordered(float2(NAN, 1), float2(1))":                        {1, 0},
		"frexp(float2(12, 0), n2), n2":                                  {4, 0},
		"ilogb(0.3)":                                                    {-2},
		"pack_float_to_unorm4x8(float4(0.5, 2, -1, NAN))":               {0xff80},
		"pack_float_to_snorm2x16(float2(-2, 0.5))":                      {0x40008001},
		"pack_half_to_unorm10a2(half4(1, 0, 0, 1))":                     {0xc00003ff},
		"pack_float_to_srgb_unorm4x8(float4(0.5, 0, 1, 0.5))":           {0x80ff00bc},
		"as_type<ushort2>(bfloat2(bfloat(0x1.01p0), bfloat(0x1.03p0)))": {0x3f80, 0x3f82},
		"as_type<ushort>(bfloat(0x1010001))":                            {0x4b81},
		"as_type<ushort>(fma(1.0h + HALF_EPSILON, 1.5h, -0x1p-24h))":    {0x3e01},
		"as_type<ushort>(nextafter(0.0h, -1.0h))":                       {0x8001},
		"numeric_limits<short>::min()":                                  {-32768},
	})
}

func TestFloatResults(t *testing.T) {
	nan, inf, minusZero := float32(math.NaN()), float32(math.Inf(1)), float32(math.Copysign(0, -1))
	expectResults(t, "float4", map[string][4]float32{
		"v.wzyx + v.rrgg":                                                        {5, 4, 4, 3},
		"v.wx = v.xw, v":                                                         {4, 2, 3, 1},
		"v.zy *= 2, v.x++, v[3] -= 1, v":                                         {2, 4, 6, 3},
		"float4(9, v.zw, 8)":                                                     {9, 3, 4, 8},
		"float3(packed_float3(v.xyz) * 2)":                                       {2, 4, 6},
		"-float2(0, 1)":                                                          {minusZero, -1},
		"half2(2048) + half2(1) + half2(1)":                                      {2048, 2048},
		"half(2048) + half(1) + half(1)":                                         {2048},
		"float(256.0bf + 1.0bf + 1.0bf)":                                         {256},
		"float3x2(1, 2, 3, 4, 5, 6) * v.xyz":                                     {22, 28},
		"v.xy * float3x2(1, 2, 3, 4, 5, 6)":                                      {5, 11, 17},
		"(float2x2(1, 2, 3, 4) * float2x2(v.xy, v.zw))[1]":                       {15, 22},
		"transpose(float2x3(1, 2, 3, 4, 5, 6))[2]":                               {3, 6},
		"(float3x3(2) - 0.5 * float3x3(half3x3(1)))[1]":                          {0, 1.5},
		"determinant(float4x4(v, v.yzwx, v.zwxy, v.wxyz))":                       {160},
		"cross(v.xyz, v.wzy)":                                                    {-5, 10, -5},
		"float3(dot(v, v), length(v.zw), distance_squared(v.xy, v.zw))":          {30, 5, 8},
		"normalize(v.zw)":                                                        {0.6, 0.8},
		"reflect(float2(1, -1), float2(0, 2))":                                   {1, 7},
		"step(float2(1, NAN), float2(NAN, 1))":                                   {0, 0},
		"(float2x2(2, 4, 6, 8) / 2.0)[1]":                                        {3, 4},
		"refract(float2(0, -1), float2(0, 1), 0.5)":                              {0, -1},
		"refract(float2(1, 0), float2(0, 1), 2)":                                 {},
		"faceforward(v.xy, v.xy, v.xy)":                                          {-1, -2},
		"sign(float4(-3, -0.0, NAN, 2))":                                         {-1, minusZero, 0, 1},
		"fmin(float2(NAN, 1), float2(2, NAN))":                                   {2, 1},
		"saturate(float3(NAN, 2, 0.5))":                                          {0, 1, 0.5},
		"float3(mix(2.0, 4.0, 0.25), step(1.0, 1.0), smoothstep(0.0, 4.0, 1.0))": {2.5, 1, 0.15625},
		"rint(float3(0.5, 1.5, -2.5))":                                           {0, 2, -2},
		"round(float2(0.5, -2.5))":                                               {1, -3},
		"fract(float3(-1e-10, -0.25, 3))":                                        {1 - 0x1p-24, 0.75, 0},
		"fract(-0x1p-20h)":                                                       {1 - 0x1p-11},
		"fmod(float2(-7, 7), float2(2, -2))":                                     {-1, 1},
		"float2(modf(-2.5, f), 0) + float2(0, 1) * f":                            {-0.5, -2},
		"modf(float2(INFINITY, -3), f2)":                                         {0, minusZero},
		"frexp(-12.0, n)":                                                        {-0.75},
		"ldexp(float2(1), int2(-149, 128))":                                      {0x1p-149, inf},
		"sinpi(float3(1e9, -3, 2.5))":                                            {0, minusZero, 1},
		"cospi(float3(0.5, 1, 1e9))":                                             {0, -1, 1},
		"powr(float2(-1, 4), 0.5)":                                               {nan, 2},
		"fma(1 + FLT_EPSILON, 1 - FLT_EPSILON, -1.0)":                            {-0x1p-46},
		"unpack_snorm4x8_to_float(0x7f008180)":                                   {-1, -1, 0, 1},
		"unpack_unorm565_to_half(0xf800)":                                        {0, 0, 1},
		"float2(numeric_limits<half>::max(), numeric_limits<float>::epsilon())":  {65504, 0x1p-23},
	})
}

func TestMathIsWithinOneULP(t *testing.T) {
	functions := []struct {
		call  string
		exact func(float64) float64
	}{
		{"acos(x / 9)", func(x float64) float64 { return math.Acos(float64(float32(x) / 9)) }},
		{"asin(x / 16)", func(x float64) float64 { return math.Asin(x / 16) }},
		{"atanh(x / 16)", func(x float64) float64 { return math.Atanh(x / 16) }},
		{"atan2(x, -2.0)", func(x float64) float64 { return math.Atan2(x, -2) }},
		{"pow(x, 2.5)", func(x float64) float64 { return math.Pow(x, 2.5) }},
		{"exp10(x)", func(x float64) float64 { return math.Pow(10, x) }},
		{"rsqrt(x)", func(x float64) float64 { return 1 / math.Sqrt(x) }},
		{"sinpi(x)", func(x float64) float64 { return math.Sin(x * math.Pi) }},
		{"cospi(x)", func(x float64) float64 { return math.Cos(x * math.Pi) }},
		{"tanpi(x)", func(x float64) float64 { return math.Tan(x * math.Pi) }},
		{"acosh(x)", math.Acosh}, {"asinh(x)", math.Asinh}, {"atan(x)", math.Atan}, {"ceil(x)", math.Ceil},
		{"fast::cos(x)", math.Cos}, {"cosh(x)", math.Cosh}, {"exp(x)", math.Exp}, {"exp2(x)", math.Exp2},
		{"floor(x)", math.Floor}, {"log(x)", math.Log}, {"log2(x)", math.Log2}, {"log10(x)", math.Log10},
		{"precise::sin(x)", math.Sin}, {"sinh(x)", math.Sinh}, {"sqrt(x)", math.Sqrt}, {"tan(x)", math.Tan},
		{"tanh(x)", math.Tanh}, {"trunc(x)", math.Trunc},
	}
	random := rand.New(rand.NewPCG(1, 2))
	inputs := make([]float32, 256)
	for i := range inputs {
		inputs[i] = random.Float32()*16 - 8
	}
	source := "kernel void k(device float *in, device float *out, uint i [[thread_position_in_grid]]) { float x = in[i];"
	for n, f := range functions {
		source += fmt.Sprintf("out[%d + i] = %s;", n*len(inputs), f.call)
	}
	out := zeroWords(len(functions) * len(inputs))
	bindings := inSlots(&metal.Buffer{Data: bytesOf(inputs...)}, out)
	mustDispatch(t, pipelineOf(t, libraryOf(t, source+"}"), "k"), oneGroup(len(inputs), bindings))
	for n, f := range functions {
		for i, x := range inputs {
			bits := binary.LittleEndian.Uint32(out.Data[4*(n*len(inputs)+i):])
			got, want := math.Float32frombits(bits), float32(f.exact(float64(x)))
			bothNaN := math.IsNaN(float64(got)) && math.IsNaN(float64(want))
			if !bothNaN && got != want && math.Nextafter32(got, want) != want {
				t.Errorf("%s at %v = %v, want %v", f.call, x, got, want)
			}
		}
	}
}

// Some mistakes in a header show only when clang generates code.
func TestLegalProgramBuilds(t *testing.T) {
	library, err := runningDevice(t).Compile(t.Context(), readText(t, "testdata/legal.metal"), metal.CompileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := library.Specialize(t.Context(), "read", nil); err != nil {
		t.Error(err)
	}
}

func TestWeakExchangeCanFail(t *testing.T) {
	out := zeroWords(3)
	mustDispatch(t, pipelineOf(t, libraryOf(t, `kernel void k(device atomic_int *a) {
		for (int i = 0; i < 20; i++) {
			int seen = i;
			while (!atomic_compare_exchange_weak_explicit(a, &seen, i + 1, memory_order_relaxed, memory_order_relaxed))
				atomic_store_explicit(a + 1, 1, memory_order_relaxed);
		}
		atomic_fetch_max_explicit(a + 2, INT_MAX, memory_order_relaxed);
		atomic_fetch_add_explicit(a + 2, 1, memory_order_relaxed);
	}`), "k"), oneGroup(1, inSlots(out)))
	expectValues[int32](t, "count, whether one failed, wrapped sum", out.Data, 20, 1, math.MinInt32)
}
