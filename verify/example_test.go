package verify_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/spv2metal/spv2metal/metal/devices"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/verify"
)

func ExampleShader() {
	data, err := os.ReadFile("../testdata/shaders/reduce_sum.spv")
	if err != nil {
		log.Fatal(err)
	}
	module, err := spirv.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	device, err := devices.Open(devices.Auto)
	if err != nil {
		log.Fatal(err)
	}
	defer device.Close()

	reports, err := verify.Shader(context.Background(), device, module, verify.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, report := range reports {
		fmt.Printf("%s: %s, %d%% of blocks ran\n", report.Entry, report.Verdict, report.Blocks.Percent())
	}
	// Output: main: pass, 100% of blocks ran
}
