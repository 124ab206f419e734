package clang

import (
	"fmt"
	"runtime"
	"strconv"

	"github.com/spv2metal/spv2metal/msl"
)

// Dialect is a version of MSL on a platform.
type Dialect struct {
	Version  msl.Version
	Platform msl.Platform
}

// unified reports whether the platforms share the language (section 1.6.10).
func (d Dialect) unified() bool { return d.Version >= msl.Version30 }

// String gives the name that Apple's -std option has for the dialect.
func (d Dialect) String() string {
	switch {
	case d.unified():
		return "metal" + d.Version.String()
	case d.Platform == msl.IOS:
		return "ios-metal" + d.Version.String()
	}
	return "macos-metal" + d.Version.String()
}

// Macros returns the predefined macros of section 1.6.2.
func (d Dialect) Macros() map[string]string {
	macros := map[string]string{"__METAL_VERSION__": d.number(), "__cplusplus": "201402L"}
	if d.Platform == msl.IOS {
		macros["__METAL_IOS__"] = "1"
	} else {
		macros["__METAL_MACOS__"] = "1"
	}
	if d.unified() {
		macros["__METAL__"] = "1"
	}
	if d.Version >= msl.Version40 {
		macros["__cplusplus"] = "201703L"
	}
	return macros
}

func (d Dialect) number() string { return strconv.Itoa(d.Version.Major()*100 + d.Version.Minor()*10) }

// flags select C++ for OpenCL, the one mode in which clang has address spaces on methods and structs.
func (d Dialect) flags() []string {
	flags := []string{
		"-cl-std=clc++2021", "-cl-no-stdinc", "-nostdinc", "-cl-single-precision-constant",
		"-Xclang", "-cl-ext=+all", // only x86 has them by default
		"-fdeclspec", // properties, for swizzles
		"-fsigned-char", "-ffp-contract=off", "-fno-strict-aliasing", "-fno-math-errno", "-fno-threadsafe-statics",
		"-fno-strict-float-cast-overflow", // NaN converts to 0 (section 8.6), and the rest saturates
		"-O0", "-fPIC",
		"-w", "-fno-caret-diagnostics", "-fno-color-diagnostics", "-fno-diagnostics-fixit-info", "-fno-spell-checking",
		"-fno-crash-diagnostics", "-fno-elide-type", "-ferror-limit=10",
		"-D__METAL_VERSION__=" + d.number(),
		fmt.Sprint("-D__METAL_ON_IOS=", d.Platform == msl.IOS && !d.unified()),
	}
	if runtime.GOARCH == "amd64" {
		flags = append(flags, "-mf16c") // clang 14 has no working library calls for half
	}
	return flags
}
