package randspv

import (
	"math"

	"github.com/spv2metal/spv2metal/spirv"
)

// Every float in memory or on offer is a whole number from -8 to 7, and never -0. One operation on such numbers is
// exact even in half precision, so its result does not depend on rounding or contraction.

var floatComparisons = []spirv.Op{
	spirv.OpFOrdEqual, spirv.OpFOrdNotEqual, spirv.OpFOrdLessThan, spirv.OpFOrdLessThanEqual,
	spirv.OpFOrdGreaterThan, spirv.OpFOrdGreaterThanEqual,
	spirv.OpFUnordEqual, spirv.OpFUnordNotEqual, spirv.OpFUnordLessThan, spirv.OpFUnordLessThanEqual,
	spirv.OpFUnordGreaterThan, spirv.OpFUnordGreaterThanEqual,
}

func (g *generator) smallFloat() float64 { return float64(g.between(-8, 7)) }

// floatBits encodes a number that is zero, or exact and normal at that width.
func floatBits(x float64, width int) uint64 {
	single := uint64(math.Float32bits(float32(x)))
	switch {
	case width == 64:
		return math.Float64bits(x)
	case width == 32 || x == 0:
		return single
	}
	return single>>31<<15 | (single>>13-(127-15)<<10)&0x7fff
}

func (g *generator) floatExpression(t *typ) value {
	switch {
	case t.kind == spirv.KindMatrix:
		return g.matrixExpression(t)
	case g.oneIn(6):
		return g.floatFromInteger(g.anyValue(g.anyInteger(t.lanes())), t)
	case g.oneIn(6):
		return g.extended(oneOf(g, spirv.GLSLFMin, spirv.GLSLFMax, spirv.GLSLNMin, spirv.GLSLNMax), t, g.operand(t), g.operand(t))
	case g.oneIn(6):
		if width := oneOf(g, 16, 32, 64); width != t.width {
			return g.emit(spirv.OpFConvert, t, g.operand(g.vector(g.float(width), t.lanes())))
		}
	}
	return g.shrinkFloat(g.wholeFloat(t))
}

// wholeFloat returns a scalar or vector of whole numbers that may be too large to offer.
func (g *generator) wholeFloat(t *typ) value {
	x := g.operand(t)
	switch g.IntN(8) {
	case 0:
		return g.extended(spirv.GLSLFma, t, x, g.operand(t), g.operand(t))
	case 1:
		return g.extended(oneOf(g, spirv.GLSLFAbs, spirv.GLSLFSign), t, g.emit(spirv.OpFNegate, t, x).id)
	case 2:
		quarter := g.emit(spirv.OpFMul, t, x, g.constant(t, floatBits(0.25, t.width)).id)
		return g.extended(oneOf(g, spirv.GLSLFloor, spirv.GLSLCeil, spirv.GLSLTrunc, spirv.GLSLRoundEven), t, quarter.id)
	case 3:
		return g.extended(spirv.GLSLStep, t, x, g.operand(t))
	case 4, 5:
		return g.product(value{x, t})
	}
	operations := []spirv.Op{spirv.OpFAdd, spirv.OpFSub, spirv.OpFMul}
	return g.emit(oneOf(g, operations...), t, g.operand(t), g.emit(oneOf(g, operations...), t, x, g.operand(t)).id)
}

func (g *generator) product(x value) value {
	t, other := x.typ, g.vector(x.scalar, g.lanes)
	switch {
	case t.lanes() == 1:
		return g.emit(spirv.OpFSub, t, x.id, g.emit(spirv.OpDot, t, g.operand(other), g.operand(other)).id)
	case g.oneIn(3):
		return g.emit(spirv.OpVectorTimesScalar, t, x.id, g.operand(t.scalar))
	case g.oneIn(2):
		return g.emit(spirv.OpMatrixTimesVector, t, g.operand(g.matrix(t, g.lanes)), g.operand(other))
	}
	return g.emit(spirv.OpVectorTimesMatrix, t, g.operand(other), g.operand(g.matrix(other, t.lanes())))
}

func (g *generator) matrixExpression(t *typ) value {
	column, row := t.parts[0], g.vector(t.scalar, len(t.parts))
	var product value
	switch g.IntN(5) {
	case 0:
		product = g.emit(spirv.OpMatrixTimesScalar, t, g.operand(t), g.operand(t.scalar))
	case 1:
		product = g.emit(spirv.OpOuterProduct, t, g.operand(column), g.operand(row))
	case 2:
		right := g.matrix(g.vector(t.scalar, g.lanes), row.lanes())
		product = g.emit(spirv.OpMatrixTimesMatrix, t, g.operand(g.matrix(column, g.lanes)), g.operand(right))
	default:
		return g.emit(spirv.OpTranspose, t, g.operand(g.matrix(row, column.lanes())))
	}
	var columns []spirv.ID
	for i := range t.parts {
		columns = append(columns, g.shrinkFloat(g.emit(spirv.OpCompositeExtract, column, product.id, uint32(i))).id)
	}
	return g.emit(spirv.OpCompositeConstruct, t, columns...)
}

// shrinkFloat brings whole numbers back into the range that may be offered.
func (g *generator) shrinkFloat(x value) value {
	whole := g.vector(g.integer(oneOf(g, 16, 32, 32, 64), g.oneIn(2)), x.lanes())
	return g.floatFromInteger(g.emit(spirv.OpConvertFToS, whole, x.id), x.typ)
}

func (g *generator) floatFromInteger(n value, t *typ) value {
	if g.oneIn(4) {
		return g.emit(spirv.OpConvertUToF, t, g.emit(spirv.OpBitwiseAnd, n.typ, n.id, g.constant(n.typ, 7).id).id)
	}
	low := g.emit(spirv.OpBitwiseAnd, n.typ, n.id, g.constant(n.typ, 15).id)
	return g.emit(spirv.OpConvertSToF, t, g.emit(spirv.OpISub, n.typ, low.id, g.constant(n.typ, 8).id).id)
}
