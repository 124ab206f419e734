// Package spirv decodes and validates SPIR-V 1.0 to 1.6.
//
// A Module keeps the binary's words, one flat record per instruction, and tables indexed by id. It is never
// changed after Parse, so any number of goroutines may read it. Callers must not write to its slices.
package spirv

import "slices"

// ID names a result. It is an alias because operands are plain words.
type ID = uint32

// Module is a decoded module that has passed validation.
type Module struct {
	Version      Version
	Generator    uint32
	Bound        uint32 // one more than the largest id that the module defines
	Addressing   AddressingModel
	MemoryModel  MemoryModel
	Capabilities []Capability
	EntryPoints  []EntryPoint

	// Globals are the types, constants, undefs and variables outside functions, in module order.
	Globals []Inst
	// Functions are in module order.
	Functions []Function
	// Types are in module order, so a type follows its parts, forward pointers aside.
	Types []Type
	// Insts holds Globals, then every function from its OpFunction to its last terminator. Debug instructions,
	// annotations, OpNop and non-semantic instructions other than DebugPrintf are not among them.
	Insts []Inst
	// Unchecked is the first instruction that works on a type of KindOther, or nil. Such instructions are checked only
	// against the grammar, so their results and indices cannot be trusted.
	Unchecked *Inst

	words       []uint32
	ids         []idInfo
	annotations []annotation
	lines       []lineStart
}

// Version is a SPIR-V version.
type Version struct{ Major, Minor uint8 }

// Inst is one instruction. Module.Args gives its operands.
type Inst struct {
	Op     Op
	count  uint16 // operands after the type and the result
	Type   ID     // 0 if the instruction has none
	Result ID     // 0 if the instruction has none
	where  uint32 // the word offset of those operands, above valueBits bits that say which of them are values
}

// valueBits is the width of the mask in Inst.where. Its last two bits also stand for all later even and odd operands,
// which is exact for every shader instruction: long ones end in a run of values, of literals, or of phi pairs.
const (
	valueBits = 8
	allValues = 1<<valueBits - 1
)

func valueBit(i int) uint32 {
	if i >= valueBits {
		i = valueBits - 2 + i&1
	}
	return 1 << (i & (valueBits - 1))
}

// IsValue reports whether operand i of Args is the id of a constant, variable, parameter or result in Insts, and not
// a literal, label, function, type, string or instruction set.
func (inst *Inst) IsValue(i int) bool { return inst.where&valueBit(i) != 0 && i < int(inst.count) }

type idInfo struct {
	inst        uint32 // index into Insts
	typ         uint32 // index into Types: of the type itself, or of the value's type
	index       uint32 // of a block in its function, a function in the module, or a value's span; or an ExtSet
	name        uint32 // word offset of the text of its OpName, OpString or OpExtInstImport
	annotations uint32 // head of a list in Module.annotations
}

// Args returns the operands that follow the instruction's result type and result id.
func (m *Module) Args(inst *Inst) []uint32 {
	first := int(inst.where >> valueBits)
	return m.words[first : first+int(inst.count)]
}

// Arg is Args(inst)[i], for an operand that the instruction is known to have.
func (m *Module) Arg(inst *Inst, i int) uint32 { return m.words[int(inst.where>>valueBits)+i] }

// Offset returns the index of the instruction's first word in the binary.
func (m *Module) Offset(inst *Inst) uint32 {
	return inst.where>>valueBits - uint32(opTable[inst.Op].head)
}

// Has reports whether the module declares the capability.
func (m *Module) Has(capability Capability) bool { return slices.Contains(m.Capabilities, capability) }

// OtherType returns the instruction that declares the module's first type of KindOther, or OpNop.
func (m *Module) OtherType() Op {
	for i := range m.Types {
		if m.Types[i].Kind == KindOther {
			return m.Def(m.Types[i].ID).Op
		}
	}
	return OpNop
}

// Def returns the instruction that defines id, which must be an operand of one of Insts.
func (m *Module) Def(id ID) *Inst { return &m.Insts[m.ids[id].inst] }

// Position returns the index in Insts of the instruction that defines id.
func (m *Module) Position(id ID) uint32 { return m.ids[id].inst }

// Type returns the type that id declares or, if id is a value, the value's type. For a function it is the
// return type.
func (m *Module) Type(id ID) *Type { return &m.Types[m.ids[id].typ] }

// Index returns the position of a label in its function's Blocks, or of a function in Functions.
func (m *Module) Index(id ID) uint32 { return m.ids[id].index }

// Function returns the function that id names.
func (m *Module) Function(id ID) *Function { return &m.Functions[m.ids[id].index] }

// EntryPoint is an OpEntryPoint with its execution modes.
type EntryPoint struct {
	Name      string
	Model     ExecutionModel
	Function  ID
	Interface []ID
	Modes     []Mode
}

// Mode is an OpExecutionMode or OpExecutionModeId.
type Mode struct {
	Mode ExecutionMode
	Args []uint32
}

// Mode returns the operands of the first execution mode of that kind.
func (e *EntryPoint) Mode(kind ExecutionMode) (args []uint32, ok bool) {
	for i := range e.Modes {
		if e.Modes[i].Mode == kind {
			return e.Modes[i].Args, true
		}
	}
	return nil, false
}

// Function is a function with a body. Calls never form a cycle.
type Function struct {
	ID     ID
	Result ID // the return type
	Params []Inst
	Blocks []Block // the entry block first; a reachable block follows the blocks that dominate it
}

// Block is a basic block: Insts[First:End], after its label and up to and including its terminator.
type Block struct {
	Label      ID
	First, End uint32
	Merge      ID   // from OpSelectionMerge or OpLoopMerge, which is Insts[End-2]; otherwise 0
	Continue   ID   // from OpLoopMerge; otherwise 0
	Reachable  bool // by branches from the entry block
}

// Terminator returns the block's last instruction.
func (m *Module) Terminator(block *Block) *Inst { return &m.Insts[block.End-1] }
