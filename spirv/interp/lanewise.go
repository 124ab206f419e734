package interp

// component returns the i'th scalar of an operand. A scalar operand stands for every component.
func component(operand []reg, i int) reg {
	if len(operand) == 1 {
		return operand[0]
	}
	return operand[i]
}

// map1 defines the result by applying f to each scalar of the first operand.
func (c *compiler) map1(f func(x cell) cell) { c.emit1(c.result(), c.arg(0), f) }

func (c *compiler) emit1(out, x []reg, f func(x cell) cell) {
	c.emit(func(s *subgroup) {
		for i, r := range out {
			results, xs := s.lanesOf(r), s.lanesOf(x[i])
			for _, lane := range s.active {
				results[lane] = f(xs[lane])
			}
		}
	})
}

// map2 defines the result by applying f to the scalars of the first two operands.
func (c *compiler) map2(f func(x, y cell) cell) { c.emit2(c.result(), c.arg(0), c.arg(1), f) }

func (c *compiler) emit2(out, x, y []reg, f func(x, y cell) cell) {
	c.emit(func(s *subgroup) {
		for i, r := range out {
			results, xs, ys := s.lanesOf(r), s.lanesOf(component(x, i)), s.lanesOf(component(y, i))
			for _, lane := range s.active {
				results[lane] = f(xs[lane], ys[lane])
			}
		}
	})
}

// map3 defines the result by applying f to the scalars of the first three operands.
func (c *compiler) map3(f func(x, y, z cell) cell) {
	c.emit3(c.result(), c.arg(0), c.arg(1), c.arg(2), f)
}

func (c *compiler) emit3(out, x, y, z []reg, f func(x, y, z cell) cell) {
	c.emit(func(s *subgroup) {
		for i, r := range out {
			results := s.lanesOf(r)
			xs, ys, zs := s.lanesOf(component(x, i)), s.lanesOf(component(y, i)), s.lanesOf(component(z, i))
			for _, lane := range s.active {
				results[lane] = f(xs[lane], ys[lane], zs[lane])
			}
		}
	})
}

// eachLane emits a step that calls f for every active lane.
func (c *compiler) eachLane(f func(s *subgroup, lane uint8)) {
	c.emit(func(s *subgroup) {
		for _, lane := range s.active {
			f(s, lane)
		}
	})
}

// fold defines a scalar result by combining the components of the first operand.
func (c *compiler) fold(f func(x, y cell) cell) {
	x, out := c.arg(0), c.result()
	c.emit2(out, x[:1], x[1:2], f)
	for i := 2; i < len(x); i++ {
		c.emit2(out, out, x[i:i+1], f)
	}
}

// nums returns scratch space that lasts until the next call.
func (s *subgroup) nums(n int) []num {
	if len(s.scratch) < n {
		s.scratch = make([]num, n)
	}
	return s.scratch[:n]
}
