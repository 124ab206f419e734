package spirv

// validate checks every instruction's operands, and marks those that are values.
func (p *parser) validate() {
	p.spans = append(p.spans[:0], span{0, ^uint32(0)})
	p.calls, p.summaries = p.calls[:0], zeroed(p.summaries, len(p.Functions))
	for i := range p.Globals {
		inst := &p.Globals[i]
		p.position, p.at = uint32(i), atPosition
		switch {
		case opTable[inst.Op].class == classType:
			p.checkType(p.Type(inst.Result))
		case inst.Op == OpSpecConstantOp:
			p.checkSpecConstantOp(inst)
		default:
			p.checkInsts(p.Globals[i : i+1])
		}
	}
	for i := range p.Functions {
		p.checkFunction(&p.Functions[i], &p.summaries[i])
	}
	p.checkEntryPoints()
}

// checkInsts checks instructions that start at p.position.
func (p *parser) checkInsts(insts []Inst) {
	p.at = atPosition
	for i := range insts {
		inst := &insts[i]
		info, rule, args := &opTable[inst.Op], rules[inst.Op], p.Args(inst)
		if rule == nil || p.hasExotic && p.involvesExotic(inst, rule) {
			inst.where |= allValues &^ p.readAll(signatures[info.signature], args, 0, anyInScope)
			p.position++
			continue
		}
		result := p.shapeOf(inst.Type)
		if !result.is(rule.result) {
			p.failWant(inst.Type, rule.result)
		}
		if rule.reading != byCheck {
			leading := len(args)
			inst.where |= allValues
			if leading > int(info.ids) && info.ids != anyNumber {
				leading = int(info.ids)
				if rule.reading == thenLiterals {
					inst.where &^= allValues << leading & allValues
				} else {
					inst.where &^= p.readAll(signatures[info.signature][leading:], args, leading, valuesOnly)
				}
			}
			p.checkOperands(&rule.operands, result, args[:leading])
		}
		if rule.constants|uint8(rule.stages) != 0 {
			p.checkRestrictions(rule, args)
		}
		if rule.check != nil {
			rule.check(p, inst, args)
		}
		p.position++
	}
}

func (p *parser) checkOperands(wants *wants, result shape, ids []ID) {
	var first shape
	for i, id := range ids {
		if !p.inScope(id) {
			p.useOutOfScope(id)
		}
		s := p.shapeOf(id)
		if i == 0 {
			first = s
		}
		if w := wants[min(i, len(wants)-1)]; !w.allows(s, result, first) {
			p.failWant(id, w)
		}
	}
}

func (p *parser) checkRestrictions(rule *rule, args []uint32) {
	for i := range min(len(args), 8) {
		if rule.constants>>i&1 != 0 {
			p.wantConstant(args[i])
		}
	}
	if rule.stages != anyStage {
		p.limitStages(rule.stages)
	}
}

// involvesExotic reports whether an instruction works on a type whose rules this package does not know. Whoever
// reads the module refuses that type by name.
func (p *parser) involvesExotic(inst *Inst, rule *rule) bool {
	if rule.reading == byCheck || inst.Op == OpReturnValue {
		return false
	}
	var all shape
	if inst.Type != 0 {
		all = p.shapeOf(inst.Type)
	}
	args := p.Args(inst)
	for _, id := range args[:min(len(args), int(opTable[inst.Op].ids))] {
		p.use(id)
		all |= p.shapeOf(id)
	}
	return all&traitExotic != 0
}

// span numbers a block and those that it dominates consecutively, across the whole module. Span 0 is the globals'.
type span struct{ first, size uint32 }

func (s span) holds(number uint32) bool { return number-s.first < s.size }

func (p *parser) inScope(id ID) bool {
	if uint(id) >= uint(len(p.sorts)) {
		return false
	}
	info := &p.ids[id]
	return p.sorts[id] == sortValue && info.inst < p.position && p.spans[info.index].holds(p.number)
}

// use fails unless id is a value whose definition dominates the current instruction.
func (p *parser) use(id ID) {
	if !p.inScope(id) {
		p.useOutOfScope(id)
	}
}

func (p *parser) useOutOfScope(id ID) {
	p.expect(id, sortValue)
	switch {
	case p.Position(id) >= p.position:
		p.failf("%%%d is used before its definition", id)
	case !p.isLocal(id):
		p.failf("%%%d belongs to another function", id)
	case p.function.Blocks[p.block].Reachable:
		p.failf("the definition of %%%d does not dominate this use", id)
	}
}

// isLocal reports whether id is defined in the current function.
func (p *parser) isLocal(id ID) bool {
	return p.Position(id) > p.Position(p.function.ID) && p.Position(id) < p.function.Blocks[len(p.function.Blocks)-1].End
}

func (p *parser) wantConstant(id ID) {
	if op := p.Def(id).Op; opTable[op].class != classConstant && (op != OpUndef && op != OpPoisonKHR || !p.isGlobal(id)) {
		p.failf("%%%d must be a constant", id)
	}
}
