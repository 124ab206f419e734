package msl_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
)

var doubleOperands = flag.Int("doubles", 1_000_000, "how many operands each operation on doubles is tried on")

// doubleOperation is a GLSL expression of the doubles a, b and c, and the bits that it must give.
type doubleOperation struct {
	glsl string
	want func(a, b, c float64) uint64
}

// unspecified stands for a result that SPIR-V leaves open. As a double it is a NaN.
const unspecified = 0x7ff1234512345123

// givesDouble takes all NaNs as one.
func givesDouble(glsl string, want func(a, b, c float64) float64) doubleOperation {
	return doubleOperation{"bits(" + glsl + ")", func(a, b, c float64) uint64 {
		if result := want(a, b, c); !math.IsNaN(result) {
			return math.Float64bits(result)
		}
		return 1<<64 - 1
	}}
}

func unaryDouble(glsl string, want func(float64) float64) doubleOperation {
	return givesDouble(glsl, func(a, _, _ float64) float64 { return want(a) })
}

func onlyIf(defined func(a, b float64) bool, op doubleOperation) doubleOperation {
	return doubleOperation{op.glsl, func(a, b, c float64) uint64 {
		if !defined(a, b) {
			return unspecified
		}
		return op.want(a, b, c)
	}}
}

func toInteger(glsl string, low, high float64) doubleOperation {
	inRange := func(a, _ float64) bool { return math.Trunc(a) >= low && a < high }
	return onlyIf(inRange, doubleOperation{glsl, func(a, _, _ float64) uint64 {
		if a < 0 {
			return uint64(int64(a))
		}
		return uint64(a)
	}})
}

func flags(conditions ...bool) (bits uint64) {
	for i, condition := range conditions {
		if condition {
			bits |= 1 << i
		}
	}
	return bits
}

func roundToHalf(a float64) float64 {
	_, exponent := math.Frexp(a)
	unit := math.Ldexp(1, max(exponent-11, -24))
	if a = math.RoundToEven(a/unit) * unit; math.Abs(a) > 65504 {
		return a * math.Inf(1)
	}
	return a
}

func flooredRemainder(a, b float64) float64 {
	switch rest := math.Mod(a, b); {
	case rest == 0:
		return math.Copysign(0, b)
	case math.Signbit(rest) != math.Signbit(b):
		return rest + b
	default:
		return rest
	}
}

func doubleOperations() []doubleOperation {
	bits := math.Float64bits
	finite := func(a, _ float64) bool { return a-a == 0 }
	ordered := func(a, b float64) bool { return !math.IsNaN(a) && !math.IsNaN(b) }
	return []doubleOperation{
		givesDouble("a + b", func(a, b, _ float64) float64 { return a + b }),
		givesDouble("a - b", func(a, b, _ float64) float64 { return a - b }),
		givesDouble("a * b", func(a, b, _ float64) float64 { return a * b }),
		givesDouble("a / b", func(a, b, _ float64) float64 { return a / b }),
		givesDouble("fma(a, b, c)", math.FMA),
		givesDouble("mod(a, b)", func(a, b, _ float64) float64 { return flooredRemainder(a, b) }),
		onlyIf(ordered, givesDouble("min(a, b)", func(a, b, _ float64) float64 { return min(a, b) })),
		onlyIf(ordered, givesDouble("max(a, b)", func(a, b, _ float64) float64 { return max(a, b) })),
		unaryDouble("-a", func(a float64) float64 { return -a }),
		unaryDouble("abs(a)", math.Abs),
		unaryDouble("sqrt(a)", math.Sqrt),
		unaryDouble("trunc(a)", math.Trunc),
		unaryDouble("floor(a)", math.Floor),
		unaryDouble("ceil(a)", math.Ceil),
		unaryDouble("roundEven(a)", math.RoundToEven),
		unaryDouble("fract(a)", func(a float64) float64 { return a - math.Floor(a) }),
		onlyIf(finite, unaryDouble("modf(a, whole)", func(a float64) float64 { return math.Copysign(a-math.Trunc(a), a) })),
		onlyIf(finite, unaryDouble("whole", math.Trunc)),
		onlyIf(finite, unaryDouble("frexp(a, exponent)", func(a float64) float64 { a, _ = math.Frexp(a); return a })),
		onlyIf(finite, unaryDouble("double(exponent)", func(a float64) float64 { _, e := math.Frexp(a); return float64(e) })),
		givesDouble("ldexp(a, int(raw(b)) >> 20)", func(a, b, _ float64) float64 { return math.Ldexp(a, int(int32(bits(b))>>20)) }),

		{"flags(a == b, a != b, a < b, a <= b, a > b, a >= b, isnan(a), isinf(a))", func(a, b, _ float64) uint64 {
			return flags(a == b, a != b, a < b, a <= b, a > b, a >= b, math.IsNaN(a), math.IsInf(a, 0))
		}},

		unaryDouble("double(float(a))", func(a float64) float64 { return float64(float32(a)) }),
		unaryDouble("double(float16_t(a))", roundToHalf),
		unaryDouble("double(uintBitsToFloat(uint(raw(a))))", func(a float64) float64 { return float64(math.Float32frombits(uint32(bits(a)))) }),
		unaryDouble("double(raw(a))", func(a float64) float64 { return float64(bits(a)) }),
		unaryDouble("double(int64_t(raw(a)))", func(a float64) float64 { return float64(int64(bits(a))) }),
		unaryDouble("double(int(raw(a)))", func(a float64) float64 { return float64(int32(bits(a))) }),
		unaryDouble("double(uint16_t(raw(a)))", func(a float64) float64 { return float64(uint16(bits(a))) }),
		unaryDouble("double(int8_t(raw(a)))", func(a float64) float64 { return float64(int8(bits(a))) }),
		toInteger("uint64_t(a)", 0, 0x1p64),
		toInteger("int64_t(a)", -0x1p63, 0x1p63),
		toInteger("uint(a)", 0, 0x1p32),
		toInteger("int64_t(int(a))", -0x1p31, 0x1p31),
		toInteger("int64_t(int8_t(a))", -0x1p7, 0x1p7),
	}
}

const doubleShader = `#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) readonly buffer Operands { double operands[][3]; };
layout(binding = 1) writeonly buffer Results { uint64_t results[]; };
#define raw doubleBitsToUint64
uint64_t bits(double a) { return raw(a) << 1 > 0xffe0000000000000ul ? ~0ul : raw(a); }
#define flags(a, b, c, d, e, f, g, h) uint(a) + 2 * uint(b) + 4 * uint(c) + 8 * uint(d) + 16 * uint(e) + 32 * uint(f) + 64 * uint(g) + 128 * uint(h)
void main() {
	for (uint i = 0, next = 0; i < operands.length(); i++) {
		double a = operands[i][0], b = operands[i][1], c = operands[i][2], whole;
		int exponent;
		%s
	}
}`

func edgeDoubles() (edges []float64) {
	for _, edge := range []float64{
		0, 0x1p-1022, 0x1p-537, 0x1p-150, 0x1p-126, 0x1p-53, 0x1p-25, 0.5, 1, 1.5, 65520, 0x1p31, 0x1p52, 0x1p63, 0x1.ffffffp127,
		0x1p512, math.Inf(1),
	} {
		for _, near := range []float64{math.Nextafter(edge, 0), edge, math.Nextafter(edge, math.Inf(1))} {
			edges = append(edges, near, -near)
		}
	}
	return append(edges, math.NaN(), math.Float64frombits(0xfff0000000000001))
}

// randomDouble favors long runs of equal bits, which make ties and carries, and the exponents where formats end.
func randomDouble(r *rand.Rand) float64 {
	fraction := r.Uint64()
	switch r.IntN(4) {
	case 0:
		fraction <<= r.IntN(53)
	case 1:
		high, low := r.IntN(53), r.IntN(53)
		fraction = 1<<high - 1<<low
	}
	exponent := [...]int{r.IntN(2048), 1023 - 32 + r.IntN(100), 1023 - 160 + r.IntN(300), r.IntN(3), 2046 - r.IntN(3), 485 + r.IntN(32)}[r.IntN(6)]
	return math.Float64frombits(r.Uint64N(2)<<63 | uint64(exponent)<<52 | fraction&(1<<52-1))
}

// doubleTriples starts with all pairs of edge cases. Many of the rest are close enough to cancel.
func doubleTriples(count int) (triples [][3]float64) {
	r, edges := rand.New(rand.NewPCG(1, 2)), edgeDoubles()
	for _, a := range edges {
		for _, b := range edges {
			triples = append(triples, [3]float64{a, b, edges[r.IntN(len(edges))]})
		}
	}
	near := func(x float64) float64 {
		switch r.IntN(3) {
		case 0:
			return math.Float64frombits(math.Float64bits(-x) ^ r.Uint64()>>(11+r.IntN(54)))
		case 1:
			significand, _ := math.Frexp(randomDouble(r))
			_, exponent := math.Frexp(x)
			return math.Ldexp(significand, exponent+r.IntN(170)-110)
		}
		return randomDouble(r)
	}
	for len(triples) < count {
		a := randomDouble(r)
		b := near(a)
		triples = append(triples, [3]float64{a, b, near(a * b)})
	}
	return triples
}

func TestDoublesMatchGo(t *testing.T) {
	operations := doubleOperations()
	var statements strings.Builder
	for _, op := range operations {
		fmt.Fprintf(&statements, "results[next++] = uint64_t(%s);\n", op.glsl)
	}
	pipeline := buildKernel(t, spvtest.Parse(t, spvtest.Compile(t, "comp", fmt.Sprintf(doubleShader, statements.String()))), nil)

	failed := map[string]bool{}
	for triples := range slices.Chunk(doubleTriples(*doubleOperands), 20_000) {
		operands, err := binary.Append(nil, binary.LittleEndian, triples)
		if err != nil {
			t.Fatal(err)
		}
		results := make([]byte, 8*len(triples)*len(operations))
		if _, err := pipeline.Dispatch(t.Context(), oneGroup(operands, results)); err != nil {
			t.Fatal(err)
		}
		for i, x := range triples {
			for k, op := range operations {
				got, want := binary.LittleEndian.Uint64(results[8*(i*len(operations)+k):]), op.want(x[0], x[1], x[2])
				if got != want && want != unspecified && !failed[op.glsl] {
					failed[op.glsl] = true
					t.Errorf("%s with a, b, c = %x: got %#016x, want %#016x", op.glsl, x, got, want)
				}
			}
		}
	}
}
