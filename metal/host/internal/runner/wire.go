package runner

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/metal"
)

const wordBytes = 8

// encoder writes the words and counted runs of bytes that wire.h reads.
type encoder struct{ bytes.Buffer }

func (e *encoder) word(value uint64) {
	e.Write(binary.LittleEndian.AppendUint64(e.AvailableBuffer(), value))
}

func (e *encoder) ints(values ...int) {
	for _, value := range values {
		e.word(uint64(value))
	}
}

func (e *encoder) blob(data []byte) {
	e.ints(len(data))
	e.Write(data)
}

func (e *encoder) text(text string)     { e.blob([]byte(text)) }
func (e *encoder) size(size metal.Size) { e.ints(size.Width, size.Height, size.Depth) }

func encodeList[T string | binding | Constant | *metal.Sampler](e *encoder, list []T, item func(T)) {
	e.ints(len(list))
	for _, value := range list {
		item(value)
	}
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// encodeJob is the other end of read_job in job.cpp.
func encodeJob(job Job, library string, used *resources) io.Reader {
	e := &encoder{}
	e.Grow(used.bytes() + 4096)
	e.text(library)
	e.text(job.Launcher)
	e.ints(int(job.Stage), int(max(job.TimeLimit.Milliseconds(), 1)), job.ThreadgroupMemory)
	e.size(job.Call.Threadgroups)
	e.size(job.Call.ThreadsPerThreadgroup)
	e.ints(int(job.Call.Origin[0]), int(job.Call.Origin[1]))
	e.ints(job.Call.Invocations, job.Call.ControlPoints, flag(job.CanStore), len(job.Call.Helpers))
	for _, helper := range job.Call.Helpers {
		e.WriteByte(byte(flag(helper)))
	}
	encodeList(e, job.Constants, func(c Constant) {
		e.ints(int(c.Index))
		e.word(c.Bits)
	})
	e.resources(used)
	encodeList(e, job.Inputs, func(name string) {
		e.text(name)
		e.blob(job.Call.Inputs[name])
	})
	encodeList(e, job.Outputs, func(name string) {
		e.text(name)
		e.blob(nil)
	})
	return e
}

func (e *encoder) resources(used *resources) {
	e.ints(len(used.buffers.list))
	for i, buffer := range used.buffers.list {
		e.text(used.buffers.names[i])
		e.blob(buffer.Data)
		encodeList(e, used.references[i], e.binding)
	}
	e.ints(len(used.textures.list))
	for i, texture := range used.textures.list {
		e.text(used.textures.names[i])
		e.texture(texture)
	}
	encodeList(e, used.samplers.list, e.sampler)
	encodeList(e, used.slots, e.binding)
}

func (e *encoder) binding(b binding) { e.ints(int(b.table), b.place, b.resource) }

func (e *encoder) texture(t *metal.Texture) {
	e.ints(int(t.Type))
	e.format(t.Format)
	e.ints(t.Layers, t.Slices()/t.Layers, t.Samples, t.Levels)
	for level := range t.Levels {
		e.ints(t.LevelOffset(level))
		e.size(t.LevelSize(level))
	}
	e.blob(t.Data)
}

// encodings are how Metal's format names end, in the order of Encoding in job.h.
var encodings = [...]string{"Unorm", "Snorm", "Uint", "Sint", "Float", "_srgb"}

// format describes a format by its name, which spells out the order and encoding of its channels.
func (e *encoder) format(format metal.PixelFormat) {
	name := format.String()
	e.text(name)
	encoding := slices.IndexFunc(encodings[:], func(suffix string) bool { return strings.HasSuffix(name, suffix) })
	e.ints(encoding, flag(strings.HasPrefix(name, "bgra")), format.BytesPerTexel(), format.Channels())
	switch bits := 8 * format.BytesPerTexel() / format.Channels(); format {
	case metal.FormatRGB10A2Unorm, metal.FormatRGB10A2Uint:
		e.ints(10, 10, 10, 2)
	case metal.FormatRG11B10Float:
		e.ints(11, 11, 10, 0)
	default:
		e.ints(bits, bits, bits, bits)
	}
}

func (e *encoder) sampler(s *metal.Sampler) {
	e.ints(int(s.MinFilter), int(s.MagFilter), int(s.MipFilter), int(s.Address[0]), int(s.Address[1]), int(s.Address[2]),
		int(s.Border), int(s.Compare))
	e.word(uint64(math.Float32bits(s.MinLOD)))
	e.word(uint64(math.Float32bits(s.MaxLOD)))
}

// decoder reads an answer. Past its end it gives zeros, and sets short.
type decoder struct {
	rest  []byte
	short bool
}

func (d *decoder) take(count uint64) (data []byte) {
	if count > uint64(len(d.rest)) {
		d.rest, d.short = nil, true
		return nil
	}
	data, d.rest = d.rest[:count:count], d.rest[count:]
	return data
}

func (d *decoder) word() uint64 {
	if data := d.take(wordBytes); data != nil {
		return binary.LittleEndian.Uint64(data)
	}
	return 0
}

func (d *decoder) blob() []byte { return d.take(d.word()) }
func (d *decoder) text() string { return string(d.blob()) }

func (d *decoder) blobs(count int) [][]byte {
	list := make([][]byte, count)
	for i := range list {
		list[i] = d.blob()
	}
	return list
}
