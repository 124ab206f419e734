// GLSL.std.450 where Metal's function of the same name differs or is missing, and the integer dot products.
#version 450
#extension GL_EXT_integer_dot_product : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0) readonly buffer In { vec4 x[8]; ivec4 n[8]; } src;
layout(set = 0, binding = 1) buffer Out { vec4 f[8][8]; ivec4 i[8][7]; } dst;

void main() {
    uint k = gl_LocalInvocationIndex;
    vec4 x = src.x[k], y = src.x[7u - k];
    ivec4 n = src.n[k] * 0x01234567 - 3;
    mat4 m = mat4(x, y, x.wzyx, y.ywxz) * 0.0625 + mat4(4.0);
    dst.f[k][0] = inverse(m)[k % 4u];
    dst.f[k][1] = vec4(inverse(mat3(m))[k % 3u], inverse(mat2(m))[k % 2u].x);
    dst.f[k][2] = mix(x, y, 2.5);
    dst.f[k][3] = vec4(reflect(x.xyz, y.xyz), reflect(x.w, y.w));
    dst.f[k][4] = mod(x - 7.3, 2.5);
    dst.f[k][5] = outerProduct(x, y.xy)[1];
    dst.f[k][6] = vec4(unpackSnorm2x16(uint(n.x)), unpackUnorm2x16(uint(n.y)));
    ivec4 exponents;
    dst.f[k][7] = frexp(x, exponents);
    dst.i[k][0] = exponents;
    dst.i[k][1] = findMSB(n) * 64 + findLSB(n);
    dst.i[k][2] = findMSB(uvec4(n)) + sign(n);
    imulExtended(n, n.yzwx, dst.i[k][3], dst.i[k][4]);
    dst.i[k][5] = bitfieldExtract(n, 3, 9) ^ bitfieldReverse(n);
    dst.i[k][6] = ivec4(dotPacked4x8EXT(n.x, n.y), dotPacked4x8EXT(n.z, uint(n.w)), dotPacked4x8AccSatEXT(n.x, n.x, 0x7fffff00), 0);
}
