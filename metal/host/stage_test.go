//go:build linux || darwin

package host_test

import (
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

func stageCaller(t *testing.T, library metal.Library, name string) metal.StageCaller {
	t.Helper()
	caller, ok := pipelineOf(t, library, name).(metal.StageCaller)
	if !ok {
		t.Fatal("the pipeline cannot call a stage")
	}
	return caller
}

func mustCall(t *testing.T, library metal.Library, name string, call metal.StageCall) metal.StageResult {
	t.Helper()
	result, err := stageCaller(t, library, name).Call(t.Context(), call)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

const vertexSource = `
struct In { float3 at [[attribute(0)]]; ushort tag [[attribute(1)]]; };
struct Out { float4 position [[position, invariant]]; float clip [[clip_distance]] [2]; half3 color [[user(locn1)]]; uint tag; };
vertex Out transform(In in [[stage_in]], uint id [[vertex_id]], constant float &w [[buffer(0)]]) {
  Out out = {};
  out.position = float4(in.at, w);
  out.clip[1] = in.at.z;
  out.color = half3(1, 2, 0);
  out.tag = in.tag + id;
  return out;
}

struct Point { float2 at [[attribute(0)]]; };
struct Patch { float lift [[attribute(1)]]; patch_control_point<Point> points; };
[[patch(triangle, 3)]] vertex float4 evaluate(Patch patch [[stage_in]], float3 weights [[position_in_patch]]) {
  float2 at = 0;
  for (uint i = 0; i < patch.points.size(); i++) at += weights[i] * patch.points[i].at;
  return float4(at, patch.lift, 1);
}
kernel void control(Point in [[stage_in]], device MTLTriangleTessellationFactorsHalf &out [[buffer(0)]], uint2 at [[thread_position_in_grid]]) {
  if (at.x == 0) out.edgeTessellationFactor[at.y] = in.at.x;
  else out.insideTessellationFactor += in.at.y;
}
`

func TestVertexFunctions(t *testing.T) {
	library := libraryOf(t, vertexSource)
	call := metal.StageCall{Invocations: 2, Bindings: inSlots(&metal.Buffer{Data: bytesOf[float32](9)}), Inputs: metal.Values{
		"attribute(0)": bytesOf[float32](1, 2, 3, 4, 5, 6), "attribute(1)": bytesOf[uint16](10, 20), "vertex_id": bytesOf[uint32](7, 8),
	}}
	out := mustCall(t, library, "transform", call).Outputs
	expectValues[float32](t, "position", out["position"], 1, 2, 3, 9, 4, 5, 6, 9)
	expectValues[float32](t, "clip_distance", out["clip_distance"], 0, 3, 0, 6)
	expectValues[uint16](t, "color", out["user(locn1)"], 0x3c00, 0x4000, 0, 0x3c00, 0x4000, 0)
	expectValues[uint32](t, "tag", out["tag"], 17, 28)

	delete(call.Inputs, "vertex_id")
	_, err := stageCaller(t, library, "transform").Call(t.Context(), call)
	expectFailure(t, err, "the input [[vertex_id]] needs 8 bytes, and has 0")
	_, err = pipelineOf(t, library, "transform").Dispatch(t.Context(), oneGroup(1, call.Bindings))
	expectFailure(t, err, "only a kernel can be dispatched")

	out = mustCall(t, library, "evaluate", metal.StageCall{Invocations: 2, ControlPoints: 3, Inputs: metal.Values{
		"attribute(0)":      bytesOf[float32](0, 0, 4, 0, 0, 4, 1, 1, 2, 2, 3, 5),
		"attribute(1)":      bytesOf[float32](7, 8),
		"position_in_patch": bytesOf[float32](0.25, 0.25, 0.5, 0, 0, 1),
	}}).Outputs
	expectValues[float32](t, "evaluated", out["position"], 1, 2, 7, 1, 3, 5, 8, 1)

	factors := zeroWords(2)
	mustCall(t, library, "control", metal.StageCall{
		Threadgroups: metal.Size1D(2), ThreadsPerThreadgroup: metal.Size2D(1, 2), Bindings: inSlots(factors),
		Inputs: metal.Values{"attribute(0)": bytesOf[float32](1, 0, 0, 3, 2, 0, 0, 5)},
	})
	expectValues[uint16](t, "factors 1, 2, 0 and 8", factors.Data, 0x3c00, 0x4000, 0, 0x4800)
}

const discardingSource = `
fragment float4 discarding(float4 at [[position]], device uint *marks [[buffer(0)]], texture1d<uint, access::write> t [[texture(0)]]) {
  uint i = uint(at.x);
  marks[i] = 1;
  if (i == 1) discard_fragment();
  float slope = dfdx(at.x);
  marks[i] += 2;
  t.write(uint4(5), i);
  return float4(i == 0 ? isnan(slope) : slope);
}
`

const fragmentSource = discardingSource + `
struct In {
  interpolant<float2, interpolation::perspective> uv [[user(locn0)]];
  int id [[user(locn1), flat]];
  vertex_value<float> corners [[user(locn2)]];
};
struct Out { float4 color [[color(0), index(0)]]; float4 second [[color(0), index(1)]]; float depth [[depth(any)]]; };
fragment Out shade(In in [[stage_in]], bool front [[front_facing]], texture2d<float> t [[texture(0)]]) {
  constexpr sampler s(mip_filter::nearest);
  float2 uv = in.uv.interpolate_at_centroid();
  Out out;
  out.color = float4(dfdx(uv.x), dfdy(uv.y), fwidth(uv.x + uv.y), simd_is_helper_thread());
  out.second = float4(t.sample(s, uv).x, t.sample(s, uv, bias(1)).x, t.calculate_unclamped_lod(s, 8 * uv), t.calculate_clamped_lod(s, 8 * uv));
  out.depth = front ? in.id : in.corners.get(vertex_index::third);
  return out;
}
fragment float fetch(float old [[color(0)]]) { return 2 * old; }
`

func TestFragmentFunctions(t *testing.T) {
	device := runningDevice(t)
	library := libraryOn(t, device, fragmentSource, metal.CompileOptions{})

	t.Run("derivatives", func(t *testing.T) {
		texture := counting(metal.Texture2D, metal.FormatR32Float, metal.Size2D(4, 4), 1, 3, 1)
		out := mustCall(t, library, "shade", metal.StageCall{
			Invocations: 4, Helpers: []bool{false, false, false, true},
			Inputs: metal.Values{
				"user(locn0)":  bytesOf[float32](0, 0, 0.5, 0, 0, 0.25, 0.5, 0.25),
				"user(locn1)":  bytesOf[int32](1, 2, 3, 4),
				"user(locn2)":  bytesOf(tabulate[float32](12, func(i int) int { return 10 * i })...),
				"front_facing": {1, 1, 0, 0},
			},
			Bindings: metal.Bindings{Textures: map[uint32]*metal.Texture{0: texture}},
		}).Outputs
		expectValues[float32](t, "color", out["color(0),index(0)"], 0.5, 0.25, 0.75, 0, 0.5, 0.25, 0.75, 0, 0.5, 0.25, 0.75, 0, 0.5, 0.25, 0.75, 1)
		expectValues[float32](t, "samples", out["color(0),index(1)"], 16, 20, 4, 2, 17, 20, 4, 2, 16, 20, 4, 2, 17, 20, 4, 2)
		expectValues[float32](t, "depth", out["depth"], 1, 2, 80, 110)
	})
	t.Run("color input, past one SIMD-group", func(t *testing.T) {
		old := bytesOf(tabulate[float32](40, func(i int) int { return i })...)
		out := mustCall(t, library, "fetch", metal.StageCall{Invocations: 40, Inputs: metal.Values{"color(0)": old}}).Outputs
		expectValues(t, "color", out["color(0)"], tabulate[float32](40, func(i int) int { return 2 * i })...)
		_, err := stageCaller(t, library, "fetch").Call(t.Context(), metal.StageCall{Invocations: 3})
		expectFailure(t, err, "fragments come in quads")
	})
	// Fragment 1 is discarded and fragment 3 is a helper. Only before 2.3 does a discard spoil its neighbour's derivative.
	for slopeLost, library := range []metal.Library{library, libraryOn(t, device, discardingSource, metal.CompileOptions{Version: msl.Version22})} {
		marks, texture := zeroWords(4), textureOf(metal.Texture1D, metal.FormatR8Uint, metal.Size1D(4), make([]byte, 4))
		bindings := inSlots(marks)
		bindings.Textures = map[uint32]*metal.Texture{0: texture}
		result := mustCall(t, library, "discarding", metal.StageCall{
			Invocations: 4, Helpers: []bool{false, false, false, true}, Bindings: bindings,
			Inputs: metal.Values{"position": bytesOf(tabulate[float32](16, func(i int) int { return i / 4 })...)},
		})
		expectValues[uint32](t, "marks", marks.Data, 3, 1, 3, 0)
		expectValues[uint8](t, "texels", texture.Data, 5, 0, 5, 0)
		expectValues(t, "slope lost", result.Outputs["color(0)"][:4], float32(slopeLost))
		if !slices.Equal(result.Discarded, []bool{false, true, false, false}) {
			t.Errorf("discarded: %v", result.Discarded)
		}
	}
}

const meshSource = `
struct Payload { uint base, count; };
[[object]] void cull(object_data Payload &payload [[payload]], mesh_grid_properties grid, uint group [[threadgroup_position_in_grid]]) {
  payload.base = 10 * group;
  payload.count = 3;
  if (group == 1) grid.set_threadgroups_per_grid(uint3(2, 1, 1));
}

struct Vertex { float4 position [[position]]; };
struct Primitive { uint tag [[user(locn0), flat]]; bool culled [[primitive_culled]]; };
using Lines = mesh<Vertex, Primitive, 2, 2, topology::line>;
[[mesh]] void emit(Lines out, const object_data Payload &payload [[payload]], uint i [[thread_index_in_threadgroup]],
                   uint group [[threadgroup_position_in_grid]]) {
  Vertex v = {float4(payload.base + i)};
  out.set_vertex(i, v);
  out.set_index(i, 1 - i);
  Primitive p = {group, group == 1};
  out.set_primitive(0, p);
  out.set_primitive_count(payload.count);
}
`

func TestMeshFunctions(t *testing.T) {
	library := libraryOf(t, meshSource)
	call := metal.StageCall{Threadgroups: metal.Size1D(2), ThreadsPerThreadgroup: metal.Size1D(2)}
	out := mustCall(t, library, "cull", call).Outputs
	expectValues[uint32](t, "payload", out["payload"], 0, 3, 10, 3)
	expectValues[uint32](t, "grid", out["threadgroups_per_grid"], 0, 0, 0, 2, 1, 1)

	call.Inputs = metal.Values{"payload": bytesOf[uint32](5, 1)}
	out = mustCall(t, library, "emit", call).Outputs
	expectValues[float32](t, "position", out["position"], 5, 5, 5, 5, 6, 6, 6, 6, 5, 5, 5, 5, 6, 6, 6, 6)
	expectValues[uint32](t, "tag", out["user(locn0)"], 0, poisonWord, 1, poisonWord)
	expectValues[uint8](t, "culled", out["primitive_culled"], 0, 0x7f, 1, 0x7f)
	expectValues[uint8](t, "indices", out["indices"], 1, 0, 0x7f, 0x7f, 1, 0, 0x7f, 0x7f)
	expectValues[uint32](t, "count", out["primitive_count"], 1, 1)

	call.Inputs["payload"] = bytesOf[uint32](5, 3)
	_, err := stageCaller(t, library, "emit").Call(t.Context(), call)
	expectFailure(t, err, "the primitive count 3 is out of range")
}
