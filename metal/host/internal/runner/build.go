// Package runner runs compiled shaders in a child process. The process is a small C++ program, built once into the
// cache, that loads a shader as a shared library.
package runner

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spv2metal/spv2metal/internal/child"
	"github.com/spv2metal/spv2metal/metal/host/internal/clang"
)

//go:embed src
var sources embed.FS

// Program is a compiled shader library. It holds only memory, so it needs no closing.
type Program struct {
	runner, headers string
	library         []byte
}

// Supported returns why shaders cannot run on this system, or nil.
func Supported() error {
	if (runtime.GOOS == "linux" || runtime.GOOS == "darwin") && (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64") {
		return nil
	}
	return fmt.Errorf("the host device can check MSL on %s/%s, but runs it only on Linux and macOS, on amd64 and arm64",
		runtime.GOOS, runtime.GOARCH)
}

// Build compiles source, with the undefined-behaviour sanitizer. If clang rejects it, the error is a *clang.Error.
func Build(ctx context.Context, compiler *clang.Compiler, dialect clang.Dialect, source string) (*Program, error) {
	if err := Supported(); err != nil {
		return nil, err
	}
	runner, err := buildRunner(ctx, compiler)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "spv2metal-build-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)

	object, library := filepath.Join(folder, "shader.o"), filepath.Join(folder, "shader.so")
	if err := compile(ctx, compiler, dialect, source, object); err != nil {
		return nil, err
	}
	if err := link(ctx, compiler, object, library); err != nil {
		return nil, fmt.Errorf("linking the shader: %w", err)
	}
	program := &Program{runner: runner, headers: compiler.Include()}
	program.library, err = os.ReadFile(library)
	return program, err
}

func compile(ctx context.Context, compiler *clang.Compiler, dialect clang.Dialect, source, object string) error {
	flags := []string{
		"-fsanitize=signed-integer-overflow,integer-divide-by-zero,array-bounds,alignment,unreachable,return,bool",
		"-fno-sanitize-recover=all",
		"-fno-omit-frame-pointer", "-mno-omit-leaf-frame-pointer", // the runner walks call stacks
		"-fstack-clash-protection", // a large frame must not step over the guard below its stack
		"-gline-tables-only", "-gno-column-info", "-fdebug-compilation-dir=.", "-o", object,
	}
	if runtime.GOARCH == "amd64" {
		return compiler.Compile(ctx, dialect, source, append(flags, "-c")...)
	}
	// Kernels and static initializers get OpenCL's calling convention, which only LLVM's x86 back end takes as C's.
	if err := compiler.Compile(ctx, dialect, source, append(flags, "-S", "-emit-llvm")...); err != nil {
		return err
	}
	module, err := os.ReadFile(object)
	if err != nil {
		return err
	}
	// Clang also writes casts between address spaces that are all one here, and will not read them back.
	repair := strings.NewReplacer(" spir_kernel ", " ", " addrspacecast ", " bitcast ")
	var plain strings.Builder
	for line := range strings.Lines(string(module)) {
		if line[0] != '@' && line[0] != '!' { // those may hold the user's text
			line = repair.Replace(line)
		}
		plain.WriteString(line)
	}
	return compiler.Run(ctx, plain.String(), "-x", "ir", "-", "-c", "-O0", "-fPIC", "-ffp-contract=off", "-w", "-o", object)
}

// link leaves the runner's functions and the C library's undefined, for the loader to find.
func link(ctx context.Context, compiler *clang.Compiler, object, library string) error {
	if runtime.GOOS == "darwin" {
		return compiler.Run(ctx, "", "-shared", "-Wl,-undefined,dynamic_lookup", "-o", library, object)
	}
	linker, err := exec.LookPath("ld")
	if err != nil {
		return compiler.Run(ctx, "", "-shared", "-nostdlib", "-Wl,-Bsymbolic", "-o", library, object)
	}
	// Starting clang takes longer than the link itself.
	output, err := child.Command(ctx, linker, "-shared", "-Bsymbolic", "-o", library, object).CombinedOutput()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}

func buildRunner(ctx context.Context, compiler *clang.Compiler) (string, error) {
	files, err := fs.Glob(sources, "src/*")
	if err != nil {
		return "", err
	}
	hash := fnv.New128a()
	var unit strings.Builder // one translation unit builds fastest
	for _, file := range files {
		text, err := sources.ReadFile(file)
		if err != nil {
			return "", err
		}
		hash.Write(text)
		if path.Ext(file) == ".cpp" {
			fmt.Fprintf(&unit, "#include %q\n", path.Base(file))
		}
	}
	folder, err := compiler.Cached(ctx, fmt.Sprintf("runner-%x", hash.Sum(nil)), func(folder string) error {
		if err := os.CopyFS(folder, sources); err != nil {
			return err
		}
		// To compile and link at once, clang would use a temporary file, which an interrupt leaves behind.
		object := filepath.Join(folder, "runner.o")
		defer os.Remove(object)
		args := []string{
			"-c", "-x", "c++", "-", "-std=c++17", "-O2", "-w", "-fno-exceptions", "-fno-rtti", "-fno-omit-frame-pointer",
			"-fno-strict-aliasing", "-ffp-contract=off", "-I", filepath.Join(folder, "src"), "-I", compiler.Include(),
			"-o", object,
		}
		if err := compiler.Run(ctx, unit.String(), args...); err != nil {
			return err
		}
		args = []string{object, "-rdynamic", "-o", filepath.Join(folder, "runner")}
		if runtime.GOOS == "linux" {
			args = append(args, "-lm", "-ldl")
		}
		return compiler.Run(ctx, "", args...)
	})
	if failure, ok := errors.AsType[*clang.Error](err); ok { // not the fault of the user's source
		return "", errors.New("clang cannot build the host device's runner, which needs a linker and the C library's headers:\n" +
			failure.Output)
	}
	return filepath.Join(folder, "runner"), err
}
