// Package extent measures the types of buffers by their layout decorations, for describing them to hosts.
package extent

import "github.com/spv2metal/spv2metal/spirv"

// Table measures the types of one module. A type is given as a spirv.Member, which carries a matrix's layout.
type Table struct {
	module  *spirv.Module
	lengths map[spirv.ID]uint32
	structs map[spirv.ID]measure
}

type measure struct{ size, alignment uint64 }

// New takes the lengths of the array types that specialization constants size.
func New(module *spirv.Module, lengths map[spirv.ID]uint32) *Table {
	return &Table{module, lengths, map[spirv.ID]measure{}}
}

// Length returns the number of elements of an array type, which is 0 for a runtime array.
func (t *Table) Length(array *spirv.Type) uint64 {
	if array.Kind != spirv.KindArray {
		return 0
	}
	if length, ok := t.module.Literal(array.Length); ok {
		return length
	}
	return uint64(t.lengths[array.ID])
}

// Size returns the bytes of a member. An array or matrix counts whole strides, and a struct ends with its last member.
func (t *Table) Size(member *spirv.Member) uint64 { return t.measure(member).size }

// Alignment returns the largest alignment that Metal gives any vector or scalar in a member.
func (t *Table) Alignment(member *spirv.Member) uint64 { return t.measure(member).alignment }

// Element returns the layout of the elements of an array member.
func (t *Table) Element(member *spirv.Member) *spirv.Member {
	element := *member
	element.Type = t.module.Type(member.Type).Elem
	return &element
}

// Vectors returns how many vectors a matrix is stored as, and the components of each.
func (t *Table) Vectors(matrix *spirv.Member) (count, components uint64) {
	typ := t.module.Type(matrix.Type)
	columns, rows := uint64(typ.Count), uint64(t.module.Type(typ.Elem).Count)
	if matrix.RowMajor {
		return rows, columns
	}
	return columns, rows
}

// ScalarSize returns the bytes of a scalar, or of a component of a vector or matrix.
func ScalarSize(typ *spirv.Type) uint64 {
	switch {
	case typ.Kind == spirv.KindPointer:
		return 8
	case typ.Width == 0:
		return 4 // a bool
	}
	return uint64(typ.Width) / 8
}

func (t *Table) measure(member *spirv.Member) measure {
	switch typ := t.module.Type(member.Type); typ.Kind {
	case spirv.KindArray, spirv.KindRuntimeArray:
		return measure{t.Length(typ) * uint64(typ.Stride), t.Alignment(t.Element(member))}
	case spirv.KindMatrix:
		count, components := t.Vectors(member)
		return measure{count * uint64(member.MatrixStride), vectorAlignment(typ, components)}
	case spirv.KindStruct:
		whole, known := t.structs[typ.ID]
		if !known {
			whole.alignment = 1
			for i := range typ.Members {
				part := t.measure(&typ.Members[i])
				whole.size = max(whole.size, uint64(typ.Members[i].Offset)+part.size)
				whole.alignment = max(whole.alignment, part.alignment)
			}
			t.structs[typ.ID] = whole
		}
		return whole
	default:
		components := uint64(max(typ.Count, 1))
		return measure{components * ScalarSize(typ), vectorAlignment(typ, components)}
	}
}

func vectorAlignment(typ *spirv.Type, components uint64) uint64 {
	if components == 3 {
		components = 4
	}
	return components * ScalarSize(typ)
}
