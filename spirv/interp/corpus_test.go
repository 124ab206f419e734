package interp_test

import (
	"context"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// noise returns floats between 0.25 and 1.
func noise(random *rand.Rand, size int) []byte {
	var data []byte
	for len(data) < size {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(0.25+0.75*random.Float32()))
	}
	return data[:size]
}

// runBlind runs a module's first entry point with noise bound to everything.
func runBlind(ctx context.Context, module *spirv.Module, robust bool) (*interp.Result, error) {
	program, err := interp.Prepare(module, interp.Options{Robust: robust, StepLimit: 50_000})
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	resources := interp.Resources{
		Buffers: map[interp.Binding]*interp.Buffer{}, Images: map[interp.Binding]*interp.Image{},
		Samplers: map[interp.Binding]*interp.Sampler{}, Push: noise(random, 256),
		Addressable: []*interp.Buffer{{Address: 1 << 32, Data: noise(random, 4096)}},
	}
	for _, global := range module.Globals {
		if used, _ := program.Access(global.Result); !used {
			continue
		}
		var binding interp.Binding
		binding.Set, _ = module.Decoration(global.Result, spirv.DecorationDescriptorSet)
		binding.Binding, _ = module.Decoration(global.Result, spirv.DecorationBinding)
		for binding.Element = range uint32(4) {
			resources.Buffers[binding] = &interp.Buffer{Data: noise(random, 4096)}
			resources.Images[binding] = &interp.Image{
				Format: spirv.ImageFormatRgba32f, Width: 2, Height: 2, Layers: 6, Levels: 2, Data: noise(random, 6*5*16),
			}
			resources.Samplers[binding] = &interp.Sampler{
				MinFilter: interp.FilterLinear, MagFilter: interp.FilterLinear, MipFilter: interp.MipLinear, MaxLOD: 9,
			}
		}
	}
	call := interp.Call{Invocations: 4, Inputs: interp.Values{}, Resources: resources}
	switch module.EntryPoints[0].Model {
	case spirv.ExecutionModelGLCompute, spirv.ExecutionModelMeshEXT, spirv.ExecutionModelTaskEXT:
		return program.Dispatch(ctx, interp.Dispatch{Groups: [3]uint32{1, 1, 1}, Resources: resources})
	case spirv.ExecutionModelTessellationControl:
		call.Invocations = int(program.WorkgroupSize()[0])
	default:
	}
	for _, input := range program.Inputs() {
		size := call.Invocations * input.Count * max(input.Elements, 1) * max(int(input.Type.Width/8), 1)
		if call.Inputs[input.Slot] = make([]byte, size); input.Type.Kind == spirv.KindFloat {
			call.Inputs[input.Slot] = noise(random, size)
		}
	}
	return program.Call(ctx, call)
}

// isInternal reports whether an error is a panic that the interpreter caught.
func isInternal(err error) bool { return err != nil && strings.Contains(err.Error(), "has a fault") }

func TestCorpusRuns(t *testing.T) {
	outcomes := map[string]int{}
	for _, path := range spvtest.Files(t, spvtest.Corpus(t, "SPV2METAL_CORPUS"), ".spv") {
		module, err := spirv.Parse(spvtest.Read(t, path))
		if err != nil {
			continue
		}
		result, err := runBlind(t.Context(), module, true)
		var bounds *interp.BoundsError
		var limit *interp.StepLimitError
		switch {
		case isInternal(err):
			t.Errorf("%s: %v", path, err)
		case errors.As(err, &bounds):
			outcomes["out of bounds"]++
		case errors.As(err, &limit):
			outcomes["step limit"]++
		case err != nil:
			outcomes[err.Error()]++
		case comparedShare(result) < 0.8:
			outcomes["ran, with under 80% comparable"]++
			t.Logf("%s: %.2f comparable, %d undecided, %d races", path, comparedShare(result), result.Undecided, result.Races)
		default:
			outcomes["ran"]++
		}
	}
	for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
		t.Logf("%5d %s", outcomes[outcome], outcome)
	}
}

// comparedShare returns the share of the scalars written that are known to 5%.
func comparedShare(result *interp.Result) float64 {
	all := slices.AppendSeq(slices.Collect(maps.Values(result.Buffers)), maps.Values(result.Images))
	for _, output := range result.Outputs {
		all = append(all, &output.Writes)
	}
	written, loose := 0, 0
	for _, writes := range all {
		for _, scalar := range writes.Scalars {
			if written++; scalar.Open() || scalar.Tolerance > 0.05*max(math.Abs(scalar.Value()), 0.01) {
				loose++
			}
		}
	}
	return 1 - float64(loose)/float64(max(written, 1))
}
