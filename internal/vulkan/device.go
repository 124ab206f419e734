//go:build linux && (amd64 || arm64)

package vulkan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ebitengine/purego"

	"github.com/spv2metal/spv2metal/spirv"
)

const (
	version12         = 1<<22 | 2<<12
	version13         = 1<<22 | 3<<12
	queueCompute      = 2
	subgroupClustered = 0x40
)

// Device is a Vulkan device with its features on. It is for one goroutine.
type Device struct {
	Name         string
	SubgroupSize int

	calls
	queue  handle
	family uint32
	memory memoryProperties
	// lacks covers the capabilities of our shaders that older drivers do not have.
	lacks map[spirv.Capability]bool
}

// calls makes Vulkan calls until one fails, and remembers how to destroy what they made.
type calls struct {
	loader  uintptr
	device  handle
	err     error
	cleanup []func()
}

// function binds a name that the loader exports. Its arguments are whatever that function takes.
func function[Result any](c *calls, name string) (bound func(arguments ...any) Result) {
	address, err := purego.Dlsym(c.loader, name)
	if err != nil {
		c.fail(err)
		return func(...any) (zero Result) { return zero }
	}
	purego.RegisterFunc(&bound, address)
	return bound
}

func (c *calls) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// do calls a function that returns nothing.
func (c *calls) do(name string, arguments ...any) {
	if c.err == nil {
		function[int32](c, name)(arguments...)
	}
}

// try calls a function that returns a VkResult.
func (c *calls) try(name string, arguments ...any) {
	if c.err != nil {
		return
	}
	if result := function[int32](c, name)(arguments...); result < 0 {
		c.fail(fmt.Errorf("%s failed with VkResult %d", name, result))
	}
}

func (c *calls) later(name string, arguments ...any) {
	if c.err == nil {
		c.cleanup = append(c.cleanup, func() { function[int32](c, name)(arguments...) })
	}
}

// create calls vkCreateKIND with a pointer to its info.
func (c *calls) create(kind string, info any) (made handle) {
	c.try("vkCreate"+kind, c.device, info, 0, &made)
	c.later("vkDestroy"+kind, c.device, made, 0)
	return made
}

// Close destroys everything, newest first.
func (c *calls) Close() {
	for _, destroy := range slices.Backward(c.cleanup) {
		destroy()
	}
	c.cleanup = nil
}

// enumerate makes the two calls that count and then fill an array.
func enumerate[T any](c *calls, name string, arguments ...any) []T {
	count := new(uint32)
	c.do(name, append(arguments, count, 0)...)
	items := make([]T, *count)
	c.do(name, append(arguments, count, items)...)
	return items
}

// Open opens the first device whose name contains part. The loader's VK_DRIVER_FILES chooses the drivers.
func Open(part string) (*Device, error) {
	loader, err := purego.Dlopen("libvulkan.so.1", purego.RTLD_NOW)
	if err != nil {
		return nil, err
	}
	d := &Device{calls: calls{loader: loader}}
	var instance handle
	application := &applicationInfo{header: header{kind: typeApplication}, apiVersion: version13}
	d.try("vkCreateInstance", &instanceInfo{header: header{kind: typeInstance}, application: application}, 0, &instance)
	d.later("vkDestroyInstance", instance, 0)

	var names []string
	for _, physical := range enumerate[handle](&d.calls, "vkEnumeratePhysicalDevices", instance) {
		subgroup := &subgroupProperties{header: header{kind: typeSubgroupProperties}}
		described := &properties{header: header{typeProperties, &subgroup.header}}
		d.do("vkGetPhysicalDeviceProperties2", physical, described)
		d.Name, d.SubgroupSize = cText(described.name[:]), int(subgroup.size)
		if strings.Contains(d.Name, part) && described.apiVersion >= version12 {
			d.createDevice(physical, described.apiVersion, subgroup.operations)
			break
		}
		names = append(names, d.Name)
	}
	if d.device == 0 {
		d.fail(fmt.Errorf("no Vulkan 1.2 device has %q in its name: the devices are %q", part, names))
	}
	if d.err != nil {
		d.Close()
		return nil, d.err
	}
	return d, nil
}

func (d *Device) createDevice(physical handle, version, subgroupOperations uint32) {
	family := slices.IndexFunc(enumerate[queueFamily](&d.calls, "vkGetPhysicalDeviceQueueFamilyProperties", physical),
		func(family queueFamily) bool { return family.flags&queueCompute != 0 })
	if family < 0 {
		d.fail(errors.New("the device has no compute queue"))
	}
	d.family = uint32(family)

	kinds := []uint32{typeFeatures11, typeFeatures12}
	if version >= version13 {
		kinds = append(kinds, typeFeatures13)
	}
	var extensions []*byte
	for _, extension := range enumerate[extensionProperties](&d.calls, "vkEnumerateDeviceExtensionProperties", physical, 0) {
		if kind, wanted := map[string]uint32{
			"VK_EXT_shader_atomic_float":              typeAtomicFloatFeatures,
			"VK_KHR_workgroup_memory_explicit_layout": typeExplicitLayoutFeatures,
			"VK_KHR_shader_subgroup_rotate":           typeRotateFeatures,
			"VK_KHR_cooperative_matrix":               typeCooperativeFeatures,
		}[cText(extension.name[:])]; wanted {
			kinds, extensions = append(kinds, kind), append(extensions, &extension.name[0])
		}
	}
	var chain *header
	offered := map[uint32]*features{}
	for _, kind := range append(kinds, typeFeatures) {
		offered[kind] = &features{header: header{kind, chain}}
		chain = &offered[kind].header
	}
	d.do("vkGetPhysicalDeviceFeatures2", physical, chain)
	const descriptorIndexing = 9
	d.lacks = map[spirv.Capability]bool{
		spirv.CapabilityShaderNonUniform:                 offered[typeFeatures12].enabled[descriptorIndexing] == 0,
		spirv.CapabilityRuntimeDescriptorArray:           offered[typeFeatures12].enabled[descriptorIndexing] == 0,
		spirv.CapabilityAtomicFloat32AddEXT:              offered[typeAtomicFloatFeatures] == nil,
		spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR: offered[typeExplicitLayoutFeatures] == nil,
		spirv.CapabilityGroupNonUniformRotateKHR:         offered[typeRotateFeatures] == nil,
		spirv.CapabilityCooperativeMatrixKHR:             offered[typeCooperativeFeatures] == nil,
		spirv.CapabilityGroupNonUniformClustered:         subgroupOperations&subgroupClustered == 0,
	}
	d.do("vkGetPhysicalDeviceMemoryProperties", physical, &d.memory)

	queue := queueInfo{header: header{kind: typeDeviceQueue}, family: d.family, priorities: listOf[float32](1)}
	info := &deviceInfo{header: header{typeDevice, chain}, queues: listOf(queue).after(0), extensions: listOf(extensions...)}
	d.try("vkCreateDevice", physical, info, 0, &d.device)
	d.later("vkDestroyDevice", d.device, 0)
	d.do("vkGetDeviceQueue", d.device, d.family, 0, &d.queue)
}

func cText(data []byte) string {
	text, _, _ := strings.Cut(string(data), "\x00")
	return text
}
