package reflection

import (
	"strconv"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/msl/metallib"
)

// Library says how to compile the source. The fields mean what they do in msl.Result.
type Library struct {
	Version            msl.Version  `json:"version"`
	Platform           string       `json:"platform"` // "macos" or "ios"
	MathMode           msl.MathMode `json:"math_mode"`
	PreserveInvariance bool         `json:"preserve_invariance"`
	Logging            bool         `json:"logging"`
	SoftwareDoubles    bool         `json:"software_doubles"`
	CompilerFlags      []string     `json:"compiler_flags"`
	Constants          []Constant   `json:"constants"`
}

// Constant is a specialization constant that the host can still set: through Macro if it has one, and otherwise as
// the function constant ID.
type Constant struct {
	ID          uint32 `json:"id"`
	Name        string `json:"name"`
	Type        string `json:"type"`
	DefaultBits string `json:"default_bits"` // hexadecimal, because JSON readers round large integers
	Macro       string `json:"macro,omitempty"`
}

// Function says how to bind and run one Metal function. The fields mean what they do in msl.EntryPoint.
type Function struct {
	Function            string           `json:"function"`
	ThreadgroupSize     []uint32         `json:"threadgroup_size,omitempty"` // with constants at their defaults
	ThreadgroupComputed bool             `json:"threadgroup_size_is_computed,omitempty"`
	ThreadgroupMemory   uint32           `json:"threadgroup_memory,omitempty"`
	Resources           []Resource       `json:"resources"`
	ArgumentBuffers     []ArgumentBuffer `json:"argument_buffers"`
	HiddenBuffers       []HiddenBuffer   `json:"hidden_buffers"`
	FreeBuffers         []msl.Slot       `json:"free_buffers"`
	Inputs              []StageVariable  `json:"inputs"`
	Outputs             []StageVariable  `json:"outputs"`
	Tessellation        Tessellation     `json:"tessellation,omitzero"`
	Mesh                Mesh             `json:"mesh,omitzero"`
}

// Resource is a descriptor, an array of descriptors, or the push constants, which have no set or binding.
type Resource struct {
	Name        string           `json:"name"`
	Kind        msl.ResourceKind `json:"kind"`
	Set         *uint32          `json:"set,omitempty"`
	Binding     *uint32          `json:"binding,omitempty"`
	Count       uint32           `json:"count"`
	ReadOnly    bool             `json:"readonly,omitempty"`
	TextureType string           `json:"texture_type,omitempty"`
	Slots
}

// Slots is where a resource goes. A nil field stands for msl.NoSlot.
type Slots struct {
	Used           bool      `json:"used"`
	Buffer         *msl.Slot `json:"buffer,omitempty"`
	Texture        *msl.Slot `json:"texture,omitempty"`
	Sampler        *msl.Slot `json:"sampler,omitempty"`
	ArgumentBuffer *msl.Slot `json:"argument_buffer,omitempty"`
	SizeIndex      *msl.Slot `json:"size_index,omitempty"`
	OffsetIndex    *msl.Slot `json:"offset_index,omitempty"`
}

// ArgumentBuffer is a buffer of resources that the host encodes.
type ArgumentBuffer struct {
	Set    uint32                 `json:"set"`
	Buffer msl.Slot               `json:"buffer"`
	Length uint32                 `json:"length"`
	Tier   msl.ArgumentBufferTier `json:"tier"`
}

// HiddenBuffer is a buffer that the translation added.
type HiddenBuffer struct {
	Kind   msl.HiddenKind `json:"kind"`
	Buffer msl.Slot       `json:"buffer"`
}

// StageVariable is one scalar or vector of a stage's inputs or outputs. It has BuiltIn or Location.
type StageVariable struct {
	Name      string  `json:"name"`
	Type      string  `json:"type"`
	Attribute string  `json:"attribute"`
	BuiltIn   string  `json:"builtin,omitempty"`
	Location  *uint32 `json:"location,omitempty"`
	Component uint32  `json:"component,omitempty"`
	Index     uint32  `json:"index,omitempty"`
}

// mapSlice never returns nil, so that an empty list is [] and not null.
func mapSlice[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i := range from {
		to[i] = convert(from[i])
	}
	return to
}

func describeLibrary(result *msl.Result) Library {
	platform := "macos"
	if result.Platform == msl.IOS {
		platform = "ios"
	}
	return Library{
		Version:            result.Version,
		Platform:           platform,
		MathMode:           result.MathMode,
		PreserveInvariance: result.PreserveInvariance,
		Logging:            result.Logging,
		SoftwareDoubles:    result.SoftwareDoubles,
		CompilerFlags:      metallib.Flags(result),
		Constants: mapSlice(result.Constants, func(c msl.Constant) Constant {
			return Constant{c.ID, c.Name, c.Type, "0x" + strconv.FormatUint(c.Default, 16), c.Macro}
		}),
	}
}

func describeEntryPoint(entry msl.EntryPoint) EntryPoint {
	described := EntryPoint{Name: entry.Name, Mode: entry.Stage, Metal: Function{
		Function:          entry.Function,
		ThreadgroupMemory: entry.ThreadgroupMemory,
		Resources:         mapSlice(entry.Resources, describeResource),
		ArgumentBuffers: mapSlice(entry.ArgumentBuffers, func(b msl.ArgumentBuffer) ArgumentBuffer {
			return ArgumentBuffer{b.Set, b.Slot, b.Length, b.Tier}
		}),
		HiddenBuffers: mapSlice(entry.HiddenBuffers, func(b msl.HiddenBuffer) HiddenBuffer {
			return HiddenBuffer{b.Kind, b.Slot}
		}),
		FreeBuffers:  []msl.Slot{},
		Inputs:       mapSlice(entry.Inputs, describeStageVariable),
		Outputs:      mapSlice(entry.Outputs, describeStageVariable),
		Tessellation: describeTessellation(entry.Tessellation),
		Mesh:         Mesh(entry.Mesh),
	}}
	for slot := range msl.Slot(32) {
		if entry.FreeBuffers>>slot&1 != 0 {
			described.Metal.FreeBuffers = append(described.Metal.FreeBuffers, slot)
		}
	}
	if entry.Threadgroup[0].Size != 0 || entry.Threadgroup[0].Specialized {
		described.Metal.ThreadgroupSize = mapSlice(entry.Threadgroup[:], func(d msl.Dimension) uint32 { return d.Size })
	}
	if entry.Stage == msl.Compute || entry.Stage == msl.Task || entry.Stage == msl.Mesh {
		for _, dimension := range entry.Threadgroup {
			described.Metal.ThreadgroupComputed = described.Metal.ThreadgroupComputed || dimension.Computed
			if dimension.Specialized {
				dimension.Size = dimension.SpecID
			}
			described.WorkgroupSize = append(described.WorkgroupSize, dimension.Size)
			described.WorkgroupSizeIsSpecID = append(described.WorkgroupSizeIsSpecID, dimension.Specialized)
		}
	}
	return described
}

func describeResource(r msl.Resource) Resource {
	slot := func(s msl.Slot) *msl.Slot {
		if s == msl.NoSlot {
			return nil
		}
		return &s
	}
	described := Resource{
		Name: r.Name, Kind: r.Kind, Count: r.Count, ReadOnly: r.ReadOnly, TextureType: r.TextureType,
		Slots: Slots{
			Used: r.Used, Buffer: slot(r.Buffer), Texture: slot(r.Texture), Sampler: slot(r.Sampler),
			ArgumentBuffer: slot(r.InArgumentBuffer), SizeIndex: slot(r.SizeIndex), OffsetIndex: slot(r.OffsetIndex),
		},
	}
	if r.Kind != msl.PushConstants {
		described.Set, described.Binding = &r.Set, &r.Binding.Binding
	}
	return described
}

func describeStageVariable(v msl.StageVariable) StageVariable {
	described := StageVariable{Name: v.Name, Type: v.Type, Attribute: v.Attribute}
	if v.IsBuiltIn {
		described.BuiltIn = v.BuiltIn.String()
	} else {
		described.Location, described.Component, described.Index = &v.Location, v.Component, v.Index
	}
	return described
}
