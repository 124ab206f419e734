package main

import (
	"fmt"
	"slices"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

// previousShader is a file that --previous-stage names.
type previousShader struct {
	path   string
	module *spirv.Module
}

func (t *translationFlags) readPreviousStages() error {
	for _, path := range t.previousFiles {
		var module *spirv.Module
		data, err := readFile(path)
		if err == nil {
			module, err = spirv.Parse(data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		t.previous = append(t.previous, previousShader{path, module})
	}
	return nil
}

// previousStage translates the shader of --previous-stage that feeds module's first tessellation stage. It returns nil
// for a module with none, so that one call can translate a whole pipeline.
func (t *translationFlags) previousStage(module *spirv.Module, o msl.Options) (*msl.EntryPoint, error) {
	has := func(stage msl.Stage) bool {
		return (o.Stage == "" || o.Stage == stage) && findEntry(module, o.Entry, stage) != nil
	}
	switch {
	case has(msl.TessellationControl):
		o.Stage = msl.Vertex
	case has(msl.TessellationEvaluation):
		o.Stage = msl.TessellationControl
	default:
		return nil, nil
	}
	var writers []previousShader
	for _, shader := range t.previous {
		for _, entry := range shader.module.EntryPoints {
			if msl.StageOf(entry.Model) == o.Stage {
				writers = append(writers, shader)
			}
		}
	}
	if len(writers) != 1 {
		return nil, fmt.Errorf("--previous-stage must give one %s entry point, and gives %d", o.Stage, len(writers))
	}
	entry, err := t.translateWriter(writers[0].module, o)
	if err != nil {
		return nil, fmt.Errorf("--previous-stage %s: %w", writers[0].path, err)
	}
	return entry, nil
}

// translateWriter translates the one entry point of o.Stage for its outputs, which do not depend on what it reads.
func (t *translationFlags) translateWriter(module *spirv.Module, o msl.Options) (*msl.EntryPoint, error) {
	o.Entry, o.Renames, o.VertexForTessellation, o.PreviousStageMatches = "", nil, true, true
	o.Spec = map[uint32]uint64{}
	for _, spec := range t.specs {
		if hasSpecID(module, spec.id) {
			bits, err := module.ParseSpec(spec.id, spec.text)
			if err != nil {
				return nil, err
			}
			o.Spec[spec.id] = bits
		}
	}
	result, err := msl.Translate(module, o)
	if err != nil {
		return nil, err
	}
	return &result.EntryPoints[0], nil
}

func (t *translationFlags) previousHasSpecID(specID uint32) bool {
	return slices.ContainsFunc(t.previous, func(shader previousShader) bool { return hasSpecID(shader.module, specID) })
}

func hasSpecID(module *spirv.Module, specID uint32) bool {
	for _, inst := range module.Globals {
		if id, ok := module.Decoration(inst.Result, spirv.DecorationSpecId); ok && id == specID {
			return true
		}
	}
	return false
}
