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

// stageInputs follows a recipe for a vertex or fragment shader.
func (s *subject) stageInputs(c *Case, r recipe) {
	live, seed := r.size(s.groups), uint64(0)
	if c.Invocations, c.Inputs = live, (interp.Values{}); s.isFragment() {
		c.Invocations += -live & 3
	}
	for i, varying := range s.program.Inputs() {
		f, d := &s.fields[s.varyings+i], r[s.varyings+i]
		size, count := layout.Size(varying.Type), varying.Count*max(varying.Elements, 1)
		data := make([]byte, c.Invocations*count*size)
		for index := range c.Invocations * count {
			invocation, component := index/count, index%count
			value, fixed := s.builtIn(varying.Slot, r, invocation, component)
			bits := layout.Encode(f.scalar, value)
			switch {
			case fixed:
			case s.isFragment() && f.isFloat():
				bits = layout.Encode(f.scalar, interpolate(f, d, invocation, count, component))
			case s.isFragment():
				bits = d.bits(f, invocation/4*count+component)
			default:
				bits = d.bits(f, index)
			}
			layout.Write(data[index*size:], size, bits)
		}
		c.Inputs[varying.Slot], seed = data, seed^d.seed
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

// interpolate gives each quad a plane, from steep to nearly level, so that derivatives reach every mip level.
func interpolate(f *field, d draw, invocation, count, component int) float64 {
	quad := invocation / 4
	scale := math.Ldexp(d.high-d.low, -2-quad%6)
	slope := func(axis int) float64 {
		return float64(int(mix(^d.seed, uint64((quad*count+component)*2+axis))%16)*2-15) / 32 * scale
	}
	return d.value(f, quad*count+component) + float64(invocation&1)*slope(0) + float64(invocation>>1&1)*slope(1)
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
