package msl

import "github.com/spv2metal/spv2metal/spirv"

// Metal tessellates in three passes that meet in buffers: the vertex shader as a kernel, the control shader as a
// kernel with one threadgroup for each patch, and the evaluation shader as a post-tessellation vertex function.
// docs/tessellation.md says how a host drives them.

func (t *translator) feedsTessellation(e *entry) bool {
	return e.info.Stage == Vertex && t.options.VertexForTessellation
}

func isTessellation(stage Stage) bool {
	return stage == TessellationControl || stage == TessellationEvaluation
}

func (t *translator) planTessellation(e *entry) {
	info := e.info
	if !isTessellation(info.Stage) && !t.feedsTessellation(e) {
		return
	}
	previous := t.previousStage(info.Stage)
	t.reflectTessellationModes(e, previous)
	switch info.Stage {
	case Vertex:
		if bits := t.options.IndexBits; bits == 16 || bits == 32 {
			info.hide(HiddenIndices)
		} else if bits != 0 {
			t.rejectOptions("an index has 16 or 32 bits, not %d", bits)
		}
	case TessellationControl:
		if info.Tessellation.ControlPoints == 0 {
			t.refuse("a control shader needs the execution mode OutputVertices")
		}
		info.Threadgroup = [3]Dimension{{Size: info.Tessellation.ControlPoints}, {Size: 1}, {Size: 1}}
		info.hide(HiddenIndirectParameters)
		info.hide(HiddenTessellationFactors)
	case TessellationEvaluation:
		if info.Tessellation.Domain == "" {
			t.rejectOptions("the evaluation shader does not say whether its domain is a triangle or a quad, so an option must")
		}
		info.hide(HiddenIndirectParameters)
	}
	t.eachLevelArray(func(g *global, _ spirv.BuiltIn) {
		info.hide(HiddenTessellationFactors)
		if info.Stage == TessellationControl {
			g.space, g.shape = spaceThreadgroup, t.shapeOf(t.m.Type(g.typ), packPlain, matrixLayout{})
		}
	})
	t.planRecords(e, previous)
}

func isLevel(builtIn spirv.BuiltIn) bool {
	return builtIn == spirv.BuiltInTessLevelOuter || builtIn == spirv.BuiltInTessLevelInner
}

// eachLevelArray visits the tessellation levels that the entry point in hand uses.
func (t *translator) eachLevelArray(visit func(*global, spirv.BuiltIn)) {
	for _, id := range t.globalsOf(t.stage.entry.Function) {
		if g := &t.globals[id]; (g.kind == globalVariable || g.kind == globalMember) && !g.dropped {
			if g.isBuiltIn && isLevel(g.builtIn) {
				visit(g, g.builtIn)
			}
		}
	}
}

// isTessellationMemory reports whether an input or output lives in a hidden buffer, and not in a stage struct.
func (t *translator) isTessellationMemory(g *global) bool {
	e := t.stage.entry
	if g.storage == spirv.StorageClassOutput {
		return e.info.Stage == TessellationControl || t.feedsTessellation(e)
	}
	if !isTessellation(e.info.Stage) {
		return false
	}
	return !g.isBuiltIn || isLevel(g.builtIn) || isRecordBuiltIn(g.builtIn)
}

// bindTessellationLevels copies between the shader's arrays of floats and Metal's factors: for each patch, a half
// for each edge and then one or two for the inside.
func (t *translator) bindTessellationLevels() {
	info := t.stage.entry.info
	if !isTessellation(info.Stage) || !info.hides(HiddenTessellationFactors) {
		return
	}
	isQuad := "spv_indirect_parameters[2] != 0"
	if domain := info.Tessellation.Domain; domain != "" {
		isQuad = [...]string{"false", "true"}[truth(domain == Quad)]
	}
	patch := t.patchIndex()
	if info.Stage == TessellationControl {
		t.epilogueLine(threadgroupBarrier)
	}
	t.eachLevelArray(func(g *global, builtIn spirv.BuiltIn) {
		t.current = *t.m.Def(g.variable)
		if typ := t.m.Type(g.typ); typ.Kind != spirv.KindArray || t.partCount(typ) < 2+2*uint32(truth(builtIn == spirv.BuiltInTessLevelOuter)) {
			t.refuse("the outer levels must be an array of four floats, and the inner ones of two")
		}
		isInner := [...]string{"false", "true"}[truth(builtIn == spirv.BuiltInTessLevelInner)]
		arguments := "(" + t.str(g.name) + ", spv_tessellation_factors, " + patch + ", " + isQuad + ", " + isInner + ");"
		if info.Stage == TessellationControl {
			t.include("store_levels")
			t.epilogueLine("if (", t.str(t.threadIndex()), " == 0) spv_store_levels", arguments)
		} else {
			t.include("load_levels")
			t.holdInVariable(g)
			t.prologueLine("spv_load_levels", arguments)
		}
	})
}

// patchIndex returns the patch's number in the whole draw, which is its place in the buffers.
func (t *translator) patchIndex() string {
	if !t.stage.hasPatchIndex {
		t.stage.hasPatchIndex = true
		use := t.builtInUse(t.builtInRow(spirv.BuiltInPrimitiveId), false)
		t.builtInParameter(spirv.BuiltInPrimitiveId, "uint", t.keep("spv_patch"), use.Attribute)
	}
	return "spv_patch"
}

// tessellationValue returns an expression for a built-in that tessellation changes, or "".
func (t *translator) tessellationValue(builtIn spirv.BuiltIn) string {
	e := t.stage.entry
	if builtIn == spirv.BuiltInTessCoord && e.info.Tessellation.Domain == Quad {
		t.builtInParameter(builtIn, "float2", t.keep("spv_position_in_patch"), "position_in_patch")
		return "float3(spv_position_in_patch, 0.0f)"
	}
	if builtIn == spirv.BuiltInPrimitiveId && isTessellation(e.info.Stage) {
		return t.patchIndex() + " % spv_indirect_parameters[1]" // Vulkan counts from zero in each instance
	}
	if !t.feedsTessellation(e) {
		return ""
	}
	switch builtIn {
	case spirv.BuiltInVertexIndex:
		if t.options.IndexBits != 0 {
			return "spv_indices[spv_thread.x] + spv_origin.x"
		}
		return "spv_thread.x + spv_origin.x"
	case spirv.BuiltInInstanceIndex:
		return "spv_thread.y + spv_origin.y"
	case spirv.BuiltInBaseVertex:
		return "spv_origin.x"
	case spirv.BuiltInBaseInstance:
		return "spv_origin.y"
	}
	return ""
}

// bindVertexGrid starts a vertex shader that is a kernel. Its grid is vertices by instances.
func (t *translator) bindVertexGrid() {
	for _, parameter := range [...][2]string{
		{"spv_thread", "thread_position_in_grid"}, {"spv_origin", "grid_origin"}, {"spv_size", "grid_size"},
	} {
		a := t.beginParameter()
		t.print("uint3")
		t.endParameter(a, t.keep(parameter[0]), parameter[1])
	}
	t.prologueLine("if (metal::any(spv_thread >= spv_size)) return;")
}
