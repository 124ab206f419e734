//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"errors"
	"fmt"

	"github.com/spv2metal/spv2metal/metal"
)

// Values of MTLTextureUsage.
const (
	textureShaderRead   = 0x01
	textureShaderWrite  = 0x02
	textureRenderTarget = 0x04
	textureShaderAtomic = 0x20
)

// The limits that every Mac has, from Metal's feature set tables.
const (
	maxExtent2D           = 16384
	maxExtent3D           = 2048
	maxLayers             = 2048
	maxTextureBufferWidth = 1 << 28
)

// gpuTexture is a texture in private storage, the only kind that every Mac has for every type and format.
type gpuTexture struct {
	texture object
	// staging is a shared buffer laid out as Texture.Data.
	staging object
	// backing is the private buffer under a texture buffer.
	backing object
	// spread stands in for staging in a multisample texture.
	spread   object
	writable bool
}

func (r *resources) texture(texture *metal.Texture) (made gpuTexture, err error) {
	if made, ok := r.textures[texture]; ok {
		return made, nil
	}
	if err := r.checkLimits(texture); err != nil {
		return made, err
	}
	usage := r.usage(texture)
	made.writable = usage&textureShaderWrite != 0
	descriptor := r.instance("MTLTextureDescriptor")
	r.send(descriptor, "setTextureType:", int(texture.Type))
	r.send(descriptor, "setPixelFormat:", int(texture.Format))
	r.send(descriptor, "setWidth:", texture.Size.Width)
	r.send(descriptor, "setHeight:", texture.Size.Height)
	r.send(descriptor, "setDepth:", texture.Size.Depth)
	r.send(descriptor, "setArrayLength:", texture.Layers)
	r.send(descriptor, "setMipmapLevelCount:", texture.Levels)
	r.send(descriptor, "setSampleCount:", texture.Samples)
	r.send(descriptor, "setStorageMode:", storagePrivate)
	r.send(descriptor, "setUsage:", usage)

	if texture.Type == metal.TextureBuffer {
		alignment := r.integer(r.gpu, "minimumTextureBufferAlignmentForPixelFormat:", int(texture.Format))
		rowBytes := roundUp(len(texture.Data), max(alignment, 1))
		if made.backing, err = r.newBuffer(rowBytes, storagePrivate); err != nil {
			return made, err
		}
		made.texture = r.create(made.backing, "newTextureWithDescriptor:offset:bytesPerRow:", descriptor, 0, rowBytes)
	} else {
		made.texture = r.create(r.gpu, "newTextureWithDescriptor:", descriptor)
	}
	if made.texture == 0 {
		return made, fmt.Errorf("the Metal device has no room for a texture of %d bytes", len(texture.Data))
	}
	if texture.Type.IsMultisample() {
		var spread gpuTexture
		spread, err = r.texture(spreadOf(texture))
		made.spread = spread.texture
	} else {
		made.staging, err = r.newSharedBuffer(texture.Data)
	}
	r.textures[texture] = made
	return made, err
}

func (r *resources) checkLimits(texture *metal.Texture) error {
	largest := metal.Size2D(maxExtent2D/texture.Samples, maxExtent2D) // see spreadOf
	switch texture.Type {
	case metal.Texture3D:
		largest = metal.Size3D(maxExtent3D, maxExtent3D, maxExtent3D)
	case metal.TextureBuffer:
		largest = metal.Size1D(maxTextureBufferWidth)
	}
	switch {
	case texture.Type.IsMultisample() && (texture.Samples < 2 || !r.boolean(r.gpu, "supportsTextureSampleCount:", texture.Samples)):
		return fmt.Errorf("%s has no multisample textures of %d samples", r.device.info.Name, texture.Samples)
	case !texture.Size.Within(largest):
		return fmt.Errorf("a %v texture of %v is larger than the limit of %v", texture.Type, texture.Size, largest)
	case texture.Slices() > maxLayers:
		return fmt.Errorf("a texture has at most %d layers and faces, not %d", maxLayers, texture.Slices())
	case texture.Format.IsDepth() && texture.Type.Dimensions() != 2:
		return errors.New("a depth texture must be 2D or a cube")
	}
	return nil
}

// usage allows all that the device can do with the texture, as a dispatch does not say what its kernel will do.
func (r *resources) usage(texture *metal.Texture) int {
	family := func(family int) bool { return r.boolean(r.gpu, "supportsFamily:", family) }
	format := texture.Format
	sRGB := format == metal.FormatRGBA8UnormSRGB || format == metal.FormatBGRA8UnormSRGB
	switch {
	case texture.Type.IsMultisample():
		return textureShaderRead | textureRenderTarget
	case format.IsDepth(), sRGB && !family(familyApple1):
		return textureShaderRead
	}
	atomic := (format == metal.FormatR32Uint || format == metal.FormatR32Sint) && (family(familyApple6) || family(familyMac2)) ||
		format == metal.FormatRG32Uint && family(familyApple8)
	if atomic && r.device.system >= 14 && (!texture.Type.IsCube() || family(familyApple10)) {
		return textureShaderRead | textureShaderWrite | textureShaderAtomic
	}
	return textureShaderRead | textureShaderWrite
}
