package metal

import (
	"fmt"
	"math"
	"math/bits"
)

// Size is MTLSize: the extent of a grid, a threadgroup or a texture.
type Size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	Depth  int `json:"depth"`
}

// Size1D returns a row.
func Size1D(width int) Size { return Size{width, 1, 1} }

// Size2D returns a rectangle.
func Size2D(width, height int) Size { return Size{width, height, 1} }

// Size3D returns a box.
func Size3D(width, height, depth int) Size { return Size{width, height, depth} }

// Count returns the number of elements: 0 if an extent is not positive, and math.MaxInt if there are more than that.
func (s Size) Count() int { return product(s.Width, s.Height, s.Depth) }

// Within reports whether no extent of s is larger than that of limit.
func (s Size) Within(limit Size) bool {
	return s.Width <= limit.Width && s.Height <= limit.Height && s.Depth <= limit.Depth
}

// String returns a form such as "8x8x1".
func (s Size) String() string { return fmt.Sprintf("%dx%dx%d", s.Width, s.Height, s.Depth) }

// product saturates, so that a huge size cannot wrap around and pass a limit.
func product(factors ...int) int {
	result := uint64(1)
	for _, factor := range factors {
		if factor <= 0 {
			return 0
		}
		high, low := bits.Mul64(result, uint64(factor))
		result = min(low, math.MaxInt)
		if high != 0 {
			result = math.MaxInt
		}
	}
	return int(result)
}
