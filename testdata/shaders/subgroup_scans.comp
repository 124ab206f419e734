// The subgroup operations that Metal lacks: scans other than sums, clusters, bools, 64-bit values, ballots, rotation.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_rotate : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
layout(local_size_x = 64) in;
layout(set = 0, binding = 0) readonly buffer In { int v[64]; } src;
layout(set = 0, binding = 1) buffer Out { int r[64][12]; } dst;

void main() {
    uint i = gl_LocalInvocationIndex;
    int x = src.v[i] + int(i * 37u % 11u) - 5;
    dst.r[i][0] = subgroupShuffleXor(x, i % 4u);
    dst.r[i][1] = subgroupRotate(x, 3u);
    dst.r[i][2] = subgroupQuadSwapDiagonal(x);
    dst.r[i][3] = int(subgroupShuffle(int64_t(x) << 33, 2u) >> 32);
    dst.r[i][4] = int(subgroupBallotBitCount(gl_SubgroupGtMask));
    if (i % 3u != 0u) {
        dst.r[i][5] = subgroupExclusiveMin(x);
        dst.r[i][6] = subgroupClusteredAdd(x, 4u);
        dst.r[i][7] = int(subgroupInclusiveXor(x > 0));
        dst.r[i][8] = int(subgroupAdd(int64_t(x) << 31) >> 31);
        dst.r[i][9] = int(subgroupBallotExclusiveBitCount(subgroupBallot(x > 0)));
        dst.r[i][10] = int(subgroupBallotFindMSB(subgroupBallot(true)));
        dst.r[i][11] = int(subgroupAllEqual(x > 0)) + 2 * int(subgroupBroadcastFirst(x > 0));
    }
}
