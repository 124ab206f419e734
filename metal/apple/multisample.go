//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	_ "embed" // for the shader
	"errors"
	"fmt"
	"strconv"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

const (
	storeActionStore  = 1
	primitiveTriangle = 3
)

//go:embed multisample.metal
var multisampleSource string

// spreadOf describes a plain texture with the samples of each texel side by side. Metal can neither copy into a
// multisample texture nor write one from a kernel, so drawSamples renders it from that.
func spreadOf(texture *metal.Texture) *metal.Texture {
	return &metal.Texture{
		Type:   metal.Texture2DArray,
		Format: texture.Format,
		Size:   metal.Size2D(texture.Size.Width*texture.Samples, texture.Size.Height),
		Layers: texture.Layers, Levels: 1, Samples: 1,
		Data: texture.Data,
	}
}

func (r *resources) drawSamples(commands object, texture *metal.Texture, made gpuTexture) error {
	state, err := r.newDrawingState(texture)
	if err != nil {
		return fmt.Errorf("filling a multisample texture: %w", err)
	}
	depth := r.instance("MTLDepthStencilDescriptor")
	r.send(depth, "setDepthWriteEnabled:", texture.Format.IsDepth())
	depthState := r.create(r.gpu, "newDepthStencilStateWithDescriptor:", depth)

	for layer := range texture.Layers {
		pass := r.send(r.class("MTLRenderPassDescriptor"), "renderPassDescriptor")
		target := r.firstColorAttachment(pass)
		if texture.Format.IsDepth() {
			target = r.send(pass, "depthAttachment")
		}
		r.send(target, "setTexture:", made.texture)
		r.send(target, "setSlice:", layer)
		r.send(target, "setStoreAction:", storeActionStore)

		encoder := r.send(commands, "renderCommandEncoderWithDescriptor:", pass)
		if encoder == 0 {
			return errNoEncoder
		}
		r.send(encoder, "setRenderPipelineState:", state)
		r.send(encoder, "setDepthStencilState:", depthState)
		r.send(encoder, "setFragmentTexture:atIndex:", made.spread, 0)
		r.send(encoder, "setFragmentBytes:length:atIndex:", new(uint32(layer)), 4, 0)
		r.send(encoder, "drawPrimitives:vertexStart:vertexCount:", primitiveTriangle, 0, 3)
		r.send(encoder, "endEncoding")
	}
	return nil
}

func (r *resources) newDrawingState(texture *metal.Texture) (object, error) {
	library, err := r.device.newLibrary(r.scope, r.gpu, multisampleSource, drawingOptions(texture))
	if err != nil {
		return 0, err
	}
	vertex, vertexErr := newFunction(r.scope, library, "cover", nil)
	fragment, fragmentErr := newFunction(r.scope, library, "fill", nil)
	if err := errors.Join(vertexErr, fragmentErr); err != nil {
		return 0, err
	}
	descriptor := r.instance("MTLRenderPipelineDescriptor")
	r.send(descriptor, "setVertexFunction:", vertex)
	r.send(descriptor, "setFragmentFunction:", fragment)
	r.send(descriptor, "setRasterSampleCount:", texture.Samples)
	if texture.Format.IsDepth() {
		r.send(descriptor, "setDepthAttachmentPixelFormat:", int(texture.Format))
	} else {
		r.send(r.firstColorAttachment(descriptor), "setPixelFormat:", int(texture.Format))
	}
	return r.createOrExplain(r.gpu, "newRenderPipelineStateWithDescriptor:error:", descriptor)
}

func drawingOptions(texture *metal.Texture) metal.CompileOptions {
	macros := map[string]string{"SCALAR": scalarOf(texture.Format), "DEPTH": "0", "SAMPLES": strconv.Itoa(texture.Samples)}
	if texture.Format.IsDepth() {
		macros["DEPTH"] = "1"
	}
	return metal.CompileOptions{Name: "multisample.metal", MathMode: msl.MathSafe, Macros: macros}
}

func (r *resources) firstColorAttachment(descriptor object) object {
	return r.send(r.send(descriptor, "colorAttachments"), "objectAtIndexedSubscript:", 0)
}
