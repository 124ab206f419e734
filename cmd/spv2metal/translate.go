package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/msl/gosource"
	"github.com/spv2metal/spv2metal/msl/reflection"
	"github.com/spv2metal/spv2metal/spirv"
)

// translation is one run of the command without a subcommand.
type translation struct {
	std     streams
	flags   *translationFlags
	outputs *outputs
	jobs    *int

	nameAfterFile, helpAll bool
}

func (t *translation) declareFlags() *pflag.FlagSet {
	flags := newFlagSet()
	t.outputs = addOutputFlags(flags)
	flags.BoolVar(&t.nameAfterFile, "name-after-file", false, "name Metal functions after their files, not main0")
	t.jobs = addJobsFlag(flags)
	t.flags = addTranslationFlags(flags)
	flags.BoolVar(&t.helpAll, "help-all", false, "list every flag")
	return flags
}

func translateCommand(std streams, args []string) error {
	switch {
	case len(args) == 0:
		fmt.Fprint(std.err, mainHelp)
		return exitUsage
	case len(args) == 1 && args[0] == "--version":
		return printAndExit(std, "spv2metal "+releaseVersion()+"\n")
	}
	t := &translation{std: std}
	flags := t.declareFlags()
	args, err := adaptSPIRVCrossFlags(args)
	if err == nil {
		args, err = parseFlags(std, flags, args, mainHelp)
	}
	if err != nil {
		return err
	}
	if t.helpAll {
		return printAndExit(std, "Usage: spv2metal FILE|FOLDER... [flags]\n\n"+flags.FlagUsages())
	}
	inputs, err := expandInputs(args, ".spv")
	if err != nil {
		return err
	}
	if err := misspelledSubcommand(inputs[0]); err != nil {
		return err
	}
	if err := t.outputs.plan(inputs); err != nil {
		return err
	}
	if err := t.flags.resolve(); err != nil {
		return err
	}
	// One library cannot hold two functions called main0.
	t.nameAfterFile = t.nameAfterFile || isBatch(inputs) && t.outputs.has(libraryFormat)
	// Catching signals starts two threads, which costs more than translating a small shader. A run with one input
	// dies of an interrupt as usual until it begins to write, and then finishes.
	if len(inputs) == 1 && !t.outputs.has(libraryFormat) {
		t.outputs.ignoresInterrupts = true
		return t.run(context.Background(), inputs)
	}
	return interruptible(std, func(ctx context.Context, std streams) error {
		t.std = std
		return t.run(ctx, inputs)
	})
}

func misspelledSubcommand(first input) error {
	if !errors.Is(first.err, fs.ErrNotExist) || strings.ContainsAny(first.path, `./\`) {
		return nil
	}
	names := []string{"--help", "--version"}
	for _, sub := range subcommands() {
		names = append(names, sub.name)
	}
	return usageError(fmt.Sprintf("%q is neither a file nor a subcommand%s", first.path, didYouMean(first.path, names)))
}

// outcome is what became of one input.
type outcome struct {
	shader gosource.Shader // kept only for the outputs that gather every input
	diffs  string
	errs   []error
}

func (t *translation) run(ctx context.Context, inputs []input) error {
	var (
		shaders              []gosource.Shader
		failed, untranslated bool
	)
	report := func(name string, o outcome) {
		fmt.Fprint(t.std.out, o.diffs)
		for _, err := range o.errs {
			fmt.Fprintf(t.std.err, "%v: %v\n", name, err)
			failed = true
		}
	}
	work := func(i int) outcome { return t.translateOne(inputs[i]) }
	err := inOrder(ctx, len(inputs), *t.jobs, work, func(i int, o outcome) {
		if len(o.errs) > 0 {
			report(inputs[i].String(), o)
		}
		untranslated = untranslated || o.shader.Result == nil
		shaders = append(shaders, o.shader)
	})
	if err != nil {
		return err
	}
	for _, out := range t.outputs.list {
		if !out.format.gathers() {
			continue
		}
		if untranslated {
			fmt.Fprintf(t.std.err, "spv2metal: %s is left as it was, because it needs every input\n", out.path)
			continue
		}
		o := t.outputs.gather(ctx, t.std, out, shaders)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		report("spv2metal", o)
	}
	if failed {
		return exitFailure
	}
	return nil
}

func (t *translation) translateOne(in input) (o outcome) {
	module, result, err := t.translate(in)
	if err != nil {
		return outcome{errs: []error{err}}
	}
	// Every text is made before any is written, so that an error cannot leave a source without its reflection.
	var json []byte
	if t.outputs.has(jsonFormat) {
		if json, err = reflection.JSON(module, result); err != nil {
			return outcome{errs: []error{err}}
		}
	}
	for _, out := range t.outputs.list {
		switch out.format {
		case metalFormat:
			t.outputs.deliver(&o, t.std, out.pathFor(in), result.Source)
		case jsonFormat:
			t.outputs.deliver(&o, t.std, out.pathFor(in), string(json))
		case goFormat, libraryFormat:
			o.shader = gosource.Shader{Name: in.stem(), Module: module, Result: result}
		}
	}
	return o
}

func (t *translation) translate(in input) (*spirv.Module, *msl.Result, error) {
	module, err := in.parse(t.std)
	if err != nil {
		return nil, nil, err
	}
	options, err := t.flags.options(module)
	if err != nil {
		return nil, nil, err
	}
	if t.nameAfterFile {
		options.Renames = renamesAfterFile(in, module, options)
	}
	result, err := msl.Translate(module, options)
	return module, result, err
}

// renamesAfterFile adds a rename for each entry point that has none: blur/wide.comp.spv gives blur_wide_comp. An
// entry point that is not the module's only "main" adds its name, and its stage if the name is shared.
func renamesAfterFile(in input, module *spirv.Module, options msl.Options) []msl.Rename {
	renames := slices.Clone(options.Renames)
	uses := map[string]int{}
	for _, entry := range module.EntryPoints {
		uses[entry.Name]++
	}
	for _, entry := range module.EntryPoints {
		stage := msl.StageOf(entry.Model)
		if stage == "" || slices.ContainsFunc(options.Renames, func(r msl.Rename) bool {
			return r.From == entry.Name && r.Stage == stage
		}) {
			continue
		}
		name := in.stem()
		if entry.Name != "main" {
			name += " " + entry.Name
		}
		if uses[entry.Name] > 1 {
			name += " " + string(stage)
		}
		words := strings.FieldsFunc(name, func(r rune) bool {
			return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
		})
		// A single word could be one of MSL's own, and a digit cannot begin a name.
		if len(words) < 2 || words[0][0] <= '9' {
			words = slices.Insert(words, 0, "shader")
		}
		renames = append(renames, msl.Rename{From: entry.Name, To: strings.Join(words, "_"), Stage: stage})
	}
	return renames
}
