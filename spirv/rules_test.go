package spirv_test

import "testing"

func TestIDErrors(t *testing.T) {
	const helper = "%f = OpFunction %void None %action; %fl = OpLabel;"
	refusals{
		"OpIAdd at word...%99 must be a value, but is undefined": {body: "%x = OpIAdd %int %i1 %99"},
		"must be a value, but is a type":                         {body: "%x = OpIAdd %int %i1 %int"},
		"must be a type, but is a value":                         {body: "%x = OpIAdd %i1 %i1 %i1"},
		"%90 is used before its definition":                      {body: "%90 = OpIAdd %int %i1 %90"},
		"%90 belongs to another function":                        {body: "%90 = OpNot %int %i1", functions: helper + "%y = OpNot %int %90; OpReturn; OpFunctionEnd"},
		"%99 is undefined":                                       {notes: "OpDecorate %99 Flat"},
		"has no member 2":                                        {notes: "OpMemberDecorate %pair 2 Offset 0"},
		"is not an entry point":                                  {notes: "OpExecutionMode %int OriginUpperLeft"},
		"two Fragment entry points":                              {notes: `OpEntryPoint Fragment %main "main"`},
		"size must not be 0":                                     {notes: "OpExecutionMode %main LocalSize 1 0 1"},
		"cannot stand outside a function":                        {globals: "%x = OpNot %int %i1"},
		"cannot stand after a block's terminator":                {body: "OpReturn"},
		"has no body":                                            {functions: "%f = OpFunction %void None %action; OpFunctionEnd"},
		"the call is recursive":                                  {functions: helper + "%r = OpFunctionCall %void %f; OpReturn; OpFunctionEnd"},
		"passes 1 arguments":                                     {body: "%r = OpFunctionCall %void %f %i1", functions: helper + "OpReturn; OpFunctionEnd"},
		"OpKill...cannot run in the Vertex entry point":          {model: "Vertex", body: "%r = OpFunctionCall %void %f", functions: helper + "OpKill; OpFunctionEnd"},
	}.run(t)
}

func TestValueErrors(t *testing.T) {
	refusals{
		"of type float32, must hold integers and have the result's size": {body: "%x = OpIAdd %int %i1 %f1"},
		"of type float32x2, must have the result's type":                 {body: "%x = OpFAdd %vec3 %v3 %v2"},
		"the type int32 must be a scalar or vector and hold bools":       {body: "%x = OpIEqual %int %i1 %i1"},
		"must have the first operand's type":                             {body: "%x = OpDot %float %v3 %v2"},
		"OpMatrixTimesVector...dimensions":                               {body: "%x = OpMatrixTimesVector %vec3 %m %v3"},
		"OpVectorTimesMatrix...dimensions":                               {body: "%x = OpVectorTimesMatrix %vec3 %v3 %m"},
		"differ in size":                                                 {body: "%x = OpBitcast %int %v2"},
		"index 3 is outside":                                             {body: "%x = OpCompositeExtract %float %m 1 3"},
		"is no composite":                                                {body: "%x = OpCompositeExtract %float %v2 0 0"},
		"component 5 is outside":                                         {body: "%x = OpVectorShuffle %vec2 %v2 %v3 0 5"},
		"5 parts are given for a type that has 4":                        {body: "%x = OpCompositeConstruct %vec4 %v2 %v3"},
		"of type int32, must be float32":                                 {body: "%x = OpCompositeConstruct %pair %i1 %i1"},
		"do not logically match":                                         {globals: "%s = OpTypeStruct %int %int; %c = OpConstantNull %s", body: "%x = OpCopyLogical %pair %c"},
		"takes 2 operands, not 1":                                        {body: "%x = OpExtInst %float %glsl !26 %f1"},
		"GLSL.std.450 has no instruction 200":                            {body: "%x = OpExtInst %float %glsl !200 %f1"},
		"must be square":                                                 {body: "%x = OpExtInst %float %glsl Determinant %m"},
		"OpSpecConstantOp...must hold integers":                          {globals: "%x = OpSpecConstantOp %int IAdd %i1 %f1"},
		"cannot specialize OpFAdd":                                       {globals: "%x = OpSpecConstantOp %float FAdd %f1 %f1"},
		"OpControlBarrier...must be a constant":                          {body: "%x = OpNot %int %i1; OpControlBarrier %x %i2 %i0"},
		"can have a SpecId":                                              {notes: "OpDecorate %x SpecId 0", globals: "%x = OpSpecConstantOp %int IAdd %i1 %i1"},
		"power of two":                                                   {body: "%x = OpGroupNonUniformIAdd %int %i3 ClusteredReduce %i1 %i3"},
		"with a packed format":                                           {body: "%x = OpSDot %int %i1 %i1"},
		"must point to a ray query":                                      {body: "%v = OpVariable %local Function; OpRayQueryTerminateKHR %v"},
		"OpCooperativeMatrixMulAddKHR...dimensions": {
			globals: "%c = OpTypeCooperativeMatrixKHR %float %i3 %i2 %i3 %i0; %a = OpUndef %c",
			body:    "%x = OpCooperativeMatrixMulAddKHR %c %a %a %a",
		},
	}.run(t)
}

func TestMemoryErrors(t *testing.T) {
	const (
		pair    = "%v = OpVariable %localPair Function;"
		buffer  = "%p = OpTypePointer Uniform %s; %b = OpVariable %p Uniform;"
		offset  = "OpMemberDecorate %s 0 Offset 0;"
		input   = "%p = OpTypePointer Input %int; %in = OpVariable %p Input"
		runtime = "%r = OpTypeRuntimeArray %int;"
	)
	refusals{
		"OpLoad...must be":                          {body: pair + "%x = OpLoad %int %v"},
		"must be a pointer":                         {body: "OpStore %i1 %i1"},
		"OpAccessChain...has no member 2":           {body: pair + "%x = OpAccessChain %local %v %i2"},
		"indexes a struct":                          {body: pair + "%n = OpNot %int %i1; %x = OpAccessChain %local %v %n"},
		"the type int32 must be float32":            {body: pair + "%x = OpAccessChain %local %v %i1"},
		"Function storage class has no atomics":     {body: "%v = OpVariable %local Function; %x = OpAtomicIAdd %int %v %i1 %i0 %i1"},
		"Input storage class is read-only":          {globals: input, body: "OpStore %in %i1"},
		"the built-in FragCoord must be a 4-vector": {notes: "OpDecorate %in BuiltIn FragCoord", globals: input},
		"element of the built-in SampleMask":        {notes: "OpDecorate %in BuiltIn SampleMask", globals: input},
		"must be an input or output":                {notes: "OpDecorate %i1 BuiltIn VertexIndex"},
		"needs an Offset":                           {globals: "%s = OpTypeStruct %int;" + buffer},
		"Offset that is a multiple of 4":            {notes: "OpMemberDecorate %s 0 Offset 2", globals: "%s = OpTypeStruct %int;" + buffer},
		"needs a MatrixStride":                      {notes: offset, globals: "%s = OpTypeStruct %mat2x3;" + buffer},
		"needs an ArrayStride":                      {notes: offset, globals: runtime + "%s = OpTypeStruct %r;" + buffer},
		"bool cannot be in a buffer":                {notes: offset, globals: "%s = OpTypeStruct %bool;" + buffer},
		"only a struct's last member":               {globals: runtime + "%s = OpTypeStruct %r %int"},
		"values of a known size":                    {globals: runtime + "%x = OpUndef %r"},
		"length must be from 1":                     {globals: "%a = OpTypeArray %int %i0"},
		"must point to a struct":                    {globals: "OpTypeForwardPointer %p PhysicalStorageBuffer; %q = OpTypeArray %p %i1; %p = OpTypePointer PhysicalStorageBuffer %q"},
		"a uniform buffer is read-only": {
			notes: offset + "OpDecorate %s Block", globals: "%s = OpTypeStruct %int; %q = OpTypePointer Uniform %int;" + buffer,
			body: "%x = OpAccessChain %q %b %i0; OpStore %x %i1",
		},
	}.run(t)
}

func TestImageErrors(t *testing.T) {
	const images = "%img = OpTypeImage %float 2D 0 0 0 1 Unknown; %si = OpTypeSampledImage %img; %t = OpUndef %si; %raw = OpUndef %img"
	cases := refusals{}
	for body, want := range map[string]string{
		"OpImageSampleImplicitLod %vec4 %raw %v2":            "must be a sampled image",
		"OpImageSampleImplicitLod %vec4 %t %f1":              "at least 2 components",
		"OpImageSampleProjImplicitLod %vec4 %t %v2":          "at least 3 components",
		"OpImageSampleImplicitLod %vec3 %t %v2":              "must be a 4-vector and hold floats",
		"OpImageSampleDrefImplicitLod %vec4 %t %v2 %f1":      "must be a scalar",
		"OpImageSampleImplicitLod %vec4 %t %v2 Lod %f1":      "Lod does not apply",
		"OpImageSampleExplicitLod %vec4 %t %v2 None":         "needs one of Lod and Grad",
		"OpImageSampleExplicitLod %vec4 %t %v2 Grad %v2 %v3": "must be a 2-vector",
		"OpImageSampleExplicitLod %vec4 %t %v2 !4 %v2":       "an operand is missing",
		"OpImageSparseSampleImplicitLod %vec4 %t %v2":        "struct of two",
		"OpImageRead %vec4 %raw %v2":                         "only a storage image",
		"OpImageQuerySizeLod %int %raw %i0":                  "the type int32 must be a 2-vector",
		"OpImageQuerySamples %int %raw":                      "not multisampled",
	} {
		cases[want] = source{globals: images, body: "%x = " + body}
	}
	cases.run(t)
}
