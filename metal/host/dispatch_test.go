//go:build linux || darwin

package host_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

const dispatchSource = `
constant uint scale [[function_constant(3)]];
constant bool has_extra [[function_constant(4)]];
constant uint doubled = is_function_constant_defined(scale) ? 2 * scale : 7;

kernel void positions(device uint *out [[buffer(0)]], uint3 grid [[thread_position_in_grid]], ushort3 local [[thread_position_in_threadgroup]],
                      uint3 group [[threadgroup_position_in_grid]], uint3 size [[threads_per_grid]], uint index [[thread_index_in_threadgroup]]) {
  out[(grid.z * size.y + grid.y) * size.x + grid.x] = 10000 * group.z + 1000 * group.x + 100 * index + 10 * local.y + local.x;
}

kernel void reduce(const device int *in [[buffer(0)]], device atomic_int &total [[buffer(1)]], device int *before [[buffer(2)]],
                   uint i [[thread_position_in_grid]], uint local [[thread_index_in_threadgroup]], uint group [[threadgroup_position_in_grid]]) {
  threadgroup int partial[64], unused;
  if (local == 63) before[group] = partial[63];
  partial[local] = in[i];
  for (uint step = 32; step > 0; step /= 2) {
    threadgroup_barrier(mem_flags::mem_threadgroup);
    if (local < step) partial[local] += partial[local + step];
  }
  if (local == 0) atomic_fetch_add_explicit(&total, partial[0], memory_order_relaxed);
}

kernel void reverse(device uint *out [[buffer(0)]], threadgroup uint *shared [[threadgroup(0)]], uint i [[thread_index_in_threadgroup]]) {
  if (i >= 1000) return;
  shared[i] = i;
  threadgroup_barrier(mem_flags::mem_threadgroup);
  out[i] = shared[999 - i];
}

kernel void constants(device uint *out [[buffer(0)]], constant uint &extra [[buffer(1), function_constant(has_extra)]]) {
  out[0] = doubled + (has_extra ? extra : 0);
}

struct Arguments {
  device uint *out;
  ulong address;
  array<texture2d<uint>, 2> images;
  sampler nearest;
};
kernel void indirect(constant Arguments &arguments [[buffer(0)]]) {
  texture2d<uint> image = arguments.images[0];
  arguments.out[0] = ((device uint *)arguments.address)[1];
  arguments.out[1] = arguments.images[1].sample(arguments.nearest, float2(0.75f, 0.5f)).x;
  arguments.out[2] = is_null_texture(image);
}

kernel void mangled(device uint4 &out [[buffer(0)]]) { out = (uint4(1, 2, 3, 4) << 1) + uint(half2x2(float2x2(1))[0][0]) + uint(bfloat(2)); }

namespace inner {
struct Pair { uint a, b; };
kernel void aliased(device Pair &first, device Pair &second) { first.a = 5; second.b = second.a + 1; }
}
`

func TestDispatch(t *testing.T) {
	library := libraryOf(t, dispatchSource)

	t.Run("positions", func(t *testing.T) {
		out := zeroWords(16)
		counters := mustDispatch(t, pipelineOf(t, library, "positions"),
			metal.Dispatch{Threadgroups: metal.Size3D(2, 1, 2), ThreadsPerThreadgroup: metal.Size2D(2, 2), Bindings: inSlots(out)})
		expectValues[uint32](t, "out", out.Data,
			0, 101, 1000, 1101, 210, 311, 1210, 1311, 10000, 10101, 11000, 11101, 10210, 10311, 11210, 11311)
		if counters.Values[metal.CounterComputeKernelInvocations] != 16 || len(counters.Values) != 2 {
			t.Errorf("counters: %v", counters.Values)
		}
	})
	t.Run("each threadgroup starts with poisoned memory", func(t *testing.T) {
		in, total, before := &metal.Buffer{Data: bytesOf(tabulate[int32](128, func(i int) int { return i })...)}, zeroWords(1), zeroWords(2)
		mustDispatch(t, pipelineOf(t, library, "reduce"),
			metal.Dispatch{Threadgroups: metal.Size1D(2), ThreadsPerThreadgroup: metal.Size1D(64), Bindings: inSlots(in, total, before)})
		expectValues[int32](t, "total", total.Data, 127*128/2)
		expectValues[int32](t, "before", before.Data, poisonWord, poisonWord)
	})
	t.Run("ended threads hold up no barrier", func(t *testing.T) {
		out := zeroWords(1000)
		mustDispatch(t, pipelineOf(t, library, "reverse"), oneGroup(1024, inSlots(out)))
		expectValues(t, "out", out.Data, tabulate[uint32](1000, func(i int) int { return 999 - i })...)
	})
	t.Run("function constants", func(t *testing.T) {
		out := zeroWords(1)
		mustDispatch(t, pipelineOf(t, library, "constants"), oneGroup(1, inSlots(out)))
		expectValues[uint32](t, "unset", out.Data, 7)
		set := pipelineOf(t, library, "constants",
			metal.Constant{Index: 3, Type: "uint", Bits: 21}, metal.Constant{Index: 4, Type: "bool", Bits: 1})
		mustDispatch(t, set, oneGroup(1, inSlots(out, &metal.Buffer{Data: bytesOf[uint32](100)})))
		expectValues[uint32](t, "set", out.Data, 142)
		_, err := library.Specialize(t.Context(), "constants", []metal.Constant{{Index: 3, Type: "float"}})
		expectFailure(t, err, "function constant 3 (scale) has the type uint, not float")
	})
	t.Run("references", func(t *testing.T) {
		out, before := zeroWords(3), slices.Concat(bytes.Repeat([]byte{9}, 16), make([]byte, 24))
		arguments := &metal.Buffer{Data: slices.Clone(before), References: []metal.Reference{
			{Offset: 0, Buffer: out},
			{Offset: 8, Buffer: &metal.Buffer{Data: bytesOf[uint32](10, 11)}},
			{Offset: 24, Texture: textureOf(metal.Texture2D, metal.FormatR8Uint, metal.Size2D(2, 1), []byte{20, 21})},
			{Offset: 32, Sampler: &metal.Sampler{}},
		}}
		mustDispatch(t, pipelineOf(t, library, "indirect"), oneGroup(1, inSlots(arguments)))
		expectValues[uint32](t, "out", out.Data, 11, 21, 1)
		expectValues(t, "arguments", arguments.Data, before...)
	})
	t.Run("constrained templates link", func(t *testing.T) {
		out := zeroWords(4)
		mustDispatch(t, pipelineOf(t, library, "mangled"), oneGroup(1, inSlots(out)))
		expectValues[uint32](t, "out", out.Data, 5, 7, 9, 11)
	})
	t.Run("one buffer in two slots", func(t *testing.T) {
		pair := zeroWords(2)
		mustDispatch(t, pipelineOf(t, library, "inner::aliased"), oneGroup(1, inSlots(pair, pair)))
		expectValues[uint32](t, "pair", pair.Data, 5, 6)
	})
	t.Run("wrong requests", func(t *testing.T) {
		_, err := library.Specialize(t.Context(), "main0", nil)
		expectFailure(t, err, `no function "main0": it has positions, reduce`)
		_, err = pipelineOf(t, library, "reverse").Dispatch(t.Context(), oneGroup(1025, inSlots(zeroWords(1))))
		expectFailure(t, err, "has 1025 threads")
	})
}

func TestDeferredTypeCheck(t *testing.T) {
	_, err := libraryOf(t, "kernel void k() { float2 v = float3(1); }").Specialize(t.Context(), "k", nil)
	if _, ok := errors.AsType[*metal.CompileError](err); !ok || !strings.HasPrefix(err.Error(), "test.metal:1:") {
		t.Errorf("got %v, want a CompileError on line 1", err)
	}
}

func TestLog(t *testing.T) {
	var log strings.Builder
	device := runningDevice(t)
	device.Log = &log
	library := libraryOn(t, device, `kernel void k(uint i [[thread_position_in_grid]]) {
		os_log_default.log("%u: %d%% %#x %.2f [%v2hlf] %v2hhu %ld", i, -5, 255, 0.5h, float2(1, 2), uchar2(3, 200), -1L);
	}`, metal.CompileOptions{Version: msl.LatestVersion, Logging: true})
	mustDispatch(t, pipelineOf(t, library, "k"), oneGroup(2, metal.Bindings{}))
	const rest = ": -5% 0xff 0.50 [1.000000,2.000000] 3,200 -1\n"
	if want := "0" + rest + "1" + rest; log.String() != want {
		t.Errorf("got %q, want %q", log.String(), want)
	}
}

const benchmarkKernel = `kernel void k(device float4 *v [[buffer(0)]], uint i [[thread_position_in_grid]]) { v[i] = normalize(v[i] + 1); }`

func BenchmarkBuild(b *testing.B) {
	device := runningDevice(b)
	for b.Loop() {
		pipelineOf(b, libraryOn(b, device, benchmarkKernel, metal.CompileOptions{}), "k")
	}
}

func BenchmarkDispatch(b *testing.B) {
	pipeline := pipelineOf(b, libraryOf(b, benchmarkKernel), "k")
	dispatch := oneGroup(256, inSlots(zeroWords(4*256)))
	for b.Loop() {
		mustDispatch(b, pipeline, dispatch)
	}
}
