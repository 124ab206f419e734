package msl

import "github.com/spv2metal/spv2metal/spirv"

// Result is a Metal source file and what a host needs to compile, bind and dispatch it.
type Result struct {
	Source string
	// Version is the lowest MSL version that compiles Source on Platform.
	Version  Version
	Platform Platform
	MathMode MathMode
	// PreserveInvariance says that a position is invariant, which holds only under the compile option of that name.
	PreserveInvariance bool
	// Logging says that the source prints, which needs the compile option enableLogging.
	Logging bool
	// SoftwareDoubles says that the source computes 64-bit floats with integers.
	SoftwareDoubles bool

	EntryPoints []EntryPoint
	// Constants are the specialization constants that the host can still set, by rising id.
	Constants []Constant
	// ArrayLengths gives the length of each array type in a buffer that a specialization constant sizes, with the
	// constants that Options.Spec leaves open at their defaults.
	ArrayLengths map[spirv.ID]uint32
}

// EntryPoint describes one Metal function.
type EntryPoint struct {
	Name     string // in the module
	Function string // in Source
	Stage    Stage

	// Resources are the descriptors and push constants that the entry point may bind, in (set, binding) order
	// with push constants last. Variables that share a binding and a kind are one resource, unless they are textures
	// of different types.
	Resources       []Resource
	ArgumentBuffers []ArgumentBuffer
	HiddenBuffers   []HiddenBuffer
	// FreeBuffers has bit N set if buffer slot N is left for vertex buffers.
	FreeBuffers uint32

	Inputs, Outputs []StageVariable

	Tessellation Tessellation
	Mesh         MeshOutputs

	// Threadgroup is the threads per threadgroup to dispatch, for the stages that have threadgroups.
	Threadgroup [3]Dimension
	// ThreadgroupMemory is the bytes that the function declares, with constants at their defaults.
	ThreadgroupMemory uint32
}

// Tessellation describes a tessellation stage, or a vertex shader that feeds one.
type Tessellation struct {
	// Domain, Spacing, Winding and ControlPoints are zero where neither the module nor the options give them.
	Domain        Domain
	Spacing       string // "equal", "fractional-even" or "fractional-odd"
	Winding       string // "clockwise" or "counterclockwise"
	ControlPoints uint32 // that a control shader makes

	// Input and Output lay out each control point in the hidden buffers; the other two each patch.
	Input, PatchInput, Output, PatchOutput Record
}

// Domain is the shape that is tessellated.
type Domain string

// The domains.
const (
	Triangle Domain = "triangle"
	Quad     Domain = "quad"
)

// Record is the layout of one element of a buffer between two stages.
type Record struct {
	Stride  uint32
	Members []RecordMember
}

// RecordMember is a variable, or a member of a block, with Metal's own layout inside it.
type RecordMember struct {
	IsBuiltIn           bool
	BuiltIn             spirv.BuiltIn
	Location, Component uint32
	Offset, Size        uint32
}

// MeshOutputs describes a mesh shader, and its payload a task shader too.
type MeshOutputs struct {
	Topology                   string // "point", "line" or "triangle"
	MaxVertices, MaxPrimitives uint32
	PayloadSize                uint32
}

// Dimension is one extent of a threadgroup.
type Dimension struct {
	Size uint32 // with constants at their defaults
	// Specialized says that the constant SpecID replaces Size when the host sets it.
	Specialized bool
	SpecID      uint32
	// Computed says that Size is worked out from constants. Fix those with Options.Spec to learn it for other values.
	Computed bool
}

// ResourceKind is a Vulkan descriptor type, or push constants.
type ResourceKind string

// The kinds of resource.
const (
	UniformBuffer         ResourceKind = "uniform-buffer"
	StorageBuffer         ResourceKind = "storage-buffer"
	PushConstants         ResourceKind = "push-constants"
	CombinedImageSampler  ResourceKind = "combined-image-sampler"
	SampledImage          ResourceKind = "sampled-image"
	StorageImage          ResourceKind = "storage-image"
	Sampler               ResourceKind = "sampler"
	UniformTexelBuffer    ResourceKind = "uniform-texel-buffer"
	StorageTexelBuffer    ResourceKind = "storage-texel-buffer"
	InputAttachment       ResourceKind = "input-attachment"
	AccelerationStructure ResourceKind = "acceleration-structure"
)

// Slot is an index into one of Metal's argument tables, or NoSlot.
type Slot int32

// NoSlot marks a table in which a resource has no place.
const NoSlot Slot = -1

// Resource is a descriptor, an array of descriptors, or the push constants.
type Resource struct {
	Name string // in the module: the variable's, or else its block's
	Kind ResourceKind
	Binding
	// Variable is the first variable that views the resource.
	Variable spirv.ID
	// Count is 1, the length of a fixed array, or 0 for a runtime array. An array takes consecutive slots.
	Count uint32
	// Used says that the entry point reaches the resource. The function declares no parameter for the others.
	Used bool
	// ReadOnly says that the module declares a storage buffer, storage image or storage texel buffer NonWritable.
	ReadOnly bool

	// Buffer, Texture and Sampler are the first slot in each table. In an argument buffer they are [[id(N)]]
	// indices instead, and index N is the 8 bytes at offset 8*N.
	Buffer, Texture, Sampler Slot
	// InArgumentBuffer is the slot of the argument buffer that holds the resource, or NoSlot.
	InArgumentBuffer Slot
	// TextureType is the MSL name of the texture's template, such as "texture2d" or "depthcube".
	TextureType string
	// SizeIndex is the first of Count entries of the HiddenBufferSizes buffer that must hold the resource's length
	// in bytes, or NoSlot. For a buffer bound directly it equals Buffer.
	SizeIndex Slot
	// OffsetIndex is the resource's first entry in the HiddenDynamicOffsets buffer, or NoSlot.
	OffsetIndex Slot
}

// ArgumentBuffer is a buffer of resources that the host encodes.
type ArgumentBuffer struct {
	Set  uint32
	Slot Slot
	// Length is one more than the highest [[id(N)]], so the buffer has 8*Length bytes.
	Length uint32
	// Tier is the lowest tier that can hold what the entry point uses.
	Tier ArgumentBufferTier
}

// HiddenKind names a buffer that the translation adds to the shader's own.
type HiddenKind string

// The hidden buffers, each with its default slot.
const (
	HiddenIndirectParameters  HiddenKind = "indirect-parameters"  // 29
	HiddenStageOutput         HiddenKind = "stage-output"         // 28
	HiddenPatchOutput         HiddenKind = "patch-output"         // 27
	HiddenTessellationFactors HiddenKind = "tessellation-factors" // 26
	HiddenBufferSizes         HiddenKind = "buffer-sizes"         // 25: one uint of bytes for each Resource.SizeIndex
	HiddenViewMask            HiddenKind = "view-mask"            // 24: two uints, the first view and the number of views
	HiddenDynamicOffsets      HiddenKind = "dynamic-offsets"      // 23: one uint of bytes for each Resource.OffsetIndex
	HiddenStageInput          HiddenKind = "stage-input"          // 22
	HiddenIndices             HiddenKind = "indices"              // 21
	HiddenPatchInput          HiddenKind = "patch-input"          // 20
	HiddenDrawIndex           HiddenKind = "draw-index"           // 19: one uint
)

// HiddenBuffer is a hidden buffer that the host must bind.
type HiddenBuffer struct {
	Kind HiddenKind
	Slot Slot
}

// StageVariable is one scalar or vector of a stage's inputs or outputs. Arrays, matrices and structs are split.
type StageVariable struct {
	Name      string // in Source
	Type      string // in Source, such as "float3"
	Attribute string // such as "attribute(0)", "user(locn1)", "color(0)" or "position"

	// IsBuiltIn chooses between BuiltIn and Location. For the varying of a clip or cull distance, Component is its index.
	IsBuiltIn                  bool
	BuiltIn                    spirv.BuiltIn
	Location, Component, Index uint32
}

// Constant is one SpecId.
type Constant struct {
	ID   uint32
	Name string // in the module
	// Type is the MSL scalar type that the host must give it. A double is set as the ulong of its bits.
	Type    string
	Default uint64 // bits
	// Macro, if not empty, is the preprocessor macro that sets the constant, because it sizes an array.
	// Otherwise it is [[function_constant(ID)]].
	Macro string
}
