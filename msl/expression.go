package msl

import "github.com/spv2metal/spv2metal/spirv"

// expr prints a value, in parentheses if it binds less tightly than its context.
func (t *translator) expr(id spirv.ID, context precedence) {
	switch t.values[id].form {
	case formInlined, formAlias:
		outer, inst := t.current, t.m.Def(id)
		t.current = *inst
		t.compute(inst, context)
		t.current = outer
	case formUnused:
		t.leaf(id, context)
	default:
		if t.values[id].origin == id {
			t.pointer(id, context)
		} else {
			t.valueName(id)
		}
	}
}

// leaf prints a value that no statement computes.
func (t *translator) leaf(id spirv.ID, context precedence) {
	switch inst := t.m.Def(id); inst.Op {
	case spirv.OpFunctionParameter:
		t.valueName(id)
	case spirv.OpVariable:
		t.pointer(id, context)
	default:
		t.constant(inst, context)
	}
}

// pointer prints the address of a variable or an access chain.
func (t *translator) pointer(id spirv.ID, context precedence) {
	p := t.place(id)
	t.address(&p, t.m.Type(id), context)
}

// compute prints the expression of an instruction.
func (t *translator) compute(inst *spirv.Inst, context precedence) {
	switch inst.Op {
	case spirv.OpLoad:
		t.load(t.m.Arg(inst, 0))
	case spirv.OpAccessChain, spirv.OpInBoundsAccessChain:
		t.pointer(inst.Result, context)
	case spirv.OpPtrAccessChain, spirv.OpInBoundsPtrAccessChain:
		p := t.pointerChainPlace(t.m.Args(inst))
		t.address(&p, t.m.Type(inst.Type), context)
	case spirv.OpExtInst:
		t.apply(inst, t.operation(inst), t.m.Args(inst)[2:], context)
	default:
		t.apply(inst, t.operation(inst), t.m.Args(inst), context)
	}
}

// apply prints an operation on values. It also serves OpSpecConstantOp, whose operands start one word later.
func (t *translator) apply(inst *spirv.Inst, op *operation, args []uint32, context precedence) {
	typ := t.m.Type(inst.Type)
	switch op.family {
	case familyTemplate:
		t.template(typ, op, args, signOf(typ), context)
	case familyImage:
		t.image(inst, args)
	case familySubgroup:
		t.subgroup(inst, op, args)
	case familyDot:
		t.integerDot(inst.Op, typ, args)
	case familyCooperative:
		t.cooperative(inst.Op, typ, args)
	case familyInterpolate:
		t.interpolate(op, args)
	case familyLog:
		t.log(args)
	default:
		t.applySpecial(inst, typ, args, context)
	}
}

func (t *translator) applySpecial(inst *spirv.Inst, typ *spirv.Type, args []uint32, context precedence) {
	switch inst.Op {
	case spirv.OpCompositeExtract:
		t.extract(args[0], args[1:], typ, context)
	case spirv.OpCompositeConstruct:
		t.construct(typ, args, context)
	case spirv.OpCompositeConstructReplicateEXT:
		t.replicate(typ, args[0])
	case spirv.OpVectorShuffle:
		t.shuffle(typ, args, context)
	case spirv.OpVectorExtractDynamic:
		t.expr(args[0], precPostfix)
		t.subscript(t.dynamicComponent(args[1], t.m.Type(args[0])))
	case spirv.OpSelect:
		t.choose(typ, args, context)
	case spirv.OpBitcast:
		t.bitcast(typ, args[0], context)
	case spirv.OpFConvert:
		t.convertFloat(inst, typ, args[0])
	case spirv.OpUMulExtended, spirv.OpSMulExtended:
		t.multiplyExtended(typ, t.operation(inst).operands, args)
	case spirv.OpCopyObject, spirv.OpExpectKHR:
		t.expr(args[0], context)
	case spirv.OpCopyLogical:
		closing := t.beginConvert(typ, t.m.Type(args[0]))
		t.expr(args[0], precPostfix)
		t.print(closing)
	case spirv.OpUndef:
		t.zero(typ)
	case spirv.OpFunctionCall:
		t.call(args)
	case spirv.OpArrayLength:
		t.arrayLengthOf(args)
	case spirv.OpPtrDiff:
		t.pointerDifference(typ, args)
	case spirv.OpIsHelperInvocationEXT:
		t.isHelper()
	default:
		t.refuse("its result cannot be used as a value here")
	}
}

// sign is how an operation reads or yields integers. The opcode decides that, not the operand's type.
type sign uint8

const (
	anySign sign = iota // of operands: as they are; of a result: the declared type's
	signed
	unsigned
	sameSign // of operands: as the result, or else as the first operand
)

func signOf(typ *spirv.Type) sign {
	switch {
	case typ.Scalar != spirv.KindInt:
		return anySign
	case typ.Signed:
		return signed
	}
	return unsigned
}

// integerType prints a type shaped like typ, with that sign.
func (t *translator) integerType(typ *spirv.Type, as sign) {
	if as == anySign {
		t.typeName(typ)
		return
	}
	t.vectorName(t.integerName(typ.Width, as == signed), typ.Count)
}

// operand prints a value, converted to that sign if it is an integer. It looks through conversions that would
// only be undone, so that a*b+c on ints converts once on the way in and once on the way out.
func (t *translator) operand(id spirv.ID, want sign, context precedence) {
	if want == anySign || t.m.Type(id).Scalar != spirv.KindInt {
		t.expr(id, context)
		return
	}
	typ, inst := t.m.Type(id), t.m.Def(id)
	if inst.Op == spirv.OpConstant {
		bits, _ := t.m.Literal(id)
		t.integerLiteral(bits, typ.Width, want == signed, context)
		return
	}
	if t.values[id].form == formInlined && inst.Op != spirv.OpExtInst {
		args := t.m.Args(inst)
		if op := t.operation(inst); op.family == familyTemplate && op.class != classUnsupported {
			outer := t.current
			t.current = *inst
			t.template(typ, op, args, want, context)
			t.current = outer
			return
		}
		if inst.Op == spirv.OpBitcast && sameIntegers(typ, t.m.Type(args[0])) {
			t.operand(args[0], want, context)
			return
		}
	}
	if signOf(typ) == want {
		t.expr(id, context)
		return
	}
	t.integerType(typ, want)
	t.parenthesized(id)
}

func (t *translator) parenthesized(id spirv.ID) {
	t.char('(')
	t.expr(id, precAny)
	t.char(')')
}

// converted prints an integer or float value as that scalar type, with as many components as it has.
func (t *translator) converted(id spirv.ID, scalar string, context precedence) {
	switch typ := t.m.Type(id); {
	case typ.Scalar == spirv.KindInt && typ.Width == 32 && scalar == "uint":
		t.operand(id, unsigned, context)
	case typ.Scalar == spirv.KindInt && typ.Width == 32 && scalar == "int":
		t.operand(id, signed, context)
	case t.scalarName(typ) == scalar:
		t.expr(id, context)
	case isDouble(typ):
		t.refuse("this instruction is not supported on 64-bit floats")
	default:
		t.vectorName(scalar, typ.Count)
		t.parenthesized(id)
	}
}

func sameIntegers(a, b *spirv.Type) bool {
	return a.Scalar == spirv.KindInt && b.Scalar == spirv.KindInt && a.Width == b.Width
}

func (t *translator) bitcast(typ *spirv.Type, id spirv.ID, context precedence) {
	from := t.m.Type(id)
	switch {
	case sameIntegers(typ, from):
		t.operand(id, signOf(typ), context)
	case isAddress(typ) && isAddress(from):
		t.expr(id, context)
	case typ.Kind == spirv.KindPointer && !isAddress(typ), from.Kind == spirv.KindPointer && !isAddress(from):
		t.refuse("only a buffer device address can be reinterpreted")
	default:
		t.print("as_type<")
		t.typeName(typ)
		t.char('>')
		t.parenthesized(id)
	}
}

func (t *translator) choose(typ *spirv.Type, args []uint32, context precedence) {
	if typ.Kind != spirv.KindVector {
		t.openParen(context > precConditional)
		t.expr(args[0], precLogicalOr)
		t.print(" ? ")
		t.alternative(args[1], precLogicalOr)
		t.print(" : ")
		t.alternative(args[2], precConditional)
		t.closeParen(context > precConditional)
		return
	}
	t.print("metal::select(")
	t.expr(args[2], precAny)
	t.print(", ")
	t.expr(args[1], precAny)
	t.print(", ")
	if t.m.Type(args[0]).Kind == spirv.KindBool {
		t.vectorName("bool", typ.Count)
		t.parenthesized(args[0])
	} else {
		t.expr(args[0], precAny)
	}
	t.char(')')
}

// alternative prints one side of ?:. Objects must be in one address space there, so each becomes a temporary.
func (t *translator) alternative(id spirv.ID, context precedence) {
	if typ := t.m.Type(id); isAggregate(typ) || typ.Kind == spirv.KindMatrix {
		t.typeName(typ)
		t.parenthesized(id)
		return
	}
	t.expr(id, context)
}

func (t *translator) pointerDifference(typ *spirv.Type, args []uint32) {
	pointer := t.m.Type(args[0])
	in, _ := t.pointee(pointer)
	inBytes := pointer.Stride != 0 && (in != spaceThreadgroup || t.explicitWorkgroup)
	t.typeName(typ)
	t.print("((")
	for i, id := range args {
		if i > 0 {
			t.print(" - ")
		}
		if inBytes {
			t.char('(')
			t.space(in)
			t.print("char*)")
		}
		t.expr(id, precUnary)
	}
	t.char(')')
	if inBytes {
		t.around(" / ", pointer.Stride, "")
	}
	t.char(')')
}

func (t *translator) multiplyExtended(typ *spirv.Type, as sign, args []uint32) {
	half := t.partType(typ, 0)
	high := operation{text: "@mul_high($0, $1)", precedence: precPostfix, operands: as, result: as}
	closing := t.beginConstruct(typ)
	t.template(half, operations[spirv.OpIMul], args, signOf(half), precAny)
	t.print(", ")
	t.template(half, &high, args, signOf(half), precAny)
	t.char(closing)
}
