// An alpha-tested fragment shader: textures after a discard, a shadow map, a constant table, two outputs.
#version 450
layout(location = 0) in Surface { vec3 position; vec3 normal; vec2 uv; flat int instance; } surface;
struct Light { vec3 position; float power; };
layout(set = 0, binding = 1) uniform Lights { Light lights[2]; } scene;
layout(set = 0, binding = 2) uniform sampler2DShadow shadowMap;
layout(set = 2, binding = 0) uniform sampler2D albedo;
layout(set = 2, binding = 1) uniform texture2DArray details;
layout(set = 2, binding = 2) uniform sampler repeating;
layout(constant_id = 0) const float alphaCutoff = 0.25;
layout(location = 0) out vec4 color;
layout(location = 1) out int pickedInstance;

const vec3 tints[3] = vec3[](vec3(1.0, 0.5, 0.5), vec3(0.5, 1.0, 0.5), vec3(0.5, 0.5, 1.0));

float diffuse(Light light, vec3 normal) {
    return light.power * max(dot(normal, normalize(light.position - surface.position)), 0.0);
}

void main() {
    vec4 base = texture(albedo, surface.uv);
    if (base.a < alphaCutoff) {
        discard;
    }
    vec3 detail = texture(sampler2DArray(details, repeating), vec3(surface.uv, 1.0)).rgb;
    float lit = textureLod(shadowMap, vec3(surface.uv, 0.5), 0.0);
    for (int i = 0; i < 2; i++) {
        lit += diffuse(scene.lights[i], normalize(surface.normal));
    }
    color = vec4(mix(base.rgb, detail, 0.25) * tints[uint(surface.instance) % 3u] * lit, base.a);
    pickedInstance = surface.instance;
}
