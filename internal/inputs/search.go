package inputs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// Options steer a search. The zero value makes every input for the module's first entry point.
type Options struct {
	// Entry is an element of Module.EntryPoints.
	Entry *spirv.EntryPoint
	Seed  uint64
	// Effort multiplies the work that the search may do; 0 means 1.
	Effort int
	// Quick stops at the first cases that make a full pass, and gives up sooner.
	Quick bool
	// SubgroupSize is that of the device to be compared; 0 means 32.
	SubgroupSize int
	// Robust adds cases that go out of bounds, with the results of interp.Options.Robust.
	Robust bool
	// Tessellation is for a tessellation shader, and for a vertex shader that feeds one.
	Tessellation *Tessellation

	// Spec, Groups and Resources are kept as they are in every case. Whatever they leave out is generated.
	Spec      map[uint32]uint64
	Groups    [3]uint32
	Resources interp.Resources
	// Cheap lists the SpecIds that a device can set without compiling again. One more specialization sets them all.
	Cheap []uint32
	// Fits, if set, says whether other values of the specialization constants may be tried.
	Fits func(spec map[uint32]uint64) bool
}

// givesSizes reports whether the user's inputs may ask for far more work and memory than generated ones.
func (o *Options) givesSizes() bool {
	return o.Groups != [3]uint32{} || len(o.Resources.Buffers)+len(o.Resources.Images)+len(o.Resources.Push) > 0
}

const (
	// budget is in the units of cost.go. A search that is short of a full pass goes on to overtime times as much.
	budget, overtime = 1_500_000, 5
	// A workgroup may cost firstLimit, or patientLimit once that has proved too little.
	firstLimit, patientLimit = 900_000, 15_000_000

	// A run is dear if the budget has room for fewer than dearRuns like it. Once dear runs make a full pass, the budget
	// is divided by thrift, so that the search takes no longer than the device's compiler.
	dearRuns, thrift = 32, 4
	// dearOpenings is how many openings are enough where runs are dear. The later ones have larger counts.
	dearOpenings = 3
	// A small shader has at most smallBlocks.
	smallBlocks = 32

	maxRepairs   = 16
	minMutations = 24
	// staleTrials is how many trials in a row may bring nothing new.
	staleTrials           = 300
	spareCases, wildCases = 32, 6
	// minWilds is how many wild cases are tried for even when the budget is spent.
	minWilds = 2
	// A full pass needs wantedShare of the blocks and values. A case with less than usefulShare of its values is a last resort.
	wantedShare, usefulShare = 0.8, 0.5
)

// Search returns cases that between them run as many of the shader's blocks as it can reach, best first.
// Cases with the same Spec are together. If no input runs to its end, the error says how the last one failed.
func Search(ctx context.Context, module *spirv.Module, options Options) ([]*Case, error) {
	if options.Entry == nil {
		if len(module.EntryPoints) == 0 {
			return nil, errors.New("the module has no entry point")
		}
		options.Entry = &module.EntryPoints[0]
	}
	limit := int64(firstLimit)
	if options.givesSizes() {
		limit = 0
	}
	subject, err := newSubject(module, &options, options.Spec, limit)
	if err != nil {
		return nil, err
	}
	s := newSearch(subject, rand.New(rand.NewPCG(options.Seed, 0)), budget*int64(max(options.Effort, 1)), limit)
	if err := s.explore(ctx, nil); err != nil {
		return nil, err
	}
	searches := s.vary(ctx)
	if last := searches[len(searches)-1]; !options.Quick && !isGood(searches...) && !s.writesNothing() {
		last.budget = s.budget
		if err := last.climb(ctx, overtime, func() bool { return isGood(searches...) }); err != nil {
			return nil, err
		}
	}
	if len(searches) == 1 && !options.Quick && isGood(s) {
		if variant := s.exercise(ctx); variant != nil {
			searches = append(searches, variant)
		}
	}
	var cases []*Case
	for _, search := range searches {
		if !options.Quick {
			search.polish(ctx)
			search.addSpares(ctx, spareCases/len(searches))
			search.fitGrid(ctx)
			search.enrich(ctx)
		}
		search.addWilds(ctx)
		cases = append(cases, search.choose()...)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("no input ran to its end: %w", s.failure)
	}
	return cases, nil
}

// search explores one subject.
type search struct {
	mutator
	budget, spent int64
	costLimit     int64
	hurried       bool
	// dear is set once one workgroup has made a dear run.
	dear bool
	// best holds the best trial that ran each of flow.blocks.
	best []*trial
	// kept holds more trials for each block, and hits counts them: one run seldom shows every operand at work.
	kept      []*trial
	hits      []int
	keptBytes int
	spares    int
	// rich holds what enrich found.
	rich []*trial
	// wilds go out of bounds.
	wilds []*trial
	// stale counts the trials since one improved on best.
	stale   int
	wrote   bool
	failure error
}

func newSearch(subject *subject, random *rand.Rand, budget, costLimit int64) *search {
	blocks := len(subject.flow.blocks)
	return &search{mutator: mutator{subject, random}, budget: budget, costLimit: costLimit, best: make([]*trial, blocks), hits: make([]int, blocks)}
}

// explore starts from the openings, after the recipes of another search that has the same fields.
func (s *search) explore(ctx context.Context, borrowed []recipe) error {
	starts := slices.DeleteFunc(borrowed, func(r recipe) bool { return len(r) != len(s.fields) })
	for round := range s.openings() {
		starts = append(starts, s.opening(round))
	}
	for i, start := range starts {
		if i > 0 && (len(s.withRole(isRead)) == 0 || (s.options.Quick || s.spent > s.budget/2) && isGood(s) || s.spent > 2*s.budget) {
			break
		}
		if s.dear && i >= dearOpenings && s.hasCompared() {
			break
		}
		if _, err := s.try(ctx, s.narrow(slices.Clone(start))); err != nil {
			return err
		}
	}
	// A small shader can afford the count that fills no whole tile, however dear.
	if s.dear && !s.options.Quick && len(s.flow.blocks) <= smallBlocks && len(s.frontier()) > 0 {
		if _, err := s.try(ctx, s.narrow(s.opening(raggedOpening))); err != nil {
			return err
		}
	}
	rounds := 0
	return s.climb(ctx, 1, func() bool {
		rounds++
		ran, total := proven(s).Blocks()
		return (s.options.Quick || rounds > minMutations && ran == total) && isGood(s)
	})
}

// narrow leaves an opening one workgroup if they are dear.
func (s *search) narrow(r recipe) recipe {
	if s.dear && !s.fields[s.groups].given {
		r[s.groups] = constant(1)
	}
	return r
}

// climb mutates the best recipes until done, or for as long as a multiple of the budget allows.
func (s *search) climb(ctx context.Context, multiple int, done func() bool) error {
	free := s.withRole(isRead)
	for round := 0; len(free) > 0 && s.spent < int64(multiple)*s.budget && s.stale < multiple*staleTrials && !done(); round++ {
		if _, err := s.try(ctx, s.next(round, free)); err != nil {
			return err
		}
	}
	return nil
}

// next makes a recipe that may run a new block, or compare more of an old one.
func (s *search) next(round int, free []int) recipe {
	pool := s.pool()
	if i := slices.IndexFunc(pool, (*trial).needsTaming); i >= 0 && !s.hurried {
		pool[i].tamed = true
		return s.tame(pool[i].recipe)
	}
	if len(pool) == 0 || s.oneIn(16) {
		return s.change(s.narrow(s.opening(round)), free)
	}
	if worst := pool[len(pool)-1]; !s.hurried && worst.written > 0 && worst.share() < wantedShare && s.hasCompared() && s.oneIn(2) {
		return s.cross(worst.recipe, pool[0].recipe)
	}
	parent, fields := pick(s.random, pool...), free
	if frontier := s.frontier(); len(frontier) > 0 && !s.oneIn(4) {
		branch := pick(s.random, frontier...)
		pool = slices.DeleteFunc(pool, func(t *trial) bool { return !t.Result.Coverage.Ran(branch.label) })
		if parent, fields = pick(s.random, pool...), s.free(branch.fields); len(fields) == 0 {
			fields = s.withRole(steers)
		}
	}
	if s.spent > s.budget/2 && !s.hurried && s.oneIn(3) {
		return s.stretch(parent.recipe, fields)
	}
	if s.oneIn(6) {
		return s.reseed(parent.recipe, fields)
	}
	child := s.change(parent.recipe, fields)
	if s.oneIn(4) {
		child = s.change(child, free)
	}
	return child
}

// frontier lists the branches that have run and that lead to a block that has not.
func (s *search) frontier() (frontier []branch) {
	var all interp.Coverage
	for _, t := range s.pool() {
		all.Merge(t.Result.Coverage)
	}
	for _, branch := range s.flow.branches {
		if all.Ran(branch.label) && slices.ContainsFunc(branch.targets, func(id spirv.ID) bool { return all.Live(id) && !all.Ran(id) }) {
			frontier = append(frontier, branch)
		}
	}
	return frontier
}

// addSpares varies good recipes widely, and most of all those that run a rare block.
func (s *search) addSpares(ctx context.Context, count int) {
	free, end := s.withRole(isRead), s.spent+s.budget
	for round := 0; len(s.kept) > 0 && len(free) > 0 && round < 3*count && s.spares < count && s.spent < end; round++ {
		var child recipe
		if rare := s.rareTrials(); round%2 == 1 && len(rare) > 0 {
			child = s.change(pick(s.random, rare...).recipe, free)
			child = s.reseed(child, slices.DeleteFunc(slices.Clone(free), func(int) bool { return s.oneIn(2) }))
		} else {
			child = s.reseed(pick(s.random, s.pool()...).recipe, free)
			for range round / 2 % 4 * (1 + len(free)/8) {
				child = s.change(child, free)
			}
		}
		if t, _ := s.try(ctx, child); t != nil && t.share() >= usefulShare && (t.isKept || s.keep(t)) {
			s.spares++
		}
	}
}

func (s *search) addWilds(ctx context.Context) {
	for _, region := range s.regions {
		region.floor = 0
	}
	pool, end := s.pool(), s.spent+s.budget
	if s.options.Quick {
		end = 0
	}
	for round := 0; s.robust != nil && len(pool) > 0 && round < 8*wildCases && len(s.wilds) < wildCases; round++ {
		if s.spent >= end && len(s.wilds) >= minWilds {
			break
		}
		// A wild count often makes a loop too long, which there must be budget left for.
		if t, _ := s.run(ctx, s.wild(pool[round%len(pool)].recipe, round >= minWilds && s.spent < end), s.robust); t != nil {
			s.wilds = append(s.wilds, t)
		}
	}
}

// try runs a recipe and repairs it until it runs to its end. The trial is nil if it never does; the error is one that
// no other recipe can avoid.
func (s *search) try(ctx context.Context, r recipe) (*trial, error) {
	s.stale++
	end := s.spent + s.budget
	for repairs := 0; ; repairs++ {
		t, err := s.run(ctx, r, s.program)
		if err == nil {
			s.record(t)
			return t, s.hurry()
		}
		_, outOfBounds := errors.AsType[*interp.BoundsError](err)
		_, tooLong := errors.AsType[*interp.StepLimitError](err)
		if _, undefined := errors.AsType[*interp.UndefinedError](err); !outOfBounds && !tooLong && !undefined {
			return nil, err
		}
		if s.failure = err; s.growForGiven(err) {
			continue
		}
		if tooLong && s.costLimit == firstLimit && len(s.pool()) == 0 && (s.spent > s.budget || len(s.withRole(steers)) == 0) {
			s.costLimit = patientLimit
			if err := s.prepare(patientLimit); err != nil {
				return nil, err
			}
			continue
		}
		if repairs < maxRepairs && s.spent < end && s.repair(r, err) {
			if len(s.pool()) == 0 {
				s.narrow(r)
			}
			continue
		}
		if outOfBounds && s.robust != nil {
			if t, _ = s.run(ctx, r, s.robust); t != nil {
				s.record(t)
			}
		}
		return t, nil
	}
}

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

func (s *search) run(ctx context.Context, r recipe, program *interp.Program) (*trial, error) {
	resources, filled, err := s.resources(r)
	if err != nil {
		return nil, err
	}
	c := &Case{Spec: s.spec, Program: program, Before: resources}
	switch {
	case s.isCompute():
		c.Groups = [3]uint32{uint32(r[s.groups].low), uint32(r[s.groups+1].low), uint32(r[s.groups+2].low)}
		c.Payload = s.payloadBytes(r)
	case s.options.Tessellation != nil:
		s.tessellationInputs(c, r)
	default:
		s.stageInputs(c, r)
	}
	err = c.run(ctx)
	cost := int64(costOfRun + filled/bytesFilled + byteCount(resources)/bytesCopied)
	if err != nil {
		if limit, ok := errors.AsType[*interp.StepLimitError](err); ok {
			cost += limit.Limit * s.stepCost
		} else if bounds, ok := errors.AsType[*interp.BoundsError](err); ok && bounds.Steps > 0 {
			cost += bounds.Steps * s.stepCost
			s.noteCost(c, bounds.Steps)
		} else if pool := s.pool(); len(pool) > 0 {
			cost += pool[0].Result.Steps * s.stepCost / 4
		}
		s.spent += cost + int64(len(s.module.Insts))/4
		return nil, cmp.Or(ctx.Err(), err)
	}
	c.openAddresses()
	s.dropLateOutputs(c)
	s.loosenLevels(c)
	s.trimMeshes(c)
	s.spent += cost + c.Result.Steps*s.stepCost
	t := newTrial(c, r, c.Result.Steps*s.stepCost)
	s.noteCost(c, c.Result.Steps)
	return t, nil
}

// noteCost looks only at the runs before anything is compared: any shader is dear with a long enough loop.
func (s *search) noteCost(c *Case, steps int64) {
	groups := int64(c.Groups[0]) * int64(c.Groups[1]) * int64(c.Groups[2])
	s.dear = s.dear || groups > 0 && steps*s.stepCost/groups > budget/dearRuns && !s.hasCompared()
}
