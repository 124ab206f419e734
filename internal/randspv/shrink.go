package randspv

import (
	"maps"
	"slices"
)

// Shrink removes programs, and then statements from the outside in, for as long as the module fails.
func (r Recipe) Shrink(fails func(*Module) bool) *Module {
	best := r.Generate()
	// A removal changes the operands of later statements, so it may allow another that was tried before.
	for before := (*Module)(nil); best != before; {
		before = best
		for depth := 1; len(best.keysAt(depth)) > 0; depth++ {
			for size := 2 * len(best.keysAt(depth)); size > 1; {
				size = (min(size, len(best.keysAt(depth))) + 1) / 2
				r, best = r.omitChunks(best, depth, size, fails)
			}
		}
	}
	return best
}

// omitChunks tries to do without each run of size parts at one depth.
func (r Recipe) omitChunks(best *Module, depth, size int, fails func(*Module) bool) (Recipe, *Module) {
	for chunk := range slices.Chunk(best.keysAt(depth), size) {
		smaller := r
		smaller.omitted = map[uint64]bool{}
		maps.Copy(smaller.omitted, r.omitted)
		for _, key := range chunk {
			smaller.omitted[key] = true
		}
		if module := smaller.Generate(); len(module.parts) > 0 && len(module.parts) < len(best.parts) && fails(module) {
			r, best = smaller, module
		}
	}
	return r, best
}

func (m *Module) keysAt(depth int) (keys []uint64) {
	for _, p := range m.parts {
		if p.depth == depth {
			keys = append(keys, p.key)
		}
	}
	return keys
}
