package runner

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/spv2metal/spv2metal/metal"
)

// table has the values of table in runner_abi.h.
type table int

const (
	bufferTable table = iota
	textureTable
	samplerTable
)

// binding puts a resource at a slot, or at an offset in a buffer.
type binding struct {
	table           table
	place, resource int
}

// numbered gives each distinct resource a number, and a name for messages from where it was first seen.
type numbered[R metal.Buffer | metal.Texture | metal.Sampler] struct {
	list    []*R
	names   []string
	numbers map[*R]int
}

func (n *numbered[R]) add(resource *R, name string) int {
	if _, seen := n.numbers[resource]; !seen {
		if n.numbers == nil {
			n.numbers = map[*R]int{}
		}
		n.numbers[resource] = len(n.list)
		n.list, n.names = append(n.list, resource), append(n.names, name)
	}
	return n.numbers[resource]
}

func (n *numbered[R]) addSlots(kind table, attribute string, slots map[uint32]*R) (bindings []binding) {
	for _, slot := range slices.Sorted(maps.Keys(slots)) {
		bindings = append(bindings, binding{kind, int(slot), n.add(slots[slot], fmt.Sprintf("%s(%d)", attribute, slot))})
	}
	return bindings
}

// resources are all that a job can reach.
type resources struct {
	buffers    numbered[metal.Buffer]
	textures   numbered[metal.Texture]
	samplers   numbered[metal.Sampler]
	slots      []binding
	references [][]binding // of each buffer
}

func collect(bindings metal.Bindings) *resources {
	r := &resources{}
	r.slots = slices.Concat(
		r.buffers.addSlots(bufferTable, "buffer", bindings.Buffers),
		r.textures.addSlots(textureTable, "texture", bindings.Textures),
		r.samplers.addSlots(samplerTable, "sampler", bindings.Samplers))
	bound := len(r.buffers.list)
	for len(r.references) < len(r.buffers.list) { // following references can add buffers
		i, holder := len(r.references), "another buffer"
		if i < bound {
			holder = r.buffers.names[i]
		}
		var references []binding
		for _, reference := range r.buffers.list[i].References {
			references = append(references, r.follow(reference, fmt.Sprintf("at offset %d of %s", reference.Offset, holder)))
		}
		r.references = append(r.references, references)
	}
	return r
}

func (r *resources) follow(reference metal.Reference, where string) binding {
	switch {
	case reference.Buffer != nil:
		return binding{bufferTable, reference.Offset, r.buffers.add(reference.Buffer, "the buffer "+where)}
	case reference.Texture != nil:
		return binding{textureTable, reference.Offset, r.textures.add(reference.Texture, "the texture "+where)}
	}
	return binding{samplerTable, reference.Offset, r.samplers.add(reference.Sampler, "the sampler "+where)}
}

// bytes returns about how long an answer is.
func (r *resources) bytes() (total int) {
	for _, buffer := range r.buffers.list {
		total += len(buffer.Data) + wordBytes
	}
	return total
}

// update copies what the shader left into the resources, and reports whether the lengths were right. A texture that
// it did not write is empty. Unchanged data is not touched, so that concurrent jobs can share their inputs.
func (r *resources) update(buffers, textures [][]byte) bool {
	fitsBuffer := func(data []byte, buffer *metal.Buffer) bool { return len(data) == len(buffer.Data) }
	fitsTexture := func(data []byte, texture *metal.Texture) bool {
		return len(data) == 0 || len(data) == len(texture.Data)
	}
	if !slices.EqualFunc(buffers, r.buffers.list, fitsBuffer) || !slices.EqualFunc(textures, r.textures.list, fitsTexture) {
		return false
	}
	for i, buffer := range r.buffers.list {
		for _, reference := range buffer.References {
			copy(buffers[i][reference.Offset:], buffer.Data[reference.Offset:][:metal.ReferenceBytes])
		}
		if !bytes.Equal(buffer.Data, buffers[i]) {
			copy(buffer.Data, buffers[i])
		}
	}
	for i, texture := range r.textures.list {
		copy(texture.Data, textures[i])
	}
	return true
}
