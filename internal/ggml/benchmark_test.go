package ggml

import (
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/verify"
)

// BenchmarkLargest times the two halves of a verification, which run side by side, for the largest kernel of each kind.
func BenchmarkLargest(b *testing.B) {
	for _, kernel := range []string{"flash_attn_f32_f16_f16acc_cm1", "flash_attn_f32_f16_dot2_f16acc", "mul_mat_vec_id_iq1_m_q8_1_f32_subgroup"} {
		module, spec := load(b, kernel), hostConstants(kernel).spec()
		b.Run(kernel+"/interpreter", func(b *testing.B) {
			for b.Loop() {
				if _, err := inputs.Search(b.Context(), module, inputs.Options{Spec: spec}); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(kernel+"/clang", func(b *testing.B) {
			translation, err := msl.Translate(module, msl.Options{Spec: spec})
			if err != nil {
				b.Fatal(err)
			}
			device := hosttest.OpenToRun(b)
			for b.Loop() {
				pipeline, err := verify.Build(b.Context(), device, translation, &translation.EntryPoints[0], spec)
				if err != nil {
					b.Fatal(err)
				}
				pipeline.Close()
			}
		})
	}
}
