package reflection

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/spv2metal/spv2metal/internal/extent"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

// Describe returns the reflection of a module and its translation.
func Describe(module *spirv.Module, result *msl.Result) *Document {
	document := &Document{
		FormatVersion:           FormatVersion,
		Metal:                   describeLibrary(result),
		EntryPoints:             mapSlice(result.EntryPoints, describeEntryPoint),
		Types:                   describeTypes(module),
		SpecializationConstants: describeConstants(module),
	}
	if len(result.EntryPoints) > 0 {
		newVariables(module, result, document).describeAll()
	}
	// SPIRV-Cross sorts by execution model, whose numbers rise in this order.
	stages := []msl.Stage{
		msl.Vertex, msl.TessellationControl, msl.TessellationEvaluation, msl.Fragment, msl.Compute, msl.Task, msl.Mesh,
	}
	slices.SortFunc(document.EntryPoints, func(x, y EntryPoint) int {
		return cmp.Or(slices.Index(stages, x.Mode)-slices.Index(stages, y.Mode), cmp.Compare(x.Name, y.Name))
	})
	return document
}

// resourceKey identifies a resource among an entry point's.
type resourceKey struct {
	msl.Binding
	kind msl.ResourceKind
}

// variables fills the document's lists of variables.
type variables struct {
	*spirv.Module
	document    *Document
	extents     *extent.Table
	inInterface map[spirv.ID]bool
	slotsOf     map[spirv.ID]*Slots    // of the first variable of each resource
	slotsAt     map[resourceKey]*Slots // for the others; nil where textures of several types share the binding
	// byInstance names storage buffers after their variables, as HLSL shares one block type among many.
	byInstance bool
}

func newVariables(module *spirv.Module, result *msl.Result, document *Document) *variables {
	v := &variables{
		Module: module, document: document, extents: extent.New(module, result.ArrayLengths),
		inInterface: map[spirv.ID]bool{}, slotsOf: map[spirv.ID]*Slots{}, slotsAt: map[resourceKey]*Slots{},
	}
	first := &result.EntryPoints[0]
	for _, entry := range module.EntryPoints {
		if entry.Name == first.Name && msl.StageOf(entry.Model) == first.Stage {
			for _, id := range entry.Interface {
				v.inInterface[id] = true
			}
		}
	}
	for i, r := range first.Resources {
		if r.Kind == msl.PushConstants {
			r.Binding = msl.Binding{}
		}
		key, slots := resourceKey{r.Binding, r.Kind}, &document.EntryPoints[0].Metal.Resources[i].Slots
		v.slotsOf[r.Variable] = slots
		if _, shared := v.slotsAt[key]; shared {
			slots = nil
		}
		v.slotsAt[key] = slots
	}
	switch module.SourceLanguage() {
	case spirv.SourceLanguageHLSL:
		v.byInstance = true
	case spirv.SourceLanguageGLSL, spirv.SourceLanguageESSL:
	default:
		v.byInstance = v.storageBuffersShareTypes()
	}
	return v
}

func (v *variables) storageBuffersShareTypes() bool {
	seen := map[spirv.ID]bool{}
	for _, inst := range v.Globals {
		if inst.Op != spirv.OpVariable {
			continue
		}
		storage, base := v.storageAndBase(inst.Result)
		if _, kind := v.classify(storage, base); kind == msl.StorageBuffer {
			if seen[base.ID] {
				return true
			}
			seen[base.ID] = true
		}
	}
	return false
}

func (v *variables) storageAndBase(id spirv.ID) (spirv.StorageClass, *spirv.Type) {
	pointer := v.Type(id)
	_, base := shapeOf(v.Module, v.Type(pointer.Elem))
	return pointer.Storage, base
}

func (v *variables) describeAll() {
	// Before SPIR-V 1.4 an entry point lists only its inputs and outputs.
	listsAll := v.Version.Minor >= 4
	for _, inst := range v.Globals {
		if inst.Op != spirv.OpVariable {
			continue
		}
		storage, base := v.storageAndBase(inst.Result)
		list, kind := v.classify(storage, base)
		if list == nil || (listsAll || kind == "") && !v.inInterface[inst.Result] || v.isBuiltIn(inst.Result, base) {
			continue
		}
		*list = append(*list, v.describe(inst.Result, base, kind))
	}
}

// classify returns the list that a variable belongs in, or nil, and its kind if it is a resource.
func (v *variables) classify(storage spirv.StorageClass, base *spirv.Type) (*[]Variable, msl.ResourceKind) {
	d := v.document
	texelBuffer := func(kind, otherwise msl.ResourceKind) msl.ResourceKind {
		if base.Image.Dim == spirv.DimBuffer {
			return kind
		}
		return otherwise
	}
	switch {
	case storage == spirv.StorageClassInput:
		return &d.Inputs, ""
	case storage == spirv.StorageClassOutput:
		return &d.Outputs, ""
	case storage == spirv.StorageClassPushConstant:
		return &d.PushConstants, msl.PushConstants
	case storage == spirv.StorageClassStorageBuffer,
		storage == spirv.StorageClassUniform && v.Decorated(base.ID, spirv.DecorationBufferBlock):
		return &d.StorageBuffers, msl.StorageBuffer
	case storage == spirv.StorageClassUniform:
		return &d.UniformBuffers, msl.UniformBuffer
	case storage != spirv.StorageClassUniformConstant:
		return nil, ""
	case base.Kind == spirv.KindSampler:
		return &d.SeparateSamplers, msl.Sampler
	case base.Kind == spirv.KindAccelerationStructure:
		return &d.AccelerationStructures, msl.AccelerationStructure
	case base.Kind == spirv.KindSampledImage:
		return &d.Textures, texelBuffer(msl.UniformTexelBuffer, msl.CombinedImageSampler)
	case base.Kind != spirv.KindImage:
		return nil, ""
	case base.Image.Dim == spirv.DimSubpassData:
		return &d.SubpassInputs, msl.InputAttachment
	case base.Image.Sampled == 2:
		return &d.Images, texelBuffer(msl.StorageTexelBuffer, msl.StorageImage)
	}
	return &d.SeparateImages, texelBuffer(msl.UniformTexelBuffer, msl.SampledImage)
}

func (v *variables) isBuiltIn(id spirv.ID, base *spirv.Type) bool {
	return v.Decorated(id, spirv.DecorationBuiltIn) || slices.ContainsFunc(base.Members, func(m spirv.Member) bool {
		_, ok := v.MemberDecoration(&m, spirv.DecorationBuiltIn)
		return ok
	})
}

func (v *variables) describe(id spirv.ID, base *spirv.Type, kind msl.ResourceKind) Variable {
	operand := func(decoration spirv.Decoration) *uint32 { return optional(v.Decoration(id, decoration)) }
	// A storage buffer has a qualifier also when all its members do.
	has := func(decoration spirv.Decoration) bool {
		return v.Decorated(id, decoration) || kind == msl.StorageBuffer && len(base.Members) > 0 &&
			!slices.ContainsFunc(base.Members, func(m spirv.Member) bool {
				_, ok := v.MemberDecoration(&m, decoration)
				return !ok
			})
	}
	described := Variable{
		Type:                 typeReference(v.Module, base),
		Name:                 v.nameOf(id, base, kind),
		WriteOnly:            has(spirv.DecorationNonReadable),
		ReadOnly:             has(spirv.DecorationNonWritable),
		Restrict:             has(spirv.DecorationRestrict),
		Coherent:             has(spirv.DecorationCoherent),
		Volatile:             has(spirv.DecorationVolatile),
		PushConstant:         kind == msl.PushConstants,
		Location:             operand(spirv.DecorationLocation),
		Index:                operand(spirv.DecorationIndex),
		Binding:              operand(spirv.DecorationBinding),
		InputAttachmentIndex: operand(spirv.DecorationInputAttachmentIndex),
		Offset:               operand(spirv.DecorationOffset),
	}
	described.Shape, _ = shapeOf(v.Module, v.Type(v.Type(id).Elem))
	key := resourceKey{kind: kind}
	if kind != msl.PushConstants {
		described.Set = operand(spirv.DecorationDescriptorSet)
		key.Set, _ = v.Decoration(id, spirv.DecorationDescriptorSet)
		key.Binding.Binding, _ = v.Decoration(id, spirv.DecorationBinding)
	}
	described.Metal = cmp.Or(v.slotsOf[id], v.slotsAt[key])
	if kind == msl.UniformBuffer || kind == msl.StorageBuffer {
		described.BlockSize = new(v.blockSize(spirv.Member{Type: base.ID}))
	}
	if base.Kind == spirv.KindImage && base.Image.Sampled == 2 {
		described.Format = glslFormat(base.Image.Format)
	}
	return described
}

// blockSize ends with the member of the highest offset, even if that lies in the padding of an array before it.
func (v *variables) blockSize(member spirv.Member) uint64 {
	members := v.Type(member.Type).Members
	if len(members) == 0 {
		return v.extents.Size(&member)
	}
	last := slices.MaxFunc(members, func(x, y spirv.Member) int { return cmp.Compare(x.Offset, y.Offset) })
	return uint64(last.Offset) + v.blockSize(last)
}

// nameOf names a block after its type, as GLSL's interface matching does, and anything else after its variable.
func (v *variables) nameOf(id spirv.ID, base *spirv.Type, kind msl.ResourceKind) string {
	isBlock := v.Decorated(base.ID, spirv.DecorationBlock) || v.Decorated(base.ID, spirv.DecorationBufferBlock)
	if !isBlock || kind == msl.PushConstants || kind == msl.StorageBuffer && v.byInstance {
		return cmp.Or(v.Name(id), idKey(id))
	}
	return cmp.Or(v.Name(base.ID), v.Name(id), idKey(base.ID)+idKey(id))
}

func optional(value uint32, ok bool) *uint32 {
	if !ok {
		return nil
	}
	return &value
}

func describeConstants(module *spirv.Module) (constants []SpecializationConstant) {
	for _, inst := range module.Globals {
		bits, isScalar := module.SpecDefault(inst.Result)
		if specID, ok := module.Decoration(inst.Result, spirv.DecorationSpecId); ok && isScalar {
			t := module.Type(inst.Result)
			constants = append(constants, SpecializationConstant{
				module.Name(inst.Result), specID, glslName(module, t), inst.Result, scalarJSON(t, bits),
			})
		}
	}
	return constants
}

// scalarJSON spells the types that SPIRV-Cross does. Library.Constants has the bits of every type.
func scalarJSON(t *spirv.Type, bits uint64) json.RawMessage {
	switch {
	case t.Kind == spirv.KindBool:
		return strconv.AppendBool(nil, bits != 0)
	case t.Width != 32:
		return nil
	case t.Kind == spirv.KindFloat:
		text, _ := json.Marshal(float64(math.Float32frombits(uint32(bits)))) // fails for infinities and NaNs
		return text
	case t.Signed:
		return strconv.AppendInt(nil, int64(int32(bits)), 10)
	}
	return strconv.AppendUint(nil, bits, 10)
}
