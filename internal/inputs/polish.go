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
	polishRounds = 96
	// nearScore is a difference in score too small to work on: about a factor of two in variety.
	nearScore = 24
	// gridParents is how many trials are fitted to the grid.
	gridParents = 3
)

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
		if t, _ := s.try(ctx, child); t != nil && !t.isKept && slices.Contains(s.best, t) && t.share() >= usefulShare {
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

// isThrifty reports whether a full pass is enough. It is not, however dear, where many branches test computed floats:
// each input then sends only a few invocations down each path.
func (s *search) isThrifty() bool { return s.dear && 3*s.floatBranches() <= len(s.flow.branches) }
