package interp

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// matrix is a cooperative matrix type after specialization. Each lane holds an equal share of the elements.
type matrix struct {
	rows, columns, perLane int
	scalar                 *spirv.Type
}

func (c *compiler) matrixOf(typ spirv.ID) matrix {
	const maxSide = 1 << 8
	args := c.module.Args(c.module.Def(typ))
	rows, columns, size := c.literal(args[2]), c.literal(args[3]), uint64(c.options.SubgroupSize)
	if spirv.Scope(c.literal(args[1])) != spirv.ScopeSubgroup {
		unsupported("cooperative matrices of a scope other than the subgroup")
	}
	if rows-1 >= maxSide || columns-1 >= maxSide || rows*columns%size != 0 {
		unsupported(fmt.Sprintf("a %d x %d cooperative matrix in subgroups of %d", rows, columns, size))
	}
	return matrix{int(rows), int(columns), int(rows * columns / size), c.module.Type(args[0])}
}

// element returns the cell that holds an element of a cooperative matrix, given its index in row-major order.
func (s *subgroup) element(value []reg, index int) *cell {
	lane, place := index/len(value), index%len(value)
	if s.run.scrambled {
		// This layout differs from the other in the lane, in the place there, and in which elements share a lane.
		lane, place = (lane+1+place)%s.width, len(value)-1-place
	}
	return s.at(value[place], uint8(lane))
}

func (c *compiler) cooperativeOp() bool {
	switch c.inst.Op {
	case spirv.OpCooperativeMatrixLengthKHR:
		c.defineAll(cell{bits: uint64(c.matrixOf(c.args[0]).perLane)})
	case spirv.OpCooperativeMatrixLoadKHR:
		c.transferMatrix(c.matrixOf(c.inst.Type), c.result(), 1, false)
	case spirv.OpCooperativeMatrixStoreKHR:
		c.transferMatrix(c.matrixOf(c.argType(1).ID), c.arg(1), 2, true)
	case spirv.OpCooperativeMatrixMulAddKHR:
		c.multiplyMatrices()
	default:
		return false
	}
	return true
}

func (s *subgroup) requireAllLanes() {
	if len(s.active) != s.run.options.SubgroupSize {
		s.undefined(s.active[0], "needs every invocation of a full subgroup")
	}
	if s.lost != 0 {
		s.lose(s.present)
	}
}

// transferMatrix loads or stores a matrix. The layout operand is at a position, and the stride follows it.
func (c *compiler) transferMatrix(m matrix, value []reg, position int, store bool) {
	p, strides := c.place(c.args[0]), c.intern(cell{})
	layout := spirv.CooperativeMatrixLayout(c.literal(c.args[position]))
	if layout > spirv.CooperativeMatrixLayoutColumnMajorKHR || p.home == homeRegisters {
		unsupported(fmt.Sprintf("%v with layout %v in %v memory", c.inst.Op, layout, p.class))
	}
	if len(c.args) > position+1 {
		strides = c.arg(position + 1)[0]
	}
	kind := scalarKind{byteSize(m.scalar), encodingOf(m.scalar)}
	if store {
		c.noteStore(p, kind.size)
	}
	c.effects.unbounded = true
	c.charge(int64(m.rows * m.columns))
	c.emit(func(s *subgroup) {
		s.requireAllLanes()
		if s.varies(p.reg, s.mask) || s.varies(strides, s.mask) {
			s.undefined(0, "has a pointer or stride that differs between invocations")
		}
		at, stride := *s.at(p.reg, 0), *s.at(strides, 0)
		memory, start := s.locate(0, at.bits, p.home, store)
		// The stride counts elements of the pointer's type, which need not be the matrix's.
		rowStep, columnStep, err := times(int64(min(stride.bits, hugeSize)), p.shape.size), int64(kind.size), openIf(at.err+stride.err)
		overlaps := rowStep < int64(m.columns)*columnStep
		if layout == spirv.CooperativeMatrixLayoutColumnMajorKHR {
			overlaps = rowStep < int64(m.rows)*columnStep
			rowStep, columnStep = columnStep, rowStep
		}
		// The subgroup acts as one here, so its own accesses before and after are in order with this one.
		s.synchronize()
		for row := range m.rows {
			for column := range m.columns {
				element, offset := s.element(value, row*m.columns+column), start+int64(row)*rowStep+int64(column)*columnStep
				if store {
					stored := *element
					if overlaps {
						stored.err = open // nothing orders the elements that a short stride puts in one place
					}
					s.write(0, memory, offset, stored, kind, err != 0)
				} else {
					*element = s.read(0, memory, offset, kind.size)
					element.err += err
				}
			}
		}
		s.synchronize()
	})
}

func (c *compiler) multiplyMatrices() {
	var types [3]matrix
	var values [3][]reg
	for i := range types {
		types[i], values[i] = c.matrixOf(c.argType(i).ID), c.arg(i)
	}
	result := c.matrixOf(c.inst.Type)
	if types[0].columns != types[1].rows || types[0].rows != result.rows || types[1].columns != result.columns ||
		types[2].rows != result.rows || types[2].columns != result.columns {
		c.malformed("has sizes that do not match after specialization")
	}
	for _, t := range types {
		if t.scalar.Kind != result.scalar.Kind {
			unsupported("a product of integer and float cooperative matrices")
		}
	}
	c.effects.unbounded = true
	c.charge(int64(result.rows * result.columns * types[0].columns / 16))
	if result.scalar.Kind == spirv.KindInt {
		c.multiplyIntegers(types, values, result)
	} else {
		c.multiplyFloats(types, values, result)
	}
}

func (c *compiler) multiplyFloats(types [3]matrix, values [3][]reg, result matrix) {
	formats := [3]*arith{c.arithFor(types[0].scalar), c.arithFor(types[1].scalar), c.arithFor(types[2].scalar)}
	a, out, inner := c.formulaArith(result.scalar), c.result(), types[0].columns
	c.emit(func(s *subgroup) {
		s.requireAllLanes()
		space := s.nums((result.rows + result.columns) * inner)
		left, right := space[:result.rows*inner], space[result.rows*inner:]
		for i := range left {
			left[i] = formats[0].get(*s.element(values[0], i))
		}
		for i := range right {
			right[i%result.columns*inner+i/result.columns] = formats[1].get(*s.element(values[1], i))
		}
		unit, exact := commonUnit(left)*commonUnit(right), !slices.ContainsFunc(space, func(n num) bool { return n.err != 0 })
		for i := range result.rows * result.columns {
			sum := formats[2].get(*s.element(values[2], i))
			sumUnit := min(unit, commonUnit([]num{sum}))
			row, column := left[i/result.columns*inner:][:inner], right[i%result.columns*inner:][:inner]
			if !exact {
				sum.err += inheritedError(row, column)
			}
			// The order and the inner precision are free, so allow a rounding of every product and partial sum.
			var rounded, magnitude float64
			sum.v, rounded, magnitude = accumulate(sum.v, row, column)
			// Small multiples of one power of two add up exactly in any order.
			if sum.err == 0 && sumUnit >= a.minNormal && magnitude <= min(sumUnit*2/a.epsilon, a.max) {
				rounded = 0
			}
			// The terms of one sign may overflow before the others cancel them.
			if sum.err += rounded * a.epsilon / 2; (magnitude+math.Abs(sum.v))/2+sum.err > a.max {
				sum.err = open
			}
			*s.element(out, i) = a.put(a.rounded(sum.v, 0, sum.err))
		}
	})
}

// accumulate adds products to a sum. It totals the magnitudes of all that is rounded on the way, and of the terms.
func accumulate(start float64, row, column []num) (sum, rounded, terms float64) {
	sum, terms, column = start, math.Abs(start), column[:len(row)]
	for k := range row {
		product := row[k].v * column[k].v
		if sum += product; product != 0 {
			rounded, terms = rounded+(math.Abs(product)+math.Abs(sum)), terms+math.Abs(product)
		}
	}
	return sum, rounded, terms
}

func inheritedError(row, column []num) (err float64) {
	for k, x := range row {
		err += productError(x, column[k])
	}
	return err
}

// commonUnit returns the largest power of two that divides all the values.
func commonUnit(values []num) float64 {
	unit := math.Inf(1)
	for _, n := range values {
		if n.v != 0 {
			lowest := bits.TrailingZeros64(math.Float64bits(n.v) | 1<<52)
			if own := binary64.ulp(math.Abs(n.v)) * float64(int64(1)<<lowest); own < unit {
				unit = own
			}
		}
	}
	return unit
}

func (c *compiler) multiplyIntegers(types [3]matrix, values [3][]reg, result matrix) {
	var flags spirv.CooperativeMatrixOperands
	if len(c.args) > 3 {
		flags = spirv.CooperativeMatrixOperands(c.args[3])
	}
	saturating := flags&spirv.CooperativeMatrixOperandsSaturatingAccumulationKHR != 0
	signed := flags&spirv.CooperativeMatrixOperandsMatrixResultSignedComponentsKHR != 0
	out, inner, width := c.result(), types[0].columns, result.scalar.Width
	c.emit(func(s *subgroup) {
		s.requireAllLanes()
		var err float64
		// The low three flags say which of the three operands are signed.
		get := func(operand, index int) wide {
			element := s.element(values[operand], index)
			err += element.err
			return extend(element.bits, types[operand].scalar.Width, flags>>operand&1 != 0)
		}
		for i := range result.rows * result.columns {
			var sum wide
			err = 0
			for k := range inner {
				sum = sum.plus(get(0, i/result.columns*inner+k).times(get(1, k*result.columns+i%result.columns)))
			}
			err += float64(boolBits(saturating && !sum.fits(width, signed)))
			sum = sum.plus(get(2, i))
			if saturating {
				sum.low = sum.saturate(width, signed)
			}
			*s.element(out, i) = cell{sum.low & ones(width), openIf(err)}
		}
	})
}
