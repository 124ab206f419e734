package inputs

import (
	"math"
	"math/bits"
	"slices"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/internal/pixels"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// samples is what a multisampled image gets: the one count above 1 that every Metal device has.
const samples = 4

const maxExtent = 256

// imageBinding is an image or an array of images.
type imageBinding struct {
	binding interp.Binding
	count   int
	typ     *spirv.Type
	// texels is a field, and extents the first of three: width, height, and depth or layers.
	texels, extents int

	cacheKey uint64
	cached   []*interp.Image
}

type samplerBinding struct {
	binding interp.Binding
	count   int
	// state is a field whose seed gives the sampler's settings.
	state int
}

func (s *subject) addImage(v *layout.Variable, count int) {
	index := slices.IndexFunc(s.images, func(image *imageBinding) bool { return image.binding == v.Binding })
	if index < 0 {
		index = len(s.images)
		s.images = append(s.images, s.newImage(v, s.options.Resources.Images[v.Binding] != nil && count == 1))
	}
	image := s.images[index]
	if v.Used && (image.count == 0 || layerRank(v.Type) > layerRank(image.typ)) || image.typ == nil {
		image.typ = v.Type
	}
	if v.Used {
		image.count = max(image.count, count)
	}
	s.attach(v.ID, image.texels, image.extents+3)
}

// layerRank orders the flat images that may view one binding, so that the one chosen has layers enough for the others.
func layerRank(t *spirv.Type) (rank int) {
	if t.Image.Dim == spirv.DimCube {
		rank = 2
	}
	if t.Image.Arrayed {
		rank++
	}
	return rank
}

func (s *subject) newImage(v *layout.Variable, given bool) *imageBinding {
	texel := s.module.Type(v.Type.Elem)
	if v.Type.Kind == spirv.KindSampledImage {
		texel = s.module.Type(texel.Elem)
	}
	image := &imageBinding{binding: v.Binding, texels: s.addField(field{scalar: texel, bulk: true, given: given})}
	image.extents = len(s.fields)
	for axis, extent := range [...]int{16, 8, 4} {
		if s.isCompute() {
			// The usual shader has an invocation for each texel.
			extent = max(extent, min(int(s.program.WorkgroupSize()[axis])*s.fields[s.groups+axis].first, maxExtent))
		}
		s.addField(field{first: extent, largest: extent * 3 / 2, given: given})
	}
	return image
}

func (s *subject) addSampler(v *layout.Variable, count int) {
	state := s.addField(field{scalar: &spirv.Type{Scalar: spirv.KindInt, Width: 64}, given: s.options.Resources.Samplers[v.Binding] != nil})
	s.samplers = append(s.samplers, samplerBinding{v.Binding, count, state})
	s.attach(v.ID, state, state+1)
}

func (s *subject) addSamplers(r recipe, table map[interp.Binding]*interp.Sampler) {
	// Integers cannot be filtered, and any sampler may meet any image.
	filters := uint64(2)
	if slices.ContainsFunc(s.images, func(image *imageBinding) bool {
		return image.typ.Image.Sampled != 2 && !s.fields[image.texels].isFloat()
	}) {
		filters = 1
	}
	addresses := [...]interp.AddressMode{interp.ClampToEdge, interp.Repeat, interp.Repeat, interp.MirrorRepeat, interp.ClampToBorder}
	comparisons := [...]interp.CompareOp{interp.CompareLess, interp.CompareLessEqual, interp.CompareGreater}
	for _, sampler := range s.samplers {
		for element := range sampler.count {
			choose := func(setting, choices uint64) uint64 {
				return mix(mix(r[sampler.state].seed, uint64(element)), setting) % choices
			}
			address := addresses[choose(0, uint64(len(addresses)))]
			filter := interp.Filter(min(choose(1, 4), filters-1))
			mipFilter := interp.MipFilter(choose(2, filters+1))
			if s.flow.queriesLod && filters > 1 {
				mipFilter = interp.MipLinear // MSL does not say what calculate_clamped_lod gives under the others
			}
			binding := sampler.binding
			if binding.Element = uint32(element); table[binding] == nil {
				table[binding] = &interp.Sampler{
					MinFilter: filter, MagFilter: filter, MipFilter: mipFilter,
					Address: [3]interp.AddressMode{address, address, address}, Border: interp.BorderColor(choose(3, 3)),
					Compare: comparisons[choose(4, uint64(len(comparisons)))], MaxLOD: 1000,
				}
			}
		}
	}
}

func (s *subject) addImages(r recipe, table map[interp.Binding]*interp.Image) (bytesFilled int, err error) {
	for _, image := range s.images {
		key := uint64(1)
		for _, d := range r[image.texels : image.extents+3] {
			key = d.hash(key)
		}
		if key != image.cacheKey {
			image.cacheKey, image.cached = key, make([]*interp.Image, max(image.count, 1))
		}
		for element := range image.cached {
			binding := image.binding
			if binding.Element = uint32(element); table[binding] != nil {
				continue
			}
			if image.cached[element] == nil {
				if image.cached[element], err = s.makeImage(image, r, element); err != nil {
					return 0, err
				}
				bytesFilled += len(image.cached[element].Data)
			}
			table[binding] = image.cached[element]
		}
	}
	return bytesFilled, nil
}

func (s *subject) makeImage(binding *imageBinding, r recipe, element int) (*interp.Image, error) {
	texels, declared := &s.fields[binding.texels], binding.typ.Image
	image := shape(declared, r.size(binding.extents), r.size(binding.extents+1), r.size(binding.extents+2))
	image.Format = pixels.FormatFor(s.module, binding.typ, declared.Depth == 1 || texels.roles&isCompared != 0)
	if err := pixels.Allocate(image); err != nil {
		return nil, err
	}
	format, _ := pixels.Lookup(image.Format)
	d, index := r[binding.texels], 0
	d.seed = mix(d.seed, uint64(element))
	for texel := range pixels.Texels(image) {
		var value [4]float64
		for channel := range format.Channels() {
			switch {
			case d.pattern == ramp && texels.isFloat():
				value[channel] = d.low + (d.high-d.low)*smooth(image, texel, mix(d.seed, uint64(channel+4*texel.Level)))
			case d.pattern == anyBits || d.pattern == floatBits:
				value[channel] = float64(d.bits(texels, 4*index+channel) % (1 << (format.Bits[channel] - 1)))
			default:
				value[channel] = d.value(texels, 4*index+channel)
			}
		}
		format.Encode(image.Data[index*format.Size():], value)
		index++
	}
	return image, nil
}

// smooth gives a wave from 0 to 1. Filtering is allowed an error that grows with the difference between neighbors, so
// smooth images give tighter bounds than noise.
func smooth(image *interp.Image, texel pixels.Texel, hash uint64) float64 {
	along := func(place, extent int) float64 { return (float64(place) + 0.5) / float64(max(extent>>texel.Level, 1)) }
	turns := fraction(hash) + along(texel.X, image.Width) + along(texel.Y, image.Height)*float64(int(hash&2)-1) +
		along(texel.Z, image.Depth) + 0.15*float64(texel.Layer+texel.Sample)
	// A triangle wave, unlike a sine, has the same bits on every processor.
	return math.Round(math.Abs(turns-math.Round(turns))*2048) / 1024
}

func shape(declared spirv.Image, width, height, slices int) *interp.Image {
	image := &interp.Image{Width: width, Height: height, Depth: 1, Layers: 1, Levels: 1, Samples: 1}
	if declared.Arrayed {
		image.Layers = slices
	}
	switch declared.Dim {
	case spirv.Dim1D:
		image.Height = 1
	case spirv.DimBuffer:
		image.Width, image.Height = width*height, 1
	case spirv.Dim3D:
		image.Depth = slices
	case spirv.DimCube:
		image.Width, image.Layers = height, 6*image.Layers
	}
	switch {
	case declared.Multisampled:
		image.Samples = samples
	case declared.Sampled != 2 && declared.Dim != spirv.Dim1D && declared.Dim != spirv.DimBuffer:
		image.Levels = bits.Len(uint(max(image.Width, image.Height, image.Depth)))
	}
	return image
}
