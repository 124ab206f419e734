package msl_test

import (
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/msl"
)

func TestAdjoiningBarriersAreOne(t *testing.T) {
	for _, pair := range []string{"memoryBarrierBuffer(); barrier();", "barrier(); memoryBarrierBuffer();"} {
		result := translate(t, glsl(t, "comp", words+"void sync() {"+pair+"} void main() { w[0] = 1; sync(); }"), msl.Options{})
		wantText(t, result.Source, "threadgroup_barrier(metal::mem_flags::mem_device | metal::mem_flags::mem_threadgroup)")
		if result.Version != msl.Version12 || strings.Count(result.Source, "_barrier(") != 1 {
			t.Errorf("%s is not one barrier of MSL 1.2:\n%s", pair, result.Source)
		}
	}
}
