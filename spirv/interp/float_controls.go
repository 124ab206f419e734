package interp

import "github.com/spv2metal/spv2metal/spirv"

// hasMode reports whether a float control applies to a width.
func (p *Program) hasMode(kind spirv.ExecutionMode, width uint8) bool {
	for _, mode := range p.entry.Modes {
		if mode.Mode == kind && mode.Args[0] == uint32(width) {
			return true
		}
	}
	return false
}

const (
	ignoresZeroSign = spirv.FPFastMathModeNSZ | spirv.FPFastMathModeFast
	ignoresSpecials = spirv.FPFastMathModeNotNaN | spirv.FPFastMathModeNotInf | spirv.FPFastMathModeFast
	rearranges      = spirv.FPFastMathModeAllowContract | spirv.FPFastMathModeAllowReassoc | spirv.FPFastMathModeFast
)

// defaultFastMath returns the flags of a format's undecorated core instructions, and whether FPFastMathDefault gave
// them. Once that mode names one type, every type that it does not name has no flags.
func (p *Program) defaultFastMath(format *floatFormat) (flags spirv.FPFastMathMode, explicit bool) {
	for _, mode := range p.entry.Modes {
		if mode.Mode != spirv.ExecutionModeFPFastMathDefault {
			continue
		}
		if t := p.module.Type(mode.Args[0]); formatOf(t.Width, t.BFloat) == format {
			flags = spirv.FPFastMathMode(p.scalars[mode.Args[1]])
		}
		explicit = true
	}
	switch {
	case explicit:
		return flags, true
	case p.hasMode(spirv.ExecutionModeSignedZeroInfNanPreserve, format.width):
		return spirv.FPFastMathModeAllowContract, false
	}
	return spirv.FPFastMathModeFast, false
}

// keepsSignedZero reports whether the sign of a stored zero counts.
func (p *Program) keepsSignedZero(format *floatFormat) bool {
	flags, _ := p.defaultFastMath(format)
	return flags&ignoresZeroSign == 0
}

// environment returns the float controls for the current instruction on a type, and whether fast-math flags spell
// them out.
func (c *compiler) environment(t *spirv.Type) (a arith, explicit bool) {
	format := formatOf(t.Width, t.BFloat)
	flags, explicit := c.defaultFastMath(format)
	if word, ok := c.module.Decoration(c.inst.Result, spirv.DecorationFPFastMathMode); ok {
		flags, explicit = spirv.FPFastMathMode(word), true
	}
	a = arith{
		floatFormat:  *format,
		pinned:       flags&rearranges == 0 || c.module.Decorated(c.inst.Result, spirv.DecorationNoContraction),
		keepSpecials: flags&ignoresSpecials == 0,
	}
	if c.keepsSignedZero(format) {
		if a.zeros = zerosSigned; flags&ignoresZeroSign != 0 {
			a.zeros = zerosEither
		}
	}
	if !t.BFloat {
		a.keepDenormals = c.hasMode(spirv.ExecutionModeDenormPreserve, t.Width)
		a.flushDenormals = c.hasMode(spirv.ExecutionModeDenormFlushToZero, t.Width)
		if c.hasMode(spirv.ExecutionModeRoundingModeRTZ, t.Width) {
			a.rounding = toZero
		}
	}
	return a, explicit
}

// ignoreSpecials gives up infinities, NaNs and the sign of zero.
func (a *arith) ignoreSpecials() {
	if a.keepSpecials = false; a.zeros == zerosSigned {
		a.zeros = zerosEither
	}
}

func (c *compiler) share(a arith) *arith {
	if c.ariths[a] == nil {
		c.ariths[a] = &a
	}
	return c.ariths[a]
}

func (c *compiler) arithFor(t *spirv.Type) *arith {
	a, _ := c.environment(t)
	return c.share(a)
}

// sumArith is for a sum of products, whose order is free even under NoContraction.
func (c *compiler) sumArith() *arith {
	a, _ := c.environment(c.resultType())
	a.pinned = false
	return c.share(a)
}

// functionArith is for an extended instruction that GLSL.std.450 defines at infinities, NaNs and zeros. Fast-math
// flags hold it to those values, but SignedZeroInfNanPreserve does not.
func (c *compiler) functionArith(t *spirv.Type) *arith {
	a, explicit := c.environment(t)
	if a.pinned = false; !explicit {
		a.ignoreSpecials()
	}
	return c.share(a)
}

// formulaArith is for an instruction that any rearrangement of a formula may compute, whatever the controls say.
func (c *compiler) formulaArith(t *spirv.Type) *arith {
	a, _ := c.environment(t)
	a.pinned = false
	a.ignoreSpecials()
	return c.share(a)
}

// conversionArith is for a conversion to the result type, which has one allowed result if a rounding mode is named.
func (c *compiler) conversionArith() *arith {
	t := c.resultType()
	a, explicit := c.environment(t)
	a.pinned = !t.BFloat && (a.rounding == toZero || c.hasMode(spirv.ExecutionModeRoundingModeRTE, t.Width))
	if mode, ok := c.module.Decoration(c.inst.Result, spirv.DecorationFPRoundingMode); ok {
		a.rounding, a.pinned = rounding(mode), true
	}
	if c.inst.Op == spirv.OpFConvert {
		// The flags of both types apply, whereas SignedZeroInfNanPreserve for either is enough.
		if from, _ := c.environment(c.argType(0)); explicit {
			a.keepSpecials = a.keepSpecials && from.keepSpecials
		} else {
			a.keepSpecials = a.keepSpecials || from.keepSpecials
		}
	}
	return c.share(a)
}
