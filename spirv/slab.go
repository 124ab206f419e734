package spirv

import "unsafe"

// slab cuts the tables of small modules from shared memory, because allocating and sweeping each one costs more than
// filling it. No part is handed out twice. A module keeps its whole slab alive, so slabs start small and only grow
// while modules are parsed in quick succession.
type slab struct {
	free []uint32
	size int // of the latest allocation, in words
}

const maxSlabWords = 32 << 10

// plain is a type made of words and smaller numbers. The collector does not look for pointers in a slab.
type plain interface {
	uint32 | Inst | idInfo | annotation | Member | Block | Capability
}

// carve returns n zero elements.
func carve[T plain](s *slab, n int) []T {
	var element T
	words := n * int(unsafe.Sizeof(element)/4)
	if words == 0 || words > maxSlabWords/4 {
		return make([]T, n)
	}
	if words > len(s.free) {
		s.size = min(max(2*s.size, words), maxSlabWords)
		s.free = make([]uint32, s.size)
	}
	table := unsafe.Slice((*T)(unsafe.Pointer(&s.free[0])), n)
	s.free = s.free[words:]
	return table
}
