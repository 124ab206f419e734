// Package randspv generates random compute shaders that are valid for Vulkan and have one right result.
//
// A module holds many programs, because starting clang costs far more than compiling one. Each program has its own
// seed, types, functions and part of the buffers, and folds all that it computes into a hash for each invocation.
package randspv

import (
	"math/rand/v2"

	"github.com/spv2metal/spv2metal/spirv"
)

// Invocations is the size of the one workgroup that runs a module.
const Invocations = 4

// Recipe decides a module.
type Recipe struct {
	// First and Count give the seeds of the programs.
	First uint64
	Count int
	// VariablePointers lets programs select, store and pass pointers. It turns off much of spirv-opt.
	VariablePointers bool
	// Optimizable avoids the valid forms that spirv-opt 2026.2 often breaks: OpCopyLogical and mixed signedness.
	Optimizable bool

	omitted map[uint64]bool // the keys of the parts that Shrink has removed
}

// Module is a SPIR-V 1.5 module with scalar block layout, and the inputs to run it on.
type Module struct {
	Binary []byte
	// Buffers holds set 0 by binding. Binding 0 receives the hashes, a uint for each invocation of each program.
	Buffers [][]byte
	Push    []byte
	// Spec has values for some of the specialization constants.
	Spec map[uint32]uint64

	parts []part
}

// part is a program or a statement. Each has its own random numbers, so leaving one out hardly changes the others.
type part struct {
	key   uint64
	depth int
}

// generator holds the state of one call of Generate.
type generator struct {
	*builder
	recipe Recipe
	module *Module

	invocationIndex spirv.ID
	hashes          place
	specIDs         uint32

	dice
	program
	fn *function
	at flow
}

// dice is the source of random numbers for the current part.
type dice struct {
	*rand.Rand
	part
	children uint64
}

// Generate returns the same module for the same recipe.
func (r Recipe) Generate() *Module {
	g := &generator{builder: newBuilder(), recipe: r, module: &Module{Spec: map[uint32]uint64{}}}
	g.declareInterface()
	var roots []*function
	for i := range uint64(r.Count) {
		g.inPart(r.First+i, func() { roots = append(roots, g.generateProgram(len(roots))) })
	}
	main := g.beginFunction(g.void(), nil, spirv.FunctionControlNone)
	for _, root := range roots {
		g.emit(spirv.OpFunctionCall, g.void(), root.id)
	}
	g.do(spirv.OpReturn)
	g.endFunction()
	g.module.Binary = g.finish(main.id, r.VariablePointers)
	return g.module
}

func (g *generator) declareInterface() {
	g.invocationIndex = g.global(g.uint(), spirv.StorageClassInput).id
	g.decorate(g.invocationIndex, spirv.DecorationBuiltIn, uint32(spirv.BuiltInLocalInvocationIndex))
	hashes := g.runtimeArray(g.uint())
	g.decorate(hashes.id, spirv.DecorationArrayStride, 4)
	g.hashes = g.block(memoryType{typ: hashes}, spirv.StorageClassStorageBuffer, 0, 0)
	g.module.Buffers = [][]byte{make([]byte, 4*Invocations*g.recipe.Count)}
}

// inPart runs generate with dice of its own, unless the part is omitted.
func (g *generator) inPart(key uint64, generate func()) {
	if g.recipe.omitted[key] {
		return
	}
	outer := g.dice
	g.dice = dice{Rand: rand.New(rand.NewPCG(key, key)), part: part{key, outer.depth + 1}}
	g.module.parts = append(g.module.parts, g.part)
	generate()
	g.dice = outer
}

func (d *dice) nextKey() uint64 {
	d.children++
	return rand.NewPCG(d.key, d.children).Uint64()
}

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *dice) between(low, high int) int { return low + d.IntN(high-low+1) }

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }
