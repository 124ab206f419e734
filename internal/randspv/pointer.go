package randspv

import "github.com/spv2metal/spv2metal/spirv"

// A variable pointer may not point at, or into, a matrix. Floats are left out, as any of them may be in one.
func suitsVariablePointer(t *typ) bool {
	return !t.holds(func(part *typ) bool { return part.kind == spirv.KindFloat })
}

// anyTypeOrPointer returns the type of a register, a parameter or a result.
func (g *generator) anyTypeOrPointer() *typ {
	r := oneOf(g, g.memory...)
	storage := r.variable.storage
	if g.recipe.VariablePointers && r.perInvocation && r.content.holds(suitsVariablePointer) {
		content, _ := g.anyPath(r.content, suitsVariablePointer)
		return g.pointer(content, storage)
	}
	return g.anyType()
}

// pointerExpression returns a variable pointer of a type that anyTypeOrPointer gave.
func (g *generator) pointerExpression(t *typ) value {
	switch {
	case g.fn.nesting > 2:
	case g.oneIn(3):
		return g.emit(spirv.OpSelect, t, g.operand(g.bool()), g.operand(t), g.operand(t))
	case g.oneIn(6):
		variable := g.variable(t)
		g.do(spirv.OpStore, variable.id, g.operand(t))
		return g.emit(spirv.OpLoad, t, variable.id)
	case g.oneIn(8):
		return g.emit(spirv.OpCopyObject, t, g.operand(t))
	}
	p, _ := g.findPlace(func(content *typ) bool { return content == t.pointee }, t.storage)
	return p.value
}

// stepToElement reaches the invocation's element of an array from its first or its last, by pointer arithmetic.
func (g *generator) stepToElement(r region) place {
	plain := g.pointer(r.content, r.variable.storage)
	strided := plain
	if r.stride != 0 {
		strided = g.newType(*plain, spirv.OpTypePointer, uint32(plain.storage), r.content.id)
		g.decorate(strided.id, spirv.DecorationArrayStride, uint32(r.stride))
	}
	start := g.index(oneOf(g, 0, Invocations-1))
	operands := append([]uint32{r.variable.id}, g.indices(r)...)
	invocation := operands[len(operands)-1]
	operands[len(operands)-1] = start.id
	base := g.emit(spirv.OpAccessChain, strided, operands...)
	distance := g.emit(spirv.OpISub, g.integer(32, true), invocation, start.id)
	return place{g.emit(spirv.OpPtrAccessChain, plain, base.id, distance.id)}
}
