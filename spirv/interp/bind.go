package interp

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/spv2metal/spv2metal/spirv"
)

// memories holds a run's regions.
type memories struct {
	buffers     map[*Buffer]*region
	images      map[*Image]*region
	regions     [][]*region // by variable number and element; filled in on first use
	addressable []*region   // by address
	tracked     []*region   // the buffers and images that the program may write
}

// bind makes the regions. A resource is tracked if any of its bindings may be written.
func (r *run) bind() {
	r.buffers, r.images = map[*Buffer]*region{}, map[*Image]*region{}
	r.regions = make([][]*region, len(r.variables))
	stores := map[Binding]uint8{}
	for _, v := range r.variables[inRegisters+1:] {
		switch v.home {
		case homeWorkgroup:
			memory := &region{data: make([]byte, v.bytes), space: SpaceArray, undefined: !v.zeroed}
			// Workgroup memory is tracked even if nothing stores to it, since it starts undefined.
			if v.class == spirv.StorageClassWorkgroup {
				memory.track(cmp.Or(v.granule, 8))
			} else {
				memory.track(1)
			}
			r.regions[v.number] = []*region{memory}
		case homePush:
			r.regions[v.number] = []*region{{data: r.resources.Push, space: SpacePush}}
		default:
			stores[v.binding] = finer(stores[v.binding], v.granule)
		}
	}
	granules := map[*region]uint8{}
	for binding, buffer := range r.resources.Buffers {
		if buffer != nil {
			memory := r.bufferRegion(buffer)
			granules[memory] = finer(granules[memory], stores[Binding{Set: binding.Set, Binding: binding.Binding}])
		}
	}
	for _, buffer := range r.resources.Addressable {
		memory := r.bufferRegion(buffer)
		granules[memory] = finer(granules[memory], r.physicalGranule)
		r.addressable = append(r.addressable, memory)
	}
	slices.SortFunc(r.addressable, func(a, b *region) int { return cmp.Compare(a.buffer.Address, b.buffer.Address) })
	for binding, image := range r.resources.Images {
		if image == nil {
			continue
		}
		if err := image.check(); err != nil {
			fail(fmt.Errorf("image %v %w", binding, err))
		}
		if r.images[image] == nil {
			r.images[image] = &region{data: image.Data, image: image}
		}
		if stores[Binding{Set: binding.Set, Binding: binding.Binding}] != 0 {
			granules[r.images[image]] = texelFormats[image.Format].unit
		}
	}
	for memory, granule := range granules {
		if granule != 0 {
			memory.track(granule)
			r.tracked = append(r.tracked, memory)
		}
	}
}

func (r *run) bufferRegion(buffer *Buffer) *region {
	if r.buffers[buffer] == nil {
		r.buffers[buffer] = &region{data: buffer.Data, buffer: buffer}
	}
	return r.buffers[buffer]
}

func (r *run) bindingOf(p pointer) Binding {
	binding := r.variables[p.variable()].binding
	binding.Element = p.element()
	return binding
}

func (s *subgroup) unbound(lane uint8, p pointer) {
	fail(&BoundsError{Site: s.site(lane), Space: SpaceDescriptor, Binding: s.run.bindingOf(p)})
}

// regionOf returns the buffer, image or workgroup variable that a logical pointer names, or nil if none is bound.
func (r *run) regionOf(p pointer) *region {
	element := int(p.element())
	known := &r.regions[p.variable()]
	if element < len(*known) && (*known)[element] != nil {
		return (*known)[element]
	}
	memory := r.buffers[r.resources.Buffers[r.bindingOf(p)]]
	if r.variables[p.variable()].home == homeDescriptor {
		memory = r.images[r.resources.Images[r.bindingOf(p)]]
	}
	*known = append(*known, make([]*region, max(0, element+1-len(*known)))...)
	(*known)[element] = memory
	return memory
}

func (s *subgroup) locateAddress(lane uint8, address uint64, write bool) (*region, int64) {
	s.lastKey, s.lastRegion = 0, nil
	all := s.run.addressable
	above := sort.Search(len(all), func(i int) bool { return all[i].buffer.Address > address })
	if above == 0 {
		fail(&BoundsError{Site: s.site(lane), Space: SpaceAddress, Offset: int64(address), Write: write})
	}
	memory := all[above-1]
	return memory, int64(min(address-memory.buffer.Address, math.MaxInt64/2))
}

func (r *run) resetWorkgroupMemory() {
	for _, v := range r.variables[inRegisters+1:] {
		if v.home != homeWorkgroup {
			continue
		}
		memory := r.regions[v.number][0]
		clear(memory.data)
		memory.forget()
		if v.class == spirv.StorageClassTaskPayloadWorkgroupEXT && r.entry.Model == spirv.ExecutionModelMeshEXT {
			r.receivePayload(v, memory)
		}
		for i, value := range v.initial {
			memory.preset(v.leaves[i], value)
		}
	}
}

// preset gives a scalar the value that it has before any invocation starts.
func (r *region) preset(l leaf, value cell) {
	writeBits(r.data[l.offset:], l.size, value.bits)
	for part := range l.size >> r.shift {
		*r.granule(l.offset>>r.shift + int64(part)) = granule{err: value.err, scalarKind: scalarKind{l.size, l.encoding}, part: part}
	}
}
