package msl

import "github.com/spv2metal/spv2metal/spirv"

func (t *translator) queryImage(op spirv.Op, typ *spirv.Type, args []uint32) {
	a := t.newAccess(args[0], 0)
	t.typeName(typ)
	t.char('(')
	switch op {
	case spirv.OpImageQuerySizeLod:
		a.lod = args[1]
		t.querySize(&a)
	case spirv.OpImageQuerySize:
		t.querySize(&a)
	case spirv.OpImageQueryLod:
		a.coordinate = args[1]
		t.queryLod(&a)
	case spirv.OpImageQuerySamples:
		t.texture(a.image)
		t.print(".get_num_samples()")
	case spirv.OpImageQueryLevels:
		if a.dimensions == 1 {
			t.char('1') // Metal would say 0
		} else {
			t.texture(a.image)
			t.print(".get_num_mip_levels()")
		}
	}
	t.char(')')
}

func (t *translator) querySize(a *imageAccess) {
	extents := []string{".get_width(", ".get_height(", ".get_depth("}[:a.dimensions]
	if a.Dim == spirv.DimCube {
		extents = extents[:2]
	}
	for i, method := range extents {
		t.comma(i)
		t.texture(a.image)
		t.print(method)
		if a.lod != 0 && a.dimensions > 1 && !t.isZero(a.lod) {
			t.converted(a.lod, "uint", precAny)
		}
		t.char(')')
	}
	if a.Arrayed {
		t.print(", ")
		t.texture(a.image)
		t.print(".get_array_size()")
	}
}

func (t *translator) queryLod(a *imageAccess) {
	if a.dimensions == 1 {
		t.helper("query_lod_1d")
		t.char('(')
		t.componentsAs("float", a.coordinate, 0, 1, precAny)
		t.print(", ")
		t.texture(a.image)
		t.print(".get_width())")
		return
	}
	t.require(since{Version22, Version23}, "querying the level of detail")
	for i, method := range [...]string{".calculate_clamped_lod(", ".calculate_unclamped_lod("} {
		t.comma(i)
		t.texture(a.image)
		t.print(method)
		t.sampler(a.image)
		t.print(", ")
		t.componentsAs("float", a.coordinate, 0, a.dimensions, precAny)
		t.char(')')
	}
}
