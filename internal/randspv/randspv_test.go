package randspv

import (
	"bytes"
	"flag"
	"fmt"
	"os/exec"
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
)

var (
	firstSeed    = flag.Uint64("seed", 80, "the seed of the first random program")
	programCount = flag.Int("programs", 40, "how many random programs to run")
)

// programsPerModule keeps the workgroup variables of a module within Metal's 32 KiB.
const programsPerModule = 100

// recipes covers the seeds that the flags ask for. A seed always gives the same program.
func recipes() (all []Recipe) {
	end := *firstSeed + uint64(*programCount)
	for first := *firstSeed; first < end; {
		next := min(end, (first/programsPerModule+1)*programsPerModule)
		all = append(all, Recipe{First: first, Count: int(next - first), VariablePointers: first/programsPerModule%3 == 1})
		first = next
	}
	return all
}

func validate(tb testing.TB, binary []byte) error {
	command := exec.CommandContext(tb.Context(), spvtest.Tool(tb, "spirv-val"), "--target-env", "vulkan1.2", "--scalar-block-layout", "-")
	command.Stdin = bytes.NewReader(binary)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

func TestModulesAreValid(t *testing.T) {
	for _, recipe := range recipes() {
		binary := recipe.Generate().Binary
		if err := validate(t, binary); err != nil {
			t.Errorf("%+v: %v", recipe, err)
		}
		spvtest.Parse(t, binary)
	}
}

func TestRecipeDecidesModule(t *testing.T) {
	recipe := Recipe{First: 7, Count: 3}
	first := recipe.Generate().Binary
	if !bytes.Equal(first, recipe.Generate().Binary) {
		t.Error("one recipe gave two modules")
	}
	recipe.First++
	if bytes.Equal(first, recipe.Generate().Binary) {
		t.Error("other seeds gave the same module")
	}
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	recipe := Recipe{Count: 8}
	whole := recipe.Generate()
	keys := whole.keysAt(2)
	culprit := part{keys[len(keys)/2], 2}
	shrunk := recipe.Shrink(func(m *Module) bool { return slices.Contains(m.parts, culprit) })
	if len(shrunk.keysAt(1)) != 1 || !slices.Contains(shrunk.parts, culprit) || len(shrunk.parts) > 4 {
		t.Errorf("%d parts shrank to %v, want little more than %v and its program", len(whole.parts), shrunk.parts, culprit)
	}
}
