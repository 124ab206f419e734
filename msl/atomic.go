package msl

import (
	"strings"

	"github.com/spv2metal/spv2metal/spirv"
)

func (t *translator) scanAtomic(inst *spirv.Inst, args []uint32) {
	if inst.Op != spirv.OpAtomicLoad {
		t.scanWrite(args[0])
	}
	t.scanSemantics(args[1], args[2])
	t.hasAtomicPayload = t.hasAtomicPayload || t.m.Type(args[0]).Storage == spirv.StorageClassTaskPayloadWorkgroupEXT
	if t.m.Type(args[0]).Storage == spirv.StorageClassImage {
		t.markImage(args[0], traitTexelRead|traitTexelWritten)
	}
}

// atomic prints a relaxed atomic, which is all that Metal has, between the fences that its semantics ask for.
func (t *translator) atomic(inst *spirv.Inst, op *operation, args []uint32) {
	semantics := t.semanticsOf(args[2])
	if semantics&releases != 0 && semantics&anyMemory != 0 {
		t.fence(args[1], semantics)
	}
	typ := t.m.Type(t.m.Type(args[0]).Elem)
	kept := t.values[inst.Result].form != formUnused
	a := atomicAccess{inst: inst, verb: op.text, args: args, typ: typ, sign: op.operands, kept: kept}
	outside := t.atomicOutside(&a)
	t.beginResult(inst.Result)
	if inst.Op != spirv.OpAtomicLoad && t.tracksDiscard && t.pointsToSharedMemory(args[0]) {
		t.skipAtomicIf(&a, "spv_discarded")
	}
	if !outside.empty() {
		t.skipAtomicIf(&a, t.str(outside))
	}
	if a.sign == anySign {
		a.sign = signOf(typ)
	}
	switch {
	case t.m.Type(args[0]).Storage == spirv.StorageClassImage:
		t.texelAtomic(&a)
	case typ.Width == 64:
		t.wideAtomic(&a)
	case typ.Width != 32 || typ.Count != 1:
		t.refuse("Metal has no atomics on vectors or %d-bit values", typ.Width)
	case typ.Kind == spirv.KindFloat:
		t.floatAtomic(&a)
	default:
		t.integerAtomic(&a)
	}
	t.end()
	if semantics&acquires != 0 && semantics&anyMemory != 0 {
		t.fence(args[1], semantics)
	}
}

type atomicAccess struct {
	inst   *spirv.Inst
	verb   string // in Metal's function names; empty for compare-and-exchange
	args   []uint32
	typ    *spirv.Type
	sign   sign
	kept   bool // the result is used
	cursor name // under bounds checks, the variable that holds its place in a buffer
}

func (t *translator) skipAtomicIf(a *atomicAccess, condition string) {
	if !a.kept {
		t.prints("if (!", condition, ") ")
		return
	}
	t.prints(condition, " ? ")
	t.zero(a.typ)
	t.print(" : ")
}

// beginAtomicResult converts the result back if the opcode's sign is not the type's.
func (t *translator) beginAtomicResult(a *atomicAccess) (converts bool) {
	if converts = a.kept && a.sign != signOf(a.typ); converts {
		t.typeName(a.typ)
		t.char('(')
	}
	return converts
}

func (t *translator) atomicPointer(a *atomicAccess, scalar string) {
	if !a.cursor.empty() {
		t.prints("(device metal::atomic_", scalar, "*)(", t.str(a.cursor), ".bytes + ", t.str(a.cursor), ".offset)")
		return
	}
	p := t.place(a.args[0])
	t.makeAddressable(&p)
	t.char('(')
	switch {
	case p.space.isDevice():
		t.space(min(max(p.space, spaceDevice), spaceCoherent))
	case p.space == spaceThreadgroup:
		t.space(p.space)
	default:
		t.refuse("Metal has atomics only in device and threadgroup memory")
	}
	t.prints("metal::atomic_", scalar, "*)&")
	t.lvalue(&p)
}

// atomicOperand prints the value that is stored or combined.
func (t *translator) atomicOperand(a *atomicAccess) {
	switch a.inst.Op {
	case spirv.OpAtomicIIncrement, spirv.OpAtomicIDecrement:
		t.literal(a.typ, 1, precAny)
	case spirv.OpAtomicCompareExchange:
		t.operand(a.args[4], a.sign, precAny)
		t.print(", ")
		t.operand(a.args[5], a.sign, precAny)
	default:
		t.operand(a.args[3], a.sign, precAny)
	}
}

const relaxedOrder = ", metal::memory_order_relaxed)"

func (t *translator) atomicCall(a *atomicAccess, scalar string) {
	t.prints("metal::atomic_", a.verb, "_explicit(")
	t.atomicPointer(a, scalar)
	if a.inst.Op != spirv.OpAtomicLoad {
		t.print(", ")
		if a.typ.Kind == spirv.KindFloat && scalar == "uint" {
			t.print("as_type<uint>")
			t.parenthesized(a.args[3])
		} else {
			t.atomicOperand(a)
		}
	}
	t.print(relaxedOrder)
}

func (t *translator) integerAtomic(a *atomicAccess) {
	scalar := t.integerName(32, a.sign == signed)
	converts := t.beginAtomicResult(a)
	if a.verb != "" {
		t.atomicCall(a, scalar)
	} else {
		t.helper("compare_exchange")
		t.char('(')
		t.atomicPointer(a, scalar)
		t.print(", ")
		t.atomicOperand(a)
		t.char(')')
	}
	t.closeParen(converts)
}

func (t *translator) floatAtomic(a *atomicAccess) {
	combiner, combines := strings.CutPrefix(a.verb, "fetch_")
	switch {
	case !combines:
		if a.kept {
			t.print("as_type<float>")
		}
		t.openParen(a.kept)
		t.atomicCall(a, "uint")
		t.closeParen(a.kept)
	case combiner == "add" && t.pointsToSharedMemory(a.args[0]):
		t.require(since{Version30, Version30}, "a float atomic")
		t.atomicCall(a, "float")
	default:
		t.helper("atomic_float")
		t.char('<')
		t.helper(strings.Replace(combiner, "add", "sum", 1))
		t.print(">(")
		t.atomicPointer(a, "uint")
		t.print(", ")
		t.atomicOperand(a)
		t.char(')')
	}
}

func (t *translator) checkWideAtomic(a *atomicAccess) {
	switch {
	case a.inst.Op != spirv.OpAtomicUMin && a.inst.Op != spirv.OpAtomicUMax:
		t.refuse("Metal's only 64-bit atomics are unsigned minimum and maximum")
	case a.kept:
		t.refuse("Metal's 64-bit atomics do not return the old value")
	case !t.pointsToSharedMemory(a.args[0]):
		t.refuse("Metal has no 64-bit atomics in threadgroup memory")
	}
	a.verb = strings.TrimPrefix(a.verb, "fetch_")
}

func (t *translator) wideAtomic(a *atomicAccess) {
	t.checkWideAtomic(a)
	t.require(since{Version24, Version24}, "a 64-bit atomic")
	t.atomicCall(a, "ulong")
}

// texelOf returns the image and the coordinate that a pointer to a texel names.
func (t *translator) texelOf(pointer spirv.ID) imageAccess {
	texel := t.m.Def(pointer)
	for texel.Op == spirv.OpCopyObject {
		texel = t.m.Def(t.m.Args(texel)[0])
	}
	if texel.Op != spirv.OpImageTexelPointer {
		t.refuse("a pointer to a texel cannot be passed or selected")
	}
	return t.newAccess(t.m.Args(texel)[0], t.m.Args(texel)[1])
}

func (t *translator) texelAtomic(a *atomicAccess) {
	access := t.texelOf(a.args[0])
	t.checkTexelAtomic(a, &access)
	if a.verb == "" {
		t.helper("texel_compare_exchange")
		t.char('(')
		t.texture(access.image)
		t.print(", ")
		t.atomicOperand(a)
		t.print(", ")
		t.texelCoordinates(&access)
		t.char(')')
		return
	}
	operand := func() {
		t.vectorName(t.scalarName(a.typ), 4)
		t.char('(')
		t.atomicOperand(a)
		t.char(')')
	}
	t.texture(access.image)
	t.prints(".atomic_", a.verb, "(")
	if a.inst.Op == spirv.OpAtomicStore {
		operand()
		t.print(", ")
	}
	t.texelCoordinates(&access)
	if a.inst.Op != spirv.OpAtomicStore && a.inst.Op != spirv.OpAtomicLoad {
		t.print(", ")
		operand()
	}
	t.char(')')
	if a.kept {
		t.print(".x")
	}
}

func (t *translator) checkTexelAtomic(a *atomicAccess, access *imageAccess) {
	switch {
	case a.typ.Kind != spirv.KindInt:
		t.refuse("Metal has no float atomics on textures")
	case access.Multisampled:
		t.refuse("Metal has no atomics on multisampled textures")
	case a.sign != signOf(a.typ):
		t.refuse("a texture's atomic minimum and maximum follow the sign of its format, and this one does not")
	case a.typ.Width == 64:
		t.checkWideAtomic(a)
	}
	t.require(since{Version31, Version31}, "a texture atomic")
	if access.Dim == spirv.DimCube {
		t.require(since{Version40, Version40}, "an atomic on a cube texture")
	}
}
