package randspv

import (
	"fmt"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// typ is a declared type.
type typ struct {
	id   spirv.ID
	kind spirv.Kind

	// scalar, width and signed describe a scalar, or the components of a vector or matrix.
	scalar *typ
	width  int
	signed bool

	parts   []*typ // of a composite, one for each index; of a runtime array, the element
	pointee *typ
	storage spirv.StorageClass
	// plain is the same type without a layout. Values have plain types.
	plain *typ
}

// lanes is the number of components of a scalar or vector.
func (t *typ) lanes() int { return max(len(t.parts), 1) }

func (t *typ) isAggregate() bool { return t.kind == spirv.KindArray || t.kind == spirv.KindStruct }

// holds reports whether t or a part of it, at any depth, passes the test.
func (t *typ) holds(test func(*typ) bool) bool {
	return test(t) || slices.ContainsFunc(t.parts, func(part *typ) bool { return part.holds(test) })
}

func (b *builder) newType(t typ, op spirv.Op, operands ...uint32) *typ {
	t.id = b.declare(op, nil, operands...)
	t.plain = &t
	if t.kind == spirv.KindBool || t.kind == spirv.KindInt || t.kind == spirv.KindFloat {
		t.scalar = &t
	}
	return &t
}

func (b *builder) uniqueType(t typ, op spirv.Op, operands ...uint32) *typ {
	key := fmt.Sprint(op, operands)
	if b.types[key] == nil {
		b.types[key] = b.newType(t, op, operands...)
	}
	return b.types[key]
}

func (b *builder) void() *typ { return b.uniqueType(typ{kind: spirv.KindVoid}, spirv.OpTypeVoid) }

func (b *builder) bool() *typ { return b.uniqueType(typ{kind: spirv.KindBool}, spirv.OpTypeBool) }

func (b *builder) uint() *typ { return b.integer(32, false) }

func (b *builder) integer(width int, signed bool) *typ {
	var signedness uint32
	if signed {
		signedness = 1
	}
	return b.uniqueType(typ{kind: spirv.KindInt, width: width, signed: signed}, spirv.OpTypeInt, uint32(width), signedness)
}

func (b *builder) float(width int) *typ {
	return b.uniqueType(typ{kind: spirv.KindFloat, width: width}, spirv.OpTypeFloat, uint32(width))
}

// vector returns the scalar itself for one lane.
func (b *builder) vector(scalar *typ, lanes int) *typ {
	if lanes == 1 {
		return scalar
	}
	return b.uniqueType(repeated(spirv.KindVector, scalar, lanes), spirv.OpTypeVector, scalar.id, uint32(lanes))
}

func (b *builder) matrix(column *typ, columns int) *typ {
	return b.uniqueType(repeated(spirv.KindMatrix, column, columns), spirv.OpTypeMatrix, column.id, uint32(columns))
}

func repeated(kind spirv.Kind, part *typ, count int) typ {
	return typ{kind: kind, scalar: part.scalar, width: part.width, signed: part.signed, parts: slices.Repeat([]*typ{part}, count)}
}

func (b *builder) array(element *typ, count int) *typ {
	return b.arrayOfLength(element, count, b.constant(b.uint(), uint64(count)))
}

// arrayOfLength declares an array of which the first count elements are used.
func (b *builder) arrayOfLength(element *typ, count int, length value) *typ {
	return b.newType(typ{kind: spirv.KindArray, parts: slices.Repeat([]*typ{element}, count)}, spirv.OpTypeArray, element.id, length.id)
}

func (b *builder) runtimeArray(element *typ) *typ {
	return b.newType(typ{kind: spirv.KindRuntimeArray, parts: []*typ{element}}, spirv.OpTypeRuntimeArray, element.id)
}

func (b *builder) structure(members ...*typ) *typ {
	return b.newType(typ{kind: spirv.KindStruct, parts: members}, spirv.OpTypeStruct, typeIDs(members)...)
}

func (b *builder) pointer(pointee *typ, storage spirv.StorageClass) *typ {
	return b.uniqueType(typ{kind: spirv.KindPointer, pointee: pointee, storage: storage}, spirv.OpTypePointer, uint32(storage), pointee.id)
}

func typeIDs(types []*typ) []spirv.ID {
	var ids []spirv.ID
	for _, t := range types {
		ids = append(ids, t.id)
	}
	return ids
}

// scalarSet says which scalars a random type may hold. Each set includes the ones before it.
type scalarSet int

const (
	integersOnly scalarSet = iota
	numbersOnly
	allScalars
)

// anyInteger draws on few widths in each program, so that a value is likely to find a use.
func (g *generator) anyInteger(lanes int) *typ {
	return g.vector(g.integer(oneOf(g, g.widths[:]...), g.oneIn(2)), lanes)
}

// anySign returns t with either signedness.
func (g *generator) anySign(t *typ) *typ {
	if g.oneIn(2) || g.recipe.Optimizable {
		return t
	}
	return g.vector(g.integer(t.width, !t.signed), t.lanes())
}

func (g *generator) anyLanes() int { return oneOf(g, 1, 1, 1, 1, g.lanes, g.lanes, g.between(2, 4)) }

func (g *generator) anyBasic(set scalarSet, lanes int) *typ {
	switch {
	case set >= allScalars && g.oneIn(7):
		return g.vector(g.bool(), lanes)
	case set >= numbersOnly && g.oneIn(4):
		return g.vector(g.float(g.floatWidth), lanes)
	}
	return g.anyInteger(lanes)
}

// newRandomType returns a type of roughly size vectors.
func (g *generator) newRandomType(set scalarSet, size int) *typ {
	switch {
	case size <= 1 || g.oneIn(2*size):
		return g.anyBasic(set, g.anyLanes())
	case size <= 3 && set >= numbersOnly && g.oneIn(2):
		return g.matrix(g.vector(g.float(g.floatWidth), g.between(2, 4)), g.between(2, 4))
	case g.oneIn(3):
		count := g.between(1, 3)
		return g.array(g.newRandomType(set, size/max(count, 2)), count)
	}
	members := make([]*typ, g.between(1, 4))
	for i := range members {
		members[i] = g.newRandomType(set, g.between(1, (size+1)/2))
	}
	t := g.structure(members...)
	g.nameStruct(t)
	return t
}

// anyType returns a type for a value: mostly a scalar or vector, or else one that the program's memory holds.
func (g *generator) anyType() *typ {
	if g.oneIn(4) {
		t := oneOf(g, g.composites...)
		for len(t.parts) > 0 && g.oneIn(2) {
			t = oneOf(g, t.parts...)
		}
		return t
	}
	return g.anyBasic(allScalars, g.anyLanes())
}
