//go:build linux && (amd64 || arm64)

package apple

import (
	"runtime"
	"strings"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/spv2metal/spv2metal/metal"
)

// The other tests prove something only if the stand-in notices the mistakes that a binding can make.
func TestStandInCatchesFaults(t *testing.T) {
	dispatch := func(s *scope, gpu object, sizes ...any) {
		encoder := s.send(s.send(s.create(gpu, "newCommandQueue"), "commandBuffer"), "computeCommandEncoderWithDescriptor:", 0)
		s.send(encoder, "dispatchThreadgroups:threadsPerThreadgroup:", sizes...)
	}
	tests := []struct {
		name      string
		amd64Only bool
		plant     func(s *scope, gpu object)
		want      string
	}{
		{"misspelt selector", false, func(s *scope, gpu object) { s.send(gpu, "newComandQueue") }, "unrecognized selector"},
		{"size by pointer", true, func(s *scope, gpu object) { dispatch(s, gpu, new(metal.Size1D(4)), new(metal.Size1D(8))) }, "dispatch 0x0x0"},
		{"size flattened", true, func(s *scope, gpu object) { dispatch(s, gpu, 4, 1, 1, 8, 1, 1) }, "dispatch 1x1x0"},
		{"missing stret", true, func(s *scope, gpu object) {
			var send sender[metal.Size]
			purego.RegisterLibFunc(&send, s.metal, "objc_msgSend")
			send(gpu, s.selector("maxThreadsPerThreadgroup"))
		}, "objc_msgSend_stret"},
		{"over-release", false, func(s *scope, gpu object) { s.create(gpu, "name") }, "dead NSString"},
		{"unlocked thread", false, func(s *scope, gpu object) {
			moved := make(chan object)
			go func() { moved <- s.send(gpu, "name") }()
			<-moved
		}, "without a pool"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if test.amd64Only && runtime.GOARCH != "amd64" {
				t.Skip("the mistake is one of amd64's calling convention")
			}
			withDevice(t, test.plant)
			if seen := standIn.faults() + standIn.trace(); standIn.faults() == "" || !strings.Contains(seen, test.want) {
				t.Errorf("the stand-in saw %q, want a fault and %q", seen, test.want)
			}
		})
	}
	t.Run("leak", func(t *testing.T) {
		before := standIn.live()
		withDevice(t, func(s *scope, gpu object) { s.send(gpu, "newCommandQueue") })
		if leaked := standIn.live() - before; leaked != 1 {
			t.Errorf("the stand-in counts %d leaked objects, want 1", leaked)
		}
	})
}

func withDevice(t *testing.T, use func(s *scope, gpu object)) {
	t.Helper()
	configure(nil)
	loaded, err := loadFrameworks(standIn.paths)
	check(t, err)
	s := loaded.enter()
	defer s.leave()
	use(s, s.own(s.defaultDevice()))
}
