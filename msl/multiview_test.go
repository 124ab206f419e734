package msl_test

import (
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

// Two instances from instance 5 on, in views 1 to 3, are drawn as six.
func TestMultiview(t *testing.T) {
	const extension = "#extension GL_EXT_multiview : require\n"
	views := map[msl.HiddenKind][]byte{msl.HiddenViewMask: littleEndian[uint32](1, 3)}
	want := func(values metal.Values, attribute string, want ...uint32) {
		t.Helper()
		if !slices.Equal(values[attribute], littleEndian(want...)) {
			t.Errorf("[[%s]] is % x, want %d", attribute, values[attribute], want)
		}
	}

	vertex := translate(t, glsl(t, "vert", extension+`layout(location = 0) out int view;
		layout(location = 1) out int instance;
		void main() { view = gl_ViewIndex; instance = gl_InstanceIndex; }`), msl.Options{Multiview: true})
	vertices := callOnHost(t, vertex, views, metal.StageCall{Invocations: 6, Inputs: metal.Values{
		"instance_id": littleEndian[uint32](5, 6, 7, 8, 9, 10), "base_instance": littleEndian[uint32](5, 5, 5, 5, 5, 5),
	}})
	want(vertices, "user(locn0)", 1, 2, 3, 1, 2, 3)
	want(vertices, "user(locn1)", 5, 5, 5, 6, 6, 6)
	want(vertices, "render_target_array_index", 0, 1, 2, 0, 1, 2)

	fragment := translate(t, glsl(t, "frag", extension+"layout(location = 0) out int view; void main() { view = gl_ViewIndex; }"), msl.Options{Multiview: true})
	layers := metal.Values{"render_target_array_index": vertices["render_target_array_index"][:16]}
	want(callOnHost(t, fragment, views, metal.StageCall{Invocations: 4, Inputs: layers}), "color(0)", 1, 2, 3, 1)
}

// A shader that knows nothing of views is still drawn to each layer.
func TestMultiviewWithoutViewIndex(t *testing.T) {
	vertex := translate(t, glsl(t, "vert", "void main() { gl_Position = vec4(gl_InstanceIndex); }"), msl.Options{Multiview: true})
	got := callOnHost(t, vertex, map[msl.HiddenKind][]byte{msl.HiddenViewMask: littleEndian[uint32](0, 2)}, metal.StageCall{
		Invocations: 2, Inputs: metal.Values{"instance_id": littleEndian[uint32](2, 3), "base_instance": littleEndian[uint32](0, 0)},
	})
	if !slices.Equal(got["position"], littleEndian[float32](1, 1, 1, 1, 1, 1, 1, 1)) || !slices.Equal(got["render_target_array_index"], littleEndian[uint32](0, 1)) {
		t.Errorf("got % x", got)
	}
}
