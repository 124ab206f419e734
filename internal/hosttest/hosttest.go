// Package hosttest gives tests the host device.
package hosttest

import (
	"testing"

	"github.com/spv2metal/spv2metal/metal/host"
)

// Open returns a host device that closes with the test.
func Open(tb testing.TB) *host.Device {
	tb.Helper()
	device, err := host.Open()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := device.Close(); err != nil {
			tb.Error(err)
		}
	})
	return device
}

// OpenToRun is Open for sources that are built and run, which type-checks them anyway.
func OpenToRun(tb testing.TB) *host.Device {
	tb.Helper()
	device := Open(tb)
	device.DeferTypeCheck = true
	return device
}
