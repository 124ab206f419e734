package msl

import "github.com/spv2metal/spv2metal/spirv"

// pulledLeaf is a varying that the shader interpolates itself. It is a metal::interpolant, which only the stage_in
// struct can hold, so functions that interpolate take that struct.
type pulledLeaf struct {
	leaf
	member name
}

func (t *translator) scanInterpolation(pointer spirv.ID) {
	t.values[t.values[pointer].origin].traits |= traitPulled
	t.needAdded(addedInputs)
}

func (t *translator) bindPulledInputs(g *global) {
	if t.stage.inputs.empty() || g.tablePlaced {
		t.refuse("interpolation functions need a varying, and are supported in one entry point at a time")
	}
	g.inEntry, g.tablePlaced = g.name, true
}

func (t *translator) bindPulled(s *stageStruct, l *leaf, m stageMember) {
	if l.isFlat() {
		m.extra = l.interpolation()
	} else {
		t.require(since{Version23, Version23}, "an interpolation function")
		m.template, m.arguments = "metal::interpolant", ", metal::interpolation::perspective"
		if l.noPerspective {
			m.arguments = ", metal::interpolation::no_perspective"
		}
	}
	member := t.declareMember(s, l, l.holder.name, t.str(l.label), m)
	t.stage.pulled = append(t.stage.pulled, pulledLeaf{*l, member})
	switch {
	case l.isFlat():
	case l.sample:
		member = t.keep(t.str(member), ".interpolate_at_sample(", t.str(t.builtInValue(spirv.BuiltInSampleId, name{})), ")")
	case l.centroid:
		member = t.keep(t.str(member), ".interpolate_at_centroid()")
	default:
		member = t.keep(t.str(member), ".interpolate_at_center()")
	}
	t.copyLeaf(s, l, member, "")
}

// interpolate evaluates the whole variable at the chosen point, and then follows the pointer's path into that.
func (t *translator) interpolate(op *operation, args []uint32) {
	holder := t.interpolatedGlobal(args[0])
	t.name(t.interpolator(holder, op))
	t.print("(in")
	switch op {
	case glslOperations[spirv.GLSLInterpolateAtSample]:
		t.expand(", $u1", nil, op, args)
	case glslOperations[spirv.GLSLInterpolateAtOffset]:
		t.expand(", $f1 + 0.5f", nil, op, args) // Metal measures from the pixel's corner
	}
	t.char(')')
	p := t.place(args[0])
	p.root = name{}
	t.lvalue(&p)
}

func (t *translator) interpolatedGlobal(pointer spirv.ID) *global {
	for inst := t.m.Def(pointer); inst.Op != spirv.OpVariable; inst = t.m.Def(pointer) {
		args := t.m.Args(inst)
		if t.values[pointer].form != formAlias {
			t.refuse("only an input variable can be interpolated, not a parameter")
		}
		if member := t.splitMember(args[0], args[1:]); member != 0 && !t.globals[member].dropped {
			return &t.globals[member]
		}
		pointer = args[0]
	}
	return &t.globals[t.values[pointer].global]
}

// interpolator returns the function that interpolates all of an input in one way.
func (t *translator) interpolator(holder *global, op *operation) name {
	function := t.keep("spv_", op.text, "_", t.str(holder.name))
	if !t.claimOnce(function) {
		return function
	}
	parameter, argument := "", ""
	switch op {
	case glslOperations[spirv.GLSLInterpolateAtSample]:
		parameter, argument = ", uint _at", "_at"
	case glslOperations[spirv.GLSLInterpolateAtOffset]:
		parameter, argument = ", float2 _at", "_at"
	}
	typ := t.m.Type(holder.typ)
	a := t.beginDeclaration()
	t.print(privateFunction)
	t.typeName(typ)
	t.prints(" ", t.str(function), "(thread ", t.str(t.stage.inputs), "& in", parameter, ")")
	t.openBrace()
	t.begin()
	t.typeName(typ)
	t.print(" _result")
	t.end()
	body := len(t.out)
	for _, l := range t.stage.pulled {
		if l.holder != holder {
			continue
		}
		t.begin()
		t.prints("_result", t.str(l.path), " = ", t.str(l.member))
		if !l.isFlat() {
			t.prints(".", op.text, "(", argument, ")")
		}
		t.end()
	}
	if len(t.out) == body {
		t.refuse("Metal can interpolate only varyings, not built-ins")
	}
	t.statement("return _result")
	t.closeBlock()
	t.endDeclaration(a)
	return function
}

// bindPerVertex binds an input that has the values of the primitive's three vertices.
func (t *translator) bindPerVertex(s *stageStruct, l *leaf, m stageMember) {
	t.require(since{Version40, Version40}, "a per-vertex input")
	t.include("vertex_value")
	vertices := t.m.Type(l.holder.typ)
	if vertices.Kind != spirv.KindArray || t.partCount(vertices) > 3 {
		t.refuse("a per-vertex input must be an array of at most three")
	}
	m.template = "metal::vertex_value"
	member := t.declareMember(s, l, l.holder.name, t.str(l.label), m)
	for i := range t.partCount(vertices) {
		vertex := *l
		vertex.path = t.keep(t.str(t.numbered("[", i)), "]", t.str(l.path))
		t.copyLeaf(s, &vertex, t.keep(t.str(member), ".get(metal::vertex_index::", [...]string{"first", "second", "third"}[i], ")"), "")
	}
}
