package interp

import (
	"errors"
	"fmt"
	"math"

	"github.com/spv2metal/spv2metal/spirv"
)

type channelKind uint8

const (
	floating channelKind = iota
	unorm
	snorm
	unsignedInt
	signedInt
)

// texelFormat describes an image format. Each channel takes one unit of bytes, unless all are packed in one.
type texelFormat struct {
	kind           channelKind
	channels, unit uint8
	packed         [4]uint8 // the widths of packed channels, from the lowest bit
}

var texelFormats = [...]texelFormat{
	spirv.ImageFormatRgba32f:      {kind: floating, channels: 4, unit: 4},
	spirv.ImageFormatRg32f:        {kind: floating, channels: 2, unit: 4},
	spirv.ImageFormatR32f:         {kind: floating, channels: 1, unit: 4},
	spirv.ImageFormatRgba16f:      {kind: floating, channels: 4, unit: 2},
	spirv.ImageFormatRg16f:        {kind: floating, channels: 2, unit: 2},
	spirv.ImageFormatR16f:         {kind: floating, channels: 1, unit: 2},
	spirv.ImageFormatR11fG11fB10f: {kind: floating, channels: 3, unit: 4, packed: [4]uint8{11, 11, 10}},
	spirv.ImageFormatRgba16:       {kind: unorm, channels: 4, unit: 2},
	spirv.ImageFormatRg16:         {kind: unorm, channels: 2, unit: 2},
	spirv.ImageFormatR16:          {kind: unorm, channels: 1, unit: 2},
	spirv.ImageFormatRgba8:        {kind: unorm, channels: 4, unit: 1},
	spirv.ImageFormatRg8:          {kind: unorm, channels: 2, unit: 1},
	spirv.ImageFormatR8:           {kind: unorm, channels: 1, unit: 1},
	spirv.ImageFormatRgb10A2:      {kind: unorm, channels: 4, unit: 4, packed: [4]uint8{10, 10, 10, 2}},
	spirv.ImageFormatRgba16Snorm:  {kind: snorm, channels: 4, unit: 2},
	spirv.ImageFormatRg16Snorm:    {kind: snorm, channels: 2, unit: 2},
	spirv.ImageFormatR16Snorm:     {kind: snorm, channels: 1, unit: 2},
	spirv.ImageFormatRgba8Snorm:   {kind: snorm, channels: 4, unit: 1},
	spirv.ImageFormatRg8Snorm:     {kind: snorm, channels: 2, unit: 1},
	spirv.ImageFormatR8Snorm:      {kind: snorm, channels: 1, unit: 1},
	spirv.ImageFormatR64ui:        {kind: unsignedInt, channels: 1, unit: 8},
	spirv.ImageFormatRgba32ui:     {kind: unsignedInt, channels: 4, unit: 4},
	spirv.ImageFormatRg32ui:       {kind: unsignedInt, channels: 2, unit: 4},
	spirv.ImageFormatR32ui:        {kind: unsignedInt, channels: 1, unit: 4},
	spirv.ImageFormatRgba16ui:     {kind: unsignedInt, channels: 4, unit: 2},
	spirv.ImageFormatRg16ui:       {kind: unsignedInt, channels: 2, unit: 2},
	spirv.ImageFormatR16ui:        {kind: unsignedInt, channels: 1, unit: 2},
	spirv.ImageFormatRgba8ui:      {kind: unsignedInt, channels: 4, unit: 1},
	spirv.ImageFormatRg8ui:        {kind: unsignedInt, channels: 2, unit: 1},
	spirv.ImageFormatR8ui:         {kind: unsignedInt, channels: 1, unit: 1},
	spirv.ImageFormatRgb10a2ui:    {kind: unsignedInt, channels: 4, unit: 4, packed: [4]uint8{10, 10, 10, 2}},
	spirv.ImageFormatR64i:         {kind: signedInt, channels: 1, unit: 8},
	spirv.ImageFormatRgba32i:      {kind: signedInt, channels: 4, unit: 4},
	spirv.ImageFormatRg32i:        {kind: signedInt, channels: 2, unit: 4},
	spirv.ImageFormatR32i:         {kind: signedInt, channels: 1, unit: 4},
	spirv.ImageFormatRgba16i:      {kind: signedInt, channels: 4, unit: 2},
	spirv.ImageFormatRg16i:        {kind: signedInt, channels: 2, unit: 2},
	spirv.ImageFormatR16i:         {kind: signedInt, channels: 1, unit: 2},
	spirv.ImageFormatRgba8i:       {kind: signedInt, channels: 4, unit: 1},
	spirv.ImageFormatRg8i:         {kind: signedInt, channels: 2, unit: 1},
	spirv.ImageFormatR8i:          {kind: signedInt, channels: 1, unit: 1},
}

func (f *texelFormat) isInteger() bool { return f.kind >= unsignedInt }

func (f *texelFormat) size() int64 {
	if f.packed[0] != 0 {
		return int64(f.unit)
	}
	return int64(f.unit * f.channels)
}

// The environments of texel conversions, which no execution mode affects.
var (
	singleTexel = arith{floatFormat: binary32}
	halfTexel   = arith{floatFormat: binary16}
)

// texel is red, green, blue and alpha: float32 bits, or integers extended to 64 bits.
type texel [4]cell

// blank is a texel with no channel read.
func (f *texelFormat) blank() texel {
	if f.isInteger() {
		return texel{3: {bits: 1}}
	}
	return texel{3: singleTexel.put(num{v: 1})}
}

func (f *texelFormat) decode(stored cell, width uint8) cell {
	switch f.kind {
	case unsignedInt:
		return cell{stored.bits, openIf(stored.err)}
	case signedInt:
		return cell{uint64(signExtend(stored.bits, width)), openIf(stored.err)}
	case unorm, snorm:
		n := singleTexel.fromNormalized(stored.bits, width, f.kind == snorm)
		n.err += stored.err / normalizedScale(width, f.kind == snorm)
		return singleTexel.put(n)
	default:
	}
	if width == 32 {
		return singleTexel.flushable(stored)
	}
	// The 10- and 11-bit floats are halves without the sign and the last bits.
	if width < 16 {
		stored.bits <<= 15 - width
	}
	return singleTexel.put(halfTexel.get(stored))
}

// encode converts a channel for storing. The err of a normalized channel counts steps of its integer.
func (f *texelFormat) encode(value cell, width uint8) cell {
	switch f.kind {
	case unsignedInt, signedInt:
		w := extend(value.bits, 64, f.kind == signedInt)
		return cell{w.saturate(width, f.kind == signedInt), openIf(value.err + float64(boolBits(!w.fits(width, f.kind == signedInt))))}
	case unorm, snorm:
		n := singleTexel.toNormalized(singleTexel.get(value), width, f.kind == snorm)
		nearest := math.RoundToEven(n.v)
		return cell{uint64(int64(nearest)) & ones(width), max(math.Ceil(n.v+n.err)-nearest, nearest-math.Floor(n.v-n.err))}
	default:
	}
	if width == 32 {
		return singleTexel.flushable(value)
	}
	n := singleTexel.get(value)
	if width == 16 {
		return halfTexel.put(halfTexel.convert(n, &binary32))
	}
	half := halfTexel.put(halfTexel.convert(singleTexel.fmax(n, num{}), &binary32))
	return cell{half.bits & 0x7fff >> (15 - width), openIf(half.err + float64(half.bits&ones(15-width)))}
}

func (s *subgroup) readTexel(lane uint8, r *region, offset int64) texel {
	f := &texelFormats[r.image.Format]
	t := f.blank()
	if f.packed[0] == 0 {
		for i := range f.channels {
			t[i] = f.decode(s.read(lane, r, offset+int64(i*f.unit), f.unit), 8*f.unit)
		}
		return t
	}
	word := s.read(lane, r, offset, f.unit)
	for i, width := range f.packed[:f.channels] {
		t[i] = f.decode(cell{word.bits & ones(width), openIf(word.err)}, width)
		word.bits >>= width
	}
	return t
}

func (s *subgroup) writeTexel(lane uint8, r *region, offset int64, t texel, unplaced bool) {
	f := &texelFormats[r.image.Format]
	kind := scalarKind{size: f.unit}
	if f.packed[0] != 0 {
		var word cell
		var shift uint8
		for i, width := range f.packed[:f.channels] {
			part := f.encode(t[i], width)
			word, shift = cell{word.bits | part.bits<<shift, openIf(word.err + part.err)}, shift+width
		}
		s.write(lane, r, offset, word, kind, unplaced)
		return
	}
	switch f.kind {
	case floating:
		kind.encoding = Float
	case snorm:
		kind.encoding = Signed
	default:
	}
	for i := range f.channels {
		s.write(lane, r, offset+int64(i*f.unit), f.encode(t[i], 8*f.unit), kind, unplaced)
	}
}

func (m *Image) extent(level int64) [3]int64 {
	return [3]int64{max(int64(m.Width)>>level, 1), max(int64(m.Height)>>level, 1), max(int64(m.Depth)>>level, 1)}
}

func (m *Image) layers() int64  { return max(int64(m.Layers), 1) }
func (m *Image) levels() int64  { return max(int64(m.Levels), 1) }
func (m *Image) samples() int64 { return max(int64(m.Samples), 1) }

func (m *Image) texelsIn(level int64) int64 {
	size := m.extent(level)
	return times(times(times(size[0], size[1]), size[2]), times(m.layers(), m.samples()))
}

func (m *Image) check() error {
	const maxLevels = 32
	if int64(m.Format) >= int64(len(texelFormats)) || texelFormats[m.Format].channels == 0 {
		return errors.New("has no known format")
	}
	if m.levels() > maxLevels {
		return fmt.Errorf("has more than %d levels", maxLevels)
	}
	var texels int64
	for level := range m.levels() {
		texels += m.texelsIn(level)
	}
	if size := texels * texelFormats[m.Format].size(); size != int64(len(m.Data)) {
		return fmt.Errorf("has %d bytes, and its shape needs %d", len(m.Data), size)
	}
	return nil
}

// address names one sample of an image.
type address struct {
	at                   [3]int64
	layer, level, sample int64
}

// offsetOf returns where a sample is in Data, or farOffset if it is outside the image.
func (m *Image) offsetOf(a address) int64 {
	if uint64(a.level) >= uint64(m.levels()) || uint64(a.layer) >= uint64(m.layers()) || uint64(a.sample) >= uint64(m.samples()) {
		return farOffset
	}
	size, index := m.extent(a.level), a.layer
	for axis := 2; axis >= 0; axis-- {
		if uint64(a.at[axis]) >= uint64(size[axis]) {
			return farOffset
		}
		index = index*size[axis] + a.at[axis]
	}
	index = index*m.samples() + a.sample
	for level := range a.level {
		index += m.texelsIn(level)
	}
	return index * texelFormats[m.Format].size()
}
