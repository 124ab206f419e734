package msl

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// slotMapVersion1 must read the same in every release.
const slotMapVersion1 = `# The renderer's slots.
spv2metal-slots 1

vert 0:0   buffer=1
frag 0:1   texture=0 sampler=2  # albedo
all  push  buffer=3
all  set:1 buffer=4
all  1:0   id=2
`

func TestSlotMapReadsAsPeopleSaveIt(t *testing.T) {
	const no = NoSlot
	want := []SlotRule{
		{Vertex, TargetDescriptor, Binding{0, 0}, 1, no, no, no},
		{Fragment, TargetDescriptor, Binding{0, 1}, no, 0, 2, no},
		{"", TargetPushConstants, Binding{}, 3, no, no, no},
		{"", TargetArgumentBuffer, Binding{Set: 1}, 4, no, no, no},
		{"", TargetDescriptor, Binding{1, 0}, no, no, no, 2},
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(slotMapVersion1)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":         slotMapVersion1,
		"CRLF and BOM":  "\ufeff" + strings.ReplaceAll(slotMapVersion1, "\n", "\r\n"),
		"CR":            strings.ReplaceAll(slotMapVersion1, "\n", "\r"),
		"UTF-16":        utf16,
		"capitals":      strings.ToUpper(slotMapVersion1),
		"tabs":          strings.ReplaceAll(slotMapVersion1, " ", "\t"),
		"spaced equals": strings.ReplaceAll(slotMapVersion1, "=", " = "),
		"no last break": strings.TrimSpace(slotMapVersion1),
	} {
		if got, err := ParseSlotMap([]byte(text)); err != nil || !slices.Equal(got.Rules, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestSlotMapErrors(t *testing.T) {
	const header = "spv2metal-slots 1\n"
	for text, want := range map[string]string{
		"":                                     "is empty",
		"vert 0:0 buffer=1":                    `line 1: a slot map begins with the line "spv2metal-slots 1"`,
		"\nspv2metal-slots 2":                  `line 2: the slot map has version "2"`,
		header + "vert 0:0":                    "line 2: a rule is",
		header + "pixel 0:0 buffer=1":          `line 2: "pixel" is not a stage`,
		header + "vert 0 buffer=1":             `line 2: "0" is not SET:BINDING`,
		header + "vert 0:0 buffer=31":          "line 2: buffer must be a number from 0 to 30",
		header + "vert 0:0 buffer=-1":          "line 2: buffer must be a number",
		header + "vert 0:0 image=1":            `line 2: "image" is not a kind of slot`,
		header + "vert 0:0 buffer":             `line 2: "buffer" is not a slot`,
		header + "vert 0:0 id=1 id=2":          "line 2: id is given twice",
		header + "vert push texture=1":         "line 2: push constants and argument buffers take a buffer slot",
		header + "all 0:0 id=1\nall 0:0 id=2":  "line 3: all 0:0 is on line 2 already",
		strings.Repeat("#", maxSlotMapBytes+1): "over the limit",
	} {
		if _, err := ParseSlotMap([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzSlotMap(f *testing.F) {
	f.Add([]byte(slotMapVersion1))
	f.Add([]byte("spv2metal-slots 1\nall 0:1 id=3\nall set:0 buffer=25\nall 1:0 buffer=29"))
	resources := []Resource{
		slotResource("a", UniformBuffer, 0, 0), slotResource("b", CombinedImageSampler, 0, 1, elements(3)),
		slotResource("c", StorageBuffer, 1, 0, elements(2), lengthNeeded), slotResource("d", Sampler, 1, 1, notUsed),
		slotResource("push", PushConstants, 0, 0),
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		slotMap, err := ParseSlotMap(data)
		for variant := 0; variant < 8 && slotMap != nil; variant++ {
			options := Options{SlotMap: slotMap, SlotOrder: SlotOrder(variant % 4), ArgumentBuffers: ArgumentBufferTier(variant / 4)}
			if entry, err := assignForTest(Fragment, options, resources); err == nil {
				if err := findSlotOverlap(entry); err != nil {
					t.Fatal(err, summarizeSlots(entry))
				}
			}
		}
		if _, ok := errors.AsType[*OptionError](err); ok == (slotMap != nil) {
			t.Fatalf("got %v and %v", slotMap, err)
		}
	})
}
