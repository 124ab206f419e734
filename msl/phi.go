package msl

import "github.com/spv2metal/spv2metal/spirv"

// eachCopy calls visit for the assignments of a stepCopies.
func (t *translator) eachCopy(s *step, visit func(*phiCopy)) {
	for c := t.blocks[s.block].copies; c != 0; c = t.copies[c].next {
		if edge := &t.copies[c]; s.target == noBlock || edge.target == s.target {
			visit(edge)
		}
	}
}

func (t *translator) placeCopies(s *step, at site) {
	t.eachCopy(s, func(c *phiCopy) {
		s.prints = true
		t.use(c.source, at)
		t.use(c.phi, at)
	})
}

// declarePhis gives each phi a variable that all of its edges and uses can see.
func (t *translator) declarePhis() {
	if len(t.copies) == 1 {
		return
	}
	for id := len(t.steps) - 1; id > 0; id-- {
		switch s := &t.steps[id]; s.kind {
		case stepBlock:
			phis := t.phis(s.block)
			for i := len(phis) - 1; i >= 0; i-- {
				t.declarePhi(phis[i].Result, stepID(id))
			}
		case stepCopies:
			if s.target != noBlock && t.function.Blocks[s.target].Continue != 0 {
				t.stageCopies(s)
			}
		}
	}
}

func (t *translator) declarePhi(phi spirv.ID, block stepID) {
	v := &t.values[phi]
	first := min(v.site.step, block)
	if before := t.outermost(first, v.lastUse); before != first || t.steps[first].kind != stepCopies || v.is(traitStaged) {
		t.hoist(phi, before)
	} else {
		v.form = formNamed
	}
}

// stageCopies makes the assignments on a back edge act as one. A phi whose new value reads an earlier phi of the
// same header is computed first, into a second variable.
func (t *translator) stageCopies(s *step) {
	first := t.function.Blocks[s.target].First
	t.eachCopy(s, func(c *phiCopy) {
		if t.reads(c.source, first, t.m.Position(c.phi)) {
			t.values[c.phi].traits |= traitStaged
		}
	})
}

// reads reports whether the expression for id mentions a value that is defined in that range of instructions.
func (t *translator) reads(id spirv.ID, first, end uint32) bool {
	if form := t.values[id].form; form != formInlined && form != formAlias {
		position := t.m.Position(id)
		return first <= position && position < end
	}
	inst := t.m.Def(id)
	for i, operand := range t.m.Args(inst) {
		if inst.IsValue(i) && t.reads(operand, first, end) {
			return true
		}
	}
	return false
}

func (t *translator) printCopies(id stepID) {
	s := &t.steps[id]
	isBackEdge := s.target != noBlock && t.blocks[s.target].entered
	staged := func(c *phiCopy) bool { return isBackEdge && t.values[c.phi].is(traitStaged) }
	t.eachCopy(s, func(c *phiCopy) {
		if staged(c) {
			t.begin()
			t.stagedName(c.phi)
			t.assign(c.source)
			t.betweenStatements()
		}
	})
	t.eachCopy(s, func(c *phiCopy) {
		if !staged(c) {
			t.beginDefinition(c.phi)
			t.assign(c.source)
			t.betweenStatements()
		}
	})
	t.eachCopy(s, func(c *phiCopy) {
		if staged(c) {
			t.begin()
			t.valueName(c.phi)
			t.print(" = ")
			t.stagedName(c.phi)
			t.end()
			t.betweenStatements()
		}
	})
}

func (t *translator) stagedName(phi spirv.ID) { t.around("_next", phi, "") }
