package pixels_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/spv2metal/spv2metal/internal/pixels"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

func TestTexels(t *testing.T) {
	for _, test := range []struct {
		format      spirv.ImageFormat
		value, back [4]float64
		texel       []byte
	}{
		{spirv.ImageFormatRgba8, [4]float64{0.2, -1, 2, 1}, [4]float64{0.2, 0, 1, 1}, []byte{51, 0, 255, 255}},
		{spirv.ImageFormatRg8Snorm, [4]float64{-2, 1, 5, 5}, [4]float64{-1, 1, 0, 1}, []byte{0x81, 0x7f}},
		{spirv.ImageFormatR16i, [4]float64{-40000}, [4]float64{-32768, 0, 0, 1}, []byte{0, 0x80}},
		{spirv.ImageFormatR16f, [4]float64{-1.5}, [4]float64{-1.5, 0, 0, 1}, []byte{0, 0xbe}},
		{spirv.ImageFormatRgb10a2ui, [4]float64{1, 2, 1023, 2}, [4]float64{1, 2, 1023, 2}, []byte{1, 8, 0xf0, 0xbf}},
		{spirv.ImageFormatR11fG11fB10f, [4]float64{1, 2, 0.5}, [4]float64{1, 2, 0.5, 1}, []byte{0xc0, 0x03, 0x20, 0x70}},
	} {
		format, err := pixels.Lookup(test.format)
		if err != nil {
			t.Fatal(err)
		}
		texel := bytes.Repeat([]byte{0xff}, format.Size())
		if format.Encode(texel, test.value); !bytes.Equal(texel, test.texel) || format.Decode(texel) != test.back {
			t.Errorf("%v: %v becomes %x, and then %v", test.format, test.value, texel, format.Decode(texel))
		}
	}
	if _, err := pixels.Lookup(spirv.ImageFormatR64ui); err == nil {
		t.Error("R64ui has a pixel format")
	}
}

func TestPNGKeepsTexels(t *testing.T) {
	for _, format := range []spirv.ImageFormat{spirv.ImageFormatRgba8, spirv.ImageFormatRgba16, spirv.ImageFormatR8ui, spirv.ImageFormatRg16ui} {
		image := &interp.Image{Format: format, Width: 20, Height: 17, Layers: 3}
		if err := pixels.Allocate(image); err != nil {
			t.Fatal(err)
		}
		_, _ = rand.NewChaCha8([32]byte{}).Read(image.Data)
		file, clamped, err := pixels.EncodePNG(image)
		if err != nil || clamped != 0 {
			t.Fatalf("%v: %d clamped, %v", format, clamped, err)
		}
		back := &interp.Image{Format: format, Layers: 3}
		if err := pixels.DecodePNG(back, file); err != nil || back.Height != 17 || !bytes.Equal(back.Data, image.Data) {
			t.Errorf("%v changed: %v", format, err)
		}
		if pixels.DecodePNG(&interp.Image{Format: format, Layers: 2}, file) == nil || pixels.DecodePNG(back, file[:len(file)/2]) == nil {
			t.Errorf("%v: a wrong height or half a file is accepted", format)
		}
	}
}

func TestPath(t *testing.T) {
	image := &interp.Image{Format: spirv.ImageFormatRgba16f, Width: 4, Height: 2, Layers: 2, Levels: 2}
	if got, want := pixels.Path(image, (16+3)*8+5), "[1, 0, layer 1, level 1].b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHugeImageIsRefused(t *testing.T) {
	if pixels.Allocate(&interp.Image{Format: spirv.ImageFormatRgba8, Width: 1 << 30, Height: 1 << 30, Layers: 16}) == nil {
		t.Error("the size wrapped around")
	}
}
