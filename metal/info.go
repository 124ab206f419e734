package metal

import (
	"errors"
	"fmt"

	"github.com/spv2metal/spv2metal/msl"
)

// Class is the kind of machine that a device is part of.
type Class string

// The classes.
const (
	ClassMac    Class = "mac"
	ClassMobile Class = "mobile"
	ClassCPU    Class = "cpu"
)

// Info says what a device is and what it can do.
type Info struct {
	Name    string `json:"name"`
	Vendor  string `json:"vendor"`
	Class   Class  `json:"class"`
	Compute bool   `json:"compute"`
	// MaxThreadgroup limits each extent of a threadgroup, and MaxThreads their product.
	MaxThreadgroup Size `json:"maxThreadgroup"`
	MaxThreads     int  `json:"maxThreadsPerThreadgroup"`
	// ThreadgroupMemory is in bytes.
	ThreadgroupMemory int `json:"threadgroupMemory"`
	// ConstantBuffers is how many of a function's buffers may be in the constant address space.
	ConstantBuffers int                    `json:"constantBuffers"`
	ArgumentBuffers msl.ArgumentBufferTier `json:"argumentBufferTier"`
	SIMDWidth       int                    `json:"simdWidth"`
	MaxVersion      msl.Version            `json:"maxMSLVersion"`
	// Counters are the ones that the device measures.
	Counters []Counter `json:"counters"`
}

// Fits returns nil if the device can run entry, one of result's entry points, and otherwise every reason why not.
// It takes specialization constants at the values that entry shows.
func (i Info) Fits(result *msl.Result, entry *msl.EntryPoint) error {
	var reasons []error
	if result.Version > i.MaxVersion {
		reasons = append(reasons, fmt.Errorf("the shader needs MSL %v, and %s has %v", result.Version, i.Name, i.MaxVersion))
	}
	if entry.Stage == msl.Compute && !i.Compute {
		reasons = append(reasons, fmt.Errorf("%s cannot run compute shaders", i.Name))
	}
	if entry.Stage == msl.Compute || entry.Stage == msl.Task || entry.Stage == msl.Mesh {
		group := entry.Threadgroup
		reasons = append(reasons, i.checkThreadgroup(Size{int(group[0].Size), int(group[1].Size), int(group[2].Size)}))
	}
	if int(entry.ThreadgroupMemory) > i.ThreadgroupMemory {
		reasons = append(reasons, fmt.Errorf("the shader needs %d bytes of threadgroup memory, and %s has %d",
			entry.ThreadgroupMemory, i.Name, i.ThreadgroupMemory))
	}
	if count := constantBuffers(entry); count > i.ConstantBuffers {
		reasons = append(reasons, fmt.Errorf("the shader has %d constant buffers, and %s allows %d", count, i.Name, i.ConstantBuffers))
	}
	for _, buffer := range entry.ArgumentBuffers {
		if buffer.Tier > i.ArgumentBuffers {
			reasons = append(reasons, fmt.Errorf("set %d needs tier %d argument buffers, and %s has tier %d",
				buffer.Set, buffer.Tier, i.Name, i.ArgumentBuffers))
		}
	}
	return errors.Join(reasons...)
}

// constantBuffers counts the uniform buffers and push constants that are parameters of the function.
func constantBuffers(entry *msl.EntryPoint) (count int) {
	for _, r := range entry.Resources {
		if r.Used && r.InArgumentBuffer == msl.NoSlot && (r.Kind == msl.UniformBuffer || r.Kind == msl.PushConstants) {
			count += int(r.Count)
		}
	}
	return count
}

func (i Info) checkThreadgroup(group Size) error {
	switch {
	case group.Count() == 0:
		return fmt.Errorf("a threadgroup of %v has no threads", group)
	case group.Count() > i.MaxThreads:
		return fmt.Errorf("a threadgroup of %v has %d threads, and %s allows %d", group, group.Count(), i.Name, i.MaxThreads)
	case !group.Within(i.MaxThreadgroup):
		return fmt.Errorf("a threadgroup of %v is larger than the %v that %s allows", group, i.MaxThreadgroup, i.Name)
	}
	return nil
}
