package randspv

import "github.com/spv2metal/spv2metal/spirv"

// anyPath returns a part of t that passes the test, which t must hold, and the indices that lead to it.
func (g *generator) anyPath(t *typ, test func(*typ) bool) (part *typ, path []uint32) {
	for {
		var ways []int
		for i, part := range t.parts {
			if part.holds(test) {
				ways = append(ways, i)
			}
		}
		if len(ways) == 0 || test(t) && g.oneIn(3) {
			return t, path
		}
		way := oneOf(g, ways...)
		t, path = t.parts[way], append(path, uint32(way))
	}
}

// dynamicIndex returns an integer of any type that is below count.
func (g *generator) dynamicIndex(count int) value {
	t := g.anyInteger(1)
	if count == 3 {
		return g.extended(spirv.GLSLUMin, t, g.masked(t, 3).id, g.constant(t, 2).id)
	}
	return g.masked(t, uint64(count-1))
}

// extraction takes a part out of an earlier composite, if one holds type t.
func (g *generator) extraction(t *typ) (v value, ok bool) {
	wanted := func(part *typ) bool { return part == t }
	for _, i := range g.Perm(len(g.at.available)) {
		whole := g.at.available[i]
		if whole.typ == t || !whole.holds(wanted) {
			continue
		}
		if whole.kind == spirv.KindVector && g.oneIn(2) {
			return g.emit(spirv.OpVectorExtractDynamic, t, whole.id, g.dynamicIndex(whole.lanes()).id), true
		}
		_, path := g.anyPath(whole.typ, wanted)
		return g.emit(spirv.OpCompositeExtract, t, append([]uint32{whole.id}, path...)...), true
	}
	return value{}, false
}

func (g *generator) compositeExpression(t *typ) value {
	switch {
	case t.kind == spirv.KindVector && g.oneIn(2):
		return g.vectorExpression(t)
	case g.oneIn(8):
		return g.emit(spirv.OpCopyObject, t, g.operand(t))
	case g.oneIn(2):
		part, path := g.anyPath(t, func(part *typ) bool { return part != t })
		return g.emit(spirv.OpCompositeInsert, t, append([]uint32{g.operand(part), g.operand(t)}, path...)...)
	case g.oneIn(4):
		whole := value{g.declareOnce(spirv.OpUndef, t), t}
		for _, i := range g.Perm(len(t.parts)) {
			whole = g.emit(spirv.OpCompositeInsert, t, g.operand(t.parts[i]), whole.id, uint32(i))
		}
		return whole
	}
	var parts []spirv.ID
	for _, part := range t.parts {
		parts = append(parts, g.operand(part))
	}
	return g.emit(spirv.OpCompositeConstruct, t, parts...)
}

func (g *generator) vectorExpression(t *typ) value {
	switch g.IntN(4) {
	case 0:
		return g.emit(spirv.OpVectorInsertDynamic, t, g.operand(t), g.operand(t.scalar), g.dynamicIndex(t.lanes()).id)
	case 1:
		first := g.between(1, t.lanes()-1)
		return g.emit(spirv.OpCompositeConstruct, t, g.operand(g.vector(t.scalar, first)), g.operand(g.vector(t.scalar, t.lanes()-first)))
	}
	other := g.vector(t.scalar, g.between(2, 4))
	operands := []uint32{g.operand(other), g.operand(t)}
	for range t.lanes() {
		operands = append(operands, uint32(g.IntN(other.lanes()+t.lanes())))
	}
	return g.emit(spirv.OpVectorShuffle, t, operands...)
}
