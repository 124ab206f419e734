package interp

import "math"

// The bounds here are those of the Vulkan specification's table "Precision of GLSL.std.450 Instructions".

// byWidth returns the table's entry for half precision or for single precision.
func (a *arith) byWidth(half, single float64) float64 {
	if a.width == 16 {
		return half
	}
	return single
}

// monotonic applies a function whose own error is at most ulps.
func (a *arith) monotonic(f func(float64) float64, x num, ulps float64) num {
	v := f(x.v)
	return a.within(v, spread(f, x, v), ulps)
}

func (a *arith) inverseSqrt(x num) num {
	return a.monotonic(func(v float64) float64 { return 1 / math.Sqrt(v) }, x, 2)
}

// sqrt inherits from 1 / inversesqrt: 2 units of another binade can be 4 of this one, and the division adds 2.5.
func (a *arith) sqrt(x num) num {
	if x == (num{}) {
		return x
	}
	return a.monotonic(math.Sqrt, x, 6.5)
}

// rootOfSquares is sqrt for a sum of squares, which cannot be negative however wide its error.
func (a *arith) rootOfSquares(x num) num {
	if x == (num{}) {
		return x
	}
	return a.monotonic(func(v float64) float64 { return math.Sqrt(max(v, 0)) }, x, 6.5)
}

func (a *arith) exponential(f func(float64) float64, x num) num {
	// Past this the result is zero or infinite, and the bound must not grow on with x.
	const vanishes = 1100
	return a.monotonic(f, x, a.byWidth(1, 3)+2*min(math.Abs(x.v)+x.err, vanishes))
}

func (a *arith) exp(x num) num  { return a.exponential(math.Exp, x) }
func (a *arith) exp2(x num) num { return a.exponential(math.Exp2, x) }

func (a *arith) logarithm(f func(float64) float64, x num) num {
	ulps := 3.0
	if x.v-x.err >= 0.5 && x.v+x.err <= 2 {
		ulps = 0
	}
	n := a.monotonic(f, x, ulps)
	if x.v+x.err >= 0.5 && x.v-x.err <= 2 {
		n.err += a.byWidth(0x1p-7, 0x1p-21)
	}
	return n
}

func (a *arith) log(x num) num  { return a.logarithm(math.Log, x) }
func (a *arith) log2(x num) num { return a.logarithm(math.Log2, x) }

func (a *arith) pow(x, y num) num {
	if x == (num{}) && y.v > y.err {
		return num{}
	}
	v := math.Pow(x.v, y.v)
	if x.v < 0 {
		return num{a.nearest(v), open}
	}
	return a.inherit(a.exp2(a.mul(y, a.log2(x))), v)
}

// wave finishes sin or cos. Vulkan bounds them only within [-π, π]; beyond, the argument's reduction is allowed to
// lose its last places.
func (a *arith) wave(x num, v, slope float64) num {
	if x.isSpecial() {
		return a.within(v, x.err, 0)
	}
	err := x.err*min(1, math.Abs(slope)+x.err) + a.byWidth(0x1p-7, 0x1p-11)
	if math.Abs(x.v) > math.Pi {
		err += 2 * a.ulp(math.Abs(x.v))
	}
	return a.within(v, err, 0)
}

func (a *arith) sin(x num) num {
	sin, cos := math.Sincos(x.v)
	return a.wave(x, sin, cos)
}

func (a *arith) cos(x num) num {
	sin, cos := math.Sincos(x.v)
	return a.wave(x, cos, sin)
}

func (a *arith) tan(x num) num  { return a.inherit(a.div(a.sin(x), a.cos(x)), math.Tan(x.v)) }
func (a *arith) atan(x num) num { return a.monotonic(math.Atan, x, a.byWidth(5, 4096)) }

func (a *arith) atan2(y, x num) num {
	v := math.Atan2(y.v, x.v)
	radius, reach := math.Hypot(x.v, y.v), math.Hypot(x.err, y.err)
	// The angle is undefined at the origin, and jumps across the negative x axis.
	if !(reach < radius) || x.v < 0 && math.Abs(y.v) <= y.err {
		return num{a.nearest(v), open}
	}
	return a.within(v, math.Asin(reach/radius), a.byWidth(5, 4096))
}

// arc finishes asin or acos, which inherit from atan2 and sqrt(1 - x·x). Rounding x·x acts as a change in x.
func (a *arith) arc(f func(float64) float64, x num) num {
	if math.Abs(x.v)+x.err > 1 {
		return num{a.nearest(f(x.v)), open}
	}
	x.err += a.ulp(math.Abs(x.v))
	return a.monotonic(func(v float64) float64 { return f(max(-1, min(v, 1))) }, x, a.byWidth(5, 4096)+8)
}

func (a *arith) asin(x num) num { return a.arc(math.Asin, x) }
func (a *arith) acos(x num) num { return a.arc(math.Acos, x) }

func (a *arith) sinh(x num) num {
	return a.inherit(a.mul(a.sub(a.exp(x), a.exp(a.neg(x))), num{v: 0.5}), math.Sinh(x.v))
}

func (a *arith) cosh(x num) num {
	return a.inherit(a.mul(a.add(a.exp(x), a.exp(a.neg(x))), num{v: 0.5}), math.Cosh(x.v))
}

// tanh allows the error of sinh / cosh, but not that formula's overflow: a large argument must give ±1.
func (a *arith) tanh(x num) num {
	v := math.Tanh(x.v)
	return a.within(v, spread(math.Tanh, x, v)+a.epsilon*(8+4*min(math.Abs(x.v), 8)), 0)
}

func (a *arith) asinh(x num) num {
	return a.inherit(a.log(a.add(x, a.sqrt(a.add(a.mul(x, x), num{v: 1})))), math.Asinh(x.v))
}

func (a *arith) acosh(x num) num {
	return a.inherit(a.log(a.add(x, a.sqrt(a.sub(a.mul(x, x), num{v: 1})))), math.Acosh(x.v))
}

func (a *arith) atanh(x num) num {
	one := num{v: 1}
	return a.inherit(a.mul(a.log(a.div(a.add(one, x), a.sub(one, x))), num{v: 0.5}), math.Atanh(x.v))
}

func (a *arith) radians(x num) num { return a.mul(x, a.literal(math.Pi/180)) }
func (a *arith) degrees(x num) num { return a.mul(x, a.literal(180/math.Pi)) }
