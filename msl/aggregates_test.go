package msl_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/verify"
)

// tableKernel has a buffer of four tables of 64 numbers. %first points to one, and %out to a number in another.
func tableKernel(t *testing.T, body string) *spirv.Module {
	t.Helper()
	return assemble(t, `OpCapability Shader; OpMemoryModel Logical GLSL450; OpEntryPoint GLCompute %main "main" %buffer
		OpExecutionMode %main LocalSize 1 1 1; OpDecorate %Table ArrayStride 4; OpDecorate %Tables ArrayStride 256
		OpDecorate %B Block; OpMemberDecorate %B 0 Offset 0; OpDecorate %buffer DescriptorSet 0; OpDecorate %buffer Binding 0
		%void = OpTypeVoid; %action = OpTypeFunction %void; %uint = OpTypeInt 32 0
		%zero = OpConstant %uint 0; %one = OpConstant %uint 1; %four = OpConstant %uint 4; %length = OpConstant %uint 64
		%Table = OpTypeArray %uint %length; %Tables = OpTypeArray %Table %four; %B = OpTypeStruct %Tables
		%pB = OpTypePointer StorageBuffer %B; %pTable = OpTypePointer StorageBuffer %Table; %p = OpTypePointer StorageBuffer %uint
		%buffer = OpVariable %pB StorageBuffer; %main = OpFunction %void None %action; %start = OpLabel
		%first = OpAccessChain %pTable %buffer %zero %zero; %out = OpAccessChain %p %buffer %zero %one %zero
		%t = OpLoad %Table %first; %a = OpCompositeExtract %uint %t 1; %b = OpCompositeExtract %uint %t 2;`+
		body+"; OpReturn; OpFunctionEnd")
}

func TestAggregatesAreCopiedOnlyWhenTheResultNeedsIt(t *testing.T) {
	const (
		storeSum = "%sum = OpIAdd %uint %a %b; OpStore %out %sum"
		inserts  = `%u = OpCompositeInsert %Table %a %t 2; %c = OpCompositeExtract %uint %u 3; %v = OpCompositeInsert %Table %c %u 4
			%d = OpCompositeExtract %uint %v 5; OpStore %first %v; OpStore %out %d;`
	)
	for name, c := range map[string]struct {
		body      string
		variables int
	}{
		"parts read in place":        {storeSum, 0},
		"parts read after a write":   {"%place = OpAccessChain %p %first %one; OpStore %place %b;" + storeSum, 1},
		"insertions in place":        {inserts, 1},
		"base read after insertions": {inserts + "OpStore %out %b", 2},
		"sum moved past insertions":  {"%sum = OpIAdd %uint %a %b;" + inserts + "OpStore %out %sum", 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			module := tableKernel(t, c.body)
			_, kernel, _ := strings.Cut(translate(t, module, msl.Options{}).Source, "kernel void")
			if got := strings.Count(kernel, "metal::array<"); got != c.variables {
				t.Errorf("%d copies of the table, want %d:\n%s", got, c.variables, kernel)
			}
			mustVerify(t, module, verify.Options{})
		})
	}
}

func TestDependentLoadsPrintLinearText(t *testing.T) {
	const link = `%q# = OpAccessChain %pTable %buffer %zero %i@; %t# = OpLoad %Table %q#; %i# = OpCompositeExtract %uint %t# 0
		%j# = OpCompositeExtract %uint %t# 1; %sum# = OpIAdd %uint %sum@ %j#;`
	body := "%i0 = OpCopyObject %uint %a; %sum0 = OpCopyObject %uint %b;"
	for n := range 100 {
		body += strings.NewReplacer("#", strconv.Itoa(n+1), "@", strconv.Itoa(n)).Replace(link)
	}
	source := translate(t, tableKernel(t, body+"OpStore %out %sum100"), msl.Options{}).Source
	if len(source) > 100*100 {
		t.Errorf("100 dependent loads print %d bytes", len(source))
	}
}

func TestVariableColumnIsGathered(t *testing.T) {
	module := glsl(t, "comp", `layout(binding = 0, row_major) buffer B { mat4x3 m[2]; uint i; vec3 column; };
		void main() { column = m[i & 1][i >> 1 & 3]; }`)
	for _, options := range []msl.Options{{}, {BoundsChecks: true}} {
		if source := translate(t, module, options).Source; strings.Contains(source, "transpose") {
			t.Errorf("the whole matrix is read:\n%s", source)
		}
		mustVerify(t, module, verify.Options{Translation: options})
	}
}
