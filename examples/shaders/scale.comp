#version 450
layout(local_size_x = 64) in;

layout(binding = 0) buffer Samples { float values[]; } samples;
layout(push_constant) uniform Settings { uint count; float gain; } settings;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < settings.count) {
        samples.values[i] *= settings.gain;
    }
}
