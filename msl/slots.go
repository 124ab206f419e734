package msl

import (
	"fmt"
	"math"
	"slices"
)

// slotTable is one of Metal's argument tables.
type slotTable uint8

const (
	bufferTable slotTable = iota
	textureTable
	samplerTable
	slotTables
)

var slotTableNames = [slotTables]string{"buffer", "texture", "sampler"}

// The sizes of the tables, from Metal's feature set tables.
const (
	bufferSlots  = 31
	textureSlots = 128
	samplerSlots = 16
)

// slotCounts has a number of slots for each table.
type slotCounts [slotTables]int64

// slotLimits lowers the number of textures when the version ceiling predates the iOS devices that have more.
func slotLimits(options *Options) slotCounts {
	limits := slotCounts{bufferSlots, textureSlots, samplerSlots}
	if options.Platform == IOS && options.MaxVersion != 0 && options.MaxVersion < Version22 {
		limits[textureTable] = 96
		if options.MaxVersion < Version20 {
			limits[textureTable] = 31
		}
	}
	return limits
}

// add counts n slots in each table that a resource of that kind takes.
func (c *slotCounts) add(kind ResourceKind, n int64) {
	for _, table := range kind.tables() {
		c[table] += n
	}
}

// spend subtracts the slots that r takes, if there are enough.
func (c *slotCounts) spend(r *Resource) bool {
	for _, table := range r.Kind.tables() {
		if c[table] < int64(r.Count) {
			return false
		}
	}
	c.add(r.Kind, -int64(r.Count))
	return true
}

var allSlotTables = [...]slotTable{bufferTable, textureTable, samplerTable}

// tables returns those in which a resource of this kind takes slots.
func (k ResourceKind) tables() []slotTable {
	switch k {
	case UniformBuffer, StorageBuffer, PushConstants, AccelerationStructure:
		return allSlotTables[:textureTable]
	case CombinedImageSampler:
		return allSlotTables[textureTable:]
	case Sampler:
		return allSlotTables[samplerTable:]
	default:
		return allSlotTables[textureTable:samplerTable]
	}
}

func (k ResourceKind) takes(table slotTable) bool { return slices.Contains(k.tables(), table) }

func (r *Resource) slot(table slotTable) *Slot {
	return [...]*Slot{&r.Buffer, &r.Texture, &r.Sampler}[table]
}

func (r *Resource) hasSlots() bool {
	return r.Buffer != NoSlot || r.Texture != NoSlot || r.Sampler != NoSlot
}

func (r *Resource) clearSlots() { r.Buffer, r.Texture, r.Sampler = NoSlot, NoSlot, NoSlot }

// request notes the slot that r should get in each of its tables. It holds once grantRequests has checked it.
func (r *Resource) request(slot int64) {
	for _, table := range r.Kind.tables() {
		*r.slot(table) = Slot(min(slot, math.MaxInt32))
	}
}

// label names the resource in messages.
func (r *Resource) label() string {
	if r.Kind == PushConstants {
		return fmt.Sprintf("push constant block %q", r.Name)
	}
	return fmt.Sprintf("%s %q (set %d, binding %d)", r.Kind, r.Name, r.Set, r.Binding.Binding)
}

func slotError(format string, args ...any) error {
	return &OptionError{Reason: fmt.Sprintf(format, args...)}
}

// slotAssigner is the state of assignSlots.
type slotAssigner struct {
	entry   *EntryPoint
	options *Options
	limits  slotCounts
	taken   [slotTables][textureSlots]bool
	next    [slotTables]Slot // where counting goes on
}

// assignSlots gives the entry point's resources and hidden buffers their slots. It expects every slot to be NoSlot,
// except that SizeIndex is 0 where the shader needs a buffer's length. legacyOrder lists the used resources in the
// order of the module's variables.
func assignSlots(entry *EntryPoint, legacyOrder []int, options *Options) error {
	a := slotAssigner{entry: entry, options: options, limits: slotLimits(options)}
	if err := a.checkOptions(); err != nil {
		return err
	}
	for i := range entry.Resources {
		if entry.Resources[i].SizeIndex != NoSlot {
			entry.hide(HiddenBufferSizes)
		}
	}
	if entry.FreeBuffers = 1<<bufferSlots - 1; len(entry.Resources)+len(entry.HiddenBuffers) == 0 {
		return nil
	}
	for i := range entry.HiddenBuffers {
		entry.HiddenBuffers[i].Slot = NoSlot
	}
	if err := a.chooseArgumentBuffers(); err != nil {
		return err
	}
	if err := a.requestFromMap(); err != nil {
		return err
	}
	if err := a.layOutArgumentBuffers(legacyOrder); err != nil {
		return err
	}
	if err := a.indexDynamicOffsets(); err != nil {
		return err
	}
	if err := a.placeDirectResources(legacyOrder); err != nil {
		return err
	}
	return a.indexSizes()
}

func (a *slotAssigner) checkOptions() error {
	switch o := a.options; {
	case int(o.SlotOrder) >= len(slotOrderNames):
		return slotError("%v is not a slot order", o.SlotOrder)
	case o.ArgumentBuffers > ArgumentBuffersTier2:
		return slotError("argument buffers have no tier %d", o.ArgumentBuffers)
	case o.SlotOrder == SlotsForSDL && o.ArgumentBuffers != NoArgumentBuffers:
		return slotError("SDL GPU does not bind argument buffers: choose its slot order or them")
	}
	return checkHiddenSlots(a.options.HiddenSlots)
}

// placeDirectResources fills the tables. Whatever has no choice of slot goes first.
func (a *slotAssigner) placeDirectResources(legacyOrder []int) error {
	switch a.options.SlotOrder {
	case SlotsInBindingOrder:
		if a.options.SlotMap != nil {
			if err := a.grantRequests(); err != nil {
				return err
			}
			a.grantUnusedRequests()
		}
		if err := a.countInBindingOrder(); err != nil {
			return err
		}
		return a.placeHiddenBuffers()
	case SlotsEqualBindings:
		a.requestBindings()
	case SlotsForSDL:
		if err := a.requestForSDL(); err != nil {
			return err
		}
	case SlotsLikeSPIRVCross:
	}
	if err := a.grantRequests(); err != nil {
		return err
	}
	if err := a.countInListOrder(legacyOrder); err != nil {
		return err
	}
	if err := a.placeHiddenBuffers(); err != nil {
		return err
	}
	a.grantUnusedRequests()
	return nil
}

// needsSlots is false for an input attachment that is read from a color attachment.
func (a *slotAssigner) needsSlots(r *Resource) bool {
	return !a.options.FramebufferFetch || r.Kind != InputAttachment
}

// isDirect says whether r is bound to the function's own tables.
func (a *slotAssigner) isDirect(r *Resource) bool {
	return r.Kind == PushConstants ||
		r.InArgumentBuffer == NoSlot && a.options.ArgumentBuffers == NoArgumentBuffers && r.Count != 0 && a.needsSlots(r)
}

// spareSlots returns what is left once the hidden buffers and the used resources that still wait have their slots.
func (a *slotAssigner) spareSlots() slotCounts {
	spare := a.limits
	spare[bufferTable] -= int64(len(a.entry.HiddenBuffers))
	if a.options.SlotMap != nil || a.options.ArgumentBuffers != NoArgumentBuffers || len(a.entry.ArgumentBuffers) > 0 {
		for table := range slotTables {
			for _, taken := range &a.taken[table] {
				if taken {
					spare[table]--
				}
			}
		}
	}
	for i := range a.entry.Resources {
		if r := &a.entry.Resources[i]; r.Used && a.isDirect(r) && !r.hasSlots() {
			spare.add(r.Kind, -int64(r.Count))
		}
	}
	return spare
}

func (a *slotAssigner) isFree(table slotTable, first Slot, count uint32) bool {
	end := int64(first) + int64(count)
	return first >= 0 && end <= a.limits[table] && !slices.Contains(a.taken[table][first:end], true)
}

func (a *slotAssigner) take(table slotTable, first Slot, count uint32) {
	for i := range Slot(count) {
		if a.taken[table][first+i] = true; table == bufferTable {
			a.entry.FreeBuffers &^= 1 << (first + i)
		}
	}
}

// takeRequested takes all the slots that r asks for, or none. If it fails it returns the table that refused.
func (a *slotAssigner) takeRequested(r *Resource) (refused slotTable, ok bool) {
	for _, table := range r.Kind.tables() {
		if !a.isFree(table, *r.slot(table), r.Count) {
			return table, false
		}
	}
	for _, table := range r.Kind.tables() {
		a.take(table, *r.slot(table), r.Count)
	}
	return 0, true
}

// grantRequests gives the used resources the slots that they ask for.
func (a *slotAssigner) grantRequests() error {
	for i := range a.entry.Resources {
		if r := &a.entry.Resources[i]; r.Used && r.hasSlots() && a.isDirect(r) {
			if table, ok := a.takeRequested(r); !ok {
				first := *r.slot(table)
				r.clearSlots() // so that it is not found in its own way
				return a.refusal(r.label(), table, first, r.Count,
					"change a binding, choose the slot in a slot map, or use the default slot order")
			}
		}
	}
	return nil
}

// grantUnusedRequests does the same for unused resources, which give way instead of failing.
func (a *slotAssigner) grantUnusedRequests() {
	for i := range a.entry.Resources {
		if r := &a.entry.Resources[i]; !r.Used && r.hasSlots() && a.isDirect(r) {
			if _, ok := a.takeRequested(r); !ok {
				r.clearSlots()
			}
		}
	}
}

// countOff gives r the next free slots in each of its tables.
func (a *slotAssigner) countOff(r *Resource) error {
	for _, table := range r.Kind.tables() {
		*r.slot(table) = a.findFree(table, r.Count)
	}
	table, ok := a.takeRequested(r)
	if !ok {
		r.clearSlots()
		if !r.Used {
			return nil
		}
		return slotError("%s does not fit in what is left of Metal's %d %s slots: use argument buffers",
			r.label(), a.limits[table], slotTableNames[table])
	}
	for _, table := range r.Kind.tables() {
		a.next[table] = *r.slot(table) + Slot(r.Count)
	}
	return nil
}

// findFree returns the first of count free slots, wrapping round to the gaps that it has passed.
func (a *slotAssigner) findFree(table slotTable, count uint32) Slot {
	limit := Slot(a.limits[table])
	for i := range limit {
		if first := (a.next[table] + i) % limit; a.isFree(table, first, count) {
			return first
		}
	}
	return NoSlot
}

// refusal explains why those slots are not free.
func (a *slotAssigner) refusal(who string, table slotTable, first Slot, count uint32, wayOut string) error {
	name, last := slotTableNames[table], int64(first)+int64(count)-1
	if first < 0 || last >= a.limits[table] {
		return slotError("%s needs %s(%d), but Metal's %s slots are 0 to %d: %s",
			who, name, last, name, a.limits[table]-1, wayOut)
	}
	slot := first + Slot(slices.Index(a.taken[table][first:], true))
	return slotError("%s and %s both need %s(%d): %s", a.holder(table, slot), who, name, slot, wayOut)
}

// holder names what has taken a slot. An unused resource may only have asked for it, so those come last.
func (a *slotAssigner) holder(table slotTable, slot Slot) string {
	unused := "another resource"
	for i := range a.entry.Resources {
		r := &a.entry.Resources[i]
		if table == bufferTable && r.InArgumentBuffer == slot {
			return argumentBufferLabel(r.Set)
		}
		if first := *r.slot(table); a.isDirect(r) && first != NoSlot && first <= slot && uint32(slot-first) < r.Count {
			if r.Used {
				return r.label()
			}
			unused = r.label()
		}
	}
	for _, hidden := range a.entry.HiddenBuffers {
		if table == bufferTable && hidden.Slot == slot {
			return hidden.Kind.label()
		}
	}
	return unused
}
