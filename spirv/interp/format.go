package interp

import (
	"encoding/binary"
	"math"
)

// floatFormat is a binary floating-point format.
type floatFormat struct {
	width, fraction uint8 // in bits
	bias            int
	epsilon         float64 // the unit in the last place of 1
	minNormal, max  float64
}

var (
	binary16 = floatFormat{16, 10, 15, 0x1p-10, 0x1p-14, 65504}
	bfloat16 = floatFormat{16, 7, 127, 0x1p-7, 0x1p-126, 0x1.fep127}
	binary32 = floatFormat{32, 23, 127, 0x1p-23, 0x1p-126, math.MaxFloat32}
	binary64 = floatFormat{64, 52, 1023, 0x1p-52, 0x1p-1022, math.MaxFloat64}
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

func signExtend(bits uint64, width uint8) int64 {
	shift := (64 - width) & 63
	return int64(bits<<shift) >> shift
}

func readBits(data []byte, size uint8) uint64 {
	switch size {
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	case 2:
		return uint64(binary.LittleEndian.Uint16(data))
	case 8:
		return binary.LittleEndian.Uint64(data)
	}
	return uint64(data[0])
}
