package inputs

import (
	"context"
	"maps"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/verify/layout"
)

// This file holds what a search does after a full pass, to make the pass worth more.

const (
	polishRounds = 96
	// nearScore is a difference in score too small to work on: about a factor of two in variety.
	nearScore = 24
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
