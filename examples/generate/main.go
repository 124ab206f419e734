// This program prints what a Metal host would bind for one kernel. Run go generate first.
package main

import (
	"fmt"
	"unsafe"
)

//go:generate spv2metal ../shaders -o shaders.go

func main() {
	settings := ScaleCompSettings{Count: 1024, Gain: 0.5}
	fmt.Printf("compile %d bytes of MSL and take %s\n", len(ScaleCompSource), ScaleCompFunction)
	fmt.Printf("bind the samples at buffer(%d)\n", ScaleCompSamplesBuffer)
	fmt.Printf("set %d bytes at buffer(%d)\n", unsafe.Sizeof(settings), ScaleCompPushConstantsBuffer)
	fmt.Printf("dispatch %d threadgroups\n", settings.Count/ScaleCompThreadgroupWidth)
}
