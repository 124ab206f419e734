package inputs

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/spv2metal/spv2metal/spirv/interp"
)

const (
	// wantedHits is how many kept trials should run each block.
	wantedHits            = 8
	maxKept, maxKeptBytes = 48, 64 << 20
	bytesOfScalar         = 32
)

// trial is a case that ran to its end, with the recipe that made it.
type trial struct {
	*Case
	recipe              recipe
	comparable, written int
	variety, score      int
	cost                int64
	isKept, tamed       bool
}

func newTrial(c *Case, r recipe, cost int64) *trial {
	t := &trial{Case: c, recipe: r, cost: cost, variety: c.variety()}
	t.comparable, t.written = c.Values()
	// What can be compared comes first, then how varied it is, then how quickly it runs.
	switch share := t.share(); {
	case t.written == 0:
		t.score = 300
	case share < wantedShare:
		t.score = int(1000 * share)
	default:
		t.score = 1000 + int(100*share) + 20*bits.Len(uint(t.variety)) + t.variety/16 - 12*bits.Len64(uint64(cost>>14))
	}
	if c.MayStray() {
		t.score -= t.score / 32
	}
	return t
}

func (t *trial) share() float64 { return float64(t.comparable) / float64(max(t.written, 1)) }

func (t *trial) blocks() int {
	ran, _ := t.Result.Coverage.Blocks()
	return ran
}

// needsTaming reports whether the trial's values are open for no reason that is known, such as a race.
func (t *trial) needsTaming() bool {
	return !t.tamed && t.written > 0 && t.share() < usefulShare && t.Result.Races == 0
}

func (s *search) record(t *trial) {
	s.wrote = s.wrote || t.written > 0
	isRare := false
	for i, block := range s.flow.blocks {
		if !t.Result.Coverage.Ran(block.Label) {
			continue
		}
		isRare = isRare || s.hits[i] < wantedHits
		if s.best[i] == nil || t.score > s.best[i].score {
			s.best[i], s.stale = t, 0
		}
	}
	if isRare && t.share() >= usefulShare && len(s.kept) < maxKept {
		s.keep(t)
	}
}

// reserve reports whether there was room for a trial's memory.
func (s *search) reserve(t *trial) bool {
	size := 2*byteCount(t.After) + bytesOfScalar*t.written
	if s.keptBytes+size > maxKeptBytes && len(s.kept) > 0 {
		return false
	}
	s.keptBytes += size
	return true
}

// keep reports whether there was room.
func (s *search) keep(t *trial) bool {
	if !s.reserve(t) {
		return false
	}
	t.isKept, s.kept = true, append(s.kept, t)
	for i, block := range s.flow.blocks {
		if t.Result.Coverage.Ran(block.Label) {
			s.hits[i]++
		}
	}
	return true
}

// rareTrials lists the kept trials that run one of the blocks that fewest of them do.
func (s *search) rareTrials() []*trial {
	rarest := -1
	for range 8 {
		if i := s.random.IntN(len(s.hits)); s.hits[i] > 0 && (rarest < 0 || s.hits[i] < s.hits[rarest]) {
			rarest = i
		}
	}
	return slices.DeleteFunc(slices.Clone(s.kept), func(t *trial) bool {
		return rarest < 0 || !t.Result.Coverage.Ran(s.flow.blocks[rarest].Label)
	})
}

// pool lists the trials that are the best for some block, best first.
func (s *search) pool() (pool []*trial) {
	for _, t := range s.best {
		if t != nil && !slices.Contains(pool, t) {
			pool = append(pool, t)
		}
	}
	slices.SortStableFunc(pool, func(a, b *trial) int { return cmp.Compare(b.score, a.score) })
	return pool
}

// proven returns the blocks that have run in a trial that shows something about them.
func proven(searches ...*search) *interp.Coverage {
	var coverage interp.Coverage
	for _, s := range searches {
		coverage.Merge(s.program.Coverage())
		for _, t := range s.pool() {
			if t.written == 0 || t.share() >= wantedShare {
				coverage.Merge(t.Result.Coverage)
			}
		}
	}
	return &coverage
}

func (s *search) hasCompared() bool {
	return slices.ContainsFunc(s.best, func(t *trial) bool { return t != nil && t.share() >= wantedShare })
}

// writesNothing reports whether every block has run, and no run has written anything.
func (s *search) writesNothing() bool {
	return !s.wrote && !slices.Contains(s.best, nil)
}

// isGood reports whether the trials so far would make a full pass.
func isGood(searches ...*search) bool {
	ran, total := proven(searches...).Blocks()
	return float64(ran) >= wantedShare*float64(total) && slices.ContainsFunc(searches, (*search).hasCompared)
}

// choose returns the cases to run on a device.
func (s *search) choose() (cases []*Case) {
	var coverage interp.Coverage
	var comparable, written int
	add := func(t *trial) {
		if !slices.Contains(cases, t.Case) {
			cases = append(cases, t.Case)
			coverage.Merge(t.Result.Coverage)
			comparable, written = comparable+t.comparable, written+t.written
		}
	}
	// A trial that is mostly open is worth running only while the whole stays mostly compared.
	keepsShare := func(t *trial) bool {
		return len(cases) == 0 || float64(comparable+t.comparable) >= wantedShare*float64(written+t.written)
	}
	pool := s.pool()
	for _, t := range pool {
		if t.share() >= wantedShare {
			add(t)
		}
	}
	for _, t := range pool {
		var with interp.Coverage
		with.Merge(coverage)
		if with.Merge(t.Result.Coverage) && (written == 0 || t.written == 0 || t.comparable > 0 && (keepsShare(t) || !s.hasCompared())) {
			add(t)
		}
	}
	// The latest are the most varied. A device takes about as long as the interpreter, so the budget bounds it too.
	left := s.budget
	for _, wanted := range [...]float64{wantedShare, usefulShare} {
		for _, t := range slices.Backward(s.kept) {
			if t.share() >= wanted && left > 0 && !slices.Contains(cases, t.Case) && (wanted == wantedShare || keepsShare(t)) {
				add(t)
				left -= t.cost
			}
		}
	}
	slices.SortStableFunc(s.rich, func(a, b *trial) int { return cmp.Compare(b.share(), a.share()) })
	for _, t := range s.rich {
		if t.share() >= wantedShare || keepsShare(t) {
			add(t)
		}
	}
	for i, t := range s.wilds {
		// Even with nothing to compare, a wild case shows whether the device stays in bounds.
		if i < minWilds || keepsShare(t) {
			add(t)
		}
	}
	return cases
}
