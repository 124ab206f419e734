//go:build linux || darwin

package host_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/host"
)

// The preamble leaves a source's own first line as line 1.
const runPreamble = "#include <metal_stdlib>\nusing namespace metal;\n#line 1\n"

// poisonWord is what the device puts where Metal leaves a value undefined.
const poisonWord = 0x7f7f7f7f

func runningDevice(t testing.TB) *host.Device {
	t.Helper()
	device := hosttest.Open(t)
	device.DeferTypeCheck = true
	return device
}

func libraryOn(t testing.TB, device *host.Device, source string, options metal.CompileOptions) metal.Library {
	t.Helper()
	options.Name = "test.metal"
	library, err := device.Compile(t.Context(), runPreamble+source, options)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

func libraryOf(t testing.TB, source string) metal.Library {
	t.Helper()
	return libraryOn(t, runningDevice(t), source, metal.CompileOptions{})
}

func pipelineOf(t testing.TB, library metal.Library, name string, constants ...metal.Constant) metal.Pipeline {
	t.Helper()
	pipeline, err := library.Specialize(t.Context(), name, constants)
	if err != nil {
		t.Fatal(err)
	}
	return pipeline
}

func oneGroup(threads int, bindings metal.Bindings) metal.Dispatch {
	return metal.Dispatch{Threadgroups: metal.Size1D(1), ThreadsPerThreadgroup: metal.Size1D(threads), Bindings: bindings}
}

func mustDispatch(t testing.TB, pipeline metal.Pipeline, dispatch metal.Dispatch) metal.Counters {
	t.Helper()
	counters, err := pipeline.Dispatch(t.Context(), dispatch)
	if err != nil {
		t.Fatal(err)
	}
	return counters
}

func inSlots(buffers ...*metal.Buffer) metal.Bindings {
	bindings := metal.Bindings{Buffers: map[uint32]*metal.Buffer{}}
	for slot, buffer := range buffers {
		bindings.Buffers[uint32(slot)] = buffer
	}
	return bindings
}

func zeroWords(count int) *metal.Buffer { return &metal.Buffer{Data: make([]byte, 4*count)} }

type element interface {
	uint8 | uint16 | uint32 | int32 | float32
}

func bytesOf[T element](values ...T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // every element type has a fixed size
	return data
}

func expectValues[T element](t testing.TB, what string, data []byte, want ...T) {
	t.Helper()
	got := make([]T, len(data)/binary.Size(T(0)))
	if _, err := binary.Decode(data, binary.LittleEndian, got); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func expectFailure(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v\nwant one with %q", err, want)
	}
}

func tabulate[T element](count int, value func(i int) int) []T {
	values := make([]T, count)
	for i := range values {
		values[i] = T(value(i))
	}
	return values
}

// kernelsOf builds one library with a kernel for each body, because a build costs far more than a run.
// Body i is on line i+1 if the bodies have one line each.
func kernelsOf(t testing.TB, device *host.Device, shared, parameters string, bodies []string) []metal.Pipeline {
	t.Helper()
	source := shared + "\n#line 1\n"
	for i, body := range bodies {
		source += fmt.Sprintf("kernel void k%d(%s) { %s }\n", i, parameters, body)
	}
	library := libraryOn(t, device, source, metal.CompileOptions{})
	pipelines := make([]metal.Pipeline, len(bodies))
	for i := range pipelines {
		pipelines[i] = pipelineOf(t, library, fmt.Sprint("k", i))
	}
	return pipelines
}
