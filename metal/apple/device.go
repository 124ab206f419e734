//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

// Values of MTLGPUFamily.
const (
	familyApple2  = 1002
	familyApple4  = 1004
	familyApple6  = 1006
	familyApple8  = 1008
	familyApple10 = 1010
	familyMac2    = 2002
)

// oldestSystem is the first macOS with gpuAddress, gpuResourceID and MTLBinding.
const oldestSystem = 13

// mac2ConstantBuffers is the limit of AMD's and Intel's GPUs, which MTLDevice does not report.
const mac2ConstantBuffers = 14

var errClosed = errors.New("the Metal device, library or pipeline is closed")

type device struct {
	*frameworks
	device, queue handle

	info            metal.Info
	system          int // the major version of macOS
	maxBufferLength int
	families        map[int]bool
	readWriteTier   int
}

// Open returns the system's default Metal device.
func Open() (metal.Device, error) {
	return open(libraryPaths{
		objc:         "/usr/lib/libobjc.A.dylib",
		coreGraphics: "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics",
		metal:        "/System/Library/Frameworks/Metal.framework/Metal",
	})
}

func open(paths libraryPaths) (metal.Device, error) {
	loaded, err := loadFrameworks(paths)
	if err != nil {
		return nil, err
	}
	s := loaded.enter()
	defer s.leave()

	process := s.send(s.class("NSProcessInfo"), "processInfo")
	d := &device{frameworks: loaded, system: s.sendVersion(process, s.selector("operatingSystemVersion")).Major}
	if d.system < oldestSystem {
		return nil, fmt.Errorf("the Metal device needs macOS %d or later, and this is macOS %d", oldestSystem, d.system)
	}
	// The default device can be nil over SSH, and the list empty in a sandbox.
	gpu := s.own(s.defaultDevice())
	if gpu == 0 {
		gpu = s.send(s.own(s.allDevices()), "firstObject")
	}
	if gpu == 0 {
		return nil, errors.New("this Mac offers no Metal device")
	}
	queue := s.create(gpu, "newCommandQueue")
	if queue == 0 {
		return nil, errors.New("the Metal device gave no command queue")
	}
	if err := d.describe(s, gpu); err != nil {
		return nil, err
	}
	d.device.keep(s, gpu)
	d.queue.keep(s, queue)
	return d, nil
}

func (d *device) describe(s *scope, gpu object) (err error) {
	name := s.text(gpu, "name")
	largest := s.sendSize(gpu, s.selector("maxThreadsPerThreadgroup"))
	d.maxBufferLength = s.integer(gpu, "maxBufferLength")
	d.readWriteTier = s.integer(gpu, "readWriteTextureSupport")
	d.families = map[int]bool{}
	for _, family := range [...]int{familyApple2, familyApple4, familyApple6, familyApple8, familyApple10, familyMac2} {
		d.families[family] = s.boolean(gpu, "supportsFamily:", family)
	}
	d.info = metal.Info{
		Name:              name,
		Vendor:            vendorOf(name),
		Class:             metal.ClassMac,
		Compute:           true,
		MaxThreadgroup:    largest,
		MaxThreads:        max(largest.Width, largest.Height, largest.Depth),
		ThreadgroupMemory: s.integer(gpu, "maxThreadgroupMemoryLength"),
		ConstantBuffers:   mac2ConstantBuffers,
		ArgumentBuffers:   msl.ArgumentBuffersTier1,
		MaxVersion:        highestVersion(d.system),
		Counters:          measuredCounters(counterSets(s, gpu)),
	}
	if d.families[familyApple2] {
		d.info.ConstantBuffers = metal.BufferSlots
	}
	if s.integer(gpu, "argumentBuffersSupport") > 0 { // Metal counts tiers from 0
		d.info.ArgumentBuffers = msl.ArgumentBuffersTier2
	}
	d.info.SIMDWidth, err = d.simdWidth(s, gpu)
	return err
}

// hasReferences says that buffers can hold the addresses and ids of other resources.
func (d *device) hasReferences() bool { return d.info.ArgumentBuffers == msl.ArgumentBuffersTier2 }

// simdWidth builds an empty kernel, because only a pipeline has a width.
func (d *device) simdWidth(s *scope, gpu object) (int, error) {
	library, err := d.newLibrary(s, gpu, "kernel void probe() {}", metal.CompileOptions{})
	if err != nil {
		return 0, fmt.Errorf("compiling an empty kernel: %w", err)
	}
	function, err := newFunction(s, library, "probe", nil)
	if err != nil {
		return 0, err
	}
	state, _, err := newComputeState(s, gpu, function)
	return s.integer(state, "threadExecutionWidth"), err
}

// vendorOf goes by the name, as MTLDevice has no vendor.
func vendorOf(name string) string {
	for _, vendor := range [...]string{"Apple", "AMD", "Intel", "NVIDIA"} {
		if strings.Contains(name, vendor) {
			return vendor
		}
	}
	return "unknown"
}

func highestVersion(system int) msl.Version {
	switch {
	case system >= 27:
		return msl.Version41
	case system >= 16: // macOS 26 calls itself 16 to programs that carry an older SDK's stamp, as Go's do
		return msl.Version40
	case system == 15:
		return msl.Version32
	case system == 14:
		return msl.Version31
	}
	return msl.Version30
}

func (d *device) Info() metal.Info {
	info := d.info
	info.Counters = slices.Clone(info.Counters)
	return info
}

func (d *device) Compile(ctx context.Context, source string, options metal.CompileOptions) (metal.Library, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s := d.enter()
	defer s.leave()
	gpu := d.device.borrow(s)
	if gpu == 0 {
		return nil, errClosed
	}
	compiled, err := d.newLibrary(s, gpu, source, options)
	if err != nil {
		return nil, err
	}
	result := &library{device: d}
	result.library.keep(s, compiled)
	return result, nil
}

func (d *device) Close() error {
	d.queue.close(d.frameworks)
	d.device.close(d.frameworks)
	return nil
}
