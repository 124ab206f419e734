//go:build linux || darwin

package host_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/spv2metal/spv2metal/metal"
)

func TestFaults(t *testing.T) {
	const first, third = ", in thread (0, 0, 0) of threadgroup (0, 0, 0)", ", in thread (2, 0, 0) of threadgroup (0, 0, 0)"
	cases := []struct{ body, want string }{
		{"out[0] = 1; out[4 * i] = 1;", "out-of-bounds access to byte 32 of buffer(0), which has 32 bytes" + third},
		{"out[0] = out[0x7fffffff];", "out-of-bounds access to byte 8589934588 of buffer(0)"},
		{"out[0] = 0x7ffffffe + int(i);", "undefined behaviour: signed addition overflows" + third},
		{"out[0] = (int2(1) / int(2 - i)).x;", "undefined behaviour: integer division by zero"},
		{"int local[2] = {}; out[0] = local[i];", "undefined behaviour: an array index is out of range" + third},
		{"out[0] = int2(1)[i];", "undefined behaviour: index 2 is out of range for 2 elements" + third},
		{"out[0] = *(device int *)((device char *)out + 1);", "undefined behaviour: a pointer is not aligned for its type"},
		{"out[0] = *(device int *)ulong(64);", "access through a pointer that points to no buffer" + first},
		{"for (;;) out[0] = 1;", "the shader was still running after its time limit of 0.1 s" + first},
		{"if (i < 2) threadgroup_barrier(mem_flags::mem_none); else threadgroup_barrier(mem_flags::mem_none);",
			"divergent threadgroup_barrier: thread (0, 0, 0) waits at another one, or in another iteration" + third},
		{"out[0] = simd_shuffle_xor(1, i / 2);", "the lane, mask or delta of a broadcast or shuffle must be the same in all threads"},
		{"simdgroup_float8x8 m(1); m = m * m;", "a simdgroup_matrix operation needs all 32 threads of a SIMD-group, and 4 reached it"},
		{"threadgroup int big[8193]; big[0] = 1;", "the threadgroup variables need 32772 bytes or more, and the device has 32768"},
		{"out[0] = missing.read(uint2(0)).x;", "nothing is bound to texture(1)"},
		{"out[0] = image.sample(s, float2(0)).x;", "texture(0) has the format r8Unorm, and the shader declares signed integer components"},
		{"out[0] = cube.get_width();", "texture(0) is a 2D texture, and the shader declares a cube texture"},
		{"using namespace raytracing; intersection_query<instancing> q; q.reset(ray(), scene, 255u); q.next();",
			"the host device cannot trace rays"},
	}
	var bodies []string
	for _, c := range cases {
		bodies = append(bodies, c.body)
	}
	bodies = append(bodies, "out[-1] = 0;", "int huge[300000]; huge[0] = 1; out[0] = huge[0];")
	device := runningDevice(t)
	device.TimeLimit = 100 * time.Millisecond
	kernels := kernelsOf(t, device, "", "device int *out [[buffer(0)]], raytracing::instance_acceleration_structure scene [[buffer(1)]], "+
		"texture2d<int> image [[texture(0)]], texture2d<int> missing [[texture(1)]], texturecube<float> cube [[texture(2)]], "+
		"sampler s [[sampler(0)]], uint i [[thread_position_in_grid]]", bodies)

	out := zeroWords(8)
	image := textureOf(metal.Texture2D, metal.FormatR8Unorm, metal.Size2D(1, 1), []byte{0})
	bindings := inSlots(out)
	bindings.Textures = map[uint32]*metal.Texture{0: image, 2: image}
	for i, c := range cases {
		_, err := kernels[i].Dispatch(t.Context(), oneGroup(4, bindings))
		if runtime.GOOS == "linux" {
			c.want = fmt.Sprintf("test.metal:%d: %s", i+1, c.want)
		}
		expectFailure(t, err, c.want)
		expectValues(t, c.body, out.Data, make([]uint32, 8)...)
	}
	_, err := kernels[len(cases)].Dispatch(t.Context(), oneGroup(1, bindings))
	expectFailure(t, err, "out-of-bounds write to byte -4 of buffer(0)")
	_, err = kernels[len(cases)+1].Dispatch(t.Context(), oneGroup(1, bindings))
	expectFailure(t, err, "the thread's variables overflow its stack of 1024 KiB")
	_, err = kernels[0].Dispatch(t.Context(), oneGroup(1, metal.Bindings{}))
	expectFailure(t, err, "nothing is bound to buffer(0)")
}

func TestCancellationLeavesNothing(t *testing.T) {
	library := libraryOf(t, "kernel void spin(device int &out [[buffer(0)]]) { for (;;) out = 1; }")
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := library.Specialize(cancelled, "spin", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("Specialize: got %v, want it cancelled", err)
	}
	pipeline := pipelineOf(t, library, "spin")
	brief, stop := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer stop()
	if _, err := pipeline.Dispatch(brief, oneGroup(1, inSlots(zeroWords(1)))); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("Dispatch: got %v, want the deadline exceeded", err)
	}
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}
