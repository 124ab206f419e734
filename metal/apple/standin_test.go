//go:build linux && (amd64 || arm64)

package apple

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ebitengine/purego"

	"github.com/spv2metal/spv2metal/metal"
)

// standIn is the library built from testdata/standin. It has one state, so no test here is parallel.
var standIn struct {
	paths  libraryPaths
	reset  func()
	set    func(name string, value int)
	live   func() int
	faults func() string
	trace  func() string
}

// settings describe a Mac to the stand-in. Unless they say otherwise it is Apple silicon with macOS 15.
type settings map[string]int

func TestMain(m *testing.M) {
	if err := loadStandIn(); err != nil {
		fmt.Fprintln(os.Stderr, "the stand-in for Metal needs GCC's Objective-C compiler (apt-get install gobjc):", err)
		os.Exit(1)
	}
	m.Run()
}

func loadStandIn() error {
	folder, err := os.MkdirTemp("", "standin")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	sources, err := filepath.Glob("testdata/standin/*.[mS]")
	if err != nil {
		return err
	}
	path := filepath.Join(folder, "standin.so")
	arguments := append([]string{"-std=gnu11", "-shared", "-fPIC", "-Wall", "-o", path}, sources...)
	compiler := exec.Command(cmp.Or(os.Getenv("SPV2METAL_OBJC"), "gcc"), append(arguments, "-lobjc")...)
	if output, err := compiler.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	// The loader finds the library by this name even after the file is gone.
	library, err := purego.Dlopen(path, purego.RTLD_NOW)
	if err != nil {
		return err
	}
	standIn.paths = libraryPaths{path, path, path}
	purego.RegisterLibFunc(&standIn.reset, library, "standin_reset")
	purego.RegisterLibFunc(&standIn.set, library, "standin_set")
	purego.RegisterLibFunc(&standIn.live, library, "standin_live")
	purego.RegisterLibFunc(&standIn.faults, library, "standin_faults")
	purego.RegisterLibFunc(&standIn.trace, library, "standin_trace")
	return nil
}

func configure(mac settings) {
	standIn.reset()
	standIn.set("system", 15)
	for name, value := range mac {
		standIn.set(name, value)
	}
}

// watch fails the test if it ends with a fault or a leak.
func watch(t *testing.T, mac settings) {
	t.Helper()
	configure(mac)
	before := standIn.live()
	t.Cleanup(func() {
		// The objects of a dispatch that was given up are released on another thread.
		for deadline := time.Now().Add(5 * time.Second); standIn.live() != before && time.Now().Before(deadline); {
			time.Sleep(time.Millisecond)
		}
		if leaked := standIn.live() - before; leaked != 0 {
			t.Errorf("%d objects leaked", leaked)
		}
		if faults := standIn.faults(); faults != "" {
			t.Errorf("Metal would have failed:\n%s", faults)
		}
	})
}

func openDevice(t *testing.T, mac settings) metal.Device {
	t.Helper()
	watch(t, mac)
	device, err := open(standIn.paths)
	check(t, err)
	t.Cleanup(func() { check(t, device.Close()) })
	return device
}

// kernels has the functions that testdata/standin/kernels.m and library.m know.
const kernels = `kernel void add(
kernel void stamp(
kernel void follow(
kernel void show(
kernel void scratch(
kernel void crash(
kernel void spin(
kernel void hungry(
kernel void unbuildable(
fragment float4 shade(`

func compile(t *testing.T, device metal.Device) metal.Library {
	t.Helper()
	library, err := device.Compile(t.Context(), kernels, metal.CompileOptions{})
	check(t, err)
	t.Cleanup(func() { check(t, library.Close()) })
	return library
}

func specialize(t *testing.T, device metal.Device, name string) metal.Pipeline {
	t.Helper()
	pipeline, err := compile(t, device).Specialize(t.Context(), name, []metal.Constant{{Index: 3, Type: "uint", Bits: 7}})
	check(t, err)
	t.Cleanup(func() { check(t, pipeline.Close()) })
	return pipeline
}

func oneThread(bindings metal.Bindings) metal.Dispatch {
	return metal.Dispatch{Threadgroups: metal.Size1D(1), ThreadsPerThreadgroup: metal.Size1D(1), Bindings: bindings}
}

func bindBuffer(buffer *metal.Buffer) metal.Bindings {
	return metal.Bindings{Buffers: map[uint32]*metal.Buffer{0: buffer}}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func wantTrace(t *testing.T, lines ...string) {
	t.Helper()
	if want := strings.Join(lines, "\n") + "\n"; !strings.Contains(standIn.trace(), want) {
		t.Errorf("Metal saw:\n%swant:\n%s", standIn.trace(), want)
	}
}
