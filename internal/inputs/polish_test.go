package inputs_test

import (
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

func TestSizesFitAFlatGrid(t *testing.T) {
	cases := search(t, compile(t, `
layout(local_size_x = 10, local_size_y = 10) in;
layout(push_constant) uniform Sheet { uvec2 size; };
layout(binding = 0) buffer Out { uint edges[]; };
void main() {
	uvec2 at = gl_GlobalInvocationID.xy;
	uint edge = 0;
	if (at.x == size.x - 1) edge += 1;
	if (at.y == size.y - 1) edge += 2;
	edges[at.y * size.x + at.x] = edge;
}`), inputs.Options{})
	if !slices.ContainsFunc(cases, func(c *inputs.Case) bool {
		width, height := layout.Read(c.Before.Push, 4), layout.Read(c.Before.Push[4:], 4)
		return c.Groups == [3]uint32{2, 1, 1} && width == 20 && height <= 10
	}) {
		t.Error("no input is as wide as a grid of two workgroups, and no higher")
	}
}

func TestLongRunsMeetAPartialTile(t *testing.T) {
	cases, err := inputs.Search(t.Context(), compile(t, `
layout(local_size_x = 256) in;
layout(push_constant) uniform Shape { uint count; };
layout(binding = 0) readonly buffer In { float weights[]; };
layout(binding = 1) buffer Out { float sums[]; };
shared float tile[256];
void main() {
	uint lane = gl_LocalInvocationID.x;
	if (gl_GlobalInvocationID.x >= count) return;
	float sum = 0;
	for (uint first = 0; first < count; first += 512) {
		if (first + lane < count) tile[lane] = weights[first + lane]; else tile[lane] = 0;
		barrier();
		for (uint i = 0; i < 256; i++) sum += tile[i] * weights[gl_GlobalInvocationID.x] / pow(1 + tile[i] * tile[i], 1.5);
		barrier();
	}
	sums[gl_GlobalInvocationID.x] = sum;
}`), inputs.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(cases, func(c *inputs.Case) bool {
		count := layout.Read(c.Before.Push, 4)
		return count > 512 && count%512 < 256
	}) {
		t.Error("no count ends in a partial tile after a whole one")
	}
}

func TestRaysOftenHit(t *testing.T) {
	cases := search(t, compile(t, `
layout(local_size_x = 16, local_size_y = 16) in;
struct Ball { vec3 center; float radius; int kind; };
layout(push_constant) uniform Camera { vec3 eye; };
layout(binding = 0) buffer Out { float depths[256]; };
layout(binding = 1) readonly buffer Scene { Ball balls[]; };
void main() {
	vec3 ray = normalize(vec3(vec2(gl_LocalInvocationID.xy) / 8 - 1, -1));
	float depth = 0;
	for (int i = 0; i < balls.length(); i++) {
		if (balls[i].kind != 1) continue;
		vec3 to = balls[i].center - eye;
		float along = dot(to, ray), inside = balls[i].radius * balls[i].radius - dot(to, to) + along * along;
		if (along < 0) continue;
		if (inside < 0) continue;
		float entry = along - sqrt(inside);
		if (entry < 0) continue;
		if (entry > depth) depth = entry;
	}
	depths[gl_LocalInvocationIndex] = depth;
}`), inputs.Options{})
	lit := 0
	for _, c := range cases {
		depths := map[uint64]bool{}
		for depth := range slices.Chunk(c.After.Buffers[interp.Binding{}].Data, 4) {
			depths[layout.Read(depth, 4)] = true
		}
		if len(depths) >= 16 {
			lit++
		}
	}
	if lit < 40 {
		t.Errorf("%d of %d inputs show a ball", lit, len(cases))
	}
}

func TestLongSumsOfHalvesAreTight(t *testing.T) {
	cases, err := inputs.Search(t.Context(), compile(t, `
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 1024) in;
layout(binding = 0) readonly buffer In { float16_t queries[1024][8], keys[8][8], masks[64]; };
layout(binding = 1) buffer Out { float weights[1024]; };
void main() {
	float16_t score = 0.0hf;
	for (uint i = 0; i < 64; i++) score += queries[gl_LocalInvocationID.x][i % 8] * keys[i / 8][i % 8] + masks[i] * masks[i];
	weights[gl_LocalInvocationID.x] = exp(float(score));
}`), inputs.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(cases, func(c *inputs.Case) bool {
		weights := c.Result.Buffers[c.After.Buffers[interp.Binding{Binding: 1}]].Scalars
		return !slices.ContainsFunc(weights, func(s interp.Scalar) bool { return s.Tolerance == 0 || s.Tolerance > s.Value()/64 })
	}) {
		t.Error("no input holds a device to within 2% of every weight")
	}
}
