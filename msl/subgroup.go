package msl

import "github.com/spv2metal/spv2metal/spirv"

func (t *translator) needLane() {
	t.need(t.builtInGlobal(spirv.BuiltInSubgroupLocalInvocationId))
	t.need(t.builtInGlobal(spirv.BuiltInSubgroupSize))
}

func (t *translator) scanSubgroup(inst *spirv.Inst, args []uint32) {
	if op := t.operation(inst); op.text != "" && !hasSIMDFunction(op, t.m.Type(inst.Type), spirv.GroupOperation(args[1])) {
		t.needLane()
	}
}

// hasSIMDFunction reports whether Metal has a reduction or scan itself.
func hasSIMDFunction(op *operation, typ *spirv.Type, kind spirv.GroupOperation) bool {
	isScan := kind == spirv.GroupOperationInclusiveScan || kind == spirv.GroupOperationExclusiveScan
	return typ.Width <= 32 && (kind == spirv.GroupOperationReduce || isScan && (op.text == "sum" || op.text == "product"))
}

// exchanged prints a value that goes to another lane, and includes the code that can carry its type.
func (t *translator) exchanged(id spirv.ID, context precedence) {
	t.includeExchange(t.m.Type(id))
	t.expr(id, context)
}

func (t *translator) exchangedInQuad(id spirv.ID, context precedence) {
	if t.m.Type(id).Width == 64 {
		t.include("quad_wide")
	}
	t.expr(id, context)
}

func (t *translator) includeExchange(typ *spirv.Type) {
	switch {
	case typ.Kind > spirv.KindVector || typ.BFloat:
		t.refuse("Metal cannot exchange values of this type between lanes")
	case typ.Scalar == spirv.KindBool:
		t.include("exchange_bool")
	case typ.Width == 64:
		t.include("exchange_wide")
	}
}

func (t *translator) subgroup(inst *spirv.Inst, op *operation, args []uint32) {
	typ := t.m.Type(inst.Type)
	switch inst.Op {
	case spirv.OpGroupNonUniformBallotBitCount:
		t.expand("$T(@ballot_count($2, ", typ, op, args)
		t.expand(t.laneLimit(spirv.GroupOperation(args[1])), typ, op, args)
		t.print("))")
	case spirv.OpGroupNonUniformRotateKHR:
		if len(args) > 3 {
			t.expand("@rotate($x1, $u2, $L, $u3)", typ, op, args)
		} else {
			t.expand("@rotate($x1, $u2, $L, $W)", typ, op, args)
		}
	default:
		t.reduce(typ, op, args)
	}
}

// laneLimit returns a template for the first lane that a group operation leaves out.
func (t *translator) laneLimit(kind spirv.GroupOperation) string {
	switch kind {
	case spirv.GroupOperationReduce, spirv.GroupOperationClusteredReduce:
		return "$W"
	case spirv.GroupOperationInclusiveScan:
		return "$L + 1u"
	case spirv.GroupOperationExclusiveScan:
		return "$L"
	}
	t.refuse("group operation %v is not supported", kind)
	return ""
}

// reduce prints a reduction or a scan.
func (t *translator) reduce(typ *spirv.Type, op *operation, args []uint32) {
	t.require(since{Version21, Version23}, "a subgroup reduction")
	kind := spirv.GroupOperation(args[1])
	scalar := t.scalarName(typ)
	switch typ.Scalar {
	case spirv.KindBool:
		scalar = "ushort"
	case spirv.KindInt:
		scalar = t.integerName(typ.Width, op.operands == signed)
	}
	converts := scalar != t.scalarName(typ)
	if converts {
		t.typeName(typ)
	}
	t.openParen(converts)
	if hasSIMDFunction(op, typ, kind) {
		t.prints("metal::simd_", scanPrefixes[kind], op.text, "(")
		t.converted(args[2], scalar, precAny)
	} else {
		t.fold(typ, op, args, scalar)
	}
	t.char(')')
	t.closeParen(converts)
}

var scanPrefixes = [...]string{
	spirv.GroupOperationInclusiveScan: "prefix_inclusive_",
	spirv.GroupOperationExclusiveScan: "prefix_exclusive_",
}

func (t *translator) fold(typ *spirv.Type, op *operation, args []uint32, scalar string) {
	kind := spirv.GroupOperation(args[1])
	if typ.Scalar != spirv.KindBool {
		t.includeExchange(typ)
	}
	t.helper("fold")
	t.char('<')
	t.helper(op.text)
	t.print(">(")
	t.converted(args[2], scalar, precAny)
	t.print(", ")
	t.vectorName(scalar, typ.Count)
	t.char('(')
	t.identity(typ, op)
	if kind == spirv.GroupOperationClusteredReduce {
		t.expand("), $L, $u3, ", typ, op, args)
	} else {
		t.expand("), $L, $W, ", typ, op, args)
	}
	t.expand(t.laneLimit(kind), typ, op, args)
}

// identity prints the value that leaves the other operand of a reduction unchanged.
func (t *translator) identity(typ *spirv.Type, op *operation) {
	isSigned := op.operands == signed
	signBit := truth(isSigned) << (max(typ.Width, 1) - 1)
	switch isFloat := typ.Scalar == spirv.KindFloat; {
	case isDouble(typ):
		t.doubleLiteral(typ, doubleIdentity(op))
	case op.text == "product", op.text == "and" && typ.Scalar == spirv.KindBool:
		t.char('1')
	case isFloat && op.text == "min":
		t.needMath(MathRelaxed)
		t.print("INFINITY")
	case isFloat && op.text == "max":
		t.needMath(MathRelaxed)
		t.print("-INFINITY")
	case op.text == "min", op.text == "and":
		t.integerLiteral(^signBit, typ.Width, isSigned, precAny)
	case op.text == "max":
		t.integerLiteral(signBit, typ.Width, isSigned, precAny)
	default:
		t.char('0')
	}
}
