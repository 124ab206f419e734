package msl

import (
	"maps"
	"slices"
)

// hiddenKinds and their default slots, which are SPIRV-Cross's because hosts rely on them.
var (
	hiddenKinds = [...]HiddenKind{
		HiddenIndirectParameters, HiddenStageOutput, HiddenPatchOutput, HiddenTessellationFactors, HiddenBufferSizes,
		HiddenViewMask, HiddenDynamicOffsets, HiddenStageInput, HiddenIndices, HiddenPatchInput, HiddenDrawIndex,
	}
	defaultHiddenSlots = [len(hiddenKinds)]Slot{29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19}
)

// UnmarshalText reads a kind's name, in either case.
func (k *HiddenKind) UnmarshalText(text []byte) error {
	index, err := chooseName("hidden buffer", hiddenKinds[:], text)
	*k = hiddenKinds[index]
	return err
}

func (k HiddenKind) label() string { return "the hidden buffer " + string(k) }

func checkHiddenSlots(slots map[HiddenKind]uint32) error {
	if len(slots) == 0 {
		return nil
	}
	for _, kind := range slices.Sorted(maps.Keys(slots)) {
		if !slices.Contains(hiddenKinds[:], kind) {
			return slotError("%q is not a hidden buffer: choose from %v", kind, hiddenKinds)
		}
		if slots[kind] >= bufferSlots {
			return slotError("%s cannot move to buffer(%d): Metal's buffer slots are 0 to %d",
				kind.label(), slots[kind], bufferSlots-1)
		}
	}
	return nil
}

// placeHiddenBuffers gives each hidden buffer its chosen or default slot. Under the default order, one that the
// shader's own buffers have displaced takes the highest free slot, so that needing it moves nothing else.
func (a *slotAssigner) placeHiddenBuffers() error {
	for i := range a.entry.HiddenBuffers {
		hidden := &a.entry.HiddenBuffers[i]
		slot, chosen := a.hiddenSlot(hidden.Kind)
		if a.isFree(bufferTable, slot, 1) {
			hidden.Slot = slot
			a.take(bufferTable, slot, 1)
		} else if chosen || a.options.SlotOrder != SlotsInBindingOrder {
			return a.refusal(hidden.Kind.label(), bufferTable, slot, 1, "move the hidden buffer to a free slot")
		}
	}
	for i := range a.entry.HiddenBuffers {
		if hidden := &a.entry.HiddenBuffers[i]; hidden.Slot == NoSlot {
			for hidden.Slot = bufferSlots - 1; !a.isFree(bufferTable, hidden.Slot, 1); hidden.Slot-- {
				if hidden.Slot == 0 {
					return slotError("no buffer slot is left for %s: use argument buffers", hidden.Kind.label())
				}
			}
			a.take(bufferTable, hidden.Slot, 1)
		}
	}
	return nil
}

func (a *slotAssigner) hiddenSlot(kind HiddenKind) (slot Slot, chosen bool) {
	if slot, ok := a.options.HiddenSlots[kind]; ok {
		return Slot(slot), true
	}
	return defaultHiddenSlots[slices.Index(hiddenKinds[:], kind)], false
}

// indexSizes lays out the HiddenBufferSizes buffer: direct buffers at their slots, then those in argument buffers,
// then a runtime array, whose end only the host knows.
func (a *slotAssigner) indexSizes() error {
	var (
		next Slot
		open *Resource
	)
	for i := range a.entry.Resources {
		if r := &a.entry.Resources[i]; r.SizeIndex != NoSlot && r.InArgumentBuffer == NoSlot {
			r.SizeIndex = r.Buffer
			next = max(next, r.Buffer+Slot(r.Count))
		}
	}
	for i := range a.entry.Resources {
		switch r := &a.entry.Resources[i]; {
		case r.SizeIndex == NoSlot || r.InArgumentBuffer == NoSlot:
		case r.Count != 0:
			r.SizeIndex = next
			next += Slot(r.Count)
		case open != nil:
			return slotError("the shader needs the lengths of the buffers in both %s and %s, but only one runtime "+
				"array can have them: give the other a fixed size", open.label(), r.label())
		default:
			open = r
		}
	}
	if open != nil {
		open.SizeIndex = next
	}
	return nil
}

// indexDynamicOffsets lays out the HiddenDynamicOffsets buffer in the order of Options.DynamicOffsets. A binding
// that this entry point lacks keeps one entry, so that the stages of a pipeline can share the buffer.
func (a *slotAssigner) indexDynamicOffsets() error {
	var (
		next   Slot
		needed bool
	)
	for _, binding := range a.options.DynamicOffsets {
		count := Slot(1)
		resources := a.resourcesAt(binding)
		for i := range resources {
			r := &resources[i]
			switch {
			case r.Kind != UniformBuffer && r.Kind != StorageBuffer || r.Count == 0:
				return slotError("%s cannot take a dynamic offset: only buffers and fixed arrays of them do", r.label())
			case r.OffsetIndex != NoSlot:
				return slotError("%s is listed twice for dynamic offsets", r.label())
			case r.InArgumentBuffer != NoSlot && r.hasSlots():
				r.OffsetIndex, count = next, max(count, Slot(r.Count))
				needed = needed || r.Used
			}
		}
		next += count
	}
	if needed {
		a.entry.HiddenBuffers = append(a.entry.HiddenBuffers, HiddenBuffer{HiddenDynamicOffsets, NoSlot})
	}
	return nil
}
