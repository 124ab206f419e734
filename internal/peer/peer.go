// Package peer times SPIRV-Cross's C library beside spv2metal, in one process.
package peer

import (
	"errors"
	"fmt"
	"runtime"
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

	version        func(major, minor, patch *uint32)
	createContext  func(context *uintptr) int32
	lastError      func(context uintptr) string
	release        func(context uintptr)
	parse          func(context uintptr, words unsafe.Pointer, count uintptr, ir *uintptr) int32
	createCompiler func(context uintptr, backend int32, ir uintptr, capture int32, compiler *uintptr) int32
	createOptions  func(compiler uintptr, options *uintptr) int32
	setOption      func(options uintptr, option int32, value uint32) int32
	installOptions func(compiler, options uintptr) int32
	compile        func(compiler uintptr, source **byte) int32
}

// Open loads libspirv-cross-c-shared.
func Open() (*Cross, error) {
	library, err := openLibrary()
	if err != nil {
		return nil, fmt.Errorf("%w; scripts/test installs SPIRV-Cross's library", err)
	}
	c := new(Cross)
	purego.RegisterLibFunc(&c.version, library, "spvc_get_version")
	purego.RegisterLibFunc(&c.createContext, library, "spvc_context_create")
	purego.RegisterLibFunc(&c.lastError, library, "spvc_context_get_last_error_string")
	purego.RegisterLibFunc(&c.release, library, "spvc_context_release_allocations")
	purego.RegisterLibFunc(&c.parse, library, "spvc_context_parse_spirv")
	purego.RegisterLibFunc(&c.createCompiler, library, "spvc_context_create_compiler")
	purego.RegisterLibFunc(&c.createOptions, library, "spvc_compiler_create_compiler_options")
	purego.RegisterLibFunc(&c.setOption, library, "spvc_compiler_options_set_uint")
	purego.RegisterLibFunc(&c.installOptions, library, "spvc_compiler_install_compiler_options")
	purego.RegisterLibFunc(&c.compile, library, "spvc_compiler_compile")
	if c.createContext(&c.context) != 0 {
		return nil, errors.New("SPIRV-Cross cannot create a context")
	}
	return c, nil
}

// Translate turns a binary into MSL 3.0, and frees the text. SPIRV-Cross aborts the process on some; see Screen.
func (c *Cross) Translate(binary []byte) error {
	defer c.release(c.context)
	var ir, compiler, options uintptr
	var source *byte
	failed := c.parse(c.context, unsafe.Pointer(unsafe.SliceData(binary)), uintptr(len(binary)/4), &ir) != 0 ||
		c.createCompiler(c.context, backendMSL, ir, takeOwnership, &compiler) != 0 ||
		c.createOptions(compiler, &options) != 0 ||
		c.setOption(options, optionMSLVersion, msl30) != 0 ||
		c.installOptions(compiler, options) != 0 ||
		c.compile(compiler, &source) != 0
	runtime.KeepAlive(binary)
	if failed {
		return errors.New(c.lastError(c.context))
	}
	return nil
}
