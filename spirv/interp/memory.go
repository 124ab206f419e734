package interp

import "github.com/spv2metal/spv2metal/spirv"

func (c *compiler) memoryOp() bool {
	switch c.inst.Op {
	case spirv.OpVariable:
		c.declareLocal()
	case spirv.OpLoad:
		p := c.place(c.args[0])
		c.load(c.result(), p)
		if p.home == homeDescriptor {
			c.ids[c.inst.Result].origin = p.origin
		}
	case spirv.OpStore:
		if !c.repeatsInitializer(c.args[0], c.args[1]) {
			c.store(c.place(c.args[0]), c.arg(1))
		}
	case spirv.OpCopyMemory:
		from := c.place(c.args[1])
		value := c.lasting(from.shape.scalars)
		c.load(value, from)
		c.store(c.place(c.args[0]), value)
	case spirv.OpAccessChain, spirv.OpInBoundsAccessChain:
		c.accessChain(false)
	case spirv.OpPtrAccessChain, spirv.OpInBoundsPtrAccessChain:
		c.accessChain(true)
	case spirv.OpArrayLength:
		c.arrayLength()
	case spirv.OpPtrDiff:
		c.pointerDifference()
	default:
		return false
	}
	return true
}

func (c *compiler) load(out []reg, p place) {
	switch p.home {
	case homeRegisters:
		c.loadRegisters(out, p)
	case homeDescriptor:
		c.loadDescriptors(out, p)
	default:
		leaves := c.leavesOf(p.shape)
		c.emit(func(s *subgroup) {
			pointers := s.lanesOf(p.reg)
			for _, lane := range s.active {
				at := pointers[lane]
				memory, offset := s.locate(lane, at.bits, p.home, false)
				for i := range leaves {
					value := s.read(lane, memory, offset+leaves[i].offset, leaves[i].size)
					value.err += at.err
					*s.at(out[i], lane) = value
				}
			}
		})
	}
}

func (c *compiler) store(p place, value []reg) {
	c.mayChange(p)
	if p.home == homeRegisters {
		c.noteStore(p, 1)
		c.storeRegisters(p, value)
		return
	}
	leaves := c.leavesOf(p.shape)
	for _, l := range leaves {
		c.noteStore(p, l.size)
	}
	c.emit(func(s *subgroup) {
		pointers := s.lanesOf(p.reg)
		for _, lane := range s.active {
			if s.isHelper(lane) {
				continue
			}
			at := pointers[lane]
			memory, offset := s.locate(lane, at.bits, p.home, true)
			for i := range leaves {
				l, v := &leaves[i], *s.at(value[i], lane)
				if l.typ.Kind == spirv.KindPointer {
					v.err = open // each device has its own addresses
				}
				s.write(lane, memory, offset+l.offset, v, scalarKind{l.size, l.encoding}, at.err != 0)
			}
		}
	})
}

// fixedRegister returns the register that a constant pointer names.
func (c *compiler) fixedRegister(p place) (reg, bool) {
	bits, ok := c.known(p.reg)
	return reg(pointer(bits).offset()), ok && pointer(bits).valid()
}

func (c *compiler) loadRegisters(out []reg, p place) {
	if first, ok := c.fixedRegister(p); ok {
		c.emit(func(s *subgroup) {
			for i, r := range out {
				s.move(r, first+reg(i))
			}
		})
		return
	}
	c.emit(func(s *subgroup) {
		pointers, cells, width := s.checkedLanes(p.reg, false), s.cells, s.width
		for i, r := range out {
			results := s.lanesOf(r)
			for _, lane := range s.active {
				at := pointers[lane]
				value := cells[(int(pointer(at.bits).offset())+i)*width+int(lane)]
				results[lane] = cell{value.bits, value.err + at.err}
			}
		}
	})
}

func (c *compiler) storeRegisters(p place, value []reg) {
	c.charge(int64(len(value)))
	if first, ok := c.fixedRegister(p); ok {
		c.emit(func(s *subgroup) {
			for i, r := range value {
				s.move(first+reg(i), r)
			}
		})
		return
	}
	c.emit(func(s *subgroup) {
		pointers, cells, width := s.checkedLanes(p.reg, true), s.cells, s.width
		for i, r := range value {
			values := s.lanesOf(r)
			for _, lane := range s.active {
				cells[(int(pointer(pointers[lane].bits).offset())+i)*width+int(lane)] = values[lane]
			}
		}
		if lanes, all := s.inexact(pointers), s.mask; lanes != 0 && p.origin == nil {
			s.lose(lanes)
		} else if lanes != 0 {
			s.setMask(lanes)
			s.openRegisters(extent{p.origin.first, p.origin.shape.size})
			s.setMask(all)
		}
	})
}

// loadDescriptors loads images and samplers, each of which is just the pointer to its descriptor.
func (c *compiler) loadDescriptors(out []reg, p place) {
	leaves := c.leavesOf(p.shape)
	c.emit(func(s *subgroup) {
		pointers := s.lanesOf(p.reg)
		for _, lane := range s.active {
			at := s.checked(lane, pointers[lane].bits, false)
			for i, r := range out {
				*s.at(r, lane) = cell{uint64(at.plusElements(leaves[i].offset)), pointers[lane].err}
			}
		}
	})
}

func (s *subgroup) checkedLanes(r reg, write bool) []cell {
	pointers := s.lanesOf(r)
	for _, lane := range s.active {
		if !pointer(pointers[lane].bits).valid() {
			s.badPointer(lane, write)
		}
	}
	return pointers
}

func (s *subgroup) checked(lane uint8, bits uint64, write bool) pointer {
	if !pointer(bits).valid() {
		s.badPointer(lane, write)
	}
	return pointer(bits)
}

func (s *subgroup) badPointer(lane uint8, write bool) {
	fail(&BoundsError{Site: s.site(lane), Space: SpaceArray, Write: write, Steps: s.run.spent})
}

// locate returns the memory behind a pointer, and the offset in it.
func (s *subgroup) locate(lane uint8, bits uint64, home home, write bool) (*region, int64) {
	if home == homePhysical {
		return s.locateAddress(lane, bits, write)
	}
	p := s.checked(lane, bits, write)
	if key := p &^ farOffset; key != s.lastKey {
		if s.lastRegion, s.lastKey = s.run.regionOf(p), key; s.lastRegion == nil {
			s.unbound(lane, p)
		}
	}
	return s.lastRegion, p.offset()
}

// outside handles an access past the end of a region, and returns what a read gives.
func (s *subgroup) outside(lane uint8, memory *region, offset int64, size uint8, write bool) cell {
	switch {
	case s.run.options.Robust && memory.space != SpaceArray:
		return cell{}
	case memory.image != nil:
		return cell{err: open}
	}
	err := &BoundsError{
		Site: s.site(lane), Space: memory.space, Buffer: memory.buffer, Offset: offset, Size: int64(size), Write: write, Steps: s.run.spent,
	}
	if memory.space == SpaceBuffer {
		if memory == s.lastRegion {
			err.Binding = s.run.bindingOf(s.lastKey)
		} else {
			err.Space = SpaceAddress
		}
	}
	fail(err)
	return cell{}
}
