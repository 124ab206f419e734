package msl_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

// translateDamaged fails if a module that Parse accepts makes the translator trip over its own assumptions.
func translateDamaged(t *testing.T, data []byte, choices uint8) {
	module, err := spirv.Parse(data)
	if err != nil {
		return
	}
	options := msl.Options{
		BoundsChecks: choices&1 != 0, Multiview: choices&2 != 0, VertexForTessellation: choices&4 != 0,
		FramebufferFetch: choices&8 != 0, LineDirectives: choices&16 != 0, SlotOrder: msl.SlotOrder(choices >> 6),
		PreviousStageMatches: true,
	}
	if choices&32 != 0 {
		options.ArgumentBuffers = msl.ArgumentBuffersTier2
	}
	if _, err := msl.Translate(module, options); err != nil && strings.Contains(err.Error(), "internal error") {
		t.Errorf("with %+v: %v", options, err)
	}
}

func TestDamagedModules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, path := range spvtest.Shaders(t) {
		data := spvtest.Read(t, path)
		for range 2000 {
			translateDamaged(t, spvtest.Mutate(random, data), uint8(random.Uint32()&random.Uint32()))
		}
	}
}

func FuzzTranslate(f *testing.F) {
	for _, path := range spvtest.Shaders(f) {
		f.Add(spvtest.Read(f, path), uint8(0))
	}
	f.Fuzz(translateDamaged)
}
