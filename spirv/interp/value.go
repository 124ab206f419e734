package interp

import (
	"encoding/binary"
	"math"
)

// cell is one scalar of one invocation.
type cell struct {
	// bits are zero-extended. A bool is 0 or 1.
	bits uint64
	// err is how far another implementation's value may be from this one when the bits are read as a float. It
	// survives moves and bitcasts, but an integer operation on bits that are not exact has an open result.
	err float64
}

// open is the err of a value that may be anything.
var open = math.Inf(1)

// openIf returns the err of a discrete result whose operands' errs add up to err.
func openIf(err float64) float64 {
	if err != 0 {
		return open
	}
	return 0
}

// bothExact is x.err+y.err == 0 in integer instructions, for the hottest loops.
func bothExact(x, y cell) bool { return math.Float64bits(x.err)|math.Float64bits(y.err) == 0 }

func boolBits(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// reg is a register: one cell for each lane. A value is the list of its scalars' registers, so that building and
// taking apart composites costs nothing at run time.
type reg uint32

// ones returns a mask of the low width bits.
func ones(width uint8) uint64 { return 1<<width - 1 }

func signExtend(bits uint64, width uint8) int64 {
	shift := (64 - width) & 63
	return int64(bits<<shift) >> shift
}

func readBits(data []byte, size uint8) uint64 {
	switch size {
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	case 2:
		return uint64(binary.LittleEndian.Uint16(data))
	case 8:
		return binary.LittleEndian.Uint64(data)
	}
	return uint64(data[0])
}

func writeBits(data []byte, size uint8, bits uint64) {
	switch size {
	case 4:
		binary.LittleEndian.PutUint32(data, uint32(bits))
	case 2:
		binary.LittleEndian.PutUint16(data, uint16(bits))
	case 8:
		binary.LittleEndian.PutUint64(data, bits)
	default:
		data[0] = byte(bits)
	}
}
