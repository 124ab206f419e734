package metallib_test

import (
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/msl/metallib"
)

func TestFlags(t *testing.T) {
	for want, result := range map[string]msl.Result{
		"-std=ios-metal2.4 -ffast-math": {Version: msl.Version24, Platform: msl.IOS, MathMode: msl.MathFast},
		"-std=metal3.0 -fno-fast-math":  {Version: msl.Version30, MathMode: msl.MathRelaxed},
		"-std=macos-metal2.3 -fno-fast-math -fpreserve-invariance": {
			Version: msl.Version23, MathMode: msl.MathSafe, PreserveInvariance: true,
		},
		"-std=metal4.0 -fmetal-math-mode=relaxed -fmetal-math-fp32-functions=precise": {
			Version: msl.Version40, MathMode: msl.MathRelaxed,
		},
		"-std=metal3.2 -fno-fast-math -fmetal-enable-logging": {
			Version: msl.Version32, MathMode: msl.MathRelaxed, Logging: true,
		},
	} {
		if got := strings.Join(metallib.Flags(&result), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBuildNamesClashingFunctions(t *testing.T) {
	result := &msl.Result{EntryPoints: []msl.EntryPoint{{Function: "main0"}}}
	_, err := metallib.Build(t.Context(), metallib.Source{Name: "a", Result: result}, metallib.Source{Name: "b", Result: result})
	if err == nil || !strings.Contains(err.Error(), "a and b both define the function main0") {
		t.Errorf("got %v", err)
	}
}
