package host

import (
	"cmp"
	"context"
	"errors"
	"maps"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/host/internal/clang"
	"github.com/spv2metal/spv2metal/metal/host/internal/rules"
	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
	"github.com/spv2metal/spv2metal/msl"
)

// library is a source that passed the checks.
type library struct {
	device  *Device
	options metal.CompileOptions
	dialect clang.Dialect
	file    *scan.File
	cpp     string // the source as clang takes it
	build   build
}

// Compile checks source: its attributes and Metal's restrictions here, and its C++ with clang.
func (d *Device) Compile(ctx context.Context, source string, options metal.CompileOptions) (metal.Library, error) {
	dialect := clang.Dialect{Version: cmp.Or(options.Version, msl.LatestVersion), Platform: options.Platform}
	if _, err := msl.ParseVersion(dialect.Version.String()); err != nil {
		return nil, err
	}
	macros := dialect.Macros()
	maps.Copy(macros, options.Macros)
	file, err := scan.Scan(source, scan.Options{Name: cmp.Or(options.Name, "program_source"), Macros: macros, Header: header})
	if err == nil {
		err = rules.Check(file, dialect.Version, dialect.Platform)
	}
	if err != nil {
		return nil, &metal.CompileError{Diagnostics: err.Error()}
	}
	l := &library{device: d, options: options, dialect: dialect, file: file, cpp: file.CPP()}
	if !d.DeferTypeCheck {
		if err := l.typeCheck(ctx); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// typeCheck returns a *metal.CompileError if clang rejects the source.
func (l *library) typeCheck(ctx context.Context) error {
	err := l.device.clang.Compile(ctx, l.dialect, l.cpp, "-fsyntax-only")
	if rejected, ok := errors.AsType[*clang.Error](err); ok {
		return &metal.CompileError{Diagnostics: inMetalTerms(rejected.Output, l.device.clang.Include())}
	}
	return err
}

// Close does nothing: a library holds only memory.
func (l *library) Close() error { return nil }
