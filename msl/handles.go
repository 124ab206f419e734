package msl

import "github.com/spv2metal/spv2metal/spirv"

// Metal puts in a texture's type what SPIR-V leaves to the instructions: whether it is a depth texture, and whether
// it is read or written. A parameter must have the type of all its arguments, so such images are joined into a set
// whose leader holds the traits.

func (t *translator) imageLeader(id spirv.ID) spirv.ID {
	first := t.values[id].origin
	leader := first
	for t.values[leader].twin != 0 {
		leader = t.values[leader].twin
	}
	if leader != first {
		t.values[first].twin = leader
	}
	return leader
}

func (t *translator) markImage(id spirv.ID, marks traits) {
	t.values[t.imageLeader(id)].traits |= marks & imageTraits
	t.values[t.values[id].origin].traits |= marks &^ imageTraits
	t.writesImages = t.writesImages || marks&traitTexelWritten != 0
}

func (t *translator) shareImageType(argument, parameter spirv.ID) {
	t.values[argument].traits |= t.values[parameter].traits & traitComparedItself
	leader, follower := t.imageLeader(argument), t.imageLeader(parameter)
	if t.values[follower].global != 0 {
		leader, follower = follower, leader
	}
	if leader != follower {
		t.values[follower].twin = leader
		t.values[leader].traits |= t.values[follower].traits & imageTraits
	}
}

func (t *translator) imageIs(id spirv.ID, trait traits) bool {
	return t.values[t.imageLeader(id)].is(trait)
}

// descriptorsOf returns the array of descriptors that a variable or a parameter stands for.
func (t *translator) descriptorsOf(id spirv.ID) *global {
	if t.values[id].global == 0 {
		id = t.imageLeader(id)
	}
	return &t.globals[t.values[id].global]
}

// textureTemplate returns the name of the Metal type for an image, or "" if there is none.
func (t *translator) textureTemplate(image spirv.Image, id spirv.ID) string {
	kind := truth(t.imageIs(id, traitCompared))
	arrayed := truth(image.Arrayed || image.Dim == spirv.DimSubpassData && t.options.Multiview)
	switch {
	case image.Dim == spirv.Dim1D:
		return [2][2]string{{"texture1d", "texture1d_array"}}[kind][arrayed]
	case image.Dim == spirv.Dim3D:
		return [2][2]string{{"texture3d"}}[kind][arrayed]
	case image.Dim == spirv.DimCube:
		return [2][2]string{{"texturecube", "texturecube_array"}, {"depthcube", "depthcube_array"}}[kind][arrayed]
	case image.Dim == spirv.DimBuffer:
		return "texture_buffer"
	case image.Dim != spirv.Dim2D && image.Dim != spirv.DimSubpassData:
		return ""
	case image.Multisampled:
		return [2]string{"texture2d_ms", "texture2d_ms_array"}[arrayed]
	}
	return [2][2]string{{"texture2d", "texture2d_array"}, {"depth2d", "depth2d_array"}}[kind][arrayed]
}

// texelType returns the type of an image's components.
func (t *translator) texelType(typ *spirv.Type) *spirv.Type {
	if typ.Kind == spirv.KindSampledImage {
		typ = t.m.Type(typ.Elem)
	}
	return t.m.Type(typ.Elem)
}

// handleType prints the type of a sampler, or of the texture that a variable or parameter holds.
func (t *translator) handleType(typ *spirv.Type, id spirv.ID) {
	switch {
	case typ.Kind == spirv.KindSampler:
		t.print("metal::sampler")
	case typ.Kind == spirv.KindAccelerationStructure:
		t.helper("acceleration_structure")
	case t.isFetched(typ.Image):
		t.vectorName(t.scalarName(t.texelType(typ)), 4)
	default:
		t.textureType(typ, id)
	}
}

// isFetched reports whether an image is the fragment's own color attachment instead of a texture.
func (t *translator) isFetched(image spirv.Image) bool {
	return image.Dim == spirv.DimSubpassData && t.options.FramebufferFetch
}

func (t *translator) textureType(typ *spirv.Type, id spirv.ID) {
	template, image := t.textureTemplate(typ.Image, id), typ.Image
	reads, writes := t.imageIs(id, traitTexelRead), t.imageIs(id, traitTexelWritten)
	switch {
	case template == "" && t.imageIs(id, traitCompared):
		t.refuse("Metal has no depth textures of dimension %v", image.Dim)
	case template == "":
		t.refuse("Metal has no textures of dimension %v", image.Dim)
	case image.Multisampled && writes:
		t.refuse("Metal cannot write to a multisampled storage image")
	case t.imageIs(id, traitCompared) && t.values[id].global != 0 && !t.values[id].is(traitComparedItself) && image.Depth != 1:
		t.refuse("a color image and a depth image go to the same parameter, and Metal gives them different types; inline the function")
	case template == "texture_buffer":
		t.require(since{Version21, Version21}, "a texel buffer")
	case template == "texture2d_ms_array":
		t.require(since{Version21, Version23}, "a multisampled array texture")
	case template == "texturecube_array" || template == "depthcube_array":
		t.require(since{Version12, Version20}, "a cube array texture")
	}
	if texel := t.texelType(typ); texel.Width == 64 && texel.Scalar == spirv.KindInt && !texel.Signed {
		t.require(since{Version31, Version31}, "a texture of 64-bit integers")
	} else if texel.Width != 32 && (texel.Width != 16 || texel.BFloat || t.imageIs(id, traitCompared)) {
		t.refuse("Metal has no %s of %s", template, spellScalar(texel))
	}
	t.prints("metal::", template, "<", t.scalarName(t.texelType(typ)))
	if image.Sampled == 2 && image.Dim != spirv.DimSubpassData {
		if reads && writes {
			t.require(since{Version12, Version20}, "an image that is both read and written")
		}
		t.prints(", metal::access::", [2][2]string{{"read", "write"}, {"read", "read_write"}}[truth(reads)][truth(writes)])
		if t.imageIs(id, traitCoherent) && image.Dim != spirv.DimBuffer && !image.Multisampled {
			t.require(since{Version32, Version32}, "a coherent image")
			t.print(", metal::memory_coherence_device")
		}
	}
	t.char('>')
}

// handleArrayType prints the type of a texture or sampler, or of a fixed array of them, or a pointer to a runtime array.
func (t *translator) handleArrayType(typ *spirv.Type, id spirv.ID, sampler bool) {
	element := func(typ *spirv.Type) {
		if sampler {
			t.print("metal::sampler")
		} else {
			t.handleType(typ, id)
		}
	}
	switch typ.Kind {
	case spirv.KindArray:
		t.require(since{Version20, Version20}, "an array of textures or samplers")
		if t.imageIs(id, traitTexelWritten) {
			t.require(since{Version20, Version22}, "an array of writable textures")
		}
		t.print("metal::array<")
		element(t.m.Type(typ.Elem))
		t.around(", ", t.partCount(typ), ">")
	case spirv.KindRuntimeArray:
		t.beginRuntimeTable()
		element(t.m.Type(typ.Elem))
		t.print(">*")
	default:
		element(typ)
	}
}

func (t *translator) beginRuntimeTable() {
	t.require(since{Version30, Version30}, "a runtime array of descriptors")
	t.print("const device ")
	t.helper("descriptor")
	t.char('<')
}

// handleParameters prints the parameter for a handle, and a second one if it has a sampler of its own.
func (t *translator) handleParameters(typ *spirv.Type, id spirv.ID, handle, sampler name) {
	for i, parameter := range [...]name{handle, sampler} {
		if parameter.empty() {
			return
		}
		t.comma(i)
		if typ.Kind == spirv.KindArray {
			t.space(t.descriptorsOf(id).tableSpace)
		}
		t.handleArrayType(typ, id, i == 1)
		if typ.Kind == spirv.KindArray {
			t.char('&')
		}
		t.char(' ')
		t.name(parameter)
	}
}

func (t *translator) handleTypeOf(id spirv.ID) *spirv.Type {
	typ := t.m.Type(id)
	for typ.Kind == spirv.KindPointer || isArray(typ) {
		typ = t.m.Type(typ.Elem)
	}
	return typ
}

// hasSampler reports whether a handle is two things in Metal. Older compilers give texel buffers a sampler in name.
func hasSampler(typ *spirv.Type) bool {
	return typ.Kind == spirv.KindSampledImage && typ.Image.Dim != spirv.DimBuffer
}

// parameterSampler names the second half of a parameter that is a combined image and sampler.
func (t *translator) parameterSampler(id spirv.ID) name {
	if !hasSampler(t.handleTypeOf(id)) {
		return name{}
	}
	return t.numbered("_sampler", id)
}

func (t *translator) handleArguments(id spirv.ID) {
	t.texture(id)
	if hasSampler(t.handleTypeOf(id)) {
		t.print(", ")
		t.sampler(id)
	}
}

func (t *translator) texture(id spirv.ID) { t.handle(id, false) }
func (t *translator) sampler(id spirv.ID) { t.handle(id, true) }

// handle prints a handle, or the sampler that is combined with it, by following it back to its descriptor.
func (t *translator) handle(id spirv.ID, sampler bool) {
	var p place
	inst := t.m.Def(id)
	switch args := t.m.Args(inst); {
	case t.values[id].origin == 0 || t.m.Def(t.values[id].origin).Op == spirv.OpVariable && !t.isHandle(t.values[id].origin):
		t.refuse("an image or sampler is copied through memory or chosen at run time; spirv-opt --legalize-hlsl removes that")
	case inst.Op == spirv.OpSampledImage && sampler:
		t.handle(args[1], t.handleTypeOf(args[1]).Kind == spirv.KindSampledImage)
		return
	case inst.Op == spirv.OpSampledImage, inst.Op == spirv.OpImage, inst.Op == spirv.OpCopyObject, inst.Op == spirv.OpLoad:
		t.handle(args[0], sampler)
		return
	case t.m.Type(id).Kind == spirv.KindPointer:
		p = t.place(id)
	default:
		p = place{root: t.values[id].name, first: len(t.links)}
	}
	if origin := t.values[id].origin; sampler && t.values[origin].global != 0 {
		p.root = t.samplerName(&t.globals[t.values[origin].global])
	} else if sampler {
		p.root = t.parameterSampler(origin)
	}
	t.lvalue(&p)
}
