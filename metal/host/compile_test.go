package host_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/host"
	"github.com/spv2metal/spv2metal/msl"
)

const preamble = "#include <metal_stdlib>\nusing namespace metal;\n"

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func diagnostics(t *testing.T, device *host.Device, source string, options metal.CompileOptions) string {
	t.Helper()
	_, err := device.Compile(t.Context(), source, options)
	rejected, ok := errors.AsType[*metal.CompileError](err)
	if !ok {
		t.Fatalf("got %v, want a CompileError for\n%s", err, source)
	}
	return rejected.Diagnostics
}

func TestIllegalProgramsAreRejected(t *testing.T) {
	device := hosttest.Open(t)
	position := regexp.MustCompile(`^shader\.metal:[3-5]:\d+: error: `)
	for _, entry := range strings.Split(readText(t, "testdata/illegal.txt"), "\n== ")[1:] {
		title, source, _ := strings.Cut(entry, "\n")
		dialect, reason, _ := strings.Cut(title, ": ")
		t.Run(title, func(t *testing.T) {
			t.Parallel()
			options := metal.CompileOptions{Name: "shader.metal"}
			version, onIOS := strings.CutSuffix(dialect, " ios")
			if onIOS {
				options.Platform = msl.IOS
			}
			if err := options.Version.UnmarshalText([]byte(version)); err != nil {
				t.Fatal(err)
			}
			first, _, _ := strings.Cut(diagnostics(t, device, preamble+source, options), "\n")
			if !position.MatchString(first) || !strings.Contains(first, reason) {
				t.Errorf("got %s", first)
			}
		})
	}
}

func TestLegalProgramIsAccepted(t *testing.T) {
	source := readText(t, "testdata/legal.metal")
	for name, text := range map[string]string{
		"plain": source, "BOM and CRLF": "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n"),
	} {
		if _, err := hosttest.Open(t).Compile(t.Context(), text, metal.CompileOptions{Name: name}); err != nil {
			t.Error(err)
		}
	}
}

func TestVariablesMayHaveTheNamesOfTypes(t *testing.T) {
	const source = `#include <metal_stdlib>
uint product(uint vec, uint atomic_uint) {
	uint first = 1, Light = 2;
	return (vec * first) + (atomic_uint & first) + (Light * first);
}
struct Light { float power; };`
	if _, err := hosttest.Open(t).Compile(t.Context(), source, metal.CompileOptions{}); err != nil {
		t.Error(err)
	}
}

func TestLibraryNamesStayInTheirNamespace(t *testing.T) {
	device := hosttest.Open(t)
	for source, want := range map[string]string{
		"#include <metal_stdlib>\nfloat f(float2 v) { return dot(v, v); }": "undeclared identifier 'dot'",
		"#include <metal_stdlib>\nstruct S { float4x4 m; };":               "unknown type name 'float4x4'",
		"#include <metal_stdlib>\nstruct S { matrix_float2x2 m; };":        "unknown type name 'matrix_float2x2'",
		"float f(float x) { return metal::sin(x); }":                       "needs #include <metal_stdlib>",
	} {
		if got := diagnostics(t, device, source, metal.CompileOptions{}); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDiagnosticsPointIntoTheUsersFile(t *testing.T) {
	const name = `my shaders/"__global" é\%s.metal`
	device := hosttest.Open(t)
	for source, want := range map[string]string{
		"#define ONE 1 + 0\nkernel void k(device int *o [[buffer(0)]]) { o[ONE] = missing; }": name +
			":4:55: error: use of undeclared identifier 'missing'",
		"#line 70 \"other.glsl\"\nvoid f() { as_type<uint>(1.0h); }": "other.glsl:70:12: error: " +
			"as_type needs two types of the same size",
		"#if LEVEL > 1\n#error too high\n#endif": name + ":4:1: error: too high",
	} {
		options := metal.CompileOptions{Name: name, Macros: map[string]string{"LEVEL": "2"}}
		if got, _, _ := strings.Cut(diagnostics(t, device, preamble+source, options), "\n"); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestCompileStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := hosttest.Open(t).Compile(ctx, preamble, metal.CompileOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMissingClangSaysHowToInstallIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("SPV2METAL_CLANG", "")
	if _, err := host.Open(); err == nil || !strings.Contains(err.Error(), "install it with") {
		t.Errorf("got %v", err)
	}
	t.Setenv("SPV2METAL_CLANG", "no-such-clang")
	if _, err := host.Open(); err == nil || !strings.Contains(err.Error(), "SPV2METAL_CLANG") {
		t.Errorf("got %v", err)
	}
}

func TestWorksWithoutAHomeAndLeavesNothing(t *testing.T) {
	temporary := filepath.Join(t.TempDir(), "with space")
	if err := os.Mkdir(temporary, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, "")
	}
	t.Setenv("TMPDIR", temporary)
	device, err := host.Open()
	if err != nil {
		t.Fatal(err)
	}
	_, err = device.Compile(t.Context(), preamble+"kernel void k(device float4 &v) { v = sin(v); }", metal.CompileOptions{})
	if err := errors.Join(err, device.Close()); err != nil {
		t.Fatal(err)
	}
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("left %v behind (%v)", left, err)
	}
}

func BenchmarkCompile(b *testing.B) {
	device := hosttest.Open(b)
	const source = preamble + `vertex float4 v(constant float4x4 &m, constant float3 *p, uint id [[vertex_id]]) {
		return m * float4(normalize(p[id]) * 2, 1); }`
	for b.Loop() {
		if _, err := device.Compile(b.Context(), source, metal.CompileOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}
