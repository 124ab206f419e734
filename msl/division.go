package msl

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// Shaders divide by zero and then select another value, and GPUs let them. In C++ that is undefined behaviour, as is
// dividing the lowest integer by -1, so a divisor that might be either goes through a helper.
var guardedDivisions = [...]operation{
	0:                           {text: "@udiv($0, $1)", class: classPure, precedence: precPostfix, operands: unsigned, result: unsigned},
	spirv.OpSDiv - spirv.OpUDiv: {text: "@sdiv($0, $1)", class: classPure, precedence: precPostfix, operands: signed, result: signed},
	spirv.OpUMod - spirv.OpUDiv: {text: "@umod($0, $1)", class: classPure, precedence: precPostfix, operands: unsigned, result: unsigned},
	spirv.OpSRem - spirv.OpUDiv: {text: "@guarded_srem($0, $1)", class: classPure, precedence: precPostfix, operands: signed, result: signed},
	spirv.OpSMod - spirv.OpUDiv: {text: "@guarded_smod($0, $1)", class: classPure, precedence: precPostfix, operands: signed, result: signed},
}

func (t *translator) guardDivision(op *operation, divisor spirv.ID) *operation {
	if t.current.Op == spirv.OpSpecConstantOp || t.isSafeDivisor(divisor) {
		return op
	}
	for i := range guardedDivisions {
		if op == operations[spirv.OpUDiv+spirv.Op(i)] {
			return &guardedDivisions[i]
		}
	}
	return op
}

func (t *translator) isSafeDivisor(id spirv.ID) bool {
	if inst := t.m.Def(id); inst.Op == spirv.OpConstantComposite {
		return !slices.ContainsFunc(t.m.Args(inst), func(part spirv.ID) bool { return !t.isSafeDivisor(part) })
	}
	bits, ok := t.m.Literal(id)
	return ok && bits != 0 && int64(extend(bits, t.m.Type(id).Width, true)) != -1
}
