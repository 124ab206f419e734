package msl

import "github.com/spv2metal/spv2metal/spirv"

var stageNames = [...]Stage{Vertex, TessellationControl, TessellationEvaluation, Fragment, Compute, Task, Mesh}

// StageOf returns the stage of an execution model, or the empty Stage if Metal has none for it.
func StageOf(model spirv.ExecutionModel) Stage {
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
	default:
		return ""
	}
}

// UnmarshalText reads a stage's short name, in either case.
func (s *Stage) UnmarshalText(text []byte) error {
	index, err := chooseName("stage", stageNames[:], text)
	*s = stageNames[index]
	return err
}
