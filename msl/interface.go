package msl

import (
	"cmp"
	"math"
	"slices"

	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// interfacePlan ties each entry point's descriptor variables to the resources that the host binds.
type interfacePlan struct {
	bindings    []binding // of every entry, each sorted as its resources are
	legacyOrder []int
	producers   [2]*EntryPoint // the module's own vertex and control shader, once a later stage has asked
}

// binding is one variable that views a resource.
type binding struct {
	Binding
	isPush   bool
	global   globalID
	resource int
}

func (p *interfacePlan) reset() {
	p.bindings = p.bindings[:0]
	p.producers = [2]*EntryPoint{}
}

func (t *translator) bindingsOf(e *entry) []binding {
	return t.bindings[e.bindings.start:e.bindings.end]
}

// maxEntryGlobals bounds entry points times variables, as each entry point reflects even the resources that it leaves unused.
const maxEntryGlobals = 1 << 21

// maxViews is the most resources that may share a binding.
const maxViews = 256

func (t *translator) planInterfaces() {
	if (len(t.entries)-1)*len(t.globals) > maxEntryGlobals {
		t.refuse("%d entry points are too many for a module with so many variables: translate one at a time", len(t.entries))
	}
	for i := range t.entries {
		e := &t.entries[i]
		t.current = noInstruction
		t.checkEntry(e)
		t.stage.entry = e
		t.selectGlobals(e)
		t.planTessellation(e)
		t.planMesh(e)
		t.reflectResources(e)
		t.reflectHiddenBuffers(e)
		if err := assignSlots(e.info, t.legacyOrder, &t.options); err != nil {
			panic(abort{err})
		}
		t.placeTables(e)
		t.reflectThreadgroup(e)
	}
}

// selectGlobals marks the globals of one entry point.
func (t *translator) selectGlobals(e *entry) {
	for id := range t.globals {
		g := &t.globals[id]
		g.selected, g.listed, g.inEntry, g.samplerInEntry = false, false, name{}, name{}
	}
	for _, variable := range e.Interface {
		t.globals[t.values[variable].global].listed = true
	}
	for _, id := range t.globalsOf(e.Function) {
		g := &t.globals[id]
		if g.selected = true; !g.dropped {
			t.prepare(g)
		}
	}
	t.current = noInstruction
}

func (t *translator) reflectResources(e *entry) {
	e.bindings.start = uint32(len(t.bindings))
	for id := range t.globals {
		g := &t.globals[id]
		if (g.kind == globalBuffer || g.kind == globalHandle && t.isOpaque(t.m.Type(g.typ))) && (g.selected || !g.used) {
			b := binding{global: globalID(id), isPush: g.storage == spirv.StorageClassPushConstant}
			if !b.isPush {
				b.Set, _ = t.m.Decoration(g.variable, spirv.DecorationDescriptorSet)
				b.Binding.Binding, _ = t.m.Decoration(g.variable, spirv.DecorationBinding)
			}
			reuse.Push(&t.bindings, b)
		}
	}
	e.bindings.end = uint32(len(t.bindings))
	bindings := t.bindingsOf(e)
	slices.SortFunc(bindings, func(a, b binding) int {
		return cmp.Or(cmp.Compare(truth(a.isPush), truth(b.isPush)), cmp.Compare(a.Set, b.Set),
			cmp.Compare(a.Binding.Binding, b.Binding.Binding), cmp.Compare(a.global, b.global))
	})
	t.legacyOrder = t.legacyOrder[:0]
	if len(bindings) == 0 {
		return
	}
	e.info.Resources = make([]Resource, 0, len(bindings))
	for i := range bindings {
		bindings[i].resource = t.addResource(e.info, &bindings[i])
	}
	slices.SortStableFunc(bindings, func(a, b binding) int { return cmp.Compare(a.resource, b.resource) })
	if t.options.SlotOrder != SlotsInBindingOrder {
		t.orderAsDeclared(e.info.Resources)
	}
}

// orderAsDeclared lists the used resources in the order of the module's variables.
func (t *translator) orderAsDeclared(resources []Resource) {
	for i := range resources {
		if resources[i].Used {
			t.legacyOrder = append(t.legacyOrder, i)
		}
	}
	slices.SortFunc(t.legacyOrder, func(a, b int) int {
		return cmp.Compare(t.m.Position(resources[a].Variable), t.m.Position(resources[b].Variable))
	})
}

// addResource returns the index of the resource that a variable views, which an earlier variable may have added.
func (t *translator) addResource(info *EntryPoint, b *binding) int {
	g := &t.globals[b.global]
	r := t.describeResource(g, b.Binding)
	index := len(info.Resources) - 1
	for ; index >= 0 && info.Resources[index].Binding == r.Binding; index-- {
		if len(info.Resources)-index >= maxViews {
			t.current = *t.m.Def(g.variable)
			t.refuse("more than %d different resources share one binding", maxViews)
		}
		if shared := &info.Resources[index]; t.sharesResource(shared, &r) {
			if r.Count == 0 || shared.Count == 0 {
				shared.Count = 0
			} else {
				shared.Count = max(shared.Count, r.Count)
			}
			shared.Used, shared.ReadOnly = shared.Used || r.Used, shared.ReadOnly && r.ReadOnly
			shared.SizeIndex = max(shared.SizeIndex, r.SizeIndex)
			return index
		}
	}
	info.Resources = append(info.Resources, r)
	return len(info.Resources) - 1
}

func (t *translator) sharesResource(a, b *Resource) bool {
	switch {
	case a.Kind != b.Kind:
		return false
	case a.Kind == PushConstants:
		return true
	case !t.m.Decorated(a.Variable, spirv.DecorationBinding) || !t.m.Decorated(b.Variable, spirv.DecorationBinding):
		return false
	case a.Kind == UniformBuffer || a.Kind == StorageBuffer:
		return true
	}
	// A texture cannot be cast to another type, so each type gets a slot of its own.
	differences := t.values[t.imageLeader(a.Variable)].traits ^ t.values[t.imageLeader(b.Variable)].traits
	return t.m.Type(a.Variable).Elem == t.m.Type(b.Variable).Elem && differences&imageTraits == 0
}

func (t *translator) describeResource(g *global, at Binding) Resource {
	typ := t.m.Type(g.typ)
	element := t.innermost(typ)
	r := Resource{
		Name: cmp.Or(t.m.Name(g.variable), t.m.Name(element.ID)), Kind: resourceKind(g, element), Binding: at,
		Variable: g.variable, Count: 1, Used: g.selected,
		Buffer: NoSlot, Texture: NoSlot, Sampler: NoSlot, InArgumentBuffer: NoSlot, SizeIndex: NoSlot, OffsetIndex: NoSlot,
	}
	for ; typ != element; typ = t.m.Type(typ.Elem) {
		if typ.Kind == spirv.KindRuntimeArray {
			r.Count = 0
		} else {
			r.Count = uint32(min(uint64(r.Count)*uint64(max(t.partCount(typ), 1)), math.MaxInt32))
		}
	}
	if g.size != 0 && t.globals[g.size].selected {
		r.SizeIndex = 0
	}
	if element.Kind == spirv.KindImage || element.Kind == spirv.KindSampledImage {
		r.TextureType = t.textureTemplate(element.Image, g.variable)
	}
	r.ReadOnly = g.space == spaceReadOnlyDevice || g.kind == globalHandle && t.m.Decorated(g.variable, spirv.DecorationNonWritable)
	return r
}

func resourceKind(g *global, element *spirv.Type) ResourceKind {
	isStorage := element.Image.Sampled == 2
	switch {
	case g.storage == spirv.StorageClassPushConstant:
		return PushConstants
	case g.space == spaceConstant:
		return UniformBuffer
	case g.kind == globalBuffer:
		return StorageBuffer
	case element.Kind == spirv.KindSampler:
		return Sampler
	case element.Kind == spirv.KindAccelerationStructure:
		return AccelerationStructure
	case element.Image.Dim == spirv.DimSubpassData:
		return InputAttachment
	case element.Image.Dim == spirv.DimBuffer && isStorage:
		return StorageTexelBuffer
	case element.Image.Dim == spirv.DimBuffer:
		return UniformTexelBuffer
	case element.Kind == spirv.KindSampledImage:
		return CombinedImageSampler
	case isStorage:
		return StorageImage
	}
	return SampledImage
}

func (t *translator) reflectHiddenBuffers(e *entry) {
	if t.options.Multiview && e.info.Stage != Compute {
		e.info.hide(HiddenViewMask)
	}
	for _, id := range t.globalsOf(e.Function) {
		if g := &t.globals[id]; g.isBuiltIn && g.builtIn == spirv.BuiltInDrawIndex && g.storage == spirv.StorageClassInput {
			e.info.hide(HiddenDrawIndex)
		}
	}
}

func (e *EntryPoint) hide(kind HiddenKind) {
	if !e.hides(kind) {
		e.HiddenBuffers = append(e.HiddenBuffers, HiddenBuffer{Kind: kind})
	}
}

func (e *EntryPoint) hides(kind HiddenKind) bool {
	return slices.ContainsFunc(e.HiddenBuffers, func(h HiddenBuffer) bool { return h.Kind == kind })
}

// placeTables notes where each array of descriptors lives, which is part of the type of a parameter that passes it.
func (t *translator) placeTables(e *entry) {
	for _, b := range t.bindingsOf(e) {
		g, r := &t.globals[b.global], &e.info.Resources[b.resource]
		if !g.selected || !g.isDescriptorArray {
			continue
		}
		in := spaceThread
		if r.Count == 0 {
			in = spaceReadOnlyDevice
		} else if r.InArgumentBuffer != NoSlot && r.OffsetIndex == NoSlot {
			in = spaceConstant
		}
		if g.kind == globalHandle {
			t.placeTable(t.descriptorsOf(t.imageLeader(g.variable)), in)
		}
		t.placeTable(g, in)
	}
}

func (t *translator) placeTable(g *global, in space) {
	if g.tablePlaced && g.tableSpace != in {
		t.current = *t.m.Def(g.variable)
		t.refuse("this array of descriptors is in an argument buffer for only some of its users; put every set in one, or translate one entry point at a time")
	}
	g.tablePlaced, g.tableSpace = true, in
}

// threadgroupConstants returns the three constants that size a threadgroup, or nil if literals do.
func (t *translator) threadgroupConstants(e *entry) []spirv.ID {
	if stage := e.info.Stage; t.workgroupSize != 0 && (stage == Compute || stage == Task || stage == Mesh) {
		return t.m.Args(t.m.Def(t.workgroupSize))
	}
	ids, _ := e.Mode(spirv.ExecutionModeLocalSizeId)
	return ids
}

func (t *translator) reflectThreadgroup(e *entry) {
	sizes, hasSize := e.Mode(spirv.ExecutionModeLocalSize)
	ids := t.threadgroupConstants(e)
	for axis := range e.info.Threadgroup {
		d := &e.info.Threadgroup[axis]
		if ids != nil {
			d.Size = uint32(t.evaluate(ids[axis]))
			if id, settable := t.settableID(ids[axis]); settable {
				d.SpecID, d.Specialized = id, true
			}
			d.Computed = t.m.Def(ids[axis]).Op == spirv.OpSpecConstantOp && len(t.result.Constants) > 0
		} else if hasSize {
			d.Size = sizes[axis]
		}
	}
	var bytes, shared uint64
	for _, id := range t.globalsOf(e.Function) {
		if g := &t.globals[id]; g.space == spaceThreadgroup && !g.dropped {
			if s := &t.shapes[g.shape]; t.isSharedBlock(g) {
				shared = max(shared, roundUp(s.size, 16))
			} else {
				bytes = roundUp(bytes, s.align) + s.size
			}
		}
	}
	if e.info.Stage == Mesh {
		bytes = roundUp(bytes, meshCountsSize) + meshCountsSize
	}
	if t.addedGlobal(addedTiles).selected {
		bytes = roundUp(bytes, 4) + tileBytes(e.info.Threadgroup)
	}
	e.info.ThreadgroupMemory = uint32(min(bytes+shared, math.MaxUint32))
}
