package msl_test

import (
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/verify"
)

func TestFragmentDetails(t *testing.T) {
	result := translate(t, glsl(t, "frag", `#extension GL_EXT_debug_printf : require
		#extension GL_EXT_demote_to_helper_invocation : require
		layout(location = 0) sample in float shade;
		layout(binding = 0) buffer B { int mask; };
		void report() { debugPrintfEXT("%f", shade); }
		void main() { if (shade < 0) demote; report(); mask = gl_SampleMaskIn[0]; }`), msl.Options{})
	wantText(t, result.Source, "gl_SampleMask &= 1u << spv_gl_SampleID;", "if (!spv_discarded) metal::os_log")
	mustCompile(t, result)
}

func TestOverlappingOutputsAreInvalid(t *testing.T) {
	module := spvtest.Assemble(t, `OpCapability Shader
		OpMemoryModel Logical GLSL450
		OpEntryPoint Fragment %main "main" %whole %part
		OpExecutionMode %main OriginUpperLeft
		OpDecorate %whole Location 0
		OpDecorate %part Location 0
		OpDecorate %part Component 1
		%void = OpTypeVoid
		%action = OpTypeFunction %void
		%float = OpTypeFloat 32
		%pair = OpTypeVector %float 2
		%zeros = OpConstantNull %pair
		%toPair = OpTypePointer Output %pair
		%whole = OpVariable %toPair Output %zeros
		%part = OpVariable %toPair Output %zeros
		%main = OpFunction %void None %action
		%start = OpLabel
		OpReturn
		OpFunctionEnd`)
	_, err := msl.Translate(spvtest.Parse(t, module), msl.Options{})
	if err == nil {
		t.Fatal("one color is lost")
	}
	wantText(t, err.Error(), "Location and Component of another")
}

func TestMacrosCannotOutgrowSlotsOrLocations(t *testing.T) {
	result := translate(t, glsl(t, "frag", `
		layout(constant_id = 0) const int textures = 2;
		layout(constant_id = 1) const int inputs = 3;
		layout(binding = 0) uniform sampler2D layers[textures];
		layout(location = 0) in vec2 uv[inputs];
		layout(location = 0) out vec4 color;
		void main() { color = texture(layers[textures - 1], uv[inputs - 1]); }`), msl.Options{})
	wantText(t, result.Source, "static_assert(textures <= 2,", "static_assert(inputs == 3,")
	mustCompile(t, result)
	_, err := hosttest.Open(t).Compile(t.Context(), "#define SPIRV_CROSS_CONSTANT_ID_0 3\n"+result.Source, verify.CompileOptions(result))
	if err == nil {
		t.Fatal("a third texture compiles, and has no slot")
	}
	wantText(t, err.Error(), "must be fixed when translating")
}
