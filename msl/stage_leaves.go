package msl

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// leaf is one scalar or vector of a stage's inputs or outputs, or one whole built-in. Metal's stage structs hold
// nothing larger.
type leaf struct {
	qualifiers
	holder      *global
	typ         *spirv.Type
	path, label name // from the holder to the leaf: as C++, and as the end of a name
}

// qualifiers are the decorations that the parts of a stage variable inherit.
type qualifiers struct {
	location, component, index uint32
	builtIn                    spirv.BuiltIn

	hasLocation, isBuiltIn                    bool
	flat, noPerspective, centroid, sample     bool
	invariant, perVertex, perPrimitive, patch bool
}

func (q *qualifiers) add(decoration spirv.Decoration, args []uint32) {
	switch decoration {
	case spirv.DecorationLocation:
		q.location, q.hasLocation = args[0], true
	case spirv.DecorationComponent:
		q.component = args[0]
	case spirv.DecorationIndex:
		q.index = args[0]
	case spirv.DecorationBuiltIn:
		q.builtIn, q.isBuiltIn = spirv.BuiltIn(args[0]), true
	case spirv.DecorationFlat:
		q.flat = true
	case spirv.DecorationNoPerspective:
		q.noPerspective = true
	case spirv.DecorationCentroid:
		q.centroid = true
	case spirv.DecorationSample:
		q.sample = true
	case spirv.DecorationInvariant:
		q.invariant = true
	case spirv.DecorationPerPrimitiveEXT:
		q.perPrimitive, q.flat = true, true
	case spirv.DecorationPatch:
		q.patch = true
	case spirv.DecorationPerVertexKHR:
		q.perVertex = true
	}
}

// maxLeaves is well above the components that any stage may have.
const maxLeaves = 1024

// collectLeaves takes the entry point's inputs or outputs apart, and sorts them by location with built-ins last.
func (t *translator) collectLeaves(storage spirv.StorageClass) []leaf {
	s := &t.stage
	s.leaves = s.leaves[:0]
	for id := range t.globals {
		g := &t.globals[id]
		if g.storage != storage || g.kind > globalBlock || g.variable == 0 || !t.isInStage(g) || t.isTessellationMemory(g) {
			continue
		}
		t.current = *t.m.Def(g.variable)
		q, typ := t.qualifiersOf(g), t.m.Type(g.typ)
		s.path = s.path[:0]
		if q.perVertex && isArray(typ) {
			typ = t.m.Type(typ.Elem)
		} else if s.entry.info.Stage == Mesh && storage == spirv.StorageClassOutput && isArray(typ) {
			typ, s.path = t.m.Type(typ.Elem), append(s.path, "[_i]"...)
		}
		t.addLeaves(globalID(id), typ, &q)
	}
	for i := 1; i < len(s.leaves); i++ {
		if s.leaves[i].compare(&s.leaves[i-1].qualifiers) < 0 {
			slices.SortStableFunc(s.leaves, func(a, b leaf) int { return a.compare(&b.qualifiers) })
			break
		}
	}
	return s.leaves
}

func (q *qualifiers) compare(other *qualifiers) int {
	switch {
	case q.isBuiltIn || other.isBuiltIn:
		return cmp.Compare(truth(q.isBuiltIn), truth(other.isBuiltIn))
	case q.location != other.location:
		return cmp.Compare(q.location, other.location)
	}
	return cmp.Or(cmp.Compare(q.index, other.index), cmp.Compare(q.component, other.component))
}

func (t *translator) qualifiersOf(g *global) (q qualifiers) {
	for decoration, args := range t.m.Decorations(g.variable) {
		q.add(decoration, args)
	}
	return q
}

// isInStage keeps an output that is never written if the next stage might read it, or the link would fail.
func (t *translator) isInStage(g *global) bool {
	if g.selected {
		return g.kind == globalBlock || !g.dropped
	}
	return g.listed && g.storage == spirv.StorageClassOutput && t.stage.entry.info.Stage != Fragment
}

// addLeaves adds the leaves of one part of a variable, and moves q.location past them.
func (t *translator) addLeaves(holder globalID, typ *spirv.Type, q *qualifiers) {
	s := &t.stage
	path, label := len(s.path), len(s.label)
	t.pinLength(typ, " == ")
	if q.isBuiltIn || typ.Kind <= spirv.KindVector {
		t.addLeaf(&t.globals[holder], typ, q)
		return
	}
	if typ.Kind != spirv.KindStruct && typ.Kind != spirv.KindArray && typ.Kind != spirv.KindMatrix {
		t.refuse("a stage input or output cannot be of type %v", t.m.Def(typ.ID).Op)
	}
	for i := range t.partCount(typ) {
		if typ.Kind == spirv.KindStruct {
			t.addMemberLeaves(holder, typ, i, q)
		} else {
			s.path = append(strconv.AppendUint(append(s.path, '['), uint64(i), 10), ']')
			s.label = strconv.AppendUint(append(s.label, '_'), uint64(i), 10)
			t.addLeaves(holder, t.m.Type(typ.Elem), q)
		}
		s.path, s.label = s.path[:path], s.label[:label]
	}
}

func (t *translator) addMemberLeaves(holder globalID, typ *spirv.Type, index uint32, outer *qualifiers) {
	s, q := &t.stage, *outer
	for decoration, args := range t.m.MemberDecorations(&typ.Members[index]) {
		q.add(decoration, args)
	}
	if block := &t.globals[holder]; block.kind == globalBlock && typ == t.blockOfVariable(block) {
		member := holder + 1 + globalID(index)
		if q.isBuiltIn && !t.usesBuiltInMember(&t.globals[member], q.builtIn) {
			return
		}
		if block.dropped {
			holder = member
		}
	}
	if t.globals[holder].kind != globalMember || typ.ID != t.m.Type(t.globals[holder].variable).Elem {
		member := t.spelling(t.memberName(typ, index))
		s.path = append(append(s.path, '.'), member...)
		s.label = append(append(s.label, '_'), member...)
	}
	t.addLeaves(holder, t.partType(typ, index), &q)
	outer.location, outer.hasLocation = q.location, q.hasLocation
}

// usesBuiltInMember reports whether a member of a built-in block counts. Compilers declare them all in every block,
// so copying the block whole counts only those that the module has the capability for.
func (t *translator) usesBuiltInMember(member *global, builtIn spirv.BuiltIn) bool {
	if member.selected || !t.values[member.variable].is(traitUsedWhole) {
		return member.selected
	}
	switch builtIn {
	case spirv.BuiltInClipDistance:
		return t.m.Has(spirv.CapabilityClipDistance)
	case spirv.BuiltInCullDistance:
		return t.m.Has(spirv.CapabilityCullDistance)
	case spirv.BuiltInPointSize:
		return !t.m.Has(spirv.CapabilityTessellation) || t.m.Has(spirv.CapabilityTessellationPointSize)
	}
	return true
}

func (t *translator) addLeaf(holder *global, typ *spirv.Type, q *qualifiers) {
	s := &t.stage
	switch {
	case q.isBuiltIn && !holder.selected:
		return
	case q.isBuiltIn:
	case !q.hasLocation:
		t.invalid(&t.current, "a stage input or output has no Location")
	case typ.Width == 64 || typ.Scalar == spirv.KindBool || typ.BFloat:
		t.refuse("Metal's stage inputs and outputs cannot be bools, bfloats or 64 bits wide")
	case len(s.leaves) >= maxLeaves:
		t.refuse("the stage has more than %d inputs or outputs", maxLeaves)
	}
	t.prepare(holder)
	l := reuse.Add(&s.leaves)
	l.qualifiers, l.holder, l.typ = *q, holder, typ
	if len(s.path) > 0 {
		l.path, l.label = t.keep(asString(s.path)), t.keep(asString(s.label))
	}
	q.location++
}
