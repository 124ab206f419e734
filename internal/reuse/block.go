package reuse

import "unsafe"

// Block cuts the small tables that callers keep from shared memory, because allocating and sweeping each one costs
// more than filling it. No part is handed out twice. A table keeps its whole block alive, so blocks start small and
// only grow while calls follow in quick succession.
type Block[E any] struct {
	memory []E
	used   int
}

const maxBlockBytes = 64 << 10

// Take returns n zero elements.
func (b *Block[E]) Take(n int) []E {
	if n > len(b.memory)-b.used {
		var element E
		most := maxBlockBytes / int(unsafe.Sizeof(element))
		if n > most/4 {
			return make([]E, n)
		}
		b.memory, b.used = make([]E, min(max(2*len(b.memory), n), most)), 0
	}
	b.used += n
	return b.memory[b.used-n : b.used : b.used]
}
