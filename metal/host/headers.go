package host

// header returns what including a file adds to a source. The library's declarations are all precompiled, so each of
// its headers adds only the macros.
func header(name string) (text string, found bool) {
	switch name {
	case "metal_stdlib", "metal_atomic", "metal_common", "metal_compute", "metal_geometric", "metal_graphics",
		"metal_integer", "metal_interpolate", "metal_logging", "metal_math", "metal_matrix", "metal_mesh",
		"metal_pack", "metal_quadgroup", "metal_raytracing", "metal_relational", "metal_simdgroup",
		"metal_simdgroup_matrix", "metal_tessellation", "metal_texture", "metal_vertex_value", "metal_array",
		"metal_limits", "metal_type_traits", "metal_types":
		name = "msl/constants.h"
	case "simd/simd.h", "TargetConditionals.h":
	default:
		return "", false
	}
	data, err := embedded.ReadFile("include/" + name)
	return string(data), err == nil
}
