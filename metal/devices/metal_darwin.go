package devices

import (
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/apple"
)

// openMetal is alone in importing the binding, which would make a Linux program dynamic.
func openMetal() (metal.Device, error) { return apple.Open() }
