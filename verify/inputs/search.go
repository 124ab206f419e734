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
	// Entry is an element of Module.EntryPoints, for a compute, vertex or fragment shader.
	Entry *spirv.EntryPoint
	Seed  uint64
	// Effort multiplies the work that the search may do; 0 means 1.
	Effort int
	// SubgroupSize is that of the device to be compared; 0 means 32.
	SubgroupSize int
	// Robust adds cases that go out of bounds, with the results of interp.Options.Robust.
	Robust bool

	// Spec, Groups and Resources are kept as they are in every case. Whatever they leave out is generated.
	Spec      map[uint32]uint64
	Groups    [3]uint32
	Resources interp.Resources
	// Fits, if set, says whether other values of the specialization constants may be tried.
	Fits func(spec map[uint32]uint64) bool
}

// The search counts work, not time, so that it repeats exactly. A unit is one step of the interpreter.
const (
	budget = 700_000
	// A search that is still short of a full pass goes on to this many times the budget.
	overtime      = 8
	costOfRun     = 400
	bytesFilled   = 16  // for each unit
	bytesCopied   = 256 // for each unit
	firstLimit    = 300_000
	patientLimit  = 5_000_000
	maxRepairs    = 16
	minMutations  = 24
	staleTrials   = 400
	spareCases    = 16
	wildCases     = 6
	wantedShare   = 0.8
	maxWildTrials = 8 * wildCases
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
	switch model := options.Entry.Model; model {
	case spirv.ExecutionModelGLCompute, spirv.ExecutionModelVertex, spirv.ExecutionModelFragment:
	default:
		return nil, fmt.Errorf("inputs are made for compute, vertex and fragment shaders, not for %v", model)
	}
	limit := int64(firstLimit)
	if given := options.Resources; len(given.Buffers)+len(given.Images)+len(given.Push) > 0 {
		limit = 0 // the user's own sizes may be realistic ones
	}
	subject, err := newSubject(module, &options, options.Spec, limit)
	if err != nil {
		return nil, err
	}
	s := newSearch(subject, rand.New(rand.NewPCG(options.Seed, 0)), budget*int64(max(options.Effort, 1)), limit)
	if err := s.explore(ctx, nil); err != nil {
		return nil, err
	}
	variants, err := s.variants(ctx)
	if err != nil {
		return nil, err
	}
	var cases []*Case
	for _, search := range append([]*search{s}, variants...) {
		cases = append(cases, search.choose()...)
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
	stepLimit     int64
	// best holds the best trial that ran each of flow.blocks.
	best []*trial
	// spares are good trials of other values, and wilds those that go out of bounds.
	spares, wilds []*trial
	// stale counts the trials since one improved on best.
	stale   int
	failure error
}

func newSearch(subject *subject, random *rand.Rand, budget, stepLimit int64) *search {
	return &search{mutator: mutator{subject, random}, budget: budget, stepLimit: stepLimit, best: make([]*trial, len(subject.flow.blocks))}
}

// explore starts from the openings, after the recipes of another search that has the same fields.
func (s *search) explore(ctx context.Context, borrowed []recipe) error {
	free := s.withRole(isRead)
	starts := slices.DeleteFunc(borrowed, func(r recipe) bool { return len(r) != len(s.fields) })
	for round := range s.openings() {
		starts = append(starts, s.opening(round))
	}
	for i, start := range starts {
		if i > 0 && (len(free) == 0 || s.spent > s.budget/2 && s.isGood()) {
			break
		}
		if _, err := s.try(ctx, slices.Clone(start)); err != nil {
			return err
		}
	}
	if len(free) == 0 {
		return nil
	}
	for round := 0; !s.isDone(round); round++ {
		if _, err := s.try(ctx, s.next(round, free)); err != nil {
			return err
		}
	}
	if err := s.addSpares(ctx, free); err != nil || s.robust == nil {
		return err
	}
	return s.addWilds(ctx)
}

func (s *search) isDone(round int) bool {
	if !s.isGood() {
		return s.spent > overtime*s.budget || s.stale > overtime*staleTrials
	}
	return s.spent > s.budget || s.stale > staleTrials || round >= minMutations && s.covered() == len(s.best)
}

// next makes a recipe that may run a new block, or compare more of an old one.
func (s *search) next(round int, free []int) recipe {
	pool := s.pool()
	if len(pool) == 0 || s.oneIn(16) {
		return s.change(s.opening(round), free)
	}
	parent, fields := pick(s.random, pool...), free
	if frontier := s.frontier(); len(frontier) > 0 && !s.oneIn(4) {
		branch := pick(s.random, frontier...)
		pool = slices.DeleteFunc(pool, func(t *trial) bool { return !t.Result.Coverage.Ran(branch.label) })
		parent, fields = pick(s.random, pool...), branch.fields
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

// frontier lists the branches that have run, that lead to a block that has not, and that inputs can sway.
func (s *search) frontier() (frontier []branch) {
	var all interp.Coverage
	for _, t := range s.pool() {
		all.Merge(t.Result.Coverage)
	}
	for _, branch := range s.flow.branches {
		if all.Ran(branch.label) && slices.ContainsFunc(branch.targets, func(id spirv.ID) bool { return all.Live(id) && !all.Ran(id) }) {
			if branch.fields = s.free(branch.fields); len(branch.fields) == 0 {
				branch.fields = s.withRole(steers)
			}
			frontier = append(frontier, branch)
		}
	}
	return frontier
}

// addSpares varies the best recipes widely. A block that ran once has not yet shown every operand at work.
func (s *search) addSpares(ctx context.Context, free []int) error {
	pool, end := s.pool(), s.spent+s.budget/2
	for round := 0; len(pool) > 0 && round < 3*spareCases && len(s.spares) < spareCases && s.spent < end; round++ {
		child := s.reseed(pool[round%len(pool)].recipe, free)
		for range round % 4 * (1 + len(free)/8) {
			child = s.change(child, free)
		}
		t, err := s.try(ctx, child)
		if err != nil {
			return err
		}
		if t != nil && t.share() >= wantedShare {
			s.spares = append(s.spares, t)
		}
	}
	return nil
}

func (s *search) addWilds(ctx context.Context) error {
	for _, region := range s.regions {
		region.floor = 0
	}
	pool, end := s.pool(), s.spent+s.budget
	for round := 0; len(pool) > 0 && round < maxWildTrials && len(s.wilds) < wildCases && s.spent < end; round++ {
		t, _ := s.run(ctx, s.wild(pool[round%len(pool)].recipe), s.robust)
		if t != nil {
			s.wilds = append(s.wilds, t)
		}
	}
	return ctx.Err()
}

// try runs a recipe and repairs it until it runs to its end. The trial is nil if it never does; the error is one that
// no other recipe can avoid.
func (s *search) try(ctx context.Context, r recipe) (*trial, error) {
	s.stale++
	for repairs := 0; ; repairs++ {
		t, err := s.run(ctx, r, s.program)
		if err == nil {
			s.record(t)
			return t, nil
		}
		_, outOfBounds := errors.AsType[*interp.BoundsError](err)
		_, tooLong := errors.AsType[*interp.StepLimitError](err)
		if _, undefined := errors.AsType[*interp.UndefinedError](err); !outOfBounds && !tooLong && !undefined {
			return nil, err
		}
		s.failure = err
		if tooLong && s.stepLimit == firstLimit && s.covered() == 0 && (s.spent > s.budget || len(s.withRole(steers)) == 0) {
			s.stepLimit = patientLimit
			if err := s.prepare(patientLimit); err != nil {
				return nil, err
			}
			continue
		}
		if repairs < maxRepairs && s.spent < overtime*s.budget && s.repair(r, err) {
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
	c := &Case{Spec: s.spec, Program: program, Before: resources}
	if s.isCompute() {
		c.Groups = [3]uint32{uint32(r[s.groups].low), uint32(r[s.groups+1].low), uint32(r[s.groups+2].low)}
	} else {
		c.Invocations = invocations
		c.Inputs, c.Helpers = s.stageInputs(r)
	}
	err = c.run(ctx)
	cost := int64(costOfRun + filled/bytesFilled + byteCount(resources)/bytesCopied)
	if err != nil {
		// A run that fails does not say how far it got.
		if limit, ok := errors.AsType[*interp.StepLimitError](err); ok {
			cost += limit.Limit
		} else if pool := s.pool(); len(pool) > 0 {
			cost += pool[0].Result.Steps / 4
		}
		s.spent += cost + int64(len(s.module.Insts))/4
		return nil, cmp.Or(ctx.Err(), err)
	}
	s.spent += cost + c.Result.Steps
	return newTrial(c, r), nil
}
