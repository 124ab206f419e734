package msl

import (
	"math"
	"strconv"

	"github.com/spv2metal/spv2metal/spirv"
)

// Metal has no double. A ulong holds its bits, so whatever only moves a double treats it as an integer, and the
// functions in helpers/double*.metal do the rest. A matrix of doubles is an array of columns.

// isDouble reports whether a type is a 64-bit float, or a vector or matrix of them.
func isDouble(typ *spirv.Type) bool { return typ.Width == 64 && typ.Scalar == spirv.KindFloat }

// useDouble notes that the output mentions a type made of doubles.
func (t *translator) useDouble(typ *spirv.Type) {
	if typ.Kind == spirv.KindCooperativeMatrix {
		t.refuse("cooperative matrices of 64-bit floats are not supported")
	}
	t.require(since{Version23, Version23}, "a 64-bit float")
	t.result.SoftwareDoubles = true
}

// computesOnDoubles reports whether an instruction with that ordinary row would take the bits of a double for an integer.
func (t *translator) computesOnDoubles(inst *spirv.Inst, ordinary *operation) bool {
	if ordinary.class == classUnsupported || ordinary.flags&movesBits != 0 ||
		ordinary.family != familyTemplate && ordinary.family != familySplit && ordinary.family != familySubgroup {
		return false
	}
	args := t.m.Args(inst)
	return isDouble(t.m.Type(inst.Type)) || len(args) > 0 && isDouble(t.m.Type(args[len(args)-1]))
}

// doubleOperation returns the row of an instruction in a module that has doubles.
func (t *translator) doubleOperation(inst *spirv.Inst, ordinary *operation) *operation {
	if !t.computesOnDoubles(inst, ordinary) {
		return ordinary
	}
	if inst.Op == spirv.OpExtInst {
		return t.extendedDoubleOperation(t.m.Type(inst.Type), t.m.Args(inst))
	}
	if inst.Op == spirv.OpFmaKHR {
		return doubleGLSLOperations[spirv.GLSLFma]
	}
	op := row(doubleOperations[:], uint32(inst.Op))
	if op.class == classUnsupported && ordinary.effects&effectCooperates != 0 {
		return ordinary // it only carries the value to another lane
	}
	return op
}

func (t *translator) extendedDoubleOperation(typ *spirv.Type, args []uint32) *operation {
	isRefract := spirv.GLSLOp(args[1]) == spirv.GLSLRefract
	switch {
	case t.m.ExtSet(args[0]) == spirv.ExtAMDTrinaryMinMax:
		return row(doubleTrinaryOperations[:], args[1])
	case isRefract && !isDouble(typ):
		return &unsupportedOperation
	case isRefract && !isDouble(t.m.Type(args[len(args)-1])):
		return &refractByNarrowRatio
	}
	return row(doubleGLSLOperations[:], args[1])
}

// convertDouble prints an OpFConvert to or from doubles.
func (t *translator) convertDouble(typ *spirv.Type, id spirv.ID, mode spirv.FPRoundingMode) {
	switch {
	case isDouble(typ):
		t.helper("f64_from_" + t.scalarName(t.m.Type(id)))
	case mode == spirv.FPRoundingModeRTE:
		t.helper("f64_to_" + t.scalarName(typ))
	case mode == spirv.FPRoundingModeRTZ && !typ.BFloat:
		t.helper("f64_to_" + t.scalarName(typ) + "_rtz")
	default:
		t.refuse("rounding mode %v is not supported from a 64-bit float to %s", mode, t.scalarName(typ))
	}
	t.parenthesized(id)
}

// doubleLiteral prints the bits, and the number for those who read them.
func (t *translator) doubleLiteral(typ *spirv.Type, bits uint64) {
	t.useDouble(typ)
	t.integerLiteral(bits, 64, false, precPostfix)
	if bits != 0 {
		t.print(" /* ")
		t.out = strconv.AppendFloat(t.out, math.Float64frombits(bits), 'g', -1, 64)
		t.print(" */")
	}
}

// doubleIdentity returns the bits of the value that leaves the other operand of a reduction unchanged.
func doubleIdentity(op *operation) uint64 {
	switch op.text {
	case "f64_product":
		return math.Float64bits(1)
	case "f64_least":
		return math.Float64bits(math.Inf(1))
	case "f64_greatest":
		return math.Float64bits(math.Inf(-1))
	}
	return 0
}
