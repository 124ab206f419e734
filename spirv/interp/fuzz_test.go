package interp_test

import (
	"math/rand/v2"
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

func TestMutantsRunOrAreRefused(t *testing.T) {
	random, ran := rand.New(rand.NewPCG(3, 3)), 0
	paths := spvtest.Shaders(t)
	for i := range 4000 {
		path := paths[i%len(paths)]
		module, err := spirv.Parse(spvtest.Mutate(random, spvtest.Read(t, path)))
		if err != nil {
			continue
		}
		if _, err := runBlind(t.Context(), module, i%2 == 0); isInternal(err) {
			t.Errorf("mutant %d, of %s: %v", i, path, err)
		} else if err == nil {
			ran++
		}
	}
	if ran == 0 {
		t.Error("no mutant ran")
	}
}
