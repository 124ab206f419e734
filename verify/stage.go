package verify

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// CallResult is what a vertex or fragment shader returned on a device.
type CallResult struct {
	// Outputs is laid out as the interpreter's. It leaves out the outputs that the Metal function does not have.
	Outputs   interp.Values
	Discarded []bool
}

// CanCall reports whether the device can do a Call.
func (p *Pipeline) CanCall() bool {
	_, ok := p.pipeline.(metal.StageCaller)
	return ok
}

// Call runs a vertex or fragment shader as a function. The inputs and outputs of program, the same entry point in the
// interpreter, give the layout of the values.
func (p *Pipeline) Call(ctx context.Context, program *interp.Program, call interp.Call) (*CallResult, error) {
	caller, ok := p.pipeline.(metal.StageCaller)
	if !ok {
		return nil, ErrNoStageCalls
	}
	drawIndex := layout.Read(call.Inputs[interp.BuiltInSlot(spirv.BuiltInDrawIndex)], 4)
	bound, err := bind(p.entry, call.Resources, uint32(drawIndex))
	if err != nil {
		return nil, err
	}
	defer bound.readBack()
	inputs := metal.Values{}
	for _, variable := range p.entry.Inputs {
		if data := gatherInput(variable, program.Inputs(), call); data != nil {
			inputs[attributeKey(variable)] = data
		}
	}
	returned, err := caller.Call(ctx, metal.StageCall{
		Invocations: call.Invocations, Helpers: call.Helpers, Inputs: inputs, Bindings: bound.Bindings,
	})
	if err != nil {
		return nil, err
	}
	result := &CallResult{Outputs: interp.Values{}, Discarded: returned.Discarded}
	outputs := scatterer{program.Outputs(), call.Invocations, result.Outputs, map[outputComponent]bool{}}
	for _, variable := range p.entry.Outputs {
		if err := outputs.add(variable, returned.Outputs[attributeKey(variable)]); err != nil {
			return nil, err
		}
	}
	return result, nil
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

// gatherInput returns nil for a built-in that the interpreter takes no value for, which is then the device's to supply.
func gatherInput(variable msl.StageVariable, varyings []interp.Varying, call interp.Call) []byte {
	scalar, count := parseType(variable.Type)
	size := layout.Size(scalar)
	// A function may ask for the sample that it shades though the shader does not, and a call has only sample 0.
	data, found := make([]byte, call.Invocations*count*size), !variable.IsBuiltIn || variable.BuiltIn == spirv.BuiltInSampleId
	for component := range count {
		varying, place := findComponent(variable, component, varyings)
		if varying == nil {
			continue
		}
		found = true
		source, sourceSize := call.Inputs[varying.Slot], layout.Size(varying.Type)
		for i := range min(call.Invocations, len(source)/sourceSize/varying.Count) {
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
	varyings    []interp.Varying
	invocations int
	outputs     interp.Values
	filled      map[outputComponent]bool
}

type outputComponent struct {
	slot  interp.Slot
	place int
}

func (s scatterer) add(variable msl.StageVariable, data []byte) error {
	if len(data) == 0 || s.invocations == 0 {
		return nil
	}
	scalar, _ := parseType(variable.Type)
	size := layout.Size(scalar)
	if len(data)%(s.invocations*size) != 0 {
		return fmt.Errorf("the output [[%s]] is not of the type %s", variable.Attribute, variable.Type)
	}
	count := len(data) / s.invocations / size
	for component := range count {
		varying, place := findComponent(variable, component, s.varyings)
		if varying == nil {
			continue
		}
		targetSize := layout.Size(varying.Type)
		s.outputs[varying.Slot] = extend(s.outputs[varying.Slot], s.invocations*varying.Count*targetSize)
		// A clip distance is returned twice: for the clipper, and for the fragment function.
		isCopy := s.filled[outputComponent{varying.Slot, place}]
		s.filled[outputComponent{varying.Slot, place}] = true
		for i := range s.invocations {
			bits := convert(scalar, varying.Type, layout.Read(data[(i*count+component)*size:], size))
			target := s.outputs[varying.Slot][(i*varying.Count+place)*targetSize:]
			if isCopy && bits != layout.Read(target, targetSize) {
				return fmt.Errorf("[[%s]] differs from the other output for %s, in invocation %d", variable.Attribute, slotName(varying.Slot), i)
			}
			layout.Write(target, targetSize, bits)
		}
	}
	return nil
}
