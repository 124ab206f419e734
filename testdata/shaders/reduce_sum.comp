#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require

// Sums `count` floats into one partial sum per workgroup. Run it again on the partial sums to get the total.
layout(local_size_x = 256) in;

layout(set = 0, binding = 0) readonly buffer Input { float values[]; };
layout(set = 0, binding = 1) writeonly buffer Output { float sums[]; };
layout(push_constant) uniform Parameters { uint count; };

// One entry per subgroup, however narrow subgroups are.
shared float partial[gl_WorkGroupSize.x];

void main()
{
    float sum = 0.0;
    uint step = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = gl_GlobalInvocationID.x; i < count; i += step) {
        sum += values[i];
    }

    sum = subgroupAdd(sum);
    if (subgroupElect()) {
        partial[gl_SubgroupID] = sum;
    }
    barrier();

    if (gl_LocalInvocationIndex == 0) {
        float total = 0.0;
        for (uint i = 0; i < gl_NumSubgroups; i++) {
            total += partial[i];
        }
        sums[gl_WorkGroupID.x] = total;
    }
}
