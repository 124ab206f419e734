//go:build linux && (amd64 || arm64)

package apple

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/metal"
)

func newTexture(kind metal.TextureType, format metal.PixelFormat, size metal.Size, layers, levels, samples int) *metal.Texture {
	texture := &metal.Texture{Type: kind, Format: format, Size: size, Layers: layers, Levels: levels, Samples: samples}
	texture.Data = make([]byte, texture.ByteLength())
	for i := range texture.Data {
		texture.Data[i] = byte(i % 251)
	}
	return texture
}

// stamp runs the kernel of that name, and returns the texels that it found.
func stamp(t *testing.T, mac settings, texture *metal.Texture) ([]byte, error) {
	t.Helper()
	found := &metal.Buffer{Data: make([]byte, len(texture.Data))}
	bindings := bindBuffer(found)
	bindings.Textures = map[uint32]*metal.Texture{5: texture}
	_, err := specialize(t, openDevice(t, mac), "stamp").Dispatch(t.Context(), oneThread(bindings))
	return found.Data, err
}

func TestTexturesUpAndDown(t *testing.T) {
	for _, texture := range []*metal.Texture{
		newTexture(metal.Texture1D, metal.FormatR8Unorm, metal.Size1D(5), 1, 1, 1),
		newTexture(metal.Texture1DArray, metal.FormatRG8Uint, metal.Size1D(5), 3, 1, 1),
		newTexture(metal.Texture2D, metal.FormatRGBA32Float, metal.Size2D(5, 3), 1, 3, 1),
		newTexture(metal.Texture2D, metal.FormatDepth16Unorm, metal.Size2D(5, 3), 1, 2, 1),
		newTexture(metal.Texture2DArray, metal.FormatRGBA16Float, metal.Size2D(4, 7), 3, 2, 1),
		newTexture(metal.TextureCube, metal.FormatBGRA8Unorm, metal.Size2D(4, 4), 1, 3, 1),
		newTexture(metal.TextureCubeArray, metal.FormatR16Sint, metal.Size2D(3, 3), 2, 2, 1),
		newTexture(metal.Texture3D, metal.FormatR32Uint, metal.Size3D(5, 4, 3), 1, 3, 1),
		newTexture(metal.TextureBuffer, metal.FormatR8Sint, metal.Size1D(7), 1, 1, 1),
		newTexture(metal.Texture2DMultisample, metal.FormatRGBA8Uint, metal.Size2D(3, 2), 1, 1, 4),
		newTexture(metal.Texture2DMultisampleArray, metal.FormatDepth32Float, metal.Size2D(3, 2), 3, 1, 2),
	} {
		t.Run(fmt.Sprint(texture.Type, " ", texture.Format), func(t *testing.T) {
			original, want := slices.Clone(texture.Data), slices.Clone(texture.Data)
			for level := range texture.Levels {
				for i := range texture.Slices() * texture.SliceBytes(level) {
					if !texture.Format.IsDepth() && !texture.Type.IsMultisample() {
						want[texture.LevelOffset(level)+i] += byte(16*level + i/texture.SliceBytes(level) + 1)
					}
				}
			}
			found, err := stamp(t, nil, texture)
			check(t, err)
			if !bytes.Equal(found, original) {
				t.Errorf("the kernel read %v, want %v", found, original)
			}
			if !bytes.Equal(texture.Data, want) {
				t.Errorf("afterwards the texture holds %v, want %v", texture.Data, want)
			}
		})
	}
}

func TestTextureUsage(t *testing.T) {
	for _, test := range []struct {
		mac    settings
		format metal.PixelFormat
		want   string
	}{
		{nil, metal.FormatR32Sint, "0x23"},
		{settings{"system": 13}, metal.FormatR32Sint, "0x3"},
		{nil, metal.FormatRGBA8UnormSRGB, "0x3"},
		{settings{"discrete": 1}, metal.FormatRGBA8UnormSRGB, "0x1"},
	} {
		t.Run(test.format.String(), func(t *testing.T) {
			_, err := stamp(t, test.mac, newTexture(metal.Texture2D, test.format, metal.Size2D(1, 1), 1, 1, 1))
			check(t, err)
			wantTrace(t, "texture usage "+test.want)
		})
	}
}

func TestBGRATextureBufferIsReadOnly(t *testing.T) {
	_, err := stamp(t, nil, newTexture(metal.TextureBuffer, metal.FormatBGRA8Unorm, metal.Size1D(1), 1, 1, 1))
	check(t, err)
	wantTrace(t, "texture usage 0x1")
}

func TestFormatSuitsParameter(t *testing.T) {
	const readWrite, writeOnly = 1, 2
	for _, test := range []struct {
		mac    settings
		format metal.PixelFormat
		want   string
	}{
		{nil, metal.FormatR8Uint, "must have texels of float, not r8Uint"},
		{settings{"access": writeOnly}, metal.FormatRG16Float, ""},
		{settings{"access": writeOnly, "discrete": 1}, metal.FormatRGBA8UnormSRGB, "cannot write a rgba8Unorm_srgb 2D texture"},
		{settings{"access": readWrite}, metal.FormatRGBA8Unorm, ""},
		{settings{"access": readWrite}, metal.FormatRG16Float, "both read and written"},
		{settings{"access": readWrite, "tier1": 1}, metal.FormatR32Float, ""},
		{settings{"access": readWrite, "tier1": 1}, metal.FormatRGBA8Unorm, "both read and written"},
	} {
		t.Run(fmt.Sprint(test.format, test.mac), func(t *testing.T) {
			_, err := specialize(t, openDevice(t, test.mac), "show").Dispatch(t.Context(), oneThread(metal.Bindings{
				Textures: map[uint32]*metal.Texture{1: newTexture(metal.Texture2D, test.format, metal.Size2D(1, 1), 1, 1, 1)},
				Samplers: map[uint32]*metal.Sampler{2: {}},
			}))
			if test.want == "" {
				check(t, err)
			} else {
				wantError(t, err, test.want)
			}
		})
	}
}

func TestTextureLimits(t *testing.T) {
	for want, texture := range map[string]*metal.Texture{
		"limit of 16384x16384x1":    newTexture(metal.Texture1D, metal.FormatR8Unorm, metal.Size1D(16385), 1, 1, 1),
		"limit of 2048x2048x2048":   newTexture(metal.Texture3D, metal.FormatR8Unorm, metal.Size3D(1, 1, 2049), 1, 1, 1),
		"at most 2048 layers":       newTexture(metal.TextureCubeArray, metal.FormatR8Unorm, metal.Size2D(1, 1), 342, 1, 1),
		"of 8 samples":              newTexture(metal.Texture2DMultisample, metal.FormatR8Unorm, metal.Size2D(1, 1), 1, 1, 8),
		"cannot be rgba8Unorm_srgb": newTexture(metal.TextureBuffer, metal.FormatRGBA8UnormSRGB, metal.Size1D(1), 1, 1, 1),
		"must be 2D or a cube":      newTexture(metal.Texture3D, metal.FormatDepth32Float, metal.Size2D(1, 1), 1, 1, 1),
	} {
		t.Run(want, func(t *testing.T) {
			_, err := stamp(t, nil, texture)
			wantError(t, err, want)
		})
	}
}

func TestSampler(t *testing.T) {
	_, err := specialize(t, openDevice(t, nil), "show").Dispatch(t.Context(), oneThread(metal.Bindings{
		Textures: map[uint32]*metal.Texture{1: newTexture(metal.Texture2D, metal.FormatR8Unorm, metal.Size2D(1, 1), 1, 1, 1)},
		Samplers: map[uint32]*metal.Sampler{2: {
			MagFilter: metal.FilterLinear, MipFilter: metal.MipLinear,
			Address: [3]metal.AddressMode{metal.MirrorRepeat, metal.ClampToZero, metal.ClampToBorderColor},
			Border:  metal.OpaqueWhite, Compare: metal.CompareGreaterEqual, MinLOD: 0.5, MaxLOD: 3.25,
		}},
	}))
	check(t, err)
	wantTrace(t, "sampler filters 0 1 2 address 3 4 5 border 2 compare 6 lod 0.5 3.25")
}
