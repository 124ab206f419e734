package verify

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// dynamicOffset is where a buffer with a dynamic offset is put in a larger one, so that a lost offset shows.
const dynamicOffset = 256

// binder fills Metal's argument tables. Metal's resources share their bytes with the interpreter's.
type binder struct {
	metal.Bindings
	resources interp.Resources
	buffers   map[*interp.Buffer]*metal.Buffer
	// shifted holds the buffers that were copied to dynamicOffset instead.
	shifted  map[*interp.Buffer]*metal.Buffer
	textures map[textureKey]*metal.Texture
	// arrays holds the runtime arrays, by argument buffer and index.
	arrays         map[[2]msl.Slot]*metal.Buffer
	sizes, offsets []byte
}

type textureKey struct {
	image    *interp.Image
	template string
}

func bind(entry *msl.EntryPoint, resources interp.Resources, drawIndex uint32) (*binder, error) {
	b := &binder{
		Bindings: metal.Bindings{
			Buffers: map[uint32]*metal.Buffer{}, Textures: map[uint32]*metal.Texture{}, Samplers: map[uint32]*metal.Sampler{},
		},
		resources: resources,
		buffers:   map[*interp.Buffer]*metal.Buffer{},
		shifted:   map[*interp.Buffer]*metal.Buffer{},
		arrays:    map[[2]msl.Slot]*metal.Buffer{},
		textures:  map[textureKey]*metal.Texture{},
	}
	for _, table := range entry.ArgumentBuffers {
		b.Buffers[uint32(table.Slot)] = &metal.Buffer{Data: make([]byte, max(table.Length, 1)*metal.ReferenceBytes)}
	}
	for i := range entry.Resources {
		if resource := &entry.Resources[i]; resource.Used {
			if err := b.bindResource(resource); err != nil {
				return nil, &bindError{resource, err}
			}
		}
	}
	for _, hidden := range entry.HiddenBuffers {
		var data []byte
		switch hidden.Kind {
		case msl.HiddenBufferSizes:
			data = b.sizes
		case msl.HiddenDynamicOffsets:
			data = b.offsets
		case msl.HiddenViewMask:
			data = setWord(nil, 1, 1)
		case msl.HiddenDrawIndex:
			data = setWord(nil, 0, drawIndex)
		default:
			return nil, fmt.Errorf("the %s buffer comes from another stage: %w", hidden.Kind, errCannotRun)
		}
		b.Buffers[uint32(hidden.Slot)] = &metal.Buffer{Data: data}
	}
	return b, nil
}

func (b *binder) bindResource(resource *msl.Resource) error {
	switch resource.Kind {
	case msl.PushConstants:
		if len(b.resources.Push) == 0 {
			return errUnbound
		}
		b.place(resource, resource.Buffer, 0, metal.Reference{Buffer: b.buffer(&interp.Buffer{Data: b.resources.Push})})
		return nil
	case msl.AccelerationStructure:
		return errCannotRun
	}
	if resource.Buffer != msl.NoSlot && resource.Texture == msl.NoSlot {
		if err := eachElement(resource, b.resources.Buffers, b.bindBuffer); err != nil {
			return err
		}
	}
	if resource.Texture != msl.NoSlot {
		if err := eachElement(resource, b.resources.Images, b.bindImage); err != nil {
			return err
		}
	}
	if resource.Sampler != msl.NoSlot {
		return eachElement(resource, b.resources.Samplers, b.bindSampler)
	}
	return nil
}

// eachElement visits the elements of a resource that are in table. An array may have holes, but may not be empty.
func eachElement[T interp.Buffer | interp.Image | interp.Sampler](
	resource *msl.Resource, table map[interp.Binding]*T, visit func(*msl.Resource, msl.Slot, *T) error,
) error {
	err := errUnbound
	for _, binding := range sortedBindings(table) {
		if binding.Set == resource.Set && binding.Binding == resource.Binding.Binding &&
			(binding.Element < resource.Count || resource.Count == 0) {
			if err = visit(resource, msl.Slot(binding.Element), table[binding]); err != nil {
				break
			}
		}
	}
	return err
}

func sortedBindings[T interp.Buffer | interp.Image | interp.Sampler](table map[interp.Binding]*T) []interp.Binding {
	return slices.SortedFunc(maps.Keys(table), func(a, b interp.Binding) int {
		return slices.Compare([]uint32{a.Set, a.Binding, a.Element}, []uint32{b.Set, b.Binding, b.Element})
	})
}

func (b *binder) bindBuffer(resource *msl.Resource, element msl.Slot, buffer *interp.Buffer) error {
	if resource.SizeIndex != msl.NoSlot {
		b.sizes = setWord(b.sizes, resource.SizeIndex+element, uint32(len(buffer.Data)))
	}
	bound, offset := b.buffer(buffer), uint32(0)
	if resource.OffsetIndex != msl.NoSlot {
		if b.isBoundOnce(buffer) && len(bound.References) == 0 {
			bound, offset = &metal.Buffer{Data: append(make([]byte, dynamicOffset), buffer.Data...)}, dynamicOffset
			b.shifted[buffer] = bound
		}
		b.offsets = setWord(b.offsets, resource.OffsetIndex+element, offset)
	}
	b.place(resource, resource.Buffer, element, metal.Reference{Buffer: bound})
	return nil
}

func (b *binder) isBoundOnce(buffer *interp.Buffer) bool {
	uses := 0
	for _, other := range b.resources.Buffers {
		if other == buffer {
			uses++
		}
	}
	return uses == 1 && !slices.Contains(b.resources.Addressable, buffer)
}

// buffer also makes a reference of every word that holds the address of an addressable buffer.
func (b *binder) buffer(buffer *interp.Buffer) *metal.Buffer {
	if known := b.buffers[buffer]; known != nil {
		return known
	}
	bound := &metal.Buffer{Data: buffer.Data}
	b.buffers[buffer] = bound
	for _, target := range b.resources.Addressable {
		for offset := 0; offset+metal.ReferenceBytes <= len(buffer.Data); offset += 4 {
			if binary.LittleEndian.Uint64(buffer.Data[offset:]) == target.Address {
				reference := metal.Reference{Offset: offset, Buffer: b.buffer(target)}
				bound.References = append(bound.References, reference)
			}
		}
	}
	return bound
}

func (b *binder) bindImage(resource *msl.Resource, element msl.Slot, image *interp.Image) (err error) {
	key := textureKey{image, resource.TextureType}
	if b.textures[key] == nil {
		if b.textures[key], err = metalTexture(image, resource.TextureType, resource.Kind != msl.StorageImage); err != nil {
			return err
		}
	}
	b.place(resource, resource.Texture, element, metal.Reference{Texture: b.textures[key]})
	return nil
}

func (b *binder) bindSampler(resource *msl.Resource, element msl.Slot, sampler *interp.Sampler) error {
	b.place(resource, resource.Sampler, element, metal.Reference{Sampler: metalSampler(sampler)})
	return nil
}

// place binds the one resource that reference names, as an element of an array that starts at first.
func (b *binder) place(resource *msl.Resource, first, element msl.Slot, reference metal.Reference) {
	switch index := first + element; {
	case resource.InArgumentBuffer != msl.NoSlot && resource.Count == 0:
		// The argument buffer holds the address of a runtime array.
		key := [2]msl.Slot{resource.InArgumentBuffer, first}
		if b.arrays[key] == nil {
			b.arrays[key] = &metal.Buffer{}
			encode(b.Buffers[uint32(resource.InArgumentBuffer)], first, metal.Reference{Buffer: b.arrays[key]})
		}
		encode(b.arrays[key], element, reference)
	case resource.InArgumentBuffer != msl.NoSlot:
		encode(b.Buffers[uint32(resource.InArgumentBuffer)], index, reference)
	case reference.Buffer != nil:
		b.Buffers[uint32(index)] = reference.Buffer
	case reference.Texture != nil:
		b.Textures[uint32(index)] = reference.Texture
	default:
		b.Samplers[uint32(index)] = reference.Sampler
	}
}

func encode(table *metal.Buffer, index msl.Slot, reference metal.Reference) {
	reference.Offset = int(index) * metal.ReferenceBytes
	table.Data = extend(table.Data, reference.Offset+metal.ReferenceBytes)
	table.References = append(table.References, reference)
}

func (b *binder) readBack() {
	for buffer, bound := range b.shifted {
		copy(buffer.Data, bound.Data[dynamicOffset:])
	}
}

func setWord(data []byte, index msl.Slot, value uint32) []byte {
	data = extend(data, 4*int(index)+4)
	binary.LittleEndian.PutUint32(data[4*index:], value)
	return data
}

func extend(data []byte, size int) []byte {
	return append(data, make([]byte, max(size-len(data), 0))...)
}
