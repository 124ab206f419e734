//go:build linux || darwin

package host_test

import "testing"

const simdHelpers = `
uint count() { return simd_sum(1u); }
uint find(uint goal) { uint k = 0; while (true) { if (k == goal) return count(); k++; } }
constexpr uint triangle(uint n) { uint sum = 0; for (uint k = 1; k <= n; k++) sum += k; return sum; }
`

func pick(condition bool, yes, no int) int {
	if condition {
		return yes
	}
	return no
}

// Each body sets r in one whole SIMD-group and, for a case of 40 threads, one of eight.
func TestSIMDFunctions(t *testing.T) {
	always := func(value int) func(int) int { return func(int) int { return value } }
	cases := []struct {
		body    string
		threads int
		want    func(i int) int
	}{
		{"r = simd_sum(i);", 40, func(i int) int { return pick(i < 32, 496, 284) }},
		{"r = simd_prefix_exclusive_sum(2u) + simd_prefix_exclusive_product(1u);", 32, func(i int) int { return 2*i + 1 }},
		{"r = simd_prefix_inclusive_sum(half2(0.5h, 1.0h)).x * 2;", 32, func(i int) int { return i + 1 }},
		{"r = simd_max(char(i - 16)) - simd_min(float(i) - 4);", 32, always(19)},
		{"r = simd_or(1u << i % 8) + simd_and(i | 64) + simd_xor(i / 31);", 32, always(255 + 64 + 1)},
		{"r = simd_shuffle(uint3(i), 31 - i).z;", 32, func(i int) int { return 31 - i }},
		{"r = simd_shuffle_down(i, 2);", 32, func(i int) int { return pick(i < 30, i+2, i) }},
		{"r = simd_shuffle_up(i, 2);", 32, func(i int) int { return pick(i >= 2, i-2, i) }},
		{"r = simd_shuffle_rotate_up(i, 3);", 32, func(i int) int { return (i + 29) % 32 }},
		{"r = simd_shuffle_and_fill_down(i, i + 100, 2, 8);", 32, func(i int) int { return pick(i%8 < 6, i+2, i+94) }},
		{"r = simd_broadcast(i, 20);", 40, func(i int) int { return pick(i < 32, 20, poisonWord) }},
		{"if (i > 4) r = simd_broadcast_first(i) + simd_is_first();", 32, func(i int) int { return pick(i > 4, pick(i == 5, 6, 5), 0) }},
		{"if (i < 16) r = uint(simd_vote::vote_t(simd_ballot(i % 2)));", 32, func(i int) int { return pick(i < 16, 0xaaaa, 0) }},
		{"r = simd_all(i < 36) + 2 * simd_any(i == 33) + 4 * simd_ballot(true).all();", 40, func(i int) int { return pick(i < 32, 5, 2) }},
		{"r = quad_sum(i) + quad_shuffle_xor(ushort(i), 1);", 32, func(i int) int { return i/4*16 + 6 + (i ^ 1) }},
		{"r = quad_vote::vote_t(quad_ballot(i % 4 != 1)) + 16 * quad_is_first();", 32, func(i int) int { return pick(i%4 == 0, 29, 13) }},

		// Divergence and reconvergence.
		{"if (i < 5) r = count(); else r = count(); r += 100 * count();", 32, func(i int) int { return 3200 + pick(i < 5, 5, 27) }},
		{"for (uint k = 0; k < i; k++) r = count(); r += 100 * count();", 32, func(i int) int { return 3200 + (32-i)%32 }},
		{"for (uint k = 0; k < 3; k++) { r += count(); if (i % 4 != k) continue; r += 1000 * count(); }", 32,
			func(i int) int { return 96 + pick(i%4 < 3, 8000, 0) }},
		{"uint k = 0; while (k < 2) { if (i % 2 == k++) r = count(); }", 32, always(16)},
		{"uint k = 0; do if (i % 4 == k) r = count(); else r += 0; while (++k < 4);", 32, always(8)},
		{"for (uint k = 0;; k++) { if (k == i / 8) { r = count(); break; } } r += 100 * count();", 32, always(3208)},
		{"for (uint k = 0; simd_any(k < 2); k += i < 4 ? count() / 4 : 1) r += count();", 32, always(64)},
		{"uint two[2] = {0, 1}; for (uint k : two) if (i % 2 == k) r = count();", 32, always(16)},
		{"switch (i % 4) { case 0: r = count(); break; case 1: case 2: r = count(); break; default: r = 1; } r += 100 * count();", 32,
			func(i int) int { return 3200 + [...]int{8, 16, 16, 1}[i%4] }},
		{"r = find(i % 2); r += 100 * count();", 32, always(3216)},
		{"if (i >= triangle(3))\n#pragma unroll\nfor (uint k = 0; k < 2; k++) r += count(); else r = 1;", 32,
			func(i int) int { return pick(i >= 6, 52, 1) }},
		{"threadgroup uint shared[32]; shared[i] = i; simdgroup_barrier(mem_flags::mem_threadgroup); r = shared[31 - i];", 32,
			func(i int) int { return 31 - i }},

		// Element (row, column) of a is 8*row+column. With t its transpose, the result is a*(2*identity) + t + 8 ones.
		{`threadgroup half in[8][16]; threadgroup float sums[64];
		  for (uint k = i; k < 64; k += 32) in[k / 8][8 + k % 8] = half(k);
		  simdgroup_barrier(mem_flags::mem_threadgroup);
		  simdgroup_half8x8 a, t, ones = make_filled_simdgroup_matrix<half, 8, 8>(1.0h);
		  simdgroup_load(a, &in[0][0], 16, ulong2(8, 0));
		  simdgroup_load(t, &in[0][8], 16, 0, true);
		  simdgroup_float8x8 sum;
		  simdgroup_multiply_accumulate(sum, a, simdgroup_half8x8(2.0h), t);
		  simdgroup_multiply_accumulate(sum, ones, ones * simdgroup_half8x8(1.0h), sum);
		  simdgroup_store(sum, sums);
		  simdgroup_barrier(mem_flags::mem_threadgroup);
		  r = uint(sums[i + 32]);`, 32, func(i int) int { return 2*(i+32) + 8*(i%8) + i/8 + 4 + 8 }},
	}
	var bodies []string
	for _, c := range cases {
		bodies = append(bodies, "uint r = 0; "+c.body+" out[i] = r;")
	}
	kernels := kernelsOf(t, runningDevice(t), simdHelpers, "device uint *out [[buffer(0)]], uint i [[thread_position_in_grid]]", bodies)
	for i, c := range cases {
		out := zeroWords(c.threads)
		mustDispatch(t, kernels[i], oneGroup(c.threads, inSlots(out)))
		expectValues(t, c.body, out.Data, tabulate[uint32](c.threads, c.want)...)
	}
}
