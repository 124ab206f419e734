package reflection

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spv2metal/spv2metal/spirv"
)

func idKey(id spirv.ID) string { return "_" + strconv.FormatUint(uint64(id), 10) }

func isArray(t *spirv.Type) bool {
	return t.Kind == spirv.KindArray || t.Kind == spirv.KindRuntimeArray
}

func isAddress(t *spirv.Type) bool {
	return t.Kind == spirv.KindPointer && t.Storage == spirv.StorageClassPhysicalStorageBuffer
}

// shapeOf takes the arrays off a type.
func shapeOf(module *spirv.Module, t *spirv.Type) (shape Shape, base *spirv.Type) {
	for ; isArray(t); t = module.Type(t.Elem) {
		length, literal := uint64(0), true
		if t.Kind == spirv.KindArray {
			if length, literal = module.Literal(t.Length); !literal {
				length = uint64(t.Length)
			}
		}
		shape.Array = append(shape.Array, uint32(length))
		shape.ArraySizeIsLiteral = append(shape.ArraySizeIsLiteral, literal)
	}
	slices.Reverse(shape.Array)
	slices.Reverse(shape.ArraySizeIsLiteral)
	return shape, t
}

// describeTypes lists every struct, and whatever else addresses lead to.
func describeTypes(module *spirv.Module) map[string]Type {
	types := map[string]Type{}
	for i := range module.Types {
		t := &module.Types[i]
		if _, base := shapeOf(module, t); isAddress(base) {
			t = module.Type(t.Elem)
		} else if t.Kind != spirv.KindStruct {
			continue
		}
		if _, done := types[idKey(t.ID)]; !done {
			types[idKey(t.ID)] = describeType(module, t)
		}
	}
	return types
}

func describeType(module *spirv.Module, t *spirv.Type) Type {
	described := Type{Name: glslName(module, t)}
	switch {
	case isAddress(t):
		described.Type, described.PhysicalPointer = idKey(t.Elem), true
	case isArray(t):
		described.Shape, _ = shapeOf(module, t)
		described.Type, described.ArrayStride = idKey(t.Elem), new(t.Stride)
	default:
		described.Members = make([]Member, len(t.Members))
		for i := range t.Members {
			described.Members[i] = describeMember(module, &t.Members[i], i)
		}
	}
	return described
}

func describeMember(module *spirv.Module, member *spirv.Member, index int) Member {
	t := module.Type(member.Type)
	shape, base := shapeOf(module, t)
	described := Member{
		Name:            cmp.Or(module.MemberName(member), "_m"+strconv.Itoa(index)),
		Type:            typeReference(module, base),
		Shape:           shape,
		Location:        optional(module.MemberDecoration(member, spirv.DecorationLocation)),
		Offset:          optional(member.Offset, member.HasOffset),
		ArrayStride:     t.Stride,
		MatrixStride:    member.MatrixStride,
		RowMajor:        member.RowMajor,
		PhysicalPointer: isAddress(t),
	}
	if isAddress(base) {
		described.Type = idKey(t.Elem)
	}
	return described
}

// typeReference returns a struct's key in Document.Types, or another type's name.
func typeReference(module *spirv.Module, t *spirv.Type) string {
	if t.Kind == spirv.KindStruct {
		return idKey(t.ID)
	}
	return glslName(module, t)
}

// glslName spells a type as GLSL does, without its arrays.
func glslName(module *spirv.Module, t *spirv.Type) string {
	_, t = shapeOf(module, t)
	count := strconv.Itoa(int(t.Count))
	switch t.Kind {
	case spirv.KindBool, spirv.KindInt, spirv.KindFloat:
		name, _ := glslScalar(t)
		return name
	case spirv.KindVector:
		_, prefix := glslScalar(t)
		return prefix + "vec" + count
	case spirv.KindMatrix:
		_, prefix := glslScalar(t)
		if rows := module.Type(t.Elem).Count; rows != t.Count {
			count += "x" + strconv.Itoa(int(rows))
		}
		return prefix + "mat" + count
	case spirv.KindImage, spirv.KindSampledImage:
		return glslImage(module, t)
	case spirv.KindSampler:
		return "sampler"
	case spirv.KindAccelerationStructure:
		return "accelerationStructureNV" // what SPIRV-Cross says for the KHR type too
	case spirv.KindPointer:
		if _, pointee := shapeOf(module, module.Type(t.Elem)); pointee.Kind == spirv.KindStruct {
			return glslName(module, pointee)
		} else if pointee.Kind != spirv.KindPointer {
			return glslName(module, pointee) + "Pointer"
		}
	default:
	}
	return cmp.Or(module.Name(t.ID), idKey(t.ID))
}

// glslScalar returns the name of a type's scalar and the prefix of its vectors.
func glslScalar(t *spirv.Type) (name, prefix string) {
	switch {
	case t.Scalar == spirv.KindBool:
		return "bool", "b"
	case t.BFloat:
		return "bfloat16_t", "bf16"
	case t.Scalar == spirv.KindFloat && t.Width == 64:
		return "double", "d"
	case t.Scalar == spirv.KindFloat && t.Width == 32:
		return "float", ""
	case t.Scalar == spirv.KindFloat:
		name = "float"
	case t.Signed:
		name = "int"
	default:
		name = "uint"
	}
	if t.Width == 32 {
		return name, name[:1]
	}
	width := strconv.Itoa(int(t.Width))
	return name + width + "_t", name[:1] + width
}

func glslImage(module *spirv.Module, t *spirv.Type) string {
	image, texel := t.Image, module.Type(t.Elem)
	if t.Kind == spirv.KindSampledImage {
		texel = module.Type(texel.Elem)
	}
	var name string
	if texel.Kind == spirv.KindInt {
		if _, name = glslScalar(texel); texel.Width < 32 {
			name = name[:1]
		}
	}
	dimension := strings.TrimPrefix(image.Dim.String(), "Dim")
	if image.Dim == spirv.DimRect {
		dimension = "2DRect"
	}
	switch {
	case image.Dim == spirv.DimSubpassData:
		name += "subpassInput"
	case t.Kind == spirv.KindSampledImage, image.Dim == spirv.DimBuffer && image.Sampled == 1:
		name += "sampler" + dimension
	case image.Sampled == 2:
		name += "image" + dimension
	default:
		name += "texture" + dimension
	}
	if image.Multisampled {
		name += "MS"
	}
	if image.Arrayed && image.Dim != spirv.DimSubpassData {
		name += "Array"
	}
	if t.Kind == spirv.KindSampledImage && image.Depth == 1 {
		name += "Shadow"
	}
	return name
}

// glslFormat spells an image format as a GLSL layout qualifier.
func glslFormat(format spirv.ImageFormat) string {
	switch format {
	case spirv.ImageFormatUnknown:
		return ""
	case spirv.ImageFormatR11fG11fB10f:
		return "r11f_g11f_b10f"
	case spirv.ImageFormatRgb10A2:
		return "rgb10_a2"
	case spirv.ImageFormatRgb10a2ui:
		return "rgb10_a2ui"
	default:
		return strings.Replace(strings.ToLower(format.String()), "snorm", "_snorm", 1)
	}
}
