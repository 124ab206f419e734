package msl

import "github.com/spv2metal/spv2metal/spirv"

// space is an address space with its qualifiers. The device spaces are ordered from the weakest promise up.
type space uint8

const (
	spaceThread space = iota
	spaceConstant
	spaceThreadgroup
	spaceObjectData
	spaceReadOnlyObjectData
	spaceReadOnlyDevice
	spaceDevice
	spaceCoherent
	spaceVolatile

	spaceCursor // not a space: the copy functions that serve every checked buffer
)

var spaceNames = [...]string{
	spaceThread:             "thread ",
	spaceConstant:           "constant ",
	spaceThreadgroup:        "threadgroup ",
	spaceObjectData:         "object_data ",
	spaceReadOnlyObjectData: "const object_data ",
	spaceReadOnlyDevice:     "const device ",
	spaceDevice:             "device ",
	spaceCoherent:           "coherent(device) device ",
	spaceVolatile:           "volatile coherent(device) device ",
}

func (s space) isDevice() bool { return s >= spaceReadOnlyDevice }

// space prints the qualifiers and a blank.
func (t *translator) space(s space) {
	if s >= spaceCoherent {
		t.require(since{Version32, Version32}, "coherent device memory")
	}
	t.print(spaceNames[s])
}

// storageSpace returns the space of a storage class, for memory of that type.
func (t *translator) storageSpace(class spirv.StorageClass, typ *spirv.Type) space {
	switch class {
	case spirv.StorageClassUniform:
		if t.m.Decorated(t.innermost(typ).ID, spirv.DecorationBufferBlock) {
			return spaceDevice
		}
		return spaceConstant
	case spirv.StorageClassPushConstant:
		return spaceConstant
	case spirv.StorageClassStorageBuffer, spirv.StorageClassPhysicalStorageBuffer:
		return spaceDevice
	case spirv.StorageClassWorkgroup:
		return spaceThreadgroup
	case spirv.StorageClassTaskPayloadWorkgroupEXT:
		return spaceObjectData
	}
	return spaceThread
}

// bufferSpace refines spaceDevice by the decorations of a variable, which may be 0, and of its block's members.
func (t *translator) bufferSpace(variable spirv.ID, block *spirv.Type) space {
	result, readOnlyMembers := spaceDevice, 0
	if variable != 0 {
		for decoration := range t.m.Decorations(variable) {
			result = max(result, promisedSpace(decoration))
		}
	}
	for i := range block.Members {
		for decoration := range t.m.MemberDecorations(&block.Members[i]) {
			result = max(result, promisedSpace(decoration))
			if decoration == spirv.DecorationNonWritable {
				readOnlyMembers++
			}
		}
	}
	if result == spaceDevice && variable != 0 &&
		(readOnlyMembers > 0 && readOnlyMembers == len(block.Members) || t.m.Decorated(variable, spirv.DecorationNonWritable)) {
		return spaceReadOnlyDevice
	}
	return result
}

func promisedSpace(decoration spirv.Decoration) space {
	switch decoration {
	case spirv.DecorationCoherent:
		return spaceCoherent
	case spirv.DecorationVolatile:
		return spaceVolatile
	}
	return spaceDevice
}

// pointee says how memory looks through a pointer that is a value. Such a pointer may come from anywhere, so it
// assumes the least alignment and keeps the strongest promise that any buffer has.
func (t *translator) pointee(pointer *spirv.Type) (space, shapeID) {
	typ := t.m.Type(pointer.Elem)
	switch in := t.storageSpace(pointer.Storage, typ); in {
	case spaceThread:
		return in, valueShape
	case spaceThreadgroup, spaceObjectData:
		if in == spaceThreadgroup && t.explicitWorkgroup {
			return in, t.shapeOf(typ, packTight, matrixLayout{})
		}
		return in, t.shapeOf(typ, packPlain, matrixLayout{})
	case spaceDevice:
		return max(t.strongestSpace, t.bufferSpace(0, typ)), t.shapeOf(typ, packTight, matrixLayout{})
	default:
		return in, t.shapeOf(typ, packTight, matrixLayout{})
	}
}
