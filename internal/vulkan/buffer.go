//go:build linux && (amd64 || arm64)

package vulkan

import (
	"encoding/binary"
	"errors"
	"unsafe"

	"github.com/spv2metal/spv2metal/spirv/interp"
)

const (
	memoryHostCoherent = 0x2 | 0x4
	allocateAddress    = 0x2
	// usageAnyBuffer is transfer, texel, uniform and storage use, and a device address.
	usageAnyBuffer = 0x3f | 0x20000
)

// mapped is a buffer with its memory as the host sees it.
type mapped struct {
	handle  handle
	memory  []byte
	address uint64
}

// allocate gives memory to a "Buffer" or an "Image".
func (r *run) allocate(kind string, resource handle, flags uint32, next *header) (memory handle) {
	needs := new(memoryRequirements)
	r.do("vkGet"+kind+"MemoryRequirements", r.device, resource, needs)
	for i, offered := range r.memory.types[:r.memory.count] {
		if needs.typeBits>>i&1 != 0 && offered.flags&flags == flags {
			r.try("vkAllocateMemory", r.device, &allocateInfo{header{typeMemoryAllocate, next}, needs.size, uint32(i)}, 0, &memory)
			r.later("vkFreeMemory", r.device, memory, 0)
			r.try("vkBind"+kind+"Memory", r.device, resource, memory, 0)
			return memory
		}
	}
	r.fail(errors.New("no memory type fits"))
	return 0
}

func (r *run) upload(data []byte) mapped {
	size := uint64(max(len(data), 1))
	made := mapped{handle: r.create("Buffer", &bufferInfo{header: header{kind: typeBuffer}, size: size, usage: usageAnyBuffer})}
	flags := &flagsInfo{header: header{kind: typeMemoryAllocateFlags}, first: allocateAddress}
	memory := r.allocate("Buffer", made.handle, memoryHostCoherent, &flags.header)
	var start *byte
	r.try("vkMapMemory", r.device, memory, 0, size, 0, &start)
	if r.err == nil {
		made.memory = unsafe.Slice(start, len(data))
		made.address = function[uint64](&r.calls, "vkGetBufferDeviceAddress")(r.device, &addressInfo{header{kind: typeBufferAddress}, made.handle})
		copy(made.memory, data)
	}
	return made
}

func (r *run) buffer(buffer *interp.Buffer) mapped {
	if _, ok := r.buffers[buffer]; !ok {
		r.buffers[buffer] = r.upload(buffer.Data)
	}
	return r.buffers[buffer]
}

// relocate rewrites each aligned word that points into an addressable buffer, from the addresses that the caller
// chose to the driver's, or back.
func (r *run) relocate(data []byte, back bool) {
	for ; len(data) >= 8 && len(r.resources.Addressable) > 0; data = data[8:] {
		for _, target := range r.resources.Addressable {
			from, to := target.Address, r.buffers[target].address
			if back {
				from, to = to, from
			}
			if offset := binary.LittleEndian.Uint64(data) - from; offset <= uint64(len(target.Data)) {
				binary.LittleEndian.PutUint64(data, to+offset)
				break
			}
		}
	}
}
