//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/spv2metal/spv2metal/metal"
)

// Values of MTLStorageMode. MTLResourceOptions holds one, shifted.
const (
	storageShared    = 0
	storagePrivate   = 2
	storageModeShift = 4
)

// resources are the Metal objects of one dispatch, owned by its scope.
type resources struct {
	*scope
	device *device
	gpu    object

	buffers  map[*metal.Buffer]object
	textures map[*metal.Texture]gpuTexture
	samplers map[*metal.Sampler]object
	// declared has the size of the type that the kernel sees in a buffer, below which Metal's validation aborts.
	declared map[*metal.Buffer]int
	// indirect maps what references reach to its MTLResourceUsage.
	indirect map[object]int
	// unresolved are the buffers whose references are still to be written.
	unresolved []*metal.Buffer
}

func newResources(s *scope, d *device, gpu object, bindings metal.Bindings, parameters []parameter) (*resources, error) {
	r := &resources{
		scope: s, device: d, gpu: gpu,
		buffers:  map[*metal.Buffer]object{},
		textures: map[*metal.Texture]gpuTexture{},
		samplers: map[*metal.Sampler]object{},
		declared: map[*metal.Buffer]int{},
		indirect: map[object]int{},
	}
	for _, p := range parameters {
		if buffer := bindings.Buffers[p.slot]; p.table == bindingBuffer {
			r.declared[buffer] = max(r.declared[buffer], p.bytes)
		}
	}
	for slot, buffer := range bindings.Buffers {
		if _, err := r.buffer(buffer); err != nil {
			return nil, fmt.Errorf("buffer(%d): %w", slot, err)
		}
	}
	for slot, texture := range bindings.Textures {
		if _, err := r.texture(texture); err != nil {
			return nil, fmt.Errorf("texture(%d): %w", slot, err)
		}
	}
	for slot, sampler := range bindings.Samplers {
		if _, err := r.sampler(sampler); err != nil {
			return nil, fmt.Errorf("sampler(%d): %w", slot, err)
		}
	}
	for ; len(r.unresolved) > 0; r.unresolved = r.unresolved[1:] {
		buffer := r.unresolved[0]
		contents := r.memory(r.buffers[buffer], "contents")
		for _, reference := range buffer.References {
			value, err := r.resolve(reference)
			if err != nil {
				return nil, fmt.Errorf("reference at offset %d: %w", reference.Offset, err)
			}
			binary.LittleEndian.PutUint64(contents[reference.Offset:], value)
		}
	}
	return r, nil
}

func (r *resources) buffer(buffer *metal.Buffer) (object, error) {
	if made, ok := r.buffers[buffer]; ok {
		return made, nil
	}
	made, err := r.newBuffer(max(len(buffer.Data), r.declared[buffer]), storageShared)
	copy(r.memory(made, "contents"), buffer.Data)
	r.buffers[buffer] = made
	r.unresolved = append(r.unresolved, buffer)
	return made, err
}

// newBuffer rounds the length up: Metal has no empty buffers, and pads the structs that it expects to find in one.
func (r *resources) newBuffer(length, storage int) (object, error) {
	const granule = 16
	length = roundUp(max(length, 1), granule)
	if length > r.device.maxBufferLength {
		return 0, fmt.Errorf("%d bytes are more than the %d that a buffer can have", length, r.device.maxBufferLength)
	}
	made := r.create(r.gpu, "newBufferWithLength:options:", length, storage<<storageModeShift)
	if made == 0 {
		return 0, fmt.Errorf("the Metal device has no room for %d bytes", length)
	}
	return made, nil
}

// resolve returns the address or id that a reference stands for.
func (r *resources) resolve(reference metal.Reference) (uint64, error) {
	if !r.device.hasReferences() {
		return 0, fmt.Errorf("addresses in buffers need tier 2 argument buffers, which %s lacks", r.device.info.Name)
	}
	switch {
	case reference.Buffer != nil:
		buffer, err := r.buffer(reference.Buffer)
		r.indirect[buffer] = usageRead | usageWrite
		return r.sendUint64(buffer, r.selector("gpuAddress")), err
	case reference.Texture != nil:
		made, err := r.texture(reference.Texture)
		r.indirect[made.texture] = usageRead
		if made.writable {
			r.indirect[made.texture] |= usageWrite
		}
		return r.resourceID(made.texture), err
	}
	sampler, err := r.sampler(reference.Sampler)
	return r.resourceID(sampler), err
}

// resourceID reads an MTLResourceID, a struct of one uint64_t, which both processors return as they do the integer.
func (r *resources) resourceID(resource object) uint64 {
	return r.sendUint64(resource, r.selector("gpuResourceID"))
}

// readBack leaves unchanged data untouched, so that dispatches on several goroutines can share their inputs.
func (r *resources) readBack() {
	update := func(data, contents []byte) {
		if !bytes.Equal(data, contents[:len(data)]) {
			copy(data, contents)
		}
	}
	for buffer, made := range r.buffers {
		contents := r.memory(made, "contents")
		for _, reference := range buffer.References {
			copy(contents[reference.Offset:][:metal.ReferenceBytes], buffer.Data[reference.Offset:])
		}
		update(buffer.Data, contents)
	}
	for texture, made := range r.textures {
		if made.writable {
			for row, staged := range stagedRows(texture, r.memory(made.staging, "contents")) {
				update(row, staged)
			}
		}
	}
}

func roundUp(value, multiple int) int { return (value + multiple - 1) / multiple * multiple }
