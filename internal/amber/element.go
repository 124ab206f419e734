package amber

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"
)

type scalar struct {
	bytes         int
	float, signed bool
}

// element is a scalar, vector or matrix in std430 layout, where a column of three has the room of four.
type element struct {
	scalar
	rows, columns int
}

// offset returns where the nth scalar of an array of elements is.
func (e element) offset(n int) int {
	if e.rows == 3 {
		n += n / 3
	}
	return n * e.bytes
}

func (p *parser) dataType() element {
	name := p.word()
	result := element{rows: 1, columns: 1}
	shape, inner, compound := strings.Cut(strings.TrimSuffix(name, ">"), "<")
	extent := func(digit byte) int {
		if digit < '2' || digit > '4' {
			p.failf("unknown data type %q", name)
		}
		return int(digit - '0')
	}
	switch {
	case !compound:
		inner = shape
	case len(shape) == len("vec2") && strings.HasPrefix(shape, "vec"):
		result.rows = extent(shape[3])
	case len(shape) == len("mat2x2") && strings.HasPrefix(shape, "mat"):
		result.columns, result.rows = extent(shape[3]), extent(shape[5])
	default:
		inner = ""
	}
	result.scalar = map[string]scalar{
		"int8": {1, false, true}, "int16": {2, false, true}, "int32": {4, false, true}, "int64": {8, false, true},
		"uint8": {bytes: 1}, "uint16": {bytes: 2}, "uint32": {bytes: 4}, "uint64": {bytes: 8},
		"float16": {2, true, true}, "float": {4, true, true}, "double": {8, true, true},
	}[inner]
	if result.bytes == 0 {
		p.failf("unknown data type %q", name)
	}
	return result
}

func (p *parser) number(word string) float64 {
	if integer, err := strconv.ParseInt(word, 0, 64); err == nil && strings.HasPrefix(word, "0x") {
		return float64(integer)
	}
	value, err := strconv.ParseFloat(word, 64)
	if err != nil {
		p.failf("%q is not a number", word)
	}
	return value
}

// bits encodes a number as a scalar. An integer wraps around.
func (p *parser) bits(s scalar, word string) uint64 {
	if s.float {
		return s.encode(p.number(word))
	}
	digits, negative := strings.CutPrefix(word, "-")
	base := 10
	if strings.HasPrefix(digits, "0x") {
		base = 0
	}
	value, err := strconv.ParseUint(digits, base, 64)
	if err != nil {
		value = uint64(p.number(digits))
	}
	if negative {
		value = -value
	}
	return value & (math.MaxUint64 >> (64 - 8*s.bytes))
}

func (s scalar) encode(value float64) uint64 {
	switch s.bytes {
	case 2:
		return truncateToHalf(float64(float32(value)))
	case 4:
		return uint64(math.Float32bits(float32(value)))
	}
	return math.Float64bits(value)
}

// truncateToHalf rounds toward zero, as Amber does; the tests' expected values come from those inputs.
func truncateToHalf(value float64) uint64 {
	sign, size := math.Float64bits(value)>>63<<15, math.Abs(value)
	switch {
	case math.IsNaN(value):
		return sign | 0x7e00
	case size >= 0x1p16:
		return sign | 0x7c00
	case size < 0x1p-14:
		return sign | uint64(size*0x1p24)
	}
	return sign | (math.Float64bits(size)>>42 - (1023-15)<<10)
}

func (s scalar) value(bits uint64) float64 {
	switch shift := 64 - 8*s.bytes; {
	case !s.signed:
		return float64(bits)
	case !s.float:
		return float64(int64(bits<<shift) >> shift)
	case s.bytes == 8:
		return math.Float64frombits(bits)
	case s.bytes == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	sign, exponent, fraction := 1-float64(bits>>15)*2, int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * fraction * 0x1p-24
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}

func (s scalar) load(data []byte) uint64 {
	var word [8]byte
	copy(word[:], data[:s.bytes])
	return binary.LittleEndian.Uint64(word[:])
}

func (s scalar) store(data []byte, bits uint64) {
	copy(data[:s.bytes], binary.LittleEndian.AppendUint64(nil, bits))
}
