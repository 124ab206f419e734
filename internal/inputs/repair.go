package inputs

import (
	"errors"
	"math"
	"slices"

	"github.com/spv2metal/spv2metal/spirv/interp"
)

const (
	// maxGrowth is the size in bytes past which a buffer stops growing and the index is blamed instead.
	maxGrowth = 2 << 20
	// maxGivenGrowth takes its place where the index comes from what the user gave.
	maxGivenGrowth = 64 << 20
	// sharedGrowth is the size up to which all later inputs get a buffer as long as one input needed.
	sharedGrowth = 64 << 10
	// To save a long run from failing again, buffers get a byte for each unit that it cost, within these bounds.
	minSlack, maxSlack = 8 << 10, 256 << 10
)

// repair changes r so that the run that ended with err may get further. It reports whether it found anything to change.
func (m mutator) repair(r recipe, err error) bool {
	if bounds, ok := errors.AsType[*interp.BoundsError](err); ok {
		if m.growBuffer(r, bounds) {
			return true
		}
		// A loop's bound reaches its counter only by control flow, which the analysis does not follow.
		blamed := m.flow.behind(bounds.Inst)
		return !m.oneIn(4) && m.shrink(r, blamed) || m.shrink(r, append(blamed, m.withRole(steers)...))
	}
	if _, ok := errors.AsType[*interp.StepLimitError](err); ok {
		return m.shrink(r, m.withRole(steers))
	}
	if _, ok := errors.AsType[*interp.UndefinedError](err); ok {
		fields := m.withRole(steers | indexes)
		copy(r, m.change(r, fields))
		return len(fields) > 0
	}
	return false
}

// overrun returns the region that a longer buffer would cure an access in, and the length that it needs.
// The region is nil if there is none within limit bytes.
func (s *subject) overrun(bounds *interp.BoundsError, limit int) (found *region, needed int) {
	binding := interp.Binding{Set: bounds.Binding.Set, Binding: bounds.Binding.Binding}
	index := slices.IndexFunc(s.regions, func(region *region) bool {
		if bounds.Space == interp.SpaceAddress {
			return bounds.Buffer != nil && region.address == bounds.Buffer.Address
		}
		return bounds.Space == interp.SpaceBuffer && !region.push && region.address == 0 && region.binding == binding
	})
	if index < 0 {
		return nil, 0
	}
	found = s.regions[index]
	if s.fields[found.length].given || found.stride == 0 || bounds.Offset < 0 || bounds.Offset > int64(limit/found.count) {
		return nil, 0
	}
	return found, max(int(bounds.Offset+bounds.Size)-found.fixed, 0)/found.stride + 1
}

// growForGiven lengthens a buffer, for all later inputs, if the user's own sizes and no generated number overran it.
func (s *subject) growForGiven(err error) bool {
	bounds, ok := errors.AsType[*interp.BoundsError](err)
	if !ok || !s.options.givesSizes() {
		return false
	}
	region, needed := s.overrun(bounds, maxGivenGrowth)
	if region == nil || s.fields[region.length].roles&isRead != 0 || needed <= region.floor ||
		slices.ContainsFunc(s.free(s.flow.behind(bounds.Inst)), func(i int) bool { return !s.fields[i].isSize() }) {
		return false
	}
	region.floor = max(3*needed, sharedGrowth/region.stride)
	return true
}

func (m mutator) growBuffer(r recipe, bounds *interp.BoundsError) bool {
	region, needed := m.overrun(bounds, maxGrowth)
	if region == nil {
		return false
	}
	length := &m.fields[region.length]
	if length.roles&isRead != 0 {
		// The shader may loop over all that it is given.
		r[region.length] = constant(float64(needed + needed/2))
		return true
	}
	grown := max(2*needed, 4096/region.stride)
	r[region.length] = constant(float64(grown))
	region.floor = max(region.floor, min(grown, sharedGrowth/region.stride/region.count))
	if cost := bounds.Steps * m.stepCost; cost > minSlack {
		m.addSlack(int(min(cost, maxSlack)))
	}
	return true
}

// addSlack makes each buffer that can grow unnoticed at least so many bytes long, in all later inputs.
func (m mutator) addSlack(bytes int) {
	for _, region := range m.regions {
		if length := &m.fields[region.length]; !length.given && length.roles&isRead == 0 && region.stride > 0 {
			region.floor = max(region.floor, bytes/region.stride/region.count)
		}
	}
}

// shrink makes some of the blamed fields smaller, the large ones first. When all are small it draws one anew, since an
// index may also be wild because a difference is negative.
func (m mutator) shrink(r recipe, blamed []int) bool {
	blamed = m.free(blamed)
	if len(blamed) == 0 {
		return false
	}
	largest := 0.0
	for _, i := range blamed {
		if !m.fields[i].isFloat() {
			largest = max(largest, r[i].magnitude())
		}
	}
	if largest <= 1 || m.oneIn(5) {
		copy(r, m.change(r, blamed))
		return true
	}
	for _, i := range blamed {
		f, magnitude := &m.fields[i], r[i].magnitude()
		if f.isFloat() || magnitude <= 1 || !m.oneIn(2) && magnitude < 1<<16 || magnitude*magnitude < largest {
			continue
		}
		smaller := float64(m.random.IntN(int(min(math.Sqrt(magnitude), 15)) + 1))
		if f.isSize() || f.roles&divides != 0 {
			smaller = max(smaller, 1)
		}
		seed := r[i].seed
		if r[i] = constant(smaller); f.bulk {
			r[i].low = min(smaller, float64(min(f.roles&divides, 1)))
		}
		r[i].seed = seed
	}
	return true
}
