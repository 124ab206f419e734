// Package amber reads and runs the compute subset of AmberScript, in which Vulkan's conformance tests state their
// shaders, inputs and expected results. It is for tests only.
package amber

import "github.com/spv2metal/spv2metal/spirv/interp"

// Script is a parsed test. Running it changes its buffers, so it runs once.
type Script struct {
	// Features are the names after DEVICE_FEATURE and DEVICE_PROPERTY.
	Features []string
	steps    []step
}

// step is a RUN or an EXPECT.
type step struct {
	line   int
	run    *Run
	expect func() error
}

// Shader is the text of a compute shader.
type Shader struct {
	Assembly bool   // otherwise GLSL
	Target   string // such as "spv1.3"; empty if the script does not say
	Source   string
}

// buffer is a BUFFER or an IMAGE.
type buffer struct {
	data    []byte
	element element
	views   map[int]*interp.Buffer // by dynamic offset
	// image is nil for a plain buffer, and otherwise shares data.
	image *interp.Image
}

// Pipeline is a shader with its resources.
type Pipeline struct {
	Shader    *Shader
	Spec      map[uint32]uint64
	Resources interp.Resources
}

// Run is one dispatch.
type Run struct {
	*Pipeline
	Groups [3]uint32
}
