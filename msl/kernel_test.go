package msl_test

import (
	"testing"

	"github.com/spv2metal/spv2metal/metal/host"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

// buildKernel translates a compute shader and builds it on the host device.
func buildKernel(t *testing.T, module *spirv.Module, spec map[uint32]uint64) *verify.Pipeline {
	t.Helper()
	translation, err := msl.Translate(module, msl.Options{})
	if err != nil {
		t.Fatal(err)
	}
	device, err := host.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { device.Close() })
	device.DeferTypeCheck = true
	pipeline, err := verify.Build(t.Context(), device, translation, &translation.EntryPoints[0], spec)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { pipeline.Close() })
	return pipeline
}

// oneGroup dispatches a single workgroup, with the buffers at bindings 0, 1 and so on.
func oneGroup(buffers ...[]byte) interp.Dispatch {
	bound := map[interp.Binding]*interp.Buffer{}
	for i, data := range buffers {
		bound[interp.Binding{Binding: uint32(i)}] = &interp.Buffer{Data: data}
	}
	return interp.Dispatch{Groups: [3]uint32{1, 1, 1}, Resources: interp.Resources{Buffers: bound}}
}
