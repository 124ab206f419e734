package randspv

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// value is a result and its type.
type value struct {
	id spirv.ID
	*typ
}

// emit adds an instruction with a result to the current block.
func (g *generator) emit(op spirv.Op, t *typ, operands ...uint32) value {
	id := g.newID()
	g.fn.body.add(op, append([]uint32{t.id, id}, operands...)...)
	return value{id, t}
}

// do adds an instruction without a result.
func (g *generator) do(op spirv.Op, operands ...uint32) { g.fn.body.add(op, operands...) }

func (g *generator) extended(op spirv.GLSLOp, t *typ, operands ...spirv.ID) value {
	return g.emit(spirv.OpExtInst, t, append([]uint32{glslImport, uint32(op)}, operands...)...)
}

// offer lets later instructions use v, wherever its block dominates them.
func (g *generator) offer(v value) value {
	g.at.available = append(slices.Clip(g.at.available), v)
	g.name(v.id)
	return v
}

// operand returns a value of type t: an earlier one, a constant, or a new expression.
func (g *generator) operand(t *typ) spirv.ID { return g.anyValue(t).id }

func (g *generator) anyValue(t *typ) value {
	var earlier []value
	for _, v := range slices.Concat(g.specs, g.at.available) {
		if v.typ == t {
			earlier = append(earlier, v)
		}
	}
	var v value
	switch {
	case len(earlier) > 0 && (g.fn.nesting > 1 || !g.oneIn(4)):
		v = earlier[max(g.IntN(len(earlier)), g.IntN(len(earlier)))]
	case t.kind == spirv.KindPointer || g.fn.nesting < 2 && !g.oneIn(5):
		v = g.offer(g.expression(t))
	case t.kind == spirv.KindInt && g.oneIn(2):
		v = g.resize(g.at.registers[0], t)
	default:
		v = g.anyConstant(t)
	}
	g.fn.used[v.id] = true
	return v
}

// expression computes a new value of type t.
func (g *generator) expression(t *typ) value {
	g.fn.nesting++
	defer func() { g.fn.nesting-- }()
	if t.kind == spirv.KindPointer {
		return g.pointerExpression(t)
	}
	if g.oneIn(3) {
		if p, ok := g.findPlace(func(content *typ) bool { return content.plain == t }); ok {
			return g.load(p)
		}
	}
	if g.oneIn(8) {
		if v, ok := g.extraction(t); ok {
			return v
		}
	}
	switch {
	case g.oneIn(12):
		condition := g.bool()
		if t.kind == spirv.KindVector && !g.oneIn(4) {
			condition = g.vector(condition, t.lanes())
		}
		return g.emit(spirv.OpSelect, t, g.operand(condition), g.operand(t), g.operand(t))
	case t.isAggregate() || len(t.parts) > 0 && g.oneIn(3):
		return g.compositeExpression(t)
	case t.scalar.kind == spirv.KindBool:
		return g.boolExpression(t)
	case t.scalar.kind == spirv.KindFloat:
		return g.floatExpression(t)
	}
	return g.integerExpression(t)
}

// observe folds v into the hash, which is register 0. Of a composite it takes a few scalars.
func (g *generator) observe(v value) {
	switch {
	case v.kind == spirv.KindVoid:
	case v.kind == spirv.KindPointer:
		g.observe(g.load(place{value: v}))
	case len(v.parts) > 0:
		for range 2 {
			t, path := g.anyPath(v.typ, func(part *typ) bool { return len(part.parts) == 0 })
			g.observe(g.emit(spirv.OpCompositeExtract, t, append([]uint32{v.id}, path...)...))
		}
	case v.kind == spirv.KindBool:
		g.observe(g.emit(spirv.OpSelect, g.uint(), v.id, g.index(3).id, g.index(5).id))
	case v.kind == spirv.KindFloat:
		g.observe(g.emit(spirv.OpConvertFToS, g.integer(32, true), v.id))
	case v.width == 64:
		// A prime modulus depends on every bit.
		wide := g.integer(64, false)
		g.observe(g.resize(g.emit(spirv.OpUMod, wide, g.resize(v, wide).id, g.constant(wide, 1<<32-5).id), g.uint()))
	case v.width < 32:
		g.observe(g.resize(v, g.uint()))
	default:
		g.at.set(0, g.mix(g.at.registers[0], v))
	}
}

func (g *generator) mix(hash, v value) value {
	return g.emit(spirv.OpIAdd, g.uint(), g.emit(spirv.OpIMul, g.uint(), hash.id, g.index(31).id).id, v.id)
}

// observeUnused hashes the values from the first'th on that nothing has used, so that none is dead.
func (g *generator) observeUnused(first int) {
	for _, v := range g.at.available[min(first, len(g.at.available)):] {
		if !g.fn.used[v.id] {
			g.fn.used[v.id] = true
			g.observe(v)
		}
	}
}

func (g *generator) flushHash() { g.store(g.trace, g.mix(g.load(g.trace), g.at.registers[0])) }
