package metal

import "strconv"

// PixelFormat is MTLPixelFormat.
type PixelFormat uint16

// The formats, with Metal's values: those that SPIR-V storage images can have, and the usual color and depth formats.
const (
	FormatInvalid        PixelFormat = 0
	FormatR8Unorm        PixelFormat = 10
	FormatR8Snorm        PixelFormat = 12
	FormatR8Uint         PixelFormat = 13
	FormatR8Sint         PixelFormat = 14
	FormatR16Unorm       PixelFormat = 20
	FormatR16Snorm       PixelFormat = 22
	FormatR16Uint        PixelFormat = 23
	FormatR16Sint        PixelFormat = 24
	FormatR16Float       PixelFormat = 25
	FormatRG8Unorm       PixelFormat = 30
	FormatRG8Snorm       PixelFormat = 32
	FormatRG8Uint        PixelFormat = 33
	FormatRG8Sint        PixelFormat = 34
	FormatR32Uint        PixelFormat = 53
	FormatR32Sint        PixelFormat = 54
	FormatR32Float       PixelFormat = 55
	FormatRG16Unorm      PixelFormat = 60
	FormatRG16Snorm      PixelFormat = 62
	FormatRG16Uint       PixelFormat = 63
	FormatRG16Sint       PixelFormat = 64
	FormatRG16Float      PixelFormat = 65
	FormatRGBA8Unorm     PixelFormat = 70
	FormatRGBA8UnormSRGB PixelFormat = 71
	FormatRGBA8Snorm     PixelFormat = 72
	FormatRGBA8Uint      PixelFormat = 73
	FormatRGBA8Sint      PixelFormat = 74
	FormatBGRA8Unorm     PixelFormat = 80
	FormatBGRA8UnormSRGB PixelFormat = 81
	FormatRGB10A2Unorm   PixelFormat = 90
	FormatRGB10A2Uint    PixelFormat = 91
	FormatRG11B10Float   PixelFormat = 92
	FormatRG32Uint       PixelFormat = 103
	FormatRG32Sint       PixelFormat = 104
	FormatRG32Float      PixelFormat = 105
	FormatRGBA16Unorm    PixelFormat = 110
	FormatRGBA16Snorm    PixelFormat = 112
	FormatRGBA16Uint     PixelFormat = 113
	FormatRGBA16Sint     PixelFormat = 114
	FormatRGBA16Float    PixelFormat = 115
	FormatRGBA32Uint     PixelFormat = 123
	FormatRGBA32Sint     PixelFormat = 124
	FormatRGBA32Float    PixelFormat = 125
	FormatDepth16Unorm   PixelFormat = 250
	FormatDepth32Float   PixelFormat = 252
)

type formatRow struct {
	name            string
	bytes, channels uint8
}

var formatRows = [...]formatRow{
	FormatR8Unorm:        {"r8Unorm", 1, 1},
	FormatR8Snorm:        {"r8Snorm", 1, 1},
	FormatR8Uint:         {"r8Uint", 1, 1},
	FormatR8Sint:         {"r8Sint", 1, 1},
	FormatR16Unorm:       {"r16Unorm", 2, 1},
	FormatR16Snorm:       {"r16Snorm", 2, 1},
	FormatR16Uint:        {"r16Uint", 2, 1},
	FormatR16Sint:        {"r16Sint", 2, 1},
	FormatR16Float:       {"r16Float", 2, 1},
	FormatRG8Unorm:       {"rg8Unorm", 2, 2},
	FormatRG8Snorm:       {"rg8Snorm", 2, 2},
	FormatRG8Uint:        {"rg8Uint", 2, 2},
	FormatRG8Sint:        {"rg8Sint", 2, 2},
	FormatR32Uint:        {"r32Uint", 4, 1},
	FormatR32Sint:        {"r32Sint", 4, 1},
	FormatR32Float:       {"r32Float", 4, 1},
	FormatRG16Unorm:      {"rg16Unorm", 4, 2},
	FormatRG16Snorm:      {"rg16Snorm", 4, 2},
	FormatRG16Uint:       {"rg16Uint", 4, 2},
	FormatRG16Sint:       {"rg16Sint", 4, 2},
	FormatRG16Float:      {"rg16Float", 4, 2},
	FormatRGBA8Unorm:     {"rgba8Unorm", 4, 4},
	FormatRGBA8UnormSRGB: {"rgba8Unorm_srgb", 4, 4},
	FormatRGBA8Snorm:     {"rgba8Snorm", 4, 4},
	FormatRGBA8Uint:      {"rgba8Uint", 4, 4},
	FormatRGBA8Sint:      {"rgba8Sint", 4, 4},
	FormatBGRA8Unorm:     {"bgra8Unorm", 4, 4},
	FormatBGRA8UnormSRGB: {"bgra8Unorm_srgb", 4, 4},
	FormatRGB10A2Unorm:   {"rgb10a2Unorm", 4, 4},
	FormatRGB10A2Uint:    {"rgb10a2Uint", 4, 4},
	FormatRG11B10Float:   {"rg11b10Float", 4, 3},
	FormatRG32Uint:       {"rg32Uint", 8, 2},
	FormatRG32Sint:       {"rg32Sint", 8, 2},
	FormatRG32Float:      {"rg32Float", 8, 2},
	FormatRGBA16Unorm:    {"rgba16Unorm", 8, 4},
	FormatRGBA16Snorm:    {"rgba16Snorm", 8, 4},
	FormatRGBA16Uint:     {"rgba16Uint", 8, 4},
	FormatRGBA16Sint:     {"rgba16Sint", 8, 4},
	FormatRGBA16Float:    {"rgba16Float", 8, 4},
	FormatRGBA32Uint:     {"rgba32Uint", 16, 4},
	FormatRGBA32Sint:     {"rgba32Sint", 16, 4},
	FormatRGBA32Float:    {"rgba32Float", 16, 4},
	FormatDepth16Unorm:   {"depth16Unorm", 2, 1},
	FormatDepth32Float:   {"depth32Float", 4, 1},
}

func (f PixelFormat) row() formatRow {
	if int(f) >= len(formatRows) {
		return formatRow{}
	}
	return formatRows[f]
}

// BytesPerTexel returns the size of one texel, or 0 for an unknown format.
func (f PixelFormat) BytesPerTexel() int { return int(f.row().bytes) }

// Channels returns the number of components that a texel stores, or 0 for an unknown format.
func (f PixelFormat) Channels() int { return int(f.row().channels) }

// IsDepth reports whether the format holds depth.
func (f PixelFormat) IsDepth() bool { return f == FormatDepth16Unorm || f == FormatDepth32Float }

// String returns the name that the format has in Swift, such as "rgba8Unorm".
func (f PixelFormat) String() string {
	if name := f.row().name; name != "" {
		return name
	}
	return "PixelFormat(" + strconv.Itoa(int(f)) + ")"
}
