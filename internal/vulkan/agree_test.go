//go:build linux && (amd64 || arm64)

package vulkan_test

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/internal/vulkan"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

// lavapipeFaults lists the shaders on which the specification shows lavapipe to be wrong.
var lavapipeFaults = map[string]string{
	"early_join.spv": "invocation 0 branches straight to the merge block, and lavapipe runs the block that it skips",
}

func open(t *testing.T) *vulkan.Device {
	t.Helper()
	device, err := vulkan.Open(cmp.Or(os.Getenv("SPV2METAL_VULKAN_DEVICE"), "llvmpipe"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(device.Close)
	t.Logf("%s, with subgroups of %d", device.Name, device.SubgroupSize)
	return device
}

func TestInterpreterAgreesWithDriver(t *testing.T) {
	device := open(t)
	folder := os.Getenv("SPV2METAL_VULKAN_SHADERS")
	if folder == "" {
		folder = spvtest.Path(t, "")
	}
	for _, path := range spvtest.Files(t, folder, ".spv") {
		binary := spvtest.Read(t, path)
		if spvtest.Parse(t, binary).EntryPoints[0].Model != spirv.ExecutionModelGLCompute {
			continue
		}
		name, _ := filepath.Rel(folder, path)
		t.Run(strings.ReplaceAll(name, "/", "."), func(t *testing.T) {
			if fault, known := lavapipeFaults[name]; known && strings.HasPrefix(device.Name, "llvmpipe") {
				t.Skip(fault)
			}
			compare(t, device, binary, givenInputs(t, strings.TrimSuffix(path, ".spv")))
		})
	}
}

// givenInputs binds NAME.in, and zeros of the size of NAME.out, if the shader has them.
func givenInputs(t *testing.T, name string) inputs.Options {
	t.Helper()
	in, err := os.ReadFile(name + ".in")
	if err != nil {
		return inputs.Options{}
	}
	out := make([]byte, len(spvtest.Read(t, name+".out")))
	return inputs.Options{
		Groups:    [3]uint32{1, 1, 1},
		Resources: interp.Resources{Buffers: map[interp.Binding]*interp.Buffer{{Binding: 0}: {Data: in}, {Binding: 1}: {Data: out}}},
	}
}

func compare(t *testing.T, device *vulkan.Device, binary []byte, options inputs.Options) {
	t.Helper()
	module := spvtest.Parse(t, binary)
	options.SubgroupSize = device.SubgroupSize
	cases, err := inputs.Search(t.Context(), module, options)
	if err != nil {
		t.Fatal(err)
	}
	compared := 0
	for _, input := range cases {
		dispatch := input.Dispatch()
		if err := device.Dispatch(binary, input.Spec, dispatch); errors.Is(err, errors.ErrUnsupported) {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
		reference := verify.Reference{Module: module, Program: input.Program, Resources: input.After, Result: input.Result}
		if difference := verify.Compare(reference, dispatch.Resources); difference != nil {
			for at, sampler := range input.Before.Samplers {
				t.Logf("sampler %v is %+v", at, *sampler)
			}
			t.Fatalf("with %v groups and constants %v: %+v", input.Groups, input.Spec, *difference)
		}
		values, _ := input.Values()
		compared += values
	}
	if compared == 0 {
		t.Error("no value was compared")
	}
}
