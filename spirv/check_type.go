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
	case KindStruct:
		for i := range t.Members {
			if builtIn, ok := p.MemberDecoration(&t.Members[i], DecorationBuiltIn); ok {
				p.checkBuiltIn(BuiltIn(builtIn), t.Members[i].Type)
			}
		}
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

// builtInType returns the type that Vulkan gives a built-in or, for an array, its elements.
func builtInType(builtIn BuiltIn) (w want, isArray bool) {
	switch builtIn {
	case BuiltInPosition, BuiltInFragCoord:
		return isFloat | isVector4 | is32, false
	case BuiltInTessCoord, BuiltInBaryCoordKHR, BuiltInBaryCoordNoPerspKHR:
		return point, false
	case BuiltInPointCoord, BuiltInSamplePosition:
		return isFloat | isVector2 | is32, false
	case BuiltInPointSize, BuiltInFragDepth:
		return aFloat32, false
	case BuiltInClipDistance, BuiltInCullDistance, BuiltInTessLevelOuter, BuiltInTessLevelInner:
		return aFloat32, true
	case BuiltInFrontFacing, BuiltInHelperInvocation, BuiltInFullyCoveredEXT, BuiltInCullPrimitiveEXT:
		return aBool, false
	case BuiltInNumWorkgroups, BuiltInWorkgroupSize, BuiltInWorkgroupId, BuiltInLocalInvocationId, BuiltInGlobalInvocationId:
		return isInt | isVector3 | is32, false
	case BuiltInSubgroupEqMask, BuiltInSubgroupGeMask, BuiltInSubgroupGtMask, BuiltInSubgroupLeMask, BuiltInSubgroupLtMask:
		return ballot, false
	case BuiltInFragSizeEXT:
		return isInt | isVector2 | is32, false
	case BuiltInVertexId, BuiltInInstanceId, BuiltInVertexIndex, BuiltInInstanceIndex, BuiltInBaseVertex, BuiltInBaseInstance,
		BuiltInDrawIndex, BuiltInPrimitiveId, BuiltInInvocationId, BuiltInLayer, BuiltInViewportIndex, BuiltInPatchVertices,
		BuiltInSampleId, BuiltInLocalInvocationIndex, BuiltInSubgroupSize, BuiltInNumSubgroups, BuiltInSubgroupId,
		BuiltInSubgroupLocalInvocationId, BuiltInDeviceIndex, BuiltInViewIndex, BuiltInPrimitiveShadingRateKHR,
		BuiltInShadingRateKHR, BuiltInFragInvocationCountEXT:
		return anInt32, false
	case BuiltInFragStencilRefEXT:
		return anInt, false
	case BuiltInSampleMask, BuiltInPrimitivePointIndicesEXT:
		return anInt32, true
	case BuiltInPrimitiveLineIndicesEXT:
		return isInt | isVector2 | is32, true
	case BuiltInPrimitiveTriangleIndicesEXT:
		return isInt | isVector3 | is32, true
	}
	return 0, false
}

func (p *parser) checkBuiltIn(builtIn BuiltIn, id ID) {
	w, isArray := builtInType(builtIn)
	if w == 0 {
		return
	}
	t, extra := p.Type(id), 0
	for ; t.Kind == KindArray; t = p.Type(t.Elem) {
		extra++
	}
	what := "the"
	if isArray {
		what = "an array element of the"
		extra--
	}
	if extra < 0 || extra > 1 || extra == 1 && !p.mayBeArrayed(builtIn) || !p.shapeOf(t.ID).is(w) {
		panic(p.errorf("%s built-in %v must %v", what, builtIn, w))
	}
}

// mayBeArrayed reports whether a stage of the module has one of these for each vertex or primitive.
func (p *parser) mayBeArrayed(builtIn BuiltIn) bool {
	switch builtIn {
	case BuiltInPosition, BuiltInPointSize, BuiltInClipDistance, BuiltInCullDistance, BuiltInPrimitiveId, BuiltInLayer,
		BuiltInViewportIndex, BuiltInCullPrimitiveEXT, BuiltInPrimitiveShadingRateKHR:
		for i := range p.EntryPoints {
			if model := p.EntryPoints[i].Model; model != ExecutionModelVertex && model != ExecutionModelFragment && model != ExecutionModelGLCompute {
				return true
			}
		}
	}
	return false
}
