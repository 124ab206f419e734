// Package msltest compares translated shaders with golden files.
//
// Run the tests with -update to write the golden files. The package declares that flag, so a test package that
// imports it must not declare another of the same name; it can read this one with Updating.
package msltest

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/outfile"
	"github.com/spv2metal/spv2metal/internal/textdiff"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

var update = flag.Bool("update", false, "write golden files instead of comparing with them")

// Updating says whether the tests run with -update.
func Updating() bool { return *update }

// Golden translates each SPIR-V file that pattern matches, and compares the MSL with the .metal file beside it:
// blur.comp.spv with blur.comp.metal. The pattern is a path or a filepath.Match pattern; matching nothing is a failure.
func Golden(t testing.TB, pattern string, options msl.Options) {
	t.Helper()
	paths := []string{pattern}
	if _, err := os.Stat(pattern); err != nil {
		if paths, _ = filepath.Glob(pattern); len(paths) == 0 {
			t.Errorf("no file matches %s", pattern)
		}
	}
	for _, path := range paths {
		source, err := translate(path, options)
		if err != nil {
			t.Errorf("%s: %v", path, err)
			continue
		}
		if extension := filepath.Ext(path); strings.EqualFold(extension, ".spv") {
			path = strings.TrimSuffix(path, extension)
		}
		Compare(t, path+".metal", source)
	}
}

func translate(path string, options msl.Options) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	module, err := spirv.Parse(data)
	if err != nil {
		return "", err
	}
	result, err := msl.Translate(module, options)
	if err != nil {
		return "", err
	}
	return result.Source, nil
}

// Compare fails the test with a diff unless the golden file holds text. Under -update it writes the file instead.
func Compare(t testing.TB, golden, text string) {
	t.Helper()
	if Updating() {
		if err := outfile.Write(golden, text); err != nil {
			t.Errorf("%v", err)
		}
		return
	}
	stored, err := os.ReadFile(golden)
	if errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%s is missing: run go test -update to write it", golden)
	} else if err != nil {
		t.Errorf("%v", err)
	} else if diff := textdiff.Stored(golden, stored, text); diff != "" {
		t.Errorf("%s is stale: run go test -update to accept this change\n%s", golden, diff)
	}
}
