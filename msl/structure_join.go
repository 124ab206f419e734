package msl

import "github.com/spv2metal/spv2metal/spirv"

// The arms of a selection may meet in a block before its merge block. No compiler of source code does that, but it is
// valid. Each edge into such a join sets a flag and falls out of its arm, and the join follows under that flag.

func (t *translator) findJoins() {
	for b := range t.function.Blocks {
		block := &t.function.Blocks[b]
		if !block.Reachable {
			continue
		}
		if block.Merge != 0 {
			t.blocks[t.blockOf(block.Merge)].isTarget = true
		}
		if block.Continue != 0 && t.blockOf(block.Continue) != blockID(b) {
			t.blocks[t.blockOf(block.Continue)].isTarget = true
		}
		var targets []uint32
		switch last := t.m.Terminator(block); last.Op {
		case spirv.OpBranch:
			targets = t.m.Args(last)
		case spirv.OpBranchConditional:
			if targets = t.m.Args(last)[1:3]; targets[0] == targets[1] {
				targets = targets[:1]
			}
		}
		for _, label := range targets {
			// The back edge comes from a block that the header dominates, and so from a later one.
			if to := t.blockOf(label); t.function.Blocks[to].Continue == 0 || to > blockID(b) || !t.inContinueOf(to, blockID(b)) {
				t.blocks[to].arrivals++
			}
		}
	}
	for b := range t.blocks {
		t.blocks[b].isJoin = t.blocks[b].arrivals > 1 && !t.blocks[b].isTarget
	}
}

// inContinueOf reports whether a branch from that block to a loop's header is taken to be its back edge.
func (t *translator) inContinueOf(header, from blockID) bool {
	return from >= t.blockOf(t.function.Blocks[header].Continue)
}

func (t *translator) deferJoin(from, to blockID) {
	deferred := t.add(stepDefer, from)
	t.steps[deferred].target = to
	if t.blocks[to].arrivals--; t.blocks[to].arrivals == 0 {
		t.joins = append(t.joins, to)
	}
}

// planJoins adds the joins whose last arrival was added after the first pending ones.
func (t *translator) planJoins(pending int, stop blockID) {
	for next := pending; next < len(t.joins); next++ {
		t.open(stepJoin, t.joins[next])
		t.sequence(t.joins[next], stop)
		t.close()
	}
	t.joins = t.joins[:pending]
}

func (t *translator) joinFlag(before string, join blockID, after string) {
	t.print(before)
	t.around("_join", t.function.Blocks[join].Label, after)
}

func (t *translator) declareJoinFlags() {
	for b := range t.blocks {
		if t.blocks[b].isJoin && t.blocks[b].arrivals == 0 {
			t.begin()
			t.joinFlag("bool ", blockID(b), " = false")
			t.end()
		}
	}
}

func (t *translator) printJoin(id stepID) stepID {
	s := &t.steps[id]
	t.begin()
	t.joinFlag("if (", s.block, ")")
	t.openBrace()
	t.begin()
	t.joinFlag("", s.block, " = false")
	t.end()
	t.printSteps(id+1, s.end)
	t.closeBlock()
	return s.end
}
