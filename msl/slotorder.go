package msl

import (
	"fmt"
	"slices"
	"strings"
)

// SlotOrder is a rule that gives resources their buffer, texture and sampler slots.
type SlotOrder uint8

// The slot orders.
const (
	// SlotsInBindingOrder counts the declared resources in (set, binding) order, with push constants last.
	SlotsInBindingOrder SlotOrder = iota
	// SlotsEqualBindings makes each slot the resource's binding number. Push constants take the lowest free slot.
	SlotsEqualBindings
	// SlotsForSDL follows SDL GPU's order.
	SlotsForSDL
	// SlotsLikeSPIRVCross counts the used resources as SPIRV-Cross does.
	SlotsLikeSPIRVCross
)

var slotOrderNames = [...]string{"default", "binding", "sdl", "spirv-cross"}

func (o SlotOrder) String() string {
	if int(o) < len(slotOrderNames) {
		return slotOrderNames[o]
	}
	return fmt.Sprintf("SlotOrder(%d)", uint8(o))
}

// MarshalText gives "default", "binding", "sdl" or "spirv-cross".
func (o SlotOrder) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads what MarshalText gives, in either case.
func (o *SlotOrder) UnmarshalText(text []byte) error {
	index, err := chooseName("slot order", slotOrderNames[:], text)
	*o = SlotOrder(index)
	return err
}

// chooseName returns the index of text among names, ignoring case.
func chooseName[Name ~string](what string, names []Name, text []byte) (int, error) {
	index := slices.Index(names, Name(strings.ToLower(string(text))))
	if index < 0 {
		return 0, fmt.Errorf("%q is not a %s: choose from %v", text, what, names)
	}
	return index, nil
}

// countInBindingOrder is the default order. Unused resources keep their places while the used ones still fit.
func (a *slotAssigner) countInBindingOrder() error {
	spare := a.spareSlots()
	if a.entry.Stage == Vertex {
		spare[bufferTable]-- // for a vertex buffer
	}
	for i := range a.entry.Resources {
		r := &a.entry.Resources[i]
		if !a.isDirect(r) || r.hasSlots() || !r.Used && !spare.spend(r) {
			continue
		}
		if err := a.countOff(r); err != nil {
			return err
		}
	}
	return nil
}

// countInListOrder gives the next free slots to the listed resources.
func (a *slotAssigner) countInListOrder(order []int) error {
	for _, i := range order {
		if r := &a.entry.Resources[i]; a.isDirect(r) && !r.hasSlots() {
			if err := a.countOff(r); err != nil {
				return err
			}
		}
	}
	return nil
}

// requestBindings asks for the slots that equal the bindings.
func (a *slotAssigner) requestBindings() {
	for i := range a.entry.Resources {
		if r := &a.entry.Resources[i]; a.isDirect(r) && !r.hasSlots() && r.Kind != PushConstants {
			r.request(int64(r.Binding.Binding))
		}
	}
}

// requestForSDL asks for the slots at which SDL GPU binds. Its sets hold textures before storage buffers, and it
// binds uniform buffers, then each set's storage buffers, and each set's textures in turn.
func (a *slotAssigner) requestForSDL() error {
	var (
		uniforms          int64
		textures, storage [2]int64 // one past the last binding, in the read-only and the read-write set
	)
	group := func(r *Resource) int {
		if a.entry.Stage == Compute && r.Set == 1 {
			return 1
		}
		return 0
	}
	for i := range a.entry.Resources {
		r := &a.entry.Resources[i]
		if rule := sdlObjection(a.entry.Stage, r); rule != "" {
			if r.Used && !r.hasSlots() {
				return slotError("%s does not fit SDL GPU's layout: %s", r.label(), rule)
			}
			continue
		}
		end := int64(r.Binding.Binding) + int64(r.Count)
		switch r.Kind {
		case UniformBuffer:
			uniforms = max(uniforms, end)
		case StorageBuffer:
			storage[group(r)] = max(storage[group(r)], end)
		default:
			textures[group(r)] = max(textures[group(r)], end)
		}
	}
	firstTexture := [2]int64{0, textures[0]}
	firstStorage := [2]int64{uniforms, uniforms + max(storage[0]-textures[0], 0)}
	for i := range a.entry.Resources {
		r := &a.entry.Resources[i]
		if r.hasSlots() || sdlObjection(a.entry.Stage, r) != "" {
			continue
		}
		binding, g := int64(r.Binding.Binding), group(r)
		switch {
		case r.Kind == UniformBuffer:
			r.request(binding)
		case r.Kind != StorageBuffer:
			r.request(firstTexture[g] + binding)
		case binding >= textures[g]:
			r.request(firstStorage[g] + binding - textures[g])
		case r.Used:
			return slotError("%s does not fit SDL GPU's layout: storage buffers follow the textures of their set; "+
				"give it binding %d or higher", r.label(), textures[g])
		}
	}
	return nil
}

// sdlObjection returns the rule of SDL GPU that the resource breaks, or nothing.
func sdlObjection(stage Stage, r *Resource) string {
	switch {
	case r.Count == 0:
		return "it has no runtime arrays"
	case r.Kind == PushConstants:
		return "it has no push constants; use a uniform buffer"
	case r.Kind == InputAttachment, r.Kind == AccelerationStructure, r.Kind == UniformTexelBuffer,
		r.Kind == StorageTexelBuffer:
		return "it has no resource of that kind"
	case stage != Compute && r.Kind == UniformBuffer && r.Set != 1 && r.Set != 3:
		return "uniform buffers go in set 1 for vertex shaders and set 3 for fragment shaders"
	case stage != Compute && r.Kind != UniformBuffer && r.Set != 0 && r.Set != 2:
		return "textures and storage buffers go in set 0 for vertex shaders and set 2 for fragment shaders"
	case stage == Compute && r.Kind == UniformBuffer && r.Set != 2:
		return "a compute shader's uniform buffers go in set 2"
	case stage == Compute && r.Kind.takes(samplerTable) && r.Set != 0:
		return "a compute shader's samplers go in set 0"
	case stage == Compute && r.Kind != UniformBuffer && r.Set > 1:
		return "a compute shader's read-only resources go in set 0 and its read-write ones in set 1"
	}
	return ""
}
