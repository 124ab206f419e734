package msl_test

import (
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/msl"
)

// The host accepts more than Apple's compiler and linker do, so these look at the text.
func TestOutputSuitsAppleCompiler(t *testing.T) {
	result := translate(t, glsl(t, "comp", `
		struct quad { float x; };
		struct vector_float2 { float y; };
		layout(binding = 0) coherent buffer A { uint count; };
		layout(binding = 1) volatile buffer B { mat2 turn; };
		float complex(quad q, vector_float2 v) { return q.x + v.y; }
		void main() { turn[1].x = complex(quad(turn[0].x), vector_float2(atomicAdd(count, 1))); }`), msl.Options{})
	wantText(t, result.Source, "struct quad_1 {", "struct vector_float2_1 {", "static inline float complex_1(", "float2 turn[2];",
		"(coherent(device) device metal::atomic_uint*)")
	mustCompile(t, result)
}

func TestWideTextures(t *testing.T) {
	const source = `#extension GL_EXT_shader_image_int64 : require
		#extension GL_ARB_gpu_shader_int64 : require
		layout(binding = 0, r64ui) uniform u64image2D wide;
		layout(binding = 1) buffer B { int width; };
		void main() { width = imageSize(wide).x; }`
	if got := translate(t, glsl(t, "comp", source), msl.Options{}).Version; got != msl.Version31 {
		t.Errorf("version %v, want 3.1", got)
	}
	signed := strings.NewReplacer("r64ui", "r64i", "u64image", "i64image").Replace(source)
	wantText(t, refusal(t, glsl(t, "comp", signed), msl.Options{}).Reason, "no texture2d of long")
}
