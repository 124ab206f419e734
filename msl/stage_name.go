package msl

import (
	"math/bits"

	"github.com/spv2metal/spv2metal/builtins"
	"github.com/spv2metal/spv2metal/spirv"
)

// stageNames is in the order of the bits of builtins.Stages.
var stageNames = [...]Stage{Vertex, TessellationControl, TessellationEvaluation, Fragment, Compute, Task, Mesh}

// StageOf returns the stage of an execution model, or the empty Stage if Metal has none for it.
func StageOf(model spirv.ExecutionModel) Stage {
	if stage := builtins.StageOf(model); stage != 0 {
		return stageNames[bits.TrailingZeros8(uint8(stage))]
	}
	return ""
}

// UnmarshalText reads a stage's short name, in either case.
func (s *Stage) UnmarshalText(text []byte) error {
	index, err := chooseName("stage", stageNames[:], text)
	*s = stageNames[index]
	return err
}
