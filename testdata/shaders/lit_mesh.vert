// A skinned vertex shader: row-major and column-major matrices, push constants, a varying block, a clip distance.
#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 2, component = 2) in vec2 weights;
layout(location = 3) in uvec2 joints;
layout(set = 0, binding = 0) uniform Camera { mat4 viewProjection; vec4 clipPlane; } camera;
layout(set = 1, binding = 0, row_major) readonly buffer Skeleton { mat4x3 bones[]; } skeleton;
layout(push_constant) uniform Draw { mat4 model; float uvScale[2]; } draw;
layout(location = 0) out Surface { vec3 position; vec3 normal; vec2 uv; flat int instance; } surface;
out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[1]; };

void main() {
    mat4x3 skin = skeleton.bones[joints.x] * weights.x + skeleton.bones[joints.y] * weights.y;
    vec4 world = draw.model * vec4(skin * vec4(position, 1.0), 1.0);
    surface.position = world.xyz;
    surface.normal = mat3(draw.model) * mat3(skin) * normal;
    surface.uv = uv * vec2(draw.uvScale[0], draw.uvScale[1]);
    surface.instance = gl_InstanceIndex;
    gl_ClipDistance[0] = dot(world, camera.clipPlane);
    gl_Position = camera.viewProjection * world;
}
