//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"iter"

	"github.com/spv2metal/spv2metal/metal"
)

// origin is MTLOrigin.
type origin struct{ X, Y, Z int }

// image is one layer or face of one level, and its place in a staging buffer.
type image struct {
	slice, level                 int
	size                         metal.Size
	offset, rowBytes, planeBytes int
}

// copyAlignment is the largest that any GPU family asks of a buffer that a texture is copied to.
const copyAlignment = 256

// images returns the images in the order of Texture.Data, and the length of their staging buffer.
func images(texture *metal.Texture) (all []image, length int) {
	for level := range texture.Levels {
		size := texture.LevelSize(level)
		next := image{level: level, size: size, rowBytes: roundUp(size.Width*texture.Format.BytesPerTexel(), copyAlignment)}
		if size.Depth > 1 {
			next.planeBytes = next.rowBytes * size.Height
		}
		for next.slice = range texture.Slices() {
			next.offset = length
			all = append(all, next)
			length += next.rowBytes * size.Height * size.Depth
		}
	}
	return all, length
}

// stagedRows pairs each row of a texture's Data with its place in a staging buffer.
func stagedRows(texture *metal.Texture, staging []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(row, staged []byte) bool) {
		all, _ := images(texture)
		data := texture.Data
		for _, i := range all {
			width := i.size.Width * texture.Format.BytesPerTexel()
			for row := range i.size.Height * i.size.Depth {
				if !yield(data[:width], staging[i.offset+row*i.rowBytes:][:width]) {
					return
				}
				data = data[width:]
			}
		}
	}
}

// stage fills a shared buffer for a texture to be copied from and to.
func (r *resources) stage(texture *metal.Texture, made *gpuTexture) (err error) {
	var length int
	made.images, length = images(texture)
	if made.staging, err = r.newBuffer(length, storageShared); err != nil {
		return err
	}
	for row, staged := range stagedRows(texture, r.memory(made.staging, "contents")) {
		copy(staged, row)
	}
	return nil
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
			for _, i := range made.images {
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
			for _, i := range made.images {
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
