// Package reflection describes a translated shader as JSON: the keys of SPIRV-Cross's --reflect, and under each
// "metal" key what a Metal host needs besides.
package reflection

import (
	"bytes"
	"encoding/json"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

// FormatVersion rises only when a key is removed or changes its meaning. New keys do not raise it.
const FormatVersion = 1

// Document is the whole JSON object. Its lists of variables are those of the first entry point that was translated.
type Document struct {
	FormatVersion int             `json:"format_version"`
	Metal         Library         `json:"metal"`
	EntryPoints   []EntryPoint    `json:"entryPoints"`
	Types         map[string]Type `json:"types,omitempty"` // by "_" and the type's id

	SubpassInputs           []Variable               `json:"subpass_inputs,omitempty"`
	Inputs                  []Variable               `json:"inputs,omitempty"`
	Outputs                 []Variable               `json:"outputs,omitempty"`
	Textures                []Variable               `json:"textures,omitempty"` // combined image samplers
	SeparateImages          []Variable               `json:"separate_images,omitempty"`
	SeparateSamplers        []Variable               `json:"separate_samplers,omitempty"`
	Images                  []Variable               `json:"images,omitempty"` // storage images
	StorageBuffers          []Variable               `json:"ssbos,omitempty"`
	UniformBuffers          []Variable               `json:"ubos,omitempty"`
	PushConstants           []Variable               `json:"push_constants,omitempty"`
	AccelerationStructures  []Variable               `json:"acceleration_structures,omitempty"`
	SpecializationConstants []SpecializationConstant `json:"specialization_constants,omitempty"`
}

// EntryPoint is one translated entry point.
type EntryPoint struct {
	Name string    `json:"name"`
	Mode msl.Stage `json:"mode"`
	// WorkgroupSize holds a SpecId instead of a size wherever WorkgroupSizeIsSpecID says so.
	WorkgroupSize         []uint32 `json:"workgroup_size,omitempty"`
	WorkgroupSizeIsSpecID []bool   `json:"workgroup_size_is_spec_constant_id,omitempty"`
	Metal                 Function `json:"metal"`
}

// Type is a struct, or another type that a buffer address points to.
type Type struct {
	Name            string `json:"name"`
	Type            string `json:"type,omitempty"` // the element or pointee
	PhysicalPointer bool   `json:"physical_pointer,omitempty"`
	Shape
	ArrayStride *uint32  `json:"array_stride,omitempty"`
	Members     []Member `json:"members,omitzero"`
}

// Shape gives an array's lengths, innermost first. A runtime array has length 0, and a length that is not literal is
// the id of a specialization constant.
type Shape struct {
	Array              []uint32 `json:"array,omitempty"`
	ArraySizeIsLiteral []bool   `json:"array_size_is_literal,omitempty"`
}

// Member is a member of a struct.
type Member struct {
	Name string `json:"name"`
	Type string `json:"type"` // as in GLSL, or a key of Document.Types
	Shape
	Location        *uint32 `json:"location,omitempty"`
	Offset          *uint32 `json:"offset,omitempty"`
	ArrayStride     uint32  `json:"array_stride,omitempty"`
	MatrixStride    uint32  `json:"matrix_stride,omitempty"`
	RowMajor        bool    `json:"row_major,omitempty"`
	PhysicalPointer bool    `json:"physical_pointer,omitempty"`
}

// Variable is a resource, a stage input or a stage output.
type Variable struct {
	Type      string `json:"type"` // as in GLSL, or a key of Document.Types
	Name      string `json:"name"`
	WriteOnly bool   `json:"writeonly,omitempty"`
	ReadOnly  bool   `json:"readonly,omitempty"`
	Restrict  bool   `json:"restrict,omitempty"`
	Coherent  bool   `json:"coherent,omitempty"`
	Volatile  bool   `json:"volatile,omitempty"`
	Shape
	BlockSize            *uint64 `json:"block_size,omitempty"` // in bytes, without a runtime array
	PushConstant         bool    `json:"push_constant,omitempty"`
	Location             *uint32 `json:"location,omitempty"`
	Index                *uint32 `json:"index,omitempty"`
	Set                  *uint32 `json:"set,omitempty"`
	Binding              *uint32 `json:"binding,omitempty"`
	InputAttachmentIndex *uint32 `json:"input_attachment_index,omitempty"`
	Offset               *uint32 `json:"offset,omitempty"`
	Format               string  `json:"format,omitempty"`
	Metal                *Slots  `json:"metal,omitempty"`
}

// SpecializationConstant is a constant as the module declares it.
type SpecializationConstant struct {
	Name       string   `json:"name"`
	ID         uint32   `json:"id"`
	Type       string   `json:"type"`
	VariableID spirv.ID `json:"variable_id"`
	// DefaultValue is a number or a bool. An infinity or NaN has none, because JSON cannot spell it.
	DefaultValue json.RawMessage `json:"default_value,omitempty"`
}

// JSON returns the indented text of Describe.
func JSON(module *spirv.Module, result *msl.Result) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(Describe(module, result))
	return text.Bytes(), err
}

// Parse reads what JSON wrote, in this release or an earlier one.
func Parse(data []byte) (*Document, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	document := &Document{}
	err = json.Unmarshal(text, document)
	switch {
	case document.FormatVersion > FormatVersion:
		return nil, fmt.Errorf("the reflection has format %d, and this release reads up to %d",
			document.FormatVersion, FormatVersion)
	case err != nil:
		return nil, fmt.Errorf("reading reflection: %w", err)
	case document.FormatVersion < 1:
		return nil, fmt.Errorf("the reflection has no %q, so spv2metal did not write it", "format_version")
	}
	return document, nil
}
