package msl

import "github.com/spv2metal/spv2metal/spirv"

// These change statements for faults in Apple's compiler. docs/workarounds.md lists every workaround with its source.

func (t *translator) beginOpaqueIf() {
	t.begin()
	t.print("if (")
	t.helper("always")
	t.print("())")
	t.openBrace()
}

// printCaseExit keeps a return from ending a case, which can crash the compiler.
func (t *translator) printCaseExit(id stepID) {
	t.beginOpaqueIf()
	t.printExit(id)
	t.closeBlock()
	t.statement("break")
}

// discardFragment hides a discard that is certain, as the compiler would move it before earlier stores.
func (t *translator) discardFragment() {
	hidden := t.moduleEffects&effectWritesShared != 0
	if hidden {
		t.beginOpaqueIf()
	}
	t.statement("metal::discard_fragment()")
	if hidden {
		t.closeBlock()
	}
}

// needsIfChain reports whether a switch may hold subgroup operations, which there ignore the lanes that are inactive.
func (t *translator) needsIfChain(s *step) bool {
	return t.usageOf(t.function.ID).effects&effectCooperates != 0 && len(t.m.Args(t.terminator(s.block))) > 2
}

// printIfChainSwitch prints the cases as ifs. They stay in a switch with one case, so that break means the same.
func (t *translator) printIfChainSwitch(id stepID, selector spirv.ID) {
	label := t.function.Blocks[t.steps[id].block].Label
	t.print("switch (0) { default:")
	t.openBrace()
	t.begin()
	t.typeName(t.m.Type(selector))
	t.around(" _selector", label, "")
	t.assign(selector)
	t.begin()
	t.around("bool _falls", label, " = false")
	t.end()
	for c := t.steps[id].end; t.steps[c].kind == stepCase; c = t.steps[c].end {
		t.begin()
		t.around("if (_falls", label, "")
		t.matchLabels(id, c, selector)
		t.char(')')
		t.openBrace()
		if t.steps[t.steps[c].end-1].kind != stepBreak || t.steps[t.steps[c].end-1].scope != c {
			t.begin()
			t.around("_falls", label, " = true")
			t.end()
		}
		t.printSteps(c+1, t.steps[c].end)
		t.closeBlock()
	}
	t.closeBrace()
	t.print(" }\n")
}

// matchLabels prints an alternative for each label of a case.
func (t *translator) matchLabels(choice, c stepID, selector spirv.ID) {
	compare := func(joint, operator string, l *caseLabel) {
		t.print(joint)
		t.around("_selector", t.function.Blocks[t.steps[choice].block].Label, operator)
		t.literal(t.m.Type(selector), l.value, precRelational)
	}
	for l := t.steps[c].labels; l != 0; l = t.labels[l].next {
		if !t.labels[l].isDefault {
			compare(" || ", " == ", &t.labels[l])
			continue
		}
		t.print(" || (true")
		for other := t.steps[choice].end; t.steps[other].kind == stepCase; other = t.steps[other].end {
			for k := t.steps[other].labels; k != 0 && other != c; k = t.labels[k].next {
				compare(" && ", " != ", &t.labels[k])
			}
		}
		t.char(')')
	}
}
