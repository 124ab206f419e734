package layout_test

import (
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

func TestNamesAndValues(t *testing.T) {
	module := spvtest.Parse(t, spvtest.Compile(t, "comp", `#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(constant_id = 0) const int COUNT = 1;
struct Item { i16vec2 cell; float16_t weight; };
layout(set = 1, binding = 2, row_major) buffer Scene { mat2 turn; Item items[]; } scene[COUNT];
void main() { scene[0].items[0].weight = float16_t(scene[0].turn[0][1]); }`))
	program, err := interp.Prepare(module, interp.Options{Spec: map[uint32]uint64{0: 3}})
	if err != nil {
		t.Fatal(err)
	}
	variables, err := layout.Variables(module, program)
	if err != nil || len(variables) != 1 {
		t.Fatalf("got %v, %v", variables, err)
	}
	v := variables[0]
	if offset, stride := v.Root.Tail(); v.Count != 3 || v.Binding != (interp.Binding{Set: 1, Binding: 2}) || !v.Written || offset != 16 || stride != 8 {
		t.Errorf("got %+v, with elements of %d bytes from %d", v, stride, offset)
	}
	for offset, want := range map[int]string{4: ".turn[1].x", 9: ".turn[0].y", 26: ".items[1].cell.y", 29: ".items[1].weight", 30: ""} {
		if got, _, _ := v.Root.Find(offset); got != want {
			t.Errorf("byte %d is in %q, want %q", offset, got, want)
		}
	}

	data := make([]byte, 29) // the second weight does not fit
	layout.Write(data[4:], 4, 0x3fc00000)
	layout.Write(data[16:], 6, 0xb400_0007_fffe)
	want := []string{".turn[0] = (0, 0)", ".turn[1] = (1.5, 0)", ".items[0].cell = (-2, 7)", ".items[0].weight = -0.25", ".items[1].cell = (0, 0)"}
	if got := slices.Collect(v.Root.Lines(data)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := v.Qualify(2, ".turn"); got != "scene[2].turn" {
		t.Errorf("got %q", got)
	}
}
