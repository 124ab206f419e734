//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

// Values of MTLMathMode and MTLMathFloatingPointFunctions.
const (
	mathSafe    = 0
	mathRelaxed = 1
	mathFast    = 2

	functionsFast    = 0
	functionsPrecise = 1
)

func (d *device) newLibrary(s *scope, gpu object, source string, options metal.CompileOptions) (object, error) {
	settings, err := d.newCompileOptions(s, options)
	if err != nil {
		return 0, err
	}
	library, err := s.createOrExplain(gpu, "newLibraryWithSource:options:error:", s.nsString(source), settings)
	if err != nil {
		const metalName = "program_source"
		diagnostics := strings.ReplaceAll(err.Error(), metalName+":", cmp.Or(options.Name, metalName)+":")
		return 0, &metal.CompileError{Diagnostics: diagnostics}
	}
	return library, nil
}

func (d *device) newCompileOptions(s *scope, options metal.CompileOptions) (object, error) {
	version := cmp.Or(options.Version, d.info.MaxVersion)
	if _, err := msl.ParseVersion(version.String()); err != nil {
		return 0, err
	}
	switch {
	case version < msl.Version11 || version > d.info.MaxVersion:
		return 0, fmt.Errorf("this Mac compiles MSL 1.1 to %v, not %v", d.info.MaxVersion, version)
	case options.Platform != msl.MacOS:
		return 0, errors.New("a Mac's Metal device compiles only for macOS: the host device can check source for iOS")
	case options.Logging && version < msl.Version32:
		return 0, fmt.Errorf("logging needs MSL 3.2, not %v", version)
	case options.Logging && !d.families[familyApple6]:
		return 0, fmt.Errorf("logging needs Apple silicon, which %s is not", d.info.Name)
	}

	settings := s.instance("MTLCompileOptions")
	// The default version follows the SDK stamp of the program, which is old for Go.
	s.send(settings, "setLanguageVersion:", version.Major()<<16|version.Minor())
	s.send(settings, "setPreserveInvariance:", options.PreserveInvariance)
	if options.Logging {
		s.send(settings, "setEnableLogging:", true)
	}
	macros := s.instance("NSMutableDictionary")
	for name, replacement := range options.Macros {
		s.send(macros, "setObject:forKey:", s.nsString(replacement), s.nsString(name))
	}
	s.send(settings, "setPreprocessorMacros:", macros)
	return settings, d.setMathMode(s, settings, options.MathMode)
}

func (d *device) setMathMode(s *scope, settings object, mode msl.MathMode) error {
	// Fast functions are undefined for infinities and NaNs, which the stricter modes promise to keep.
	arithmetic, functions := mathSafe, functionsPrecise
	switch mode {
	case "", msl.MathFast:
		arithmetic, functions = mathFast, functionsFast
	case msl.MathRelaxed:
		if d.families[familyApple4] { // other GPUs have nothing between fast and safe
			arithmetic = mathRelaxed
		}
	case msl.MathSafe:
	default:
		return fmt.Errorf("unknown math mode %q", mode)
	}
	if s.boolean(settings, "respondsToSelector:", s.selector("setMathMode:")) {
		s.send(settings, "setMathMode:", arithmetic)
		s.send(settings, "setMathFloatingPointFunctions:", functions)
	} else {
		s.send(settings, "setFastMathEnabled:", arithmetic == mathFast)
	}
	return nil
}
