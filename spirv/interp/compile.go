package interp

import (
	"fmt"

	"github.com/spv2metal/spv2metal/spirv"
)

// step is one pre-decoded operation on the active lanes of a subgroup.
type step struct {
	run  func(*subgroup)
	inst uint32 // index in Module.Insts
}

// compiler turns the code that an entry point reaches into steps.
type compiler struct {
	*Program
	allocator

	ids       []idState
	shapes    map[shapeKey]*shape
	ariths    map[arith]*arith
	functions []*function // by index in the module; nil until called
	queue     []*function
	locals    []*variable

	explicitWorkgroup bool
	// storedClasses has the smallest scalar stored through a pointer of each class whose variable is not known.
	storedClasses map[spirv.StorageClass]uint8
	work          int64 // scalars handled so far

	// The instruction being compiled.
	function *function
	position uint32
	inst     *spirv.Inst
	args     []uint32
	effects  effects // of its block so far
}

// idState is what is known about one result.
type idState struct {
	value []reg
	// shape is the layout of what a pointer points to, and origin is the variable behind a pointer or image, if known.
	shape  *shape
	origin *variable
	// incoming is where the edges into a phi's block leave its value.
	incoming []reg

	defined bool
	escapes bool   // it is used outside its block
	lastUse uint32 // position in Module.Insts
}

func compile(module *spirv.Module, options Options) *Program {
	c := &compiler{
		Program: &Program{
			module: module, entry: options.Entry, options: options,
			scalars:    map[spirv.ID]uint64{},
			live:       newBitset(int(module.Bound)),
			variables:  make([]*variable, inRegisters+1),
			variableOf: map[spirv.ID]*variable{},
		},
		allocator:     allocator{interned: map[cell]reg{}},
		ids:           make([]idState, module.Bound),
		shapes:        map[shapeKey]*shape{},
		ariths:        map[arith]*arith{},
		functions:     make([]*function, len(module.Functions)),
		storedClasses: map[spirv.StorageClass]uint8{},
	}
	_, c.maximal = c.entry.Mode(spirv.ExecutionModeMaximallyReconvergesKHR)
	c.evaluateConstants()
	c.sizeWorkgroup()
	c.declareInterface()
	c.main = c.callee(c.entry.Function)
	for len(c.queue) > 0 {
		next := c.queue[0]
		c.queue = c.queue[1:]
		c.compileFunction(next)
	}
	c.spreadUnknownStores()
	c.fixTables()

	c.registers = len(c.cells)
	resident := 1
	if c.barriers {
		resident = c.subgroupsPerWorkgroup()
	}
	if c.registers*c.lanes*resident > maxRegisterCells {
		unsupported(fmt.Sprintf("a workgroup with more than %d scalars in its invocations", maxRegisterCells))
	}
	return c.Program
}

func (c *compiler) sizeWorkgroup() {
	c.lanes = c.options.SubgroupSize
	switch c.entry.Model {
	case spirv.ExecutionModelGLCompute, spirv.ExecutionModelTaskEXT, spirv.ExecutionModelMeshEXT:
		c.size = c.localSize()
	case spirv.ExecutionModelTessellationControl:
		vertices, ok := c.entry.Mode(spirv.ExecutionModeOutputVertices)
		if !ok {
			unsupported("a tessellation control shader without OutputVertices")
		}
		c.size = [3]uint32{vertices[0], 1, 1}
	case spirv.ExecutionModelFragment:
		if c.lanes < 4 {
			unsupported("a fragment shader in subgroups smaller than a quad")
		}
		return
	case spirv.ExecutionModelVertex, spirv.ExecutionModelTessellationEvaluation:
		return
	default:
		unsupported(fmt.Sprintf("%v shaders", c.entry.Model))
	}
	count := float64(c.size[0]) * float64(c.size[1]) * float64(c.size[2])
	if count < 1 || count > maxInvocations {
		unsupported(fmt.Sprintf("a workgroup of %d x %d x %d; it must have 1 to %d invocations",
			c.size[0], c.size[1], c.size[2], maxInvocations))
	}
	c.invocations = int(count)
	c.lanes = min(c.lanes, c.invocations)
}

func (c *compiler) localSize() (size [3]uint32) {
	// The WorkgroupSize built-in overrides the execution modes.
	for i := range c.module.Globals {
		inst := &c.module.Globals[i]
		if inst.Op == spirv.OpVariable || inst.Type == 0 {
			continue
		}
		if builtIn, ok := c.module.Decoration(inst.Result, spirv.DecorationBuiltIn); ok && spirv.BuiltIn(builtIn) == spirv.BuiltInWorkgroupSize {
			for axis, r := range c.value(inst.Result) {
				size[axis] = uint32(c.cells[r].bits)
			}
			return size
		}
	}
	if ids, ok := c.entry.Mode(spirv.ExecutionModeLocalSizeId); ok {
		for axis := range size {
			size[axis] = uint32(c.literal(ids[axis]))
		}
	}
	if words, ok := c.entry.Mode(spirv.ExecutionModeLocalSize); ok {
		copy(size[:], words)
	}
	return size
}

func (c *compiler) emit(run func(*subgroup)) { c.steps = append(c.steps, step{run, c.position}) }

// charge accounts for handling n scalars, now and each time that the current block runs.
func (c *compiler) charge(n int64) {
	limit := maxScalars + 32*int64(len(c.module.Insts))
	if c.work += n; c.work > limit {
		unsupported(fmt.Sprintf("a shader whose values have more than %d scalars in all", limit))
	}
}

func (c *compiler) malformed(reason string) {
	fail(fmt.Errorf("%w: %v %s", errMalformed, c.inst.Op, reason))
}

func (c *compiler) arg(i int) []reg           { return c.value(c.args[i]) }
func (c *compiler) argType(i int) *spirv.Type { return c.module.Type(c.args[i]) }
func (c *compiler) resultType() *spirv.Type   { return c.module.Type(c.inst.Type) }

// compileInstruction offers the current instruction to each family in turn.
func (c *compiler) compileInstruction() {
	known := c.memoryOp() || c.integerOp() || c.floatOp() || c.compositeOp() || c.controlOp() || c.conversionOp() ||
		c.extendedOp() || c.groupOp() || c.atomicOp() || c.imageOp() || c.stageOp() || c.cooperativeOp()
	if !known {
		unsupported(c.inst.Op.String())
	}
}
