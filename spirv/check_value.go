package spirv

func (p *parser) checkNumber(inst *Inst, args []uint32) {
	p.require(len(args) == 1+int(p.Type(inst.Type).Width/64), "the literal's length does not fit its type")
}

func (p *parser) checkNull(inst *Inst, _ []uint32) {
	p.require(p.shapeOf(inst.Type)&traitOpaque == 0, "an opaque type has no null value")
}

func (p *parser) checkConstantComposite(inst *Inst, args []uint32) {
	for _, id := range args {
		p.wantConstant(id)
	}
	if t := p.Type(inst.Type); t.Kind == KindVector {
		p.wantParts(len(args), uint64(t.Count))
	}
	p.checkConstruct(inst, args)
}

// checkSpecConstantOp checks the instruction that an OpSpecConstantOp stands for.
func (p *parser) checkSpecConstantOp(inst *Inst) {
	args := p.Args(inst)
	op := Op(args[0])
	switch op {
	case OpSConvert, OpUConvert, OpFConvert, OpQuantizeToF16, OpSNegate, OpNot, OpIAdd, OpISub, OpIMul, OpUDiv, OpSDiv,
		OpUMod, OpSRem, OpSMod, OpShiftRightLogical, OpShiftRightArithmetic, OpShiftLeftLogical, OpBitwiseOr,
		OpBitwiseXor, OpBitwiseAnd, OpVectorShuffle, OpCompositeExtract, OpCompositeInsert, OpLogicalOr, OpLogicalAnd,
		OpLogicalNot, OpLogicalEqual, OpLogicalNotEqual, OpSelect, OpIEqual, OpINotEqual, OpULessThan, OpSLessThan,
		OpUGreaterThan, OpSGreaterThan, OpULessThanEqual, OpSLessThanEqual, OpUGreaterThanEqual, OpSGreaterThanEqual,
		OpCooperativeMatrixLengthKHR, OpCooperativeMatrixLengthNV:
	default:
		panic(p.errorf("a shader cannot specialize %v", op))
	}
	p.require(uint32(op) == args[0], "the opcode is out of range")
	length := len(args) - 1 + int(opTable[op].head)
	p.require(length >= int(opTable[op].least) && length <= int(opTable[op].most), "the number of operands is wrong")
	p.inner[0] = Inst{Op: op, count: inst.count - 1, Type: inst.Type, Result: inst.Result, where: inst.where + 1<<valueBits}
	p.checkInsts(p.inner[:])
	p.position--
	inst.where |= p.inner[0].where << 1 & allValues
	for i, id := range args {
		if inst.IsValue(i) {
			p.wantConstant(id)
		}
	}
}

func (p *parser) wantParts(have int, want uint64) {
	if uint64(have) != want {
		panic(p.errorf("%d parts are given for a type that has %d", have, want))
	}
}

func (p *parser) checkConstruct(inst *Inst, args []uint32) {
	t := p.Type(inst.Type)
	switch t.Kind {
	case KindVector:
		count, result := 0, p.shapeOf(inst.Type)
		for _, id := range args {
			if w := isLanes | sameComponent; !w.allows(p.shapeOf(id), result, 0) {
				panic(unwanted{id, w})
			}
			count += int(p.Type(id).Count)
		}
		p.wantParts(count, uint64(t.Count))
		return
	case KindStruct:
		p.wantParts(len(args), uint64(len(t.Members)))
		for i, id := range args {
			p.wantType(id, t.Members[i].Type)
		}
		return
	case KindMatrix:
		p.wantParts(len(args), uint64(t.Count))
	case KindCooperativeMatrix:
		p.wantParts(len(args), 1)
	case KindArray:
		if length, ok := p.Literal(t.Length); ok {
			p.wantParts(len(args), length)
		}
		p.require(len(args) > 0, "an array has at least one element")
	default:
		panic(p.errorf("%s is no composite", p.describe(inst.Type)))
	}
	for _, id := range args {
		p.wantType(id, t.Elem)
	}
}

func (p *parser) checkReplicate(inst *Inst, args []uint32) {
	t := p.Type(inst.Type)
	for i := range max(1, len(t.Members)) {
		p.wantType(args[0], p.part(t, uint64(i)))
	}
}

// part returns the type of a composite's part. The index is only checked for a struct.
func (p *parser) part(t *Type, index uint64) ID {
	switch t.Kind {
	case KindVector, KindMatrix, KindArray, KindRuntimeArray, KindCooperativeMatrix:
		return t.Elem
	case KindStruct:
		if index < uint64(len(t.Members)) {
			return t.Members[index].Type
		}
		panic(p.errorf("%s has no member %d", p.describe(t.ID), index))
	default:
		panic(p.errorf("%s is no composite", p.describe(t.ID)))
	}
}

// follow returns the type that literal indices reach from a composite.
func (p *parser) follow(id ID, indices []uint32) ID {
	p.require(len(indices) > 0, "an index is missing")
	for _, index := range indices {
		t := p.Type(id)
		count, known := uint64(t.Count), t.Kind == KindVector || t.Kind == KindMatrix
		if t.Kind == KindArray {
			count, known = p.Literal(t.Length)
		}
		if known && uint64(index) >= count {
			panic(p.errorf("index %d is outside %s", index, p.describe(t.ID)))
		}
		id = p.part(t, uint64(index))
	}
	return id
}

func (p *parser) checkExtract(inst *Inst, args []uint32) {
	p.wantType(inst.Type, p.follow(args[0], args[1:]))
}

func (p *parser) checkInsert(_ *Inst, args []uint32) {
	p.wantType(args[0], p.follow(args[1], args[2:]))
}

func (p *parser) checkShuffle(inst *Inst, args []uint32) {
	const undefined = 0xffffffff
	p.wantParts(len(args)-2, uint64(p.Type(inst.Type).Count))
	count := p.Type(args[0]).Count + p.Type(args[1]).Count
	for _, index := range args[2:] {
		if index >= count && index != undefined {
			panic(p.errorf("component %d is outside the %d of the two vectors", index, count))
		}
	}
}

func (p *parser) checkCopyLogical(inst *Inst, args []uint32) {
	p.require(p.logicallyMatch(p.Type(inst.Type), p.Type(args[0])), "the types do not logically match")
}

// logicallyMatch joins the types that match into sets, so that many copies of a large type take linear time.
func (p *parser) logicallyMatch(a, b *Type) bool {
	a, b = p.representative(a), p.representative(b)
	if p.shapeOf(a.ID) == p.shapeOf(b.ID) {
		return true
	}
	match := a.Kind == b.Kind && len(a.Members) == len(b.Members)
	switch {
	case match && a.Kind == KindArray:
		_, fixedA := p.Literal(a.Length)
		_, fixedB := p.Literal(b.Length)
		match = fixedA == fixedB && p.mayBeEqual(a.Length, b.Length) && p.logicallyMatch(p.Type(a.Elem), p.Type(b.Elem))
	case match && a.Kind == KindStruct:
		for i := 0; match && i < len(a.Members); i++ {
			match = p.logicallyMatch(p.Type(a.Members[i].Type), p.Type(b.Members[i].Type))
		}
	default:
		return false
	}
	if match {
		p.facts[max(a.Index, b.Index)].matchGap = max(a.Index, b.Index) - min(a.Index, b.Index)
	}
	return match
}

// representative returns the earliest type known to logically match t, and shortens the way there.
func (p *parser) representative(t *Type) *Type {
	i := t.Index
	for p.facts[i].matchGap != 0 {
		p.facts[i].matchGap += p.facts[i-p.facts[i].matchGap].matchGap
		i -= p.facts[i].matchGap
	}
	return &p.Types[i]
}

// mayBeEqual reports whether two integer constants are equal, or could be once specialized.
func (p *parser) mayBeEqual(a, b ID) bool {
	x, knownA := p.Literal(a)
	y, knownB := p.Literal(b)
	return !knownA || !knownB || x == y
}

func (p *parser) checkSelect(inst *Inst, args []uint32) {
	if condition := p.Type(args[0]); condition.Kind == KindVector {
		p.want(inst.Type, withCount(condition.Count))
	}
}

func (p *parser) checkExtended(inst *Inst, args []uint32) {
	members := p.pair(inst.Type)
	p.wantType(members[0].Type, args[0])
	p.wantType(members[1].Type, args[0])
}

// pair returns the members of a result type that must be a struct of two.
func (p *parser) pair(id ID) []Member {
	members := p.Type(id).Members
	p.require(len(members) == 2, "the result must be a struct of two members")
	return members
}

func (p *parser) checkAddressCast(inst *Inst, args []uint32) {
	p.wantAddress(p.Type(inst.Type))
	p.wantAddress(p.Type(args[0]))
}

func (p *parser) wantAddress(t *Type) {
	p.require(t.Kind != KindPointer || t.Storage == StorageClassPhysicalStorageBuffer, "only a PhysicalStorageBuffer pointer is an address")
}

func (p *parser) checkBitcast(inst *Inst, args []uint32) {
	to, from := p.Type(inst.Type), p.Type(args[0])
	if to.Kind == KindCooperativeMatrix {
		p.require(from.Kind == to.Kind && from.Width == to.Width, "the operand must be a cooperative matrix of the same width")
		p.checkElementwise(inst, args)
		return
	}
	p.require(p.castBits(to) == p.castBits(from), "the operand and the result differ in size")
}

func (p *parser) castBits(t *Type) uint32 {
	if t.Kind == KindPointer {
		p.wantAddress(t)
		return 64
	}
	p.want(t.ID, isNumber|isLanes)
	return t.Count * uint32(t.Width)
}

// dimensions treats a vector as a matrix of one column.
func (p *parser) dimensions(id ID) (rows, columns uint32) {
	t := p.Type(id)
	if t.Kind == KindMatrix {
		return p.Type(t.Elem).Count, t.Count
	}
	return t.Count, 1
}

func (p *parser) checkProduct(inst *Inst, args []uint32) {
	rows, columns := p.dimensions(inst.Type)
	leftRows, leftColumns := p.dimensions(args[0])
	rightRows, rightColumns := p.dimensions(args[1])
	switch inst.Op {
	case OpVectorTimesMatrix:
		rows, columns, leftRows, leftColumns = columns, rows, leftColumns, leftRows
	case OpOuterProduct:
		rightRows, rightColumns = rightColumns, rightRows
	}
	p.require(rows == leftRows && leftColumns == rightRows && rightColumns == columns, "the dimensions do not agree")
}

func (p *parser) checkTranspose(inst *Inst, args []uint32) {
	rows, columns := p.dimensions(inst.Type)
	fromRows, fromColumns := p.dimensions(args[0])
	p.require(rows == fromColumns && columns == fromRows, "the dimensions do not agree")
}

func (p *parser) checkIntegerDot(inst *Inst, args []uint32) {
	operand := p.Type(args[0])
	if operand.Kind == KindInt {
		p.require(operand.Width == 32 && len(args) > int(opTable[inst.Op].ids), "scalar operands must be 32 bits with a packed format")
	} else {
		p.require(p.Type(inst.Type).Width >= operand.Width, "the result is narrower than the operands' components")
	}
}
