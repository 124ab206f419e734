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

// Values of MTLBindingAccess.
const (
	accessReadOnly  = 0
	accessReadWrite = 1
)

// parameter is a slot that a kernel uses. Leaving it empty faults the GPU, or aborts under Metal's validation.
type parameter struct {
	name  string
	table int
	slot  uint32

	bytes int // of a buffer's type

	textureType metal.TextureType
	access      int
	scalar      string // as scalarOf gives it
}

func usedParameters(s *scope, reflection object) []parameter {
	var parameters []parameter
	for _, binding := range s.elements(s.send(reflection, "bindings")) {
		if !s.boolean(binding, "isUsed") || !s.boolean(binding, "isArgument") {
			continue
		}
		used := parameter{name: s.text(binding, "name"), table: s.integer(binding, "type"), slot: uint32(s.integer(binding, "index"))}
		switch used.table {
		case bindingBuffer:
			used.bytes = s.integer(binding, "bufferDataSize")
		case bindingTexture:
			used.textureType = metal.TextureType(s.integer(binding, "textureType"))
			used.access, used.scalar = s.integer(binding, "access"), widened(s.integer(binding, "textureDataType"))
		}
		parameters = append(parameters, used)
	}
	return parameters
}

func widened(texelType int) string {
	switch texelType {
	case dataType("uint"), dataType("ushort"), dataType("ulong"):
		return "uint"
	case dataType("int"), dataType("short"):
		return "int"
	}
	return "float"
}

func (p parameter) check(d *device, bindings metal.Bindings) error {
	texture := bindings.Textures[p.slot]
	switch {
	case p.table == bindingBuffer && bindings.Buffers[p.slot] == nil:
		return fmt.Errorf("nothing is bound to buffer(%d), %s", p.slot, p.name)
	case p.table == bindingSampler && bindings.Samplers[p.slot] == nil:
		return fmt.Errorf("nothing is bound to sampler(%d), %s", p.slot, p.name)
	case p.table == bindingTexture && texture == nil:
		return fmt.Errorf("nothing is bound to texture(%d), %s", p.slot, p.name)
	case p.table == bindingTexture:
		if err := p.checkTexture(d, texture); err != nil {
			return fmt.Errorf("texture(%d), %s, %w", p.slot, p.name, err)
		}
	case p.table == bindingThreadgroupMemory:
		return fmt.Errorf("a dispatch cannot give a length to threadgroup(%d), %s: declare the memory inside the kernel", p.slot, p.name)
	}
	return nil
}

func (p parameter) checkTexture(d *device, texture *metal.Texture) error {
	switch {
	case texture.Type != p.textureType:
		return fmt.Errorf("must be a %v texture, not a %v one", p.textureType, texture.Type)
	case scalarOf(texture.Format) != p.scalar:
		return fmt.Errorf("must have texels of %s, not %v", p.scalar, texture.Format)
	case p.access != accessReadOnly && d.usage(texture)&textureShaderWrite == 0:
		return fmt.Errorf("is written, and %s cannot write a %v %v texture", d.info.Name, texture.Format, texture.Type)
	case p.access == accessReadWrite && !d.readsAndWrites(texture):
		return fmt.Errorf("is both read and written, which %s does not allow for %v", d.info.Name, texture.Format)
	}
	return nil
}
