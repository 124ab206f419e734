package randspv

import "github.com/spv2metal/spv2metal/spirv"

var (
	wrappingOperations = []spirv.Op{
		spirv.OpIAdd, spirv.OpISub, spirv.OpIMul, spirv.OpBitwiseAnd, spirv.OpBitwiseOr, spirv.OpBitwiseXor,
	}
	shifts             = []spirv.Op{spirv.OpShiftLeftLogical, spirv.OpShiftRightLogical, spirv.OpShiftRightArithmetic}
	integerComparisons = []spirv.Op{
		spirv.OpIEqual, spirv.OpINotEqual,
		spirv.OpULessThan, spirv.OpULessThanEqual, spirv.OpUGreaterThan, spirv.OpUGreaterThanEqual,
		spirv.OpSLessThan, spirv.OpSLessThanEqual, spirv.OpSGreaterThan, spirv.OpSGreaterThanEqual,
	}
)

func (g *generator) integerExpression(t *typ) value {
	operand := func() spirv.ID { return g.operand(g.anySign(t)) }
	switch g.IntN(16) {
	case 0:
		return g.emit(oneOf(g, spirv.OpSNegate, spirv.OpNot), t, operand())
	case 1, 2:
		count := g.masked(g.anyInteger(t.lanes()), uint64(t.width-1))
		return g.emit(oneOf(g, shifts...), t, operand(), count.id)
	case 3, 4:
		return g.division(t)
	case 5, 6:
		return g.resize(g.anyValue(g.anyInteger(t.lanes())), t)
	case 7:
		return g.bitcast(t)
	case 8:
		return g.extended(oneOf(g, spirv.GLSLSMin, spirv.GLSLSMax, spirv.GLSLUMin, spirv.GLSLUMax), t, operand(), operand())
	case 9:
		return g.clampOrSign(t)
	case 10:
		return g.resize(g.bitOperation(g.vector(g.integer(32, t.signed), t.lanes())), t)
	case 11:
		return g.extendedArithmetic(t)
	}
	return g.emit(oneOf(g, wrappingOperations...), t, operand(), operand())
}

func (g *generator) masked(t *typ, mask uint64) value {
	return g.emit(spirv.OpBitwiseAnd, t, g.operand(g.anySign(t)), g.constant(t, mask).id)
}

func (g *generator) unsigned(t *typ) *typ { return g.vector(g.integer(t.width, false), t.lanes()) }

// anyResize returns a conversion that may give type t.
func (g *generator) anyResize(t *typ) spirv.Op {
	if t.signed || g.oneIn(2) {
		return spirv.OpSConvert
	}
	return spirv.OpUConvert
}

// resize converts between integer types of the same number of lanes.
func (g *generator) resize(v value, t *typ) value {
	switch {
	case v.typ == t:
		return v
	case v.width == t.width:
		return g.emit(spirv.OpBitcast, t, v.id)
	}
	return g.emit(g.anyResize(t), t, v.id)
}

// division keeps the divisor from 0 and -1.
func (g *generator) division(t *typ) value {
	top := uint64(1) << (t.width - 1)
	force := func(t *typ, keep, set uint64) spirv.ID {
		return g.emit(spirv.OpBitwiseOr, t, g.masked(t, keep).id, g.constant(t, set).id).id
	}
	size := oneOf(g, 15, top-1)
	if g.oneIn(2) {
		unsigned := g.unsigned(t)
		return g.resize(g.emit(oneOf(g, spirv.OpUDiv, spirv.OpUMod), unsigned, g.operand(unsigned), force(unsigned, size|top, 1)), t)
	}
	// Vulkan leaves the remainder of a negative number undefined, but SPIR-V defines it, and shaders rely on that.
	op, dividend := oneOf(g, spirv.OpSDiv, spirv.OpSRem, spirv.OpSMod), g.operand(g.anySign(t))
	if g.oneIn(2) {
		return g.emit(op, t, dividend, force(g.anySign(t), size, 1))
	}
	return g.emit(op, t, dividend, force(g.anySign(t), size&^1, ^size))
}

// bitcast regroups the bits of other integers.
func (g *generator) bitcast(t *typ) value {
	bits := t.width * t.lanes()
	width := oneOf(g, 8, 16, 32, 64)
	if width == t.width || bits%width != 0 || bits/width > 4 {
		return g.emit(spirv.OpBitcast, t, g.operand(g.vector(g.integer(t.width, !t.signed), t.lanes())))
	}
	return g.emit(spirv.OpBitcast, t, g.operand(g.vector(g.integer(width, g.oneIn(2)), bits/width)))
}

func (g *generator) clampOrSign(t *typ) value {
	x := g.operand(g.anySign(t))
	if g.oneIn(2) {
		return g.extended(oneOf(g, spirv.GLSLSAbs, spirv.GLSLSSign), t, x)
	}
	clamp, larger := spirv.GLSLUClamp, spirv.GLSLUMax
	if g.oneIn(2) {
		clamp, larger = spirv.GLSLSClamp, spirv.GLSLSMax
	}
	low := g.operand(g.anySign(t))
	return g.extended(clamp, t, x, low, g.extended(larger, g.anySign(t), low, g.operand(t)).id)
}

// bitOperation takes a 32-bit type, the only width at which Vulkan has these.
func (g *generator) bitOperation(t *typ) value {
	field := func() (offset, count spirv.ID) {
		if g.oneIn(3) {
			start := oneOf(g, 0, 32, g.IntN(32))
			return g.index(start).id, g.index(32 - start).id
		}
		return g.masked(g.anyInteger(1), 15).id, g.masked(g.anyInteger(1), 17).id
	}
	switch g.IntN(5) {
	case 0:
		return g.emit(spirv.OpBitCount, t, g.operand(g.anySign(t)))
	case 1:
		return g.emit(spirv.OpBitReverse, t, g.operand(t))
	case 2:
		offset, count := field()
		return g.emit(spirv.OpBitFieldInsert, t, g.operand(t), g.operand(t), offset, count)
	case 3:
		offset, count := field()
		return g.emit(oneOf(g, spirv.OpBitFieldSExtract, spirv.OpBitFieldUExtract), t, g.operand(t), offset, count)
	}
	return g.extended(oneOf(g, spirv.GLSLFindILsb, spirv.GLSLFindSMsb, spirv.GLSLFindUMsb), t, g.operand(g.anySign(t)))
}

func (g *generator) extendedArithmetic(t *typ) value {
	op := oneOf(g, spirv.OpIAddCarry, spirv.OpISubBorrow, spirv.OpUMulExtended, spirv.OpSMulExtended)
	half := g.unsigned(t)
	if op == spirv.OpSMulExtended {
		half = t
	}
	pair := g.emit(op, g.structure(half, half), g.operand(half), g.operand(half))
	return g.resize(g.emit(spirv.OpCompositeExtract, half, pair.id, uint32(oneOf(g, 0, 1, 1))), t)
}

func (g *generator) boolExpression(t *typ) value {
	switch g.IntN(10) {
	case 0:
		return g.emit(spirv.OpLogicalNot, t, g.operand(t))
	case 1:
		op := oneOf(g, spirv.OpLogicalAnd, spirv.OpLogicalOr, spirv.OpLogicalEqual, spirv.OpLogicalNotEqual)
		return g.emit(op, t, g.operand(t), g.operand(t))
	case 2:
		compared := g.vector(g.float(g.floatWidth), t.lanes())
		return g.emit(oneOf(g, floatComparisons...), t, g.operand(compared), g.operand(compared))
	case 3:
		if t.lanes() == 1 {
			return g.emit(oneOf(g, spirv.OpAny, spirv.OpAll), t, g.operand(g.vector(t, g.lanes)))
		}
	}
	compared := g.anyInteger(t.lanes())
	return g.emit(oneOf(g, integerComparisons...), t, g.operand(compared), g.operand(g.anySign(compared)))
}
