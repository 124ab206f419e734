package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spv2metal/spv2metal/internal/corpus"
	"github.com/spv2metal/spv2metal/internal/outfile"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/host"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/verify"
)

// runner takes one file as far as it gets. Its errors are those of the run itself, not of a file.
type runner struct {
	*settings
	device *host.Device
	checks *corpus.Cache
}

func newRunner(s *settings) (*runner, error) {
	r := &runner{settings: s}
	if !s.check && !s.verify {
		return r, nil
	}
	var err error
	if r.device, err = host.Open(); err != nil {
		return nil, err
	}
	r.device.DeferTypeCheck = !s.check
	if s.check {
		if r.checks, err = openChecks(r.device); err != nil {
			r.close()
			return nil, err
		}
	}
	return r, nil
}

func (r *runner) close() {
	if r.device != nil {
		r.device.Close()
	}
}

// openChecks opens a cache for the headers and code that decide whether a source passes the check.
func openChecks(device *host.Device) (*corpus.Cache, error) {
	_, self, _, _ := runtime.Caller(0)
	paths, err := corpus.Files(filepath.Join(self, "../../../../metal/host"), "")
	if err != nil {
		return nil, fmt.Errorf("--check reads the checkout that this command was built from: %w", err)
	}
	version := fmt.Append(nil, device.Info().Name, os.Getenv("SPV2METAL_CLANG"))
	for _, path := range paths {
		slashed := filepath.ToSlash(path)
		if strings.HasSuffix(path, "_test.go") || strings.Contains(slashed, "/host/testdata/") || strings.Contains(slashed, "/internal/runner/") {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		version = append(version, text...)
	}
	return corpus.OpenCache("check", string(version))
}

func (r *runner) run(ctx context.Context, path string) (o outcome, err error) {
	o = outcome{path: path, stage: "unknown", step: passed}
	defer func() {
		if fault := recover(); fault != nil {
			o.step, o.detail = crashed, fmt.Sprintf("%v\n%s", fault, debug.Stack())
		}
	}()
	data, err := os.ReadFile(path)
	if err != nil || ctx.Err() != nil {
		return o, errors.Join(err, ctx.Err())
	}
	module, err := spirv.Parse(data)
	if err != nil {
		return o.stop(invalid, err.Error()), nil
	}
	o.stage = module.EntryPoints[0].Model.String()
	result, err := msl.Translate(module, r.options)
	if err != nil {
		return o.stop(stepOf(err, crashed), err.Error()), nil
	}
	if r.out != "" {
		name := strings.ReplaceAll(strings.TrimLeft(filepath.ToSlash(path), "./"), "/", "_") + ".metal"
		if err := outfile.Write(filepath.Join(r.out, name), result.Source); err != nil {
			return o, err
		}
	}
	if r.check {
		diagnostics, err := r.compile(ctx, result)
		if err != nil || diagnostics != "" {
			return o.stop(broken, diagnostics), err
		}
	}
	if r.verify {
		o = r.verifyAll(ctx, o, module)
	}
	return o, ctx.Err()
}

func (o outcome) stop(at step, detail string) outcome {
	o.step, o.detail = at, detail
	return o
}

func stepOf(err error, otherwise step) step {
	switch {
	case strings.Contains(err.Error(), "internal error"): // a panic that the translator has recovered
		return crashed
	case errors.As(err, new(*spirv.Error)):
		return invalid
	case errors.As(err, new(*msl.UnsupportedError)), errors.As(err, new(*msl.OptionError)):
		return refused
	case errors.As(err, new(*metal.CompileError)):
		return broken
	}
	return otherwise
}

// compile returns the host device's diagnostics, or "" if the source passes.
func (r *runner) compile(ctx context.Context, result *msl.Result) (string, error) {
	options := verify.CompileOptions(result)
	key := fmt.Append(nil, options, result.Source)
	if diagnostics, ok := r.checks.Get(key); ok {
		return diagnostics, nil
	}
	var diagnostics string
	library, err := r.device.Compile(ctx, result.Source, options)
	if err == nil {
		err = library.Close()
	} else if rejection, ok := errors.AsType[*metal.CompileError](err); ok {
		diagnostics, err = rejection.Diagnostics, ctx.Err()
	}
	if err != nil {
		return "", err
	}
	return diagnostics, r.checks.Put(key, diagnostics)
}

// verifyAll gives a module the outcome of its worst entry point.
func (r *runner) verifyAll(ctx context.Context, o outcome, module *spirv.Module) outcome {
	reports, err := verify.Shader(ctx, r.device, module, verify.Options{Translation: r.options})
	if err != nil {
		return o.stop(stepOf(err, unrun), err.Error())
	}
	for _, report := range reports {
		switch report.Verdict {
		case verify.Mismatch:
			return o.stop(mismatch, "the device and the interpreter differ\n"+report.String())
		case verify.WeakPass:
			o = o.stop(weak, report.Reason+"\n"+report.String())
		case verify.Undecided:
			o = o.stop(undecided, report.Reason)
		}
	}
	return o
}
