package msl

import "github.com/spv2metal/spv2metal/spirv"

// beginConstruct prints a type and its opening bracket, and returns the closing one.
func (t *translator) beginConstruct(typ *spirv.Type) (closing byte) {
	t.typeName(typ)
	if isAggregate(typ) || typ.Kind == spirv.KindMatrix && isDouble(typ) {
		t.char('{')
		return '}'
	}
	t.char('(')
	return ')'
}

func isSplat(parts []uint32) bool {
	for _, part := range parts[1:] {
		if part != parts[0] {
			return false
		}
	}
	return true
}

// componentOf returns the vector and the index that a value was extracted from, if it was.
func (t *translator) componentOf(id spirv.ID) (vector spirv.ID, component uint32) {
	v := &t.values[id]
	return v.vector, uint32(v.component)
}

// swizzleRun counts the leading parts that are components of one vector. Compilers spell vec4(v, 1) that way.
func (t *translator) swizzleRun(parts []uint32) (vector spirv.ID, length int) {
	vector, _ = t.componentOf(parts[0])
	for length = 1; vector != 0 && length < len(parts); length++ {
		if next, _ := t.componentOf(parts[length]); next != vector {
			break
		}
	}
	return vector, length
}

func (t *translator) construct(typ *spirv.Type, parts []uint32, context precedence) {
	if typ.Kind == spirv.KindCooperativeMatrix {
		t.replicate(typ, parts[0])
		return
	}
	if typ.Kind != spirv.KindVector {
		if rows, ok := t.transposedRows(typ, parts); ok {
			t.transposed(typ, rows[:t.rows(typ)])
			return
		}
		closing := t.beginConstruct(typ)
		for i, part := range parts {
			t.comma(i)
			t.expr(part, precAny)
		}
		t.char(closing)
		return
	}
	if _, length := t.swizzleRun(parts); length == int(typ.Count) {
		t.vectorParts(parts, context)
		return
	}
	if isSplat(parts) && len(parts) == int(typ.Count) {
		parts = parts[:1]
	}
	t.typeName(typ)
	t.char('(')
	t.vectorParts(parts, precAny)
	t.char(')')
}

// transposedRows returns the vectors whose components a matrix is gathered from, if they are its rows. Slang spells
// each load of a matrix that way.
func (t *translator) transposedRows(matrix *spirv.Type, columns []uint32) (rows [4]spirv.ID, ok bool) {
	if matrix.Kind != spirv.KindMatrix || isDouble(matrix) {
		return rows, false
	}
	count := int(t.rows(matrix))
	for c, column := range columns {
		inst := t.m.Def(column)
		parts := t.m.Args(inst)
		if inst.Op != spirv.OpCompositeConstruct || len(parts) != count {
			return rows, false
		}
		for r, part := range parts {
			vector, component := t.componentOf(part)
			if c == 0 && vector != 0 && t.m.Type(vector).Count == matrix.Count {
				rows[r] = vector
			}
			if vector == 0 || vector != rows[r] || int(component) != c {
				return rows, false
			}
		}
	}
	return rows, true
}

func (t *translator) transposed(matrix *spirv.Type, rows []spirv.ID) {
	t.print("metal::transpose(")
	t.matrixName(matrix, uint32(len(rows)), matrix.Count)
	t.char('(')
	for i, row := range rows {
		t.comma(i)
		t.expr(row, precAny)
	}
	t.print("))")
}

func (t *translator) vectorParts(parts []uint32, context precedence) {
	for list := len(t.out); len(parts) > 0; {
		t.listComma(list)
		vector, length := t.swizzleRun(parts)
		if length == 1 {
			t.expr(parts[0], context)
		} else {
			var components [4]uint32
			for i := range length {
				_, components[i] = t.componentOf(parts[i])
			}
			t.swizzle(vector, components[:length], 0, context)
		}
		parts = parts[length:]
	}
}

// undefinedComponent is OpVectorShuffle's way of not caring.
const undefinedComponent = 0xFFFFFFFF

// swizzle prints components of a vector, each given as its index plus base.
func (t *translator) swizzle(vector spirv.ID, components []uint32, base uint32, context precedence) {
	whole := len(components) == int(t.m.Type(vector).Count)
	for i, component := range components {
		whole = whole && (component-base == uint32(i) || component == undefinedComponent)
	}
	if whole {
		t.expr(vector, context)
		return
	}
	t.expr(vector, precPostfix)
	t.char('.')
	for _, component := range components {
		if component == undefinedComponent {
			component = base
		}
		t.char(componentNames[component-base])
	}
}

// shuffleRun counts the leading components that come from one operand of OpVectorShuffle.
func (t *translator) shuffleRun(args, components []uint32) (vector spirv.ID, base uint32, length int) {
	vector = args[0]
	second := t.m.Type(vector).Count
	fromSecond := components[0] >= second && components[0] != undefinedComponent
	if fromSecond {
		vector, base = args[1], second
	}
	for length = 1; length < len(components); length++ {
		if next := components[length]; next != undefinedComponent && (next >= second) != fromSecond {
			break
		}
	}
	return vector, base, length
}

func (t *translator) shuffle(typ *spirv.Type, args []uint32, context precedence) {
	rest := args[2:]
	if vector, base, length := t.shuffleRun(args, rest); length == len(rest) {
		t.swizzle(vector, rest, base, context)
		return
	}
	t.typeName(typ)
	t.char('(')
	for list := len(t.out); len(rest) > 0; {
		t.listComma(list)
		vector, base, length := t.shuffleRun(args, rest)
		t.swizzle(vector, rest[:length], base, precAny)
		rest = rest[length:]
	}
	t.char(')')
}

// replicate prints a composite whose parts are all one named value or constant.
func (t *translator) replicate(typ *spirv.Type, part spirv.ID) {
	switch typ.Kind {
	case spirv.KindVector:
		t.typeName(typ)
		t.parenthesized(part)
	case spirv.KindArray, spirv.KindCooperativeMatrix:
		t.helper("replicate")
		t.char('<')
		t.arrayLength(typ)
		t.char('>')
		t.parenthesized(part)
	default:
		closing := t.beginConstruct(typ)
		for i := range t.partCount(typ) {
			t.comma(int(i))
			t.expr(part, precAny)
		}
		t.char(closing)
	}
}

// extract prints one part of a composite. It reads only that part if the composite is still in memory.
func (t *translator) extract(composite spirv.ID, path []uint32, typ *spirv.Type, context precedence) {
	composite, path = t.foldExtract(composite, path)
	if len(path) == 0 {
		t.expr(composite, context)
		return
	}
	if op := t.m.Def(composite).Op; op == spirv.OpConstantNull || op == spirv.OpUndef {
		t.zero(typ)
		return
	}
	if p, ok := t.loadedPlace(composite); ok {
		for _, i := range path {
			t.descend(&p, index{literal: i})
		}
		closing := t.beginConvert(typ, t.m.Type(p.typ))
		t.read(&p)
		t.print(closing)
		return
	}
	t.expr(composite, precPostfix)
	t.path(t.m.Type(composite), path)
}

// foldExtract follows a path into constants for as long as it can.
func (t *translator) foldExtract(composite spirv.ID, path []uint32) (spirv.ID, []uint32) {
	for ; len(path) > 0; path = path[1:] {
		switch inst := t.m.Def(composite); inst.Op {
		case spirv.OpConstantComposite, spirv.OpSpecConstantComposite:
			parts := t.m.Args(inst) // a cooperative matrix has one for all its elements
			composite = parts[min(int(path[0]), len(parts)-1)]
		case spirv.OpConstantCompositeReplicateEXT, spirv.OpSpecConstantCompositeReplicateEXT:
			composite = t.m.Args(inst)[0]
		default:
			return composite, path
		}
	}
	return composite, path
}

// loadedPlace returns the memory that a composite would be read from at this very point.
func (t *translator) loadedPlace(id spirv.ID) (p place, ok bool) {
	if form := t.values[id].form; form != formInlined && form != formAlias {
		return p, false
	}
	inst := t.m.Def(id)
	args := t.m.Args(inst)
	switch inst.Op {
	case spirv.OpLoad:
		return t.place(args[0]), true
	case spirv.OpCopyLogical:
		return t.loadedPlace(args[0])
	case spirv.OpCompositeExtract:
		if p, ok = t.loadedPlace(args[0]); ok {
			for _, i := range args[1:] {
				t.descend(&p, index{literal: i})
			}
		}
	}
	return p, ok
}

func (t *translator) path(typ *spirv.Type, path []uint32) {
	for _, i := range path {
		t.partSuffix(typ, index{literal: i})
		typ = t.partType(typ, i)
	}
}
