package msl_test

import (
	"path/filepath"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/msl/msltest"
	"github.com/spv2metal/spv2metal/verify"
)

func TestGolden(t *testing.T) {
	msltest.Golden(t, "../testdata/shaders/*.spv", msl.Options{PreviousStageMatches: true})
}

// A golden file counts only if it verifies.
func TestGoldenShadersVerify(t *testing.T) {
	for _, path := range spvtest.Shaders(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			mustVerify(t, spvtest.Load(t, path), verify.Options{})
		})
	}
}

func TestOptionsKeepTheMeaning(t *testing.T) {
	arguments := msl.Options{ArgumentBuffers: msl.ArgumentBuffersTier2}
	offsets := msl.Options{ArgumentBuffers: msl.ArgumentBuffersTier2, DynamicOffsets: []msl.Binding{{Binding: 0}, {Binding: 1}}}
	checks := msl.Options{BoundsChecks: true}
	for _, test := range []struct {
		name, shader string
		options      msl.Options
	}{
		{"argument buffers", "array_length_views", arguments},
		{"argument buffers", "texture_shapes", arguments},
		{"argument buffers", "lit_surface", arguments},
		{"dynamic offsets", "descriptor_arrays", offsets},
		{"slot per binding", "layout_scalar", msl.Options{SlotOrder: msl.SlotsEqualBindings}},
		{"fixed constants", "cooperative_product", msl.Options{Spec: map[uint32]uint64{0: 8, 1: 16}}},
		{"clip space", "lit_mesh", msl.Options{FlipVertexY: true, FixupClipSpace: true}},
		{"clip space", "patch_triangle", msl.Options{FlipVertexY: true, FixupClipSpace: true}},
		{"clip space", "strips_emit", msl.Options{FlipVertexY: true, FixupClipSpace: true}},
		{"kernel", "patch_points", msl.Options{VertexForTessellation: true, FlipVertexY: true}},
		{"indexed kernel", "patch_points", msl.Options{VertexForTessellation: true, IndexBits: 32}},
		{"known domain", "patch_levels", msl.Options{Domain: msl.Triangle}},
		{"bounds checks", "layout_explicit", checks},
		{"bounds checks", "layout_std140", checks},
		{"bounds checks", "atomics", checks},
		{"bounds checks", "cooperative_product", checks},
		{"bounds checks", "texture_shapes", checks},
		{"bounds checks", "lit_mesh", checks},
	} {
		t.Run(test.name+"/"+test.shader, func(t *testing.T) {
			t.Parallel()
			mustVerify(t, spvtest.Load(t, spvtest.Path(t, test.shader+".spv")), verify.Options{Translation: test.options})
		})
	}
}
