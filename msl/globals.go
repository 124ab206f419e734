package msl

import (
	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// global is something that SPIR-V keeps outside functions. Metal has no such variables, so the entry function
// holds each one and passes it to the functions that need it.
type global struct {
	kind     globalKind
	variable spirv.ID
	typ      spirv.ID // what it holds
	storage  spirv.StorageClass
	builtIn  spirv.BuiltIn // if isBuiltIn, or if the translation itself needs it
	member   uint32        // of a block that is split into its members

	space  space
	shape  shapeID
	offset uint32   // of its shape in a tessellation record
	size   globalID // of a buffer's length, once an instruction asks for it

	isBuiltIn         bool // by its decorations
	isDescriptorArray bool
	tableSpace        space // where that array lives
	tablePlaced       bool

	used     bool     // by any entry point of the module
	selected bool     // by the entry point in hand
	dropped  bool     // nothing needs to hold it after all
	listed   bool     // in its interface
	stamp    spirv.ID // the last function whose list took it

	name, sampler           name // as parameters
	inEntry, samplerInEntry name // in the entry function that is being printed
}

type globalID uint32

type globalKind uint8

const (
	globalVariable globalKind = iota // private, workgroup, input or output
	globalBlock                      // an input or output block, followed by a globalMember for each member
	globalMember
	globalBuffer
	globalHandle // an image, sampler or acceleration structure
	globalBufferSize
	globalBuiltIn
	globalFlag
	globalTiles
	globalMeshCounts
	globalMeshGrid
	globalInputs
)

func (t *translator) addGlobal(g global) globalID { return globalID(reuse.Push(&t.globals, g)) }

// reserveGlobals sizes the table once for a module with many variables.
func (t *translator) reserveGlobals() {
	const few, added = 256, 16
	if len(t.m.Globals) <= few {
		return
	}
	count := added
	for i := range t.m.Globals {
		if t.m.Globals[i].Op == spirv.OpVariable {
			count++
		}
	}
	reuse.Reserve(&t.globals, count)
}

func (t *translator) collectGlobals() {
	t.reserveGlobals()
	for i := range t.m.Globals {
		switch inst := &t.m.Globals[i]; inst.Op {
		case spirv.OpVariable:
			t.collectVariable(inst)
		case spirv.OpConstantComposite:
			t.hasSpecialConstants = t.hasSpecialConstants || t.m.HasDecorations(inst.Result)
		default:
			t.hasSpecialConstants = t.hasSpecialConstants || isSpecConstant(inst.Op)
		}
	}
}

func (t *translator) collectVariable(inst *spirv.Inst) {
	pointer := t.m.Type(inst.Type)
	if pointer.Kind != spirv.KindPointer {
		t.current = *inst
		t.refuse("untyped pointers are not supported")
	}
	typ, v := t.m.Type(pointer.Elem), &t.values[inst.Result]
	v.origin, v.global = inst.Result, globalID(len(t.globals))
	g := reuse.Add(&t.globals)
	g.variable, g.typ, g.storage, g.space = inst.Result, typ.ID, pointer.Storage, t.storageSpace(pointer.Storage, typ)
	switch pointer.Storage {
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPushConstant:
		g.kind, g.isDescriptorArray = globalBuffer, isArray(typ)
		if g.space == spaceDevice {
			g.space = t.bufferSpace(inst.Result, t.innermost(typ))
			t.strongestSpace = max(t.strongestSpace, g.space)
		}
	case spirv.StorageClassUniformConstant:
		g.kind, g.isDescriptorArray = globalHandle, isArray(typ)
		if t.m.Decorated(inst.Result, spirv.DecorationCoherent) || t.m.Decorated(inst.Result, spirv.DecorationVolatile) {
			v.traits |= traitCoherent
			t.hasCoherentImage = true
		}
	case spirv.StorageClassInput, spirv.StorageClassOutput:
		g.setBuiltIn(t.m.Decoration(inst.Result, spirv.DecorationBuiltIn))
		if t.isBlock(t.blockOfVariable(g)) {
			g.kind = globalBlock
		}
	case spirv.StorageClassWorkgroup:
		t.explicitWorkgroup = t.explicitWorkgroup || t.isBlock(typ)
	}
	if g.space == spaceConstant || g.kind == globalHandle || g.storage == spirv.StorageClassInput && !g.isHelperFlag() {
		v.traits |= traitReadOnly
	}
	if args := t.m.Args(inst); len(args) > 1 {
		t.noteStore(inst.Result, args[1])
	}
	if g.kind == globalBlock {
		members := t.blockOfVariable(g).Members
		for i := range members {
			member := reuse.Add(&t.globals)
			member.kind, member.variable, member.typ = globalMember, inst.Result, members[i].Type
			member.storage, member.member = pointer.Storage, uint32(i)
			member.setBuiltIn(t.m.MemberDecoration(&members[i], spirv.DecorationBuiltIn))
		}
	}
}

func (g *global) setBuiltIn(builtIn uint32, ok bool) {
	g.builtIn, g.isBuiltIn = spirv.BuiltIn(builtIn), ok
}

// blockOfVariable returns a stage variable's type without the array of vertices or primitives around it, if any.
func (t *translator) blockOfVariable(g *global) *spirv.Type {
	typ := t.m.Type(t.m.Type(g.variable).Elem)
	if typ.Kind == spirv.KindArray {
		return t.m.Type(typ.Elem)
	}
	return typ
}

func (t *translator) isBlock(typ *spirv.Type) bool {
	return typ.Kind == spirv.KindStruct &&
		(t.m.Decorated(typ.ID, spirv.DecorationBlock) || t.m.Decorated(typ.ID, spirv.DecorationBufferBlock))
}

// splitMember returns the member of an input or output block that an access chain selects, or 0.
func (t *translator) splitMember(base spirv.ID, indices []uint32) globalID {
	block := t.values[t.values[base].origin].global
	if t.globals[block].kind != globalBlock {
		return 0
	}
	typ := t.m.Type(t.m.Type(base).Elem)
	if typ.Kind == spirv.KindArray && len(indices) > 0 {
		typ, indices = t.m.Type(typ.Elem), indices[1:]
	}
	if typ != t.blockOfVariable(&t.globals[block]) || len(indices) == 0 {
		return 0
	}
	member, _ := t.m.Literal(indices[0])
	return block + 1 + globalID(member)
}

// settleGlobals runs once all uses are known. It drops what needs no holder, and names and shapes the rest.
func (t *translator) settleGlobals() {
	for id := 1; id < len(t.globals); id++ {
		g := &t.globals[id]
		v := &t.values[g.variable]
		switch g.kind {
		case globalBlock:
			if t.initializerOf(g) != 0 {
				v.traits |= traitUsedWhole
			}
			g.dropped = !v.is(traitUsedWhole) && t.m.Type(g.typ).Kind == spirv.KindStruct
			v.table = 0
		case globalMember:
			g.dropped = !t.globals[v.global].dropped
		case globalVariable:
			if g.storage != spirv.StorageClassPrivate {
				v.table = 0
			}
			g.dropped = t.settleTable(g.variable) || g.isHelperFlag()
		case globalBuffer:
			v.table = 0
			if t.sharesDeviceMemory && g.space.isDevice() {
				g.space = max(g.space, spaceCoherent)
			}
		}
	}
	if t.sharesDeviceMemory {
		t.strongestSpace = max(t.strongestSpace, spaceCoherent)
	}
}

// prepare names a global and lays out its memory, the first time that an entry point reaches it.
func (t *translator) prepare(g *global) {
	if !g.name.empty() {
		return
	}
	if g.kind == globalBuiltIn {
		g.name = t.keep("spv_", t.builtInRow(g.builtIn).Name)
		return
	}
	t.current = *t.m.Def(g.variable)
	if g.kind == globalBufferSize {
		g.name = t.claimAfter(g.variable, "_size")
		return
	}
	g.name = t.claimGlobal(g)
	typ := t.m.Type(g.typ)
	if g.isDescriptorArray {
		t.pinLength(typ, " <= ")
		if typ = t.m.Type(typ.Elem); isArray(typ) {
			t.refuse("Vulkan has no arrays of arrays of descriptors")
		}
	}
	switch {
	case g.kind == globalHandle && hasSampler(typ):
		g.sampler = t.claim(scopeShared, t.str(g.name), "_sampler")
	case g.kind == globalHandle && !t.isOpaque(typ):
		t.refuse("a uniform outside a block has no binding in Vulkan or Metal")
	case g.kind == globalBuffer, t.isSharedBlock(g):
		g.shape = t.shapeOf(typ, packNatural, matrixLayout{})
	case g.space != spaceThread:
		g.shape = t.shapeOf(typ, packPlain, matrixLayout{})
	}
}

// isSharedBlock reports whether a global is one of the explicitly laid out blocks that share workgroup memory.
func (t *translator) isSharedBlock(g *global) bool {
	return t.explicitWorkgroup && g.storage == spirv.StorageClassWorkgroup
}

func (t *translator) claimGlobal(g *global) name {
	var claimed name
	if g.kind == globalMember {
		claimed = t.claim(scopeShared, t.m.MemberName(t.blockMember(g)), "")
	} else if claimed = t.claim(scopeShared, t.m.Name(g.variable), ""); claimed.empty() {
		claimed = t.claim(scopeShared, t.m.Name(t.innermost(t.m.Type(g.typ)).ID), "_block")
	}
	if g.isBuiltIn && claimed.empty() {
		claimed = t.claim(scopeShared, t.builtInRow(g.builtIn).Name, "")
	}
	if !claimed.empty() {
		return claimed
	}
	if g.kind == globalMember {
		return t.keep(t.str(t.numbered("_", g.variable)), t.str(t.numbered("_m", g.member)))
	}
	return t.numbered("_", g.variable)
}

// claimAfter names something after the variable that it belongs to.
func (t *translator) claimAfter(variable spirv.ID, suffix string) name {
	owner := &t.globals[t.values[variable].global]
	t.prepare(owner)
	return t.claim(scopeShared, t.str(owner.name), suffix)
}

// initializerOf returns the value that a variable starts with, or 0.
func (t *translator) initializerOf(g *global) spirv.ID {
	if args := t.m.Args(t.m.Def(g.variable)); len(args) > 1 {
		return args[1]
	}
	return 0
}

func (t *translator) blockMember(g *global) *spirv.Member {
	return &t.blockOfVariable(g).Members[g.member]
}

// globalName returns what the function that is being printed calls a global.
func (t *translator) globalName(g *global) name {
	if t.stage.printing {
		return g.inEntry
	}
	return g.name
}

func (t *translator) samplerName(g *global) name {
	if t.stage.printing {
		return g.samplerInEntry
	}
	return g.sampler
}

// globalParameter prints the parameter, or two, that passes a global to a function.
func (t *translator) globalParameter(g *global) {
	switch {
	case g.kind == globalHandle:
		t.handleParameters(t.m.Type(g.typ), g.variable, g.name, g.sampler)
		return
	case g.kind == globalBufferSize:
		t.print("constant uint* ")
	case g.kind == globalBuiltIn:
		t.prints(t.builtInRow(g.builtIn).Type, " ")
	case g.kind == globalFlag:
		t.print("thread bool& ")
	case g.kind == globalMeshCounts:
		t.print("threadgroup uint2& ")
	case g.kind == globalMeshGrid:
		t.print("thread metal::mesh_grid_properties& ")
	case g.kind == globalTiles:
		t.print("threadgroup float* ")
	case g.kind == globalInputs:
		t.prints("thread ", t.str(t.stage.inputs), "& ")
	case g.isDescriptorArray:
		t.bufferTableType(g)
	default:
		t.memoryType(g.space, g.shape, g.typ)
		t.print("& ")
	}
	t.name(g.name)
}

// passesByReference reports whether a parameter of that pointer type is a C++ reference. Pointers to thread memory
// cannot be selected or stored, so they are never values.
func passesByReference(pointer *spirv.Type) bool {
	switch pointer.Storage {
	case spirv.StorageClassFunction, spirv.StorageClassPrivate, spirv.StorageClassInput, spirv.StorageClassOutput,
		spirv.StorageClassUniformConstant:
		return true
	}
	return false
}
