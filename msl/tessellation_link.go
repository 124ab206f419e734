package msl

import "github.com/spv2metal/spv2metal/spirv"

// The stages of a tessellation pipeline must agree on their records, and either tessellation shader may carry the
// execution modes of both.

// previousStage returns the entry point whose records a stage reads, or nil if that is not known.
func (t *translator) previousStage(stage Stage) *EntryPoint {
	if !isTessellation(stage) {
		return nil
	}
	index := truth(stage == TessellationEvaluation)
	wanted, given := [...]Stage{Vertex, TessellationControl}[index], t.options.PreviousStage
	if given != nil && given.Stage == wanted {
		return given
	}
	producer := t.soleEntry(wanted)
	if producer == nil {
		if given != nil {
			t.rejectOptions("the stage before a %s shader is %s, not %s", stage, wanted, given.Stage)
		}
		return nil
	}
	if t.producers[index] == nil {
		// It is translated apart because it need not be in this output, and the layout must not depend on that.
		options := Options{
			Entry: producer.Name, Stage: wanted, VertexForTessellation: true,
			Platform: t.options.Platform, Spec: t.options.Spec, ArgumentBuffers: t.options.ArgumentBuffers,
		}
		if given != nil && given.Stage == Vertex {
			options.PreviousStage = given
		}
		result, err := Translate(&t.m, options)
		if err != nil {
			panic(abort{err})
		}
		t.producers[index] = &result.EntryPoints[0]
	}
	return t.producers[index]
}

// soleEntry returns the module's entry point of a stage, or nil unless it has exactly one.
func (t *translator) soleEntry(stage Stage) (sole *spirv.EntryPoint) {
	for i := range t.m.EntryPoints {
		if point := &t.m.EntryPoints[i]; StageOf(point.Model) == stage {
			if sole != nil {
				return nil
			}
			sole = point
		}
	}
	return sole
}

// reflectTessellationModes prefers the shader's own modes, then the options, then the other tessellation shader's.
func (t *translator) reflectTessellationModes(e *entry, previous *EntryPoint) {
	modes := &e.info.Tessellation
	if e.info.Stage == TessellationControl {
		if next := t.soleEntry(TessellationEvaluation); next != nil {
			modes.read(next)
		}
	} else if previous != nil {
		from := &previous.Tessellation
		modes.Domain, modes.Spacing, modes.Winding, modes.ControlPoints = from.Domain, from.Spacing, from.Winding, from.ControlPoints
	}
	switch domain := t.options.Domain; domain {
	case "":
	case Triangle, Quad:
		modes.Domain = domain
	default:
		t.rejectOptions("the domain is %q or %q, not %q", Triangle, Quad, domain)
	}
	modes.read(e.EntryPoint)
}

func (modes *Tessellation) read(point *spirv.EntryPoint) {
	for _, mode := range point.Modes {
		switch mode.Mode {
		case spirv.ExecutionModeTriangles:
			modes.Domain = Triangle
		case spirv.ExecutionModeQuads:
			modes.Domain = Quad
		case spirv.ExecutionModeSpacingEqual:
			modes.Spacing = "equal"
		case spirv.ExecutionModeSpacingFractionalEven:
			modes.Spacing = "fractional-even"
		case spirv.ExecutionModeSpacingFractionalOdd:
			modes.Spacing = "fractional-odd"
		case spirv.ExecutionModeVertexOrderCw:
			modes.Winding = "clockwise"
		case spirv.ExecutionModeVertexOrderCcw:
			modes.Winding = "counterclockwise"
		case spirv.ExecutionModeOutputVertices:
			modes.ControlPoints = mode.Args[0]
		}
	}
}
