package interp_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// Each case is one workgroup that turns NAME.in at binding 0 into NAME.out at binding 1.
func TestCasesGiveTheirBytes(t *testing.T) {
	for _, path := range spvtest.Files(t, spvtest.Path(t, ""), ".out") {
		stem := strings.TrimSuffix(path, ".out")
		t.Run(filepath.Base(stem), func(t *testing.T) {
			want := spvtest.Read(t, path)
			in, out := &interp.Buffer{Data: spvtest.Read(t, stem+".in")}, &interp.Buffer{Data: make([]byte, len(want))}
			program, err := interp.Prepare(spvtest.Load(t, stem+".spv"), interp.Options{})
			if err != nil {
				t.Fatal(err)
			}
			result, err := program.Dispatch(t.Context(), interp.Dispatch{
				Groups:    [3]uint32{1, 1, 1},
				Resources: interp.Resources{Buffers: map[interp.Binding]*interp.Buffer{{}: in, {Binding: 1}: out}},
			})
			if err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(out.Data, want) {
				t.Errorf("got  %x\nwant %x", out.Data, want)
			}
			for _, scalar := range result.Buffers[out].Scalars {
				// The atomics case has two totals that depend on what contended atomics return.
				if total := scalar.Offset == 12 || scalar.Offset == 16; scalar.Open() != (total && filepath.Base(stem) == "atomics") {
					t.Errorf("offset %d has tolerance %v", scalar.Offset, scalar.Tolerance)
				}
			}
		})
	}
}
