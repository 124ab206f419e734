//go:build linux && (amd64 || arm64)

package vulkan

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

const (
	layoutGeneral  = 1
	aspectColor    = 1
	aspectDepth    = 2
	cubeCompatible = 0x10
	usageTransfer  = 0x3
	usageSampled   = 0x4
	usageStorage   = 0x8
	formatD16      = 124
	formatD32      = 126
)

// formats has the VkFormat and the texel size of each spirv.ImageFormat, in the order of that enumeration.
var formats = [...]struct{ code, bytes uint32 }{
	{}, {109, 16}, {97, 8}, {100, 4}, {37, 4}, {38, 4}, {103, 8}, {83, 4}, {122, 4}, {76, 2}, // Unknown to R16f
	{91, 8}, {64, 4}, {77, 4}, {16, 2}, {70, 2}, {9, 1}, // Rgba16 to R8
	{92, 8}, {78, 4}, {17, 2}, {71, 2}, {10, 1}, // Rgba16Snorm to R8Snorm
	{108, 16}, {96, 8}, {42, 4}, {99, 4}, {102, 8}, {82, 4}, {21, 2}, {75, 2}, {14, 1}, // Rgba32i to R8i
	{107, 16}, {95, 8}, {41, 4}, {98, 4}, {68, 4}, {101, 8}, {81, 4}, {20, 2}, {74, 2}, {13, 1}, // Rgba32ui to R8ui
}

// gpuImage is an image, and the buffer through which its texels travel. A texel buffer has only the buffer.
type gpuImage struct {
	image, view handle
	staging     mapped
	whole       subresourceRange
	copies      []imageCopy
}

func (r *run) format(image *interp.Image) (code, bytes uint32) {
	if int(image.Format) >= len(formats) {
		r.fail(fmt.Errorf("%w: the image format %v", errors.ErrUnsupported, image.Format))
		return 0, 0
	}
	return formats[image.Format].code, formats[image.Format].bytes
}

func (r *run) texelBuffer(image *interp.Image) handle {
	if r.images[image] == nil {
		format, _ := r.format(image)
		staging := r.upload(image.Data)
		info := &bufferViewInfo{header: header{kind: typeBufferView}, buffer: staging.handle, format: format, length: uint64(len(image.Data))}
		r.images[image] = &gpuImage{staging: staging, view: r.create("BufferView", info)}
	}
	return r.images[image].view
}

// isDepth guesses for an image whose type leaves it open.
func (r *run) isDepth(image *interp.Image, d descriptor) bool {
	const depth, unknown = 1, 2
	fits := image.Format == spirv.ImageFormatR32f || image.Format == spirv.ImageFormatR16
	return fits && r.compares && d.kind != kindStorageImage && (d.image.Depth == depth || d.image.Depth == unknown)
}

func (r *run) imageView(image *interp.Image, d descriptor) handle {
	if made := r.images[image]; made != nil {
		return made.view
	}
	atLeastOne := func(n int) uint32 { return uint32(max(n, 1)) }
	format, texelBytes := r.format(image)
	made := &gpuImage{
		staging: r.upload(image.Data),
		whole:   subresourceRange{aspect: aspectColor, levels: atLeastOne(image.Levels), layers: atLeastOne(image.Layers)},
	}
	if r.isDepth(image, d) {
		format, made.whole.aspect = formatD32, aspectDepth
		if image.Format == spirv.ImageFormatR16 {
			format = formatD16
		}
	}
	offset := uint64(0)
	for level := range made.whole.levels {
		extent := [3]uint32{atLeastOne(image.Width >> level), atLeastOne(image.Height >> level), atLeastOne(image.Depth >> level)}
		made.copies = append(made.copies, imageCopy{offset: offset, aspect: made.whole.aspect, level: level, layers: made.whole.layers, extent: extent})
		offset += uint64(extent[0] * extent[1] * extent[2] * made.whole.layers * texelBytes)
	}

	// VkImageType and VkImageViewType number 1D, 2D, 3D and cube as SPIR-V does.
	imageType, viewType := uint32(d.image.Dim), uint32(d.image.Dim)
	info := &imageInfo{
		header: header{kind: typeImage}, imageType: imageType, format: format, extent: made.copies[0].extent,
		levels: made.whole.levels, layers: made.whole.layers, samples: 1, usage: usageTransfer | usageSampled,
	}
	if d.image.Dim == spirv.DimCube {
		info.flags, info.imageType = cubeCompatible, uint32(spirv.Dim2D)
	}
	if d.image.Arrayed {
		viewType = min(viewType+4, 6)
	}
	if d.kind == kindStorageImage {
		info.usage |= usageStorage
	}
	made.image = r.create("Image", info)
	r.allocate("Image", made.image, 0, nil)
	made.view = r.create("ImageView", &imageViewInfo{header: header{kind: typeImageView}, image: made.image, viewType: viewType, format: format, whole: made.whole})
	r.images[image] = made
	return made.view
}

// sampler takes the image that it is combined with, or nil.
func (r *run) sampler(sampler *interp.Sampler, image *interp.Image, d descriptor) handle {
	info := &samplerInfo{
		header: header{kind: typeSampler}, mag: uint32(sampler.MagFilter), min: uint32(sampler.MinFilter),
		compare: uint32(sampler.Compare), minLOD: sampler.MinLOD, maxLOD: sampler.MaxLOD, border: 2 * uint32(sampler.Border),
	}
	switch sampler.MipFilter {
	case interp.MipNone: // the specification's recipe, which keeps the choice between the two filters
		info.minLOD, info.maxLOD = 0, 0.25
	case interp.MipLinear:
		info.mip = 1
	case interp.MipNearest:
	}
	for i, mode := range sampler.Address {
		info.address[i] = [...]uint32{
			interp.Repeat: 0, interp.MirrorRepeat: 1, interp.ClampToEdge: 2,
			interp.ClampToBorder: 3, interp.ClampToZero: 3, interp.MirrorClampToEdge: 4,
		}[mode]
		if mode == interp.ClampToZero {
			info.border = 0
		}
	}
	if image != nil && strings.HasSuffix(image.Format.String(), "i") {
		info.border++
	}
	if r.compares && (image == nil || r.isDepth(image, d)) {
		info.compareEnable = 1
	}
	return r.create("Sampler", info)
}

func (r *run) encodeUploads(commands handle) {
	const ignoredFamily = math.MaxUint32
	for _, made := range r.images {
		if made.image == 0 {
			continue
		}
		layout := &imageBarrier{
			header: header{kind: typeImageBarrier}, access: accessMemory, layout: layoutGeneral,
			fromFamily: ignoredFamily, toFamily: ignoredFamily, image: made.image, whole: made.whole,
		}
		r.do("vkCmdPipelineBarrier", commands, stageAll, stageAll, 0, 0, 0, 0, 0, 1, layout)
		r.do("vkCmdCopyBufferToImage", commands, made.staging.handle, made.image, layoutGeneral, len(made.copies), made.copies)
	}
}

func (r *run) encodeDownloads(commands handle) {
	for _, made := range r.images {
		if made.image != 0 {
			r.do("vkCmdCopyImageToBuffer", commands, made.image, layoutGeneral, made.staging.handle, len(made.copies), made.copies)
		}
	}
}
