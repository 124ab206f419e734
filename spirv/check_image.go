package spirv

// access describes an instruction that reads or writes texels.
type access uint16

const (
	implicit access = 1 << iota
	explicit
	gather
	fetch
	read
	write
	compare
	project
	sparse

	withSampler = implicit | explicit | gather
)

func accessOf(op Op) access {
	// The sparse forms of sampling follow the order of the plain ones.
	sampling := [...]access{
		implicit, explicit, implicit | compare, explicit | compare, implicit | project, explicit | project,
		implicit | project | compare, explicit | project | compare, fetch, gather, gather | compare, read, write,
	}
	switch {
	case op == OpImageSparseRead:
		return read | sparse
	case op >= OpImageSparseSampleImplicitLod:
		return sampling[op-OpImageSparseSampleImplicitLod] | sparse
	}
	return sampling[op-OpImageSampleImplicitLod]
}

// axes returns how many coordinates address a texel of one layer, and how many more choose the layer.
func (image Image) axes() (plane, layer uint32) {
	if image.Arrayed {
		layer = 1
	}
	switch image.Dim {
	case Dim1D, DimBuffer:
		return 1, layer
	case Dim3D, DimCube:
		return 3, layer
	}
	return 2, layer
}

func (image Image) hasLevels() bool { return image.Dim <= DimCube && !image.Multisampled }

// imageType returns the image type of a value that must be of that kind, an image or a sampled image.
func (p *parser) imageType(id ID, kind Kind) *Type {
	t := p.Type(id)
	switch {
	case t.Kind != kind && kind == KindImage:
		panic(p.errorf("%s must be an image", p.describe(id)))
	case t.Kind != kind:
		panic(p.errorf("%s must be a sampled image", p.describe(id)))
	case kind == KindSampledImage:
		return p.Type(t.Elem)
	}
	return t
}

func (p *parser) wantCoordinate(id ID, w want, count uint32) {
	p.want(id, w)
	if p.Type(id).Count < count {
		panic(p.errorf("%s must have at least %d components", p.describe(id), count))
	}
}

func (p *parser) checkImageAccess(inst *Inst, args []uint32) {
	a, kind, coordinate := accessOf(inst.Op), KindImage, ints
	if a&withSampler != 0 {
		kind, coordinate = KindSampledImage, floats
	}
	t := p.imageType(args[0], kind)
	image := t.Image
	plane, layer := image.axes()
	switch {
	case a&withSampler != 0:
		p.require(!image.Multisampled && image.Dim <= DimRect, "the image cannot be sampled")
		p.require(a&gather == 0 || image.Dim != Dim1D && image.Dim != Dim3D, "only 2D and cube images can be gathered")
		p.require(a&compare == 0 || image.Dim != Dim3D, "a 3D image cannot be compared")
		p.require(a&project == 0 || image.Dim != DimCube && !image.Arrayed, "cube and array images cannot be projected")
		if a&project != 0 {
			layer = 1
		}
	case a&fetch != 0:
		p.require(image.Sampled != 2 && image.Dim != DimCube, "storage and cube images cannot be fetched from")
	default:
		p.require(image.Sampled != 1, "only a storage image can be read or written")
		p.require(a&write == 0 || image.Dim != DimSubpassData, "an input attachment cannot be written")
		if image.Dim == DimCube {
			layer = 0 // the face's coordinate counts layers too
		}
	}
	p.wantCoordinate(args[1], coordinate, plane+layer)
	switch {
	case a&compare != 0:
		p.want(args[2], aFloat)
	case a&gather != 0:
		p.want(args[2], anInt32)
	}
	p.checkTexel(inst, args, a, p.Type(t.Elem))
	p.checkImageOperands(a, image, args[opTable[inst.Op].ids:])
}

func (p *parser) checkTexel(inst *Inst, args []uint32, a access, sampled *Type) {
	texel, w := inst.Type, isInt
	if sampled.Kind == KindFloat {
		w = isFloat
	}
	switch {
	case a&write != 0:
		texel = args[2]
	case a&sparse != 0:
		members := p.pair(texel)
		p.want(members[0].Type, anInt)
		texel = members[1].Type
	}
	switch {
	case a&(read|write) != 0:
		w |= isLanes
	case a&(compare|gather) == compare:
		w |= isScalar
	default:
		w |= isVector4
	}
	p.want(texel, w)
}

// checkImageOperands takes the mask, if there is one, and the ids after it, which the grammar has counted.
func (p *parser) checkImageOperands(a access, image Image, args []uint32) {
	var mask ImageOperands
	if len(args) > 0 {
		mask, args = ImageOperands(args[0]), args[1:]
	}
	lod := mask & (ImageOperandsLod | ImageOperandsGrad)
	p.require(a&explicit == 0 || lod == ImageOperandsLod || lod == ImageOperandsGrad, "an explicit level needs one of Lod and Grad")
	p.require(mask&ImageOperandsSample != 0 == image.Multisampled, "Sample must be given exactly for multisampled images")
	offsets := mask & (ImageOperandsConstOffset | ImageOperandsOffset | ImageOperandsConstOffsets | ImageOperandsOffsets)
	p.require(offsets&(offsets-1) == 0, "there are two kinds of offset")
	plane, _ := image.axes()
	for ; mask != 0; mask &= mask - 1 {
		bit, allowed, count := mask&-mask, true, 1
		switch bit {
		case ImageOperandsBias:
			allowed = a&(implicit|gather) != 0
			p.want(args[0], aFloat)
		case ImageOperandsMinLod:
			allowed = a&(implicit|gather) != 0 || lod == ImageOperandsGrad
			p.want(args[0], aFloat)
		case ImageOperandsLod:
			allowed = a&implicit == 0
			if a&withSampler != 0 {
				p.want(args[0], aFloat)
			} else {
				p.want(args[0], anInt)
			}
		case ImageOperandsGrad:
			allowed, count = a&explicit != 0, 2
			p.want(args[0], isFloat|withCount(plane))
			p.want(args[1], isFloat|withCount(plane))
		case ImageOperandsConstOffset, ImageOperandsOffset:
			allowed = image.Dim != DimCube
			p.want(args[0], isInt|withCount(plane))
		case ImageOperandsConstOffsets, ImageOperandsOffsets:
			allowed = a&gather != 0 && image.Dim != DimCube
			p.wantArray(args[0], 4, isInt|isVector2)
		case ImageOperandsSample, ImageOperandsMakeTexelAvailable, ImageOperandsMakeTexelVisible:
			p.want(args[0], anInt)
		default:
			count = 0
		}
		if !allowed {
			panic(p.errorf("the image operand %v does not apply here", bit))
		}
		if bit == ImageOperandsConstOffset || bit == ImageOperandsConstOffsets {
			p.wantConstant(args[0])
		}
		args = args[count:]
	}
}

func (p *parser) wantArray(id ID, length uint64, element want) {
	t := p.Type(id)
	if t.Kind == KindArray {
		if have, _ := p.Literal(t.Length); have == length {
			p.want(t.Elem, element)
			return
		}
	}
	panic(p.errorf("%s must be an array of %d", p.describe(id), length))
}

func (p *parser) checkSampledImage(inst *Inst, args []uint32) {
	p.wantSameImage(p.imageType(args[0], KindImage), p.imageType(inst.Type, KindSampledImage))
	p.require(p.Type(args[1]).Kind == KindSampler, "the second operand must be a sampler")
}

func (p *parser) checkImage(inst *Inst, args []uint32) {
	p.wantSameImage(p.imageType(inst.Type, KindImage), p.imageType(args[0], KindSampledImage))
}

// wantSameImage lets the types differ in Depth, as the specification does for OpSampledImage.
func (p *parser) wantSameImage(a, b *Type) {
	image := a.Image
	image.Depth = b.Image.Depth
	if image != b.Image || p.shapeOf(a.Elem) != p.shapeOf(b.Elem) {
		panic(wrongType{a.ID, b.ID})
	}
}

func (p *parser) checkTexelPointer(inst *Inst, args []uint32) {
	t := p.imageType(p.pointee(args[0]), KindImage)
	p.require(p.Type(inst.Type).Storage == StorageClassImage, "the result must have the Image storage class")
	p.require(t.Image.Sampled != 1 && t.Image.Dim != DimSubpassData, "only a storage image has texel pointers")
	if texel := p.pointee(inst.Type); p.Type(texel).Kind != KindVector { // vectors of halves have atomics of their own
		p.wantType(texel, t.Elem)
	}
	plane, layer := t.Image.axes()
	p.wantCoordinate(args[1], ints, min(plane+layer, 3))
}

func (p *parser) checkImageSize(inst *Inst, args []uint32) {
	image := p.imageType(args[0], KindImage).Image
	plane, layer := image.axes()
	if image.Dim == DimCube {
		plane = 2
	}
	p.want(inst.Type, withCount(plane+layer))
	p.require(inst.Op == OpImageQuerySize || image.hasLevels(), "the image has no levels")
}

func (p *parser) checkImageCount(inst *Inst, args []uint32) {
	image := p.imageType(args[0], KindImage).Image
	if inst.Op == OpImageQuerySamples {
		p.require(image.Multisampled, "the image is not multisampled")
	} else {
		p.require(image.hasLevels(), "the image has no levels")
	}
}

func (p *parser) checkQueryLod(_ *Inst, args []uint32) {
	image := p.imageType(args[0], KindSampledImage).Image
	p.require(image.hasLevels(), "the image has no levels")
	plane, _ := image.axes()
	p.wantCoordinate(args[1], floats, plane)
}
