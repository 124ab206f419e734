package randspv

import "github.com/spv2metal/spv2metal/spirv"

// layoutRule is a way to choose offsets and strides.
type layoutRule int

const (
	std140 layoutRule = iota
	std430
	scalarLayout
	scattered // scalar alignment, with gaps and with members in any order
	layoutRules
)

// memoryType is a type with a layout.
type memoryType struct {
	*typ
	size, align int
	// matrixStride and rowMajor decorate the nearest enclosing member.
	matrixStride int
	rowMajor     bool
	floats       []floatField
}

// floatField is the place of one float in a memoryType.
type floatField struct{ offset, width int }

func (m *memoryType) include(part memoryType, offset int) {
	for _, field := range part.floats {
		m.floats = append(m.floats, floatField{offset + field.offset, field.width})
	}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

func (g *generator) layOut(t *typ, rule layoutRule) memoryType {
	switch t.kind {
	case spirv.KindMatrix:
		return g.layOutMatrix(t, rule)
	case spirv.KindArray:
		m := g.layOutArray(g.layOut(t.parts[0], rule), len(t.parts), rule, false)
		m.plain = t
		return m
	case spirv.KindStruct:
		return g.layOutStruct(t, rule)
	}
	bytes := t.width / 8
	m := memoryType{typ: t, size: bytes * t.lanes(), align: bytes}
	if rule <= std430 {
		m.align *= [...]int{1: 1, 2: 2, 3: 4, 4: 4}[t.lanes()]
	}
	for i := 0; i < t.lanes() && t.scalar.kind == spirv.KindFloat; i++ {
		m.floats = append(m.floats, floatField{i * bytes, t.width})
	}
	return m
}

// gap returns the bytes to waste before something of that alignment.
func (g *generator) gap(rule layoutRule, align int) int {
	if rule != scattered {
		return 0
	}
	return align * oneOf(g, 0, 0, 1, 2, 5)
}

// repeat lays out count copies of element, and returns their stride.
func (g *generator) repeat(element memoryType, count int, rule layoutRule) (m memoryType, stride int) {
	m = memoryType{align: element.align, matrixStride: element.matrixStride, rowMajor: element.rowMajor}
	if rule == std140 {
		m.align = roundUp(m.align, 16)
	}
	stride = roundUp(element.size, m.align) + g.gap(rule, m.align)
	m.size = stride * count
	for i := range count {
		m.include(element, i*stride)
	}
	return m, stride
}

func (g *generator) layOutMatrix(t *typ, rule layoutRule) memoryType {
	rowMajor := g.oneIn(2)
	line, lines := t.parts[0], len(t.parts)
	if rowMajor {
		line, lines = g.vector(t.scalar, lines), line.lanes()
	}
	m, stride := g.repeat(g.layOut(line, rule), lines, rule)
	m.typ, m.matrixStride, m.rowMajor = t, stride, rowMajor
	return m
}

func (g *generator) layOutArray(element memoryType, count int, rule layoutRule, runtime bool) memoryType {
	m, stride := g.repeat(element, count, rule)
	if runtime {
		m.typ = g.runtimeArray(element.typ)
	} else {
		m.typ = g.array(element.typ, count)
	}
	g.decorate(m.id, spirv.DecorationArrayStride, uint32(stride))
	return m
}

func (g *generator) layOutStruct(t *typ, rule layoutRule) memoryType {
	members := make([]memoryType, len(t.parts))
	types := make([]*typ, len(t.parts))
	order := make([]int, len(t.parts))
	for i, part := range t.parts {
		members[i] = g.layOut(part, rule)
		types[i], order[i] = members[i].typ, i
	}
	if rule == scattered && g.oneIn(2) {
		order = g.Perm(len(order))
	}
	m := memoryType{typ: g.structure(types...), align: 1}
	m.plain = t
	g.nameStruct(m.typ)
	if rule == std140 {
		m.align = 16
	}
	for _, i := range order {
		member := members[i]
		offset := roundUp(m.size, member.align) + g.gap(rule, member.align)
		g.placeMember(m.typ, i, member, offset)
		m.include(member, offset)
		m.size, m.align = offset+member.size, max(m.align, member.align)
	}
	m.size = roundUp(m.size, m.align)
	return m
}

func (b *builder) placeMember(owner *typ, index int, member memoryType, offset int) {
	b.decorateMember(owner, index, spirv.DecorationOffset, uint32(offset))
	if member.matrixStride == 0 {
		return
	}
	b.decorateMember(owner, index, spirv.DecorationMatrixStride, uint32(member.matrixStride))
	if member.rowMajor {
		b.decorateMember(owner, index, spirv.DecorationRowMajor)
	} else {
		b.decorateMember(owner, index, spirv.DecorationColMajor)
	}
}
