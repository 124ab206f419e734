package msltest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
)

// recorder keeps failures instead of reporting them.
type recorder struct {
	testing.TB
	failures string
}

func (r *recorder) Errorf(format string, args ...any) { r.failures += fmt.Sprintf(format, args...) }

func TestGolden(t *testing.T) {
	defer func(was bool) { *update = was }(*update)
	folder := t.TempDir()
	write := func(name string, content []byte) {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(updating bool, options msl.Options, want string) {
		t.Helper()
		*update = updating
		r := &recorder{TB: t}
		Golden(r, filepath.Join(folder, "*.spv"), options)
		if !strings.Contains(r.failures, want) || want == "" && r.failures != "" {
			t.Errorf("got %q, want %q", r.failures, want)
		}
	}
	expect(false, msl.Options{}, "no file matches")
	write("a.spv", spvtest.Read(t, "../../examples/shaders/scale.comp.spv"))
	expect(false, msl.Options{}, "a.metal is missing")
	expect(true, msl.Options{}, "")
	expect(false, msl.Options{}, "")
	expect(false, msl.Options{Renames: []msl.Rename{{From: "main", To: "scale"}}}, "\n+kernel void scale(")

	golden := string(spvtest.Read(t, filepath.Join(folder, "a.metal")))
	write("a.metal", []byte("\ufeff"+strings.ReplaceAll(golden, "\n", "\r\n")))
	expect(false, msl.Options{}, "")
	write("b.spv", []byte("junk"))
	expect(true, msl.Options{}, "b.spv: ")
}
