// Package pixels reads and writes the texels of the interpreter's images, and converts them from and to PNG.
package pixels

import (
	"fmt"
	"math"

	"github.com/x448/float16"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/spirv"
)

// Number says how the bits of a channel are read.
type Number uint8

// The kinds of number.
const (
	Float Number = iota
	Unorm
	Snorm
	Uint
	Sint
)

// Format is an image format that both SPIR-V and Metal have.
type Format struct {
	Metal  metal.PixelFormat
	Number Number
	// Bits is the width of each channel, from the lowest bit of the texel; 0 for a channel that is absent.
	Bits [4]uint8
}

var formats = [...]Format{
	spirv.ImageFormatRgba32f:      {metal.FormatRGBA32Float, Float, [4]uint8{32, 32, 32, 32}},
	spirv.ImageFormatRgba16f:      {metal.FormatRGBA16Float, Float, [4]uint8{16, 16, 16, 16}},
	spirv.ImageFormatRg32f:        {metal.FormatRG32Float, Float, [4]uint8{32, 32}},
	spirv.ImageFormatRg16f:        {metal.FormatRG16Float, Float, [4]uint8{16, 16}},
	spirv.ImageFormatR32f:         {metal.FormatR32Float, Float, [4]uint8{32}},
	spirv.ImageFormatR16f:         {metal.FormatR16Float, Float, [4]uint8{16}},
	spirv.ImageFormatR11fG11fB10f: {metal.FormatRG11B10Float, Float, [4]uint8{11, 11, 10}},
	spirv.ImageFormatRgba16:       {metal.FormatRGBA16Unorm, Unorm, [4]uint8{16, 16, 16, 16}},
	spirv.ImageFormatRgba8:        {metal.FormatRGBA8Unorm, Unorm, [4]uint8{8, 8, 8, 8}},
	spirv.ImageFormatRgb10A2:      {metal.FormatRGB10A2Unorm, Unorm, [4]uint8{10, 10, 10, 2}},
	spirv.ImageFormatRg16:         {metal.FormatRG16Unorm, Unorm, [4]uint8{16, 16}},
	spirv.ImageFormatRg8:          {metal.FormatRG8Unorm, Unorm, [4]uint8{8, 8}},
	spirv.ImageFormatR16:          {metal.FormatR16Unorm, Unorm, [4]uint8{16}},
	spirv.ImageFormatR8:           {metal.FormatR8Unorm, Unorm, [4]uint8{8}},
	spirv.ImageFormatRgba16Snorm:  {metal.FormatRGBA16Snorm, Snorm, [4]uint8{16, 16, 16, 16}},
	spirv.ImageFormatRgba8Snorm:   {metal.FormatRGBA8Snorm, Snorm, [4]uint8{8, 8, 8, 8}},
	spirv.ImageFormatRg16Snorm:    {metal.FormatRG16Snorm, Snorm, [4]uint8{16, 16}},
	spirv.ImageFormatRg8Snorm:     {metal.FormatRG8Snorm, Snorm, [4]uint8{8, 8}},
	spirv.ImageFormatR16Snorm:     {metal.FormatR16Snorm, Snorm, [4]uint8{16}},
	spirv.ImageFormatR8Snorm:      {metal.FormatR8Snorm, Snorm, [4]uint8{8}},
	spirv.ImageFormatRgba32i:      {metal.FormatRGBA32Sint, Sint, [4]uint8{32, 32, 32, 32}},
	spirv.ImageFormatRgba16i:      {metal.FormatRGBA16Sint, Sint, [4]uint8{16, 16, 16, 16}},
	spirv.ImageFormatRgba8i:       {metal.FormatRGBA8Sint, Sint, [4]uint8{8, 8, 8, 8}},
	spirv.ImageFormatRg32i:        {metal.FormatRG32Sint, Sint, [4]uint8{32, 32}},
	spirv.ImageFormatRg16i:        {metal.FormatRG16Sint, Sint, [4]uint8{16, 16}},
	spirv.ImageFormatRg8i:         {metal.FormatRG8Sint, Sint, [4]uint8{8, 8}},
	spirv.ImageFormatR32i:         {metal.FormatR32Sint, Sint, [4]uint8{32}},
	spirv.ImageFormatR16i:         {metal.FormatR16Sint, Sint, [4]uint8{16}},
	spirv.ImageFormatR8i:          {metal.FormatR8Sint, Sint, [4]uint8{8}},
	spirv.ImageFormatRgba32ui:     {metal.FormatRGBA32Uint, Uint, [4]uint8{32, 32, 32, 32}},
	spirv.ImageFormatRgba16ui:     {metal.FormatRGBA16Uint, Uint, [4]uint8{16, 16, 16, 16}},
	spirv.ImageFormatRgba8ui:      {metal.FormatRGBA8Uint, Uint, [4]uint8{8, 8, 8, 8}},
	spirv.ImageFormatRgb10a2ui:    {metal.FormatRGB10A2Uint, Uint, [4]uint8{10, 10, 10, 2}},
	spirv.ImageFormatRg32ui:       {metal.FormatRG32Uint, Uint, [4]uint8{32, 32}},
	spirv.ImageFormatRg16ui:       {metal.FormatRG16Uint, Uint, [4]uint8{16, 16}},
	spirv.ImageFormatRg8ui:        {metal.FormatRG8Uint, Uint, [4]uint8{8, 8}},
	spirv.ImageFormatR32ui:        {metal.FormatR32Uint, Uint, [4]uint8{32}},
	spirv.ImageFormatR16ui:        {metal.FormatR16Uint, Uint, [4]uint8{16}},
	spirv.ImageFormatR8ui:         {metal.FormatR8Uint, Uint, [4]uint8{8}},
}

// Lookup describes a format, or says that Metal lacks it.
func Lookup(format spirv.ImageFormat) (Format, error) {
	if int(format) >= len(formats) || formats[format].Metal == metal.FormatInvalid {
		return Format{}, fmt.Errorf("the image format %v has no Metal pixel format", format)
	}
	return formats[format], nil
}

// FormatFor returns the format that an image type declares or, if it declares none, one that loses nothing.
func FormatFor(module *spirv.Module, image *spirv.Type, depth bool) spirv.ImageFormat {
	if image.Kind == spirv.KindSampledImage {
		image = module.Type(image.Elem)
	}
	switch texel := module.Type(image.Elem); {
	case image.Image.Format != spirv.ImageFormatUnknown:
		return image.Image.Format
	case texel.Kind == spirv.KindInt && texel.Signed:
		return spirv.ImageFormatRgba32i
	case texel.Kind == spirv.KindInt:
		return spirv.ImageFormatRgba32ui
	case depth:
		return spirv.ImageFormatR32f
	}
	return spirv.ImageFormatRgba32f
}

// Size returns the bytes in a texel.
func (f Format) Size() int { return f.Metal.BytesPerTexel() }

// Channels returns how many channels a texel stores.
func (f Format) Channels() int { return f.Metal.Channels() }

// Encode stores value in texel, clamped to what the format holds.
func (f Format) Encode(texel []byte, value [4]float64) {
	clear(texel[:f.Size()])
	first := 0
	for channel, width := range f.Bits[:f.Channels()] {
		bits := f.encodeChannel(value[channel], width) & (1<<width - 1) << (first % 8)
		for at := first / 8; bits != 0; at, bits = at+1, bits>>8 {
			texel[at] |= byte(bits)
		}
		first += int(width)
	}
}

// Decode returns the value of a texel as a shader reads it: absent colors are 0 and an absent alpha is 1.
func (f Format) Decode(texel []byte) [4]float64 {
	value, first := [4]float64{3: 1}, 0
	for channel, width := range f.Bits[:f.Channels()] {
		var bits uint64
		for at := (first + int(width) - 1) / 8; at >= first/8; at-- {
			bits = bits<<8 | uint64(texel[at])
		}
		value[channel] = f.decodeChannel(bits>>(first%8)&(1<<width-1), width)
		first += int(width)
	}
	return value
}

func (f Format) encodeChannel(value float64, width uint8) uint64 {
	largest := float64(uint64(1)<<width - 1)
	low := 0.0
	switch f.Number {
	case Float:
		return encodeFloat(value, width)
	case Unorm:
		value *= largest
	case Snorm:
		largest = math.Floor(largest / 2)
		value, low = value*largest, -largest
	case Sint:
		largest = math.Floor(largest / 2)
		low = -largest - 1
	}
	if math.IsNaN(value) {
		return 0
	}
	return uint64(int64(math.Round(min(max(value, low), largest))))
}

func (f Format) decodeChannel(bits uint64, width uint8) float64 {
	signed := float64(int64(bits<<(64-width)) >> (64 - width))
	switch f.Number {
	case Unorm:
		return float64(bits) / float64(uint64(1)<<width-1)
	case Snorm:
		return max(signed/float64(uint64(1)<<(width-1)-1), -1)
	case Uint:
		return float64(bits)
	case Sint:
		return signed
	}
	switch width {
	case 32:
		return float64(math.Float32frombits(uint32(bits)))
	case 16:
	default:
		bits <<= 15 - width
	}
	return float64(float16.Frombits(uint16(bits)).Float32())
}

// encodeFloat relies on 10- and 11-bit floats being a half without its sign and its last bits.
func encodeFloat(value float64, width uint8) uint64 {
	switch width {
	case 32:
		return uint64(math.Float32bits(float32(value)))
	case 16:
		return uint64(float16.Fromfloat32(float32(value)).Bits())
	}
	return uint64(float16.Fromfloat32(float32(max(value, 0))).Bits() >> (15 - width))
}
