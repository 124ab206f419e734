#version 450
layout(binding = 0) uniform Camera { mat4 transform; vec3 tint; } camera;

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 corner;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 tint;

void main() {
    uv = corner;
    tint = camera.tint;
    gl_Position = camera.transform * vec4(position, 0.0, 1.0);
}
