package gosource

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spv2metal/spv2metal/internal/extent"
	"github.com/spv2metal/spv2metal/spirv"
)

// goType is a Go type with exactly the size that it was asked for.
type goType struct {
	text      string
	alignment uint64 // on 64-bit systems; explicit padding makes the layout the same on the others
}

func rawBytes(size uint64) goType { return goType{fmt.Sprintf("[%d]byte", size), 1} }

// sizedStruct identifies a Go struct: one SPIR-V struct can need several, when arrays give it different strides.
type sizedStruct struct {
	id   spirv.ID
	size uint64
}

// structWriter declares the structs of one shader.
type structWriter struct {
	*file
	module   *spirv.Module
	extents  *extent.Table
	prefix   string
	declared map[sizedStruct]goType
}

// writeBuffers declares a struct for each buffer, push constant block and struct that an address leads to.
func writeBuffers(f *file, shader Shader, prefix string) error {
	module := shader.Module
	w := structWriter{f, module, extent.New(module, shader.Result.ArrayLengths), prefix, map[sizedStruct]goType{}}
	for _, inst := range module.Globals {
		if inst.Op != spirv.OpVariable && inst.Op != spirv.OpTypePointer {
			continue
		}
		pointer := module.Type(inst.Result)
		switch pointer.Storage {
		case spirv.StorageClassPhysicalStorageBuffer:
		case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPushConstant:
			if inst.Op != spirv.OpVariable {
				continue
			}
		default:
			continue
		}
		block := module.Type(pointer.Elem)
		for block.Kind == spirv.KindArray || block.Kind == spirv.KindRuntimeArray {
			block = module.Type(block.Elem)
		}
		if block.Kind != spirv.KindStruct {
			continue
		}
		size := w.paddedSize(&spirv.Member{Type: block.ID}, math.MaxUint64)
		if size > math.MaxInt32 {
			return fmt.Errorf("the buffer %q has %d bytes, too many for a Go struct", module.Name(block.ID), size)
		}
		w.structType(block, size)
	}
	return nil
}

// paddedSize rounds a struct up to its alignment, as Metal's sizeof does, if there is that much room. A struct that
// ends in a runtime array stops where the array starts.
func (w *structWriter) paddedSize(member *spirv.Member, room uint64) uint64 {
	size, alignment := w.extents.Size(member), w.extents.Alignment(member)
	t := w.module.Type(member.Type)
	padded := (size + alignment - 1) / alignment * alignment
	if t.Kind != spirv.KindStruct || padded > room || slices.ContainsFunc(t.Members, w.isRuntimeArray) {
		return size
	}
	return padded
}

func (w *structWriter) isRuntimeArray(member spirv.Member) bool {
	return w.module.Type(member.Type).Kind == spirv.KindRuntimeArray
}

// field is a member with its Go name.
type field struct {
	*spirv.Member
	name string
}

func (f field) start() uint64 { return uint64(f.Offset) }

func (w *structWriter) structType(t *spirv.Type, size uint64) goType {
	key := sizedStruct{t.ID, size}
	if declared, ok := w.declared[key]; ok {
		return declared
	}
	name := w.names.add(w.prefix + camel(w.module.Name(t.ID), "Struct"+strconv.FormatUint(uint64(t.ID), 10)))
	var fields, tails []field
	fieldNames := namespace{}
	for i := range t.Members {
		member := &t.Members[i]
		f := field{member, fieldNames.add(exported(cmp.Or(w.module.MemberName(member), strconv.Itoa(i)), "M"))}
		if w.isRuntimeArray(*member) {
			tails = append(tails, f)
		} else if w.extents.Size(member) > 0 { // Go would pad a struct that ends in an empty field
			fields = append(fields, f)
		}
	}
	slices.SortStableFunc(fields, func(x, y field) int { return cmp.Compare(x.Offset, y.Offset) })
	body, alignment := w.structBody(fields, size)
	if size > 0 || len(tails) == 0 {
		fmt.Fprintf(w, "\n// %s has the layout of %q: %d bytes.\ntype %[1]s struct {\n%[4]s}\n",
			name, w.module.Name(t.ID), size, body)
	}
	for _, tail := range tails {
		w.writeRuntimeArray(name, tail)
	}
	w.declared[key] = goType{name, alignment}
	return w.declared[key]
}

// structBody lays out fields, sorted by offset, in exactly size bytes.
func (w *structWriter) structBody(fields []field, size uint64) (text string, alignment uint64) {
	var (
		body strings.Builder
		at   uint64
	)
	padTo := func(offset uint64) {
		if offset > at {
			fmt.Fprintf(&body, "_ [%d]byte\n", offset-at)
		}
	}
	alignment = 1
	for len(fields) > 0 {
		// Members that lie in each other's padding cannot be separate fields.
		first, count := fields[0], 1
		end := first.start() + w.extents.Size(first.Member)
		note := w.note(first)
		for ; count < len(fields) && fields[count].start() < end; count++ {
			next := fields[count]
			end = max(end, next.start()+w.extents.Size(next.Member))
			note += fmt.Sprintf("; holds %s at %s", next.name, w.note(next))
		}
		fields = fields[count:]
		typ := rawBytes(end - first.start())
		if count == 1 {
			limit := size
			if len(fields) > 0 {
				limit = fields[0].start()
			}
			end = first.start() + w.paddedSize(first.Member, limit-first.start())
			typ = w.typeOf(first.Member, end-first.start())
			if first.start()%typ.alignment != 0 || size%typ.alignment != 0 {
				typ = rawBytes(end - first.start()) // Go would move the field or lengthen the struct
			}
		}
		padTo(first.start())
		fmt.Fprintf(&body, "%s %s // %s\n", first.name, typ.text, note)
		at, alignment = end, max(alignment, typ.alignment)
	}
	padTo(size)
	return body.String(), alignment
}

// note says what the Go type of a field cannot.
func (w *structWriter) note(f field) string {
	note := "offset " + strconv.FormatUint(f.start(), 10)
	t := w.module.Type(f.Type)
	for t.Kind == spirv.KindArray || t.Kind == spirv.KindRuntimeArray {
		t = w.module.Type(t.Elem)
	}
	switch {
	case t.Kind == spirv.KindPointer:
		note += ", a GPU address"
	case t.BFloat:
		note += ", bits of bfloat"
	case t.Scalar == spirv.KindFloat && t.Width == 16:
		note += ", bits of half"
	}
	if t.Kind == spirv.KindMatrix && f.RowMajor {
		note += ", by rows"
	} else if t.Kind == spirv.KindMatrix {
		note += ", by columns"
	}
	return note
}

func (w *structWriter) writeRuntimeArray(structName string, array field) {
	element := w.typeOf(w.extents.Element(array.Member), uint64(w.module.Type(array.Type).Stride))
	elementName := w.names.add(structName + array.name + "Element")
	offsetName := w.names.add(structName + array.name + "Offset")
	fmt.Fprintf(w, "\n// %s is one element of the runtime array %q at %s.\ntype %[1]s = %[4]s\n",
		elementName, w.module.MemberName(array.Member), w.note(array), element.text)
	fmt.Fprintf(w, "\n// %s is the byte at which that array starts.\nconst %[1]s = %d\n", offsetName, array.Offset)
}

// typeOf returns a type of exactly size bytes that begins with the member.
func (w *structWriter) typeOf(member *spirv.Member, size uint64) goType {
	t := w.module.Type(member.Type)
	needed := w.extents.Size(member)
	var typ goType
	switch {
	case needed > size || needed == 0:
		return rawBytes(size)
	case t.Kind == spirv.KindStruct:
		return w.structType(t, size)
	case t.Kind == spirv.KindVector:
		return vectorOf(t, size)
	case t.Kind == spirv.KindArray:
		typ = arrayOf(w.extents.Length(t), w.typeOf(w.extents.Element(member), uint64(t.Stride)))
	case t.Kind == spirv.KindMatrix:
		count, _ := w.extents.Vectors(member)
		typ = arrayOf(count, vectorOf(t, uint64(member.MatrixStride)))
	default:
		typ = scalarOf(t)
	}
	switch {
	case size%typ.alignment != 0:
		return rawBytes(size)
	case size > needed:
		typ.text = fmt.Sprintf("struct {\nValue %s\n_ [%d]byte\n}", typ.text, size-needed)
	}
	return typ
}

func arrayOf(length uint64, element goType) goType {
	return goType{fmt.Sprintf("[%d]%s", length, element.text), element.alignment}
}

// vectorOf fills size with components, so a vec3 at a stride of 16 is a [4]float32.
func vectorOf(t *spirv.Type, size uint64) goType {
	scalar := scalarOf(t)
	if size%scalar.alignment != 0 {
		return rawBytes(size)
	}
	return arrayOf(size/scalar.alignment, scalar)
}

func scalarOf(t *spirv.Type) goType {
	size, name := extent.ScalarSize(t), "uint"
	if t.Scalar == spirv.KindFloat && size >= 4 {
		name = "float"
	} else if t.Scalar == spirv.KindInt && t.Signed {
		name = "int"
	}
	return goType{name + strconv.FormatUint(size*8, 10), size}
}
