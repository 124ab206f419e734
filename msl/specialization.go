package msl

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// specialization gives each SpecId one way to be set. A function constant cannot size an array, so an id that does
// is wholly a macro. Constants that share an id each keep their own default.
type specialization struct {
	sources   []spirv.ID // for each of Result.Constants, the constant that gave it its type
	announced []bool     // whether its function constant is declared
	evaluated map[constantComponent]uint64
	settable  map[spirv.ID]bool

	workgroupSize spirv.ID // the constant that is decorated as that built-in
}

func (s *specialization) reset() {
	clear(s.evaluated)
	clear(s.settable)
	s.sources = s.sources[:0]
	s.workgroupSize = 0
}

const macroPrefix = "SPIRV_CROSS_CONSTANT_ID_"

func isSpecConstant(op spirv.Op) bool {
	return op >= spirv.OpSpecConstantTrue && op <= spirv.OpSpecConstantOp || op == spirv.OpSpecConstantCompositeReplicateEXT
}

func (t *translator) planSpecialization() {
	if !t.hasSpecialConstants {
		return
	}
	for i := range t.m.Globals {
		switch inst := &t.m.Globals[i]; inst.Op {
		case spirv.OpTypeArray:
			array := t.m.Type(inst.Result)
			t.markSizing(array.Length)
			if array.Stride != 0 && t.m.Def(array.Length).Op != spirv.OpConstant {
				t.reflectLength(array)
			}
		case spirv.OpTypeCooperativeMatrixKHR:
			rows, columns := t.cooperativeSize(t.m.Type(inst.Result))
			t.markSizing(rows)
			t.markSizing(columns)
		case spirv.OpSpecConstant, spirv.OpSpecConstantTrue, spirv.OpSpecConstantFalse:
			if _, settable := t.settableID(inst.Result); settable {
				reuse.Push(&t.sources, inst.Result)
			}
		case spirv.OpConstantComposite, spirv.OpSpecConstantComposite:
			if t.m.HasDecorations(inst.Result) && t.m.Decorated(inst.Result, spirv.DecorationBuiltIn) {
				t.workgroupSize = inst.Result
			}
		}
	}
	if t.addedGlobal(addedTiles).used {
		t.markThreadgroupSizes()
	}
	if len(t.sources) > 0 {
		t.reflectConstants()
	}
}

func (t *translator) reflectLength(array *spirv.Type) {
	if t.result.ArrayLengths == nil {
		t.result.ArrayLengths = make(map[spirv.ID]uint32)
	}
	t.result.ArrayLengths[array.ID] = uint32(t.evaluate(array.Length))
}

// pinLength stops the compilation if the host's macros make an array's length fail that comparison with the length
// that its slots or locations were assigned for.
func (t *translator) pinLength(array *spirv.Type, comparison string) {
	if array.Kind != spirv.KindArray || !t.isSettable(array.Length) ||
		!t.claimOnce(t.keep(t.str(t.numbered("spv_length", array.Length)), comparison)) {
		return
	}
	a := t.beginDeclaration()
	t.print("static_assert(")
	t.arrayLength(array)
	t.around(comparison, t.partCount(array), ", \"this length decides slots or locations: it must be fixed when translating\");\n")
	t.endDeclaration(a)
}

// settableID returns a constant's SpecId, unless it has none or the options fix it.
func (t *translator) settableID(constant spirv.ID) (id uint32, ok bool) {
	id, ok = t.m.Decoration(constant, spirv.DecorationSpecId)
	_, fixed := t.options.Spec[id]
	return id, ok && !fixed
}

func (t *translator) reflectConstants() {
	specID := func(constant spirv.ID) uint32 {
		id, _ := t.m.Decoration(constant, spirv.DecorationSpecId)
		return id
	}
	slices.SortStableFunc(t.sources, func(a, b spirv.ID) int { return cmp.Compare(specID(a), specID(b)) })
	constants, sources := make([]Constant, 0, len(t.sources)), t.sources[:0]
	for _, source := range t.sources {
		id := specID(source)
		if len(constants) == 0 || constants[len(constants)-1].ID != id {
			bits, _ := t.m.SpecDefault(source)
			constants = append(constants, Constant{ID: id, Type: spellScalar(t.m.Type(source)), Default: bits})
			sources = append(sources, source)
		}
		c := &constants[len(constants)-1]
		c.Name = cmp.Or(c.Name, t.m.Name(source))
		if c.Macro == "" && (t.values[source].is(traitSizing) || id > maxFunctionConstant) {
			c.Macro = macroPrefix + strconv.FormatUint(uint64(id), 10)
		}
	}
	t.result.Constants, t.sources = constants, sources
	reuse.Zero(&t.announced, len(constants))
}

const maxFunctionConstant = 65535

// markSizing notes that C++ must know a constant, and so all that it is computed from, when it compiles.
func (t *translator) markSizing(id spirv.ID) {
	v, inst := &t.values[id], t.m.Def(id)
	if v.is(traitSizing) {
		return
	}
	v.traits |= traitSizing
	t.eachConstantOperand(inst, t.markSizing)
}

// isSettable reports whether the host can still change a constant, directly or through others.
func (t *translator) isSettable(id spirv.ID) bool {
	if len(t.sources) == 0 || t.m.Def(id).Op == spirv.OpConstant {
		return false
	}
	settable, known := t.settable[id]
	if !known {
		_, settable = t.settableID(id)
		t.eachConstantOperand(t.m.Def(id), func(operand spirv.ID) { settable = settable || t.isSettable(operand) })
		if t.settable == nil {
			t.settable = make(map[spirv.ID]bool)
		}
		t.settable[id] = settable
	}
	return settable
}

// eachConstantOperand visits what the text of a constant mentions.
func (t *translator) eachConstantOperand(inst *spirv.Inst, visit func(spirv.ID)) {
	args := t.m.Args(inst)
	if inst.Op == spirv.OpSpecConstantOp && spirv.Op(args[0]) == spirv.OpCompositeExtract {
		part, _ := t.foldExtract(args[1], args[2:])
		visit(part)
		return
	}
	for i, id := range args {
		if inst.IsValue(i) {
			visit(id)
		}
	}
}

func (t *translator) specConstant(inst *spirv.Inst) {
	v := &t.values[inst.Result]
	if !v.is(traitDeclared) {
		outer := t.current
		t.current = *inst
		t.declareSpecConstant(inst)
		t.current = outer
	}
	t.name(v.name)
	if v.is(traitComputed) {
		t.print("()")
	}
}

func (t *translator) declareSpecConstant(inst *spirv.Inst) {
	v := &t.values[inst.Result]
	v.traits |= traitDeclared
	v.name = t.claimID(scopeType, inst.Result)
	a := t.beginDeclaration()
	if id, settable := t.settableID(inst.Result); settable {
		t.declareSettable(inst, id)
	} else if v.is(traitSizing) && t.isExtractedScalar(inst) {
		t.beginConstant(inst.Result)
		t.constantComponent(inst.Result, 0)
		t.end()
	} else if t.needsFunction(inst) {
		v.traits |= traitComputed
		t.declareComputed(inst)
	} else {
		t.beginConstant(inst.Result)
		t.specValue(inst)
		t.end()
	}
	t.endDeclaration(a)
}

func (t *translator) beginConstant(id spirv.ID) {
	t.print("constant ")
	t.typeName(t.m.Type(id))
	t.char(' ')
	t.valueName(id)
	t.print(" = ")
}

// needsFunction reports whether a constant is more than a file-scope initializer may compute from function constants.
func (t *translator) needsFunction(inst *spirv.Inst) bool {
	typ := t.m.Type(inst.Type)
	needed := typ.Kind > spirv.KindVector
	if inst.Op == spirv.OpSpecConstantOp {
		op := row(operations[:], t.m.Args(inst)[0])
		callsHelper := op.text != "" && op.text[0] == '@' || isDouble(typ) || isDouble(t.m.Type(t.m.Args(inst)[1]))
		needed = typ.Kind >= spirv.KindVector || callsHelper && !t.values[inst.Result].is(traitSizing)
	}
	t.eachConstantOperand(inst, func(id spirv.ID) {
		mark := len(t.out)
		t.expr(id, precAny) // declares it, which settles whether it is computed
		t.out = t.out[:mark]
		needed = needed || t.values[id].is(traitComputed) || isAggregate(t.m.Type(id))
	})
	if needed && t.values[inst.Result].is(traitSizing) && typ.Kind < spirv.KindVector {
		t.refuse("an array's length is computed through a composite, which C++ cannot do when it compiles")
	}
	return needed
}

func (t *translator) declareComputed(inst *spirv.Inst) {
	typ, args := t.m.Type(inst.Type), t.m.Args(inst)
	t.print(privateFunction)
	t.typeName(typ)
	t.char(' ')
	t.valueName(inst.Result)
	t.print("()")
	t.openBrace()
	t.begin()
	if inst.Op == spirv.OpSpecConstantOp && spirv.Op(args[0]) == spirv.OpCompositeInsert {
		t.typeName(typ)
		t.print(" _result")
		t.assign(args[2])
		t.begin()
		t.print("_result")
		t.path(typ, args[3:])
		t.assign(args[1])
		t.statement("return _result")
	} else {
		t.print("return ")
		t.specValue(inst)
		t.end()
	}
	t.closeBlock()
}

func (t *translator) specValue(inst *spirv.Inst) {
	typ, args := t.m.Type(inst.Type), t.m.Args(inst)
	switch inst.Op {
	case spirv.OpSpecConstantComposite:
		t.construct(typ, args, precAny)
	case spirv.OpSpecConstantCompositeReplicateEXT:
		t.replicate(typ, args[0])
	case spirv.OpSpecConstantOp:
		inner := *inst
		inner.Op = spirv.Op(args[0])
		op := t.operation(&inner)
		if op.class != classPure {
			t.refuse("%v is not supported on constants", inner.Op)
		}
		t.apply(&inner, op, args[1:], precAny)
	default:
		t.literal(typ, t.evaluate(inst.Result), precAny)
	}
}

func (t *translator) declareSettable(inst *spirv.Inst, id uint32) {
	index, _ := slices.BinarySearchFunc(t.result.Constants, id, func(c Constant, id uint32) int { return cmp.Compare(c.ID, id) })
	typ, given := t.m.Type(inst.Type), t.m.Type(t.sources[index])
	if macro := t.result.Constants[index].Macro; macro != "" {
		t.prints("#ifdef ", macro, "\n")
		t.beginConstant(inst.Result)
		t.reinterpreted(typ, given, t.keep(spellScalar(given), "(", macro, ")"))
		t.print(";\n#else\n")
		t.beginConstant(inst.Result)
		t.specValue(inst)
		t.print(";\n#endif\n")
		return
	}
	source := t.numbered("spv_constant", id)
	if !t.announced[index] {
		t.announced[index] = true
		t.require(since{Version12, Version12}, "a function constant")
		t.prints("constant ", t.scalarName(given), " ", t.str(source))
		t.around(" [[function_constant(", id, ")]];\n")
	}
	t.beginConstant(inst.Result)
	t.prints("is_function_constant_defined(", t.str(source), ") ? ")
	t.reinterpreted(typ, given, source)
	t.print(" : ")
	t.specValue(inst)
	t.end()
}

// reinterpreted prints the host's value for a SpecId as the type of one constant that has that id.
func (t *translator) reinterpreted(typ, given *spirv.Type, source name) {
	switch {
	case typ == given:
		t.name(source)
		return
	case typ.Width == given.Width && typ.Scalar != given.Scalar:
		t.prints("as_type<", t.scalarName(typ), ">")
	default:
		t.print(t.scalarName(typ))
	}
	t.prints("(", t.str(source), ")")
}
