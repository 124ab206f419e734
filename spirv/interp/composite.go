package interp

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

func (c *compiler) compositeOp() bool {
	switch c.inst.Op {
	case spirv.OpUndef:
		c.defineAll(cell{err: open})
	case spirv.OpCopyObject, spirv.OpCopyLogical, spirv.OpExpectKHR:
		c.define(c.arg(0))
		result, source := &c.ids[c.inst.Result], &c.ids[c.args[0]]
		result.shape, result.origin = source.shape, source.origin
	case spirv.OpCompositeConstruct:
		c.construct()
	case spirv.OpCompositeConstructReplicateEXT:
		c.replicate(c.arg(0))
	case spirv.OpCompositeExtract:
		first, count := c.part(c.argType(0).ID, c.args[1:])
		c.define(c.arg(0)[first : first+count])
	case spirv.OpCompositeInsert:
		first, _ := c.part(c.inst.Type, c.args[2:])
		regs := slices.Clone(c.arg(1))
		copy(regs[first:], c.arg(0))
		c.define(regs)
	case spirv.OpVectorShuffle:
		c.shuffleComponents()
	case spirv.OpTranspose:
		matrix, columns := c.arg(0), int(c.argType(0).Count)
		regs := make([]reg, len(matrix))
		for i := range regs {
			regs[i] = matrix[i%columns*(len(matrix)/columns)+i/columns]
		}
		c.define(regs)
	case spirv.OpVectorExtractDynamic:
		c.extractDynamic()
	case spirv.OpVectorInsertDynamic:
		c.insertDynamic()
	case spirv.OpSelect:
		c.choose()
	default:
		return false
	}
	return true
}

func (c *compiler) construct() {
	if c.resultType().Kind == spirv.KindCooperativeMatrix {
		c.replicate(c.arg(0))
		return
	}
	var regs []reg
	for i := range c.args {
		c.charge(int64(len(c.arg(i))))
		regs = append(regs, c.arg(i)...)
	}
	if n := c.countScalars(c.inst.Type); int64(len(regs)) != n {
		c.malformed("does not fill its type after specialization")
	}
	c.define(regs)
}

func (c *compiler) shuffleComponents() {
	both := slices.Concat(c.arg(0), c.arg(1))
	regs := make([]reg, len(c.args)-2)
	for i, index := range c.args[2:] {
		if int64(index) < int64(len(both)) {
			regs[i] = both[index]
		} else {
			regs[i] = c.intern(cell{err: open})
		}
	}
	c.define(regs)
}

// componentIndex returns a dynamic index into n components, and the err that it gives the result.
func componentIndex(index cell, n int, robust bool) (int, float64) {
	if index.bits < uint64(n) || robust {
		return int(min(index.bits, uint64(n-1))), openIf(index.err)
	}
	return n - 1, open
}

func (c *compiler) extractDynamic() {
	vector, index, out, robust := c.arg(0), c.arg(1)[0], c.result()[0], c.options.Robust
	c.eachLane(func(s *subgroup, lane uint8) {
		i, err := componentIndex(*s.at(index, lane), len(vector), robust)
		value := *s.at(vector[i], lane)
		value.err += err
		*s.at(out, lane) = value
	})
}

func (c *compiler) insertDynamic() {
	vector, value, index, out, robust := c.arg(0), c.arg(1), c.arg(2), c.result(), c.options.Robust
	for i := range out {
		c.emit3(out[i:i+1], vector[i:i+1], value, index, func(old, value, index cell) cell {
			at, err := componentIndex(index, len(out), robust)
			if at == i {
				old = value
			}
			old.err += err
			return old
		})
	}
}

// choose is OpSelect. Under an open condition a float is still between its two choices.
func (c *compiler) choose() {
	var format *floatFormat
	if t := c.resultType(); t.Scalar == spirv.KindFloat {
		format = formatOf(t.Width, t.BFloat)
	}
	c.map3(func(condition, chosen, other cell) cell {
		if condition.bits == 0 {
			chosen, other = other, chosen
		}
		switch {
		case condition.err == 0 || chosen == other:
		case format != nil:
			chosen.err = either(num{format.decode(chosen.bits), chosen.err}, num{format.decode(other.bits), other.err}).err
		default:
			chosen.err = open
		}
		return chosen
	})
}
