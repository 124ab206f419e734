package interp

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestEveryHalfSurvivesDecoding(t *testing.T) {
	for _, f := range []*floatFormat{&binary16, &bfloat16} {
		for bits := range uint64(1 << 16) {
			if v := f.decode(bits); !math.IsNaN(v) && (f.encode(v) != bits || f.nearest(v) != v) {
				t.Fatalf("%#x decodes to %v, which encodes to %#x and rounds to %v", bits, v, f.encode(v), f.nearest(v))
			}
		}
	}
}

func TestRoundingAtTheEdges(t *testing.T) {
	for _, test := range []struct {
		v         float64
		direction rounding
		want      float64
	}{
		{65519, toNearest, 65504},
		{65520, toNearest, math.Inf(1)},
		{1e9, toZero, 65504},
		{-65505, toNegative, math.Inf(-1)},
		{0x1p-25, toNearest, 0},
		{0x1.8p-24, toNearest, 0x1p-23},
		{1e-30, toPositive, 0x1p-24},
		{-1e-30, toNegative, -0x1p-24},
	} {
		if got := binary16.round(test.v, 0, test.direction); got != test.want {
			t.Errorf("%v in direction %d rounds to %v, want %v", test.v, test.direction, got, test.want)
		}
	}
}

func TestRoundingAgreesWithBigFloat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	modes := [...]big.RoundingMode{big.ToNearestEven, big.ToZero, big.ToPositiveInf, big.ToNegativeInf}
	for range 20000 {
		f := [...]floatFormat{binary16, bfloat16, binary32, binary64}[random.IntN(4)]
		a := arith{floatFormat: f, rounding: rounding(random.IntN(4)), pinned: true}
		var n [3]num
		var exact [3]*big.Float
		for i := range n {
			n[i].v = f.nearest(math.Ldexp(1+random.Float64(), random.IntN(9)-4) * float64(random.IntN(2)*2-1))
			exact[i] = big.NewFloat(n[i].v).SetPrec(400)
		}
		product := new(big.Float).Mul(exact[0], exact[1])
		for name, test := range map[string]struct {
			got  num
			want *big.Float
		}{
			"add": {a.add(n[0], n[1]), new(big.Float).Add(exact[0], exact[1])},
			"mul": {a.mul(n[0], n[1]), new(big.Float).Set(product)},
			"fma": {a.fused(n[0], n[1], n[2]), new(big.Float).Add(product, exact[2])},
		} {
			want, _ := test.want.SetMode(modes[a.rounding]).SetPrec(uint(f.fraction) + 1).Float64()
			if math.Abs(want) >= f.minNormal && test.got != (num{v: want}) {
				t.Fatalf("%s%v with %d bits in direction %d = %v, want %v", name, n, f.fraction+1, a.rounding, test.got, want)
			}
		}
	}
}

// A chain of operations is worked out by the interpreter, and by an implementation that at random rounds each result
// or keeps it in double precision, as contraction and half computed in float do. It must stay inside the bound.
func TestBoundsHoldOtherImplementations(t *testing.T) {
	unary := func(ours func(*arith, num) num, theirs func(float64) float64) operation {
		return operation{func(a *arith, x, _ num) num { return ours(a, x) }, func(x, _ float64) float64 { return theirs(x) }}
	}
	operations := []operation{
		{(*arith).add, func(x, y float64) float64 { return x + y }},
		{(*arith).sub, func(x, y float64) float64 { return x - y }},
		{(*arith).mul, func(x, y float64) float64 { return x * y }},
		{(*arith).div, func(x, y float64) float64 { return x * (1 / y) }},
		{(*arith).fmin, math.Min},
		{(*arith).fmax, math.Max},
		{(*arith).pow, math.Pow},
		{(*arith).atan2, math.Atan2},
		{(*arith).mod, func(x, y float64) float64 { return x - y*math.Floor(x/y) }},
		unary((*arith).floor, math.Floor), unary((*arith).abs, math.Abs), unary((*arith).sqrt, math.Sqrt),
		unary((*arith).exp, math.Exp), unary((*arith).log, math.Log), unary((*arith).sin, math.Sin),
		unary((*arith).tan, math.Tan), unary((*arith).acos, math.Acos), unary((*arith).tanh, math.Tanh),
	}
	random, bounded := rand.New(rand.NewPCG(2, 2)), 0
	const chains, length = 20000, 8
	for chain := range chains {
		a := &arith{floatFormat: [...]floatFormat{binary16, binary32}[chain%2]}
		var ours []num
		var theirs []float64
		for range 4 {
			v := a.nearest(random.NormFloat64())
			ours, theirs = append(ours, a.get(a.put(num{v: v}))), append(theirs, v)
		}
		for range length {
			k, i, j := random.IntN(len(operations)), random.IntN(len(ours)), random.IntN(len(ours))
			n, v := operations[k].ours(a, ours[i], ours[j]), operations[k].theirs(theirs[i], theirs[j])
			if random.IntN(2) == 0 {
				v = a.nearest(v)
			}
			if n.err != open {
				if bounded++; !(math.Abs(v-n.v) <= n.err) {
					t.Fatalf("operation %d of %v and %v is %v, but from %v and %v it is %v", k, ours[i], ours[j], n, theirs[i], theirs[j], v)
				}
			}
			ours, theirs = append(ours, n), append(theirs, v)
		}
	}
	if bounded < chains*length/2 {
		t.Errorf("only %d of %d results have a bound", bounded, chains*length)
	}
}

type operation struct {
	ours   func(a *arith, x, y num) num
	theirs func(x, y float64) float64
}

func TestAccepts(t *testing.T) {
	single := func(bits uint64) Scalar { return Scalar{Bits: bits, Size: 4, Encoding: Float} }
	for _, test := range []struct {
		name   string
		scalar Scalar
		bits   uint64
		want   bool
	}{
		{"next float", single(0x3f800000), 0x3f800001, false},
		{"other zero", single(0), 0x80000000, true},
		{"other zero when strict", Scalar{Size: 4, Encoding: Float, signedZero: true}, 0x80000000, false},
		{"other NaN", single(0x7fc00000), 0xffc00001, true},
		{"flushed by a copy", single(5), 0, false},
		{"integer", Scalar{Bits: 1 << 60, Size: 8}, 1<<60 + 1, false},
		{"NaN in an interval", Scalar{Size: 2, Encoding: Float, Tolerance: 1}, 0x7e00, false},
		{"snorm step", Scalar{Size: 1, Encoding: Signed, Tolerance: 1}, 0xff, true},
	} {
		if got := test.scalar.Accepts(test.bits); got != test.want {
			t.Errorf("%s: got %v", test.name, got)
		}
	}
}
