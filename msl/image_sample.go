package msl

import "github.com/spv2metal/spv2metal/spirv"

// beginSample prints a call that takes a sampler, up to its depth reference.
func (t *translator) beginSample(a *imageAccess, method string) {
	if a.texel.Width == 64 {
		t.refuse("Metal cannot sample a texture of 64-bit integers")
	}
	t.method(a, method)
	if a.reference != 0 {
		t.print("_compare")
	}
	t.char('(')
	t.sampler(a.image)
	t.print(", ")
	context := precAny
	if a.projective || a.dimensions == 1 {
		context = precMultiplicative
	}
	t.componentsAs("float", a.coordinate, 0, a.dimensions, context)
	t.project(a)
	if a.dimensions == 1 && a.offset != 0 {
		// A 1D texture takes no offset.
		t.print(" + ")
		t.converted(a.offset, "float", precMultiplicative)
		t.print(" / float(")
		t.texture(a.image)
		t.print(".get_width())")
	}
	if a.Arrayed {
		t.print(", ")
		t.helper("layer")
		t.char('(')
		t.componentsAs("float", a.coordinate, a.dimensions, 1, precAny)
		t.char(')')
	}
	if a.reference != 0 {
		t.print(", ")
		t.converted(a.reference, "float", context)
		t.project(a)
	}
}

func (t *translator) project(a *imageAccess) {
	if a.projective {
		t.print(" / ")
		t.componentsAs("float", a.coordinate, a.dimensions, 1, precUnary)
	}
}

func (t *translator) sampleTexels(a *imageAccess) {
	t.beginSample(a, "sample")
	if a.dimensions > 1 { // a 1D texture has only one level
		t.levelOptions(a)
		t.offsetArgument(a.offset)
	}
	t.char(')')
}

func (t *translator) offsetArgument(offset spirv.ID) {
	if offset != 0 {
		t.print(", ")
		t.converted(offset, "int", precAny)
	}
}

func (t *translator) levelOptions(a *imageAccess) {
	option := func(name string, id spirv.ID) {
		if id != 0 {
			t.prints(", metal::", name, "(")
			t.converted(id, "float", precAny)
			if id == a.dx && name[0] == 'g' {
				t.print(", ")
				t.converted(a.dy, "float", precAny)
			}
			t.char(')')
		}
	}
	if a.reference != 0 && (a.bias != 0 || a.dx != 0 || a.minLod != 0 || a.lod != 0 && !t.isZero(a.lod)) {
		t.require(since{Version23, Version10}, "a depth comparison at a chosen level")
	}
	if a.minLod != 0 {
		t.require(since{Version22, Version22}, "a minimum level")
	}
	option("bias", a.bias)
	option("level", a.lod)
	option(gradientOptions[a.Dim], a.dx)
	option("min_lod_clamp", a.minLod)
}

var gradientOptions = [...]string{spirv.Dim2D: "gradient2d", spirv.Dim3D: "gradient3d", spirv.DimCube: "gradientcube", spirv.DimRect: ""}

func (t *translator) isZero(id spirv.ID) bool {
	bits, ok := t.m.Literal(id)
	return ok && bits == 0
}

func (t *translator) gatherTexels(a *imageAccess) {
	if a.bias != 0 || a.lod != 0 {
		t.refuse("Metal gathers only from the first level")
	}
	if a.offsets == 0 {
		t.gatherOnce(a, func() { t.offsetArgument(a.offset) })
		return
	}
	// Each offset names one texel: the last of the four that a gather there returns.
	t.prints(t.scalarName(a.texel), "4(")
	for i := range uint32(4) {
		t.comma(int(i))
		t.gatherOnce(a, func() {
			t.print(", int2(")
			t.extract(a.offsets, []uint32{i}, t.partType(t.m.Type(a.offsets), i), precAny)
			t.char(')')
		})
		t.print(".w")
	}
	t.char(')')
}

func (t *translator) gatherOnce(a *imageAccess, offset func()) {
	choosesComponent := a.component != 0 && !t.isZero(a.component)
	if a.depth && choosesComponent {
		// A depth texel is (depth, 0, 0, 1).
		t.print("float4(")
		t.converted(a.component, "uint", precEquality)
		t.print(" == 3u ? 1.0f : 0.0f)")
		return
	}
	t.beginSample(a, "gather")
	offset()
	if choosesComponent {
		if a.Dim != spirv.DimCube && a.offset == 0 && a.offsets == 0 {
			t.print(", int2(0)")
		}
		t.print(", metal::component")
		if component, ok := t.m.Literal(a.component); ok {
			t.prints("::", componentNames[component%4:][:1])
		} else {
			t.parenthesized(a.component)
		}
	}
	t.char(')')
}
