package interp

import (
	"math/bits"

	"github.com/spv2metal/spv2metal/spirv"
)

// wide is a signed 128-bit integer.
type wide struct{ high, low uint64 }

func extend(x uint64, width uint8, signed bool) wide {
	if signed {
		v := signExtend(x, width)
		return wide{uint64(v >> 63), uint64(v)}
	}
	return wide{0, x & ones(width)}
}

func (w wide) plus(x wide) wide {
	low, carry := bits.Add64(w.low, x.low, 0)
	return wide{w.high + x.high + carry, low}
}

func (w wide) times(x wide) wide {
	high, low := bits.Mul64(w.low, x.low)
	return wide{high + w.high*x.low + w.low*x.high, low}
}

func (w wide) fits(width uint8, signed bool) bool { return w == extend(w.low, width, signed) }

func (w wide) saturate(width uint8, signed bool) uint64 {
	negative := int64(w.high) < 0
	switch {
	case w.fits(width, signed):
		return w.low & ones(width)
	case signed:
		return ones(width-1) + boolBits(negative)
	case negative:
		return 0
	}
	return ones(width)
}

func (c *compiler) integerDot() {
	op := c.inst.Op
	signedX := op != spirv.OpUDot && op != spirv.OpUDotAccSat
	signedY := op == spirv.OpSDot || op == spirv.OpSDotAccSat
	saturating := op == spirv.OpSDotAccSat || op == spirv.OpUDotAccSat || op == spirv.OpSUDotAccSat
	xs, ys, accumulator := c.arg(0), c.arg(1), reg(0)
	if saturating {
		accumulator = c.arg(2)[0]
	}
	// A scalar operand packs four 8-bit components.
	width, packed := c.argType(0).Width, uint8(1)
	if len(xs) == 1 {
		width, packed = 8, 4
	}
	resultWidth, out := c.resultType().Width, c.result()[0]
	c.eachLane(func(s *subgroup, lane uint8) {
		var sum wide
		err, overflowed := 0.0, false
		for i := range xs {
			x, y := s.at(xs[i], lane), s.at(ys[i], lane)
			err += x.err + y.err
			for part := range packed {
				product := extend(x.bits>>(8*part), width, signedX).times(extend(y.bits>>(8*part), width, signedY))
				sum = sum.plus(product)
				overflowed = overflowed || saturating && (!product.fits(resultWidth, signedX) || !sum.fits(resultWidth, signedX))
			}
		}
		result := sum.low & ones(resultWidth)
		if saturating {
			// Only the last addition saturates. An overflow before it is undefined.
			last := s.at(accumulator, lane)
			result = sum.plus(extend(last.bits, resultWidth, signedX)).saturate(resultWidth, signedX)
			err += last.err + float64(boolBits(overflowed))
		}
		*s.at(out, lane) = cell{result, openIf(err)}
	})
}
