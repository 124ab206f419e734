//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"errors"
	"fmt"

	"github.com/spv2metal/spv2metal/metal"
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
	// staging is a shared buffer that holds the images.
	staging object
	images  []image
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
	usage := r.device.usage(texture)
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
		err = r.stage(texture, &made)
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
	case texture.Type == metal.TextureBuffer && isSRGB(texture.Format):
		return fmt.Errorf("a texture buffer cannot be %v", texture.Format)
	}
	return nil
}
