package msl

import "github.com/spv2metal/spv2metal/spirv"

// evaluate returns the bits of a scalar constant, with the options' values or else the defaults. Layout and
// reflection need that for integers; the output itself keeps the expressions.
func (t *translator) evaluate(id spirv.ID) uint64 {
	if bits, ok := t.m.Literal(id); ok {
		return bits
	}
	typ := t.m.Type(id)
	if bits, ok := t.m.SpecDefault(id); ok {
		if specID, ok := t.m.Decoration(id, spirv.DecorationSpecId); ok {
			if fixed, ok := t.options.Spec[specID]; ok {
				bits = fixed
			}
		}
		if typ.Kind == spirv.KindBool {
			return truth(bits != 0)
		}
		return extend(bits, typ.Width, false)
	}
	bits, ok := t.evaluated[id]
	if !ok {
		bits = extend(t.evaluateComponent(id, 0), typ.Width, false)
		if t.evaluated == nil {
			t.evaluated = make(map[spirv.ID]uint64)
		}
		t.evaluated[id] = bits
	}
	return bits
}

func (t *translator) evaluateComponent(id spirv.ID, component uint32) uint64 {
	inst := t.m.Def(id)
	args := t.m.Args(inst)
	if inst.Op == spirv.OpUndef || inst.Op == spirv.OpConstantNull {
		return 0
	}
	if t.m.Type(id).Kind == spirv.KindVector {
		if part, rest := t.foldExtract(id, []uint32{component}); len(rest) == 0 {
			return t.evaluate(part)
		}
	} else if inst.Op == spirv.OpSpecConstantOp {
		switch op := spirv.Op(args[0]); op {
		case spirv.OpCompositeExtract:
			if part, rest := t.foldExtract(args[1], args[2:]); len(rest) == 0 {
				return t.evaluate(part)
			} else if len(rest) == 1 {
				return t.evaluateComponent(part, rest[0])
			}
		case spirv.OpSelect:
			return t.evaluate(args[3-t.evaluate(args[1])])
		default:
			if bits, ok := t.evaluateOperation(op, args[1], args[len(args)-1]); ok {
				return bits
			}
		}
	}
	t.current = *inst
	t.refuse("a length or size depends on a constant that is not computed from integer scalars")
	return 0
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// evaluateOperation computes a unary or binary operation in 64 bits. What SPIR-V leaves undefined gives 0.
func (t *translator) evaluateOperation(op spirv.Op, left, right spirv.ID) (bits uint64, ok bool) {
	a, b := t.evaluate(left), t.evaluate(right)
	x, y := int64(extend(a, t.m.Type(left).Width, true)), int64(extend(b, t.m.Type(right).Width, true))
	switch op {
	case spirv.OpUDiv, spirv.OpSDiv, spirv.OpUMod, spirv.OpSRem, spirv.OpSMod:
		return evaluateDivision(op, a, b, x, y), true
	case spirv.OpUConvert:
		return a, true
	case spirv.OpSConvert:
		return uint64(x), true
	case spirv.OpSNegate:
		return -a, true
	case spirv.OpNot, spirv.OpLogicalNot:
		return ^a, true
	case spirv.OpIAdd:
		return a + b, true
	case spirv.OpISub:
		return a - b, true
	case spirv.OpIMul:
		return a * b, true
	case spirv.OpShiftLeftLogical:
		return a << b, true
	case spirv.OpShiftRightLogical:
		return a >> b, true
	case spirv.OpShiftRightArithmetic:
		return uint64(x >> b), true
	case spirv.OpBitwiseOr, spirv.OpLogicalOr:
		return a | b, true
	case spirv.OpBitwiseAnd, spirv.OpLogicalAnd:
		return a & b, true
	case spirv.OpBitwiseXor:
		return a ^ b, true
	}
	holds, ok := evaluateComparison(op, a, b, x, y)
	return truth(holds), ok
}

func evaluateDivision(op spirv.Op, a, b uint64, x, y int64) uint64 {
	switch {
	case b == 0:
		return 0
	case op == spirv.OpUDiv:
		return a / b
	case op == spirv.OpUMod:
		return a % b
	case op == spirv.OpSDiv:
		return uint64(x / y)
	case op == spirv.OpSMod && x%y != 0 && (x < 0) != (y < 0):
		return uint64(x%y + y)
	}
	return uint64(x % y)
}

func evaluateComparison(op spirv.Op, a, b uint64, x, y int64) (holds, ok bool) {
	switch op {
	case spirv.OpIEqual, spirv.OpLogicalEqual:
		return a == b, true
	case spirv.OpINotEqual, spirv.OpLogicalNotEqual:
		return a != b, true
	case spirv.OpULessThan:
		return a < b, true
	case spirv.OpULessThanEqual:
		return a <= b, true
	case spirv.OpUGreaterThan:
		return a > b, true
	case spirv.OpUGreaterThanEqual:
		return a >= b, true
	case spirv.OpSLessThan:
		return x < y, true
	case spirv.OpSLessThanEqual:
		return x <= y, true
	case spirv.OpSGreaterThan:
		return x > y, true
	case spirv.OpSGreaterThanEqual:
		return x >= y, true
	}
	return false, false
}
