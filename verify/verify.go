package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// Options control a verification. The zero value checks the default translation on generated inputs.
type Options struct {
	Translation msl.Options
	// Source, if set, runs in place of the translation. It must keep the translation's names and slots.
	Source string
	// SourceName is the file name that the compiler's diagnostics show.
	SourceName string

	Seed uint64
	// Effort multiplies the work spent in search of inputs; 0 means 1.
	Effort int
	// Quick runs only the first inputs that make a full pass, and no others for good measure.
	Quick bool
	// Groups and Resources are kept in every input, and are not changed. What they leave out is generated.
	Groups    [3]uint32
	Resources interp.Resources

	// Timeout limits each run on the device; 0 means a minute.
	Timeout time.Duration
	// StageDevice, if set, runs the graphics shaders that the device can only compile.
	StageDevice metal.Device
}

// Shader verifies each entry point that options.Translation selects. A wrong result is a Report; the error is for a
// shader that does not translate, compile or fit the device.
func Shader(ctx context.Context, device metal.Device, module *spirv.Module, options Options) ([]Report, error) {
	checks, err := newChecks(device, module, options)
	if err != nil {
		return nil, err
	}
	reports := make([]Report, len(checks))
	for i, check := range checks {
		if reports[i], err = check.run(ctx); err != nil {
			return nil, err
		}
	}
	return reports, nil
}

// check is the verification of one entry point.
type check struct {
	Options
	device      metal.Device
	module      *spirv.Module
	translation *msl.Result
	entry       *msl.EntryPoint
}

func newChecks(device metal.Device, module *spirv.Module, options Options) (checks []check, err error) {
	options.Translation.PreviousStageMatches = true // the check stands in for that stage
	translation, err := msl.Translate(module, options.Translation)
	if err != nil {
		return nil, err
	}
	if options.Source != "" {
		// The source may have been written with or without the constants fixed, so they are all set as it runs.
		open := options.Translation
		open.Spec = nil
		if unfixed, err := msl.Translate(module, open); err == nil {
			translation.Constants = unfixed.Constants
		}
		translation.Source, translation.Version = options.Source, max(translation.Version, device.Info().MaxVersion)
	}
	for i := range translation.EntryPoints {
		checks = append(checks, check{options, device, module, translation, &translation.EntryPoints[i]})
	}
	if len(checks) == 0 {
		return nil, errors.New("the module has no entry point")
	}
	return checks, nil
}

// findEntry returns the entry point of module that a translated one came from, or nil.
func findEntry(module *spirv.Module, entry *msl.EntryPoint) *spirv.EntryPoint {
	index := slices.IndexFunc(module.EntryPoints, func(e spirv.EntryPoint) bool {
		return e.Name == entry.Name && msl.StageOf(e.Model) == entry.Stage
	})
	if index < 0 {
		return nil
	}
	return &module.EntryPoints[index]
}

func (c check) newReport() Report {
	return Report{Entry: c.entry.Name, Stage: c.entry.Stage, Verdict: Undecided, Device: c.device.Info().Name}
}

func (c check) run(ctx context.Context) (Report, error) {
	report, builder := c.newReport(), c.newBuilder()
	defer builder.close()

	// The compiler is another process, so it works while the search does.
	var cases []*inputs.Case
	var searchErr error
	var search sync.WaitGroup
	searchCtx, stopSearch := context.WithCancel(ctx)
	defer stopSearch()
	search.Go(func() { cases, searchErr = c.search(searchCtx) })
	pipeline, err := c.build(ctx, builder, c.Translation.Spec)
	if err != nil || !pipeline.canRun() {
		stopSearch()
	}
	search.Wait()
	if err != nil {
		return report, err
	}
	defer pipeline.Close()

	switch {
	case !pipeline.canRun():
		return c.runElsewhere(ctx)
	case searchErr != nil:
		report.Reason = searchErr.Error()
		return report, ctx.Err()
	}
	return c.judge(ctx, builder, pipeline, cases)
}

func (c check) runElsewhere(ctx context.Context) (Report, error) {
	report := c.newReport()
	if c.StageDevice == nil {
		report.Reason = "the shader compiles, but " + errNoStageCalls.Error()
		return report, nil
	}
	compiledOn := report.Device
	c.device, c.StageDevice = c.StageDevice, nil
	report, err := c.run(ctx)
	report.CompiledOn = compiledOn
	return report, err
}

func (c check) search(ctx context.Context) ([]*inputs.Case, error) {
	var cheap []uint32
	for _, constant := range c.translation.Constants {
		if constant.Macro == "" {
			cheap = append(cheap, constant.ID)
		}
	}
	return inputs.Search(ctx, c.module, inputs.Options{
		Entry: findEntry(c.module, c.entry), Seed: c.Seed, Effort: c.Effort, Quick: c.Quick, SubgroupSize: c.device.Info().SIMDWidth,
		Robust: c.Translation.BoundsChecks, Spec: c.Translation.Spec, Groups: c.Groups, Resources: c.Resources, Fits: c.fits,
		Tessellation: c.tessellation(), Cheap: cheap,
	})
}

// fixed translates with spec fixed: reflection gives threadgroup memory and computed sizes only for its own values.
func (c check) fixed(spec map[uint32]uint64) (*msl.Result, error) {
	options := c.Translation
	options.Spec, options.Entry, options.Stage = spec, c.entry.Name, c.entry.Stage
	return msl.Translate(c.module, options)
}

func (c check) fits(spec map[uint32]uint64) bool {
	fixed, err := c.fixed(spec)
	return err == nil && c.device.Info().Fits(fixed, &fixed.EntryPoints[0]) == nil
}

func (c check) build(ctx context.Context, builder *builder, spec map[uint32]uint64) (*Pipeline, error) {
	entry := *c.entry
	for axis, dimension := range entry.Threadgroup {
		if dimension.Computed && len(spec) > 0 {
			fixed, err := c.fixed(spec)
			if err != nil {
				return nil, err
			}
			entry.Threadgroup[axis] = msl.Dimension{Size: fixed.EntryPoints[0].Threadgroup[axis].Size}
		}
	}
	return builder.build(ctx, &entry, spec)
}

func (c check) newBuilder() *builder {
	options := CompileOptions(c.translation)
	options.Name = cmp.Or(c.SourceName, options.Name)
	return &builder{device: c.device, translation: c.translation, options: options}
}

// judge runs the cases until one differs. base is the pipeline for the constants that the user gave.
func (c check) judge(ctx context.Context, builder *builder, base *Pipeline, cases []*inputs.Case) (Report, error) {
	report, pipeline, spec := c.newReport(), base, c.Translation.Spec
	var coverage interp.Coverage
	for _, input := range cases {
		if !maps.Equal(input.Spec, spec) {
			variant, err := c.build(ctx, builder, input.Spec)
			if err != nil {
				return report, fmt.Errorf("with the constants %v: %w", input.Spec, err)
			}
			defer variant.Close()
			pipeline, spec = variant, input.Spec
		}
		difference, err := c.runCase(ctx, pipeline, input)
		switch {
		case ctx.Err() != nil:
			return report, ctx.Err()
		case neverRan(err):
			report.Reason = err.Error()
			return report, nil
		case err != nil && !c.Translation.BoundsChecks && input.MayStray():
			report.Reason = "the device failed on an input whose path or index is open: " + err.Error()
			continue
		case err != nil:
			difference = &Difference{Fault: err.Error()}
		}
		compared, written := input.Values()
		coverage.Merge(input.Result.Coverage)
		report.Inputs++
		report.Blocks.Count, report.Blocks.Total = coverage.Blocks()
		report.Values = Share{report.Values.Count + compared, report.Values.Total + written}
		if difference != nil {
			difference.Spec = input.Spec
			report.Verdict, report.Difference, report.Reason = Mismatch, difference, ""
			return report, nil
		}
	}
	conclude(&report, cases[0].Result)
	return report, nil
}

func (c check) runCase(ctx context.Context, pipeline *Pipeline, input *inputs.Case) (difference *Difference, err error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.Timeout, time.Minute))
	defer cancel()
	resources := inputs.Clone(input.Before)
	switch stage := c.entry.Stage; {
	case stage == msl.Compute:
		_, err = pipeline.Dispatch(ctx, interp.Dispatch{Groups: input.Groups, Resources: resources})
	case stage == msl.Task || stage == msl.Mesh:
		difference, err = c.runMesh(ctx, pipeline, input, resources)
	case c.tessellation() != nil:
		difference, err = c.runTessellation(ctx, pipeline, input, resources)
	default:
		difference, err = c.runStage(ctx, pipeline, input, resources)
	}
	if difference != nil || err != nil {
		return difference, err
	}
	return Compare(Reference{c.module, input.Program, input.After, input.Result}, resources), nil
}

// conclude gives the verdict for runs in which nothing differed.
func conclude(report *Report, best *interp.Result) {
	switch {
	case report.Inputs == 0:
	case report.Values.Total == 0:
		report.Reason = "the shader wrote nothing"
	case report.Values.isEnough() && report.Blocks.isEnough():
		report.Verdict, report.Reason = Pass, ""
	default:
		if report.Values.Count > 0 {
			report.Verdict = WeakPass
		}
		switch {
		case report.Values.isEnough():
		case best.Races > 0:
			report.Reason = fmt.Sprintf("%v has a data race", best.FirstRace)
		case best.Undecided > 0:
			report.Reason = fmt.Sprintf("%v may go either way", best.FirstUndecided)
		default:
			report.Reason = "the specification leaves the other values open"
		}
	}
}
