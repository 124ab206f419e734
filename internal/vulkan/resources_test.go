//go:build linux && (amd64 || arm64)

package vulkan_test

import (
	"fmt"
	"testing"

	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/internal/spvtest"
)

// frame gives each invocation a point p and a texel t, and keeps the value of an expression.
const frame = `#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Points { vec4 points[]; };
%s;
void main() {
    vec4 p = points[gl_GlobalInvocationID.x];
    ivec3 t = ivec3(gl_GlobalInvocationID.xxx >> uvec3(0, 2, 4)) & ivec3(3, 3, 1);
    points[gl_GlobalInvocationID.x] = vec4(%s);
}`

func TestEachKindOfResource(t *testing.T) {
	const uniform = "layout(binding = 1) uniform "
	device := open(t)
	for _, test := range []struct{ name, declaration, expression string }{
		{"push constants", "layout(push_constant) uniform Push { vec3 a; mat2 m; }", "m * p.xy, a.yz"},
		{"specialization", "layout(constant_id = 2) const bool b = true; layout(constant_id = 3) const int n = 4", "b ? p * n : -p"},
		{"address", "layout(buffer_reference) buffer Far { vec4 v[4]; }; layout(push_constant) uniform Push { Far far; }", "far.v[t.x]"},
		{"1D", uniform + "sampler1D s", "textureLod(s, p.x, 0)"},
		{"2D", uniform + "sampler2D s", "textureLod(s, p.xy, p.z)"},
		{"2D array", uniform + "sampler2DArray s", "textureLodOffset(s, p.xyz, p.w, ivec2(1, -2))"},
		{"3D", uniform + "sampler3D s", "textureLod(s, p.xyz, p.w)"},
		{"cube", uniform + "samplerCube s", "textureLod(s, p.xyz, 0)"},
		{"cube array", uniform + "samplerCubeArray s", "textureLod(s, p, 0)"},
		{"projection", uniform + "sampler2D s", "textureProjLod(s, p, 0)"},
		{"gather", uniform + "sampler2D s", "textureGather(s, p.xy, 2)"},
		{"shadow", uniform + "sampler2DShadow s", "textureLod(s, p.xyz, 0)"},
		{"integers", uniform + "isampler2D s", "texelFetch(s, t.xy, 0) + textureSize(s, 0).xyxy"},
		{"separate", uniform + "texture2D s[2]; layout(set = 1, binding = 0) uniform sampler f", "textureLod(sampler2D(s[1], f), p.xy, 0)"},
		{"texel buffer", uniform + "samplerBuffer s", "texelFetch(s, t.x)"},
		{"storage", "layout(binding = 1, rgba16f) uniform image3D s", "imageLoad(s, t)"},
		{"atomics", "layout(binding = 1, r32ui) uniform uimage2D s", "imageAtomicAdd(s, t.xy, 3u) * 0u"},
	} {
		t.Run(test.name, func(t *testing.T) {
			compare(t, device, spvtest.Compile(t, "comp", fmt.Sprintf(frame, test.declaration, test.expression)), inputs.Options{})
		})
	}
}
