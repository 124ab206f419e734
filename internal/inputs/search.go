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
			search.sharpen(ctx)
			search.polish(ctx)
			search.addSpares(ctx, spareCases/len(searches))
			search.fitGrid(ctx)
			search.enrich(ctx)
			search.resume(ctx)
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
	// interpreted is the part of spent that went on running the shader, and not on its inputs.
	interpreted int64
	costLimit   int64
	hurried     bool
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
	// The smallest counts leave most threads idle, which can leave a reduction over all of them open.
	if s.dear && !isGood(s) && slices.ContainsFunc(s.pool(), (*trial).needsTaming) {
		if _, err := s.try(ctx, s.narrow(s.opening(subgroupOpening))); err != nil {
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

// climb mutates the best recipes until done, or for as long as a multiple of the budget allows.
func (s *search) climb(ctx context.Context, multiple int, done func() bool) error {
	free := s.withRole(isRead)
	for round := 0; len(free) > 0 && s.spent < int64(multiple)*s.budget && s.stale < multiple*staleTrials && !done(); round++ {
		if _, err := s.try(ctx, s.afford(s.next(round, free))); err != nil {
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
		return s.tame(pool[i].recipe, coarse, 0.5)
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
			s.afford(r)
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

func (s *search) run(ctx context.Context, r recipe, program *interp.Program) (*trial, error) {
	resources, filled, err := s.resources(r)
	if err != nil {
		return nil, err
	}
	c := &Case{Spec: s.spec, Program: program, Before: resources, After: cloneExcept(resources, s.readOnly(resources))}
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
		var steps int64
		if limit, ok := errors.AsType[*interp.StepLimitError](err); ok {
			steps = limit.Limit
		} else if bounds, ok := errors.AsType[*interp.BoundsError](err); ok && bounds.Steps > 0 {
			steps = bounds.Steps
			s.noteCost(c, bounds.Steps)
		} else if pool := s.pool(); len(pool) > 0 {
			steps = pool[0].Result.Steps / 4
		}
		s.charge(cost+int64(len(s.module.Insts))/4, steps)
		return nil, cmp.Or(ctx.Err(), err)
	}
	c.openAddresses()
	s.dropLateOutputs(c)
	s.loosenLevels(c)
	s.trimMeshes(c)
	s.charge(cost, c.Result.Steps)
	t := newTrial(c, r, c.Result.Steps*s.stepCost)
	s.noteCost(c, c.Result.Steps)
	return t, nil
}
