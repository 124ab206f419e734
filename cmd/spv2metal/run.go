package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

const runHelp = `spv2metal run dispatches a compute shader with your buffers and images.

  spv2metal run sum.spv --buffer 0:0=in.bin --buffer 0:1=zero:16 --groups 4
  spv2metal run blur.spv --image 0:0=in.png --image 0:1=zero:64x64 \
      --groups 8,8 --save 0:1=out.png

` + inputFlagsHelp + `  --save SET:BINDING=FILE                  save bytes, or an image as FILE.png
  --print SET:BINDING                      print values by the shader's types
  --counters                               print GPU time and Metal's counters
  --device auto|metal|host|reference       reference is the SPIR-V interpreter
  --timeout DURATION                       give up after 1m, or as given

With neither --save nor --print, it prints the buffers that the shader writes.
The flags of a translation apply too: see spv2metal --help-all.
`

// referenceDevice is the name under which run offers the interpreter.
const referenceDevice = "reference"

// dispatch is one use of the run subcommand.
type dispatch struct {
	shaderView
	options msl.Options
	program *interp.Program
	interp.Dispatch
}

func runCommand(ctx context.Context, std streams, args []string) error {
	flags := newFlagSet()
	deviceName, given, outputs := addDeviceFlag(flags), addInputFlags(flags), addRunOutputFlags(flags)
	timeout := flags.Duration("timeout", time.Minute, "give up after `DURATION`")
	translation := addTranslationFlags(flags)
	inputs, err := parseShaderArgs(std, flags, translation, args, runHelp, ".spv")
	switch {
	case err != nil:
		return err
	case len(inputs) > 1:
		return usageError("name one shader")
	case *timeout <= 0:
		return usageError("--timeout must be more than 0")
	}
	files, err := given.load()
	if err != nil {
		return err
	}
	onReference := strings.EqualFold(*deviceName, referenceDevice)
	d, err := newDispatch(std, inputs[0], translation, files, onReference)
	if err != nil {
		return fmt.Errorf("%v: %w", inputs[0], err)
	}
	if err := outputs.validate(d, inputs); err != nil {
		return err
	}

	var counters metal.Counters
	if onReference {
		ctx, cancel := context.WithTimeout(ctx, *timeout)
		defer cancel()
		_, err = d.program.Dispatch(ctx, d.Dispatch)
	} else {
		counters, err = d.onDevice(ctx, *deviceName, *timeout)
	}
	if _, isUsage := errors.AsType[usageError](err); isUsage {
		return usageError(fmt.Sprintf("--device: %q is not auto, metal, host or reference", *deviceName))
	} else if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%v: still running after %v; --timeout allows longer", inputs[0], *timeout)
	} else if err != nil {
		return fmt.Errorf("%v: %w", inputs[0], err)
	}
	return outputs.deliver(std, d, counters)
}

func newDispatch(std streams, in input, translation *translationFlags, files loaded, onReference bool) (*dispatch, error) {
	module, err := in.parse(std)
	if err != nil {
		return nil, err
	}
	d := &dispatch{shaderView: shaderView{module: module}}
	if d.options, err = translation.options(module); err != nil {
		return nil, err
	}
	entry, err := computeEntry(module, d.options)
	if err != nil {
		return nil, err
	}
	d.options.Entry, d.options.Stage = entry.Name, msl.Compute
	if d.translation, err = msl.Translate(module, d.options); err != nil && !onReference {
		return nil, err
	}
	// The time limit stops an endless loop, so a long run need not fear the step limit.
	d.program, err = interp.Prepare(module, interp.Options{Entry: entry, Spec: d.options.Spec, Robust: d.options.BoundsChecks, StepLimit: 1 << 62})
	if err != nil {
		return nil, err
	}
	if d.variables, err = layout.Variables(module, d.program); err != nil {
		return nil, err
	}
	d.Groups = cmp.Or(files.groups, [3]uint32{1, 1, 1})
	if d.Resources, err = files.resources(d.shaderView); err != nil {
		return nil, err
	}
	return d, d.completeResources()
}

func computeEntry(module *spirv.Module, options msl.Options) (*spirv.EntryPoint, error) {
	var found *spirv.EntryPoint
	var names []string
	for i, entry := range module.EntryPoints {
		if entry.Model == spirv.ExecutionModelGLCompute && cmp.Or(options.Entry, entry.Name) == entry.Name &&
			cmp.Or(options.Stage, msl.Compute) == msl.Compute {
			found, names = &module.EntryPoints[i], append(names, fmt.Sprintf("%q", entry.Name))
		}
	}
	switch len(names) {
	case 0:
		return nil, errors.New("run dispatches only compute shaders; verify runs the other stages too")
	case 1:
		return found, nil
	}
	return nil, fmt.Errorf("choose one of %s with --entry", strings.Join(names, ", "))
}

// completeResources adds the samplers that were left out, and names the flags for anything else that is missing.
func (d *dispatch) completeResources() error {
	var missing []string
	for _, v := range d.variables {
		if !v.Used && !d.isBoundOnDevice(v) {
			continue
		}
		for element := range min(max(v.Count, 1), metal.TextureSlots) {
			binding := v.Binding
			if binding.Element = uint32(element); v.IsSampler() && d.Resources.Samplers[binding] == nil {
				d.Resources.Samplers[binding] = defaultSampler()
			}
		}
		switch {
		case v.Push && d.Resources.Push == nil:
			missing = append(missing, fmt.Sprintf("--push FILE (%d bytes)", v.Root.Size))
		case v.Push:
		case v.Root != nil && d.Resources.Buffers[v.Binding] == nil:
			missing = append(missing, fmt.Sprintf("--buffer %v=FILE", v.Binding))
		case v.IsImage() && d.Resources.Images[v.Binding] == nil:
			missing = append(missing, fmt.Sprintf("--image %v=FILE.png", v.Binding))
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("the shader also needs %s", strings.Join(slices.Compact(missing), ", "))
	}
	return nil
}

// isBoundOnDevice covers a variable that only code ruled out by a constant uses: Metal still takes it as a parameter.
func (d *dispatch) isBoundOnDevice(v layout.Variable) bool {
	return d.translation != nil && slices.ContainsFunc(d.translation.EntryPoints[0].Resources, func(r msl.Resource) bool {
		return r.Used && r.Variable == v.ID
	})
}

func (d *dispatch) onDevice(ctx context.Context, name string, timeout time.Duration) (metal.Counters, error) {
	device, err := openDeviceToRun(name)
	if err != nil {
		return metal.Counters{}, err
	}
	defer device.Close()
	pipeline, err := verify.Build(ctx, device, d.translation, &d.translation.EntryPoints[0], d.options.Spec)
	if err != nil {
		return metal.Counters{}, err
	}
	defer pipeline.Close()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return pipeline.Dispatch(ctx, d.Dispatch)
}
