package interp

import "github.com/spv2metal/spv2metal/spirv"

// builtInFunc computes the components of a built-in input.
type builtInFunc func(s *subgroup, lane uint8) [4]uint32

// derived returns how the interpreter works out a built-in, or nil if the caller supplies it.
func (c *compiler) derived(builtIn spirv.BuiltIn) builtInFunc {
	size, all := uint32(c.options.SubgroupSize), ones(uint8(c.options.SubgroupSize))
	fixed := func(value [3]uint32) builtInFunc {
		return func(*subgroup, uint8) [4]uint32 { return widen(value) }
	}
	mask := func(of func(lane uint8) uint64) builtInFunc {
		return func(_ *subgroup, lane uint8) [4]uint32 {
			bits := of(lane) & all
			return [4]uint32{uint32(bits), uint32(bits >> 32)}
		}
	}
	switch builtIn {
	case spirv.BuiltInSubgroupSize:
		return fixed([3]uint32{size})
	case spirv.BuiltInSubgroupLocalInvocationId:
		return func(_ *subgroup, lane uint8) [4]uint32 { return [4]uint32{uint32(lane)} }
	case spirv.BuiltInSubgroupEqMask:
		return mask(func(lane uint8) uint64 { return 1 << lane })
	case spirv.BuiltInSubgroupGeMask:
		return mask(func(lane uint8) uint64 { return ^ones(lane) })
	case spirv.BuiltInSubgroupGtMask:
		return mask(func(lane uint8) uint64 { return ^ones(lane + 1) })
	case spirv.BuiltInSubgroupLeMask:
		return mask(func(lane uint8) uint64 { return ones(lane + 1) })
	case spirv.BuiltInSubgroupLtMask:
		return mask(ones)
	case spirv.BuiltInHelperInvocation:
		return func(s *subgroup, lane uint8) [4]uint32 { return [4]uint32{uint32(boolBits(s.isHelper(lane)))} }
	default:
	}
	if c.invocations == 0 {
		return nil
	}
	switch builtIn {
	case spirv.BuiltInLocalInvocationIndex, spirv.BuiltInInvocationId:
		return func(s *subgroup, lane uint8) [4]uint32 { return [4]uint32{uint32(s.first) + uint32(lane)} }
	case spirv.BuiltInLocalInvocationId:
		return func(s *subgroup, lane uint8) [4]uint32 { return widen(split(s.first+int(lane), s.run.size)) }
	case spirv.BuiltInGlobalInvocationId:
		return func(s *subgroup, lane uint8) [4]uint32 { return widen(s.globalID(lane)) }
	case spirv.BuiltInWorkgroupId:
		return func(s *subgroup, _ uint8) [4]uint32 { return widen(s.workgroup.id) }
	case spirv.BuiltInNumWorkgroups:
		return func(s *subgroup, _ uint8) [4]uint32 { return widen(s.run.dispatch.Groups) }
	case spirv.BuiltInWorkgroupSize:
		return fixed(c.size)
	case spirv.BuiltInNumSubgroups:
		return fixed([3]uint32{uint32(c.subgroupsPerWorkgroup())})
	case spirv.BuiltInSubgroupId:
		return func(s *subgroup, _ uint8) [4]uint32 { return [4]uint32{uint32(s.first) / size} }
	case spirv.BuiltInDeviceIndex, spirv.BuiltInViewIndex, spirv.BuiltInDrawIndex:
		if c.dispatched() {
			return fixed([3]uint32{})
		}
	default:
	}
	return nil
}

func widen(v [3]uint32) [4]uint32 { return [4]uint32{v[0], v[1], v[2]} }

func (s *subgroup) globalID(lane uint8) [3]uint32 {
	if !s.run.dispatched() {
		return [3]uint32{uint32(s.callIndex(lane))}
	}
	id := split(s.first+int(lane), s.run.size)
	for axis := range id {
		id[axis] += s.workgroup.id[axis] * s.run.size[axis]
	}
	return id
}
