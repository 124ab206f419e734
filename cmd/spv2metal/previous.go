package main

import (
	"errors"
	"fmt"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

// previousStage translates the stage of --previous-stage that feeds the tessellation stage of module.
func (t *translationFlags) previousStage(module *spirv.Module, o msl.Options) (*msl.EntryPoint, error) {
	has := func(stage msl.Stage) bool {
		return (o.Stage == "" || o.Stage == stage) && findEntry(module, o.Entry, stage) != nil
	}
	switch control, evaluation := has(msl.TessellationControl), has(msl.TessellationEvaluation); {
	case control && evaluation:
		return nil, errors.New("the module has both tessellation stages: choose one with --stage")
	case control:
		o.Stage = msl.Vertex
	case evaluation:
		o.Stage = msl.TessellationControl
	default:
		return nil, errors.New("only a tessellation stage can have one")
	}
	o.Entry, o.Renames, o.VertexForTessellation = "", nil, true
	o.Spec = map[uint32]uint64{}
	for _, spec := range t.specs {
		if hasSpecID(t.previous, spec.id) {
			bits, err := t.previous.ParseSpec(spec.id, spec.text)
			if err != nil {
				return nil, err
			}
			o.Spec[spec.id] = bits
		}
	}
	result, err := msl.Translate(t.previous, o)
	if err != nil {
		return nil, err
	}
	if count := len(result.EntryPoints); count > 1 {
		return nil, fmt.Errorf("it has %d %s entry points, and must have one", count, o.Stage)
	}
	return &result.EntryPoints[0], nil
}

func hasSpecID(module *spirv.Module, specID uint32) bool {
	for _, inst := range module.Globals {
		if id, ok := module.Decoration(inst.Result, spirv.DecorationSpecId); ok && id == specID {
			return true
		}
	}
	return false
}
