package inputs

import (
	"math"
	"slices"

	"github.com/x448/float16"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// Tessellation is what the rest of the pipeline fixes for one of its passes.
type Tessellation struct {
	// Triangles chooses that domain, and not quads.
	Triangles bool
	// Indexed is for a vertex shader whose draw has indices.
	Indexed bool
}

// Draw is the shape of a case for one pass of tessellation. Its invocations go by instance, and then by vertex or patch.
type Draw struct {
	Instances int
	// Patches counts those of all instances. Each has ControlPoints going in.
	Patches, ControlPoints int
	// Origin holds the base vertex and base instance, and Indices the index of each vertex of an instance.
	Origin  [2]uint32
	Indices []uint16
}

// The size of a draw. pointsEvaluated is for each patch.
const drawnInstances, verticesDrawn, patchesDrawn, pointsEvaluated = 2, 6, 3, 8

// Levels returns how many values of a tessellation level array the domain uses, or 0 for another slot.
func (t Tessellation) Levels(slot interp.Slot) (count int) {
	switch slot {
	case interp.BuiltInSlot(spirv.BuiltInTessLevelOuter):
		count = 4
	case interp.BuiltInSlot(spirv.BuiltInTessLevelInner):
		count = 2
	default:
		return 0
	}
	if t.Triangles {
		count--
	}
	return count
}

func (s *subject) tessellationInputs(c *Case, r recipe) {
	c.Draw = s.newDraw(r)
	sharers := 1 // of a patch's inputs
	switch s.options.Entry.Model {
	case spirv.ExecutionModelTessellationControl:
		sharers = s.threads()
	case spirv.ExecutionModelTessellationEvaluation:
		sharers = pointsEvaluated
	default:
	}
	c.Invocations = max(c.Draw.Patches*sharers, c.Draw.Instances*len(c.Draw.Indices))
	s.fillInputs(c, r, func(v stageValue) uint64 {
		if levels := s.options.Tessellation.Levels(v.slot); levels > 0 {
			return storedLevel(v.field.scalar, v.sharedBy(sharers), v.component < levels)
		}
		if value, fixed := s.drawBuiltIn(&c.Draw, v.slot, r, v.invocation, sharers, v.component); fixed {
			return layout.Encode(v.field.scalar, value)
		}
		return v.sharedBy(sharers)
	})
}

func (s *subject) newDraw(r recipe) Draw {
	d := Draw{Instances: drawnInstances}
	if s.options.Entry.Model != spirv.ExecutionModelVertex {
		d.Patches, d.ControlPoints = drawnInstances*patchesDrawn, 1
		for _, varying := range s.program.Inputs() {
			d.ControlPoints = max(d.ControlPoints, varying.Elements)
		}
		return d
	}
	d.Origin = [2]uint32{uint32(s.drawn(r, spirv.BuiltInBaseVertex, 0)), uint32(s.drawn(r, spirv.BuiltInBaseInstance, 0))}
	for vertex := range verticesDrawn {
		if s.options.Tessellation.Indexed {
			vertex = int(s.drawn(r, spirv.BuiltInVertexIndex, vertex))
		}
		d.Indices = append(d.Indices, uint16(vertex))
	}
	return d
}

// storedLevel returns what is left of a level once it has been in Metal's buffer of halves.
func storedLevel(scalar *spirv.Type, bits uint64, isUsed bool) uint64 {
	if !isUsed {
		return 0
	}
	return layout.Encode(scalar, float64(float16.Fromfloat32(float32(layout.Decode(scalar, bits))).Float32()))
}

func (s *subject) drawBuiltIn(d *Draw, slot interp.Slot, r recipe, invocation, sharers, component int) (value float64, fixed bool) {
	if !slot.IsBuiltIn {
		return 0, false
	}
	switch slot.BuiltIn {
	case spirv.BuiltInVertexIndex:
		return float64(d.Origin[0] + uint32(d.Indices[invocation%verticesDrawn])), true
	case spirv.BuiltInInstanceIndex:
		return float64(d.Origin[1] + uint32(invocation/verticesDrawn)), true
	case spirv.BuiltInPrimitiveId:
		return float64(invocation / sharers % patchesDrawn), true
	case spirv.BuiltInPatchVertices:
		return float64(d.ControlPoints), true
	case spirv.BuiltInTessCoord:
		u, v := fraction(mix(0, uint64(invocation))), fraction(mix(1, uint64(invocation)))
		if s.options.Tessellation.Triangles {
			return [...]float64{u, (1 - u) * v, (1 - u) * (1 - v)}[component%3], true
		}
		return [...]float64{u, v, 0}[component%3], true
	default:
		return s.builtIn(slot, r, invocation, component)
	}
}

// loosenLevels holds a control shader's levels only to what a half can say, and drops those that the domain ignores.
func (s *subject) loosenLevels(c *Case) {
	const smallestHalf, largestHalf, halfError = 0x1p-14, 65504, 0x1p-11
	if s.options.Tessellation == nil {
		return
	}
	for _, varying := range c.Program.Outputs() {
		levels, output := s.options.Tessellation.Levels(varying.Slot), c.Result.Outputs[varying.Slot]
		if levels == 0 {
			continue
		}
		output.Scalars = slices.DeleteFunc(output.Scalars, func(level interp.Scalar) bool {
			return level.Offset/int(level.Size)%varying.Count >= levels
		})
		for i := range output.Scalars {
			level := &output.Scalars[i]
			bound := math.Abs(level.Value()) + level.Tolerance
			if level.Tolerance += bound*halfError + smallestHalf; bound > largestHalf || math.IsNaN(bound) {
				level.Tolerance = math.Inf(1)
			}
		}
	}
}
