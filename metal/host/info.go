package host

import (
	"runtime"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/host/internal/runner"
	"github.com/spv2metal/spv2metal/msl"
)

// The limits are those of Apple silicon, so that what runs here fits there.
const (
	maxThreads        = 1024
	threadgroupMemory = 32 << 10
	simdWidth         = 32
	quadWidth         = 4
)

// Info describes the host device.
func (d *Device) Info() metal.Info {
	return metal.Info{
		Name:              "host (clang on " + runtime.GOARCH + ")",
		Vendor:            "spv2metal",
		Class:             metal.ClassCPU,
		Compute:           runner.Supported() == nil,
		MaxThreadgroup:    metal.Size3D(maxThreads, maxThreads, maxThreads),
		MaxThreads:        maxThreads,
		ThreadgroupMemory: threadgroupMemory,
		ConstantBuffers:   metal.BufferSlots,
		ArgumentBuffers:   msl.ArgumentBuffersTier2,
		SIMDWidth:         simdWidth,
		MaxVersion:        msl.LatestVersion,
		Counters:          []metal.Counter{metal.CounterTimestamp, metal.CounterComputeKernelInvocations},
	}
}
