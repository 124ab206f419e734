package msl

import "github.com/spv2metal/spv2metal/spirv"

// floatControls is what the shader's arithmetic needs beyond Apple's default of fast math. It holds for the whole
// file, as pragmas where the compiler knows them and as Result.MathMode for the host.
type floatControls struct {
	plainRows      *plainRows
	exact          bool // nothing may be fused
	ordersZeros    bool // minima and maxima must take -0 to be less than +0
	declaredFloats floatTypes
}

// floatTypes is a set of them.
type floatTypes uint8

const (
	floatBFloat floatTypes = 1 << iota
	floatHalf
	floatSingle
	floatDouble
)

func floatTypesOf(typ *spirv.Type) floatTypes {
	switch {
	case typ.Kind != spirv.KindFloat:
		return 0
	case typ.BFloat:
		return floatBFloat
	}
	return floatHalf << (typ.Width / 32)
}

func (f *floatControls) reset(module *spirv.Module) {
	f.exact, f.ordersZeros, f.declaredFloats = false, false, 0
	for i := range module.Types {
		f.declaredFloats |= floatTypesOf(&module.Types[i])
	}
}

func (f *floatControls) hasDoubles() bool { return f.declaredFloats&floatDouble != 0 }

func (t *translator) needMath(mode MathMode) {
	if t.result.MathMode != MathSafe {
		t.result.MathMode = mode
	}
}

func (t *translator) scanFloatDecorations(id spirv.ID) {
	for decoration, args := range t.m.Decorations(id) {
		switch decoration {
		case spirv.DecorationNoContraction:
			t.noteEffects(effectExact)
		case spirv.DecorationFPFastMathMode:
			t.noteEffects(fastMathEffects(spirv.FPFastMathMode(args[0])))
		}
	}
}

// fastMathEffects returns what must be kept, given what may be assumed.
func fastMathEffects(allowed spirv.FPFastMathMode) (kept effects) {
	const (
		finite  = spirv.FPFastMathModeNotNaN | spirv.FPFastMathModeNotInf
		reorder = spirv.FPFastMathModeNSZ | spirv.FPFastMathModeAllowRecip | spirv.FPFastMathModeAllowReassoc
	)
	if allowed&spirv.FPFastMathModeFast != 0 {
		return 0
	}
	if allowed&finite != finite {
		kept |= effectTestsNaN
	}
	if allowed&reorder != reorder {
		kept |= effectKeepsOrder
	}
	if allowed&spirv.FPFastMathModeNSZ == 0 {
		kept |= effectOrdersZeros
	}
	if allowed&spirv.FPFastMathModeAllowContract == 0 {
		kept |= effectExact
	}
	return kept
}

func (t *translator) planFloatControls() {
	t.current = noInstruction
	var kept effects
	for i := range t.entries {
		e := &t.entries[i]
		kept |= t.usageOf(e.Function).effects
		for _, mode := range e.Modes {
			kept |= t.floatModeEffects(e, mode)
		}
	}
	t.exact, t.ordersZeros = kept&effectExact != 0, kept&effectOrdersZeros != 0
	t.choosePlainRows()
	if kept&(effectExact|effectKeepsOrder) != 0 {
		t.needMath(MathSafe)
	} else if kept&effectTestsNaN != 0 {
		t.needMath(MathRelaxed)
	}
}

func (t *translator) floatModeEffects(e *entry, mode spirv.Mode) effects {
	switch mode.Mode {
	case spirv.ExecutionModeSignedZeroInfNanPreserve:
		return effectKeepsOrder
	case spirv.ExecutionModeContractionOff:
		return effectExact
	case spirv.ExecutionModeFPFastMathDefault:
		if t.leavesFloatTypeOut(e) {
			return fastMathEffects(0)
		}
		return fastMathEffects(spirv.FPFastMathMode(t.evaluate(mode.Args[1])))
	case spirv.ExecutionModeDenormPreserve:
		if mode.Args[0] != 64 {
			t.refuse("Metal cannot honour DenormPreserve for %d-bit floats: it may flush denormals", mode.Args[0])
		}
	case spirv.ExecutionModeDenormFlushToZero:
		t.refuse("Metal cannot honour DenormFlushToZero for %d-bit floats: it may keep denormals", mode.Args[0])
	case spirv.ExecutionModeRoundingModeRTZ:
		t.refuse("Metal cannot honour RoundingModeRTZ for %d-bit floats: it has no way to choose the rounding", mode.Args[0])
	}
	return 0
}

// leavesFloatTypeOut reports whether an entry point with FPFastMathDefault modes has none for some type, which then
// gets no fast math at all. Doubles are exact anyway.
func (t *translator) leavesFloatTypeOut(e *entry) bool {
	unnamed := t.declaredFloats
	for _, mode := range e.Modes {
		if mode.Mode == spirv.ExecutionModeFPFastMathDefault {
			unnamed &^= floatTypesOf(t.m.Type(mode.Args[0]))
		}
	}
	return unnamed&^floatDouble != 0
}

func (t *translator) printFloatPragmas() {
	if t.result.MathMode != MathFast {
		t.prints("#pragma METAL fp math_mode(", string(t.result.MathMode), ")\n")
	}
	if t.exact {
		t.print("#pragma METAL fp contract(off)\n#pragma STDC FP_CONTRACT OFF\n")
	}
}

func (t *translator) convertFloat(inst *spirv.Inst, typ *spirv.Type, id spirv.ID) {
	from := t.m.Type(id)
	mode, decorated := t.m.Decoration(inst.Result, spirv.DecorationFPRoundingMode)
	if isDouble(typ) || isDouble(from) {
		t.convertDouble(typ, id, spirv.FPRoundingMode(mode))
		return
	}
	if decorated && spirv.FPRoundingMode(mode) != spirv.FPRoundingModeRTE && typ.Width < from.Width {
		if typ.BFloat || from.Width != 32 {
			t.refuse("rounding mode %v is supported only from float to half", spirv.FPRoundingMode(mode))
		}
		t.helper("round_to_half")
		t.around("<", mode, ">")
		t.parenthesized(id)
		return
	}
	t.typeName(typ)
	t.char('(')
	if typ.Width == from.Width {
		t.converted(id, "float", precAny) // between half and bfloat
	} else {
		t.expr(id, precAny)
	}
	t.char(')')
}

// exponent prints an integer of any width as the int that ldexp takes. Past 512 every float has overflowed or vanished.
func (t *translator) exponent(id spirv.ID) {
	typ := t.m.Type(id)
	if typ.Width == 32 {
		t.operand(id, signed, precAny)
		return
	}
	t.vectorName("int", typ.Count)
	t.char('(')
	if typ.Width < 32 {
		t.operand(id, signed, precAny)
	} else {
		t.print("metal::clamp(")
		t.operand(id, signed, precAny)
		for _, limit := range [...]string{"(-512)", "(512)"} {
			t.print(", ")
			t.integerType(typ, signed)
			t.print(limit)
		}
		t.char(')')
	}
	t.char(')')
}
