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
type Values map[string][]byte

// StageCall is one run of a vertex or fragment function.
type StageCall struct {
	// Invocations come in quads for a fragment function: top left, top right, bottom left, bottom right.
	Invocations int
	// Helpers marks the fragments that only feed derivatives. It may be nil.
	Helpers  []bool
	Inputs   Values
	Bindings Bindings
}

// StageResult is what the invocations of a StageCall returned.
type StageResult struct {
	Outputs   Values
	Discarded []bool
}
