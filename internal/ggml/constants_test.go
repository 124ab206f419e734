package ggml

import (
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// constants are the values of SpecIds 0, 1, 2 and so on, as ggml's host code passes them.
type constants []uint64

func (c constants) spec() map[uint32]uint64 {
	spec := map[uint32]uint64{}
	for id, value := range c {
		spec[uint32(id)] = value
	}
	return spec
}

// family is the kernels whose names start with a match of pattern, and the pipelines that ggml makes of each.
type family struct {
	pattern   string
	pipelines []constants
}

const (
	simd = 32
	// The values of ggml_type.
	typeF16, typeQ4, typeQ8 = 1, 2, 8
)

// tile gives the medium tile of a matrix product, the only one that ggml uses on Apple's GPUs: 128 threads make 64x64
// results. Each pipeline comes in an unaligned and an aligned form.
func tile(depth, passes, m, n, k uint64) []constants {
	var pipelines []constants
	for aligned := range uint64(2) {
		// The last two are the defaults, which keep the search from trying others.
		pipelines = append(pipelines, constants{128, 64, 64, depth, simd, 32, passes, m, n, k, simd, aligned, 4, 0})
	}
	return pipelines
}

// rows gives the pipelines of a matrix-vector product for a batch of one vector and of two.
func rows(threads, count uint64) []constants {
	return []constants{{threads, count, 1}, {threads, count, 2}}
}

// attention gives a pipeline of flash attention with a mask, on heads of 64 values.
func attention(blockRows, blockColumns, rowSplit, clamp, cacheType uint64) constants {
	blockBytes := map[uint64]uint64{typeF16: 2, typeQ4: 18, typeQ8: 34}[cacheType]
	return constants{128, blockRows, blockColumns, 64, 64, clamp, 8, rowSplit, simd, 0, 2, 0, cacheType, cacheType, blockBytes, blockBytes}
}

// families has the values of ggml at d99724f2 for a device with 32 threads in a subgroup, 32 KiB of workgroup memory
// and 16x16x16 cooperative matrices. The first match counts. Other kernels get no constants.
func families() []family {
	all := []family{
		{`matmul.*_(q\d_k)_q8_1`, tile(32, 1, 2, 2, 1)},
		{`matmul.*_q8_1`, tile(32, 2, 2, 2, 1)},
		{`matmul(_id|_id_subgroup)?_b?f\d\d.*_cm1`, tile(16, 2, 16, 16, 16)},
		{`matmul.*_cm1`, tile(32, 2, 16, 16, 16)},
		{`matmul(_id|_id_subgroup)?_b?f\d\d`, tile(16, 2, 4, 2, 1)},
		{`matmul`, tile(32, 2, 4, 2, 1)},

		{`flash_attn.*_cm1`, []constants{attention(16, 64, 4, 1, typeF16)}},
		// With blocks of 4 rows, half of the threads of this kernel write past the end of a workgroup array.
		{`flash_attn.*_int8`, []constants{attention(8, 32, 1, 1, typeQ8), attention(8, 32, 1, 1, typeQ4)}},
		{`flash_attn`, []constants{attention(4, 32, 1, 1, typeF16), attention(1, 64, 1, 0, typeF16)}},
		{`fa_mask_opt`, []constants{{128, 4, 4, 32}}},

		{`conv3d.*_cm1`, []constants{{256, 64, 32, 32, 4, 8, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 0, 1, 16, 16}}},
		{`conv3d`, []constants{{128, 64, 32, 32, 4, 4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 0, 0, 16, 16}}},
		{`conv(2d|_transpose_2d)_f.*_cm1`, []constants{{256, 64, 32, 32, 4, 1, 8, 1, 1, 1, 1, 1, 1, 3, 3, 0, 1, 16, 16}}},
		{`conv(2d|_transpose_2d)_f`, []constants{{128, 64, 32, 32, 4, 1, 4, 1, 1, 1, 1, 1, 1, 3, 3, 0, 0, 16, 16}}},

		{`mul_mat_vec_p021`, []constants{{simd, 1}, {simd, 4}}},
		{`mul_mat_vec_nc`, []constants{nil}},
		{`(add|add_rms|sub|mul|div)_f\d\d_f\d\d_f`, []constants{{0}, {1}}},
		{`multi_add`, []constants{{3}}},
		{`acc_`, []constants{{0, 1}}},
		{`set_rows`, []constants{{1}}},
		{`rms_norm_(f32|partials|mul)`, []constants{{0, 1}}},
		{`soft_max_large`, []constants{{128, 4}}},
		{`im2col_3d`, []constants{{512}}},
		{`soft_max|argmax|sum_rows|count_equal|im2col|rwkv|quantize_q8_1|fa_split_k`, []constants{{simd}}},
		{`argsort_large`, []constants{{32, 2}}},
		{`argsort|topk_argsort`, []constants{{64, 6}}},
		{`topk_nary`, []constants{{64, simd, 5}}},
		{`topk_moe`, []constants{{simd, 64, 0}}},
		{`fwht`, []constants{{simd, 64}}},
		{`cumsum_multipass`, []constants{{256, simd}}},
		{`cumsum`, []constants{{128, simd, 1}}},
		{`solve_tri`, []constants{{0, 16, 8, 341, 128}}},
		{`gated_delta_net_f32$`, []constants{{16, 0, simd, 16}}},
		{`gated_delta_net`, []constants{{32, 1, simd, 32}}},
		{`ssm_scan`, []constants{{128, simd, 16}}},
		{`ssm_conv`, []constants{{32, 16, 1, 1}}},
	}
	for _, kind := range []struct {
		pattern string
		rows    uint64
	}{
		{`iq1_[sm]_q8_1`, 8}, {`.*_q8_1`, 1}, {`(iq|mxfp4|nvfp4)`, 4}, {`(f32|q8_0)`, 1}, {``, 2},
	} {
		// The form that adds within subgroups and then through memory is the one for large workgroups.
		start := `mul_mat_vec_(id_)?` + kind.pattern
		all = append(all, family{start + `.*_subgroup$`, rows(4*simd, kind.rows)}, family{start, rows(simd, kind.rows)})
	}
	return all
}

// hostConstants returns one of a kernel's pipelines. The name chooses it, so that a family's files try them all.
func hostConstants(kernel string) constants {
	for _, f := range families() {
		if regexp.MustCompile(`^(` + f.pattern + `)`).MatchString(kernel) {
			if strings.HasPrefix(kernel, "matmul_id") {
				// The aligned form takes indices from workgroup memory that it has not written, unless the tile is full.
				return f.pipelines[0]
			}
			return f.pipelines[crc32.ChecksumIEEE([]byte(kernel))%uint32(len(f.pipelines))]
		}
	}
	return nil
}

func TestKernelsFindTheirFamily(t *testing.T) {
	for kernel, want := range map[string]constants{
		"matmul_id_subgroup_f16_f32_cm1":         {128, 64, 64, 16, 32, 32, 2, 16},
		"matmul_q4_0_f16":                        {128, 64, 64, 32, 32, 32, 2, 4},
		"matmul_q4_k_q8_1":                       {128, 64, 64, 32, 32, 32, 1, 2},
		"mul_mat_vec_id_iq2_s_f32_f32_subgroup":  {128, 4},
		"mul_mat_vec_q8_0_f32_f32":               {32, 1},
		"mul_mat_vec_q4_k_f16_f32_subgroup_no_s": {32, 2},
		"soft_max_large2_f32":                    {128, 4},
	} {
		if got := hostConstants(kernel); len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
			t.Errorf("%s gets %v, which should start with %v", kernel, got, want)
		}
	}
}
