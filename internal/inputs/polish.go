package inputs

import (
	"context"
	"maps"
	"slices"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/spirv"
)

// This file holds what a search does after a full pass, to make the pass worth more.

const (
	polishRounds, resumedRounds = 96, 48
	// nearScore is a difference in score too small to work on: about a factor of two in variety.
	nearScore = 24
	// gridParents is how many trials are fitted to the grid.
	gridParents = 3
	// Larger floats let each operand matter more, so sharpen starts with them.
	largestSharp, smallestSharp = 1.0 / 4, 1.0 / 16
)

// sharpen repeats blank trials with smaller floats. Long sums, most of all in halves, otherwise
// have bounds so wide that any device passes.
func (s *search) sharpen(ctx context.Context) {
	if len(s.kept) == 0 || s.branchesOnFloats() {
		return
	}
	// The trial that wrote most may be no block's best, but it is the likeliest to fill a tile.
	fullest := slices.MaxFunc(s.kept, func(a, b *trial) int { return a.written - b.written })
	pool := slices.Insert(slices.DeleteFunc(s.pool(), func(t *trial) bool { return t == fullest }), 0, fullest)
	blank := slices.DeleteFunc(pool, func(t *trial) bool { return !t.isBlank() || t.share() < usefulShare })
	high, end := largestSharp, s.spent+s.budget
	for len(blank) > 0 && s.spent < end {
		t, _ := s.try(ctx, s.narrow(s.tame(blank[0].recipe, uniform, high)))
		if t != nil && t.isBlank() && high > smallestSharp {
			high /= 4
			continue
		}
		if blank = blank[1:]; t != nil && !t.isBlank() && !t.isKept {
			s.keep(t)
		}
	}
}

// polish looks for better trials of the blocks that have run only in poor ones. A block that one invocation ran, on
// values that all cancel, has run without showing anything.
func (s *search) polish(ctx context.Context) {
	steering, end := s.withRole(steers), s.spent+s.budget/2
	for round := 0; round < polishRounds && s.spent < end && len(steering) > 0 && !s.isThrifty(); round++ {
		pool := s.pool()
		poor := slices.DeleteFunc(slices.Clone(pool), func(t *trial) bool { return t.written == 0 || t.score+nearScore > pool[0].score })
		if len(poor) == 0 {
			return
		}
		parent := pick(s.random, poor...).recipe
		child := s.change(parent, steering)
		if round%2 == 0 {
			child = s.cross(parent, pool[0].recipe)
		}
		if t, _ := s.try(ctx, s.afford(child)); t != nil && !t.isKept && slices.Contains(s.best, t) && t.share() >= usefulShare {
			s.keep(t)
		}
	}
}

// fitGrid sets the integer vectors that steer to the size of a flat grid, as a host would. Any other width either
// makes rows overlap, which is a race, or never meets an edge.
func (s *search) fitGrid(ctx context.Context) {
	vectors := slices.DeleteFunc(s.withRole(steers), func(i int) bool {
		return !s.fields[i].isInteger() || !s.fields[i].inVector || s.fields[i].bulk
	})
	size := s.program.WorkgroupSize()
	if len(vectors) == 0 || !s.isCompute() || size[1] < 2 || s.fields[s.groups].given || s.isThrifty() {
		return
	}
	pool := s.pool()
	slices.SortStableFunc(pool, func(a, b *trial) int { return b.blocks() - a.blocks() })
	for _, parent := range pool[:min(len(pool), gridParents)] {
		for _, groups := range [...][2]float64{{2, 1}, {1, 2}} {
			child := slices.Clone(parent.recipe)
			copy(child[s.groups:], recipe{constant(groups[0]), constant(groups[1]), constant(1)})
			for _, i := range vectors {
				child[i] = draw{pattern: extent, low: groups[0] * float64(size[0]), high: groups[1]*float64(size[1]) - 1}
			}
			if t, _ := s.try(ctx, child); t != nil && !t.isKept && t.share() >= usefulShare {
				s.keep(t)
			}
		}
	}
}

// exercise returns a search with every one of Options.Cheap away from its default, or nil if that proves nothing.
// Defaults cannot show that a constant is read from the wrong index.
func (s *search) exercise(ctx context.Context) *search {
	spec := map[uint32]uint64{}
	maps.Copy(spec, s.spec)
	for _, constant := range s.constants {
		t := s.module.Type(constant.result)
		if t.Kind == spirv.KindBool || !slices.Contains(s.options.Cheap, constant.specID) || s.sizesWorkgroup(constant.result) {
			continue
		}
		bits, _ := s.program.Constant(constant.result)
		if value := layout.Decode(t, bits); value >= 2 {
			spec[constant.specID] = layout.Encode(t, value/2)
		} else {
			spec[constant.specID] = layout.Encode(t, value+1)
		}
	}
	if len(spec) == len(s.spec) || s.dear || s.options.Fits != nil && !s.options.Fits(spec) {
		return nil
	}
	if variant := s.variant(ctx, spec, s.budget/6); variant != nil && variant.hasCompared() && isGood(s, variant) {
		return variant
	}
	return nil
}

// resume goes back to the blocks that have not run, if a thrifty search has cost the interpreter little so far.
func (s *search) resume(ctx context.Context) {
	free := s.withRole(isRead)
	for round := 0; round < resumedRounds && s.interpreted < 2*s.budget && s.hurried && s.isThrifty() && len(free) > 0 && len(s.frontier()) > 0; round++ {
		if _, err := s.try(ctx, s.afford(s.next(round, free))); err != nil {
			return
		}
	}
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
		if t, _ := s.try(ctx, s.afford(child)); t != nil && t.share() >= usefulShare && (t.isKept || s.keep(t)) {
			s.spares++
		}
	}
}

// addWilds looks for trials that go out of bounds, if Options.Robust asks for them.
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
