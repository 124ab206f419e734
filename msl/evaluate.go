package msl

import "github.com/spv2metal/spv2metal/spirv"

// evaluate returns the bits of a scalar constant, with the options' values or else the defaults. Layout and
// reflection need that for integers; the output itself keeps the expressions.
func (t *translator) evaluate(id spirv.ID) uint64 { return t.evaluateComponent(id, 0) }

func (t *translator) evaluateComponent(id spirv.ID, index uint32) uint64 {
	c := t.traceComponent(id, index)
	if bits, ok := t.m.Literal(c.of); ok {
		return bits
	}
	typ := t.m.Type(c.of)
	if bits, ok := t.m.SpecDefault(c.of); ok {
		if specID, ok := t.m.Decoration(c.of, spirv.DecorationSpecId); ok {
			if fixed, ok := t.options.Spec[specID]; ok {
				bits = fixed
			}
		}
		if typ.Kind == spirv.KindBool {
			return truth(bits != 0)
		}
		return extend(bits, typ.Width, false)
	}
	bits, ok := t.evaluated[c]
	if !ok {
		bits = extend(t.evaluateInstruction(t.m.Def(c.of), c.index), typ.Width, false)
		if t.evaluated == nil {
			t.evaluated = make(map[constantComponent]uint64)
		}
		t.evaluated[c] = bits
	}
	return bits
}

func (t *translator) evaluateInstruction(inst *spirv.Inst, index uint32) uint64 {
	switch args := t.m.Args(inst); {
	case inst.Op == spirv.OpUndef || inst.Op == spirv.OpConstantNull:
		return 0
	case inst.Op != spirv.OpSpecConstantOp || spirv.Op(args[0]) == spirv.OpCompositeExtract:
	case spirv.Op(args[0]) == spirv.OpSelect:
		return t.evaluateComponent(args[3-t.evaluateComponent(args[1], index)], index)
	default:
		if bits, ok := t.evaluateOperation(spirv.Op(args[0]), args[1], args[len(args)-1], index); ok {
			return bits
		}
	}
	t.current = *inst
	t.refuse("a length or size depends on a constant that is not computed from integer scalars and vectors")
	return 0
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// evaluateOperation computes a unary or binary operation in 64 bits. What SPIR-V leaves undefined gives 0.
func (t *translator) evaluateOperation(op spirv.Op, left, right spirv.ID, index uint32) (bits uint64, ok bool) {
	a, b := t.evaluateComponent(left, index), t.evaluateComponent(right, index)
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
