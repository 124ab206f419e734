package interp

import "slices"

// region is a buffer, an image or a workgroup variable, with what is known about each scalar written to it.
type region struct {
	data   []byte
	space  Space
	buffer *Buffer
	image  *Image

	// tracked is set if the program may write here. Only then are there granules, each of 1<<shift bytes.
	tracked bool
	shift   uint8
	pages   []*page
	// undefined is set if the bytes mean nothing until they are written.
	undefined bool
	// marks are kept from one pass to the next.
	marks []mark

	stray      bool // a store went to an open address
	wildAtomic bool // so did an atomic
	sums       map[int64]floatSum
}

const pageSize = 256

// page is the state of a stretch of a region that the run has touched.
type page struct {
	granules [pageSize]granule
	initial  []byte // the bytes from before the run, for running again
}

type scalarKind struct {
	size     uint8
	encoding Encoding
}

// granule is the state of the smallest piece of a region that the program stores to.
type granule struct {
	err            float64
	writer, reader access
	author         uint32 // the last invocation to store here, even if it changed nothing
	// scalarKind describes the scalar last stored, with size 0 if there is none. This is its part'th granule.
	scalarKind
	part     uint8
	unplaced bool
	// atomic is the kind of atomic that last changed the value, and atomicReads is set if all readers were atomic.
	atomic      atomicKind
	atomicReads bool
	used        bool // an invocation has taken a value from here
}

func (r *region) track(size uint8) {
	r.tracked, r.shift = true, 0
	for 2<<r.shift <= size {
		r.shift++
	}
	r.pages = make([]*page, len(r.data)>>r.shift/pageSize+1)
}

// granule must be called before the granule's bytes are written.
func (r *region) granule(index int64) *granule {
	p := r.pages[uint64(index)/pageSize]
	if p == nil {
		p = r.addPage(int(index / pageSize))
	}
	return &p.granules[uint64(index)%pageSize]
}

func (r *region) addPage(number int) *page {
	rest := r.data[number*pageSize<<r.shift:]
	r.pages[number] = &page{initial: slices.Clone(rest[:min(len(rest), pageSize<<r.shift)])}
	return r.pages[number]
}

// rewind puts the contents back as they were before the run.
func (r *region) rewind() {
	for number, p := range r.pages {
		if p != nil {
			copy(r.data[number*pageSize<<r.shift:], p.initial)
		}
	}
	r.forget()
}

func (r *region) holds(offset int64, size uint8) bool {
	return offset >= 0 && offset <= int64(len(r.data))-int64(size)
}

// forget drops what is known about the contents.
func (r *region) forget() {
	for _, p := range r.pages {
		if p != nil {
			clear(p.granules[:])
		}
	}
	r.stray, r.wildAtomic, r.sums = false, false, nil
}

// errOf returns the error of a scalar of size bytes, as far as its part'th granule tells.
func (r *region) errOf(g *granule, size, part uint8) float64 {
	switch {
	case g.size == size && g.part == part && !g.unplaced:
		return g.err
	case g.size == 0 && r.undefined, g.err != 0, g.unplaced:
		return open
	}
	return 0
}

func (s *subgroup) read(lane uint8, r *region, offset int64, size uint8) cell {
	if !r.holds(offset, size) {
		return s.outside(lane, r, offset, size, false)
	}
	value := cell{bits: readBits(r.data[offset:], size)}
	if !r.tracked {
		return value
	}
	first, last := offset>>r.shift, (offset+int64(size)-1)>>r.shift
	for index := first; index <= last; index++ {
		g := r.granule(index)
		if !s.follows(lane, g.writer) {
			s.race(lane, r, index)
		}
		g.reader, g.atomicReads, g.used = s.join(lane, g.reader), false, true
		if err := r.errOf(g, size, uint8(index-first)); err > value.err {
			value.err = err
		}
		if r.marked(index, racy) || r.wildAtomic {
			value.err = open
		}
	}
	return value
}

// write stores a scalar. It is unplaced if another implementation may store it elsewhere.
func (s *subgroup) write(lane uint8, r *region, offset int64, value cell, kind scalarKind, unplaced bool) {
	if !s.writable(lane, r, offset, kind.size) {
		s.outside(lane, r, offset, kind.size, true)
		return
	}
	if s.isAstray(lane) {
		value.err = open
	}
	if unplaced {
		r.stray, s.workgroup.unsure = true, true
	}
	same := readBits(r.data[offset:], kind.size) == value.bits && !unplaced
	first := offset >> r.shift
	for part := range kind.size >> r.shift {
		index := first + int64(part)
		g := r.granule(index)
		err, old, follows := value.err, r.errOf(g, kind.size, part), s.follows(lane, g.writer)
		switch {
		case same && (old == err || !follows && old != 0 && err != 0):
			// A store that changes nothing conflicts only with those that do, just as a load would.
			err, g.reader, g.atomicReads = max(old, err), s.join(lane, g.reader), false
		case follows && s.follows(lane, g.reader):
			g.writer, g.reader, g.atomic = s.now(lane), access{}, notAtomic
		default:
			s.race(lane, r, index)
			g.writer = s.join(lane, g.writer)
		}
		r.settle(g, index, kind, part)
		g.err, g.author, g.unplaced = err, s.who(lane), unplaced
	}
	writeBits(r.data[offset:], kind.size, value.bits)
}

// writable reports whether a store is in range.
func (s *subgroup) writable(lane uint8, r *region, offset int64, size uint8) bool {
	if !r.holds(offset, size) {
		return false
	}
	if !r.tracked || (offset|int64(size))&(1<<r.shift-1) != 0 {
		s.undefined(lane, "stores to a misaligned address, or to memory that is read-only")
	}
	return true
}

// settle makes g a part of a new scalar. What is left of a scalar of another shape becomes plain bits.
func (r *region) settle(g *granule, index int64, kind scalarKind, part uint8) {
	if g.size>>r.shift > 1 && (g.size != kind.size || g.part != part) {
		first := index - int64(g.part)
		for i := range int64(g.size >> r.shift) {
			rest := r.granule(first + i)
			rest.scalarKind, rest.part, rest.err = scalarKind{size: 1 << r.shift}, 0, openIf(rest.err)
		}
	}
	g.scalarKind, g.part = kind, part
}
