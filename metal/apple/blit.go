//go:build (darwin || linux) && (amd64 || arm64)

package apple

import "github.com/spv2metal/spv2metal/metal"

// origin is MTLOrigin.
type origin struct{ X, Y, Z int }

// image is one layer or face of one level, and its place in a staging buffer.
type image struct {
	slice, level                 int
	size                         metal.Size
	offset, rowBytes, planeBytes int
}

func images(texture *metal.Texture) []image {
	var all []image
	for level := range texture.Levels {
		size := texture.LevelSize(level)
		next := image{level: level, size: size, offset: texture.LevelOffset(level), rowBytes: size.Width * texture.Format.BytesPerTexel()}
		if size.Depth > 1 {
			next.planeBytes = next.rowBytes * size.Height
		}
		for ; next.slice < texture.Slices(); next.slice++ {
			all = append(all, next)
			next.offset += texture.SliceBytes(level)
		}
	}
	return all
}

func (r *resources) encodeUploads(commands object) error {
	blit := r.send(commands, "blitCommandEncoder")
	if blit == 0 {
		return errNoEncoder
	}
	for texture, made := range r.textures {
		switch {
		case made.backing != 0:
			r.copyBuffer(blit, made.staging, made.backing, len(texture.Data))
		case made.spread == 0:
			for _, i := range images(texture) {
				r.send(blit, "copyFromBuffer:sourceOffset:sourceBytesPerRow:sourceBytesPerImage:sourceSize:"+
					"toTexture:destinationSlice:destinationLevel:destinationOrigin:",
					made.staging, i.offset, i.rowBytes, i.planeBytes, i.size, made.texture, i.slice, i.level, origin{})
			}
		}
	}
	r.send(blit, "endEncoding")

	for texture, made := range r.textures {
		if made.spread != 0 {
			if err := r.drawSamples(commands, texture, made); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *resources) encodeDownloads(commands object) error {
	blit := r.send(commands, "blitCommandEncoder")
	if blit == 0 {
		return errNoEncoder
	}
	for texture, made := range r.textures {
		switch {
		case !made.writable:
		case made.backing != 0:
			r.copyBuffer(blit, made.backing, made.staging, len(texture.Data))
		default:
			for _, i := range images(texture) {
				r.send(blit, "copyFromTexture:sourceSlice:sourceLevel:sourceOrigin:sourceSize:"+
					"toBuffer:destinationOffset:destinationBytesPerRow:destinationBytesPerImage:",
					made.texture, i.slice, i.level, origin{}, i.size, made.staging, i.offset, i.rowBytes, i.planeBytes)
			}
		}
	}
	r.send(blit, "endEncoding")
	return nil
}

// copyBuffer copies whole words, as macOS requires; newBuffer leaves room for that.
func (r *resources) copyBuffer(blit, from, to object, length int) {
	r.send(blit, "copyFromBuffer:sourceOffset:toBuffer:destinationOffset:size:", from, 0, to, 0, roundUp(length, 4))
}
