package msl_test

import (
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/msl"
)

func TestOutputSuitsAppleCompiler(t *testing.T) {
	result := translate(t, glsl(t, "comp", `
		struct quad { float x; };
		struct vector_float2 { float y; };
		layout(binding = 0) coherent buffer A { uint count; };
		layout(binding = 1) volatile buffer B { mat2 turn; };
		float complex(quad q, vector_float2 v) { return q.x + v.y; }
		void main() { turn[1].x = complex(quad(turn[0].x), vector_float2(atomicAdd(count, 1))); }`), msl.Options{})
	wantText(t, result.Source, "struct quad_1 {", "struct vector_float2_1 {", "float complex_1(", "float2 turn[2];",
		"(coherent(device) device metal::atomic_uint*)")
	mustCompile(t, result)
}

func TestNamesThatAppleTakes(t *testing.T) {
	mustCompile(t, translate(t, glsl(t, "comp", `
		struct simd_float4 { float x; };
		struct simd_packed_int2 { float y; };
		struct nullptr_t { float z; };
		layout(binding = 0) volatile buffer B { float value; };
		float float8(simd_float4 a, simd_packed_int2 b, nullptr_t c) { return a.x + b.y + c.z; }
		void main() { value = float8(simd_float4(value), simd_packed_int2(1), nullptr_t(2)); }`), msl.Options{}))
}

// These versions are those of Apple's headers. The specification gives earlier ones, or none.
func TestVersionsFromApplesHeaders(t *testing.T) {
	const output = "layout(location = 0) out vec4 color;\n"
	for _, c := range []struct {
		source   string
		platform msl.Platform
		want     msl.Version
	}{
		{"#extension GL_ARB_gpu_shader_int64 : require\n" + output +
			"void main() { color = vec4(min(int64_t(gl_FragCoord.x), 5l)); }", msl.MacOS, msl.Version23},
		{output + "void main() { color = vec4(double(gl_FragCoord.x) + 1.0lf); }", msl.MacOS, msl.Version23},
		{output + "layout(binding = 0) uniform sampler2DMSArray t; void main() { color = texelFetch(t, ivec3(0), 0); }", msl.MacOS, msl.Version21},
		{output + "layout(binding = 0, r32f) readonly uniform imageCube t; void main() { color = imageLoad(t, ivec3(0)); }", msl.IOS, msl.Version20},
		{"layout(binding = 0) writeonly uniform image2D t; void main() { imageStore(t, ivec2(0), vec4(1)); }", msl.IOS, msl.Version20},
		{output + "layout(location = 0, index = 1) out vec4 second; void main() { color = second = vec4(1); }", msl.IOS, msl.Version20},
	} {
		result := translate(t, glsl(t, "frag", c.source), msl.Options{Platform: c.platform})
		if result.Version != c.want {
			t.Errorf("version %v, want %v for\n%s", result.Version, c.want, c.source)
		}
		mustCompile(t, result)
	}
}

// Apple documents vertex_value in its own header, and no source says that <metal_stdlib> includes that one.
func TestPerVertexInputIncludesItsHeader(t *testing.T) {
	result := translate(t, glsl(t, "frag", `#extension GL_EXT_fragment_shader_barycentric : require
		layout(location = 0) pervertexEXT in vec4 corners[];
		layout(location = 0) out vec4 color;
		void main() { color = corners[1]; }`), msl.Options{})
	wantText(t, result.Source, "#include <metal_vertex_value>")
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
	read := strings.Replace(source, "imageSize(wide).x", "int(imageLoad(wide, ivec2(0)).x)", 1)
	mustCompile(t, translate(t, glsl(t, "comp", read), msl.Options{}))
	cube := strings.NewReplacer("image2D", "imageCube", "ivec2", "ivec3").Replace(read)
	wantText(t, refusal(t, glsl(t, "comp", cube), msl.Options{}).Reason, "cannot read or write a cube")
}
