// Cooperative matrices sized by specialization constants: a mixed-precision product, an integer product,
// element-wise arithmetic and element access.
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(constant_id = 0) const uint M = 16;
layout(constant_id = 1) const uint N = 24;
const uint K = 16;
layout(set = 0, binding = 0) readonly buffer In { float16_t a[256], b[384]; int8_t p[256], q[384]; } src;
layout(set = 0, binding = 1) buffer Out { float c[384]; int d[384]; } dst;

void main() {
    coopmat<float16_t, gl_ScopeSubgroup, M, K, gl_MatrixUseA> a;
    coopmat<float16_t, gl_ScopeSubgroup, K, N, gl_MatrixUseB> b;
    coopMatLoad(a, src.a, 0, K, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(b, src.b, 0, K, gl_CooperativeMatrixLayoutColumnMajor);
    coopmat<float, gl_ScopeSubgroup, M, N, gl_MatrixUseAccumulator> c =
        coopMatMulAdd(a, b, coopmat<float, gl_ScopeSubgroup, M, N, gl_MatrixUseAccumulator>(1.0));
    c = c * 0.5 + c;
    for (int i = 0; i < c.length(); i++) {
        c[i] = c[i] - 2.0;
    }
    coopMatStore(c, dst.c, 0, N, gl_CooperativeMatrixLayoutRowMajor);

    coopmat<int8_t, gl_ScopeSubgroup, M, K, gl_MatrixUseA> p;
    coopmat<int8_t, gl_ScopeSubgroup, K, N, gl_MatrixUseB> q;
    coopMatLoad(p, src.p, 0, K, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(q, src.q, 0, N, gl_CooperativeMatrixLayoutRowMajor);
    coopmat<int, gl_ScopeSubgroup, M, N, gl_MatrixUseAccumulator> d =
        coopMatMulAdd(p, q, coopmat<int, gl_ScopeSubgroup, M, N, gl_MatrixUseAccumulator>(7));
    coopMatStore(-d, dst.d, 0, M, gl_CooperativeMatrixLayoutColumnMajor);
}
