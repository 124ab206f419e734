package randspv

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// flow is a point in a function.
type flow struct {
	block spirv.ID // 0 after a terminator
	// available holds the values that dominate this point, oldest first.
	available []value
	// registers are variables in SSA form: where flows meet, they become phis.
	registers []value
}

func (f *flow) reachable() bool { return f.block != 0 }

// set leaves earlier copies of the flow as they were.
func (f *flow) set(register int, v value) {
	f.registers = slices.Clone(f.registers)
	f.registers[register] = v
}

// target is a block that has not begun, and the flows that branch to it.
type target struct {
	label spirv.ID
	edges []flow
}

func (g *generator) newTarget() *target { return &target{label: g.newID()} }

// edge records a branch from the current block, and returns its label.
func (g *generator) edge(to *target) spirv.ID {
	if len(to.edges) == 0 || to.edges[len(to.edges)-1].block != g.at.block {
		to.edges = append(to.edges, g.at)
	}
	return to.label
}

func (g *generator) terminate(op spirv.Op, operands ...uint32) {
	g.do(op, operands...)
	g.at.block = 0
}

// branch does nothing if the last block has already ended.
func (g *generator) branch(to *target) {
	if g.at.reachable() {
		g.terminate(spirv.OpBranch, g.edge(to))
	}
}

// branchIf sometimes negates the condition and swaps the targets.
func (g *generator) branchIf(condition value, then, otherwise *target, merge ...uint32) {
	if g.oneIn(3) {
		condition, then, otherwise = g.emit(spirv.OpLogicalNot, g.bool(), condition.id), otherwise, then
	}
	g.fn.body = append(g.fn.body, merge...)
	g.terminate(spirv.OpBranchConditional, condition.id, g.edge(then), g.edge(otherwise))
}

// enter begins a block. If nothing branches to it, it also ends it.
func (g *generator) enter(t *target) {
	g.do(spirv.OpLabel, t.label)
	if len(t.edges) == 0 {
		g.terminate(spirv.OpUnreachable)
		return
	}
	g.at = t.edges[0]
	g.at.block = t.label
	for _, edge := range t.edges[1:] {
		common := 0
		for common < min(len(edge.available), len(g.at.available)) && edge.available[common] == g.at.available[common] {
			common++
		}
		g.at.available = g.at.available[:common]
	}
	for i, first := range t.edges[0].registers {
		differs := func(edge flow) bool { return edge.registers[i] != first }
		if !slices.ContainsFunc(t.edges, differs) && !g.oneIn(10) {
			continue
		}
		var operands []uint32
		for _, k := range g.Perm(len(t.edges)) {
			operands = append(operands, t.edges[k].registers[i].id, t.edges[k].block)
		}
		g.definePhi(i, g.emit(spirv.OpPhi, first.typ, operands...))
	}
}

func (g *generator) definePhi(register int, phi value) {
	g.at.set(register, g.offer(phi))
	g.fn.used[phi.id] = register == 0 || g.oneIn(2)
}
