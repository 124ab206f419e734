package msl

import (
	"cmp"
	"slices"

	"github.com/spv2metal/spv2metal/internal/reuse"
)

// argument is one member of an argument buffer.
type argument struct {
	id        Slot
	resource  *Resource
	global    *global
	name      name
	isSampler bool
}

func (t *translator) argumentMember(r *Resource, member name) name {
	mark := len(t.out)
	t.around("spv_set", r.Set, ".")
	t.name(member)
	return t.cut(mark)
}

// bindArgumentBuffer declares the struct for one descriptor set. It has every declared resource, used or not, so
// that its layout does not depend on use.
func (t *translator) bindArgumentBuffer(buffer ArgumentBuffer) {
	t.require(since{Version20, Version20}, "an argument buffer")
	structName := t.claim(scopeType, t.str(t.stage.entry.name), t.str(t.numbered("_set", buffer.Set)))
	a := t.beginStruct(structName)
	var next Slot
	for _, member := range t.collectArguments(buffer) {
		t.padArguments(next, member.id)
		t.declareArgument(member)
		next = member.id + Slot(max(member.resource.Count, 1))
	}
	t.endStruct()
	t.endDeclaration(a)

	a = t.beginParameter()
	t.prints("constant ", t.str(structName), "&")
	t.endSlotParameter(a, t.numbered("spv_set", buffer.Set), "buffer", buffer.Slot)
}

func (t *translator) collectArguments(buffer ArgumentBuffer) (members []argument) {
	members = make([]argument, 0, len(t.bindingsOf(t.stage.entry)))
	t.eachResource(func(r *Resource, views []binding) {
		if r.InArgumentBuffer != buffer.Slot {
			return
		}
		g := t.firstView(views)
		if g.kind == globalBuffer {
			reuse.Push(&members, argument{id: r.Buffer, resource: r, global: g, name: g.name})
			return
		}
		t.eachHandleSlot(r, g, func(member name, _ string, id Slot, isSampler bool) {
			reuse.Push(&members, argument{id, r, g, member, isSampler})
		})
	})
	members = slices.DeleteFunc(members, func(a argument) bool { return a.id == NoSlot })
	slices.SortFunc(members, func(a, b argument) int { return cmp.Compare(a.id, b.id) })
	return members
}

// padArguments keeps index N at offset 8*N across a gap.
func (t *translator) padArguments(from, to Slot) {
	if from < to {
		t.begin()
		t.around("constant char* _unused", uint32(from), "")
		t.around(" [[id(", uint32(from), ")]]")
		t.around(" [", uint32(to-from), "]")
		t.end()
	}
}

func (t *translator) declareArgument(member argument) {
	r, g := member.resource, member.global
	t.current = *t.m.Def(g.variable)
	if !r.Used {
		member.name = t.numbered("_unused", uint32(member.id))
	}
	t.begin()
	switch {
	case g.kind == globalHandle:
		t.handleArrayType(t.m.Type(g.typ), g.variable, member.isSampler)
	case !r.Used:
		t.space(min(g.space, spaceDevice))
		t.print("char*")
	case r.Count == 0:
		t.beginRuntimeTable()
		t.bufferPointerType(g)
		t.print(">*")
	default:
		t.bufferPointerType(g)
	}
	t.prints(" ", t.str(member.name))
	t.around(" [[id(", uint32(member.id), ")")
	t.stage.resource = r
	t.endResourceAttributes()
	t.stage.resource = nil
	if g.kind == globalBuffer && r.Count > 0 && (r.Count > 1 || g.isDescriptorArray) {
		t.around(" [", r.Count, "]")
	}
	t.end()
}
