package verify_test

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

// onBothSides verifies one of our example shaders. It then runs dispatch in the interpreter and on the device, and gives
// check each result.
func onBothSides(t *testing.T, name string, dispatch interp.Dispatch, check func(*testing.T, interp.Resources)) {
	module := spvtest.Load(t, spvtest.Path(t, name))
	fresh := func() interp.Dispatch {
		return interp.Dispatch{Groups: dispatch.Groups, Resources: inputs.Clone(dispatch.Resources)}
	}
	t.Run("verify", func(t *testing.T) { verdict(t, module, verify.Options{}, verify.Pass) })
	t.Run("reference", func(t *testing.T) {
		program, err := interp.Prepare(module, interp.Options{})
		if err != nil {
			t.Fatal(err)
		}
		run := fresh()
		if _, err := program.Dispatch(t.Context(), run); err != nil {
			t.Fatal(err)
		}
		check(t, run.Resources)
	})
	t.Run("device", func(t *testing.T) {
		result, err := msl.Translate(module, msl.Options{})
		if err != nil {
			t.Fatal(err)
		}
		pipeline, err := verify.Build(t.Context(), hosttest.OpenToRun(t), result, &result.EntryPoints[0], nil)
		if err != nil {
			t.Fatal(err)
		}
		defer pipeline.Close()
		run := fresh()
		if _, err := pipeline.Dispatch(t.Context(), run); err != nil {
			t.Fatal(err)
		}
		check(t, run.Resources)
	})
}

func encode[T float32 | uint32 | int16](values ...T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

// wholeFloats are small integers, whose sums and products are exact in any order.
func wholeFloats(count int) []float32 {
	random, values := rand.New(rand.NewPCG(uint64(count), 0)), make([]float32, count)
	for i := range values {
		values[i] = float32(random.IntN(41) - 20)
	}
	return values
}

func buffers(contents ...[]byte) map[interp.Binding]*interp.Buffer {
	table := map[interp.Binding]*interp.Buffer{}
	for i, data := range contents {
		table[interp.Binding{Binding: uint32(i)}] = &interp.Buffer{Data: data}
	}
	return table
}

func wantFloats(binding uint32, want []float32) func(*testing.T, interp.Resources) {
	return func(t *testing.T, resources interp.Resources) {
		data := resources.Buffers[interp.Binding{Binding: binding}].Data
		for i := range want {
			if got := math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])); got != want[i] {
				t.Fatalf("element %d is %v, want %v", i, got, want[i])
			}
		}
	}
}

func TestReduction(t *testing.T) {
	const count, groups, threads = 2000, 3, 256
	values, sums := wholeFloats(count), make([]float32, groups)
	for i, value := range values {
		sums[i/threads%groups] += value
	}
	resources := interp.Resources{Buffers: buffers(encode(values...), make([]byte, 4*groups)), Push: encode[uint32](count)}
	onBothSides(t, "reduce_sum.spv", interp.Dispatch{Groups: [3]uint32{groups, 1, 1}, Resources: resources}, wantFloats(1, sums))
}

func TestMatrixProducts(t *testing.T) {
	const m, n, k = 37, 70, 67 // none is a multiple of a tile
	a, b, c := wholeFloats(m*k), wholeFloats(k*n), make([]float32, m*n)
	for i := range c {
		for j := range k {
			c[i] += a[i/n*k+j] * b[j*n+i%n]
		}
	}
	resources := interp.Resources{Buffers: buffers(encode(a...), encode(b...), make([]byte, 4*m*n)), Push: encode[uint32](m, n, k)}
	for name, tile := range map[string]uint32{"matmul_tile32.spv": 32, "matmul_tile64.spv": 64} {
		t.Run(name, func(t *testing.T) {
			groups := [3]uint32{(n + tile - 1) / tile, (m + tile - 1) / tile, 1}
			onBothSides(t, name, interp.Dispatch{Groups: groups, Resources: resources}, wantFloats(2, c))
		})
	}
}

func TestImageFilter(t *testing.T) {
	const width, height, slices = 21, 13, 4
	const outWidth, outHeight = 10, 6
	info := encode[int16](
		-2, -1, // kernelOrigin
		0, 0, // kernelPhase
		3, 2, // kernelSize
		1, 0, // offset
		2, 3, // stride
		2, 1, // dilationRate
		4, 3, 1, 1, // one slice of channels from the second on, of the second image: slice 3
	)
	if len(info) != 32 {
		t.Fatalf("MPSCustomKernelSourceInfo has 32 bytes, not %d", len(info))
	}
	source := make([]byte, 4*width*height*slices)
	_, _ = rand.NewChaCha8([32]byte{}).Read(source)
	resources := interp.Resources{Buffers: buffers(info), Images: map[interp.Binding]*interp.Image{
		{Binding: 1}: {Format: spirv.ImageFormatRgba8, Width: width, Height: height, Layers: slices, Data: source},
		{Binding: 2}: {Format: spirv.ImageFormatRgba8, Width: outWidth, Height: outHeight, Data: make([]byte, 4*outWidth*outHeight)},
	}}
	onBothSides(t, "mps_filter.spv", interp.Dispatch{Groups: [3]uint32{2, 1, 1}, Resources: resources}, func(t *testing.T, resources interp.Resources) {
		for i, got := range resources.Images[interp.Binding{Binding: 2}].Data {
			sum := 0.0
			for tap := range 6 {
				x, y := 1+2*(i/4%outWidth)-2+2*(tap%3), 3*(i/4/outWidth)-1+tap/3
				if x >= 0 && x < width && y >= 0 && y < height {
					sum += float64(source[4*((3*height+y)*width+x)+i%4])
				}
			}
			if math.Abs(float64(got)-sum/6) > 0.501 {
				t.Fatalf("byte %d is %d, want %.2f", i, got, sum/6)
			}
		}
	})
}
