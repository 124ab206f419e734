package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/pflag"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/devices"
	"github.com/spv2metal/spv2metal/metal/host"
)

// This file holds what the subcommands that use a device share.

func addDeviceFlag(flags *pflag.FlagSet) *string {
	return flags.String("device", devices.Auto, "use the device `NAME`")
}

func openDevice(name string) (metal.Device, error) {
	device, err := devices.Open(name)
	if _, unknown := errors.AsType[*devices.NameError](err); unknown {
		return nil, usageError("--device: " + err.Error())
	}
	return device, err
}

// openDeviceToRun spares the host device a run of clang that would only check what the next one builds.
func openDeviceToRun(name string) (metal.Device, error) {
	device, err := openDevice(name)
	if cpu, ok := device.(*host.Device); ok {
		cpu.DeferTypeCheck = true
	}
	return device, err
}

// parseShaderArgs parses the command line of a subcommand that takes files and folders.
func parseShaderArgs(std streams, flags *pflag.FlagSet, translation *translationFlags, args []string, help string, extensions ...string) ([]input, error) {
	args, err := parseFlags(std, flags, args, help)
	if err != nil {
		return nil, err
	}
	inputs, err := expandInputs(args, extensions...)
	if err != nil {
		return nil, err
	}
	return inputs, translation.resolve()
}

// jsonVersion is in every JSON document that the subcommands print. It rises only if a key changes its meaning.
const jsonVersion = 1

func printJSON[Document infoDocument | verifyDocument](out io.Writer, document Document) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

// progress is a count on the last line of a terminal. It writes nothing elsewhere.
type progress struct {
	terminal     io.Writer
	total, width int
}

func newProgress(std streams, total int) *progress {
	p := &progress{terminal: io.Discard, total: total}
	if file, ok := std.err.(*os.File); ok && total > 1 {
		if info, err := file.Stat(); err == nil && info.Mode()&fs.ModeCharDevice != 0 {
			p.terminal = file
		}
	}
	p.show(0)
	return p
}

func (p *progress) show(done int) {
	p.width, _ = fmt.Fprintf(p.terminal, "%d of %d files", done, p.total)
}

func (p *progress) clear() {
	fmt.Fprintf(p.terminal, "\r%*s\r", p.width, "")
	p.width = 0
}
