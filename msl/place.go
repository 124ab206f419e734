package msl

import "github.com/spv2metal/spv2metal/spirv"

// place is an lvalue: a root, a path from it, an address space and a shape. The path lives on the stack
// printer.links, and printing the place pops it.
type place struct {
	root    name     // a variable or a reference
	pointer spirv.ID // or else a pointer value to dereference
	first   int      // of its links

	typ   spirv.ID
	space space
	shape shapeID
	// descriptors is set while the place is a whole array of descriptors.
	descriptors *global
	// column is the chosen column of a row-major matrix. It is not contiguous, so the path still ends at the matrix.
	column    index
	hasColumn bool
	// checked says that the place prints as a cursor, not as an lvalue; see bounds.go.
	checked bool
}

// index is an id, a loop variable of a copy function, or else a literal.
type index struct {
	id      spirv.ID
	literal uint32
	counter bool
	within  spirv.ID // if not 0, the type whose length it is clamped to
}

// link is one step of a path.
type link struct {
	kind  linkKind
	index index
	name  name     // of a member
	shape shapeID  // that a view shows
	typ   spirv.ID // of a scalar view
	scale uint32   // bytes for each unit of a view's index
}

type linkKind uint8

const (
	linkMember    linkKind = iota
	linkElement            // [i]
	linkComponent          // .x or [i]
	linkPacked             // [i], a component of a packed vector
	linkScalar             // a component through a pointer to its scalar type
	linkView               // another shape at a byte offset
	linkNeighbor           // the i-th object after this one
	linkValue              // .value of a wrapper
	linkChecked            // a cursor at the start of a buffer
	linkOffset             // a cursor further on
	linkDeref              // through the pointer in an array of buffers
)

func (t *translator) indexOf(id spirv.ID) index {
	if literal, ok := t.m.Literal(id); ok && literal < 1<<31 {
		return index{literal: uint32(literal)}
	}
	return index{id: id}
}

func (i index) isLiteral() bool { return i.id == 0 && !i.counter && i.within == 0 }

// place resolves a pointer.
func (t *translator) place(id spirv.ID) (p place) {
	t.locate(&p, id)
	return p
}

// locate and the functions that it calls fill in a zero place, which is too large to hand back through each of them.
func (t *translator) locate(p *place, id spirv.ID) {
	v, inst := &t.values[id], t.m.Def(id)
	spelledHere := v.form == formAlias || v.form == formInlined
	switch op := inst.Op; {
	case op == spirv.OpVariable, op == spirv.OpFunctionParameter:
		t.locateVariable(p, v, id)
	case spelledHere && (op == spirv.OpAccessChain || op == spirv.OpInBoundsAccessChain):
		t.locateChain(p, t.m.Arg(inst, 0), t.m.Args(inst)[1:])
	case spelledHere && (op == spirv.OpPtrAccessChain || op == spirv.OpInBoundsPtrAccessChain):
		*p = t.pointerChainPlace(t.m.Args(inst))
	case spelledHere && op == spirv.OpCopyObject:
		t.locate(p, t.m.Arg(inst, 0))
	default:
		*p = t.pointerPlace(id)
	}
}

func (t *translator) locateVariable(p *place, v *value, id spirv.ID) {
	switch pointer := t.m.Type(id); {
	case v.table != 0:
		*p = t.tablePlace(v.table, id)
	case v.global != 0:
		t.locateGlobal(p, &t.globals[v.global])
	case !passesByReference(pointer):
		*p = t.pointerPlace(id)
	default:
		p.root, p.first, p.typ = v.name, len(t.links), pointer.Elem
		if pointer.Storage == spirv.StorageClassUniformConstant && isArray(t.m.Type(p.typ)) {
			p.descriptors = t.descriptorsOf(id)
		}
	}
}

func (t *translator) locateGlobal(p *place, g *global) {
	p.root, p.first, p.typ, p.space, p.shape = t.globalName(g), len(t.links), g.typ, g.space, g.shape
	if g.isDescriptorArray {
		p.descriptors = g
	} else if t.isChecked(g) {
		t.startCursor(p, g, index{})
	}
}

func (t *translator) pointerPlace(id spirv.ID) place {
	pointer := t.m.Type(id)
	if pointer.Kind != spirv.KindPointer {
		t.refuse("untyped pointers are not supported")
	}
	if t.options.BoundsChecks && pointer.Storage != spirv.StorageClassWorkgroup {
		t.refuse("bounds checks cannot follow a pointer that is a value, such as a buffer device address")
	}
	p := place{pointer: id, first: len(t.links), typ: pointer.Elem}
	p.space, p.shape = t.pointee(pointer)
	return p
}

func (t *translator) locateChain(p *place, base spirv.ID, indices []uint32) {
	if member := t.splitMember(base, indices); member != 0 && !t.globals[member].dropped {
		t.locateGlobal(p, &t.globals[member])
		indices = indices[1:]
	} else {
		t.locate(p, base)
	}
	for _, id := range indices {
		t.descend(p, t.indexOf(id))
	}
}

// pointerChainPlace resolves OpPtrAccessChain, whose first index steps over whole objects.
func (t *translator) pointerChainPlace(args []uint32) place {
	p := t.place(args[0])
	if element := t.indexOf(args[1]); element != (index{}) {
		if p.descriptors != nil || t.isBlock(t.m.Type(p.typ)) && !isAddress(t.m.Type(args[0])) {
			t.refuse("stepping a pointer from one descriptor to the next is not supported")
		}
		if t.options.BoundsChecks {
			t.refuse("bounds checks cannot follow pointer arithmetic")
		}
		t.makeAddressable(&p)
		if stride := t.m.Type(args[0]).Stride; stride == 0 || p.space == spaceThreadgroup && !t.explicitWorkgroup {
			t.links = append(t.links, link{kind: linkNeighbor, index: element})
		} else {
			t.view(&p, p.shape, element, stride)
		}
	}
	for _, id := range args[2:] {
		t.descend(&p, t.indexOf(id))
	}
	return p
}

// descend moves a place to one of its parts.
func (t *translator) descend(p *place, i index) {
	whole := t.m.Type(p.typ)
	p.typ = partTypeID(whole, i.literal)
	if p.checked {
		t.advanceCursor(p, whole, i)
		return
	}
	if t.options.BoundsChecks {
		i = t.clamped(i, whole)
	}
	if p.descriptors != nil {
		t.descendDescriptors(p, whole, i)
		return
	}
	s := &t.shapes[p.shape]
	switch {
	case whole.Kind == spirv.KindStruct:
		t.descendStruct(p, whole, i.literal)
	case p.hasColumn:
		p.hasColumn = false
		t.element(p, i)
		t.component(p, p.column)
	case whole.Kind == spirv.KindVector:
		t.component(p, i)
	case s.rowMajor:
		p.column, p.hasColumn = i, true
	default:
		t.element(p, i)
	}
}

func (t *translator) descendDescriptors(p *place, array *spirv.Type, i index) {
	t.links = append(t.links, link{kind: linkElement, index: i})
	if array.Kind == spirv.KindRuntimeArray {
		t.links = append(t.links, link{kind: linkValue})
	}
	if p.descriptors.kind == globalBuffer {
		t.links = append(t.links, link{kind: linkDeref})
	}
	if t.isChecked(p.descriptors) {
		t.startCursor(p, p.descriptors, i)
	}
	p.descriptors = nil
}

func (t *translator) descendStruct(p *place, typ *spirv.Type, member uint32) {
	if p.shape != valueShape {
		f := t.fields[t.shapes[p.shape].fields+member]
		if f.overlaid {
			t.view(p, f.shape, index{literal: f.offset}, 1)
			return
		}
		p.shape = f.shape
	}
	t.links = append(t.links, link{kind: linkMember, name: t.memberName(typ, member)})
}

func (t *translator) element(p *place, i index) {
	t.links = append(t.links, link{kind: linkElement, index: i})
	p.shape = t.shapes[p.shape].elem
	switch s := &t.shapes[p.shape]; s.kind {
	case shapePadded:
		t.links = append(t.links, link{kind: linkValue})
		p.shape = s.elem
	case shapeBytes:
		t.view(p, s.elem, index{}, 1)
	}
}

func (t *translator) component(p *place, i index) {
	kind := linkComponent
	if p.shape != valueShape {
		if t.shapes[p.shape].kind == shapePacked {
			kind = linkPacked
		}
		p.shape = t.shapeOf(t.m.Type(p.typ), packPlain, matrixLayout{})
	}
	t.links = append(t.links, link{kind: kind, index: i})
}

func (t *translator) view(p *place, as shapeID, offset index, scale uint32) {
	t.links = append(t.links, link{kind: linkView, shape: as, index: offset, scale: scale})
	p.shape = as
}

// makeAddressable reaches a vector's component as a scalar of its own. Metal gives a component no address, and
// may store to one by rewriting the whole vector, which loses what other threads wrote to the rest.
func (t *translator) makeAddressable(p *place) {
	if p.hasColumn {
		t.refuse("a column of a row-major matrix has no address")
	}
	if len(t.links) == p.first {
		return
	}
	if last := &t.links[len(t.links)-1]; last.kind == linkComponent || last.kind == linkPacked {
		last.kind, last.shape, last.typ = linkScalar, p.shape, p.typ
	}
}
