package verify_test

import (
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/verify"
)

func TestFaultsInTessellationAndMeshes(t *testing.T) {
	for _, test := range []struct{ shader, old, replacement, want string }{
		{"patch_points", " + spv_origin.y", "", "location 0, invocation"},
		{"patch_levels", "spv_patch % spv_indirect_parameters[1]", "spv_patch", "location 3, patch 3"},
		{"patch_levels", "spv_patch * spv_indirect_parameters[0]", "spv_patch * 4", "of patch 1"},
		{"patch_levels", "is_inner ? outer : 0u", "is_inner ? 3u : 0u", "TessLevel"},
		{"patch_quad", "levels[i] = float(factors[range.x + i])", "levels[i] = float(factors[i])", "levels"},
		{"strips_launch", "thread_index == 0", "thread_index == 39", "the grid of meshes"},
		{"strips_launch", "float3 shift", "packed_float3 shift", "the payload"},
		{"strips_emit", "if (thread_index == 0) counts", "counts", "the primitive count"},
		{"strips_emit", "_i * 3 + 2,", "_i * 3 + 1,", "PrimitiveTriangleIndicesEXT"},
	} {
		t.Run(test.shader+"/"+test.want, func(t *testing.T) {
			t.Parallel()
			module := spvtest.Load(t, spvtest.Path(t, test.shader+".spv"))
			options := edited(t, module, msl.Options{VertexForTessellation: true, PreviousStageMatches: true}, test.old, test.replacement)
			if report := verdict(t, module, options, verify.Mismatch); !strings.Contains(report.Difference.String(), test.want) {
				t.Errorf("%q is not in: %v", test.want, report.Difference)
			}
		})
	}
}
