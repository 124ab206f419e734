package msl

import (
	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// placement decides where each value of one function is computed and declared. It walks the steps backwards, so
// that all of a value's uses are known when it reaches the definition.
type placement struct {
	// epoch rises at every instruction that may write memory. A load can move to a use whose epoch is no lower than
	// that of the last write to its memory: value.written for a local variable, and written for all the rest.
	epoch, written uint32
	// statements holds the positions of the instructions that print on their own, each block's last first.
	statements []uint32
	replanned  int // instructions that forgetPlacement has visited
}

// site is where an expression is evaluated.
type site struct {
	step  stepID
	epoch uint32
	depth uint8
	role  role
}

type role uint8

const (
	roleOperand    role = iota
	roleWhole           // all that a store or return takes
	roleInsertBase      // the composite of an insertion
)

// maxExpressionDepth keeps lines readable, and the compiler's recursion shallow.
const maxExpressionDepth = 16

func (t *translator) planPlacement() {
	if use := t.usageOf(t.function.ID); use.planned {
		t.forgetPlacement()
	} else {
		use.planned = true
	}
	t.statements = t.statements[:0]
	for id := stepID(len(t.steps)) - 1; id > 0; id-- {
		s := &t.steps[id]
		at := site{step: id, epoch: t.epoch}
		switch s.kind {
		case stepBlock:
			t.placeBlock(id)
		case stepCopies:
			t.placeCopies(s, at)
		case stepIf, stepSwitch:
			t.use(t.m.Args(t.terminator(s.block))[0], at)
		case stepExit:
			t.placeExit(t.terminator(s.block), at)
		}
	}
	t.declarePhis()
}

// forgetPlacement allows a function that serves two entry points to be planned again.
func (t *translator) forgetPlacement() {
	first, end := t.function.Blocks[0].First, t.function.Blocks[len(t.function.Blocks)-1].End
	if t.replanned += int(end - first); t.replanned > t.maxOutput/32 {
		t.refuse("too many entry points share one function: translate one at a time")
	}
	for i := first; i < end; i++ {
		if id := t.m.Insts[i].Result; id != 0 {
			v := &t.values[id]
			if v.form != formAlias {
				v.form = formUnused
			}
			v.uses, v.lastUse, v.age, v.declared, v.name = 0, 0, 0, 0, name{}
			v.traits &^= traitStaged | traitStoredFirst
		}
	}
}

func (t *translator) placeExit(exit *spirv.Inst, at site) {
	t.current = *exit
	switch exit.Op {
	case spirv.OpReturnValue:
		at.role = roleWhole
		t.use(t.m.Args(exit)[0], at)
	case spirv.OpReturn, spirv.OpUnreachable, spirv.OpKill, spirv.OpTerminateInvocation:
	default:
		t.placeOperands(exit, t.supportedOperation(exit), at)
	}
}

// use counts one mention of a value. Steps are visited backwards, so the last call is for the first mention.
func (t *translator) use(id spirv.ID, at site) {
	v := &t.values[id]
	if v.form == formAlias {
		t.useThrough(id, at)
		return
	}
	v.uses = min(v.uses+1, 2)
	v.site, v.lastUse, v.age = at, max(v.lastUse, at.step), max(v.age, ^at.epoch)
	v.traits &^= traitStoredFirst | traitOnlyExtracted
}

func (t *translator) useThrough(alias spirv.ID, at site) {
	inst := t.m.Def(alias)
	if inst.Op != spirv.OpCopyObject || at.role != roleWhole {
		at.role = roleOperand
	}
	if inst.Op == spirv.OpCompositeExtract && t.values[alias].vector == 0 {
		t.usePart(t.m.Arg(inst, 0), at)
		return
	}
	if inst.Op == spirv.OpCompositeExtract || inst.Op == spirv.OpLoad {
		t.use(t.m.Arg(inst, 0), at)
		return
	}
	for _, id := range t.m.Args(inst) {
		if t.use(id, at); inst.Op == spirv.OpImageTexelPointer {
			t.use(id, at) // its coordinate is taken apart
		}
	}
}

func (t *translator) placeBlock(id stepID) {
	s := &t.steps[id]
	block := &t.function.Blocks[s.block]
	end := block.End - 1
	if block.Merge != 0 {
		end--
	}
	first := len(t.statements)
	insts := t.m.Insts[block.First:end]
	for i := len(insts) - 1; i >= 0; i-- {
		inst := &insts[i]
		v := &t.values[inst.Result]
		if position := block.First + uint32(i); v.form != formAlias && t.placeInstruction(inst, v, position, id) {
			reuse.Push(&t.statements, position)
		}
	}
	t.blocks[s.block].statements = span{uint32(first), uint32(len(t.statements))}
	s.prints = len(t.statements) > first
	t.epoch++
}

// placeInstruction reports whether the instruction prints as a statement.
func (t *translator) placeInstruction(inst *spirv.Inst, v *value, position uint32, id stepID) bool {
	switch inst.Op {
	case spirv.OpStore:
		return t.placeStore(t.m.Arg(inst, 0), t.m.Arg(inst, 1), id)
	case spirv.OpPhi:
		v.form, v.lastUse = formHoisted, max(v.lastUse, id)
		return false
	case spirv.OpVariable:
		return t.placeVariable(inst, id)
	}
	t.current = *inst
	op := t.operation(inst)
	class := t.classOf(inst, op)
	switch {
	case class == classUnsupported:
		t.refuseOperation(inst)
	case class == classIgnored, v.uses == 0 && class != classEffect:
		return false
	}
	if v.uses > 1 && class == classRead && inst.Op == spirv.OpLoad && t.staysInMemory(inst, v, id) {
		// The pointer is spelled out for each part. At this depth nothing is inlined into it, or text would multiply.
		v.form = formInlined
		t.use(t.m.Arg(inst, 0), site{step: id, epoch: v.lastEpoch(), depth: maxExpressionDepth})
		return false
	}
	inlined := v.uses == 1 && t.mayInline(inst, position, op, class, &v.site, id)
	if class == classEffect {
		t.noteWrites(inst)
	}
	at := site{step: id, epoch: t.epoch}
	if inlined {
		v.form, at.step, at.depth = formInlined, v.site.step, v.site.depth+1
		if class != classEffect {
			at.epoch = v.site.epoch
		}
	} else if v.uses > 0 {
		t.placeNamed(inst.Result, id)
	}
	if !inlined && inst.Op == spirv.OpCompositeInsert && isAggregate(t.m.Type(inst.Type)) {
		// An epoch of its own tells what mentions its base in this statement from what does so later; see takesOverBase.
		v.written, at.epoch, t.epoch = t.epoch+1, t.epoch+1, t.epoch+2
	}
	t.placeOperands(inst, op, at)
	return !inlined
}

// classOf refines a row's class by what a load reads or a callee does.
func (t *translator) classOf(inst *spirv.Inst, op *operation) class {
	switch inst.Op {
	case spirv.OpLoad:
		if t.isReadOnly(t.m.Arg(inst, 0)) {
			return classPure
		}
		if args := t.m.Args(inst); len(args) > 1 && spirv.MemoryAccess(args[1])&spirv.MemoryAccessVolatile != 0 {
			return classEffect
		}
	case spirv.OpFunctionCall:
		if t.usageOf(t.m.Arg(inst, 0)).effects&effectsOnOthers == 0 {
			return classRead
		}
	}
	return op.class
}

// lastWrite returns the epoch of the nearest later write to the memory behind a pointer.
func (t *translator) lastWrite(pointer spirv.ID) *uint32 {
	if origin := &t.values[t.values[pointer].origin]; origin.is(traitLocal) {
		return &origin.written
	}
	return &t.written
}

// noteWrites assumes that an instruction writes to all that it can reach.
func (t *translator) noteWrites(inst *spirv.Inst) {
	t.epoch++
	t.written = t.epoch
	for i, id := range t.m.Args(inst) {
		if inst.IsValue(i) {
			*t.lastWrite(id) = t.epoch
		}
	}
}

// mayInline reports whether a value with one use can be computed there.
func (t *translator) mayInline(inst *spirv.Inst, position uint32, op *operation, class class, at *site, from stepID) bool {
	if at.step != from && t.steps[at.step].block != t.steps[from].block || at.depth >= maxExpressionDepth {
		return false
	}
	if op.flags&isStatement != 0 {
		return at.role == roleInsertBase && inst.Op == spirv.OpCompositeInsert
	}
	switch class {
	case classPure:
		return true
	case classRead:
		return at.epoch == t.epoch || inst.Op == spirv.OpLoad && at.epoch >= *t.lastWrite(t.m.Args(inst)[0])
	case classPinned:
		return at.role == roleWhole && at.epoch == t.epoch
	}
	// A call may be the whole of the very next store or return, as nothing else is evaluated beside it.
	if at.role != roleWhole || inst.Op != spirv.OpFunctionCall || t.mayTerminate(t.usageOf(t.m.Args(inst)[0]).effects) {
		return false
	}
	next := &t.m.Insts[position+1]
	args := t.m.Args(next)
	return next.Op == spirv.OpStore && args[1] == inst.Result || next.Op == spirv.OpReturnValue && args[0] == inst.Result
}

func (t *translator) placeStore(pointer, stored spirv.ID, id stepID) (prints bool) {
	v := &t.values[pointer]
	if v.table != 0 {
		return false
	}
	t.epoch++
	*t.lastWrite(pointer) = t.epoch
	at := site{step: id, epoch: t.epoch}
	t.use(pointer, at)
	if !t.isClause(id) {
		v.traits |= traitStoredFirst
	}
	if !t.tracksDiscard || !t.pointsToSharedMemory(pointer) {
		at.role = roleWhole
	}
	t.use(stored, at)
	return true
}

// placeVariable declares a local variable at its first store, if every later mention can see that.
func (t *translator) placeVariable(inst *spirv.Inst, id stepID) (prints bool) {
	v, args := &t.values[inst.Result], t.m.Args(inst)
	if v.uses == 0 || v.table != 0 {
		return false
	}
	if len(args) > 1 {
		t.use(args[1], site{step: id})
	} else if v.is(traitStoredFirst) && t.outermost(v.site.step, v.lastUse) == v.site.step {
		v.form = formNamed
		return false
	}
	v.form = formHoisted
	return true
}

func (t *translator) placeNamed(id spirv.ID, definition stepID) {
	v := &t.values[id]
	if before := t.outermost(definition, v.lastUse); before != definition {
		t.hoist(id, before)
	} else {
		v.form = formNamed
	}
}

func (t *translator) hoist(id spirv.ID, before stepID) {
	v := &t.values[id]
	v.form, v.declared, t.steps[before].declared = formHoisted, t.steps[before].declared, id
}

func (t *translator) isClause(id stepID) bool {
	scope := &t.steps[t.steps[id].scope]
	return scope.kind == stepContinuing && t.steps[scope.head].form == loopClause
}

// outermost returns the step before which a variable must be declared, for the steps first to last to see it.
// Dominance is not C++'s scope, and a clause can declare nothing.
func (t *translator) outermost(first, last stepID) stepID {
	for {
		scope := &t.steps[t.steps[first].scope]
		if last < scope.end && !t.isClause(first) {
			return first
		}
		first = scope.head
	}
}

func (t *translator) placeOperands(inst *spirv.Inst, op *operation, at site) {
	args := t.m.Args(inst)
	if op.infix != "" {
		t.use(args[0], at)
		t.use(args[1], at)
		return
	}
	switch inst.Op {
	case spirv.OpLoad:
		t.use(args[0], at)
	case spirv.OpCompositeConstruct:
		t.placeParts(t.m.Type(inst.Type), args, at)
	case spirv.OpVectorShuffle:
		for rest := args[2:]; len(rest) > 0; {
			vector, _, length := t.shuffleRun(args, rest)
			t.use(vector, at)
			rest = rest[length:]
		}
	case spirv.OpCompositeInsert:
		t.use(args[0], at)
		at.role = roleInsertBase
		t.use(args[1], at)
	default:
		repeats := op.flags&repeatsOperands != 0 || op.flags&mayRepeatOperands != 0 && t.imageRepeatsOperands(inst, args)
		for i, id := range args {
			if !inst.IsValue(i) {
				continue
			}
			if t.use(id, at); repeats {
				t.use(id, at)
			}
		}
	}
}

// placeParts mentions the parts of a composite as construct prints them.
func (t *translator) placeParts(typ *spirv.Type, parts []uint32, at site) {
	if typ.Kind != spirv.KindVector {
		if rows, ok := t.transposedRows(typ, parts); ok {
			parts = rows[:t.rows(typ)]
		}
		for _, part := range parts {
			t.use(part, at)
		}
		return
	}
	if isSplat(parts) && t.values[parts[0]].vector == 0 && t.m.Type(parts[0]).Count == 1 {
		parts = parts[:1]
	}
	for len(parts) > 0 {
		vector, length := t.swizzleRun(parts)
		if length == 1 {
			vector = parts[0]
		}
		t.use(vector, at)
		parts = parts[length:]
	}
}
