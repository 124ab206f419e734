package interp

import (
	"math"

	"github.com/spv2metal/spv2metal/spirv"
)

func (a *arith) onCells(f func(*arith, num, num) num) func(x, y cell) cell {
	return func(x, y cell) cell { return a.put(f(a, a.get(x), a.get(y))) }
}

func (c *compiler) floatOp() bool {
	if accepted := comparison(c.inst.Op); accepted != 0 {
		c.compareFloats(accepted)
		return true
	}
	switch c.inst.Op {
	case spirv.OpFAdd:
		c.binaryFloat(c.arithFor(c.resultType()), (*arith).add)
	case spirv.OpFSub:
		c.binaryFloat(c.arithFor(c.resultType()), (*arith).sub)
	case spirv.OpFMul, spirv.OpVectorTimesScalar, spirv.OpMatrixTimesScalar:
		if c.resultType().Scalar == spirv.KindInt {
			c.emitInteger(c.result(), c.arg(0), c.arg(1), intMul)
		} else {
			c.binaryFloat(c.arithFor(c.resultType()), (*arith).mul)
		}
	case spirv.OpFDiv:
		c.binaryFloat(c.arithFor(c.resultType()), (*arith).div)
	case spirv.OpFRem:
		c.binaryFloat(c.formulaArith(c.resultType()), (*arith).rem)
	case spirv.OpFMod:
		c.binaryFloat(c.formulaArith(c.resultType()), (*arith).mod)
	case spirv.OpFNegate:
		a := c.arithFor(c.resultType())
		c.map1(func(x cell) cell { return a.put(a.neg(a.get(x))) })
	case spirv.OpFmaKHR:
		c.ternaryFloat(c.arithFor(c.resultType()), (*arith).fused)
	case spirv.OpIsNan:
		c.classify(math.IsNaN)
	case spirv.OpIsInf:
		c.classify(func(v float64) bool { return math.IsInf(v, 0) })
	case spirv.OpDot:
		c.vectorFunction(c.sumArith(), 2, (*arith).dotProduct)
	case spirv.OpFDot2MixAcc32VALVE, spirv.OpFDot2MixAcc16VALVE:
		c.vectorFunction(c.sumArith(), 3, (*arith).dotAccumulate)
	case spirv.OpMatrixTimesVector, spirv.OpMatrixTimesMatrix:
		c.matrixProduct(c.sumArith(), int(c.argType(0).Count))
	case spirv.OpVectorTimesMatrix:
		c.matrixProduct(c.sumArith(), len(c.arg(0)))
	case spirv.OpOuterProduct:
		c.matrixProduct(c.arithFor(c.resultType()), 1)
	default:
		return false
	}
	return true
}

func (c *compiler) binaryFloat(a *arith, f func(*arith, num, num) num) { c.map2(a.onCells(f)) }

func (c *compiler) ternaryFloat(a *arith, f func(*arith, num, num, num) num) {
	c.map3(func(x, y, z cell) cell { return a.put(f(a, a.get(x), a.get(y), a.get(z))) })
}

// outcome is a set of ways in which two floats can be related.
type outcome uint8

const (
	less outcome = 1 << iota
	equal
	greater
	unordered
)

// comparison returns the outcomes for which an instruction gives true, or 0 if it is no float comparison.
func comparison(op spirv.Op) outcome {
	if op < spirv.OpFOrdEqual || op > spirv.OpFUnordGreaterThanEqual {
		return 0
	}
	// The opcodes come in pairs, the ordered form first.
	pairs := [...]outcome{equal, less | greater, less, greater, less | equal, greater | equal}
	index := op - spirv.OpFOrdEqual
	return pairs[index/2] | unordered*outcome(index%2)
}

func compareNums(x, y num, accepted outcome) cell {
	if x == (num{0, signOnly}) {
		x.err = 0
	}
	if y == (num{0, signOnly}) {
		y.err = 0
	}
	relation := unordered
	switch {
	case x.v < y.v:
		relation = less
	case x.v > y.v:
		relation = greater
	case x.v == y.v:
		relation = equal
	}
	result := cell{bits: boolBits(relation&accepted != 0)}
	if !decided(x, y) {
		result.err = open
	}
	return result
}

func (c *compiler) compareFloats(accepted outcome) {
	a := c.arithFor(c.argType(0))
	c.map2(func(x, y cell) cell { return compareNums(a.get(x), a.get(y), accepted) })
}

// classify tests for a NaN or an infinity. A value with a bounded error is neither.
func (c *compiler) classify(test func(float64) bool) {
	a := c.arithFor(c.argType(0))
	c.map1(func(x cell) cell {
		result := cell{bits: boolBits(test(a.decode(x.bits)))}
		if x.err == open {
			result.err = open
		}
		return result
	})
}

// vectorFunction defines the result by a function of whole operands.
func (c *compiler) vectorFunction(a *arith, arity int, f func(a *arith, out []num, in [][]num)) {
	operands, formats, total := make([][]reg, arity), make([]*arith, arity), 0
	for i := range operands {
		operands[i], formats[i] = c.arg(i), c.arithFor(c.argType(i))
		total += len(operands[i])
	}
	out := c.result()
	c.emit(func(s *subgroup) {
		space := s.nums(total + len(out))
		for i, operand := range operands {
			s.operands[i], space = space[:len(operand)], space[len(operand):]
		}
		for _, lane := range s.active {
			for i, operand := range operands {
				for j, r := range operand {
					s.operands[i][j] = formats[i].get(*s.at(r, lane))
				}
			}
			f(a, space, s.operands[:arity])
			for j, r := range out {
				*s.at(r, lane) = a.put(space[j])
			}
		}
	})
}

// matrixProduct multiplies column-major operands that have a dimension of inner in common.
func (c *compiler) matrixProduct(a *arith, inner int) {
	c.vectorFunction(a, 2, func(a *arith, out []num, in [][]num) {
		left, right := in[0], in[1]
		rows := len(left) / inner
		for i := range out {
			row, column := i%rows, right[i/rows*inner:]
			sum := a.mul(left[row], column[0])
			for k := 1; k < inner; k++ {
				sum = a.add(sum, a.mul(left[k*rows+row], column[k]))
			}
			out[i] = sum
		}
	})
}
