package interp

import "math"

// floatFormat is a binary floating-point format.
type floatFormat struct {
	width, fraction uint8   // in bits
	epsilon         float64 // the unit in the last place of 1
	minNormal, max  float64
}

var (
	binary16 = floatFormat{16, 10, 0x1p-10, 0x1p-14, 65504}
	bfloat16 = floatFormat{16, 7, 0x1p-7, 0x1p-126, 0x1.fep127}
	binary32 = floatFormat{32, 23, 0x1p-23, 0x1p-126, math.MaxFloat32}
	binary64 = floatFormat{64, 52, 0x1p-52, 0x1p-1022, math.MaxFloat64}
)

func formatOf(width uint8, bfloat bool) *floatFormat {
	switch {
	case width == 64:
		return &binary64
	case width == 32:
		return &binary32
	case bfloat:
		return &bfloat16
	}
	return &binary16
}

// decode returns the value of bits, which float64 always holds exactly.
func (f *floatFormat) decode(bits uint64) float64 {
	switch f.fraction {
	case 23:
		return float64(math.Float32frombits(uint32(bits)))
	case 52:
		return math.Float64frombits(bits)
	}
	return f.decode16(bits)
}

func (f *floatFormat) decode16(bits uint64) float64 {
	if f.fraction == 7 {
		return float64(math.Float32frombits(uint32(bits) << 16))
	}
	sign, magnitude := bits&0x8000<<48, bits&0x7fff
	switch {
	case magnitude >= 0x7c00:
		return math.Float64frombits(sign | 0x7ff<<52 | magnitude<<42)
	case magnitude < 0x400:
		return math.Float64frombits(sign | math.Float64bits(float64(magnitude)*0x1p-24))
	}
	return math.Float64frombits(sign | (magnitude<<42 + (1023-15)<<52))
}

// encode returns the bits of v, which the format must hold exactly.
func (f *floatFormat) encode(v float64) uint64 {
	switch f.fraction {
	case 23:
		return uint64(math.Float32bits(float32(v)))
	case 52:
		return math.Float64bits(v)
	}
	return f.encode16(v)
}

func (f *floatFormat) encode16(v float64) uint64 {
	if f.fraction == 7 {
		return uint64(math.Float32bits(float32(v)) >> 16)
	}
	sign, magnitude := math.Float64bits(v)>>48&0x8000, math.Abs(v)
	switch {
	case math.IsNaN(v):
		return sign | 0x7e00
	case magnitude > f.max:
		return sign | 0x7c00
	case magnitude < f.minNormal:
		return sign | uint64(magnitude*0x1p24)
	}
	return sign | (math.Float64bits(magnitude)-(1023-15)<<52)>>42
}

// ulp returns the spacing of the format's values around a magnitude.
func (f *floatFormat) ulp(magnitude float64) float64 {
	const exponent = 0x7ff << 52
	return math.Float64frombits(max(math.Float64bits(magnitude)&exponent, math.Float64bits(f.minNormal))) * f.epsilon
}

// nearest rounds v to the format, ties to even.
func (f *floatFormat) nearest(v float64) float64 {
	switch f.fraction {
	case 23:
		return float64(float32(v))
	case 52:
		return v
	}
	return f.nearestNarrow(v)
}

func (f *floatFormat) nearestNarrow(v float64) float64 {
	magnitude := math.Abs(v)
	if magnitude <= 2*f.max {
		// Adding a number whose last place is the format's makes the hardware do the rounding.
		shifter := f.ulp(magnitude) * 0x1p52
		magnitude = float64(magnitude+shifter) - shifter
	}
	if magnitude > f.max {
		magnitude = math.Inf(1)
	}
	return math.Copysign(magnitude, v)
}

// rounding is a rounding direction. The values are those of FPRoundingMode.
type rounding uint8

const (
	toNearest rounding = iota
	toZero
	toPositive
	toNegative
)

// round rounds the real number v + residual, where v is the float64 nearest to it. Only the residual's sign counts.
func (f *floatFormat) round(v, residual float64, direction rounding) float64 {
	r := v
	if f.width < 64 {
		// Rounding to odd first keeps the second rounding from meeting a false tie.
		if residual != 0 && math.Float64bits(v)&1 == 0 && math.Abs(v) <= math.MaxFloat64 {
			v = math.Nextafter(v, math.Copysign(math.Inf(1), residual))
		}
		r = f.nearest(v)
		residual = v - r
	}
	up := residual > 0 && (direction == toPositive || direction == toZero && r < 0)
	down := residual < 0 && (direction == toNegative || direction == toZero && r > 0)
	switch {
	case !up && !down:
		return r
	case up == math.Signbit(r):
		return f.decode(f.encode(r) - 1)
	}
	return f.decode(f.encode(r) + 1)
}
