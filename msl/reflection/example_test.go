package reflection_test

import (
	"fmt"
	"log"
	"os"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/msl/reflection"
	"github.com/spv2metal/spv2metal/spirv"
)

func ExampleDescribe() {
	data, err := os.ReadFile("../../examples/shaders/sprite.frag.spv")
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

	document := reflection.Describe(module, result)
	atlas := document.Textures[0]
	fmt.Printf("%s reads %s %s from texture(%d)\n",
		document.EntryPoints[0].Metal.Function, atlas.Type, atlas.Name, *atlas.Metal.Texture)
	// Output: main0 reads sampler2D atlas from texture(0)
}
