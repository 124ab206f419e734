package amber

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// tolerance is the distance that Amber allows, either absolute or in percent of the expected value.
type tolerance struct {
	amount  float64
	percent bool
}

func (t tolerance) allows(got, want float64) bool {
	limit := t.amount
	if t.percent {
		limit *= math.Abs(want) / 100
	}
	return got == want || math.IsNaN(got) && math.IsNaN(want) || math.Abs(got-want) <= limit && !math.IsInf(want, 0)
}

func (p *parser) expectation() func() error {
	actual := lookUp(&p.tokens, p.buffers)
	if p.accept("EQ_BUFFER") {
		other := lookUp(&p.tokens, p.buffers)
		return func() error { return compareBytes(actual.data, other.data) }
	}
	index := p.countAfter("IDX")
	if actual.image != nil {
		return p.expectColor(actual.image, index, p.count())
	}
	return p.expectValues(actual, index)
}

func compareBytes(got, want []byte) error {
	if len(got) != len(want) {
		return fmt.Errorf("the buffers have %d and %d bytes", len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			return fmt.Errorf("byte %d is %#02x, want %#02x", i, got[i], want[i])
		}
	}
	return nil
}

func (p *parser) expectValues(actual *buffer, start int) func() error {
	e := actual.element
	allowed, fuzzy := tolerance{1e-6, true}, e.float
	if p.accept("TOLERANCE") {
		amount, percent := strings.CutSuffix(p.word(), "%")
		allowed, fuzzy = tolerance{p.number(amount), percent}, true
	}
	p.require("EQ")
	words := append([]string{p.word()}, p.restOfLine()...)
	if start+e.offset(len(words)-1)+e.bytes > len(actual.data) {
		p.failf("the values reach past the buffer's %d bytes", len(actual.data))
	}
	wantBits, wantValues := make([]uint64, len(words)), make([]float64, len(words))
	for i, word := range words {
		wantBits[i] = p.bits(e.scalar, word)
		wantValues[i] = e.value(wantBits[i])
		if e.float && e.bytes == 2 {
			wantValues[i] = float64(float32(p.number(word))) // Amber widens the half; it does not narrow the number
		}
	}
	return func() error {
		for i, want := range wantValues {
			offset := start + e.offset(i)
			got := e.load(actual.data[offset:])
			if fuzzy && !allowed.allows(e.value(got), want) || !fuzzy && got != wantBits[i] {
				return fmt.Errorf("the value at byte %d is %v (%#x), want %s", offset, e.value(got), got, words[i])
			}
		}
		return nil
	}
}

func (p *parser) expectColor(image *interp.Image, left, top int) func() error {
	width, height := p.countAfter("SIZE"), p.count()
	want := []byte{byte(p.countAfter("EQ_RGBA")), byte(p.count()), byte(p.count()), byte(p.count())}
	if image.Format != spirv.ImageFormatRgba8 || image.Samples != 1 || left+width > image.Width || top+height > image.Height {
		p.failf("EQ_RGBA needs a rectangle inside an R8G8B8A8_UNORM image")
	}
	return func() error {
		for y := top; y < top+height; y++ {
			for x := left; x < left+width; x++ {
				if got := image.Data[4*(y*image.Width+x):][:4]; !bytes.Equal(got, want) {
					return fmt.Errorf("texel (%d, %d) is %v, want %v", x, y, got, want)
				}
			}
		}
		return nil
	}
}
