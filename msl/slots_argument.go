package msl

import (
	"cmp"
	"slices"
	"strconv"
)

// maxArgumentIDs bounds one argument buffer, well above the million textures that Metal lets a stage reach.
const maxArgumentIDs = 1 << 24

func argumentBufferLabel(set uint32) string {
	return "the argument buffer of set " + strconv.FormatUint(uint64(set), 10)
}

// descriptors returns the resources other than push constants.
func (a *slotAssigner) descriptors() []Resource {
	resources := a.entry.Resources
	for len(resources) > 0 && resources[len(resources)-1].Kind == PushConstants {
		resources = resources[:len(resources)-1]
	}
	return resources
}

// resourcesAt returns the descriptors at a binding: one for each kind that is declared there.
func (a *slotAssigner) resourcesAt(binding Binding) []Resource {
	resources := a.descriptors()
	first, _ := slices.BinarySearchFunc(resources, binding, func(r Resource, b Binding) int {
		return cmp.Or(cmp.Compare(r.Set, b.Set), cmp.Compare(r.Binding.Binding, b.Binding))
	})
	end := first
	for end < len(resources) && resources[end].Binding == binding {
		end++
	}
	return resources[first:end]
}

// cutSet splits off the resources of the first set.
func cutSet(resources []Resource) (set, rest []Resource) {
	end := 1
	for end < len(resources) && resources[end].Set == resources[0].Set {
		end++
	}
	return resources[:end], resources[end:]
}

// chooseArgumentBuffers decides which sets are argument buffers: all, if the options say so; otherwise those that
// cannot be bound directly.
func (a *slotAssigner) chooseArgumentBuffers() error {
	if a.options.SlotOrder == SlotsForSDL {
		return nil
	}
	all := a.options.ArgumentBuffers != NoArgumentBuffers
	for set, rest := []Resource(nil), a.descriptors(); len(rest) > 0; {
		set, rest = cutSet(rest)
		if all || slices.ContainsFunc(set, func(r Resource) bool { return r.Used && r.Count == 0 }) {
			if err := a.makeArgumentBuffer(set); err != nil {
				return err
			}
		}
	}
	// The other orders promise particular slots, so there a full table is an error.
	spare := a.spareSlots()
	for table := range slotTables {
		for ; a.options.SlotOrder == SlotsInBindingOrder && spare[table] < 0; spare = a.spareSlots() {
			set := a.largestDirectSet(table)
			if set == nil {
				break
			}
			if err := a.makeArgumentBuffer(set); err != nil {
				return err
			}
		}
	}
	slices.SortFunc(a.entry.ArgumentBuffers, func(x, y ArgumentBuffer) int { return cmp.Compare(x.Set, y.Set) })
	return nil
}

// largestDirectSet returns the set that uses the most slots of a table, or nil if none uses any.
func (a *slotAssigner) largestDirectSet(table slotTable) (largest []Resource) {
	var most int64
	for set, rest := []Resource(nil), a.descriptors(); len(rest) > 0; {
		set, rest = cutSet(rest)
		var need slotCounts
		for i := range set {
			if r := &set[i]; r.Used && a.isDirect(r) {
				need.add(r.Kind, int64(r.Count))
			}
		}
		if need[table] > most {
			largest, most = set, need[table]
		}
	}
	return largest
}

// makeArgumentBuffer gives a set its buffer slot. An unused set keeps the slot too, except where SPIRV-Cross would
// give it away, but the function does not declare it.
func (a *slotAssigner) makeArgumentBuffer(set []Resource) error {
	number := set[0].Set
	slot := a.options.SlotMap.argumentBufferSlot(a.entry.Stage, number)
	used := slices.ContainsFunc(set, func(r Resource) bool { return r.Used && a.needsSlots(&r) })
	free := a.isFree(bufferTable, slot, 1)
	switch {
	case !used && (!free || a.options.SlotOrder != SlotsInBindingOrder):
		return nil
	case !free:
		return a.refusal(argumentBufferLabel(number), bufferTable, slot, 1,
			"renumber the set or choose its slot in a slot map")
	case used:
		a.entry.ArgumentBuffers = append(a.entry.ArgumentBuffers, ArgumentBuffer{Set: number, Slot: slot})
	}
	a.take(bufferTable, slot, 1)
	if a.options.ArgumentBuffers != NoArgumentBuffers {
		a.next[bufferTable] = max(a.next[bufferTable], slot+1) // push constants follow the sets
	}
	for i := range set {
		if a.needsSlots(&set[i]) {
			set[i].InArgumentBuffer = slot
		}
	}
	return nil
}

// setIDs gives r consecutive ids from first, textures before samplers, and returns the id after them. A runtime
// array has one id in each table, for the address of its handles.
func (r *Resource) setIDs(first int64) (end int64, err error) {
	for table := range slotTables {
		if r.Kind.takes(table) {
			*r.slot(table) = Slot(first)
			first += int64(max(r.Count, 1))
		}
	}
	if first > maxArgumentIDs {
		return 0, slotError("%s ends past id(%d), the limit of an argument buffer: use a runtime array",
			r.label(), maxArgumentIDs-1)
	}
	return first, nil
}

// layOutArgumentBuffers gives ids to the resources that the slot map has not placed, after those that it has.
func (a *slotAssigner) layOutArgumentBuffers(legacyOrder []int) (err error) {
	if a.options.ArgumentBuffers == NoArgumentBuffers && len(a.entry.ArgumentBuffers) == 0 {
		return nil
	}
	var ends [bufferSlots]int64 // by the slot of the argument buffer
	resources := a.entry.Resources
	byBinding := a.options.SlotOrder == SlotsEqualBindings && a.options.ArgumentBuffers != NoArgumentBuffers
	for i := range resources {
		r := &resources[i]
		if r.InArgumentBuffer != NoSlot && !r.hasSlots() && byBinding {
			if _, err := r.setIDs(int64(r.Binding.Binding)); err != nil {
				return err
			}
		}
		if r.InArgumentBuffer != NoSlot && r.hasSlots() {
			ends[r.InArgumentBuffer] = max(ends[r.InArgumentBuffer], r.endID())
		}
	}
	likeSPIRVCross := a.options.SlotOrder == SlotsLikeSPIRVCross
	count := len(resources)
	if likeSPIRVCross {
		count = len(legacyOrder)
	}
	for i := range count {
		r := &resources[i]
		if likeSPIRVCross {
			r = &resources[legacyOrder[i]]
		}
		if r.InArgumentBuffer != NoSlot && !r.hasSlots() {
			if ends[r.InArgumentBuffer], err = r.setIDs(ends[r.InArgumentBuffer]); err != nil {
				return err
			}
		}
	}
	for i := range a.entry.ArgumentBuffers {
		buffer := &a.entry.ArgumentBuffers[i]
		buffer.Length = uint32(ends[buffer.Slot])
	}
	if byBinding || a.options.SlotMap != nil {
		if err := a.checkChosenIDs(); err != nil {
			return err
		}
	}
	return a.checkTiers()
}

func (r *Resource) firstID() int64 {
	if r.Kind == CombinedImageSampler {
		return int64(r.Texture)
	}
	return r.endID() - int64(max(r.Count, 1))
}

func (r *Resource) endID() int64 {
	return int64(max(r.Buffer, r.Texture, r.Sampler)) + int64(max(r.Count, 1))
}

// checkChosenIDs finds overlaps. Unused resources count, because the host encodes them too.
func (a *slotAssigner) checkChosenIDs() error {
	var placed []*Resource
	for i := range a.entry.Resources {
		if r := &a.entry.Resources[i]; r.InArgumentBuffer != NoSlot && r.hasSlots() {
			placed = append(placed, r)
		}
	}
	slices.SortStableFunc(placed, func(x, y *Resource) int {
		return cmp.Or(cmp.Compare(x.Set, y.Set), cmp.Compare(x.firstID(), y.firstID()))
	})
	for i := 1; i < len(placed); i++ {
		if x, y := placed[i-1], placed[i]; x.Set == y.Set && x.endID() > y.firstID() {
			return slotError("%s and %s both need id(%d) in %s: change a binding, choose the id in a slot map, "+
				"or use the default slot order", x.label(), y.label(), y.firstID(), argumentBufferLabel(x.Set))
		}
	}
	return nil
}

// checkTiers finds the tier that each argument buffer needs. Tier 1's limits are on all that one stage reaches,
// directly too.
func (a *slotAssigner) checkTiers() error {
	spare := slotCounts{64, a.limits[textureTable], samplerSlots}
	if a.options.Platform == IOS {
		spare[textureTable] = min(spare[textureTable], 96)
		spare[bufferTable] = spare[textureTable]
	}
	spare[bufferTable] -= int64(len(a.entry.ArgumentBuffers) + len(a.entry.HiddenBuffers))
	for i := range a.entry.Resources {
		if r := &a.entry.Resources[i]; r.Used && r.InArgumentBuffer == NoSlot {
			spare.add(r.Kind, -int64(r.Count))
		}
	}
	var needsTier2 [bufferSlots]bool
	for i := range a.entry.Resources {
		r := &a.entry.Resources[i]
		if !r.Used || r.InArgumentBuffer == NoSlot {
			continue
		}
		var reason string
		switch {
		case r.Count == 0:
			reason = "is a runtime array"
		case !r.ReadOnly && (r.Kind == StorageImage || r.Kind == StorageTexelBuffer):
			reason = "is a writable texture"
		case !spare.spend(r):
			reason = "takes the stage past the number of resources that tier 1 allows"
		default:
			continue
		}
		if a.options.ArgumentBuffers == ArgumentBuffersTier1 {
			return slotError("%s %s: use tier 2 argument buffers", r.label(), reason)
		}
		needsTier2[r.InArgumentBuffer] = true
	}
	for i := range a.entry.ArgumentBuffers {
		buffer := &a.entry.ArgumentBuffers[i]
		buffer.Tier = ArgumentBuffersTier1
		if needsTier2[buffer.Slot] {
			buffer.Tier = ArgumentBuffersTier2
		}
	}
	return nil
}
