package verify

import (
	"context"
	"slices"

	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// tessellation returns nil unless the entry point is one of the three passes. An unknown domain is run as a quad.
func (c check) tessellation() *inputs.Tessellation {
	stage := c.entry.Stage
	if stage != msl.TessellationControl && stage != msl.TessellationEvaluation && (stage != msl.Vertex || !c.Translation.VertexForTessellation) {
		return nil
	}
	return &inputs.Tessellation{Triangles: c.entry.Tessellation.Domain == msl.Triangle, Indexed: c.Translation.IndexBits != 0}
}

// pass stands in for the host and for the other passes around one run, as docs/tessellation.md describes them.
type pass struct {
	check
	*inputs.Case
	hidden  map[msl.HiddenKind][]byte
	written []*recordBuffer
}

func (c check) runTessellation(ctx context.Context, pipeline *Pipeline, input *inputs.Case, resources interp.Resources) (*Difference, error) {
	p := &pass{check: c, Case: input}
	p.makeBuffers()
	returned, err := pipeline.call(ctx, p.stageCall(), resources, input.Inputs, p.hidden)
	if err != nil {
		return nil, err
	}
	if c.entry.Stage == msl.TessellationEvaluation {
		return c.compareReturned(input, returned)
	}
	got := interp.Values{}
	for _, buffer := range p.written {
		buffer.read(got)
	}
	if c.entry.Stage == msl.TessellationControl {
		p.readLevels(got)
	}
	// Only the last pass adjusts positions.
	return compareOutputs(c.module, input, stageOutputs{values: got}, msl.Options{}), nil
}

func (p *pass) makeBuffers() {
	draw, modes := &p.Draw, &p.entry.Tessellation
	p.hidden = map[msl.HiddenKind][]byte{}
	records := func(kind msl.HiddenKind, varyings []interp.Varying, record msl.Record, owners, each int) *recordBuffer {
		buffer := newRecordBuffer(placeVaryings(p.module, p.Program, varyings, record), record, owners, each)
		p.hidden[kind] = buffer.data
		return buffer
	}
	if p.entry.Stage == msl.Vertex {
		size := p.Translation.IndexBits / 8
		p.hidden[msl.HiddenIndices] = make([]byte, size*len(draw.Indices))
		for i, index := range draw.Indices {
			layout.Write(p.hidden[msl.HiddenIndices][i*size:], size, uint64(index))
		}
		p.written = append(p.written, records(msl.HiddenStageOutput, p.Program.Outputs(), modes.Output, p.Invocations, 1))
		return
	}

	parameters := setWord(setWord(nil, 0, uint32(draw.ControlPoints)), 1, uint32(draw.Patches/draw.Instances))
	if modes.Domain == "" {
		parameters = setWord(parameters, 2, 1)
	}
	p.hidden[msl.HiddenIndirectParameters] = parameters
	p.hidden[msl.HiddenTessellationFactors] = slices.Repeat([]byte{unwrittenByte}, draw.Patches*p.factorsOfPatch()*factorSize)
	records(msl.HiddenStageInput, p.Program.Inputs(), modes.Input, draw.Patches, draw.ControlPoints).fill(p.Inputs, p.Invocations)
	if p.entry.Stage == msl.TessellationEvaluation {
		records(msl.HiddenPatchInput, p.Program.Inputs(), modes.PatchInput, draw.Patches, 1).fill(p.Inputs, p.Invocations)
		p.eachLevel(p.Program.Inputs(), p.Inputs, p.Invocations/draw.Patches, func(factor, level []byte) {
			layout.Write(factor, factorSize, convert(floatType(), halfType(), layout.Read(level, levelSize)))
		})
		return
	}
	p.written = append(p.written,
		records(msl.HiddenStageOutput, p.Program.Outputs(), modes.Output, draw.Patches, int(modes.ControlPoints)),
		records(msl.HiddenPatchOutput, p.Program.Outputs(), modes.PatchOutput, draw.Patches, 1))
}

func (p *pass) stageCall() metal.StageCall {
	draw := &p.Draw
	call := metal.StageCall{Inputs: gatherInputs(p.entry, p.Case)}
	switch p.entry.Stage {
	case msl.Vertex:
		call.Threadgroups, call.ThreadsPerThreadgroup = metal.Size2D(1, draw.Instances), metal.Size1D(len(draw.Indices))
		call.Origin = draw.Origin
	case msl.TessellationControl:
		call.Threadgroups, call.ThreadsPerThreadgroup = metal.Size1D(draw.Patches), metal.Size1D(int(p.entry.Threadgroup[0].Size))
	default:
		var patches []byte
		for i := range p.Invocations {
			patches = setWord(patches, msl.Slot(i), uint32(i*draw.Patches/p.Invocations))
		}
		call.Invocations, call.Inputs["patch_id"] = p.Invocations, patches
	}
	return call
}

// A shader's tessellation levels are floats, and Metal's factors halves.
const levelSize, factorSize = 4, 2

func floatType() *spirv.Type {
	return &spirv.Type{Kind: spirv.KindFloat, Scalar: spirv.KindFloat, Width: 8 * levelSize}
}

func halfType() *spirv.Type {
	return &spirv.Type{Kind: spirv.KindFloat, Scalar: spirv.KindFloat, Width: 8 * factorSize}
}

func (p *pass) levels(builtIn spirv.BuiltIn) int {
	return p.tessellation().Levels(interp.BuiltInSlot(builtIn))
}

func (p *pass) factorsOfPatch() int {
	return p.levels(spirv.BuiltInTessLevelOuter) + p.levels(spirv.BuiltInTessLevelInner)
}

// eachLevel pairs each factor with its level in values, which repeats a patch's levels for that many sharers.
func (p *pass) eachLevel(varyings []interp.Varying, values interp.Values, sharers int, visit func(factor, level []byte)) {
	for _, varying := range varyings {
		count, first := min(p.tessellation().Levels(varying.Slot), varying.Count), 0
		if varying.Slot.BuiltIn == spirv.BuiltInTessLevelInner {
			first = p.levels(spirv.BuiltInTessLevelOuter)
		}
		for i := range p.Draw.Patches * count {
			patch, level := i/count, i%count
			visit(p.hidden[msl.HiddenTessellationFactors][(patch*p.factorsOfPatch()+first+level)*factorSize:],
				values[varying.Slot][(patch*sharers*varying.Count+level)*levelSize:])
		}
	}
}

func (p *pass) readLevels(outputs interp.Values) {
	for _, varying := range p.Program.Outputs() {
		if p.tessellation().Levels(varying.Slot) > 0 {
			outputs[varying.Slot] = make([]byte, p.Draw.Patches*varying.Count*levelSize)
		}
	}
	p.eachLevel(p.Program.Outputs(), outputs, 1, func(factor, level []byte) {
		layout.Write(level, levelSize, convert(halfType(), floatType(), layout.Read(factor, factorSize)))
	})
}
