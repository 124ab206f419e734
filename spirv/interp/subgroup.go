package interp

import "math/bits"

// subgroup is a set of invocations that run in lockstep under a mask.
type subgroup struct {
	run       *run
	workgroup *workgroup
	serial    uint32 // counts subgroups from 1 across the run
	first     int    // the index of lane 0 in its workgroup or, if the stage has none, in the Call

	cells []cell // by register, then lane
	width int

	// mask has the lanes that run the current block, and active lists them.
	mask   uint64
	active []uint8

	present   uint64 // lanes that hold an invocation
	ended     uint64 // lanes that were killed
	helpers   uint64
	discarded uint64
	// astray has the lanes that another implementation may have sent down another path, and lost those among them that
	// never rejoin it.
	astray, lost uint64
	excursions   []excursion

	pc      int
	state   state
	frames  []frame
	pending []uint64 // by block, the lanes that wait to run it
	waiting bitset   // the blocks that have such lanes
	synced  uint32   // the workgroup's clock at the last subgroup barrier

	lastKey    pointer
	lastRegion *region
	scratch    []num
	operands   [3][]num
}

type state uint8

const (
	running state = iota
	atBarrier
	finished
)

// frame is a call in progress. Calls never recurse, so a function's registers need no frame.
type frame struct {
	function *function
	lowest   int // no earlier block is waiting
	mask     uint64
	returnTo int
}

func (s *subgroup) lanesOf(r reg) []cell {
	first := int(r) * s.width
	return s.cells[first : first+s.width]
}

func (s *subgroup) at(r reg, lane uint8) *cell { return &s.cells[int(r)*s.width+int(lane)] }

func (s *subgroup) isActive(lane uint64) bool { return s.mask>>lane&1 != 0 }
func (s *subgroup) isHelper(lane uint8) bool  { return s.helpers>>(lane&63)&1 != 0 }
func (s *subgroup) isAstray(lane uint8) bool  { return s.astray>>(lane&63)&1 != 0 }

// inexact returns the active lanes whose cell is not exact.
func (s *subgroup) inexact(cells []cell) (lanes uint64) {
	for _, lane := range s.active {
		if cells[lane].err != 0 {
			lanes |= 1 << (lane & 63)
		}
	}
	return lanes
}

func (s *subgroup) fill(r reg, value cell) {
	cells := s.lanesOf(r)
	for _, lane := range s.active {
		cells[lane] = value
	}
}

func (s *subgroup) move(to, from reg) {
	target, source := s.lanesOf(to), s.lanesOf(from)
	if len(s.active) == s.width {
		copy(target, source)
		return
	}
	for _, lane := range s.active {
		target[lane] = source[lane]
	}
}

func (s *subgroup) moveAll(to, from []reg) {
	for i, r := range to {
		s.move(r, from[i])
	}
}

func (s *subgroup) setMask(mask uint64) {
	if mask == s.mask {
		return
	}
	s.mask, s.active = mask, s.active[:0]
	for ; mask != 0; mask &= mask - 1 {
		s.active = append(s.active, uint8(bits.TrailingZeros64(mask)))
	}
}

// resume runs until a workgroup barrier or the end.
func (s *subgroup) resume() {
	steps := s.run.steps
	for s.state = running; s.state == running; {
		s.pc++
		steps[s.pc-1].run(s)
	}
}

func (s *subgroup) call(f *function) {
	s.frames = append(s.frames, frame{function: f, lowest: f.firstBlock, mask: s.mask, returnTo: s.pc})
	s.send(f.firstBlock, s.mask)
	s.advance()
}

// send has lanes wait at a block of the current function.
func (s *subgroup) send(block int, lanes uint64) {
	s.pending[block] |= lanes
	s.waiting.add(uint32(block))
	top := &s.frames[len(s.frames)-1]
	top.lowest = min(top.lowest, block)
}

// advance goes to the earliest block at which lanes wait, or returns if there is none. A merge block or continue
// target is ordered after all of its construct, so lanes reconverge there as early as they can.
func (s *subgroup) advance() {
	for len(s.frames) > 0 {
		top := &s.frames[len(s.frames)-1]
		for at := top.lowest; at < top.function.endBlock; at = at | 63 + 1 {
			word := s.waiting[at/64] >> (at % 64)
			if next := at + bits.TrailingZeros64(word); word != 0 && next < top.function.endBlock {
				top.lowest = next
				if len(s.excursions) > 0 {
					s.rejoin(top.function, next)
				}
				s.enter(next)
				return
			}
		}
		s.rejoin(top.function, top.function.endBlock)
		s.frames = s.frames[:len(s.frames)-1]
		if back := top.mask &^ s.ended; back != 0 && len(s.frames) > 0 {
			s.setMask(back)
			s.pc = top.returnTo
			return
		}
	}
	s.state = finished
}

func (s *subgroup) enter(index int) {
	s.setMask(s.pending[index])
	s.pending[index] = 0
	s.waiting[index/64] &^= 1 << (index % 64)
	r := s.run
	b := &r.blocks[index]
	r.ran.add(b.label)
	if r.spent += b.cost; r.spent >= r.nextCheck {
		s.pc = b.firstStep + 1
		r.checkLimits(s)
	}
	s.pc = b.firstStep
}

// lose gives up on knowing what lanes do in another implementation.
func (s *subgroup) lose(lanes uint64) {
	if lanes &^= s.lost; lanes == 0 {
		return
	}
	s.lost, s.astray, s.workgroup.unsure = s.lost|lanes, s.astray|lanes, true
	result := s.run.result
	if result.Undecided == 0 {
		result.FirstUndecided = s.site(uint8(bits.TrailingZeros64(lanes)))
	}
	result.Undecided += bits.OnesCount64(lanes)
}

func (s *subgroup) site(lane uint8) Site {
	inst := s.run.steps[s.pc-1].inst
	return Site{Op: s.run.module.Insts[inst].Op, Inst: int(inst), Invocation: s.globalID(lane)}
}

func (s *subgroup) undefined(lane uint8, reason string) {
	fail(&UndefinedError{Site: s.site(lane), Reason: reason})
}
