package msl_test

import (
	"fmt"
	"log"
	"os"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

func ExampleTranslate() {
	data, err := os.ReadFile("../testdata/shaders/reduce_sum.spv")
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
	entry := result.EntryPoints[0]
	fmt.Println(entry.Function, "runs", entry.Threadgroup[0].Size, "threads a group")
	for _, resource := range entry.Resources {
		fmt.Println(resource.Kind, "at buffer", resource.Buffer)
	}
	// Output:
	// main0 runs 256 threads a group
	// storage-buffer at buffer 0
	// storage-buffer at buffer 1
	// push-constants at buffer 2
}
