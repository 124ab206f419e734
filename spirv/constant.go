package spirv

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Literal returns the bits, zero-extended, of a scalar constant that specialization cannot change.
func (m *Module) Literal(id ID) (bits uint64, ok bool) {
	switch inst := m.Def(id); inst.Op {
	case OpConstant:
		return m.numberBits(inst), true
	case OpConstantTrue:
		return 1, true
	case OpConstantFalse:
		return 0, true
	case OpConstantNull:
		t := m.Type(id)
		return 0, t.Kind == t.Scalar && t.Kind != KindOther
	}
	return 0, false
}

// SpecDefault returns the bits, zero-extended, that a scalar specialization constant has unless it is specialized.
func (m *Module) SpecDefault(id ID) (bits uint64, ok bool) {
	switch inst := m.Def(id); inst.Op {
	case OpSpecConstant:
		return m.numberBits(inst), true
	case OpSpecConstantTrue:
		return 1, true
	case OpSpecConstantFalse:
		return 0, true
	}
	return 0, false
}

func (m *Module) numberBits(inst *Inst) uint64 {
	low := uint64(m.Arg(inst, 0))
	switch {
	case inst.count > 1:
		return low | uint64(m.Arg(inst, 1))<<32
	case low > math.MaxUint8: // only then can a narrow number have been sign-extended
		return low & lowBits(m.Type(inst.Result).Width)
	}
	return low
}

func lowBits(width uint8) uint64 { return 1<<width - 1 }

// ParseSpec reads text as a value of the specialization constant whose SpecId is specID, and returns its bits,
// zero-extended. It takes true and false, decimal and hexadecimal integers, and floats.
func (m *Module) ParseSpec(specID uint32, text string) (bits uint64, err error) {
	var others []uint32
	for i := range m.Globals {
		id := m.Globals[i].Result
		if _, ok := m.SpecDefault(id); !ok {
			continue
		}
		number, ok := m.Decoration(id, DecorationSpecId)
		if !ok {
			continue
		}
		if number != specID {
			others = append(others, number)
			continue
		}
		if bits, err = parseScalar(m.Type(id), strings.ToLower(strings.TrimSpace(text))); err != nil {
			return 0, fmt.Errorf("specialization constant %d cannot be %q: %w", specID, text, err)
		}
		return bits, nil
	}
	if len(others) == 0 {
		return 0, fmt.Errorf("there is no specialization constant %d: the shader has none", specID)
	}
	slices.Sort(others)
	list := strings.ReplaceAll(strings.Trim(fmt.Sprint(slices.Compact(others)), "[]"), " ", ", ")
	return 0, fmt.Errorf("there is no specialization constant %d: the shader has %s", specID, list)
}

func parseScalar(t *Type, text string) (uint64, error) {
	switch t.Kind {
	case KindInt:
		return parseInt(t, text)
	case KindFloat:
		return parseFloat(t, text)
	}
	switch text {
	case "true", "1":
		return 1, nil
	case "false", "0":
		return 0, nil
	}
	return 0, errors.New("it takes true or false")
}

func parseInt(t *Type, text string) (uint64, error) {
	digits, negative := strings.CutPrefix(text, "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	digits, hex := strings.CutPrefix(digits, "0x")
	base := 10
	if hex {
		base = 16
	}
	all := lowBits(t.Width)
	largest, mostNegative := all, uint64(0)
	if t.Signed {
		largest, mostNegative = all>>1, all>>1+1
	}
	value, err := strconv.ParseUint(digits, base, int(t.Width))
	switch {
	case err == nil && negative && value <= mostNegative:
		return -value & all, nil
	case err == nil && !negative && (value <= largest || hex): // hexadecimal may spell a negative number's bits
		return value, nil
	}
	return 0, fmt.Errorf("it takes an integer from %d to %d", -int64(mostNegative), largest)
}

func parseFloat(t *Type, text string) (uint64, error) {
	size := 64
	if t.Width == 32 {
		size = 32
	}
	value, err := strconv.ParseFloat(text, size)
	bits, fits := math.Float64bits(value), true
	switch {
	case t.Width == 32:
		bits = uint64(math.Float32bits(float32(value)))
	case t.BFloat:
		bits, fits = roundTo16Bits(value, 7)
	case t.Width == 16:
		bits, fits = roundTo16Bits(value, 10)
	}
	if err != nil || !fits {
		return 0, fmt.Errorf("it takes a number that fits a %d-bit float", t.Width)
	}
	return bits, nil
}

// roundTo16Bits rounds to the nearest float with that many bits of fraction, ties to even.
func roundTo16Bits(value float64, fraction int) (bits uint64, fits bool) {
	sign := math.Float64bits(value) >> 63 << 15
	infinity := uint64(0x7fff) >> fraction << fraction
	switch {
	case math.IsNaN(value):
		return infinity | 1<<(fraction-1), true
	case math.IsInf(value, 0):
		return sign | infinity, true
	}
	lowest := 2 - 1<<(14-fraction)
	exponent := max(math.Ilogb(value), lowest)
	// The significand's leading bit, or a carry out of it, adds itself to the exponent field.
	bits = uint64(exponent-lowest)<<fraction + uint64(math.RoundToEven(math.Ldexp(math.Abs(value), fraction-exponent)))
	return sign | bits, bits < infinity
}
