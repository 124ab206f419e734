// Package clang runs the system's clang on MSL, against the stand-in for Metal's standard library.
package clang

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"

	"github.com/spv2metal/spv2metal/internal/child"
)

// Compiler is one installed clang. It is safe from many goroutines.
type Compiler struct {
	path      string
	folder    string // the cache for this clang and these headers
	temporary bool
	building  sync.Map // file name to chan struct{}, held while this process builds the file
}

// Error is what clang printed when it failed.
type Error struct{ Output string }

func (e *Error) Error() string { return e.Output }

// Open finds clang and makes headers available to it.
func Open(headers fs.FS) (*Compiler, error) {
	path, err := find()
	if err != nil {
		return nil, err
	}
	c := &Compiler{path: path}
	if err := c.openCache(headers); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot unpack the Metal headers for clang: %w", err), c.Close())
	}
	return c, nil
}

// Close removes the cache if it had to be a temporary one.
func (c *Compiler) Close() error {
	if c.temporary {
		return os.RemoveAll(c.folder)
	}
	return nil
}

const oldestClang, newestClang = 14, 24

func find() (string, error) {
	if name := os.Getenv("SPV2METAL_CLANG"); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("SPV2METAL_CLANG does not name a program: %w", err)
		}
		return path, nil
	}
	path, err := exec.LookPath("clang")
	for version := newestClang; err != nil && version >= oldestClang; version-- {
		path, err = exec.LookPath(fmt.Sprint("clang-", version))
	}
	if err != nil {
		return "", fmt.Errorf("the host device needs clang %d or later, and none is on the PATH: install it with %s, "+
			"or set SPV2METAL_CLANG to its path", oldestClang, installCommand())
	}
	return path, nil
}

func installCommand() string {
	switch runtime.GOOS {
	case "darwin":
		return "`xcode-select --install`"
	case "windows":
		return "`winget install LLVM.LLVM`"
	}
	return "`sudo apt install clang` or `sudo dnf install clang`"
}

// Compile runs clang on source as MSL of the dialect, with <metal_stdlib> precompiled. The arguments say what to make.
func (c *Compiler) Compile(ctx context.Context, dialect Dialect, source string, args ...string) error {
	flags := append(dialect.flags(), "-I", c.Include())
	header, err := c.precompiled(ctx, dialect, flags)
	if err != nil {
		return err
	}
	// The cache's name already covers the headers and the compiler, and validation would reread them all.
	flags = append(flags, "-Xclang", "-fno-validate-pch", "-Xclang", "-include-pch", "-Xclang", header)
	flags = append(flags, "-x", "clcpp", "-", "-x", "none")
	return c.Run(ctx, source, append(flags, args...)...)
}

func (c *Compiler) precompiled(ctx context.Context, dialect Dialect, flags []string) (string, error) {
	return c.Cached(ctx, dialect.String()+".pch", func(path string) error {
		// The driver has no header mode for OpenCL, so the action is chosen behind it.
		args := append([]string{
			"-fsyntax-only", "-Xclang", "-emit-pch", "-Xclang", "-o", "-Xclang", path, "-Xclang", "-fno-pch-timestamp",
			"-Xclang", "-fpch-instantiate-templates", "-x", "clcpp", c.Include() + "/metal_stdlib",
		}, flags...)
		err := c.Run(ctx, "", args...)
		if rejected, ok := errors.AsType[*Error](err); ok { // not the fault of the user's source
			return fmt.Errorf("%s cannot compile the Metal headers, which need clang %d or later:\n%s",
				c.path, oldestClang, rejected.Output)
		}
		return err
	})
}

// Run runs clang with only the given arguments. If clang reports a failure, the error is an *Error.
func (c *Compiler) Run(ctx context.Context, stdin string, args ...string) error {
	var output bytes.Buffer
	cmd := child.Command(ctx, c.path, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &output, &output
	// Clang takes a full disk for a crash. Naming the frames of its stack would leave temporary files.
	cmd.Env = append(cmd.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1")
	err := cmd.Run()
	report, _, crashed := strings.Cut(output.String(), "PLEASE submit a bug report")
	report = strings.TrimSpace(report)
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case exited && exit.ExitCode() == 1 && report != "" && !crashed:
		return &Error{Output: report}
	}
	return fmt.Errorf("running %s: %w\n%s", c.path, err, report)
}

// selectedToolchain identifies the compiler behind Apple's /usr/bin/clang, which stays the same when Xcode changes.
func (c *Compiler) selectedToolchain() string {
	if runtime.GOOS != "darwin" {
		return ""
	}
	version, _ := exec.CommandContext(context.Background(), c.path, "--version").Output() // a failure shows on first use
	return string(version)
}
