package interp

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
