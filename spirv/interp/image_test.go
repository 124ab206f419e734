package interp_test

import (
	"bytes"
	"testing"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// counting returns an R32f image whose texels count from 0 in the order of Data.
func counting(shape interp.Image, texels int) *interp.Image {
	shape.Format = spirv.ImageFormatR32f
	for i := range texels {
		shape.Data = append(shape.Data, bytesOf(float32(i))...)
	}
	return &shape
}

func TestSampling(t *testing.T) {
	linear := interp.Sampler{MinFilter: interp.FilterLinear, MagFilter: interp.FilterLinear, MipFilter: interp.MipLinear, MaxLOD: 9}
	nearest := func(mode interp.AddressMode) *interp.Sampler {
		return &interp.Sampler{
			MipFilter: interp.MipNearest, Address: [3]interp.AddressMode{mode, mode, mode},
			Border: interp.OpaqueWhite, Compare: interp.CompareLess, MaxLOD: 9,
		}
	}
	shadow := linear
	shadow.Compare = interp.CompareGreaterEqual
	images := []*interp.Image{
		counting(interp.Image{Width: 4, Height: 4, Levels: 3}, 16+4+1),
		counting(interp.Image{Width: 2, Height: 2, Layers: 12}, 48),
		counting(interp.Image{Width: 2, Height: 2, Depth: 2}, 8),
		counting(interp.Image{Width: 4, Layers: 3}, 12),
		counting(interp.Image{Width: 2, Height: 2, Samples: 4}, 16),
	}
	resources := interp.Resources{Images: map[interp.Binding]*interp.Image{}, Samplers: map[interp.Binding]*interp.Sampler{}}
	for i, image := range images {
		resources.Images[interp.Binding{Set: 1, Binding: uint32(i)}] = image
	}
	for i, sampler := range []*interp.Sampler{
		&linear, nearest(interp.ClampToEdge), nearest(interp.Repeat), nearest(interp.MirrorRepeat),
		nearest(interp.MirrorClampToEdge), nearest(interp.ClampToBorder), &shadow,
	} {
		resources.Samplers[interp.Binding{Set: 2, Element: uint32(i)}] = sampler
	}
	evaluation{
		typ: "float", resources: resources,
		declarations: `#extension GL_EXT_samplerless_texture_functions : require
			#extension GL_ARB_sparse_texture2 : require
			layout(set = 1, binding = 0) uniform texture2D plane;
			layout(set = 1, binding = 1) uniform textureCubeArray cubes;
			layout(set = 1, binding = 2) uniform texture3D volume;
			layout(set = 1, binding = 3) uniform texture1DArray rows;
			layout(set = 1, binding = 4) uniform texture2DMS multi;
			layout(set = 2, binding = 0) uniform sampler samplers[7];
			#define P(n) sampler2D(plane, samplers[n])
			#define C(n) samplerCubeArray(cubes, samplers[n])`,
		statements: "const ivec2 offsets[4] = {{0, 0}, {1, 0}, {-1, 1}, {2, 2}}; vec4 sparse;",
	}.check(t, []expression{
		{"textureLod(P(1), vec2(0.3, 0.6), 0).r", is(9)},
		{"textureLod(P(1), vec2(0.5, 0), 0).r", is(2)},
		{"textureLod(P(1), vec2(0.49999, 0), 0).r", near(2, 1.1)},
		{"textureLod(P(1), vec2(0), 0).a", is(1)},
		{"textureLod(P(0), vec2(0.5, 0.25), 0).r", near(3.5, 1e-5)},
		{"textureLod(P(0), vec2(0.3, 0.6), 0).r", near(8.3, 0.03)},
		{"textureLod(P(0), vec2(0.25), 1.25).r", near(17, 1e-4)},
		{"textureLod(P(1), vec2(0.75, 0.25), 0.75).r", is(17)},
		{"textureLod(P(1), vec2(0.25), 7).r", is(20)},
		{"textureGrad(P(1), vec2(0.25), vec2(0.3, 0.4), vec2(0.1)).r", is(16)},
		{"textureProjLod(P(1), vec3(1.25, 0.25, 2), 0).r", is(2)},
		{"textureLodOffset(P(1), vec2(0.125), 0, ivec2(2, 1)).r", is(6)},
		{"textureLod(P(1), vec2(1.4, 0), 0).r", is(3)},
		{"textureLod(P(2), vec2(-0.1, 0), 0).r", is(3)},
		{"textureLod(P(3), vec2(1.4, 0), 0).r", is(2)},
		{"textureLod(P(4), vec2(-0.4, 0), 0).r", is(1)},
		{"textureLod(P(5), vec2(0.6, 1.1), 0).r", is(1)},
		{"dot(textureGather(P(1), vec2(0.25)), vec4(1000, 100, 10, 1))", is(4510)},
		{"dot(textureGatherOffsets(P(1), vec2(0.5, 0.25), offsets), vec4(1000, 100, 10, 1))", is(1251)},
		{"dot(textureGather(sampler2DShadow(plane, samplers[1]), vec2(0.25), 2), vec4(1000, 100, 10, 1))", is(1100)},
		{"textureLod(sampler2DShadow(plane, samplers[6]), vec3(0.25, 0.25, 4), 0)", near(0.75, 1e-3)},
		{"textureLod(C(1), vec4(1, 0.5, -0.5, 0), 0).r", is(1)},
		{"textureLod(C(1), vec4(-1, 0.5, -0.5, 0), 0).r", is(4)},
		{"textureLod(C(1), vec4(0.5, 1, -0.5, 0), 0).r", is(9)},
		{"textureLod(C(1), vec4(0.5, -1, -0.5, 0), 0).r", is(15)},
		{"textureLod(C(1), vec4(0.5, -0.5, 1, 0), 0).r", is(19)},
		{"textureLod(C(1), vec4(0.5, -0.5, -1, 0.8), 0).r", is(24 + 22)},
		{"textureLod(C(0), vec4(0.75, 0.5, 1, 0), 0).r", near(0.75*17, 0.2)},
		{"textureLod(sampler3D(volume, samplers[0]), vec3(0.25, 0.75, 0.5), 0).r", near(4, 1e-5)},
		{"textureLod(sampler1DArray(rows, samplers[1]), vec2(0.3, 9), 0).r", is(9)},
		{"texelFetch(plane, ivec2(1, 1), 1).r", is(19)},
		{"texelFetch(multi, ivec2(1, 0), 2).r", is(6)},
		{"texelFetch(plane, ivec2(4, 0), 0).a", isOpen},
		{"sparseTexelsResidentARB(sparseTexelFetchARB(P(0), ivec2(3, 0), 0, sparse)) ? sparse.r : 0", is(3)},
		{"textureSize(plane, 1).y + 10 * textureSize(cubes, 0).z + 100 * textureSize(rows, 0).y", is(322)},
		{"textureQueryLevels(plane) + 10 * textureSamples(multi)", is(43)},
	})
}

func TestStorageImages(t *testing.T) {
	program := prepare(t, "comp", `layout(local_size_x = 4) in;
		layout(binding = 0, rgba8) uniform image2D colors;
		layout(binding = 1, r32ui) uniform uimageBuffer counts;
		layout(binding = 2, rg16f) uniform image1D halves;
		layout(binding = 3, r11f_g11f_b10f) uniform image1D small;
		layout(binding = 4, rg8i) uniform iimage1D integers;
		void main() {
			int l = int(gl_LocalInvocationIndex);
			imageAtomicAdd(counts, l / 2, l + 1);
			if (l != 0) return;
			imageStore(colors, ivec2(0, 1), vec4(2, -1, 0.31, 1) * imageLoad(colors, ivec2(0)));
			imageStore(colors, ivec2(1, 0), vec4(1));
			imageStore(small, 0, vec4(1, 2, 0.5, 0));
			imageStore(halves, 0, imageLoad(small, 0).gbgb * vec4(1, 0.2, 0, 0));
			imageStore(integers, 0, ivec4(-2, 300, 0, 0));
		}`, interp.Options{})
	images := []*interp.Image{
		{Format: spirv.ImageFormatRgba8, Height: 2, Data: []byte{255, 255, 255, 0, 9, 9, 9, 9}},
		{Format: spirv.ImageFormatR32ui, Width: 2, Data: make([]byte, 8)},
		{Format: spirv.ImageFormatRg16f, Data: make([]byte, 4)},
		{Format: spirv.ImageFormatR11fG11fB10f, Data: make([]byte, 4)},
		{Format: spirv.ImageFormatRg8i, Data: make([]byte, 2)},
	}
	resources := interp.Resources{Images: map[interp.Binding]*interp.Image{}}
	for i, image := range images {
		resources.Images[interp.Binding{Binding: uint32(i)}] = image
	}
	result := dispatch(t, program, 1, resources)
	checkWrites(t, result.Images[images[0]], is(255), is(0), near(79, 1), is(0))
	checkWrites(t, result.Images[images[1]], is(3), is(7))
	checkWrites(t, result.Images[images[2]], is(2), near(0.1, 1e-4))
	checkWrites(t, result.Images[images[3]], is(15<<6|16<<17|14<<27))
	checkWrites(t, result.Images[images[4]], is(0xfe), isOpen)
	if want := []byte{255, 255, 255, 0, 255, 0, 79, 0}; !bytes.Equal(images[0].Data, want) {
		t.Errorf("colors are %v, want %v", images[0].Data, want)
	}

	images[1].Width = 3
	_, err := program.Dispatch(t.Context(), interp.Dispatch{Resources: resources})
	if want := "image 0:1 has 8 bytes, and its shape needs 12"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
