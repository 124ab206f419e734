package spirv_test

import (
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv"
)

func parseAll(t *testing.T, paths []string) {
	t.Helper()
	for _, path := range paths {
		if _, err := spirv.Parse(spvtest.Read(t, path)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestOurShadersParse(t *testing.T) { parseAll(t, spvtest.Shaders(t)) }

func TestCorpusParses(t *testing.T) {
	parseAll(t, spvtest.Files(t, spvtest.Corpus(t, "SPV2METAL_CORPUS"), ".spv"))
}

func readAll(b *testing.B, paths []string) (binaries [][]byte) {
	b.Helper()
	for _, path := range paths {
		binaries = append(binaries, spvtest.Read(b, path))
	}
	return binaries
}

func benchmarkParse(b *testing.B, binaries [][]byte) {
	b.Helper()
	size, instructions := 0, 0
	for _, data := range binaries {
		size += len(data)
		for at := 20; at < len(data); at += 4 * (int(data[at+2]) | int(data[at+3])<<8) {
			instructions++
		}
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, data := range binaries {
			if _, err := spirv.Parse(data); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*instructions), "ns/inst")
}

func BenchmarkParse(b *testing.B) { benchmarkParse(b, readAll(b, spvtest.Shaders(b))) }

func BenchmarkParseCorpus(b *testing.B) {
	benchmarkParse(b, readAll(b, spvtest.Files(b, spvtest.Corpus(b, "SPV2METAL_CORPUS"), ".spv")))
}
