// Package peer times SPIRV-Cross's C library beside spv2metal, in one process.
package peer

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Constants of spirv_cross_c.h.
const (
	backendMSL       = 3
	takeOwnership    = 1
	optionMSLVersion = 17 | 0x8000000
	msl30            = 30000
)

// Cross is SPIRV-Cross. It serves one goroutine at a time.
type Cross struct {
	context uintptr

	version   func(major, minor, patch *uint32)
	lastError func(context uintptr) string

	// These are timed, so they are called by address: a registered function adds microseconds of reflection.
	release, parse, createCompiler, createOptions, setOption, installOptions, compile uintptr
}

// Open loads libspirv-cross-c-shared.
func Open() (*Cross, error) {
	library, err := openLibrary()
	if err != nil {
		return nil, fmt.Errorf("%w; scripts/test installs SPIRV-Cross's library", err)
	}
	c := new(Cross)
	for name, function := range map[string]*uintptr{
		"spvc_context_release_allocations":       &c.release,
		"spvc_context_parse_spirv":               &c.parse,
		"spvc_context_create_compiler":           &c.createCompiler,
		"spvc_compiler_create_compiler_options":  &c.createOptions,
		"spvc_compiler_options_set_uint":         &c.setOption,
		"spvc_compiler_install_compiler_options": &c.installOptions,
		"spvc_compiler_compile":                  &c.compile,
	} {
		if *function, err = findSymbol(library, name); err != nil {
			return nil, err
		}
	}
	var createContext func(context *uintptr) int32
	purego.RegisterLibFunc(&createContext, library, "spvc_context_create")
	purego.RegisterLibFunc(&c.version, library, "spvc_get_version")
	purego.RegisterLibFunc(&c.lastError, library, "spvc_context_get_last_error_string")
	if createContext(&c.context) != 0 {
		return nil, errors.New("SPIRV-Cross cannot create a context")
	}
	return c, nil
}

// Translate turns a binary into MSL 3.0, and frees the text. SPIRV-Cross aborts the process on some; see Screen.
func (c *Cross) Translate(binary []byte) error {
	defer purego.SyscallN(c.release, c.context)
	var made struct{ ir, compiler, options, source uintptr }
	words := unsafe.Pointer(unsafe.SliceData(binary))
	if failed(purego.SyscallN(c.parse, c.context, uintptr(words), uintptr(len(binary)/4), uintptr(unsafe.Pointer(&made.ir)))) ||
		failed(purego.SyscallN(c.createCompiler, c.context, backendMSL, made.ir, takeOwnership, uintptr(unsafe.Pointer(&made.compiler)))) ||
		failed(purego.SyscallN(c.createOptions, made.compiler, uintptr(unsafe.Pointer(&made.options)))) ||
		failed(purego.SyscallN(c.setOption, made.options, optionMSLVersion, msl30)) ||
		failed(purego.SyscallN(c.installOptions, made.compiler, made.options)) ||
		failed(purego.SyscallN(c.compile, made.compiler, uintptr(unsafe.Pointer(&made.source)))) {
		return errors.New(c.lastError(c.context))
	}
	return nil
}

// failed reads an spvc_result.
func failed(result, _, _ uintptr) bool { return int32(result) != 0 }
