//go:build linux || darwin

package host_test

import (
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/metal"
)

func textureOf(kind metal.TextureType, format metal.PixelFormat, size metal.Size, data []byte) *metal.Texture {
	return &metal.Texture{Type: kind, Format: format, Size: size, Layers: 1, Levels: 1, Samples: 1, Data: data}
}

// counting returns a texture whose texels hold 0, 1, 2 and so on in the order of Data.
func counting(kind metal.TextureType, format metal.PixelFormat, size metal.Size, layers, levels, samples int) *metal.Texture {
	texture := &metal.Texture{Type: kind, Format: format, Size: size, Layers: layers, Levels: levels, Samples: samples}
	texture.Data = bytesOf(tabulate[float32](texture.ByteLength()/4, func(i int) int { return i })...)
	return texture
}

const samplingParameters = "device float4 &out [[buffer(0)]], texture2d<float> t [[texture(0)]], texture1d_array<float> rows [[texture(1)]], " +
	"texture3d<float> box [[texture(2)]], texturecube_array<float> cubes [[texture(3)]], depth2d<float> depth [[texture(4)]], " +
	"texture2d_ms_array<float> ms [[texture(5)]], texture_buffer<float> buffer [[texture(6)]], array<sampler, 2> bound [[sampler(0)]]"

const declaredSamplers = `
constexpr sampler nearest(mip_filter::nearest), linear(filter::linear, mip_filter::linear), repeat(address::repeat);
constant sampler mirror(address::mirrored_repeat, s_address::clamp_to_edge); // the earlier option holds
constexpr sampler white(address::clamp_to_border, border_color::opaque_white), zero(s_address::clamp_to_zero, filter::linear);
constexpr sampler pixel(coord::pixel, filter::linear), less(compare_func::less, filter::linear);
constexpr sampler limited(mip_filter::linear, lod_clamp(0.25f, 1.0f)), highest(filter::linear, reduction::maximum);
float at(texture2d<float> t, sampler s, float x) { return t.sample(s, float2(x, 0.125f)).x; }
`

func TestSampling(t *testing.T) {
	// Level 0 of t is 4x4 and holds 0 to 15, level 1 holds 16 to 19, and level 2 holds 20.
	cases := []struct {
		expression string
		want       [4]float32
	}{
		{"t.sample(nearest, float2(0.3f, 0.6f))", [4]float32{9, 0, 0, 1}},
		{"t.sample(linear, float2(0.5f, 0.4375f), int2(1, -1)).x, t.sample(pixel, float2(1, 0.5f)).x, t.sample(highest, float2(0.5f)).x, 0",
			[4]float32{3.5, 0.5, 10, 0}},
		{"at(t, nearest, 1.3f), at(t, repeat, -0.3f), at(t, mirror, 1.3f), at(t, white, 1.3f)", [4]float32{3, 2, 2, 1}},
		{"at(t, zero, 1), at(t, bound[0], -0.6f), at(t, bound[0], -9), t.sample(bound[1], float2(0), level(2)).x", [4]float32{1.5, 2, 3, 16}},
		{"t.sample(nearest, float2(0), level(0.75f)).x, t.sample(linear, float2(0), level(1.25f)).x, t.sample(repeat, float2(0), level(2)).x," +
			"t.sample(nearest, float2(0), level(9)).x", [4]float32{16, 17, 0, 20}},
		{"t.sample(nearest, float2(0), gradient2d(float2(0.5f, 0), float2(0))).x, t.sample(limited, float2(0)).x," +
			"t.sample(nearest, float2(0), bias(0), min_lod_clamp(2)).x, t.sparse_sample(nearest, float2(1)).value().x", [4]float32{16, 4, 20, 15}},
		{"t.gather(nearest, float2(0.5f))", [4]float32{9, 10, 6, 5}},
		{"t.gather(repeat, float2(0), int2(0, 1))", [4]float32{7, 4, 0, 3}},
		{"t.gather(nearest, float2(0), int2(0), component::w)", [4]float32{1, 1, 1, 1}},
		{"t.read(uint2(1, 1), 1).x, t.read(ushort2(3, 2)).x, t.sparse_read(uint2(0)).resident(), 0", [4]float32{19, 11, 1, 0}},
		{"t.read(uint2(4, 1)) + t.read(uint2(1), 3)", [4]float32{0, 0, 0, 2}},
		{"t.get_width(1), t.get_num_mip_levels(), cubes.get_array_size(), ms.get_num_samples()", [4]float32{2, 3, 2, 4}},
		{"rows.sample(linear, 0.5f, 1).x, rows.sample(nearest, 0, 7).x, rows.read(3u, 0).x, buffer.read(5).x", [4]float32{5.5, 8, 3, 5}},
		{"box.sample(linear, float3(0.5f)).x, box.read(uint3(1, 0, 1)).x, box.get_depth(), ms.read(uint2(1, 0), 1, 3).x", [4]float32{3.5, 5, 2, 23}},
		// Each face is 2x2. Past the right edge of +X is the left of -Z; the corner (1, 1, 1) joins texels 0, 11 and 17.
		{"cubes.sample(nearest, float3(1, 0.5f, -0.5f), 0).x, cubes.sample(nearest, float3(0.5f, -1, 0.5f), 1).x," +
			"cubes.sample(linear, float3(1, 0.5f, -1), 0).x, cubes.read(uint2(1, 0), 4, 1).x", [4]float32{1, 37, 10.5, 41}},
		{"rint(3 * cubes.sample(linear, float3(1), 0).x), cubes.sample(nearest, float3(0, 0, 2), 0, gradientcube(float3(4, 0, 0), float3(0))).x, 0, 0",
			[4]float32{28, 52, 0, 0}},
		{"cubes.gather(nearest, float3(-1, 0, 0), 0)", [4]float32{6, 7, 5, 4}},
		{"depth.sample(nearest, float2(1)), depth.sample_compare(less, float2(0.5f), 0.5f), depth.sample_compare(less, float2(1), 3, level(0))," +
			"depth.read(uint2(1, 0))", [4]float32{3, 0.75, 0, 1}},
		{"depth.gather_compare(less, float2(0.5f), 1.5f)", [4]float32{1, 1, 0, 0}},
	}
	var bodies []string
	for _, c := range cases {
		bodies = append(bodies, "out = float4("+c.expression+");")
	}
	kernels := kernelsOf(t, runningDevice(t), declaredSamplers, samplingParameters, bodies)

	out := zeroWords(4)
	bindings := inSlots(out)
	bindings.Textures = map[uint32]*metal.Texture{
		0: counting(metal.Texture2D, metal.FormatR32Float, metal.Size2D(4, 4), 1, 3, 1),
		1: counting(metal.Texture1DArray, metal.FormatR32Float, metal.Size1D(4), 3, 1, 1),
		2: counting(metal.Texture3D, metal.FormatR32Float, metal.Size3D(2, 2, 2), 1, 1, 1),
		3: counting(metal.TextureCubeArray, metal.FormatR32Float, metal.Size2D(2, 2), 2, 2, 1),
		4: counting(metal.Texture2D, metal.FormatDepth32Float, metal.Size2D(2, 2), 1, 1, 1),
		5: counting(metal.Texture2DMultisampleArray, metal.FormatR32Float, metal.Size2D(2, 2), 2, 1, 4),
		6: counting(metal.TextureBuffer, metal.FormatR32Float, metal.Size1D(8), 1, 1, 1),
	}
	bindings.Samplers = map[uint32]*metal.Sampler{
		0: {Address: [3]metal.AddressMode{metal.MirrorClampToEdge}},
		1: {MipFilter: metal.MipNearest, MaxLOD: 1},
	}
	for i, c := range cases {
		mustDispatch(t, kernels[i], oneGroup(1, bindings))
		expectValues(t, c.expression, out.Data, c.want[:]...)
	}
}

const texelSource = `
template <class T> void round_trip(texture2d<T, access::read_write> t, device float4 &color) {
  t.write(vec<T, 4>(color), uint2(0));
  t.write(vec<T, 4>(1), uint2(1, 0));
  t.fence();
  color = float4(t.read(uint2(0)));
}
kernel void floats(texture2d<float, access::read_write> t [[texture(0)]], device float4 &color [[buffer(0)]]) { round_trip(t, color); }
kernel void halves(texture2d<half, access::read_write> t [[texture(0)]], device float4 &color [[buffer(0)]]) { round_trip(t, color); }
kernel void ints(texture2d<int, access::read_write> t [[texture(0)]], device float4 &color [[buffer(0)]]) { round_trip(t, color); }
kernel void uints(texture2d<uint, access::read_write> t [[texture(0)]], device float4 &color [[buffer(0)]]) { round_trip(t, color); }

kernel void atomics(texture1d<int, access::read_write> t [[texture(0)]], texture2d<ulong, access::read_write> wide [[texture(1)]],
                    device int *out [[buffer(0)]], uint i [[thread_position_in_grid]]) {
  out[i] = t.atomic_fetch_add(0u, int4(2)).x;
  t.atomic_fetch_min(1u, int4(-int(i)));
  int4 expected = 0;
  if (!t.atomic_compare_exchange_weak(2u, &expected, int4(7))) t.atomic_store(expected + 1, 2u);
  wide.atomic_max(uint2(0), ulong4(ulong(i) << 32 | 3 - i));
}
`

func TestTexels(t *testing.T) {
	library := libraryOf(t, texelSource)
	t.Run("formats", func(t *testing.T) {
		for _, c := range []struct {
			kernel        string
			format        metal.PixelFormat
			written, read [4]float32
			stored        []byte
		}{
			{"floats", metal.FormatRGBA8Unorm, [4]float32{-1, 0.2, 0.5, 2}, [4]float32{0, 0.2, 128.0 / 255, 1}, []byte{0, 51, 128, 255}},
			{"floats", metal.FormatBGRA8UnormSRGB, [4]float32{1, 0, 0.0003, 0.2}, [4]float32{1, 0, 1 / 255.0 / 12.92, 0.2}, []byte{1, 0, 255, 51}},
			{"floats", metal.FormatRG8Snorm, [4]float32{-2, 0.5, 1, 0}, [4]float32{-1, 64.0 / 127, 0, 1}, []byte{0x81, 64}},
			{"floats", metal.FormatR16Unorm, [4]float32{0.2}, [4]float32{0.2, 0, 0, 1}, bytesOf[uint16](13107)},
			{"floats", metal.FormatRGBA16Float, [4]float32{-2, 2049, 0x1p-24, 65519}, [4]float32{-2, 2048, 0x1p-24, 65504},
				bytesOf[uint16](0xc000, 0x6800, 1, 0x7bff)},
			{"halves", metal.FormatRG16Float, [4]float32{1.5, -0.25}, [4]float32{1.5, -0.25, 0, 1}, bytesOf[uint16](0x3e00, 0xb400)},
			{"floats", metal.FormatRGB10A2Unorm, [4]float32{1, 0, 1, 0.3}, [4]float32{1, 0, 1, 1.0 / 3}, bytesOf[uint32](0x7ff003ff)},
			{"floats", metal.FormatRG11B10Float, [4]float32{1, -1, 3}, [4]float32{1, 0, 3, 1}, bytesOf[uint32](0x3c0 | 0x210<<22)},
			{"floats", metal.FormatRGBA32Float, [4]float32{1, -2, 1e30, 0.1}, [4]float32{1, -2, 1e30, 0.1}, bytesOf[float32](1, -2, 1e30, 0.1)},
			{"ints", metal.FormatRGBA8Sint, [4]float32{-200, -1, 5, 200}, [4]float32{-128, -1, 5, 127}, []byte{0x80, 0xff, 5, 127}},
			{"ints", metal.FormatR32Sint, [4]float32{-70000}, [4]float32{-70000, 0, 0, 1}, bytesOf[int32](-70000)},
			{"uints", metal.FormatRGB10A2Uint, [4]float32{1, 2000, 0, 9}, [4]float32{1, 1023, 0, 3}, bytesOf[uint32](0xc00ffc01)},
			{"uints", metal.FormatRG32Uint, [4]float32{0x1p31, 7}, [4]float32{0x1p31, 7, 0, 1}, bytesOf[uint32](1<<31, 7)},
		} {
			color := &metal.Buffer{Data: bytesOf(c.written[:]...)}
			bindings := inSlots(color)
			texture := textureOf(metal.Texture2D, c.format, metal.Size2D(1, 1), make([]byte, len(c.stored)))
			bindings.Textures = map[uint32]*metal.Texture{0: texture}
			mustDispatch(t, pipelineOf(t, library, c.kernel), oneGroup(1, bindings))
			expectValues(t, c.format.String()+" stored", texture.Data, c.stored...)
			expectValues(t, c.format.String()+" read", color.Data, c.read[:]...)
		}
	})
	t.Run("atomics", func(t *testing.T) {
		out := zeroWords(4)
		narrow := textureOf(metal.Texture1D, metal.FormatR32Sint, metal.Size1D(3), make([]byte, 12))
		wide := textureOf(metal.Texture2D, metal.FormatRG32Uint, metal.Size2D(1, 1), make([]byte, 8))
		bindings := inSlots(out)
		bindings.Textures = map[uint32]*metal.Texture{0: narrow, 1: wide}
		pipeline := pipelineOf(t, library, "atomics")
		mustDispatch(t, pipeline, oneGroup(4, bindings))
		expectValues[int32](t, "old values", out.Data, 0, 2, 4, 6)
		expectValues[int32](t, "texels", narrow.Data, 8, -3, 10)
		expectValues[uint32](t, "wide texel", wide.Data, 0, 3)

		bindings.Textures[0] = textureOf(metal.Texture1D, metal.FormatR32Sint, metal.Size1D(2), slices.Clone(narrow.Data[:8]))
		_, err := pipeline.Dispatch(t.Context(), oneGroup(1, bindings))
		expectFailure(t, err, "an atomic operation is outside texture(0), at (2, 0, 0)")
	})
}

func TestUlongIsAWholeTexel(t *testing.T) {
	pipeline := pipelineOf(t, libraryOf(t, `kernel void k(texture2d<ulong, access::read_write> t) {
		t.write(t.read(uint2(0)) + 2ul, uint2(1, 0));
	}`), "k")
	run := func(format metal.PixelFormat) (*metal.Texture, error) {
		texture := textureOf(metal.Texture2D, format, metal.Size2D(2, 1), bytesOf[uint32](1<<32-1, 1<<31, 0, 0))
		_, err := pipeline.Dispatch(t.Context(), oneGroup(1, metal.Bindings{Textures: map[uint32]*metal.Texture{0: texture}}))
		return texture, err
	}
	texture, err := run(metal.FormatRG32Uint)
	if err != nil {
		t.Fatal(err)
	}
	expectValues[uint32](t, "texels", texture.Data, 1<<32-1, 1<<31, 1, 1<<31+1)
	_, err = run(metal.FormatRGBA16Uint)
	expectFailure(t, err, "the shader declares ulong components")
}
