package msl

import "github.com/spv2metal/spv2metal/spirv"

// stage is the wrapper around one entry function: its parameters, a prologue that gives every global its place, and
// an epilogue that hands the outputs over.
type stage struct {
	entry    *entry
	resource *Resource // that is being declared
	stageProgress

	parameters, prologue, epilogue buffer
	leaves                         []leaf
	path, label                    []byte // of the leaf in hand
	pulled                         []pulledLeaf
	builtIns                       []boundBuiltIn
}

type stageProgress struct {
	printing       bool // the entry function's own body is being printed
	returnsOutputs bool
	hasPatchIndex  bool
	perSample      bool // a fragment function runs once for each sample
	depth          int  // of the loop that the epilogue is in
	inputs         name // the type of the stage_in parameter
}

func (s *stage) reset(e *entry) {
	s.entry, s.resource, s.stageProgress = e, nil, stageProgress{}
	s.parameters = s.parameters[:0]
	s.prologue = s.prologue[:0]
	s.epilogue = s.epilogue[:0]
	s.label = s.label[:0]
	s.builtIns = s.builtIns[:0]
	s.pulled = s.pulled[:0]
}

// checkEntry refuses the stages and execution modes that Metal cannot honour.
func (t *translator) checkEntry(e *entry) {
	stage := e.info.Stage
	if t.options.BoundsChecks && (stage == Mesh || isTessellation(stage)) {
		t.refuse("bounds checks are not supported in %v shaders", e.Model)
	}
	if isTessellation(stage) || t.feedsTessellation(e) || stage != Compute && t.usageOf(e.Function).effects&effectWritesShared != 0 {
		t.require(since{Version12, Version12}, "tessellation, or a write from a graphics stage,")
	}
	if stage != Compute && t.writesImages && t.usageOf(e.Function).effects&effectWritesShared != 0 {
		t.require(since{Version12, Version20}, "a write to an image from a graphics stage")
	}
	if stage == Task || stage == Mesh {
		t.require(since{Version30, Version30}, "a mesh or task shader")
	}
	if (stage == Vertex || stage == TessellationEvaluation) && t.usageOf(e.Function).effects&effectCooperates != 0 {
		t.refuse("Metal has no subgroup operations or barriers in a vertex function")
	}
	for _, mode := range e.Modes {
		switch mode.Mode {
		case spirv.ExecutionModeLocalSize, spirv.ExecutionModeLocalSizeId, spirv.ExecutionModeLocalSizeHint,
			spirv.ExecutionModeLocalSizeHintId, spirv.ExecutionModeOriginUpperLeft, spirv.ExecutionModeEarlyFragmentTests,
			spirv.ExecutionModeDepthReplacing, spirv.ExecutionModeDepthGreater, spirv.ExecutionModeDepthLess,
			spirv.ExecutionModeDepthUnchanged, spirv.ExecutionModeStencilRefReplacingEXT, spirv.ExecutionModePostDepthCoverage,
			spirv.ExecutionModeSubgroupUniformControlFlowKHR, spirv.ExecutionModeMaximallyReconvergesKHR,
			spirv.ExecutionModeRequireFullQuadsKHR, spirv.ExecutionModeQuadDerivativesKHR:
		case spirv.ExecutionModePixelInterlockOrderedEXT, spirv.ExecutionModePixelInterlockUnorderedEXT,
			spirv.ExecutionModeSampleInterlockOrderedEXT, spirv.ExecutionModeSampleInterlockUnorderedEXT:
			t.require(since{Version20, Version20}, "fragment interlock")
			e.interlocks = true
		case spirv.ExecutionModeSignedZeroInfNanPreserve, spirv.ExecutionModeContractionOff, spirv.ExecutionModeFPFastMathDefault,
			spirv.ExecutionModeDenormPreserve, spirv.ExecutionModeRoundingModeRTE: // planFloatControls has seen these
		case spirv.ExecutionModeOutputVertices, spirv.ExecutionModeOutputPrimitivesEXT, spirv.ExecutionModeOutputPoints,
			spirv.ExecutionModeOutputLinesEXT, spirv.ExecutionModeOutputTrianglesEXT, spirv.ExecutionModeTriangles,
			spirv.ExecutionModeQuads, spirv.ExecutionModeSpacingEqual, spirv.ExecutionModeSpacingFractionalEven,
			spirv.ExecutionModeSpacingFractionalOdd, spirv.ExecutionModeVertexOrderCw, spirv.ExecutionModeVertexOrderCcw:
		case spirv.ExecutionModeIsolines, spirv.ExecutionModePointMode:
			t.refuse("execution mode %v: Metal's tessellator makes only triangles", mode.Mode)
		default:
			t.refuse("execution mode %v is not supported", mode.Mode)
		}
	}
}

func (t *translator) hasMode(mode spirv.ExecutionMode) bool {
	_, ok := t.stage.entry.Mode(mode)
	return ok
}

func (t *translator) printEntries() {
	for i := range t.entries {
		t.printEntry(&t.entries[i])
	}
}

func (t *translator) printEntry(e *entry) {
	s, f := &t.stage, t.m.Function(e.Function)
	s.reset(e)
	if len(t.entries) > 1 {
		t.selectGlobals(e)
	}
	t.enter(scopeLocal)
	t.enter(scopeStage)
	if t.feedsTessellation(e) {
		t.bindVertexGrid()
	}
	t.bindInputs()
	t.bindResources()
	t.bindRecords()
	t.bindPayload()
	t.bindThreadgroupMemory()
	var outputs name
	if e.info.Stage == Mesh {
		t.bindMeshOutputs()
	} else {
		outputs = t.bindOutputs()
	}
	t.bindTessellationLevels()
	t.bindRemainingGlobals()
	t.initializeSharedOutputs()

	t.printCallees(f.ID)
	t.enter(scopeLocal)

	// The epilogue is printed once, so a function with several returns stays a function. A task ends with none.
	wrapped := len(s.epilogue) > 0 && (t.usageOf(f.ID).returns != 1 || e.info.Stage == Task)
	if wrapped {
		t.values[f.ID].name = t.claim(scopeShared, t.str(e.name), "_body")
		t.printFunction(f)
	}
	t.printSignature(outputs)
	s.printing, t.function = true, f
	if wrapped {
		t.begin()
		t.call([]uint32{f.ID})
		t.end()
		t.returnFromEntry(true)
	} else {
		t.printBody(f)
	}
	s.printing = false
	t.closeBlock()
}

func (t *translator) printSignature(outputs name) {
	s := &t.stage
	t.char('\n')
	switch stage := s.entry.info.Stage; {
	case stage == Vertex && !t.options.VertexForTessellation:
		t.print("vertex ")
	case stage == TessellationEvaluation:
		t.prints("[[patch(", string(s.entry.info.Tessellation.Domain), ", 0)]] vertex ")
	case stage == Task:
		t.print("[[object]] ")
	case stage == Mesh:
		t.print("[[mesh]] ")
	case stage == Fragment:
		if t.testsEarly() {
			t.require(since{Version12, Version12}, "early fragment tests")
			t.print("[[early_fragment_tests]] ")
		}
		t.print("fragment ")
	default:
		t.print("kernel ")
	}
	if s.returnsOutputs {
		t.name(outputs)
	} else {
		t.print("void")
	}
	t.char(' ')
	t.name(s.entry.name)
	t.char('(')
	if len(s.parameters) > 0 {
		t.out = append(t.out, s.parameters[len(","):]...)
	}
	t.print(")\n{\n")
	t.indent++
	if s.returnsOutputs {
		t.begin()
		t.name(outputs)
		t.print(" out = {};\n")
	}
	t.out = append(t.out, s.prologue...)
}

func (t *translator) testsEarly() bool {
	return t.hasMode(spirv.ExecutionModeEarlyFragmentTests) || t.hasMode(spirv.ExecutionModePostDepthCoverage)
}

func (t *translator) returnFromEntry(isLast bool) {
	t.out = append(t.out, t.stage.epilogue...)
	if t.stage.returnsOutputs || !isLast {
		t.returnAnything()
	}
}

func (t *translator) beginParameter() aside {
	a := t.beginAside(1)
	t.print(",\n    ")
	return a
}

// endParameter prints the parameter's name and attribute.
func (t *translator) endParameter(a aside, parameter name, attribute string) {
	t.char(' ')
	t.name(parameter)
	t.print(" [[")
	t.print(attribute)
	t.print("]]")
	t.moveAside(a, &t.stage.parameters)
}

// endSlotParameter is endParameter for an attribute with an index.
func (t *translator) endSlotParameter(a aside, parameter name, table string, slot Slot) {
	t.char(' ')
	t.name(parameter)
	t.prints(" [[", table)
	t.around("(", uint32(slot), ")")
	t.endResourceAttributes()
	t.moveAside(a, &t.stage.parameters)
}

// endResourceAttributes orders the accesses to the resource in hand, if the shader asks for interlock. One group for
// all that can be written is the strongest order, and so is right for every mode.
func (t *translator) endResourceAttributes() {
	if r := t.stage.resource; t.stage.entry.interlocks && r != nil &&
		(r.Kind == StorageBuffer || r.Kind == StorageImage || r.Kind == StorageTexelBuffer) {
		t.print(", raster_order_group(0)")
	}
	t.print("]]")
}

// beginLine starts a statement of the prologue or the epilogue.
func (t *translator) beginLine() aside {
	a := t.beginAside(1 + t.stage.depth)
	t.begin()
	return a
}

// prologueLine and epilogueLine add lines that need no semicolon, or have their own.
func (t *translator) prologueLine(parts ...string) { t.addLine(&t.stage.prologue, parts) }
func (t *translator) epilogueLine(parts ...string) { t.addLine(&t.stage.epilogue, parts) }

func (t *translator) addLine(to *buffer, parts []string) {
	a := t.beginLine()
	t.prints(parts...)
	t.char('\n')
	t.moveAside(a, to)
}

func (t *translator) endPrologueLine(a aside) {
	t.end()
	t.moveAside(a, &t.stage.prologue)
}

func (t *translator) endEpilogueLine(a aside) {
	t.end()
	t.moveAside(a, &t.stage.epilogue)
}

// bindRemainingGlobals gives a place to all that is neither a resource nor a stage variable.
func (t *translator) bindRemainingGlobals() {
	for _, id := range t.globalsOf(t.stage.entry.Function) {
		g := &t.globals[id]
		if g.dropped || !g.inEntry.empty() {
			continue
		}
		switch {
		case g.kind == globalBuiltIn:
			g.inEntry = t.builtInValue(g.builtIn, g.name)
		case g.kind == globalMeshGrid:
			t.bindMeshGrid(g)
		case g.kind == globalTiles:
			t.bindTiles(g)
		case g.kind == globalInputs:
			t.bindPulledInputs(g)
		case g.kind == globalFlag:
			t.prologueLine("bool ", t.str(g.name), " = false;")
			g.inEntry = g.name
		case g.storage == spirv.StorageClassPrivate || g.storage == spirv.StorageClassOutput:
			t.holdInVariable(g)
		default:
			t.current = *t.m.Def(g.variable)
			t.refuse("storage class %v is not supported", g.storage)
		}
	}
}

// holdInVariable declares a local variable of the entry function for a global, unless it has a place already.
func (t *translator) holdInVariable(g *global) {
	if !g.inEntry.empty() {
		return
	}
	t.current = *t.m.Def(g.variable)
	a := t.beginLine()
	t.typeName(t.m.Type(g.typ))
	t.char(' ')
	t.name(g.name)
	t.initialize(t.m.Def(g.variable))
	t.moveAside(a, &t.stage.prologue)
	g.inEntry = g.name
}
