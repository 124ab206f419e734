package msl

// Options control a translation. The zero value translates every entry point for macOS, with slots in
// (set, binding) order, at the lowest MSL version that is correct.
type Options struct {
	// Entry and Stage narrow the output to the entry points of that name and of that stage.
	Entry string
	Stage Stage
	// Renames give entry points other Metal function names.
	Renames []Rename

	// MaxVersion is a ceiling: a feature that needs a later version is an error. Zero means no ceiling.
	MaxVersion Version
	Platform   Platform

	// Spec fixes specialization constants: each SpecId maps to the bits of its value. The others stay
	// function constants or macros.
	Spec map[uint32]uint64

	// SlotOrder chooses how resources get their slots; SlotMap overrides it for the resources that it lists.
	SlotOrder SlotOrder
	SlotMap   *SlotMap
	// HiddenSlots moves hidden buffers from their default slots.
	HiddenSlots map[HiddenKind]uint32

	// ArgumentBuffers, if not zero, puts descriptor set N in an argument buffer at [[buffer(N)]].
	ArgumentBuffers ArgumentBufferTier
	// DynamicOffsets lists the buffers in argument buffers that take an offset from the HiddenDynamicOffsets buffer.
	DynamicOffsets []Binding

	// FlipVertexY negates the y of the position that the last stage before the rasterizer writes.
	FlipVertexY bool
	// FixupClipSpace maps that position's depth from OpenGL's [-w, w] to Metal's [0, w].
	FixupClipSpace bool
	// VertexForTessellation turns vertex shaders into the kernels that feed a tessellation control stage.
	VertexForTessellation bool
	// IndexBits is 16 or 32 if such a kernel serves indexed draws, and must look VertexIndex up in HiddenIndices.
	IndexBits int
	// Domain is for a tessellation stage whose own module does not give one.
	Domain Domain
	// PreviousStage makes a tessellation stage read the records that this entry point writes. The default is the
	// module's own vertex or control shader, if it has exactly one. With neither, reading a record is an error.
	PreviousStage *EntryPoint
	// PreviousStageMatches lifts that error: it asserts that the unknown stage writes exactly the variables that this
	// one declares and the built-ins that it uses. Its Tessellation.Output must then equal this one's Input.
	PreviousStageMatches bool
	// Multiview draws each view as an instance that goes to its own layer. Without it ViewIndex is 0.
	Multiview bool
	// FramebufferFetch reads input attachments from the color attachments instead of from textures.
	FramebufferFetch bool
	// PadFragmentOutputs widens every color output to four components.
	PadFragmentOutputs bool

	// BoundsChecks gives out-of-range accesses the results of robustBufferAccess2 and robustImageAccess2.
	BoundsChecks bool
	// LineDirectives emits #line wherever the module has source lines.
	LineDirectives bool
}

// Rename gives the entry point From the Metal name To. An empty Stage matches every stage.
type Rename struct {
	From, To string
	Stage    Stage
}

// Binding is a descriptor's place in a Vulkan pipeline layout.
type Binding struct{ Set, Binding uint32 }

// ArgumentBufferTier is the hardware support that argument buffers may rely on.
type ArgumentBufferTier uint8

// The tiers. Tier 1 cannot hold writable textures or runtime arrays.
const (
	NoArgumentBuffers ArgumentBufferTier = iota
	ArgumentBuffersTier1
	ArgumentBuffersTier2
)
