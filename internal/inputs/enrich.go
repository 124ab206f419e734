package inputs

import (
	"cmp"
	"context"
	"slices"
)

// This file serves shaders that branch on computed floats, such as a ray tracer. Most inputs give them a blank result,
// which compares perfectly and shows nothing, so the other stages of the search are drawn to the wrong trials.

const (
	// A trial with less variety than blankVariety counts as blank.
	blankVariety = 16
	// Fewer float branches than minFloatBranches, or than one in floatBranchShare, are only guards.
	minFloatBranches, floatBranchShare = 4, 8
	// enrichBudgets is how many budgets enrich may spend, and wantedRich how many trials are enough.
	enrichBudgets, wantedRich = 3, 48
	// breeders is how many of the richest trials have children.
	breeders = 6
)

func (t *trial) isBlank() bool { return t.variety < min(blankVariety, t.written/blankVariety) }

// richness grows with the different values that a trial wrote, and faster with the blocks that it ran.
func (t *trial) richness() float64 {
	return float64(t.variety) * t.share() * float64(t.blocks()*t.blocks())
}

// enrich breeds trials that run many blocks and write many different values, if many trials so far are blank.
func (s *search) enrich(ctx context.Context) {
	parents := slices.Concat(s.kept, slices.DeleteFunc(s.pool(), func(t *trial) bool { return t.isKept }))
	blank := 0
	for _, t := range parents {
		if t.isBlank() {
			blank++
		}
	}
	if !s.branchesOnFloats() || 3*blank <= len(parents) {
		return
	}
	free, end := s.withRole(isRead), s.spent+enrichBudgets*budget*int64(max(s.options.Effort, 1))
	steering := s.withRole(steers)
	for round := 0; s.spent < end && round < 4*wantedRich && len(s.rich) < wantedRich; round++ {
		slices.SortStableFunc(parents, func(a, b *trial) int { return cmp.Compare(b.richness(), a.richness()) })
		parents = parents[:min(len(parents), breeders)]
		parent := pick(s.random, parents...)
		child := s.offspring(parent.recipe, free)
		if round%3 == 2 || parent.variety < blankVariety {
			// A fresh start, since the children of a poor parent are poor too.
			child = s.rescale(s.scatter(s.opening(0), free), steering)
			s.mixKinds(child, steering)
		}
		if !s.fields[s.groups].given && s.isCompute() {
			// More inputs show more than larger ones.
			copy(child[s.groups:], recipe{constant(1), constant(1), constant(1)})
		}
		t, _ := s.try(ctx, child)
		if t == nil || t.variety == parent.variety && t.cost == parent.cost && t.comparable == parent.comparable {
			continue
		}
		if parents = append(parents, t); t.variety >= blankVariety && s.reserve(t) {
			s.rich = append(s.rich, t)
		}
	}
}

// offspring mostly keeps the integers of a parent, which choose the kinds of its objects, and moves its floats.
func (m mutator) offspring(parent recipe, free []int) recipe {
	steering := m.withRole(steers)
	switch m.random.IntN(6) {
	case 0:
		return m.change(m.reseed(parent, free), steering)
	case 1:
		return m.reseed(parent, free)
	case 2:
		return m.scatter(parent, free)
	case 3:
		return m.rescale(m.scatter(parent, free), steering)
	case 4:
		return m.rescale(parent, steering)
	}
	return m.change(m.reseed(parent, slices.DeleteFunc(steering, func(int) bool { return m.oneIn(2) })), free)
}

// mixKinds gives the elements of arrays each of the integers that the shader tests for, so that all kinds of object meet.
func (m mutator) mixKinds(r recipe, steering []int) {
	for _, i := range steering {
		if f := &m.fields[i]; f.isInteger() && f.bulk && len(f.hints) > 0 {
			r[i] = draw{pattern: hinted, high: max(slices.Max(f.hints), 0), seed: m.random.Uint64()}
			if r[i].high == 0 {
				r[i].high = 63 // a tag with one special value, whose others should differ
			}
		}
	}
}

// scatter returns a copy of parent with new values, whose floats are spread evenly up to 1. Those in vectors, which may
// be points, mostly lie on both sides of 0.
func (m mutator) scatter(parent recipe, fields []int) recipe {
	child := m.reseed(parent, fields)
	for _, i := range fields {
		if f := &m.fields[i]; f.isFloat() {
			if child[i] = (draw{high: 1, seed: child[i].seed}); f.inVector && !m.oneIn(3) {
				child[i].low = -1
			}
		}
	}
	return child
}

// rescale returns a copy of parent with most float vectors made smaller together. That keeps their geometry, while
// their errors shrink below the fixed margins that shaders compare with.
func (m mutator) rescale(parent recipe, fields []int) recipe {
	child, factor := slices.Clone(parent), pick(m.random, 1.0/4, 1.0/16, 1.0/64)
	for _, i := range fields {
		if f := &m.fields[i]; f.isFloat() && f.inVector && !m.oneIn(6) {
			child[i].low, child[i].high = factor*child[i].low, factor*child[i].high
		}
	}
	return child
}

// branchesOnFloats reports whether computed floats choose the shader's paths.
func (s *subject) branchesOnFloats() bool {
	count := s.floatBranches()
	return count >= minFloatBranches && floatBranchShare*count >= len(s.flow.branches)
}

// floatBranches counts the branches that test floats.
func (s *subject) floatBranches() (count int) {
	for _, branch := range s.flow.branches {
		if slices.ContainsFunc(branch.fields, func(i int) bool { return s.fields[i].isFloat() }) {
			count++
		}
	}
	return count
}
