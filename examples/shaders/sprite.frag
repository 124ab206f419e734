#version 450
layout(binding = 1) uniform sampler2D atlas;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 tint;
layout(location = 0) out vec4 color;

void main() {
    color = texture(atlas, uv) * vec4(tint, 1.0);
}
