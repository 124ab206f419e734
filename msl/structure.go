package msl

import (
	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// structure turns one function's blocks into a list of steps that nest as C++ statements do. Each block appears once.
type structure struct {
	function *spirv.Function
	steps    []step
	blocks   []blockPlan // by index in function.Blocks
	copies   []phiCopy
	labels   []caseLabel
	joins    []blockID // that have been branched to, and not yet added

	scope   stepID // that opened the scope in progress
	nesting int
	loop    construct // the innermost, if any
	choice  construct // the innermost switch inside that loop, if any
}

type (
	stepID  uint32
	blockID uint32
)

const (
	noBlock = ^blockID(0)
	// maxNesting leaves room for expressions under clang's limit of 256 nested brackets.
	maxNesting = 200
)

type step struct {
	kind    stepKind
	form    loopForm
	negate  bool // an if tests the opposite of its block's condition
	leaves  bool // a loop is left from a switch, or a switch leaves its loop
	skipped bool // a loop has a continue statement
	prints  bool // a block or its copies print something

	block  blockID
	target blockID // of copies, or noBlock for every edge of the block
	labels uint32  // of a case: the first in structure.labels
	loop   stepID  // that a switch, or a statement inside it, leaves
	scope  stepID  // the step that opened the scope that this one is in
	end    stepID  // of a step that opens a scope: the step that closes it
	head   stepID  // of a step that opens a scope: the if, loop or switch that it is part of

	declared spirv.ID // the first of the values that are declared just before it
}

type stepKind uint8

const (
	stepFunction stepKind = iota
	stepBlock             // a block's instructions, apart from its phis and terminator
	stepCopies            // the assignments to phis on an edge
	stepIf
	stepElse
	stepLoop
	stepContinuing // the loop's continue construct, unless it is just the tail of the body
	stepSwitch
	stepCase
	stepEnd
	stepBreak
	stepContinue
	stepLeave // break out of a loop from inside a switch
	stepDefer // note that a join is due; see planJoins
	stepJoin
	stepExit // a terminator that leaves the function
)

// loopForm says where a loop's continue construct is printed.
type loopForm uint8

const (
	loopTail   loopForm = iota // at the end of the body, as nothing jumps to it
	loopClause                 // in the last clause of the for statement
	loopGated                  // at the start of the body, skipped the first time
)

type construct struct {
	step              stepID
	merge, continuing blockID
}

var noConstruct = construct{merge: noBlock, continuing: noBlock}

type blockPlan struct {
	// arrivals counts the forward edges into it that are still to be added, unless it is a merge or continue target.
	arrivals   uint32
	isTarget   bool // of a construct
	isJoin     bool // several arrivals meet in it
	placed     bool
	entered    bool // the printer is inside the loop that it heads
	isCase     bool // it starts a case
	fallenOn   bool
	fallsInto  blockID // the case that this one runs into
	copies     uint32  // the first of the copies on its outgoing edges
	labels     uint32  // of a case: the first of its labels
	statements span    // of placement.statements
}

// phiCopy is one assignment on an edge.
type phiCopy struct {
	phi, source spirv.ID
	target      blockID
	next        uint32
}

func (t *translator) blockOf(label spirv.ID) blockID { return blockID(t.m.Index(label)) }

func (t *translator) terminator(b blockID) *spirv.Inst {
	return t.m.Terminator(&t.function.Blocks[b])
}

func (t *translator) planStructure(function *spirv.Function) {
	t.function, t.scope, t.nesting = function, 0, 0
	t.steps = t.steps[:0]
	t.loop, t.choice = noConstruct, noConstruct
	reuse.Zero(&t.blocks, len(function.Blocks))
	t.labels = append(t.labels[:0], caseLabel{})
	t.joins = t.joins[:0]
	t.copies = append(t.copies[:0], phiCopy{})
	if len(function.Blocks) > 1 {
		t.collectCopies()
		t.findJoins()
		t.reserveSteps()
	}
	t.add(stepFunction, 0)
	t.sequence(0, noBlock)
	t.checkAllPlaced()
	end := t.add(stepEnd, 0)
	t.steps[0].end = end
}

func (t *translator) checkAllPlaced() {
	for b := range t.blocks {
		if t.function.Blocks[b].Reachable && !t.blocks[b].placed {
			t.current = *t.terminator(blockID(b))
			t.refuse("the control flow that leads to this block does not nest")
		}
	}
}

// collectCopies files each operand of a phi under the block that it comes from, in the order of the phis.
func (t *translator) collectCopies() {
	for b := range t.function.Blocks {
		phis := t.phis(blockID(b))
		for i := len(phis) - 1; i >= 0; i-- {
			for args := t.m.Args(&phis[i]); len(args) > 0; args = args[2:] {
				if from := &t.blocks[t.blockOf(args[1])]; args[0] != phis[i].Result {
					from.copies = reuse.Push(&t.copies, phiCopy{phis[i].Result, args[0], blockID(b), from.copies})
				}
			}
		}
	}
}

func (t *translator) phis(b blockID) []spirv.Inst {
	first := t.function.Blocks[b].First
	end := first
	for t.m.Insts[end].Op == spirv.OpPhi {
		end++
	}
	return t.m.Insts[first:end]
}

func (t *translator) add(kind stepKind, b blockID) stepID {
	s := reuse.Add(&t.steps)
	s.kind, s.block, s.scope = kind, b, t.scope
	return stepID(len(t.steps) - 1)
}

// reserveSteps guesses how many steps a large function needs, as growing their table would leave twice its size in garbage.
func (t *translator) reserveSteps() {
	const mostForABlock = 5
	blocks := t.function.Blocks
	if cap(t.steps) >= mostForABlock*len(blocks) {
		return
	}
	steps := len(blocks) + min(len(t.copies), 2*len(blocks)) + mostForABlock
	for b := range blocks {
		switch last := t.m.Terminator(&blocks[b]); last.Op {
		case spirv.OpBranchConditional:
			steps += 3 // the if, its end, and an else or a jump
		case spirv.OpSwitch:
			steps += 2 + len(t.m.Args(last)) // the switch and its end, and for each case its start and a jump
		}
		if blocks[b].Continue != 0 {
			steps += 3
		}
	}
	reuse.Reserve(&t.steps, steps)
}

// open starts an if, a loop or a switch.
func (t *translator) open(kind stepKind, b blockID) stepID {
	if t.nesting++; t.nesting > maxNesting {
		t.current = *t.terminator(b)
		t.refuse("control flow nests deeper than %d levels, which Metal's compiler does not accept", maxNesting)
	}
	t.scope = t.add(kind, b)
	t.steps[t.scope].head = t.scope
	return t.scope
}

// reopen ends the scope in progress and starts the next one of the same statement.
func (t *translator) reopen(kind stepKind) stepID {
	last := t.steps[t.scope]
	next := t.add(kind, last.block)
	t.steps[t.scope].end = next
	t.steps[next].scope, t.steps[next].head = last.scope, last.head
	t.scope = next
	return next
}

func (t *translator) close() {
	end := t.reopen(stepEnd)
	t.scope = t.steps[end].scope
	t.nesting--
}

// sequence adds blocks until control leaves, or reaches stop, where falling off the end will take it.
func (t *translator) sequence(b, stop blockID) {
	for b != noBlock {
		if t.function.Blocks[b].Continue != 0 {
			b = t.planLoop(b, stop)
		} else {
			b = t.planBlock(b, stop)
		}
	}
}

// planBlock adds a block with the construct that it heads, and returns the block that comes next.
func (t *translator) planBlock(b, stop blockID) blockID {
	last := t.terminator(b)
	if t.blocks[b].placed {
		t.invalid(last, "the block is reached by two paths that do not meet at a merge block")
	}
	t.blocks[b].placed = true
	t.add(stepBlock, b)
	args := t.m.Args(last)
	switch last.Op {
	case spirv.OpBranch:
		return t.edge(b, t.blockOf(args[0]), stop)
	case spirv.OpBranchConditional:
		if block := &t.function.Blocks[b]; block.Merge != 0 && block.Continue == 0 {
			pending := len(t.joins)
			t.planSelection(b, t.blockOf(args[1]), t.blockOf(args[2]))
			t.planJoins(pending, t.blockOf(block.Merge))
			return t.afterConstruct(b, stop)
		}
		return t.planFork(b, t.blockOf(args[1]), t.blockOf(args[2]), stop)
	case spirv.OpSwitch:
		t.planSwitch(b)
		return t.afterConstruct(b, stop)
	}
	t.add(stepExit, b)
	return noBlock
}

func (t *translator) afterConstruct(header, stop blockID) blockID {
	merge := t.blockOf(t.function.Blocks[header].Merge)
	if !t.function.Blocks[merge].Reachable {
		return noBlock
	}
	return t.jump(header, merge, stop)
}

func (t *translator) addCopies(from, to blockID) {
	if t.blocks[from].copies != 0 {
		copies := t.add(stepCopies, from)
		t.steps[copies].target = to
	}
}

func (t *translator) edge(from, to, stop blockID) blockID {
	t.addCopies(from, to)
	return t.jump(from, to, stop)
}

// jump adds the statement that takes control to a block. If none is needed, it returns the block to add next.
func (t *translator) jump(from, to, stop blockID) blockID {
	switch {
	case to == stop:
	case to == t.loop.continuing:
		t.steps[t.loop.step].skipped = true
		t.add(stepContinue, from)
	case to == t.choice.merge, to == t.loop.merge && t.choice == noConstruct:
		t.add(stepBreak, from)
	case to == t.loop.merge:
		t.steps[t.loop.step].leaves, t.steps[t.choice.step].leaves = true, true
		leave := t.add(stepLeave, from)
		t.steps[leave].loop = t.loop.step
	case t.blocks[to].isJoin:
		t.deferJoin(from, to)
	default:
		return to
	}
	return noBlock
}

func (t *translator) isJump(to, stop blockID) bool {
	return to != stop && (to == t.loop.continuing || to == t.loop.merge || to == t.choice.merge)
}

func (t *translator) arm(from, to, stop blockID) { t.sequence(t.edge(from, to, stop), stop) }

func (t *translator) planSelection(b, ifTrue, ifFalse blockID) {
	merge := t.blockOf(t.function.Blocks[b].Merge)
	switch {
	case ifTrue == ifFalse:
		t.arm(b, ifTrue, merge)
	case ifFalse == merge:
		// The merge block's phis are not live yet, so they may be assigned early, which saves an else.
		t.addCopies(b, merge)
		t.planIf(b, ifTrue, merge, false)
	case ifTrue == merge:
		t.addCopies(b, merge)
		t.planIf(b, ifFalse, merge, true)
	default:
		t.planIfElse(b, ifTrue, ifFalse, merge)
	}
}

// planFork adds a conditional branch that has no merge block of its own.
func (t *translator) planFork(b, ifTrue, ifFalse, stop blockID) blockID {
	switch {
	case ifTrue == ifFalse:
		return t.edge(b, ifTrue, stop)
	case t.isJump(ifTrue, stop):
		t.planIf(b, ifTrue, stop, false)
		return t.edge(b, ifFalse, stop)
	case t.isJump(ifFalse, stop):
		t.planIf(b, ifFalse, stop, true)
		return t.edge(b, ifTrue, stop)
	}
	pending := len(t.joins)
	t.planIfElse(b, ifTrue, ifFalse, stop)
	t.planJoins(pending, stop)
	return noBlock
}

func (t *translator) planIf(b, target, stop blockID, negate bool) {
	opened := t.open(stepIf, b)
	t.steps[opened].negate = negate
	t.arm(b, target, stop)
	t.close()
}

func (t *translator) planIfElse(b, ifTrue, ifFalse, stop blockID) {
	t.open(stepIf, b)
	t.arm(b, ifTrue, stop)
	t.reopen(stepElse)
	t.arm(b, ifFalse, stop)
	t.close()
}
