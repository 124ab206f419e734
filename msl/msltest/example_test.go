package msltest_test

import (
	"testing"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/msl/msltest"
)

func ExampleGolden() {
	// The body of a test. "go test -update" writes a .metal file beside each shader.
	_ = func(t *testing.T) {
		msltest.Golden(t, "shaders/*.spv", msl.Options{MaxVersion: msl.Version24})
	}
}
