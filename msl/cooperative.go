package msl

import "github.com/spv2metal/spv2metal/spirv"

// A cooperative matrix is an array of each lane's own elements, in the layout that helpers/cooperative.metal
// describes. Element access is then plain indexing, which is right in divergent code too. Only products use
// simdgroup_matrix, through one tile of threadgroup memory for each SIMD-group.

const (
	simdWidth    = 32 // of every GPU that has simdgroup_matrix
	tileElements = 64
)

var elementwiseOperation = operation{class: classPure, family: familyElementwise, flags: isStatement | repeatsOperands}

func (t *translator) isElementwise(inst *spirv.Inst, op *operation) bool {
	return inst.Type != 0 && t.m.Type(inst.Type).Kind == spirv.KindCooperativeMatrix && op.class == classPure &&
		(op.family == familyTemplate || inst.Op == spirv.OpFConvert || inst.Op == spirv.OpBitcast)
}

// cooperativeSize returns the constants that give a matrix's rows and columns.
func (t *translator) cooperativeSize(typ *spirv.Type) (rows, columns spirv.ID) {
	args := t.m.Args(t.m.Def(typ.ID))
	return args[2], args[3]
}

func (t *translator) cooperativeType(typ *spirv.Type) {
	if t.scopeOf(t.m.Args(t.m.Def(typ.ID))[1]) != spirv.ScopeSubgroup {
		t.refuse("Metal has cooperative matrices only within a subgroup")
	}
	t.require(since{Version23, Version23}, "a cooperative matrix")
	t.prints("metal::array<", t.scalarName(typ), ", ")
	t.cooperativeLength(typ)
	t.char('>')
}

func (t *translator) cooperativeLength(typ *spirv.Type) {
	t.helper("matrix_length")
	t.char('(')
	t.extents(t.cooperativeSize(typ))
	t.char(')')
}

func (t *translator) extents(constants ...spirv.ID) {
	for i, id := range constants {
		t.comma(i)
		t.converted(id, "uint", precAdditive)
	}
}

func (t *translator) scanCooperative(inst *spirv.Inst, args []uint32) {
	switch inst.Op {
	case spirv.OpCooperativeMatrixStoreKHR:
		t.scanWrite(args[0])
	case spirv.OpCooperativeMatrixMulAddKHR:
		if t.m.Type(inst.Type).Scalar == spirv.KindFloat {
			t.needAdded(addedTiles)
		}
	}
}

// markThreadgroupSizes makes the constants that size a threadgroup known to C++, as they size the tiles too.
func (t *translator) markThreadgroupSizes() {
	for i := range t.entries {
		for _, id := range t.threadgroupConstants(&t.entries[i]) {
			t.markSizing(id)
		}
	}
}

func tileBytes(size [3]Dimension) uint64 {
	threads := uint64(size[0].Size) * uint64(size[1].Size) * uint64(size[2].Size)
	return roundUp(threads, simdWidth) / simdWidth * tileElements * 4
}

func (t *translator) bindTiles(g *global) {
	e := t.stage.entry
	simdgroup := t.builtInValue(spirv.BuiltInSubgroupId, name{})
	a := t.beginLine()
	t.print("threadgroup float spv_tiles[(")
	ids := t.threadgroupConstants(e)
	for axis, d := range e.info.Threadgroup {
		if axis > 0 {
			t.print(" * ")
		}
		if ids != nil {
			t.expr(ids[axis], precUnary)
		} else {
			t.number(uint64(d.Size))
		}
	}
	t.around(" + ", simdWidth-1, ")")
	t.around(" / ", simdWidth, "]")
	t.around("[", tileElements, "]")
	t.end()
	t.begin()
	t.prints("threadgroup float* ", t.str(g.name), " = spv_tiles[", t.str(simdgroup), "]")
	t.endPrologueLine(a)
	g.inEntry = g.name
}

func (t *translator) cooperative(op spirv.Op, typ *spirv.Type, args []uint32) {
	switch op {
	case spirv.OpCooperativeMatrixLengthKHR:
		t.typeName(typ)
		t.char('(')
		t.cooperativeLength(t.m.Type(args[0]))
	case spirv.OpCooperativeMatrixLoadKHR:
		t.beginTransfer("matrix_load", typ, args[0], args[1:])
	default:
		t.multiplyCooperative(typ, args)
	}
	t.char(')')
}

func (t *translator) storeCooperative(args []uint32) {
	t.begin()
	t.guardWrite()
	t.beginTransfer("matrix_store", t.m.Type(args[1]), args[0], args[2:])
	t.print(", ")
	t.expr(args[1], precAny)
	t.char(')')
	t.end()
}

// beginTransfer prints a load or store up to the lane. The stride counts what the pointer points to, which need not
// be the matrix's component type.
func (t *translator) beginTransfer(function string, typ *spirv.Type, pointer spirv.ID, layoutAndStride []uint32) {
	order := spirv.CooperativeMatrixLayout(t.evaluate(layoutAndStride[0]))
	if order > spirv.CooperativeMatrixLayoutColumnMajorKHR || len(layoutAndStride) < 2 {
		t.refuse("only the row-major and column-major layouts are supported, with a stride")
	}
	scalar := t.storedScalar(typ)
	t.helper(function)
	t.prints("<", scalar, ", ")
	t.extents(t.cooperativeSize(typ))
	t.print(">(")
	p := t.place(pointer)
	t.makeAddressable(&p)
	element := t.m.Type(p.typ)
	unit := element.Count * uint32(element.Width)
	if t.options.BoundsChecks {
		t.checkedElements(&p, pointer)
	} else {
		t.char('(')
		t.space(p.space)
		t.prints(scalar, "*)&")
		t.lvalue(&p)
	}
	t.print(", ")
	if t.options.BoundsChecks {
		t.print("ulong(") // so that a row far outside cannot wrap back in
		t.converted(layoutAndStride[1], "uint", precAny)
		t.char(')')
	} else {
		t.converted(layoutAndStride[1], "uint", precMultiplicative)
	}
	if unit != uint32(typ.Width) {
		t.around(" * ", unit/8, "u")
		t.around(" / ", uint32(typ.Width/8), "u")
	}
	t.print(", bool")
	t.parenthesized(layoutAndStride[0])
	t.print(", ")
	t.printBuiltIn(spirv.BuiltInSubgroupLocalInvocationId)
}

func (t *translator) multiplyCooperative(typ *spirv.Type, args []uint32) {
	a, b, c := t.m.Type(args[0]), t.m.Type(args[1]), t.m.Type(args[2])
	isFloat := typ.Scalar == spirv.KindFloat
	if max(a.Width, b.Width, c.Width, typ.Width) > 32 || a.Scalar != typ.Scalar || b.Scalar != typ.Scalar {
		t.refuse("a cooperative product needs all floats or all integers, of at most 32 bits")
	}
	if isFloat {
		// simdgroup_matrix has one type for all four, and float holds every half and bfloat exactly.
		computed := "float"
		if t.scalarName(a) == "half" && t.scalarName(b) == "half" && t.scalarName(c) == "half" && t.scalarName(typ) == "half" {
			computed = "half"
		}
		t.helper("matrix_multiply")
		t.prints("<", t.scalarName(typ), ", ", computed, ", ")
	} else {
		t.beginIntegerProduct([...]*spirv.Type{a, b, c, typ}, args[3:])
	}
	m, k := t.cooperativeSize(a)
	_, n := t.cooperativeSize(b)
	t.extents(m, k, n)
	t.print(">(")
	for _, id := range args[:3] {
		t.expr(id, precAny)
		t.print(", ")
	}
	if isFloat {
		t.prints(t.str(t.addedGlobal(addedTiles).name), ", ")
	}
	t.printBuiltIn(spirv.BuiltInSubgroupLocalInvocationId)
}

// beginIntegerProduct prints the types of a product. Bits 0 to 3 of its operands say which of A, B, C and the result
// are signed.
func (t *translator) beginIntegerProduct(matrices [4]*spirv.Type, operands []uint32) {
	var mask spirv.CooperativeMatrixOperands
	if len(operands) > 0 {
		mask = spirv.CooperativeMatrixOperands(operands[0])
	}
	t.helper("matrix_multiply_integers")
	t.prints("<", t.scalarName(matrices[3]), ", ")
	for i, matrix := range matrices {
		t.prints(t.integerName(matrix.Width, mask>>i&1 != 0), ", ")
	}
	t.print([...]string{"false, ", "true, "}[truth(mask&spirv.CooperativeMatrixOperandsSaturatingAccumulationKHR != 0)])
}

// elementwise prints arithmetic or a conversion as a loop over the lane's elements.
func (t *translator) elementwise(inst *spirv.Inst, args []uint32) {
	typ, op := t.m.Type(inst.Type), operations[inst.Op]
	if t.values[inst.Result].form == formNamed {
		t.beginDefinition(inst.Result)
		t.end()
	}
	t.beginElementLoop(typ)
	t.valueName(inst.Result)
	t.prints("[_i] = ", t.scalarName(typ), "(")
	switch {
	case op.infix != "":
		t.laneElement(args[0], op)
		t.print(op.infix)
		t.laneElement(args[1], op)
	case inst.Op == spirv.OpFNegate || inst.Op == spirv.OpSNegate:
		t.char('-')
		t.laneElement(args[0], op)
	case inst.Op == spirv.OpBitcast:
		t.prints("as_type<", t.scalarName(typ), ">(")
		t.laneElement(args[0], op)
		t.char(')')
	case inst.Op == spirv.OpConvertFToS || inst.Op == spirv.OpConvertFToU:
		t.prints(t.integerName(typ.Width, op.result == signed), "(")
		t.laneElement(args[0], op)
		t.char(')')
	default:
		t.laneElement(args[0], op)
	}
	t.char(')')
	t.end()
	t.closeBlock()
}

// laneElement prints element _i of a matrix, or a scalar, in a type where the operation cannot overflow.
func (t *translator) laneElement(id spirv.ID, op *operation) {
	typ, closing := t.m.Type(id), ""
	if typ.Scalar == spirv.KindInt && op.infix == " * " {
		t.prints(t.integerName(max(typ.Width, 32), false), "(")
		closing = ")"
	} else if typ.Scalar == spirv.KindInt && op.operands != anySign {
		t.prints(t.integerName(typ.Width, op.operands == signed), "(")
		closing = ")"
	}
	t.expr(id, precPostfix)
	if typ.Kind == spirv.KindCooperativeMatrix {
		t.print("[_i]")
	}
	t.print(closing)
}
