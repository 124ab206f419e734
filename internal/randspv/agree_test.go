package randspv

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

var (
	keepFolder = flag.String("keep", "", "write each failing module to this folder")
	shrink     = flag.Bool("shrink", false, "shrink each failing module")
)

// errOptimizer marks a module that spirv-opt crashes or hangs on, makes invalid, or makes branch on an undefined value.
var errOptimizer = errors.New("spirv-opt breaks the module")

var errUndecided = errors.New("a branch on an undefined value may store anywhere")

func TestDeviceAgreesWithInterpreter(t *testing.T) {
	device := hosttest.OpenToRun(t)
	for _, recipe := range recipes() {
		t.Run(fmt.Sprint("plain/", recipe.First), func(t *testing.T) { trial{t, device, recipe}.run() })
		recipe.Optimizable, recipe.omitted = true, map[uint64]bool{}
		t.Run(fmt.Sprint("optimized/", recipe.First), func(t *testing.T) { trial{t, device, recipe}.run() })
	}
}

// trial is the test of one module.
type trial struct {
	*testing.T
	device metal.Device
	recipe Recipe
}

func (t trial) run() {
	err := t.check(t.recipe.Generate())
	if errors.Is(err, errOptimizer) {
		t.omitWhatBreaksOptimizer(t.recipe)
		t.Logf("left out %d programs that spirv-opt breaks", len(t.recipe.omitted))
		err = t.check(t.recipe.Generate())
	}
	switch {
	case errors.Is(err, errOptimizer):
		t.Skip(err)
	case err != nil:
		t.report(err)
	}
}

// omitWhatBreaksOptimizer bisects a range of programs that is known to break it.
func (t trial) omitWhatBreaksOptimizer(broken Recipe) {
	if broken.Count == 1 {
		t.recipe.omitted[broken.First] = true
		return
	}
	low, high := broken, broken
	low.Count /= 2
	high.First, high.Count = low.First+uint64(low.Count), high.Count-low.Count
	for _, half := range []Recipe{low, high} {
		if _, err := t.reference(half.Generate()); errors.Is(err, errOptimizer) {
			t.omitWhatBreaksOptimizer(half)
		}
	}
}

func (t trial) optimize(binary []byte) ([]byte, error) {
	const patiencePerByte = 40 * time.Microsecond // several times its usual pace
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second+time.Duration(len(binary))*patiencePerByte)
	defer cancel()
	command := exec.CommandContext(ctx, spvtest.Tool(t, "spirv-opt"), "-O", "--skip-validation", "-", "-o", "-")
	command.Stdin = bytes.NewReader(binary)
	optimized, err := command.Output()
	if err != nil || validate(t, optimized) != nil {
		return nil, errOptimizer
	}
	return optimized, nil
}

func (t trial) report(failure error) {
	m := t.recipe.Generate()
	if *shrink {
		step := func(err error) string { return strings.SplitN(fmt.Sprint(err), ":", 2)[0] }
		m = t.recipe.Shrink(func(m *Module) bool { return step(t.check(m)) == step(failure) })
		failure = t.check(m)
	}
	t.Errorf("%v\nRepeat with -seed %d -programs %d -shrink -keep FOLDER", failure, t.recipe.First, t.recipe.Count)
	if *keepFolder != "" {
		binary, err := t.binary(m)
		path := filepath.Join(*keepFolder, strings.ReplaceAll(t.Name(), "/", "-")+".spv")
		if err := errors.Join(err, os.WriteFile(path, binary, 0o600)); err != nil {
			t.Error(err)
		}
	}
}

func (t trial) binary(m *Module) ([]byte, error) {
	if t.recipe.Optimizable {
		return t.optimize(m.Binary)
	}
	return m.Binary, nil
}

// reference is a module as the trial runs it, with what the interpreter leaves in its buffers.
type reference struct {
	module *spirv.Module
	want   interp.Dispatch
	open   map[bufferByte]bool
}

func (t trial) reference(m *Module) (r reference, err error) {
	binary, err := t.binary(m)
	if err != nil {
		return r, err
	}
	if r.module, err = spirv.Parse(binary); err != nil {
		return r, fmt.Errorf("parse: %w", err)
	}
	r.want = m.dispatch()
	// spirv-opt may miscompile a program into one with undefined results.
	switch r.open, err = interpret(t.Context(), r.module, m.Spec, r.want); {
	case errors.Is(err, errUndecided) && t.recipe.Optimizable:
		return r, errOptimizer
	case err != nil:
		return r, fmt.Errorf("interpret: %w", err)
	case len(r.open) > 0 && !t.recipe.Optimizable:
		return r, fmt.Errorf("interpret: %d bytes are undefined", len(r.open))
	}
	return r, nil
}

// check runs a module on both sides. An error starts with the step that failed.
func (t trial) check(m *Module) error {
	r, err := t.reference(m)
	if err != nil {
		return err
	}
	got := m.dispatch()
	options, deviceSpec := t.options(m)
	translation, err := msl.Translate(r.module, options)
	if err != nil {
		return fmt.Errorf("translate: %w", err)
	}
	pipeline, err := verify.Build(t.Context(), t.device, translation, &translation.EntryPoints[0], deviceSpec)
	if err != nil {
		return fmt.Errorf("compile: %w", err)
	}
	defer pipeline.Close()
	if _, err := pipeline.Dispatch(t.Context(), got); err != nil {
		return fmt.Errorf("dispatch: %w", err)
	}
	for i := range m.Buffers {
		binding := interp.Binding{Binding: uint32(i)}
		gotBytes, wanted := got.Resources.Buffers[binding].Data, r.want.Resources.Buffers[binding]
		for offset, wantByte := range wanted.Data {
			if gotBytes[offset] != wantByte && !r.open[bufferByte{wanted, offset}] {
				return fmt.Errorf("compare: binding %d has %#02x at byte %d, want %#02x", i, gotBytes[offset], offset, wantByte)
			}
		}
	}
	return nil
}

// options takes turns with the options that change the code but must not change its results.
func (t trial) options(m *Module) (options msl.Options, deviceSpec map[uint32]uint64) {
	switch t.recipe.First / programsPerModule % 8 {
	case 3, 7:
		return msl.Options{Spec: m.Spec}, nil
	case 5:
		options.BoundsChecks = !t.recipe.VariablePointers // which they refuse to follow
	case 6:
		options.ArgumentBuffers = msl.ArgumentBuffersTier2
	}
	return options, m.Spec
}

type bufferByte struct {
	buffer *interp.Buffer
	offset int
}

// interpret runs a dispatch, and returns the bytes that have no one right value.
func interpret(ctx context.Context, module *spirv.Module, spec map[uint32]uint64, dispatch interp.Dispatch) (map[bufferByte]bool, error) {
	program, err := interp.Prepare(module, interp.Options{Spec: spec})
	if err != nil {
		return nil, err
	}
	result, err := program.Dispatch(ctx, dispatch)
	if err != nil {
		return nil, err
	}
	if result.Races > 0 {
		return nil, fmt.Errorf("a race at %v", result.FirstRace)
	}
	if result.Undecided > 0 {
		return nil, fmt.Errorf("%w: %v", errUndecided, result.FirstUndecided)
	}
	open := map[bufferByte]bool{}
	for buffer, writes := range result.Buffers {
		for _, scalar := range writes.Scalars {
			for i := 0; i < int(scalar.Size) && scalar.Tolerance > 0; i++ {
				open[bufferByte{buffer, scalar.Offset + i}] = true
			}
		}
	}
	return open, nil
}

func (m *Module) dispatch() interp.Dispatch {
	buffers := map[interp.Binding]*interp.Buffer{}
	for i, data := range m.Buffers {
		buffers[interp.Binding{Binding: uint32(i)}] = &interp.Buffer{Data: slices.Clone(data)}
	}
	return interp.Dispatch{Groups: [3]uint32{1, 1, 1}, Resources: interp.Resources{Buffers: buffers, Push: m.Push}}
}
