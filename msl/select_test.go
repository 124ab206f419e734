package msl_test

import (
	"encoding/binary"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
)

func TestSelectBetweenConstantAndComputedComposites(t *testing.T) {
	const source = `#version 450
struct Pair { uint first, second; };
layout(binding = 0) buffer Data { uint data[2]; };
void main() {
	Pair pair = Pair(data[0], 7);
	mat2 matrix = mat2(data[1]);
	bool small = data[0] < 10;
	data[0] = (small ? pair : Pair(1, 2)).second;
	data[1] = uint((small ? mat2(3) : matrix)[1][1]);
}`
	// From SPIR-V 1.4 on, glslang selects between whole composites.
	module := spvtest.Parse(t, spvtest.Compile(t, "comp", source, "--target-env", "vulkan1.2"))
	data := make([]byte, 8)
	if _, err := buildKernel(t, module, nil).Dispatch(t.Context(), oneGroup(data)); err != nil {
		t.Fatal(err)
	}
	if first, second := binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[4:]); first != 7 || second != 3 {
		t.Errorf("got %d and %d, want 7 and 3", first, second)
	}
}
