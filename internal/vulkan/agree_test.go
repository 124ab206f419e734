//go:build linux && (amd64 || arm64)

package vulkan_test

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/internal/vulkan"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
	"github.com/spv2metal/spv2metal/verify/inputs"
)

func TestInterpreterAgreesWithDriver(t *testing.T) {
	device, err := vulkan.Open(cmp.Or(os.Getenv("SPV2METAL_VULKAN_DEVICE"), "llvmpipe"))
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	t.Logf("%s, with subgroups of %d", device.Name, device.SubgroupSize)

	folder := os.Getenv("SPV2METAL_VULKAN_SHADERS")
	if folder == "" {
		folder = spvtest.Path(t, "")
	}
	for _, path := range spvtest.Files(t, folder, ".spv") {
		binary := spvtest.Read(t, path)
		module := spvtest.Parse(t, binary)
		if module.EntryPoints[0].Model != spirv.ExecutionModelGLCompute {
			continue
		}
		name, _ := filepath.Rel(folder, path)
		t.Run(strings.ReplaceAll(name, "/", "."), func(t *testing.T) {
			options := givenInputs(t, strings.TrimSuffix(path, ".spv"))
			options.SubgroupSize = device.SubgroupSize
			cases, err := inputs.Search(t.Context(), module, options)
			if err != nil {
				t.Fatal(err)
			}
			compareCases(t, device, binary, module, cases)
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

func compareCases(t *testing.T, device *vulkan.Device, binary []byte, module *spirv.Module, cases []*inputs.Case) {
	t.Helper()
	compared := 0
	for _, input := range cases {
		dispatch := input.Dispatch()
		if err := device.Dispatch(binary, input.Spec, dispatch); errors.Is(err, errors.ErrUnsupported) {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
		if difference := verify.Compare(module, input, dispatch.Resources); difference != nil {
			t.Fatalf("with %v groups and constants %v: %+v", input.Groups, input.Spec, *difference)
		}
		values, _ := input.Values()
		compared += values
	}
	if compared == 0 {
		t.Error("no value was compared")
	}
}
