package verify

import "errors"

var (
	errUnbound = errors.New("the shader uses it, and nothing is bound there")
	// errCannotRun marks a shader that may well be right, but that needs something a Pipeline cannot supply.
	errCannotRun = errors.New("it cannot be run outside a real pipeline")
)

// ErrNoStageCalls is what Pipeline.Call returns on a device that runs graphics functions only behind a rasterizer.
var ErrNoStageCalls = errors.New("the device cannot call a graphics function directly")
