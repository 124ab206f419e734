package interp_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

func call(t *testing.T, program *interp.Program, call interp.Call) *interp.Result {
	t.Helper()
	result, err := program.Call(t.Context(), call)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func at(location uint32) interp.Slot { return interp.Slot{Location: location} }

func TestVertex(t *testing.T) {
	program := prepare(t, "vert", `layout(location = 1) in mat2 m;
		layout(location = 3, component = 2) in float scale;
		layout(location = 0) out Block { dvec3 wide; layout(location = 5) int index; };
		void main() { gl_Position = vec4(m[1] * scale, 0, 1); index = gl_VertexIndex + 1; }`, interp.Options{})
	var inputs []string
	for _, input := range program.Inputs() {
		inputs = append(inputs, fmt.Sprint(input.Slot, " x", input.Count))
	}
	slices.Sort(inputs)
	if want := []string{"VertexIndex x1", "location 1 x2", "location 2 x2", "location 3 component 2 x1"}; !slices.Equal(inputs, want) {
		t.Errorf("inputs are %q, want %q", inputs, want)
	}
	result := call(t, program, interp.Call{Invocations: 2, Inputs: interp.Values{
		at(2):                       bytesOf[float32](1, 2, 3, 4),
		{Location: 3, Component: 2}: bytesOf[float32](10, 100),
		interp.BuiltInSlot(spirv.BuiltInVertexIndex): bytesOf[uint32](7, 8),
	}})
	checkWrites(t, &result.Outputs[interp.BuiltInSlot(spirv.BuiltInPosition)].Writes, all(10, 20, 0, 1, 300, 400, 0, 1)...)
	checkWrites(t, &result.Outputs[at(5)].Writes, all(8, 9)...)
	checkWrites(t, &result.Outputs[at(0)].Writes)

	_, err := program.Call(t.Context(), interp.Call{Invocations: 2, Inputs: interp.Values{at(2): {1}}})
	if want := "input location 2 has 1 bytes, and needs 16"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestFragment(t *testing.T) {
	const source = `#extension GL_EXT_demote_to_helper_invocation : require
		layout(location = 0) in float x;
		layout(location = 0) out vec4 color;
		layout(binding = 0) buffer Counter { uint count; };
		void main() {
			if (x == 3) %s;
			atomicAdd(count, 1);
			color = vec4(dFdxFine(x), dFdyFine(x), dFdxCoarse(x), interpolateAtCentroid(x));
		}`
	for statement, wants := range map[string][]want{
		"demote":  {is(2), is(4), near(2, 1), is(1), is(3), is(4), near(2, 1), is(5)},
		"discard": {isOpen, is(4), isOpen, is(1), is(3), is(4), isOpen, is(5)},
	} {
		counter := zeros(1)
		result := call(t, prepare(t, "frag", fmt.Sprintf(source, statement), interp.Options{}), interp.Call{
			Invocations: 4, Helpers: []bool{false, false, false, true},
			Inputs: interp.Values{at(0): bytesOf[float32](1, 3, 5, 8)}, Resources: bound(counter),
		})
		if want := []interp.Fate{interp.Kept, interp.Discarded, interp.Kept, interp.Helper}; !slices.Equal(result.Fates, want) {
			t.Errorf("%s: fates are %v, want %v", statement, result.Fates, want)
		}
		checkWrites(t, &result.Outputs[at(0)].Writes, wants...)
		checkWrites(t, result.Buffers[counter], is(2))
	}
}

func TestImplicitLevelAndInputAttachment(t *testing.T) {
	program := prepare(t, "frag", `layout(location = 0) in vec2 uv;
		layout(location = 0) out vec4 color;
		layout(binding = 0) uniform sampler2D plane;
		layout(binding = 1, input_attachment_index = 0) uniform subpassInput earlier;
		void main() { color = vec4(texture(plane, uv).r, texture(plane, uv, 1).r, textureQueryLod(plane, uv).y, subpassLoad(earlier).r); }`,
		interp.Options{})
	image := counting(interp.Image{Width: 4, Height: 4, Levels: 3}, 21)
	result := call(t, program, interp.Call{
		Invocations: 4, Helpers: []bool{true, false, true, true},
		Inputs: interp.Values{
			at(0): bytesOf[float32](0.25, 0.25, 0.75, 0.25, 0.25, 0.5, 0.75, 0.5),
			interp.BuiltInSlot(spirv.BuiltInFragCoord): bytesOf[float32](2.5, 2.5, 0, 1, 3.5, 2.5, 0, 1, 2.5, 3.5, 0, 1, 3.5, 3.5, 0, 1),
		},
		Resources: interp.Resources{
			Images:   map[interp.Binding]*interp.Image{{}: image, {Binding: 1}: image},
			Samplers: map[interp.Binding]*interp.Sampler{{}: {MipFilter: interp.MipNearest, MaxLOD: 9}},
		},
	})
	checkWrites(t, &result.Outputs[at(0)].Writes, is(17), is(20), near(1, 0.005), is(11))
}

func TestTessellation(t *testing.T) {
	control := prepare(t, "tesc", `layout(vertices = 2) out;
		layout(location = 0) out int own[];
		layout(location = 1) patch out int sum;
		void main() {
			own[gl_InvocationID] = 10 * gl_PrimitiveID + gl_InvocationID;
			barrier();
			sum = own[0] + own[1];
			gl_TessLevelInner[gl_InvocationID] = 3;
		}`, interp.Options{})
	result := call(t, control, interp.Call{Invocations: 4, Inputs: interp.Values{
		interp.BuiltInSlot(spirv.BuiltInPrimitiveId): bytesOf[uint32](1, 1, 2, 2),
	}})
	checkWrites(t, &result.Outputs[at(0)].Writes, all(10, 11, 20, 21)...)
	checkWrites(t, &result.Outputs[at(1)].Writes, all(21, 41)...)
	checkWrites(t, &result.Outputs[interp.BuiltInSlot(spirv.BuiltInTessLevelInner)].Writes, all(3, 3, 3, 3)...)

	evaluate := prepare(t, "tese", `layout(isolines) in;
		layout(location = 0) in float points[];
		layout(location = 0) out float point;
		void main() { point = mix(points[0], points[1], gl_TessCoord.x); }`, interp.Options{})
	result = call(t, evaluate, interp.Call{Invocations: 1, Inputs: interp.Values{
		at(0): append(bytesOf[float32](4, 8), make([]byte, 30*4)...),
		interp.BuiltInSlot(spirv.BuiltInTessCoord): bytesOf[float32](0.25, 0, 0),
	}})
	checkWrites(t, &result.Outputs[at(0)].Writes, is(5))
}

func TestTaskFeedsMesh(t *testing.T) {
	const common = `#extension GL_EXT_mesh_shader : require
		layout(local_size_x = 3) in;
		struct Payload { uint8_t tag; float heights[3]; };
		taskPayloadSharedEXT Payload payload;
		#define l gl_LocalInvocationIndex
		`
	task := prepare(t, "task", common+"void main() { payload.heights[l] = l + 0.5; EmitMeshTasksEXT(2, 1, 1); }", interp.Options{})
	emitted := dispatch(t, task, 1, bound()).Meshes[0]
	checkWrites(t, &emitted.Payload.Writes, all(0.5, 1.5, 2.5)...)

	mesh := prepare(t, "mesh", common+`layout(triangles, max_vertices = 4, max_primitives = 2) out;
		layout(location = 0) out float height[];
		void main() {
			SetMeshOutputsEXT(3, 1);
			height[l] = payload.heights[l] + 10 * gl_WorkGroupID.x;
			gl_PrimitiveTriangleIndicesEXT[0] = uvec3(2, 0, 1);
		}`, interp.Options{})
	result, err := mesh.Dispatch(t.Context(), interp.Dispatch{Groups: emitted.Groups, Payload: emitted.Payload.Data})
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Meshes) != 2 || result.Meshes[1].Vertices != 3 || result.Meshes[1].Primitives != 1 {
		t.Errorf("meshes are %+v", result.Meshes)
	}
	checkWrites(t, &result.Outputs[at(0)].Writes, all(0.5, 1.5, 2.5, 10.5, 11.5, 12.5)...)
	checkWrites(t, &result.Outputs[interp.BuiltInSlot(spirv.BuiltInPrimitiveTriangleIndicesEXT)].Writes, all(2, 0, 1, 2, 0, 1)...)
}

func TestHelpersCountUnderMaximalReconvergence(t *testing.T) {
	const source = `#extension GL_EXT_maximal_reconvergence : require
		#extension GL_KHR_shader_subgroup_arithmetic : require
		layout(location = 0) out uint lanes;
		void main() %s { lanes = subgroupAdd(1u); }`
	for _, test := range []struct {
		attribute string
		helpers   []bool
		want      want
	}{
		{"", []bool{false, true, true, true}, isOpen},
		{"[[maximally_reconverges]]", []bool{false, true, true, true}, is(4)},
		{"[[maximally_reconverges]]", []bool{false, true, true, true, true, true, true, true}, isOpen},
	} {
		program := prepare(t, "frag", fmt.Sprintf(source, test.attribute), interp.Options{})
		checkWrites(t, &call(t, program, interp.Call{Invocations: len(test.helpers), Helpers: test.helpers}).Outputs[at(0)].Writes, test.want)
	}
}

func TestDenormalInputMayBeFlushed(t *testing.T) {
	program := prepare(t, "frag", `layout(location = 0) in float x;
		layout(location = 0) out float y;
		void main() { y = x; }`, interp.Options{})
	result := call(t, program, interp.Call{Invocations: 4, Inputs: interp.Values{at(0): bytesOf[float32](0x1p-140, 0x1p-126, 0, 1)}})
	checkWrites(t, &result.Outputs[at(0)].Writes, near(0, 0x1p-140), is(0x1p-126), is(0), is(1))
}
