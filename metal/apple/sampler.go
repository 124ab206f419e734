//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"errors"

	"github.com/spv2metal/spv2metal/metal"
)

func (r *resources) sampler(sampler *metal.Sampler) (object, error) {
	if made, ok := r.samplers[sampler]; ok {
		return made, nil
	}
	if r.device.hasReferences() && len(r.samplers) >= r.integer(r.gpu, "maxArgumentBufferSamplerCount") {
		return 0, errors.New("the dispatch has more samplers than the Metal device allows")
	}
	descriptor := r.instance("MTLSamplerDescriptor")
	r.send(descriptor, "setMinFilter:", int(sampler.MinFilter))
	r.send(descriptor, "setMagFilter:", int(sampler.MagFilter))
	r.send(descriptor, "setMipFilter:", int(sampler.MipFilter))
	r.send(descriptor, "setSAddressMode:", int(sampler.Address[0]))
	r.send(descriptor, "setTAddressMode:", int(sampler.Address[1]))
	r.send(descriptor, "setRAddressMode:", int(sampler.Address[2]))
	r.send(descriptor, "setBorderColor:", int(sampler.Border))
	r.send(descriptor, "setCompareFunction:", int(sampler.Compare))
	r.send(descriptor, "setLodMinClamp:", sampler.MinLOD)
	r.send(descriptor, "setLodMaxClamp:", sampler.MaxLOD)
	r.send(descriptor, "setSupportArgumentBuffers:", r.device.hasReferences())
	made := r.create(r.gpu, "newSamplerStateWithDescriptor:", descriptor)
	if made == 0 {
		return 0, errors.New("the Metal device refused the sampler")
	}
	r.samplers[sampler] = made
	return made, nil
}
