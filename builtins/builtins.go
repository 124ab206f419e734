// Package builtins says what each SPIR-V BuiltIn is in Metal: an attribute, a value derived from others, or nothing.
package builtins

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/spv2metal/spv2metal/spirv"
)

// Row describes one BuiltIn. Aliases such as SubgroupEqMaskKHR have the same value, and so the same row.
type Row struct {
	BuiltIn spirv.BuiltIn
	// Name is what the output calls the value when the module does not name it.
	Name string
	// Type is the MSL type of the attribute or the derived value.
	Type string
	Uses []Use
	// Reason says why Metal has no such value. A row has either a reason or uses.
	Reason string
}

// Use is a built-in's meaning as an input or an output of some stages. It has an attribute, an expression or a note.
type Use struct {
	Stages Stages
	Output bool

	Attribute string
	// Expression is MSL in which $0 and $1 stand for the built-ins in From.
	Expression string
	From       []spirv.BuiltIn
	// Note says how the translation provides a value that is neither.
	Note string

	// MacOS and IOS are the first MSL versions that have it, such as 20100; 0 for every version.
	MacOS, IOS uint32
}

// Stages is a set of the stages that Metal can run.
type Stages uint8

// The stages.
const (
	Vertex Stages = 1 << iota
	TessellationControl
	TessellationEvaluation
	Fragment
	Compute
	Task
	Mesh
)

// StageOf returns the stage of an execution model, or the empty set if Metal has none for it.
func StageOf(model spirv.ExecutionModel) Stages {
	switch model {
	case spirv.ExecutionModelVertex:
		return Vertex
	case spirv.ExecutionModelTessellationControl:
		return TessellationControl
	case spirv.ExecutionModelTessellationEvaluation:
		return TessellationEvaluation
	case spirv.ExecutionModelFragment:
		return Fragment
	case spirv.ExecutionModelGLCompute:
		return Compute
	case spirv.ExecutionModelTaskEXT:
		return Task
	case spirv.ExecutionModelMeshEXT:
		return Mesh
	}
	return 0
}

// Lookup returns the row of a built-in, or nil if the grammar has no such value. Callers must not change it.
func Lookup(builtIn spirv.BuiltIn) *Row {
	index, found := sort.Find(len(rows), func(i int) int { return cmp.Compare(builtIn, rows[i].BuiltIn) })
	if !found {
		return nil
	}
	return &rows[index]
}

// All returns every row, by rising value.
func All() iter.Seq[Row] { return slices.Values(rows[:]) }

// Use returns what the built-in is in one stage and direction, or nil if Metal does not have it there.
func (r *Row) Use(model spirv.ExecutionModel, output bool) *Use {
	for i := range r.Uses {
		if use := &r.Uses[i]; use.Stages&StageOf(model) != 0 && use.Output == output {
			return use
		}
	}
	return nil
}
