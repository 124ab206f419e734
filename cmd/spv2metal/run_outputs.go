package main

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/internal/outfile"
	"github.com/spv2metal/spv2metal/internal/pixels"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// runOutputs are the flags that say what to do with the results of a run.
type runOutputs struct {
	saves    []assignment
	prints   []interp.Binding
	counters bool
}

func addRunOutputFlags(flags *pflag.FlagSet) *runOutputs {
	o := &runOutputs{}
	flags.Func("save", "save a buffer or image: `SET:BINDING=FILE`", func(text string) error {
		a, err := parseAssignment(text)
		o.saves = append(o.saves, a)
		return err
	})
	flags.Func("print", "print the buffer or image at `SET:BINDING`", func(text string) error {
		binding, err := parseBinding(text)
		o.prints = append(o.prints, binding)
		return err
	})
	flags.BoolVar(&o.counters, "counters", false, "print GPU time and counters")
	return o
}

// validate finds what would go wrong with the outputs before any time is spent on the run.
func (o *runOutputs) validate(d *dispatch, shaders []input) error {
	for i, a := range o.saves {
		sameFile := func(other assignment) bool {
			return strings.EqualFold(filepath.Clean(a.text), filepath.Clean(other.text))
		}
		switch {
		case d.Resources.Buffers[a.binding] == nil && d.Resources.Images[a.binding] == nil:
			return usageError(fmt.Sprintf("--save %v: no --buffer or --image is given there", a.binding))
		case d.Resources.Images[a.binding] == nil && hasExtension(a.text, ".png"):
			return usageError(fmt.Sprintf("--save %v: a buffer cannot be saved as PNG", a.binding))
		case slices.ContainsFunc(o.saves[:i], sameFile):
			return usageError(fmt.Sprintf("--save: %s is named twice", a.text))
		case overwritesInput(a.text, shaders):
			return usageError(fmt.Sprintf("--save would overwrite the shader %s", a.text))
		}
	}
	for _, binding := range o.prints {
		if d.Resources.Buffers[binding] == nil && d.Resources.Images[binding] == nil {
			return usageError(fmt.Sprintf("--print %v: no --buffer or --image is given there", binding))
		}
	}
	return nil
}

func (o *runOutputs) deliver(std streams, d *dispatch, counters metal.Counters) error {
	for _, a := range o.saves {
		if err := save(std, d, a); err != nil {
			return err
		}
	}
	prints := o.prints
	if len(o.saves)+len(o.prints) == 0 {
		if prints = d.writtenBuffers(); len(prints) == 0 && !o.counters {
			fmt.Fprintln(std.err, "spv2metal run: the shader writes no buffer; --save or --print shows an image")
		}
	}
	out := bufio.NewWriter(std.out)
	for _, binding := range prints {
		if err := printResource(out, d, binding); err != nil {
			return err
		}
	}
	if o.counters {
		printCounters(out, counters)
	}
	return out.Flush()
}

func (d *dispatch) writtenBuffers() (written []interp.Binding) {
	for _, v := range d.variables {
		for binding := v.Binding; v.Written && v.Views(binding) && d.Resources.Buffers[binding] != nil; binding.Element++ {
			if !slices.Contains(written, binding) {
				written = append(written, binding)
			}
		}
	}
	return written
}

func save(std streams, d *dispatch, a assignment) (err error) {
	var data []byte
	switch image := d.Resources.Images[a.binding]; {
	case image == nil:
		data = d.Resources.Buffers[a.binding].Data
	case !hasExtension(a.text, ".png"):
		data = image.Data
	default:
		var clamped int
		if data, clamped, err = pixels.EncodePNG(image); err != nil {
			return err
		}
		if clamped > 0 {
			fmt.Fprintf(std.err, "%s: %d values are outside what PNG holds, and are clamped; any other extension saves the texels as they are\n", a.text, clamped)
		}
	}
	if a.text == standardStream {
		_, err = std.out.Write(data)
		return err
	}
	return outfile.Write(a.text, string(data))
}

func printResource(out io.Writer, d *dispatch, binding interp.Binding) error {
	if buffer := d.Resources.Buffers[binding]; buffer != nil {
		variable, err := d.find(binding, "buffer", isBuffer)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "buffer %v, %d bytes\n", binding, len(buffer.Data))
		for line := range variable.Root.Lines(buffer.Data) {
			fmt.Fprintf(out, "  %s\n", variable.Qualify(binding.Element, line))
		}
		return nil
	}
	image := d.Resources.Images[binding]
	variable, err := d.find(binding, "image", (*layout.Variable).IsImage)
	if err != nil {
		return err
	}
	lines, err := pixels.Lines(image)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "image %v, %dx%d %v\n", binding, image.Width, image.Height, image.Format)
	for line := range lines {
		fmt.Fprintf(out, "  %s\n", variable.Qualify(binding.Element, line))
	}
	return nil
}

func printCounters(out io.Writer, counters metal.Counters) {
	const unavailable = "unavailable"
	time := unavailable
	if counters.GPUTime > 0 {
		time = counters.GPUTime.String()
	}
	fmt.Fprintf(out, "counters\n  %-34s %s\n", "GPU time", time)
	for _, counter := range metal.CommonCounters() {
		text := unavailable
		if value, measured := counters.Values[counter]; measured {
			text = strconv.FormatUint(value, 10)
		}
		fmt.Fprintf(out, "  %-34s %s\n", counter, text)
	}
}
