package spirv_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv"
)

// parseAndRead requires either a *spirv.Error or a module that keeps its promises.
func parseAndRead(t *testing.T, data []byte) (accepted bool) {
	t.Helper()
	module, err := spirv.Parse(data)
	if err != nil {
		if !errors.As(err, new(*spirv.Error)) {
			t.Fatalf("the error %v is a %[1]T", err)
		}
		return false
	}
	for i := range module.Insts {
		inst := &module.Insts[i]
		module.Line(uint32(i))
		module.Name(inst.Result)
		module.Literal(inst.Result)
		module.SpecDefault(inst.Result)
		for j, id := range module.Args(inst) {
			if inst.IsValue(j) && (module.Def(id).Result != id || module.Def(id).Type != module.Type(id).ID) {
				t.Fatalf("operand %d of %v at word %d is no value", j, inst.Op, module.Offset(inst))
			}
		}
	}
	return true
}

func TestMutationsNeverPanic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	accepted, refused := 0, 0
	for _, path := range spvtest.Shaders(t) {
		original := spvtest.Read(t, path)
		for range 1000 {
			if parseAndRead(t, spvtest.Mutate(random, original)) {
				accepted++
			} else {
				refused++
			}
		}
	}
	if accepted < refused/50 || refused < accepted {
		t.Errorf("%d mutants were accepted and %d refused; the test needs plenty of both", accepted, refused)
	}
}

func FuzzParse(f *testing.F) {
	for _, path := range spvtest.Shaders(f) {
		f.Add(spvtest.Read(f, path))
	}
	f.Fuzz(func(t *testing.T, data []byte) { parseAndRead(t, data) })
}
