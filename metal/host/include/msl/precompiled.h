// Instantiates what nearly every shader uses, so that the precompiled header holds it. Nothing calls these functions.
#pragma once

namespace __metal {

// Defining a copy makes clang load all of a class's members, which for swizzles takes longer than a whole shader.
template <class V> void use_copies(V v, const __constant V &fixed) {
  V copied(v), moved(static_cast<V &&>(v)), loaded(fixed), filled(scalar_of<V>(0));
  v = copied;
  v = fixed;
  v = V();
}

template <class V> void use_arithmetic(V v, scalar_of<V> s) {
  v = (v + v - v) * v / v * s + s * -v / s;
  v += v;
  v *= s;
  v.x = v.y;
}

template <class... T> void use_vectors() {
  (&use_copies<vec<T, 2>>, ...);
  (&use_copies<vec<T, 3>>, ...);
  (&use_copies<vec<T, 4>>, ...);
}

inline void use_common_types(float2 two, float3 three, float4 four, metal::float3x3 m3, metal::float4x4 m4, float s) {
  use_vectors<bool, char, uchar, short, ushort, int, uint, long, ulong, half, float>();
  use_arithmetic(two, s);
  use_arithmetic(three, s);
  use_arithmetic(four, s);
  four = float4(three, s) + float4(s, s, s, s) + m4 * m4 * four * m4;
  three = float3(s, s, s) + float3(two, s) + four.xyz + m3 * metal::normalize(three) * metal::dot(three, three);
  two = float2(s, s) + four.xy + three.xy;
}

} // namespace __metal
