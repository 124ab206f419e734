package msl

import "github.com/spv2metal/spv2metal/spirv"

// integerDot prints the integer dot products, whose operands are vectors or else four bytes packed in a word.
func (t *translator) integerDot(op spirv.Op, typ *spirv.Type, args []uint32) {
	saturates := op >= spirv.OpSDotAccSat
	if saturates {
		op -= spirv.OpSDotAccSat - spirv.OpSDot
	}
	signs := [...]sign{signed, signed}
	switch op {
	case spirv.OpUDot:
		signs = [...]sign{unsigned, unsigned}
	case spirv.OpSUDot:
		signs[1] = unsigned
	}
	t.typeName(typ)
	t.char('(')
	if saturates {
		t.print("metal::addsat(")
		t.integerType(typ, signs[0])
		t.char('(')
	}
	t.helper("integer_dot")
	t.prints("<", t.integerName(max(typ.Width, 32), false), ">(")
	for i, as := range signs {
		t.comma(i)
		if t.m.Type(args[i]).Count > 1 {
			t.operand(args[i], as, precAny)
		} else {
			t.prints("as_type<", t.integerName(8, as == signed), "4>")
			t.parenthesized(args[i])
		}
	}
	t.char(')')
	if saturates {
		t.print("), ")
		t.operand(args[2], signs[0], precAny)
		t.char(')')
	}
	t.char(')')
}
