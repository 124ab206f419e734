package msl_test

import (
	"testing"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/verify"
)

func TestLengthsFromVectorArithmetic(t *testing.T) {
	module := glsl(t, "comp", `
		layout(local_size_x_id = 0, local_size_y = 2) in;
		layout(constant_id = 1) const int radius = 3;
		const ivec2 tile = (ivec2(gl_WorkGroupSize.yx) + 2 * ivec2(radius, -1) + 8) / 2;
		layout(binding = 0) buffer B { ivec2 whole; int lengths[2]; };
		shared int cells[tile.x][tile.y];
		void main() {
			if (gl_LocalInvocationIndex > 0) return;
			cells[tile.x - 1][tile.y - 1] = cells.length();
			whole = tile;
			lengths = int[](cells[tile.x - 1][tile.y - 1], cells[0].length());
		}`, "--target-env", "vulkan1.1")
	for radius, want := range map[uint64]uint32{3: 8 * 3 * 4, 5: 10 * 3 * 4} {
		result := translate(t, module, msl.Options{Spec: map[uint32]uint64{1: radius}})
		if got := result.EntryPoints[0].ThreadgroupMemory; got != want {
			t.Errorf("radius %d: %d bytes of threadgroup memory, want %d", radius, got, want)
		}
	}
	mustVerify(t, module, verify.Options{})
}
