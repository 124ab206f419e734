//go:build linux && (amd64 || arm64)

package vulkan

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// Values of VkDescriptorType.
const (
	kindSampler = iota
	kindCombined
	kindSampledImage
	kindStorageImage
	kindUniformTexels
	kindStorageTexels
	kindUniformBuffer
	kindStorageBuffer
)

const stageCompute = 0x20

// descriptor is a binding that the module declares.
type descriptor struct {
	set, binding, kind uint32
	image              spirv.Image
	// count is the length of a fixed array, and otherwise reaches the last element that the resources have.
	count uint32
}

func (r *run) descriptors() []descriptor {
	var all []descriptor
	for i := range r.module.Globals {
		variable := &r.module.Globals[i]
		binding, bound := r.module.Decoration(variable.Result, spirv.DecorationBinding)
		if variable.Op != spirv.OpVariable || !bound {
			continue
		}
		set, _ := r.module.Decoration(variable.Result, spirv.DecorationDescriptorSet)
		pointer := r.module.Type(variable.Type)
		value := r.module.Type(pointer.Elem)
		next := descriptor{set: set, binding: binding, count: 1}
		if length, ok := r.module.Literal(value.Length); ok {
			next.count = uint32(length)
		}
		if value.Kind == spirv.KindArray || value.Kind == spirv.KindRuntimeArray {
			value = r.module.Type(value.Elem)
		}
		for r.has(interp.Binding{Set: set, Binding: binding, Element: next.count}) {
			next.count++
		}
		next.kind, next.image = r.kindOf(pointer.Storage, value), value.Image

		alias := slices.IndexFunc(all, func(d descriptor) bool { return d.set == set && d.binding == binding })
		switch {
		case alias < 0:
			all = append(all, next)
		case all[alias].kind != next.kind:
			r.fail(fmt.Errorf("%w: two kinds of descriptor at %d:%d", errors.ErrUnsupported, set, binding))
		}
	}
	return all
}

func (r *run) has(at interp.Binding) bool {
	return r.resources.Buffers[at] != nil || r.resources.Images[at] != nil || r.resources.Samplers[at] != nil
}

func (r *run) kindOf(storage spirv.StorageClass, value *spirv.Type) uint32 {
	const withoutSampler = 2
	texels, writable := value.Image.Dim == spirv.DimBuffer, value.Image.Sampled == withoutSampler
	switch {
	case storage == spirv.StorageClassStorageBuffer || r.module.Decorated(value.ID, spirv.DecorationBufferBlock):
		return kindStorageBuffer
	case storage == spirv.StorageClassUniform:
		return kindUniformBuffer
	case value.Kind == spirv.KindSampler:
		return kindSampler
	case value.Kind != spirv.KindImage && value.Kind != spirv.KindSampledImage, value.Image.Multisampled:
		r.fail(fmt.Errorf("%w: acceleration structures and multisampled images", errors.ErrUnsupported))
	case texels && writable:
		return kindStorageTexels
	case texels:
		return kindUniformTexels
	case value.Kind == spirv.KindSampledImage:
		return kindCombined
	case writable:
		return kindStorageImage
	}
	return kindSampledImage
}

// descriptorSets makes and fills a set for each number up to the highest.
func (r *run) descriptorSets() (layouts, sets []handle) {
	all := r.descriptors()
	if len(all) == 0 {
		return nil, nil
	}
	var bindings [][]layoutBinding
	var sizes []poolSize
	for _, d := range all {
		bindings = append(bindings, make([][]layoutBinding, max(int(d.set)+1-len(bindings), 0))...)
		bindings[d.set] = append(bindings[d.set], layoutBinding{binding: d.binding, kind: d.kind, count: d.count, stages: stageCompute})
		sizes = append(sizes, poolSize{d.kind, d.count})
	}
	for _, set := range bindings {
		layouts = append(layouts, r.create("DescriptorSetLayout", &setLayoutInfo{header{kind: typeSetLayout}, listOf(set...).after(0)}))
	}
	pool := r.create("DescriptorPool", &descriptorPoolInfo{header: header{kind: typeDescriptorPool}, maxSets: uint32(len(layouts)), sizes: listOf(sizes...)})
	sets = make([]handle, len(layouts))
	r.try("vkAllocateDescriptorSets", r.device, &setAllocateInfo{header{kind: typeSetAllocate}, pool, listOf(layouts...)}, sets)
	for _, d := range all {
		for element := range d.count {
			r.write(sets[d.set], d, interp.Binding{Set: d.set, Binding: d.binding, Element: element})
		}
	}
	return layouts, sets
}

func (r *run) write(set handle, d descriptor, at interp.Binding) {
	buffer, image, sampler := r.resources.Buffers[at], r.resources.Images[at], r.resources.Samplers[at]
	write := &descriptorWrite{header: header{kind: typeWriteDescriptor}, set: set, binding: at.Binding, element: at.Element, count: 1, kind: d.kind}
	switch {
	case d.kind >= kindUniformBuffer && buffer != nil:
		write.buffer = &bufferDescriptor{buffer: r.buffer(buffer).handle, length: uint64(max(len(buffer.Data), 1))}
	case d.kind >= kindUniformTexels && image != nil:
		write.texels = new(r.texelBuffer(image))
	case image != nil || sampler != nil:
		write.image = &imageDescriptor{layout: layoutGeneral}
		if image != nil {
			write.image.view = r.imageView(image, d)
		}
		if sampler != nil {
			write.image.sampler = r.sampler(sampler, image, d)
		}
	default:
		return // the shader does not use it
	}
	r.do("vkUpdateDescriptorSets", r.device, 1, write, 0, 0)
}
