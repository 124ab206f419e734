package interp

import "math"

// cell is one scalar of one invocation.
type cell struct {
	// bits are zero-extended. A bool is 0 or 1.
	bits uint64
	// err is how far another implementation's value may be from this one when the bits are read as a float. It
	// survives moves and bitcasts, but an integer operation on bits that are not exact has an open result.
	err float64
}

// open is the err of a value that may be anything.
var open = math.Inf(1)

// openIf returns the err of a discrete result whose operands' errs add up to err.
func openIf(err float64) float64 {
	if err != 0 {
		return open
	}
	return 0
}

// bothExact is x.err+y.err == 0 in integer instructions, for the hottest loops.
func bothExact(x, y cell) bool { return math.Float64bits(x.err)|math.Float64bits(y.err) == 0 }

func boolBits(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// reg is a register: one cell for each lane. A value is the list of its scalars' registers, so that building and
// taking apart composites costs nothing at run time.
type reg uint32

// pointer is the bits of a logical pointer, or of an image or sampler. From the top down it holds a flag for an index
// out of range, the variable's number (0 for null), the element of a descriptor array, and an offset, which counts
// registers or bytes. A physical pointer is just its address.
type pointer uint64

const (
	offsetBits  = 33
	elementBits = 17
	maxVariable = 1<<(63-offsetBits-elementBits) - 1
	maxElement  = 1<<elementBits - 1
	// farOffset stands for every offset that is negative or too large for its field.
	farOffset = 1<<offsetBits - 1

	badIndex pointer = 1 << 63
	// inRegisters is the variable number of all pointers into an invocation's own memory.
	inRegisters = 1
)

func pointerTo(variable int, offset int64) pointer {
	return pointer(variable)<<(offsetBits+elementBits) | pointer(offset)
}

func (p pointer) variable() int   { return int(p >> (offsetBits + elementBits) & maxVariable) }
func (p pointer) element() uint32 { return uint32(p >> offsetBits & maxElement) }
func (p pointer) offset() int64   { return int64(p & farOffset) }

// valid reports whether the pointer is neither null nor made with a bad index.
func (p pointer) valid() bool { return int64(p) >= int64(pointerTo(1, 0)) }

func (p pointer) plus(delta int64) pointer {
	offset := p.offset() + delta
	if uint64(offset) > farOffset || p.offset() == farOffset {
		offset = farOffset
	}
	return p&^farOffset | pointer(offset)
}

func (p pointer) plusElements(delta int64) pointer {
	element := min(uint64(int64(p.element())+delta), maxElement)
	return p&^(maxElement<<offsetBits) | pointer(element)<<offsetBits
}
