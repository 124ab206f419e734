//go:build !darwin

package devices

import (
	"errors"

	"github.com/spv2metal/spv2metal/metal"
)

func openMetal() (metal.Device, error) {
	return nil, errors.New("the metal device needs macOS; the host device runs MSL on this system")
}
