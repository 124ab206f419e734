package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2metal/spv2metal/internal/outfile"
	"github.com/spv2metal/spv2metal/internal/textdiff"
	"github.com/spv2metal/spv2metal/msl/gosource"
	"github.com/spv2metal/spv2metal/msl/metallib"
)

// format is a kind of output, by its extension.
type format string

const (
	metalFormat   format = ".metal"
	jsonFormat    format = ".json"
	goFormat      format = ".go"
	libraryFormat format = ".metallib"
)

// gathers says that one file of the format holds every input.
func (f format) gathers() bool { return f == goFormat || f == libraryFormat }

// output is a file, a folder with a file for each input, or standard output.
type output struct {
	path     string
	format   format
	isFolder bool
}

func (out output) pathFor(in input) string {
	if out.isFolder {
		return filepath.Join(out.path, filepath.FromSlash(in.stem())+string(out.format))
	}
	return out.path
}

// stem is the input's relative path without .spv, with forward slashes on every system.
func (in input) stem() string {
	if in.path == standardStream {
		return "shader"
	}
	stem := filepath.ToSlash(in.relative)
	if hasExtension(stem, ".spv") {
		return stem[:len(stem)-len(".spv")]
	}
	return stem
}

// isBatch looks at what the command line could have meant, so that a folder with one shader is treated like any other.
func isBatch(inputs []input) bool { return len(inputs) > 1 || inputs[0].found }

// outputs are the flags that say what to write, and the list that follows from them.
type outputs struct {
	paths                          []string
	reflect, withReflection, check bool
	goPackage                      string

	list              []output
	ignoresInterrupts bool // from the first write to a file on
}

func addOutputFlags(flags *pflag.FlagSet) *outputs {
	o := &outputs{}
	flags.FuncP("output", "o", "write to `PATH`: a folder, or a .metal, .json, .go or .metallib file", appendTo(&o.paths))
	flags.BoolVar(&o.reflect, "reflect", false, "write reflection JSON instead of MSL")
	flags.BoolVar(&o.withReflection, "with-reflection", false, "write NAME.json beside each NAME.metal")
	flags.StringVar(&o.goPackage, "go-package", "", "the package `NAME` of a .go output")
	flags.BoolVar(&o.check, "check", false, "write nothing, and fail with a diff if an output is stale")
	return o
}

func (o *outputs) has(f format) bool {
	return slices.ContainsFunc(o.list, func(out output) bool { return out.format == f })
}

// plan fills the list. It marks the inputs that would share a file, so that the others still get theirs.
func (o *outputs) plan(inputs []input) error {
	if len(o.paths) == 0 {
		o.paths = []string{standardStream}
	}
	for _, path := range o.paths {
		out := o.classify(path, isBatch(inputs))
		if err := o.validate(out, inputs); err != nil {
			return err
		}
		o.list = append(o.list, out)
		if o.withReflection && out.format == metalFormat {
			if !out.isFolder {
				out.path = strings.TrimSuffix(out.path, filepath.Ext(out.path)) + string(jsonFormat)
			}
			out.format = jsonFormat
			o.list = append(o.list, out)
		}
	}
	if o.withReflection && !o.has(metalFormat) {
		return usageError("--with-reflection writes JSON beside MSL: add -o FOLDER/ or -o FILE.metal, without --reflect")
	}
	if o.reflect && !o.has(jsonFormat) {
		return usageError("--reflect has no output to go to: add -o FOLDER/ or -o FILE.json")
	}
	if slices.ContainsFunc(o.list, func(out output) bool { return out.isFolder }) {
		markSharedOutputs(inputs)
	}
	if o.has(libraryFormat) {
		return metallib.Available()
	}
	return nil
}

func (o *outputs) classify(path string, batch bool) output {
	out := output{path: path, format: metalFormat}
	if o.reflect {
		out.format = jsonFormat
	}
	if path == standardStream || path == "" {
		return out
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
		out.isFolder = true
		return out
	}
	switch f := format(strings.ToLower(filepath.Ext(path))); f {
	case metalFormat, jsonFormat, goFormat, libraryFormat:
		out.format = f
	default:
		out.isFolder = batch
	}
	return out
}

func (o *outputs) validate(out output, inputs []input) error {
	toStream := out.path == standardStream
	switch {
	case out.path == "":
		return usageError("-o needs a path")
	case isBatch(inputs) && toStream:
		return usageError("several shaders need somewhere to go: add -o FOLDER/")
	case isBatch(inputs) && !out.isFolder && !out.format.gathers():
		return usageError(fmt.Sprintf("%s can hold only one shader: use -o FOLDER/", out.path))
	case out.isFolder && slices.ContainsFunc(inputs, func(in input) bool { return in.path == standardStream }):
		return usageError("standard input has no name to give a file in " + out.path + ": use -o FILE")
	case o.reflect && out.format == metalFormat:
		return usageError("--reflect writes JSON instead of MSL: for both, use --with-reflection")
	case toStream && o.withReflection:
		return usageError("--with-reflection writes two files: add -o FILE.metal")
	case toStream && o.check:
		return usageError("--check compares files: add the -o that wrote them")
	case o.check && out.format == libraryFormat:
		return usageError("--check cannot compare a .metallib, whose bytes depend on Apple's compiler")
	case !out.isFolder && !toStream && overwritesInput(out.path, inputs):
		return usageError(out.path + " would overwrite SPIR-V: name a .metal file")
	}
	return nil
}

func overwritesInput(path string, inputs []input) bool {
	target, err := os.Stat(path)
	if err != nil {
		return false
	}
	return hasExtension(path, ".spv") || slices.ContainsFunc(inputs, func(in input) bool {
		source, err := os.Stat(in.path)
		return err == nil && source.Mode().IsRegular() && os.SameFile(source, target)
	})
}

// markSharedOutputs ignores letter case on every system, because the file systems of macOS and Windows do.
func markSharedOutputs(inputs []input) {
	firstWith := make(map[string]*input, len(inputs))
	for i := range inputs {
		in := &inputs[i]
		if in.err != nil {
			continue
		}
		key := strings.ToLower(in.stem())
		first := firstWith[key]
		if first == nil {
			firstWith[key] = in
			continue
		}
		const message = "its output would have the same name as that of %v: rename one, or name a folder that holds both"
		in.err = fmt.Errorf(message, first)
		first.err = cmp.Or(first.err, fmt.Errorf(message, in))
	}
}

// deliver writes one output or, under --check, compares it.
func (o *outputs) deliver(to *outcome, std streams, path, content string) {
	var err error
	switch {
	case path == standardStream:
		_, err = io.WriteString(std.out, content)
	case o.check:
		var diff string
		diff, err = staleness(path, content)
		to.diffs += diff
	default:
		if o.ignoresInterrupts && !isDeviceOrPipe(path) {
			signal.Ignore(interrupts()...)
		}
		err = outfile.Write(path, content)
	}
	if err != nil {
		to.errs = append(to.errs, err)
	}
}

// isDeviceOrPipe says that a write could wait without end.
func isDeviceOrPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

func staleness(path, content string) (diff string, err error) {
	stored, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s is missing: run again without --check", path)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, err)
	}
	if diff = textdiff.Stored(path, stored, content); diff != "" {
		return diff, fmt.Errorf("%s is stale: run again without --check", path)
	}
	return "", nil
}

// gather makes and delivers an output that holds every shader.
func (o *outputs) gather(ctx context.Context, std streams, out output, shaders []gosource.Shader) (result outcome) {
	var (
		content []byte
		err     error
	)
	if out.format == goFormat {
		content, err = gosource.Generate(cmp.Or(o.goPackage, goPackageOf(out.path)), shaders...)
	} else {
		sources := make([]metallib.Source, len(shaders))
		for i, shader := range shaders {
			sources[i] = metallib.Source{Name: shader.Name, Result: shader.Result}
		}
		content, err = metallib.Build(ctx, sources...)
	}
	if err != nil {
		return outcome{errs: []error{fmt.Errorf("%s: %w", out.path, err)}}
	}
	o.deliver(&result, std, out.path, string(content))
	return result
}

// goPackageOf takes the package that go generate names when the file goes beside its directive, and otherwise the
// package of the file's folder.
func goPackageOf(path string) string {
	if name := os.Getenv("GOPACKAGE"); name != "" && filepath.Dir(path) == "." {
		return name
	}
	return gosource.PackageName(filepath.Dir(path))
}
