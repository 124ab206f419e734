package interp

import (
	"fmt"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// evaluateConstants specializes the scalar constants. Composites wait until they are used, since one can be huge.
func (c *compiler) evaluateConstants() {
	for i := range c.module.Globals {
		inst := &c.module.Globals[i]
		if inst.Op == spirv.OpVariable {
			t := c.module.Type(inst.Type)
			if t.Storage == spirv.StorageClassWorkgroup && c.module.Decorated(t.Elem, spirv.DecorationBlock) {
				c.explicitWorkgroup = true
			}
		}
		if inst.Type == 0 || inst.Op == spirv.OpUndef {
			continue
		}
		if t := c.module.Type(inst.Type); t.Kind == spirv.KindBool || t.Kind == spirv.KindInt || t.Kind == spirv.KindFloat {
			c.scalars[inst.Result] = c.literal(inst.Result)
		}
	}
}

// literal returns the bits of a scalar constant.
func (c *compiler) literal(id spirv.ID) uint64 { return c.constantIn(c.value(id)[0]).bits }

func (c *compiler) constantIn(r reg) cell {
	if c.holders[r] < constantHolder {
		c.malformed("has an operand that must be a constant")
	}
	return c.cells[r]
}

// compileGlobal defines a constant or global variable, in the middle of the instruction that first uses it.
func (c *compiler) compileGlobal(id spirv.ID) {
	if int(c.module.Position(id)) >= len(c.module.Globals) {
		fail(fmt.Errorf("%w: %%%d is used where it is not defined", errMalformed, id))
	}
	inst, args := c.inst, c.args
	c.inst = c.module.Def(id)
	c.args = c.module.Args(c.inst)
	switch c.inst.Op {
	case spirv.OpVariable:
		c.declareGlobal()
	case spirv.OpConstant, spirv.OpSpecConstant:
		bits := uint64(c.args[0])
		if len(c.args) > 1 {
			bits |= uint64(c.args[1]) << 32
		}
		c.defineAll(cell{bits: c.specialized(bits) & ones(c.resultType().Width)})
	case spirv.OpConstantTrue, spirv.OpSpecConstantTrue:
		c.defineAll(cell{bits: boolBits(c.specialized(1) != 0)})
	case spirv.OpConstantFalse, spirv.OpSpecConstantFalse:
		c.defineAll(cell{bits: boolBits(c.specialized(0) != 0)})
	case spirv.OpConstantNull:
		c.defineAll(cell{})
	case spirv.OpUndef:
		c.defineAll(cell{err: open})
	case spirv.OpConstantComposite, spirv.OpSpecConstantComposite:
		c.construct()
	case spirv.OpConstantCompositeReplicateEXT, spirv.OpSpecConstantCompositeReplicateEXT:
		c.replicate(c.arg(0))
	case spirv.OpSpecConstantOp:
		c.foldOperation()
	default:
		unsupported(c.inst.Op.String())
	}
	c.inst, c.args = inst, args
}

func (c *compiler) specialized(standard uint64) uint64 {
	if id, ok := c.module.Decoration(c.inst.Result, spirv.DecorationSpecId); ok {
		if bits, ok := c.options.Spec[id]; ok {
			return bits
		}
	}
	return standard
}

// defineAll makes every scalar of the result one constant.
func (c *compiler) defineAll(value cell) { c.replicate([]reg{c.intern(value)}) }

func (c *compiler) replicate(part []reg) {
	n := c.countScalars(c.inst.Type)
	c.charge(n)
	c.define(slices.Repeat(part, int(n)/max(len(part), 1)))
}

// foldOperation evaluates an OpSpecConstantOp by compiling its operation and running that on one lane.
func (c *compiler) foldOperation() {
	operation := *c.inst
	operation.Op = spirv.Op(c.args[0])
	c.inst, c.args = &operation, c.args[1:]
	first, free, effects := len(c.steps), c.free, c.effects
	c.free, c.effects.registers = nil, nil
	if !c.integerOp() && !c.floatOp() && !c.compositeOp() && !c.conversionOp() && !c.cooperativeOp() {
		unsupported("OpSpecConstantOp " + operation.Op.String())
	}
	lane := subgroup{cells: c.cells, width: 1, mask: 1, active: []uint8{0}}
	for _, step := range c.steps[first:] {
		step.run(&lane)
	}
	c.steps, c.free, c.effects = c.steps[:first], free, effects
	folded := slices.Clone(c.ids[operation.Result].value)
	for i, r := range folded {
		folded[i] = c.intern(lane.cells[r])
	}
	c.define(folded)
}
