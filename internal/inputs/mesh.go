package inputs

import (
	"math"
	"slices"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// payloadScalar is a scalar of a mesh shader's payload, with the field that fills it.
type payloadScalar struct{ offset, field int }

func (s *subject) addPayload() {
	if s.options.Entry.Model != spirv.ExecutionModelMeshEXT {
		return
	}
	variable, scalars := layout.Payload(s.module, s.program)
	first := len(s.fields)
	for _, scalar := range scalars {
		index := first + scalar.Source
		if index == len(s.fields) {
			s.addField(field{scalar: scalar.Type})
		} else {
			s.fields[index].bulk = true
		}
		s.payload = append(s.payload, payloadScalar{scalar.Packed, index})
	}
	if variable != 0 {
		s.attach(variable, first, len(s.fields))
	}
}

func (s *subject) payloadBytes(r recipe) (data []byte) {
	for i, scalar := range s.payload {
		f := &s.fields[scalar.field]
		bits, size := r[scalar.field].bits(f, i), layout.Size(f.scalar)
		if f.scalar.Scalar == spirv.KindBool {
			bits &= 1
		}
		data = append(data, make([]byte, scalar.offset+size-len(data))...)
		layout.Write(data[scalar.offset:], size, bits)
	}
	return data
}

// trimMeshes drops the outputs that are no part of their mesh: those past its counts, and indices of no vertex.
func (s *subject) trimMeshes(c *Case) {
	if s.options.Entry.Model != spirv.ExecutionModelMeshEXT {
		return
	}
	for _, varying := range c.Program.Outputs() {
		output, isPrimitive := c.Result.Outputs[varying.Slot], s.isPerPrimitive(varying)
		size, elements := varying.Count*layout.Size(varying.Type), max(varying.Elements, 1)
		output.Scalars = slices.DeleteFunc(output.Scalars, func(scalar interp.Scalar) bool {
			mesh := &c.Result.Meshes[scalar.Offset/size/elements]
			count := mesh.Vertices
			if isPrimitive {
				count = mesh.Primitives
			}
			return !mesh.Open && (scalar.Offset/size%elements >= int(count) || IsIndices(varying.Slot) && scalar.Bits >= uint64(mesh.Vertices))
		})
		for i := range output.Scalars {
			if scalar := &output.Scalars[i]; c.Result.Meshes[scalar.Offset/size/elements].Open {
				scalar.Tolerance = math.Inf(1)
			}
		}
	}
}

// IsIndices reports whether an output holds the vertex indices of a mesh's primitives.
func IsIndices(slot interp.Slot) bool {
	return slot.IsBuiltIn && spirv.BuiltInPrimitivePointIndicesEXT <= slot.BuiltIn && slot.BuiltIn <= spirv.BuiltInPrimitiveTriangleIndicesEXT
}

func (s *subject) isPerPrimitive(varying interp.Varying) bool {
	if varying.Slot.IsBuiltIn {
		return !slices.Contains([]spirv.BuiltIn{
			spirv.BuiltInPosition, spirv.BuiltInPointSize, spirv.BuiltInClipDistance, spirv.BuiltInCullDistance,
		}, varying.Slot.BuiltIn)
	}
	if array := s.module.Type(s.module.Type(varying.Variable).Elem); array.Kind == spirv.KindArray {
		if members := s.module.Type(array.Elem).Members; len(members) > 0 {
			if _, ok := s.module.MemberDecoration(&members[0], spirv.DecorationPerPrimitiveEXT); ok {
				return true
			}
		}
	}
	return s.module.Decorated(varying.Variable, spirv.DecorationPerPrimitiveEXT)
}
