package interp

import (
	"math"

	"github.com/spv2metal/spv2metal/spirv"
)

func (c *compiler) conversionOp() bool {
	switch c.inst.Op {
	case spirv.OpUConvert, spirv.OpConvertPtrToU:
		c.unaryInteger(func(x uint64, _ uint8) uint64 { return x })
	case spirv.OpSConvert:
		c.unaryInteger(func(x uint64, w uint8) uint64 { return uint64(signExtend(x, w)) })
	case spirv.OpConvertUToPtr:
		c.map1(func(x cell) cell { return cell{x.bits, openIf(x.err)} })
	case spirv.OpConvertFToU, spirv.OpConvertFToS:
		c.floatToInteger(c.inst.Op == spirv.OpConvertFToS)
	case spirv.OpConvertUToF, spirv.OpConvertSToF:
		c.integerToFloat(c.inst.Op == spirv.OpConvertSToF)
	case spirv.OpFConvert:
		from, to := c.arithFor(c.argType(0)), c.conversionArith()
		c.map1(func(x cell) cell { return to.put(to.convert(from.get(x), &from.floatFormat)) })
	case spirv.OpQuantizeToF16:
		// A value too small for a normal half becomes a zero of either sign.
		a := c.formulaArith(c.resultType())
		half := &arith{floatFormat: binary16, keepSpecials: true, flushDenormals: true}
		c.map1(func(x cell) cell { return a.put(half.convert(num{a.decode(x.bits), x.err}, &binary32)) })
	case spirv.OpBitcast:
		c.bitcast()
	default:
		return false
	}
	return true
}

// convert rounds x, which is in another format, to a's.
func (a *arith) convert(x num, from *floatFormat) num {
	widens := a.fraction >= from.fraction && a.max >= from.max
	if widens || x.err == 0 && math.IsInf(x.v, 0) {
		return x
	}
	return a.rounded(x.v, 0, x.err)
}

func (c *compiler) floatToInteger(signed bool) {
	a, width := c.arithFor(c.argType(0)), c.resultType().Width
	low, high := 0.0, math.Ldexp(1, int(width))
	if signed {
		low, high = -high/2, high/2
	}
	c.map1(func(x cell) cell {
		n := a.trunc(a.get(x))
		switch {
		case n.v >= high:
			return cell{ones(width - uint8(boolBits(signed))), open}
		case n.v < low:
			return cell{uint64(int64(low)) & ones(width), open}
		case math.IsNaN(n.v):
			return cell{0, open}
		case n.v < 0:
			return cell{uint64(int64(n.v)) & ones(width), openIf(n.err)}
		}
		return cell{uint64(n.v), openIf(n.err)}
	})
}

func (c *compiler) integerToFloat(signed bool) {
	a, width := c.conversionArith(), c.argType(0).Width
	c.map1(func(x cell) cell {
		high := float64(x.bits >> 32)
		if signed {
			x.bits = uint64(signExtend(x.bits, width))
			high = float64(int64(x.bits) >> 32)
		}
		v, residual := twoSum(high*0x1p32, float64(uint32(x.bits)))
		return a.put(a.rounded(v, residual, openIf(x.err)))
	})
}

func (c *compiler) bitcast() {
	from, to := c.argType(0), c.resultType()
	x := c.arg(0)
	switch {
	case len(x) != int(c.countScalars(to.ID)):
		c.repack(bitWidth(from), bitWidth(to))
	case from.BFloat != to.BFloat:
		// An integer's err is that of an IEEE float of its width.
		c.map1(func(x cell) cell { return cell{x.bits, openIf(x.err)} })
	default:
		c.define(x)
	}
}

func bitWidth(t *spirv.Type) uint8 {
	if t.Kind == spirv.KindPointer {
		return 64
	}
	return t.Width
}

// repack regroups the bits of the first operand, lowest component first.
func (c *compiler) repack(from, to uint8) {
	x, out := c.arg(0), c.result()
	for i := range out {
		if to < from {
			parts := int(from / to)
			shift := uint8(i%parts) * to
			c.emit1(out[i:i+1], x[i/parts:], func(x cell) cell { return cell{x.bits >> shift & ones(to), openIf(x.err)} })
			continue
		}
		parts := int(to / from)
		c.pack(out[i], x[i*parts:(i+1)*parts], from, func(x cell) cell { return x })
	}
}

// pack joins fields of a width, each made from a component by f.
func (c *compiler) pack(out reg, components []reg, width uint8, f func(cell) cell) {
	c.eachLane(func(s *subgroup, lane uint8) {
		var packed cell
		for i, r := range components {
			part := f(*s.at(r, lane))
			packed = cell{packed.bits | part.bits<<(uint8(i)*width), openIf(packed.err + part.err)}
		}
		*s.at(out, lane) = packed
	})
}

// unpack defines each component of the result by applying f to a field of the first operand.
func (c *compiler) unpack(width uint8, f func(bits uint64) cell) {
	x, out := c.arg(0), c.result()
	for i := range out {
		c.emit1(out[i:i+1], x, func(x cell) cell {
			part := f(x.bits >> (uint8(i) * width) & ones(width))
			part.err += openIf(x.err)
			return part
		})
	}
}

// normalizedScale returns the integer that stands for 1.
func normalizedScale(width uint8, signed bool) float64 {
	return float64(ones(width - uint8(boolBits(signed))))
}

// fromNormalized returns the value of a unorm or snorm integer.
func (a *arith) fromNormalized(bits uint64, width uint8, signed bool) num {
	v := float64(bits)
	if signed {
		v = float64(signExtend(bits, width))
	}
	if v = max(v/normalizedScale(width, signed), -1); v == math.Trunc(v) {
		return num{v: v}
	}
	return a.within(v, 0, 2.5)
}

// toNormalized clamps x and scales it to the range of a unorm or snorm integer, without rounding to one.
func (a *arith) toNormalized(x num, width uint8, signed bool) num {
	return a.mul(a.fclamp(x, num{v: -float64(boolBits(signed))}, num{v: 1}), num{v: normalizedScale(width, signed)})
}

func (c *compiler) packNormalized(width uint8, signed bool) {
	a := c.formulaArith(c.argType(0))
	c.pack(c.result()[0], c.arg(0), width, func(x cell) cell {
		scaled := a.toNormalized(a.get(x), width, signed)
		return cell{uint64(int64(math.RoundToEven(scaled.v))) & ones(width), a.roundAny(scaled).err}
	})
}

func (c *compiler) unpackNormalized(width uint8, signed bool) {
	a := c.formulaArith(c.resultType())
	c.unpack(width, func(bits uint64) cell { return a.put(a.fromNormalized(bits, width, signed)) })
}

// halfArith is for the halves inside PackHalf2x16 and UnpackHalf2x16.
func (c *compiler) halfArith() *arith {
	return c.formulaArith(&spirv.Type{Kind: spirv.KindFloat, Width: 16})
}

func (c *compiler) packHalf() {
	a, half := c.formulaArith(c.argType(0)), c.halfArith()
	c.pack(c.result()[0], c.arg(0), 16, func(x cell) cell { return half.put(half.convert(a.get(x), &binary32)) })
}

func (c *compiler) unpackHalf() {
	a, half := c.formulaArith(c.resultType()), c.halfArith()
	c.unpack(16, func(bits uint64) cell {
		n := half.get(cell{bits: bits})
		return a.put(half.exactly(n.v, n.err))
	})
}
