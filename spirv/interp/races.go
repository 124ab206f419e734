package interp

// A race may come to light only after its first party has used the value. So a pass marks the granules, and if it
// marked any too late, another runs from the same start and gives open values at every access to them.

type mark uint8

const (
	racy      mark = 1 << iota // plain accesses conflict: every value read, and the last, is open
	contended                  // atomics come in no fixed order: the values that they return are open
)

// distance is the smallest group that holds two invocations.
type distance uint8

const (
	sameInvocation distance = iota
	sameSubgroup
	sameWorkgroup
	otherWorkgroup
)

// access sums up the accesses to a granule that nothing has ordered yet: the last, and how far off the others were.
type access struct {
	who uint32 // the subgroup's serial number, counted from 1, above 6 bits of lane; 0 for no access
	// stamp holds the count of barriers that the workgroup had met, above 2 bits of distance.
	stamp uint32
}

func (s *subgroup) who(lane uint8) uint32 { return s.serial<<6 | uint32(lane) }

func (s *subgroup) now(lane uint8) access { return access{s.who(lane), s.workgroup.clock << 2} }

func (s *subgroup) distanceTo(lane uint8, a access) distance {
	d := otherWorkgroup
	switch {
	case a.who == s.who(lane):
		d = sameInvocation
	case a.who>>6 == s.serial:
		d = sameSubgroup
	case a.who>>6 >= s.workgroup.firstSerial:
		d = sameWorkgroup
	}
	return max(d, distance(a.stamp&3))
}

// follows reports whether the lane's next access happens after a, under every schedule.
func (s *subgroup) follows(lane uint8, a access) bool {
	return a.who == 0 || s.after(a, s.distanceTo(lane, a))
}

// after reports whether a barrier has ordered an access that is some distance away.
func (s *subgroup) after(a access, d distance) bool {
	clock := a.stamp >> 2
	return d == sameInvocation || d != otherWorkgroup && clock < s.workgroup.synced || d == sameSubgroup && clock < s.synced
}

// join adds the lane's access to a.
func (s *subgroup) join(lane uint8, a access) access {
	now := s.now(lane)
	if d := s.distanceTo(lane, a); a.who != 0 && !s.after(a, d) {
		now.stamp |= uint32(d)
	}
	return now
}

func (r *region) marked(index int64, m mark) bool { return r.marks != nil && r.marks[index]&m != 0 }

// mark reports whether the mark is new.
func (s *subgroup) mark(r *region, index int64, m mark) bool {
	if r.marked(index, m) {
		return false
	}
	if r.marks == nil {
		r.marks = make([]mark, len(r.data)>>r.shift+1)
	}
	r.marks[index] |= m
	s.run.lateMarks = s.run.lateMarks || r.granule(index).used
	return true
}

func (s *subgroup) race(lane uint8, r *region, index int64) {
	if !s.mark(r, index, racy) {
		return
	}
	if s.run.races++; s.run.races == 1 {
		s.run.firstRace = s.site(lane)
	}
}
