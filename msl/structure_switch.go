package msl

import (
	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// caseLabel is one literal of a case, or its default.
type caseLabel struct {
	value     uint64
	isDefault bool
	next      uint32
}

func (t *translator) planSwitch(header blockID) {
	merge := t.blockOf(t.function.Blocks[header].Merge)
	// Every edge's phis are assigned before the switch, because a case's own code is also reached by falling into it.
	t.addCopies(header, noBlock)
	outer := t.choice
	t.choice = construct{step: t.open(stepSwitch, header), merge: merge, continuing: noBlock}

	cases := t.collectCases(header, merge)
	for _, c := range cases {
		if next := t.fallthroughOf(c); next != noBlock {
			t.blocks[c].fallsInto, t.blocks[next].fallenOn = next, true
		}
	}
	// Cases that only jump come first: a switch nested in another case may jump to the same block, and relabel it.
	for _, c := range cases {
		t.blocks[c].isJoin = false // what falls into a case arrives by falling off the end
		if t.blocks[c].isCase = false; t.isJump(c, noBlock) {
			t.planCases(header, c)
		}
	}
	for _, c := range cases {
		if !t.isJump(c, noBlock) && !t.blocks[c].fallenOn {
			t.planCases(header, c)
		}
	}
	t.close()
	if t.steps[t.choice.step].leaves && outer != noConstruct {
		t.steps[outer.step].leaves = true
	}
	t.steps[t.choice.step].loop = t.loop.step
	t.choice = outer
}

// planCases adds a case and each one that it falls into.
func (t *translator) planCases(header, first blockID) {
	for c := first; c != noBlock; c = t.blocks[c].fallsInto {
		opened := t.reopen(stepCase)
		t.steps[opened].labels = t.blocks[c].labels
		next := t.blocks[c].fallsInto
		t.sequence(t.jump(header, c, next), next)
	}
}

// collectCases returns the distinct targets in operand order, with the default last, and links their labels.
func (t *translator) collectCases(header, merge blockID) []blockID {
	args := t.m.Args(t.terminator(header))
	fallback := t.blockOf(args[1])
	words := 1
	if t.m.Type(args[0]).Width == 64 {
		words = 2
	}
	var cases []blockID
	note := func(target blockID) {
		if plan := &t.blocks[target]; !plan.isCase {
			plan.isCase, plan.fallsInto, plan.fallenOn, plan.labels = true, noBlock, false, 0
			cases = append(cases, target)
		}
	}
	link := func(target blockID, label caseLabel) {
		label.next = t.blocks[target].labels
		t.blocks[target].labels = reuse.Push(&t.labels, label)
	}
	for i := 2 + words; i < len(args); i += words + 1 {
		if target := t.blockOf(args[i]); target != merge || fallback != merge {
			note(target)
		}
	}
	if fallback != merge {
		note(fallback)
		link(fallback, caseLabel{isDefault: true})
	}
	for i := len(args) - 1; i > 2; i -= words + 1 {
		value := uint64(args[i-words])
		if words == 2 {
			value |= uint64(args[i-1]) << 32
		}
		if target := t.blockOf(args[i]); t.blocks[target].isCase {
			link(target, caseLabel{value: value})
		}
	}
	return cases
}

// fallthroughOf returns the case that another one branches to. Only its outermost blocks may do that.
func (t *translator) fallthroughOf(first blockID) blockID {
	for b := first; b != noBlock && !t.isJump(b, noBlock); {
		block := &t.function.Blocks[b]
		last := t.m.Terminator(block)
		var targets []uint32
		switch {
		case block.Merge != 0:
			targets = []uint32{block.Merge}
		case last.Op == spirv.OpBranch:
			targets = t.m.Args(last)
		case last.Op == spirv.OpBranchConditional:
			targets = t.m.Args(last)[1:3]
		}
		b = noBlock
		for _, label := range targets {
			switch target := t.blockOf(label); {
			case t.isJump(target, noBlock) || !t.function.Blocks[target].Reachable:
			case t.blocks[target].isCase:
				return target
			default:
				b = target
			}
		}
	}
	return noBlock
}
