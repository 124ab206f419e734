package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/devices"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

const verifyHelp = `spv2metal verify checks that a shader computes on Metal what SPIR-V requires.

  spv2metal verify shader.spv              generates every input
  spv2metal verify shaders/ --json         every .spv below shaders/
  spv2metal verify shader.spv --source edited.metal

Inputs that you give are kept, and the rest are generated:
` + inputFlagsHelp + `
  --seed N, --effort N       other inputs; N times the search for them
  --quick                    stop at the first inputs that make a full pass
  --bounds-checks            also try indices far out of range
  --device auto|metal|host   Apple's Metal or clang; auto is Metal on macOS
  --timeout DURATION         for each run on the device; 1m unless given
  -j, --jobs N               work on N files at once

It exits with 1 after a mismatch or an error, and otherwise with 3 if a shader
is undecided. The flags of a translation apply too: see spv2metal --help-all.
`

// maxEffort keeps the search's budget from overflowing.
const maxEffort = 1_000_000

// verdictError stands for a file that did not get as far as a verdict.
const verdictError verify.Verdict = "error"

type verifyDocument struct {
	Version int                    `json:"version"`
	Results []verifyResult         `json:"results"`
	Summary map[verify.Verdict]int `json:"summary"`
}

type verifyResult struct {
	File string `json:"file"`
	verify.Report
	// Repeat is the command that gives a mismatch again.
	Repeat string `json:"repeat,omitempty"`
}

// verification is one use of the verify subcommand.
type verification struct {
	std         streams
	device      metal.Device
	options     verify.Options
	translation *translationFlags
	files       loaded
	flagWords   []string
}

func verifyCommand(ctx context.Context, std streams, args []string) error {
	flags, v := newFlagSet(), &verification{std: std}
	deviceName, jobs, given := addDeviceFlag(flags), addJobsFlag(flags), addInputFlags(flags)
	asJSON := flags.Bool("json", false, "print JSON")
	flags.StringVar(&v.options.SourceName, "source", "", "run the MSL in `FILE` instead of the translation")
	flags.Uint64Var(&v.options.Seed, "seed", 0, "generate inputs from seed `N`")
	flags.BoolVar(&v.options.Quick, "quick", false, "stop at the first inputs that make a full pass")
	flags.IntVar(&v.options.Effort, "effort", 1, "search `N` times as long for inputs")
	flags.DurationVar(&v.options.Timeout, "timeout", time.Minute, "give up on a run after `DURATION`")
	v.translation = addTranslationFlags(flags)
	inputs, err := parseShaderArgs(std, flags, v.translation, args, verifyHelp, ".spv")
	if err == nil {
		err = v.prepare(inputs, given)
	}
	if err != nil {
		return err
	}
	v.flagWords = flagWords(flags, args)
	if v.device, err = openDeviceToRun(*deviceName); err != nil {
		return err
	}
	defer v.device.Close()
	if v.device.Info().Class != metal.ClassCPU {
		// Without clang, graphics stages stay undecided, and their reports say why.
		if cpu, err := openDeviceToRun(devices.Host); err == nil {
			defer cpu.Close()
			v.options.StageDevice = cpu
		}
	}
	return v.run(ctx, inputs, *jobs, *asJSON)
}

func (v *verification) prepare(inputs []input, given *inputFlags) (err error) {
	switch {
	case v.options.Effort < 1 || v.options.Effort > maxEffort:
		return usageError(fmt.Sprintf("--effort is from 1 to %d", maxEffort))
	case v.options.Timeout <= 0:
		return usageError("--timeout must be more than 0")
	case v.options.SourceName != "" && len(inputs) > 1:
		return usageError("--source goes with one shader")
	case v.options.SourceName != "":
		data, err := readFile(v.options.SourceName)
		if err == nil {
			v.options.Source, err = decodeSource(data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", v.options.SourceName, err)
		}
	}
	v.options.Groups = given.groups
	v.files, err = given.load()
	return err
}

func (v *verification) run(ctx context.Context, inputs []input, jobs int, asJSON bool) error {
	document := verifyDocument{Version: jsonVersion, Summary: map[verify.Verdict]int{}}
	for _, verdict := range verdicts() {
		document.Summary[verdict] = 0
	}
	work := func(i int) []verifyResult { return v.verifyFile(ctx, inputs[i]) }
	err := withProgress(ctx, v.std, len(inputs), jobs, work, func(i int, results []verifyResult) {
		for _, result := range results {
			document.Results = append(document.Results, result)
			document.Summary[result.Verdict]++
			if !asJSON {
				result.print(v.std, len(results) > 1)
			}
		}
	})
	switch {
	case err == nil && asJSON:
		err = printJSON(v.std.out, document)
	case err == nil && len(document.Results) > 1:
		_, err = io.WriteString(v.std.out, document.summary())
	}
	switch {
	case err != nil:
		return err
	case document.Summary[verify.Mismatch]+document.Summary[verdictError] > 0:
		return exitFailure
	case document.Summary[verify.Undecided] > 0:
		return exitUndecided
	}
	return nil
}

func (v *verification) verifyFile(ctx context.Context, in input) (results []verifyResult) {
	reports, err := v.reports(ctx, in)
	if err != nil {
		reports = []verify.Report{{Verdict: verdictError, Device: v.device.Info().Name, Reason: strings.TrimSpace(err.Error())}}
	}
	for _, report := range reports {
		result := verifyResult{File: in.String(), Report: report}
		if report.Verdict == verify.Mismatch {
			result.Repeat = repeatCommand(in.path, v.flagWords)
		}
		results = append(results, result)
	}
	return results
}

func (v *verification) reports(ctx context.Context, in input) ([]verify.Report, error) {
	module, err := in.parse(v.std)
	if err != nil {
		return nil, err
	}
	options := v.options
	if options.Translation, err = v.translation.options(module); err != nil {
		return nil, err
	}
	if files := v.files; len(files.buffers)+len(files.images)+len(files.samplers)+len(files.push) > 0 {
		if options.Resources, err = givenResources(module, options.Translation, files); err != nil {
			return nil, err
		}
	}
	return verify.Shader(ctx, v.device, module, options)
}

func givenResources(module *spirv.Module, options msl.Options, files loaded) (resources interp.Resources, err error) {
	shader := shaderView{module: module}
	options.PreviousStageMatches = true // only the resources matter here
	if shader.translation, err = msl.Translate(module, options); err != nil {
		return resources, err
	}
	program, err := interp.Prepare(module, interp.Options{Entry: findEntry(module, options.Entry, options.Stage), Spec: options.Spec})
	if err != nil {
		return resources, err
	}
	if shader.variables, err = layout.Variables(module, program); err != nil {
		return resources, err
	}
	return files.resources(shader)
}

func (r verifyResult) print(std streams, nameEntry bool) {
	name := r.File
	if nameEntry {
		name += fmt.Sprintf(": %s %q", r.Stage, r.Entry)
	}
	if r.Verdict == verdictError {
		fmt.Fprintf(std.err, "%s: %s\n", name, r.Reason)
		return
	}
	fmt.Fprintf(std.out, "%s: %s\n", name, r.String())
	if r.Repeat != "" {
		fmt.Fprintf(std.out, "  repeat with: %s\n", r.Repeat)
	}
}

func verdicts() []verify.Verdict {
	return []verify.Verdict{verify.Pass, verify.WeakPass, verify.Mismatch, verify.Undecided, verdictError}
}

func (d verifyDocument) summary() string {
	var counts []string
	for _, verdict := range verdicts() {
		if count := d.Summary[verdict]; count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, verdict))
		}
	}
	return fmt.Sprintf("%d shaders: %s\n", len(d.Results), strings.Join(counts, ", "))
}

// flagWords returns the arguments that are flags or their values. They have been parsed already.
func flagWords(flags *pflag.FlagSet, args []string) (words []string) {
	for len(args) > 0 && args[0] != "--" {
		count := 1 + argumentCount(flags, args[0])
		if len(args[0]) > 1 && args[0][0] == '-' {
			words = append(words, args[:count]...)
		}
		args = args[count:]
	}
	return words
}

// repeatCommand spells the command for one file, for a POSIX shell.
func repeatCommand(path string, flagWords []string) string {
	if path != standardStream && strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	words := slices.Concat([]string{"spv2metal", "verify", path}, flagWords)
	for i, word := range words {
		isPlain := func(r rune) bool {
			return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || strings.ContainsRune("-_./:=,+@", r)
		}
		if word == "" || strings.HasPrefix(word, "=") || strings.TrimFunc(word, isPlain) != "" {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
