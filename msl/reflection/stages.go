package reflection

import "github.com/spv2metal/spv2metal/msl"

// Tessellation describes a tessellation stage, or a vertex shader that feeds one, as msl.Tessellation does.
type Tessellation struct {
	Domain        msl.Domain `json:"domain,omitempty"`
	Spacing       string     `json:"spacing,omitempty"`
	Winding       string     `json:"winding,omitempty"`
	ControlPoints uint32     `json:"control_points,omitempty"`
	Input         *Record    `json:"input,omitempty"`
	PatchInput    *Record    `json:"patch_input,omitempty"`
	Output        *Record    `json:"output,omitempty"`
	PatchOutput   *Record    `json:"patch_output,omitempty"`
}

// Record is the layout of one element of a buffer between two stages.
type Record struct {
	Stride  uint32         `json:"stride"`
	Members []RecordMember `json:"members"`
}

// RecordMember is a variable, or a member of a block, in a record. It has BuiltIn or Location.
type RecordMember struct {
	BuiltIn   string  `json:"builtin,omitempty"`
	Location  *uint32 `json:"location,omitempty"`
	Component uint32  `json:"component,omitempty"`
	Offset    uint32  `json:"offset"`
	Size      uint32  `json:"size"`
}

// Mesh describes a mesh shader, and its payload a task shader too.
type Mesh struct {
	Topology      string `json:"topology,omitempty"`
	MaxVertices   uint32 `json:"max_vertices,omitempty"`
	MaxPrimitives uint32 `json:"max_primitives,omitempty"`
	PayloadSize   uint32 `json:"payload_size"`
}

func describeTessellation(t msl.Tessellation) Tessellation {
	return Tessellation{
		t.Domain, t.Spacing, t.Winding, t.ControlPoints,
		describeRecord(t.Input), describeRecord(t.PatchInput), describeRecord(t.Output), describeRecord(t.PatchOutput),
	}
}

func describeRecord(record msl.Record) *Record {
	if record.Stride == 0 {
		return nil
	}
	return &Record{record.Stride, mapSlice(record.Members, func(m msl.RecordMember) RecordMember {
		if m.IsBuiltIn {
			return RecordMember{BuiltIn: m.BuiltIn.String(), Offset: m.Offset, Size: m.Size}
		}
		return RecordMember{Location: &m.Location, Component: m.Component, Offset: m.Offset, Size: m.Size}
	})}
}
