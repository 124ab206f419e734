package msl

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// SlotMap lists slots that the host has chosen. A rule for one stage overrides a rule for all, and rules for
// resources that a shader lacks are ignored, so one map can serve many shaders.
type SlotMap struct {
	Rules []SlotRule
}

// SlotRule gives the slots of one binding, of the push constants or of an argument buffer.
type SlotRule struct {
	Stage  Stage // empty for all
	Target SlotTarget
	Binding
	// Buffer, Texture and Sampler are the first slot in each table. Only those that the resource takes are read.
	Buffer, Texture, Sampler Slot
	// ID replaces them for a resource in an argument buffer: its first [[id(N)]].
	ID Slot
}

// SlotTarget says what a SlotRule places.
type SlotTarget uint8

// The targets.
const (
	TargetDescriptor     SlotTarget = iota // the resources at Set and Binding
	TargetPushConstants                    // at Buffer
	TargetArgumentBuffer                   // of Set, at Buffer
)

const (
	slotMapMagic    = "spv2metal-slots"
	slotMapVersion  = "1"
	maxSlotMapBytes = 1 << 20
)

// ParseSlotMap reads the text form of a slot map:
//
//	spv2metal-slots 1
//	vert 0:0   buffer=1            # STAGE SET:BINDING SLOTS
//	frag 0:1   texture=0 sampler=0
//	all  push  buffer=3
//	all  set:1 buffer=4            # set 1's argument buffer
//	all  1:0   id=2                # a resource in it
func ParseSlotMap(data []byte) (*SlotMap, error) {
	if len(data) > maxSlotMapBytes {
		return nil, slotError("the slot map is over the limit of %d MiB", maxSlotMapBytes>>20)
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	if err != nil {
		return nil, slotError("the slot map is not text: %v", err)
	}
	var (
		slotMap *SlotMap
		lineOf  = map[SlotRule]int{}
		number  int
	)
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Fields(strings.ToLower(line))
		if len(fields) == 0 {
			continue
		}
		if slotMap == nil {
			if err := checkSlotMapHeader(fields); err != nil {
				return nil, slotError("line %d: %v", number, err)
			}
			slotMap = &SlotMap{}
			continue
		}
		rule, err := parseSlotRule(fields)
		if err != nil {
			return nil, slotError("line %d: %v", number, err)
		}
		subject := SlotRule{Stage: rule.Stage, Target: rule.Target, Binding: rule.Binding}
		if earlier := lineOf[subject]; earlier != 0 {
			return nil, slotError("line %d: %s %s is on line %d already", number, fields[0], fields[1], earlier)
		}
		lineOf[subject] = number
		slotMap.Rules = append(slotMap.Rules, rule)
	}
	if slotMap == nil {
		return nil, slotError("the slot map is empty: its first line is %q", slotMapMagic+" "+slotMapVersion)
	}
	return slotMap, nil
}

func checkSlotMapHeader(fields []string) error {
	if len(fields) != 2 || fields[0] != slotMapMagic {
		return fmt.Errorf("a slot map begins with the line %q, not %.40q",
			slotMapMagic+" "+slotMapVersion, strings.Join(fields, " "))
	}
	if fields[1] != slotMapVersion {
		return fmt.Errorf("the slot map has version %.40q, and this release reads version %s", fields[1], slotMapVersion)
	}
	return nil
}

func parseSlotRule(fields []string) (SlotRule, error) {
	rule := SlotRule{Buffer: NoSlot, Texture: NoSlot, Sampler: NoSlot, ID: NoSlot}
	if len(fields) < 3 {
		return rule, errors.New(`a rule is a stage, a resource and its slots, such as "frag 0:1 texture=0 sampler=0"`)
	}
	if fields[0] != "all" {
		if err := rule.Stage.UnmarshalText([]byte(fields[0])); err != nil {
			return rule, fmt.Errorf("%w or all", err)
		}
	}
	if !rule.parseTarget(fields[1]) {
		return rule, fmt.Errorf("%.40q is not SET:BINDING, push or set:SET", fields[1])
	}
	// People put spaces around the equals sign.
	words := strings.Fields(strings.ReplaceAll(strings.Join(fields[2:], " "), "=", " = "))
	for ; len(words) > 0; words = words[3:] {
		if len(words) < 3 || words[1] != "=" {
			return rule, fmt.Errorf("%.40q is not a slot, such as buffer=0", words[0])
		}
		if err := rule.parseSlot(words[0], words[2]); err != nil {
			return rule, err
		}
	}
	return rule, nil
}

func (rule *SlotRule) parseTarget(text string) (ok bool) {
	number := func(text string, to *uint32) bool {
		n, err := strconv.ParseUint(text, 10, 32)
		*to = uint32(n)
		return err == nil
	}
	switch before, after, _ := strings.Cut(text, ":"); {
	case text == "push":
		rule.Target = TargetPushConstants
		return true
	case before == "set":
		rule.Target = TargetArgumentBuffer
		return number(after, &rule.Set)
	default:
		return number(before, &rule.Set) && number(after, &rule.Binding.Binding)
	}
}

func (rule *SlotRule) parseSlot(name, value string) error {
	index, err := chooseName("kind of slot", []string{"buffer", "texture", "sampler", "id"}, []byte(name))
	if err != nil {
		return err
	}
	slot := [...]*Slot{&rule.Buffer, &rule.Texture, &rule.Sampler, &rule.ID}[index]
	limit := [...]uint64{bufferSlots, textureSlots, samplerSlots, maxArgumentIDs}[index]
	n, err := strconv.ParseUint(value, 10, 32)
	switch {
	case err != nil || n >= limit:
		return fmt.Errorf("%s must be a number from 0 to %d, not %.40q", name, limit-1, value)
	case *slot != NoSlot:
		return fmt.Errorf("%s is given twice", name)
	case rule.Target != TargetDescriptor && slot != &rule.Buffer:
		return fmt.Errorf("push constants and argument buffers take a buffer slot, not %s", name)
	}
	*slot = Slot(n)
	return nil
}

// argumentBufferSlot returns the slot of a set's argument buffer. The map may be nil.
func (m *SlotMap) argumentBufferSlot(stage Stage, set uint32) Slot {
	slot := Slot(min(set, math.MaxInt32))
	if m == nil {
		return slot
	}
	for _, wanted := range [...]Stage{"", stage} {
		for _, rule := range m.Rules {
			if rule.Target == TargetArgumentBuffer && rule.Stage == wanted && rule.Set == set {
				slot = rule.Buffer
			}
		}
	}
	return slot
}

// requestFromMap asks for the slots that the map lists.
func (a *slotAssigner) requestFromMap() error {
	if a.options.SlotMap == nil {
		return nil
	}
	for _, wanted := range [...]Stage{a.entry.Stage, ""} {
		for _, rule := range a.options.SlotMap.Rules {
			if rule.Stage != wanted || rule.Target == TargetArgumentBuffer {
				continue
			}
			resources := a.entry.Resources[len(a.descriptors()):]
			if rule.Target == TargetDescriptor {
				resources = a.resourcesAt(rule.Binding)
			}
			if err := a.applyRule(rule, resources); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *slotAssigner) applyRule(rule SlotRule, resources []Resource) (err error) {
	id := int64(rule.ID) // resources that share the binding take consecutive ids
	for i := range resources {
		switch r := &resources[i]; {
		case r.hasSlots():
		case r.InArgumentBuffer != NoSlot && id < 0:
			return slotError("%s is in an argument buffer, so its rule in the slot map needs an id", r.label())
		case r.InArgumentBuffer != NoSlot:
			if id, err = r.setIDs(id); err != nil {
				return err
			}
		case a.isDirect(r):
			for table, slot := range [slotTables]Slot{rule.Buffer, rule.Texture, rule.Sampler} {
				if !r.Kind.takes(slotTable(table)) {
					continue
				}
				if slot < 0 {
					return slotError("the slot map gives %s no %s slot", r.label(), slotTableNames[table])
				}
				*r.slot(slotTable(table)) = slot
			}
		}
	}
	return nil
}
