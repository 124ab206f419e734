package inputs

import "github.com/spv2metal/spv2metal/spirv"

// The search counts work, not time, so that it repeats exactly. The unit is about one integer instruction in a subgroup.
const (
	costOfRun   = 800
	bytesFilled = 8   // for each unit, drawn or repeated: a long buffer also costs memory
	bytesCopied = 128 // for each unit
)

// stepCost estimates the cost of one step of the interpreter, as the mean over a module's instructions.
// Those in loops run far more often, so they weigh more.
func stepCost(module *spirv.Module) int64 {
	var cost, weights int64
	for _, function := range module.Functions {
		loopEnd := uint32(0)
		for index, block := range function.Blocks {
			if block.Continue != 0 {
				loopEnd = max(loopEnd, module.Index(block.Merge))
			}
			weight := int64(1)
			if uint32(index) < loopEnd {
				weight = 16
			}
			for i := block.First; i < block.End; i++ {
				cost, weights = cost+weight*instCost(module, &module.Insts[i]), weights+weight
			}
		}
	}
	return max((cost+weights/2)/max(weights, 1), 1)
}

func instCost(module *spirv.Module, inst *spirv.Inst) int64 {
	if inst.Type == 0 {
		return 1
	}
	result := module.Type(inst.Type)
	components := int64(max(result.Count, 1))
	switch op := inst.Op; {
	case op >= spirv.OpImageSampleImplicitLod && op <= spirv.OpImageSampleProjDrefExplicitLod:
		return 600
	case op >= spirv.OpImageFetch && op <= spirv.OpImageRead:
		return 40
	case op == spirv.OpExtInst, op >= spirv.OpMatrixTimesScalar && op <= spirv.OpDot:
		return 20 * components
	case result.Scalar == spirv.KindFloat && op >= spirv.OpFNegate && op <= spirv.OpVectorTimesScalar:
		return 6 * components
	}
	return components
}
