package interp

import (
	"math/bits"

	"github.com/spv2metal/spv2metal/spirv"
)

// Coverage says which blocks can run and which did. The zero value is empty.
type Coverage struct{ live, ran bitset }

// Live reports whether the entry point reaches a block. That leaves out blocks that only hold OpUnreachable, and
// those that a branch on a constant rules out after specialization.
func (c *Coverage) Live(label spirv.ID) bool { return c.live.has(label) }

// Ran reports whether a block ran.
func (c *Coverage) Ran(label spirv.ID) bool { return c.ran.has(label) }

// Blocks returns how many blocks ran and how many are live.
func (c *Coverage) Blocks() (ran, total int) { return c.ran.count(), c.live.count() }

// Merge adds the coverage of another run of the same module, under any specialization, and reports whether a block
// ran in it that had not before.
func (c *Coverage) Merge(other Coverage) (grew bool) {
	before := c.ran.count()
	c.live, c.ran = c.live.union(other.live), c.ran.union(other.ran)
	return c.ran.count() > before
}

type bitset []uint64

func newBitset(size int) bitset { return make(bitset, size/64+1) }

func (b bitset) add(i uint32) { b[i/64] |= 1 << (i % 64) }

func (b bitset) has(i uint32) bool { return int(i/64) < len(b) && b[i/64]>>(i%64)&1 != 0 }

func (b bitset) count() (n int) {
	for _, word := range b {
		n += bits.OnesCount64(word)
	}
	return n
}

// union makes a new set, so that copies of a Coverage stay independent.
func (b bitset) union(other bitset) bitset {
	sum := make(bitset, max(len(b), len(other)))
	copy(sum, b)
	for i, word := range other {
		sum[i] |= word
	}
	return sum
}
