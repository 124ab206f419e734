package spirv

import "iter"

// annotation is a link in the list of one id's or member's decorations. Link 0 ends every list. With no more than
// four fields it travels in registers.
type annotation struct {
	kind  Decoration
	first uint32 // word offset of the operands
	next  uint32
	sizes struct {
		operands uint16
		list     uint16 // from here on
	}
}

// HasDecorations reports whether id has any decoration.
func (m *Module) HasDecorations(id ID) bool { return m.ids[id].annotations != 0 }

// Decorated reports whether id has a decoration of that kind.
func (m *Module) Decorated(id ID, kind Decoration) bool {
	return m.findAnnotation(m.ids[id].annotations, kind) != nil
}

// Decoration returns the first operand, or 0 if it takes none, of id's decoration of that kind.
func (m *Module) Decoration(id ID, kind Decoration) (operand uint32, ok bool) {
	return m.firstOperand(m.ids[id].annotations, kind)
}

// MemberDecoration is Decoration for a member of a struct.
func (m *Module) MemberDecoration(member *Member, kind Decoration) (operand uint32, ok bool) {
	return m.firstOperand(member.annotations, kind)
}

// Decorations yields id's decorations with their operands, latest first. Decoration groups are expanded.
func (m *Module) Decorations(id ID) iter.Seq2[Decoration, []uint32] {
	return m.annotationList(m.ids[id].annotations)
}

// MemberDecorations is Decorations for a member of a struct.
func (m *Module) MemberDecorations(member *Member) iter.Seq2[Decoration, []uint32] {
	return m.annotationList(member.annotations)
}

func (m *Module) annotationList(head uint32) iter.Seq2[Decoration, []uint32] {
	return func(yield func(Decoration, []uint32) bool) {
		for link := head; link != 0; {
			a := &m.annotations[link]
			if !yield(a.kind, m.words[a.first:a.first+uint32(a.sizes.operands)]) {
				return
			}
			link = a.next
		}
	}
}

func (m *Module) findAnnotation(link uint32, kind Decoration) *annotation {
	for link != 0 {
		a := &m.annotations[link]
		if a.kind == kind {
			return a
		}
		link = a.next
	}
	return nil
}

func (m *Module) firstOperand(head uint32, kind Decoration) (uint32, bool) {
	a := m.findAnnotation(head, kind)
	if a == nil || a.sizes.operands == 0 {
		return 0, a != nil
	}
	return m.words[a.first], true
}
