package spirv

import "fmt"

// Error says why a binary is not a valid module.
type Error struct {
	Offset uint32 // in words; 0 if the fault is the whole file's
	Op     Op     // the instruction there; OpNop if there is none
	Reason string
}

func (e *Error) Error() string {
	switch {
	case e.Op != OpNop:
		return fmt.Sprintf("invalid SPIR-V: %v at word %d: %s", e.Op, e.Offset, e.Reason)
	case e.Offset != 0:
		return fmt.Sprintf("invalid SPIR-V: word %d: %s", e.Offset, e.Reason)
	}
	return "invalid SPIR-V: " + e.Reason
}

// Errorf returns an error about an instruction of the module or, if inst is nil, about the whole module.
func (m *Module) Errorf(inst *Inst, format string, args ...any) *Error {
	err := &Error{Reason: fmt.Sprintf(format, args...)}
	if inst != nil {
		err.Offset, err.Op = m.Offset(inst), inst.Op
	}
	return err
}

// atPosition is the value of parser.at that stands for the offset of Insts[parser.position].
const atPosition = ^uint32(0)

// errorf describes a fault in the instruction at p.at. The parser panics with it, and Parse recovers. The panic is
// written out at each check because the compiler then knows that the path ends, and keeps the hot loops in registers.
func (p *parser) errorf(format string, args ...any) *Error {
	if p.at == atPosition {
		p.at = p.Offset(&p.Insts[p.position])
	}
	err := &Error{Offset: p.at, Reason: fmt.Sprintf(format, args...)}
	if p.at != 0 {
		if op := Op(p.words[p.at]); int(op) < len(opTable) && opTable[op].class != classUnknown {
			err.Op = op
		}
	}
	return err
}

// fault is what the parser panics with. The commonest checks panic with their bare facts, and leave the wording to
// Parse, which keeps them small enough to be inlined.
type fault interface{ describe(p *parser) *Error }

func (e *Error) describe(*parser) *Error { return e }

// brokenRule is a fault that needs no details.
type brokenRule string

func (r brokenRule) describe(p *parser) *Error { return p.errorf("%s", r) }

// require fails unless ok.
func (p *parser) require(ok bool, rule brokenRule) {
	if !ok {
		panic(rule)
	}
}
