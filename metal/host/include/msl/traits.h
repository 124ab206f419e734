// What the library asks about types.
#pragma once

namespace __metal {

// Argument-dependent lookup sees this namespace alone, so a shader's calls find operators and nothing else.
namespace types {
struct bfloat;
// The parameter is an array type, as in vector<float[4]>, because an array's length deduces as any integer type.
// Shaders rely on that: they declare the N of vec<T, N> as int, uint or size_t.
template <class Lanes> struct vector;
template <class Lanes> struct packed_vector;
} // namespace types

template <class T, size_t N> using vec = types::vector<T[N]>;
template <class T, size_t N> using packed_vec = types::packed_vector<T[N]>;

template <bool Condition, class T> struct requirement {};
template <class T> struct requirement<true, T> { using type = T; };
template <bool Condition, class T = void> using require = typename requirement<Condition, T>::type;
// A parameter of this type takes no part in deduction, so its argument converts.
template <class T> using exactly = typename requirement<true, T>::type;

template <bool Condition, class Yes, class No> struct choice { using type = No; };
template <class Yes, class No> struct choice<true, Yes, No> { using type = Yes; };
template <bool Condition, class Yes, class No> using choose = typename choice<Condition, Yes, No>::type;

// Signatures use these and never the built-in traits, which clang 14 cannot mangle.
template <class T> constexpr bool is_integral = __is_integral(T);
template <class A, class B> constexpr bool is_same = __is_same(A, B);
template <class T> constexpr bool is_float = __is_same(T, float) || __is_same(T, half) || __is_same(T, types::bfloat);
template <class T> constexpr bool is_integer = __is_integral(T) && !__is_same(T, bool);
template <class T> constexpr bool is_scalar = __is_arithmetic(T) || __is_enum(T) || is_float<T>;

template <class T> struct shape {
  using scalar = T;
  using unpacked = T;
  enum { lanes = is_scalar<T> };
};
template <class T, size_t N> struct shape<vec<T, N>> {
  using scalar = T;
  using unpacked = vec<T, N>;
  enum { lanes = N };
};
template <class T, size_t N> struct shape<packed_vec<T, N>> : shape<vec<T, N>> {};

template <class V> using scalar_of = typename shape<V>::scalar;
template <class V> using unpacked = typename shape<V>::unpacked;
// This is 1 for a scalar, and 0 for a type that is neither scalar nor vector.
template <class V> constexpr int lanes_of = shape<V>::lanes;
template <class V, class T> using with_scalar = choose<(lanes_of<V> > 1), vec<T, lanes_of<V> + !lanes_of<V>>, T>;

template <class T>
using unsigned_of = choose<sizeof(T) == 1, uchar, choose<sizeof(T) == 2, ushort, choose<sizeof(T) == 4, uint, ulong>>>;
template <class T>
using signed_of = choose<sizeof(T) == 1, char, choose<sizeof(T) == 2, short, choose<sizeof(T) == 4, int, long>>>;

// Sets of scalar types, for the functions and operators that take only some.
enum kinds { bools = 1, integers = 2, halves = 4, singles = 8, bfloats = 16 };
enum { floats = halves | singles, numbers = integers | floats | bfloats, anything = bools | numbers };
template <class T>
constexpr int kind_of = __is_same(T, bool) ? bools : is_integer<T> ? integers : __is_same(T, half) ? halves
                        : __is_same(T, float) ? singles : __is_same(T, types::bfloat) ? bfloats : 0;

template <class... Operands> struct first_vector { using type = void; };
template <class First, class... Rest> struct first_vector<First, Rest...> {
  using type = choose<(lanes_of<First> > 1), unpacked<First>, typename first_vector<Rest...>::type>;
};

template <int Kinds, class V, class... Operands>
struct agreement : requirement<(lanes_of<V> > 1) && (kind_of<scalar_of<V>> & Kinds) != 0 &&
                               ((is_scalar<Operands> || __is_same(unpacked<Operands>, V)) && ...), V> {};
template <int Kinds, class... Operands>
struct common_vector : agreement<Kinds, typename first_vector<Operands...>::type, Operands...> {};

// The one vector type among the operands, to which the scalars widen (section 2.24). There is none if two differ.
template <int Kinds, class... Operands> using vector_of = typename common_vector<Kinds, Operands...>::type;

// The scanner passes the arms of ?: through this, because OpenCL rejects two classes in different address spaces.
template <class T> constexpr const T arm(T value) { return value; }

} // namespace __metal

// Section 2.23.
template <class To, class From> constexpr To as_type(From value) {
  static_assert(__metal::lanes_of<To> > 0 && __metal::lanes_of<From> > 0, "as_type takes only scalars and vectors");
  static_assert(sizeof(To) == sizeof(From), "as_type needs two types of the same size");
  return __builtin_bit_cast(To, value);
}
