package interp

import "math"

// num is a float being worked on: the plain IEEE value, and how far another implementation's may be from it.
type num struct{ v, err float64 }

// arith is the float environment of one instruction: a format and the controls that apply to it.
type arith struct {
	floatFormat
	rounding rounding
	// pinned is set if a correctly rounded operation has just one allowed result. Otherwise it may round either way,
	// or be fused with its neighbours.
	pinned         bool
	keepSpecials   bool // infinities and NaNs are defined results
	keepDenormals  bool
	flushDenormals bool
	zeros          zeroRule
}

// zeroRule says what the sign of a zero result means.
type zeroRule uint8

const (
	zerosUnchecked zeroRule = iota // nothing, anywhere in the program
	zerosSigned
	zerosEither // it counts elsewhere, but this instruction may give either
)

// signOnly is the err of a zero that may have either sign.
const signOnly = math.SmallestNonzeroFloat64

func (a *arith) get(c cell) num {
	n := num{a.decode(c.bits), c.err}
	if m := math.Abs(n.v); m < a.minNormal && m > n.err && !a.keepDenormals {
		n.err = m
	}
	return n
}

// flushable lets a denormal be flushed, as it may be on its way into or out of an image or a stage.
func (a *arith) flushable(c cell) cell { return cell{c.bits, a.get(c).err} }

func (a *arith) put(n num) cell {
	if a.zeros == zerosEither && n == (num{}) {
		n.err = signOnly
	}
	return cell{a.encode(n.v), n.err}
}

// literal returns a constant of a formula.
func (a *arith) literal(v float64) num { return a.rounded(v, 0, 0) }

// rounded finishes a correctly rounded operation. Its real result is v + residual, and the errors of its operands
// move that by at most inherited.
func (a *arith) rounded(v, residual, inherited float64) num {
	var r float64
	if residual == 0 && a.rounding == toNearest {
		r = a.nearest(v)
	} else {
		r = a.round(v, residual, a.rounding)
	}
	m, err := math.Abs(r), inherited
	if inherited != 0 || !a.pinned && (r != v || residual != 0) {
		err += a.ulp(m + inherited)
	}
	if m >= a.minNormal+err && m+err <= a.max || r == 0 && err == 0 {
		return num{r, err}
	}
	return a.extreme(r, err, inherited)
}

// within finishes an operation whose own error is at most ulps units in the last place.
func (a *arith) within(v, inherited, ulps float64) num {
	r := a.nearest(v)
	if m := math.Abs(v); m > a.max && m*(1-ulps*a.epsilon) <= a.max {
		return num{r, open}
	}
	return a.extreme(r, inherited+(ulps+0.5)*a.ulp(math.Abs(r)+inherited), inherited)
}

// inherit finishes an operation whose precision is that of a formula, given its real result.
func (a *arith) inherit(formula num, v float64) num {
	r := a.nearest(v)
	if r == formula.v {
		return num{r, formula.err}
	}
	return a.extreme(r, formula.err+math.Abs(formula.v-r), open)
}

// extreme applies the rules for results that are, or may be, denormal, infinite or NaN.
func (a *arith) extreme(r, err, inherited float64) num {
	m := math.Abs(r)
	switch {
	case !(m <= a.max) && a.keepSpecials && inherited == 0:
		return num{r, 0}
	case !(m+err <= a.max):
		return num{r, open}
	case m >= a.minNormal+err || a.keepDenormals:
		return num{r, err}
	case a.flushDenormals && m < a.minNormal && inherited == 0:
		return num{math.Copysign(0, r), 0}
	case a.flushDenormals && m < a.minNormal:
		return num{math.Copysign(0, r), err + m}
	}
	return num{r, max(err, m)}
}

// twoSum returns x + y and what rounding it to float64 lost.
func twoSum(x, y float64) (sum, residual float64) {
	sum = x + y
	if math.IsInf(sum, 0) && math.Abs(x) <= math.MaxFloat64 && math.Abs(y) <= math.MaxFloat64 {
		return sum, -sum
	}
	part := sum - x
	return sum, (x - (sum - part)) + (y - part)
}

func (a *arith) add(x, y num) num {
	sum, residual := twoSum(x.v, y.v)
	if a.keepSpecials && (x.isSpecial() || y.isSpecial()) && x.err+y.err != open {
		return num{v: sum}
	}
	return a.rounded(sum, residual, x.err+y.err)
}

// isSpecial reports an infinity or a NaN, which no bounded error in another operand can change.
func (n num) isSpecial() bool { return !(math.Abs(n.v) <= math.MaxFloat64) }

// hasSign reports whether n is on one side of zero in every implementation, or exact.
func (n num) hasSign() bool { return n.err == 0 || math.Abs(n.v) > n.err }

func (a *arith) sub(x, y num) num { return a.add(x, num{-y.v, y.err}) }

// productError returns how far the errors of x and y can move their product.
func productError(x, y num) float64 {
	if x.err+y.err == 0 {
		return 0
	}
	return math.Abs(x.v)*y.err + math.Abs(y.v)*x.err + x.err*y.err
}

func (a *arith) mul(x, y num) num {
	product, residual := float64(x.v*y.v), 0.0
	if a.keepSpecials && (x.isSpecial() || y.isSpecial()) && x.hasSign() && y.hasSign() {
		return num{v: product}
	}
	if a.width == 64 {
		residual = math.FMA(x.v, y.v, -product)
	}
	return a.rounded(product, residual, productError(x, y))
}

func (a *arith) div(x, y num) num {
	quotient, inherited := x.v/y.v, 0.0
	if x.err+y.err != 0 {
		if a.keepSpecials && (x.isSpecial() || y.isSpecial() || y == num{}) && x.hasSign() && y.hasSign() {
			return num{v: quotient}
		}
		if y.err >= math.Abs(y.v) {
			return num{a.nearest(quotient), open}
		}
		inherited = (x.err + math.Abs(quotient)*y.err) / (math.Abs(y.v) - y.err)
	}
	const fractionBits = 1<<52 - 1
	switch {
	case math.Abs(y.v) > 1/a.minNormal && math.Abs(y.v) <= a.max:
		// Vulkan promises nothing where the reciprocal is denormal, and in practice it is flushed.
		return a.within(quotient, inherited+math.Abs(quotient), 2.5)
	case math.Float64bits(y.v)&fractionBits == 0 || x.v == 0:
		// Even a product with the reciprocal is correctly rounded here.
		return a.rounded(quotient, 0, inherited)
	}
	return a.within(quotient, inherited, 2.5)
}

// fused is a multiply-add with one rounding.
func (a *arith) fused(x, y, z num) num {
	product := float64(x.v * y.v)
	v, residual := twoSum(product, z.v)
	if a.width == 64 {
		sum := v
		v = math.FMA(x.v, y.v, z.v)
		residual = (sum - v) + (residual + math.FMA(x.v, y.v, -product))
	}
	return a.rounded(v, residual, productError(x, y)+z.err)
}

// fma is GLSL's, which may round the product too.
func (a *arith) fma(x, y, z num) num {
	n := a.fused(x, y, z)
	product := a.mul(num{v: x.v}, num{v: y.v})
	if product.err != 0 || x.err+y.err != 0 || math.FMA(x.v, y.v, -product.v) != 0 && n.err+math.Abs(n.v) <= a.max {
		n.err = max(n.err, a.ulp(math.Abs(n.v))) + max(product.err, a.ulp(math.Abs(product.v)))
	}
	return n
}

func (a *arith) neg(x num) num { return a.exactly(-x.v, x.err) }
func (a *arith) abs(x num) num { return a.exactly(math.Abs(x.v), x.err) }

// exactly finishes an operation that needs no rounding.
func (a *arith) exactly(v, err float64) num {
	if m := math.Abs(v); a.flushDenormals && m < a.minNormal && err <= m {
		return num{math.Copysign(0, v), 0}
	}
	return num{v, err}
}

// decided reports whether every implementation orders x and y as their plain values do.
func decided(x, y num) bool { return x.err+y.err == 0 || math.Abs(x.v-y.v) > x.err+y.err }

// either returns chosen, widened to cover other.
func either(chosen, other num) num {
	err := max(chosen.err, math.Abs(chosen.v-other.v)+other.err)
	if math.IsNaN(err) {
		err = open
	}
	return num{chosen.v, err}
}

// nmax is the larger operand, or the one that is not a NaN.
func (a *arith) nmax(x, y num) num {
	if x.v < y.v || math.IsNaN(x.v) || a.zeros == zerosSigned && x.v == y.v && math.Signbit(x.v) {
		x, y = y, x
	}
	if overlap := y.err - (x.v - y.v); y.err == open {
		x.err = open
	} else if overlap > x.err {
		x.err = overlap
	}
	return a.exactly(x.v, x.err)
}

func (a *arith) nmin(x, y num) num {
	n := a.nmax(num{-x.v, x.err}, num{-y.v, y.err})
	return num{-n.v, n.err}
}

// unorderedZeros makes nmin or nmax free to pick either zero, as the subgroup and atomic forms are.
func unorderedZeros(pick func(*arith, num, num) num) func(*arith, num, num) num {
	return func(a *arith, x, y num) num {
		n := pick(a, x, y)
		if a.zeros == zerosSigned && x.v == y.v && math.Signbit(x.v) != math.Signbit(y.v) {
			n.err = max(n.err, signOnly)
		}
		return n
	}
}

// unlessNaN makes n open if an operand is a NaN.
func unlessNaN(n, x, y num) num {
	if math.IsNaN(x.v) || math.IsNaN(y.v) {
		n.err = open
	}
	return n
}

func (a *arith) fmax(x, y num) num { return unlessNaN(a.nmax(x, y), x, y) }
func (a *arith) fmin(x, y num) num { return unlessNaN(a.nmin(x, y), x, y) }

func (a *arith) nclamp(x, low, high num) num {
	n := a.nmin(a.nmax(x, low), high)
	if low.v > high.v {
		n.err = open
	}
	return n
}

func (a *arith) fclamp(x, low, high num) num {
	return unlessNaN(unlessNaN(a.nclamp(x, low, high), low, high), x, x)
}

// spread returns how far the error of x can move a monotonic function's value v. It is open if x may leave the domain.
func spread(f func(float64) float64, x num, v float64) float64 {
	if x.err == 0 {
		return 0
	}
	// For a double, x.err can be so near the last place that adding it rounds part of it away.
	reach := x.err + math.Abs(x.v)*0x1p-53
	err := max(math.Abs(f(x.v-reach)-v), math.Abs(f(x.v+reach)-v))
	if math.IsNaN(err) || x.err == open {
		return open
	}
	return err
}

// stepwise applies a monotonic function whose results need no rounding, such as floor.
func stepwise(f func(float64) float64, x num) num {
	v := f(x.v)
	return num{v, spread(f, x, v)}
}

func (a *arith) floor(x num) num     { return stepwise(math.Floor, x) }
func (a *arith) ceil(x num) num      { return stepwise(math.Ceil, x) }
func (a *arith) trunc(x num) num     { return stepwise(math.Trunc, x) }
func (a *arith) roundEven(x num) num { return stepwise(math.RoundToEven, x) }

// roundAny is GLSL's Round, which may take a half either way.
func (a *arith) roundAny(x num) num {
	n := stepwise(math.Round, x)
	if math.Abs(n.v-x.v) == 0.5 {
		n.err = max(n.err, 1)
	}
	return n
}

func (a *arith) sign(x num) num {
	if x == (num{}) && math.Signbit(x.v) && a.zeros == zerosSigned {
		return num{err: signOnly}
	}
	return unlessNaN(stepwise(func(v float64) float64 { return float64(boolBits(v > 0)) - float64(boolBits(v < 0)) }, x), x, x)
}

func (a *arith) fract(x num) num { return a.sub(x, a.floor(x)) }

func (a *arith) step(edge, x num) num {
	n := num{float64(boolBits(!(x.v < edge.v))), 0}
	if !decided(edge, x) {
		n.err = 1
	}
	return unlessNaN(n, edge, x)
}

// rem has the sign of x.
func (a *arith) rem(x, y num) num {
	return a.inherit(a.sub(x, a.mul(y, a.trunc(a.div(x, y)))), math.Mod(x.v, y.v))
}

// mod has the sign of y.
func (a *arith) mod(x, y num) num {
	v := math.Mod(x.v, y.v)
	switch {
	case v == 0:
		v = 0
	case v < 0 != (y.v < 0):
		v += y.v
	}
	return a.inherit(a.sub(x, a.mul(y, a.floor(a.div(x, y)))), v)
}

// mix allows both x(1-t) + yt and x + (y-x)t.
func (a *arith) mix(x, y, t num) num {
	n := a.add(a.mul(x, a.sub(num{v: 1}, t)), a.mul(y, t))
	exact := func(n num) num { return num{v: n.v} }
	other := a.add(exact(x), a.mul(a.sub(exact(y), exact(x)), exact(t)))
	return either(n, other)
}

func (a *arith) smoothStep(low, high, x num) num {
	t := a.fclamp(a.div(a.sub(x, low), a.sub(high, low)), num{}, num{v: 1})
	n := a.mul(a.mul(t, t), a.sub(num{v: 3}, a.mul(num{v: 2}, t)))
	if low.v >= high.v {
		n.err = open
	}
	return n
}
