package interp

import (
	"math"

	"github.com/spv2metal/spv2metal/spirv"
)

// color is a texel while it is filtered.
type color [4]num

func (c *color) addScaled(other *color, weight float64) {
	for i := range c {
		c[i].v += other[i].v * weight
		c[i].err += other[i].err * weight
	}
}

func (l *lookup) filterAt(lod float64) Filter {
	if lod <= 0 {
		return l.state.MagFilter
	}
	return l.state.MinFilter
}

// colorAt samples at a level of detail. Each coordinate is moved by its error, times its entry in corner.
func (l *lookup) colorAt(lod float64, corner [3]float64) color {
	level, fraction := math.Modf(l.levelOf(lod))
	near := l.colorInLevel(int64(level), l.filterAt(lod), corner)
	if fraction == 0 {
		return near
	}
	far := l.colorInLevel(int64(level)+1, l.filterAt(lod), corner)
	var mixed color
	l.weigh(&mixed, &near, 1-fraction)
	l.weigh(&mixed, &far, fraction)
	return mixed
}

// weigh adds one term of a weighted average, which a sampler may work out in little more than the texels' precision.
func (l *lookup) weigh(sum, term *color, weight float64) {
	precision := 0x1p-10
	if l.format.unit == 4 && l.format.packed[0] == 0 && l.reference.regs == nil {
		precision = 0x1p-20
	}
	if weight != 1 {
		for i := range term {
			term[i].err += math.Abs(term[i].v) * precision
		}
	}
	sum.addScaled(term, weight)
}

// unnormalize returns the position in texels within a level, and the face of a cube.
func (l *lookup) unnormalize(size [3]int64, corner [3]float64) (position [3]float64, face int64) {
	// Past half a texel the corners no longer show every texel that could be read.
	const widest = 0.5
	if l.Dim == spirv.DimCube {
		var direction [3]float64
		texel := 2 * max(math.Abs(l.point[0].v), math.Abs(l.point[1].v), math.Abs(l.point[2].v)) / float64(size[0])
		for axis, n := range l.point {
			direction[axis] = n.v + corner[axis]*(n.err+texel*subTexelStep)
			if !(n.err < texel*widest/2) {
				l.doubt, direction[axis] = open, n.v
			}
		}
		face, u, v := selectFace(direction)
		return [3]float64{u * float64(size[0]), v * float64(size[1])}, face
	}
	for axis := range l.axes {
		n := singleTexel.mul(l.point[axis], num{v: float64(size[axis])})
		if shift := float64(l.shifts[0][axis]); shift != 0 {
			n.err += (math.Abs(n.v) + math.Abs(shift)) * 0x1p-22 // a sampler may add the offset before it scales
		}
		if onMirroredEdge(n.v, size[axis], l.state.Address[axis]) {
			n.err += subTexelStep
		}
		position[axis] = n.v + corner[axis]*(n.err+slack(n, subTexelStep))
		if !(n.err < widest) {
			l.doubt, position[axis] = open, n.v
		}
	}
	return position, 0
}

func (l *lookup) colorInLevel(level int64, filter Filter, corner [3]float64) (sum color) {
	size := l.memory.image.extent(level)
	position, face := l.unnormalize(size, corner)
	linear := filter == FilterLinear || l.gather
	var first [3]int64
	var fraction [3]float64
	for axis := range l.axes {
		if linear {
			position[axis] -= 0.5
		}
		whole := math.Floor(position[axis])
		first[axis], fraction[axis] = toIndex(whole), position[axis]-whole
	}
	tap := func(shift [3]int64, x, y, z int64) color {
		at := [3]int64{first[0] + shift[0] + x, first[1] + shift[1] + y, first[2] + shift[2] + z}
		if l.Dim == spirv.DimCube {
			return l.cubeTexel(level, face, at[0], at[1], linear)
		}
		return l.wrappedTexel(level, size, at)
	}
	switch {
	case l.gather:
		for i, xy := range [4][2]int64{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
			if l.offsets.regs != nil {
				xy = [2]int64{}
			}
			sum[i] = tap(l.shifts[i], xy[0], xy[1], 0)[l.channel]
		}
	case !linear:
		return tap(l.shifts[0], 0, 0, 0)
	default:
		for bits := range int64(1) << l.axes {
			weight := 1.0
			for axis := range l.axes {
				if bits>>axis&1 != 0 {
					weight *= fraction[axis]
				} else {
					weight *= 1 - fraction[axis]
				}
			}
			if weight != 0 {
				term := tap(l.shifts[0], bits&1, bits>>1&1, bits>>2)
				l.weigh(&sum, &term, weight)
			}
		}
	}
	return sum
}

// onMirroredEdge reports a position between two texels of a reflected copy. A sampler that reflects the coordinate
// before it rounds, as lavapipe does, takes the other texel.
func onMirroredEdge(position float64, size int64, mode AddressMode) bool {
	mirrors := mode == MirrorRepeat || mode == MirrorClampToEdge
	return mirrors && position == math.Floor(position) && (position < 0 || position > float64(size))
}

func mirror(i int64) int64 { return max(i, -1-i) }

// wrap applies an address mode. A result outside the image is the border.
func wrap(i, size int64, mode AddressMode) int64 {
	switch mode {
	case Repeat:
		return (i%size + size) % size
	case MirrorRepeat:
		return size - 1 - mirror(wrap(i, 2*size, Repeat)-size)
	case MirrorClampToEdge:
		return min(mirror(i), size-1)
	case ClampToEdge:
		return max(0, min(i, size-1))
	default:
		return i
	}
}

func (l *lookup) wrappedTexel(level int64, size, at [3]int64) color {
	for axis := range l.axes {
		mode := l.state.Address[axis]
		if at[axis] = wrap(at[axis], size[axis], mode); uint64(at[axis]) >= uint64(size[axis]) {
			return l.compared(l.border(mode))
		}
	}
	return l.texelAt(address{at: at, layer: l.layer, level: level})
}

// border replaces only the channels that the format has.
func (l *lookup) border(mode AddressMode) color {
	c := color{3: {v: 1}}
	for i := range l.format.channels {
		lit := l.state.Border == OpaqueWhite || l.state.Border == OpaqueBlack && i == 3
		c[i].v = float64(boolBits(lit && mode == ClampToBorder))
	}
	return c
}

func (l *lookup) texelAt(at address) (c color) {
	for i, value := range l.s.readTexel(l.lane, l.memory, l.memory.image.offsetOf(at)) {
		if l.format.isInteger() {
			c[i] = num{float64(int64(value.bits)), value.err}
		} else {
			c[i] = singleTexel.get(value)
		}
	}
	return l.compared(c)
}

func (l *lookup) compared(c color) color {
	if l.reference.regs == nil {
		return c
	}
	// The bits of a CompareOp are less, equal and greater, as in an outcome.
	op := l.state.Compare
	passed := compareNums(l.depth, c[0], outcome(op))
	if op == CompareNever || op == CompareAlways {
		return color{{v: float64(boolBits(op == CompareAlways))}}
	}
	return color{{float64(passed.bits), min(passed.err, 1)}}
}

// cubeFaces gives, for each face, the axis and sign of the direction's components that become s and t.
var cubeFaces = [6][2]struct {
	axis int
	sign float64
}{
	{{2, -1}, {1, -1}},
	{{2, +1}, {1, -1}},
	{{0, +1}, {2, +1}},
	{{0, +1}, {2, -1}},
	{{0, +1}, {1, -1}},
	{{0, -1}, {1, -1}},
}

// selectFace returns the face that a direction meets, and the normalized coordinates on it. On a tie z wins, then y.
func selectFace(direction [3]float64) (face int64, s, t float64) {
	major := 2
	for axis := 1; axis >= 0; axis-- {
		if math.Abs(direction[axis]) > math.Abs(direction[major]) {
			major = axis
		}
	}
	face = int64(2*major) + int64(boolBits(direction[major] < 0))
	along, length := &cubeFaces[face], math.Abs(direction[major])
	return face, direction[along[0].axis]*along[0].sign/length/2 + 0.5, direction[along[1].axis]*along[1].sign/length/2 + 0.5
}

// faceChange turns a change in a cube's direction into one in the coordinates on its face.
func faceChange(direction, change [3]num) (onFace [3]num) {
	face, _, _ := selectFace([3]float64{direction[0].v, direction[1].v, direction[2].v})
	a, major := &singleTexel, face/2
	for i, along := range cubeFaces[face] {
		slope := a.div(direction[along.axis], direction[major])
		onFace[i] = a.div(a.sub(change[along.axis], a.mul(slope, change[major])), a.mul(num{v: 2}, direction[major]))
	}
	return onFace
}

// cubeTexel reads a texel that may be one past the edge of its face.
func (l *lookup) cubeTexel(level, face, x, y int64, seamless bool) (c color) {
	size := l.memory.image.extent(level)[0]
	insideX, insideY := wrap(x, size, ClampToEdge), wrap(y, size, ClampToEdge)
	switch {
	case !seamless || x == insideX && y == insideY:
	case x != insideX && y != insideY:
		// The average of the three texels that meet at a corner is only the recommended choice.
		three := [3]color{
			l.cubeTexel(level, face, x, insideY, true), l.cubeTexel(level, face, insideX, y, true),
			l.cubeTexel(level, face, insideX, insideY, true),
		}
		for i := range c {
			c[i].v = (three[0][i].v + three[1][i].v + three[2][i].v) / 3
			c[i] = either(either(either(c[i], three[0][i]), three[1][i]), three[2][i])
		}
		return c
	default:
		// The direction through the texel's centre meets the neighbouring face in the adjacent texel.
		var direction [3]float64
		direction[face/2] = float64(size * (1 - face%2*2))
		for i, along := range cubeFaces[face] {
			direction[along.axis] = along.sign * float64(2*[2]int64{x, y}[i]+1-size)
		}
		var s, t float64
		face, s, t = selectFace(direction)
		insideX, insideY = wrap(toIndex(s*float64(size)), size, ClampToEdge), wrap(toIndex(t*float64(size)), size, ClampToEdge)
	}
	return l.texelAt(address{at: [3]int64{insideX, insideY}, layer: l.layer + face, level: level})
}
