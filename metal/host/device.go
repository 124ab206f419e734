// Package host is a Metal device that needs no GPU. It compiles MSL with the system's clang, against a stand-in for
// Metal's standard library, and runs it on the CPU.
package host

import (
	"embed"
	"io"
	"io/fs"
	"time"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/host/internal/clang"
)

//go:embed include
var embedded embed.FS

// Device is the host device. It is safe from many goroutines.
type Device struct {
	// DeferTypeCheck makes Compile check only the attributes and the language's restrictions, and leaves any other
	// *metal.CompileError to Specialize. That saves one run of clang for a source that is compiled to be run.
	DeferTypeCheck bool
	// TimeLimit is the processor time after which a dispatch or call fails. Zero means 30 seconds.
	TimeLimit time.Duration
	// Log receives the os_log messages of libraries compiled with Logging, in one write for each dispatch or call.
	Log io.Writer

	clang *clang.Compiler
}

var _ metal.Device = (*Device)(nil)

// Open finds clang, on the PATH or as SPV2METAL_CLANG names it. If there is none, the error says how to install it.
func Open() (*Device, error) {
	headers, err := fs.Sub(embedded, "include")
	if err != nil {
		return nil, err
	}
	compiler, err := clang.Open(headers)
	if err != nil {
		return nil, err
	}
	return &Device{clang: compiler}, nil
}

// Close removes the device's temporary files.
func (d *Device) Close() error { return d.clang.Close() }
