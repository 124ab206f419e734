// Package metallib compiles translated shaders into a Metal library with Apple's compiler, through xcrun.
package metallib

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/spv2metal/spv2metal/internal/child"
	"github.com/spv2metal/spv2metal/msl"
)

var errNoCompiler = errors.New("a .metallib needs Apple's Metal compiler, and xcrun is not on the PATH: " +
	"install Xcode on a Mac, or write .metal files and compile them there")

// Source is one translated shader.
type Source struct {
	Name   string // for messages
	Result *msl.Result
}

// Available returns an error that says what to install, unless xcrun can be found.
func Available() error {
	if _, err := exec.LookPath("xcrun"); err != nil {
		return errNoCompiler
	}
	return nil
}

// Flags returns the arguments with which Apple's compiler keeps the shader's meaning.
func Flags(result *msl.Result) []string {
	standard := "-std="
	if result.Version < msl.Version30 {
		standard += forPlatform(result.Platform, "macos-", "ios-")
	}
	flags := []string{standard + "metal" + result.Version.String()}
	switch {
	case result.MathMode == msl.MathFast:
		flags = append(flags, "-ffast-math")
	case result.MathMode == msl.MathRelaxed && result.Version >= msl.Version40:
		flags = append(flags, "-fmetal-math-mode=relaxed", "-fmetal-math-fp32-functions=precise")
	default: // older versions also run on GPUs that have nothing between fast and safe
		flags = append(flags, "-fno-fast-math")
	}
	if result.PreserveInvariance {
		flags = append(flags, "-fpreserve-invariance")
	}
	if result.Logging {
		flags = append(flags, "-fmetal-enable-logging")
	}
	return flags
}

func forPlatform(platform msl.Platform, macOS, iOS string) string {
	if platform == msl.IOS {
		return iOS
	}
	return macOS
}

// Build compiles each source with its own flags and links them. The sources must be for one platform, and their
// functions must have different names.
func Build(ctx context.Context, sources ...Source) ([]byte, error) {
	if err := errors.Join(checkLinkable(sources), Available()); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "spv2metal-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	tools := toolchain{folder, forPlatform(sources[0].Result.Platform, "macosx", "iphoneos")}

	// Files are numbered so that no name of the user's can be taken for a flag.
	objects := make([]string, len(sources))
	errs := make([]error, len(sources))
	var compilers errgroup.Group
	compilers.SetLimit(runtime.GOMAXPROCS(0))
	for i, source := range sources {
		objects[i] = strconv.Itoa(i) + ".air"
		compilers.Go(func() error {
			errs[i] = tools.compile(ctx, source, objects[i])
			return errs[i]
		})
	}
	if compilers.Wait() != nil {
		return nil, errors.Join(errs...)
	}
	const library = "default.metallib"
	if err := tools.run(ctx, "metallib", append(objects, "-o", library)); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(folder, library))
}

func checkLinkable(sources []Source) error {
	if len(sources) == 0 {
		return errors.New("a library needs at least one shader")
	}
	definedIn := map[string]string{}
	for _, source := range sources {
		if source.Result.Platform != sources[0].Result.Platform {
			return fmt.Errorf("%s and %s are translated for different platforms", sources[0].Name, source.Name)
		}
		for _, entry := range source.Result.EntryPoints {
			if other, taken := definedIn[entry.Function]; taken {
				return fmt.Errorf("%s and %s both define the function %s: rename one", other, source.Name, entry.Function)
			}
			definedIn[entry.Function] = source.Name
		}
	}
	return nil
}

// toolchain runs the tools of one SDK inside a folder, so that its random name stays out of the library.
type toolchain struct{ folder, sdk string }

func (t toolchain) compile(ctx context.Context, source Source, object string) error {
	file := strings.TrimSuffix(object, ".air") + ".metal"
	err := os.WriteFile(filepath.Join(t.folder, file), []byte(source.Result.Source), 0o666)
	if err == nil {
		err = t.run(ctx, "metal", append(Flags(source.Result), "-c", file, "-o", object))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", source.Name, err)
	}
	return nil
}

func (t toolchain) run(ctx context.Context, tool string, args []string) error {
	command := child.Command(ctx, "xcrun", append([]string{"-sdk", t.sdk, tool}, args...)...)
	command.Dir = t.folder
	command.Env = append(command.Environ(), "TMPDIR="+t.folder) // so that an interrupted tool leaves nothing
	output, err := command.CombinedOutput()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case bytes.Contains(output, []byte("unable to find utility")):
		return fmt.Errorf("xcrun has no %s tool: install Xcode, not only its command line tools, and choose it with "+
			"xcode-select", tool)
	}
	return fmt.Errorf("xcrun %s: %w\n%s", tool, err, bytes.TrimSpace(output))
}
