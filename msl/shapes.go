package msl

import "github.com/spv2metal/spv2metal/spirv"

// shapeName prints a memory type, and declares it if that is needed.
func (t *translator) shapeName(id shapeID) { t.name(t.nameShape(id)) }

func (t *translator) nameShape(id shapeID) name {
	if n := t.shapes[id].name; !n.empty() {
		return n
	}
	s, mark := t.shapes[id], len(t.out)
	typ := t.m.Type(s.typ)
	switch s.kind {
	case shapeNative, shapePacked, shapeBool:
		if s.kind == shapePacked {
			t.print("packed_")
		}
		t.vectorName(t.storedScalar(typ), s.count)
	case shapeMatrix:
		t.matrixName(typ, s.count, t.shapes[s.elem].count)
	case shapeVectors, shapeArray:
		t.name(t.declareAlias(id))
	case shapeStruct:
		t.name(t.declareMemoryStruct(id, typ))
	case shapePadded:
		t.helper("padded")
		t.char('<')
		t.shapeName(s.elem)
		t.around(", ", uint32(s.size), ">")
	case shapeBytes:
		t.helper("bytes")
		t.around("<", uint32(s.size), ">")
	}
	t.shapes[id].name = t.cut(mark)
	return t.shapes[id].name
}

// storedScalar returns the type of each component in memory.
func (t *translator) storedScalar(typ *spirv.Type) string {
	if typ.Scalar == spirv.KindBool {
		return "ushort"
	}
	if typ.Width == 64 || isAddress(typ) {
		t.require(since{Version23, Version23}, "a 64-bit value in memory")
	}
	if isAddress(typ) {
		return "ulong"
	}
	return t.scalarName(typ)
}

// declarator prints a variable of that shape, with the brackets of C's arrays after its name.
func (t *translator) declarator(id shapeID, variable name) {
	inner := id
	for t.shapes[inner].isCArray() {
		inner = t.shapes[inner].elem
	}
	t.shapeName(inner)
	t.char(' ')
	t.name(variable)
	for ; id != inner; id = t.shapes[id].elem {
		t.char('[')
		switch typ := t.m.Type(t.shapes[id].typ); typ.Kind {
		case spirv.KindArray:
			t.arrayLength(typ)
		case spirv.KindRuntimeArray:
			t.char('1')
		default:
			t.number(uint64(t.shapes[id].count))
		}
		t.char(']')
	}
}

func (s *shape) isCArray() bool { return s.kind == shapeArray || s.kind == shapeVectors }

// declareAlias names an array type, so that casts and parameters can spell it like any other.
func (t *translator) declareAlias(id shapeID) name {
	alias := t.numbered("spv_array", uint32(id))
	a := t.beginDeclaration()
	t.print("typedef ")
	t.declarator(id, alias)
	t.end()
	t.endDeclaration(a)
	return alias
}

func (t *translator) declareMemoryStruct(id shapeID, typ *spirv.Type) name {
	s := t.shapes[id]
	structName := t.claim(scopeType, t.m.Name(typ.ID), "")
	if structName.empty() {
		structName = t.numbered("_Memory", uint32(id))
	}
	a := t.beginStruct(structName)
	laidOut := t.types[typ.Index].shapes[packPlain] != id
	var end uint64
	for rank := range uint32(len(typ.Members)) {
		index := t.fields[s.fields+rank].order
		f := t.fields[s.fields+index]
		if f.overlaid || f.absent {
			continue
		}
		if laidOut {
			t.pad(end, uint64(f.offset), t.shapes[f.shape].align)
			end = uint64(f.offset) + t.shapes[f.shape].size
		}
		t.begin()
		t.declarator(f.shape, t.memberName(typ, index))
		t.end()
	}
	if laidOut && !s.open {
		t.pad(end, s.size, s.align)
	}
	t.endStruct()
	if laidOut && !s.open {
		t.print("static_assert(sizeof(")
		t.name(structName)
		t.print(") == ")
		t.number(s.size)
		t.print(", \"buffer layout\");\n")
	}
	t.endDeclaration(a)
	return structName
}

// pad fills the gap before the offset next, unless alignment already does.
func (t *translator) pad(end, next, align uint64) {
	if roundUp(end, align) >= next {
		return
	}
	t.begin()
	t.print("char _pad")
	t.number(end)
	t.char('[')
	t.number(next - end)
	t.char(']')
	t.end()
}
