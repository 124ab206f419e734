package builtins

import "github.com/spv2metal/spv2metal/spirv"

const (
	threadgroups = Compute | Task | Mesh
	subgroups    = threadgroups | Fragment
	rasterized   = Vertex | TessellationEvaluation | Mesh
	tessellation = TessellationControl | TessellationEvaluation
	everywhere   = subgroups | rasterized | TessellationControl
)

const (
	records = "a member of each control point's record"
	factors = "halves in the buffer of tessellation factors"
)

const (
	notInVulkan      = "Vulkan does not allow it; use VertexIndex"
	openCL           = "it belongs to OpenCL kernels"
	rayPipelines     = "Metal has no ray-tracing pipeline stages"
	hardwareIdentity = "Metal does not tell a thread which core runs it"
	tileShading      = "Metal's tile shaders are a stage of their own"
	amdBarycentrics  = "Metal has only the barycentrics of BaryCoordKHR and BaryCoordNoPerspKHR"
	workGraphs       = "Metal has no work graphs"
	descriptorHeaps  = "Metal has no untyped descriptor heaps"
	shadingRates     = "Metal varies the rate only through a rasterization rate map"
	nvidiaMeshes     = "it belongs to NVIDIA's mesh shaders; use SPV_EXT_mesh_shader"
	perView          = "Metal sends a primitive to one viewport, with one set of outputs"
)

var (
	lane         = []spirv.BuiltIn{spirv.BuiltInSubgroupLocalInvocationId}
	laneAndWidth = []spirv.BuiltIn{spirv.BuiltInSubgroupLocalInvocationId, spirv.BuiltInSubgroupSize}
)

// rows is sorted by value.
var rows = [...]Row{
	{BuiltIn: spirv.BuiltInPosition, Name: "gl_Position", Type: "float4", Uses: []Use{
		{Stages: rasterized, Output: true, Attribute: "position"},
		{Stages: tessellation, Note: records},
		{Stages: TessellationControl, Output: true, Note: records},
	}},
	{BuiltIn: spirv.BuiltInPointSize, Name: "gl_PointSize", Type: "float", Uses: []Use{
		{Stages: rasterized, Output: true, Attribute: "point_size"},
		{Stages: tessellation, Note: records},
		{Stages: TessellationControl, Output: true, Note: records},
	}},
	{BuiltIn: spirv.BuiltInClipDistance, Name: "gl_ClipDistance", Type: "float", Uses: []Use{
		{Stages: rasterized, Output: true, Attribute: "clip_distance"},
		{Stages: Fragment, Note: "the varyings user(clipN), which the stage before also writes"},
		{Stages: tessellation, Note: records},
		{Stages: TessellationControl, Output: true, Note: records},
	}},
	{BuiltIn: spirv.BuiltInCullDistance, Name: "gl_CullDistance", Type: "float", Uses: []Use{
		{Stages: rasterized, Output: true, Note: "a clip distance that removes only whole primitives, and the varyings user(cullN)"},
		{Stages: Fragment, Note: "the varyings user(cullN)"},
		{Stages: tessellation, Note: records},
		{Stages: TessellationControl, Output: true, Note: records},
	}},
	{BuiltIn: spirv.BuiltInVertexId, Reason: notInVulkan},
	{BuiltIn: spirv.BuiltInInstanceId, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInPrimitiveId, Name: "gl_PrimitiveID", Type: "uint", Uses: []Use{
		{Stages: Fragment, Attribute: "primitive_id", MacOS: 20200, IOS: 20300},
		{Stages: Mesh, Output: true, Attribute: "primitive_id"},
		{Stages: TessellationControl, Attribute: "threadgroup_position_in_grid"},
		{Stages: TessellationEvaluation, Attribute: "patch_id"},
	}},
	{BuiltIn: spirv.BuiltInInvocationId, Name: "gl_InvocationID", Type: "uint", Uses: []Use{
		{Stages: TessellationControl, Attribute: "thread_index_in_threadgroup"},
	}},
	{BuiltIn: spirv.BuiltInLayer, Name: "gl_Layer", Type: "uint", Uses: []Use{
		{Stages: rasterized, Output: true, Attribute: "render_target_array_index", MacOS: 10100, IOS: 20100},
		{Stages: Fragment, Attribute: "render_target_array_index", MacOS: 10100, IOS: 20100},
	}},
	{BuiltIn: spirv.BuiltInViewportIndex, Name: "gl_ViewportIndex", Type: "uint", Uses: []Use{
		{Stages: rasterized, Output: true, Attribute: "viewport_array_index", MacOS: 20000, IOS: 20100},
		{Stages: Fragment, Attribute: "viewport_array_index", MacOS: 20000, IOS: 20100},
	}},
	{BuiltIn: spirv.BuiltInTessLevelOuter, Name: "gl_TessLevelOuter", Type: "float", Uses: []Use{
		{Stages: TessellationControl, Output: true, Note: factors},
		{Stages: TessellationEvaluation, Note: factors},
	}},
	{BuiltIn: spirv.BuiltInTessLevelInner, Name: "gl_TessLevelInner", Type: "float", Uses: []Use{
		{Stages: TessellationControl, Output: true, Note: factors},
		{Stages: TessellationEvaluation, Note: factors},
	}},
	{BuiltIn: spirv.BuiltInTessCoord, Name: "gl_TessCoord", Type: "float3", Uses: []Use{
		{Stages: TessellationEvaluation, Attribute: "position_in_patch"},
	}},
	{BuiltIn: spirv.BuiltInPatchVertices, Name: "gl_PatchVerticesIn", Type: "uint", Uses: []Use{
		{Stages: tessellation, Expression: "spv_indirect_parameters[0]"},
	}},
	{BuiltIn: spirv.BuiltInFragCoord, Name: "gl_FragCoord", Type: "float4", Uses: []Use{
		{Stages: Fragment, Attribute: "position"},
	}},
	{BuiltIn: spirv.BuiltInPointCoord, Name: "gl_PointCoord", Type: "float2", Uses: []Use{
		{Stages: Fragment, Attribute: "point_coord"},
	}},
	{BuiltIn: spirv.BuiltInFrontFacing, Name: "gl_FrontFacing", Type: "bool", Uses: []Use{
		{Stages: Fragment, Attribute: "front_facing"},
	}},
	{BuiltIn: spirv.BuiltInSampleId, Name: "gl_SampleID", Type: "uint", Uses: []Use{
		{Stages: Fragment, Attribute: "sample_id"},
	}},
	{BuiltIn: spirv.BuiltInSamplePosition, Name: "gl_SamplePosition", Type: "float2", Uses: []Use{
		{Stages: Fragment, Expression: "metal::get_sample_position($0)", From: []spirv.BuiltIn{spirv.BuiltInSampleId}},
	}},
	{BuiltIn: spirv.BuiltInSampleMask, Name: "gl_SampleMask", Type: "uint", Uses: []Use{
		{Stages: Fragment, Attribute: "sample_mask"},
		{Stages: Fragment, Output: true, Attribute: "sample_mask"},
	}},
	{BuiltIn: spirv.BuiltInFragDepth, Name: "gl_FragDepth", Type: "float", Uses: []Use{
		{Stages: Fragment, Output: true, Attribute: "depth(any)"},
	}},
	{BuiltIn: spirv.BuiltInHelperInvocation, Name: "gl_HelperInvocation", Type: "bool", Uses: []Use{
		{Stages: Fragment, Note: "simd_is_helper_thread(), or demoted since", MacOS: 20100, IOS: 20300},
	}},
	{BuiltIn: spirv.BuiltInNumWorkgroups, Name: "gl_NumWorkGroups", Type: "uint3", Uses: []Use{
		{Stages: threadgroups, Attribute: "threadgroups_per_grid"},
	}},
	{BuiltIn: spirv.BuiltInWorkgroupSize, Name: "gl_WorkGroupSize", Type: "uint3", Uses: []Use{
		{Stages: threadgroups, Attribute: "threads_per_threadgroup"},
	}},
	{BuiltIn: spirv.BuiltInWorkgroupId, Name: "gl_WorkGroupID", Type: "uint3", Uses: []Use{
		{Stages: threadgroups, Attribute: "threadgroup_position_in_grid"},
	}},
	{BuiltIn: spirv.BuiltInLocalInvocationId, Name: "gl_LocalInvocationID", Type: "uint3", Uses: []Use{
		{Stages: threadgroups, Attribute: "thread_position_in_threadgroup"},
	}},
	{BuiltIn: spirv.BuiltInGlobalInvocationId, Name: "gl_GlobalInvocationID", Type: "uint3", Uses: []Use{
		{Stages: threadgroups, Attribute: "thread_position_in_grid"},
	}},
	{BuiltIn: spirv.BuiltInLocalInvocationIndex, Name: "gl_LocalInvocationIndex", Type: "uint", Uses: []Use{
		{Stages: threadgroups, Attribute: "thread_index_in_threadgroup"},
	}},
	{BuiltIn: spirv.BuiltInWorkDim, Reason: openCL},
	{BuiltIn: spirv.BuiltInGlobalSize, Reason: openCL},
	{BuiltIn: spirv.BuiltInEnqueuedWorkgroupSize, Reason: openCL},
	{BuiltIn: spirv.BuiltInGlobalOffset, Reason: openCL},
	{BuiltIn: spirv.BuiltInGlobalLinearId, Reason: openCL},
	{BuiltIn: spirv.BuiltInSubgroupSize, Name: "gl_SubgroupSize", Type: "uint", Uses: []Use{
		{Stages: threadgroups, Attribute: "threads_per_simdgroup", MacOS: 20000, IOS: 20200},
		{Stages: Fragment, Attribute: "threads_per_simdgroup", MacOS: 20200, IOS: 20200},
	}},
	{BuiltIn: spirv.BuiltInSubgroupMaxSize, Reason: openCL},
	{BuiltIn: spirv.BuiltInNumSubgroups, Name: "gl_NumSubgroups", Type: "uint", Uses: []Use{
		{Stages: threadgroups, Attribute: "simdgroups_per_threadgroup", MacOS: 20000, IOS: 20200},
	}},
	{BuiltIn: spirv.BuiltInNumEnqueuedSubgroups, Reason: openCL},
	{BuiltIn: spirv.BuiltInSubgroupId, Name: "gl_SubgroupID", Type: "uint", Uses: []Use{
		{Stages: threadgroups, Attribute: "simdgroup_index_in_threadgroup", MacOS: 20000, IOS: 20200},
	}},
	{BuiltIn: spirv.BuiltInSubgroupLocalInvocationId, Name: "gl_SubgroupInvocationID", Type: "uint", Uses: []Use{
		{Stages: threadgroups, Attribute: "thread_index_in_simdgroup", MacOS: 20000, IOS: 20200},
		{Stages: Fragment, Attribute: "thread_index_in_simdgroup", MacOS: 20200, IOS: 20200},
	}},
	{BuiltIn: spirv.BuiltInVertexIndex, Name: "gl_VertexIndex", Type: "uint", Uses: []Use{
		{Stages: Vertex, Attribute: "vertex_id"},
	}},
	{BuiltIn: spirv.BuiltInInstanceIndex, Name: "gl_InstanceIndex", Type: "uint", Uses: []Use{
		{Stages: Vertex, Attribute: "instance_id"},
	}},
	{BuiltIn: spirv.BuiltInCoreIDARM, Reason: hardwareIdentity},
	{BuiltIn: spirv.BuiltInCoreCountARM, Reason: hardwareIdentity},
	{BuiltIn: spirv.BuiltInCoreMaxIDARM, Reason: hardwareIdentity},
	{BuiltIn: spirv.BuiltInWarpIDARM, Reason: hardwareIdentity},
	{BuiltIn: spirv.BuiltInWarpMaxIDARM, Reason: hardwareIdentity},
	{BuiltIn: spirv.BuiltInSubgroupEqMask, Name: "gl_SubgroupEqMask", Type: "uint4", Uses: []Use{
		{Stages: subgroups, Expression: "spv_lanes($0, $0 + 1u)", From: lane},
	}},
	{BuiltIn: spirv.BuiltInSubgroupGeMask, Name: "gl_SubgroupGeMask", Type: "uint4", Uses: []Use{
		{Stages: subgroups, Expression: "spv_lanes($0, $1)", From: laneAndWidth},
	}},
	{BuiltIn: spirv.BuiltInSubgroupGtMask, Name: "gl_SubgroupGtMask", Type: "uint4", Uses: []Use{
		{Stages: subgroups, Expression: "spv_lanes($0 + 1u, $1)", From: laneAndWidth},
	}},
	{BuiltIn: spirv.BuiltInSubgroupLeMask, Name: "gl_SubgroupLeMask", Type: "uint4", Uses: []Use{
		{Stages: subgroups, Expression: "spv_lanes(0u, $0 + 1u)", From: lane},
	}},
	{BuiltIn: spirv.BuiltInSubgroupLtMask, Name: "gl_SubgroupLtMask", Type: "uint4", Uses: []Use{
		{Stages: subgroups, Expression: "spv_lanes(0u, $0)", From: lane},
	}},
	{BuiltIn: spirv.BuiltInBaseVertex, Name: "gl_BaseVertex", Type: "uint", Uses: []Use{
		{Stages: Vertex, Attribute: "base_vertex", MacOS: 10100, IOS: 10100},
	}},
	{BuiltIn: spirv.BuiltInBaseInstance, Name: "gl_BaseInstance", Type: "uint", Uses: []Use{
		{Stages: Vertex, Attribute: "base_instance", MacOS: 10100, IOS: 10100},
	}},
	{BuiltIn: spirv.BuiltInDrawIndex, Name: "gl_DrawID", Type: "uint", Uses: []Use{
		{Stages: Vertex | Task | Mesh, Expression: "spv_draw_index[0]"},
	}},
	{BuiltIn: spirv.BuiltInPrimitiveShadingRateKHR, Reason: shadingRates},
	{BuiltIn: spirv.BuiltInDeviceIndex, Name: "gl_DeviceIndex", Type: "uint", Uses: []Use{
		{Stages: everywhere, Expression: "0u"},
	}},
	{BuiltIn: spirv.BuiltInViewIndex, Name: "gl_ViewIndex", Type: "uint", Uses: []Use{
		{Stages: everywhere &^ Compute, Expression: "0u"},
	}},
	{BuiltIn: spirv.BuiltInShadingRateKHR, Name: "gl_ShadingRateEXT", Type: "uint", Uses: []Use{
		{Stages: Fragment, Expression: "0u"},
	}},
	{BuiltIn: spirv.BuiltInTileOffsetQCOM, Reason: tileShading},
	{BuiltIn: spirv.BuiltInTileDimensionQCOM, Reason: tileShading},
	{BuiltIn: spirv.BuiltInTileApronSizeQCOM, Reason: tileShading},
	{BuiltIn: spirv.BuiltInBaryCoordNoPerspAMD, Reason: amdBarycentrics},
	{BuiltIn: spirv.BuiltInBaryCoordNoPerspCentroidAMD, Reason: amdBarycentrics},
	{BuiltIn: spirv.BuiltInBaryCoordNoPerspSampleAMD, Reason: amdBarycentrics},
	{BuiltIn: spirv.BuiltInBaryCoordSmoothAMD, Reason: amdBarycentrics},
	{BuiltIn: spirv.BuiltInBaryCoordSmoothCentroidAMD, Reason: amdBarycentrics},
	{BuiltIn: spirv.BuiltInBaryCoordSmoothSampleAMD, Reason: amdBarycentrics},
	{BuiltIn: spirv.BuiltInBaryCoordPullModelAMD, Reason: amdBarycentrics},
	{BuiltIn: spirv.BuiltInFragStencilRefEXT, Name: "gl_FragStencilRefARB", Type: "uint", Uses: []Use{
		{Stages: Fragment, Output: true, Attribute: "stencil", MacOS: 20100, IOS: 20100},
	}},
	{BuiltIn: spirv.BuiltInRemainingRecursionLevelsAMDX, Reason: workGraphs},
	{BuiltIn: spirv.BuiltInShaderIndexAMDX, Reason: workGraphs},
	{BuiltIn: spirv.BuiltInSamplerHeapEXT, Reason: descriptorHeaps},
	{BuiltIn: spirv.BuiltInResourceHeapEXT, Reason: descriptorHeaps},
	{BuiltIn: spirv.BuiltInViewportMaskNV, Reason: perView},
	{BuiltIn: spirv.BuiltInSecondaryPositionNV, Reason: perView},
	{BuiltIn: spirv.BuiltInSecondaryViewportMaskNV, Reason: perView},
	{BuiltIn: spirv.BuiltInPositionPerViewNV, Reason: perView},
	{BuiltIn: spirv.BuiltInViewportMaskPerViewNV, Reason: perView},
	{BuiltIn: spirv.BuiltInFullyCoveredEXT, Reason: "Metal has no conservative rasterization"},
	{BuiltIn: spirv.BuiltInTaskCountNV, Reason: nvidiaMeshes},
	{BuiltIn: spirv.BuiltInPrimitiveCountNV, Reason: nvidiaMeshes},
	{BuiltIn: spirv.BuiltInPrimitiveIndicesNV, Reason: nvidiaMeshes},
	{BuiltIn: spirv.BuiltInClipDistancePerViewNV, Reason: perView},
	{BuiltIn: spirv.BuiltInCullDistancePerViewNV, Reason: perView},
	{BuiltIn: spirv.BuiltInLayerPerViewNV, Reason: perView},
	{BuiltIn: spirv.BuiltInMeshViewCountNV, Reason: nvidiaMeshes},
	{BuiltIn: spirv.BuiltInMeshViewIndicesNV, Reason: nvidiaMeshes},
	{BuiltIn: spirv.BuiltInBaryCoordKHR, Name: "gl_BaryCoordEXT", Type: "float3", Uses: []Use{
		{Stages: Fragment, Attribute: "barycentric_coord, center_perspective", MacOS: 20200, IOS: 20300},
	}},
	{BuiltIn: spirv.BuiltInBaryCoordNoPerspKHR, Name: "gl_BaryCoordNoPerspEXT", Type: "float3", Uses: []Use{
		{Stages: Fragment, Attribute: "barycentric_coord, center_no_perspective", MacOS: 20200, IOS: 20300},
	}},
	{BuiltIn: spirv.BuiltInFragSizeEXT, Reason: shadingRates},
	{BuiltIn: spirv.BuiltInFragInvocationCountEXT, Reason: shadingRates},
	{BuiltIn: spirv.BuiltInPrimitivePointIndicesEXT, Name: "gl_PrimitivePointIndicesEXT", Type: "uint", Uses: []Use{
		{Stages: Mesh, Output: true, Note: "set_index of the mesh"},
	}},
	{BuiltIn: spirv.BuiltInPrimitiveLineIndicesEXT, Name: "gl_PrimitiveLineIndicesEXT", Type: "uint2", Uses: []Use{
		{Stages: Mesh, Output: true, Note: "set_index of the mesh"},
	}},
	{BuiltIn: spirv.BuiltInPrimitiveTriangleIndicesEXT, Name: "gl_PrimitiveTriangleIndicesEXT", Type: "uint3", Uses: []Use{
		{Stages: Mesh, Output: true, Note: "set_index of the mesh"},
	}},
	{BuiltIn: spirv.BuiltInCullPrimitiveEXT, Name: "gl_CullPrimitiveEXT", Type: "bool", Uses: []Use{
		{Stages: Mesh, Output: true, Attribute: "primitive_culled"},
	}},
	{BuiltIn: spirv.BuiltInLaunchIdKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInLaunchSizeKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInWorldRayOriginKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInWorldRayDirectionKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInObjectRayOriginKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInObjectRayDirectionKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInRayTminKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInRayTmaxKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInInstanceCustomIndexKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInObjectToWorldKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInWorldToObjectKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitTNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitKindKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInCurrentRayTimeNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitTriangleVertexPositionsKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitMicroTriangleVertexPositionsNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitMicroTriangleVertexBarycentricsNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInIncomingRayFlagsKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInRayGeometryIndexKHR, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitIsSphereNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitIsLSSNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitSpherePositionNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInWarpsPerSMNV, Reason: hardwareIdentity},
	{BuiltIn: spirv.BuiltInSMCountNV, Reason: hardwareIdentity},
	{BuiltIn: spirv.BuiltInWarpIDNV, Reason: hardwareIdentity},
	{BuiltIn: spirv.BuiltInSMIDNV, Reason: hardwareIdentity},
	{BuiltIn: spirv.BuiltInHitLSSPositionsNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitKindFrontFacingMicroTriangleNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitKindBackFacingMicroTriangleNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitSphereRadiusNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInHitLSSRadiiNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInClusterIDNV, Reason: rayPipelines},
	{BuiltIn: spirv.BuiltInCullMaskKHR, Reason: rayPipelines},
}
