//go:build linux && (amd64 || arm64)

package amber_test

import (
	"cmp"
	"os"
	"sync"
	"testing"

	"github.com/spv2metal/spv2metal/internal/amber"
	"github.com/spv2metal/spv2metal/internal/vulkan"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// A script that fails here too was probably misread.
func TestVulkan(t *testing.T) {
	device, err := vulkan.Open(cmp.Or(os.Getenv("SPV2METAL_VULKAN_DEVICE"), "llvmpipe"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(device.Close)
	var mutex sync.Mutex
	runScripts(t, "testdata/reader", func(_ *testing.T, binary []byte, run amber.Run) error {
		mutex.Lock()
		defer mutex.Unlock()
		return device.Dispatch(binary, run.Spec, interp.Dispatch{Groups: run.Groups, Resources: run.Resources})
	})
}
