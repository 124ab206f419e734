package ggml

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/x448/float16"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

// workload is one dispatch as ggml's host code would make it.
type workload struct {
	groups [3]int
	// push has an int for each uint of the push constants, and the result of bitsOf for each float.
	push    []int
	buffers [][]byte // by binding
	// output is the binding that should start with the floats of want, if there are any, each within tolerance.
	output    int
	want      []float64
	tolerance float64
}

func bitsOf(value float64) int { return int(math.Float32bits(float32(value))) }

func (w *workload) resources() interp.Resources {
	resources := interp.Resources{Buffers: map[interp.Binding]*interp.Buffer{}}
	for _, word := range w.push {
		resources.Push = binary.LittleEndian.AppendUint32(resources.Push, uint32(word))
	}
	for binding, data := range w.buffers {
		resources.Buffers[interp.Binding{Binding: uint32(binding)}] = &interp.Buffer{Data: data}
	}
	return resources
}

// mustPass requires of the workloads together what verify requires of a pass. It also holds the device to the results
// of the formula that the kernel stands for, which shows that the inputs mean what they should.
func mustPass(t *testing.T, kernel string, values constants, workloads ...workload) {
	t.Helper()
	module, spec := load(t, kernel), values.spec()
	translation, err := msl.Translate(module, msl.Options{Spec: spec})
	if err != nil {
		t.Fatal(err)
	}
	pipeline, err := verify.Build(t.Context(), hosttest.OpenToRun(t), translation, &translation.EntryPoints[0], spec)
	if err != nil {
		t.Fatal(err)
	}
	defer pipeline.Close()
	program, err := interp.Prepare(module, interp.Options{Spec: spec})
	if err != nil {
		t.Fatal(err)
	}
	var coverage interp.Coverage
	var blocks, compared verify.Share
	for i, w := range workloads {
		input := &inputs.Case{Program: program, Groups: [3]uint32{uint32(w.groups[0]), uint32(w.groups[1]), uint32(w.groups[2])}, Before: w.resources()}
		reference, got := input.Dispatch(), input.Dispatch()
		if input.Result, err = program.Dispatch(t.Context(), reference); err != nil {
			t.Fatalf("workload %d: %v", i, err)
		}
		if _, err := pipeline.Dispatch(t.Context(), got); err != nil {
			t.Fatalf("workload %d: %v", i, err)
		}
		want := verify.Reference{Module: module, Program: program, Resources: reference.Resources, Result: input.Result}
		if difference := verify.Compare(want, got.Resources); difference != nil {
			t.Errorf("workload %d: %v", i, difference)
		}
		output := got.Resources.Buffers[interp.Binding{Binding: uint32(w.output)}].Data
		for at, want := range w.want {
			if value := math.Float32frombits(binary.LittleEndian.Uint32(output[4*at:])); !(math.Abs(float64(value)-want) <= w.tolerance) {
				t.Fatalf("workload %d: result %d is %v, and the formula gives %v", i, at, value, want)
			}
		}
		count, total := input.Values()
		compared.Count, compared.Total = compared.Count+count, compared.Total+total
		coverage.Merge(input.Result.Coverage)
	}
	blocks.Count, blocks.Total = coverage.Blocks()
	t.Logf("%d%% of %d blocks ran, %d%% of %d values compared", blocks.Percent(), blocks.Total, compared.Percent(), compared.Total)
	if min(blocks.Percent(), compared.Percent()) < 80 {
		t.Error("that is too little for a pass")
	}
}

// tensor is values and the bytes that stand for them exactly.
type tensor struct {
	values []float64
	data   []byte
}

func (x *tensor) addFloat(value float64) {
	x.values = append(x.values, float64(float32(value)))
	x.data = binary.LittleEndian.AppendUint32(x.data, uint32(bitsOf(value)))
}

func (x *tensor) addHalf(value float64) {
	half := float16.Fromfloat32(float32(value))
	x.values = append(x.values, float64(half.Float32()))
	x.data = binary.LittleEndian.AppendUint16(x.data, half.Bits())
}

func floats(random *rand.Rand, count int) (x tensor) {
	for range count {
		x.addFloat(2*random.Float64() - 1)
	}
	return x
}

func halves(random *rand.Rand, count int) (x tensor) {
	for range count {
		x.addHalf(2*random.Float64() - 1)
	}
	return x
}

// quantized gives Q4_0. A block is a half scale and 16 bytes, whose low nibbles come before their high ones, less 8.
func quantized(random *rand.Rand, count int) (x tensor) {
	for range count / 32 {
		var scale tensor
		scale.addHalf((1 + random.Float64()) / 64)
		x.data = append(x.data, scale.data...)
		var block [32]float64
		for i := range 16 {
			low, high := random.IntN(16), random.IntN(16)
			block[i], block[i+16] = scale.values[0]*float64(low-8), scale.values[0]*float64(high-8)
			x.data = append(x.data, byte(high<<4|low))
		}
		x.values = append(x.values, block[:]...)
	}
	return x
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// softmax works in place. A sink takes a share of the whole, but has no result.
func softmax(values []float64, sink float64) {
	total := math.Exp(sink)
	for i, value := range values {
		values[i] = math.Exp(value)
		total += values[i]
	}
	for i := range values {
		values[i] /= total
	}
}
