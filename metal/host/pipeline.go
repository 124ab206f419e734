package host

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/host/internal/launch"
	"github.com/spv2metal/spv2metal/metal/host/internal/runner"
	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
)

const defaultTimeLimit = 30 * time.Second

// pipeline is an entry function with its constants. It is safe from many goroutines.
type pipeline struct {
	device   *Device
	program  *runner.Program
	function *scan.Function
	job      runner.Job // all but the call
}

var _ metal.StageCaller = (*pipeline)(nil)

func newPipeline(l *library, function *scan.Function, entry launch.Entry, constants []runner.Constant) *pipeline {
	stages := map[scan.Stage]runner.Stage{
		scan.Kernel: runner.Kernel, scan.Vertex: runner.Vertex, scan.Fragment: runner.Fragment,
		scan.Object: runner.Object, scan.Mesh: runner.Mesh,
	}
	job := runner.Job{
		Launcher:          entry.Symbol,
		Stage:             stages[function.Stage],
		TimeLimit:         cmp.Or(l.device.TimeLimit, defaultTimeLimit),
		ThreadgroupMemory: threadgroupMemory,
		CanStore:          slices.ContainsFunc(l.file.Tokens, func(t scan.Token) bool { return t.Text == "device" }),
		Constants:         constants,
		Inputs:            entry.Inputs,
		Outputs:           entry.Outputs,
	}
	if l.options.Logging {
		job.Log = l.device.Log
	}
	return &pipeline{device: l.device, program: l.build.program, function: function, job: job}
}

// Dispatch runs a kernel. Its timestamps count nanoseconds.
func (p *pipeline) Dispatch(ctx context.Context, dispatch metal.Dispatch) (metal.Counters, error) {
	if p.function.Stage != scan.Kernel {
		return metal.Counters{}, fmt.Errorf("%s is a %s function, and only a kernel can be dispatched", p.function.Name, p.function.Stage)
	}
	result, err := p.runGrid(ctx, metal.StageCall{
		Threadgroups: dispatch.Threadgroups, ThreadsPerThreadgroup: dispatch.ThreadsPerThreadgroup, Bindings: dispatch.Bindings,
	})
	if err != nil {
		return metal.Counters{}, err
	}
	return metal.Counters{GPUTime: result.Elapsed, Values: map[metal.Counter]uint64{
		metal.CounterTimestamp:                uint64(result.Elapsed),
		metal.CounterComputeKernelInvocations: result.Invocations,
	}}, nil
}

// Call runs a graphics function, or a kernel that has [[stage_in]] attributes.
func (p *pipeline) Call(ctx context.Context, call metal.StageCall) (metal.StageResult, error) {
	run := p.runInvocations
	if p.function.Stage.IsCompute() {
		run = p.runGrid
	}
	result, err := run(ctx, call)
	return result.StageResult, err
}

func (p *pipeline) runGrid(ctx context.Context, call metal.StageCall) (runner.Result, error) {
	grid := metal.Dispatch{Threadgroups: call.Threadgroups, ThreadsPerThreadgroup: call.ThreadsPerThreadgroup, Bindings: call.Bindings}
	if err := grid.Validate(p.device.Info()); err != nil {
		return runner.Result{}, err
	}
	if call.Threadgroups.Count() == math.MaxInt {
		return runner.Result{}, fmt.Errorf("a grid of %v threadgroups is too large to count", call.Threadgroups)
	}
	limit, _ := p.function.Attributes.Find("max_total_threads_per_threadgroup")
	if threads := call.ThreadsPerThreadgroup.Count(); limit.Known && int64(threads) > limit.Value {
		return runner.Result{}, fmt.Errorf("a threadgroup of %v has %d threads, and %s allows %d",
			call.ThreadsPerThreadgroup, threads, p.function.Name, limit.Value)
	}
	call.Invocations, call.Helpers = 0, nil
	return p.run(ctx, call)
}

func (p *pipeline) runInvocations(ctx context.Context, call metal.StageCall) (runner.Result, error) {
	var err error
	switch {
	case call.Invocations < 0 || call.Invocations > math.MaxInt32:
		err = fmt.Errorf("%d invocations are out of range", call.Invocations)
	case p.function.Stage == scan.Fragment && call.Invocations%quadWidth != 0:
		err = fmt.Errorf("fragments come in quads, and there are %d", call.Invocations)
	case len(call.Helpers) > 0 && len(call.Helpers) != call.Invocations:
		err = fmt.Errorf("there are %d invocations, and Helpers has %d elements", call.Invocations, len(call.Helpers))
	case call.ControlPoints < 0 || call.ControlPoints > launch.MaxControlPoints:
		err = fmt.Errorf("a patch has 0 to %d control points, not %d", launch.MaxControlPoints, call.ControlPoints)
	default:
		err = call.Bindings.Validate()
	}
	if err != nil {
		return runner.Result{}, err
	}
	call.ThreadsPerThreadgroup = metal.Size1D(simdWidth)
	return p.run(ctx, call)
}

func (p *pipeline) run(ctx context.Context, call metal.StageCall) (runner.Result, error) {
	job := p.job
	job.Call = call
	return p.program.Run(ctx, job)
}

// Close does nothing: a pipeline holds only memory.
func (p *pipeline) Close() error { return nil }
