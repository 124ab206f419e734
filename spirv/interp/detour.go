package interp

import "slices"

// When a branch is undecided, another implementation may take any path from there to the block where all the paths
// meet again. If the code between only stores to places that are known, those become open and the invocation goes on.
// Otherwise it is lost for good: all that it writes, before or after, is open.

// effects is what a block may change, and where it may go.
type effects struct {
	registers []extent
	memory    []fixedStore
	calls     []*function
	// passed are the registers that its edges or its return fill.
	passed []extent
	// earliest and latest are the extremes of its successors. A return goes to the function's endBlock.
	earliest, latest int
	// throughParameter is set if it stores through a pointer that its function was given, or passes one on.
	throughParameter bool
	// unbounded is set if it may store to an address that is not constant, end the invocation or meet a barrier.
	unbounded bool
}

// extent is a run of registers.
type extent struct {
	first reg
	count int64
}

type fixedStore struct {
	at   pointer
	size int64
}

// detour is the code between a branch and the meeting of its paths.
type detour struct {
	effects
	function *function
	end      int // a block, or the function's endBlock
}

// excursion is a set of lanes that are on a detour.
type excursion struct {
	*detour
	lanes uint64
}

// mayChange records that the current block may store through p.
func (c *compiler) mayChange(p place) {
	if p.origin != nil {
		p.origin.changes = true
	}
	e := &c.effects
	bits, constant := c.known(p.reg)
	switch at := pointer(bits); {
	case p.home == homeRegisters && constant:
		e.registers = append(e.registers, extent{reg(at.offset()), p.shape.size})
	case p.home == homeRegisters && p.origin != nil:
		e.registers = append(e.registers, extent{p.origin.first, p.origin.shape.size})
	case p.home == homeRegisters:
		e.throughParameter = true
	case constant && at.valid() && (p.home == homeBuffer || p.home == homeWorkgroup):
		e.memory = append(e.memory, fixedStore{at, p.shape.size})
	default:
		e.unbounded = true
	}
}

func appendExtents(list []extent, regs []reg) []extent {
	for _, r := range regs {
		if last := len(list) - 1; last >= 0 && int64(list[last].first)+list[last].count == int64(r) {
			list[last].count++
		} else {
			list = append(list, extent{r, 1})
		}
	}
	return list
}

func (c *compiler) mayGoTo(block int) {
	c.effects.earliest, c.effects.latest = min(c.effects.earliest, block), max(c.effects.latest, block)
}

// detourFrom works out the detour that starts at the end of a block.
func (r *run) detourFrom(f *function, start int) *detour {
	if d := r.detours[start]; d != nil {
		return d
	}
	d := &detour{function: f}
	r.detours[start] = d
	d.earliest, d.latest = r.blocks[start].earliest, r.blocks[start].latest
	d.registers = slices.Clone(r.blocks[start].passed)
	called := map[*function]bool{}
	// The blocks from low up to high are in so far. The first one's own effects count only if a loop leads back to it.
	for low, high := start+1, start+1; !d.unbounded; {
		var b *block
		switch {
		case high < d.latest:
			b, high = &r.blocks[high], high+1
		case low > d.earliest:
			b, low = &r.blocks[low-1], low-1
		default:
			d.end = high
			d.unbounded = d.end == f.endBlock && f == r.main
			return d
		}
		d.earliest, d.latest = min(d.earliest, b.earliest), max(d.latest, b.latest)
		d.unbounded = b.throughParameter
		r.absorb(d, b, called)
	}
	return d
}

// absorb adds the effects of a block and all that it calls.
func (r *run) absorb(d *detour, b *block, called map[*function]bool) {
	d.registers, d.memory = append(append(d.registers, b.registers...), b.passed...), append(d.memory, b.memory...)
	d.unbounded = d.unbounded || b.unbounded
	r.spent += b.cost
	for _, f := range b.calls {
		if !called[f] {
			called[f] = true
			for i := f.firstBlock; i < f.endBlock; i++ {
				r.absorb(d, &r.blocks[i], called)
			}
		}
	}
}

// waver notes that lanes are taking a branch that may go another way.
func (s *subgroup) waver(lanes uint64) {
	if lanes &^= s.astray; lanes == 0 {
		return
	}
	top := &s.frames[len(s.frames)-1]
	d := s.run.detourFrom(top.function, top.lowest)
	if d.unbounded || !s.openStores(d.memory) {
		s.lose(lanes)
		return
	}
	s.astray |= lanes
	s.excursions = append(s.excursions, excursion{d, lanes})
}

// openStores makes places in memory open for the whole run, and reports whether it could find them all.
func (s *subgroup) openStores(stores []fixedStore) bool {
	s.run.spent += int64(len(stores))
	for _, store := range stores {
		memory := s.run.regionOf(store.at)
		if memory == nil || !memory.tracked {
			return false
		}
		memory.stray = true
		end := min(store.at.offset()+store.size, int64(len(memory.data)))
		for index := store.at.offset() >> memory.shift; index<<memory.shift < end; index++ {
			s.mark(memory, index, racy)
		}
		s.run.spent += store.size / 32
	}
	return true
}

// rejoin ends the detours that lead to a block of a function, or to its endBlock.
func (s *subgroup) rejoin(f *function, block int) {
	s.excursions = slices.DeleteFunc(s.excursions, func(e excursion) bool {
		if e.function != f || e.end != block {
			return false
		}
		s.setMask(e.lanes)
		for _, regs := range e.registers {
			s.openRegisters(regs)
		}
		s.astray = s.astray&^e.lanes | s.lost
		return true
	})
}

func (s *subgroup) openRegisters(regs extent) {
	s.run.spent += 1 + regs.count/32
	for i := range reg(regs.count) {
		cells := s.lanesOf(regs.first + i)
		for _, lane := range s.active {
			cells[lane].err = open
		}
	}
}
