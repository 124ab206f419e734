package layout

import (
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// Plain is the layout that MSL gives a type with no offsets of its own: a payload, or a member of a tessellation record.
type Plain struct {
	Vectors     []Vector
	Size, Align int
}

// Vector is a scalar or vector in a Plain.
type Vector struct {
	Type *spirv.Type
	// Step is the bytes from one component to the next. A bool takes two.
	Offset, Step int
	// Source numbers the vector's place in the type. It is the same for all elements of an array.
	Source int
}

// NewPlain lays out a type that program has memory for, which bounds its size.
func NewPlain(module *spirv.Module, program *interp.Program, t *spirv.Type) Plain {
	sources := 0
	var layOut func(t *spirv.Type) Plain
	layOut = func(t *spirv.Type) Plain {
		whole := Plain{Align: 1}
		switch t.Kind {
		case spirv.KindStruct:
			for _, member := range t.Members {
				whole.append(layOut(module.Type(member.Type)))
			}
			whole.Size = alignUp(whole.Size, whole.Align)
		case spirv.KindArray, spirv.KindMatrix:
			count, element := uint64(t.Count), layOut(module.Type(t.Elem))
			if t.Kind == spirv.KindArray {
				count, _ = program.Constant(t.Length)
			}
			for i := uint64(0); i < count && element.Size > 0; i++ {
				whole.append(element)
			}
		default:
			step, count := Size(t), max(int(t.Count), 1)
			if t.Scalar == spirv.KindBool {
				step = 2
			}
			if count == 3 {
				count = 4
			}
			whole = Plain{[]Vector{{Type: t, Step: step, Source: sources}}, count * step, count * step}
			sources++
		}
		return whole
	}
	return layOut(t)
}

func (p *Plain) append(part Plain) {
	start := alignUp(p.Size, part.Align)
	for _, vector := range part.Vectors {
		vector.Offset += start
		p.Vectors = append(p.Vectors, vector)
	}
	p.Size, p.Align = start+part.Size, max(p.Align, part.Align)
}

func alignUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// PayloadScalar is one scalar of a task shader's payload.
type PayloadScalar struct {
	Type *spirv.Type
	// Packed is its offset in the interpreter's payload, and Offset in MSL's.
	Packed, Offset int
	Source         int // of its Vector
}

// Payload returns the payload variable that an entry point uses, or 0, and its scalars in order.
func Payload(module *spirv.Module, program *interp.Program) (variable spirv.ID, scalars []PayloadScalar) {
	for i := range module.Globals {
		inst := &module.Globals[i]
		if used, _ := program.Access(inst.Result); !used || module.Type(inst.Type).Storage != spirv.StorageClassTaskPayloadWorkgroupEXT {
			continue
		}
		packed := 0
		for _, vector := range NewPlain(module, program, module.Type(module.Type(inst.Type).Elem)).Vectors {
			scalar := vector.Type
			if scalar.Kind == spirv.KindVector {
				scalar = module.Type(scalar.Elem)
			}
			for component := range max(int(vector.Type.Count), 1) {
				packed = alignUp(packed, Size(scalar))
				scalars = append(scalars, PayloadScalar{scalar, packed, vector.Offset + component*vector.Step, vector.Source})
				packed += Size(scalar)
			}
		}
		return inst.Result, scalars
	}
	return 0, nil
}
