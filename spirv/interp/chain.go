package interp

import (
	"cmp"

	"github.com/spv2metal/spv2metal/spirv"
)

// overrun is what an index past a fixed length does.
type overrun uint8

const (
	overrunFaults overrun = iota
	overrunClamps
	overrunAddresses // only the end of the buffer counts
)

// link is one step of an access chain: base + before + index*stride.
type link struct {
	base, index, out      reg
	width                 uint8
	before, stride, count int64
	descriptors, physical bool
	element               bool // the index is OpPtrAccessChain's, which may be negative
	overrun               overrun
}

// accessChain folds constant indices, and emits one link for each other index.
func (c *compiler) accessChain(hasElement bool) {
	p := c.place(c.args[0])
	next := link{base: p.reg, physical: p.home == homePhysical}
	switch {
	case next.physical || c.options.Robust && p.home == homeBuffer:
		next.overrun = overrunAddresses
	case c.options.Robust:
		next.overrun = overrunClamps
	}
	var out []reg
	emit := func(index reg, width uint8, stride, count int64, descriptors bool) {
		if out == nil {
			out = c.result()
		}
		l := next
		l.index, l.width, l.stride, l.count, l.descriptors, l.out = index, width, stride, count, descriptors, out[0]
		c.emit((&l).run)
		next.base, next.before, next.element = out[0], 0, false
	}

	s, indices := p.shape, c.args[1:]
	if hasElement {
		next.element = true
		emit(c.arg(1)[0], c.argType(1).Width, c.elementStride(p), 0, false)
		indices = indices[1:]
	}
	for _, id := range indices {
		index, width := c.value(id)[0], c.module.Type(id).Width
		if s.elem == nil {
			member := c.literal(id)
			if member >= uint64(len(s.members)) {
				c.malformed("names a member that its struct lacks")
			}
			next.before, s = next.before+s.offsets[member], s.members[member]
			continue
		}
		c.matrixElements = c.matrixElements || s.typ.Kind == spirv.KindCooperativeMatrix
		if bits, ok := c.known(index); ok && !s.descriptors && !next.physical && uint64(signExtend(bits, width)) < uint64(cmp.Or(s.count, hugeSize)) {
			next.before += times(int64(bits), s.stride)
		} else {
			emit(index, width, s.stride, s.count, s.descriptors)
		}
		s = s.elem
	}

	switch base, constant := c.known(next.base); {
	case constant && !next.physical:
		c.defineAll(cell{bits: uint64(pointer(base).plus(next.before))})
	case next.before != 0:
		emit(c.intern(cell{}), 32, 0, 0, false)
	case out == nil:
		c.define([]reg{p.reg})
	}
	state := &c.ids[c.inst.Result]
	state.shape, state.origin = s, p.origin
}

// elementStride returns the distance between the elements that the first operand, p, points among.
func (c *compiler) elementStride(p place) int64 {
	if _, rule := c.homeOf(p.class); rule >= packExplicit && c.argType(0).Stride != 0 {
		return int64(c.argType(0).Stride)
	}
	return p.shape.size
}

func (l *link) run(s *subgroup) {
	bases, indices, out := s.lanesOf(l.base), s.lanesOf(l.index), s.lanesOf(l.out)
	// An exact index below this is positive and in range, and its offset cannot overflow.
	var plain uint64
	if !l.physical && !l.descriptors {
		plain = min(uint64(cmp.Or(l.count, hugeSize)), 1<<(l.width-1), uint64(farOffset/max(l.stride, 1)))
	}
	before, stride := uint64(l.before), uint64(l.stride)
	for _, lane := range s.active {
		base, index := bases[lane], indices[lane]
		delta := before + index.bits*stride
		if index.bits < plain && base.bits&farOffset+delta < farOffset && bothExact(base, index) {
			out[lane] = cell{bits: base.bits + delta}
		} else {
			out[lane] = l.follow(s, base, index)
		}
	}
}

func (l *link) follow(s *subgroup, base, index cell) cell {
	p, i := pointer(base.bits), signExtend(index.bits, l.width)
	if index.err != 0 {
		s.run.result.OpenIndices++
	}
	if uint64(i) >= uint64(l.count) {
		switch {
		case l.count == 0 || l.overrun == overrunAddresses && !l.descriptors:
		case l.overrun == overrunFaults:
			p |= badIndex
		default:
			i = l.count - 1
		}
	}
	limit := hugeSize/max(l.stride, 1) + 1
	switch {
	case l.physical:
		p += pointer(l.before + i*l.stride)
	case l.descriptors:
		p = p.plusElements(max(-limit, min(i, limit)) * l.stride)
	default:
		p = p.plus(l.before + max(-limit, min(i, limit))*l.stride)
		// The members before a runtime array are in its buffer, but not in the array.
		if i < 0 && !l.element && l.overrun == overrunFaults && p.offset() != farOffset {
			p |= badIndex
		}
	}
	return cell{uint64(p), openIf(base.err + index.err)}
}

func (c *compiler) arrayLength() {
	p, out := c.place(c.args[0]), c.result()[0]
	offset, stride := p.shape.offsets[c.args[1]], max(p.shape.members[c.args[1]].stride, 1)
	c.emit(func(s *subgroup) {
		pointers, lengths := s.lanesOf(p.reg), s.lanesOf(out)
		for _, lane := range s.active {
			memory, start := s.locate(lane, pointers[lane].bits, p.home, false)
			lengths[lane] = cell{uint64(max(0, int64(len(memory.data))-start-offset) / stride), pointers[lane].err}
		}
	})
}

func (c *compiler) pointerDifference() {
	stride, mask := max(c.elementStride(c.place(c.args[0])), 1), ones(c.resultType().Width)
	c.map2(func(x, y cell) cell {
		return cell{uint64(int64(x.bits-y.bits)/stride) & mask, openIf(x.err + y.err)}
	})
}
