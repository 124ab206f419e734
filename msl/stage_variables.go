package msl

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// stageStruct is the struct of an entry point's inputs or of its outputs, while it is being declared.
type stageStruct struct {
	variable    string // "in." or "out."
	isOutput    bool
	isPrimitive bool // it holds what a mesh shader says of each primitive
	reflected   *[]StageVariable
	clipper     clipper
	members     int
}

// Metal's limits on the indices in attribute(N) and color(N).
const (
	maxVertexAttributes = 31
	maxColorAttachments = 8
)

func (t *translator) bindInputs() {
	leaves := t.collectLeaves(spirv.StorageClassInput)
	t.stage.perSample = slices.ContainsFunc(leaves, func(l leaf) bool {
		return l.sample || l.isBuiltIn && (l.builtIn == spirv.BuiltInSampleId || l.builtIn == spirv.BuiltInSamplePosition)
	})
	in := stageStruct{variable: "in.", reflected: &t.stage.entry.info.Inputs}
	if structName := t.declareStageStruct(&in, "_in", leaves); in.members > 0 {
		// Built-ins may have added parameters, and this one reads best first.
		earlier := t.keep(asString(t.stage.parameters))
		t.stage.parameters = t.stage.parameters[:0]
		a := t.beginParameter()
		t.stage.inputs = structName
		t.name(structName)
		t.endParameter(a, t.keep("in"), "stage_in")
		t.stage.parameters = append(t.stage.parameters, t.spelling(earlier)...)
	}
}

// bindOutputs returns the name of the struct that the function returns.
func (t *translator) bindOutputs() name {
	leaves := t.collectLeaves(spirv.StorageClassOutput)
	out := stageStruct{variable: "out.", isOutput: true, reflected: &t.stage.entry.info.Outputs}
	structName := t.declareStageStruct(&out, "_out", leaves)
	t.stage.returnsOutputs = out.members > 0
	return structName
}

func (t *translator) declareStageStruct(s *stageStruct, suffix string, leaves []leaf) name {
	stage := t.stage.entry.info.Stage
	if len(leaves) == 0 && (stage != Mesh || !s.isOutput || s.isPrimitive) {
		return name{}
	}
	if stage != Vertex || s.isOutput {
		t.checkOverlaps(leaves)
	}
	s.clipper = t.countDistances(leaves)
	if *s.reflected == nil {
		*s.reflected = t.stageVariables.Take(len(leaves))[:0]
	}
	structName := t.claim(scopeType, t.str(t.stage.entry.name), suffix)
	a := t.beginStruct(structName)
	for len(leaves) > 0 {
		t.current = *t.m.Def(leaves[0].holder.variable)
		count := 1
		switch {
		case leaves[0].isBuiltIn:
			t.bindBuiltIn(s, &leaves[0])
		case stage == Compute || stage == Task || stage == Mesh && !s.isOutput:
			t.invalid(&t.current, "this stage has no such inputs or outputs but built-ins")
		case stage == Vertex && !s.isOutput || stage == Fragment && s.isOutput:
			count = t.bindAttachment(s, leaves)
		default:
			t.bindVarying(s, &leaves[0])
		}
		leaves = leaves[count:]
	}
	if stage != Fragment && s.isOutput && !s.isPrimitive && (s.members > 0 || stage == Mesh) {
		t.finishVertexOutputs(s)
	}
	t.endStruct()
	if s.members == 0 {
		t.out = t.out[:a.mark]
	}
	t.endDeclaration(a)
	return structName
}

// checkOverlaps rejects sorted leaves that share a component: one would be lost, or Metal would see a name twice.
func (t *translator) checkOverlaps(leaves []leaf) {
	for i := 1; i < len(leaves) && !leaves[i].isBuiltIn; i++ {
		a, b := &leaves[i-1], &leaves[i]
		if a.location == b.location && a.index == b.index && b.component-a.component < a.typ.Count {
			t.invalid(t.m.Def(b.holder.variable), "it has the Location and Component of another input or output")
		}
	}
}

// stageMember is a member of a stage struct.
type stageMember struct {
	scalar    string
	count     uint32
	attribute name
	template  string // that wraps the type, if any
	arguments string // that the template takes after the type, each after a comma
	extra     string // more attributes, each after a comma
	length    uint32 // if it is an array
}

// declareMember prints a member for a leaf, and returns how the function spells it.
func (t *translator) declareMember(s *stageStruct, l *leaf, wanted name, suffix string, m stageMember) name {
	member := t.claimAgain(scopeStage, wanted, suffix)
	t.begin()
	if m.template != "" {
		t.prints(m.template, "<")
	}
	mark := len(t.out)
	t.vectorName(m.scalar, m.count)
	typeEnd := len(t.out) - mark
	if m.template != "" {
		t.prints(m.arguments, ">")
	}
	t.char(' ')
	nameStart := len(t.out) - mark
	t.name(member)
	nameEnd := len(t.out) - mark
	t.print(" [[")
	t.name(m.attribute)
	text := t.lasting.join(t.out[mark:]) // the type, the name and the attribute, for reflection
	if m.extra != "" {
		t.print(m.extra)
	}
	t.print("]]")
	if m.length > 0 {
		t.around(" [", m.length, "]")
	}
	t.end()
	s.members++
	s.reflect(l, text[nameStart:nameEnd], text[:typeEnd], text[nameEnd+len(" [["):])
	return t.keep(s.variable, t.str(member))
}

func (s *stageStruct) reflect(l *leaf, name, typ, attribute string) {
	*s.reflected = append(*s.reflected, StageVariable{})
	v := &(*s.reflected)[len(*s.reflected)-1]
	v.Name, v.Type, v.Attribute, v.IsBuiltIn, v.BuiltIn, v.Component = name, typ, attribute, l.isBuiltIn, l.builtIn, l.component
	if !l.isBuiltIn {
		v.Location, v.Index = l.location, l.index
	}
}

func (t *translator) bindVarying(s *stageStruct, l *leaf) {
	mark := len(t.out)
	t.around("user(locn", l.location, "")
	if l.component != 0 {
		t.around("_", l.component, "")
	}
	t.char(')')
	m := stageMember{scalar: t.scalarName(l.typ), count: l.typ.Count, attribute: t.cut(mark)}
	switch {
	case l.perVertex:
		t.bindPerVertex(s, l, m)
		return
	case t.values[l.holder.variable].is(traitPulled):
		t.bindPulled(s, l, m)
		return
	case !s.isOutput:
		m.extra = l.interpolation()
	}
	t.connect(s, l, t.declareMember(s, l, l.holder.name, t.str(l.label), m), "")
}

func (l *leaf) isFlat() bool { return l.flat || l.typ.Scalar != spirv.KindFloat }

func (l *leaf) interpolation() string {
	if l.typ.Scalar != spirv.KindFloat {
		return "" // Metal never interpolates an integer
	}
	if l.flat {
		return ", flat"
	}
	where := max(truth(l.centroid), 2*truth(l.sample))
	return [...][2]string{
		{"", ", center_no_perspective"},
		{", centroid_perspective", ", centroid_no_perspective"},
		{", sample_perspective", ", sample_no_perspective"},
	}[where][truth(l.noPerspective)]
}

// bindAttachment binds a vertex attribute or a color. Metal has one vector there, however many leaves share its
// components. It returns how many do.
func (t *translator) bindAttachment(s *stageStruct, leaves []leaf) (count int) {
	first := leaves[0]
	m := stageMember{scalar: t.scalarName(first.typ), attribute: t.attachmentAttribute(s, &first)}
	for ; count < len(leaves); count++ {
		l := &leaves[count]
		if l.isBuiltIn || l.location != first.location || l.index != first.index {
			break
		}
		if m.count = max(m.count, l.component+l.typ.Count); t.scalarName(l.typ) != m.scalar || l.component > 3 || m.count > 4 {
			t.invalid(&t.current, "the components that share a Location do not fit one vector")
		}
	}
	if s.isOutput && t.options.PadFragmentOutputs {
		m.count = 4
	}
	first.component = 0
	member := t.declareMember(s, &first, first.holder.name, t.str(first.label), m)
	for i := range leaves[:count] {
		if l := &leaves[i]; l.typ.Count == m.count {
			t.connect(s, l, member, "")
		} else {
			t.copyLeaf(s, l, t.keep(t.str(member), ".", componentNames[l.component:][:l.typ.Count]), "")
		}
	}
	return count
}

func (t *translator) attachmentAttribute(s *stageStruct, l *leaf) name {
	mark := len(t.out)
	switch {
	case !s.isOutput && l.location >= maxVertexAttributes:
		t.refuse("location %d is past Metal's %d vertex attributes", l.location, maxVertexAttributes)
	case !s.isOutput:
		t.around("attribute(", l.location, ")")
	case l.location >= maxColorAttachments || l.index > 1:
		t.refuse("location %d, index %d is past Metal's %d color attachments", l.location, l.index, maxColorAttachments)
	case l.typ.Width == 8:
		t.refuse("Metal has no 8-bit color outputs")
	default:
		t.around("color(", l.location, ")")
		if t.m.Decorated(l.holder.variable, spirv.DecorationIndex) {
			t.require(since{Version12, Version20}, "dual-source blending")
			t.around(", index(", l.index, ")")
		}
	}
	return t.cut(mark)
}

// connect makes a leaf and its Metal counterpart one variable if it can, and otherwise copies between them.
// metalType is the counterpart's type, or empty if it is the leaf's own.
func (t *translator) connect(s *stageStruct, l *leaf, counterpart name, metalType string) {
	if !l.path.empty() || metalType != "" && !t.hasTypeName(l.typ, metalType) {
		t.copyLeaf(s, l, counterpart, metalType)
		return
	}
	l.holder.inEntry = counterpart
	if initializer := t.initializerOf(l.holder); initializer != 0 {
		a := t.beginLine()
		t.prints(t.str(counterpart), " = ")
		t.expr(initializer, precAny)
		t.endPrologueLine(a)
	}
}

func (t *translator) hasTypeName(typ *spirv.Type, spelling string) bool {
	mark := len(t.out)
	t.typeName(typ)
	same := string(t.out[mark:]) == spelling
	t.out = t.out[:mark]
	return same
}

// copyLeaf copies an input into its holder before the body, or an output out of it afterwards.
func (t *translator) copyLeaf(s *stageStruct, l *leaf, counterpart name, metalType string) {
	if !l.holder.selected {
		return
	}
	declares := !s.isOutput && l.path.empty() && l.holder.inEntry.empty()
	if !declares {
		t.holdInVariable(l.holder)
	}
	converts := metalType == "bool" || metalType != "" && !t.hasTypeName(l.typ, metalType)
	a := t.beginLine()
	if s.isOutput {
		t.prints(t.str(counterpart), " = ")
		if converts {
			t.print(metalType)
		}
		t.openParen(converts)
		t.prints(t.str(l.holder.name), t.str(l.path))
		t.closeParen(converts)
		t.endEpilogueLine(a)
		return
	}
	if declares {
		l.holder.inEntry = l.holder.name
		t.typeName(l.typ)
		t.char(' ')
	}
	t.prints(t.str(l.holder.name), t.str(l.path), " = ")
	if converts {
		t.typeName(l.typ)
	}
	t.openParen(converts)
	t.name(counterpart)
	t.closeParen(converts)
	t.endPrologueLine(a)
}

// elementLeaf returns the leaf for one element of a built-in array.
func (t *translator) elementLeaf(l *leaf, index uint32) *leaf {
	part := *l
	part.typ = t.m.Type(l.typ.Elem)
	part.path = t.keep(t.str(l.path), t.str(t.numbered("[", index)), "]")
	return &part
}

// finishVertexOutputs adds the position that Metal demands, and applies the options that change it.
func (t *translator) finishVertexOutputs(s *stageStruct) {
	if t.options.Multiview {
		t.sendViewToLayer(s)
	}
	position := ""
	for _, output := range *s.reflected {
		if output.IsBuiltIn && output.BuiltIn == spirv.BuiltInPosition {
			position = output.Name
		}
	}
	if position == "" {
		l := leaf{qualifiers: qualifiers{isBuiltIn: true, builtIn: spirv.BuiltInPosition}}
		t.declareMember(s, &l, t.keep("gl_Position"), "", stageMember{scalar: "float", count: 4, attribute: t.keep("position")})
		return
	}
	if t.options.FixupClipSpace {
		t.epilogueLine("out.", position, ".z = (out.", position, ".z + out.", position, ".w) * 0.5f;")
	}
	if t.options.FlipVertexY {
		t.epilogueLine("out.", position, ".y = -out.", position, ".y;")
	}
}
