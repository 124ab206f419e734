//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"fmt"

	"github.com/spv2metal/spv2metal/metal"
)

// Values of MTLBindingType.
const (
	bindingBuffer            = 0
	bindingThreadgroupMemory = 1
	bindingTexture           = 2
	bindingSampler           = 3
)

// parameter is a slot that a kernel uses. Leaving it empty faults the GPU, or aborts under Metal's validation.
type parameter struct {
	name        string
	table       int
	slot        uint32
	textureType metal.TextureType
}

func usedParameters(s *scope, reflection object) []parameter {
	var parameters []parameter
	for _, binding := range s.elements(s.send(reflection, "bindings")) {
		if !s.boolean(binding, "isUsed") || !s.boolean(binding, "isArgument") {
			continue
		}
		used := parameter{name: s.text(binding, "name"), table: s.integer(binding, "type"), slot: uint32(s.integer(binding, "index"))}
		if used.table == bindingTexture {
			used.textureType = metal.TextureType(s.integer(binding, "textureType"))
		}
		parameters = append(parameters, used)
	}
	return parameters
}

func (p parameter) check(bindings metal.Bindings) error {
	texture := bindings.Textures[p.slot]
	switch {
	case p.table == bindingBuffer && bindings.Buffers[p.slot] == nil:
		return fmt.Errorf("nothing is bound to buffer(%d), %s", p.slot, p.name)
	case p.table == bindingSampler && bindings.Samplers[p.slot] == nil:
		return fmt.Errorf("nothing is bound to sampler(%d), %s", p.slot, p.name)
	case p.table == bindingTexture && texture == nil:
		return fmt.Errorf("nothing is bound to texture(%d), %s", p.slot, p.name)
	case p.table == bindingTexture && texture.Type != p.textureType:
		return fmt.Errorf("texture(%d), %s, must be a %v texture, not a %v one", p.slot, p.name, p.textureType, texture.Type)
	case p.table == bindingThreadgroupMemory:
		return fmt.Errorf("a dispatch cannot give a length to threadgroup(%d), %s: declare the memory inside the kernel", p.slot, p.name)
	}
	return nil
}
