package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// runMesh runs a task or mesh shader, and stands in for the other of the two.
func (c check) runMesh(ctx context.Context, pipeline *Pipeline, input *inputs.Case, resources interp.Resources) (*Difference, error) {
	groups := input.Groups
	call := metal.StageCall{
		Threadgroups: metal.Size3D(int(groups[0]), int(groups[1]), int(groups[2])), ThreadsPerThreadgroup: pipeline.threadgroup,
	}
	_, payload := layout.Payload(c.module, input.Program)
	if c.entry.Stage == msl.Mesh {
		data := make([]byte, c.entry.Mesh.PayloadSize)
		for _, scalar := range payload {
			size := layout.Size(scalar.Type)
			data = extend(data, scalar.Offset+size)
			copy(data[scalar.Offset:], input.Payload[scalar.Packed:][:size])
		}
		call.Inputs = metal.Values{"payload": data}
	}
	returned, err := pipeline.call(ctx, call, resources, nil, nil)
	if err != nil {
		return nil, err
	}
	if c.entry.Stage == msl.Task {
		return compareTasks(input.Result.Meshes, payload, returned.Outputs), nil
	}
	got, err := c.meshOutputs(input, returned.Outputs)
	if err != nil {
		return nil, err
	}
	return cmp.Or(
		compareCounts(input.Result.Meshes, "the primitive count", returned.Outputs["primitive_count"], func(mesh *interp.Mesh) []uint32 {
			return []uint32{mesh.Primitives}
		}),
		compareOutputs(c.module, input, stageOutputs{values: got}, c.Translation),
	), nil
}

func compareCounts(meshes []interp.Mesh, path string, data []byte, counts func(*interp.Mesh) []uint32) *Difference {
	for group := range meshes {
		want := counts(&meshes[group])
		got := make([]uint32, len(want))
		for i := range got {
			got[i] = uint32(layout.Read(data[min(4*(group*len(got)+i), len(data)):], 4))
		}
		if !meshes[group].Open && !slices.Equal(got, want) {
			return &Difference{Path: path, Place: fmt.Sprintf("workgroup %d", group), Reference: fmt.Sprint(want), Device: fmt.Sprint(got)}
		}
	}
	return nil
}

func compareTasks(tasks []interp.Mesh, payload []layout.PayloadScalar, returned metal.Values) *Difference {
	size := len(returned["payload"]) / max(len(tasks), 1)
	for group, task := range tasks {
		packed := make([]byte, len(task.Payload.Data))
		for _, scalar := range payload {
			if end := scalar.Offset + layout.Size(scalar.Type); end <= size && scalar.Packed < len(packed) {
				copy(packed[scalar.Packed:], returned["payload"][group*size:][scalar.Offset:end])
			}
		}
		if found := compareScalars(task.Payload.Scalars, packed); found.count > 0 {
			scalar := payload[slices.IndexFunc(payload, func(s layout.PayloadScalar) bool { return s.Packed == found.Offset })]
			return found.describe("the payload", fmt.Sprintf("byte %d, workgroup %d", scalar.Offset, group), scalar.Type, packed)
		}
	}
	return compareCounts(tasks, "the grid of meshes", returned["threadgroups_per_grid"], func(task *interp.Mesh) []uint32 { return task.Groups[:] })
}

// meshOutputs lays out the vertices and primitives of each threadgroup as the interpreter does.
func (c check) meshOutputs(input *inputs.Case, returned metal.Values) (interp.Values, error) {
	variables, varyings := slices.Clone(c.entry.Outputs), input.Program.Outputs()
	lengths := map[interp.Slot]int{}
	for i := range varyings {
		// Each vertex or primitive then counts as an invocation.
		varying := &varyings[i]
		lengths[varying.Slot], varying.Elements = max(varying.Elements, 1), 0
		if inputs.IsIndices(varying.Slot) {
			typ := fmt.Sprint("uchar", varying.Count)
			variables = append(variables, msl.StageVariable{Type: typ, Attribute: "indices", IsBuiltIn: true, BuiltIn: varying.Slot.BuiltIn})
		}
	}
	groups, outputs := len(input.Result.Meshes), newScatterer(varyings)
	for _, variable := range variables {
		varying, _ := findComponent(variable, 0, varyings)
		if varying == nil {
			continue
		}
		scalar, count := parseType(variable.Type)
		if variable.Attribute == "clip_distance" {
			count = varying.Count
		}
		// The shader's array need not be as long as the mesh allows.
		all, wanted := returned[attributeKey(variable)], lengths[varying.Slot]*count*layout.Size(scalar)
		data := make([]byte, groups*wanted)
		for group := range groups {
			copy(data[group*wanted:][:wanted], all[group*len(all)/groups:(group+1)*len(all)/groups])
		}
		if err := outputs.add(variable, data, groups*lengths[varying.Slot]); err != nil {
			return nil, err
		}
	}
	return outputs.values, nil
}
