package msl

import "github.com/spv2metal/spv2metal/spirv"

// maxClauseLength is the most instructions that read well in the last clause of a for statement.
const maxClauseLength = 12

func (t *translator) planLoop(header, stop blockID) blockID {
	block := &t.function.Blocks[header]
	outerLoop, outerChoice := t.loop, t.choice
	loop := t.open(stepLoop, header)
	continuing := t.blockOf(block.Continue)
	t.loop, t.choice = construct{step: loop, merge: t.blockOf(block.Merge), continuing: continuing}, noConstruct

	t.sequence(t.planBlock(header, continuing), continuing)
	if continuing != header && t.function.Blocks[continuing].Reachable {
		if t.steps[loop].form = t.chooseLoopForm(loop, continuing); t.steps[loop].form != loopTail {
			t.reopen(stepContinuing)
		}
		t.loop.continuing = noBlock
		t.sequence(continuing, header)
	}
	t.close()
	t.loop, t.choice = outerLoop, outerChoice
	return t.afterConstruct(header, stop)
}

func (t *translator) chooseLoopForm(loop stepID, continuing blockID) loopForm {
	header, skipped := t.steps[loop].block, t.steps[loop].skipped
	switch {
	case t.fitsClause(continuing, header) && (skipped || !t.usesBody(continuing, header)):
		return loopClause
	case skipped:
		return loopGated
	}
	return loopTail
}

// fitsClause reports whether a continue construct is a few expressions.
func (t *translator) fitsClause(continuing, header blockID) bool {
	block := &t.function.Blocks[continuing]
	last := t.m.Terminator(block)
	if last.Op != spirv.OpBranch || t.blockOf(t.m.Args(last)[0]) != header || block.End-block.First > maxClauseLength {
		return false
	}
	for i := block.First; i < block.End-1; i++ {
		inst := &t.m.Insts[i]
		if inst.Op == spirv.OpStore {
			if !passesByReference(t.m.Type(t.m.Args(inst)[0])) {
				return false
			}
		} else if op := t.operation(inst); op.class >= classEffect || op.flags&isStatement != 0 {
			return false
		}
	}
	return true
}

// usesBody reports whether a continue block needs values from the loop's body, which a clause could only see if
// they were declared before the loop.
func (t *translator) usesBody(continuing, header blockID) bool {
	block := &t.function.Blocks[continuing]
	body := t.function.Blocks[header].First + uint32(len(t.phis(header)))
	inBody := func(id spirv.ID) bool {
		position := t.m.Position(id)
		return position >= body && (position < block.First || position >= block.End)
	}
	for c := t.blocks[continuing].copies; c != 0; c = t.copies[c].next {
		if inBody(t.copies[c].source) {
			return true
		}
	}
	for i := block.First; i < block.End-1; i++ {
		inst := &t.m.Insts[i]
		for k, id := range t.m.Args(inst) {
			if inst.IsValue(k) && inBody(id) {
				return true
			}
		}
	}
	return false
}
