//go:build linux || darwin

package peer

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
)

func TestMain(m *testing.M) {
	ServeScreening()
	os.Exit(m.Run())
}

func open(tb testing.TB) *Cross {
	tb.Helper()
	cross, err := Open()
	if err != nil {
		tb.Fatal(err)
	}
	return cross
}

func TestScreenKeepsOnlyWhatThePeerTranslates(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	good, truncated := spvtest.Path(t, "int_wraparound.spv"), filepath.Join(t.TempDir(), "truncated.spv")
	binary := spvtest.Read(t, good)
	if err := os.WriteFile(truncated, binary[:len(binary)-8], 0o600); err != nil {
		t.Fatal(err)
	}
	for _, cache := range []string{"cold", "warm"} {
		accepted, err := open(t).Screen(t.Context(), []string{truncated, good})
		if err != nil || len(accepted) != 1 || !bytes.Equal(accepted[0], binary) {
			t.Errorf("%s cache: accepted %d files, error %v; want only the whole one", cache, len(accepted), err)
		}
	}
}

// BenchmarkTranslate runs on our shaders, or on the folder in SPV2METAL_CORPUS.
func BenchmarkTranslate(b *testing.B) {
	paths := spvtest.Shaders(b)
	if folder := os.Getenv("SPV2METAL_CORPUS"); folder != "" {
		paths = spvtest.Files(b, folder, ".spv")
	}
	cross := open(b)
	binaries, size, err := cross.Common(b.Context(), paths)
	if err != nil {
		b.Fatal(err)
	}
	run := func(name string, translate func([]byte) error) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				for _, binary := range binaries {
					if err := translate(binary); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
	run("spv2metal", Ours)
	run("SPIRV-Cross", cross.Translate)
}
