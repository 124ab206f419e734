package msl

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// slotResource returns a used resource as the translator hands it to assignSlots.
func slotResource(name string, kind ResourceKind, set, binding uint32, changes ...func(*Resource)) Resource {
	r := Resource{
		Name: name, Kind: kind, Binding: Binding{set, binding}, Count: 1, Used: true,
		Buffer: NoSlot, Texture: NoSlot, Sampler: NoSlot, InArgumentBuffer: NoSlot, SizeIndex: NoSlot, OffsetIndex: NoSlot,
	}
	for _, change := range changes {
		change(&r)
	}
	return r
}

func notUsed(r *Resource)                   { r.Used = false }
func lengthNeeded(r *Resource)              { r.SizeIndex = 0 }
func elements(count uint32) func(*Resource) { return func(r *Resource) { r.Count = count } }

// assignForTest takes the module's variables to be in the reverse of binding order.
func assignForTest(stage Stage, options Options, resources []Resource) (*EntryPoint, error) {
	entry := &EntryPoint{Stage: stage, Resources: slices.Clone(resources)}
	var legacyOrder []int
	for i, r := range slices.Backward(resources) {
		if r.Used {
			legacyOrder = append(legacyOrder, i)
		}
	}
	return entry, assignSlots(entry, legacyOrder, &options)
}

func summarizeSlots(entry *EntryPoint) string {
	var parts []string
	for _, r := range entry.Resources {
		part := r.Name
		for i, slot := range []Slot{r.InArgumentBuffer, r.Buffer, r.Texture, r.Sampler, r.SizeIndex, r.OffsetIndex} {
			if slot != NoSlot {
				part += fmt.Sprint(" ", []string{"in", "b", "t", "s", "size", "offset"}[i], slot)
			}
		}
		parts = append(parts, part)
	}
	for _, b := range entry.ArgumentBuffers {
		parts = append(parts, fmt.Sprintf("set%d b%d length%d tier%d", b.Set, b.Slot, b.Length, b.Tier))
	}
	for _, b := range entry.HiddenBuffers {
		parts = append(parts, fmt.Sprintf("%s b%d", b.Kind, b.Slot))
	}
	return strings.Join(parts, ", ")
}

func TestSlots(t *testing.T) {
	res := slotResource
	push := res("push", PushConstants, 0, 0)
	mixed := []Resource{
		res("camera", UniformBuffer, 0, 1), res("spare", StorageBuffer, 0, 2, notUsed),
		res("maps", CombinedImageSampler, 0, 3, elements(2)), res("lights", StorageBuffer, 2, 4, lengthNeeded),
		res("noise", SampledImage, 2, 7), res("wrap", Sampler, 2, 7), push,
	}
	mapped := func(text string) *SlotMap {
		m, err := ParseSlotMap([]byte("spv2metal-slots 1\n" + text))
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	tests := []struct {
		name      string
		stage     Stage
		options   Options
		resources []Resource
		want      string // the slots, or after "error: " a part of the message
	}{
		{"default", Fragment, Options{}, mixed,
			"camera b0, spare b1, maps t0 s0, lights b2 size2, noise t2, wrap s2, push b3, buffer-sizes b25"},
		{"binding", Fragment, Options{SlotOrder: SlotsEqualBindings}, mixed,
			"camera b1, spare b2, maps t3 s3, lights b4 size4, noise t7, wrap s7, push b0, buffer-sizes b25"},
		{"SPIRV-Cross", Fragment, Options{SlotOrder: SlotsLikeSPIRVCross}, mixed,
			"camera b2, spare, maps t1 s1, lights b1 size1, noise t0, wrap s0, push b0, buffer-sizes b25"},
		{"map", Fragment, Options{SlotMap: mapped("frag 0:1 buffer=9\nall 0:1 buffer=8\nvert 0:3 id=1\nall push buffer=0\n" +
			"all 2:7 texture=1 sampler=5\nall 9:9 buffer=1")}, mixed,
			"camera b9, spare b1, maps t2 s0, lights b2 size2, noise t1, wrap s5, push b0, buffer-sizes b25"},
		{"map without a needed slot", Fragment, Options{SlotMap: mapped("all 0:3 texture=1")}, mixed,
			`error: gives combined-image-sampler "maps" (set 0, binding 3) no sampler slot`},
		{"map collision", Fragment, Options{SlotMap: mapped("all 0:1 buffer=3\nall push buffer=3")}, mixed,
			`error: "camera" (set 0, binding 1) and push constant block "push" both need buffer(3)`},
		{"moved hidden buffer", Fragment, Options{HiddenSlots: map[HiddenKind]uint32{HiddenBufferSizes: 12}}, mixed[3:4],
			"lights b0 size0, buffer-sizes b12"},
		{"hidden buffer moved onto a resource", Fragment, Options{HiddenSlots: map[HiddenKind]uint32{HiddenBufferSizes: 1}},
			mixed, `error: "spare" (set 0, binding 2) and the hidden buffer buffer-sizes both need buffer(1)`},
		{"hidden buffer past the limit", Fragment, Options{HiddenSlots: map[HiddenKind]uint32{HiddenViewMask: 31}}, nil,
			"error: view-mask cannot move to buffer(31)"},
		{"displaced hidden buffer", Compute, Options{}, []Resource{res("a", StorageBuffer, 0, 0, elements(27), lengthNeeded)},
			"a b0 size0, buffer-sizes b30"},
		{"binding on a hidden buffer", Compute, Options{SlotOrder: SlotsEqualBindings},
			[]Resource{res("a", StorageBuffer, 0, 25, lengthNeeded)}, "error: both need buffer(25): move the hidden buffer"},
		{"binding collision", Fragment, Options{SlotOrder: SlotsEqualBindings},
			[]Resource{res("a", SampledImage, 0, 0, elements(3)), res("b", StorageImage, 1, 2)},
			`error: sampled-image "a" (set 0, binding 0) and storage-image "b" (set 1, binding 2) both need texture(2)`},
		{"unused binding gives way", Fragment, Options{SlotOrder: SlotsEqualBindings},
			[]Resource{res("a", UniformBuffer, 0, 0, notUsed), res("b", UniformBuffer, 1, 0), push}, "a, b b0, push b1"},
		{"binding past the limit", Fragment, Options{SlotOrder: SlotsEqualBindings},
			[]Resource{res("a", CombinedImageSampler, 0, 16)}, "error: needs sampler(16), but Metal's sampler slots are 0 to 15"},
		{"huge binding", Fragment, Options{SlotOrder: SlotsEqualBindings},
			[]Resource{res("a", UniformBuffer, 0, 1<<32-1, elements(1<<32-1))}, "error: buffer slots are 0 to 30"},
		{"old iOS", Fragment, Options{SlotOrder: SlotsEqualBindings, Platform: IOS, MaxVersion: Version21},
			[]Resource{res("a", SampledImage, 0, 96)}, "error: texture slots are 0 to 95"},
		{"unused gives way at the limit", Fragment, Options{},
			[]Resource{res("a", Sampler, 0, 0, notUsed), res("b", Sampler, 0, 1, notUsed), res("c", Sampler, 0, 2, elements(15))},
			"a s0, b, c s1"},
		{"framebuffer fetch", Fragment, Options{FramebufferFetch: true},
			[]Resource{res("a", InputAttachment, 0, 0), res("b", SampledImage, 0, 1)}, "a, b t0"},

		{"SDL graphics", Fragment, Options{SlotOrder: SlotsForSDL}, []Resource{
			res("map", CombinedImageSampler, 2, 0), res("image", StorageImage, 2, 1), res("data", StorageBuffer, 2, 2),
			res("u0", UniformBuffer, 3, 0, notUsed), res("u1", UniformBuffer, 3, 1),
		}, "map t0 s0, image t1, data b2, u0 b0, u1 b1"},
		{"SDL compute", Compute, Options{SlotOrder: SlotsForSDL}, []Resource{
			res("map", SampledImage, 0, 0), res("wrap", Sampler, 0, 0), res("in", StorageBuffer, 0, 1),
			res("image", StorageImage, 1, 0), res("out", StorageBuffer, 1, 1), res("u", UniformBuffer, 2, 0),
		}, "map t0, wrap s0, in b1, image t1, out b2, u b0"},
		{"SDL wrong set", Vertex, Options{SlotOrder: SlotsForSDL}, mixed[:1], "error: uniform buffers go in set 1"},
		{"SDL push constants", Vertex, Options{SlotOrder: SlotsForSDL}, []Resource{push}, "error: no push constants"},

		{"argument buffers", Fragment, Options{ArgumentBuffers: ArgumentBuffersTier1}, mixed,
			"camera in0 b0, spare in0 b1, maps in0 t2 s4, lights in2 b0 size0, noise in2 t1, wrap in2 s2, push b3, " +
				"set0 b0 length6 tier1, set2 b2 length3 tier1, buffer-sizes b25"},
		{"argument buffers like SPIRV-Cross", Fragment,
			Options{ArgumentBuffers: ArgumentBuffersTier2, SlotOrder: SlotsLikeSPIRVCross}, mixed[:3],
			"camera in0 b4, spare in0, maps in0 t0 s2, set0 b0 length5 tier1"},
		{"mapped argument buffer", Fragment,
			Options{ArgumentBuffers: ArgumentBuffersTier2, SlotMap: mapped("all set:2 buffer=7\nall 2:7 id=4")}, mixed[3:],
			"lights in7 b6 size0, noise in7 t4, wrap in7 s5, push b8, set2 b7 length7 tier1, buffer-sizes b25"},
		{"colliding ids", Fragment, Options{ArgumentBuffers: ArgumentBuffersTier2, SlotMap: mapped("all 0:1 id=3\nall 0:3 id=0")},
			mixed, "error: both need id(3) in the argument buffer of set 0"},
		{"dynamic offsets", Fragment,
			Options{ArgumentBuffers: ArgumentBuffersTier2, DynamicOffsets: []Binding{{5, 5}, {0, 1}}}, mixed[:1],
			"camera in0 b0 offset1, set0 b0 length1 tier1, dynamic-offsets b23"},
		{"dynamic texture", Fragment, Options{ArgumentBuffers: ArgumentBuffersTier2, DynamicOffsets: []Binding{{0, 3}}}, mixed,
			"error: cannot take a dynamic offset"},
		{"tier 1 writable texture", Compute, Options{ArgumentBuffers: ArgumentBuffersTier1},
			[]Resource{res("a", StorageImage, 0, 0)}, "error: is a writable texture: use tier 2"},
		{"tier 1 limit", Compute, Options{ArgumentBuffers: ArgumentBuffersTier1},
			[]Resource{res("a", Sampler, 0, 0, elements(9)), res("b", Sampler, 1, 0, elements(8))}, `error: "b" (set 1`},
		{"tier 1 limit with direct buffers", Compute, Options{ArgumentBuffers: ArgumentBuffersTier1},
			[]Resource{res("a", StorageBuffer, 0, 0, elements(63)), push}, "error: past the number of resources that tier 1 allows"},
		{"set past the limit", Compute, Options{ArgumentBuffers: ArgumentBuffersTier2},
			[]Resource{res("a", Sampler, 31, 0)}, "error: the argument buffer of set 31 needs buffer(31)"},
		{"runtime arrays", Fragment, Options{}, []Resource{
			res("a", StorageBuffer, 0, 0, elements(2), lengthNeeded), res("idle", Sampler, 0, 1, elements(0), notUsed),
			res("all", StorageBuffer, 1, 0, elements(0), lengthNeeded), res("maps", CombinedImageSampler, 1, 1, elements(0)),
			res("b", StorageBuffer, 1, 2, lengthNeeded), push,
		}, "a b2 size2, idle, all in1 b0 size5, maps in1 t1 s2, b in1 b3 size4, push b4, set1 b1 length4 tier2, buffer-sizes b25"},
		{"full table", Fragment, Options{},
			[]Resource{res("a", CombinedImageSampler, 0, 0), res("b", CombinedImageSampler, 1, 0, elements(32))},
			"a t0 s0, b in1 t0 s32, set1 b1 length64 tier2"},
		{"huge array", Fragment, Options{}, []Resource{res("a", SampledImage, 0, 0, elements(1<<32-1))}, "error: use a runtime array"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			entry, err := assignForTest(test.stage, test.options, test.resources)
			if message, fails := strings.CutPrefix(test.want, "error: "); fails {
				if _, ok := errors.AsType[*OptionError](err); !ok || !strings.Contains(err.Error(), message) {
					t.Errorf("got %v, want an *OptionError with %q", err, message)
				}
			} else if got := summarizeSlots(entry); err != nil || got != test.want {
				t.Errorf("got  %s (%v)\nwant %s", got, err, test.want)
			}
		})
	}
}

// Whatever the resources and the order, nothing shares a slot, and only the promised orders may fail.
func TestSlotsNeverOverlap(t *testing.T) {
	kinds := []ResourceKind{UniformBuffer, StorageBuffer, CombinedImageSampler, StorageImage, Sampler}
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		var resources []Resource
		for set := range uint32(3) {
			for binding := range random.Uint32N(8) {
				r := slotResource("r", kinds[random.IntN(len(kinds))], set, binding)
				r.Count, r.Used = []uint32{1, 1, 1, 1, 1, 1, 2, 3, 9, 0}[random.IntN(10)], random.IntN(3) > 0
				if r.Used && r.Kind == StorageBuffer && r.Count > 0 {
					r.SizeIndex = 0
				}
				resources = append(resources, r)
			}
		}
		resources = append(resources, slotResource("push", PushConstants, 0, 0))
		options := Options{SlotOrder: SlotOrder(random.IntN(4)), ArgumentBuffers: ArgumentBufferTier(random.IntN(4) / 3 * 2)}
		entry, err := assignForTest(Compute, options, resources)
		if err == nil {
			err = findSlotOverlap(entry)
		} else if options.SlotOrder != SlotsInBindingOrder {
			continue
		}
		if err != nil {
			t.Fatalf("%v\n%+v\n%+v", err, options, entry)
		}
	}
}

func findSlotOverlap(entry *EntryPoint) (err error) {
	type cell struct {
		owner Slot
		table slotTable
		slot  Slot
	}
	taken := map[cell]bool{}
	take := func(c cell) {
		direct := c.owner == NoSlot
		if taken[c] || c.slot < 0 || direct && int64(c.slot) >= slotLimits(&Options{})[c.table] ||
			direct && c.table == bufferTable && entry.FreeBuffers>>c.slot&1 != 0 {
			err = fmt.Errorf("%+v is taken twice, out of range or said to be free", c)
		}
		taken[c] = true
	}
	for _, r := range entry.Resources {
		for table := range slotTables {
			for i := Slot(0); r.Kind.takes(table) && (r.Used || r.hasSlots()) && i < Slot(max(r.Count, 1)); i++ {
				if r.InArgumentBuffer == NoSlot {
					take(cell{NoSlot, table, *r.slot(table) + i})
				} else {
					take(cell{r.InArgumentBuffer, 0, *r.slot(table) + i})
				}
			}
		}
	}
	for _, b := range entry.ArgumentBuffers {
		take(cell{NoSlot, bufferTable, b.Slot})
	}
	for _, b := range entry.HiddenBuffers {
		take(cell{NoSlot, bufferTable, b.Slot})
	}
	return err
}

func TestSlotsDoNotAllocate(t *testing.T) {
	fresh := []Resource{slotResource("a", UniformBuffer, 0, 0), slotResource("b", CombinedImageSampler, 0, 1)}
	entry, options := &EntryPoint{Resources: slices.Clone(fresh)}, &Options{}
	allocations := testing.AllocsPerRun(10, func() {
		copy(entry.Resources, fresh)
		if err := assignSlots(entry, nil, options); err != nil {
			t.Error(err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
