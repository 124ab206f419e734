package msl

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// The stages of a tessellation pipeline must agree on their records, and either tessellation shader may carry the
// execution modes of both.

func stageBefore(stage Stage) Stage {
	if stage == TessellationEvaluation {
		return TessellationControl
	}
	return Vertex
}

// previousStage returns the entry point whose records a stage reads, or nil if that is not known.
func (t *translator) previousStage(stage Stage) *EntryPoint {
	if !isTessellation(stage) {
		return nil
	}
	index, wanted, given := truth(stage == TessellationEvaluation), stageBefore(stage), t.options.PreviousStage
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
		// It is translated apart because it need not be in this output, and the layout must not depend on that. Only
		// its outputs matter, so the stage before it need not be known.
		options := Options{
			Entry: producer.Name, Stage: wanted, VertexForTessellation: true, PreviousStageMatches: true,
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

// matchRecord finds each part in the record that the previous stage writes, and drops the unused ones that it lacks.
func (t *translator) matchRecord(record *Record, parts []recordPart) (matched []recordPart) {
	for _, part := range parts {
		index := slices.IndexFunc(record.Members, func(m RecordMember) bool {
			s := &t.shapes[part.shape]
			fits := s.extent <= uint64(m.Size) && uint64(m.Offset)%s.align == 0 && uint64(record.Stride)%s.align == 0
			m.Offset, m.Size = 0, 0
			return fits && m == part.key()
		})
		if index >= 0 {
			part.offset = record.Members[index].Offset
			matched = append(matched, part)
		} else if t.needsPart(part) {
			t.rejectOptions("the previous stage writes nothing of the size of %s", t.describeInput(part))
		}
	}
	slices.SortStableFunc(matched, func(a, b recordPart) int { return cmp.Compare(a.offset, b.offset) })
	return matched
}

// rejectGuessedRecord stops a stage from reading a record whose writer is unknown. Any other variable or built-in
// that the writer has would move the parts, and change the stride.
func (t *translator) rejectGuessedRecord(parts []recordPart) {
	i := slices.IndexFunc(parts, func(part recordPart) bool { return part.global.selected })
	if i >= 0 && !t.options.PreviousStageMatches {
		t.rejectOptions("the place of %s depends on the %s shader that writes it: give that shader with --previous-stage, "+
			"or assert --previous-stage-matches (in Go, the options PreviousStage and PreviousStageMatches)",
			t.describeInput(parts[i]), stageBefore(t.stage.entry.info.Stage))
	}
}

// needsPart reports whether the previous stage must write a part. A copy of a whole block does not need its built-ins,
// which compilers declare unasked.
func (t *translator) needsPart(part recordPart) bool {
	g := part.global
	if part.member < 0 || !g.selected {
		return g.selected
	}
	block := &t.values[g.variable]
	return block.is(traitUsedWhole) && !part.isBuiltIn || t.globals[block.global+1+globalID(part.member)].selected
}

func (t *translator) describeInput(part recordPart) string {
	if part.isBuiltIn {
		return fmt.Sprint("input ", part.builtIn)
	}
	place := fmt.Sprint("location ", part.location)
	if part.component != 0 {
		place += fmt.Sprint(", component ", part.component)
	}
	if name := t.m.Name(part.global.variable); name != "" {
		return fmt.Sprintf("input %q (%s)", name, place)
	}
	return "the input at " + place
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
	if e.info.Stage == TessellationEvaluation && previous != nil {
		if written := previous.Tessellation.Domain; written != "" && written != modes.Domain {
			t.rejectOptions("the control shader writes the levels of a %s, and the evaluation shader's domain is a %s", written, modes.Domain)
		}
	}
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
