package amber_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/spv2metal/spv2metal/internal/amber"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// runner runs one dispatch somewhere.
type runner func(t *testing.T, binary []byte, run amber.Run) error

func onInterpreter(t *testing.T, binary []byte, run amber.Run) error {
	program, err := interp.Prepare(spvtest.Parse(t, binary), interp.Options{Spec: run.Spec})
	if err != nil {
		return err
	}
	_, err = program.Dispatch(t.Context(), interp.Dispatch{Groups: run.Groups, Resources: run.Resources})
	return err
}

func TestInterpreter(t *testing.T) { runScripts(t, "testdata", onInterpreter) }

// runScripts runs our scripts in a folder and, if SPV2METAL_CTS names their folder, those of Vulkan's conformance tests.
func runScripts(t *testing.T, own string, on runner) {
	t.Helper()
	for _, path := range spvtest.Files(t, own, ".amber") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if err := execute(t, load(t, path), t.TempDir(), on); err != nil {
				t.Error(err)
			}
		})
	}
	t.Run("cts", func(t *testing.T) {
		folder, cache := spvtest.Corpus(t, "SPV2METAL_CTS"), cacheFolder(t)
		var counts tally
		t.Cleanup(func() { counts.log(t) })
		for _, path := range spvtest.Files(t, folder, ".amber") {
			if filepath.Base(path) == "template.amber" {
				continue // it has blanks to fill in, and generates its neighbours
			}
			name, _ := filepath.Rel(folder, path)
			t.Run(strings.ReplaceAll(strings.TrimSuffix(name, ".amber"), string(filepath.Separator), "."), func(t *testing.T) {
				t.Parallel()
				script := load(t, path)
				outcome := "failed"
				defer func() { counts.add(groupOf(script) + " " + outcome) }()
				outcome = judge(t, script, execute(t, script, cache, on))
			})
		}
	})
}

const multisampled = "multisampled storage images:"

// faulty lists the scripts that the specification does not let an implementation be held to.
var faulty = map[string]string{
	"uint_umulextended":   "it indexes a vector of 4 with up to 14; the suite itself never runs it",
	"storage_image_r64i":  "its atomics leave 0xcc in the top byte, and it expects 0x0a",
	"storage_image_r64ui": "its atomics leave 0xcc in the top byte, and it expects 0x0a",
}

func groupOf(script *amber.Script) string {
	switch {
	case slices.Contains(script.Features, "shaderStorageImageMultisample"):
		return multisampled
	case slices.Contains(script.Features, "shaderFloat64"):
		return "doubles:"
	}
	return "others:"
}

// judge accepts a refusal only for what Metal lacks, and only if it names that.
func judge(t *testing.T, script *amber.Script, err error) string {
	t.Helper()
	_, refused := errors.AsType[*msl.UnsupportedError](err)
	needsDenormals := slices.ContainsFunc(script.Features, func(name string) bool { return strings.Contains(name, "DenormPreserve") })
	switch {
	case err == nil:
		return "passed"
	case errors.Is(err, errors.ErrUnsupported) && !refused:
		return "beyond the runner"
	case refused && groupOf(script) == multisampled && strings.Contains(err.Error(), "multisampl"),
		refused && needsDenormals && strings.Contains(err.Error(), spirv.ExecutionModeDenormPreserve.String()):
		return "refused by name"
	}
	if reason, known := faulty[strings.TrimPrefix(filepath.Ext(t.Name()), ".")]; known && !refused {
		t.Logf("%v; the script is at fault: %s", err, reason)
		return "failed by the script's fault"
	}
	t.Error(err)
	return "failed"
}

func load(t *testing.T, path string) *amber.Script {
	t.Helper()
	script, err := amber.Parse(string(spvtest.Read(t, path)), os.DirFS(filepath.Dir(path)))
	if err != nil {
		t.Fatal(err)
	}
	return script
}

func execute(t *testing.T, script *amber.Script, cache string, on runner) error {
	t.Helper()
	return script.Execute(func(run amber.Run) error {
		binary, err := run.Shader.Compile(t.Context(), cache)
		if err != nil {
			return err
		}
		return on(t, binary, run)
	})
}

func cacheFolder(t *testing.T) string {
	t.Helper()
	root, err := os.UserCacheDir()
	folder := filepath.Join(root, "spv2metal-amber")
	if err != nil || os.MkdirAll(folder, 0o750) != nil {
		return t.TempDir()
	}
	return folder
}

type tally struct {
	mutex  sync.Mutex
	counts map[string]int
}

func (c *tally) add(outcome string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.counts == nil {
		c.counts = map[string]int{}
	}
	c.counts[outcome]++
}

func (c *tally) log(t *testing.T) {
	for _, outcome := range slices.Sorted(maps.Keys(c.counts)) {
		t.Logf("tally: %s %d", outcome, c.counts[outcome])
	}
}
