package host_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

// Each illegal statement has a legal twin, so that it is rejected for the one thing in which they differ.
func TestOnlySpecifiedOverloadsCompile(t *testing.T) {
	const parameters = "sampler s, texture1d<float> row, texture2d<float> t, texture3d<float> box, texturecube<float> cube, " +
		"texture2d_array<float> layers, depth2d<float> depth, texture2d_ms<float> ms, texture2d<uint, access::write> target, " +
		"texture2d<uint, access::read_write> both, texture2d<float, access::read_write> floats, uint n, float2x2 m"
	type pair struct{ legal, illegal string }
	for version, pairs := range map[msl.Version][]pair{
		msl.LatestVersion: {
			{"row.sample(s, 0.5f)", "row.sample(s, 0.5f, level(0))"},
			{"t.sample(s, float2(0), int2(1))", "cube.sample(s, float3(0), int3(1))"},
			{"t.sample(s, float2(0), bias(1), min_lod_clamp(1))", "t.sample(s, float2(0), level(1), min_lod_clamp(1))"},
			{"box.sample(s, float3(0), gradient3d(0, 0))", "box.sample(s, float3(0), gradientcube(0, 0))"},
			{"layers.sample(s, float2(0), 1)", "layers.sample(s, float2(0))"},
			{"cube.gather(s, float3(0), component::y)", "box.gather(s, float3(0))"},
			{"t.gather(s, float2(0), int2(0), component::y)", "depth.gather(s, float2(0), int2(0), component::y)"},
			{"depth.sample_compare(s, float2(0), 1)", "t.sample_compare(s, float2(0), 1)"},
			{"t.read(uint2(0))", "t.read(int2(0))"},
			{"both.read(uint2(0))", "target.read(uint2(0))"},
			{"target.write(uint4(0), uint2(0))", "t.write(float4(0), uint2(0))"},
			{"both.write(uint4(0), uint2(0))", "both.write(int4(0), uint2(0))"},
			{"both.fence()", "target.fence()"},
			{"both.atomic_fetch_or(uint2(0), uint4(1))", "floats.atomic_fetch_add(uint2(0), float4(1))"},
			{"ms.get_width()", "ms.get_width(0)"},
			{"layers.get_array_size()", "t.get_array_size()"},
			{"sizeof(depth2d<float>)", "sizeof(depth2d<half>)"},
			{"sizeof(texture2d_ms<int>)", "sizeof(texture2d_ms<int, access::write>)"},
			{"simd_sum(1.0h)", "simd_sum(true)"},
			{"simd_shuffle(1u, 0)", "simd_shuffle(1ul, 0)"},
			{"quad_shuffle(1u, 0)", "quad_shuffle(1ul, 0)"},
			{"quad_sum(1.0h)", "quad_sum(1.0bf)"},
			{"t.gather(s, float2(0), int2(n), component(1))", "t.gather(s, float2(0), int2(0), component(n))"},
			{"row.read(n, 0)", "row.read(n, n)"},
			{"row.get_width(0)", "row.get_width(1)"},
			{"texture2d<ulong>().read(uint2(0))", "texture2d_ms<ulong>().read(uint2(0), 0)"},
			{"texturecube<uint>().read(uint2(0), 0)", "texturecube<ulong>().read(uint2(0), 0)"},
			{"depth.sample_compare(s, float2(0), 1, bias(1), min_lod_clamp(1))", "depth.sample_compare(s, float2(0), 1, bias(1), level(1))"},
			{"m * 2.0", "m * 2"},
			{"m * float2(1)", "m * packed_float2(1)"},
			{"m *= 2", "m *= m"},
			{"simd_xor(1)", "simd_xor(1.0f)"},
			{"dfdx(half2(1))", "dfdx(1)"},
			{"sizeof(simdgroup_matrix<half, 8, 8>)", "sizeof(simdgroup_matrix<int, 8, 8>)"},
		},
		msl.Version22: {
			{"depth.sample_compare(s, float2(0), 1, level(0))", "depth.sample_compare(s, float2(0), 1, bias(1))"},
			{"t.sample(s, float2(0), level(n))", "depth.sample_compare(s, float2(0), 1, level(n))"},
			{"depth.sample_compare(s, float2(0), 1, min_lod_clamp(1))", "depth.sample_compare(s, float2(0), 1, bias(1), min_lod_clamp(1))"},
			{"both.write(uint4(0), uint2(0), 0)", "both.write(uint4(0), uint2(0), 1)"},
			{"1ul + 2ul", "min(1ul, 2ul)"},
			{"select(int2(1), int2(2), bool2(true))", "select(long2(1), long2(2), bool2(true))"},
			{"t.calculate_clamped_lod(s, float2(0))", "t.sparse_read(uint2(0))"},
			{"both.fence()", "both.atomic_load(uint2(0))"},
			{"simd_shuffle_rotate_up(1, 1)", "simd_shuffle_and_fill_up(1, 2, 1)"},
		},
	} {
		device := hosttest.Open(t)
		compile := func(statements string) error {
			source := fmt.Sprintf("#include <metal_stdlib>\nusing namespace metal;\nvoid f(%s) { %s; }", parameters, statements)
			_, err := device.Compile(t.Context(), source, metal.CompileOptions{Version: version})
			return err
		}
		var legal []string
		for _, p := range pairs {
			legal = append(legal, p.legal)
			if compile(p.illegal) == nil {
				t.Errorf("MSL %v accepts %s", version, p.illegal)
			}
		}
		if err := compile(strings.Join(legal, ";\n")); err != nil {
			t.Errorf("MSL %v: %v", version, err)
		}
	}
}
