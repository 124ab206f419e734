package msl

import (
	"cmp"
	"slices"

	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// layout finds, for each type in memory, a Metal type whose parts lie at the decorated offsets. That type is its
// shape. Values never have shapes: loads and stores convert.
type layout struct {
	shapes []shape
	fields []field
}

type shapeID uint32

// valueShape marks thread memory, which holds the value type itself.
const valueShape shapeID = 0

type shape struct {
	kind     shapeKind
	rowMajor bool   // the vectors of a matrix are its rows
	open     bool   // it ends in an array whose length is not known yet
	count    uint32 // components of a vector, or vectors of a matrix
	typ      spirv.ID
	elem     shapeID
	fields   uint32       // index of a struct's first; they are in member order, and order sorts them by offset
	madeFor  matrixLayout // that shapeOf was asked for

	align  uint64
	size   uint64 // sizeof
	extent uint64 // the end of the last byte that holds data

	name                       name
	loads, stores, columnLoads uint16 // a bit for each space that has a function to copy it
}

type shapeKind uint8

const (
	shapeNative  shapeKind = iota // a scalar or vector, as its value type
	shapePacked                   // a packed vector
	shapeBool                     // a bool or bool vector, as integers
	shapeMatrix                   // a Metal matrix
	shapeVectors                  // a matrix, as an array of elem
	shapeArray
	shapeStruct
	shapePadded // elem, in a struct as large as its stride
	shapeBytes  // as many bytes as its stride, which is smaller than sizeof elem
)

type field struct {
	shape shapeID
	// overlaid says that the member cannot be declared, as the next one starts inside its padding. It is reached
	// by its byte offset.
	overlaid bool
	absent   bool // from a stage's record, because nothing uses it
	offset   uint32
	order    uint32 // the member that has this rank by offset
}

// packing is a rule for choosing shapes.
type packing uint8

const (
	packNatural packing = iota // follow the decorations, with Metal's aligned vectors wherever they fit
	packTight                  // follow the decorations, and need no more than scalar alignment
	packPlain                  // there are no decorations
	packings
)

// matrixLayout comes from the struct member that holds a matrix or an array of them.
type matrixLayout struct {
	stride   uint32
	rowMajor bool
}

func (l *layout) reset() {
	reuse.Zero(&l.shapes, 1)
	reuse.Empty(&l.fields, 1)
}

func (l *layout) addShape(s shape) shapeID { return shapeID(reuse.Push(&l.shapes, s)) }

func roundUp(n, multiple uint64) uint64 { return (n + multiple - 1) / multiple * multiple }

func (t *translator) shapeOf(typ *spirv.Type, rule packing, matrix matrixLayout) shapeID {
	info := &t.types[typ.Index]
	if info.shapes[rule] == 0 || t.shapes[info.shapes[rule]].madeFor != matrix {
		made := t.makeShape(typ, rule, matrix)
		info.shapes[rule], t.shapes[made].madeFor = made, matrix
	}
	return info.shapes[rule]
}

func (t *translator) makeShape(typ *spirv.Type, rule packing, matrix matrixLayout) shapeID {
	switch typ.Kind {
	case spirv.KindBool, spirv.KindInt, spirv.KindFloat, spirv.KindVector:
		return t.vectorShape(typ, typ.Count, rule)
	case spirv.KindMatrix:
		return t.matrixShape(typ, rule, matrix)
	case spirv.KindArray, spirv.KindRuntimeArray:
		return t.arrayShape(typ, rule, matrix)
	case spirv.KindStruct:
		return t.structShape(typ, rule)
	}
	if !isAddress(typ) {
		t.refuse("a value of type %v cannot be stored in buffer or threadgroup memory", t.m.Def(typ.ID).Op)
	}
	return t.addShape(shape{kind: shapeNative, typ: typ.ID, count: 1, align: 8, size: 8, extent: 8})
}

// vectorShape makes count components of typ's scalar type.
func (t *translator) vectorShape(typ *spirv.Type, count uint32, rule packing) shapeID {
	s := shape{kind: shapeNative, typ: typ.ID, count: count}
	scalar := uint64(typ.Width / 8)
	if typ.Scalar == spirv.KindBool {
		s.kind, scalar = shapeBool, 2
		if rule != packPlain {
			t.refuse("a bool has no size, so it cannot be in a buffer")
		}
	}
	s.extent = scalar * uint64(count)
	if rule == packTight && count > 1 {
		s.kind, s.size, s.align = shapePacked, s.extent, scalar
	} else {
		s.size = scalar * uint64(count+count/3*(count%2))
		s.align = s.size
	}
	return t.addShape(s)
}

func (t *translator) matrixShape(typ *spirv.Type, rule packing, matrix matrixLayout) shapeID {
	s := shape{kind: shapeVectors, typ: typ.ID, count: typ.Count, rowMajor: matrix.rowMajor}
	components := t.rows(typ)
	if s.rowMajor {
		s.count, components = components, s.count
	}
	s.elem = t.vectorShape(typ, components, rule)
	if stride := uint64(matrix.stride); stride != 0 {
		if rule == packNatural && !t.shapes[s.elem].repeatsAt(stride) {
			s.elem = t.vectorShape(typ, components, packTight)
		}
		s.elem = t.strided(s.elem, stride)
	}
	// A Metal matrix is a class, whose members are not promised to work on volatile memory.
	if t.shapes[s.elem].kind == shapeNative && rule == packNatural && typ.Width <= 32 && t.strongestSpace != spaceVolatile {
		s.kind = shapeMatrix
	}
	return t.repeat(s, uint64(s.count))
}

func (t *translator) arrayShape(typ *spirv.Type, rule packing, matrix matrixLayout) shapeID {
	s := shape{kind: shapeArray, typ: typ.ID}
	elem := t.m.Type(typ.Elem)
	s.elem = t.shapeOf(elem, rule, matrix)
	if stride := uint64(typ.Stride); rule != packPlain && stride != 0 {
		if rule == packNatural && !t.shapes[s.elem].repeatsAt(stride) {
			s.elem = t.shapeOf(elem, packTight, matrix)
		}
		s.elem = t.strided(s.elem, stride)
	}
	if typ.Kind == spirv.KindRuntimeArray {
		s.open = true
		return t.repeat(s, 1)
	}
	_, fixed := t.m.Literal(typ.Length)
	if rule == packPlain {
		fixed = !t.isSettable(typ.Length)
	}
	s.open = !fixed || t.shapes[s.elem].open
	return t.repeat(s, t.evaluate(typ.Length))
}

// maxShapeSize is far above any Metal buffer, and keeps sizes from overflowing.
const maxShapeSize = 1 << 40

// repeat finishes a shape that is length times its elem.
func (t *translator) repeat(s shape, length uint64) shapeID {
	elem := &t.shapes[s.elem]
	length = max(length, 1)
	if length > maxShapeSize/elem.size {
		t.refuse("an array of %d elements of %d bytes is too large", length, elem.size)
	}
	s.align, s.size, s.extent = elem.align, length*elem.size, (length-1)*elem.size+elem.extent
	return t.addShape(s)
}

func (s *shape) repeatsAt(stride uint64) bool {
	return !s.open && s.size <= stride && stride%s.align == 0
}

// strided returns a shape whose size is the stride.
func (l *layout) strided(id shapeID, stride uint64) shapeID {
	elem := &l.shapes[id]
	wrapper := shape{kind: shapePadded, typ: elem.typ, elem: id, align: elem.align, size: stride, extent: elem.extent}
	if !elem.repeatsAt(stride) {
		wrapper.kind, wrapper.align = shapeBytes, 1
	} else if elem.size == stride {
		return id
	}
	return l.addShape(wrapper)
}

func (t *translator) structShape(typ *spirv.Type, rule packing) shapeID {
	s := shape{kind: shapeStruct, typ: typ.ID, fields: uint32(len(t.fields)), align: 1}
	for i := range typ.Members {
		t.fields = append(t.fields, field{order: uint32(i)})
	}
	if rule != packPlain {
		byOffset := func(a, b field) int { return cmp.Compare(typ.Members[a.order].Offset, typ.Members[b.order].Offset) }
		slices.SortStableFunc(t.fields[s.fields:], byOffset)
	}
	for rank := range uint32(len(typ.Members)) {
		index := t.fields[s.fields+rank].order
		member := &typ.Members[index]
		var chosen shapeID
		offset, fits := uint64(member.Offset), true
		if rule == packPlain {
			chosen = t.shapeOf(t.m.Type(member.Type), rule, matrixLayout{})
			offset = roundUp(s.size, t.shapes[chosen].align)
		} else {
			room := uint64(unlimitedRoom)
			if int(rank)+1 < len(typ.Members) {
				room = uint64(typ.Members[t.fields[s.fields+rank+1].order].Offset) - offset
			}
			chosen, fits = t.memberShape(member, rule, room)
		}
		f, part := &t.fields[s.fields+index], &t.shapes[chosen]
		f.shape, f.overlaid, f.offset = chosen, !fits, uint32(offset)
		s.extent = max(s.extent, offset+part.extent)
		if fits {
			s.size, s.align, s.open = offset+part.size, max(s.align, part.align), s.open || part.open
		}
	}
	s.size = roundUp(max(s.size, s.extent, 1), s.align)
	return t.addShape(s)
}

const unlimitedRoom = 1 << 63

// memberShape picks a shape that starts at the member's offset and ends before the next member, if there is one.
func (t *translator) memberShape(member *spirv.Member, rule packing, room uint64) (id shapeID, fits bool) {
	if !member.HasOffset {
		t.refuse("a struct in a buffer has a member with no Offset")
	}
	typ := t.m.Type(member.Type)
	if typ.Kind == spirv.KindVector && typ.Count == 3 {
		rule = packTight // float3 has a fourth component that would be read and written
	}
	for ; rule <= packTight; rule++ {
		id = t.shapeOf(typ, rule, matrixLayout{member.MatrixStride, member.RowMajor})
		s := &t.shapes[id]
		if uint64(member.Offset)%s.align == 0 && s.size <= room && (!s.open || room == unlimitedRoom) {
			return id, true
		}
	}
	return id, false
}
