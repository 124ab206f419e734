package interp

import (
	"fmt"

	"github.com/spv2metal/spv2metal/spirv"
)

// Binding names one descriptor. Element is 0 unless the binding is an array.
type Binding struct{ Set, Binding, Element uint32 }

func (b Binding) String() string {
	if b.Element != 0 {
		return fmt.Sprintf("%d:%d[%d]", b.Set, b.Binding, b.Element)
	}
	return fmt.Sprintf("%d:%d", b.Set, b.Binding)
}

// Resources is what a shader can reach. A descriptor that a run does not touch may be left out, and one buffer or
// image may be at several bindings. A combined image and sampler is in both Images and Samplers.
type Resources struct {
	Buffers  map[Binding]*Buffer
	Images   map[Binding]*Image // also texel buffers and input attachments
	Samplers map[Binding]*Sampler
	Push     []byte
	// Addressable holds the buffers that PhysicalStorageBuffer pointers can reach. They may also be in Buffers.
	Addressable []*Buffer
}

// Buffer is memory that a run reads and writes in place.
type Buffer struct {
	Data []byte
	// Address is the device address of Data[0], for a buffer in Resources.Addressable. The caller chooses it: not
	// zero, and best far from any other, since an access is charged to the nearest buffer at or below it.
	Address uint64
}

// Image is an image that a run reads and writes in place. The shader's image type gives its shape.
type Image struct {
	// Format is not Unknown. A depth image is R32f or R16.
	Format spirv.ImageFormat
	// Width, Height and Depth are those of level 0. Here and below, 0 means 1.
	Width, Height, Depth int
	// Layers counts faces, as Vulkan does: a cube has 6.
	Layers, Levels, Samples int
	// Data holds the texels with no padding: by level, then layer, z, y, x and sample.
	Data []byte
}

// Sampler is the state of a VkSampler with normalized coordinates and no anisotropy. Its enumerations are in the
// order of those in package metal.
type Sampler struct {
	MinFilter, MagFilter Filter
	MipFilter            MipFilter
	Address              [3]AddressMode
	Border               BorderColor
	Compare              CompareOp
	MinLOD, MaxLOD       float32
}

// Filter is VkFilter.
type Filter uint8

// The filters.
const (
	FilterNearest Filter = iota
	FilterLinear
)

// MipFilter is VkSamplerMipmapMode, or no mipmapping.
type MipFilter uint8

// The mip filters. MipNone always reads level 0.
const (
	MipNone MipFilter = iota
	MipNearest
	MipLinear
)

// AddressMode is VkSamplerAddressMode.
type AddressMode uint8

// The address modes. ClampToZero is ClampToBorder with TransparentBlack.
const (
	ClampToEdge AddressMode = iota
	MirrorClampToEdge
	Repeat
	MirrorRepeat
	ClampToZero
	ClampToBorder
)

// BorderColor is VkBorderColor, as floats or integers to suit the image.
type BorderColor uint8

// The border colors.
const (
	TransparentBlack BorderColor = iota
	OpaqueBlack
	OpaqueWhite
)

// CompareOp is VkCompareOp. The reference is on its left and the texel on its right.
type CompareOp uint8

// The comparisons.
const (
	CompareNever CompareOp = iota
	CompareLess
	CompareEqual
	CompareLessEqual
	CompareGreater
	CompareNotEqual
	CompareGreaterEqual
	CompareAlways
)
