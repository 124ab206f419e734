package msl

import (
	"math"
	"slices"
	"strconv"

	"github.com/x448/float16"

	"github.com/spv2metal/spv2metal/spirv"
)

// maxInlineConstant is the size in bytes up to which an array or struct constant is spelled out at each use.
const maxInlineConstant = 128

func (t *translator) constant(inst *spirv.Inst, context precedence) {
	typ := t.m.Type(inst.Type)
	switch inst.Op {
	case spirv.OpConstant, spirv.OpConstantTrue, spirv.OpConstantFalse:
		bits, _ := t.m.Literal(inst.Result)
		t.literal(typ, bits, context)
	case spirv.OpConstantComposite:
		if isAggregate(typ) && t.fitsTable(typ) && t.shapes[t.shapeOf(typ, packPlain, matrixLayout{})].size > maxInlineConstant {
			p := t.tablePlace(inst.Result, inst.Result)
			t.read(&p)
		} else {
			t.construct(typ, t.m.Args(inst), context)
		}
	case spirv.OpConstantCompositeReplicateEXT:
		t.replicate(typ, t.m.Args(inst)[0])
	case spirv.OpConstantNull, spirv.OpUndef:
		t.zero(typ)
	default:
		if isSpecConstant(inst.Op) {
			t.specConstant(inst)
			return
		}
		t.current = *inst
		t.refuse("this kind of value is not supported")
	}
}

func (t *translator) zero(typ *spirv.Type) {
	switch {
	case typ.Kind <= spirv.KindFloat:
		t.literal(typ, 0, precPostfix)
	case typ.Kind == spirv.KindVector || typ.Kind == spirv.KindMatrix && !isDouble(typ):
		t.typeName(typ)
		t.char('(')
		t.literal(typ, 0, precAny)
		t.char(')')
	case isAddress(typ):
		t.print("0ul")
	case typ.Kind == spirv.KindPointer:
		t.print("((")
		t.typeName(typ)
		t.print(")nullptr)")
	default:
		t.typeName(typ)
		t.print("{}")
	}
}

// literal prints a scalar of typ's component type. It always has exactly that type, so that overloads resolve.
func (t *translator) literal(typ *spirv.Type, bits uint64, context precedence) {
	switch {
	case typ.Scalar == spirv.KindBool:
		t.print(strconv.FormatBool(bits != 0))
	case typ.Scalar == spirv.KindInt:
		t.integerLiteral(bits, typ.Width, typ.Signed, context)
	case typ.Width == 64:
		t.doubleLiteral(typ, bits)
	case typ.Width == 32:
		t.floatLiteral(typ, math.Float32frombits(uint32(bits)), bits, "f", context)
	case typ.BFloat:
		t.floatLiteral(typ, math.Float32frombits(uint32(bits)<<16), bits, "bf", context)
	default:
		t.scalarName(typ)
		t.floatLiteral(typ, float16.Frombits(uint16(bits)).Float32(), bits, "h", context)
	}
}

// extend widens the low bits of an integer to 64.
func extend(bits uint64, width uint8, signed bool) uint64 {
	shift := (64 - max(width, 1)) % 64
	if signed {
		return uint64(int64(bits<<shift) >> shift)
	}
	return bits << shift >> shift
}

func (t *translator) integerLiteral(bits uint64, width uint8, signed bool, context precedence) {
	bits = extend(bits, width, signed)
	negative := signed && int64(bits) < 0
	if width != 32 {
		if typeName := t.integerName(width, signed); width < 32 {
			t.print(typeName)
		}
	}
	// The smallest value has no literal: its magnitude belongs to the next wider type.
	smallest := negative && width >= 32 && -bits == 1<<(width-1)
	parenthesized := width < 32 || smallest || negative && context > precUnary
	t.openParen(parenthesized)
	switch {
	case smallest:
		t.char('-')
		t.number(-bits - 1)
	case negative:
		t.char('-')
		t.number(-bits)
	case !signed && bits > math.MaxUint16:
		t.hexadecimal(bits)
	default:
		t.number(bits)
	}
	if width >= 32 && !signed {
		t.char('u')
	}
	if width == 64 {
		t.char('l')
	}
	if smallest {
		t.print(" - 1")
	}
	t.closeParen(parenthesized)
}

// floatLiteral prints the shortest decimal that reads back as the same bits.
func (t *translator) floatLiteral(typ *spirv.Type, f float32, bits uint64, suffix string, context precedence) {
	magnitude := math.Abs(float64(f))
	if magnitude > math.MaxFloat32 || math.IsNaN(magnitude) {
		t.nonFinite(typ, f, bits)
		return
	}
	negative := math.Signbit(float64(f))
	t.openParen(negative && context > precUnary)
	if negative {
		t.char('-')
	}
	switch {
	case magnitude < 1e7 && magnitude == float64(int32(magnitude)):
		t.number(uint64(magnitude))
		t.print(".0")
	case magnitude >= 1e-4 && magnitude < 1e7:
		t.out = strconv.AppendFloat(t.out, magnitude, 'f', -1, 32)
	default:
		t.out = strconv.AppendFloat(t.out, magnitude, 'e', -1, 32)
	}
	t.print(suffix)
	t.closeParen(negative && context > precUnary)
}

// nonFinite prints an infinity or a NaN. Fast math may assume that there are none, so it is turned down.
func (t *translator) nonFinite(typ *spirv.Type, f float32, bits uint64) {
	t.needMath(MathRelaxed)
	switch scalar := t.scalarName(typ); {
	case f > 0:
		t.prints(scalar, "(INFINITY)")
	case f < 0:
		t.prints(scalar, "(-INFINITY)")
	default:
		t.prints("as_type<", scalar, ">(")
		t.integerLiteral(bits, typ.Width, false, precAny)
		t.char(')')
	}
}

// fitsTable reports whether a type may be in constant memory. A cooperative matrix has no layout.
func (t *translator) fitsTable(typ *spirv.Type) bool {
	if !t.hasCooperativeMatrices {
		return true
	}
	typ = t.innermost(typ)
	return typ.Kind != spirv.KindCooperativeMatrix &&
		!slices.ContainsFunc(typ.Members, func(m spirv.Member) bool { return !t.fitsTable(t.m.Type(m.Type)) })
}

// tablePlace returns a constant array or struct as constant memory, where indexing it copies nothing.
func (t *translator) tablePlace(constant, namesake spirv.ID) place {
	typ, v := t.m.Type(constant), &t.values[constant]
	shape := t.shapeOf(typ, packPlain, matrixLayout{})
	if v.name.empty() {
		v.name = t.claimID(scopeType, namesake)
		a := t.beginDeclaration()
		t.print("constant ")
		t.declarator(shape, v.name)
		t.print(" = ")
		t.tableInitializer(constant)
		t.end()
		t.endDeclaration(a)
	}
	return place{root: v.name, first: len(t.links), typ: typ.ID, space: spaceConstant, shape: shape}
}

func (t *translator) tableInitializer(id spirv.ID) {
	inst, typ := t.m.Def(id), t.m.Type(id)
	switch {
	case typ.Scalar == spirv.KindBool:
		t.vectorName("ushort", typ.Count)
		t.parenthesized(id)
	case !isAggregate(typ) && typ.Kind != spirv.KindMatrix:
		t.expr(id, precAny)
	case inst.Op == spirv.OpConstantNull || inst.Op == spirv.OpUndef:
		t.print("{}")
	default:
		t.char('{')
		parts, line := t.m.Args(inst), len(t.out)
		for i := range t.partCount(typ) {
			if t.comma(int(i)); len(t.out)-line > tableLineLength {
				t.out = append(t.out[:len(t.out)-1], "\n    "...)
				line = len(t.out)
			}
			t.tableInitializer(parts[min(int(i), len(parts)-1)])
			t.checkOutputSize()
		}
		t.char('}')
	}
}

const tableLineLength = 96
