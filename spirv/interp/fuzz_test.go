package interp_test

import (
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv"
)

func FuzzRun(f *testing.F) {
	for _, path := range spvtest.Shaders(f) {
		f.Add(spvtest.Read(f, path), true)
	}
	f.Fuzz(func(t *testing.T, data []byte, robust bool) {
		module, err := spirv.Parse(data)
		if err != nil {
			return
		}
		if _, err := runBlind(t.Context(), module, robust); isInternal(err) {
			t.Fatal(err)
		}
	})
}
