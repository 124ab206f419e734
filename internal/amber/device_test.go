package amber_test

import (
	"errors"
	"testing"

	"github.com/spv2metal/spv2metal/internal/amber"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/metal/devices"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

func TestDevice(t *testing.T) {
	device, err := devices.Open(devices.Auto)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = device.Close() })
	runScripts(t, "testdata", func(t *testing.T, binary []byte, run amber.Run) error {
		result, err := msl.Translate(spvtest.Parse(t, binary), msl.Options{})
		if err != nil {
			return err
		}
		pipeline, err := verify.Build(t.Context(), device, result, &result.EntryPoints[0], run.Spec)
		if err != nil {
			return err
		}
		_, err = pipeline.Dispatch(t.Context(), interp.Dispatch{Groups: run.Groups, Resources: run.Resources})
		return errors.Join(err, pipeline.Close())
	})
}
