// Package spvtest gives tests their SPIR-V: assembled, compiled, from testdata/shaders or from an outside corpus.
package spvtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/corpus"
	"github.com/spv2metal/spv2metal/spirv"
)

// Assemble runs spirv-as on text, for SPIR-V 1.3 unless flags give a --target-env. Numeric ids are kept.
func Assemble(tb testing.TB, text string, flags ...string) []byte {
	tb.Helper()
	return runTool(tb, "spirv-as", "in.spvasm", []byte(text), withTarget(flags, "--preserve-numeric-ids"))
}

// Compile runs glslang on GLSL of a stage ("comp", "vert", "frag", ...), for Vulkan 1.1 unless flags give a --target-env.
func Compile(tb testing.TB, stage, source string, flags ...string) []byte {
	tb.Helper()
	return runTool(tb, "glslang", "in."+stage, []byte(source), withTarget(flags, "-V"))
}

func withTarget(flags []string, first string) []string {
	all := append([]string{first}, flags...)
	if !strings.Contains(strings.Join(flags, " "), "--target-env") {
		all = append(all, "--target-env", "vulkan1.1")
	}
	return all
}

// Tool returns the path of a program that the tests need, and fails the test if it is missing.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		tb.Fatalf("%v; scripts/test installs it", err)
	}
	return path
}

func runTool(tb testing.TB, tool, name string, input []byte, flags []string) []byte {
	tb.Helper()
	folder := tb.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), input, 0o600); err != nil {
		tb.Fatal(err)
	}
	command := exec.CommandContext(tb.Context(), Tool(tb, tool), append(flags, name, "-o", "out.spv")...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		if version := oldVersion(tb, tool); version != "" {
			tb.Skipf("%s is too old for this test: %s", version, output)
		}
		tb.Fatalf("%s: %v\n%s", tool, err, output)
	}
	return Read(tb, filepath.Join(folder, "out.spv"))
}

// oldVersion returns the tool's version if it is a distribution's that predates extensions which our tests use.
func oldVersion(tb testing.TB, tool string) string {
	tb.Helper()
	version, _ := exec.CommandContext(tb.Context(), Tool(tb, tool), "--version").Output()
	return string(regexp.MustCompile(`SPIRV-Tools v202[0-4]\.\d+|Glslang Version: \d+:1[0-5]\.\d+`).Find(version))
}

// Read returns a file's contents.
func Read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Parse parses a binary that must be valid.
func Parse(tb testing.TB, binary []byte) *spirv.Module {
	tb.Helper()
	module, err := spirv.Parse(binary)
	if err != nil {
		tb.Fatal(err)
	}
	return module
}

// Load parses a file that must be valid.
func Load(tb testing.TB, path string) *spirv.Module {
	tb.Helper()
	return Parse(tb, Read(tb, path))
}

// Path returns the path of a file in testdata/shaders, such as "atomics.spv".
func Path(tb testing.TB, name string) string {
	tb.Helper()
	folder, err := os.Getwd()
	for err == nil && folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return filepath.Join(folder, "testdata", "shaders", name)
		}
		folder = filepath.Dir(folder)
	}
	tb.Fatal("the test does not run inside the repository")
	return ""
}

// Shaders returns the paths of the .spv files in testdata/shaders.
func Shaders(tb testing.TB) []string {
	tb.Helper()
	return Files(tb, Path(tb, ""), ".spv")
}

// Corpus returns the folder that an environment variable names, and skips the test if it is not set.
func Corpus(tb testing.TB, variable string) string {
	tb.Helper()
	folder := os.Getenv(variable)
	if folder == "" {
		tb.Skipf("%s is not set", variable)
	}
	return folder
}

// Files returns the paths, in order, of the files under folder whose names end in suffix. There must be one.
func Files(tb testing.TB, folder, suffix string) []string {
	tb.Helper()
	paths, err := corpus.Files(folder, suffix)
	if err != nil {
		tb.Fatal(err)
	}
	return paths
}
