package interp

import "github.com/spv2metal/spv2metal/spirv"

// allocator hands out registers. A value that is only used in its own block gives them back after its last use,
// which keeps the registers of even a huge kernel in the processor's cache.
type allocator struct {
	cells    []cell  // the value of each constant register
	holders  []int32 // how many live values have each register; constantHolder or more for a constant
	free     []reg
	interned map[cell]reg
}

const constantHolder = 1 << 30

// contiguous returns the first of n new registers that are never given back.
func (c *compiler) contiguous(n int64) reg {
	c.charge(n)
	first := reg(len(c.cells))
	for range n {
		c.cells, c.holders = append(c.cells, cell{}), append(c.holders, 1)
	}
	return first
}

// lasting returns n new registers that are never given back.
func (c *compiler) lasting(n int64) []reg {
	first := c.contiguous(n)
	regs := make([]reg, n)
	for i := range regs {
		regs[i] = first + reg(i)
	}
	return regs
}

func (c *compiler) temporary() reg {
	if last := len(c.free) - 1; last >= 0 {
		r := c.free[last]
		c.free = c.free[:last]
		return r
	}
	r := c.contiguous(1)
	c.holders[r] = 0
	return r
}

// intern returns the register that holds a constant.
func (c *compiler) intern(value cell) reg {
	r, ok := c.interned[value]
	if !ok {
		r = c.contiguous(1)
		c.cells[r], c.holders[r], c.interned[value] = value, constantHolder, r
		c.constants = append(c.constants, constant{r, value})
	}
	return r
}

// known returns the bits of a register that holds an exact constant.
func (c *compiler) known(r reg) (uint64, bool) {
	return c.cells[r].bits, c.holders[r] >= constantHolder && c.cells[r].err == 0
}

// result defines the current instruction's result in new registers.
func (c *compiler) result() []reg {
	n := c.countScalars(c.inst.Type)
	c.charge(n)
	regs := make([]reg, n)
	for i := range regs {
		regs[i] = c.temporary()
	}
	c.define(regs)
	c.effects.registers = appendExtents(c.effects.registers, regs)
	return regs
}

// define makes regs the current instruction's result.
func (c *compiler) define(regs []reg) {
	c.charge(int64(len(regs)))
	state := &c.ids[c.inst.Result]
	state.value, state.defined = regs, true
	for _, r := range regs {
		c.holders[r]++
	}
}

// value returns the registers of an operand.
func (c *compiler) value(id spirv.ID) []reg {
	state := &c.ids[id]
	if !state.defined {
		c.compileGlobal(id)
	}
	return state.value
}

// findUses notes where each of a function's values is last used. A literal that looks like an id only makes a value
// live longer.
func (c *compiler) findUses(f *spirv.Function) {
	first, end := f.Blocks[0].First, f.Blocks[len(f.Blocks)-1].End
	for _, block := range f.Blocks {
		for position := block.First; position < block.End; position++ {
			inst := &c.module.Insts[position]
			for _, word := range c.module.Args(inst) {
				if word >= c.module.Bound {
					continue
				}
				if at := c.module.Position(word); at >= first && at < end {
					state := &c.ids[word]
					state.lastUse = position
					state.escapes = state.escapes || at < block.First || at >= position || inst.Op == spirv.OpPhi
				}
			}
		}
	}
}

// releaseDead gives back the registers of the values that die at the current instruction.
func (c *compiler) releaseDead() {
	for _, word := range c.args {
		if word < c.module.Bound && c.ids[word].lastUse == c.position {
			c.release(word)
		}
	}
	if c.inst.Result != 0 && c.ids[c.inst.Result].lastUse == 0 {
		c.release(c.inst.Result)
	}
}

func (c *compiler) release(id spirv.ID) {
	state := &c.ids[id]
	if state.escapes {
		return
	}
	for _, r := range state.value {
		if c.holders[r]--; c.holders[r] == 0 {
			c.free = append(c.free, r)
		}
	}
	state.value = nil
}
