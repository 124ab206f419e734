package msl

import "github.com/spv2metal/spv2metal/spirv"

// With Options.BoundsChecks a place in a buffer is a cursor: the buffer's bytes, its length and an offset. Each scalar
// is read or written only if it lies inside. Every other index is clamped.

func (t *translator) isChecked(g *global) bool {
	return t.options.BoundsChecks && g.kind == globalBuffer && g.storage != spirv.StorageClassPushConstant
}

func (t *translator) startCursor(p *place, buffer *global, element index) {
	p.checked = true
	t.links = append(t.links, link{kind: linkChecked, name: t.globalName(&t.globals[buffer.size]), index: element})
}

// advanceCursor is descend for a cursor.
func (t *translator) advanceCursor(p *place, whole *spirv.Type, i index) {
	advance := func(by index, bytes uint64) {
		if by != (index{}) {
			t.links = append(t.links, link{kind: linkOffset, index: by, scale: uint32(bytes)})
		}
	}
	s := t.shapes[p.shape]
	switch {
	case whole.Kind == spirv.KindStruct:
		f := t.fields[s.fields+i.literal]
		advance(index{literal: f.offset}, 1)
		p.shape = f.shape
		return
	case p.hasColumn:
		advance(i, t.shapes[s.elem].size)
		i, p.hasColumn = p.column, false
		fallthrough
	case whole.Kind == spirv.KindVector:
		advance(i, uint64(whole.Width/8))
		p.shape = t.shapeOf(t.m.Type(p.typ), packPlain, matrixLayout{})
		return
	case s.rowMajor:
		p.column, p.hasColumn = t.clamped(i, whole), true
		return
	}
	elem := &t.shapes[s.elem]
	advance(i, elem.size)
	if p.shape = s.elem; elem.kind == shapePadded || elem.kind == shapeBytes {
		p.shape = elem.elem
	}
}

func (t *translator) cursorPrefix(in space, l *link) {
	if l.kind == linkOffset {
		t.helper("at")
		t.char('(')
		return
	}
	if in >= spaceCoherent {
		in = spaceVolatile
	}
	t.helper("checked")
	t.print("((")
	t.space(in)
	t.print("char*)&")
}

func (t *translator) cursorSuffix(l *link) {
	t.print(", ")
	if l.kind == linkOffset {
		t.printIndex(l.index, signed)
		t.around(", ", l.scale, ")")
		return
	}
	t.name(l.name)
	t.subscript(l.index)
	t.char(')')
}

// beginCheckedAccess prints the read or write of a scalar or vector, up to its cursor.
func (t *translator) beginCheckedAccess(function string, p *place) {
	t.helper(function)
	typ := t.m.Type(p.typ)
	t.prints("<", t.storedScalar(typ))
	if typ.Count > 1 {
		t.around(", ", typ.Count, "")
	}
	t.print(">(")
	t.lvalue(p)
}

// clamped keeps an index inside an array, a matrix or a vector.
func (t *translator) clamped(i index, whole *spirv.Type) index {
	switch {
	case whole.Kind == spirv.KindStruct || i.counter:
	case whole.Kind == spirv.KindRuntimeArray:
		t.refuse("bounds checks do not know the length of a runtime array of descriptors")
	case i.id != 0 || whole.Kind == spirv.KindCooperativeMatrix || whole.Kind == spirv.KindArray && t.m.Def(whole.Length).Op != spirv.OpConstant:
		i.within = whole.ID
	default:
		i.literal = min(i.literal, t.partCount(whole)-1)
	}
	return i
}

// dynamicComponent returns the index of OpVectorExtractDynamic or OpVectorInsertDynamic.
func (t *translator) dynamicComponent(id spirv.ID, vector *spirv.Type) index {
	if t.options.BoundsChecks {
		return t.clamped(index{id: id}, vector)
	}
	return index{id: id}
}

func (t *translator) printClamped(i index) {
	whole := t.m.Type(i.within)
	i.within = 0
	t.helper("clamp_index")
	t.char('(')
	t.printIndex(i, unsigned)
	t.print(", ")
	if whole.Kind == spirv.KindVector || whole.Kind == spirv.KindMatrix {
		t.number(uint64(whole.Count))
	} else {
		t.arrayLength(whole)
	}
	t.char(')')
}

// checkedElements prints where a cooperative matrix starts, as a cursor into its buffer or its workgroup variable.
func (t *translator) checkedElements(p *place, pointer spirv.ID) {
	t.include("checked_element")
	if p.checked {
		t.lvalue(p)
		return
	}
	variable := t.values[t.values[pointer].origin].global
	if variable == 0 {
		t.refuse("bounds checks cannot follow a pointer that is a value")
	}
	t.helper("checked_within")
	t.prints("(", t.str(t.globalName(&t.globals[variable])), ", (threadgroup char*)&")
	t.lvalue(p)
	t.char(')')
}

// atomicOutside returns a condition that holds if an atomic is out of range, or nothing if it cannot be.
func (t *translator) atomicOutside(a *atomicAccess) name {
	// Vulkan drops an atomic outside an image even without robustness, and MSL says that only of plain writes.
	if t.m.Type(a.args[0]).Storage == spirv.StorageClassImage {
		mark, access := len(t.out), t.texelOf(a.args[0])
		count := t.m.Type(access.coordinate).Count
		t.print("metal::any(")
		t.converted(access.coordinate, "uint", precShift)
		t.print(" >= ")
		t.vectorName("uint", count)
		t.char('(')
		t.querySize(&access)
		if access.Dim == spirv.DimCube {
			t.print([...]string{", 6u", " * 6u"}[truth(access.Arrayed)])
		}
		t.print("))")
		return t.cut(mark)
	}
	if !t.options.BoundsChecks || !t.pointsToSharedMemory(a.args[0]) {
		return name{}
	}
	a.cursor = t.numbered("_cursor", t.position)
	p := t.place(a.args[0])
	t.begin()
	t.prints("auto ", t.str(a.cursor), " = ")
	t.lvalue(&p)
	t.end()
	return t.keep("spv_outside(", t.str(a.cursor), t.str(t.numbered(", ", uint32(a.typ.Width/8))), ")")
}

// boundLoop makes a loop provably end. The compiler assumes that every loop does, and could use one that does not to
// remove the checks.
func (t *translator) boundLoop(loop stepID) {
	if t.options.BoundsChecks {
		t.begin()
		t.print("if (")
		t.helper("out_of_turns")
		t.loopFlag("(_turns", loop, ")) break")
		t.end()
	}
}
