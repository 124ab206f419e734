package spirv

import (
	"cmp"

	"github.com/spv2metal/spv2metal/internal/reuse"
)

// validate checks every instruction's operands, and marks those that are values.
func (p *parser) validate() {
	p.scope = span{0, noNumber}
	p.calls = p.calls[:0]
	reuse.Zero(&p.summaries, len(p.Functions))
	p.checkInsts(p.Globals)
	for i := range p.Functions {
		p.checkFunction(&p.Functions[i], &p.summaries[i])
	}
	p.checkEntryPoints()
}

// checkInsts checks instructions that start at p.position, and brings their results into scope.
func (p *parser) checkInsts(insts []Inst) {
	p.at = atPosition
	for i := range insts {
		inst := &insts[i]
		rule, result := rules[inst.Op], p.shapeOf(inst.Type)
		switch {
		case rule == nil:
			p.checkWithoutRule(inst)
		case p.hasExotic && p.involvesExotic(inst, rule):
			p.checkWithoutRule(inst)
			p.Unchecked = cmp.Or(p.Unchecked, &p.Insts[p.position])
		case !result.is(rule.result):
			panic(unwanted{inst.Type, rule.result})
		default:
			args := p.Args(inst)
			if rule.reading != byCheck {
				ids := args
				inst.where |= allValues
				if len(args) > int(opTable[inst.Op].ids) {
					ids = p.readAfterIDs(inst, rule, args)
				}
				p.checkOperands(&rule.operands, result, ids)
			}
			if rule.constants|uint8(rule.stages) != 0 {
				p.checkRestrictions(rule, args)
			}
			if rule.check != nil {
				rule.check(p, inst, args)
			}
		}
		if inst.Type != 0 {
			p.values[inst.Result].scope = p.scope
		}
		p.position++
	}
}

func (p *parser) checkWithoutRule(inst *Inst) {
	switch info := &opTable[inst.Op]; {
	case info.class == classType:
		p.checkType(p.Type(inst.Result))
	case inst.Op == OpSpecConstantOp:
		p.checkSpecConstantOp(inst)
	default:
		inst.where |= allValues &^ p.readAll(signatures[info.signature], p.Args(inst), 0, anyInScope)
	}
}

// readAfterIDs reads the operands after the ids that lead them, and returns those ids.
func (p *parser) readAfterIDs(inst *Inst, rule *rule, args []uint32) []ID {
	info := &opTable[inst.Op]
	switch {
	case info.ids == anyNumber:
		return args
	case rule.reading == thenLiterals:
		inst.where &^= uint32(allValues) << info.ids & allValues
	default:
		inst.where &^= p.readAll(signatures[info.signature][info.ids:], args, int(info.ids), valuesOnly)
	}
	return args[:info.ids]
}

func (p *parser) checkOperands(wants *wants, result shape, ids []ID) {
	first := shape(0)
	for i, id := range ids {
		p.use(id)
		s := p.shapeOf(id)
		if i == 0 {
			first = s
		}
		if w := wants[min(uint(i), uint(len(wants)-1))]; !w.allows(s, result, first) {
			panic(unwanted{id, w})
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

// involvesExotic reports whether an instruction works on a type whose rules this package does not know.
func (p *parser) involvesExotic(inst *Inst, rule *rule) bool {
	if rule.reading == byCheck || inst.Op == OpReturnValue {
		return false
	}
	all, args := p.shapeOf(inst.Type), p.Args(inst)
	for _, id := range args[:min(len(args), int(opTable[inst.Op].ids))] {
		p.use(id)
		all |= p.shapeOf(id)
	}
	return all&traitExotic != 0
}

// span is a block's interval of numbers, which holds those of the blocks that it dominates. The numbers run across
// the whole module, and the globals' span holds them all. An unreachable block's starts at noNumber, so every block of its
// function holds it, and it holds no reachable one.
type span struct{ first, end uint32 }

const noNumber = ^uint32(0)

func (s span) holds(inner span) bool { return s.first <= inner.first && inner.end <= s.end }

// value is all that checking an operand needs. Its scope is empty until the checks have passed its definition, and
// stays empty for an id that is no value.
type value struct {
	shape shape
	scope span
}

// use fails unless id is a value whose definition dominates the current instruction.
func (p *parser) use(id ID) {
	if uint(id) >= uint(len(p.values)) || !p.values[id].scope.holds(p.scope) {
		panic(outOfScope(id))
	}
}

type outOfScope ID

func (f outOfScope) describe(p *parser) *Error {
	switch id := ID(f); {
	case p.sortOf(id) != sortValue:
		return wrongSort{id, sortValue}.describe(p)
	case p.Position(id) >= p.position:
		return p.errorf("%%%d is used before its definition", id)
	case !p.isLocal(id):
		return p.errorf("%%%d belongs to another function", id)
	}
	return p.errorf("the definition of %%%d does not dominate this use", f)
}

// isLocal reports whether id is defined in the current function.
func (p *parser) isLocal(id ID) bool {
	return p.Position(id) > p.Position(p.function.ID) && p.Position(id) < p.function.Blocks[len(p.function.Blocks)-1].End
}

func (p *parser) wantConstant(id ID) {
	if op := p.Def(id).Op; opTable[op].class != classConstant && (op != OpUndef && op != OpPoisonKHR || !p.isGlobal(id)) {
		panic(p.errorf("%%%d must be a constant", id))
	}
}
