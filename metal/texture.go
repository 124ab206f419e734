package metal

// TextureType is MTLTextureType.
type TextureType uint8

// The texture types, with Metal's values.
const (
	Texture1D TextureType = iota
	Texture1DArray
	Texture2D
	Texture2DArray
	Texture2DMultisample
	TextureCube
	TextureCubeArray
	Texture3D
	Texture2DMultisampleArray
	TextureBuffer
)

// Texture is an image that a shader can sample, read or write.
type Texture struct {
	Type   TextureType
	Format PixelFormat
	Size   Size // of level 0
	// Layers is the array length, in whole cubes for a cube array. Layers, Levels and Samples are at least 1.
	Layers, Levels, Samples int
	// Data holds the texels with no padding: by level, then layer, face, z, y, x and sample.
	Data []byte
}

// Sampler is the state of an MTLSamplerState. The zero value is Metal's default, apart from MaxLOD.
type Sampler struct {
	MinFilter, MagFilter Filter
	MipFilter            MipFilter
	Address              [3]AddressMode // s, t and r
	Border               BorderColor
	Compare              CompareFunction
	MinLOD, MaxLOD       float32
}

// Filter is MTLSamplerMinMagFilter.
type Filter uint8

// The filters.
const (
	FilterNearest Filter = iota
	FilterLinear
)

// MipFilter is MTLSamplerMipFilter.
type MipFilter uint8

// The mip filters.
const (
	MipNone MipFilter = iota
	MipNearest
	MipLinear
)

// AddressMode is MTLSamplerAddressMode.
type AddressMode uint8

// The address modes.
const (
	ClampToEdge AddressMode = iota
	MirrorClampToEdge
	Repeat
	MirrorRepeat
	ClampToZero
	ClampToBorderColor
)

// BorderColor is MTLSamplerBorderColor.
type BorderColor uint8

// The border colors.
const (
	TransparentBlack BorderColor = iota
	OpaqueBlack
	OpaqueWhite
)

// CompareFunction is MTLCompareFunction.
type CompareFunction uint8

// The compare functions.
const (
	CompareNever CompareFunction = iota
	CompareLess
	CompareEqual
	CompareLessEqual
	CompareGreater
	CompareNotEqual
	CompareGreaterEqual
	CompareAlways
)
