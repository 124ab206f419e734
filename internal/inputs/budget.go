package inputs

import (
	"cmp"
	"math"
	"slices"
)

const (
	// budget is in the units of stepCost. A search that is short of a full pass goes on to overtime times as much.
	budget, overtime = 1_500_000, 5
	// A workgroup may cost firstLimit, or patientLimit once that has proved too little.
	firstLimit, patientLimit = 900_000, 15_000_000

	// A run is dear if the budget has room for fewer than dearRuns like it, or than one for every blocksForRun blocks.
	dearRuns, blocksForRun = 32, 4
	// Once dear runs make a full pass, the budget is divided by thrift, so that the search takes no longer than the
	// device's compiler.
	thrift = 3
	// dearOpenings is how many openings are enough where runs are dear. The later ones have larger counts.
	dearOpenings = 3
	// The workgroups after the first of a mutated grid may cost the budget divided by gridShare.
	gridShare = 24
	// A small shader has at most smallBlocks.
	smallBlocks = 32
)

func (s *search) charge(setUp, steps int64) {
	s.spent += setUp + steps*s.stepCost
	s.interpreted += steps * s.stepCost
}

// noteCost looks only at the runs before anything is compared: any shader is dear with a long enough loop.
func (s *search) noteCost(c *Case, steps int64) {
	groups := c.workgroups()
	runs := int64(max(dearRuns, len(s.flow.blocks)/blocksForRun))
	s.dear = s.dear || groups > 0 && steps*s.stepCost/groups > budget/runs && !s.hasCompared()
}

// isThrifty reports whether a full pass is enough. It is not, however dear, where many branches test computed floats:
// each input then sends only a few invocations down each path.
func (s *search) isThrifty() bool { return s.dear && 3*s.floatBranches() <= len(s.flow.branches) }

// hurry lowers the step limit once a full pass is in hand, so that a few long loops do not use up the budget.
func (s *search) hurry() error {
	if s.hurried || s.costLimit != firstLimit || s.stale > 0 || !isGood(s) {
		return nil
	}
	if s.hurried = true; s.isThrifty() {
		s.budget /= thrift
	}
	limit := int64(firstLimit / 16)
	for _, t := range s.pool() {
		limit = max(limit, 8*t.cost)
	}
	return s.prepare(min(limit, firstLimit))
}

// narrow leaves an opening one workgroup if they are dear.
func (s *search) narrow(r recipe) recipe {
	if s.dear && !s.fields[s.groups].given {
		r[s.groups] = constant(1)
	}
	return r
}

// afford shrinks a grid that would take a large part of the budget, going by the dearest workgroup among the best.
func (s *search) afford(r recipe) recipe {
	if !s.isCompute() || s.fields[s.groups].given || s.branchesOnFloats() {
		return r
	}
	each := int64(1)
	for _, t := range s.pool() {
		each = max(each, t.cost/t.workgroups())
	}
	grid := r[s.groups : s.groups+3]
	for limit := 1 + budget/gridShare/each; int64(grid[0].low*grid[1].low*grid[2].low) > limit; {
		axis := slices.Index(grid, slices.MaxFunc(grid, func(a, b draw) int { return cmp.Compare(a.low, b.low) }))
		grid[axis] = constant(math.Ceil(grid[axis].low / 2))
	}
	return r
}
