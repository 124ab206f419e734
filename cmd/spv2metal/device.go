package main

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/spf13/pflag"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/devices"
	"github.com/spv2metal/spv2metal/metal/host"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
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

func translateData(translation *translationFlags, data []byte) (*msl.Result, error) {
	module, err := spirv.Parse(data)
	if err != nil {
		return nil, err
	}
	options, err := translation.options(module)
	if err != nil {
		return nil, err
	}
	options.PreviousStageMatches = true // the source is only examined, so no other stage meets it
	return msl.Translate(module, options)
}
