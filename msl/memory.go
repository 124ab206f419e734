package msl

import "github.com/spv2metal/spv2metal/spirv"

// read prints the value that a place holds, as a postfix expression.
func (t *translator) read(p *place) {
	if p.shape == valueShape {
		t.lvalue(p)
		return
	}
	switch s := &t.shapes[p.shape]; {
	case p.hasColumn:
		t.readColumn(p)
		return
	case p.checked && s.kind < shapeMatrix:
		t.beginCheckedAccess("read", p)
		t.char(')')
		return
	case p.checked:
		t.copyFunction(p, false)
	case s.kind == shapeNative, s.kind == shapeMatrix && !s.rowMajor:
		t.lvalue(p)
		return
	case s.kind == shapeMatrix:
		t.print("metal::transpose")
	case s.kind == shapePacked, s.kind == shapeBool:
		t.typeName(t.m.Type(p.typ))
	default:
		t.copyFunction(p, false)
	}
	t.char('(')
	t.lvalue(p)
	t.char(')')
}

// readColumn reads one column of a row-major matrix. A variable index into the whole matrix would put that on the stack.
func (t *translator) readColumn(p *place) {
	if p.column.isLiteral() {
		matrix := *p
		matrix.hasColumn, matrix.typ = false, t.shapes[p.shape].typ
		t.read(&matrix)
		t.subscript(p.column)
		return
	}
	t.copyFunction(p, false)
	t.char('(')
	t.lvalue(p)
	t.print(", ")
	t.printIndex(p.column, signed)
	t.char(')')
}

// beginWrite prints a store up to its value, and returns the text that must follow the value.
func (t *translator) beginWrite(p *place) (closing string) {
	if p.shape == valueShape {
		t.lvalue(p)
		t.print(" = ")
		return ""
	}
	s := &t.shapes[p.shape]
	if s.kind >= shapeMatrix {
		t.copyFunction(p, true)
		t.char('(')
		t.lvalue(p)
		if p.hasColumn {
			t.print(", ")
			t.printIndex(p.column, signed)
		}
		t.print(", ")
		return ")"
	}
	if p.checked {
		t.beginCheckedAccess("write", p)
		t.print(", ")
		return ")"
	}
	isBool := s.kind == shapeBool
	if s.kind == shapeNative && s.count == 3 && (p.space.isDevice() || t.explicitWorkgroup) {
		// The padding after three components may be another view's data.
		t.view(p, t.shapeOf(t.m.Type(p.typ), packTight, matrixLayout{}), index{}, 1)
	}
	t.makeAddressable(p)
	t.lvalue(p)
	t.print(" = ")
	if isBool {
		t.shapeName(p.shape)
		t.char('(')
		return ")"
	}
	return ""
}

// copyFunction prints the name of the function that loads or stores a composite part by part, so that padding is
// never touched and the place is evaluated once.
func (t *translator) copyFunction(p *place, store bool) {
	if t.m.Type(p.typ).Kind == spirv.KindRuntimeArray {
		t.refuse("a runtime array cannot be loaded or stored whole")
	}
	s := &t.shapes[p.shape]
	declared, declare := &s.loads, (*translator).declareLoad
	if store {
		declared, declare = &s.stores, (*translator).declareStore
	} else if p.hasColumn {
		declared, declare = &s.columnLoads, (*translator).declareColumnLoad
	}
	in := p.space
	if p.checked {
		in = spaceCursor
	}
	if bit := uint16(1) << in; *declared&bit == 0 {
		*declared |= bit
		declare(t, in, p.shape)
	}
	t.copyFunctionName(in, p.shape, store)
}

func (t *translator) copyFunctionName(in space, of shapeID, store bool) {
	t.print("spv_")
	if in == spaceCoherent || in == spaceVolatile {
		// Nothing promises that coherence tells overloads apart.
		t.print([...]string{"coherent_", "volatile_"}[in-spaceCoherent])
	}
	t.print([...]string{"load_", "store_"}[truth(store)])
	if t.shapes[of].kind != shapeStruct {
		t.number(uint64(of))
		return
	}
	structName := t.spelling(t.nameShape(of))
	if structName[0] == '_' {
		t.char('0') // no source name starts with a digit, and two underscores are reserved
	}
	t.out = append(t.out, structName...)
}

// memoryParameter prints the first parameter of a copy function, and returns its place.
func (t *translator) memoryParameter(in space, of shapeID) place {
	t.char('(')
	if in == spaceCursor {
		t.print("spv_cursor<spv_Bytes> _memory")
	} else {
		t.memoryType(in, of, 0)
		t.print("& _memory")
	}
	return place{root: t.keep("_memory"), typ: t.shapes[of].typ, space: in, shape: of, checked: in == spaceCursor}
}

func (t *translator) beginCopyFunction(in space) {
	if in == spaceCursor {
		t.include("cursor")
		t.print("template <typename spv_Bytes>\n")
	}
	t.print(privateFunction)
}

// part returns the place of one part of a copy function's memory.
func (t *translator) part(whole place, path ...index) *place {
	whole.first = len(t.links)
	for _, i := range path {
		t.descend(&whole, i)
	}
	return &whole
}

func (t *translator) declareLoad(in space, of shapeID) {
	typ := t.m.Type(t.shapes[of].typ)
	a := t.beginDeclaration()
	memory := t.beginLoad(in, of, typ, ")")
	t.returnParts(typ, func(i index) { t.gather(memory, i) })
	t.endDeclaration(a)
}

// declareColumnLoad declares the overload that gathers one column of a row-major matrix.
func (t *translator) declareColumnLoad(in space, of shapeID) {
	column := t.m.Type(t.m.Type(t.shapes[of].typ).Elem)
	a := t.beginDeclaration()
	memory := t.beginLoad(in, of, column, ", int _i)")
	t.returnParts(column, func(row index) { t.read(t.part(memory, index{counter: true}, row)) })
	t.endDeclaration(a)
}

func (t *translator) beginLoad(in space, of shapeID, result *spirv.Type, closing string) place {
	t.beginCopyFunction(in)
	t.typeName(result)
	t.char(' ')
	t.copyFunctionName(in, of, false)
	memory := t.memoryParameter(in, of)
	t.print(closing)
	return memory
}

func (t *translator) isAbsent(from shapeID, part uint32) bool {
	s := &t.shapes[from]
	return s.kind == shapeStruct && t.fields[s.fields+part].absent
}

// gather reads one member, element or column.
func (t *translator) gather(memory place, i index) {
	whole := t.m.Type(memory.typ)
	if t.isAbsent(memory.shape, i.literal) {
		t.zero(t.partType(whole, i.literal))
		return
	}
	if !t.shapes[memory.shape].rowMajor {
		t.read(t.part(memory, i))
		return
	}
	t.typeName(t.m.Type(whole.Elem))
	t.char('(')
	for row := range t.rows(whole) {
		t.comma(int(row))
		t.read(t.part(memory, i, index{literal: row}))
	}
	t.char(')')
}

// returnParts prints the body of a function that makes a composite part by part.
func (t *translator) returnParts(typ *spirv.Type, part func(index)) {
	t.openBrace()
	t.begin()
	if typ.Kind == spirv.KindArray {
		t.typeName(typ)
		t.print(" _result")
		t.end()
		t.beginElementLoop(typ)
		t.print("_result[_i] = ")
		part(index{counter: true})
		t.end()
		t.closeBlock()
		t.statement("return _result")
	} else {
		t.print("return ")
		closing := t.beginConstruct(typ)
		for i := range t.partCount(typ) {
			t.comma(int(i))
			part(index{literal: i})
		}
		t.char(closing)
		t.end()
	}
	t.closeBlock()
}

func (t *translator) beginElementLoop(array *spirv.Type) {
	t.begin()
	t.print("for (uint _i = 0; _i < ")
	t.arrayLength(array)
	t.print("; _i++)")
	t.openBrace()
	t.begin()
}

func (t *translator) declareStore(in space, of shapeID) {
	typ := t.m.Type(t.shapes[of].typ)
	if t.shapes[of].rowMajor {
		t.declareColumnStore(in, of, typ)
	}
	a := t.beginDeclaration()
	memory := t.beginStore(in, of, ", ", typ)
	if typ.Kind == spirv.KindArray {
		t.beginElementLoop(typ)
		t.storePart(t.part(memory, index{counter: true}), typ, index{counter: true})
		t.closeBlock()
	} else {
		for i := range t.partCount(typ) {
			if !t.isAbsent(of, i) {
				t.begin()
				t.storePart(t.part(memory, index{literal: i}), typ, index{literal: i})
			}
		}
	}
	t.closeBlock()
	t.endDeclaration(a)
}

// declareColumnStore declares the overload that scatters one column of a row-major matrix.
func (t *translator) declareColumnStore(in space, of shapeID, matrix *spirv.Type) {
	column := t.m.Type(matrix.Elem)
	a := t.beginDeclaration()
	memory := t.beginStore(in, of, ", int _i, ", column)
	for row := range column.Count {
		t.begin()
		t.storePart(t.part(memory, index{counter: true}, index{literal: row}), column, index{literal: row})
	}
	t.closeBlock()
	t.endDeclaration(a)
}

func (t *translator) beginStore(in space, of shapeID, between string, typ *spirv.Type) place {
	t.beginCopyFunction(in)
	t.print("void ")
	t.copyFunctionName(in, of, true)
	memory := t.memoryParameter(in, of)
	t.print(between)
	t.typeName(typ)
	t.print(" _value)")
	t.openBrace()
	return memory
}

func (t *translator) storePart(to *place, whole *spirv.Type, i index) {
	closing := t.beginWrite(to)
	t.print("_value")
	t.partSuffix(whole, i)
	t.print(closing)
	t.end()
}

// partSuffix selects one part of a value.
func (t *translator) partSuffix(whole *spirv.Type, i index) {
	switch whole.Kind {
	case spirv.KindStruct:
		t.char('.')
		t.name(t.memberName(whole, i.literal))
	case spirv.KindVector:
		t.componentSuffix(i)
	default:
		t.subscript(i)
	}
}

// beginConvert prints OpCopyLogical up to its operand, and returns the text that must follow it.
func (t *translator) beginConvert(to, from *spirv.Type) (closing string) {
	if to == from || !isAggregate(to) {
		return ""
	}
	key := [2]spirv.ID{to.ID, from.ID}
	function, ok := t.conversions[key]
	if !ok {
		if t.conversions == nil {
			t.conversions = make(map[[2]spirv.ID]name)
		}
		function = t.numbered("spv_convert", uint32(len(t.conversions)))
		t.conversions[key] = function
		t.declareConvert(function, to, from)
	}
	t.name(function)
	t.char('(')
	return ")"
}

func (t *translator) declareConvert(function name, to, from *spirv.Type) {
	convertPart := func(i index) {
		closing := t.beginConvert(t.partType(to, i.literal), t.partType(from, i.literal))
		t.print("_value")
		t.partSuffix(from, i)
		t.print(closing)
	}
	a := t.beginDeclaration()
	t.print(privateFunction)
	t.typeName(to)
	t.char(' ')
	t.name(function)
	t.char('(')
	t.typeName(from)
	t.print(" _value)")
	t.returnParts(to, convertPart)
	t.endDeclaration(a)
}
