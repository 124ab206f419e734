package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

const infoHelp = `spv2metal info says what a device can do, and whether shaders fit it.

  spv2metal info
  spv2metal info shader.spv --spec 0=512   exits with 1 if it does not fit

  --device auto|metal|host   Apple's Metal or clang; auto is Metal on macOS
  --json                     print JSON

The flags of a translation apply too: see spv2metal --help-all.
`

type infoDocument struct {
	Version int `json:"version"`
	metal.Info
	Shaders []fit `json:"shaders,omitempty"`
}

// fit says whether one entry point fits a device.
type fit struct {
	File              string      `json:"file"`
	Entry             string      `json:"entry,omitempty"`
	Stage             msl.Stage   `json:"stage,omitempty"`
	Version           msl.Version `json:"mslVersion,omitempty"`
	Threadgroup       *metal.Size `json:"threadgroup,omitempty"`
	ThreadgroupMemory uint32      `json:"threadgroupMemory"`
	Fits              bool        `json:"fits"`
	Reasons           []string    `json:"reasons,omitempty"`
}

func infoCommand(ctx context.Context, std streams, args []string) error {
	flags := newFlagSet()
	deviceName, asJSON, translation := addDeviceFlag(flags), flags.Bool("json", false, "print JSON"), addTranslationFlags(flags)
	args, err := parseFlags(std, flags, args, infoHelp)
	var inputs []input
	if err == nil && len(args) > 0 {
		inputs, err = expandInputs(args, ".spv")
	}
	if err == nil {
		err = translation.resolve()
	}
	if err != nil {
		return err
	}
	device, err := openDevice(*deviceName)
	if err != nil {
		return err
	}
	defer device.Close()

	document := infoDocument{Version: jsonVersion, Info: device.Info()}
	document.Counters = append([]metal.Counter{}, document.Counters...) // [] rather than null
	work := func(i int) []fit { return fitsOf(std, document.Info, translation, inputs[i]) }
	if err := inOrder(ctx, len(inputs), 0, work, func(_ int, fits []fit) { document.Shaders = append(document.Shaders, fits...) }); err != nil {
		return err
	}
	if *asJSON {
		err = printJSON(std.out, document)
	} else {
		_, err = io.WriteString(std.out, document.String())
	}
	for _, shader := range document.Shaders {
		if err == nil && !shader.Fits {
			return exitFailure
		}
	}
	return err
}

func fitsOf(std streams, info metal.Info, translation *translationFlags, in input) (fits []fit) {
	data, err := in.read(std)
	var result *msl.Result
	if err == nil {
		result, err = translateData(translation, data)
	}
	if err != nil {
		return []fit{{File: in.String(), Reasons: []string{err.Error()}}}
	}
	for _, entry := range result.EntryPoints {
		f := fit{File: in.String(), Entry: entry.Name, Stage: entry.Stage, Version: result.Version, ThreadgroupMemory: entry.ThreadgroupMemory, Fits: true}
		if group := entry.Threadgroup; group[0].Size > 0 {
			f.Threadgroup = new(metal.Size3D(int(group[0].Size), int(group[1].Size), int(group[2].Size)))
		}
		if err := info.Fits(result, &entry); err != nil {
			f.Fits, f.Reasons = false, strings.Split(err.Error(), "\n")
		}
		fits = append(fits, f)
	}
	return fits
}

func (d infoDocument) String() string {
	compute, counters := "no", "none"
	if d.Compute {
		compute = "yes"
	}
	if len(d.Counters) > 0 {
		counters = strings.ReplaceAll(strings.Trim(fmt.Sprint(d.Counters), "[]"), " ", ", ")
	}
	text := fmt.Sprintf(`name                 %s
vendor               %s
class                %s
compute              %s
largest threadgroup  %v, %d threads in all
threadgroup memory   %d bytes
constant buffers     %d
argument buffers     tier %d
SIMD width           %d
highest MSL version  %v
counters             %s
`, d.Name, d.Vendor, d.Class, compute, d.MaxThreadgroup, d.MaxThreads, d.ThreadgroupMemory,
		d.ConstantBuffers, d.ArgumentBuffers, d.SIMDWidth, d.MaxVersion, counters)
	for i, shader := range d.Shaders {
		if i == 0 {
			text += "\n"
		}
		text += shader.String() + "\n"
	}
	return text
}

func (f fit) String() string {
	if f.Stage == "" {
		return f.File + ": " + f.Reasons[0]
	}
	text := fmt.Sprintf("%s: %s %q", f.File, f.Stage, f.Entry)
	switch {
	case !f.Fits:
		return text + " does not fit: " + strings.Join(f.Reasons, "; ")
	case f.Threadgroup == nil:
		return fmt.Sprintf("%s fits: MSL %v", text, f.Version)
	}
	return fmt.Sprintf("%s fits: MSL %v, %v threads, %d bytes of threadgroup memory", text, f.Version, f.Threadgroup, f.ThreadgroupMemory)
}
