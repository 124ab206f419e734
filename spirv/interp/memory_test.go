package interp_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// kernel prepares four invocations a workgroup, in subgroups of two.
func kernel(t *testing.T, body string, robust bool) *interp.Program {
	return prepare(t, "comp", `#extension GL_KHR_shader_subgroup_basic : require
		#extension GL_EXT_shader_atomic_float : require
		#extension GL_EXT_null_initializer : require
		layout(local_size_x = 4) in;
		layout(binding = 0) buffer Words { uint w[]; };
		layout(binding = 0) buffer Floats { float f[]; };
		layout(binding = 0) buffer Bytes { uint8_t b[]; };
		shared uint tile[4], total = {};
		uint pick(uint x) { if (x == 1) return 5; return 6; }
		void bump(inout uint x) { x++; }
		void main() { uint i = gl_GlobalInvocationID.x, l = gl_LocalInvocationIndex, unset; `+body+"}",
		interp.Options{SubgroupSize: 2, Robust: robust, StepLimit: 100_000})
}

func TestWhatIsOpen(t *testing.T) {
	open4 := []want{isOpen, isOpen, isOpen, isOpen}
	for _, test := range []struct {
		name, body string
		groups     uint32
		want       []want
		stray      bool
	}{
		{"barrier", "tile[l] = l; barrier(); w[l] = tile[3 - l];", 1, all(3, 2, 1, 0), false},
		{"missing barrier", "tile[l] = l; w[l] = tile[3 - l];", 1, open4, false},
		{"write after read", "tile[l] = l; barrier(); w[l] = tile[3 - l]; tile[l] = 9;", 1, open4, false},
		{"subgroup barrier", "tile[l] = l; subgroupBarrier(); w[l] = tile[l ^ 1];", 1, all(1, 0, 3, 2), false},
		{"subgroup barrier too narrow", "tile[l] = l; subgroupBarrier(); w[l] = tile[l ^ 2];", 1, open4, false},
		{"unwritten workgroup memory", "if (l == 0) { w[0] = tile[0]; w[1] = total; }", 1, []want{isOpen, is(0)}, false},
		{"one value from all", "w[0] = 7; w[1] = i;", 2, []want{is(7), isOpen}, false},
		{"across workgroups", "if (i == 0) w[0] = w[1]; barrier(); if (i == 4) w[1] = 3;", 2, []want{isOpen, isOpen}, false},
		{"totals", "atomicAdd(w[0], i); atomicMax(w[1], i); atomicExchange(w[2], 1);", 2, all(28, 7, 1), false},
		{"ordered atomics", "atomicExchange(w[0], i); atomicAdd(w[1], 1); atomicXor(w[1], 3);", 1, []want{isOpen, isOpen}, false},
		{"tickets", "w[l] = atomicAdd(total, 1);", 1, open4, false},
		{"uncontended atomics", "atomicAdd(w[l], 2); w[l] = 3 * atomicAdd(w[l], 1);", 1, all(6, 6, 6, 6), false},
		{"total after barrier", "atomicAdd(total, l); barrier(); w[0] = total;", 1, all(6), false},
		{"float total", "atomicAdd(f[0], 0.1 * l);", 1, []want{near(0.6, 1e-6)}, false},
		{"bytes of an exact word", "if (l == 0) { w[0] = 0x04030201; b[1] = uint8_t(9); }", 1, all(1, 9, 3, 4), false},
		{"bytes of a rounded float", "if (l == 1) { f[0] = l / 3.0; b[1] = uint8_t(9); }", 1, []want{isOpen, is(9), isOpen, isOpen}, false},
		{"branch on a local", "uint x = 1, y = 2; if (unset == 1) bump(x); w[0] = x; w[1] = y;", 1, []want{isOpen, is(2)}, false},
		{"return", "uint x = pick(unset); w[0] = x; w[1] = pick(1);", 1, []want{isOpen, is(5)}, false},
		{"loop exit", "uint n = 0; while (n < 3) { if (unset == 1) break; n++; } w[0] = n; w[1] = 4;", 1, []want{isOpen, is(4)}, false},
		{"open index", "uint a[2] = {1, 2}; a[unset & 1] = 3; w[0] = a[1]; w[1] = 4;", 1, []want{isOpen, is(4)}, false},
		{"store not taken", "if (l == 0) { w[0] = 1; w[1] = 2; if (unset == 1) w[0] = 3; }", 1, []want{isOpen, is(2)}, true},
		{"race behind a store not taken", "w[0] = l; if (l == 0) { w[1] = 1; w[2] = w[1]; } barrier(); if (l == 0 && w[0] == 9) w[1] = 3;", 1, []want{isOpen, isOpen, isOpen}, true},
		{"late race behind a store not taken", "if (l == 0) w[1] = 1; barrier(); if (l == 1) w[2] = w[1]; if (l == 0 && w[0] == 9) w[1] = 3; if (l == 2) w[0] = 1;", 1, []want{isOpen, isOpen, isOpen}, true},
		{"store anywhere", "w[l] = 1; if (l == 2 && unset == 1) w[l] = 3;", 1, []want{is(1), is(1), isOpen, is(1)}, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			out := zeros(4)
			writes := dispatch(t, kernel(t, test.body, false), test.groups, bound(out)).Buffers[out]
			if checkWrites(t, writes, test.want...); writes.Stray != test.stray {
				t.Errorf("Stray = %v", writes.Stray)
			}
		})
	}
}

func TestAppendedValuesAreUnplaced(t *testing.T) {
	out := zeros(5)
	writes := dispatch(t, kernel(t, "w[1 + atomicAdd(w[0], 1)] = 10 + l;", false), 1, bound(out)).Buffers[out]
	checkWrites(t, writes, all(4, 10, 11, 12, 13)...)
	for i, scalar := range writes.Scalars {
		if scalar.Unplaced != (i > 0) {
			t.Errorf("scalar %d: Unplaced = %v", i, scalar.Unplaced)
		}
	}
}

func TestFaults(t *testing.T) {
	out := zeros(4)
	run := func(ctx context.Context, body string, resources interp.Resources) error {
		_, err := kernel(t, body, false).Dispatch(ctx, interp.Dispatch{Groups: [3]uint32{2, 1, 1}, Resources: resources})
		return err
	}
	var bounds *interp.BoundsError
	if err := run(t.Context(), "w[i] = 1;", bound(out)); !errors.As(err, &bounds) {
		t.Fatal(err)
	}
	want := interp.BoundsError{
		Site:  interp.Site{Op: spirv.OpStore, Inst: bounds.Inst, Invocation: [3]uint32{4, 0, 0}},
		Space: interp.SpaceBuffer, Buffer: out, Offset: 16, Size: 4, Write: true, Steps: max(bounds.Steps, 1),
	}
	if *bounds != want {
		t.Errorf("got %+v, want %+v", *bounds, want)
	}
	for body, message := range map[string]string{
		"w[l] = w[int(l) - 1];":      "of buffer 0:0, which has 16",
		"w[l] = tile[i];":            "(4, 0, 0) reads through a null pointer or an index outside its array",
		"while (w[0] != 9) unset++;": "after 100000 steps",
	} {
		if err := run(t.Context(), body, bound(out)); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: got %v, want %q", body, err, message)
		}
	}
	if err := run(t.Context(), "w[0] = 1;", bound()); !errors.As(err, &bounds) || bounds.Space != interp.SpaceDescriptor {
		t.Errorf("with nothing bound: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := run(ctx, "w[0] = 1;", bound(out)); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancel: %v", err)
	}
}

func TestModulesPastALimitAreRefused(t *testing.T) {
	for source, message := range map[string]string{
		"void main() { float a[100000][100000]; a[0][0] = 1; }":                          "scalars in all",
		"shared float a[10000000]; void main() { a[0] = 1; }":                            "bytes of workgroup memory",
		"layout(local_size_x = 1024, local_size_y = 1024) in; void main() {}":            "a workgroup of 1024 x 1024 x 1",
		"layout(constant_id = 0) const int n = 1; void main() { float a[n]; a[0] = 1; }": "has length 0 after specialization",
	} {
		module := spvtest.Parse(t, spvtest.Compile(t, "comp", header+source))
		if _, err := interp.Prepare(module, interp.Options{Spec: map[uint32]uint64{0: 0}}); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: got %v, want %q", source, err, message)
		}
	}
}

func TestRobustAccess(t *testing.T) {
	out := zeros(2)
	program := kernel(t, "uint a[2] = {1, 2}; w[l] = 10 + w[l + 50] + a[7 * l];", true)
	checkWrites(t, dispatch(t, program, 1, bound(out)).Buffers[out], all(11, 12)...)
}

func TestAddressesAndDescriptorArrays(t *testing.T) {
	program := prepare(t, "comp", `#extension GL_EXT_buffer_reference : require
		#extension GL_EXT_nonuniform_qualifier : require
		layout(local_size_x = 2) in;
		layout(buffer_reference) buffer Node;
		layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; uint values[]; };
		layout(push_constant) uniform Push { Node head; };
		layout(binding = 0) buffer List { uint pad, items[]; } lists[];
		void main() {
			uint l = gl_LocalInvocationIndex;
			head.next.values[l] = head.values[0] + lists[nonuniformEXT(l)].items.length();
		}`, interp.Options{})
	head := &interp.Buffer{Address: 1 << 40, Data: bytesOf[uint64](1<<33, 100)}
	tail := &interp.Buffer{Address: 1 << 33, Data: make([]byte, 16)}
	resources := interp.Resources{
		Buffers: map[interp.Binding]*interp.Buffer{{}: zeros(3), {Element: 1}: zeros(8)},
		Push:    bytesOf(head.Address), Addressable: []*interp.Buffer{head, tail},
	}
	checkWrites(t, dispatch(t, program, 1, resources).Buffers[tail], all(102, 107)...)

	tail.Data = tail.Data[:12]
	_, err := program.Dispatch(t.Context(), interp.Dispatch{Groups: [3]uint32{1, 1, 1}, Resources: resources})
	var bounds *interp.BoundsError
	if !errors.As(err, &bounds) || bounds.Space != interp.SpaceAddress || bounds.Buffer != tail || bounds.Offset != 12 {
		t.Errorf("got %v", err)
	}
}

func TestWorkgroupBlocksAlias(t *testing.T) {
	evaluation{
		typ: "uint",
		declarations: `#extension GL_EXT_shared_memory_block : require
			shared Words { uint words[2]; };
			shared Halves { layout(offset = 2) uint16_t halves[3]; };`,
		statements: "words[0] = 0x00070006; halves[1] = uint16_t(9);",
	}.check(t, []expression{{"halves[0]", is(7)}, {"halves[1]", is(9)}, {"words[1]", isOpen}})
}

func TestCoverageAndSpecialization(t *testing.T) {
	program := prepare(t, "comp", `layout(local_size_x_id = 0, local_size_y = 2) in;
		layout(constant_id = 1) const bool never = true;
		layout(binding = 0) buffer Words { uint w[]; };
		void main() { if (never) w[1] = 1; if (w[0] == 1) w[1] = 2; }`, interp.Options{Spec: map[uint32]uint64{0: 3, 1: 0}})
	if size := program.WorkgroupSize(); size != [3]uint32{3, 2, 1} {
		t.Errorf("workgroup size %v", size)
	}
	var sum interp.Coverage
	var got [][3]int
	for _, input := range []uint32{0, 0, 1} {
		grew := 0
		if sum.Merge(dispatch(t, program, 1, bound(&interp.Buffer{Data: bytesOf(input, 0)})).Coverage) {
			grew = 1
		}
		ran, total := sum.Blocks()
		got = append(got, [3]int{grew, ran, total})
	}
	if want := [][3]int{{1, 3, 4}, {0, 3, 4}, {1, 4, 4}}; !reflect.DeepEqual(got, want) {
		t.Errorf("grew, ran and total are %v, want %v", got, want)
	}
}

func TestPrintfDoesNothing(t *testing.T) {
	program := prepare(t, "comp", `#extension GL_EXT_debug_printf : require
		layout(binding = 0) buffer Out { uint word; };
		void main() { debugPrintfEXT("%u %v2f", word, vec2(1.5, 2)); word = 3; }`, interp.Options{})
	out := zeros(1)
	checkWrites(t, dispatch(t, program, 1, bound(out)).Buffers[out], is(3))
}

func TestOpenIndicesAreCounted(t *testing.T) {
	for body, isOpen := range map[string]bool{"w[l] = w[tile[l]];": true, "tile[l] = l; w[l] = w[tile[l]];": false} {
		if count := dispatch(t, kernel(t, body, false), 1, bound(zeros(4))).OpenIndices; count > 0 != isOpen {
			t.Errorf("%s has %d open indices", body, count)
		}
	}
}

func TestNegativeIndexDoesNotReachEarlierMembers(t *testing.T) {
	program := prepare(t, "comp", `layout(binding = 0) buffer List { int count, items[]; };
		void main() { count = items[count - 1]; }`, interp.Options{})
	_, err := program.Dispatch(t.Context(), interp.Dispatch{Groups: [3]uint32{1, 1, 1}, Resources: bound(zeros(4))})
	if bounds, ok := errors.AsType[*interp.BoundsError](err); !ok || bounds.Space != interp.SpaceArray {
		t.Errorf("got %v, want an index outside its array", err)
	}
}

func TestEachSubgroupStartsFromTheInitializers(t *testing.T) {
	program := prepare(t, "comp", `layout(local_size_x = 4) in;
		layout(binding = 0) buffer Out { uint w[]; };
		const uint table[4] = {10, 20, 30, 40};
		void bump(inout uint x) { x++; }
		void main() {
			uint l = gl_LocalInvocationIndex, counts[2] = {1, 2};
			bump(counts[l & 1]);
			w[l] = table[3 - l] + counts[0];
		}`, interp.Options{SubgroupSize: 2})
	// A run that fails hands its registers to the next.
	if _, err := program.Dispatch(t.Context(), interp.Dispatch{Groups: [3]uint32{1, 1, 1}, Resources: bound(zeros(1))}); err == nil {
		t.Error("a store past the end succeeded")
	}
	out := zeros(4)
	checkWrites(t, dispatch(t, program, 1, bound(out)).Buffers[out], all(42, 31, 22, 11)...)
}

func TestRunIsRepeatedOnlyIfARacyValueWasUsed(t *testing.T) {
	steps := func(body string) int64 { return dispatch(t, kernel(t, body, false), 1, bound(zeros(4))).Steps }
	for racy, repeats := range map[string]int64{"w[l & 0] = l;": 1, "atomicAdd(w[l & 0], 1);": 1, "w[l & 0] += 1;": 2} {
		if got, once := steps(racy), steps(strings.Replace(racy, "& 0", "& 3", 1)); got != repeats*once {
			t.Errorf("%s takes %d steps, and %d without its race", racy, got, once)
		}
	}
}
