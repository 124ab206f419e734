package metal

import (
	"math"
	"math/bits"
	"strconv"
)

var textureTypeNames = [...]string{
	"1D", "1D array", "2D", "2D array", "2D multisample", "cube", "cube array", "3D", "2D multisample array", "buffer",
}

func (t TextureType) String() string {
	if int(t) >= len(textureTypeNames) {
		return "TextureType(" + strconv.Itoa(int(t)) + ")"
	}
	return textureTypeNames[t]
}

// Dimensions returns how many extents of Size the type uses. A cube has two.
func (t TextureType) Dimensions() int {
	switch t {
	case Texture1D, Texture1DArray, TextureBuffer:
		return 1
	case Texture3D:
		return 3
	default:
		return 2
	}
}

// IsArray reports whether the type has layers.
func (t TextureType) IsArray() bool {
	return t == Texture1DArray || t == Texture2DArray || t == TextureCubeArray || t == Texture2DMultisampleArray
}

// IsCube reports whether each layer has six faces.
func (t TextureType) IsCube() bool { return t == TextureCube || t == TextureCubeArray }

// IsMultisample reports whether a texel has samples.
func (t TextureType) IsMultisample() bool {
	return t == Texture2DMultisample || t == Texture2DMultisampleArray
}

// maxLevels returns the length of a full mip chain. Metal has no mipmaps for 1D or multisample textures.
func (t *Texture) maxLevels() int {
	if t.Type.Dimensions() == 1 || t.Type.IsMultisample() {
		return 1
	}
	return bits.Len(uint(max(t.Size.Width, t.Size.Height, t.Size.Depth, 1)))
}

// Slices returns the number of images in each level: the layers, times six for cubes.
func (t *Texture) Slices() int {
	if t.Type.IsCube() {
		return product(t.Layers, 6)
	}
	return t.Layers
}

// LevelSize returns the extent of a mip level.
func (t *Texture) LevelSize(level int) Size {
	shift := uint(level)
	return Size{max(t.Size.Width>>shift, 1), max(t.Size.Height>>shift, 1), max(t.Size.Depth>>shift, 1)}
}

// SliceBytes returns the length of one layer or face of a mip level.
func (t *Texture) SliceBytes(level int) int {
	return product(t.LevelSize(level).Count(), t.Samples, t.Format.BytesPerTexel())
}

// LevelOffset returns where a mip level starts in Data, or math.MaxInt if that is further.
func (t *Texture) LevelOffset(level int) int {
	offset := 0
	for before := range min(level, t.maxLevels()) {
		offset += min(product(t.SliceBytes(before), t.Slices()), math.MaxInt-offset)
	}
	return offset
}

// ByteLength returns the length that Data must have.
func (t *Texture) ByteLength() int { return t.LevelOffset(t.Levels) }
