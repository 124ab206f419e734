//@ spv_outer_product
template <typename Matrix, int Columns, typename Column, typename Row>
Matrix spv_outer_product(Column column, Row row) {
    Matrix result;
    for (int i = 0; i < Columns; i++) {
        result[i] = column * row[i];
    }
    return result;
}

//@ spv_inverse
template <typename T>
metal::matrix<T, 2, 2> spv_inverse(metal::matrix<T, 2, 2> m) {
    typedef metal::vec<T, 2> V;
    return metal::matrix<T, 2, 2>(V(m[1].y, -m[0].y), V(-m[1].x, m[0].x)) * (T(1) / metal::determinant(m));
}

// Each row of the inverse is at right angles to two of the columns.
template <typename T>
metal::matrix<T, 3, 3> spv_inverse(metal::matrix<T, 3, 3> m) {
    metal::matrix<T, 3, 3> rows(metal::cross(m[1], m[2]), metal::cross(m[2], m[0]), metal::cross(m[0], m[1]));
    return metal::transpose(rows) * (T(1) / metal::dot(rows[0], m[0]));
}

// Expands by the 2x2 minors of the first two columns and of the last two.
template <typename T>
metal::matrix<T, 4, 4> spv_inverse(metal::matrix<T, 4, 4> m) {
    typedef metal::vec<T, 3> V3;
    typedef metal::vec<T, 4> V4;
    V3 a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz;
    V3 ab = metal::cross(a, b), ab_w = a * m[1].w - b * m[0].w;
    V3 cd = metal::cross(c, d), cd_w = c * m[3].w - d * m[2].w;
    metal::matrix<T, 4, 4> rows(
        V4(metal::cross(b, cd_w) + cd * m[1].w, -metal::dot(b, cd)),
        V4(metal::cross(cd_w, a) - cd * m[0].w, metal::dot(a, cd)),
        V4(metal::cross(d, ab_w) + ab * m[3].w, -metal::dot(d, ab)),
        V4(metal::cross(ab_w, c) - ab * m[2].w, metal::dot(c, ab)));
    return metal::transpose(rows) * (T(1) / (metal::dot(ab, cd_w) + metal::dot(cd, ab_w)));
}

//@ spv_exact_dot
// These products are written out so that the pragma against fusing applies to them.
template <typename T, int N>
T spv_exact_dot(metal::vec<T, N> a, metal::vec<T, N> b) {
    metal::vec<T, N> products = a * b;
    T sum = products[0];
    for (int i = 1; i < N; i++) {
        sum = sum + products[i];
    }
    return sum;
}

//@ spv_exact_row_product needs spv_exact_dot
template <typename Result, int Columns, typename Row, typename Matrix>
Result spv_exact_row_product(Row row, Matrix m) {
    Result result = Result(0);
    for (int i = 0; i < Columns; i++) {
        result[i] = spv_exact_dot(row, Row(m[i]));
    }
    return result;
}

//@ spv_exact_column_product
template <typename T, int Columns, int Rows>
metal::vec<T, Rows> spv_exact_column_product(metal::matrix<T, Columns, Rows> m, metal::vec<T, Columns> column) {
    metal::vec<T, Rows> sum = m[0] * column[0];
    for (int i = 1; i < Columns; i++) {
        sum = sum + m[i] * column[i];
    }
    return sum;
}

//@ spv_exact_matrix_product needs spv_exact_column_product
template <typename Result, int Columns, typename Left, typename Right>
Result spv_exact_matrix_product(Left left, Right right) {
    Result result;
    for (int i = 0; i < Columns; i++) {
        result[i] = spv_exact_column_product(left, right[i]);
    }
    return result;
}
