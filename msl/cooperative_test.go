package msl_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

// cooperativeProduct has two subgroups, which each work out (a * b + c) * 2 - c, less 1 in each element.
func cooperativeProduct(t *testing.T, operand, sum string) *spirv.Module {
	t.Helper()
	return glsl(t, "comp", fmt.Sprintf(`#extension GL_KHR_cooperative_matrix : require
		#extension GL_KHR_memory_scope_semantics : require
		#extension GL_KHR_shader_subgroup_basic : require
		#extension GL_EXT_shader_explicit_arithmetic_types : require
		layout(local_size_x = 64) in;
		layout(constant_id = 0) const int M = 8;
		layout(constant_id = 1) const int K = 8;
		layout(constant_id = 2) const int N = 8;
		layout(binding = 0) readonly buffer A { %[1]s left[]; };
		layout(binding = 1) readonly buffer B { %[1]s right[]; };
		layout(binding = 2) buffer C { %[2]s sums[]; };
		void main() {
			coopmat<%[1]s, gl_ScopeSubgroup, M, K, gl_MatrixUseA> a;
			coopmat<%[1]s, gl_ScopeSubgroup, K, N, gl_MatrixUseB> b;
			coopmat<%[2]s, gl_ScopeSubgroup, M, N, gl_MatrixUseAccumulator> c, d;
			coopMatLoad(a, left, gl_SubgroupID * M * K, K, gl_CooperativeMatrixLayoutRowMajor);
			coopMatLoad(b, right, 0, K + 16, gl_CooperativeMatrixLayoutColumnMajor);
			coopMatLoad(c, sums, gl_SubgroupID * M * N, N, gl_CooperativeMatrixLayoutRowMajor);
			d = coopMatMulAdd(a, b, c) * %[2]s(2) - c;
			for (int i = 0; i < d.length(); i++) d[i] -= %[2]s(1);
			coopMatStore(d, sums, gl_SubgroupID * M * N, N, gl_CooperativeMatrixLayoutRowMajor);
		}`, operand, sum), "--target-env", "vulkan1.2")
}

func TestCooperativeProductsOfAnyShape(t *testing.T) {
	for _, test := range []struct {
		operand, sum string
		m, k, n      uint64
	}{
		{"float16_t", "float", 24, 8, 16},
		{"float16_t", "float16_t", 8, 32, 24},
		{"int8_t", "int", 16, 16, 8},
	} {
		t.Run(test.sum, func(t *testing.T) {
			options := msl.Options{Spec: map[uint32]uint64{0: test.m, 1: test.k, 2: test.n}}
			mustVerify(t, cooperativeProduct(t, test.operand, test.sum), verify.Options{Translation: options, Quick: true})
		})
	}
}

func TestCheckedCooperativeStoreDoesNotWrap(t *testing.T) {
	module := glsl(t, "comp", `#extension GL_KHR_cooperative_matrix : require
		#extension GL_KHR_memory_scope_semantics : require
		layout(local_size_x = 32) in;
		layout(binding = 0) buffer Data { vec4 data[]; };
		layout(push_constant) uniform Push { uint stride; int first; };
		void main() {
			coopMatStore(coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator>(1), data, first, stride, gl_CooperativeMatrixLayoutRowMajor);
		}`, "--target-env", "vulkan1.2")
	result := translate(t, module, msl.Options{BoundsChecks: true})
	pipeline, err := verify.Build(t.Context(), hosttest.OpenToRun(t), result, &result.EntryPoints[0], nil)
	if err != nil {
		t.Fatal(err)
	}
	defer pipeline.Close()
	// In 32 bits, the first stride wraps by itself, and the second when it is multiplied by the row.
	// The last matrix starts before the buffer.
	for push, rows := range map[[2]int32]int{{1<<30 + 2, 0}: 1, {1<<28 + 2, 0}: 1, {2, -2}: 0} {
		words, _ := binary.Append(nil, binary.LittleEndian, push)
		data := &interp.Buffer{Data: make([]byte, 256)}
		resources := interp.Resources{Buffers: map[interp.Binding]*interp.Buffer{{}: data}, Push: words}
		if _, err := pipeline.Dispatch(t.Context(), interp.Dispatch{Groups: [3]uint32{1, 1, 1}, Resources: resources}); err != nil {
			t.Fatal(err)
		}
		if want := append(bytes.Repeat([]byte{0, 0, 0x80, 0x3f}, 8*rows), make([]byte, 256-32*rows)...); !bytes.Equal(data.Data, want) {
			t.Errorf("stride and start %v: got %x, want %d rows", push, data.Data, rows)
		}
	}
}
