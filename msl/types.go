package msl

import "github.com/spv2metal/spv2metal/spirv"

// scalarName returns the MSL type of a scalar, or of the components of a vector or matrix.
func (t *translator) scalarName(typ *spirv.Type) string {
	if typ.Scalar == spirv.KindInt {
		return t.integerName(typ.Width, typ.Signed)
	}
	if typ.BFloat {
		t.require(since{Version31, Version31}, "bfloat")
	} else if isDouble(typ) {
		t.useDouble(typ)
	} else if typ.Scalar == spirv.KindFloat && typ.Width != 32 && typ.Width != 16 {
		t.refuse("Metal has no %d-bit floats", typ.Width)
	}
	return spellScalar(typ)
}

func (t *translator) integerName(width uint8, signed bool) string {
	if width == 64 {
		t.require(since{Version23, Version23}, "a 64-bit integer") // 2.2 has the type, but no functions on it
	}
	return spellInteger(width, signed)
}

// spellScalar is scalarName for reflection, which may describe types that the source never mentions.
func spellScalar(typ *spirv.Type) string {
	switch {
	case typ.Scalar == spirv.KindBool:
		return "bool"
	case typ.Scalar == spirv.KindInt:
		return spellInteger(typ.Width, typ.Signed)
	case typ.BFloat:
		return "bfloat"
	case typ.Width == 32:
		return "float"
	case typ.Width == 16:
		return "half"
	}
	return spellInteger(typ.Width, false)
}

func spellInteger(width uint8, signed bool) string {
	unsigned := "uint"
	switch width {
	case 8:
		unsigned = "uchar"
	case 16:
		unsigned = "ushort"
	case 64:
		unsigned = "ulong"
	}
	if signed {
		return unsigned[1:]
	}
	return unsigned
}

// vectorName prints a scalar or vector type.
func (t *translator) vectorName(scalar string, count uint32) {
	t.print(scalar)
	if count > 4 {
		t.refuse("Metal has no vectors of %d components", count)
	}
	if count > 1 {
		t.char('0' + byte(count))
	}
}

func (t *translator) matrixName(typ *spirv.Type, columns, rows uint32) {
	if isDouble(typ) {
		t.print("metal::array<")
		t.vectorName(t.scalarName(typ), rows)
		t.around(", ", columns, ">")
		return
	}
	t.prints("metal::", t.scalarName(typ))
	t.out = append(t.out, '0'+byte(columns), 'x', '0'+byte(rows))
}

func (t *translator) rows(matrix *spirv.Type) uint32 { return t.m.Type(matrix.Elem).Count }

// typeName prints the type of a value, and declares it if that is needed.
func (t *translator) typeName(typ *spirv.Type) {
	info := &t.types[typ.Index]
	if !info.name.empty() {
		t.name(info.name)
		return
	}
	mark := len(t.out)
	t.spellType(typ)
	info.name = t.keep(asString(t.out[mark:]))
}

func (t *translator) spellType(typ *spirv.Type) {
	switch typ.Kind {
	case spirv.KindVoid:
		t.print("void")
	case spirv.KindBool, spirv.KindInt, spirv.KindFloat, spirv.KindVector:
		t.vectorName(t.scalarName(typ), typ.Count)
	case spirv.KindMatrix:
		t.matrixName(typ, typ.Count, t.rows(typ))
	case spirv.KindArray:
		t.require(since{Version20, Version12}, "an array value")
		t.print("metal::array<")
		t.typeName(t.m.Type(typ.Elem))
		t.print(", ")
		t.arrayLength(typ)
		t.char('>')
	case spirv.KindStruct:
		t.name(t.declareStruct(typ))
	case spirv.KindPointer:
		t.pointerType(typ)
	case spirv.KindCooperativeMatrix:
		t.cooperativeType(typ)
	case spirv.KindRayQuery:
		t.helper("ray_query")
	case spirv.KindRuntimeArray:
		t.refuse("a runtime array cannot be a value")
	case spirv.KindImage, spirv.KindSampler, spirv.KindSampledImage:
		t.refuse("an image or sampler can only be a descriptor or a parameter; spirv-opt --legalize-hlsl removes other uses")
	default:
		t.refuse("values of type %v are not supported", t.m.Def(typ.ID).Op)
	}
}

func (t *translator) arrayLength(array *spirv.Type) {
	if array.Kind == spirv.KindCooperativeMatrix {
		t.cooperativeLength(array)
		return
	}
	if length, ok := t.m.Literal(array.Length); ok {
		t.number(length)
		return
	}
	t.expr(array.Length, precPostfix)
}

// declareStruct declares the value type of a struct, which has no layout.
func (t *translator) declareStruct(typ *spirv.Type) name {
	structName := t.claimID(scopeType, typ.ID)
	a := t.beginStruct(structName)
	for i := range typ.Members {
		t.begin()
		t.typeName(t.m.Type(typ.Members[i].Type))
		t.char(' ')
		t.name(t.memberName(typ, uint32(i)))
		t.end()
	}
	t.endStruct()
	t.endDeclaration(a)
	return structName
}

func (t *translator) beginStruct(structName name) aside {
	a := t.beginDeclaration()
	t.print("struct ")
	t.name(structName)
	t.openBrace()
	return a
}

func (t *translator) endStruct() {
	t.closeBrace()
	t.end()
}

// pointerType prints the type of a pointer that is a value. A buffer device address is an integer until it is
// dereferenced, so that structs which point at each other need no forward declarations.
func (t *translator) pointerType(pointer *spirv.Type) {
	if isAddress(pointer) {
		t.require(since{Version23, Version23}, "a buffer device address")
		t.print("ulong")
		return
	}
	space, shape := t.pointee(pointer)
	t.memoryType(space, shape, pointer.Elem)
	t.char('*')
}

// memoryType prints an address space and the type of what is stored there.
func (t *translator) memoryType(in space, of shapeID, typ spirv.ID) {
	switch {
	case of != valueShape:
		t.space(in)
		t.shapeName(of)
	case t.m.Type(typ).Kind == spirv.KindPointer && !isAddress(t.m.Type(typ)):
		t.typeName(t.m.Type(typ))
		t.print(" thread") // in front, it would qualify what the pointer points to
	default:
		t.space(in)
		t.typeName(t.m.Type(typ))
	}
}

func isAddress(typ *spirv.Type) bool {
	return typ.Kind == spirv.KindPointer && typ.Storage == spirv.StorageClassPhysicalStorageBuffer
}

func isAggregate(typ *spirv.Type) bool {
	return typ.Kind == spirv.KindStruct || typ.Kind == spirv.KindArray
}

func isArray(typ *spirv.Type) bool {
	return typ.Kind == spirv.KindArray || typ.Kind == spirv.KindRuntimeArray
}

// innermost strips the arrays from a type.
func (t *translator) innermost(typ *spirv.Type) *spirv.Type {
	for isArray(typ) {
		typ = t.m.Type(typ.Elem)
	}
	return typ
}

// isOpaque reports whether a type is a handle, or an array of them.
func (t *translator) isOpaque(typ *spirv.Type) bool {
	switch t.innermost(typ).Kind {
	case spirv.KindImage, spirv.KindSampler, spirv.KindSampledImage, spirv.KindAccelerationStructure:
		return true
	}
	return false
}

// partType returns the type of one member, element, column or component.
func (t *translator) partType(typ *spirv.Type, index uint32) *spirv.Type {
	return t.m.Type(partTypeID(typ, index))
}

func partTypeID(typ *spirv.Type, index uint32) spirv.ID {
	if typ.Kind == spirv.KindStruct {
		return typ.Members[index].Type
	}
	return typ.Elem
}

// partCount returns how many parts a composite has, with specialization constants at their defaults.
func (t *translator) partCount(typ *spirv.Type) uint32 {
	switch typ.Kind {
	case spirv.KindStruct:
		return uint32(len(typ.Members))
	case spirv.KindArray:
		return uint32(t.evaluate(typ.Length))
	}
	return typ.Count
}
