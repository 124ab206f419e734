package interp_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// The shader takes atomic minima and maxima of eight integers, and then two totals that depend on the order of atomics.
func Example() {
	data, err := os.ReadFile("../../testdata/shaders/atomics.spv")
	if err != nil {
		log.Fatal(err)
	}
	module, err := spirv.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	program, err := interp.Prepare(module, interp.Options{})
	if err != nil {
		log.Fatal(err)
	}

	in, out := &interp.Buffer{Data: make([]byte, 32)}, &interp.Buffer{Data: make([]byte, 48)}
	in.Data[8] = 42
	result, err := program.Dispatch(context.Background(), interp.Dispatch{
		Groups:    [3]uint32{1, 1, 1},
		Resources: interp.Resources{Buffers: map[interp.Binding]*interp.Buffer{{Binding: 0}: in, {Binding: 1}: out}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, scalar := range result.Buffers[out].Scalars[:4] {
		fmt.Printf("offset %d: %v, open: %v\n", scalar.Offset, scalar.Value(), scalar.Open())
	}
	// Output:
	// offset 0: 0, open: false
	// offset 4: 42, open: false
	// offset 8: 42, open: false
	// offset 12: 1, open: true
}
