package interp

import (
	"fmt"

	"github.com/spv2metal/spv2metal/spirv"
)

// packing is a rule for laying types out.
type packing uint8

const (
	packRegisters   packing = iota // one register for each scalar
	packNatural                    // bytes, each scalar at the next multiple of its size
	packExplicit                   // bytes, by the decorations
	packDescriptors                // as packExplicit, but an array of blocks or images is an array of descriptors
)

type shapeKey struct {
	typ     spirv.ID
	packing packing
	// The layout of the matrices within, which comes from the enclosing struct member.
	matrixStride uint32
	rowMajor     bool
}

// shape is a type laid out. Sizes saturate at hugeSize.
type shape struct {
	typ           *spirv.Type
	size, scalars int64

	// An array, matrix or vector has count elements, stride apart. A runtime array's count is 0.
	elem          *shape
	count, stride int64
	descriptors   bool // stride counts descriptors

	members []*shape
	offsets []int64

	leaves []leaf // made on first use
}

// leaf is a scalar within a shape.
type leaf struct {
	offset   int64
	typ      *spirv.Type
	size     uint8
	encoding Encoding
}

const hugeSize = 1 << 40

func times(a, b int64) int64 { return int64(min(float64(a)*float64(b), hugeSize)) }

func alignUp(n, alignment int64) int64 { return (n + alignment - 1) / alignment * alignment }

func (c *compiler) countScalars(typ spirv.ID) int64 { return c.shapeOf(shapeKey{typ: typ}).scalars }

func (c *compiler) shapeOf(key shapeKey) *shape {
	if s := c.shapes[key]; s != nil {
		return s
	}
	s := &shape{typ: c.module.Type(key.typ)}
	switch s.typ.Kind {
	case spirv.KindVoid:
	case spirv.KindBool, spirv.KindInt, spirv.KindFloat, spirv.KindPointer:
		if s.typ.Kind == spirv.KindFloat && s.typ.Width < 16 {
			unsupported(fmt.Sprintf("%d-bit floats", s.typ.Width))
		}
		s.size, s.scalars = 1, 1
		if key.packing != packRegisters {
			s.size = int64(byteSize(s.typ))
		}
	case spirv.KindImage, spirv.KindSampler:
		s.size, s.scalars = 1, 1
	case spirv.KindSampledImage:
		s.size, s.scalars = 2, 2
	case spirv.KindVector, spirv.KindMatrix, spirv.KindArray, spirv.KindRuntimeArray, spirv.KindCooperativeMatrix:
		c.layElements(s, key)
	case spirv.KindStruct:
		c.layMembers(s, key.packing)
	default:
		unsupported(c.module.Def(key.typ).Op.String())
	}
	c.shapes[key] = s
	return s
}

func byteSize(scalar *spirv.Type) uint8 {
	if scalar.Kind == spirv.KindPointer {
		return 8
	}
	return max(scalar.Width/8, 1)
}

func (c *compiler) layElements(s *shape, key shapeKey) {
	t, inner := s.typ, key
	inner.typ = t.Elem
	s.elem, s.count = c.shapeOf(inner), int64(t.Count)
	s.stride = s.elem.size
	switch t.Kind {
	case spirv.KindVector:
		if key.rowMajor {
			s.stride = int64(key.matrixStride)
		}
	case spirv.KindMatrix:
		if key.rowMajor {
			s.stride = s.elem.elem.size
		} else if key.matrixStride != 0 {
			s.stride = int64(key.matrixStride)
		}
	case spirv.KindCooperativeMatrix:
		s.count = int64(c.matrixOf(t.ID).perLane)
	default:
		s.count = 0
		if t.Kind == spirv.KindArray {
			if s.count = int64(min(c.literal(t.Length), hugeSize)); s.count == 0 {
				fail(fmt.Errorf("array type %%%d has length 0 after specialization", t.ID))
			}
		}
		if key.packing == packDescriptors && (s.elem.descriptors || c.isDescriptor(s.elem.typ)) {
			s.descriptors, s.stride = true, max(1, times(s.elem.count, s.elem.stride))
		} else if key.packing >= packExplicit && t.Stride != 0 {
			s.stride = int64(t.Stride)
		}
	}
	s.size, s.scalars = times(s.count, s.stride), times(s.count, s.elem.scalars)
}

func (c *compiler) isDescriptor(t *spirv.Type) bool {
	return isHandle(t) || c.module.Decorated(t.ID, spirv.DecorationBlock) || c.module.Decorated(t.ID, spirv.DecorationBufferBlock)
}

func isHandle(t *spirv.Type) bool {
	return t.Kind == spirv.KindImage || t.Kind == spirv.KindSampler || t.Kind == spirv.KindSampledImage
}

func (c *compiler) layMembers(s *shape, rule packing) {
	rule = min(rule, packExplicit)
	alignment := int64(1)
	for _, member := range s.typ.Members {
		key := shapeKey{typ: member.Type, packing: rule}
		if rule == packExplicit && c.holdsMatrices(member.Type) {
			key.matrixStride, key.rowMajor = member.MatrixStride, member.RowMajor
		}
		inner := c.shapeOf(key)
		offset := s.size
		if rule == packExplicit && member.HasOffset {
			offset = int64(member.Offset)
		} else if rule != packRegisters {
			// No scalar is larger than 8 bytes, and a smaller member needs no more than its size.
			needed := min(8, max(1, inner.size&-inner.size))
			offset, alignment = alignUp(offset, needed), max(alignment, needed)
		}
		s.members, s.offsets = append(s.members, inner), append(s.offsets, offset)
		s.size, s.scalars = min(max(s.size, offset+inner.size), hugeSize), min(s.scalars+inner.scalars, hugeSize)
	}
	s.size = alignUp(s.size, alignment)
}

func (c *compiler) holdsMatrices(typ spirv.ID) bool {
	t := c.module.Type(typ)
	for t.Kind == spirv.KindArray || t.Kind == spirv.KindRuntimeArray {
		t = c.module.Type(t.Elem)
	}
	return t.Kind == spirv.KindMatrix
}

// leavesOf lists a shape's scalars in the order of a value's registers.
func (c *compiler) leavesOf(s *shape) []leaf {
	c.charge(s.scalars)
	if s.leaves == nil {
		s.leaves = s.appendLeaves(make([]leaf, 0, s.scalars), 0)
	}
	return s.leaves
}

func (s *shape) appendLeaves(leaves []leaf, offset int64) []leaf {
	switch {
	case s.scalars == 0:
	case s.elem != nil:
		first := len(leaves)
		leaves = s.elem.appendLeaves(leaves, offset)
		element := leaves[first:]
		for i := int64(1); i < s.count; i++ {
			for _, l := range element {
				l.offset += i * s.stride
				leaves = append(leaves, l)
			}
		}
	case s.members != nil:
		for i, member := range s.members {
			leaves = member.appendLeaves(leaves, offset+s.offsets[i])
		}
	default:
		for range s.scalars {
			leaves = append(leaves, leaf{offset, s.typ, byteSize(s.typ), encodingOf(s.typ)})
		}
	}
	return leaves
}

func encodingOf(scalar *spirv.Type) Encoding {
	switch {
	case scalar.Kind != spirv.KindFloat:
		return Unsigned
	case scalar.BFloat:
		return BFloat
	}
	return Float
}

// part returns the position and count of the scalars that literal indices pick in a value.
func (c *compiler) part(typ spirv.ID, indices []uint32) (first, count int64) {
	s := c.shapeOf(shapeKey{typ: typ})
	for _, index := range indices {
		if s.elem == nil {
			first, s = first+s.offsets[index], s.members[index]
			continue
		}
		if int64(index) >= s.count {
			fail(fmt.Errorf("%v has index %d, but the length is %d after specialization", c.inst.Op, index, s.count))
		}
		c.matrixElements = c.matrixElements || s.typ.Kind == spirv.KindCooperativeMatrix
		first, s = first+int64(index)*s.stride, s.elem
	}
	return first, s.scalars
}
