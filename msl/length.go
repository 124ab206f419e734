package msl

import "github.com/spv2metal/spv2metal/spirv"

// Metal does not know a buffer's size, so the host passes it. A parameter that points to a buffer is followed by one
// for the size, if its function needs that.

func (t *translator) needSize(buffer spirv.ID) {
	origin := t.values[buffer].origin
	if v := &t.values[origin]; v.global != 0 {
		t.need(t.sizeGlobal(v.global))
	} else if origin != 0 {
		v.traits |= traitMeasured
	}
}

// arrayLengthOf prints OpArrayLength.
func (t *translator) arrayLengthOf(args []uint32) {
	member := &t.m.Type(t.m.Type(args[0]).Elem).Members[args[1]]
	t.helper("array_length")
	t.char('(')
	t.bufferSize(args[0])
	t.around(", ", member.Offset, "")
	t.around(", ", t.m.Type(member.Type).Stride, ")")
}

// bufferSize prints the size in bytes of the buffer that a pointer names.
func (t *translator) bufferSize(buffer spirv.ID) {
	origin := t.values[buffer].origin
	g := &t.globals[t.values[origin].global]
	switch {
	case origin == 0:
		t.refuse("the length of an array behind a pointer that is selected or loaded is not supported")
	case g.kind != globalBuffer:
		t.around("_size", origin, "")
	default:
		t.name(t.globalName(&t.globals[g.size]))
		t.subscript(t.descriptorIndex(buffer, g))
	}
}

// descriptorIndex returns which element of its variable a pointer to a buffer names.
func (t *translator) descriptorIndex(pointer spirv.ID, g *global) index {
	if !g.isDescriptorArray {
		return index{}
	}
	args := t.m.Args(t.m.Def(pointer))
	switch {
	case t.values[pointer].form != formAlias:
		t.refuse("the length of an array is not supported behind pointer arithmetic on an array of buffers")
	case len(args) == 1:
		return t.descriptorIndex(args[0], g)
	case t.options.BoundsChecks:
		return t.clamped(t.indexOf(args[1]), t.m.Type(g.typ))
	}
	return t.indexOf(args[1])
}
