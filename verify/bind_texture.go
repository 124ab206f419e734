package verify

import (
	"fmt"
	"strings"

	"github.com/spv2metal/spv2metal/internal/pixels"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// textureShapes are the ends of the names of MSL's texture templates, after "texture" or "depth".
var textureShapes = [...]string{
	metal.Texture1D:                 "1d",
	metal.Texture1DArray:            "1d_array",
	metal.Texture2D:                 "2d",
	metal.Texture2DArray:            "2d_array",
	metal.Texture2DMultisample:      "2d_ms",
	metal.TextureCube:               "cube",
	metal.TextureCubeArray:          "cube_array",
	metal.Texture3D:                 "3d",
	metal.Texture2DMultisampleArray: "2d_ms_array",
	metal.TextureBuffer:             "_buffer",
}

func metalTexture(image *interp.Image, template string, isSampled bool) (*metal.Texture, error) {
	format, err := pixels.Lookup(image.Format)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", err, errCannotRun)
	}
	texture := &metal.Texture{
		Format:  format.Metal,
		Size:    metal.Size3D(max(image.Width, 1), max(image.Height, 1), max(image.Depth, 1)),
		Layers:  max(image.Layers, 1),
		Levels:  max(image.Levels, 1),
		Samples: max(image.Samples, 1),
		Data:    image.Data,
	}
	shape, isDepth := strings.CutPrefix(strings.TrimPrefix(template, "texture"), "depth")
	switch {
	case isDepth && image.Format == spirv.ImageFormatR32f:
		texture.Format = metal.FormatDepth32Float
	case isDepth && image.Format == spirv.ImageFormatR16:
		texture.Format = metal.FormatDepth16Unorm
	case isDepth:
		return nil, fmt.Errorf("a %s needs the format R32f or R16, not %v", template, image.Format)
	}
	for textureType, name := range textureShapes {
		if name == shape {
			if texture.Type = metal.TextureType(textureType); texture.Type.IsCube() {
				texture.Layers /= 6
			}
			if isSampled && !texture.Type.IsArray() && texture.Layers > 1 {
				keepFirstLayer(texture)
			}
			return texture, texture.Validate()
		}
	}
	return nil, fmt.Errorf("%q is not a texture type", template)
}

// keepFirstLayer copies out what a view without layers sees, for an image that other variables view as an array or cube.
func keepFirstLayer(texture *metal.Texture) {
	if len(texture.Data) != texture.ByteLength() {
		return
	}
	first := *texture
	first.Layers, first.Data = 1, nil
	for level := range texture.Levels {
		first.Data = append(first.Data, texture.Data[texture.LevelOffset(level):][:first.SliceBytes(level)*first.Slices()]...)
	}
	*texture = first
}

func metalSampler(sampler *interp.Sampler) *metal.Sampler {
	converted := &metal.Sampler{
		MinFilter: metal.Filter(sampler.MinFilter),
		MagFilter: metal.Filter(sampler.MagFilter),
		MipFilter: metal.MipFilter(sampler.MipFilter),
		Border:    metal.BorderColor(sampler.Border),
		Compare:   metal.CompareFunction(sampler.Compare),
		MinLOD:    sampler.MinLOD,
		MaxLOD:    sampler.MaxLOD,
	}
	for axis, mode := range sampler.Address {
		converted.Address[axis] = metal.AddressMode(mode)
	}
	return converted
}
