package msl

import (
	"strings"

	"github.com/spv2metal/spv2metal/builtins"
	"github.com/spv2metal/spv2metal/spirv"
)

// boundBuiltIn is a built-in input that the entry function already has, with the type that its row gives.
type boundBuiltIn struct {
	builtIn spirv.BuiltIn
	value   name
}

func (t *translator) builtInRow(builtIn spirv.BuiltIn) *builtins.Row {
	row := builtins.Lookup(builtIn)
	if row == nil {
		t.refuse("built-in %v is unknown", builtIn)
	}
	if row.Reason != "" {
		t.refuse("built-in %v: %s", builtIn, row.Reason)
	}
	return row
}

func (t *translator) builtInUse(row *builtins.Row, isOutput bool) *builtins.Use {
	e := t.stage.entry
	use := row.Use(e.Model, isOutput)
	if use == nil {
		t.refuse("Metal has no %v as %s of a %v shader", row.BuiltIn, [...]string{"an input", "an output"}[truth(isOutput)], e.Model)
	}
	t.require(since{Version(use.MacOS), Version(use.IOS)}, row.Name)
	return use
}

// builtInValue returns the name of a built-in input. It declares one, as wanted if that is not empty, on first use.
func (t *translator) builtInValue(builtIn spirv.BuiltIn, wanted name) name {
	if t.options.Multiview && (builtIn == spirv.BuiltInViewIndex || builtIn == spirv.BuiltInInstanceIndex) {
		return t.multiviewValue(builtIn)
	}
	return t.metalValue(builtIn, wanted)
}

// metalValue is builtInValue without the changes that multiview makes.
func (t *translator) metalValue(builtIn spirv.BuiltIn, wanted name) name {
	for _, bound := range t.stage.builtIns {
		if bound.builtIn == builtIn {
			return bound.value
		}
	}
	row := t.builtInRow(builtIn)
	use := t.builtInUse(row, false)
	if wanted.empty() {
		wanted = t.keep("spv_", row.Name)
	}
	if expression := t.tessellationValue(builtIn); expression != "" {
		t.prologueLine(row.Type, " ", t.str(wanted), " = ", expression, ";")
	} else if use.Attribute != "" {
		t.builtInParameter(builtIn, row.Type, wanted, t.inputAttribute(builtIn, use.Attribute))
	} else {
		t.deriveBuiltIn(row, use, wanted)
	}
	t.stage.builtIns = append(t.stage.builtIns, boundBuiltIn{builtIn, wanted})
	if builtIn == spirv.BuiltInFragCoord && t.stage.perSample {
		// Vulkan gives each sample's own position, and Metal the pixel's.
		position := t.builtInValue(spirv.BuiltInSamplePosition, name{})
		t.prologueLine(t.str(wanted), ".xy = metal::floor(", t.str(wanted), ".xy) + ", t.str(position), ";")
	}
	if builtIn == spirv.BuiltInSampleMask && t.stage.perSample {
		// Vulkan gives only this invocation's sample, and Metal all that are covered.
		sample := t.builtInValue(spirv.BuiltInSampleId, name{})
		t.prologueLine(t.str(wanted), " &= 1u << ", t.str(sample), ";")
	}
	return wanted
}

func (t *translator) builtInParameter(builtIn spirv.BuiltIn, typ string, parameter name, attribute string) {
	a := t.beginParameter()
	t.print(typ)
	t.endParameter(a, parameter, attribute)
	inputs := stageStruct{reflected: &t.stage.entry.info.Inputs}
	inputs.reflect(&leaf{qualifiers: qualifiers{isBuiltIn: true, builtIn: builtIn}}, t.lasting.join(t.spelling(parameter)), typ, attribute)
}

func (t *translator) inputAttribute(builtIn spirv.BuiltIn, attribute string) string {
	if builtIn == spirv.BuiltInSampleMask && t.hasMode(spirv.ExecutionModePostDepthCoverage) {
		t.require(since{Version23, Version20}, "post-depth coverage")
		return "sample_mask, post_depth_coverage"
	}
	return attribute
}

func (t *translator) deriveBuiltIn(row *builtins.Row, use *builtins.Use, variable name) {
	expression := use.Expression
	if expression == "" {
		t.refuse("built-in %v is not supported yet", row.BuiltIn)
	}
	for i, source := range use.From {
		expression = strings.ReplaceAll(expression, "$"+"0123"[i:i+1], t.str(t.builtInValue(source, name{})))
	}
	if strings.HasPrefix(expression, "spv_lanes(") {
		t.include("lanes")
	}
	t.prologueLine(row.Type, " ", t.str(variable), " = ", expression, ";")
}

func (t *translator) bindBuiltIn(s *stageStruct, l *leaf) {
	row := t.builtInRow(l.builtIn)
	switch {
	case l.builtIn == spirv.BuiltInClipDistance || l.builtIn == spirv.BuiltInCullDistance:
		t.builtInUse(row, s.isOutput)
		t.bindDistances(s, l)
		return
	case l.builtIn == spirv.BuiltInHelperInvocation:
		t.refuse("HelperInvocation is not supported as a member of a block")
	case l.typ.Kind == spirv.KindArray:
		l = t.elementLeaf(l, 0) // Metal has at most 32 samples, so a sample mask is one word
	}
	if s.isOutput {
		t.bindBuiltInOutput(s, l, row)
		return
	}
	var wanted name
	if l.path.empty() && t.hasTypeName(l.typ, row.Type) {
		wanted = l.holder.name
	}
	t.connect(s, l, t.builtInValue(l.builtIn, wanted), row.Type)
}

func (t *translator) bindBuiltInOutput(s *stageStruct, l *leaf, row *builtins.Row) {
	attribute := t.builtInUse(row, true).Attribute
	m := stageMember{scalar: row.Type, count: 1}
	switch l.builtIn {
	case spirv.BuiltInPosition:
		if l.invariant {
			t.require(since{Version21, Version21}, "an invariant position")
			m.extra, t.result.PreserveInvariance = ", invariant", true
		}
	case spirv.BuiltInFragDepth, spirv.BuiltInFragStencilRefEXT:
		if t.testsEarly() {
			return // Vulkan ignores the value then, and Metal rejects the output
		}
		if l.builtIn == spirv.BuiltInFragDepth && t.hasMode(spirv.ExecutionModeDepthGreater) {
			attribute = "depth(greater)"
		} else if l.builtIn == spirv.BuiltInFragDepth && t.hasMode(spirv.ExecutionModeDepthLess) {
			attribute = "depth(less)"
		}
	}
	m.attribute = t.keep(attribute)
	t.connect(s, l, t.declareMember(s, l, t.keep(row.Name), "", m), row.Type)
}
