package msl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/verify"
)

// kernel assembles a compute shader from its decorations, and all that follows a few common types.
func kernel(t *testing.T, decorations, rest string) *spirv.Module {
	t.Helper()
	return spvtest.Parse(t, spvtest.Assemble(t, `OpCapability Shader
		OpCapability VariablePointersStorageBuffer
		OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %main "main"
		OpExecutionMode %main LocalSize 1 1 1
		OpDecorate %out DescriptorSet 0
		OpDecorate %out Binding 0
		OpDecorate %Pair Block
		OpMemberDecorate %Pair 0 Offset 0
		OpMemberDecorate %Pair 1 Offset 4
		`+decorations+`
		%void = OpTypeVoid
		%action = OpTypeFunction %void
		%uint = OpTypeInt 32 0
		%zero = OpConstant %uint 0
		%one = OpConstant %uint 1
		%two = OpConstant %uint 2
		%Pair = OpTypeStruct %uint %uint
		%toPair = OpTypePointer StorageBuffer %Pair
		%out = OpVariable %toPair StorageBuffer
		`+rest+`
		OpReturn
		OpFunctionEnd`, "--target-env", "vulkan1.1"))
}

func TestLengthsFollowParameters(t *testing.T) {
	module := kernel(t, `
		OpDecorate %lists DescriptorSet 0
		OpDecorate %lists Binding 1
		OpDecorate %whole DescriptorSet 0
		OpDecorate %whole Binding 2
		OpDecorate %words ArrayStride 4
		OpDecorate %List Block
		OpMemberDecorate %List 0 Offset 0`, `
		%words = OpTypeRuntimeArray %uint
		%List = OpTypeStruct %words
		%Lists = OpTypeArray %List %two
		%toList = OpTypePointer StorageBuffer %List
		%toLists = OpTypePointer StorageBuffer %Lists
		%lists = OpVariable %toLists StorageBuffer
		%whole = OpVariable %toPair StorageBuffer
		%constant = OpConstantComposite %Pair %two %one
		%measure = OpTypeFunction %uint %toList

		%inner = OpFunction %uint None %measure
		%p = OpFunctionParameter %toList
		%innerStart = OpLabel
		%length = OpArrayLength %uint %p 0
		OpReturnValue %length
		OpFunctionEnd

		%outer = OpFunction %uint None %measure
		%q = OpFunctionParameter %toList
		%outerStart = OpLabel
		%passed = OpFunctionCall %uint %inner %q
		OpReturnValue %passed
		OpFunctionEnd

		%main = OpFunction %void None %action
		%start = OpLabel
		%first = OpAccessChain %toList %lists %zero
		%second = OpAccessChain %toList %lists %one
		%a = OpFunctionCall %uint %inner %first
		%b = OpFunctionCall %uint %outer %second
		%half = OpCompositeInsert %Pair %a %constant 0
		%copy = OpCopyObject %Pair %half
		%both = OpCompositeInsert %Pair %b %copy 1
		OpStore %out %both
		OpStore %whole %constant`)
	wantText(t, translate(t, module, msl.Options{}).Source, "_size[0])", "_size[1])")
	mustVerify(t, module, verify.Options{})
}

func TestVariablesThatHoldPointers(t *testing.T) {
	mustVerify(t, kernel(t, "", `
		%toWord = OpTypePointer StorageBuffer %uint
		%private = OpTypePointer Private %toWord
		%local = OpTypePointer Function %toWord
		%source = OpVariable %private Private
		%copier = OpTypeFunction %void %local

		%copy = OpFunction %void None %copier
		%target = OpFunctionParameter %local
		%copyStart = OpLabel
		%to = OpLoad %toWord %target
		%from = OpLoad %toWord %source
		%word = OpLoad %uint %from
		OpStore %to %word
		OpReturn
		OpFunctionEnd

		%main = OpFunction %void None %action
		%start = OpLabel
		%holder = OpVariable %local Function
		%first = OpAccessChain %toWord %out %zero
		%second = OpAccessChain %toWord %out %one
		OpStore %holder %first
		OpStore %source %second
		%done = OpFunctionCall %void %copy %holder`), verify.Options{})
}

func TestInitializerMayBeAVariable(t *testing.T) {
	result := translate(t, kernel(t, "", `
		%private = OpTypePointer Private %toPair
		%holder = OpVariable %private Private %out
		%pair = OpConstantComposite %Pair %one %two
		%main = OpFunction %void None %action
		%start = OpLabel
		%target = OpLoad %toPair %holder
		OpStore %target %pair`), msl.Options{})
	wantText(t, result.Source, "[[buffer(0)]]")
	mustCompile(t, result)
}

func TestOneStructInEveryKindOfBuffer(t *testing.T) {
	mustVerify(t, glsl(t, "comp", `
		struct S { vec3 v; float list[2]; mat2 m; };
		layout(binding = 0) buffer A { S a; };
		layout(binding = 1) coherent buffer B { S b; };
		layout(binding = 2) volatile buffer C { S c; };
		layout(binding = 3) readonly buffer D { S d; };
		void main() { S first = a; a = b; b = c; c = d; c.v = first.v; }`, "--target-env", "vulkan1.2"), verify.Options{})
}

// Read-only structs are read where they are used, so a walk through them could spell out every earlier step, twice.
func TestWalksStayShort(t *testing.T) {
	const steps = 20
	var walk strings.Builder
	for i := range steps {
		walk.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(`
			%place# = OpAccessChain %toNode %grid %zero %at# %at#
			%node# = OpLoad %Node %place#
			%at@ = OpCompositeExtract %uint %node# 0`))
	}
	module := kernel(t, `
		OpDecorate %grid DescriptorSet 0
		OpDecorate %grid Binding 1
		OpDecorate %Grid Block
		OpDecorate %Row ArrayStride 16
		OpDecorate %Rows ArrayStride 32
		OpMemberDecorate %Grid 0 Offset 0
		OpMemberDecorate %Node 0 Offset 0`, `
		%Node = OpTypeStruct %uint
		%Row = OpTypeArray %Node %two
		%Rows = OpTypeArray %Row %two
		%Grid = OpTypeStruct %Rows
		%toNode = OpTypePointer Uniform %Node
		%toGrid = OpTypePointer Uniform %Grid
		%grid = OpVariable %toGrid Uniform
		%at0 = OpConstant %uint 1
		%main = OpFunction %void None %action
		%start = OpLabel`+walk.String()+fmt.Sprintf(`
		%%result = OpCompositeConstruct %%Pair %%at%d %%zero
		OpStore %%out %%result`, steps))
	if source := translate(t, module, msl.Options{}).Source; len(source) > 500*steps {
		t.Errorf("%d steps print %d bytes", steps, len(source))
	}
}
