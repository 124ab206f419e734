package randspv

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// loopShape says where a loop tests its counter.
type loopShape int

const (
	exitInHeader loopShape = iota
	exitInBody
	exitInContinue
	singleBlock
	loopShapes
)

// loop is a loop whose back edge is yet to come.
type loop struct {
	header, continuing, merge *target
	counter, limit            value
	variable                  value   // holds the counter, if a phi does not
	entry                     []value // the registers before the loop, then the start of a counter that is a phi
	backEdgeOperands          []int   // where in the function's body each phi awaits its second value and block
}

func (g *generator) loopStatement(budget int, outer scope) {
	shape := loopShape(g.IntN(int(loopShapes)))
	l := g.beginLoop()
	if shape == singleBlock {
		l.continuing = l.header
		for range budget {
			g.inPart(g.nextKey(), g.simpleStatement)
		}
		g.closeLoop(l, true, l.mergeInstruction())
		return
	}

	if g.oneIn(3) {
		g.inPart(g.nextKey(), g.simpleStatement)
	}
	inner := scope{loopMerge: l.merge, loopContinue: l.continuing, mayReturn: outer.mayReturn}
	continueBudget := oneOf(g, 0, 0, g.between(0, budget))
	body := l.continuing
	if continueBudget < budget || shape == exitInBody {
		body = g.newTarget()
	}
	switch {
	case shape == exitInHeader:
		g.branchIf(g.belowLimit(l, g.count(l)), body, l.merge, l.mergeInstruction()...)
	case shape == exitInContinue && g.oneIn(3):
		g.branchIf(g.condition(), body, oneOf(g, l.merge, l.continuing), l.mergeInstruction()...)
	default:
		g.fn.body = append(g.fn.body, l.mergeInstruction()...)
		g.branch(body)
	}
	if shape == exitInBody {
		body = g.testInBody(l, body, inner)
	}
	if body != l.continuing {
		g.arm(body, budget-continueBudget, inner, l.continuing)
	}

	if len(l.continuing.edges) == 0 {
		g.do(spirv.OpLabel, l.continuing.label)
		g.patchPhis(l, l.entry, l.continuing.label)
		g.terminate(spirv.OpBranch, l.header.label)
		g.enter(l.merge)
		return
	}
	g.enter(l.continuing)
	g.statements(continueBudget, scope{})
	g.closeLoop(l, shape == exitInContinue, nil)
}

func (g *generator) beginLoop() *loop {
	t := g.anyInteger(1)
	l := &loop{header: g.newTarget(), continuing: g.newTarget(), merge: g.newTarget(), limit: g.constant(t, g.Uint64N(3)+1)}
	if g.oneIn(2) {
		l.limit = g.masked(t, 3)
	}
	l.entry = slices.Clone(g.at.registers)
	if g.oneIn(3) {
		l.variable = g.variable(t)
		g.do(spirv.OpStore, l.variable.id, g.constant(t, 0).id)
	} else {
		l.entry = append(l.entry, g.constant(t, 0))
	}
	before := g.at.block
	g.branch(l.header)
	g.do(spirv.OpLabel, l.header.label)
	g.at.block = l.header.label
	for i, first := range l.entry {
		phi := g.emit(spirv.OpPhi, first.typ, first.id, before, 0, 0)
		l.backEdgeOperands = append(l.backEdgeOperands, len(g.fn.body)-2)
		if i < len(g.at.registers) {
			g.definePhi(i, phi)
		} else {
			l.counter = g.offer(phi)
			g.fn.used[phi.id] = !g.oneIn(3)
		}
	}
	return l
}

func (l *loop) mergeInstruction() (instruction section) {
	instruction.add(spirv.OpLoopMerge, l.merge.label, l.continuing.label, uint32(spirv.LoopControlNone))
	return instruction
}

func (g *generator) count(l *loop) value {
	if l.variable.id != 0 {
		return g.load(place{l.variable})
	}
	return l.counter
}

func (g *generator) belowLimit(l *loop, counter value) value {
	return g.emit(oneOf(g, spirv.OpULessThan, spirv.OpSLessThan), g.bool(), counter.id, l.limit.id)
}

// testInBody leaves the loop from the start of its body, and returns the block where the body goes on.
func (g *generator) testInBody(l *loop, body *target, s scope) *target {
	g.enter(body)
	if g.oneIn(2) {
		g.inPart(g.nextKey(), g.simpleStatement)
	}
	rest := g.newTarget()
	if g.oneIn(2) {
		g.branchIf(g.belowLimit(l, g.count(l)), rest, l.merge)
		return rest
	}
	leave := g.newTarget()
	g.branchIf(g.belowLimit(l, g.count(l)), rest, leave, selectionMerge(rest)...)
	g.enter(leave)
	if s.mayReturn && g.oneIn(4) {
		g.returnStatement()
	}
	g.branch(l.merge)
	return rest
}

// closeLoop counts, takes the back edge, and goes on after the loop.
func (g *generator) closeLoop(l *loop, tested bool, mergeInstruction section) {
	next := g.emit(spirv.OpIAdd, l.limit.typ, g.count(l).id, g.constant(l.limit.typ, 1).id)
	if l.variable.id != 0 {
		g.store(place{l.variable}, next)
	}
	g.patchPhis(l, append(slices.Clone(g.at.registers), next), g.at.block)
	if tested {
		g.branchIf(g.belowLimit(l, next), l.header, l.merge, mergeInstruction...)
	} else {
		g.branch(l.header)
	}
	g.enter(l.merge)
}

func (g *generator) patchPhis(l *loop, values []value, block spirv.ID) {
	for i, at := range l.backEdgeOperands {
		g.fn.body[at], g.fn.body[at+1] = values[i].id, block
	}
}
