package interp

import (
	"math"

	"github.com/spv2metal/spv2metal/spirv"
)

// stageOp compiles the instructions that belong to fragment, task and mesh shaders.
func (c *compiler) stageOp() bool {
	switch op := c.inst.Op; op {
	case spirv.OpKill, spirv.OpTerminateInvocation:
		c.effects.unbounded = true
		c.emit(func(s *subgroup) {
			s.ended, s.discarded = s.ended|s.mask, s.discarded|s.mask
			s.advance()
		})
	case spirv.OpDemoteToHelperInvocation:
		c.effects.unbounded = true
		c.emit((*subgroup).demote)
	case spirv.OpIsHelperInvocationEXT:
		out := c.result()[0]
		c.eachLane(func(s *subgroup, lane uint8) { *s.at(out, lane) = cell{bits: boolBits(s.isHelper(lane))} })
	case spirv.OpBeginInvocationInterlockEXT, spirv.OpEndInvocationInterlockEXT:
		// An interlock orders only the fragments of one pixel, and a Call has one fragment for each.
	case spirv.OpDPdx, spirv.OpDPdxCoarse, spirv.OpDPdxFine:
		c.derivative(op == spirv.OpDPdxFine, alongX)
	case spirv.OpDPdy, spirv.OpDPdyCoarse, spirv.OpDPdyFine:
		c.derivative(op == spirv.OpDPdyFine, alongY)
	case spirv.OpFwidth, spirv.OpFwidthCoarse, spirv.OpFwidthFine:
		c.derivative(op == spirv.OpFwidthFine, alongX|alongY)
	case spirv.OpReadClockKHR:
		c.defineAll(cell{err: open})
	case spirv.OpSetMeshOutputsEXT:
		c.declareCounts(2, func(mesh *Mesh, counts [3]uint32) { mesh.Vertices, mesh.Primitives = counts[0], counts[1] })
	case spirv.OpEmitMeshTasksEXT:
		if len(c.args) > 3 {
			c.arg(3)
		}
		c.declareCounts(3, func(mesh *Mesh, counts [3]uint32) { mesh.Groups = counts })
		c.emit(func(s *subgroup) {
			s.ended |= s.mask
			s.advance()
		})
	default:
		return false
	}
	return true
}

func (s *subgroup) demote() {
	s.helpers, s.discarded = s.helpers|s.mask, s.discarded|s.mask
	for _, v := range s.run.own {
		if builtIn, ok := s.run.module.Decoration(v.id, spirv.DecorationBuiltIn); ok && spirv.BuiltIn(builtIn) == spirv.BuiltInHelperInvocation {
			// Only a volatile load must see the change.
			s.fill(v.first, cell{1, openIf(float64(boolBits(!s.run.module.Decorated(v.id, spirv.DecorationVolatile))))})
		}
	}
}

// declareCounts hands the first n operands of the first invocation to its workgroup's Mesh.
func (c *compiler) declareCounts(n int, set func(*Mesh, [3]uint32)) {
	if c.entry.Model != spirv.ExecutionModelMeshEXT && c.entry.Model != spirv.ExecutionModelTaskEXT {
		c.malformed("is outside a task or mesh shader")
	}
	c.effects.unbounded = true
	limits := [2]uint32{math.MaxUint32, math.MaxUint32}
	for i, mode := range [...]spirv.ExecutionMode{spirv.ExecutionModeOutputVertices, spirv.ExecutionModeOutputPrimitivesEXT} {
		if args, ok := c.entry.Mode(mode); ok {
			limits[i] = args[0]
		}
	}
	var operands []reg
	for i := range n {
		operands = append(operands, c.arg(i)[0])
	}
	c.emit(func(s *subgroup) {
		if s.first != 0 {
			return
		}
		mesh := &s.run.result.Meshes[s.workgroup.index]
		var counts [3]uint32
		for i, r := range operands {
			count := s.at(r, s.active[0])
			counts[i], mesh.Open = uint32(count.bits), mesh.Open || count.err != 0
		}
		if counts[0] > limits[0] || counts[1] > limits[1] {
			s.undefined(s.active[0], "declares more vertices or primitives than the execution modes allow")
		}
		set(mesh, counts)
	})
}

// The bits of a lane's number that give its place in a quad.
const (
	alongX = 1
	alongY = 2
)

// difference returns the change in a register along one axis, on the row or column of the quad that holds lane.
func (s *subgroup) difference(a *arith, r reg, lane, axis uint8) num {
	before, after := lane&^axis, lane|axis
	if !s.isActive(uint64(before)) || !s.isActive(uint64(after)) {
		return num{0, open}
	}
	n := a.sub(a.get(*s.at(r, after)), a.get(*s.at(r, before)))
	n.err += s.quadDoubt(lane)
	return n
}

// coarseDifference is the change along the quad's top row or left column, though the other would be right too.
func (s *subgroup) coarseDifference(a *arith, r reg, lane, axis uint8) num {
	return either(s.difference(a, r, lane&^3, axis), s.difference(a, r, lane|3, axis))
}

func (c *compiler) derivative(fine bool, axes uint8) {
	a, value, out := c.sumArith(), c.arg(0), c.result()
	c.requireQuads()
	along := (*subgroup).coarseDifference
	if fine {
		along = (*subgroup).difference
	}
	c.eachLane(func(s *subgroup, lane uint8) {
		for i, r := range value {
			if axes == alongX|alongY {
				*s.at(out[i], lane) = a.put(a.add(a.abs(along(s, a, r, lane, alongX)), a.abs(along(s, a, r, lane, alongY))))
			} else {
				*s.at(out[i], lane) = a.put(along(s, a, r, lane, axes))
			}
		}
	})
}

// requireQuads refuses derivatives where the neighbours in a quad are not four lanes in a row.
func (c *compiler) requireQuads() {
	if _, square := c.entry.Mode(spirv.ExecutionModeDerivativeGroupQuadsKHR); square && c.size[0] != 2 {
		unsupported(c.inst.Op.String() + " under DerivativeGroupQuadsKHR")
	}
}
