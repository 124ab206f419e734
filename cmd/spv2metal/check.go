package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/verify"
)

const checkHelp = `spv2metal check compiles MSL on a device. It translates SPIR-V first.

  spv2metal check shader.metal
  spv2metal check shaders/                 every .metal and .spv below shaders/

A file is compiled for the MSL version and platform that its opening comment
claims, or else for --msl-version and --msl-ios, or else for the newest.

  --device auto|metal|host   Apple's Metal or clang; auto is Metal on macOS
  -j, --jobs N               work on N files at once

The flags of a translation apply too: see spv2metal --help-all.
`

func checkCommand(ctx context.Context, std streams, args []string) error {
	flags := newFlagSet()
	deviceName, jobs, translation := addDeviceFlag(flags), addJobsFlag(flags), addTranslationFlags(flags)
	inputs, err := parseShaderArgs(std, flags, translation, args, checkHelp, ".metal", ".spv")
	if err != nil {
		return err
	}
	device, err := openDevice(*deviceName)
	if err != nil {
		return err
	}
	defer device.Close()

	failed := 0
	work := func(i int) error { return checkOne(ctx, std, device, translation, inputs[i]) }
	err = withProgress(ctx, std, len(inputs), *jobs, work, func(i int, err error) {
		if err != nil {
			failed++
			fmt.Fprintf(std.err, "%v: %s\n", inputs[i], strings.TrimSpace(err.Error()))
		}
	})
	if err != nil {
		return err
	}
	if len(inputs) > 1 {
		fmt.Fprintf(std.out, "%d of %d files compile on %s\n", len(inputs)-failed, len(inputs), device.Info().Name)
	}
	if failed > 0 {
		return exitFailure
	}
	return nil
}

func checkOne(ctx context.Context, std streams, device metal.Device, translation *translationFlags, in input) error {
	data, err := in.read(std)
	if err != nil {
		return err
	}
	var source string
	var options metal.CompileOptions
	if hasExtension(in.path, ".metal", ".msl") || in.path == standardStream && !isSPIRV(data) {
		if source, err = decodeSource(data); err == nil {
			options, err = verify.ClaimedOptions(source)
		}
		if options.Name = in.String(); options.Version == 0 {
			options.Version, options.Platform = translation.base.MaxVersion, translation.base.Platform
		}
	} else {
		var result *msl.Result
		if result, err = translateData(translation, data); err == nil {
			source, options = result.Source, verify.CompileOptions(result)
		}
	}
	if err != nil {
		return err
	}
	library, err := device.Compile(ctx, source, options)
	if _, rejected := errors.AsType[*metal.CompileError](err); rejected {
		return fmt.Errorf("the MSL does not compile:\n%w", err)
	} else if err != nil {
		return err
	}
	return library.Close()
}

func isSPIRV(data []byte) bool {
	magic := string(data[:min(len(data), 4)])
	return magic == "\x03\x02\x23\x07" || magic == "\x07\x23\x02\x03"
}

// decodeSource returns the text of a Metal source file, with every line ending that a compiler takes as \n.
func decodeSource(data []byte) (string, error) {
	if isSPIRV(data) {
		return "", errors.New("this is SPIR-V, not MSL")
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	if err == nil && strings.TrimSpace(text) == "" {
		err = errors.New("the file is empty")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), err
}
