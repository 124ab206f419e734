package msl

import "github.com/spv2metal/spv2metal/spirv"

// With Options.Multiview the host multiplies its instance count by the number of views, and each view goes to its
// own layer. spv_view_mask holds the first view and the number of views.

// multiviewValue returns an expression for ViewIndex or InstanceIndex.
func (t *translator) multiviewValue(builtIn spirv.BuiltIn) name {
	switch t.stage.entry.info.Stage {
	case Fragment:
		return t.viewVariable(builtIn, t.str(t.metalValue(spirv.BuiltInLayer, name{})), " + spv_view_mask[0]")
	case Vertex:
	default:
		t.refuse("multiview is supported only in vertex and fragment shaders")
	}
	instance := t.str(t.metalValue(spirv.BuiltInInstanceIndex, name{}))
	base := t.str(t.metalValue(spirv.BuiltInBaseInstance, name{}))
	if builtIn == spirv.BuiltInViewIndex {
		return t.viewVariable(builtIn, "(", instance, " - ", base, ") % spv_view_mask[1] + spv_view_mask[0]")
	}
	return t.viewVariable(builtIn, "(", instance, " - ", base, ") / spv_view_mask[1] + ", base)
}

func (t *translator) viewVariable(builtIn spirv.BuiltIn, expression ...string) name {
	variable := t.claim(scopeShared, "multiview", t.builtInRow(builtIn).Name)
	a := t.beginLine()
	t.prints("uint ", t.str(variable), " = ")
	t.prints(expression...)
	t.endPrologueLine(a)
	return variable
}

func (t *translator) sendViewToLayer(s *stageStruct) {
	for _, output := range *s.reflected {
		if output.IsBuiltIn && output.BuiltIn == spirv.BuiltInLayer {
			t.refuse("a shader cannot write Layer under multiview")
		}
	}
	row := t.builtInRow(spirv.BuiltInLayer)
	l := leaf{qualifiers: qualifiers{isBuiltIn: true, builtIn: spirv.BuiltInLayer}}
	m := stageMember{scalar: row.Type, count: 1, attribute: t.keep(t.builtInUse(row, true).Attribute)}
	layer, view := t.declareMember(s, &l, t.keep(row.Name), "", m), t.multiviewValue(spirv.BuiltInViewIndex)
	t.prologueLine(t.str(layer), " = ", t.str(view), " - spv_view_mask[0];")
}
