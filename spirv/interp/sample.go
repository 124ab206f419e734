package interp

import (
	"math"

	"github.com/spv2metal/spv2metal/spirv"
)

// The steps here are those of the Vulkan specification's chapter on sampling. The error of a result is found by
// sampling again at the corners of the box in which another implementation's coordinates and level may lie.

const (
	// subTexelStep is the precision of a position within a texel.
	subTexelStep = 0x1p-8
	// explicitLodStep is the precision of a level that the shader gives: the least mipmapPrecisionBits allowed.
	explicitLodStep = 0x1p-4
	// implicitLodStep is that of a level from a quad's differences, for which the scale factor is taken as exact.
	implicitLodStep = 0x1p-8
)

func (c *compiler) samplingOp() bool {
	op := c.inst.Op
	if op >= spirv.OpImageSparseSampleImplicitLod && op <= spirv.OpImageSparseSampleProjDrefExplicitLod {
		op -= spirv.OpImageSparseSampleImplicitLod - spirv.OpImageSampleImplicitLod
	}
	var a *imageAccess
	next := 2
	switch {
	case op >= spirv.OpImageSampleImplicitLod && op <= spirv.OpImageSampleProjDrefExplicitLod:
		// The eight opcodes count in binary: explicit, with a reference, projective.
		variant := op - spirv.OpImageSampleImplicitLod
		a = c.decodeAccess()
		a.implicitLod, a.projective = variant&1 == 0, variant&4 != 0
		if variant&2 != 0 {
			a.reference, next = c.operand(2), 3
		}
	case op == spirv.OpImageGather || op == spirv.OpImageSparseGather:
		a = c.decodeAccess()
		a.gather, a.component, next = true, c.operand(2), 3
	case op == spirv.OpImageDrefGather || op == spirv.OpImageSparseDrefGather:
		a = c.decodeAccess()
		a.gather, a.reference, next = true, c.operand(2), 3
	case op == spirv.OpImageQueryLod:
		c.queryLod()
		return true
	default:
		return false
	}
	c.decodeOperands(a, next)
	if a.gather && (a.lod.regs != nil || a.bias.regs != nil) || a.Dim == spirv.DimRect {
		unsupported(op.String() + " with a level to gather from, or on a rectangle image")
	}
	if a.implicitLod {
		c.requireQuads()
	}
	c.defineTexel(a)
	c.eachLane(func(s *subgroup, lane uint8) {
		l := a.begin(s, lane)
		t := l.result()
		a.deliver(s, lane, l.memory, t, l.doubt)
	})
	return true
}

// lookup is one invocation's use of a sampler.
type lookup struct {
	*imageAccess
	s      *subgroup
	lane   uint8
	memory *region
	format *texelFormat
	state  *Sampler

	point   [3]num // normalized coordinates, or a cube's direction
	layer   int64  // a cube's first face
	depth   num    // the reference to compare with
	shifts  [4][3]int64
	channel int64
	// doubt is open once the whole result is.
	doubt float64
}

func (a *imageAccess) begin(s *subgroup, lane uint8) lookup {
	l := lookup{imageAccess: a, s: s, lane: lane}
	l.memory, l.doubt = a.memory(s, lane)
	l.format = &texelFormats[l.memory.image.Format]
	handle := s.at(a.sampler, lane)
	if l.state = s.run.resources.Samplers[s.run.bindingOf(s.checked(lane, handle.bits, false))]; l.state == nil {
		s.unbound(lane, pointer(handle.bits))
	}
	l.doubt += handle.err
	l.point, l.depth = a.pointOf(s, lane), a.reference.float(s, lane, 0)
	if a.projective {
		l.depth = singleTexel.div(l.depth, a.coordinate.float(s, lane, a.dimensions()))
	}
	if l.format.kind == unorm {
		l.depth = singleTexel.fclamp(l.depth, num{}, num{v: 1})
	}
	if a.Arrayed {
		last := num{v: float64(a.arrayLength(l.memory.image) - 1)}
		layer := singleTexel.roundEven(singleTexel.fclamp(a.coordinate.float(s, lane, a.dimensions()), num{}, last))
		if l.layer, l.doubt = toIndex(layer.v), l.doubt+openIf(layer.err); a.Dim == spirv.DimCube {
			l.layer *= 6
		}
	}
	for i := range l.shifts {
		for axis := range a.axes {
			l.shifts[i][axis] = a.offset.integer(s, lane, axis, &l.doubt) + a.offsets.integer(s, lane, 2*i+axis, &l.doubt)
		}
	}
	if l.channel = a.component.integer(s, lane, 0, &l.doubt); l.channel&^3 != 0 {
		l.channel, l.doubt = 0, open
	}
	return l
}

// dimensions returns how many components of the coordinate place the sample within a layer.
func (a *imageAccess) dimensions() int {
	if a.Dim == spirv.DimCube {
		return 3
	}
	return a.axes
}

func (a *imageAccess) pointOf(s *subgroup, lane uint8) (point [3]num) {
	for axis := range a.dimensions() {
		point[axis] = a.coordinate.float(s, lane, axis)
		if a.projective {
			point[axis] = singleTexel.div(point[axis], a.coordinate.float(s, lane, a.dimensions()))
		}
	}
	return point
}

// span is a range of values, with the plain one.
type span struct{ v, low, high float64 }

func (r span) plus(n num) span { return span{r.v + n.v, r.low + n.v - n.err, r.high + n.v + n.err} }

func (r span) clamp(low, high float64) span {
	limit := func(v, ifNaN float64) float64 {
		if math.IsNaN(v) {
			return ifNaN
		}
		return min(max(v, low), high)
	}
	return span{limit(r.v, low), limit(r.low, low), limit(r.high, high)}
}

func (r span) num() num { return singleTexel.within(r.v, max(r.v-r.low, r.high-r.v), 0) }

// scale returns the length in texels of a change in the coordinates.
func (l *lookup) scale(change [3]num) span {
	size := l.memory.image.extent(0)
	if l.Dim == spirv.DimCube {
		change = faceChange(l.point, change)
	}
	var length, err float64
	for axis := range l.axes {
		length, err = math.Hypot(length, change[axis].v*float64(size[axis])), err+change[axis].err*float64(size[axis])
	}
	return span{length, max(0, length-err), length + err}
}

// quadScale is scale for the differences along one axis of the quad, on either of its rows or columns.
func (l *lookup) quadScale(axis uint8) span {
	s, first := l.s, l.lane&^3
	if s.mask>>first&15 != 15 || s.quadDoubt(l.lane) != 0 {
		return span{0, 0, open}
	}
	along := func(lane uint8) span {
		before, change := l.pointOf(s, lane&^axis), l.pointOf(s, lane|axis)
		for i := range change {
			change[i] = singleTexel.sub(change[i], before[i])
		}
		return l.scale(change)
	}
	one, other := along(first), along(first|3)
	return span{one.v, min(one.low, other.low), max(one.high, other.high)}
}

// unclampedLod returns λ'.
func (l *lookup) unclampedLod() span {
	var x, y span
	step := explicitLodStep
	switch {
	case l.gather:
		return span{}
	case l.implicitLod:
		x, y, step = l.quadScale(alongX), l.quadScale(alongY), implicitLodStep
	case l.gradX.regs != nil:
		var dx, dy [3]num
		for axis := range l.dimensions() {
			dx[axis], dy[axis] = l.gradX.float(l.s, l.lane, axis), l.gradY.float(l.s, l.lane, axis)
		}
		x, y = l.scale(dx), l.scale(dy)
	default:
		lod := l.lod.float(l.s, l.lane, 0)
		lod.err += slack(lod, step)
		return span{}.plus(lod)
	}
	lod := span{math.Log2(max(x.v, y.v)), math.Log2(max(x.low, y.low)), math.Log2(max(x.high, y.high))}
	return lod.plus(num{err: step}).plus(l.bias.float(l.s, l.lane, 0))
}

// slack returns how far snapping to a grid of steps can move n.
func slack(n num, step float64) float64 {
	if n.err == 0 && n.v/step == math.Floor(n.v/step) {
		return 0
	}
	return step
}

// clampedLod returns λ, kept to the range in which it makes a difference.
func (l *lookup) clampedLod() span {
	if l.gather {
		return span{}
	}
	lod := l.unclampedLod().clamp(-1, float64(l.memory.image.levels()))
	if l.minLod.regs != nil {
		least := l.minLod.float(l.s, l.lane, 0)
		least.err += slack(least, explicitLodStep)
		if least.v > float64(l.state.MaxLOD) {
			l.doubt = open
		}
		lod = span{max(lod.v, least.v), max(lod.low, least.v-least.err), max(lod.high, least.v+least.err)}
	}
	return lod.clamp(float64(l.state.MinLOD), float64(l.state.MaxLOD)).clamp(-1, float64(l.memory.image.levels()))
}

// levelOf returns the level, with a fraction under MipLinear, that λ selects.
func (l *lookup) levelOf(lod float64) float64 {
	level := max(0, min(lod, float64(l.memory.image.levels()-1)))
	switch l.state.MipFilter {
	case MipLinear:
		return level
	case MipNearest:
		return math.Ceil(level+0.5) - 1
	default:
		return 0
	}
}

func (l *lookup) result() (t texel) {
	lod := l.clampedLod()
	value := l.colorAt(lod.v, [3]float64{})
	try := func(lod float64) {
		for corner := range 1 << l.dimensions() {
			other := l.colorAt(lod, [3]float64{float64(corner&1*2 - 1), float64(corner&2 - 1), float64(corner&4/2 - 1)})
			for i := range value {
				value[i] = either(value[i], other[i])
			}
		}
	}
	try(lod.low)
	if l.levelOf(lod.low) != l.levelOf(lod.high) || l.filterAt(lod.low) != l.filterAt(lod.high) {
		// Either way of rounding a level is allowed, and between levels the color is linear.
		for between := math.Floor(lod.low) + 1; between < lod.high; between++ {
			try(between)
		}
		try(lod.high)
	} else if l.state.MipFilter == MipNearest && lod.high-math.Floor(lod.high) == 0.5 {
		try(lod.high + 0.5)
	}
	for i, n := range value {
		if l.format.isInteger() {
			t[i] = cell{uint64(toIndex(n.v)), openIf(n.err)}
		} else {
			t[i] = singleTexel.put(singleTexel.rounded(n.v, 0, n.err))
		}
	}
	return t
}

func (c *compiler) queryLod() {
	a, out := c.decodeAccess(), c.result()
	a.implicitLod, a.Arrayed = true, false
	c.requireQuads()
	format := c.formulaArith(c.resultType())
	c.eachLane(func(s *subgroup, lane uint8) {
		l := a.begin(s, lane)
		lod := l.clampedLod()
		for i, r := range [...]span{{l.levelOf(lod.v), l.levelOf(lod.low), l.levelOf(lod.high)}, l.unclampedLod()} {
			n := format.convert(r.num(), &binary32)
			*s.at(out[i], lane) = format.put(num{n.v, n.err + l.doubt})
		}
	})
}
