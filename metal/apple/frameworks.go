//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/spv2metal/spv2metal/metal"
)

// object is an Objective-C id. Zero is nil, which ignores every message.
type object uintptr

// sender is objc_msgSend, cast to a result. Its arguments are whatever the selector takes.
type sender[Result any] func(receiver object, selector uintptr, arguments ...any) Result

type libraryPaths struct{ objc, coreGraphics, metal string }

// frameworks holds the C functions of the Objective-C runtime and of Metal.
type frameworks struct {
	metal uintptr

	selector      func(name string) uintptr
	class         func(name string) object
	pushPool      func() uintptr
	popPool       func(pool uintptr)
	defaultDevice func() object
	allDevices    func() object

	sendObject  sender[object]
	sendInt     sender[int]
	sendUint64  sender[uint64]
	sendBool    sender[bool]
	sendDouble  sender[float64]
	sendString  sender[string]
	sendPointer sender[*byte]
	sendSize    sender[metal.Size]
	sendVersion sender[systemVersion]
}

// systemVersion is NSOperatingSystemVersion.
type systemVersion struct{ Major, Minor, Patch int }

// loadFrameworks never unloads: the runtime keeps pointers into every library that has classes.
func loadFrameworks(paths libraryPaths) (*frameworks, error) {
	const mode = purego.RTLD_LAZY | purego.RTLD_GLOBAL
	objc, objcErr := purego.Dlopen(paths.objc, mode)
	// Without CoreGraphics there is no default device.
	_, graphicsErr := purego.Dlopen(paths.coreGraphics, mode)
	metalLibrary, err := purego.Dlopen(paths.metal, mode)
	if err = errors.Join(objcErr, graphicsErr, err); err != nil {
		return nil, fmt.Errorf("loading Metal: %w", err)
	}
	bind := func(function any, library uintptr, name string) {
		address, missing := purego.Dlsym(library, name)
		if missing != nil {
			err = fmt.Errorf("loading Metal: %w", missing)
			return
		}
		purego.RegisterFunc(function, address)
	}
	f := &frameworks{metal: metalLibrary}
	bind(&f.selector, objc, "sel_registerName")
	bind(&f.class, objc, "objc_getClass")
	bind(&f.pushPool, objc, "objc_autoreleasePoolPush")
	bind(&f.popPool, objc, "objc_autoreleasePoolPop")
	bind(&f.defaultDevice, metalLibrary, "MTLCreateSystemDefaultDevice")
	bind(&f.allDevices, metalLibrary, "MTLCopyAllDevices")
	for _, send := range []any{&f.sendObject, &f.sendInt, &f.sendUint64, &f.sendBool, &f.sendDouble, &f.sendString, &f.sendPointer} {
		bind(send, objc, "objc_msgSend")
	}
	// On amd64 the address of a large result takes the register of the receiver.
	sendStruct := "objc_msgSend"
	if runtime.GOARCH == "amd64" {
		sendStruct = "objc_msgSend_stret"
	}
	bind(&f.sendSize, objc, sendStruct)
	bind(&f.sendVersion, objc, sendStruct)
	return f, err
}

// constant returns one of the NSString constants that Metal exports, or nil.
func (f *frameworks) constant(name string) object {
	address, err := purego.Dlsym(f.metal, name)
	if err != nil {
		return 0
	}
	return **(**object)(unsafe.Pointer(&address))
}
