package msl

import "github.com/spv2metal/spv2metal/spirv"

// operation is one row of the instruction tables: all that the passes need to know about an opcode.
type operation struct {
	since      since
	effects    effects
	class      class
	family     family
	precedence precedence
	operands   sign
	result     sign
	flags      operationFlags

	infix  string // a binary operator with its blanks
	text   string // or else a template; see expand
	scalar string // replaces text if the first operand is a scalar
	half   string // replaces text if it has 16 bits
	bfloat string // replaces text if it is a bfloat

	guarded *operation // replaces the row if its divisor may be a value that C++ leaves undefined
}

// class says how far an instruction may move.
type class uint8

const (
	classUnsupported class = iota
	classIgnored           // it prints nothing
	classAlias             // another way to spell a pointer or handle
	classPure              // anywhere
	classRead              // not past a write
	classPinned            // it talks to other lanes, so it neither moves nor repeats, but it may be dropped
	classEffect
)

// family says which code prints an instruction.
type family uint8

const (
	familyTemplate family = iota
	familySpecial         // applySpecial
	familyImage
	familyAtomic
	familyBarrier
	familySubgroup
	familySplit // Modf and Frexp
	familyInsert
	familyDemote
	familyCopyMemory
	familyDot
	familyCooperative
	familyElementwise // arithmetic on cooperative matrices
	familyInterpolate
	familyLog
)

type operationFlags uint8

const (
	isStatement       operationFlags = 1 << iota // printSpecialStatement prints it
	repeatsOperands                              // its text mentions operands more than once
	mayRepeatOperands                            // imageRepeatsOperands knows
	overflowsInt                                 // it can overflow after narrow operands are promoted
	needsLane                                    // it uses $L or $W
	takesPointers
	movesBits // it does no arithmetic, so it serves doubles too
)

var unsupportedOperation operation

// plainRows are the rows of the low opcodes, where nothing in the module replaces them.
type plainRows [lastPlainRow + 1]*operation

// lastPlainRow is no opcode, so its empty row can stand for all higher ones.
const lastPlainRow = 511

var noPlainRows plainRows

func (t *translator) operation(inst *spirv.Inst) *operation {
	if op := t.plainRows[min(inst.Op, lastPlainRow)]; op != nil {
		return op
	}
	return t.chooseOperation(inst)
}

// choosePlainRows is called whenever a reason to replace rows may have come up.
func (t *translator) choosePlainRows() {
	t.plainRows = (*plainRows)(operations[:])
	if t.hasDoubles() || t.hasCooperativeMatrices || t.exact {
		t.plainRows = &noPlainRows
	}
}

func (t *translator) chooseOperation(inst *spirv.Inst) *operation {
	op := t.nativeOperation(inst)
	if t.hasDoubles() {
		return t.doubleOperation(inst, op)
	}
	return op
}

func (t *translator) nativeOperation(inst *spirv.Inst) *operation {
	if inst.Op == spirv.OpExtInst {
		return t.extendedOperation(t.m.Args(inst))
	}
	if t.exact && inst.Op >= spirv.OpVectorTimesMatrix && inst.Op <= spirv.OpDot {
		return exactProducts[inst.Op-spirv.OpVectorTimesMatrix]
	}
	op := row(operations[:], uint32(inst.Op))
	if t.hasCooperativeMatrices && t.isElementwise(inst, op) {
		return &elementwiseOperation
	}
	return op
}

func (t *translator) extendedOperation(args []uint32) *operation {
	switch t.m.ExtSet(args[0]) {
	case spirv.ExtGLSL:
		if op := row(orderedZeroOperations[:], args[1]); t.ordersZeros && op.class != classUnsupported {
			return op
		}
		return row(glslOperations[:], args[1])
	case spirv.ExtAMDTrinaryMinMax:
		return row(trinaryOperations[:], args[1])
	case spirv.ExtDebugPrintf:
		return &logOperation
	}
	return &unsupportedOperation
}

// row looks an opcode up. The tables hold pointers because opcodes are sparse, and the collector scans all of a table.
func row(table []*operation, opcode uint32) *operation {
	if uint(opcode) < uint(len(table)) && table[opcode] != nil {
		return table[opcode]
	}
	return &unsupportedOperation
}

func (t *translator) supportedOperation(inst *spirv.Inst) *operation {
	op := t.operation(inst)
	if op.class == classUnsupported {
		t.refuseOperation(inst)
	}
	return op
}

func (t *translator) refuseOperation(inst *spirv.Inst) {
	if t.computesOnDoubles(inst, t.nativeOperation(inst)) {
		t.refuse("this instruction is not supported on 64-bit floats")
	}
	if inst.Op != spirv.OpExtInst {
		t.refuse("this instruction has no translation to MSL")
	}
	args := t.m.Args(inst)
	if t.m.ExtSet(args[0]) == spirv.ExtGLSL {
		t.refuse("%v is not supported", spirv.GLSLOp(args[1]))
	}
	t.refuse("instruction %d of %q is not supported", args[1], t.m.Text(args[0]))
}
