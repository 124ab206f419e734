package spirv

// Parse refuses a module that passes one of these limits. They bound the time, memory and stack of everything that
// reads a Module, and lie well above what real shaders need.
const (
	// MaxSize is the largest binary, in bytes.
	MaxSize = 24 << 20
	// MaxID is the largest id, as in the specification's universal limits.
	MaxID = 1<<22 - 2
	// MaxSpareIDs is how far the largest id may exceed the binary's length in words, since tables are indexed by id.
	MaxSpareIDs = 1 << 18
	// MaxDecorations is the most decorations on one id or member.
	MaxDecorations = 128
	// MaxGroupDecorations is the most decorations that decoration groups may expand to.
	MaxGroupDecorations = 1 << 18
	// MaxEntryPoints is the most entry points.
	MaxEntryPoints = 1024
	// MaxModes is the most execution modes of one entry point.
	MaxModes = 128
	// MaxControlNesting is the deepest nesting of selections and loops, as in the specification's universal limits.
	MaxControlNesting = 1023
	// MaxCallDepth is the longest chain of calls.
	MaxCallDepth = 256
	// MaxTypeNesting is the deepest nesting of types.
	MaxTypeNesting = 255
	// MaxTypeExpansion is the most types that one type may unfold into: each use of a struct counts all of its
	// members again, and an array counts its element once.
	MaxTypeExpansion = 1 << 17
)
