package pixels

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"iter"
	"math"
	"strings"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// MaxBytes is the size of the largest image that Allocate and DecodePNG make.
const MaxBytes = 1 << 30

// Texel is a place in an image.
type Texel struct{ X, Y, Z, Layer, Level, Sample int }

// Texels yields every texel of an image, in the order of its data.
func Texels(img *interp.Image) iter.Seq[Texel] {
	return func(yield func(Texel) bool) {
		for level := range max(img.Levels, 1) {
			for index := range levelTexels(img, level) {
				if !yield(texelInLevel(img, level, index)) {
					return
				}
			}
		}
	}
}

func levelTexels(img *interp.Image, level int) int {
	return max(img.Width>>level, 1) * max(img.Height>>level, 1) * max(img.Depth>>level, 1) *
		max(img.Layers, 1) * max(img.Samples, 1)
}

func texelInLevel(img *interp.Image, level, index int) Texel {
	next := func(extent int) int {
		extent = max(extent, 1)
		place := index % extent
		index /= extent
		return place
	}
	sample, x, y, z := next(img.Samples), next(img.Width>>level), next(img.Height>>level), next(img.Depth>>level)
	return Texel{x, y, z, index, level, sample}
}

// Allocate gives an image of any shape its data, all zero.
func Allocate(img *interp.Image) error {
	format, err := Lookup(img.Format)
	if err != nil {
		return err
	}
	size := float64(format.Size())
	for _, extent := range [...]int{img.Width, img.Height, img.Depth, img.Layers, img.Samples} {
		size *= float64(max(extent, 1))
	}
	if size > MaxBytes {
		return fmt.Errorf("the image is over the limit of %d MiB", MaxBytes>>20)
	}
	texels := 0
	for level := range max(img.Levels, 1) {
		texels += levelTexels(img, level)
	}
	img.Data = make([]byte, texels*format.Size())
	return nil
}

// Path names the channel at a byte offset, as in "[3, 5].g" or "[3, 5, layer 1].g".
func Path(img *interp.Image, offset int) string {
	format, err := Lookup(img.Format)
	if err != nil {
		return fmt.Sprintf("[byte %d]", offset)
	}
	index, level := offset/format.Size(), 0
	for ; level+1 < img.Levels && index >= levelTexels(img, level); level++ {
		index -= levelTexels(img, level)
	}
	path := texelInLevel(img, level, index).path(img)
	if format.Bits[0]%8 != 0 {
		return path
	}
	return path + "." + string("rgba"[offset%format.Size()*8/int(format.Bits[0])])
}

func (t Texel) path(img *interp.Image) string {
	var path strings.Builder
	fmt.Fprintf(&path, "[%d, %d", t.X, t.Y)
	for _, axis := range [...]struct {
		name          string
		place, extent int
	}{{"", t.Z, img.Depth}, {"layer ", t.Layer, img.Layers}, {"level ", t.Level, img.Levels}, {"sample ", t.Sample, img.Samples}} {
		if axis.extent > 1 {
			fmt.Fprintf(&path, ", %s%d", axis.name, axis.place)
		}
	}
	return path.String() + "]"
}

// Lines yields each texel's place and value as text, as in "[3, 5] = (0.5, 0, 1, 1)".
func Lines(img *interp.Image) (iter.Seq[string], error) {
	format, err := Lookup(img.Format)
	return func(yield func(string) bool) {
		data := img.Data
		for texel := range Texels(img) {
			value := format.Decode(data)
			data = data[format.Size():]
			channels := make([]string, format.Channels())
			for i := range channels {
				channels[i] = fmt.Sprint(float32(value[i]))
				if format.Number == Uint || format.Number == Sint {
					channels[i] = fmt.Sprint(int64(value[i]))
				}
			}
			if !yield(texel.path(img) + " = (" + strings.Join(channels, ", ") + ")") {
				return
			}
		}
	}, err
}

// white is the texel value that a PNG's brightest value stands for.
func (f Format) white(sixteenBits bool) float64 {
	switch {
	case f.Number != Uint && f.Number != Sint:
		return 1
	case sixteenBits:
		return math.MaxUint16
	}
	return math.MaxUint8
}

// DecodePNG fills in the Width, Height and Data of img, whose Format is set. Its layers or depth slices, if it has
// several, are stacked from top to bottom in the picture. Float and normalized channels run from 0 to 1, and integer
// channels take the PNG's own numbers.
func DecodePNG(img *interp.Image, data []byte) error {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return err
	}
	slices := max(img.Layers, 1) * max(img.Depth, 1)
	if config.Height%slices != 0 {
		return fmt.Errorf("a picture %d high does not divide into %d slices", config.Height, slices)
	}
	img.Width, img.Height, img.Levels, img.Samples = config.Width, config.Height/slices, 1, 1
	if err := Allocate(img); err != nil {
		return err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return err
	}
	format, model := formats[img.Format], config.ColorModel
	white := format.white(model == color.RGBA64Model || model == color.NRGBA64Model || model == color.Gray16Model)
	for i := range config.Width * config.Height {
		var value [4]float64
		for channel, level := range straightChannels(picture.At(i%config.Width, i/config.Width)) {
			value[channel] = float64(level) / math.MaxUint16 * white
		}
		format.Encode(img.Data[i*format.Size():], value)
	}
	return nil
}

// straightChannels avoids Color.RGBA where it would multiply by alpha, which loses the color of clear texels.
func straightChannels(c color.Color) [4]uint16 {
	if c, ok := c.(color.NRGBA); ok {
		return [4]uint16{uint16(c.R) * 0x101, uint16(c.G) * 0x101, uint16(c.B) * 0x101, uint16(c.A) * 0x101}
	}
	wide, _ := color.NRGBA64Model.Convert(c).(color.NRGBA64)
	return [4]uint16{wide.R, wide.G, wide.B, wide.A}
}

// EncodePNG is the reverse of DecodePNG, for level 0 and sample 0. Channels of more than 8 bits are saved with 16.
// Values that a PNG cannot hold are clamped, and counted in clamped.
func EncodePNG(img *interp.Image) (data []byte, clamped int, err error) {
	format, err := Lookup(img.Format)
	if err != nil {
		return nil, 0, err
	}
	width, samples := max(img.Width, 1), max(img.Samples, 1)
	texels := levelTexels(img, 0) / samples
	sixteenBits := format.Bits[0] > 8
	var pix []byte
	for i := range texels {
		for channel, value := range format.Decode(img.Data[i*samples*format.Size():]) {
			if channel < format.Channels() {
				value /= format.white(sixteenBits)
			}
			if !(value >= 0 && value <= 1) {
				clamped++
			}
			if sixteenBits {
				level := Format{Number: Unorm}.encodeChannel(value, 16)
				pix = append(pix, byte(level>>8), byte(level))
			} else {
				pix = append(pix, byte(Format{Number: Unorm}.encodeChannel(value, 8)))
			}
		}
	}
	bounds := image.Rect(0, 0, width, texels/width)
	var picture image.Image = &image.NRGBA{Pix: pix, Stride: 4 * width, Rect: bounds}
	if sixteenBits {
		picture = &image.NRGBA64{Pix: pix, Stride: 8 * width, Rect: bounds}
	}
	var file bytes.Buffer
	err = png.Encode(&file, picture)
	return file.Bytes(), clamped, err
}

// SetSlices gives img count depth slices or layers, whichever its declared type has. A cube counts as six, or as one.
func SetSlices(img *interp.Image, declared spirv.Image, count int) error {
	isCube := declared.Dim == spirv.DimCube
	if isCube && count == 1 {
		count = 6
	}
	switch {
	case count < 1, isCube && count%6 != 0, isCube && count > 6 && !declared.Arrayed:
	case declared.Dim == spirv.Dim3D:
		img.Depth = count
		return nil
	case count == 1 || isCube || declared.Arrayed:
		img.Layers = count
		return nil
	}
	return fmt.Errorf("the shader's %v image cannot have %d slices", declared.Dim, count)
}
