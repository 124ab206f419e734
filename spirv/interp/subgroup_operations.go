package interp

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/spv2metal/spv2metal/spirv"
)

func (c *compiler) groupOp() bool {
	op, all := c.inst.Op, c.args
	if op >= spirv.OpGroupNonUniformElect && op <= spirv.OpGroupNonUniformQuadSwap || op == spirv.OpGroupNonUniformRotateKHR {
		c.args = all[1:] // the scope, which in Vulkan is always the subgroup
	}
	known := c.voteOp() || c.shuffleOp() || c.reductionOp()
	c.args = all
	return known
}

// optional returns the helpers that need not take part in subgroup operations. Under maximal reconvergence they are
// those of quads that hold nothing else.
func (s *subgroup) optional() uint64 {
	if !s.run.maximal {
		return s.helpers
	}
	const firstOfQuads = 0x1111111111111111
	working := s.present &^ (s.helpers | s.ended)
	working = (working | working>>1 | working>>2 | working>>3) & firstOfQuads
	return s.helpers &^ (working * 15)
}

// doubt is the err of a result that depends on which lanes are active.
func (s *subgroup) doubt() float64 { return openIf(float64(s.astray | s.optional()&s.mask)) }

// varies reports whether an operand that must be dynamically uniform differs among some of the active lanes.
func (s *subgroup) varies(r reg, lanes uint64) bool {
	cells := s.lanesOf(r)
	lanes &= s.mask
	for rest := lanes; rest != 0; rest &= rest - 1 {
		if cells[bits.TrailingZeros64(rest)].bits != cells[bits.TrailingZeros64(lanes)].bits {
			return true
		}
	}
	return false
}

// quadDoubt is doubt for the lanes of one quad, where helpers always take part.
func (s *subgroup) quadDoubt(lane uint8) float64 {
	return openIf(float64(s.astray >> (lane &^ 3) & 15))
}

// ballot returns the active lanes in which a bool is true, and the err of that set.
func (s *subgroup) ballot(predicate reg) (lanes uint64, err float64) {
	for _, lane := range s.active {
		value := s.at(predicate, lane)
		lanes, err = lanes|value.bits<<lane, err+value.err
	}
	return lanes, err + s.doubt()
}

func (c *compiler) voteOp() bool {
	switch c.inst.Op {
	case spirv.OpGroupNonUniformElect:
		out := c.result()[0]
		c.eachLane(func(s *subgroup, lane uint8) { *s.at(out, lane) = cell{boolBits(lane == s.active[0]), s.doubt()} })
	case spirv.OpGroupNonUniformAll, spirv.OpSubgroupAllKHR:
		c.reduce(c.arg(0), logicalAnd, cell{}, spirv.GroupOperationReduce, 64)
	case spirv.OpGroupNonUniformAny, spirv.OpSubgroupAnyKHR:
		c.reduce(c.arg(0), logicalOr, cell{}, spirv.GroupOperationReduce, 64)
	case spirv.OpGroupNonUniformQuadAllKHR:
		c.quadVote(logicalAnd)
	case spirv.OpGroupNonUniformQuadAnyKHR:
		c.quadVote(logicalOr)
	case spirv.OpGroupNonUniformAllEqual, spirv.OpSubgroupAllEqualKHR:
		c.allEqual()
	case spirv.OpGroupNonUniformBallot, spirv.OpSubgroupBallotKHR:
		predicate, out := c.arg(0)[0], c.result()
		c.emit(func(s *subgroup) {
			lanes, err := s.ballot(predicate)
			for i, r := range out {
				s.fill(r, cell{lanes >> (32 * i) & ones(32), err})
			}
		})
	case spirv.OpGroupNonUniformInverseBallot:
		c.readBallot(0, func(_ *subgroup, lanes uint64, lane uint8) cell { return cell{bits: lanes >> lane & 1} })
	case spirv.OpGroupNonUniformBallotBitExtract:
		index, size := c.arg(1)[0], uint64(c.options.SubgroupSize)
		c.readBallot(0, func(s *subgroup, lanes uint64, lane uint8) cell {
			at := s.at(index, lane)
			return cell{lanes >> at.bits & 1, openIf(at.err + float64(boolBits(at.bits >= size)))}
		})
	case spirv.OpGroupNonUniformBallotBitCount:
		operation := spirv.GroupOperation(c.args[0])
		c.readBallot(1, func(_ *subgroup, lanes uint64, lane uint8) cell {
			if operation != spirv.GroupOperationReduce {
				lanes &= ones(lane + uint8(boolBits(operation == spirv.GroupOperationInclusiveScan)))
			}
			return cell{bits: uint64(bits.OnesCount64(lanes))}
		})
	case spirv.OpGroupNonUniformBallotFindLSB:
		c.findInBallot(lowestBit)
	case spirv.OpGroupNonUniformBallotFindMSB:
		c.findInBallot(highestBit)
	default:
		return false
	}
	return true
}

// readBallot defines the result from an operand that is a set of lanes.
func (c *compiler) readBallot(operand int, f func(s *subgroup, lanes uint64, lane uint8) cell) {
	words, out, size := c.arg(operand), c.result()[0], uint8(c.options.SubgroupSize)
	mask := ones(max(c.resultType().Width, 1))
	c.eachLane(func(s *subgroup, lane uint8) {
		set := *s.at(words[0], lane)
		if high := s.at(words[1], lane); size > 32 {
			set = cell{set.bits | high.bits<<32, set.err + high.err}
		}
		value := f(s, set.bits&ones(size), lane)
		*s.at(out, lane) = cell{value.bits & mask, openIf(value.err + set.err)}
	})
}

func (c *compiler) findInBallot(find func(uint64, uint8) uint64) {
	c.readBallot(0, func(_ *subgroup, lanes uint64, _ uint8) cell {
		return cell{find(lanes, 64), float64(boolBits(lanes == 0))}
	})
}

func (c *compiler) quadVote(combine func(x, y cell) cell) {
	predicate, out := c.arg(0)[0], c.result()[0]
	c.eachLane(func(s *subgroup, lane uint8) {
		result := *s.at(predicate, lane)
		for i := range uint8(4) {
			if other := lane&^3 + i; s.isActive(uint64(other)) {
				result = combine(result, *s.at(predicate, other))
			}
		}
		result.err += s.quadDoubt(lane)
		*s.at(out, lane) = result
	})
}

func (c *compiler) allEqual() {
	t, value, out := c.argType(0), c.arg(0), c.result()[0]
	same := onIntegers(intEqual, t.Width)
	if t.Scalar == spirv.KindFloat {
		a := c.arithFor(t)
		same = func(x, y cell) cell { return compareNums(a.get(x), a.get(y), equal) }
	}
	c.emit(func(s *subgroup) {
		result := cell{bits: 1}
		for _, r := range value {
			for _, lane := range s.active {
				result = logicalAnd(result, same(*s.at(r, s.active[0]), *s.at(r, lane)))
			}
		}
		result.err += s.doubt()
		s.fill(out, result)
	})
}

func (c *compiler) shuffleOp() bool {
	const nowhere = math.MaxUint64
	switch c.inst.Op {
	case spirv.OpGroupNonUniformBroadcastFirst, spirv.OpSubgroupFirstInvocationKHR:
		value, out := c.arg(0), c.result()
		c.emit(func(s *subgroup) {
			for i, r := range out {
				first := s.at(value[i], s.active[0])
				s.fill(r, cell{first.bits, first.err + s.doubt()})
			}
		})
	case spirv.OpGroupNonUniformBroadcast, spirv.OpSubgroupReadInvocationKHR:
		c.shuffle(uniformly, func(_, id uint64) uint64 { return id })
	case spirv.OpGroupNonUniformShuffle:
		c.shuffle(freely, func(_, id uint64) uint64 { return id })
	case spirv.OpGroupNonUniformShuffleXor:
		c.shuffle(freely, func(lane, mask uint64) uint64 { return lane ^ mask })
	case spirv.OpGroupNonUniformShuffleUp:
		c.shuffle(freely, func(lane, delta uint64) uint64 { return lane - min(delta, 64) })
	case spirv.OpGroupNonUniformShuffleDown:
		c.shuffle(freely, func(lane, delta uint64) uint64 { return lane + min(delta, 64) })
	case spirv.OpGroupNonUniformRotateKHR:
		within := uint64(c.options.SubgroupSize) - 1
		if len(c.args) > 2 {
			within = c.literal(c.args[2]) - 1
		}
		c.shuffle(uniformly, func(lane, delta uint64) uint64 { return lane&^within | (lane+delta)&within })
	case spirv.OpGroupNonUniformQuadBroadcast:
		c.shuffle(inQuads, func(lane, index uint64) uint64 {
			if index > 3 {
				return nowhere
			}
			return lane&^3 | index
		})
	case spirv.OpGroupNonUniformQuadSwap:
		c.shuffle(inQuads, func(lane, direction uint64) uint64 { return lane ^ (direction+1)&3 })
	default:
		return false
	}
	return true
}

// picking is how the lanes of a shuffle may choose their sources.
type picking uint8

const (
	freely    picking = iota
	uniformly         // all by the same operand
	inQuads           // by one operand for each quad, whose helpers take part
)

// shuffle defines the result as the first operand in the lane that source picks by the second.
func (c *compiler) shuffle(how picking, source func(lane, operand uint64) uint64) {
	value, operands, out := c.arg(0), c.arg(1)[0], c.result()
	c.emit(func(s *subgroup) {
		unsure := s.astray
		if how != inQuads {
			unsure |= s.optional()
		}
		if how == uniformly && s.varies(operands, s.mask&^s.helpers) {
			unsure = s.mask
		}
		for _, lane := range s.active {
			operand := s.at(operands, lane)
			from, err := source(uint64(lane), operand.bits), openIf(operand.err)
			if !s.isActive(from) {
				from, err = uint64(lane), open
			}
			if unsure>>from&1 != 0 || how == inQuads && s.varies(operands, 15<<(lane&^3)) {
				err = open
			}
			for i, r := range out {
				picked := s.at(value[i], uint8(from))
				*s.at(r, lane) = cell{picked.bits, picked.err + err}
			}
		}
	})
}

func (c *compiler) reductionOp() bool {
	if c.inst.Op < spirv.OpGroupNonUniformIAdd || c.inst.Op > spirv.OpGroupNonUniformLogicalXor {
		return false
	}
	operation, cluster := spirv.GroupOperation(c.args[0]), uint64(64)
	switch operation {
	case spirv.GroupOperationReduce, spirv.GroupOperationInclusiveScan, spirv.GroupOperationExclusiveScan:
	case spirv.GroupOperationClusteredReduce:
		operation, cluster = spirv.GroupOperationReduce, max(c.literal(c.args[2]), 1)
		if cluster > uint64(c.options.SubgroupSize) {
			c.defineAll(cell{err: open})
			return true
		}
	default:
		unsupported(fmt.Sprintf("%v with %v", c.inst.Op, operation))
	}
	combine, identity := c.combiner()
	c.reduce(c.arg(1), combine, cell{bits: identity}, operation, cluster)
	if op := c.inst.Op; op == spirv.OpGroupNonUniformFMin || op == spirv.OpGroupNonUniformFMax {
		// The least or greatest of nothing but NaNs is undefined.
		a, out := c.arithFor(c.resultType()), c.value(c.inst.Result)
		c.emit1(out, out, func(x cell) cell {
			if math.IsNaN(a.decode(x.bits)) {
				x.err = open
			}
			return x
		})
	}
	return true
}

// combiner returns the operation of a reduction, and its identity.
func (c *compiler) combiner() (combine func(x, y cell) cell, identity uint64) {
	t := c.resultType()
	if t.Scalar == spirv.KindFloat {
		a, anyOrder := c.arithFor(t), c.formulaArith(t)
		switch c.inst.Op {
		case spirv.OpGroupNonUniformFAdd:
			return anyOrder.onCells((*arith).addInAnyOrder), 0
		case spirv.OpGroupNonUniformFMul:
			return anyOrder.onCells((*arith).mul), a.encode(1)
		case spirv.OpGroupNonUniformFMin:
			return a.onCells(unorderedZeros((*arith).nmin)), a.encode(math.Inf(1))
		default:
			return a.onCells(unorderedZeros((*arith).nmax)), a.encode(math.Inf(-1))
		}
	}
	w := max(t.Width, 1)
	switch c.inst.Op {
	case spirv.OpGroupNonUniformIAdd:
		return onIntegers(intAdd, w), 0
	case spirv.OpGroupNonUniformIMul:
		return onIntegers(intMul, w), 1
	case spirv.OpGroupNonUniformSMin:
		return onIntegers(signedMin, w), ones(w - 1)
	case spirv.OpGroupNonUniformUMin:
		return onIntegers(unsignedMin, w), ones(w)
	case spirv.OpGroupNonUniformSMax:
		return onIntegers(signedMax, w), 1 << (w - 1)
	case spirv.OpGroupNonUniformUMax:
		return onIntegers(unsignedMax, w), 0
	case spirv.OpGroupNonUniformBitwiseAnd, spirv.OpGroupNonUniformLogicalAnd:
		return onIntegers(intAnd, w), ones(w)
	case spirv.OpGroupNonUniformBitwiseOr, spirv.OpGroupNonUniformLogicalOr:
		return onIntegers(intOr, w), 0
	default:
		return onIntegers(intXor, w), 0
	}
}

// addInAnyOrder adds a term to a sum that another implementation may work out as a tree, where the term is rounded
// once at each of up to six levels.
func (a *arith) addInAnyOrder(sum, term num) num {
	n := a.add(sum, term)
	if n.err != 0 {
		n.err += 3 * a.epsilon * math.Abs(term.v)
	}
	return n
}

func (c *compiler) reduce(value []reg, combine func(x, y cell) cell, identity cell, operation spirv.GroupOperation, cluster uint64) {
	out := c.result()
	c.emit(func(s *subgroup) {
		doubt := s.doubt()
		for rest := s.active; len(rest) > 0; {
			n := 1
			for n < len(rest) && uint64(rest[n])/cluster == uint64(rest[0])/cluster {
				n++
			}
			for i, r := range out {
				results := s.lanesOf(r)
				scan(results, s.lanesOf(value[i]), rest[:n], combine, identity, operation)
				for _, lane := range rest[:n] {
					results[lane].err += doubt
				}
			}
			rest = rest[n:]
		}
	})
}

func scan(results, values []cell, lanes []uint8, combine func(x, y cell) cell, total cell, operation spirv.GroupOperation) {
	for i, lane := range lanes {
		results[lane] = total
		if i == 0 {
			total = values[lane]
		} else {
			total = combine(total, values[lane])
		}
		if operation == spirv.GroupOperationInclusiveScan {
			results[lane] = total
		}
	}
	if operation == spirv.GroupOperationReduce {
		for _, lane := range lanes {
			results[lane] = total
		}
	}
}
