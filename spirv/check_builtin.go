package spirv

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

// checkBuiltInID checks a BuiltIn decoration that is not on a member.
func (p *parser) checkBuiltInID(builtIn BuiltIn, id ID) {
	p.expect(id, sortValue)
	switch t, op := p.Type(id), p.Def(id).Op; {
	case builtIn == BuiltInWorkgroupSize && opTable[op].class == classConstant:
		p.checkBuiltIn(builtIn, t.ID)
	case op == OpVariable && t.Kind == KindPointer && (t.Storage == StorageClassInput || t.Storage == StorageClassOutput):
		p.checkBuiltIn(builtIn, t.Elem)
	case op != OpUntypedVariableKHR:
		panic(p.errorf("the built-in %v must be an input or output variable", builtIn))
	}
}

func (p *parser) checkBuiltIn(builtIn BuiltIn, id ID) {
	w, isArray := builtInType(builtIn)
	if w == 0 {
		return
	}
	t, extra := p.Type(id), 0
	switch builtIn {
	case BuiltInTessLevelOuter:
		p.wantArray(id, 4, w)
	case BuiltInTessLevelInner:
		p.wantArray(id, 2, w)
	}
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
