package randspv

import (
	"math"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// constant returns a scalar, or a vector whose components all have these bits.
func (b *builder) constant(t *typ, bits uint64) value {
	switch {
	case t.kind == spirv.KindVector:
		component := b.constant(t.scalar, bits).id
		return value{b.declareOnce(spirv.OpConstantComposite, t, slices.Repeat([]spirv.ID{component}, t.lanes())...), t}
	case t.kind != spirv.KindBool:
		return value{b.declareOnce(spirv.OpConstant, t, literal(t, bits)...), t}
	case bits&1 != 0:
		return value{b.declareOnce(spirv.OpConstantTrue, t), t}
	}
	return value{b.declareOnce(spirv.OpConstantFalse, t), t}
}

func (b *builder) index(n int) value { return b.constant(b.uint(), uint64(n)) }

func (b *builder) null(t *typ) value { return value{b.declareOnce(spirv.OpConstantNull, t), t} }

func (g *generator) anyConstant(t *typ) value {
	if g.oneIn(12) {
		return g.null(t)
	}
	if len(t.parts) == 0 {
		return g.constant(t, g.anyBits(t))
	}
	var parts []spirv.ID
	for _, part := range t.parts {
		parts = append(parts, g.anyConstant(part).id)
	}
	return value{g.declareOnce(spirv.OpConstantComposite, t, parts...), t}
}

// anyBits favors the integers at which arithmetic overflows.
func (g *generator) anyBits(t *typ) uint64 {
	switch t.kind {
	case spirv.KindBool:
		return g.Uint64N(2)
	case spirv.KindFloat:
		return floatBits(g.smallFloat(), t.width)
	}
	top := uint64(1) << (t.width - 1)
	return oneOf(g, top, top-1, math.MaxUint64, g.Uint64N(4), -g.Uint64N(100), g.Uint64(), g.Uint64()) & (top<<1 - 1)
}

// specConstant declares a scalar with a new SpecId, which the host sets half of the time.
func (g *generator) specConstant(t *typ, defaultBits, setBits uint64) value {
	var id spirv.ID
	switch {
	case t.kind != spirv.KindBool:
		id = g.declare(spirv.OpSpecConstant, t, literal(t, defaultBits)...)
	case defaultBits != 0:
		id = g.declare(spirv.OpSpecConstantTrue, t)
	default:
		id = g.declare(spirv.OpSpecConstantFalse, t)
	}
	g.decorate(id, spirv.DecorationSpecId, g.specIDs)
	g.name(id)
	if g.oneIn(2) {
		g.module.Spec[g.specIDs] = setBits
	}
	g.specIDs++
	return value{id, t}
}

func (g *generator) declareSpecConstants() {
	for range g.IntN(3) {
		g.specs = append(g.specs, g.specExpression(g.anyBasic(allScalars, g.anyLanes()), 2))
	}
}

func (g *generator) specExpression(t *typ, depth int) value {
	operand := func(t *typ) spirv.ID { return g.specExpression(t, depth-g.between(1, 2)).id }
	operation := func(op spirv.Op, operands ...uint32) value {
		return value{g.declare(spirv.OpSpecConstantOp, t, append([]uint32{uint32(op)}, operands...)...), t}
	}
	switch {
	case depth < 0:
		return g.anyConstant(t)
	case depth > 0 && g.oneIn(6):
		return operation(spirv.OpSelect, operand(g.vector(g.bool(), t.lanes())), operand(t), operand(t))
	case depth > 0 && t.scalar.kind == spirv.KindBool:
		compared := g.anyInteger(t.lanes())
		return operation(oneOf(g, integerComparisons...), operand(compared), operand(g.anySign(compared)))
	case depth > 0 && t.scalar.kind == spirv.KindInt:
		if from := g.anyInteger(t.lanes()); from.width != t.width && g.oneIn(2) {
			return operation(g.anyResize(t), operand(from))
		}
		if g.oneIn(4) {
			return operation(oneOf(g, shifts...), operand(g.anySign(t)), g.constant(t, g.Uint64N(uint64(t.width))).id)
		}
		return operation(oneOf(g, wrappingOperations...), operand(g.anySign(t)), operand(g.anySign(t)))
	case t.kind == spirv.KindVector:
		var parts []spirv.ID
		for _, part := range t.parts {
			parts = append(parts, operand(part))
		}
		return value{g.declare(spirv.OpSpecConstantComposite, t, parts...), t}
	}
	return g.specConstant(t, g.anyBits(t), g.anyBits(t))
}
