package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// Variable is one view of a descriptor, of an array of descriptors or of the push constants.
// Several variables may view one binding.
type Variable struct {
	ID   spirv.ID
	Name string // empty for a block whose members are in the shader's global scope
	// Push is set for push constants. Otherwise Binding is that of element 0.
	Push    bool
	Binding interp.Binding
	// Count is 1, the length of a fixed array, or 0 for a runtime array.
	Count   int
	IsArray bool
	// Type is that of one descriptor.
	Type *spirv.Type
	// Root is nil unless the variable views memory.
	Root *Node
	// Used and Written say what the program may do with it.
	Used, Written bool
}

// Variables lists the resource variables of a module by binding, with those that program uses first at each.
// Push constants come last.
func Variables(module *spirv.Module, program *interp.Program) ([]Variable, error) {
	var variables []Variable
	for i := range module.Globals {
		inst := &module.Globals[i]
		if inst.Op != spirv.OpVariable {
			continue
		}
		pointer := module.Type(inst.Type)
		switch pointer.Storage {
		case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassUniformConstant, spirv.StorageClassPushConstant:
			variable, err := newVariable(module, program, inst.Result, pointer)
			if err != nil {
				return nil, err
			}
			variables = append(variables, variable)
		}
	}
	slices.SortStableFunc(variables, func(a, b Variable) int {
		return cmp.Or(rank(a.Push)-rank(b.Push), cmp.Compare(a.Binding.Set, b.Binding.Set),
			cmp.Compare(a.Binding.Binding, b.Binding.Binding), rank(b.Used)-rank(a.Used), rank(b.Written)-rank(a.Written))
	})
	return variables, nil
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}

func newVariable(module *spirv.Module, program *interp.Program, id spirv.ID, pointer *spirv.Type) (v Variable, err error) {
	v = Variable{ID: id, Name: module.Name(id), Count: 1, Type: module.Type(pointer.Elem)}
	v.Push = pointer.Storage == spirv.StorageClassPushConstant
	v.Binding.Set, _ = module.Decoration(id, spirv.DecorationDescriptorSet)
	v.Binding.Binding, _ = module.Decoration(id, spirv.DecorationBinding)
	v.Used, v.Written = program.Access(id)
	for v.Type.Kind == spirv.KindArray || v.Type.Kind == spirv.KindRuntimeArray {
		length := uint64(0)
		if v.Type.Kind == spirv.KindArray {
			length, _ = program.Constant(v.Type.Length)
		}
		v.Count = int(min(uint64(v.Count)*min(length, maxSize), maxSize))
		v.IsArray, v.Type = true, module.Type(v.Type.Elem)
	}
	if pointer.Storage != spirv.StorageClassUniformConstant {
		v.Root, err = New(module, program, v.Type.ID)
	}
	return v, err
}

// IsImage reports whether the variable needs an image.
func (v *Variable) IsImage() bool {
	return v.Type.Kind == spirv.KindImage || v.Type.Kind == spirv.KindSampledImage
}

// IsSampler reports whether the variable needs a sampler.
func (v *Variable) IsSampler() bool {
	return v.Type.Kind == spirv.KindSampler || v.Type.Kind == spirv.KindSampledImage && v.Type.Image.Dim != spirv.DimBuffer
}

// Views reports whether a descriptor is the variable's, or an element of it.
func (v *Variable) Views(binding interp.Binding) bool {
	return !v.Push && v.Binding.Set == binding.Set && v.Binding.Binding == binding.Binding &&
		(v.Count == 0 || int64(binding.Element) < int64(v.Count))
}

// Qualify puts the name of one of the variable's elements before a path within it.
func (v *Variable) Qualify(element uint32, path string) string {
	name := v.Name
	if name == "" && (v.IsArray || v.Root == nil) {
		name = fmt.Sprintf("%%%d", v.ID)
	}
	if v.IsArray {
		name += fmt.Sprintf("[%d]", element)
	}
	return strings.TrimPrefix(name+path, ".")
}
