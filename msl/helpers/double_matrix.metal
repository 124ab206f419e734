//@ spv_f64_matrix_scale needs spv_f64_scale
template <typename Column, size_t C>
metal::array<Column, C> spv_f64_matrix_scale(metal::array<Column, C> m, ulong factor) {
    for (int c = 0; c < int(C); c++) m[c] = spv_f64_scale(m[c], factor);
    return m;
}

//@ spv_f64_matrix_times_vector needs spv_f64_scale spv_f64_add
template <typename Column, size_t C, typename Row>
Column spv_f64_matrix_times_vector(metal::array<Column, C> m, Row v) {
    Column sum = spv_f64_scale(m[0], v[0]);
    for (int c = 1; c < int(C); c++) sum = spv_f64_add(sum, spv_f64_scale(m[c], v[c]));
    return sum;
}

//@ spv_f64_vector_times_matrix needs spv_f64_dot
template <typename Column, size_t C>
metal::vec<ulong, int(C)> spv_f64_vector_times_matrix(Column v, metal::array<Column, C> m) {
    metal::vec<ulong, int(C)> result = metal::vec<ulong, int(C)>(0ul);
    for (int c = 0; c < int(C); c++) result[c] = spv_f64_dot(v, m[c]);
    return result;
}

//@ spv_f64_matrix_times_matrix needs spv_f64_matrix_times_vector
template <typename Column, size_t Inner, typename Row, size_t C>
metal::array<Column, C> spv_f64_matrix_times_matrix(metal::array<Column, Inner> a, metal::array<Row, C> b) {
    metal::array<Column, C> result = {};
    for (int c = 0; c < int(C); c++) result[c] = spv_f64_matrix_times_vector(a, b[c]);
    return result;
}

//@ spv_f64_outer_product needs spv_f64_scale
template <typename Column, int C>
metal::array<Column, size_t(C)> spv_f64_outer_product(Column column, metal::vec<ulong, C> row) {
    metal::array<Column, size_t(C)> result = {};
    for (int c = 0; c < C; c++) result[c] = spv_f64_scale(column, row[c]);
    return result;
}

//@ spv_f64_transpose since 2.2
template <int R, size_t C>
metal::array<metal::vec<ulong, int(C)>, size_t(R)> spv_f64_transpose(metal::array<metal::vec<ulong, R>, C> m) {
    metal::array<metal::vec<ulong, int(C)>, size_t(R)> result = {};
    for (int r = 0; r < R; r++) {
        for (int c = 0; c < int(C); c++) result[r][c] = ulong(m[c][r]);
    }
    return result;
}

//@ spv_f64_cofactors needs spv_f64_cross spv_f64_dot
// The cofactors of the elements of column c.
inline ulong2 spv_f64_cofactors(metal::array<ulong2, 2> m, int c) {
    ulong2 other = m[1 - c].yx;
    other[1 - c] = spv_f64_negate(ulong(other[1 - c]));
    return other;
}

inline ulong3 spv_f64_cofactors(metal::array<ulong3, 3> m, int c) {
    return spv_f64_cross(m[(c + 1) % 3], m[(c + 2) % 3]);
}

inline ulong4 spv_f64_cofactors(metal::array<ulong4, 4> m, int c) {
    // The other columns, in an order that gives the first cofactor its sign.
    ulong4 p = m[c ^ 1], q = m[c ^ 2], r = m[c ^ 3];
    return ulong4(spv_f64_dot(p.yzw, spv_f64_cross(q.yzw, r.yzw)), spv_f64_dot(p.xwz, spv_f64_cross(q.xwz, r.xwz)),
                  spv_f64_dot(p.wxy, spv_f64_cross(q.wxy, r.wxy)), spv_f64_dot(p.zyx, spv_f64_cross(q.zyx, r.zyx)));
}

//@ spv_f64_determinant needs spv_f64_cofactors
template <typename Column, size_t C>
ulong spv_f64_determinant(metal::array<Column, C> m) {
    return spv_f64_dot(m[0], spv_f64_cofactors(m, 0));
}

//@ spv_f64_inverse needs spv_f64_determinant spv_f64_transpose spv_f64_div
template <typename Column, size_t C>
metal::array<Column, C> spv_f64_inverse(metal::array<Column, C> m) {
    Column determinant = Column(spv_f64_determinant(m));
    metal::array<Column, C> rows = m;
    for (int c = 0; c < int(C); c++) rows[c] = spv_f64_div(spv_f64_cofactors(m, c), determinant);
    return spv_f64_transpose(rows);
}
