//go:build linux && amd64

package apple

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/metal"
)

// The stand-in compiles nothing, so the host device runs the shader that fills multisample textures.
func TestMultisampleShader(t *testing.T) {
	device := hosttest.Open(t)
	for format, output := range map[metal.PixelFormat]string{
		metal.FormatRGBA32Float: "color(0)", metal.FormatRGBA32Uint: "color(0)", metal.FormatRGBA32Sint: "color(0)",
		metal.FormatDepth32Float: "depth",
	} {
		t.Run(format.String(), func(t *testing.T) {
			const samples, sample, layer = 4, 3, 1
			texture := newTexture(metal.Texture2DMultisampleArray, format, metal.Size2D(2, 2), 2, 1, samples)
			for i := 3; i < len(texture.Data); i += 4 {
				texture.Data[i] = 0x3e // a float between 0 and 1
			}
			library, err := device.Compile(t.Context(), multisampleSource, drawingOptions(texture))
			check(t, err)
			t.Cleanup(func() { check(t, library.Close()) })
			pipeline, err := library.Specialize(t.Context(), "fill", nil)
			check(t, err)
			t.Cleanup(func() { check(t, pipeline.Close()) })

			positions, err := binary.Append(nil, binary.LittleEndian, [4][4]float32{{0.5, 0.5}, {1.5, 0.5}, {0.5, 1.5}, {1.5, 1.5}})
			check(t, err)
			bindings := bindBuffer(&metal.Buffer{Data: []byte{layer, 0, 0, 0}})
			bindings.Textures = map[uint32]*metal.Texture{0: spreadOf(texture)}
			result, err := pipeline.(metal.StageCaller).Call(t.Context(), metal.StageCall{
				Invocations: 4, Bindings: bindings,
				Inputs: metal.Values{"position": positions, "sample_id": bytes.Repeat([]byte{sample, 0, 0, 0}, 4)},
			})
			check(t, err)

			var want []byte
			for texel, size := 0, format.BytesPerTexel(); texel < 4; texel++ {
				want = append(want, texture.Data[layer*texture.SliceBytes(0)+(texel*samples+sample)*size:][:size]...)
			}
			if got := result.Outputs[output]; !bytes.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}
