package msl

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// Shaders divide by zero and then select another value, and GPUs let them. In C++ that is undefined behaviour, as is
// dividing the lowest integer by -1, so a divisor that might be either goes through a helper.
var (
	guardedUDiv = operation{text: "@udiv($0, $1)", class: classPure, precedence: precPostfix, operands: unsigned, result: unsigned}
	guardedSDiv = operation{text: "@sdiv($0, $1)", class: classPure, precedence: precPostfix, operands: signed, result: signed}
	guardedUMod = operation{text: "@umod($0, $1)", class: classPure, precedence: precPostfix, operands: unsigned, result: unsigned}
	guardedSRem = operation{text: "@guarded_srem($0, $1)", class: classPure, precedence: precPostfix, operands: signed, result: signed}
	guardedSMod = operation{text: "@guarded_smod($0, $1)", class: classPure, precedence: precPostfix, operands: signed, result: signed}
)

func (t *translator) needsGuard(divisor spirv.ID) bool {
	return t.current.Op != spirv.OpSpecConstantOp && !t.isSafeDivisor(divisor)
}

func (t *translator) isSafeDivisor(id spirv.ID) bool {
	if inst := t.m.Def(id); inst.Op == spirv.OpConstantComposite {
		return !slices.ContainsFunc(t.m.Args(inst), func(part spirv.ID) bool { return !t.isSafeDivisor(part) })
	}
	bits, ok := t.m.Literal(id)
	return ok && bits != 0 && int64(extend(bits, t.m.Type(id).Width, true)) != -1
}
