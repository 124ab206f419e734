package amber

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

func (p *parser) buffer() *buffer {
	p.require("DATA_TYPE")
	e := p.dataType()
	p.accept("STD430")
	var values []uint64
	if p.accept("DATA") {
		for p.err == nil && !p.accept("END") {
			if len(p.words) > 0 {
				values = append(values, p.bits(e.scalar, p.word()))
			} else if !p.nextLine() {
				p.failf("END is missing")
			}
		}
	} else {
		values = p.initializer(e.scalar, p.countAfter("SIZE")*e.rows*e.columns)
	}
	if p.err == nil && len(values)%(e.rows*e.columns) != 0 {
		p.failf("%d values do not make whole elements", len(values))
	}
	result := &buffer{data: make([]byte, e.offset(len(values))), element: e, views: map[int]*interp.Buffer{}}
	for i, bits := range values {
		e.store(result.data[e.offset(i):], bits)
	}
	return result
}

func (p *parser) initializer(s scalar, count int) (values []uint64) {
	switch keyword := p.word(); keyword {
	case "FILL":
		return slices.Repeat([]uint64{p.bits(s, p.word())}, count)
	case "SERIES_FROM":
		start := p.word()
		p.require("INC_BY")
		increment := p.word()
		for i := range count {
			if s.float {
				values = append(values, s.encode(p.number(start)+float64(i)*p.number(increment)))
			} else {
				values = append(values, p.bits(s, start)+uint64(i)*p.bits(s, increment))
			}
		}
	case "FILE":
		p.require("TEXT")
		text, err := fs.ReadFile(p.files, p.word())
		if err != nil {
			p.failf("%w", err)
		}
		for file := (tokens{lines: strings.Split(string(text), "\n")}); file.nextLine(); {
			for _, word := range file.restOfLine() {
				values = append(values, p.bits(s, word))
			}
		}
		values = append(values, make([]uint64, max(count-len(values), 0))...) // a longer file makes a longer buffer
	default:
		p.failf("unknown initializer %q", keyword)
	}
	return values
}

func (p *parser) image() *buffer {
	const mostTexels = 1 << 24
	p.require("FORMAT")
	name := p.word()
	format, known := map[string]spirv.ImageFormat{
		"R8G8B8A8_UNORM": spirv.ImageFormatRgba8, "B10G11R11_UFLOAT_PACK32": spirv.ImageFormatR11fG11fB10f,
		"R32_SINT": spirv.ImageFormatR32i, "R32_UINT": spirv.ImageFormatR32ui, "R32_SFLOAT": spirv.ImageFormatR32f,
		"R64_SINT": spirv.ImageFormatR64i, "R64_UINT": spirv.ImageFormatR64ui,
	}[name]
	if !known {
		p.failf("unknown format %q", name)
	}
	texelBytes := 4
	if strings.HasPrefix(name, "R64") {
		texelBytes = 8
	}
	p.require("DIM_2D")
	image := &interp.Image{Format: format, Width: p.countAfter("WIDTH"), Height: p.countAfter("HEIGHT"), Samples: p.optionalCount("SAMPLES")}
	if p.accept("FILL") {
		p.require("0")
	}
	texels := metal.Size3D(image.Width, image.Height, image.Samples).Count()
	if texels > mostTexels {
		p.failf("the image has more than %d texels", mostTexels)
		return nil
	}
	image.Data = make([]byte, texels*texelBytes)
	return &buffer{data: image.Data, image: image}
}
