package layout

import (
	"encoding/binary"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/x448/float16"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// Size returns the bytes that a scalar takes in a buffer or in interp.Values.
func Size(scalar *spirv.Type) int {
	if scalar.Kind == spirv.KindPointer {
		return 8
	}
	return max(int(scalar.Width/8), 1)
}

// Read returns the little-endian number in the first size bytes of data.
func Read(data []byte, size int) uint64 {
	var wide [8]byte
	copy(wide[:size], data)
	return binary.LittleEndian.Uint64(wide[:])
}

// Write is the reverse of Read.
func Write(data []byte, size int, bits uint64) {
	if size == 4 {
		binary.LittleEndian.PutUint32(data, uint32(bits))
		return
	}
	for i := range data[:size] {
		data[i] = byte(bits >> (8 * i))
	}
}

// Decode returns the number that bits stand for in a scalar type.
func Decode(scalar *spirv.Type, bits uint64) float64 {
	switch {
	case scalar.Scalar == spirv.KindFloat:
		encoding := interp.Float
		if scalar.BFloat {
			encoding = interp.BFloat
		}
		return interp.Scalar{Size: uint8(Size(scalar)), Encoding: encoding}.Decode(bits)
	case scalar.Signed:
		return float64(signExtend(scalar, bits))
	}
	return float64(bits)
}

// Encode returns the bits of a value in a scalar type. Integers wrap.
func Encode(scalar *spirv.Type, value float64) uint64 {
	switch {
	case scalar.Scalar != spirv.KindFloat:
		return uint64(int64(value)) & (math.MaxUint64 >> (64 - 8*Size(scalar)))
	case scalar.Width == 64:
		return math.Float64bits(value)
	case scalar.Width == 32:
		return uint64(math.Float32bits(float32(value)))
	case scalar.BFloat:
		return uint64(math.Float32bits(float32(value)) >> 16)
	}
	return uint64(float16.Fromfloat32(float32(value)).Bits())
}

func signExtend(scalar *spirv.Type, bits uint64) int64 {
	shift := 64 - 8*Size(scalar)
	return int64(bits<<shift) >> shift
}

// Format prints bits as a value of a scalar type.
func Format(scalar *spirv.Type, bits uint64) string {
	switch {
	case scalar.Kind == spirv.KindPointer:
		return "0x" + strconv.FormatUint(bits, 16)
	case scalar.Scalar == spirv.KindBool:
		return strconv.FormatBool(bits != 0)
	case scalar.Scalar == spirv.KindFloat:
		return strconv.FormatFloat(Decode(scalar, bits), 'g', -1, max(int(scalar.Width), 32))
	case scalar.Signed:
		return strconv.FormatInt(signExtend(scalar, bits), 10)
	}
	return strconv.FormatUint(bits, 10)
}

// Lines yields each scalar or vector in data as text, as in ".particles[17].vel = (0, 0.5, 0, 1)".
func (n *Node) Lines(data []byte) iter.Seq[string] {
	isLeaf := func(n *Node) bool { return n.IsScalar() || n.Type.Kind == spirv.KindVector }
	return func(yield func(string) bool) {
		n.walk(0, len(data), isLeaf, func(offset int, leaf *Node) bool {
			path, _, _ := n.Find(offset)
			if leaf.IsScalar() {
				return yield(path + " = " + Format(leaf.Type, Read(data[offset:], leaf.Size)))
			}
			components := make([]string, leaf.Count)
			for i := range components {
				components[i] = Format(leaf.Elem.Type, Read(data[offset+i*leaf.Stride:], leaf.Elem.Size))
			}
			return yield(strings.TrimSuffix(path, leaf.step(0)) + " = (" + strings.Join(components, ", ") + ")")
		})
	}
}
