package verify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// Pipeline is a translated entry point on a device. It takes the interpreter's inputs, and binds them as a host must:
// by the reflection alone.
type Pipeline struct {
	entry       *msl.EntryPoint
	threadgroup metal.Size
	pipeline    metal.Pipeline
	// builder is set if the pipeline is its only user.
	builder *builder
}

// Build compiles a translation for one of its entry points. It sets the constants in spec, which maps each SpecId to the
// bits of its value, as function constants or macros; it ignores those that the translation has fixed.
// It refuses an entry point that does not fit the device.
func Build(ctx context.Context, device metal.Device, translation *msl.Result, entry *msl.EntryPoint, spec map[uint32]uint64) (*Pipeline, error) {
	b := &builder{device: device, translation: translation, options: CompileOptions(translation)}
	pipeline, err := b.build(ctx, entry, spec)
	if err != nil {
		return nil, errors.Join(err, b.close())
	}
	pipeline.builder = b
	return pipeline, nil
}

// builder compiles a translation once for each setting of its macros.
type builder struct {
	device      metal.Device
	translation *msl.Result
	options     metal.CompileOptions
	libraries   []library
}

type library struct {
	metal.Library
	macros map[string]string
}

func (b *builder) build(ctx context.Context, entry *msl.EntryPoint, spec map[uint32]uint64) (*Pipeline, error) {
	specialized := *entry
	for i, dimension := range entry.Threadgroup {
		if bits, ok := spec[dimension.SpecID]; ok && dimension.Specialized {
			specialized.Threadgroup[i].Size = uint32(bits)
		}
	}
	if err := b.device.Info().Fits(b.translation, &specialized); err != nil {
		return nil, fmt.Errorf("the shader does not fit the device: %w", err)
	}
	macros, constants := map[string]string{}, []metal.Constant(nil)
	for _, constant := range b.translation.Constants {
		bits, ok := spec[constant.ID]
		switch {
		case ok && constant.Macro != "":
			macros[constant.Macro] = literal(constant.Type, bits)
		case ok:
			constants = append(constants, metal.Constant{Index: constant.ID, Type: constant.Type, Bits: bits})
		}
	}
	if len(macros)+len(constants) > 0 && slices.ContainsFunc(entry.Threadgroup[:], func(d msl.Dimension) bool { return d.Computed }) {
		return nil, errors.New("the threadgroup size is worked out from constants, so they must be fixed in the translation")
	}
	library, err := b.compile(ctx, macros)
	if err != nil {
		return nil, err
	}
	pipeline, err := library.Specialize(ctx, entry.Function, constants)
	if err != nil {
		return nil, err
	}
	group := specialized.Threadgroup
	return &Pipeline{entry: entry, threadgroup: metal.Size3D(int(group[0].Size), int(group[1].Size), int(group[2].Size)), pipeline: pipeline}, nil
}

func (b *builder) compile(ctx context.Context, macros map[string]string) (metal.Library, error) {
	for _, known := range b.libraries {
		if maps.Equal(known.macros, macros) {
			return known.Library, nil
		}
	}
	options := b.options
	options.Macros = macros
	compiled, err := b.device.Compile(ctx, b.translation.Source, options)
	if err == nil {
		b.libraries = append(b.libraries, library{compiled, macros})
	}
	return compiled, err
}

func (b *builder) close() (err error) {
	for _, library := range b.libraries {
		err = errors.Join(err, library.Close())
	}
	return err
}

// literal spells bits as a constant expression of an MSL scalar type.
func literal(typ string, bits uint64) string {
	scalar, _ := parseType(typ)
	switch {
	case typ == "bool":
		return strconv.FormatBool(bits != 0)
	case strings.HasSuffix(typ, "float") || typ == "half":
		return fmt.Sprintf("%s(%x)", typ, layout.Decode(scalar, bits))
	case scalar.Width == 64:
		return fmt.Sprintf("%s(%dul)", typ, bits)
	}
	return fmt.Sprintf("%s(%du)", typ, uint32(bits))
}

// Dispatch runs a compute shader. What it wrote is then in the buffers and images of dispatch.
func (p *Pipeline) Dispatch(ctx context.Context, dispatch interp.Dispatch) (metal.Counters, error) {
	if p.entry.Stage != msl.Compute {
		return metal.Counters{}, fmt.Errorf("only compute shaders can be dispatched, and %q is a %s shader", p.entry.Name, p.entry.Stage)
	}
	bound, err := bind(p.entry, dispatch.Resources, 0)
	if err != nil {
		return metal.Counters{}, err
	}
	defer bound.readBack()
	return p.pipeline.Dispatch(ctx, metal.Dispatch{
		Threadgroups:          metal.Size3D(int(dispatch.Groups[0]), int(dispatch.Groups[1]), int(dispatch.Groups[2])),
		ThreadsPerThreadgroup: p.threadgroup,
		Bindings:              bound.Bindings,
	})
}

// Close releases what Build made.
func (p *Pipeline) Close() error {
	err := p.pipeline.Close()
	if p.builder != nil {
		err = errors.Join(err, p.builder.close())
	}
	return err
}
