package reflection_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/msl/reflection"
)

const shader = `#version 450
layout(local_size_x = 8, local_size_x_id = 3, local_size_y = 4) in;
layout(constant_id = 1) const int N = 2;
layout(constant_id = 2) const float gain = 0.5;
layout(set = 1, binding = 0) uniform Table { mat2 m; vec4 rows[N + 1]; } table;
layout(set = 0, binding = 4) writeonly buffer Out { float values[]; } result;
layout(set = 0, binding = 5) uniform usampler2DArray idle[2];
void main() { result.values[result.values.length() - 1] = table.rows[0].x * gain; }
`

func TestJSON(t *testing.T) {
	module := spvtest.Parse(t, spvtest.Compile(t, "comp", shader))
	result, err := msl.Translate(module, msl.Options{Spec: map[uint32]uint64{1: 4}})
	if err != nil {
		t.Fatal(err)
	}
	text, err := reflection.JSON(module, result)
	if err != nil {
		t.Fatal(err)
	}
	document, err := reflection.Parse(append([]byte("\ufeff"), text...))
	if err != nil || !reflect.DeepEqual(document, reflection.Describe(module, result)) {
		t.Fatalf("the text does not read back: %v\n%s", err, text)
	}
	compact, err := json.Marshal(document)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`"format_version":1`,
		`"workgroup_size":[3,4,1],"workgroup_size_is_spec_constant_id":[true,false,false]`,
		`"function":"main0","threadgroup_size":[8,4,1]`,
		`"hidden_buffers":[{"kind":"buffer-sizes","buffer":25}]`,
		`"free_buffers":[2,3,`,
		`"name":"Out","writeonly":true,"block_size":0,"set":0,"binding":4,"metal":{"used":true,"buffer":0,"size_index":0}`,
		`"name":"Table","block_size":112,"set":1,"binding":0,"metal":{"used":true,"buffer":1}`,
		`"type":"usampler2DArray","name":"idle","array":[2],"array_size_is_literal":[true]`,
		`{"name":"m","type":"mat2","offset":0,"matrix_stride":16}`,
		`{"id":2,"name":"gain","type":"float","default_bits":"0x3f000000"}`,
		`"default_value":0.5`,
	} {
		if !strings.Contains(string(compact), want) {
			t.Errorf("no %s in\n%s", want, compact)
		}
	}
}

// HLSL packs a member into the padding that follows the last element of an array.
func TestBlockSizeEndsWithTheLastMember(t *testing.T) {
	module := spvtest.Parse(t, spvtest.Assemble(t, `
		OpCapability Shader
		OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %main "main"
		OpExecutionMode %main LocalSize 1 1 1
		OpDecorate %array ArrayStride 16
		OpDecorate %block Block
		OpMemberDecorate %block 0 Offset 0
		OpMemberDecorate %block 1 Offset 20
		OpDecorate %buffer DescriptorSet 0
		OpDecorate %buffer Binding 0
		%void = OpTypeVoid
		%signature = OpTypeFunction %void
		%uint = OpTypeInt 32 0
		%two = OpConstant %uint 2
		%array = OpTypeArray %uint %two
		%block = OpTypeStruct %array %uint
		%pointer = OpTypePointer Uniform %block
		%buffer = OpVariable %pointer Uniform
		%main = OpFunction %void None %signature
		%label = OpLabel
		OpReturn
		OpFunctionEnd`))
	result, err := msl.Translate(module, msl.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if size := *reflection.Describe(module, result).UniformBuffers[0].BlockSize; size != 24 {
		t.Errorf("got %d bytes, want 24", size)
	}
}

func TestParseChecksTheVersion(t *testing.T) {
	for text, want := range map[string]string{
		`{"format_version": 2, "metal": []}`: "has format 2",
		`{"entryPoints": []}`:                "spv2metal did not write it",
		`{"format_version": 1`:               "unexpected end",
	} {
		if _, err := reflection.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
