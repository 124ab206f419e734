package verify

import (
	"fmt"
	"math"
	"slices"

	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

func compareOutputs(module *spirv.Module, input *inputs.Case, got stageOutputs, options msl.Options) *Difference {
	for i, fate := range input.Result.Fates {
		discarded := i < len(got.discarded) && got.discarded[i]
		if fate == interp.Kept && discarded || fate == interp.Discarded && !discarded {
			words := map[bool]string{false: "kept", true: "discarded"}
			return &Difference{Path: "the fragment", Place: fmt.Sprintf("invocation %d", i), Reference: words[!discarded], Device: words[discarded]}
		}
	}
	for _, varying := range input.Program.Outputs() {
		scalars, data := input.Result.Outputs[varying.Slot].Scalars, got.values[varying.Slot]
		if data == nil {
			if isDroppable(varying.Slot) || lacksCapability(module, varying.Slot) || !slices.ContainsFunc(scalars, func(s interp.Scalar) bool { return !s.Open() }) {
				continue
			}
			return &Difference{Fault: "the function does not return " + slotName(varying.Slot)}
		}
		if varying.Slot == interp.BuiltInSlot(spirv.BuiltInPosition) {
			scalars = adjustPositions(scalars, options)
		}
		if found := compareScalars(scalars, data); found.count > 0 {
			index := found.Offset / layout.Size(varying.Type)
			place := slotName(varying.Slot) + ", " + ownerName(input, varying, index/varying.Count)
			return found.describe(outputPath(module, varying, index%varying.Count), place, varying.Type, data)
		}
	}
	return nil
}

// ownerName says whose value of an output comes at an index.
func ownerName(input *inputs.Case, varying interp.Varying, index int) string {
	owner := "invocation"
	if input.Invocations == 0 {
		owner = "workgroup"
	} else if input.Program.WorkgroupSize()[0] > 0 {
		owner = "patch"
	}
	if varying.Elements > 0 {
		return fmt.Sprintf("element %d of %s %d", index%varying.Elements, owner, index/varying.Elements)
	}
	return fmt.Sprintf("%s %d", owner, index)
}

// isDroppable reports whether an output has no counterpart in Metal, so that a function may rightly lack it.
func isDroppable(slot interp.Slot) bool {
	return slot.IsBuiltIn && slot.BuiltIn == spirv.BuiltInPrimitiveShadingRateKHR
}

// lacksCapability reports whether an output is a built-in that the module may not use. Copying a block writes it anyway.
func lacksCapability(module *spirv.Module, slot interp.Slot) bool {
	if slot == interp.BuiltInSlot(spirv.BuiltInPointSize) {
		return module.Has(spirv.CapabilityTessellation) && !module.Has(spirv.CapabilityTessellationPointSize)
	}
	return slot == interp.BuiltInSlot(spirv.BuiltInClipDistance) && !module.Has(spirv.CapabilityClipDistance)
}

func slotName(slot interp.Slot) string {
	if slot.IsBuiltIn {
		return "built-in " + slot.BuiltIn.String()
	}
	return fmt.Sprintf("location %d", slot.Location)
}

func outputPath(module *spirv.Module, varying interp.Varying, component int) string {
	name := module.Name(varying.Variable)
	switch {
	case varying.Slot.IsBuiltIn:
		name = varying.Slot.BuiltIn.String()
	case name == "":
		name = "the output"
	}
	switch {
	case varying.Count == 1:
		return name
	case varying.Count > 4 || varying.Slot.IsBuiltIn && varying.Slot.BuiltIn != spirv.BuiltInPosition:
		return fmt.Sprintf("%s[%d]", name, component)
	}
	return name + "." + "xyzw"[component:component+1]
}

// adjustPositions does to the reference's positions what the options ask of the translation.
func adjustPositions(scalars []interp.Scalar, options msl.Options) []interp.Scalar {
	const y, z, w = 4, 8, 12 // offsets in a position
	scalars = slices.Clone(scalars)
	for i := range scalars {
		switch s := &scalars[i]; {
		case s.Offset%16 == y && options.FlipVertexY:
			s.Bits ^= 1 << 31
		case s.Offset%16 == z && options.FixupClipSpace:
			if i+1 == len(scalars) || scalars[i+1].Offset != s.Offset+w-z {
				s.Tolerance = math.Inf(1)
				continue
			}
			next := scalars[i+1]
			s.Tolerance = (s.Tolerance+next.Tolerance)/2 + (math.Abs(s.Value())+math.Abs(next.Value()))*0x1p-23
			s.Bits = uint64(math.Float32bits(float32((s.Value() + next.Value()) / 2)))
			if math.IsNaN(s.Tolerance) {
				s.Tolerance = math.Inf(1)
			}
		}
	}
	return scalars
}
