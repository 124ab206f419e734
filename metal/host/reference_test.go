package host_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

// TestAppleCompiledFiles runs over SPIRV-Cross's reference folder, whose files that project compiles with Apple's
// compiler. The log lists each rejection.
func TestAppleCompiledFiles(t *testing.T) {
	root := os.Getenv("SPV2METAL_REFERENCE_MSL")
	if root == "" {
		t.Skip("set SPV2METAL_REFERENCE_MSL to SPIRV-Cross's reference folder")
	}
	device := hosttest.Open(t)
	accepted, total := 0, 0
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		words := strings.Split(filepath.Base(path), ".")
		if err != nil || !slices.Contains([]string{".vert", ".frag", ".comp"}, filepath.Ext(path)) ||
			slices.Contains(words, "invalid") || slices.Contains(words, "msl4") {
			return err
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		total++
		_, err = device.Compile(t.Context(), string(source), referenceOptions(path, words))
		if rejected, ok := errors.AsType[*metal.CompileError](err); ok {
			first, _, _ := strings.Cut(rejected.Diagnostics, "\n")
			t.Log(first)
			return nil
		}
		accepted++
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("accepted %d of %d", accepted, total)
	if total == 0 || accepted*100 < total*90 {
		t.Error("want at least 90%")
	}
}

// referenceOptions reads the dialect from words of a file's name, such as "ios" and "msl21".
func referenceOptions(path string, words []string) metal.CompileOptions {
	options := metal.CompileOptions{Name: path, Version: msl.Version12}
	for _, word := range words {
		if digits, ok := strings.CutPrefix(word, "msl"); ok {
			if version, err := msl.ParseVersion(strings.Join(strings.Split(digits, ""), ".")); err == nil {
				options.Version = version
			}
		}
		if word == "ios" {
			options.Platform = msl.IOS
		}
	}
	return options
}
