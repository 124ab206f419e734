//go:build linux && (amd64 || arm64)

package apple

import (
	"errors"
	"reflect"
	"testing"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

func TestInfo(t *testing.T) {
	want := metal.Info{
		Name: "Apple Stand-in", Vendor: "Apple", Class: metal.ClassMac, Compute: true,
		MaxThreadgroup: metal.Size3D(1024, 512, 64), MaxThreads: 1024, ThreadgroupMemory: 32768, SIMDWidth: 32,
		ConstantBuffers: 31, ArgumentBuffers: msl.ArgumentBuffersTier2,
		MaxVersion: msl.Version32, Counters: []metal.Counter{metal.CounterTimestamp},
	}
	if got := openDevice(t, nil).Info(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestInfoOfListedDiscreteGPU(t *testing.T) {
	got := openDevice(t, settings{"discrete": 1, "noDefault": 1, "tier1": 1}).Info()
	counters := []metal.Counter{"timestamp", "vertexInvocations", "computeKernelInvocations", "totalCycles", "fragmentCycles"}
	if got.Vendor != "AMD" || got.SIMDWidth != 64 || got.ConstantBuffers != 14 || got.ArgumentBuffers != msl.ArgumentBuffersTier1 ||
		!reflect.DeepEqual(got.Counters, counters) {
		t.Errorf("got %+v", got)
	}
}

func TestHighestVersion(t *testing.T) {
	for system, want := range map[int]string{13: "3.0", 14: "3.1", 15: "3.2", 16: "4.0", 26: "4.0", 27: "4.1"} {
		t.Run(want, func(t *testing.T) {
			if got := openDevice(t, settings{"system": system}).Info().MaxVersion.String(); got != want {
				t.Errorf("macOS %d has MSL %s, want %s", system, got, want)
			}
			wantTrace(t, "version "+want)
		})
	}
}

func TestOpenFails(t *testing.T) {
	for want, mac := range map[string]settings{"needs macOS 13": {"system": 12}, "no Metal device": {"noDefault": 1, "noList": 1}} {
		t.Run(want, func(t *testing.T) {
			watch(t, mac)
			_, err := open(standIn.paths)
			wantError(t, err, want)
		})
	}
	_, err := Open()
	wantError(t, err, "loading Metal")
}

func TestCompileOptions(t *testing.T) {
	tests := []struct {
		name    string
		system  int
		options metal.CompileOptions
		want    []string
	}{
		{"defaults", 15, metal.CompileOptions{Version: msl.Version21}, []string{"invariance 0", "mathMode 2", "functions 0", "version 2.1"}},
		{"safe", 15, metal.CompileOptions{MathMode: msl.MathSafe}, []string{"mathMode 0", "functions 1"}},
		{"relaxed before macOS 15", 14, metal.CompileOptions{MathMode: msl.MathRelaxed}, []string{"fastMath 0"}},
		{"fast before macOS 15", 14, metal.CompileOptions{Version: msl.Version20}, []string{"fastMath 1", "version 2.0"}},
		{
			"everything", 15,
			metal.CompileOptions{MathMode: msl.MathRelaxed, PreserveInvariance: true, Logging: true, Macros: map[string]string{"N": "4u"}},
			[]string{"invariance 1", "logging 1", "macro N=4u", "mathMode 1", "functions 1"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			library, err := openDevice(t, settings{"system": test.system}).Compile(t.Context(), "// not UTF-8: \xff", test.options)
			check(t, err)
			check(t, library.Close())
			wantTrace(t, test.want...)
		})
	}
}

func TestCompileWithoutAppleSilicon(t *testing.T) {
	device := openDevice(t, settings{"discrete": 1})
	library, err := device.Compile(t.Context(), kernels, metal.CompileOptions{MathMode: msl.MathRelaxed})
	check(t, err)
	check(t, library.Close())
	wantTrace(t, "mathMode 0", "functions 1")
	_, err = device.Compile(t.Context(), kernels, metal.CompileOptions{Logging: true})
	wantError(t, err, "logging needs Apple silicon")
}

func TestCompileErrors(t *testing.T) {
	device := openDevice(t, settings{"system": 14})
	_, err := device.Compile(t.Context(), "#error", metal.CompileOptions{Name: "my shader.metal"})
	if report, ok := errors.AsType[*metal.CompileError](err); !ok || report.Diagnostics != "my shader.metal:1:2: error: as asked" {
		t.Errorf("got %#v", err)
	}
	for want, options := range map[string]metal.CompileOptions{
		"1.1 to 3.1, not 3.2": {Version: msl.Version32},
		"not an MSL version":  {Version: 20900},
		"only for macOS":      {Platform: msl.IOS},
		"logging needs":       {Logging: true},
		"unknown math mode":   {MathMode: "quick"},
	} {
		_, err := device.Compile(t.Context(), kernels, options)
		wantError(t, err, want)
	}
}

func TestSpecialize(t *testing.T) {
	library := compile(t, openDevice(t, nil))
	step := metal.Constant{Index: 3, Type: "uint"}
	pipeline, err := library.Specialize(t.Context(), "add",
		[]metal.Constant{{Index: 4, Type: "half", Bits: 0x3c00}, step, {Index: 9, Type: "int"}})
	check(t, err)
	check(t, pipeline.Close())
	wantTrace(t, "half 0x3c00")

	for _, test := range []struct {
		function  string
		constants []metal.Constant
		want      string
	}{
		{"absent", nil, `no function named "absent"`},
		{"add", nil, "needs a value for function constant 3 (step)"},
		{"add", []metal.Constant{{Index: 3, Type: "float"}}, `3 (step) is not of type "float"`},
		{"hungry", nil, "40000 bytes of threadgroup memory"},
		{"unbuildable", nil, "unbuildable: Compiler encountered"},
	} {
		_, err := library.Specialize(t.Context(), test.function, test.constants)
		wantError(t, err, test.want)
	}
}

func TestUseAfterClose(t *testing.T) {
	device := openDevice(t, nil)
	library, pipeline := compile(t, device), specialize(t, device, "crash")
	check(t, device.Close())
	_, compileErr := device.Compile(t.Context(), kernels, metal.CompileOptions{})
	_, specializeErr := library.Specialize(t.Context(), "crash", nil)
	_, dispatchErr := pipeline.Dispatch(t.Context(), oneThread(metal.Bindings{}))
	for _, err := range []error{compileErr, specializeErr, dispatchErr} {
		wantError(t, err, "closed")
	}
}
