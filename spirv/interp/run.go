package interp

import (
	"context"
	"math/bits"
	"slices"
)

// run is the state of one Dispatch or Call.
type run struct {
	*Program
	stopped    func() error
	dispatch   Dispatch
	call       Call
	resources  Resources
	workgroups int

	memories
	result *Result
	ran    bitset
	serial uint32
	// lost has the lost lanes of each subgroup that has any, by serial number.
	lost    map[uint32]uint64
	detours map[int]*detour // by the block that they start from

	// spent counts steps. At nextCheck it is time to look at the context, and at deadline the workgroup has had its share.
	spent, nextCheck, deadline int64

	lateMarks bool // this pass marked a granule whose value it had used
	races     int
	firstRace Site
	// scrambled picks another layout for the elements of cooperative matrices.
	scrambled bool

	// taken are all the subgroups that the run has, and idle those that it can launch.
	taken, idle []*subgroup
}

// workgroup is the invocations that can meet at a barrier. In a stage that has no workgroups it is one subgroup.
type workgroup struct {
	index       int
	id          [3]uint32
	firstSerial uint32
	// clock counts barriers of either scope, and synced is its value at the last workgroup barrier.
	clock, synced uint32
	// unsure is set once an invocation may have stored where the interpreter did not.
	unsure bool
}

func (r *run) execute(ctx context.Context) (result *Result, err error) {
	defer catch(&err)
	defer r.releaseSubgroups()
	r.stopped = ctx.Err
	r.bind()
	var other layoutProbe
	if r.matrixElements {
		other = r.probeLayout()
	}
	// Newly open values can leave a branch undecided, which marks the places that it stores to.
	const maxRepeats = 3
	r.pass()
	for repeats := 0; r.lateMarks && repeats < maxRepeats; repeats++ {
		r.rewind()
		r.pass()
	}
	r.collect(other)
	return r.result, nil
}

// pass runs every workgroup once.
func (r *run) pass() {
	r.result, r.ran, r.lost = &Result{}, make(bitset, len(r.live)), map[uint32]uint64{}
	r.serial, r.lateMarks, r.detours = 0, false, map[int]*detour{}
	r.allocateOutputs()
	for index := range r.workgroups {
		w := &workgroup{index: index, firstSerial: r.serial + 1}
		if r.dispatched() {
			w.id = split(index, r.dispatch.Groups)
		}
		r.runWorkgroup(w)
	}
}

// split turns an index into coordinates, x fastest.
func split(index int, size [3]uint32) [3]uint32 {
	x, y := int(size[0]), int(size[1])
	return [3]uint32{uint32(index % x), uint32(index / x % y), uint32(index / x / y)}
}

func (r *run) runWorkgroup(w *workgroup) {
	r.deadline, r.nextCheck = r.spent+min(r.options.StepLimit, 1<<62), r.spent
	r.resetWorkgroupMemory()
	var waiting []*subgroup
	proceed := func(s *subgroup) {
		if s.resume(); s.state == atBarrier {
			waiting = append(waiting, s)
		} else {
			r.retire(s)
		}
	}
	for index := range r.subgroupsPerWorkgroup() {
		proceed(r.launch(w, index))
	}
	for len(waiting) > 0 {
		w.clock++
		w.synced = w.clock
		released, unsure := waiting, w.unsure
		waiting = waiting[:0]
		for _, s := range released {
			if unsure {
				s.lose(s.present)
			}
			proceed(s)
		}
	}
	if w.unsure && r.barriers && r.result.Undecided > 0 {
		// A lost invocation may have overwritten what another stored before a barrier.
		for serial := w.firstSerial; serial <= r.serial; serial++ {
			r.lost[serial] = ones(64)
		}
	}
	r.collectWorkgroup(w)
}

// launch starts the index'th subgroup of a workgroup.
func (r *run) launch(w *workgroup, index int) *subgroup {
	s := r.spareSubgroup()
	r.serial++
	*s = subgroup{
		run: r, workgroup: w, serial: r.serial, first: index * r.lanes, width: r.lanes,
		cells: s.cells, active: s.active[:0], frames: s.frames, pending: s.pending, waiting: s.waiting, scratch: s.scratch,
	}
	total := r.invocations
	if total == 0 {
		s.first, total = w.index*r.lanes, r.call.Invocations
	}
	s.present = ones(uint8(min(r.lanes, total-s.first)))
	s.setMask(s.present)
	s.initializeInvocations()
	s.call(r.main)
	return s
}

func (r *run) spareSubgroup() *subgroup {
	if last := len(r.idle) - 1; last >= 0 {
		s := r.idle[last]
		r.idle = r.idle[:last]
		return s
	}
	s, ok := r.subgroups.Get().(*subgroup)
	if !ok {
		s = r.newSubgroup()
	}
	r.taken = append(r.taken, s)
	return s
}

// releaseSubgroups keeps the registers for the next run, even if this one failed midway, as most of a search's do.
func (r *run) releaseSubgroups() {
	for _, s := range r.taken {
		clear(s.pending)
		clear(s.waiting)
		s.run, s.lastRegion, s.frames = nil, nil, s.frames[:0]
		r.subgroups.Put(s)
	}
}

func (r *run) newSubgroup() *subgroup {
	s := &subgroup{
		cells: make([]cell, r.registers*r.lanes), width: r.lanes,
		pending: make([]uint64, len(r.blocks)), waiting: newBitset(len(r.blocks)),
	}
	for _, c := range r.constants {
		cells := s.lanesOf(c.reg)
		for lane := range cells {
			cells[lane] = c.value
		}
	}
	return s
}

func (r *run) retire(s *subgroup) {
	if s.lost != 0 {
		r.lost[s.serial] = s.lost
	}
	s.collectInvocations()
	r.idle = append(r.idle, s)
}

func (r *run) checkLimits(s *subgroup) {
	const interval = 1 << 14
	if err := r.stopped(); err != nil {
		fail(err)
	}
	if r.spent > r.deadline {
		fail(&StepLimitError{Site: s.site(uint8(bits.TrailingZeros64(s.mask))), Limit: r.options.StepLimit})
	}
	r.nextCheck = min(r.spent+interval, r.deadline+1)
}

// rewind puts the resources back as they were before the run.
func (r *run) rewind() {
	for _, memory := range r.tracked {
		memory.rewind()
	}
}

// layoutProbe is what a run wrote with another layout for cooperative matrices. Their layout is unspecified, so
// whatever changes with it is open.
type layoutProbe map[*region][]byte

func (r *run) probeLayout() layoutProbe {
	r.scrambled = true
	r.pass()
	probe := layoutProbe{}
	for _, memory := range r.tracked {
		probe[memory] = slices.Clone(memory.data)
	}
	r.rewind()
	r.scrambled = false
	return probe
}
