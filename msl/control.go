package msl

import "github.com/spv2metal/spv2metal/spirv"

// printSteps prints the steps of one scope, from first up to end.
func (t *translator) printSteps(first, end stepID) {
	for id := first; id < end; id++ {
		s := &t.steps[id]
		t.betweenStatements()
		if s.declared != 0 {
			t.printHoisted(s)
		}
		switch s.kind {
		case stepBlock:
			if s.prints {
				t.step = id
				t.printBlock(&t.blocks[s.block])
			}
		case stepCopies:
			t.printCopies(id)
		case stepIf:
			id = t.printIf(id)
		case stepLoop:
			id = t.printLoop(id)
		case stepSwitch:
			id = t.printSwitch(id)
		case stepDefer:
			t.begin()
			t.joinFlag("", s.target, " = true")
			t.end()
		case stepJoin:
			id = t.printJoin(id)
		case stepBreak:
			t.statement("break")
		case stepContinue:
			t.statement("continue")
		case stepLeave:
			t.begin()
			t.loopFlag("_leave", s.loop, " = true")
			t.end()
			t.statement("break")
		case stepExit:
			if t.steps[s.scope].kind == stepCase {
				t.printCaseExit(id)
			} else {
				t.printExit(id)
			}
		}
	}
}

func (t *translator) printHoisted(s *step) {
	for id := s.declared; id != 0; id = t.values[id].declared {
		t.begin()
		t.declareValue(id)
		if t.killsDemote {
			t.print(" = {}") // a killed invocation runs on without passing the definition
		}
		t.end()
		if t.values[id].is(traitStaged) {
			t.begin()
			t.typeName(t.m.Type(id))
			t.char(' ')
			t.stagedName(id)
			t.end()
		}
		t.betweenStatements()
	}
}

// visible returns the first step from id on that prints anything.
func (t *translator) visible(id stepID) stepID {
	for s := &t.steps[id]; (s.kind == stepBlock || s.kind == stepCopies) && !s.prints && s.declared == 0; s = &t.steps[id] {
		id++
	}
	return id
}

func (t *translator) isEmpty(scope stepID) bool { return t.visible(scope+1) == t.steps[scope].end }

// last returns the stepEnd of an if, loop or switch.
func (t *translator) last(id stepID) stepID {
	for t.steps[id].kind != stepEnd {
		id = t.steps[id].end
	}
	return id
}

func (t *translator) printScope(scope stepID) {
	t.openBrace()
	t.printSteps(scope+1, t.steps[scope].end)
	t.closeBrace()
}

func (t *translator) condition(b blockID, negate bool) {
	branch := t.terminator(b)
	t.current = *branch
	id := t.m.Args(branch)[0]
	if inst := t.m.Def(id); negate && inst.Op == spirv.OpLogicalNot && t.values[id].form == formInlined {
		id, negate = t.m.Args(inst)[0], false
	}
	if negate {
		t.char('!')
		t.expr(id, precPostfix)
	} else {
		t.expr(id, precAny)
	}
}

func (t *translator) printIf(id stepID) stepID {
	if otherwise := t.steps[id].end; !t.isEmpty(id) || t.steps[otherwise].kind == stepElse && !t.isEmpty(otherwise) {
		t.lineDirective(t.function.Blocks[t.steps[id].block].End - 1)
		t.begin()
		t.printIfChain(id)
		t.char('\n')
	}
	return t.last(id)
}

func (t *translator) printIfChain(id stepID) {
	s := &t.steps[id]
	then, otherwise, negate := id, s.end, s.negate
	hasElse := t.steps[otherwise].kind == stepElse && !t.isEmpty(otherwise)
	if hasElse && t.isEmpty(then) {
		then, hasElse, negate = otherwise, false, !negate
	}
	t.print("if (")
	t.condition(s.block, negate)
	t.char(')')
	t.printScope(then)
	if !hasElse {
		return
	}
	t.print(" else")
	inner := t.visible(otherwise + 1)
	if t.steps[inner].kind == stepIf && t.steps[inner].declared == 0 && t.visible(t.last(inner)+1) == t.steps[otherwise].end {
		t.char(' ')
		t.printIfChain(inner)
	} else {
		t.printScope(otherwise)
	}
}

func (t *translator) loopFlag(flag string, loop stepID, after string) {
	t.around(flag, t.function.Blocks[t.steps[loop].block].Label, after)
}

// loopTest returns the step that only breaks out of a loop before its body does anything, or 0.
func (t *translator) loopTest(loop stepID) stepID {
	test := t.visible(loop + 1)
	s := &t.steps[test]
	if t.steps[loop].form == loopGated || s.kind != stepIf || s.declared != 0 || t.steps[s.end].kind != stepEnd {
		return 0
	}
	if only := t.visible(test + 1); t.steps[only].kind != stepBreak || only+1 != s.end {
		return 0
	}
	return test
}

func (t *translator) printLoop(id stepID) stepID {
	s := &t.steps[id]
	t.blocks[s.block].entered = true
	if s.leaves {
		t.begin()
		t.loopFlag("bool _leave", id, " = false")
		t.end()
	}
	if t.options.BoundsChecks {
		t.begin()
		t.loopFlag("uint2 _turns", id, " = uint2(0u)")
		t.end()
	}
	body, continuing := id+1, s.end
	test := t.loopTest(id)
	if test != 0 {
		body = t.steps[test].end + 1
	}
	t.lineDirective(t.function.Blocks[s.block].End - 1)
	t.begin()
	t.printLoopHeader(id, test)
	t.openBrace()
	t.guardLoop()
	t.boundLoop(id)
	if s.form == loopGated {
		t.begin()
		t.loopFlag("if (_again", id, ")")
		t.printScope(continuing)
		t.char('\n')
	}
	t.printSteps(body, continuing)
	t.closeBlock()
	return t.last(id)
}

func (t *translator) printLoopHeader(id, test stepID) {
	s := &t.steps[id]
	if s.form == loopGated {
		t.loopFlag("for (bool _again", id, " = false;; ")
		t.loopFlag("_again", id, " = true)")
		return
	}
	hasClause := s.form == loopClause && !t.isEmpty(s.end)
	switch {
	case hasClause:
		t.print("for (; ")
	case test != 0:
		t.print("while (")
	default:
		t.print("for (;;")
	}
	if test != 0 {
		t.condition(t.steps[test].block, !t.steps[test].negate)
	}
	if hasClause {
		t.print("; ")
		t.inClause, t.clauseStart = true, len(t.out)
		t.printSteps(s.end+1, t.steps[s.end].end)
		t.inClause = false
	}
	t.char(')')
}

func (t *translator) printSwitch(id stepID) stepID {
	s := &t.steps[id]
	t.current = *t.terminator(s.block)
	selector := t.m.Args(&t.current)[0]
	t.lineDirective(t.function.Blocks[s.block].End - 1)
	t.begin()
	if t.needsIfChain(s) {
		t.printIfChainSwitch(id, selector)
	} else {
		t.printCases(id, selector)
	}
	if s.leaves {
		t.begin()
		t.loopFlag("if (_leave", s.loop, ") break")
		t.end()
	}
	return t.last(id)
}

func (t *translator) printCases(id stepID, selector spirv.ID) {
	t.print("switch (")
	t.expr(selector, precAny)
	t.print(") {\n")
	for c := t.steps[id].end; t.steps[c].kind == stepCase; c = t.steps[c].end {
		for first, l := t.steps[c].labels, t.steps[c].labels; l != 0; l = t.labels[l].next {
			if l != first {
				t.char('\n')
			}
			t.printLabel(&t.labels[l], t.m.Type(selector))
		}
		t.printScope(c)
		t.char('\n')
	}
	t.begin()
	t.print("}\n")
}

func (t *translator) printLabel(label *caseLabel, selector *spirv.Type) {
	t.begin()
	if label.isDefault {
		t.print("default:")
		return
	}
	t.print("case ")
	if selector.Width < 32 {
		// The selector is promoted to int.
		t.integerLiteral(extend(label.value, selector.Width, selector.Signed), 32, true, precAny)
	} else {
		t.integerLiteral(label.value, selector.Width, selector.Signed, precAny)
	}
	t.char(':')
}

func (t *translator) printExit(id stepID) {
	block := &t.function.Blocks[t.steps[id].block]
	exit := t.m.Terminator(block)
	t.current = *exit
	t.lineDirective(block.End - 1)
	switch exit.Op {
	case spirv.OpReturn:
		if t.stage.printing {
			t.returnFromEntry(id+1 == t.steps[0].end)
		} else if id+1 != t.steps[0].end {
			t.statement("return")
		}
	case spirv.OpReturnValue:
		t.begin()
		t.print("return ")
		t.expr(t.m.Args(exit)[0], precAny)
		t.end()
	case spirv.OpKill, spirv.OpTerminateInvocation:
		t.kill(exit.Op)
	case spirv.OpEmitMeshTasksEXT:
		t.begin()
		t.compute(exit, precAny)
		t.end()
		t.terminate()
	default:
		t.returnAnything()
	}
}

// returnAnything leaves a function whose result nobody will look at.
func (t *translator) returnAnything() {
	switch {
	case t.stage.printing && t.stage.returnsOutputs:
		t.statement("return out")
	case t.m.Type(t.function.Result).Kind == spirv.KindVoid:
		t.statement("return")
	default:
		t.statement("return {}")
	}
}

func (t *translator) lineDirective(position uint32) {
	if !t.options.LineDirectives || t.inClause {
		return
	}
	if line, ok := t.m.Line(position); ok && line.Line != 0 && line.Line < 1<<31 {
		t.around("#line ", line.Line, " ")
		t.quoted(line.File)
		t.char('\n')
	}
}
