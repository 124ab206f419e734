package msl_test

import (
	"testing"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/verify"
)

func meshGLSL(t *testing.T, stage, source string) *spirv.Module {
	t.Helper()
	return glsl(t, stage, "#extension GL_EXT_mesh_shader : require\n"+source, "--target-env", "vulkan1.3")
}

func TestAtomicsInPayload(t *testing.T) {
	t.Parallel()
	module := meshGLSL(t, "task", `layout(local_size_x = 3) in;
		struct Payload { float heights[7]; uint count; };
		taskPayloadSharedEXT Payload payload;
		void launch() { EmitMeshTasksEXT(payload.count, 1, 1); }
		void main() {
			if (gl_LocalInvocationIndex == 0) payload.count = gl_WorkGroupID.x;
			payload.heights[6 - gl_LocalInvocationIndex] = gl_GlobalInvocationID.x;
			barrier();
			atomicAdd(payload.count, 2);
			barrier();
			launch();
		}`)
	mustVerify(t, module, verify.Options{})
	if entry := translate(t, module, msl.Options{}).EntryPoints[0]; entry.ThreadgroupMemory != 32 || entry.Mesh.PayloadSize != 32 {
		t.Errorf("got %d bytes of threadgroup memory and %d of payload, want 32 each", entry.ThreadgroupMemory, entry.Mesh.PayloadSize)
	}
}

func TestMeshOfPoints(t *testing.T) {
	t.Parallel()
	mustVerify(t, meshGLSL(t, "mesh", `layout(local_size_x = 2) in;
		layout(points, max_vertices = 3, max_primitives = 5) out;
		layout(location = 0) out mat2 turn[];
		layout(location = 2) perprimitiveEXT out Tags { float weight; ivec2 pair; } tags[];
		void main() {
			SetMeshOutputsEXT(3, 5);
			for (uint i = gl_LocalInvocationIndex; i < 5; i += 2) {
				gl_PrimitivePointIndicesEXT[i] = i % 3;
				tags[i].weight = i;
				tags[i].pair = ivec2(gl_WorkGroupID.xy);
				if (i < 3) { turn[i] = mat2(i); gl_MeshVerticesEXT[i].gl_PointSize = 1 + i; }
			}
		}`), verify.Options{})
}

func TestPayloadLimit(t *testing.T) {
	module := meshGLSL(t, "task", "taskPayloadSharedEXT uint words[4097]; void main() { words[0] = 1; EmitMeshTasksEXT(1, 1, 1); }")
	wantText(t, refusal(t, module, msl.Options{}).Reason, "at most 16384 bytes")
}
