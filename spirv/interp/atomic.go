package interp

import (
	"math"

	"github.com/spv2metal/spv2metal/spirv"
)

// atomicKind groups the atomics that commute with each other.
type atomicKind uint8

const (
	notAtomic atomicKind = iota
	atomicLoad
	atomicExchange // commutes only with another of the same value
	atomicCompare  // never commutes
	atomicAdd
	atomicFloatAdd
	atomicAnd
	atomicOr
	atomicXor
	atomicUMin
	atomicUMax
	atomicSMin
	atomicSMax
	atomicFMin
	atomicFMax
)

// atomic is one read-modify-write instruction.
type atomic struct {
	kind    atomicKind
	scalar  scalarKind
	combine func(old, value cell) cell
	arith   *arith
	used    bool // the value that it returns
}

// floatSum bounds every partial sum of the float additions to one place, in any order.
type floatSum struct{ terms, magnitude float64 }

func (c *compiler) atomicOp() bool {
	var a atomic
	integer := func(kind atomicKind, f integerFunc) {
		a.kind, a.combine = kind, onIntegers(f, c.module.Type(c.argType(0).Elem).Width)
	}
	float := func(kind atomicKind, f func(*arith, num, num) num) {
		env := c.arithFor(c.resultType())
		a.kind, a.arith, a.combine = kind, env, env.onCells(f)
	}
	var value, comparator reg
	switch c.inst.Op {
	case spirv.OpAtomicLoad:
		a.kind = atomicLoad
	case spirv.OpAtomicStore, spirv.OpAtomicExchange:
		a.kind = atomicExchange
	case spirv.OpAtomicCompareExchange, spirv.OpAtomicCompareExchangeWeak:
		a.kind, value, comparator = atomicCompare, c.arg(4)[0], c.arg(5)[0]
	case spirv.OpAtomicIIncrement, spirv.OpAtomicIAdd:
		integer(atomicAdd, intAdd)
	case spirv.OpAtomicIDecrement, spirv.OpAtomicISub:
		integer(atomicAdd, intSub)
	case spirv.OpAtomicAnd:
		integer(atomicAnd, intAnd)
	case spirv.OpAtomicOr:
		integer(atomicOr, intOr)
	case spirv.OpAtomicXor:
		integer(atomicXor, intXor)
	case spirv.OpAtomicUMin:
		integer(atomicUMin, unsignedMin)
	case spirv.OpAtomicUMax:
		integer(atomicUMax, unsignedMax)
	case spirv.OpAtomicSMin:
		integer(atomicSMin, signedMin)
	case spirv.OpAtomicSMax:
		integer(atomicSMax, signedMax)
	case spirv.OpAtomicFAddEXT:
		float(atomicFloatAdd, (*arith).add)
	case spirv.OpAtomicFMinEXT:
		float(atomicFMin, unorderedZeros((*arith).nmin))
	case spirv.OpAtomicFMaxEXT:
		float(atomicFMax, unorderedZeros((*arith).nmax))
	default:
		return false
	}
	if a.kind != atomicCompare {
		// An increment or decrement has no operand.
		if value = c.intern(cell{bits: 1}); len(c.args) > 3 {
			value = c.arg(3)[0]
		}
		comparator = value
	}
	c.emitAtomic(&a, value, comparator)
	return true
}

func (c *compiler) emitAtomic(a *atomic, value, comparator reg) {
	p := c.place(c.args[0])
	if p.home == homeRegisters || p.shape.scalars != 1 {
		unsupported(c.inst.Op.String() + " on a vector or on an invocation's own memory")
	}
	a.scalar = scalarKind{byteSize(p.shape.typ), encodingOf(p.shape.typ)}
	if a.kind != atomicLoad {
		c.noteStore(p, a.scalar.size)
		c.mayChange(p)
	}
	var out reg
	if c.inst.Result != 0 {
		out, a.used = c.result()[0], c.ids[c.inst.Result].lastUse != 0
	} else {
		out = c.contiguous(1)
	}
	c.emit(func(s *subgroup) {
		for _, lane := range s.active {
			if s.isHelper(lane) && a.kind != atomicLoad {
				*s.at(out, lane) = cell{err: open}
				continue
			}
			at := *s.at(p.reg, lane)
			memory, offset := s.locate(lane, at.bits, p.home, a.kind != atomicLoad)
			if at.err != 0 && a.kind != atomicLoad {
				memory.stray, memory.wildAtomic, s.workgroup.unsure = true, true, true
			}
			old := a.apply(s, lane, memory, offset, *s.at(value, lane), *s.at(comparator, lane))
			old.err += at.err
			*s.at(out, lane) = old
		}
	})
}

// apply performs the operation and returns the old value.
func (a *atomic) apply(s *subgroup, lane uint8, r *region, offset int64, value, comparator cell) cell {
	size := a.scalar.size
	if a.kind == atomicLoad && (!r.tracked || !r.holds(offset, size)) {
		return s.read(lane, r, offset, size)
	}
	if a.kind != atomicLoad && !s.writable(lane, r, offset, size) {
		return s.outside(lane, r, offset, size, true)
	}
	first, parts := offset>>r.shift, max(size>>r.shift, 1)
	old := cell{bits: readBits(r.data[offset:], size)}
	for part := range parts {
		old.err = max(old.err, r.errOf(r.granule(first+int64(part)), size, part))
	}
	if a.kind != atomicLoad {
		updated := a.update(old, value, comparator)
		if g := r.granule(first); !s.follows(lane, g.writer) {
			updated.err = a.reorder(r, offset, g.atomic, old, value, updated)
		} else if r.sums != nil {
			delete(r.sums, offset)
		}
		if s.isAstray(lane) {
			updated.err = open
		}
		writeBits(r.data[offset:], size, updated.bits)
		for part := range parts {
			g := r.granule(first + int64(part))
			r.settle(g, first+int64(part), a.scalar, part)
			g.err, g.author, g.unplaced = updated.err, s.who(lane), false
		}
	}
	for index := first; index < first+int64(parts); index++ {
		a.record(s, lane, r, index)
		if a.used {
			r.granule(index).used = true
		}
		if r.marked(index, racy|contended) || r.wildAtomic {
			old.err = open
		}
	}
	return old
}

func (a *atomic) update(old, value, comparator cell) cell {
	switch {
	case a.combine != nil:
		return a.combine(old, value)
	case a.kind == atomicExchange:
		return value
	case old.bits != comparator.bits:
		value = old
	}
	value.err += openIf(old.err + comparator.err)
	return value
}

// reorder returns the error of the updated value, given that an earlier atomic of some kind might have come later.
func (a *atomic) reorder(r *region, offset int64, earlier atomicKind, old, value, updated cell) float64 {
	switch {
	case earlier != a.kind, a.kind == atomicCompare, a.kind == atomicExchange && old != value:
		return open
	case a.kind != atomicFloatAdd:
		return updated.err
	}
	if r.sums == nil {
		r.sums = map[int64]floatSum{}
	}
	before, seen := r.sums[offset]
	if !seen {
		// The two terms so far are no longer apart, so they may have cancelled: allow as much again.
		before = floatSum{1, 2*math.Abs(a.arith.decode(old.bits)) + math.Abs(a.arith.decode(value.bits))}
	}
	after := floatSum{before.terms + 1, before.magnitude + math.Abs(a.arith.decode(value.bits))}
	r.sums[offset] = after
	if math.IsNaN(after.magnitude) {
		return open
	}
	return updated.err + (after.terms*after.magnitude-before.terms*before.magnitude)*a.arith.epsilon/2
}

// record notes the access, and marks the granule if nothing orders it after an earlier one.
func (a *atomic) record(s *subgroup, lane uint8, r *region, index int64) {
	g := r.granule(index)
	conflict := func(atomic bool) {
		if atomic {
			s.mark(r, index, contended)
		} else {
			s.race(lane, r, index)
		}
	}
	if !s.follows(lane, g.writer) {
		conflict(g.atomic != notAtomic)
	}
	afterReads := s.follows(lane, g.reader)
	if a.kind == atomicLoad {
		g.reader, g.atomicReads = s.join(lane, g.reader), afterReads || g.atomicReads
		return
	}
	if !afterReads {
		conflict(g.atomicReads)
	}
	g.writer, g.atomic = s.join(lane, g.writer), a.kind
}
