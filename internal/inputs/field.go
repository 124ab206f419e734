package inputs

import (
	"math"
	"math/bits"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/spirv"
)

// field is one thing that a recipe chooses.
type field struct {
	// scalar is the type of the field's values. It is nil for a size, which mutation keeps from 1 to largest.
	scalar  *spirv.Type
	largest int
	// first is a size's value before any mutation.
	first int
	// bulk is set if many values are drawn, as for a member of an array.
	bulk bool
	// inVector is set for the components of a vector.
	inVector bool
	// given is set if the user has supplied the values.
	given bool
	// target is the memory that the field holds the address of.
	target *region
	roles  role
	// hints are the constants that the shader compares the field's values with.
	hints []float64
}

// role is a set of things that a field's values reach.
type role uint8

const (
	isRead role = 1 << iota
	indexes
	steers
	divides
	isCompared // as a depth texture
)

func (f *field) isSize() bool    { return f.scalar == nil }
func (f *field) isFloat() bool   { return f.scalar != nil && f.scalar.Scalar == spirv.KindFloat }
func (f *field) isInteger() bool { return f.scalar != nil && !f.isFloat() && f.target == nil }
func (f *field) isFree() bool    { return f.roles&isRead != 0 && !f.given && f.target == nil }

// recipe has a draw for each field.
type recipe []draw

// draw says how the values of one field are chosen. A size is low.
type draw struct {
	pattern   pattern
	low, high float64
	seed      uint64
}

type pattern uint8

const (
	uniform pattern = iota // anywhere from low to high
	hinted                 // half of the values are hints, or next to one
	ramp                   // neighbors have near values
	coarse                 // floats of a few bits, whose sums and products are exact even as halves, and which often tie
	extent                 // a vector of low and then high, which may be the smaller
	anyBits
	floatBits // bits that are a modest number when read as a float, two halves or two bfloats
)

func constant(value float64) draw { return draw{low: value, high: value} }

func (r recipe) size(field int) int { return int(r[field].low) }

// mix is the finalizer of SplitMix64. Values are hashes of their place, so that a buffer that grows keeps them.
func mix(seed, place uint64) uint64 {
	x := seed + (place+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// fraction is an odd multiple of 1/2048. It is exact as a half, products of two are exact as floats, and it never ties
// with the round numbers that shaders compare with.
func fraction(hash uint64) float64 { return float64(hash>>54*2+1) / 2048 }

// value returns the field's value number index.
func (d draw) value(f *field, index int) float64 {
	hash := mix(d.seed, uint64(index))
	switch {
	case d.pattern == hinted && len(f.hints) > 0 && hash&1 != 0:
		hint := f.hints[hash>>8%uint64(len(f.hints))]
		if !f.isFloat() && hash&6 == 0 {
			hint += float64(hash>>3&1*2) - 1
		}
		return hint
	case f.isFloat() && d.pattern == coarse:
		return d.low + (d.high-d.low)*float64(1+hash>>61)/8
	case f.isFloat():
		return d.low + (d.high-d.low)*fraction(hash)
	case d.pattern == extent && index == 0:
		return d.low
	case d.pattern == extent:
		return d.high
	case d.pattern == ramp:
		hash = uint64(index)
	default:
		hash >>= 8
	}
	return d.low + float64(hash%uint64(d.high-d.low+1))
}

// bits is value in the field's type.
func (d draw) bits(f *field, index int) uint64 {
	switch {
	case f.target != nil:
		return f.target.address >> (32 * (index & 1) * (8/layout.Size(f.scalar) - 1))
	case d.pattern == anyBits:
		return mix(d.seed, uint64(index))
	case d.pattern == floatBits:
		return modestBits(d.seed, index)
	}
	return layout.Encode(f.scalar, d.value(f, index))
}

func modestBits(seed uint64, index int) uint64 {
	return mix(seed, uint64(index))&0x87ff_87ff_87ff_87ff | 0x3800_3800_3800_3800
}

// magnitude is roughly the largest integer that the draw gives.
func (d draw) magnitude() float64 {
	if d.pattern == anyBits || d.pattern == floatBits || d.low < 0 {
		return math.MaxUint32
	}
	return max(d.low, d.high)
}

func (d draw) hash(seed uint64) uint64 {
	return mix(mix(mix(mix(seed, uint64(d.pattern)), math.Float64bits(d.low)), math.Float64bits(d.high)), d.seed)
}

// fieldSet is a set of fields. Past setBits they share bits, which only blunts the search.
type fieldSet [setBits / 64]uint64

const setBits = 512

func (s *fieldSet) addRange(first, end int) {
	for i := first; i < min(end, first+setBits); i++ {
		s[i%setBits/64] |= 1 << (i % 64)
	}
}

func (s *fieldSet) add(other *fieldSet) (grew bool) {
	for i, word := range other {
		grew = grew || word&^s[i] != 0
		s[i] |= word
	}
	return grew
}

// members lists the fields below count that are in the set.
func (s *fieldSet) members(count int) (fields []int) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			for field := i*64 + bits.TrailingZeros64(word); field < count; field += setBits {
				fields = append(fields, field)
			}
		}
	}
	return fields
}
