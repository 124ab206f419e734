package verify

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// stageOutputs is what a graphics function gave on a device.
type stageOutputs struct {
	// values is laid out as the interpreter's. It leaves out the outputs that the Metal function does not have.
	values    interp.Values
	discarded []bool
}

func (p *Pipeline) canRun() bool {
	_, canCall := p.pipeline.(metal.StageCaller)
	return canCall || p.entry.Stage == msl.Compute
}

// call runs a graphics function, if the pipeline canRun. hidden holds the buffers that come from other stages.
func (p *Pipeline) call(
	ctx context.Context, call metal.StageCall, resources interp.Resources, values interp.Values, hidden map[msl.HiddenKind][]byte,
) (metal.StageResult, error) {
	caller, ok := p.pipeline.(metal.StageCaller)
	if !ok {
		return metal.StageResult{}, errNoStageCalls
	}
	entry := *p.entry
	entry.HiddenBuffers = slices.DeleteFunc(slices.Clone(entry.HiddenBuffers), func(h msl.HiddenBuffer) bool { return hidden[h.Kind] != nil })
	bound, err := bind(&entry, resources, uint32(layout.Read(values[interp.BuiltInSlot(spirv.BuiltInDrawIndex)], 4)))
	if err != nil {
		return metal.StageResult{}, err
	}
	defer bound.readBack()
	for _, buffer := range p.entry.HiddenBuffers {
		if data := hidden[buffer.Kind]; data != nil {
			bound.Buffers[uint32(buffer.Slot)] = &metal.Buffer{Data: data}
		}
	}
	call.Bindings = bound.Bindings
	return caller.Call(ctx, call)
}

// runStage calls a vertex or fragment shader as a function.
func (c check) runStage(ctx context.Context, pipeline *Pipeline, input *inputs.Case, resources interp.Resources) (*Difference, error) {
	call := metal.StageCall{Invocations: input.Invocations, Helpers: input.Helpers, Inputs: gatherInputs(c.entry, input)}
	returned, err := pipeline.call(ctx, call, resources, input.Inputs, nil)
	if err != nil {
		return nil, err
	}
	return c.compareReturned(input, returned)
}

// compareReturned judges the outputs of a function that feeds the rasterizer or the attachments.
func (c check) compareReturned(input *inputs.Case, returned metal.StageResult) (*Difference, error) {
	outputs := newScatterer(input.Program.Outputs())
	for _, variable := range c.entry.Outputs {
		if err := outputs.add(variable, returned.Outputs[attributeKey(variable)], input.Invocations); err != nil {
			return nil, err
		}
	}
	return compareOutputs(c.module, input, stageOutputs{outputs.values, returned.Discarded}, c.Translation), nil
}

// attributeKey spells an attribute as metal.Values does: without its qualifiers.
func attributeKey(variable msl.StageVariable) string {
	key, rest, _ := strings.Cut(strings.ReplaceAll(variable.Attribute, " ", ""), ",")
	if strings.HasPrefix(key, "depth(") {
		return "depth"
	}
	for qualifier := range strings.SplitSeq(rest, ",") {
		if strings.HasPrefix(qualifier, "index(") {
			key += "," + qualifier
		}
	}
	return key
}

// parseType splits a type such as "float3" or "float[2]" into its scalar and the number of them.
func parseType(name string) (scalar *spirv.Type, count int) {
	base := strings.TrimRight(name, "0123456789[] ")
	count, _ = strconv.Atoi(strings.Trim(name[len(base):], "[] "))
	t := spirv.Type{Scalar: spirv.KindInt, Width: 32, Signed: !strings.HasPrefix(base, "u")}
	switch strings.TrimPrefix(base, "u") {
	case "bool":
		t = spirv.Type{Scalar: spirv.KindBool}
	case "char":
		t.Width = 8
	case "short":
		t.Width = 16
	case "long":
		t.Width = 64
	case "half", "bfloat":
		t = spirv.Type{Scalar: spirv.KindFloat, Width: 16, BFloat: base == "bfloat"}
	case "float":
		t = spirv.Type{Scalar: spirv.KindFloat, Width: 32}
	}
	t.Kind = t.Scalar
	return &t, max(count, 1)
}

// findComponent returns the varying that holds one component of a Metal stage variable, and the component's place in it.
func findComponent(variable msl.StageVariable, component int, varyings []interp.Varying) (*interp.Varying, int) {
	for i := range varyings {
		varying := &varyings[i]
		slot := varying.Slot
		place := int(variable.Component) + component - int(slot.Component)
		sameSlot := slot.IsBuiltIn == variable.IsBuiltIn && (slot.IsBuiltIn && slot.BuiltIn == variable.BuiltIn ||
			!slot.IsBuiltIn && slot.Location == variable.Location && slot.Index == variable.Index)
		if sameSlot && place >= 0 && place < varying.Count && varying.Elements == 0 {
			return varying, place
		}
	}
	return nil, 0
}

// convert gives a value the width that the other side declares for it.
func convert(from, to *spirv.Type, bits uint64) uint64 {
	if layout.Size(from) == layout.Size(to) {
		return bits
	}
	return layout.Encode(to, layout.Decode(from, bits))
}

func gatherInputs(entry *msl.EntryPoint, input *inputs.Case) metal.Values {
	values := metal.Values{}
	for _, variable := range entry.Inputs {
		if data := gatherInput(variable, input); data != nil {
			values[attributeKey(variable)] = data
		}
	}
	return values
}

// gatherInput returns nil for a built-in that the interpreter takes no value for, which is then the device's to supply.
func gatherInput(variable msl.StageVariable, input *inputs.Case) []byte {
	scalar, count := parseType(variable.Type)
	size := layout.Size(scalar)
	// A function may ask for the sample that it shades though the shader does not, and a call has only sample 0.
	data, found := make([]byte, input.Invocations*count*size), !variable.IsBuiltIn || variable.BuiltIn == spirv.BuiltInSampleId
	for component := range count {
		varying, place := findComponent(variable, component, input.Program.Inputs())
		if varying == nil {
			continue
		}
		found = true
		source, sourceSize := input.Inputs[varying.Slot], layout.Size(varying.Type)
		for i := range min(input.Invocations, len(source)/sourceSize/varying.Count) {
			bits := layout.Read(source[(i*varying.Count+place)*sourceSize:], sourceSize)
			layout.Write(data[(i*count+component)*size:], size, convert(varying.Type, scalar, bits))
		}
	}
	if !found {
		return nil
	}
	return data
}

// scatterer lays out what a Metal function returned as the interpreter does.
type scatterer struct {
	varyings []interp.Varying
	values   interp.Values
	filled   map[outputComponent]bool
}

func newScatterer(varyings []interp.Varying) scatterer {
	return scatterer{varyings, interp.Values{}, map[outputComponent]bool{}}
}

type outputComponent struct {
	slot  interp.Slot
	place int
}

func (s scatterer) add(variable msl.StageVariable, data []byte, invocations int) error {
	if len(data) == 0 || invocations == 0 {
		return nil
	}
	scalar, _ := parseType(variable.Type)
	size := layout.Size(scalar)
	if len(data)%(invocations*size) != 0 {
		return fmt.Errorf("the output [[%s]] is not of the type %s", variable.Attribute, variable.Type)
	}
	count := len(data) / invocations / size
	for component := range count {
		varying, place := findComponent(variable, component, s.varyings)
		if varying == nil {
			continue
		}
		targetSize := layout.Size(varying.Type)
		s.values[varying.Slot] = extend(s.values[varying.Slot], invocations*varying.Count*targetSize)
		// A clip distance is returned twice: for the clipper, and for the fragment function.
		isCopy := s.filled[outputComponent{varying.Slot, place}]
		s.filled[outputComponent{varying.Slot, place}] = true
		for i := range invocations {
			bits := convert(scalar, varying.Type, layout.Read(data[(i*count+component)*size:], size))
			target := s.values[varying.Slot][(i*varying.Count+place)*targetSize:]
			if isCopy && bits != layout.Read(target, targetSize) {
				return fmt.Errorf("[[%s]] differs from the other output for %s, in invocation %d", variable.Attribute, slotName(varying.Slot), i)
			}
			layout.Write(target, targetSize, bits)
		}
	}
	return nil
}
