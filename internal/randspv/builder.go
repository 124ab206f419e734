package randspv

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// section is a run of encoded instructions.
type section []uint32

func (s *section) add(op spirv.Op, operands ...uint32) {
	*s = append(append(*s, uint32(len(operands)+1)<<16|uint32(op)), operands...)
}

// builder collects the sections of a module.
type builder struct {
	names, annotations, globals, functions section

	bound     spirv.ID
	variables []spirv.ID
	types     map[string]*typ
	unique    map[string]spirv.ID
}

// glslImport is the id of GLSL.std.450.
const glslImport spirv.ID = 1

func newBuilder() *builder {
	return &builder{bound: glslImport + 1, types: map[string]*typ{}, unique: map[string]spirv.ID{}}
}

func (b *builder) newID() spirv.ID {
	b.bound++
	return b.bound - 1
}

// declare adds a global instruction. A type declaration has no resultType.
func (b *builder) declare(op spirv.Op, resultType *typ, operands ...uint32) spirv.ID {
	id := b.newID()
	head := []uint32{id}
	if resultType != nil {
		head = []uint32{resultType.id, id}
	}
	b.globals.add(op, append(head, operands...)...)
	return id
}

// declareOnce is declare for what must not, or need not, be repeated.
func (b *builder) declareOnce(op spirv.Op, resultType *typ, operands ...uint32) spirv.ID {
	key := fmt.Sprintf("%d %p %v", op, resultType, operands)
	if b.unique[key] == 0 {
		b.unique[key] = b.declare(op, resultType, operands...)
	}
	return b.unique[key]
}

func (b *builder) decorate(id spirv.ID, decoration spirv.Decoration, operands ...uint32) {
	b.annotations.add(spirv.OpDecorate, append([]uint32{id, uint32(decoration)}, operands...)...)
}

func (b *builder) decorateMember(t *typ, member int, decoration spirv.Decoration, operands ...uint32) {
	b.annotations.add(spirv.OpMemberDecorate, append([]uint32{t.id, uint32(member), uint32(decoration)}, operands...)...)
}

func (b *builder) finish(main spirv.ID, variablePointers bool) []byte {
	const magic, version15 = 0x07230203, 0x00010500
	head := section{magic, version15, 0, b.bound, 0}
	capabilities := []spirv.Capability{
		spirv.CapabilityShader, spirv.CapabilityInt8, spirv.CapabilityInt16, spirv.CapabilityInt64,
		spirv.CapabilityFloat16, spirv.CapabilityFloat64,
		spirv.CapabilityUniformAndStorageBuffer8BitAccess, spirv.CapabilityStoragePushConstant8,
		spirv.CapabilityUniformAndStorageBuffer16BitAccess, spirv.CapabilityStoragePushConstant16,
	}
	if variablePointers {
		capabilities = append(capabilities, spirv.CapabilityVariablePointers)
	}
	for _, capability := range capabilities {
		head.add(spirv.OpCapability, uint32(capability))
	}
	head.add(spirv.OpExtInstImport, append([]uint32{glslImport}, text("GLSL.std.450")...)...)
	head.add(spirv.OpMemoryModel, uint32(spirv.AddressingModelLogical), uint32(spirv.MemoryModelGLSL450))
	head.add(spirv.OpEntryPoint, slices.Concat([]uint32{uint32(spirv.ExecutionModelGLCompute), main}, text("main"), b.variables)...)
	head.add(spirv.OpExecutionMode, main, uint32(spirv.ExecutionModeLocalSize), Invocations, 1, 1)

	var data []byte
	for _, word := range slices.Concat(head, b.names, b.annotations, b.globals, b.functions) {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}

// text encodes a literal string.
func text(s string) []uint32 {
	words := make([]uint32, len(s)/4+1)
	for i := range len(s) {
		words[i/4] |= uint32(s[i]) << (i % 4 * 8)
	}
	return words
}

// literal encodes a number of a scalar type. A narrow signed integer is sign-extended to the word.
func literal(t *typ, bits uint64) []uint32 {
	if t.width == 64 {
		return []uint32{uint32(bits), uint32(bits >> 32)}
	}
	spare := 32 - t.width
	if t.signed {
		return []uint32{uint32(int32(bits) << spare >> spare)}
	}
	return []uint32{uint32(bits) << spare >> spare}
}
