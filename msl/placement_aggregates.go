package msl

import "github.com/spv2metal/spv2metal/spirv"

// A named array or struct is a copy, which may be large. These rules avoid one where the result does not need it.

func (v *value) lastEpoch() uint32 { return ^v.age }

// usePart is use for the aggregate of an extraction.
func (t *translator) usePart(aggregate spirv.ID, at site) {
	v := &t.values[aggregate]
	onlyExtracted := (v.uses == 0 || v.is(traitOnlyExtracted)) && at.depth < maxExpressionDepth
	if t.use(aggregate, at); onlyExtracted {
		v.traits |= traitOnlyExtracted
	}
}

// staysInMemory reports whether the parts of a loaded aggregate can each be read where they are used.
func (t *translator) staysInMemory(load *spirv.Inst, v *value, from stepID) bool {
	return v.is(traitOnlyExtracted) && v.lastUse == from && v.lastEpoch() >= *t.lastWrite(t.m.Arg(load, 0)) && isAggregate(t.m.Type(load.Type))
}

// takesOverBase reports whether an insertion may change the variable of its base, as nothing mentions that afterwards.
func (t *translator) takesOverBase(insertion *spirv.Inst) bool {
	base := t.m.Arg(insertion, 1)
	v, from := &t.values[insertion.Result], &t.values[base]
	return insertion.Op == spirv.OpCompositeInsert && isAggregate(t.m.Type(insertion.Type)) && v.form == formNamed &&
		from.form == formHoisted && from.lastUse == t.step && from.lastEpoch() == v.written &&
		t.m.Position(base) >= t.function.Blocks[t.steps[t.step].block].First && t.m.Def(base).Op != spirv.OpPhi
}
