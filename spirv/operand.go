package spirv

// enum checks that the grammar has the enumerant.
func (p *parser) enum(kind operandKind, value uint32) uint32 {
	p.enumSignature(kind, value)
	return value
}

// enumSignature returns the index in signatures of the operands that follow an enumerant, or one bit of a mask.
func (p *parser) enumSignature(kind operandKind, value uint32) uint16 {
	if low := &lowParameters[kind]; value < uint32(len(low)) && low[value] != 0 {
		return low[value] - 1
	}
	signature, known := highParameters(kind, value)
	if !known {
		panic(p.errorf("unknown %s %d", enumNames[kind], value))
	}
	return signature
}

// idRule says what an id among an instruction's operands may name.
type idRule uint8

const (
	valuesOnly idRule = iota
	anyInScope        // for instructions that are only decoded, whose operands may be types or functions
	anyDefined        // for annotations, which stand before what they name
)

// operandReader matches words against signatures of the grammar.
type operandReader struct {
	args   []uint32
	next   int
	rule   idRule
	others uint32 // the valueBit of each operand so far that is no value
}

// checkEnumOperands checks an annotation's last operands: an enumerant and its parameters.
func (p *parser) checkEnumOperands(kind operandKind, args []uint32) {
	signature := p.enumSignature(kind, args[0])
	if int(signature) != len(args)-1 || signature > oneLiteral {
		p.readAll(signatures[signature], args, 1, anyDefined)
	}
}

// readAll checks that args[first:] match the signature, and returns the valueBit of each that is no value.
func (p *parser) readAll(signature []operand, args []uint32, first int, rule idRule) uint32 {
	r := operandReader{args: args, next: first, rule: rule}
	p.read(&r, signature)
	p.require(r.next == len(args), "there are too many operands")
	return r.others
}

func (p *parser) read(r *operandReader, signature []operand) {
	for _, o := range signature {
		switch {
		case o.quantifier == repeated:
			for r.next < len(r.args) {
				p.readOne(r, o.kind)
			}
		case o.quantifier == once || r.next < len(r.args):
			p.readOne(r, o.kind)
		}
	}
}

func (p *parser) readOne(r *operandReader, kind operandKind) {
	p.require(r.next < len(r.args), "an operand is missing")
	word, bit := r.args[r.next], valueBit(r.next)
	r.next++
	switch {
	case kind == operandID:
		if p.readID(word, r.rule) {
			return
		}
	case kind == operandLiteral:
	case kind == operandIDAndLiteral:
		p.readID(word, r.rule)
		p.readOne(r, operandLiteral)
	case kind == operandString:
		for word>>24 != 0 {
			p.require(r.next < len(r.args), "a string does not end")
			word, bit = r.args[r.next], bit|valueBit(r.next)
			r.next++
		}
	case kind < firstMask:
		p.read(r, signatures[p.enumSignature(kind, word)])
	default:
		for ; word != 0; word &= word - 1 {
			p.read(r, signatures[p.enumSignature(kind, word&-word)])
		}
	}
	r.others |= bit
}

func (p *parser) readID(id ID, rule idRule) (isValue bool) {
	switch sort := p.sortOf(id); {
	case rule == valuesOnly, rule == anyInScope && sort == sortValue:
		p.use(id)
		return true
	case sort == sortUndefined, id == 0:
		panic(p.errorf("%%%d is undefined", id))
	}
	return false
}
