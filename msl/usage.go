package msl

import (
	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// usage finds what each function reaches, and what is done with each variable. It looks at every entry point, selected
// or not, so that choosing one does not change a resource's type.
type usage struct {
	globals   []global
	functions []functionUsage // by index in the module
	reached   []globalID      // the lists of functionUsage.globals
	callees   []spirv.ID      // the lists of functionUsage.callees

	pendingGlobals []globalID // stacks, as a call is scanned in the middle of its caller
	pendingCallees []spirv.ID
	scanning       *functionUsage

	addedBuiltIns []globalID
	moduleUsage
}

// moduleUsage is what holds for the module as a whole.
type moduleUsage struct {
	added [addedGlobals]globalID // 0 until something needs it

	killsDemote, tracksDiscard, tracksTermination bool // see settleDiscards

	explicitWorkgroup      bool // workgroup variables are blocks that share their memory
	sharesDeviceMemory     bool // the memory model makes writes visible across workgroups
	hasCooperativeMatrices bool
	hasSpecialConstants    bool // specialization constants, or a constant that is a built-in
	writesImages           bool
	hasCoherentImage       bool
	hasAtomicPayload       bool
	strongestSpace         space // of any storage buffer
	moduleEffects          effects
}

type functionUsage struct {
	scanned, planned bool
	effects          effects // its own and those of what it calls
	returns          uint32
	globals, callees span
}

type effects uint16

const (
	effectKills effects = 1 << iota
	effectTerminates
	effectDemotes
	effectDerives
	effectDerivesAfterKill
	effectWritesShared // a buffer or image
	effectWrites       // anything but its own variables
	effectLoops
	effectReadsHelper
	effectCalleeEnds // a function other than the entry kills or terminates
	effectCooperates // it synchronizes or exchanges with other invocations
	effectTestsNaN
	effectKeepsOrder  // an instruction forbids reassociation, or cares about the sign of zero
	effectOrdersZeros // fast-math flags leave out NSZ
	effectExact       // an instruction forbids contraction
)

// effectsOnOthers keep a call where it is. Any other call only reads.
const effectsOnOthers = effectKills | effectTerminates | effectDemotes | effectDerives | effectWrites | effectCooperates

// maxAliasDepth bounds the chains of copied pointers and handles, which are spelled out again at each use.
const maxAliasDepth = 250

func (u *usage) reset(module *spirv.Module) {
	reuse.Zero(&u.globals, 1)
	reuse.Zero(&u.functions, len(module.Functions))
	u.addedBuiltIns = u.addedBuiltIns[:0]
	reuse.Empty(&u.reached, 1)
	u.callees = u.callees[:0]
	reuse.Empty(&u.pendingGlobals, 1)
	u.pendingCallees = u.pendingCallees[:0]
	u.moduleUsage = moduleUsage{strongestSpace: spaceDevice, hasCooperativeMatrices: module.Has(spirv.CapabilityCooperativeMatrixKHR)}
}

func (t *translator) usageOf(function spirv.ID) *functionUsage {
	return &t.functions[t.m.Index(function)]
}

func (t *translator) globalsOf(function spirv.ID) []globalID {
	list := t.usageOf(function).globals
	return t.reached[list.start:list.end]
}

func (t *translator) scanUsage() {
	for i := range t.m.EntryPoints {
		t.moduleEffects |= t.scan(t.m.EntryPoints[i].Function, t.m.EntryPoints[i].Interface).effects
	}
	t.settleDiscards()
	t.settleGlobals()
}

// scan finds a function's usage. An entry point also uses the outputs in its interface that have an initializer.
func (t *translator) scan(function spirv.ID, stageVariables []spirv.ID) *functionUsage {
	use := t.usageOf(function)
	if use.scanned {
		return use
	}
	caller, globals, callees := t.scanning, len(t.pendingGlobals), len(t.pendingCallees)
	t.scanning, use.scanned = use, true
	for _, variable := range stageVariables {
		if id := t.values[variable].global; t.globals[id].storage == spirv.StorageClassOutput && t.initializerOf(&t.globals[id]) != 0 {
			t.need(id)
		}
	}
	f := t.m.Function(function)
	for i := range f.Params {
		t.values[f.Params[i].Result].origin = f.Params[i].Result
	}
	for b := range f.Blocks {
		if block := &f.Blocks[b]; block.Reachable {
			insts := t.m.Insts[block.First:block.End]
			for i := range insts {
				t.scanInstruction(&insts[i])
			}
		}
	}
	t.finishScan(f, use, globals, callees)
	t.scanning = caller
	return use
}

// finishScan moves what the function and its callees reach from the stacks to its own lists, once each.
func (t *translator) finishScan(f *spirv.Function, use *functionUsage, globals, callees int) {
	use.globals.start, use.callees.start = uint32(len(t.reached)), uint32(len(t.callees))
	reach := func(id globalID) {
		if g := &t.globals[id]; g.stamp != f.ID {
			g.stamp, g.used = f.ID, true
			t.reached = append(t.reached, id)
		}
	}
	for _, id := range t.pendingGlobals[globals:] {
		reach(id)
		if g := &t.globals[id]; g.storage == spirv.StorageClassPrivate {
			if pointee := t.values[t.initializerOf(g)].global; pointee != 0 {
				reach(pointee)
			}
		}
	}
	for _, callee := range t.pendingCallees[callees:] {
		if v := &t.values[callee]; v.origin != f.ID {
			v.origin = f.ID
			t.callees = append(t.callees, callee)
			for _, id := range t.globalsOf(callee) {
				reach(id)
			}
		}
	}
	if len(t.reached) > t.maxOutput/8 {
		t.refuse("so many functions pass on so many variables that the output would pass its limit of %d bytes", t.maxOutput)
	}
	use.globals.end, use.callees.end = uint32(len(t.reached)), uint32(len(t.callees))
	t.pendingGlobals, t.pendingCallees = t.pendingGlobals[:globals], t.pendingCallees[:callees]
	for i := f.Blocks[0].First; t.m.Insts[i].Op == spirv.OpVariable; i++ {
		t.settleTable(t.m.Insts[i].Result)
	}
}

func (t *translator) need(id globalID) {
	t.pendingGlobals = append(t.pendingGlobals, id)
	if t.isChecked(&t.globals[id]) {
		t.pendingGlobals = append(t.pendingGlobals, t.sizeGlobal(id))
	}
}

// touch notes a direct use of an id that may be a global variable.
func (t *translator) touch(id spirv.ID) {
	v := &t.values[id]
	if v.global != 0 {
		t.need(v.global)
	}
	if root := &t.values[v.origin]; t.globals[root.global].kind == globalBlock {
		if typ := t.m.Type(id); typ.Kind == spirv.KindPointer && t.isBlock(t.innermost(t.m.Type(typ.Elem))) {
			root.traits |= traitUsedWhole
		}
	}
}

func (t *translator) scanInstruction(inst *spirv.Inst) {
	args := t.m.Args(inst)
	switch inst.Op {
	case spirv.OpLoad:
		t.scanLoad(inst, args)
	case spirv.OpStore:
		t.touch(args[0])
		t.noteStore(args[0], args[1])
		t.scanWrite(args[0])
		t.scanMemoryAccess(args[2:])
		t.escape(args[1])
	case spirv.OpAccessChain, spirv.OpInBoundsAccessChain:
		if variable := t.values[args[0]].global; variable != 0 {
			t.need(variable)
		}
		if member := t.splitMember(args[0], args[1:]); member != 0 {
			t.need(member)
		} else if len(args) == 1 {
			t.touch(args[0])
		}
		t.alias(inst, args[0])
		for _, index := range args[1:] {
			if hops := t.values[index].hops; hops != 0 {
				v := &t.values[inst.Result]
				v.hops += min(hops, maxAliasDepth-v.hops)
			}
		}
	case spirv.OpCompositeExtract:
		v := &t.values[inst.Result]
		v.hops = t.values[args[0]].hops
		if v.form = formAlias; len(args) == 2 && t.m.Type(args[0]).Kind == spirv.KindVector {
			v.vector, v.component = args[0], uint8(args[1])
		}
	case spirv.OpCompositeConstruct, spirv.OpVectorShuffle, spirv.OpBranch, spirv.OpBranchConditional, spirv.OpSelectionMerge:
	case spirv.OpVariable:
		t.values[inst.Result].origin = inst.Result
		t.values[inst.Result].traits |= traitLocal
		if len(args) > 1 {
			t.noteStore(inst.Result, args[1])
			t.escape(args[1])
		}
	case spirv.OpReturn:
		t.scanning.returns++
	default:
		t.scanOther(inst, args)
	}
}

func (t *translator) scanOther(inst *spirv.Inst, args []uint32) {
	op := t.operation(inst)
	if op.effects != 0 {
		t.noteEffects(op.effects)
	}
	if op.class == classEffect && inst.Op != spirv.OpFunctionCall {
		t.scanning.effects |= effectWrites
	}
	if op.flags&needsLane != 0 {
		t.needLane()
	}
	if inst.Result != 0 && t.m.HasDecorations(inst.Result) {
		t.scanFloatDecorations(inst.Result)
	}
	if op.class == classPure && op.family == familyTemplate && op.flags&takesPointers == 0 {
		return
	}
	if op.class == classAlias {
		t.touch(args[0])
		t.alias(inst, args[0])
		return
	}
	for i, id := range args {
		if inst.IsValue(i) {
			t.escape(id)
		}
	}
	switch {
	case op.family == familyImage:
		t.scanImage(inst, args)
	case op.family == familyAtomic:
		t.scanAtomic(inst, args)
	case op.family == familyBarrier:
		t.scanBarrier(inst, args)
	case op.family == familySubgroup:
		t.scanSubgroup(inst, args)
	case op.family == familyCooperative:
		t.scanCooperative(inst, args)
	case op.family == familyInterpolate:
		t.scanInterpolation(args[2])
	case inst.Op == spirv.OpFunctionCall:
		t.scanCall(args)
	case inst.Op == spirv.OpSetMeshOutputsEXT:
		t.needAdded(addedMeshCounts)
		t.need(t.builtInGlobal(spirv.BuiltInLocalInvocationIndex))
	case inst.Op == spirv.OpEmitMeshTasksEXT:
		t.needAdded(addedMeshGrid)
		t.need(t.builtInGlobal(spirv.BuiltInLocalInvocationIndex))
	case inst.Op == spirv.OpCopyMemory:
		t.scanWrite(args[0])
	case op.family == familySplit:
		t.scanWrite(args[3])
	case inst.Op == spirv.OpPtrAccessChain || inst.Op == spirv.OpInBoundsPtrAccessChain:
		t.values[inst.Result].origin = t.values[args[0]].origin
	case inst.Op == spirv.OpArrayLength:
		t.needSize(args[0])
	}
}

// alias notes that a pointer or handle is only another way to spell its operand.
func (t *translator) alias(inst *spirv.Inst, of spirv.ID) {
	v, from := &t.values[inst.Result], &t.values[of]
	v.form, v.origin, v.hops = formAlias, from.origin, from.hops+1
	if v.hops > maxAliasDepth {
		t.current = *inst
		t.refuse("a pointer or handle is derived through more than %d instructions", maxAliasDepth)
	}
}

func (t *translator) scanLoad(inst *spirv.Inst, args []uint32) {
	t.touch(args[0])
	t.scanMemoryAccess(args[1:])
	switch typ := t.m.Type(inst.Type); {
	case typ.Kind == spirv.KindBool && t.globals[t.values[args[0]].global].isHelperFlag():
		t.noteEffects(effectReadsHelper)
	case typ.Kind <= spirv.KindMatrix:
		if v := &t.values[args[0]]; v.global != 0 && v.is(traitReadOnly) {
			t.alias(inst, args[0]) // an input already has a name
		}
	case t.isOpaque(typ) && t.m.Type(args[0]).Storage == spirv.StorageClassUniformConstant,
		isAggregate(typ) && t.isReadOnly(args[0]) && t.values[args[0]].hops < maxExpressionDepth:
		t.alias(inst, args[0])
	}
}

func (t *translator) isReadOnly(pointer spirv.ID) bool {
	return t.values[t.values[pointer].origin].is(traitReadOnly)
}

// escape notes a use that may do anything with a pointer.
func (t *translator) escape(id spirv.ID) {
	if origin := t.values[id].origin; origin != 0 {
		t.touch(id)
		t.values[origin].traits |= traitWritten
	}
}

// noteStore looks for variables that only ever hold one constant array. They become tables in constant memory.
func (t *translator) noteStore(pointer, stored spirv.ID) {
	origin := t.values[pointer].origin
	v := &t.values[origin]
	if origin == pointer && t.m.Def(stored).Op == spirv.OpConstantComposite && (v.table == 0 || v.table == stored) &&
		t.m.Def(origin).Op == spirv.OpVariable {
		v.table = stored
	} else {
		v.traits |= traitWritten
	}
}

func (t *translator) settleTable(variable spirv.ID) bool {
	v := &t.values[variable]
	if v.table == 0 || v.is(traitWritten) || t.m.Type(v.table).Kind != spirv.KindArray || !t.fitsTable(t.m.Type(v.table)) {
		v.table = 0
		return false
	}
	v.traits |= traitReadOnly
	return true
}

func (t *translator) scanWrite(pointer spirv.ID) {
	if !t.values[t.values[pointer].origin].is(traitLocal) {
		t.scanning.effects |= effectWrites
	}
	if t.pointsToSharedMemory(pointer) {
		t.noteEffects(effectWritesShared)
	}
}

// pointsToSharedMemory reports whether a write would outlive a fragment.
func (t *translator) pointsToSharedMemory(pointer spirv.ID) bool {
	switch t.m.Type(pointer).Storage {
	case spirv.StorageClassStorageBuffer, spirv.StorageClassUniform, spirv.StorageClassPhysicalStorageBuffer, spirv.StorageClassImage:
		return true
	}
	return false
}

func (t *translator) scanMemoryAccess(operands []uint32) {
	const scoped = spirv.MemoryAccessMakePointerAvailable | spirv.MemoryAccessMakePointerVisible
	if len(operands) > 1 && spirv.MemoryAccess(operands[0])&scoped != 0 && t.isDeviceScope(operands[len(operands)-1]) {
		t.sharesDeviceMemory = true
	}
}

func (t *translator) scanCall(args []uint32) {
	effects := t.scan(args[0], nil).effects
	if effects&(effectKills|effectTerminates) != 0 {
		effects |= effectCalleeEnds
		t.needAdded(addedTerminated)
	}
	t.noteEffects(effects)
	t.pendingCallees = append(t.pendingCallees, args[0])
	for i, parameter := range t.m.Function(args[0]).Params {
		if origin := t.values[args[i+1]].origin; origin != 0 && t.isHandle(parameter.Result) {
			t.shareImageType(origin, parameter.Result)
		} else if t.values[parameter.Result].is(traitMeasured) {
			t.needSize(args[i+1])
		}
	}
}

// isHandle reports whether a value is an image or sampler, an array of them, or a pointer to such a descriptor.
func (t *translator) isHandle(id spirv.ID) bool {
	typ := t.m.Type(id)
	return typ.Storage == spirv.StorageClassUniformConstant && typ.Kind == spirv.KindPointer || t.isOpaque(typ)
}

func (t *translator) noteEffects(noted effects) {
	if noted&effectDerives != 0 && t.scanning.effects&effectKills != 0 {
		noted |= effectDerivesAfterKill
	}
	if noted&(effectKills|effectDemotes|effectWritesShared|effectLoops|effectReadsHelper) != 0 {
		t.needAdded(addedDiscarded)
	}
	if noted&(effectKills|effectTerminates) != 0 {
		t.needAdded(addedTerminated)
	}
	t.scanning.effects |= noted
}
