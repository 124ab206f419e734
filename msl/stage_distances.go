package msl

import "github.com/spv2metal/spv2metal/spirv"

// maxDistances is Metal's limit on clip distances, and Vulkan's usual one on clip and cull distances together.
const maxDistances = 8

// clipper is the array of clip distances that a stage hands to Metal: the shader's own, then one for each cull distance.
type clipper struct {
	member     name
	clip, cull uint32
}

func (t *translator) countDistances(leaves []leaf) (c clipper) {
	for i := range leaves {
		if l := &leaves[i]; l.isBuiltIn && l.builtIn == spirv.BuiltInClipDistance {
			c.clip = t.partCount(l.typ)
		} else if l.isBuiltIn && l.builtIn == spirv.BuiltInCullDistance {
			c.cull = t.partCount(l.typ)
		}
	}
	if uint64(c.clip)+uint64(c.cull) > maxDistances {
		t.refuse("Metal has at most %d clip and cull distances", maxDistances)
	}
	return c
}

// bindDistances passes the distances on as varyings too, as a Metal fragment function has no other way to read them.
func (t *translator) bindDistances(s *stageStruct, l *leaf) {
	rowName, culls := t.keep(t.builtInRow(l.builtIn).Name), l.builtIn == spirv.BuiltInCullDistance
	if c := &s.clipper; s.isOutput && c.member.empty() {
		m := stageMember{scalar: "float", count: 1, attribute: t.keep("clip_distance"), length: c.clip + c.cull}
		all := leaf{qualifiers: qualifiers{isBuiltIn: true, builtIn: spirv.BuiltInClipDistance}}
		c.member = t.declareMember(s, &all, t.keep("gl_ClipDistance"), "", m)
	}
	for i := range t.partCount(l.typ) {
		element := t.elementLeaf(l, i)
		element.component = i
		attribute := t.numbered([...]string{"user(clip", "user(cull"}[truth(culls)], i)
		m := stageMember{scalar: "float", count: 1, attribute: t.keep(t.str(attribute), ")")}
		varying := t.declareMember(s, element, rowName, t.str(t.numbered("_", i)), m)
		t.copyLeaf(s, element, varying, "")
		if !s.isOutput {
			continue
		}
		a := t.beginLine()
		t.name(s.clipper.member)
		if culls {
			t.around("[", s.clipper.clip+i, "] = ")
			t.helper("cull")
		} else {
			t.around("[", i, "] = ")
		}
		t.openParen(culls)
		t.name(varying)
		t.closeParen(culls)
		t.endEpilogueLine(a)
	}
}
