package inputs

import (
	"math"
	"math/rand/v2"
	"slices"
)

// mutator makes recipes for one subject.
type mutator struct {
	*subject
	random *rand.Rand
}

func pick[T int | float64 | draw | *trial | branch](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}

func (m mutator) oneIn(n int) bool { return m.random.IntN(n) == 0 }

// free keeps the fields that are worth changing.
func (s *subject) free(fields []int) []int {
	return slices.DeleteFunc(slices.Clone(fields), func(i int) bool { return !s.fields[i].isFree() })
}

// withRole lists the free fields that have any of the roles.
func (s *subject) withRole(roles role) (fields []int) {
	for i := range s.fields {
		if s.fields[i].isFree() && s.fields[i].roles&roles != 0 {
			fields = append(fields, i)
		}
	}
	return fields
}

// The counts of raggedOpening are a little over two workgroups, and those of subgroupOpening one subgroup.
const raggedOpening, subgroupOpening = 3, 4

// openings are the ranges of counts, shapes and strides in the first recipes. One value for all of them is often
// consistent: a count then equals the length, and a stride the width.
func (s *subject) openings() []draw {
	if !s.isCompute() {
		return []draw{{low: 1, high: 3}, constant(1), constant(0), constant(2), {high: 4}, constant(4)}
	}
	width, threads := float64(s.program.WorkgroupSize()[0]), float64(s.threads())
	return []draw{
		constant(max(width, 3)), constant(1), constant(4), constant(2*threads + 3), constant(32), constant(2),
		{low: 1, high: 8}, constant(256), constant(0),
	}
}

// opening makes first recipe number round.
func (m mutator) opening(round int) recipe {
	openings := m.openings()
	r := make(recipe, len(m.fields))
	for i := range r {
		switch f := &m.fields[i]; {
		case f.isSize():
			r[i] = constant(float64(f.first))
		case f.isFloat():
			r[i] = draw{low: -float64(round % 2), high: 1, pattern: [...]pattern{ramp, uniform, coarse}[round/2%3]}
		case f.roles&(indexes|steers|divides) == 0 && f.bulk:
			r[i] = draw{pattern: [...]pattern{floatBits, anyBits, uniform}[round%3], high: 100}
		case f.bulk && f.roles&divides != 0:
			r[i] = draw{low: 1, high: 7}
		case f.bulk:
			r[i] = [...]draw{{high: 3}, {high: 1}, {pattern: floatBits}, {pattern: ramp, high: invocations - 1}, {pattern: hinted, high: 12}}[round%5]
		default:
			if r[i] = openings[round%len(openings)]; f.inVector && round%2 == 0 {
				r[i].high += 3
			}
		}
		r[i].seed = m.random.Uint64()
	}
	// Where every workgroup or invocation does the same stores, there can be only one.
	if groups := &m.fields[m.groups]; groups.isFree() && round%3 == 2 || m.isCompute() && !groups.given && groups.roles&isRead == 0 {
		r[m.groups] = constant(1)
	}
	return r
}

// change returns a copy of parent with new draws for a few of the fields.
func (m mutator) change(parent recipe, fields []int) recipe {
	child := slices.Clone(parent)
	if len(fields) == 0 {
		return child
	}
	for range 1 + m.random.IntN(min(len(fields), 3)) {
		i := pick(m.random, fields...)
		child[i] = m.redraw(child, i)
	}
	return child
}

// stretch returns a copy of parent with one count made large. Seven times a power of two reaches a loop that is
// unrolled by four, and the loops that finish its work by two and by one.
func (m mutator) stretch(parent recipe, fields []int) recipe {
	counts := slices.DeleteFunc(slices.Clone(fields), func(i int) bool {
		return !m.fields[i].isInteger() || m.fields[i].bulk || m.fields[i].scalar.Width < 32
	})
	if len(counts) == 0 {
		return m.change(parent, fields)
	}
	child := slices.Clone(parent)
	child[pick(m.random, counts...)] = constant(float64(7 * min(m.threads(), 128) << (2 + m.random.IntN(4))))
	return child
}

// tame returns a copy of parent with small positive floats. They avoid most domain errors, cancellation and overflow.
func (m mutator) tame(parent recipe, pattern pattern, high float64) recipe {
	child := slices.Clone(parent)
	for i := range m.fields {
		if f := &m.fields[i]; f.isFloat() && f.isFree() && (child[i].high > 0 || f.roles&steers == 0) {
			child[i] = draw{pattern: pattern, high: high, seed: child[i].seed}
		}
	}
	return child
}

// cross returns a copy of open with some draws of sound, to run the blocks of one with the tight bounds of the other.
func (m mutator) cross(open, sound recipe) recipe {
	child := slices.Clone(open)
	for i := range child {
		if !m.fields[i].isSize() && m.oneIn(2) {
			child[i] = sound[i]
		}
	}
	return child
}

// reseed returns a copy of parent with the same ranges and other values.
func (m mutator) reseed(parent recipe, fields []int) recipe {
	child := slices.Clone(parent)
	for _, i := range fields {
		child[i].seed = m.random.Uint64()
	}
	return child
}

func (m mutator) redraw(r recipe, i int) (d draw) {
	switch f := &m.fields[i]; {
	case f.isSize():
		d = constant(float64(1 + m.random.IntN(f.largest)))
	case f.isFloat():
		d = m.floatDraw(f)
	case f.bulk || m.oneIn(8):
		d = m.integerRange(f)
	default:
		if d = constant(m.integer(r, i)); f.inVector {
			d.high += pick[float64](m.random, 0, 2, 5)
		}
	}
	d.seed = m.random.Uint64()
	return d
}

func (m mutator) floatDraw(f *field) draw {
	scale := pick(m.random, 1, 1, 1, 0.5, 2, 4, 4, 0.125, 16, 1.0/64, 128, 1.0/1024)
	if len(f.hints) > 0 && m.oneIn(3) {
		switch hint := pick(m.random, f.hints...); m.random.IntN(3) {
		case 0:
			return constant(hint)
		case 1:
			return draw{pattern: hinted, low: -scale, high: scale}
		default:
			if hint != 0 {
				return draw{low: min(0, 2*hint), high: max(0, 2*hint)}
			}
		}
	}
	d := pick(m.random, draw{low: -scale, high: scale}, draw{low: -scale, high: scale}, draw{high: scale},
		draw{high: scale}, draw{low: scale / 2, high: scale}, draw{low: -scale})
	d.pattern = [...]pattern{uniform, uniform, ramp, ramp, coarse}[m.random.IntN(5)]
	return d
}

func (m mutator) integerRange(f *field) draw {
	high := pick[float64](m.random, 1, 2, 3, 7, 15, 31, 63, 255)
	signed := draw{low: -high, high: high}
	if !f.scalar.Signed {
		signed.low = 1
	}
	return pick(m.random, draw{high: high}, draw{high: high}, draw{pattern: hinted, high: high}, draw{pattern: hinted, high: 1},
		draw{pattern: ramp, high: high}, signed, draw{pattern: anyBits}, draw{pattern: floatBits}, constant(float64(m.random.IntN(3))))
}

// integer chooses a count, shape, stride or flag.
func (m mutator) integer(r recipe, i int) (value float64) {
	f, nudge := &m.fields[i], pick[float64](m.random, 0, 0, 0, 1, -1)
	switch choice := m.random.IntN(10); {
	case choice < 2 && len(f.hints) > 0:
		value = pick(m.random, f.hints...) + nudge
	case choice < 4:
		value = float64(m.random.IntN(5))
	case choice < 6:
		value = math.Ldexp(1, m.random.IntN(12)) + nudge
	case choice < 7:
		value = float64(m.threads()*(1+m.random.IntN(4))) + pick[float64](m.random, 0, 0, 3, -3)
	case choice < 8:
		value = math.Floor(r[i].low*pick(m.random, 0.5, 1, 2, 3, 4)) + nudge
	case choice < 9:
		value = float64(m.random.IntN(48))
	default:
		// Strides are products of shapes, and counts often equal them.
		others := slices.DeleteFunc(m.withRole(indexes|steers), func(i int) bool { return m.fields[i].isFloat() || m.fields[i].bulk })
		if len(others) > 0 {
			value = r[pick(m.random, others...)].low * pick(m.random, 1, r[pick(m.random, others...)].low)
		}
	}
	if value < 0 && !f.scalar.Signed || value > math.MaxUint32 || value == 0 && f.roles&divides != 0 {
		return 1
	}
	return value
}

// wild returns a copy of parent whose indices go far out of range, or whose buffers and images are too small.
// It changes the fields that also steer only if asked.
func (m mutator) wild(parent recipe, steering bool) recipe {
	child := slices.Clone(parent)
	for i := range m.fields {
		switch f := &m.fields[i]; {
		case f.given, f.roles&steers != 0 && !f.isSize() && !f.bulk && !steering:
		case f.isSize() && i >= m.groups+3 && m.oneIn(2):
			child[i] = constant(float64(1 + m.random.IntN(f.largest)))
		case f.isInteger() && f.roles&indexes != 0 && m.oneIn(2+int(f.roles&steers)):
			child[i] = pick(m.random, draw{pattern: anyBits}, draw{low: -8, high: 8}, draw{high: 1 << 20}, draw{high: 300})
			child[i].seed = m.random.Uint64()
		}
	}
	return child
}
