package ggml

import (
	"cmp"
	"os"
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/internal/inputs"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/verify"
)

func largest(b *testing.B, count int) []string {
	b.Helper()
	names, sizes := kernels(b), map[string]int64{}
	for _, kernel := range names {
		info, err := os.Stat(kernelPath(b, kernel))
		if err != nil {
			b.Fatal(err)
		}
		sizes[kernel] = info.Size()
	}
	slices.SortStableFunc(names, func(x, y string) int { return cmp.Compare(sizes[y], sizes[x]) })
	return names[:min(count, len(names))]
}

// BenchmarkLargest times the two halves of a verification, which run side by side, for the ten largest kernels.
func BenchmarkLargest(b *testing.B) {
	for _, kernel := range largest(b, 10) {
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
