package gosource_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/msl/gosource"
	"github.com/spv2metal/spv2metal/spirv"
)

func ExampleGenerate() {
	data, err := os.ReadFile("../../examples/shaders/sprite.vert.spv")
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

	file, err := gosource.Generate("shaders", gosource.Shader{Name: "sprite", Module: module, Result: result})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(file[strings.Index(string(file), "type SpriteCamera"):]))
	// Output:
	// type SpriteCamera struct {
	// 	Transform [4][4]float32 // offset 0, by columns
	// 	Tint      [3]float32    // offset 64
	// 	_         [4]byte
	// }
}
