package rules

import (
	"math/bits"
	"strings"

	"github.com/spv2metal/spv2metal/msl"
)

// place is a set of the positions where a value enters or leaves an entry function.
type place uint16

const (
	vertexIn place = 1 << iota
	patchIn
	fragmentIn
	kernelIn
	objectIn
	meshIn
	vertexOut
	fragmentOut
	meshVertex
	meshPrimitive

	computeIn = kernelIn | objectIn | meshIn
)

func (p place) String() string {
	return [...]string{
		"an input of a vertex function", "an input of a post-tessellation vertex function",
		"an input of a fragment function", "an input of a kernel", "an input of an object function",
		"an input of a mesh function", "an output of a vertex function", "an output of a fragment function",
		"a vertex of a mesh", "a primitive of a mesh",
	}[bits.TrailingZeros16(uint16(p))]
}

// builtin is a row of tables 2.11, 2.12 and 5.2 to 5.13.
type builtin struct {
	name   string
	places place
	types  string
	since  since
}

const (
	counter    = "ushort uint"
	coordinate = "ushort ushort2 ushort3 uint uint2 uint3"
	layer      = "uchar ushort uint"
	color      = "float float2 float3 float4 half half2 half3 half4 int int2 int3 int4 uint uint2 uint3 uint4 " +
		"short short2 short3 short4 ushort ushort2 ushort3 ushort4"

	v11, v12                = msl.Version11, msl.Version12
	v20, v21, v22, v23, v24 = msl.Version20, msl.Version21, msl.Version22, msl.Version23, msl.Version24
	v30, v32, v40           = msl.Version30, msl.Version32, msl.Version40
)

var builtins = [...]builtin{
	{"vertex_id", vertexIn, counter, since{}},
	{"base_vertex", vertexIn, counter, since{v11, v11}},
	{"instance_id", vertexIn | patchIn, counter, since{}},
	{"base_instance", vertexIn | patchIn, counter, since{v11, v11}},
	{"amplification_id", vertexIn | fragmentIn | meshIn, counter, since{v23, v22}},
	{"amplification_count", vertexIn | fragmentIn | objectIn | meshIn, counter, since{v23, v22}},
	{"patch_id", patchIn, counter, since{}},
	{"position_in_patch", patchIn, "float2 float3", since{}},

	// A fragment function may take the struct that a vertex function returns, so it may declare all of these.
	{"position", vertexOut | meshVertex | fragmentIn, "float4", since{}},
	{"point_size", vertexOut | meshVertex | fragmentIn, "float", since{}},
	{"clip_distance", vertexOut | meshVertex | fragmentIn, "float", since{}},
	{"render_target_array_index", vertexOut | meshPrimitive | fragmentIn, layer, since{v11, v21}},
	{"viewport_array_index", vertexOut | meshPrimitive | fragmentIn, layer, since{v20, v21}},
	{"primitive_id", meshPrimitive | fragmentIn, "uint", since{v22, v23}},
	{"primitive_culled", meshPrimitive | fragmentIn, "bool", since{v30, v30}},

	{"barycentric_coord", fragmentIn, "float float2 float3", since{v22, v23}},
	{"color", fragmentIn, color, since{v23, 0}},
	{"front_facing", fragmentIn, "bool", since{}},
	{"point_coord", fragmentIn, "float2", since{}},
	{"sample_id", fragmentIn, "uint", since{}},
	{"sample_mask", fragmentIn | fragmentOut, "uint", since{}},
	{"thread_index_in_quadgroup", fragmentIn, counter, since{v22, v22}},
	{"thread_index_in_simdgroup", fragmentIn, counter, since{v22, v22}},
	{"threads_per_simdgroup", fragmentIn, counter, since{v22, v22}},
	{"pixel_position_in_tile", fragmentIn, "ushort2 uint2", since{v23, v20}},
	{"pixels_per_tile", fragmentIn, "ushort2 uint2", since{v23, v20}},
	{"tile_index", fragmentIn, counter, since{v23, v20}},
	{"color", fragmentOut, color, since{}},
	{"depth", fragmentOut, "float", since{}},
	{"stencil", fragmentOut, "uint", since{v21, v21}},

	{"thread_position_in_grid", computeIn, coordinate, since{}},
	{"thread_position_in_threadgroup", computeIn, coordinate, since{}},
	{"threadgroup_position_in_grid", computeIn, coordinate, since{}},
	{"threadgroups_per_grid", computeIn, coordinate, since{}},
	{"threads_per_grid", computeIn, coordinate, since{}},
	{"threads_per_threadgroup", computeIn, coordinate, since{}},
	{"dispatch_threads_per_threadgroup", computeIn, coordinate, since{}},
	{"grid_origin", kernelIn, coordinate, since{v12, v12}},
	{"grid_size", kernelIn, coordinate, since{v12, v12}},
	{"thread_index_in_threadgroup", computeIn, counter, since{}},
	{"thread_execution_width", kernelIn, counter, since{}},
	{"thread_index_in_simdgroup", computeIn, counter, since{v20, v22}},
	{"threads_per_simdgroup", computeIn, counter, since{v20, v22}},
	{"simdgroup_index_in_threadgroup", computeIn, counter, since{v20, v22}},
	{"simdgroups_per_threadgroup", computeIn, counter, since{v20, v22}},
	{"dispatch_simdgroups_per_threadgroup", computeIn, counter, since{v20, v22}},
	{"thread_index_in_quadgroup", computeIn, counter, since{v21, v20}},
	{"quadgroup_index_in_threadgroup", computeIn, counter, since{v21, v20}},
	{"quadgroups_per_threadgroup", computeIn, counter, since{v21, v20}},
	{"dispatch_quadgroups_per_threadgroup", computeIn, counter, since{v21, v20}},
	{"render_target_array_index", kernelIn, layer, since{v23, v20}},
}

// findBuiltin returns the row for the attribute in any of the places.
func findBuiltin(name string, places place) (builtin, bool) {
	for _, row := range &builtins {
		if row.name == name && row.places&places != 0 {
			return row, true
		}
	}
	return builtin{}, false
}

func isBuiltin(name string) bool {
	_, found := findBuiltin(name, ^place(0))
	return found
}

// agreements are the built-ins that must have one type within a function (section 5.2.3.6).
var agreements = [...]string{
	"thread_position_in_grid threads_per_grid",
	"thread_position_in_threadgroup threads_per_threadgroup dispatch_threads_per_threadgroup",
	"thread_index_in_simdgroup threads_per_simdgroup simdgroup_index_in_threadgroup simdgroups_per_threadgroup " +
		"dispatch_simdgroups_per_threadgroup quadgroup_index_in_threadgroup quadgroups_per_threadgroup " +
		"dispatch_quadgroups_per_threadgroup",
	"pixel_position_in_tile pixels_per_tile",
}

// sameLanes are the built-ins that must have one number of components.
const sameLanes = "thread_position_in_grid threads_per_grid thread_position_in_threadgroup threads_per_threadgroup " +
	"dispatch_threads_per_threadgroup threadgroup_position_in_grid threadgroups_per_grid"

// interpolations are those of section 5.4.
const interpolations = "center_perspective center_no_perspective centroid_perspective centroid_no_perspective " +
	"sample_perspective sample_no_perspective flat"

// role says what an attribute that is not a built-in may stand on.
type role uint8

const (
	unknown    role = iota
	anywhere        // C++'s own, and clang's
	onFunction      // section 5.1
	onValue         // a parameter or a member
	notOnHost       // legal, but the host device lacks the feature
)

func describe(name string) (role, since) {
	switch name {
	case "maybe_unused", "nodiscard", "fallthrough", "deprecated", "noreturn", "likely", "unlikely":
		return anywhere, since{}
	case "early_fragment_tests", "patch":
		return onFunction, everywhere(v12)
	case "max_total_threads_per_threadgroup":
		return onFunction, everywhere(v21)
	case "host_name":
		return onFunction, everywhere(v22)
	case "kernel", "vertex", "fragment", "visible":
		return onFunction, everywhere(v23)
	case "stitchable":
		return onFunction, everywhere(v24)
	case "object", "mesh", "max_total_threadgroups_per_mesh_grid":
		return onFunction, everywhere(v30)
	case "required_threads_per_threadgroup", "user_annotation":
		return onFunction, everywhere(v40)
	case "buffer", "texture", "sampler", "threadgroup", "stage_in", "attribute", "user":
		return onValue, since{}
	case "function_constant":
		return onValue, everywhere(v12)
	case "index":
		return onValue, since{v12, v20}
	case "id", "raster_order_group":
		return onValue, everywhere(v20)
	case "invariant":
		return onValue, everywhere(v21)
	case "shared":
		return onValue, since{v23, v22}
	case "post_depth_coverage":
		return onValue, since{v23, v20}
	case "payload":
		return onValue, everywhere(v30)
	case "intersection", "imageblock_data", "alias_implicit_imageblock", "alias_implicit_imageblock_color", "function_groups":
		return notOnHost, since{}
	}
	switch {
	case isBuiltin(name) || listed(interpolations, name):
		return onValue, since{}
	case strings.Contains(name, "::"):
		return anywhere, since{}
	}
	return unknown, since{}
}

// listed reports whether word is in a list separated by spaces.
func listed(list, word string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == word {
			return true
		}
	}
	return false
}
