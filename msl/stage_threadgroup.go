package msl

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// bindThreadgroupMemory declares the workgroup variables, and clears those that have an initializer.
func (t *translator) bindThreadgroupMemory() {
	var variables []*global
	for _, id := range t.globalsOf(t.stage.entry.Function) {
		if g := &t.globals[id]; g.space == spaceThreadgroup {
			variables = append(variables, g)
		}
	}
	if len(variables) == 0 {
		return
	}
	t.current = t.m.Def(variables[0].variable)
	if stage := t.stage.entry.info.Stage; stage != Compute && stage != Task && stage != Mesh {
		t.invalid(t.current, "this stage has no workgroup memory")
	}
	clears := false
	if t.explicitWorkgroup {
		t.declareSharedBlocks(variables)
		if clears = t.initializesAnyBlock(); clears {
			t.clearThreadgroupVariable("spv_shared")
		}
	}
	for _, g := range variables {
		t.current, g.inEntry = t.m.Def(g.variable), g.name
		a := t.beginLine()
		if t.explicitWorkgroup {
			t.beginReference(g)
			t.cast(g.space, g.shape, g.typ)
			t.print("spv_shared")
		} else {
			t.space(g.space)
			t.declarator(g.shape, g.name)
		}
		t.endPrologueLine(a)
		if !t.explicitWorkgroup && t.initializerOf(g) != 0 {
			t.clearThreadgroupVariable(t.str(g.name))
			clears = true
		}
	}
	if clears {
		a := t.beginAside(1)
		t.executionBarrier(spirv.ScopeWorkgroup, spirv.MemorySemanticsWorkgroupMemory)
		t.moveAside(a, &t.stage.prologue)
	}
}

// declareSharedBlocks declares the memory that explicitly laid out blocks all start at.
func (t *translator) declareSharedBlocks(blocks []*global) {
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
