//go:build linux && (amd64 || arm64)

package apple

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"sync"
	"testing"
	"time"

	"github.com/spv2metal/spv2metal/metal"
)

func TestDispatch(t *testing.T) {
	numbers := &metal.Buffer{Data: []byte{1, 0, 0, 0, 2, 0, 0, 0}}
	bindings := metal.Bindings{Buffers: map[uint32]*metal.Buffer{0: numbers, 1: numbers, 2: {}}}
	pipeline := specialize(t, openDevice(t, nil), "add")
	for _, groups := range []metal.Size{metal.Size3D(2, 3, 4), metal.Size2D(5, 0)} {
		_, err := pipeline.Dispatch(t.Context(), metal.Dispatch{Threadgroups: groups, ThreadsPerThreadgroup: metal.Size3D(5, 6, 7), Bindings: bindings})
		check(t, err)
	}
	wantTrace(t, "dispatch 2x3x4 of 5x6x7")
	if want := []byte{8, 0, 0, 0, 9, 0, 0, 0}; !bytes.Equal(numbers.Data, want) {
		t.Errorf("got %v, want %v", numbers.Data, want)
	}
}

func TestDispatchFromManyGoroutines(t *testing.T) {
	pipeline := specialize(t, openDevice(t, nil), "add")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			number := &metal.Buffer{Data: make([]byte, 4)}
			for range 20 {
				if _, err := pipeline.Dispatch(t.Context(), oneThread(bindBuffer(number))); err != nil {
					t.Error(err)
				}
			}
			if number.Data[0] != 140 {
				t.Errorf("got %d, want 140", number.Data[0])
			}
		})
	}
	group.Wait()
}

func TestReferences(t *testing.T) {
	picture := newTexture(metal.Texture2D, metal.FormatR8Uint, metal.Size2D(2, 1), 1, 1, 1)
	inner := &metal.Buffer{Data: bytes.Repeat([]byte{9}, 24)}
	outer := &metal.Buffer{Data: bytes.Repeat([]byte{9}, 24)}
	outer.References = []metal.Reference{{Offset: 8, Buffer: inner}, {Offset: 16, Sampler: &metal.Sampler{}}}
	inner.References = []metal.Reference{{Offset: 8, Texture: picture}, {Offset: 16, Buffer: outer}}
	_, err := specialize(t, openDevice(t, nil), "follow").Dispatch(t.Context(), oneThread(bindBuffer(outer)))
	check(t, err)
	wantTrace(t, "followed to a Sampler")
	nines := bytes.Repeat([]byte{9}, 23)
	if !bytes.Equal(outer.Data, append([]byte{1}, nines...)) || !bytes.Equal(inner.Data, append([]byte{2}, nines...)) ||
		!bytes.Equal(picture.Data, []byte{1, 2}) {
		t.Errorf("got %v, %v and %v", outer.Data, inner.Data, picture.Data)
	}
}

func TestDispatchErrors(t *testing.T) {
	number := &metal.Buffer{Data: make([]byte, 8)}
	flat := map[uint32]*metal.Texture{1: newTexture(metal.Texture2D, metal.FormatR8Unorm, metal.Size2D(1, 1), 1, 1, 1)}
	solid := map[uint32]*metal.Texture{1: newTexture(metal.Texture3D, metal.FormatR8Unorm, metal.Size2D(1, 1), 1, 1, 1)}
	tests := []struct {
		want, function string
		mac            settings
		dispatch       metal.Dispatch
	}{
		{"shade is not a kernel", "shade", nil, oneThread(metal.Bindings{})},
		{"GPU Address Fault", "crash", nil, oneThread(metal.Bindings{})},
		{"512 threads, and add on Apple Stand-in allows 256", "add", nil, metal.Dispatch{ThreadsPerThreadgroup: metal.Size1D(512)}},
		{"nothing is bound to buffer(0), numbers", "add", nil, oneThread(metal.Bindings{})},
		{"nothing is bound to texture(1)", "show", nil, oneThread(metal.Bindings{})},
		{"nothing is bound to sampler(2)", "show", nil, oneThread(metal.Bindings{Textures: flat})},
		{"must be a 2D texture, not a 3D one", "show", nil, oneThread(metal.Bindings{Textures: solid})},
		{"threadgroup(0), tile", "scratch", nil, oneThread(metal.Bindings{})},
		{"more samplers", "crash", nil, oneThread(metal.Bindings{Samplers: map[uint32]*metal.Sampler{0: {}, 1: {}, 2: {}, 3: {}, 4: {}}})},
		{"more than the 1048576", "add", nil, oneThread(bindBuffer(&metal.Buffer{Data: make([]byte, 1<<20+1)}))},
		{"no room", "add", settings{"full": 1}, oneThread(bindBuffer(number))},
		{"tier 2", "add", settings{"tier1": 1}, oneThread(bindBuffer(&metal.Buffer{Data: number.Data, References: []metal.Reference{{Buffer: number}}}))},
	}
	for _, test := range tests {
		t.Run(test.want, func(t *testing.T) {
			_, err := specialize(t, openDevice(t, test.mac), test.function).Dispatch(t.Context(), test.dispatch)
			wantError(t, err, test.want)
		})
	}
}

func TestDispatchEndsWithItsContext(t *testing.T) {
	pipeline := specialize(t, openDevice(t, nil), "spin")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err := pipeline.Dispatch(ctx, oneThread(bindBuffer(&metal.Buffer{})))
	standIn.set("finish", 1)
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the deadline", err)
	}
}

func TestCounters(t *testing.T) {
	const quarter = 250 * time.Millisecond
	tests := map[string]struct {
		mac  settings
		want metal.Counters
	}{
		"stage boundary": {nil, metal.Counters{GPUTime: quarter, Values: map[metal.Counter]uint64{"timestamp": 120}}},
		"dispatch boundary": {settings{"discrete": 1}, metal.Counters{GPUTime: quarter, Values: map[metal.Counter]uint64{
			"timestamp": 120, "totalCycles": 36, "computeKernelInvocations": 12, "vertexInvocations": 0,
		}}},
		"samples of zero":  {settings{"discrete": 1, "zeroSamples": 1}, metal.Counters{GPUTime: quarter}},
		"no sample buffer": {settings{"noSampleBuffers": 1}, metal.Counters{GPUTime: quarter}},
		"nothing":          {settings{"noCounters": 1}, metal.Counters{}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			dispatch := metal.Dispatch{Threadgroups: metal.Size1D(3), ThreadsPerThreadgroup: metal.Size1D(4), Bindings: bindBuffer(&metal.Buffer{})}
			got, err := specialize(t, openDevice(t, test.mac), "add").Dispatch(t.Context(), dispatch)
			check(t, err)
			if got.GPUTime != test.want.GPUTime || !maps.Equal(got.Values, test.want.Values) {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
		})
	}
}
