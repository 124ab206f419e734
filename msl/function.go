package msl

import "github.com/spv2metal/spv2metal/spirv"

// privateFunction starts a function that depends on the module. Were it only inline, the linker would keep one of the
// same name for all the shaders in a library.
const privateFunction = "static inline "

// alwaysInline is for the module's own functions. They take variables by reference, so one that stayed a call would keep
// those in memory.
const alwaysInline = "__attribute__((always_inline))\n"

// printCallees prints the functions that one calls, each after its own callees. SPIR-V has no recursion, so none
// needs a prototype.
func (t *translator) printCallees(caller spirv.ID) {
	list := t.usageOf(caller).callees
	for _, id := range t.callees[list.start:list.end] {
		if t.values[id].name.empty() {
			t.printCallees(id)
			t.values[id].name = t.claimID(scopeShared, id)
			t.printFunction(t.m.Function(id))
		}
	}
}

func (t *translator) printFunction(f *spirv.Function) {
	t.enter(scopeLocal)
	t.current = *t.m.Def(f.ID)
	t.print("\n" + privateFunction + alwaysInline)
	t.typeName(t.m.Type(f.Result))
	t.char(' ')
	t.valueName(f.ID)
	t.char('(')
	list := len(t.out)
	for i := range f.Params {
		t.comma(i)
		t.parameter(&f.Params[i])
	}
	for _, id := range t.globalsOf(f.ID) {
		if g := &t.globals[id]; !g.dropped {
			t.listComma(list)
			t.globalParameter(g)
		}
	}
	t.char(')')
	t.openBrace()
	t.printBody(f)
	t.closeBlock()
}

func (t *translator) printBody(f *spirv.Function) {
	t.planStructure(f)
	t.planPlacement()
	t.declareJoinFlags()
	end := t.steps[0].end
	t.printSteps(1, end)
	// C++ cannot tell that control never gets past the last statement, and a killed invocation may.
	last := &t.steps[end-1]
	if (last.kind != stepExit || t.killsDemote && t.terminator(last.block).Op == spirv.OpKill) &&
		(t.m.Type(f.Result).Kind != spirv.KindVoid || t.stage.printing && t.stage.returnsOutputs) {
		t.returnAnything()
	}
}

func (t *translator) parameter(inst *spirv.Inst) {
	t.current = *inst
	id, typ := inst.Result, t.m.Type(inst.Type)
	v := &t.values[id]
	v.name = t.claimID(scopeLocal, id)
	switch {
	case t.isHandle(id):
		if typ.Kind == spirv.KindPointer {
			typ = t.m.Type(typ.Elem)
		}
		t.handleParameters(typ, id, v.name, t.parameterSampler(id))
		return
	case typ.Kind == spirv.KindPointer && passesByReference(typ):
		t.memoryType(spaceThread, valueShape, typ.Elem)
		t.print("& ")
	default:
		t.typeName(typ)
		t.char(' ')
	}
	t.name(v.name)
	if v.is(traitMeasured) {
		t.around(", uint _size", id, "")
	}
}

func (t *translator) call(args []uint32) {
	t.calleeName(args[0])
	t.char('(')
	list, parameters := len(t.out), t.m.Function(args[0]).Params
	for i, id := range args[1:] {
		t.comma(i)
		t.argument(id)
		if t.values[parameters[i].Result].is(traitMeasured) {
			t.print(", ")
			t.bufferSize(id)
		}
	}
	t.globalArguments(args[0], list)
	t.char(')')
}

// calleeName qualifies a name that the Metal library might also have, as argument-dependent lookup would find both.
func (t *translator) calleeName(function spirv.ID) {
	spelling := t.spelling(t.values[function].name)
	mayClash := isLower(spelling[0])
	for _, c := range spelling {
		mayClash = mayClash && (isLower(c) || !isLetter(c))
	}
	if mayClash {
		t.print("::")
	}
	t.valueName(function)
}

func (t *translator) globalArguments(function spirv.ID, list int) {
	for _, id := range t.globalsOf(function) {
		if g := &t.globals[id]; !g.dropped {
			t.listComma(list)
			t.name(t.globalName(g))
			if !g.sampler.empty() {
				t.print(", ")
				t.name(t.samplerName(g))
			}
		}
	}
}

func (t *translator) argument(id spirv.ID) {
	switch typ := t.m.Type(id); {
	case t.isHandle(id):
		t.handleArguments(id)
	case typ.Kind == spirv.KindPointer && passesByReference(typ):
		p := t.place(id)
		if p.space != spaceThread {
			t.refuse("an input or output that lives in a buffer cannot be passed by reference")
		}
		t.makeAddressable(&p)
		t.lvalue(&p)
	default:
		t.expr(id, precAny)
	}
}
