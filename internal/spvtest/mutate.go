package spvtest

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
)

// Mutate returns a copy of a valid little-endian binary with one to three small changes. They keep to instruction
// boundaries and to plausible numbers, so that mutants get past the decoder, and some are still valid.
func Mutate(random *rand.Rand, data []byte) []byte {
	words := make([]uint32, len(data)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	var insts [][]uint32
	for rest := words[5:]; len(rest) > 0; rest = rest[rest[0]>>16:] {
		insts = append(insts, slices.Clip(rest[:rest[0]>>16]))
	}
	for range 1 + random.IntN(3) {
		i, j := random.IntN(len(insts)), random.IntN(len(insts))
		inst, other := insts[i], insts[j]
		operand := random.IntN(len(inst))
		switch random.IntN(10) {
		case 0:
			insts = slices.Delete(insts, i, i+1)
		case 1:
			insts[i], insts[j] = other, inst
		case 2:
			insts[i] = inst[:operand+1]
		case 3:
			insts[i] = append(inst, random.Uint32N(words[3]))
		case 4:
			inst[0] = other[0]
		case 5:
			inst[operand] = other[random.IntN(len(other))]
		case 6:
			inst[operand] ^= 1 << random.IntN(32)
		case 7:
			inst[operand] = random.Uint32N(max(words[3], 400))
		default:
			inst[operand] += random.Uint32N(9) - 4
		}
	}
	mutant := slices.Clone(data[:20])
	for _, inst := range insts {
		inst[0] = uint32(len(inst))<<16 | inst[0]&0xffff
		for _, word := range inst {
			mutant = binary.LittleEndian.AppendUint32(mutant, word)
		}
	}
	return mutant
}
