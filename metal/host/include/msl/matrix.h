// Matrices, with their operators and functions (sections 2.3, 3.2 and 6.7).
#pragma once

namespace metal {

template <class T, int C, int R = C> struct matrix {
  static_assert(__metal::kind_of<T> & __metal::floats, "a matrix holds half or float");
  static_assert(C >= 2 && C <= 4, "a matrix has 2, 3 or 4 columns");

  using __column = vec<T, R>;
  __column columns[C];

  __METAL_COPYABLE(matrix)
  __METAL_SUBSCRIPTS(__column, columns, C)

#define __METAL_MATRIX_CONSTRUCTORS(space) \
  explicit constexpr matrix(T diagonal) space : matrix(__diagonal(diagonal)) {} \
  template <class Other, __metal::require<!__metal::is_same<Other, T>, char> = 0> \
  explicit constexpr matrix(matrix<Other, C, R> other) space : matrix(__converted(other)) {} \
  template <int N = C, __metal::require<N == 2, char> = 0> \
  constexpr matrix(__column a, __column b) space : columns{__column(a), __column(b)} {} \
  template <int N = C, __metal::require<N == 3, char> = 0> \
  constexpr matrix(__column a, __column b, __column c) space : columns{__column(a), __column(b), __column(c)} {} \
  template <int N = C, __metal::require<N == 4, char> = 0> \
  constexpr matrix(__column a, __column b, __column c, __column d) space \
      : columns{__column(a), __column(b), __column(c), __column(d)} {} \
  template <class... S, __metal::require<sizeof...(S) == C * R && (__metal::is_scalar<S> && ...) && \
                                         __METAL_VERSION__ >= 200, int> = 0> \
  constexpr matrix(S... scalars) space : matrix(__listed(T(scalars)...)) {}
  __METAL_MATRIX_CONSTRUCTORS()
  __METAL_MATRIX_CONSTRUCTORS(__constant)

private:
  static constexpr matrix __diagonal(T value) {
    matrix m{};
    for (int i = 0; i < C && i < R; i++) m.columns[i].__e[i] = value;
    return m;
  }

  template <class Other> static constexpr matrix __converted(matrix<Other, C, R> other) {
    matrix m{};
    for (int i = 0; i < C; i++) m.columns[i] = __column(other.columns[i]);
    return m;
  }

  template <class... S> static constexpr matrix __listed(S... scalars) {
    matrix m{};
    int i = 0;
    ((m.columns[i / R].__e[i % R] = scalars, i++), ...);
    return m;
  }
};

#define __METAL_MATRIX_SUM(op) \
  template <class T, int C, int R> matrix<T, C, R> operator op(matrix<T, C, R> a, matrix<T, C, R> b) { \
    for (int i = 0; i < C; i++) a.columns[i] = a.columns[i] op b.columns[i]; \
    return a; \
  } \
  template <class T, int C, int R> matrix<T, C, R> &operator op##=(matrix<T, C, R> &a, matrix<T, C, R> b) { \
    return a = a op b; \
  }
__METAL_MATRIX_SUM(+)
__METAL_MATRIX_SUM(-)

// In Apple's library the other operand of a product does not convert, not even from a packed vector.
#define __METAL_MATRIX_SCALING(op) \
  template <class T, int C, int R> matrix<T, C, R> operator op(matrix<T, C, R> m, T scalar) { \
    for (int i = 0; i < C; i++) m.columns[i] = m.columns[i] op scalar; \
    return m; \
  } \
  template <class T, int C, int R> matrix<T, C, R> &operator op##=(matrix<T, C, R> &m, __metal::exactly<T> scalar) { \
    return m = m op scalar; \
  }
__METAL_MATRIX_SCALING(*)
#if __METAL_VERSION__ >= 230
__METAL_MATRIX_SCALING(/)
#endif

template <class T, int C, int R> matrix<T, C, R> operator*(T scalar, matrix<T, C, R> m) { return m * scalar; }

template <class T, int C, int R> vec<T, R> operator*(matrix<T, C, R> m, vec<T, C> v) {
  vec<T, R> sum;
  for (int row = 0; row < R; row++) {
    sum.__e[row] = m.columns[0].__e[row] * v.__e[0];
    for (int i = 1; i < C; i++) sum.__e[row] += m.columns[i].__e[row] * v.__e[i];
  }
  return sum;
}

template <class T, int C, int R> matrix<T, R, C> transpose(matrix<T, C, R> m) {
  matrix<T, R, C> result;
  for (int column = 0; column < C; column++)
    for (int row = 0; row < R; row++) result.columns[row].__e[column] = m.columns[column].__e[row];
  return result;
}

template <class T, int C, int R> vec<T, C> operator*(vec<T, R> v, matrix<T, C, R> m) {
  return transpose(m) * v;
}

template <class T, int C, int K, int R> matrix<T, C, R> operator*(matrix<T, K, R> a, matrix<T, C, K> b) {
  matrix<T, C, R> product;
  for (int i = 0; i < C; i++) product.columns[i] = a * b.columns[i];
  return product;
}

// Expands along the first column.
template <class T, int N> T determinant(matrix<T, N, N> m) {
  if constexpr (N == 2) {
    return m.columns[0].__e[0] * m.columns[1].__e[1] - m.columns[0].__e[1] * m.columns[1].__e[0];
  } else {
    T sum = 0;
    for (int skipped = 0; skipped < N; skipped++) {
      matrix<T, N - 1, N - 1> rest;
      for (int column = 1; column < N; column++)
        for (int row = 0; row < N - 1; row++)
          rest.columns[column - 1].__e[row] = m.columns[column].__e[row + (row >= skipped)];
      T term = m.columns[0].__e[skipped] * determinant(rest);
      sum += skipped % 2 ? -term : term;
    }
    return sum;
  }
}

#define __METAL_MATRIX_NAME(T, C, R) \
  typedef matrix<T, C, R> T##C##x##R; \
  static_assert(sizeof(T##C##x##R) == C * sizeof(T##R));
#define __METAL_MATRIX_NAMES(T, C) __METAL_MATRIX_NAME(T, C, 2) __METAL_MATRIX_NAME(T, C, 3) __METAL_MATRIX_NAME(T, C, 4)
__METAL_MATRIX_NAMES(half, 2) __METAL_MATRIX_NAMES(half, 3) __METAL_MATRIX_NAMES(half, 4)
__METAL_MATRIX_NAMES(float, 2) __METAL_MATRIX_NAMES(float, 3) __METAL_MATRIX_NAMES(float, 4)

} // namespace metal
