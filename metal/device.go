// Package metal is the interface to a device that compiles and runs MSL. Package apple implements it with
// Apple's Metal, and package host with clang on the CPU.
package metal

import (
	"context"

	"github.com/spv2metal/spv2metal/msl"
)

// Device compiles MSL. It is safe from many goroutines.
type Device interface {
	Info() Info
	// Compile checks source and returns a *CompileError if it is not valid MSL.
	Compile(ctx context.Context, source string, options CompileOptions) (Library, error)
	Close() error
}

// CompileOptions are the settings of MTLCompileOptions that change what a source means.
type CompileOptions struct {
	// Name is the file name that diagnostics show.
	Name string
	// Version is the language version; zero means the device's highest.
	Version  msl.Version
	Platform msl.Platform
	// MathMode is fast if empty, as in Metal.
	MathMode           msl.MathMode
	PreserveInvariance bool
	Logging            bool
	// Macros maps names to replacement text.
	Macros map[string]string
}

// CompileError is the compiler's report on a source that it rejects.
type CompileError struct{ Diagnostics string }

func (e *CompileError) Error() string { return e.Diagnostics }

// Library is a compiled source.
type Library interface {
	// Specialize prepares the named function, with values for its function constants.
	Specialize(ctx context.Context, function string, constants []Constant) (Pipeline, error)
	Close() error
}

// Constant is the value of [[function_constant(Index)]].
type Constant struct {
	Index uint32
	Type  string // an MSL scalar type, such as "uint"
	Bits  uint64
}

// Pipeline is a function that is ready to run.
type Pipeline interface {
	// Dispatch runs a kernel and waits for it. What the kernel wrote is then in the Data of the bound buffers and
	// textures. A fault in the shader is an error, and so is the end of ctx.
	Dispatch(ctx context.Context, dispatch Dispatch) (Counters, error)
	Close() error
}

// Dispatch is one run of a kernel.
type Dispatch struct {
	Threadgroups          Size
	ThreadsPerThreadgroup Size
	Bindings              Bindings
}

// Bindings are Metal's argument tables, by slot. One resource may be in several slots.
type Bindings struct {
	Buffers  map[uint32]*Buffer
	Textures map[uint32]*Texture
	Samplers map[uint32]*Sampler
}

// Buffer is memory that a shader can read and write.
type Buffer struct {
	Data []byte
	// References make this an argument buffer, or a buffer that holds addresses.
	References []Reference
}

// Reference asks the device to put the 8-byte address or id of one resource at Offset while the shader runs.
// Afterwards those bytes are as they were before.
type Reference struct {
	Offset  int
	Buffer  *Buffer
	Texture *Texture
	Sampler *Sampler
}
