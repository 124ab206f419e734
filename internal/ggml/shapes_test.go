package ggml

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// products multiplies each row of b with each row of a.
func products(a, b tensor, k int) (results []float64) {
	for right := range slices.Chunk(b.values, k) {
		for left := range slices.Chunk(a.values, k) {
			results = append(results, dot(left, right))
		}
	}
	return results
}

func TestRealisticMatrixProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	product := func(weights func(*rand.Rand, int) tensor, m, n, k int) workload {
		a, b := weights(random, m*k), floats(random, n*k)
		// A quantized kernel reads whole tiles, and counts on robust buffer access for the last.
		a.data = append(a.data, make([]byte, len(a.data)/m*(-m&63))...)
		return workload{
			groups:  [3]int{ceilDiv(m, 64), ceilDiv(n, 64), 1},
			push:    []int{m, n, k, k, k, m, m * k, n * k, m * n, 0, 1, k, 1, 1, 1, 1},
			buffers: [][]byte{a.data, b.data, make([]byte, 4*m*n)},
			output:  2, want: products(a, b, k), tolerance: 0.03, // the tiles hold halves
		}
	}
	t.Run("half", func(t *testing.T) {
		mustPass(t, "matmul_f16_f32", tile(16, 2, 4, 2, 1)[0], product(halves, 256, 50, 768), product(halves, 70, 9, 129))
	})
	t.Run("cooperative", func(t *testing.T) {
		mustPass(t, "matmul_q4_0_f32_cm1", tile(32, 2, 16, 16, 16)[0], product(quantized, 256, 50, 768), product(quantized, 70, 33, 96))
	})
}

func TestRealisticMatrixVectorProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	// The weights serve each vector of a batch. Each of the two flags adds a bias.
	product := func(m, k, batch, flags int) workload {
		a, b, bias := quantized(random, m*k), floats(random, batch*k), floats(random, batch*m)
		want := products(a, b, k)
		for i := range want {
			want[i] += bias.values[i] * float64(flags&1+flags>>1)
		}
		return workload{
			groups:  [3]int{ceilDiv(m, 2), batch, 1},
			push:    []int{k, k, k, m, m * k, k, m, flags, 0, 1, batch, batch, 1},
			buffers: [][]byte{a.data, b.data, make([]byte, 4*batch*m), bias.data, bias.data},
			output:  2, want: want, tolerance: 1e-4,
		}
	}
	mustPass(t, "mul_mat_vec_q4_0_f32_f32_subgroup_no_shmem", rows(simd, 2)[0], product(1024, 4096, 1, 0), product(129, 11008, 2, 3))
}

// alibi returns the bases of the slopes for a number of heads that is a power of two.
func alibi(maxBias float64, heads int) (m0, m1 float64) {
	return math.Exp2(-maxBias / float64(heads)), math.Exp2(-maxBias / 2 / float64(heads))
}

// masking says what is added to the scores before a softmax.
type masking struct {
	// maxBias makes the mask a distance, with a slope for each head.
	maxBias float64
	// causal hides later positions behind minus infinity. Vulkan leaves such rows open, so only the formula checks them.
	causal bool
	sinks  bool
}

// tensors gives a mask for the last rows of a sequence, and a sink for each head.
func (m masking) tensors(random *rand.Rand, rows, columns, heads int) (mask, sinks tensor) {
	for row := range rows {
		for column := range columns {
			switch distance := float64(columns - rows + row - column); {
			case m.maxBias > 0:
				mask.addHalf(-math.Abs(distance))
			case m.causal && distance < 0:
				mask.addHalf(math.Inf(-1))
			default:
				mask.addHalf(0)
			}
		}
	}
	return mask, floats(random, heads)
}

func (m masking) hasSinks() int {
	if m.sinks {
		return 1
	}
	return 0
}

// apply turns one head's scores into weights.
func (m masking) apply(scores, mask, sinks []float64, head int) {
	base, _ := alibi(m.maxBias, len(sinks))
	for i := range scores {
		scores[i] = scores[i]*scale + math.Pow(base, float64(head+1))*mask[i]
	}
	sink := math.Inf(-1)
	if m.sinks {
		sink = sinks[head]
	}
	softmax(scores, sink)
}

// headSize is that of attention, and scale is one over its square root.
const headSize, scale = 64, 0.125

func TestRealisticSoftmax(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	scores := func(tokens, columns int, m masking) workload {
		const heads = 8
		x, count := floats(random, heads*tokens*columns), heads*tokens
		mask, sinks := m.tensors(random, tokens, columns, heads)
		for row := range count {
			m.apply(x.values[row*columns:][:columns], mask.values[row%tokens*columns:], sinks.values, row/tokens)
		}
		m0, m1 := alibi(m.maxBias, heads)
		return workload{
			groups: [3]int{count, 1, 1},
			push: []int{
				columns, tokens, columns, tokens, heads, 1, 1, columns, columns * tokens, columns * tokens,
				bitsOf(scale), bitsOf(m.maxBias), bitsOf(m0), bitsOf(m1), heads, count, m.hasSinks(),
			},
			buffers: [][]byte{x.data, mask.data, sinks.data, make([]byte, len(x.data))},
			output:  3, want: x.values, tolerance: 1e-6,
		}
	}
	workloads := []workload{scores(8, 256, masking{causal: true})}
	// The kernel has a copy of its loops for each range of widths.
	for _, columns := range []int{30, 60, 90, 120, 250, 500, 1000} {
		workloads = append(workloads, scores(8, columns, masking{maxBias: 8, sinks: true}), scores(1, columns, masking{}))
	}
	mustPass(t, "soft_max_f32_f16", constants{simd}, workloads...)
}

// attend gives flash attention over a cache of 256 positions. It groups heads and splits the cache when the host would.
func attend(random *rand.Rand, pipeline constants, tokens, heads, cacheHeads int, m masking) workload {
	const positions, headBytes = 256, 2 * headSize * 256
	q := floats(random, heads*tokens*headSize)
	k, v := halves(random, cacheHeads*positions*headSize), halves(random, cacheHeads*positions*headSize)
	mask, sinks := m.tensors(random, tokens, positions, heads)

	rows, ratio, blockColumns := tokens, 1, int(pipeline[2])
	groups := [3]int{ceilDiv(tokens, int(pipeline[1])), heads, 1}
	if tokens <= 8 && heads > cacheHeads {
		ratio = heads / cacheHeads
		rows, groups = ratio, [3]int{tokens, cacheHeads, 1}
	}
	span := ceilDiv(positions/max(32/(groups[0]*groups[1]), 1), blockColumns) * blockColumns
	parts := ceilDiv(positions, span)
	groups[0] *= parts

	m0, m1 := alibi(m.maxBias, heads)
	w := workload{
		groups: groups,
		push: []int{
			rows, positions, heads, tokens, 1, heads, 1, cacheHeads, 1, cacheHeads, 1, tokens, 1, 1,
			headSize, len(q.data) / heads, len(q.data), headSize, headBytes, len(k.data), headSize, headBytes, len(v.data),
			bitsOf(scale), bitsOf(m.maxBias), 0, m.hasSinks()<<24 | heads, bitsOf(m0), bitsOf(m1), ratio, span, parts,
		},
		buffers: [][]byte{q.data, k.data, v.data, mask.data, sinks.data, make([]byte, 4*parts*tokens*heads*(headSize+2)), q.data},
		output:  5, tolerance: 0.005, // the sums are halves
	}
	if parts > 1 {
		return w // another kernel makes the result from the parts
	}
	for i := range tokens * heads {
		token, head := i/heads, i%heads
		cache := head * cacheHeads / heads * positions * headSize
		query := tensor{values: q.values[(head*tokens+token)*headSize:][:headSize]}
		weights := products(tensor{values: k.values[cache:][:positions*headSize]}, query, headSize)
		m.apply(weights, mask.values[token*positions:], sinks.values, head)
		var result [headSize]float64
		for at, value := range v.values[cache:][:positions*headSize] {
			result[at%headSize] += weights[at/headSize] * value
		}
		w.want = append(w.want, result[:]...)
	}
	return w
}

func TestRealisticFlashAttention(t *testing.T) {
	for kernel, pipeline := range map[string]constants{
		"flash_attn_f32_f16":     attention(4, 32, 1, 0, typeF16),
		"flash_attn_f32_f16_cm1": attention(16, 64, 4, 0, typeF16),
	} {
		t.Run(kernel, func(t *testing.T) {
			random, block := rand.New(rand.NewPCG(4, 0)), int(pipeline[1])
			mustPass(t, kernel, pipeline,
				attend(random, pipeline, 2*block, 16, 16, masking{sinks: true}), // a prompt
				attend(random, pipeline, 4, 2, 2, masking{maxBias: 8}),          // too few heads to fill the GPU
				attend(random, pipeline, 1, 8, 2, masking{}),                    // one new token
				attend(random, pipeline, 2, 32, 16, masking{causal: true}),      // two, of which one is hidden
			)
		})
	}
}
