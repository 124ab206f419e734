package msl

import "github.com/spv2metal/spv2metal/spirv"

// template prints an operation from its row, as an integer of that sign if it yields one.
func (t *translator) template(typ *spirv.Type, op *operation, args []uint32, want sign, context precedence) {
	if op.since != (since{}) {
		t.require(op.since, "this instruction")
	}
	if op.guarded != nil && t.needsGuard(args[1]) {
		op = op.guarded
	}
	natural := op.result
	if natural == anySign {
		natural = signOf(typ)
	}
	// C++ computes on narrow scalars as int.
	promoted := typ.Kind == spirv.KindInt && typ.Width < 32 && op.precedence != precPostfix
	converts := typ.Scalar == spirv.KindInt && (natural != want || promoted)
	if converts {
		t.integerType(typ, want)
	}
	parenthesized := converts || op.precedence < context
	t.openParen(parenthesized)
	if op.infix != "" {
		t.binary(typ, op, args, promoted)
	} else {
		t.expand(t.templateText(op, args), typ, op, args)
	}
	t.closeParen(parenthesized)
}

func (t *translator) templateText(op *operation, args []uint32) string {
	switch first := t.m.Type(args[0]); {
	case op.scalar != "" && first.Count == 1:
		return op.scalar
	case op.bfloat != "" && first.BFloat:
		return op.bfloat
	case op.half != "" && first.Width == 16:
		return op.half
	}
	return op.text
}

func (t *translator) operandSign(typ *spirv.Type, op *operation, args []uint32) sign {
	if op.operands != sameSign {
		return op.operands
	}
	if typ.Scalar == spirv.KindInt {
		return signOf(typ)
	}
	return signOf(t.m.Type(args[0]))
}

func (t *translator) binary(typ *spirv.Type, op *operation, args []uint32, promoted bool) {
	left, right := op.precedence, op.precedence+1
	switch op.precedence {
	case precShift, precBitAnd, precBitXor, precBitOr:
		left, right = precUnary, precUnary // C's order for these surprises readers, and the compiler warns
	case precLogicalOr:
		left, right = precEquality, precEquality
	case precEquality:
		left, right = precShift, precShift
	}
	if op == operations[spirv.OpVectorTimesMatrix] && t.rowMajorProduct(args) {
		return
	}
	as := t.operandSign(typ, op, args)
	if promoted && op.flags&overflowsInt != 0 {
		t.print("uint(")
		t.operand(args[0], as, precAny)
		t.char(')')
	} else {
		t.operand(args[0], as, left)
	}
	t.print(op.infix)
	if op.precedence != precShift {
		t.operand(args[1], as, right)
	} else if count := t.m.Type(args[1]); count.Count == 1 {
		t.expr(args[1], right)
	} else {
		t.converted(args[1], t.integerName(typ.Width, as == signed), right)
	}
}

// rowMajorProduct prints v * transpose(m) as m * v, which is how HLSL's mul(m, v) reaches us.
func (t *translator) rowMajorProduct(args []uint32) bool {
	p, ok := t.loadedPlace(args[1])
	if !ok {
		return false
	}
	if s := &t.shapes[p.shape]; p.checked || s.kind != shapeMatrix || !s.rowMajor {
		t.links = t.links[:p.first]
		return false
	}
	t.lvalue(&p)
	t.print(" * ")
	t.expr(args[0], precUnary)
	return true
}

// expand prints a template. In it:
//
//	$0      an operand, with the row's sign if it is an integer
//	$i0     an operand as int or intN; $u0 as uint or uintN; $f0 as float or floatN
//	$e0     an operand as an exponent: int or intN, sign-extended or clamped
//	$x0     an operand that goes to another lane; $q0 one that goes to another lane of its quad
//	$r0     what a pointer operand points to; $h0 a handle
//	$K      "candidate" or "committed", as operand 1 chooses
//	$T      the result type; $N the same with the row's sign; $S its scalar type; $C its Count
//	$E      the type of the result's second member, and then int or intN of the same size
//	$P      "precise::" if the result is a float and the shader needs more than fast math; $Q whenever it is a float
//	$L, $W  the lane and the width of the subgroup
//	$I      the thread's index in its threadgroup
//	@name   the helper function spv_name
func (t *translator) expand(text string, typ *spirv.Type, op *operation, args []uint32) {
	start := 0
	for i := 0; i < len(text); {
		if c := text[i]; c != '$' && c != '@' {
			i++
			continue
		}
		t.print(text[start:i])
		if text[i] == '@' {
			for start = i + 1; start < len(text) && (isLower(text[start]) || isDigit(text[start]) || text[start] == '_'); {
				start++
			}
			t.helper(text[i+1 : start])
		} else {
			start = t.substitute(text, i, typ, op, args)
		}
		i = start
	}
	t.print(text[start:])
}

// substitute prints the $ token at text[at], and returns where it ends.
func (t *translator) substitute(text string, at int, typ *spirv.Type, op *operation, args []uint32) (end int) {
	token := text[at+1]
	end = at + 2
	if isLower(token) {
		end++
	}
	context := precPostfix
	if at > 0 && (text[at-1] == '(' || text[at-1] == '[' || at > 1 && text[at-2] == ',') &&
		(end == len(text) || text[end] == ')' || text[end] == ',' || text[end] == ']') {
		context = precAny
	}
	switch token {
	case 'i':
		t.converted(args[text[at+2]-'0'], "int", context)
	case 'e':
		t.exponent(args[text[at+2]-'0'])
	case 'u':
		t.converted(args[text[at+2]-'0'], "uint", context)
	case 'r':
		t.argument(args[text[at+2]-'0'])
	case 'h':
		t.texture(args[text[at+2]-'0'])
	case 'K':
		t.print([...]string{"candidate", "committed"}[truth(t.evaluate(args[1]) != 0)])
	case 'x':
		t.exchanged(args[text[at+2]-'0'], context)
	case 'q':
		t.exchangedInQuad(args[text[at+2]-'0'], context)
	case 'f':
		t.converted(args[text[at+2]-'0'], "float", context)
	case 'T':
		t.typeName(typ)
	case 'N':
		t.integerType(typ, op.result)
	case 'S':
		t.print(t.scalarName(typ))
	case 'E':
		t.typeName(t.partType(typ, 1))
		t.print(", ")
		t.vectorName("int", t.partType(typ, 1).Count)
	case 'C':
		t.number(uint64(typ.Count))
	case 'P', 'Q':
		if typ.Width == 32 && (token == 'Q' || t.result.MathMode != MathFast) {
			t.print("precise::")
		}
	case 'L':
		t.printBuiltIn(spirv.BuiltInSubgroupLocalInvocationId)
	case 'I':
		t.printBuiltIn(spirv.BuiltInLocalInvocationIndex)
	case 'W':
		t.printBuiltIn(spirv.BuiltInSubgroupSize)
	default:
		t.operand(args[token-'0'], t.operandSign(typ, op, args), context)
	}
	return end
}
