// Translated from SPIR-V by spv2metal.
// Needs MSL 2.3 on macOS
//
// main0 (frag)

#include <metal_stdlib>

struct main0_in {
    float2 screen [[user(locn0), centroid_no_perspective]];
    metal::interpolant<float3, metal::interpolation::perspective> pulled_0 [[user(locn1)]];
    metal::interpolant<float3, metal::interpolation::perspective> pulled_1 [[user(locn2)]];
    int which [[user(locn3)]];
};

struct main0_out {
    float4 color [[color(0), index(0)]];
    float4 blend [[color(0), index(1)]];
    float gl_FragDepth [[depth(greater)]];
    uint gl_SampleMask [[sample_mask]];
};

static inline metal::array<float3, 2> spv_interpolate_at_offset_pulled(thread main0_in& in, float2 _at) {
    metal::array<float3, 2> _result;
    _result[0] = in.pulled_0.interpolate_at_offset(_at);
    _result[1] = in.pulled_1.interpolate_at_offset(_at);
    return _result;
}

static inline metal::array<float3, 2> spv_interpolate_at_centroid_pulled(thread main0_in& in) {
    metal::array<float3, 2> _result;
    _result[0] = in.pulled_0.interpolate_at_centroid();
    _result[1] = in.pulled_1.interpolate_at_centroid();
    return _result;
}

static inline metal::array<float3, 2> spv_interpolate_at_sample_pulled(thread main0_in& in, uint _at) {
    metal::array<float3, 2> _result;
    _result[0] = in.pulled_0.interpolate_at_sample(_at);
    _result[1] = in.pulled_1.interpolate_at_sample(_at);
    return _result;
}

static inline __attribute__((always_inline))
float3 shifted(thread float2& offset, thread int& which, thread metal::array<float3, 2>& pulled, thread main0_in& in) {
    return spv_interpolate_at_offset_pulled(in, offset + 0.5f)[which & 1];
}

fragment main0_out main0(
    main0_in in [[stage_in]],
    float4 gl_FragCoord [[position]],
    bool gl_FrontFacing [[front_facing]],
    uint spv_gl_SampleMask [[sample_mask]])
{
    main0_out out = {};
    metal::array<float3, 2> pulled = {};
    pulled[0] = in.pulled_0.interpolate_at_center();
    pulled[1] = in.pulled_1.interpolate_at_center();
    metal::array<int, 1> gl_SampleMaskIn = {};
    gl_SampleMaskIn[0] = int(spv_gl_SampleMask);
    metal::array<int, 1> gl_SampleMask = {};
    float2 param = float2(0.25f, -0.125f);
    float _42 = spv_interpolate_at_centroid_pulled(in)[1].y;
    out.color = float4(::shifted(param, in.which, pulled, in), _42);
    float3 _50 = spv_interpolate_at_sample_pulled(in, 0u)[0];
    float2 _56 = metal::dfdx(in.screen);
    out.blend = float4(_50.xy, in.screen + _56);
    out.gl_FragDepth = gl_FragCoord.z + (gl_FrontFacing ? 0.0f : 0.125f);
    gl_SampleMask[0] = gl_SampleMaskIn[0] & in.which;
    out.gl_SampleMask = uint(gl_SampleMask[0]);
    return out;
}
