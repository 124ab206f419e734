package msl

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// bindThreadgroupMemory declares the workgroup variables, and clears those that have an initializer.
func (t *translator) bindThreadgroupMemory() {
	var variables []*global
	for _, id := range t.globalsOf(t.stage.entry.Function) {
		if g := &t.globals[id]; g.space == spaceThreadgroup && !g.dropped {
			variables = append(variables, g)
		}
	}
	if len(variables) == 0 {
		return
	}
	t.current = *t.m.Def(variables[0].variable)
	if stage := t.stage.entry.info.Stage; stage != Compute && stage != Task && stage != Mesh && stage != TessellationControl {
		t.invalid(&t.current, "this stage has no workgroup memory")
	}
	clears := false
	if t.explicitWorkgroup {
		t.declareSharedBlocks(slices.DeleteFunc(slices.Clone(variables), func(g *global) bool { return !t.isSharedBlock(g) }))
		if clears = t.initializesAnyBlock(); clears {
			t.clearThreadgroupVariable("spv_shared")
		}
	}
	for _, g := range variables {
		t.current, g.inEntry = *t.m.Def(g.variable), g.name
		a := t.beginLine()
		if t.isSharedBlock(g) {
			t.beginReference(g)
			t.cast(g.space, g.shape, g.typ)
			t.print("spv_shared")
		} else {
			t.space(g.space)
			t.declarator(g.shape, g.name)
		}
		t.endPrologueLine(a)
		if g.storage == spirv.StorageClassWorkgroup && !t.explicitWorkgroup && t.initializerOf(g) != 0 {
			t.clearThreadgroupVariable(t.str(g.name))
			clears = true
		}
	}
	if clears {
		t.prologueLine(threadgroupBarrier)
	}
}

// declareSharedBlocks declares the memory that explicitly laid out blocks all start at.
func (t *translator) declareSharedBlocks(blocks []*global) {
	if len(blocks) == 0 {
		return
	}
	a := t.beginLine()
	t.print("threadgroup uint4 spv_shared[(")
	t.largestSize(blocks)
	t.print(" + 15) / 16]")
	t.endPrologueLine(a)
}

// initializesAnyBlock also counts the blocks that no code uses, since their zeros show through the others.
func (t *translator) initializesAnyBlock() bool {
	return slices.ContainsFunc(t.stage.entry.Interface, func(variable spirv.ID) bool {
		return t.m.Type(variable).Storage == spirv.StorageClassWorkgroup && len(t.m.Args(t.m.Def(variable))) > 1
	})
}

func (t *translator) largestSize(blocks []*global) {
	if len(blocks) == 1 {
		t.print("sizeof(")
		t.shapeName(blocks[0].shape)
	} else {
		t.helper("larger")
		t.char('(')
		t.largestSize(blocks[:len(blocks)/2])
		t.print(", ")
		t.largestSize(blocks[len(blocks)/2:])
	}
	t.char(')')
}

// clearThreadgroupVariable applies the only initializer that workgroup memory may have, which is zero.
func (t *translator) clearThreadgroupVariable(variable string) {
	index, size := t.builtInValue(spirv.BuiltInLocalInvocationIndex, name{}), t.builtInValue(spirv.BuiltInWorkgroupSize, name{})
	a := t.beginLine()
	t.helper("zero")
	t.prints("((threadgroup uchar*)&", variable, ", sizeof(", variable, "), ", t.str(index), ", ", t.str(size), ")")
	t.endPrologueLine(a)
}

const threadgroupBarrier = "metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);"

// initializeSharedOutputs lets one thread apply the initializers of the outputs that do not live in thread memory.
func (t *translator) initializeSharedOutputs() {
	s := &t.stage
	shared, waits := s.entry.info.Stage != Vertex, false
	for _, id := range t.globalsOf(s.entry.Function) {
		g := &t.globals[id]
		if g.storage != spirv.StorageClassOutput || g.space == spaceThread || g.dropped || t.initializerOf(g) == 0 {
			continue
		}
		var first string
		if shared {
			first, waits = "if ("+t.str(t.threadIndex())+" == 0) ", true
		}
		t.current = *t.m.Def(g.variable)
		a := t.beginLine()
		t.print(first)
		var p place
		t.locateGlobal(&p, g)
		closing := t.beginWrite(&p)
		t.expr(t.initializerOf(g), precAny)
		t.print(closing)
		t.endPrologueLine(a)
	}
	if waits {
		t.prologueLine("metal::threadgroup_barrier(metal::mem_flags::mem_device | metal::mem_flags::mem_threadgroup);")
	}
}

func (t *translator) threadIndex() name {
	if t.stage.entry.info.Stage == TessellationControl {
		return t.builtInValue(spirv.BuiltInInvocationId, name{})
	}
	return t.builtInValue(spirv.BuiltInLocalInvocationIndex, name{})
}
