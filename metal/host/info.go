package host

import (
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

// Info describes the host device.
func (d *Device) Info() metal.Info { return metal.Info{Name: "host", MaxVersion: msl.LatestVersion} }
