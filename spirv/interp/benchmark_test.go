package interp_test

import (
	"math/rand/v2"
	"testing"

	"github.com/spv2metal/spv2metal/spirv/interp"
)

// BenchmarkTiledProduct multiplies 64 x 64 matrices through workgroup memory.
func BenchmarkTiledProduct(b *testing.B) {
	program := prepare(b, "comp", `layout(local_size_x = 256) in;
		layout(binding = 0) readonly buffer In { float a[4096], b[4096]; };
		layout(binding = 1) writeonly buffer Out { float c[]; };
		shared float left[16][16], right[16][16];
		void main() {
			uint x = gl_LocalInvocationIndex % 16, y = gl_LocalInvocationIndex / 16;
			uint column = gl_WorkGroupID.x % 4 * 16 + x, row = gl_WorkGroupID.x / 4 * 16 + y;
			float sum = 0;
			for (uint tile = 0; tile < 64; tile += 16) {
				left[y][x] = a[row * 64 + tile + x];
				right[y][x] = b[(tile + y) * 64 + column];
				barrier();
				for (uint k = 0; k < 16; k += 2) sum = fma(left[y][k], right[k][x], sum) + left[y][k + 1] * right[k + 1][x];
				barrier();
			}
			c[row * 64 + column] = sum;
		}`, interp.Options{})
	resources := bound(&interp.Buffer{Data: noise(rand.New(rand.NewPCG(1, 1)), 2*4096*4)}, zeros(4096))
	var steps int64
	for b.Loop() {
		steps += dispatch(b, program, 16, resources).Steps
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(32*steps), "ns/lane-step")
}
