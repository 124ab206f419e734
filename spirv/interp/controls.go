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

// defaultFastMath returns the flags of FPFastMathDefault for a width.
func (p *Program) defaultFastMath(width uint8) (spirv.FPFastMathMode, bool) {
	for _, mode := range p.entry.Modes {
		if mode.Mode == spirv.ExecutionModeFPFastMathDefault && p.module.Type(mode.Args[0]).Width == width {
			return spirv.FPFastMathMode(p.scalars[mode.Args[1]]), true
		}
	}
	return 0, false
}

func (p *Program) keepsSignedZero(width uint8) bool {
	if p.loosensZero {
		return false
	}
	if flags, ok := p.defaultFastMath(width); ok {
		return flags&(spirv.FPFastMathModeNSZ|spirv.FPFastMathModeFast) == 0
	}
	return p.hasMode(spirv.ExecutionModeSignedZeroInfNanPreserve, width)
}

// environment returns the float controls for the current instruction on a type.
func (c *compiler) environment(t *spirv.Type) arith {
	a := arith{
		floatFormat:  *formatOf(t.Width, t.BFloat),
		pinned:       c.module.Decorated(c.inst.Result, spirv.DecorationNoContraction),
		keepSpecials: c.hasMode(spirv.ExecutionModeSignedZeroInfNanPreserve, t.Width),
	}
	if !t.BFloat {
		a.keepDenormals = c.hasMode(spirv.ExecutionModeDenormPreserve, t.Width)
		a.flushDenormals = c.hasMode(spirv.ExecutionModeDenormFlushToZero, t.Width)
		if c.hasMode(spirv.ExecutionModeRoundingModeRTZ, t.Width) {
			a.rounding = toZero
		}
	}
	flags, explicit := c.defaultFastMath(t.Width)
	if word, ok := c.module.Decoration(c.inst.Result, spirv.DecorationFPFastMathMode); ok {
		flags, explicit = spirv.FPFastMathMode(word), true
		c.loosensZero = c.loosensZero || flags&(spirv.FPFastMathModeNSZ|spirv.FPFastMathModeFast) != 0
	}
	if explicit {
		a.keepSpecials = flags&(spirv.FPFastMathModeNotNaN|spirv.FPFastMathModeNotInf|spirv.FPFastMathModeFast) == 0
		a.pinned = flags&(spirv.FPFastMathModeAllowContract|spirv.FPFastMathModeAllowReassoc|spirv.FPFastMathModeFast) == 0
	}
	return a
}

func (c *compiler) share(a arith) *arith {
	if c.ariths[a] == nil {
		c.ariths[a] = &a
	}
	return c.ariths[a]
}

func (c *compiler) arithFor(t *spirv.Type) *arith { return c.share(c.environment(t)) }

// libraryArith is for the extended instructions, which need not keep infinities or NaNs under any execution mode, and
// whose formulas may be rearranged.
func (c *compiler) libraryArith(t *spirv.Type) *arith {
	a := c.environment(t)
	a.pinned, a.keepSpecials = false, false
	return c.share(a)
}

// conversionArith is for a conversion to the result type, which has one allowed result if a rounding mode is named.
func (c *compiler) conversionArith() *arith {
	t := c.resultType()
	a := c.environment(t)
	a.pinned = !t.BFloat && (a.rounding == toZero || c.hasMode(spirv.ExecutionModeRoundingModeRTE, t.Width))
	if mode, ok := c.module.Decoration(c.inst.Result, spirv.DecorationFPRoundingMode); ok {
		a.rounding, a.pinned = rounding(mode), true
	}
	return c.share(a)
}
