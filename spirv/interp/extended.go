package interp

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/spv2metal/spv2metal/spirv"
)

// glslRow is an instruction of GLSL.std.450 that is a plain function. One of its functions is set.
type glslRow struct {
	unary   func(*arith, num) num
	binary  func(*arith, num, num) num
	ternary func(*arith, num, num, num) num
	vector  func(*arith, []num, [][]num)
	arity   int
	// formula is set if a scalar function has no values of its own at infinities and NaNs.
	formula bool

	unaryInteger  func(x uint64, width uint8) uint64
	binaryInteger integerFunc
}

var glslRows = [...]glslRow{
	spirv.GLSLRound:         {unary: (*arith).roundAny},
	spirv.GLSLRoundEven:     {unary: (*arith).roundEven},
	spirv.GLSLTrunc:         {unary: (*arith).trunc},
	spirv.GLSLFAbs:          {unary: (*arith).abs},
	spirv.GLSLSAbs:          {unaryInteger: signedAbs},
	spirv.GLSLFSign:         {unary: (*arith).sign},
	spirv.GLSLSSign:         {unaryInteger: signedSign},
	spirv.GLSLFloor:         {unary: (*arith).floor},
	spirv.GLSLCeil:          {unary: (*arith).ceil},
	spirv.GLSLFract:         {unary: (*arith).fract},
	spirv.GLSLRadians:       {unary: (*arith).radians},
	spirv.GLSLDegrees:       {unary: (*arith).degrees},
	spirv.GLSLSin:           {unary: (*arith).sin},
	spirv.GLSLCos:           {unary: (*arith).cos},
	spirv.GLSLTan:           {unary: (*arith).tan},
	spirv.GLSLAsin:          {unary: (*arith).asin},
	spirv.GLSLAcos:          {unary: (*arith).acos},
	spirv.GLSLAtan:          {unary: (*arith).atan},
	spirv.GLSLSinh:          {unary: (*arith).sinh},
	spirv.GLSLCosh:          {unary: (*arith).cosh},
	spirv.GLSLTanh:          {unary: (*arith).tanh},
	spirv.GLSLAsinh:         {unary: (*arith).asinh},
	spirv.GLSLAcosh:         {unary: (*arith).acosh},
	spirv.GLSLAtanh:         {unary: (*arith).atanh},
	spirv.GLSLAtan2:         {binary: (*arith).atan2, formula: true},
	spirv.GLSLPow:           {binary: (*arith).pow, formula: true},
	spirv.GLSLExp:           {unary: (*arith).exp},
	spirv.GLSLLog:           {unary: (*arith).log},
	spirv.GLSLExp2:          {unary: (*arith).exp2},
	spirv.GLSLLog2:          {unary: (*arith).log2},
	spirv.GLSLSqrt:          {unary: (*arith).sqrt},
	spirv.GLSLInverseSqrt:   {unary: (*arith).inverseSqrt},
	spirv.GLSLDeterminant:   {vector: (*arith).determinant, arity: 1},
	spirv.GLSLMatrixInverse: {vector: (*arith).inverse, arity: 1},
	spirv.GLSLFMin:          {binary: (*arith).fmin},
	spirv.GLSLUMin:          {binaryInteger: unsignedMin},
	spirv.GLSLSMin:          {binaryInteger: signedMin},
	spirv.GLSLFMax:          {binary: (*arith).fmax},
	spirv.GLSLUMax:          {binaryInteger: unsignedMax},
	spirv.GLSLSMax:          {binaryInteger: signedMax},
	spirv.GLSLFClamp:        {ternary: (*arith).fclamp},
	spirv.GLSLFMix:          {ternary: (*arith).mix, formula: true},
	spirv.GLSLStep:          {binary: (*arith).step},
	spirv.GLSLSmoothStep:    {ternary: (*arith).smoothStep, formula: true},
	spirv.GLSLFma:           {ternary: (*arith).fma},
	spirv.GLSLLength:        {vector: (*arith).length, arity: 1},
	spirv.GLSLDistance:      {vector: (*arith).distance, arity: 2},
	spirv.GLSLCross:         {vector: (*arith).cross, arity: 2},
	spirv.GLSLNormalize:     {vector: (*arith).normalize, arity: 1},
	spirv.GLSLFaceForward:   {vector: (*arith).faceForward, arity: 3},
	spirv.GLSLReflect:       {vector: (*arith).reflect, arity: 2},
	spirv.GLSLRefract:       {vector: (*arith).refract, arity: 3},
	spirv.GLSLFindILsb:      {unaryInteger: lowestBit},
	spirv.GLSLFindSMsb:      {unaryInteger: highestSignedBit},
	spirv.GLSLFindUMsb:      {unaryInteger: highestBit},
	spirv.GLSLNMin:          {binary: (*arith).nmin},
	spirv.GLSLNMax:          {binary: (*arith).nmax},
	spirv.GLSLNClamp:        {ternary: (*arith).nclamp},
}

func signedAbs(x uint64, w uint8) uint64  { return uint64(max(signExtend(x, w), -signExtend(x, w))) }
func signedSign(x uint64, w uint8) uint64 { return uint64(max(-1, min(signExtend(x, w), 1))) }
func highestBit(x uint64, _ uint8) uint64 { return uint64(bits.Len64(x) - 1) }
func lowestBit(x uint64, w uint8) uint64  { return highestBit(x&-x, w) }

func highestSignedBit(x uint64, w uint8) uint64 {
	v := signExtend(x, w)
	return highestBit(uint64(v^v>>63), w)
}

func (c *compiler) extendedOp() bool {
	if c.inst.Op != spirv.OpExtInst {
		return false
	}
	all := c.args
	set, number := all[0], all[1]
	c.args = all[2:]
	switch c.module.ExtSet(set) {
	case spirv.ExtGLSL:
		c.glsl(spirv.GLSLOp(number))
	case spirv.ExtAMDTrinaryMinMax:
		c.trinary(number)
	case spirv.ExtDebugPrintf:
		// A log is nothing that another implementation's run can be compared with.
	default:
		unsupported(fmt.Sprintf("the extended instruction set %q", c.module.Text(set)))
	}
	c.args = all
	return true
}

func (c *compiler) glsl(op spirv.GLSLOp) {
	var row glslRow
	if int(op) < len(glslRows) {
		row = glslRows[op]
	}
	environment := c.functionArith
	if row.formula || row.vector != nil {
		environment = c.formulaArith
	}
	switch {
	case row.unaryInteger != nil:
		c.unaryInteger(row.unaryInteger)
	case row.binaryInteger != nil:
		c.emitInteger(c.result(), c.arg(0), c.arg(1), row.binaryInteger)
	case row.unary != nil:
		a := environment(c.resultType())
		c.map1(func(x cell) cell { return a.put(row.unary(a, a.get(x))) })
	case row.binary != nil:
		c.binaryFloat(environment(c.resultType()), row.binary)
	case row.ternary != nil:
		c.ternaryFloat(environment(c.resultType()), row.ternary)
	case row.vector != nil:
		c.vectorFunction(environment(c.resultType()), row.arity, row.vector)
	default:
		c.irregularGLSL(op)
	}
}

func (c *compiler) irregularGLSL(op spirv.GLSLOp) {
	switch op {
	case spirv.GLSLUClamp:
		c.clampInteger(unsignedMin, unsignedMax)
	case spirv.GLSLSClamp:
		c.clampInteger(signedMin, signedMax)
	case spirv.GLSLModf, spirv.GLSLModfStruct:
		c.twoResults(op == spirv.GLSLModf, (*arith).modf)
	case spirv.GLSLFrexp, spirv.GLSLFrexpStruct:
		c.twoResults(op == spirv.GLSLFrexp, (*arith).frexp)
	case spirv.GLSLLdexp:
		a, width := c.formulaArith(c.resultType()), c.argType(1).Width
		c.map2(func(x, exponent cell) cell { return a.put(a.ldexp(a.get(x), exponent, width)) })
	case spirv.GLSLPackSnorm4x8, spirv.GLSLPackUnorm4x8:
		c.packNormalized(8, op == spirv.GLSLPackSnorm4x8)
	case spirv.GLSLPackSnorm2x16, spirv.GLSLPackUnorm2x16:
		c.packNormalized(16, op == spirv.GLSLPackSnorm2x16)
	case spirv.GLSLUnpackSnorm4x8, spirv.GLSLUnpackUnorm4x8:
		c.unpackNormalized(8, op == spirv.GLSLUnpackSnorm4x8)
	case spirv.GLSLUnpackSnorm2x16, spirv.GLSLUnpackUnorm2x16:
		c.unpackNormalized(16, op == spirv.GLSLUnpackSnorm2x16)
	case spirv.GLSLPackHalf2x16:
		c.packHalf()
	case spirv.GLSLUnpackHalf2x16:
		c.unpackHalf()
	case spirv.GLSLPackDouble2x32, spirv.GLSLUnpackDouble2x32:
		c.bitcast()
	case spirv.GLSLInterpolateAtCentroid, spirv.GLSLInterpolateAtSample, spirv.GLSLInterpolateAtOffset:
		// There is no rasterizer, so an input has one value all over its fragment.
		c.load(c.result(), c.place(c.args[0]))
	default:
		unsupported(fmt.Sprintf("GLSL.std.450 %v", op))
	}
}

func (c *compiler) clampInteger(lesser, greater integerFunc) {
	least, most := onIntegers(lesser, c.resultType().Width), onIntegers(greater, c.resultType().Width)
	c.map3(func(x, low, high cell) cell {
		result := least(most(x, low), high)
		if least(low, high).bits != low.bits {
			result.err = open
		}
		return result
	})
}

// twoResults compiles Modf or Frexp, whose second result goes through a pointer or in a struct.
func (c *compiler) twoResults(throughPointer bool, f func(*arith, num) (first, second cell)) {
	a, x, out := c.functionArith(c.argType(0)), c.arg(0), c.result()
	first, second := out[:len(x)], out[len(x):]
	var secondType *spirv.Type
	if throughPointer {
		second, secondType = c.lasting(int64(len(x))), c.module.Type(c.argType(1).Elem)
	} else {
		secondType = c.module.Type(c.resultType().Members[1].Type)
	}
	mask := ones(secondType.Width)
	c.eachLane(func(s *subgroup, lane uint8) {
		for i, r := range x {
			one, other := f(a, a.get(*s.at(r, lane)))
			*s.at(first[i], lane), *s.at(second[i], lane) = one, cell{other.bits & mask, other.err}
		}
	})
	if throughPointer {
		c.store(c.place(c.args[1]), second)
	}
}

func (a *arith) modf(x num) (fraction, whole cell) {
	part := a.sub(x, a.trunc(x))
	if a.keepSpecials && x.err == 0 && math.IsInf(x.v, 0) {
		part = num{}
	}
	part.v = math.Copysign(part.v, x.v)
	return a.put(part), a.put(a.trunc(x))
}

func (a *arith) frexp(x num) (significand, exponent cell) {
	fraction, power := math.Frexp(x.v)
	err := math.Ldexp(x.err, -power)
	if m := math.Abs(fraction); !(m+err < 1) || err != 0 && m-err < 0.5 {
		return a.put(num{fraction, open}), cell{uint64(power), open}
	}
	return a.put(num{fraction, err}), cell{bits: uint64(power)}
}

func (a *arith) ldexp(x num, exponent cell, width uint8) num {
	const beyondAnyRange = 1 << 12
	power := int(max(-beyondAnyRange, min(signExtend(exponent.bits, width), beyondAnyRange)))
	n := a.rounded(math.Ldexp(x.v, power), 0, math.Ldexp(x.err, power)+openIf(exponent.err))
	// An exponent above the format's is undefined, and one below it may flush the result.
	if _, top := math.Frexp(a.max); power > top {
		n.err = open
	} else if power < 2-top {
		n.err += math.Abs(n.v)
	}
	return n
}

// trinary compiles SPV_AMD_shader_trinary_minmax, which numbers min, max and mid from 1, each for float, unsigned and
// signed.
func (c *compiler) trinary(number uint32) {
	if number < 1 || number > 9 {
		unsupported(fmt.Sprintf("instruction %d of SPV_AMD_shader_trinary_minmax", number))
	}
	t := c.resultType()
	var least, most func(x, y cell) cell
	switch (number - 1) % 3 {
	case 0:
		a := c.formulaArith(t)
		least, most = a.onCells((*arith).fmin), a.onCells((*arith).fmax)
	case 1:
		least, most = onIntegers(unsignedMin, t.Width), onIntegers(unsignedMax, t.Width)
	default:
		least, most = onIntegers(signedMin, t.Width), onIntegers(signedMax, t.Width)
	}
	switch (number - 1) / 3 {
	case 0:
		c.map3(func(x, y, z cell) cell { return least(least(x, y), z) })
	case 1:
		c.map3(func(x, y, z cell) cell { return most(most(x, y), z) })
	default:
		c.map3(func(x, y, z cell) cell { return most(least(x, y), least(most(x, y), z)) })
	}
}
