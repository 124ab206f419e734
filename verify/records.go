package verify

import (
	"slices"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// placedVarying is a stage input or output with its offset in a tessellation record.
type placedVarying struct {
	interp.Varying
	offset int
}

func (p placedVarying) size() int { return p.Count * layout.Size(p.Type) }

// placeVaryings returns those of the varyings that a record holds. Reflection places each variable or block member,
// and MSL's own layout places the vectors inside it.
func placeVaryings(module *spirv.Module, program *interp.Program, varyings []interp.Varying, record msl.Record) (placed []placedVarying) {
	for len(varyings) > 0 {
		first := varyings[0]
		typ := module.Type(module.Type(first.Variable).Elem)
		if first.Elements > 0 {
			typ = module.Type(typ.Elem)
		}
		parts := []spirv.Member{{Type: typ.ID}}
		if module.Decorated(typ.ID, spirv.DecorationBlock) {
			parts = typ.Members
		}
		for _, part := range parts {
			if len(varyings) == 0 {
				break
			}
			slot, vectors := varyings[0].Slot, []layout.Vector{{}} // a built-in array is one varying
			if !slot.IsBuiltIn {
				vectors = layout.NewPlain(module, program, module.Type(part.Type)).Vectors
			}
			index := slices.IndexFunc(record.Members, func(m msl.RecordMember) bool {
				return slot == interp.Slot{IsBuiltIn: m.IsBuiltIn, BuiltIn: m.BuiltIn, Location: m.Location, Component: m.Component}
			})
			for i := 0; index >= 0 && i < len(vectors); i++ {
				placed = append(placed, placedVarying{varyings[i], int(record.Members[index].Offset) + vectors[i].Offset})
			}
			varyings = varyings[len(vectors):]
		}
	}
	return placed
}

// unwrittenByte fills records, so that a read from the wrong place or a lost write shows.
const unwrittenByte = 0x7f

// recordBuffer is a hidden buffer with some records for each patch, or one for each vertex.
type recordBuffer struct {
	varyings             []placedVarying
	stride, owners, each int
	data                 []byte
}

func newRecordBuffer(varyings []placedVarying, record msl.Record, owners, each int) *recordBuffer {
	stride := int(record.Stride)
	return &recordBuffer{varyings, stride, owners, each, slices.Repeat([]byte{unwrittenByte}, stride*owners*each)}
}

// visit pairs each value in the records with its place in values, which repeats it for that many sharers.
func (b *recordBuffer) visit(values interp.Values, sharers int, visit func(inRecord, inValues []byte)) {
	for _, varying := range b.varyings {
		size, elements := varying.size(), max(varying.Elements, 1)
		for owner := range b.owners {
			for element := range min(elements, b.each) {
				inRecord := b.data[(owner*b.each+element)*b.stride:][:b.stride][varying.offset:]
				visit(inRecord, values[varying.Slot][(owner*sharers*elements+element)*size:][:size])
			}
		}
	}
}

// fill takes each patch's inputs from the first of its invocations.
func (b *recordBuffer) fill(inputs interp.Values, invocations int) {
	b.visit(inputs, invocations/b.owners, func(inRecord, inValues []byte) { copy(inRecord, inValues) })
}

// read adds what the records hold to outputs.
func (b *recordBuffer) read(outputs interp.Values) {
	for _, varying := range b.varyings {
		outputs[varying.Slot] = make([]byte, b.owners*max(varying.Elements, 1)*varying.size())
	}
	b.visit(outputs, 1, func(inRecord, inValues []byte) { copy(inValues, inRecord) })
}
