package inputs

import (
	"math"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// A call has 64 vertices, or the fragments of a square of 4 by 4 quads.
const invocations, quadsAcross = 64, 4

func (s *subject) addVaryings() {
	s.varyings = len(s.fields)
	for _, varying := range s.program.Inputs() {
		i := s.addField(field{scalar: varying.Type, bulk: true})
		if varying.Variable != 0 {
			s.attach(varying.Variable, i, i+1)
		}
	}
}

func (s *subject) isFragment() bool { return s.options.Entry.Model == spirv.ExecutionModelFragment }

// stageValue is one component of one invocation's stage input.
type stageValue struct {
	slot  interp.Slot
	field *field
	draw  draw
	// count is how many components each invocation has.
	invocation, component, count int
}

// sharedBy returns the bits of the value, where each run of that many invocations has the same.
func (v stageValue) sharedBy(sharers int) uint64 {
	return v.draw.bits(v.field, v.invocation/sharers*v.count+v.component)
}

func (s *subject) fillInputs(c *Case, r recipe, bits func(stageValue) uint64) {
	c.Inputs = interp.Values{}
	for i, varying := range s.program.Inputs() {
		size, count := layout.Size(varying.Type), varying.Count*max(varying.Elements, 1)
		data := make([]byte, c.Invocations*count*size)
		for index := range c.Invocations * count {
			value := stageValue{varying.Slot, &s.fields[s.varyings+i], r[s.varyings+i], index / count, index % count, count}
			layout.Write(data[index*size:], size, bits(value))
		}
		c.Inputs[varying.Slot] = data
	}
}

// stageInputs follows a recipe for a vertex or fragment shader.
func (s *subject) stageInputs(c *Case, r recipe) {
	live := r.size(s.groups)
	if c.Invocations = live; s.isFragment() {
		c.Invocations += -live & 3
	}
	s.fillInputs(c, r, func(v stageValue) uint64 {
		switch value, fixed := s.builtIn(v.slot, r, v.invocation, v.component); {
		case fixed:
			return layout.Encode(v.field.scalar, value)
		case !s.isFragment():
			return v.sharedBy(1)
		case v.field.isFloat():
			return layout.Encode(v.field.scalar, v.interpolated())
		}
		return v.sharedBy(4)
	})
	seed := uint64(0)
	for _, d := range r[s.varyings:][:len(s.program.Inputs())] {
		seed ^= d.seed
	}
	for i := 0; s.isFragment() && i < c.Invocations; i++ {
		// Every fourth quad has a helper, as at the edge of a triangle.
		c.Helpers = append(c.Helpers, i >= live || i/4%4 == 3 && i%4 == int(mix(seed, uint64(i/4))%4))
	}
}

// dropLateOutputs drops the depth and stencil that a shader writes after the tests have used the rasterizer's.
func (s *subject) dropLateOutputs(c *Case) {
	if _, early := s.options.Entry.Mode(spirv.ExecutionModeEarlyFragmentTests); !early {
		return
	}
	for _, builtIn := range [...]spirv.BuiltIn{spirv.BuiltInFragDepth, spirv.BuiltInFragStencilRefEXT} {
		if output := c.Result.Outputs[interp.BuiltInSlot(builtIn)]; output != nil {
			output.Scalars = nil
		}
	}
}

// interpolated gives each quad a plane, from steep to nearly level, so that derivatives reach every mip level.
func (v stageValue) interpolated() float64 {
	d, quad := v.draw, v.invocation/4
	index, scale := quad*v.count+v.component, math.Ldexp(d.high-d.low, -2-quad%6)
	slope := func(axis int) float64 {
		return float64(int(mix(^d.seed, uint64(index*2+axis))%16)*2-15) / 32 * scale
	}
	return d.value(v.field, index) + float64(v.invocation&1)*slope(0) + float64(v.invocation>>1&1)*slope(1)
}

// builtIn gives the inputs that a real pipeline ties to each other or to the invocation.
func (s *subject) builtIn(slot interp.Slot, r recipe, invocation, component int) (value float64, fixed bool) {
	if !slot.IsBuiltIn {
		return 0, false
	}
	quad := invocation / 4
	drawn := func(builtIn spirv.BuiltIn, index int) float64 { return s.drawn(r, builtIn, index) }
	switch slot.BuiltIn {
	case spirv.BuiltInFragCoord:
		depth := math.Mod(drawn(slot.BuiltIn, 2*quad), 1)
		left, top := math.Floor(drawn(slot.BuiltIn, invocations)), math.Floor(drawn(slot.BuiltIn, invocations+1))
		return [...]float64{
			left + float64(quad%quadsAcross*2+invocation&1) + 0.5, top + float64(quad/quadsAcross*2+invocation>>1&1) + 0.5,
			depth, 0.5 + math.Mod(drawn(slot.BuiltIn, 2*quad+1), 1),
		}[component%4], true
	case spirv.BuiltInVertexIndex:
		return drawn(spirv.BuiltInBaseVertex, 0) + drawn(slot.BuiltIn, invocation), true
	case spirv.BuiltInInstanceIndex:
		return drawn(spirv.BuiltInBaseInstance, 0) + drawn(slot.BuiltIn, invocation), true
	case spirv.BuiltInBaseVertex, spirv.BuiltInBaseInstance, spirv.BuiltInDrawIndex:
		return drawn(slot.BuiltIn, 0), true
	case spirv.BuiltInFrontFacing:
		return float64(quad % 3 % 2), true
	// The call stands for one view, on one device, with a fragment and a sample at the center of each pixel.
	case spirv.BuiltInViewIndex, spirv.BuiltInDeviceIndex, spirv.BuiltInSampleId, spirv.BuiltInShadingRateKHR:
		return 0, true
	case spirv.BuiltInSampleMask, spirv.BuiltInFragSizeEXT, spirv.BuiltInFragInvocationCountEXT:
		return 1, true
	case spirv.BuiltInSamplePosition:
		return 0.5, true
	}
	return 0, false
}

// drawn returns the magnitude of what the recipe gives a built-in, or 0 if the shader lacks it.
func (s *subject) drawn(r recipe, builtIn spirv.BuiltIn, index int) float64 {
	for i, varying := range s.program.Inputs() {
		if varying.Slot == interp.BuiltInSlot(builtIn) {
			return math.Abs(r[s.varyings+i].value(&s.fields[s.varyings+i], index))
		}
	}
	return 0
}
