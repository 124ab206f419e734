package randspv

import "github.com/spv2metal/spv2metal/spirv"

// scope holds the ways out of a statement that structured control flow allows. Each target may be nil.
type scope struct {
	loopMerge, loopContinue *target
	switchMerge             *target
	selectionMerge          *target // only if no other construct is nearer
	nextCase                *target // likewise
	mayReturn               bool
}

func (s scope) exits() (exits []*target) {
	for _, exit := range []*target{s.loopMerge, s.loopContinue, s.switchMerge, s.selectionMerge, s.nextCase} {
		if exit != nil {
			exits = append(exits, exit)
		}
	}
	return exits
}

// statements generates about budget statements, nested ones included.
func (g *generator) statements(budget int, s scope) {
	for budget > 0 {
		size := oneOf(g, 1, g.between(1, budget), g.between(1, budget))
		budget -= size
		if key := g.nextKey(); g.at.reachable() {
			g.inPart(key, func() { g.statement(size, s) })
		}
	}
}

func (g *generator) statement(budget int, s scope) {
	exits := s.exits()
	switch {
	case budget > 1:
		oneOf(g, g.ifStatement, g.ifStatement, g.switchStatement, g.loopStatement, g.loopStatement)(budget-1, s)
	case len(exits) > 0 && g.oneIn(5):
		next := g.newTarget()
		g.branchIf(g.condition(), oneOf(g, exits...), next)
		g.enter(next)
	default:
		g.simpleStatement()
	}
}

// simpleStatement stays in the current block.
func (g *generator) simpleStatement() {
	switch g.IntN(18) {
	case 0, 1, 2:
		g.storeStatement()
	case 3:
		oneOf(g, g.staleLoadStatement, g.staleLoadStatement, g.storeResultStatement)()
	case 4:
		g.offer(g.load(g.anyPlace()))
	case 5:
		oneOf(g, g.atomicStatement, g.atomicStatement, g.arrayLengthStatement)()
	case 6, 7:
		g.callStatement()
	case 8, 9, 10:
		g.assignRegisters()
	case 11, 12:
		g.variableStatement()
	default:
		g.offer(g.expression(g.anyType()))
	}
}

// assignRegisters may give a register the old value of another, which makes phis that must be copied in parallel.
func (g *generator) assignRegisters() {
	old := g.at.registers
	for i := 1; i < len(old); i++ {
		other := old[len(old)-i]
		switch {
		case other.typ == old[i].typ && other != old[i]:
			g.at.set(i, other)
		case g.oneIn(2):
			g.at.set(i, g.anyValue(old[i].typ))
		default:
			g.at.set(i, g.expression(old[i].typ))
		}
	}
}

// condition is often a bit of the hash, so that invocations and iterations part ways.
func (g *generator) condition() value {
	if g.oneIn(3) {
		return g.anyValue(g.bool())
	}
	bit := g.emit(spirv.OpBitwiseAnd, g.uint(), g.at.registers[0].id, g.index(1<<g.IntN(4)).id)
	return g.emit(spirv.OpIEqual, g.bool(), bit.id, g.index(0).id)
}

// arm fills a block that is entered conditionally, and leaves it for next or by some exit.
func (g *generator) arm(block *target, budget int, s scope, next *target) {
	g.enter(block)
	first := len(g.at.available)
	if !g.oneIn(4) {
		g.at.set(0, g.emit(spirv.OpBitwiseXor, g.uint(), g.at.registers[0].id, g.index(g.between(1, 999)).id))
	}
	g.statements(budget, s)
	if !g.at.reachable() {
		return
	}
	g.observeUnused(first)
	exits := s.exits()
	switch {
	case s.mayReturn && g.oneIn(10):
		g.returnStatement()
	case len(exits) > 0 && g.oneIn(5):
		g.branch(oneOf(g, exits...))
	case len(exits) > 0 && g.oneIn(6):
		g.branchIf(g.condition(), oneOf(g, exits...), oneOf(g, next, oneOf(g, exits...)))
	default:
		g.branch(next)
	}
}

func selectionMerge(merge *target) (instruction section) {
	instruction.add(spirv.OpSelectionMerge, merge.label, uint32(spirv.SelectionControlNone))
	return instruction
}

func (g *generator) ifStatement(budget int, s scope) {
	then, otherwise, merge := g.newTarget(), g.newTarget(), g.newTarget()
	s.selectionMerge, s.nextCase = merge, nil
	if g.oneIn(2) {
		// With no second arm, the header itself may break or continue.
		g.branchIf(g.condition(), then, oneOf(g, merge, merge, oneOf(g, s.exits()...)), selectionMerge(merge)...)
		g.arm(then, budget, s, merge)
	} else {
		share := g.between(0, budget)
		g.branchIf(g.condition(), then, otherwise, selectionMerge(merge)...)
		g.arm(then, share, s, merge)
		g.arm(otherwise, budget-share, s, merge)
	}
	g.enter(merge)
}

// switchStatement lists the cases in the order in which they fall through, as SPIR-V requires.
func (g *generator) switchStatement(budget int, s scope) {
	merge := g.newTarget()
	s.switchMerge, s.selectionMerge, s.nextCase = merge, nil, nil
	cases := make([]*target, g.between(1, 4))
	for i := range cases {
		cases[i] = g.newTarget()
	}
	fallback := oneOf(g, merge, oneOf(g, cases...), oneOf(g, cases...))

	const values = 8
	t := g.anyInteger(1)
	base := g.anyBits(t)
	low := g.emit(spirv.OpBitwiseAnd, t, g.resize(g.at.registers[0], t).id, g.constant(t, values-1).id)
	operands := []uint32{g.emit(spirv.OpIAdd, t, low.id, g.constant(t, base).id).id, g.edge(fallback)}
	unused := g.Perm(values)
	addLabels := func(to *target, count int) {
		for ; count > 0 && len(unused) > 0; count, unused = count-1, unused[1:] {
			operands = append(append(operands, literal(t, base+uint64(unused[0]))...), g.edge(to))
		}
	}
	for _, c := range cases {
		if c != fallback || g.oneIn(4) {
			addLabels(c, g.between(1, 2))
		}
	}
	addLabels(merge, g.IntN(2))
	g.fn.body = append(g.fn.body, selectionMerge(merge)...)
	g.terminate(spirv.OpSwitch, operands...)

	for i, c := range cases {
		inner, next := s, merge
		if i+1 < len(cases) && g.oneIn(3) {
			inner.nextCase, next = cases[i+1], cases[i+1]
		}
		g.arm(c, (budget+i)/len(cases), inner, next)
	}
	g.enter(merge)
}
