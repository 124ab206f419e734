// Package devices opens a metal.Device by the name that a user gives.
package devices

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/host"
)

// The names of the devices.
const (
	// Auto is Metal on macOS, and Host elsewhere.
	Auto = "auto"
	// Metal is the Mac's GPU.
	Metal = "metal"
	// Host is the CPU, through clang.
	Host = "host"
)

// NameError reports a name that no device has.
type NameError struct{ Name string }

func (e *NameError) Error() string {
	return fmt.Sprintf("%q is not a device: the devices are %s, %s and %s", e.Name, Auto, Metal, Host)
}

// Open opens the named device. Letter case does not matter, and no name means Auto.
func Open(name string) (metal.Device, error) {
	switch strings.ToLower(name) {
	case "", Auto:
		if runtime.GOOS == "darwin" {
			return openMetal()
		}
		return openHost()
	case Metal:
		return openMetal()
	case Host:
		return openHost()
	}
	return nil, &NameError{name}
}

// openHost keeps a nil *host.Device from becoming a metal.Device that is not nil.
func openHost() (metal.Device, error) {
	device, err := host.Open()
	if err != nil {
		return nil, err
	}
	return device, nil
}
