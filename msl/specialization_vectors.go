package msl

import "github.com/spv2metal/spv2metal/spirv"

// A length may come from arithmetic on vectors, as in (gl_WorkGroupSize + 2).x. C++ cannot take a vector apart when it
// compiles, so the one component is computed from scalars.

// constantComponent is one component of a constant vector, or a constant scalar with index 0.
type constantComponent struct {
	of    spirv.ID
	index uint32
}

// traceComponent follows a component back through the instructions that only move it.
func (t *translator) traceComponent(id spirv.ID, index uint32) constantComponent {
	for range maxAliasDepth {
		inst, isVector := t.m.Def(id), t.m.Type(id).Kind == spirv.KindVector
		args, op := t.m.Args(inst), inst.Op
		if op == spirv.OpSpecConstantOp {
			op, args = spirv.Op(args[0]), args[1:]
		}
		switch {
		case op == spirv.OpCompositeExtract:
			part, rest := t.foldExtract(args[0], args[1:])
			if len(rest) > 0 && t.m.Type(part).Kind != spirv.KindVector {
				return constantComponent{id, index}
			}
			if id = part; len(rest) > 0 {
				index = rest[0]
			}
		case !isVector:
			return constantComponent{id, 0}
		case op == spirv.OpVectorShuffle:
			vector, base, _ := t.shuffleRun(args, args[2+index:])
			if id, index = vector, args[2+index]-base; index == undefinedComponent {
				index = 0
			}
		case op == spirv.OpCompositeInsert:
			id = args[truth(args[2] != index)]
		default:
			part, rest := t.foldExtract(id, []uint32{index})
			if len(rest) > 0 {
				return constantComponent{id, index}
			}
			id = part
		}
	}
	t.current = *t.m.Def(id)
	t.refuse("a length or size is moved through more than %d vectors", maxAliasDepth)
	return constantComponent{}
}

func (t *translator) isExtractedScalar(inst *spirv.Inst) bool {
	return inst.Op == spirv.OpSpecConstantOp && spirv.Op(t.m.Args(inst)[0]) == spirv.OpCompositeExtract &&
		t.m.Type(inst.Type).Kind < spirv.KindVector
}

// constantComponent prints one component of a constant as an expression that C++ knows when it compiles.
func (t *translator) constantComponent(id spirv.ID, index uint32) {
	c := t.traceComponent(id, index)
	inst, typ := t.m.Def(c.of), t.m.Type(c.of)
	switch {
	case inst.Op == spirv.OpConstantNull || inst.Op == spirv.OpUndef:
		t.literal(typ, 0, precAny)
	case typ.Kind != spirv.KindVector && !t.isExtractedScalar(inst):
		t.expr(c.of, precAny)
	default:
		component := t.keep(t.str(t.numbered("_", c.of)), "_", componentNames[c.index:][:1])
		if t.claimOnce(component) {
			t.declareComponent(component, inst, c.index)
		}
		t.name(component)
	}
}

func (t *translator) declareComponent(component name, inst *spirv.Inst, index uint32) {
	typ, args := t.m.Type(inst.Type), t.m.Args(inst)
	op := row(operations[:], args[0])
	if op.infix == "" || typ.Scalar != spirv.KindInt || typ.Width < 32 {
		t.current = *inst
		t.refuse("a length can be computed through vectors only by binary operators on 32- and 64-bit integers")
	}
	a := t.beginDeclaration()
	t.prints("constant ", t.scalarName(typ), " ", t.str(component), " = ")
	for i, operand := range args[1:] {
		if i > 0 {
			t.print(op.infix)
		}
		t.prints(t.integerName(typ.Width, op.operands == signed), "(")
		t.constantComponent(operand, index)
		t.char(')')
	}
	t.end()
	t.endDeclaration(a)
}
