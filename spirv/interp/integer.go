package interp

import (
	"math/bits"

	"github.com/spv2metal/spv2metal/spirv"
)

// integerFunc is an operation on integers of a width. Its result may have stray high bits, and is not ok where SPIR-V
// leaves it undefined.
type integerFunc func(x, y uint64, width uint8) (result uint64, ok bool)

func intAdd(x, y uint64, _ uint8) (uint64, bool)      { return x + y, true }
func intSub(x, y uint64, _ uint8) (uint64, bool)      { return x - y, true }
func intMul(x, y uint64, _ uint8) (uint64, bool)      { return x * y, true }
func intAnd(x, y uint64, _ uint8) (uint64, bool)      { return x & y, true }
func intOr(x, y uint64, _ uint8) (uint64, bool)       { return x | y, true }
func intXor(x, y uint64, _ uint8) (uint64, bool)      { return x ^ y, true }
func intEqual(x, y uint64, _ uint8) (uint64, bool)    { return boolBits(x == y), true }
func intNotEqual(x, y uint64, _ uint8) (uint64, bool) { return boolBits(x != y), true }

func unsignedMin(x, y uint64, _ uint8) (uint64, bool)    { return min(x, y), true }
func unsignedMax(x, y uint64, _ uint8) (uint64, bool)    { return max(x, y), true }
func unsignedLess(x, y uint64, _ uint8) (uint64, bool)   { return boolBits(x < y), true }
func unsignedAtMost(x, y uint64, _ uint8) (uint64, bool) { return boolBits(x <= y), true }
func unsignedDiv(x, y uint64, _ uint8) (uint64, bool)    { return x / max(y, 1), y != 0 }
func unsignedMod(x, y uint64, _ uint8) (uint64, bool)    { return x % max(y, 1), y != 0 }

func signedMin(x, y uint64, w uint8) (uint64, bool) {
	return uint64(min(signExtend(x, w), signExtend(y, w))), true
}

func signedMax(x, y uint64, w uint8) (uint64, bool) {
	return uint64(max(signExtend(x, w), signExtend(y, w))), true
}

func signedLess(x, y uint64, w uint8) (uint64, bool) {
	return boolBits(signExtend(x, w) < signExtend(y, w)), true
}

func signedAtMost(x, y uint64, w uint8) (uint64, bool) {
	return boolBits(signExtend(x, w) <= signExtend(y, w)), true
}

// divisible reports whether a signed division neither divides by zero nor overflows.
func divisible(x, y uint64, w uint8) bool { return y != 0 && (x != 1<<(w-1) || y != ones(w)) }

func signedDiv(x, y uint64, w uint8) (uint64, bool) {
	if !divisible(x, y, w) {
		return x, false
	}
	return uint64(signExtend(x, w) / signExtend(y, w)), true
}

// signedRem and signedMod are defined for negative operands, as they are under VK_KHR_maintenance8.
func signedRem(x, y uint64, w uint8) (uint64, bool) {
	if !divisible(x, y, w) {
		return 0, false
	}
	return uint64(signExtend(x, w) % signExtend(y, w)), true
}

func signedMod(x, y uint64, w uint8) (uint64, bool) {
	r, ok := signedRem(x, y, w)
	if r != 0 && int64(r) < 0 != (signExtend(y, w) < 0) {
		r += y
	}
	return r, ok
}

func shiftLeft(x, y uint64, w uint8) (uint64, bool) {
	return x << (y & uint64(w-1) & 63), y < uint64(w)
}
func shiftRight(x, y uint64, w uint8) (uint64, bool) {
	return x >> (y & uint64(w-1) & 63), y < uint64(w)
}

func shiftRightSigned(x, y uint64, w uint8) (uint64, bool) {
	return uint64(signExtend(x, w) >> (y & uint64(w-1))), y < uint64(w)
}

func addCarry(x, y uint64, w uint8) (uint64, bool) { return boolBits((x+y)&ones(w) < x), true }

func unsignedMulHigh(x, y uint64, w uint8) (uint64, bool) {
	high, low := bits.Mul64(x, y)
	return high<<(64-w) | low>>w, true
}

func signedMulHigh(x, y uint64, w uint8) (uint64, bool) {
	high, _ := unsignedMulHigh(x, y, w)
	return high - x>>(w-1)*y - y>>(w-1)*x, true
}

// onIntegers makes an operation work on cells that hold integers of a width.
func onIntegers(f integerFunc, width uint8) func(x, y cell) cell {
	mask := ones(max(width, 1))
	return func(x, y cell) cell {
		result, ok := f(x.bits, y.bits, width)
		if !ok {
			return cell{result & mask, open}
		}
		return cell{result & mask, openIf(x.err + y.err)}
	}
}

// binaryInteger returns the function of a binary instruction, and whether it takes the operands the other way round.
func binaryInteger(op spirv.Op) (f integerFunc, swapped bool) {
	switch op {
	case spirv.OpIAdd:
		return intAdd, false
	case spirv.OpISub:
		return intSub, false
	case spirv.OpIMul:
		return intMul, false
	case spirv.OpUDiv:
		return unsignedDiv, false
	case spirv.OpUMod:
		return unsignedMod, false
	case spirv.OpSDiv:
		return signedDiv, false
	case spirv.OpSRem:
		return signedRem, false
	case spirv.OpSMod:
		return signedMod, false
	case spirv.OpShiftLeftLogical:
		return shiftLeft, false
	case spirv.OpShiftRightLogical:
		return shiftRight, false
	case spirv.OpShiftRightArithmetic:
		return shiftRightSigned, false
	case spirv.OpBitwiseAnd:
		return intAnd, false
	case spirv.OpBitwiseOr:
		return intOr, false
	case spirv.OpBitwiseXor:
		return intXor, false
	case spirv.OpIEqual, spirv.OpLogicalEqual, spirv.OpPtrEqual:
		return intEqual, false
	case spirv.OpINotEqual, spirv.OpLogicalNotEqual, spirv.OpPtrNotEqual:
		return intNotEqual, false
	case spirv.OpULessThan, spirv.OpUGreaterThan:
		return unsignedLess, op == spirv.OpUGreaterThan
	case spirv.OpULessThanEqual, spirv.OpUGreaterThanEqual:
		return unsignedAtMost, op == spirv.OpUGreaterThanEqual
	case spirv.OpSLessThan, spirv.OpSGreaterThan:
		return signedLess, op == spirv.OpSGreaterThan
	case spirv.OpSLessThanEqual, spirv.OpSGreaterThanEqual:
		return signedAtMost, op == spirv.OpSGreaterThanEqual
	default:
		return nil, false
	}
}

func (c *compiler) integerOp() bool {
	if op := c.inst.Op; op == spirv.OpIAdd || op == spirv.OpIMul || op == spirv.OpULessThan {
		c.emitIndexing(op)
		return true
	}
	if f, swapped := binaryInteger(c.inst.Op); f != nil {
		x, y := c.arg(0), c.arg(1)
		if swapped {
			x, y = y, x
		}
		c.emitInteger(c.result(), x, y, f)
		return true
	}
	switch c.inst.Op {
	case spirv.OpSNegate:
		c.unaryInteger(func(x uint64, _ uint8) uint64 { return -x })
	case spirv.OpNot, spirv.OpLogicalNot:
		c.unaryInteger(func(x uint64, _ uint8) uint64 { return ^x })
	case spirv.OpBitReverse:
		c.unaryInteger(func(x uint64, w uint8) uint64 { return bits.Reverse64(x) >> (64 - w) })
	case spirv.OpBitCount:
		c.unaryInteger(func(x uint64, _ uint8) uint64 { return uint64(bits.OnesCount64(x)) })
	case spirv.OpLogicalAnd:
		c.map2(logicalAnd)
	case spirv.OpLogicalOr:
		c.map2(logicalOr)
	case spirv.OpAll:
		c.fold(logicalAnd)
	case spirv.OpAny:
		c.fold(logicalOr)
	case spirv.OpIAddCarry:
		c.integerPair(intAdd, addCarry)
	case spirv.OpISubBorrow:
		c.integerPair(intSub, unsignedLess)
	case spirv.OpUMulExtended:
		c.integerPair(intMul, unsignedMulHigh)
	case spirv.OpSMulExtended:
		c.integerPair(intMul, signedMulHigh)
	case spirv.OpBitFieldInsert:
		c.insertField()
	case spirv.OpBitFieldUExtract, spirv.OpBitFieldSExtract:
		c.extractField(c.inst.Op == spirv.OpBitFieldSExtract)
	case spirv.OpSDot, spirv.OpUDot, spirv.OpSUDot, spirv.OpSDotAccSat, spirv.OpUDotAccSat, spirv.OpSUDotAccSat:
		c.integerDot()
	default:
		return false
	}
	return true
}

// emitIndexing serves the three instructions that loops and indices are made of, without a call for each lane.
func (c *compiler) emitIndexing(op spirv.Op) {
	mask := ones(c.argType(0).Width)
	for i, r := range c.result() {
		x, y := c.arg(0)[i], c.arg(1)[i]
		c.emit(func(s *subgroup) {
			results, xs, ys := s.lanesOf(r), s.lanesOf(x), s.lanesOf(y)
			xs, ys = xs[:len(results)], ys[:len(results)]
			for _, lane := range s.active {
				x, y := xs[lane], ys[lane]
				value := cell{bits: x.bits + y.bits}
				switch op {
				case spirv.OpIMul:
					value.bits = x.bits * y.bits
				case spirv.OpULessThan:
					value.bits = boolBits(x.bits < y.bits)
				}
				if value.bits &= mask; !bothExact(x, y) {
					value.err = open
				}
				results[lane] = value
			}
		})
	}
}

// emitInteger is emit2 with onIntegers written out, since most instructions that a kernel runs come through here.
func (c *compiler) emitInteger(out, x, y []reg, f integerFunc) {
	width := c.argType(0).Width
	mask := ones(max(width, 1))
	for i, r := range out {
		x, y := component(x, i), component(y, i)
		c.emit(func(s *subgroup) {
			results, xs, ys := s.lanesOf(r), s.lanesOf(x), s.lanesOf(y)
			for _, lane := range s.active {
				result, ok := f(xs[lane].bits, ys[lane].bits, width)
				value := cell{bits: result & mask}
				if !ok || !bothExact(xs[lane], ys[lane]) {
					value.err = open
				}
				results[lane] = value
			}
		})
	}
}

func (c *compiler) unaryInteger(f func(x uint64, width uint8) uint64) {
	width, mask := c.argType(0).Width, ones(max(c.resultType().Width, 1))
	c.map1(func(x cell) cell { return cell{f(x.bits, width) & mask, openIf(x.err)} })
}

// integerPair defines a struct of two results.
func (c *compiler) integerPair(first, second integerFunc) {
	x, y, out := c.arg(0), c.arg(1), c.result()
	c.emitInteger(out[:len(x)], x, y, first)
	c.emitInteger(out[len(x):], x, y, second)
}

// logicalAnd and logicalOr are decided by one exact operand, however open the other.
func logicalAnd(x, y cell) cell {
	if x == (cell{}) || y == (cell{}) {
		return cell{}
	}
	return cell{x.bits & y.bits, x.err + y.err}
}

func logicalOr(x, y cell) cell {
	if yes := (cell{bits: 1}); x == yes || y == yes {
		return yes
	}
	return cell{x.bits | y.bits, x.err + y.err}
}

// field returns the mask of a bit field, and the err that its operands give the result.
func field(offset, count cell, width uint8) (mask uint64, err float64) {
	if w := uint64(width); offset.bits > w || count.bits > w-offset.bits {
		return 0, open
	}
	return ones(uint8(count.bits)) << offset.bits, openIf(offset.err + count.err)
}

func (c *compiler) extractField(signed bool) {
	width := c.resultType().Width
	c.map3(func(base, offset, count cell) cell {
		mask, err := field(offset, count, width)
		value := base.bits & mask >> offset.bits
		if signed && mask != 0 {
			value = uint64(signExtend(value, uint8(count.bits))) & ones(width)
		}
		return cell{value, openIf(err + base.err)}
	})
}

func (c *compiler) insertField() {
	bases, inserts, offsets, counts := c.arg(0), c.arg(1), c.arg(2)[0], c.arg(3)[0]
	width, out := c.resultType().Width, c.result()
	c.eachLane(func(s *subgroup, lane uint8) {
		offset := *s.at(offsets, lane)
		mask, err := field(offset, *s.at(counts, lane), width)
		for i, r := range out {
			base, insert := s.at(bases[i], lane), s.at(inserts[i], lane)
			*s.at(r, lane) = cell{base.bits&^mask | insert.bits<<offset.bits&mask, openIf(err + base.err + insert.err)}
		}
	})
}
