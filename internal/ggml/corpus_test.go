package ggml

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/corpus"
	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/verify"
)

var resultsFolder = flag.String("results", "", "keep each kernel's outcome in this `folder`, and skip those that passed before")

func kernelFolder(tb testing.TB) string {
	tb.Helper()
	folder := os.Getenv("SPV2METAL_GGML")
	if folder == "" {
		tb.Skip("SPV2METAL_GGML is not set")
	}
	return folder
}

func kernelPath(tb testing.TB, kernel string) string {
	tb.Helper()
	return filepath.Join(kernelFolder(tb), kernel+".spv")
}

func load(tb testing.TB, kernel string) *spirv.Module {
	tb.Helper()
	data, err := os.ReadFile(kernelPath(tb, kernel))
	if err != nil {
		tb.Fatal(err)
	}
	module, err := spirv.Parse(data)
	if err != nil {
		tb.Fatal(err)
	}
	return module
}

// kernels lists the names in a mixed order, so that a run that is cut short is a fair sample.
func kernels(tb testing.TB) []string {
	tb.Helper()
	names, err := corpus.Files(kernelFolder(tb), ".spv")
	if err != nil {
		tb.Fatal(err)
	}
	for i, path := range names {
		names[i] = strings.TrimSuffix(filepath.Base(path), ".spv")
	}
	table := crc32.MakeTable(crc32.Castagnoli)
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Compare(crc32.Checksum([]byte(a), table), crc32.Checksum([]byte(b), table))
	})
	return names
}

// Outcomes besides the verdicts.
const refused, failed verify.Verdict = "refused", "error"

// outcome verifies a kernel, unless the results folder has a verdict for it that is settled.
func outcome(t *testing.T, settled []verify.Verdict, run func() verify.Report) (report verify.Report) {
	t.Helper()
	if *resultsFolder == "" {
		return run()
	}
	path := filepath.Join(*resultsFolder, t.Name()+".json")
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	if json.Unmarshal(data, &report) == nil && slices.Contains(settled, report.Verdict) {
		return report
	}
	report = run()
	if data, err = json.Marshal(report); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, append(data, '\n'), 0o644)); err != nil {
		t.Fatal(err)
	}
	return report
}

// verifyAll fails each kernel whose verdict is not allowed, and counts the verdicts.
func verifyAll(t *testing.T, options verify.Options, settled, allowed []verify.Verdict) (counts map[verify.Verdict]int, total int) {
	t.Helper()
	names, device := kernels(t), hosttest.OpenToRun(t)
	counts = map[verify.Verdict]int{}
	for _, kernel := range names {
		t.Run(kernel, func(t *testing.T) {
			report := outcome(t, settled, func() verify.Report {
				options.Translation.Spec = hostConstants(kernel).spec()
				reports, err := verify.Shader(t.Context(), device, load(t, kernel), options)
				if _, ok := errors.AsType[*msl.UnsupportedError](err); ok {
					return verify.Report{Stage: msl.Compute, Verdict: refused, Reason: err.Error()}
				} else if err != nil {
					return verify.Report{Stage: msl.Compute, Verdict: failed, Reason: err.Error()}
				}
				return reports[0]
			})
			counts[report.Verdict]++
			total++
			if t.Log(&report); !slices.Contains(settled, report.Verdict) && !slices.Contains(allowed, report.Verdict) {
				t.Fail()
			}
		})
	}
	t.Logf("%d kernels: %v", total, counts)
	return counts, total
}

func TestGeneratedInputs(t *testing.T) {
	counts, total := verifyAll(t, verify.Options{}, []verify.Verdict{verify.Pass}, []verify.Verdict{verify.WeakPass, verify.Undecided})
	if passed := counts[verify.Pass]; passed*100 < total*80 {
		t.Errorf("%d of %d kernels pass, which is less than 80%%", passed, total)
	}
}

func TestBoundsChecks(t *testing.T) {
	options := verify.Options{Translation: msl.Options{BoundsChecks: true}, Quick: true}
	counts, total := verifyAll(t, options, []verify.Verdict{verify.Pass, verify.WeakPass}, []verify.Verdict{verify.Undecided, refused})
	if unproven := counts[verify.Undecided] + counts[refused]; unproven*50 > total {
		t.Errorf("nothing was compared in %d of %d kernels, which is more than 2%%", unproven, total)
	}
}
