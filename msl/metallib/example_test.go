package metallib_test

import (
	"fmt"
	"log"
	"os"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/msl/metallib"
	"github.com/spv2metal/spv2metal/spirv"
)

func ExampleFlags() {
	data, err := os.ReadFile("../../examples/shaders/scale.comp.spv")
	if err != nil {
		log.Fatal(err)
	}
	module, err := spirv.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	result, err := msl.Translate(module, msl.Options{})
	if err != nil {
		log.Fatal(err)
	}

	fmt.Println(metallib.Flags(result))
	// Output: [-std=macos-metal1.2 -ffast-math]
}
