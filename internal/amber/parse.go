package amber

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/spirv/interp"
)

type parser struct {
	tokens
	files     fs.FS
	script    Script
	shaders   map[string]*Shader
	buffers   map[string]*buffer
	pipelines map[string]*Pipeline
}

// Parse reads a script, whose FILE names are in files. What it does not know is an error, never skipped.
func Parse(text string, files fs.FS) (*Script, error) {
	p := parser{
		tokens: tokens{lines: strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n")}, files: files,
		shaders: map[string]*Shader{}, buffers: map[string]*buffer{}, pipelines: map[string]*Pipeline{},
	}
	for p.nextLine() {
		p.command()
	}
	if p.err == nil && !slices.ContainsFunc(p.script.steps, func(s step) bool { return s.run != nil }) {
		p.err = errors.New("the script runs nothing")
	}
	return &p.script, p.err
}

func (p *parser) command() {
	switch command := p.word(); command {
	case "DEVICE_FEATURE", "DEVICE_PROPERTY":
		p.script.Features = append(p.script.Features, p.word())
	case "DEVICE_EXTENSION", "INSTANCE_EXTENSION":
		p.word()
	case "SHADER":
		p.shader()
	case "BUFFER":
		name := p.word()
		p.buffers[name] = p.buffer()
	case "IMAGE":
		name := p.word()
		p.buffers[name] = p.image()
	case "PIPELINE":
		p.pipeline()
	case "RUN":
		run := Run{lookUp(&p.tokens, p.pipelines), [3]uint32{uint32(p.count()), uint32(p.count()), uint32(p.count())}}
		p.script.steps = append(p.script.steps, step{line: p.line, run: &run})
	case "EXPECT":
		p.script.steps = append(p.script.steps, step{line: p.line, expect: p.expectation()})
	default:
		p.failf("unknown command %q", command)
	}
}

func (p *parser) shader() {
	p.require("compute")
	name, shader := p.word(), &Shader{Assembly: p.accept("SPIRV-ASM")}
	if !shader.Assembly {
		p.require("GLSL")
	}
	if p.accept("TARGET_ENV") {
		shader.Target = p.word()
	}
	shader.Source = p.rawBlock()
	p.shaders[name] = shader
}

func (p *parser) pipeline() {
	p.require("compute")
	pipeline := &Pipeline{Spec: map[uint32]uint64{}, Resources: interp.Resources{
		Buffers: map[interp.Binding]*interp.Buffer{}, Images: map[interp.Binding]*interp.Image{},
	}}
	p.pipelines[p.word()] = pipeline
	for p.nextInBlock() {
		switch command := p.word(); command {
		case "ATTACH":
			pipeline.Shader = lookUp(&p.tokens, p.shaders)
			for p.accept("SPECIALIZE") {
				id := uint32(p.count())
				p.require("AS")
				pipeline.Spec[id] = p.bits(p.dataType().scalar, p.word())
			}
		case "SUBGROUP":
			// Both the interpreter and Metal fill each subgroup before they start the next.
			lookUp(&p.tokens, p.shaders)
			for p.nextInBlock() {
				p.require("FULLY_POPULATED")
				p.word()
			}
		case "BIND":
			p.bind(pipeline)
		default:
			p.failf("unknown pipeline command %q", command)
		}
	}
	if pipeline.Shader == nil {
		p.failf("the pipeline has no shader")
	}
}

func (p *parser) bind(pipeline *Pipeline) {
	if !p.accept("BUFFER_ARRAY") {
		p.require("BUFFER")
	}
	buffers := []*buffer{lookUp(&p.tokens, p.buffers)}
	for p.err == nil && !p.accept("AS") {
		buffers = append(buffers, lookUp(&p.tokens, p.buffers))
	}
	kind := p.word()
	switch kind {
	case "push_constant":
		pipeline.Resources.Push = buffers[0].data
		return
	case "uniform", "uniform_dynamic", "storage", "storage_dynamic", "storage_image":
	default:
		p.failf("unknown kind of binding %q", kind)
	}
	set, binding := uint32(p.countAfter("DESCRIPTOR_SET")), uint32(p.countAfter("BINDING"))
	dynamic := p.accept("OFFSET")
	for i, bound := range buffers {
		at, offset := interp.Binding{Set: set, Binding: binding, Element: uint32(i)}, 0
		if dynamic {
			offset = p.count()
		}
		switch {
		case p.err != nil:
		case offset > len(bound.data) || (kind == "storage_image") != (bound.image != nil):
			p.failf("the buffer cannot be bound as %s at offset %d", kind, offset)
		case bound.image != nil:
			pipeline.Resources.Images[at] = bound.image
		default:
			pipeline.Resources.Buffers[at] = bound.view(offset)
		}
	}
}

// view gives the same value each time, so that a buffer at two bindings is one resource.
func (b *buffer) view(offset int) *interp.Buffer {
	if b.views[offset] == nil {
		b.views[offset] = &interp.Buffer{Data: b.data[offset:]}
	}
	return b.views[offset]
}
