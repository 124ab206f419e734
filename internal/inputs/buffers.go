package inputs

import (
	"maps"
	"slices"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

const (
	// cachedBuffers is how many fillings of one region are kept. Most mutations leave most regions as they were.
	cachedBuffers = 16
	// A period has a prime number of chunks, so that a wrong stride or tile does not lead to the same values.
	periodChunks, chunkBytes = 101, 128
)

// resources follows a recipe. The result shares its bytes with the cache and with the user's, so it must not be written.
func (s *subject) resources(r recipe) (resources interp.Resources, bytesFilled int, err error) {
	given := s.options.Resources
	resources = interp.Resources{
		Buffers: map[interp.Binding]*interp.Buffer{}, Images: map[interp.Binding]*interp.Image{},
		Samplers: map[interp.Binding]*interp.Sampler{}, Push: given.Push, Addressable: slices.Clone(given.Addressable),
	}
	maps.Copy(resources.Buffers, given.Buffers)
	maps.Copy(resources.Images, given.Images)
	maps.Copy(resources.Samplers, given.Samplers)
	for _, region := range s.regions {
		for element := range region.count {
			binding := region.binding
			binding.Element = uint32(element)
			if region.push && given.Push != nil || !region.push && region.address == 0 && given.Buffers[binding] != nil {
				continue
			}
			data, filled := s.buffer(region, r, element)
			bytesFilled += filled
			switch {
			case region.push:
				resources.Push = data
			case region.address != 0:
				resources.Addressable = append(resources.Addressable, &interp.Buffer{Data: data, Address: region.address})
			default:
				resources.Buffers[binding] = &interp.Buffer{Data: data}
			}
		}
	}
	s.addSamplers(r, resources.Samplers)
	filled, err := s.addImages(r, resources.Images)
	return resources, bytesFilled + filled, err
}

// buffer returns the bytes of one element of a region. A shorter filling of the same draws is a prefix of a longer one.
func (s *subject) buffer(region *region, r recipe, element int) (data []byte, bytesFilled int) {
	size := max(region.fixed+region.stride*max(r.size(region.length), region.floor), 4)
	size += -size & 3
	key := uint64(element)
	for _, view := range region.views {
		for i := view.base; i < view.base+view.node.End; i++ {
			key = r[i].hash(key)
		}
	}
	known := region.cache[key]
	if len(known) >= size {
		return known[:size:size], 0
	}
	if len(region.cache) >= cachedBuffers*region.count || size > 2*maxGrowth && element == 0 {
		clear(region.cache)
	}
	data = make([]byte, size)
	drawn := min(region.fixed+region.period(), size)
	if len(known) >= drawn {
		copy(data, known[:drawn])
	} else {
		s.fillViews(data[:drawn], region, r, element)
	}
	for tail, end := data[region.fixed:], drawn-region.fixed; end < len(tail); {
		end += copy(tail[end:], tail[:end])
	}
	region.cache[key] = data
	return data, size
}

// period returns the bytes after which a region's runtime array repeats, since drawing a long one takes longer than
// running the shader.
func (r *region) period() int {
	chunk := 4
	for _, view := range r.views {
		if _, stride := view.node.Tail(); stride != 0 {
			chunk = min(chunk/gcd(chunk, stride)*stride, maxDeclaredBytes)
		}
	}
	return periodChunks * chunk * max(chunkBytes/chunk, 1)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (s *subject) fillViews(data []byte, region *region, r recipe, element int) {
	// Padding and unread members get bytes that are neither zero nor alike, so that a wrong offset shows.
	for offset := 0; offset+4 <= len(data); offset += 4 {
		layout.Write(data[offset:], 4, modestBits(0, offset))
	}
	// Where views disagree, floats overwrite integers and narrow floats wide ones, so that no view meets a NaN.
	for _, width := range [...]uint8{0, 64, 32, 16} {
		for _, view := range region.views {
			s.fill(data, view, r, element, width)
		}
	}
}

// fill writes the floats of one width, or everything else if that is 0.
func (s *subject) fill(data []byte, view view, r recipe, element int, floatWidth uint8) {
	wanted := func(f field) bool {
		return f.roles&isRead != 0 && (f.isFloat() && f.scalar.Width == floatWidth || !f.isFloat() && floatWidth == 0)
	}
	fields := s.fields[view.base : view.base+view.node.End]
	if !slices.ContainsFunc(fields, wanted) {
		return
	}
	// drawn counts the values of each field, and is -1 for a field that is not wanted.
	drawn := make([]int, len(fields))
	for i := range fields {
		if drawn[i] = element << 20; !wanted(fields[i]) {
			drawn[i] = -1
		}
	}
	for offset, scalar := range view.node.Scalars(len(data)) {
		if i := scalar.First; drawn[i] >= 0 {
			layout.Write(data[offset:], scalar.Size, r[view.base+i].bits(&fields[i], drawn[i]))
			drawn[i]++
		}
	}
}

// Clone copies resources and their bytes. A buffer or image that is bound in several places still is.
func Clone(resources interp.Resources) interp.Resources { return cloneExcept(resources, nil) }

// readOnly lists the generated buffers that the interpreter cannot write, and so need not be copied for it.
func (s *subject) readOnly(resources interp.Resources) (buffers []*interp.Buffer) {
	for _, region := range s.regions {
		if !region.written && !region.push && region.address == 0 && s.options.Resources.Buffers[region.binding] == nil {
			buffers = append(buffers, resources.Buffers[region.binding])
		}
	}
	return buffers
}

func cloneExcept(resources interp.Resources, shared []*interp.Buffer) interp.Resources {
	buffers, images := map[*interp.Buffer]*interp.Buffer{}, map[*interp.Image]*interp.Image{}
	for _, buffer := range shared {
		buffers[buffer] = buffer
	}
	cloneBuffer := func(buffer *interp.Buffer) *interp.Buffer {
		if buffers[buffer] == nil {
			buffers[buffer] = &interp.Buffer{Data: slices.Clone(buffer.Data), Address: buffer.Address}
		}
		return buffers[buffer]
	}
	clone := interp.Resources{
		Buffers: map[interp.Binding]*interp.Buffer{}, Images: map[interp.Binding]*interp.Image{},
		Samplers: maps.Clone(resources.Samplers), Push: slices.Clone(resources.Push),
	}
	for binding, buffer := range resources.Buffers {
		clone.Buffers[binding] = cloneBuffer(buffer)
	}
	for _, buffer := range resources.Addressable {
		clone.Addressable = append(clone.Addressable, cloneBuffer(buffer))
	}
	for binding, image := range resources.Images {
		if images[image] == nil {
			images[image] = new(*image)
			images[image].Data = slices.Clone(image.Data)
		}
		clone.Images[binding] = images[image]
	}
	return clone
}

func byteCount(resources interp.Resources) (count int) {
	for _, buffer := range resources.Buffers {
		count += len(buffer.Data)
	}
	for _, buffer := range resources.Addressable {
		count += len(buffer.Data)
	}
	for _, image := range resources.Images {
		count += len(image.Data)
	}
	return count
}
