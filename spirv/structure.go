package spirv

import "github.com/spv2metal/spv2metal/internal/reuse"

// construct is a region of structured control flow. Construct 0 is unused, and 1 is the function's body.
type construct struct {
	kind    constructKind
	nesting uint16
	header  uint32 // the block with the merge instruction
	// breakTo and continueTo are the blocks that a break and a continue reach from here, and loopMerge ends the
	// innermost loop, also from inside a switch.
	breakTo, continueTo, loopMerge uint32
	exit                           uint32 // a selection's merge block, or the case that a case falls into
	closed                         bool   // a loop has its back edge, or a case is fallen into
}

type constructKind uint8

const (
	inBody constructKind = iota
	inSelection
	inCase
	inLoop
	inContinue
)

// role is what a header has declared a block to be.
type role uint8

const (
	roleNone role = iota
	roleMerge
	roleContinue
	roleCase
)

// checkStructure hands each block's construct on along its branches. A block that would lie in two, or a branch to a
// declared block from where that is no legal exit, breaks the nesting.
func (p *parser) checkStructure() {
	reuse.Empty(&p.constructs, 2+len(p.nodes)/2)
	p.constructs = append(p.constructs, construct{}, construct{})
	p.nodes[0].construct = 1
	hasSwitch := false
	for _, index := range p.order {
		block, inside := &p.function.Blocks[index], p.nodes[index].construct
		last := p.Terminator(block)
		p.at = p.Offset(last)
		switch {
		case last.Op == OpSwitch:
			p.require(block.Merge != 0 && block.Continue == 0, "OpSelectionMerge must come before a switch")
			p.openSwitch(index)
			hasSwitch = true
			continue
		case block.Continue != 0:
			inside = p.openLoop(index)
		case block.Merge != 0:
			selection := p.openConstruct(index, inSelection)
			selection.exit = p.Index(block.Merge)
			inside = p.addConstruct(selection)
		}
		onward := 0
		for _, e := range p.successors(index) {
			if !p.isExit(e, inside) {
				onward++
				p.enter(e.to, inside)
			}
		}
		p.require(onward < 2 || block.Merge != 0 && block.Continue == 0, "a branch to two blocks of its own construct needs OpSelectionMerge")
	}
	for i := 0; hasSwitch && i < len(p.order); i++ {
		if last := p.Terminator(&p.function.Blocks[p.order[i]]); last.Op == OpSwitch {
			p.checkCaseOrder(last)
		}
	}
}

// openConstruct declares the header's merge block, and returns a construct with the exits of the one around it.
func (p *parser) openConstruct(header uint32, kind constructKind) construct {
	outer := p.nodes[header].construct
	p.declare(p.Index(p.function.Blocks[header].Merge), header, roleMerge, outer)
	c := p.constructs[outer]
	c.kind, c.header, c.exit, c.closed = kind, header, 0, false
	if c.nesting++; c.nesting > MaxControlNesting {
		panic(p.errorf("control flow nests deeper than the limit of %d", MaxControlNesting))
	}
	return c
}

func (p *parser) addConstruct(c construct) uint32 {
	return reuse.Push(&p.constructs, c)
}

func (p *parser) declare(block, header uint32, role role, construct uint32) {
	n := &p.nodes[block]
	if n.construct != 0 || n.rank <= p.nodes[header].rank {
		panic(p.errorf("%%%d cannot be this header's %s: it belongs to another construct", p.function.Blocks[block].Label,
			[...]string{roleMerge: "merge block", roleContinue: "continue target", roleCase: "case"}[role]))
	}
	n.role, n.construct = role, construct
}

func (p *parser) openLoop(header uint32) uint32 {
	block := &p.function.Blocks[header]
	loop := p.openConstruct(header, inLoop)
	loop.breakTo, loop.loopMerge, loop.continueTo = p.Index(block.Merge), p.Index(block.Merge), p.Index(block.Continue)
	if loop.continueTo != header {
		// Only its back-edge block may leave a continue construct; isExit sees to that.
		p.declare(loop.continueTo, header, roleContinue, p.addConstruct(construct{kind: inContinue, nesting: loop.nesting, header: header}))
	}
	return p.addConstruct(loop)
}

func (p *parser) openSwitch(header uint32) {
	c := p.openConstruct(header, inCase)
	c.breakTo = p.Index(p.function.Blocks[header].Merge)
	for _, e := range p.successors(header) {
		if e.to != c.breakTo {
			p.declare(e.to, header, roleCase, p.addConstruct(c))
		}
	}
}

// isExit reports whether a branch from inside a construct is one of its legal ways out.
func (p *parser) isExit(e edge, inside uint32) bool {
	c, to := &p.constructs[inside], &p.nodes[e.to]
	switch {
	case to.rank <= p.nodes[e.from].rank:
		if e.to != c.header || c.kind != inContinue && (c.kind != inLoop || c.continueTo != c.header) {
			panic(p.errorf("the branch back to %%%d does not come from the continue construct of a loop that it heads", p.function.Blocks[e.to].Label))
		}
		p.require(!c.closed, "the loop has two back edges")
		c.closed = true
		return true
	case to.role == roleNone:
		return false
	case e.to == c.exit, e.to == c.breakTo, e.to == c.loopMerge, e.to == c.continueTo:
		return true
	case c.kind == inContinue && e.to == p.Index(p.function.Blocks[c.header].Merge):
		for _, other := range p.successors(e.from) {
			if other.to == c.header {
				return true
			}
		}
	case c.kind == inCase && to.role == roleCase && p.constructs[to.construct].header == c.header:
		next := &p.constructs[to.construct]
		p.require(c.exit == 0, "a case falls through to two cases")
		p.require(!next.closed, "two cases fall through to the same case")
		c.exit, next.closed = e.to, true
		return true
	}
	panic(p.errorf("the branch to %%%d is no structured exit from its construct", p.function.Blocks[e.to].Label))
}

func (p *parser) enter(block, construct uint32) {
	n := &p.nodes[block]
	if n.construct != 0 && n.construct != construct {
		panic(p.errorf("%%%d is entered from two constructs without being a merge block", p.function.Blocks[block].Label))
	}
	n.construct = construct
}

// checkCaseOrder checks that a case falls only into the one that the switch lists next, perhaps through the default.
func (p *parser) checkCaseOrder(inst *Inst) {
	p.at = p.Offset(inst)
	args := p.Args(inst)
	step, defaultCase := p.caseWords(args), p.Index(args[1])
	fallsInto := func(block uint32) uint32 {
		if n := &p.nodes[block]; n.role == roleCase {
			return p.constructs[n.construct].exit
		}
		return 0
	}
	for i := 1 + step; i < len(args); i += step {
		if args[i] == args[1] {
			defaultCase = 0 // it has a place in the list, like any other case
		}
	}
	for i := 1 + step; i < len(args); i += step {
		into := fallsInto(p.Index(args[i]))
		if into != 0 && into == defaultCase {
			into = fallsInto(into)
		}
		if into != 0 && (i+step >= len(args) || args[i+step] != args[i] && p.Index(args[i+step]) != into) {
			panic(p.errorf("the case %%%d falls through to %%%d, which the switch does not list next", args[i], p.function.Blocks[into].Label))
		}
	}
}
