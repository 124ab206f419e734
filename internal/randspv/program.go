package randspv

import "github.com/spv2metal/spv2metal/spirv"

// program is what the functions of one program share.
type program struct {
	widths     [3]int
	floatWidth int
	lanes      int
	composites []*typ

	trace   place // the hash of all that returned functions have seen
	memory  []region
	specs   []value
	callees []*function
}

// region is a variable, or the part of it that one invocation may use.
type region struct {
	variable place
	// isBlock and perInvocation say whether the way there goes through member 0, and then through an array.
	isBlock, perInvocation bool
	content                *typ
	stride                 int // of the array, in a buffer
}

// The programs take turns with bindingGroups sets of bindings, so as to stay within Metal's 31 buffers.
const (
	bindingGroups    = 7
	bindingsPerGroup = 3
)

// generateProgram returns the function that runs the index'th program of the module.
func (g *generator) generateProgram(index int) *function {
	g.program = program{
		widths:     [3]int{32, oneOf(g, 8, 16, 32, 64), oneOf(g, 8, 16, 32, 64)},
		floatWidth: oneOf(g, 16, 32, 32, 32, 64),
		lanes:      g.between(2, 4),
	}
	g.trace = g.global(g.uint(), spirv.StorageClassPrivate, g.constant(g.uint(), 1).id)
	g.declareSpecConstants()
	g.declareBuffers(1+index%bindingGroups*bindingsPerGroup, index == 0)
	unset := g.declareScratchMemory()
	if g.oneIn(3) {
		g.generateReader()
	}
	for range g.between(1, 3) {
		g.generateFunction()
	}

	// Kept from inlining, or spirv-opt would make one vast function of the module.
	root := g.beginFunction(g.void(), nil, spirv.FunctionControlDontInline)
	for _, r := range unset {
		g.do(spirv.OpStore, g.open(r).id, g.anyConstant(r.content).id)
	}
	g.beginRegisters(0)
	for i := len(g.callees) - 1; i >= 0; i-- {
		if !g.callees[i].called {
			g.observe(g.call(g.callees[i]))
		}
	}
	g.observeScratchMemory()
	g.flushHash()
	slot := g.emit(spirv.OpIAdd, g.uint(), g.invocation().id, g.index(index*Invocations).id)
	g.store(g.chain(g.hashes, g.uint(), g.index(0).id, slot.id), g.load(g.trace))
	g.do(spirv.OpReturn)
	g.endFunction()
	return root
}

func (g *generator) global(t *typ, storage spirv.StorageClass, initializer ...spirv.ID) place {
	pointer := g.pointer(t, storage)
	id := g.declare(spirv.OpVariable, pointer, append([]uint32{uint32(storage)}, initializer...)...)
	g.variables = append(g.variables, id)
	g.name(id)
	return place{value: value{id, pointer}}
}

func (g *generator) block(content memoryType, storage spirv.StorageClass, binding, offset int) place {
	t := g.structure(content.typ)
	g.nameStruct(t)
	g.decorate(t.id, spirv.DecorationBlock)
	g.placeMember(t, 0, content, offset)
	variable := g.global(t, storage)
	if storage != spirv.StorageClassPushConstant {
		g.decorate(variable.id, spirv.DecorationDescriptorSet, 0)
		g.decorate(variable.id, spirv.DecorationBinding, uint32(binding))
	}
	return variable
}

func (g *generator) newContent(set scalarSet, size int) *typ {
	t := g.newRandomType(set, size)
	g.composites = append(g.composites, t)
	return t
}

func (g *generator) anyLayoutRule() layoutRule { return layoutRule(g.IntN(int(layoutRules))) }

func (g *generator) declareBuffers(binding int, mayPush bool) {
	for len(g.module.Buffers) < binding+bindingsPerGroup {
		g.module.Buffers = append(g.module.Buffers, nil)
	}

	input := g.layOut(g.newContent(numbersOnly, 6), g.anyLayoutRule())
	storage, data := spirv.StorageClassUniform, &g.module.Buffers[binding]
	if g.oneIn(2) && mayPush {
		storage, data = spirv.StorageClassPushConstant, &g.module.Push
	}
	variable := g.block(input, storage, binding, g.fill(data, input))
	g.memory = append(g.memory, region{variable: variable, isBlock: true, content: input.typ})

	rule := g.anyLayoutRule()
	g.declareStorage(binding+1, rule, g.layOut(g.newContent(numbersOnly, 6), rule))
	if g.oneIn(2) {
		// Two views of the same bytes. Only integers take any bits.
		rule = g.anyLayoutRule()
		first, second := g.layOut(g.newContent(integersOnly, 3), rule), g.layOut(g.newContent(integersOnly, 3), rule)
		first.size, first.align = max(first.size, second.size), max(first.align, second.align)
		second.size, second.align = first.size, first.align
		g.declareStorage(binding+2, min(rule, scalarLayout), first, second)
	}
}

// declareStorage gives each invocation an element of an array, which is seen through each of the views.
func (g *generator) declareStorage(binding int, rule layoutRule, views ...memoryType) {
	var offset int
	for i, view := range views {
		array := g.layOutArray(view, Invocations, rule, g.oneIn(2))
		if i == 0 {
			offset = g.fill(&g.module.Buffers[binding], array)
		}
		variable := g.block(array, spirv.StorageClassStorageBuffer, binding, offset)
		if len(views) > 1 || g.recipe.VariablePointers {
			g.decorate(variable.id, spirv.DecorationAliased)
		}
		g.memory = append(g.memory, region{variable: variable, isBlock: true, perInvocation: true, content: view.typ, stride: array.size / Invocations})
	}
}

// fill appends a random value to a buffer, and returns its offset.
func (g *generator) fill(buffer *[]byte, m memoryType) int {
	const widestAlignment = 32
	offset := len(*buffer)
	for range roundUp(m.size, widestAlignment) {
		*buffer = append(*buffer, oneOf(g, 0, 0xff, byte(g.Uint32()), byte(g.Uint32())))
	}
	for _, field := range m.floats {
		bits := floatBits(g.smallFloat(), field.width)
		for i := range field.width / 8 {
			(*buffer)[offset+field.offset+i] = byte(bits >> (8 * i))
		}
	}
	return offset
}

// declareScratchMemory declares private and workgroup variables, and returns those that lack an initializer.
func (g *generator) declareScratchMemory() (unset []region) {
	add := func(r region, t *typ, storage spirv.StorageClass, initializer value) {
		if g.oneIn(2) {
			r.variable = g.global(t, storage, initializer.id)
		} else {
			r.variable = g.global(t, storage)
			unset = append(unset, r)
		}
		g.decorate(r.variable.id, spirv.DecorationAliased)
		g.memory = append(g.memory, r)
	}
	if g.oneIn(2) {
		t := g.newContent(allScalars, 3)
		add(region{content: t}, t, spirv.StorageClassPrivate, g.anyConstant(t))
	}
	if g.oneIn(3) {
		t := g.newContent(allScalars, 3)
		length := g.index(Invocations)
		if g.oneIn(3) {
			length = g.specConstant(g.uint(), Invocations, Invocations+1)
		}
		array := g.arrayOfLength(t, Invocations, length)
		add(region{content: t, perInvocation: true}, array, spirv.StorageClassWorkgroup, g.null(array))
	}
	return unset
}

// observeScratchMemory hashes what no buffer will show. Each invocation reads its neighbor's workgroup memory.
func (g *generator) observeScratchMemory() {
	const workgroupScope, acquireReleaseWorkgroupMemory = 2, 0x108
	for _, r := range g.memory {
		switch r.variable.storage {
		case spirv.StorageClassPrivate:
			g.observe(g.load(r.variable))
		case spirv.StorageClassWorkgroup:
			scope := g.index(workgroupScope).id
			g.do(spirv.OpControlBarrier, scope, scope, g.index(acquireReleaseWorkgroupMemory).id)
			neighbor := g.emit(spirv.OpBitwiseXor, g.uint(), g.invocation().id, g.index(1).id)
			g.observe(g.load(g.chain(r.variable, r.content, neighbor.id)))
		}
	}
}

func (g *generator) invocation() value { return g.emit(spirv.OpLoad, g.uint(), g.invocationIndex) }
