package metal

import "context"

// StageCaller is a Pipeline that can call a graphics function directly, with no rasterizer around it.
type StageCaller interface {
	Call(ctx context.Context, call StageCall) (StageResult, error)
}

// Values holds one stage input or output for each attribute, spelled as in the source without spaces:
// "attribute(0)", "user(locn1)", "color(0)", "color(0),index(1)", "position", "vertex_id", "depth".
// Each is a run of little-endian scalars of the declared type with no padding, invocation after invocation;
// a bool is one byte.
//
// Interpolation and other qualifiers are left out of the spelling, and a member with no attribute goes by its name.
// A vertex_value has three values for each invocation, and a control point attribute has StageCall.ControlPoints.
//
// Object and mesh functions have outputs for each threadgroup instead. An object function gives "payload", the bytes
// of its struct, and "threadgroups_per_grid". A mesh function takes one "payload" for the whole grid. It gives
// "primitive_count", "indices" (a byte each) and the attributes of its vertices and primitives, with room for as many
// as its mesh type allows.
type Values map[string][]byte

// StageCall is one run of a vertex, fragment, object or mesh function.
type StageCall struct {
	// Invocations come in quads for a fragment function: top left, top right, bottom left, bottom right.
	Invocations int
	// Helpers marks the fragments that only feed derivatives. It may be nil.
	Helpers  []bool
	Inputs   Values
	Bindings Bindings
	// ControlPoints is the size of the patch that a post-tessellation vertex function reads.
	ControlPoints int
	// Threadgroups and ThreadsPerThreadgroup take the place of Invocations for an object or mesh function, and for a
	// kernel with [[stage_in]], whose attributes have a value for each thread of the grid, row by row.
	Threadgroups, ThreadsPerThreadgroup Size
	// Origin is the [[grid_origin]] of such a kernel. Its [[grid_size]] is the whole grid.
	Origin [2]uint32
}

// StageResult is what the invocations of a StageCall returned.
type StageResult struct {
	Outputs   Values
	Discarded []bool
}
