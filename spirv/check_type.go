package spirv

import "math"

// checkType checks what decodeType could not: whatever depends on decorations or on the values of constants.
func (p *parser) checkType(t *Type) {
	switch t.Kind {
	case KindArray:
		if length, ok := p.Literal(t.Length); ok {
			size := p.Type(t.Length)
			p.require(length > 0 && length <= math.MaxUint32 && (!size.Signed || length>>(size.Width-1) == 0),
				"an array's length must be from 1 to 4294967295")
		}
		fallthrough
	case KindRuntimeArray:
		p.require(p.Type(t.Elem).Kind != KindRuntimeArray, "an array's element cannot be a runtime array")
	case KindPointer:
		if t.Storage == StorageClassPhysicalStorageBuffer {
			p.checkLayout(p.Type(t.Elem))
		}
	case KindCooperativeMatrix:
		args := p.Args(p.Def(t.ID))
		for _, id := range args[2:4] {
			size, ok := p.Literal(id)
			p.require(!ok || size > 0, "a cooperative matrix must have rows and columns")
		}
		use, _ := p.Literal(args[4])
		p.require(use <= uint64(CooperativeMatrixUseMatrixAccumulatorKHR), "the use is not A, B or Accumulator")
	}
}

// checkLayout checks that decorations place every scalar of a type, at a multiple of its size. It returns the size
// of the largest. Whether parts overlap depends on specialization, so that is left to whoever lays them out.
func (p *parser) checkLayout(t *Type) uint32 {
	facts := &p.facts[t.Index]
	if facts.alignment != 0 {
		return uint32(facts.alignment)
	}
	alignment := uint32(1)
	switch {
	case t.Kind == KindPointer:
		p.wantAddress(t)
		alignment = 8
	case t.Kind == KindArray, t.Kind == KindRuntimeArray:
		alignment = p.checkLayout(p.Type(t.Elem))
		p.require(p.shapeOf(t.Elem)&traitUnsized == 0, "an array in a buffer cannot hold runtime arrays")
		if t.Stride == 0 || t.Stride&(alignment-1) != 0 {
			panic(p.errorf("the array %%%d needs an ArrayStride that is a multiple of %d", t.ID, alignment))
		}
	case t.Kind == KindStruct:
		for i := range t.Members {
			alignment = max(alignment, p.checkMemberLayout(t, i))
		}
	case t.Width != 0 && t.Kind != KindCooperativeMatrix:
		alignment = uint32(t.Width / 8)
	case t.Kind != KindOther:
		panic(p.errorf("%s cannot be in a buffer", p.describe(t.ID)))
	}
	facts.alignment = uint8(alignment)
	return alignment
}

func (p *parser) checkMemberLayout(t *Type, index int) uint32 {
	member := &t.Members[index]
	alignment := p.checkLayout(p.Type(member.Type))
	if !member.HasOffset || member.Offset&(alignment-1) != 0 {
		panic(p.errorf("member %d of %%%d needs an Offset that is a multiple of %d", index, t.ID, alignment))
	}
	if p.innermost(member.Type).Kind == KindMatrix && (member.MatrixStride == 0 || member.MatrixStride&(alignment-1) != 0) {
		panic(p.errorf("member %d of %%%d needs a MatrixStride that is a multiple of %d", index, t.ID, alignment))
	}
	return alignment
}
