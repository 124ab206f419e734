package interp

import (
	"fmt"
	"math"

	"github.com/spv2metal/spv2metal/spirv"
)

// operand is an operand of an image instruction that may be missing.
type operand struct {
	regs  []reg
	width uint8
	arith *arith // if it is a float
}

func (c *compiler) operand(i int) operand {
	t := c.argType(i)
	for t.Kind == spirv.KindArray {
		t = c.module.Type(t.Elem)
	}
	o := operand{regs: c.arg(i), width: t.Width}
	if t.Scalar == spirv.KindFloat {
		o.arith = c.formulaArith(t)
	}
	return o
}

// integer returns a component, or 0 if there is none, and adds to *err if it is not exact.
func (o operand) integer(s *subgroup, lane uint8, i int, err *float64) int64 {
	if i >= len(o.regs) {
		return 0
	}
	value := s.at(o.regs[i], lane)
	*err += openIf(value.err)
	return signExtend(value.bits, o.width)
}

func (o operand) float(s *subgroup, lane uint8, i int) num {
	if i >= len(o.regs) {
		return num{}
	}
	return o.arith.get(*s.at(o.regs[i], lane))
}

// imageAccess is a decoded image instruction.
type imageAccess struct {
	image, sampler reg
	spirv.Image
	axes int // of a texel within a layer or face

	coordinate, reference, component                         operand
	bias, lod, gradX, gradY, offset, offsets, sample, minLod operand
	projective, implicitLod, gather, integerResult           bool

	out      []reg
	outWidth uint8
}

// decodeAccess reads the image and the coordinate. The image is a value, or a pointer to one.
func (c *compiler) decodeAccess() *imageAccess {
	t := c.argType(0)
	if t.Kind == spirv.KindPointer {
		t = c.module.Type(t.Elem)
	}
	handle := c.arg(0)
	a := &imageAccess{image: handle[0], sampler: handle[len(handle)-1], Image: t.Image}
	switch a.Dim {
	case spirv.Dim1D, spirv.DimBuffer:
		a.axes = 1
	case spirv.Dim2D, spirv.DimCube, spirv.DimRect, spirv.DimSubpassData:
		a.axes = 2
	case spirv.Dim3D:
		a.axes = 3
	default:
		unsupported(fmt.Sprintf("images of dimension %v", a.Dim))
	}
	if len(c.args) > 1 {
		a.coordinate = c.operand(1)
	}
	return a
}

// decodeOperands reads the optional image operands, whose mask would be at a position.
func (c *compiler) decodeOperands(a *imageAccess, position int) {
	if position >= len(c.args) {
		return
	}
	mask := spirv.ImageOperands(c.args[position])
	var scope operand
	for _, o := range [...]struct {
		bit  spirv.ImageOperands
		into *operand
	}{
		{spirv.ImageOperandsBias, &a.bias},
		{spirv.ImageOperandsLod, &a.lod},
		{spirv.ImageOperandsGrad, &a.gradX},
		{spirv.ImageOperandsGrad, &a.gradY},
		{spirv.ImageOperandsConstOffset, &a.offset},
		{spirv.ImageOperandsOffset, &a.offset},
		{spirv.ImageOperandsConstOffsets, &a.offsets},
		{spirv.ImageOperandsSample, &a.sample},
		{spirv.ImageOperandsMinLod, &a.minLod},
		{spirv.ImageOperandsMakeTexelAvailable, &scope},
		{spirv.ImageOperandsMakeTexelVisible, &scope},
		{spirv.ImageOperandsOffsets, &a.offsets},
	} {
		if mask&o.bit != 0 {
			position++
			*o.into = c.operand(position)
		}
	}
}

// defineTexel defines the result. That of a sparse instruction starts with a residency code, whose bits are unspecified.
func (c *compiler) defineTexel(a *imageAccess) {
	t := c.resultType()
	a.out = c.result()
	if t.Kind == spirv.KindStruct {
		code := a.out[0]
		c.emit(func(s *subgroup) { s.fill(code, cell{err: open}) })
		t, a.out = c.module.Type(t.Members[1].Type), a.out[1:]
	}
	a.outWidth, a.integerResult = t.Width, t.Scalar == spirv.KindInt
}

func (c *compiler) imageOp() bool {
	switch op := c.inst.Op; op {
	case spirv.OpSampledImage:
		c.define([]reg{c.arg(0)[0], c.arg(1)[0]})
	case spirv.OpImage:
		c.define(c.arg(0)[:1])
	case spirv.OpImageSparseTexelsResident:
		c.defineAll(cell{bits: 1})
	case spirv.OpImageFetch, spirv.OpImageRead, spirv.OpImageSparseFetch, spirv.OpImageSparseRead:
		c.imageRead()
	case spirv.OpImageWrite:
		c.imageWrite()
	case spirv.OpImageTexelPointer:
		c.texelPointer()
	case spirv.OpImageQuerySize, spirv.OpImageQuerySizeLod:
		c.querySize()
	case spirv.OpImageQueryLevels:
		c.queryCount((*Image).levels)
	case spirv.OpImageQuerySamples:
		c.queryCount((*Image).samples)
	default:
		return c.samplingOp()
	}
	return true
}

// memory returns the image, and open if another implementation may pick another.
func (a *imageAccess) memory(s *subgroup, lane uint8) (*region, float64) {
	handle := s.at(a.image, lane)
	memory, _ := s.locate(lane, handle.bits, homeDescriptor, false)
	return memory, handle.err
}

// locate returns the offset of the sample that integer coordinates name, moved by origin.
func (a *imageAccess) locate(s *subgroup, lane uint8, origin [3]int64) (memory *region, offset int64, err float64) {
	memory, err = a.memory(s, lane)
	at := address{at: origin, level: a.lod.integer(s, lane, 0, &err), sample: a.sample.integer(s, lane, 0, &err)}
	for axis := range a.axes {
		at.at[axis] += a.coordinate.integer(s, lane, axis, &err) + a.offset.integer(s, lane, axis, &err)
	}
	if a.Arrayed || a.Dim == spirv.DimCube {
		at.layer = a.coordinate.integer(s, lane, a.axes, &err)
	}
	return memory, memory.image.offsetOf(at), err
}

// deliver converts a texel to the result's type.
func (a *imageAccess) deliver(s *subgroup, lane uint8, memory *region, t texel, err float64) {
	if texelFormats[memory.image.Format].isInteger() != a.integerResult {
		err = open
	}
	for i, r := range a.out {
		value := t[i]
		if !a.integerResult && a.outWidth == 16 {
			value = halfTexel.put(halfTexel.convert(singleTexel.get(value), &binary32))
		}
		*s.at(r, lane) = cell{value.bits & ones(a.outWidth), value.err + err}
	}
}

func (c *compiler) imageRead() {
	a := c.decodeAccess()
	c.decodeOperands(a, 2)
	c.defineTexel(a)
	var position []reg
	if a.Dim == spirv.DimSubpassData {
		position = c.fragmentPosition()
	}
	c.eachLane(func(s *subgroup, lane uint8) {
		var origin [3]int64
		var doubt float64
		for axis, r := range position {
			n := singleTexel.floor(singleTexel.get(*s.at(r, lane)))
			origin[axis], doubt = toIndex(n.v), doubt+openIf(n.err)
		}
		memory, offset, err := a.locate(s, lane, origin)
		if offset == farOffset && !s.run.options.Robust {
			err = open
		}
		a.deliver(s, lane, memory, s.readTexel(lane, memory, offset), err+doubt)
	})
}

// toIndex converts a whole number, of any size or NaN, in the same way on every processor.
func toIndex(v float64) int64 {
	if math.IsNaN(v) {
		return 0
	}
	return int64(max(-hugeSize, min(v, hugeSize)))
}

// fragmentPosition returns the registers of FragCoord's x and y. It becomes an input if the shader has not declared it.
func (c *compiler) fragmentPosition() []reg {
	slot := BuiltInSlot(spirv.BuiltInFragCoord)
	for _, v := range c.inputs {
		if v.Slot == slot && len(v.leaves) > 1 {
			return []reg{v.variable.first + reg(v.leaves[0].offset), v.variable.first + reg(v.leaves[1].offset)}
		}
	}
	float := &spirv.Type{Kind: spirv.KindFloat, Scalar: spirv.KindFloat, Width: 32, Count: 1}
	v := &variable{first: c.contiguous(4), shape: &shape{size: 4}}
	input := varying{Varying: Varying{Slot: slot, Type: float, Count: 4}, variable: v}
	for i := range int64(4) {
		input.leaves = append(input.leaves, leaf{i, float, 4, Float})
	}
	c.own, c.inputs = append(c.own, v), append(c.inputs, input)
	return []reg{v.first, v.first + 1}
}

func (c *compiler) imageWrite() {
	a, value := c.decodeAccess(), c.operand(2)
	c.decodeOperands(a, 3)
	c.effects.unbounded = true
	c.noteStore(place{home: homeDescriptor, origin: c.ids[c.args[0]].origin}, 1)
	c.eachLane(func(s *subgroup, lane uint8) {
		if s.isHelper(lane) {
			return
		}
		memory, offset, err := a.locate(s, lane, [3]int64{})
		format := &texelFormats[memory.image.Format]
		t := texel{{err: open}, {err: open}, {err: open}, {err: open}}
		for i, r := range value.regs {
			switch v := *s.at(r, lane); {
			case format.isInteger() != (value.arith == nil):
			case value.arith != nil && value.width != 32:
				t[i] = singleTexel.put(value.arith.get(v))
			case format.kind == signedInt:
				t[i] = cell{uint64(signExtend(v.bits, value.width)), v.err}
			default:
				t[i] = v
			}
		}
		if err != 0 {
			memory.stray = true
		}
		s.writeTexel(lane, memory, offset, t, err != 0)
	})
}

func (c *compiler) texelPointer() {
	a, out := c.decodeAccess(), c.result()[0]
	if a.Multisampled {
		a.sample = c.operand(2)
	}
	c.ids[c.inst.Result].origin = c.ids[c.args[0]].origin
	c.eachLane(func(s *subgroup, lane uint8) {
		_, offset, err := a.locate(s, lane, [3]int64{})
		*s.at(out, lane) = cell{uint64(pointer(s.at(a.image, lane).bits).plus(offset)), err}
	})
}

func (c *compiler) querySize() {
	a, out, mask := c.decodeAccess(), c.result(), ones(c.resultType().Width)
	c.eachLane(func(s *subgroup, lane uint8) {
		memory, err := a.memory(s, lane)
		level := a.coordinate.integer(s, lane, 0, &err)
		if uint64(level) >= uint64(memory.image.levels()) {
			level, err = 0, open
		}
		size := memory.image.extent(level)
		for axis, r := range out {
			n := a.arrayLength(memory.image)
			if axis < a.axes {
				n = size[axis]
			}
			*s.at(r, lane) = cell{uint64(n) & mask, err}
		}
	})
}

func (a *imageAccess) arrayLength(image *Image) int64 {
	if a.Dim == spirv.DimCube {
		return max(image.layers()/6, 1)
	}
	return image.layers()
}

func (c *compiler) queryCount(count func(*Image) int64) {
	a, out := c.decodeAccess(), c.result()[0]
	c.eachLane(func(s *subgroup, lane uint8) {
		memory, err := a.memory(s, lane)
		*s.at(out, lane) = cell{uint64(count(memory.image)), err}
	})
}
