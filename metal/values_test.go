package metal

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/msl"
)

var limits = Info{
	Name: "Test GPU", Compute: true, MaxThreadgroup: Size3D(1024, 1024, 64), MaxThreads: 1024,
	ThreadgroupMemory: 32768, MaxVersion: msl.Version30,
}

// wantError wants nil if part is empty.
func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if (err == nil) != (part == "") || err != nil && !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want %q", err, part)
	}
}

func TestSize(t *testing.T) {
	for size, want := range map[Size]int{
		Size1D(5): 5, Size2D(5, 3): 15, Size3D(5, 3, 2): 30, {}: 0, Size2D(-2, -2): 0,
		Size3D(1<<30, 1<<30, 1<<30): math.MaxInt, Size2D(math.MaxInt, 2): math.MaxInt,
	} {
		if got := size.Count(); got != want {
			t.Errorf("%v has %d elements, want %d", size, got, want)
		}
	}
	if got := Size2D(8, 4).String(); got != "8x4x1" {
		t.Errorf("got %q", got)
	}
}

func TestFits(t *testing.T) {
	for want, change := range map[string]func(*Info, *msl.Result, *msl.EntryPoint){
		"":                   func(*Info, *msl.Result, *msl.EntryPoint) {},
		"needs MSL 3.1":      func(_ *Info, r *msl.Result, _ *msl.EntryPoint) { r.Version = msl.Version31 },
		"cannot run compute": func(i *Info, _ *msl.Result, _ *msl.EntryPoint) { i.Compute = false },
		"has 1025 threads":   func(_ *Info, _ *msl.Result, e *msl.EntryPoint) { e.Threadgroup[0].Size = 1025 },
		"1x1x65 is larger":   func(_ *Info, _ *msl.Result, e *msl.EntryPoint) { e.Threadgroup[2].Size = 65 },
		"no threads":         func(_ *Info, _ *msl.Result, e *msl.EntryPoint) { e.Threadgroup[1].Size = 0 },
		"needs 32769 bytes":  func(_ *Info, _ *msl.Result, e *msl.EntryPoint) { e.ThreadgroupMemory++ },
		"15 constant buffers": func(i *Info, _ *msl.Result, e *msl.EntryPoint) {
			i.ConstantBuffers, e.Resources = 14, []msl.Resource{
				{Kind: msl.UniformBuffer, Count: 14, Used: true, InArgumentBuffer: msl.NoSlot},
				{Kind: msl.UniformBuffer, Count: 1, Used: true, InArgumentBuffer: 0},
				{Kind: msl.PushConstants, Count: 1, Used: true, InArgumentBuffer: msl.NoSlot},
			}
		},
		"set 3 needs tier 2": func(i *Info, _ *msl.Result, e *msl.EntryPoint) {
			i.ArgumentBuffers, e.ArgumentBuffers = msl.ArgumentBuffersTier1, []msl.ArgumentBuffer{{Set: 3, Tier: msl.ArgumentBuffersTier2}}
		},
	} {
		info, result := limits, msl.Result{Version: msl.Version30}
		entry := msl.EntryPoint{Stage: msl.Compute, Threadgroup: [3]msl.Dimension{{Size: 1}, {Size: 1}, {Size: 1}}, ThreadgroupMemory: 32768}
		change(&info, &result, &entry)
		wantError(t, info.Fits(&result, &entry), want)
	}
	wantError(t, limits.Fits(&msl.Result{}, &msl.EntryPoint{Stage: msl.Vertex}), "")
}

func TestCountersInJSON(t *testing.T) {
	text, err := json.Marshal(Counters{Values: map[Counter]uint64{CounterVertexCycles: 0}})
	wantError(t, err, "")
	if got := string(text); strings.Count(got, "null") != 15 || !strings.Contains(got, `"vertexCycles":0`) {
		t.Errorf("got %s, want a measured zero, and null for the time and 14 counters", got)
	}
}

func TestPixelFormat(t *testing.T) {
	for format, want := range map[PixelFormat]formatRow{
		71: {"rgba8Unorm_srgb", 4, 4}, 92: {"rg11b10Float", 4, 3}, 105: {"rg32Float", 8, 2},
		250: {"depth16Unorm", 2, 1}, 9: {"PixelFormat(9)", 0, 0}, 600: {"PixelFormat(600)", 0, 0},
	} {
		if got := (formatRow{format.String(), uint8(format.BytesPerTexel()), uint8(format.Channels())}); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestValidateTexture(t *testing.T) {
	for want, change := range map[string]func(*Texture){
		"":                          func(*Texture) {},
		"needs 1440 bytes":          func(t *Texture) { t.Data = nil },
		"unknown texture type":      func(t *Texture) { t.Type = 10 },
		"unknown pixel format":      func(t *Texture) { t.Format = 0 },
		"at least 1":                func(t *Texture) { t.Samples = 0 },
		"cannot be 5x4x1":           func(t *Texture) { t.Size.Height = 4 },
		"cannot be 5x5x2":           func(t *Texture) { t.Size.Depth = 2 },
		"cannot have 2 layers":      func(t *Texture) { t.Type = TextureCube },
		"cannot have 4 samples":     func(t *Texture) { t.Samples = 4 },
		"4 levels: the most is 3":   func(t *Texture) { t.Levels = 4 },
		"needs 9223372036854775807": func(t *Texture) { t.Size = Size2D(1<<40, 1<<40) },
	} {
		texture := Texture{TextureCubeArray, FormatR32Float, Size2D(5, 5), 2, 3, 1, make([]byte, (25+4+1)*12*4)}
		change(&texture)
		wantError(t, texture.Validate(), want)
	}
}

func TestValidateDispatch(t *testing.T) {
	ring := &Buffer{Data: make([]byte, 8)}
	ring.References = []Reference{{Buffer: ring}}
	holding := func(reference Reference) map[uint32]*Buffer {
		inner := &Buffer{Data: make([]byte, 8), References: []Reference{reference}}
		return map[uint32]*Buffer{0: {Data: make([]byte, 8), References: []Reference{{Buffer: inner}}}}
	}
	for want, bindings := range map[string]Bindings{
		"":                       {Buffers: map[uint32]*Buffer{30: ring}, Samplers: map[uint32]*Sampler{15: {}}},
		"last buffer slot is 30": {Buffers: map[uint32]*Buffer{31: ring}},
		"texture(2) is nil":      {Textures: map[uint32]*Texture{2: nil}},
		"does not fit":           {Buffers: holding(Reference{Offset: 1, Buffer: ring})},
		"exactly one":            {Buffers: holding(Reference{})},
		"unknown pixel format":   {Buffers: holding(Reference{Texture: &Texture{}})},
		"unknown border":         {Buffers: holding(Reference{Sampler: &Sampler{Border: 3}})},
		"from 2 to 1":            {Samplers: map[uint32]*Sampler{0: {MinLOD: 2, MaxLOD: 1}}},
	} {
		wantError(t, Dispatch{Size1D(0), Size1D(1), bindings}.Validate(limits), want)
	}
	wantError(t, Dispatch{Threadgroups: Size1D(-1)}.Validate(limits), "out of range")
}
