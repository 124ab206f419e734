package msl

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

func (t *translator) printBlock(block *blockPlan) {
	for _, position := range slices.Backward(t.statements[block.statements.start:block.statements.end]) {
		inst := &t.m.Insts[position]
		t.current = *inst
		if inst.Op == spirv.OpVariable {
			t.declareVariable(inst)
			continue
		}
		t.position = position
		t.lineDirective(position)
		t.printStatement(inst)
		t.betweenStatements()
	}
}

func (t *translator) printStatement(inst *spirv.Inst) {
	switch args, op := t.m.Args(inst), t.operation(inst); {
	case inst.Op == spirv.OpStore:
		t.store(args[0], args[1])
	case op.flags&isStatement != 0:
		t.printSpecialStatement(inst, op, args)
	default:
		t.beginResult(inst.Result)
		t.compute(inst, precAny)
		t.end()
		if inst.Op == spirv.OpFunctionCall {
			t.afterCall(args[0])
		}
	}
}

// printSpecialStatement prints an instruction that is not one expression.
func (t *translator) printSpecialStatement(inst *spirv.Inst, op *operation, args []uint32) {
	switch op.family {
	case familyAtomic:
		t.atomic(inst, op, args)
	case familyBarrier:
		t.barrier(inst.Op, args)
	case familyImage:
		t.imageStatement(inst, args)
	case familySplit:
		t.splitFloat(inst, op, args[2:])
	case familyInsert:
		t.insert(inst.Result, inst)
	case familyDemote:
		t.require(since{Version23, Version23}, "demoting to a helper invocation")
		t.demote()
	case familyCooperative:
		t.storeCooperative(args)
	case familyElementwise:
		t.elementwise(inst, args)
	case familyCopyMemory:
		t.copyMemory(args[0], args[1])
	}
}

// declareValue prints the type and the name of a value.
func (t *translator) declareValue(id spirv.ID) {
	t.typeName(t.m.Type(id))
	t.char(' ')
	if source := t.m.Name(id); source != "" {
		t.values[id].name = t.claim(scopeLocal, source, "")
	}
	t.valueName(id)
}

// beginDefinition starts the statement that gives a named value its value, and declares it unless that is done.
func (t *translator) beginDefinition(id spirv.ID) {
	t.begin()
	if v := &t.values[id]; v.form == formNamed {
		v.form = formHoisted
		t.declareValue(id)
	} else {
		t.valueName(id)
	}
}

// beginResult starts a statement whose value is kept only if something uses it.
func (t *translator) beginResult(id spirv.ID) {
	if t.values[id].form == formUnused {
		t.begin()
		return
	}
	t.beginDefinition(id)
	t.print(" = ")
}

func (t *translator) assign(id spirv.ID) {
	t.print(" = ")
	t.expr(id, precAny)
	t.end()
}

func (t *translator) beginVariable(id spirv.ID) {
	t.begin()
	t.typeName(t.m.Type(t.m.Type(id).Elem))
	t.char(' ')
	t.values[id].name = t.claimID(scopeLocal, id)
	t.valueName(id)
}

// declareVariable always initializes: reading an undefined value is allowed in SPIR-V, and not in C++.
func (t *translator) declareVariable(inst *spirv.Inst) {
	t.beginVariable(inst.Result)
	t.initialize(inst)
}

// initialize finishes the declaration of an OpVariable.
func (t *translator) initialize(variable *spirv.Inst) {
	if args := t.m.Args(variable); len(args) > 1 {
		t.assign(args[1])
		return
	}
	if t.innermost(t.m.Type(t.m.Type(variable.Type).Elem)).Kind != spirv.KindRayQuery {
		t.print(" = {}")
	}
	t.end()
}

func (t *translator) store(pointer, stored spirv.ID) {
	switch v := &t.values[pointer]; {
	case v.table != 0:
	case v.form == formNamed && v.origin == pointer:
		v.form = formHoisted
		t.beginVariable(pointer)
		t.assign(stored)
	default:
		closing := t.beginStoreTo(pointer)
		t.expr(stored, precAny)
		t.print(closing)
		t.end()
	}
}

// beginStoreTo starts a statement that stores through a pointer, and returns the text that must follow the value.
func (t *translator) beginStoreTo(pointer spirv.ID) (closing string) {
	t.begin()
	if t.pointsToSharedMemory(pointer) {
		t.guardWrite()
	}
	var p place
	t.locate(&p, pointer)
	if p.space == spaceConstant || p.space == spaceReadOnlyDevice || p.space == spaceReadOnlyObjectData {
		t.invalid(&t.current, "it writes to read-only memory")
	}
	return t.beginWrite(&p)
}

func (t *translator) copyMemory(target, source spirv.ID) {
	closing := t.beginStoreTo(target)
	t.load(source)
	t.print(closing)
	t.end()
}

func (t *translator) load(pointer spirv.ID) {
	v := &t.values[pointer]
	switch g := &t.globals[v.global]; {
	case v.form == formHoisted && v.origin == pointer:
		t.name(v.name)
	case g.isHelperFlag():
		t.isHelper()
	case g.storage == spirv.StorageClassInput && v.global != 0 && g.shape == valueShape && !g.dropped:
		t.name(t.globalName(g))
	default:
		var p place
		t.locate(&p, pointer)
		t.read(&p)
	}
}

// insert prints a chain of insertions as one copy and an assignment for each.
func (t *translator) insert(result spirv.ID, inst *spirv.Inst) {
	args := t.m.Args(inst)
	object, composite := args[0], args[1]
	if inst.Op == spirv.OpVectorInsertDynamic {
		object, composite = composite, object
	}
	if inner := t.m.Def(composite); inner.Op == spirv.OpCompositeInsert && t.values[composite].form == formInlined {
		t.insert(result, inner)
	} else if result == inst.Result && t.takesOverBase(inst) {
		v := &t.values[result]
		if v.form, v.name = formHoisted, t.values[composite].name; v.name.empty() {
			v.name = t.numbered("_", composite)
		}
	} else {
		t.beginDefinition(result)
		t.assign(composite)
	}
	t.begin()
	t.valueName(result)
	if inst.Op == spirv.OpVectorInsertDynamic {
		t.subscript(t.dynamicComponent(args[2], t.m.Type(result)))
	} else {
		t.path(t.m.Type(result), args[2:])
	}
	t.assign(object)
}

// splitFloat prints Modf or Frexp, whose second result goes through a pointer of any kind.
func (t *translator) splitFloat(inst *spirv.Inst, op *operation, args []uint32) {
	second := t.m.Type(t.m.Type(args[1]).Elem)
	t.begin()
	if second.Scalar == spirv.KindInt {
		t.vectorName("int", second.Count)
	} else {
		t.typeName(second)
	}
	t.around(" _part", inst.Result, "")
	t.end()
	t.beginResult(inst.Result)
	t.expand(op.text, t.m.Type(inst.Type), op, args)
	t.around(", _part", inst.Result, ")")
	t.end()
	closing := t.beginStoreTo(args[1])
	t.typeName(second)
	t.around("(_part", inst.Result, ")")
	t.print(closing)
	t.end()
}
