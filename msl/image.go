package msl

import "github.com/spv2metal/spv2metal/spirv"

// imageAccess is the operands of one instruction that reads or writes an image. An absent operand is 0.
type imageAccess struct {
	spirv.Image
	image, coordinate         spirv.ID
	texel                     *spirv.Type // of the texture's components
	dimensions                uint32      // components of the coordinate before the layer
	op                        spirv.Op    // as if it were not sparse
	depth, projective, sparse bool

	reference, component      spirv.ID
	bias, lod, minLod, sample spirv.ID
	dx, dy                    spirv.ID
	offset, offsets           spirv.ID
}

func (t *translator) newAccess(image, coordinate spirv.ID) imageAccess {
	typ := t.handleTypeOf(image)
	a := imageAccess{Image: typ.Image, image: image, coordinate: coordinate, texel: t.texelType(typ), dimensions: 2}
	a.depth = t.imageIs(image, traitCompared)
	switch a.Dim {
	case spirv.Dim1D, spirv.DimBuffer:
		a.dimensions = 1
	case spirv.Dim3D, spirv.DimCube:
		a.dimensions = 3
	}
	return a
}

func isProjective(op spirv.Op) bool {
	return spirv.OpImageSampleProjImplicitLod <= op && op <= spirv.OpImageSampleProjDrefExplicitLod
}

func isComparison(op spirv.Op) bool {
	switch op {
	case spirv.OpImageSampleDrefImplicitLod, spirv.OpImageSampleDrefExplicitLod, spirv.OpImageSampleProjDrefImplicitLod,
		spirv.OpImageSampleProjDrefExplicitLod, spirv.OpImageDrefGather:
		return true
	}
	return false
}

func isQuery(op spirv.Op) bool {
	return spirv.OpImageQuerySizeLod <= op && op <= spirv.OpImageQuerySamples
}

// denseOp returns the instruction that reads as a sparse one does, or op itself.
func denseOp(op spirv.Op) spirv.Op {
	switch {
	case spirv.OpImageSparseSampleImplicitLod <= op && op <= spirv.OpImageSparseDrefGather:
		return op - spirv.OpImageSparseSampleImplicitLod + spirv.OpImageSampleImplicitLod
	case op == spirv.OpImageSparseRead:
		return spirv.OpImageRead
	}
	return op
}

func (t *translator) decodeAccess(declared spirv.Op, args []uint32) imageAccess {
	a, rest, op := t.newAccess(args[0], args[1]), args[2:], denseOp(declared)
	a.op, a.sparse, a.projective = op, op != declared, isProjective(op)
	switch {
	case isComparison(op):
		a.reference, rest = rest[0], rest[1:]
	case op == spirv.OpImageGather:
		a.component, rest = rest[0], rest[1:]
	case op == spirv.OpImageWrite:
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return a
	}
	mask, rest := spirv.ImageOperands(rest[0]), rest[1:]
	take := func(bit spirv.ImageOperands, into *spirv.ID) {
		if mask&bit != 0 {
			*into, rest = rest[0], rest[1:]
		}
	}
	var scope spirv.ID
	take(spirv.ImageOperandsBias, &a.bias)
	take(spirv.ImageOperandsLod, &a.lod)
	take(spirv.ImageOperandsGrad, &a.dx)
	take(spirv.ImageOperandsGrad, &a.dy)
	take(spirv.ImageOperandsConstOffset, &a.offset)
	take(spirv.ImageOperandsOffset, &a.offset)
	take(spirv.ImageOperandsConstOffsets, &a.offsets)
	take(spirv.ImageOperandsSample, &a.sample)
	take(spirv.ImageOperandsMinLod, &a.minLod)
	take(spirv.ImageOperandsMakeTexelAvailable, &scope)
	take(spirv.ImageOperandsMakeTexelVisible, &scope)
	take(spirv.ImageOperandsOffsets, &a.offsets)
	if scope != 0 && t.isDeviceScope(scope) {
		t.markImage(a.image, traitCoherent)
		t.hasCoherentImage = true
	}
	return a
}

func (t *translator) scanImage(inst *spirv.Inst, args []uint32) {
	if isQuery(inst.Op) {
		return
	}
	switch a := t.decodeAccess(inst.Op, args); {
	case a.reference != 0:
		t.markImage(a.image, traitCompared|traitComparedItself)
	case a.component != 0:
		t.markSizing(a.component)
	case inst.Op == spirv.OpImageWrite:
		t.markImage(a.image, traitTexelWritten)
	case a.Dim == spirv.DimSubpassData:
		if !t.options.FramebufferFetch {
			t.need(t.builtInGlobal(spirv.BuiltInFragCoord))
		}
		if !t.options.FramebufferFetch && t.options.Multiview {
			t.need(t.builtInGlobal(spirv.BuiltInLayer))
		}
	case a.op == spirv.OpImageRead:
		t.markImage(a.image, traitTexelRead)
	}
}

// imageRepeatsOperands reports whether the coordinate is taken apart, or the texture is mentioned twice.
func (t *translator) imageRepeatsOperands(inst *spirv.Inst, args []uint32) bool {
	if isQuery(inst.Op) {
		return false
	}
	a := t.decodeAccess(inst.Op, args)
	isTexel := a.op == spirv.OpImageRead || inst.Op == spirv.OpImageWrite
	return a.Arrayed || a.projective || a.offsets != 0 || a.dimensions == 1 && a.offset != 0 || isTexel && a.Dim == spirv.DimCube ||
		a.op == spirv.OpImageRead && t.imageIs(a.image, traitTexelWritten) && t.values[a.image].hops > 1
}

func (t *translator) imageStatement(inst *spirv.Inst, args []uint32) {
	if inst.Op == spirv.OpImageWrite {
		t.writeTexel(args)
		return
	}
	if t.imageIs(args[0], traitTexelWritten) {
		t.begin()
		t.helper("fence")
		t.char('(')
		t.texture(args[0])
		t.char(')')
		t.end()
	}
	if inst.Op != spirv.OpImageRead {
		t.readSparse(inst, args)
		return
	}
	t.beginResult(inst.Result)
	t.image(inst, args)
	t.end()
}

// readSparse prints a read that also says whether its texels are resident. Our residency code is 1 if they are.
func (t *translator) readSparse(inst *spirv.Inst, args []uint32) {
	t.require(since{Version23, Version22}, "a sparse read")
	a, typ := t.decodeAccess(inst.Op, args), t.m.Type(inst.Type)
	if a.offsets != 0 || a.dimensions == 1 || a.depth && a.component != 0 && !t.isZero(a.component) {
		t.refuse("Metal has no sparse form of this read")
	}
	t.begin()
	t.around("auto _texel", inst.Result, " = ")
	t.readTexels(&a)
	t.end()
	t.beginResult(inst.Result)
	closing := t.beginConstruct(typ)
	t.typeName(t.partType(typ, 0))
	t.around("(_texel", inst.Result, ".resident()), ")
	t.convertTexel(&a, t.partType(typ, 1), func() { t.around("_texel", inst.Result, ".value()") })
	t.char(closing)
	t.end()
}

// method prints the name of a texture's member function.
func (t *translator) method(a *imageAccess, method string) {
	t.texture(a.image)
	t.char('.')
	if a.sparse {
		t.print("sparse_")
	}
	t.print(method)
}

// image prints an instruction that reads or queries an image.
func (t *translator) image(inst *spirv.Inst, args []uint32) {
	typ := t.m.Type(inst.Type)
	if isQuery(inst.Op) {
		t.queryImage(inst.Op, typ, args)
		return
	}
	a := t.decodeAccess(inst.Op, args)
	t.convertTexel(&a, typ, func() { t.readTexels(&a) })
}

func (t *translator) readTexels(a *imageAccess) {
	switch a.op {
	case spirv.OpImageGather, spirv.OpImageDrefGather:
		t.gatherTexels(a)
	case spirv.OpImageFetch, spirv.OpImageRead:
		t.readTexel(a)
	default:
		t.sampleTexels(a)
	}
}

// convertTexel turns what Metal reads into the instruction's type.
func (t *translator) convertTexel(a *imageAccess, typ *spirv.Type, texel func()) {
	// A depth texture yields one float where Vulkan has four components.
	widens := a.depth && a.reference == 0 && a.op != spirv.OpImageGather
	converts := typ.Scalar != a.texel.Scalar || typ.Width != a.texel.Width || typ.Signed != a.texel.Signed
	if converts {
		t.typeName(typ)
	}
	t.openParen(converts)
	if widens {
		t.print("float4(")
	}
	texel()
	if widens {
		t.print(", 0.0f, 0.0f, 1.0f)")
	}
	if typ.Count < 4 && a.reference == 0 {
		t.prints(".", componentNames[:typ.Count])
	}
	t.closeParen(converts)
}

// components prints count components of a vector, from first on.
func (t *translator) components(id spirv.ID, first, count uint32, context precedence) {
	if t.m.Type(id).Count == count {
		t.expr(id, context)
		return
	}
	t.expr(id, precPostfix)
	t.prints(".", componentNames[first:first+count])
}

// componentsAs prints the same, converted to a scalar type.
func (t *translator) componentsAs(scalar string, id spirv.ID, first, count uint32, context precedence) {
	if typ := t.m.Type(id); typ.Count == count {
		t.converted(id, scalar, context)
	} else if t.scalarName(typ) == scalar {
		t.components(id, first, count, context)
	} else {
		t.vectorName(scalar, count)
		t.char('(')
		t.components(id, first, count, precAny)
		t.char(')')
	}
}

// texelCoordinates prints the integer arguments that name a texel, up to its layer.
func (t *translator) texelCoordinates(a *imageAccess) {
	if a.Dim == spirv.DimSubpassData {
		t.print("uint2(")
		t.printBuiltIn(spirv.BuiltInFragCoord)
		t.print(".xy)")
		if t.options.Multiview {
			t.print(", ")
			t.printBuiltIn(spirv.BuiltInLayer)
		}
		return
	}
	count := a.dimensions
	if a.Dim == spirv.DimCube {
		t.require(since{Version11, Version20}, "reading or writing a cube texture")
		count = 2
	}
	if t.options.BoundsChecks && count == 1 && a.lod != 0 {
		t.converted(a.lod, "uint", precShift) // Metal takes no level here, and any but the first is out of range
		t.print(" != 0u ? ~0u : ")
	}
	t.componentsAs("uint", a.coordinate, 0, count, precAdditive)
	if a.offset != 0 {
		t.print(" + ")
		t.componentsAs("uint", a.offset, 0, count, precMultiplicative)
	}
	layer := func(after string) {
		t.print(", ")
		t.componentsAs("uint", a.coordinate, count, 1, precMultiplicative)
		t.print(after)
	}
	switch {
	case a.Dim == spirv.DimCube && a.Arrayed:
		layer(" % 6u")
		layer(" / 6u")
	case a.Dim == spirv.DimCube || a.Arrayed:
		layer("")
	}
}

// levelOrSample prints the last argument of read and write. A 1D texture has only one level.
func (t *translator) levelOrSample(a *imageAccess) {
	if a.texel.Width == 64 && (a.Dim == spirv.DimCube || a.Multisampled) {
		t.refuse("Metal cannot read or write a cube or multisampled texture of 64-bit integers")
	}
	if id := max(a.sample, a.lod); id != 0 && a.dimensions > 1 {
		t.print(", ")
		t.converted(id, "uint", precAny)
	}
	t.char(')')
}

func (t *translator) readTexel(a *imageAccess) {
	if t.isFetched(a.Image) {
		t.texture(a.image)
		if a.Multisampled {
			t.refuse("framebuffer fetch cannot read a chosen sample")
		}
		return
	}
	t.method(a, "read(")
	t.texelCoordinates(a)
	t.levelOrSample(a)
}

func (t *translator) writeTexel(args []uint32) {
	a := t.decodeAccess(spirv.OpImageWrite, args)
	if a.lod != 0 {
		t.require(since{Version23, Version12}, "writing to a chosen level")
	}
	t.begin()
	t.guardWrite()
	t.texture(a.image)
	t.print(".write(")
	scalar, count := t.scalarName(a.texel), t.m.Type(args[2]).Count
	if count < 4 {
		t.prints(scalar, "4(")
	}
	t.converted(args[2], scalar, precAny)
	for range 4 - count {
		t.print(", ")
		t.zero(a.texel)
	}
	t.closeParen(count < 4)
	t.print(", ")
	t.texelCoordinates(&a)
	t.levelOrSample(&a)
	t.end()
}
