package msl

import "github.com/spv2metal/spv2metal/spirv"

// lvalue prints a place as a postfix expression, and pops its path.
func (t *translator) lvalue(p *place) {
	end := len(t.links)
	for i := end - 1; i >= p.first; i-- {
		if l := t.links[i]; l.kind >= linkScalar {
			t.linkPrefix(p.space, &l)
		}
	}
	t.root(p)
	for i := p.first; i < end; i++ {
		l := t.links[i]
		t.linkSuffix(&l)
	}
	t.links = t.links[:p.first]
}

func (t *translator) root(p *place) {
	if p.pointer == 0 {
		t.name(p.root)
		return
	}
	t.print("(*")
	if pointer := t.m.Type(p.pointer); isAddress(pointer) {
		_, pointee := t.pointee(pointer)
		t.cast(p.space, pointee, pointer.Elem)
	}
	t.expr(p.pointer, precUnary)
	t.char(')')
}

// cast prints a conversion to a pointer.
func (t *translator) cast(in space, to shapeID, typ spirv.ID) {
	t.char('(')
	t.memoryType(in, to, typ)
	t.print("*)")
}

func (t *translator) linkPrefix(in space, l *link) {
	switch l.kind {
	case linkScalar:
		t.char('(')
		t.cast(in, l.shape, l.typ)
		t.char('&')
	case linkView:
		t.print("(*")
		t.cast(in, l.shape, 0)
		if l.index != (index{}) {
			t.print("((")
			t.space(in)
			t.print("char*)")
		}
		t.char('&')
	case linkChecked, linkOffset:
		t.cursorPrefix(in, l)
	case linkNeighbor:
		t.print("(&")
	case linkDeref:
		t.print("(*")
	}
}

func (t *translator) linkSuffix(l *link) {
	switch l.kind {
	case linkMember:
		t.char('.')
		t.name(l.name)
	case linkComponent:
		t.componentSuffix(l.index)
	case linkElement, linkPacked:
		t.subscript(l.index)
	case linkScalar:
		t.char(')')
		t.subscript(l.index)
	case linkView:
		t.viewSuffix(l)
	case linkNeighbor:
		t.print(")[")
		t.printIndex(l.index, signed)
		t.char(']')
	case linkChecked, linkOffset:
		t.cursorSuffix(l)
	case linkValue:
		t.print(".value")
	case linkDeref:
		t.char(')')
	}
}

func (t *translator) viewSuffix(l *link) {
	if l.index != (index{}) {
		t.print(" + ")
		if l.index.isLiteral() {
			t.number(uint64(l.index.literal) * uint64(l.scale))
		} else {
			t.helper("offset")
			t.char('(')
			t.printIndex(l.index, signed)
			t.around(", ", l.scale, ")")
		}
		t.char(')')
	}
	t.char(')')
}

const componentNames = "xyzw"

func (t *translator) componentSuffix(i index) {
	if i.isLiteral() && i.literal < 4 {
		t.out = append(t.out, '.', componentNames[i.literal])
		return
	}
	t.subscript(i)
}

func (t *translator) subscript(i index) {
	t.char('[')
	t.printIndex(i, anySign)
	t.char(']')
}

func (t *translator) printIndex(i index, as sign) {
	switch {
	case i.within != 0:
		t.printClamped(i)
	case i.counter:
		t.print("_i")
	case i.id != 0:
		t.operand(i.id, as, precAny)
	default:
		t.number(uint64(i.literal))
	}
}

// address prints a place as a value of that pointer type.
func (t *translator) address(p *place, pointer *spirv.Type, context precedence) {
	if p.checked {
		t.refuse("bounds checks cannot follow a pointer that is a value")
	}
	if p.descriptors != nil {
		t.refuse("a pointer to a whole array of buffers cannot be a value")
	}
	t.makeAddressable(p)
	in, pointee := t.pointee(pointer)
	t.checkPointable(p, in, pointee)
	if isAddress(pointer) {
		t.print("reinterpret_cast<ulong>(&")
		t.lvalue(p)
		t.char(')')
		return
	}
	t.openParen(context > precUnary)
	if in != p.space || pointee != p.shape && t.shapes[pointee].count != 1 {
		t.cast(in, pointee, pointer.Elem)
	}
	t.char('&')
	t.lvalue(p)
	t.closeParen(context > precUnary)
}

// checkPointable refuses a pointer that would lose what only the path to its memory knew.
func (t *translator) checkPointable(p *place, in space, pointee shapeID) {
	if in != p.space && (!in.isDevice() || !p.space.isDevice()) {
		t.refuse("a pointer into a BufferBlock cannot be a value; use the StorageBuffer class")
	}
	if p.shape == valueShape || t.innermost(t.m.Type(p.typ)).Kind != spirv.KindMatrix {
		return
	}
	have, want := &t.shapes[p.shape], &t.shapes[pointee]
	for t.m.Type(have.typ).Kind != spirv.KindMatrix || have.kind == shapePadded || have.kind == shapeBytes {
		have = &t.shapes[have.elem]
	}
	for t.m.Type(want.typ).Kind != spirv.KindMatrix || want.kind == shapePadded || want.kind == shapeBytes {
		want = &t.shapes[want.elem]
	}
	if have.rowMajor || have.size != want.size {
		t.refuse("a pointer to a row-major or padded matrix cannot be a value")
	}
}
