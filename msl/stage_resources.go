package msl

import (
	"strings"

	"github.com/spv2metal/spv2metal/spirv"
)

// bindResources declares the parameters for an entry point's resources, and gives each variable its view of one.
func (t *translator) bindResources() {
	e := t.stage.entry
	for _, buffer := range e.info.ArgumentBuffers {
		t.bindArgumentBuffer(buffer)
	}
	t.eachResource(func(r *Resource, views []binding) {
		switch first := t.firstView(views); {
		case !r.Used:
		case first.kind == globalHandle:
			t.bindHandle(r, first, views)
		default:
			t.bindBuffer(r, first, views)
		}
	})
	for _, hidden := range e.info.HiddenBuffers {
		a := t.beginParameter()
		t.print(t.hiddenType(hidden.Kind))
		t.endSlotParameter(a, t.keep(hiddenName(hidden.Kind)), "buffer", hidden.Slot)
	}
}

func hiddenName(kind HiddenKind) string { return "spv_" + strings.ReplaceAll(string(kind), "-", "_") }

func (t *translator) hiddenType(kind HiddenKind) string {
	switch kind {
	case HiddenStageInput, HiddenPatchInput:
		return "const device char*"
	case HiddenStageOutput, HiddenPatchOutput:
		return "device char*"
	case HiddenTessellationFactors:
		if t.stage.entry.info.Stage == TessellationControl {
			return "device half*"
		}
		return "const device half*"
	case HiddenIndices:
		return "const device " + spellInteger(uint8(t.options.IndexBits), false) + "*"
	}
	return "constant uint*"
}

func (t *translator) eachResource(visit func(r *Resource, views []binding)) {
	e := t.stage.entry
	for rest := t.bindingsOf(e); len(rest) > 0; {
		end := 1
		for end < len(rest) && rest[end].resource == rest[0].resource {
			end++
		}
		t.stage.resource = &e.info.Resources[rest[0].resource]
		visit(t.stage.resource, rest[:end])
		rest = rest[end:]
	}
	t.stage.resource = nil
}

// firstView returns the variable that gives a resource its declared type: one that is used, and that promises most.
func (t *translator) firstView(views []binding) *global {
	first := &t.globals[views[0].global]
	for _, view := range views[1:] {
		if g := &t.globals[view.global]; g.selected && (!first.selected || g.space > first.space) {
			first = g
		}
	}
	t.current = *t.m.Def(first.variable)
	return first
}

func (t *translator) bindHandle(r *Resource, first *global, views []binding) {
	typ := t.m.Type(first.typ)
	handle, sampler := first.name, first.sampler
	switch {
	case t.isFetched(t.innermost(typ).Image):
		t.bindFetchedAttachment(first)
	case r.InArgumentBuffer != NoSlot:
		handle = t.argumentMember(r, handle)
		if !sampler.empty() {
			sampler = t.argumentMember(r, sampler)
		}
	default:
		t.eachHandleSlot(r, first, func(parameter name, table string, slot Slot, isSampler bool) {
			a := t.beginParameter()
			t.handleArrayType(typ, first.variable, isSampler)
			t.endSlotParameter(a, parameter, table, slot)
		})
	}
	for _, view := range views {
		g := &t.globals[view.global]
		g.inEntry, g.samplerInEntry = handle, sampler
	}
}

// eachHandleSlot visits the places that a handle takes in Metal's tables.
func (t *translator) eachHandleSlot(r *Resource, g *global, visit func(parameter name, table string, slot Slot, isSampler bool)) {
	switch r.Kind {
	case Sampler:
		visit(g.name, "sampler", r.Sampler, false)
	case AccelerationStructure:
		visit(g.name, "buffer", r.Buffer, false)
	default:
		visit(g.name, "texture", r.Texture, false)
	}
	if r.Kind == CombinedImageSampler {
		visit(g.sampler, "sampler", r.Sampler, true)
	}
}

func (t *translator) bindFetchedAttachment(g *global) {
	if g.isDescriptorArray {
		t.refuse("framebuffer fetch cannot read an array of input attachments")
	}
	t.require(since{Version23, Version12}, "framebuffer fetch")
	attachment, _ := t.m.Decoration(g.variable, spirv.DecorationInputAttachmentIndex)
	a := t.beginParameter()
	t.handleType(t.m.Type(g.typ), g.variable)
	t.endSlotParameter(a, g.name, "color", Slot(attachment))
}

func (t *translator) bindBuffer(r *Resource, first *global, views []binding) {
	isDirect := r.InArgumentBuffer == NoSlot
	isOwnParameter := isDirect && r.Count == 1 && !first.isDescriptorArray
	if isOwnParameter {
		a := t.beginParameter()
		t.memoryType(first.space, first.shape, 0)
		t.char('&')
		t.endSlotParameter(a, first.name, "buffer", r.Buffer)
	} else if isDirect {
		for slot := r.Buffer; slot < r.Buffer+Slot(r.Count); slot++ {
			a := t.beginParameter()
			t.bufferPointerType(first)
			t.endSlotParameter(a, t.numbered("spv_buffer", uint32(slot)), "buffer", slot)
		}
	}
	for _, view := range views {
		g := &t.globals[view.global]
		if !g.selected {
			continue
		}
		if g.inEntry = g.name; g != first || !isOwnParameter {
			t.viewBuffer(r, g, first, isOwnParameter)
		}
		if size := &t.globals[g.size]; size.selected {
			size.inEntry = size.name
			a := t.beginLine()
			t.prints("constant uint* ", t.str(size.name))
			t.around(" = spv_buffer_sizes + ", uint32(r.SizeIndex), "")
			t.endPrologueLine(a)
		}
	}
}

func (t *translator) bufferPointerType(g *global) {
	t.memoryType(g.space, g.shape, 0)
	t.char('*')
}

// bufferTableType prints the type that passes an array of buffers, and a blank.
func (t *translator) bufferTableType(g *global) {
	if t.m.Type(g.typ).Kind == spirv.KindRuntimeArray {
		t.beginRuntimeTable()
		t.bufferPointerType(g)
		t.print(">* ")
		return
	}
	t.bufferPointerType(g)
	t.char(' ')
	t.space(g.tableSpace)
	t.out[len(t.out)-1] = '*'
	t.char(' ')
}

// beginReference declares a global as a reference, up to the pointer that it is bound through.
func (t *translator) beginReference(g *global) {
	t.memoryType(g.space, g.shape, g.typ)
	t.prints("& ", t.str(g.name), " = *")
}

// viewBuffer declares a variable's view of a resource whose parameter or member has the type of first.
func (t *translator) viewBuffer(r *Resource, g, first *global, isOwnParameter bool) {
	pointer := func(element uint32) {
		if g != first || r.OffsetIndex != NoSlot {
			t.cast(g.space, g.shape, 0)
		}
		if isOwnParameter {
			t.prints("&", t.str(first.name))
		} else {
			t.bufferElement(r, first, element)
		}
	}
	a := t.beginLine()
	switch {
	case !g.isDescriptorArray:
		t.beginReference(g)
		pointer(0)
	case g.tableSpace == spaceThread:
		t.bufferPointerType(g)
		t.prints(" ", t.str(g.name), "[] = {")
		for element := range t.partCount(t.m.Type(g.typ)) {
			t.comma(int(element))
			pointer(element)
			t.checkOutputSize()
		}
		t.char('}')
	default:
		t.bufferTableType(g)
		t.prints(t.str(g.name), " = (")
		t.bufferTableType(g)
		t.out[len(t.out)-1] = ')'
		t.name(t.argumentMember(r, first.name))
	}
	t.endPrologueLine(a)
}

// bufferElement prints the pointer to one buffer of a resource.
func (t *translator) bufferElement(r *Resource, first *global, element uint32) {
	if r.InArgumentBuffer == NoSlot {
		t.around("spv_buffer", uint32(r.Buffer)+element, "")
		return
	}
	if r.OffsetIndex != NoSlot {
		t.print("((")
		t.space(first.space)
		t.print("char*)")
	}
	t.name(t.argumentMember(r, first.name))
	if r.Count == 0 {
		t.around("[", element, "].value")
	} else if r.Count > 1 || first.isDescriptorArray {
		t.around("[", element, "]")
	}
	if r.OffsetIndex != NoSlot {
		t.around(" + spv_dynamic_offsets[", uint32(r.OffsetIndex)+element, "])")
	}
}
