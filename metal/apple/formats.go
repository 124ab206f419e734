//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"strings"

	"github.com/spv2metal/spv2metal/metal"
)

// This file says what a GPU can do with each pixel format, after Metal's feature set tables.

// Values of MTLTextureUsage.
const (
	textureShaderRead   = 0x01
	textureShaderWrite  = 0x02
	textureRenderTarget = 0x04
	textureShaderAtomic = 0x20
)

// usage allows all that the device can do with the texture, as a reference does not say what the kernel will do.
func (d *device) usage(texture *metal.Texture) int {
	format := texture.Format
	switch {
	case texture.Type.IsMultisample():
		return textureShaderRead | textureRenderTarget
	case format.IsDepth(), isSRGB(format) && !d.families[familyApple2],
		texture.Type == metal.TextureBuffer && format == metal.FormatBGRA8Unorm:
		return textureShaderRead
	}
	atomic := (format == metal.FormatR32Uint || format == metal.FormatR32Sint) && (d.families[familyApple6] || d.families[familyMac2]) ||
		format == metal.FormatRG32Uint && d.families[familyApple8]
	if atomic && d.system >= 14 && (!texture.Type.IsCube() || d.families[familyApple10]) {
		return textureShaderRead | textureShaderWrite | textureShaderAtomic
	}
	return textureShaderRead | textureShaderWrite
}

// readsAndWrites says that a kernel may have the texture with access::read_write.
func (d *device) readsAndWrites(texture *metal.Texture) bool {
	switch texture.Format {
	case metal.FormatR32Float, metal.FormatR32Uint, metal.FormatR32Sint:
		return d.readWriteTier >= 1
	case metal.FormatR8Unorm, metal.FormatR8Uint, metal.FormatR8Sint,
		metal.FormatR16Float, metal.FormatR16Uint, metal.FormatR16Sint,
		metal.FormatRGBA8Unorm, metal.FormatRGBA8Uint, metal.FormatRGBA8Sint,
		metal.FormatRGBA16Float, metal.FormatRGBA16Uint, metal.FormatRGBA16Sint,
		metal.FormatRGBA32Float, metal.FormatRGBA32Uint, metal.FormatRGBA32Sint:
		return d.readWriteTier >= 2
	}
	return d.usage(texture)&textureShaderAtomic != 0 // 64-bit atomics
}

func isSRGB(format metal.PixelFormat) bool {
	return format == metal.FormatRGBA8UnormSRGB || format == metal.FormatBGRA8UnormSRGB
}

// scalarOf returns the widest MSL type in which shaders see the format's texels.
func scalarOf(format metal.PixelFormat) string {
	switch name := format.String(); {
	case strings.HasSuffix(name, "Uint"):
		return "uint"
	case strings.HasSuffix(name, "Sint"):
		return "int"
	}
	return "float"
}
