package amber

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Compile returns the shader's SPIR-V, from glslang or spirv-as on the PATH. The folder cache keeps it for later runs.
func (s *Shader) Compile(ctx context.Context, cache string) ([]byte, error) {
	target := cmp.Or(s.Target, "spv1.0")
	tool, flags := "glslang", []string{"-V", "-S", "comp", "--target-env", strings.Replace(target, "spv", "spirv", 1)}
	if s.Assembly {
		tool, flags = "spirv-as", []string{"--target-env", target}
	}
	cached := filepath.Join(cache, fmt.Sprintf("%x.spv", sha256.Sum256(fmt.Append(nil, tool, flags, s.Source))))
	if binary, err := os.ReadFile(cached); err == nil {
		return binary, nil
	}

	folder, err := os.MkdirTemp(cache, "build")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if err := os.WriteFile(filepath.Join(folder, "in"), []byte(s.Source), 0o600); err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, tool, append(flags, "in", "-o", "out")...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", tool, err, output)
	}
	if err := os.Rename(filepath.Join(folder, "out"), cached); err != nil {
		return nil, err
	}
	return os.ReadFile(cached)
}
