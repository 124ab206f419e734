package spirv

// decodeType declares a type, from parts that are declared already.
func (p *parser) decodeType(words []uint32, info *opInfo) {
	id, args := words[info.head-1], words[info.head:]
	index := len(p.Types)
	p.Types = p.Types[:index+1]
	t := &p.Types[index]
	t.ID, t.Index = id, uint32(index)
	var values uint32
	switch Op(words[0]) {
	case OpTypeVoid:
		t.Kind = KindVoid
	case OpTypeBool:
		t.Kind, t.Scalar, t.Count = KindBool, KindBool, 1
	case OpTypeInt:
		p.require(args[0] == 8 || args[0] == 16 || args[0] == 32 || args[0] == 64, "an integer has 8, 16, 32 or 64 bits")
		p.require(args[1] <= 1, "signedness is 0 or 1")
		t.Kind, t.Scalar, t.Count, t.Width, t.Signed = KindInt, KindInt, 1, uint8(args[0]), args[1] == 1
	case OpTypeFloat:
		p.decodeFloat(t, args)
	case OpTypeVector:
		component := p.typeNamed(args[0])
		p.require(component.isScalar() || component.Kind == KindOther, "a vector's components must be scalars")
		p.require(args[1] >= 2 && args[1] <= 4, "a vector has 2, 3 or 4 components")
		t.madeOf(KindVector, component, args[1])
	case OpTypeMatrix:
		column := p.typeNamed(args[0])
		p.require(column.Kind == KindVector && column.Scalar == KindFloat, "a matrix's columns must be vectors of floats")
		p.require(args[1] >= 2 && args[1] <= 4, "a matrix has 2, 3 or 4 columns")
		t.madeOf(KindMatrix, column, args[1])
	case OpTypeCooperativeMatrixKHR:
		component := p.typeNamed(args[0])
		p.require(component.isNumber() || component.Kind == KindOther, "a cooperative matrix's components must be numbers")
		for _, operand := range args[1:] {
			p.sizeConstant(operand)
		}
		t.madeOf(KindCooperativeMatrix, component, 0)
		values = 0b11110
	case OpTypeArray:
		p.sizeConstant(args[1])
		t.Kind, t.Elem, t.Length = KindArray, p.dataType(args[0]), args[1]
		values = 0b10
	case OpTypeRuntimeArray:
		t.Kind, t.Elem = KindRuntimeArray, p.dataType(args[0])
	case OpTypeStruct:
		t.Kind, t.Members, p.members = KindStruct, p.members[:len(args):len(args)], p.members[len(args):]
		for i, member := range args {
			t.Members[i].Type = p.dataType(member)
		}
	case OpTypePointer:
		t.Kind, t.Storage, t.Elem = KindPointer, StorageClass(p.enum(operandStorageClass, args[0])), p.partType(args[1])
	case OpTypeFunction:
		t.Kind, t.Elem = KindFunction, p.partType(args[0])
		for _, parameter := range args[1:] {
			p.dataType(parameter)
		}
	case OpTypeImage:
		p.decodeImage(t, args)
	case OpTypeSampler:
		t.Kind = KindSampler
	case OpTypeSampledImage:
		image := p.typeNamed(args[0])
		p.require(image.Kind == KindImage, "a sampled image must be made of an image")
		t.Kind, t.Elem, t.Image = KindSampledImage, image.ID, image.Image
	case OpTypeAccelerationStructureKHR:
		t.Kind = KindAccelerationStructure
	case OpTypeRayQueryKHR:
		t.Kind = KindRayQuery
	}
	p.measure(t)
	if p.sorts[id] == sortForward {
		// A cycle of types then always passes through a struct, which has a name.
		p.require(t.Kind == KindOther || t.Kind == KindPointer && p.typeNamed(t.Elem).Kind == KindStruct, "a forward pointer must point to a struct")
		p.sorts[id] = sortUndefined
	}
	p.record(info, sortType)
	p.ids[id].typ = t.Index
	p.Def(id).where |= values
}

func (t *Type) isScalar() bool { return t.Kind == KindBool || t.isNumber() }
func (t *Type) isNumber() bool { return t.Kind == KindInt || t.Kind == KindFloat }

func (t *Type) madeOf(kind Kind, part *Type, count uint32) {
	t.Elem = part.ID
	if part.Kind != KindOther {
		t.Kind, t.Count = kind, count
		t.Scalar, t.Width, t.Signed, t.BFloat = part.Scalar, part.Width, part.Signed, part.BFloat
	}
}

func (p *parser) decodeFloat(t *Type, args []uint32) {
	if len(args) > 1 {
		if FPEncoding(p.enum(operandFPEncoding, args[1])) != FPEncodingBFloat16KHR {
			return // the 8-bit floats are KindOther
		}
		p.require(args[0] == 16, "a bfloat has 16 bits")
		t.BFloat = true
	}
	p.require(args[0] == 16 || args[0] == 32 || args[0] == 64, "a float has 16, 32 or 64 bits")
	t.Kind, t.Scalar, t.Count, t.Width = KindFloat, KindFloat, 1, uint8(args[0])
}

func (p *parser) decodeImage(t *Type, args []uint32) {
	p.require(p.typeNamed(args[0]).isNumber(), "an image's sampled type must be an integer or a float")
	p.require(args[2] <= 2 && args[3] <= 1 && args[4] <= 1 && args[5] <= 2, "Depth, Arrayed, MS or Sampled is out of range")
	p.require(args[3] == 0 || Dim(args[1]) != Dim3D && Dim(args[1]) != DimBuffer, "3D and buffer images cannot be arrayed")
	t.Kind, t.Elem = KindImage, args[0]
	t.Image = Image{
		Dim:    Dim(p.enum(operandDim, args[1])),
		Format: ImageFormat(p.enum(operandImageFormat, args[6])),
		Depth:  uint8(args[2]), Arrayed: args[3] == 1, Multisampled: args[4] == 1, Sampled: uint8(args[5]),
	}
}

// partType checks an id that names a type, or a pointer type that is still to come.
func (p *parser) partType(id ID) ID {
	if p.sortOf(id) != sortForward {
		p.require(p.typeNamed(id).Kind != KindFunction, "a function type cannot be part of another type")
	}
	return id
}

// dataType is partType for a type that must have values.
func (p *parser) dataType(id ID) ID {
	p.require(p.sortOf(id) != sortType || p.Type(id).Kind != KindVoid, "void has no values")
	return p.partType(id)
}

// sizeConstant checks an operand of a type that must be an integer constant or specialization constant.
func (p *parser) sizeConstant(id ID) {
	p.expect(id, sortValue)
	if p.Type(id).Kind != KindInt || opTable[p.Def(id).Op].class != classConstant {
		panic(p.errorf("%%%d must be an integer constant", id))
	}
}
