package verify

import (
	"errors"
	"fmt"

	"github.com/spv2metal/spv2metal/msl"
)

var (
	errUnbound = errors.New("the shader uses it, and nothing is bound there")
	// errCannotRun marks a shader that may well be right, but that needs something a Pipeline cannot supply.
	errCannotRun = errors.New("it cannot be run outside a real pipeline")
	// errNoStageCalls marks a device that runs graphics functions only behind a rasterizer.
	errNoStageCalls = errors.New("the device cannot call a graphics function directly")
)

// bindError reports inputs that do not suit a resource. The device has not run, so it says nothing about the shader.
type bindError struct {
	resource *msl.Resource
	cause    error
}

func (e *bindError) Error() string {
	r := e.resource
	if r.Kind == msl.PushConstants {
		return fmt.Sprintf("the push constants: %v", e.cause)
	}
	return fmt.Sprintf("%s %d:%d (%q): %v", r.Kind, r.Set, r.Binding.Binding, r.Name, e.cause)
}

// neverRan reports whether err arose before the shader reached the device.
func neverRan(err error) bool {
	_, unbound := errors.AsType[*bindError](err)
	return unbound || errors.Is(err, errCannotRun)
}
