package inputs_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

func compile(t *testing.T, source string) *spirv.Module {
	t.Helper()
	return spvtest.Parse(t, spvtest.Compile(t, "comp", "#version 460\n"+source, "--target-env", "vulkan1.2"))
}

// search requires that every block runs and that every value can be compared.
func search(t *testing.T, module *spirv.Module, options inputs.Options) []*inputs.Case {
	t.Helper()
	cases, err := inputs.Search(t.Context(), module, options)
	if err != nil {
		t.Fatal(err)
	}
	var coverage interp.Coverage
	for _, c := range cases {
		coverage.Merge(c.Result.Coverage)
	}
	if ran, total := coverage.Blocks(); ran != total {
		t.Errorf("%d of %d blocks ran", ran, total)
	}
	if compared, written := cases[0].Values(); compared != written || written == 0 {
		t.Errorf("%d of %d values can be compared", compared, written)
	}
	return cases
}

const needles = `
layout(local_size_x = 4) in;
layout(binding = 0) uniform Settings { int mode; uint flags; float gain; uint offset; };
layout(binding = 1) buffer Data { float data[]; };
void main() {
	uint i = gl_GlobalInvocationID.x + offset;
	float table[4] = { 1, 2, 3, 4 };
	switch (mode) {
	case -77: data[i] = table[offset]; break;
	case 123456: if ((flags & 0x4000u) != 0) data[i] *= gain; break;
	case 9: if (gain == 0.3) data[100 * i] += 1; break;
	}
}`

func TestSearchFindsTheConstantsThatBranchesWant(t *testing.T) {
	search(t, compile(t, needles), inputs.Options{})
}

func TestSearchRepeatsBySeed(t *testing.T) {
	module := compile(t, needles)
	before := func(seed uint64) (resources []interp.Resources) {
		for _, c := range search(t, module, inputs.Options{Seed: seed}) {
			resources = append(resources, c.Before)
		}
		return resources
	}
	if first := before(1); !reflect.DeepEqual(first, before(1)) || reflect.DeepEqual(first, before(2)) {
		t.Error("the inputs do not follow the seed")
	}
}

func TestAliasedViewsHoldModestFloats(t *testing.T) {
	cases := search(t, compile(t, `
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 16) in;
struct Block { float16_t scale; uint8_t quants[6]; };
layout(binding = 0) readonly buffer Blocks { Block blocks[]; };
layout(binding = 0) readonly buffer Words { uint words[]; };
layout(binding = 1) buffer Out { float result[]; };
void main() {
	uint i = gl_GlobalInvocationID.x;
	result[i] = float(blocks[i].scale) * float(words[2 * i + 1] & 15);
}`), inputs.Options{})
	for _, c := range cases {
		for block := range slices.Chunk(c.Before.Buffers[interp.Binding{}].Data, 8) {
			if scale := float64(float16.Frombits(uint16(layout.Read(block, 2))).Float32()); !(math.Abs(scale) <= 128) {
				t.Fatalf("a scale is %v", scale)
			}
		}
	}
}

func TestConstantsVaryOnlyForCoverage(t *testing.T) {
	module := compile(t, `
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int MODEL = 0;
layout(constant_id = 2) const int BIAS = 5;
layout(binding = 0) buffer Data { int data[]; };
void main() {
	uint i = gl_GlobalInvocationID.x;
	data[i] += BIAS;
	if (MODEL == 7) data[i] *= 3;
}`)
	cases := search(t, module, inputs.Options{})
	if first, last := cases[0].Spec, cases[len(cases)-1].Spec; len(first) != 0 || !reflect.DeepEqual(last, map[uint32]uint64{1: 7}) {
		t.Errorf("the constants go from %v to %v", first, last)
	}
	for _, c := range search(t, module, inputs.Options{Spec: map[uint32]uint64{1: 0}, Groups: [3]uint32{5, 1, 1}}) {
		if len(c.Spec) != 1 || c.Spec[1] != 0 || c.Groups != [3]uint32{5, 1, 1} {
			t.Errorf("what was given became %v and %v", c.Spec, c.Groups)
		}
	}
}

func TestGivenBufferDoesNotGrow(t *testing.T) {
	module := compile(t, `layout(binding = 0) buffer Data { uint data[]; }; void main() { data[5] = 1; }`)
	options := inputs.Options{Resources: interp.Resources{Buffers: map[interp.Binding]*interp.Buffer{{}: {Data: make([]byte, 8)}}}}
	_, err := inputs.Search(t.Context(), module, options)
	if _, ok := errors.AsType[*interp.BoundsError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestBuffersGrowToTheGivenShape(t *testing.T) {
	search(t, compile(t, `
layout(local_size_x = 32) in;
layout(push_constant) uniform Shape { uint stride; };
layout(binding = 0) readonly buffer In { float rows[]; };
layout(binding = 1) buffer Out { float firsts[]; };
void main() { firsts[gl_GlobalInvocationID.x] = rows[gl_GlobalInvocationID.x * stride]; }`),
		inputs.Options{Groups: [3]uint32{8, 1, 1}, Resources: interp.Resources{Push: []byte{0, 0x10, 0, 0}}})
}

func TestHugeBufferIsRefused(t *testing.T) {
	module := compile(t, `layout(binding = 0) buffer Data { vec4 data[10000][10000]; }; void main() { data[0][0].x = 1; }`)
	if _, err := inputs.Search(t.Context(), module, inputs.Options{}); err == nil {
		t.Error("1.6 GB of inputs were made")
	}
}

func TestLongBuffersAreFilledToTheEnd(t *testing.T) {
	cases := search(t, compile(t, `
struct Block { float scale; uint words[6]; };
layout(binding = 0) readonly buffer In { uint first; Block blocks[]; };
layout(binding = 1) buffer Out { float scales[]; };
void main() { scales[gl_WorkGroupID.x] = blocks[40000 + gl_WorkGroupID.x].scale; }`), inputs.Options{Quick: true})
	const header, stride = 4, 28
	data := cases[0].Before.Buffers[interp.Binding{}].Data[header:]
	scale := func(block int) float32 { return math.Float32frombits(uint32(layout.Read(data[block*stride:], 4))) }
	for block := range 40000 {
		if value := scale(block); value == 0 || value*2048 != float32(int(value*2048)) {
			t.Fatalf("block %d has the scale %v, which no draw gives", block, value)
		}
	}
	for shift := 1; shift <= 1<<15; shift *= 2 {
		if slices.Equal(data[:stride], data[shift*stride:][:stride]) {
			t.Errorf("an index that is off by %d finds the same block", shift)
		}
	}
}

func TestLaterVariantsBuildOnARealWorkgroup(t *testing.T) {
	search(t, compile(t, `
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint rows = 1;
layout(binding = 0) buffer Out { uint data[]; };
void main() {
	uint value = 1;
	if (min(rows - 1, gl_LocalInvocationID.x) > 0) value = 2;
	data[gl_GlobalInvocationID.x] = value;
}`), inputs.Options{})
}
