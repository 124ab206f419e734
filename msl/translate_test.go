package msl_test

import (
	"errors"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

const words = "layout(binding = 0) buffer Words { uint w[]; };\n"

func TestRefusalsNameTheCause(t *testing.T) {
	for _, test := range []struct {
		stage, source string
		op            spirv.Op
		reason        string
	}{
		{"geom", "layout(points) in; layout(points, max_vertices = 1) out; void main() {}", spirv.OpEntryPoint, "Geometry"},
		{"tese", "layout(isolines) in; void main() {}", spirv.OpEntryPoint, "Isolines"},
		{"vert", "#extension GL_KHR_shader_subgroup_vote : require\nvoid main() { gl_PointSize = float(subgroupAny(true)); }",
			spirv.OpEntryPoint, "subgroup"},
		{"comp", "layout(binding = 0, r32f) uniform image2DMS i; void main() { imageStore(i, ivec2(0), 0, vec4(1)); }",
			spirv.OpVariable, "multisampled storage image"},
		{"comp", "#extension GL_EXT_shader_atomic_int64 : require\n#extension GL_ARB_gpu_shader_int64 : require\n" +
			"layout(binding = 0) buffer B { uint64_t n; }; void main() { atomicAdd(n, 1ul); }", spirv.OpAtomicIAdd, "minimum and maximum"},
		{"frag", "#extension GL_NV_conservative_raster_underestimation : require\nlayout(location = 0) out float f;\n" +
			"void main() { f = float(gl_FragFullyCoveredNV); }", spirv.OpVariable, "conservative"},
		{"frag", "layout(location = 8) out float f; void main() { f = 1; }", spirv.OpVariable, "color attachments"},
		{"comp", words + "void main() {" + strings.Repeat("if (w[0] > 1) {", 201) + "w[0] = 0;" + strings.Repeat("}", 202),
			spirv.OpBranchConditional, "nests deeper"},
	} {
		t.Run(test.reason, func(t *testing.T) {
			if err := refusal(t, glsl(t, test.stage, test.source), msl.Options{}); err.Op != test.op || !strings.Contains(err.Reason, test.reason) {
				t.Errorf("got %v, want %v and %q", err, test.op, test.reason)
			}
		})
	}
}

// Parse cannot check an instruction on a type that it does not know, so nothing may rely on its operands.
func TestUncheckedInstructionsAreRefused(t *testing.T) {
	module := assemble(t, `OpCapability Shader; OpMemoryModel Logical GLSL450; OpEntryPoint GLCompute %main "main" %out
		OpExecutionMode %main LocalSize 1 1 1; %void = OpTypeVoid; %action = OpTypeFunction %void; %uint = OpTypeInt 32 0
		%event = OpTypeEvent; %pair = OpTypeStruct %uint %event; %p = OpTypePointer Private %uint; %out = OpVariable %p Private
		%main = OpFunction %void None %action; %start = OpLabel; %whole = OpUndef %pair
		%part = OpCompositeExtract %uint %whole 43; OpStore %out %part; OpReturn; OpFunctionEnd`)
	wantText(t, refusal(t, module, msl.Options{}).Error(), "OpUndef", "OpTypeEvent")
	_, err := interp.Prepare(module, interp.Options{})
	if refused, ok := errors.AsType[*interp.UnsupportedError](err); !ok || !strings.Contains(refused.Error(), "OpTypeEvent") {
		t.Errorf("the interpreter gives %v, want a refusal that names the type", err)
	}
}

func TestRefusalGivesTheSourceLine(t *testing.T) {
	module := glsl(t, "comp", "layout(binding = 0, r32ui) uniform uimage2D i;\nvoid main() {\nimageAtomicAdd(i, ivec2(0), 1u);\n}", "-g")
	if err := refusal(t, module, msl.Options{MaxVersion: msl.Version30}); err.Line.Line != 4 {
		t.Errorf("got line %d in %v, want 4", err.Line.Line, err)
	}
}

func TestOutputNeedsTheLowestVersion(t *testing.T) {
	for _, test := range []struct {
		name, stage, source string
		macOS, iOS          msl.Version
	}{
		{"function constant", "comp", words + "layout(constant_id = 0) const uint n = 1; void main() { w[0] = n; }", msl.Version12, msl.Version12},
		{"reduction", "comp", "#extension GL_KHR_shader_subgroup_arithmetic : require\n" + words + "void main() { w[0] = subgroupAdd(w[1]); }",
			msl.Version21, msl.Version23},
		{"long in a buffer", "comp", "#extension GL_ARB_gpu_shader_int64 : require\nlayout(binding = 0) buffer B { int64_t n; }; void main() { n++; }",
			msl.Version23, msl.Version23},
		{"demote", "frag", "#extension GL_EXT_demote_to_helper_invocation : require\nvoid main() { demote; }", msl.Version23, msl.Version23},
		{"float atomic", "comp", "#extension GL_EXT_shader_atomic_float : require\nlayout(binding = 0) buffer B { float f; }; void main() { atomicAdd(f, 1); }",
			msl.Version30, msl.Version30},
		{"divergent fence", "comp", words + "void main() { if (w[0] > 0) memoryBarrierBuffer(); }", msl.Version32, msl.Version32},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			module := glsl(t, test.stage, test.source)
			for platform, want := range map[msl.Platform]msl.Version{msl.MacOS: test.macOS, msl.IOS: test.iOS} {
				result := translate(t, module, msl.Options{Platform: platform, MaxVersion: want})
				if result.Version != want {
					t.Errorf("platform %d: version %v, want %v", platform, result.Version, want)
				}
				mustCompile(t, result)
				if err := refusal(t, module, msl.Options{Platform: platform, MaxVersion: want - 100}); err.Needs != want {
					t.Errorf("platform %d: %v needs %v, want %v", platform, err, err.Needs, want)
				}
			}
		})
	}
}

func TestCeilingErrorNamesTheVersionForTheWholeModule(t *testing.T) {
	module := spvtest.Load(t, spvtest.Path(t, "subgroup_scans.spv"))
	want := translate(t, module, msl.Options{}).Version
	if err := refusal(t, module, msl.Options{MaxVersion: msl.Version12}); err.Needs != want {
		t.Errorf("%v, but the module needs %v", err, want)
	}
}

func TestOldestVersionOnlyOnRequest(t *testing.T) {
	module := glsl(t, "comp", words+"void main() { if (w[0] > 0) { memoryBarrierShared(); barrier(); } }")
	for ceiling, want := range map[msl.Version]msl.Version{0: msl.Version12, msl.Version10: msl.Version10} {
		result := translate(t, module, msl.Options{Platform: msl.IOS, MaxVersion: ceiling})
		if result.Version != want {
			t.Errorf("under %v: version %v, want %v", ceiling, result.Version, want)
		}
		mustCompile(t, result)
	}
	if err := refusal(t, module, msl.Options{MaxVersion: msl.Version10}); err.Needs != msl.Version11 {
		t.Errorf("macOS starts at 1.1, but: %v", err)
	}
}

func TestSlotsDoNotDependOnUse(t *testing.T) {
	const declarations = `layout(push_constant) uniform Push { uint p; };
		layout(set = 1, binding = 0) buffer Late { uint late; };
		layout(set = 0, binding = 7) buffer Early { uint early; };`
	slots := func(body string) (got []msl.Slot) {
		for _, r := range translate(t, glsl(t, "comp", declarations+"void main() {"+body+"}"), msl.Options{}).EntryPoints[0].Resources {
			got = append(got, r.Buffer)
		}
		return got
	}
	if all, few := slots("late = early + p;"), slots("late = p;"); !reflect.DeepEqual(all, []msl.Slot{0, 1, 2}) || !reflect.DeepEqual(few, all) {
		t.Errorf("slots %v and %v, want 0, 1, 2 for both", all, few)
	}
}

func TestSpecializationConstants(t *testing.T) {
	module := glsl(t, "comp", words+`layout(local_size_x_id = 5, local_size_y = 2) in;
		layout(constant_id = 1) const int count = 3;
		layout(constant_id = 2) const float scale = 1.5;
		const int odd = (count - 7) % 3;
		shared uint tile[count * 2];
		void main() { tile[0] = uint(scale * 2) + uint(odd); w[0] = tile[0] + gl_WorkGroupSize.x; }`)
	result := translate(t, module, msl.Options{})
	want := []msl.Constant{
		{ID: 1, Name: "count", Type: "int", Default: 3, Macro: "SPIRV_CROSS_CONSTANT_ID_1"},
		{ID: 2, Name: "scale", Type: "float", Default: 0x3fc00000},
		{ID: 5, Type: "uint", Default: 1},
	}
	if !reflect.DeepEqual(result.Constants, want) {
		t.Errorf("constants %+v, want %+v", result.Constants, want)
	}
	entry := result.EntryPoints[0]
	if size := [3]msl.Dimension{{Size: 1, Specialized: true, SpecID: 5}, {Size: 2}, {Size: 1}}; entry.Threadgroup != size || entry.ThreadgroupMemory != 24 {
		t.Errorf("threadgroup %+v with %d bytes, want %+v with 24", entry.Threadgroup, entry.ThreadgroupMemory, size)
	}
	mustCompile(t, result)

	fixed := translate(t, module, msl.Options{Spec: map[uint32]uint64{1: 10, 2: 0, 5: 8}})
	if entry := fixed.EntryPoints[0]; len(fixed.Constants) != 0 || entry.Threadgroup[0] != (msl.Dimension{Size: 8}) || entry.ThreadgroupMemory != 80 {
		t.Errorf("with every constant fixed: %+v, %+v", fixed.Constants, entry)
	}
}

const twoEntries = `OpCapability Shader
	OpMemoryModel Logical GLSL450
	OpEntryPoint GLCompute %kernel "main"
	OpEntryPoint Vertex %vertex "main" %position
	OpEntryPoint GLCompute %kernel "a \"b\" */ \\"
	OpExecutionMode %kernel LocalSize 1 1 1
	OpDecorate %position BuiltIn Position
	%void = OpTypeVoid
	%fn = OpTypeFunction %void
	%float = OpTypeFloat 32
	%vec4 = OpTypeVector %float 4
	%pointer = OpTypePointer Output %vec4
	%position = OpVariable %pointer Output
	%kernel = OpFunction %void None %fn
	%1 = OpLabel
	OpReturn
	OpFunctionEnd
	%vertex = OpFunction %void None %fn
	%2 = OpLabel
	OpReturn
	OpFunctionEnd`

func TestEntryPoints(t *testing.T) {
	module := spvtest.Parse(t, spvtest.Assemble(t, twoEntries))
	functions := func(options msl.Options) (names []string) {
		result := translate(t, module, options)
		mustCompile(t, result)
		for _, entry := range result.EntryPoints {
			names = append(names, entry.Function)
		}
		return names
	}
	if got, want := functions(msl.Options{}), []string{"main0", "main0_1", "a_b"}; !reflect.DeepEqual(got, want) {
		t.Errorf("all: %q, want %q", got, want)
	}
	renamed := msl.Options{Stage: msl.Vertex, Renames: []msl.Rename{{From: "main", To: "draw", Stage: msl.Vertex}}}
	if got := functions(renamed); !reflect.DeepEqual(got, []string{"draw"}) {
		t.Errorf("renamed: %q", got)
	}
	for message, options := range map[string]msl.Options{
		`it has "main" (comp)`:  {Entry: "mian"},
		"not a free identifier": {Renames: []msl.Rename{{From: "main", To: "kernel"}}},
		"to rename":             {Renames: []msl.Rename{{From: "other", To: "x"}}},
	} {
		_, err := msl.Translate(module, options)
		if _, ok := errors.AsType[*msl.OptionError](err); !ok || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want an OptionError with %q", err, message)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	module := glsl(t, "comp", `#extension GL_EXT_debug_printf : require
		#extension GL_GOOGLE_cpp_style_line_directive : require
		#line 7 "dir??/a b.comp"
		void main() { debugPrintfEXT("\"100%\" %s\n %v2f %d", vec2(1), 3); }`, "-g")
	result := translate(t, module, msl.Options{LineDirectives: true})
	wantText(t, result.Source, `#line 7 "dir\?\?/a b.comp"`, `log("\"100%%\" %%s\012 %v2hlf %d", float2(1.0f), 3)`)
	if !result.Logging {
		t.Error("the result does not say that it prints")
	}
	mustCompile(t, result)
}

func TestFeaturesThatOnlyCompile(t *testing.T) {
	const color = "layout(location = 0) out vec4 color;\n"
	for _, test := range []struct {
		name, stage, source string
		options             msl.Options
		want                []string
	}{
		{"ray query", "frag", "#extension GL_EXT_ray_query : require\n" + color + `layout(binding = 0) uniform accelerationStructureEXT scene;
			void main() { rayQueryEXT q; rayQueryInitializeEXT(q, scene, 4u, 255u, vec3(0), 0.5, vec3(1), 9.0); while (rayQueryProceedEXT(q)) {}
			color = vec4(rayQueryGetIntersectionBarycentricsEXT(q, true), rayQueryGetIntersectionTypeEXT(q, true), rayQueryGetIntersectionTEXT(q, true)); }`,
			msl.Options{}, []string{"ray(float3(0.0f), float3(1.0f), 0.5f, 9.0f)", "get_committed_triangle_barycentric_coord"}},
		{"interlock", "frag", "#extension GL_ARB_fragment_shader_interlock : require\nlayout(pixel_interlock_ordered) in;\n" + words +
			"void main() { beginInvocationInterlockARB(); w[0]++; endInvocationInterlockARB(); }",
			msl.Options{}, []string{"[[buffer(0), raster_order_group(0)]]"}},
		{"framebuffer fetch", "frag", color + "layout(input_attachment_index = 2, binding = 0) uniform subpassInput under; void main() { color = subpassLoad(under); }",
			msl.Options{FramebufferFetch: true}, []string{"float4 under [[color(2)]]"}},
		{"multiview", "vert", "#extension GL_EXT_multiview : require\nvoid main() { gl_Position = vec4(gl_ViewIndex, gl_InstanceIndex, 0, 1); }",
			msl.Options{Multiview: true}, []string{"[[render_target_array_index]]", "spv_view_mask [[buffer(24)]]", "/ spv_view_mask[1]"}},
		{"padded output", "frag", "layout(location = 0) out vec2 rg; void main() { rg = vec2(1); }",
			msl.Options{PadFragmentOutputs: true}, []string{"float4 rg [[color(0)]]", "out.rg.xy = rg"}},
		{"per-vertex input", "frag", "#extension GL_EXT_fragment_shader_barycentric : require\n" + color +
			"layout(location = 0) pervertexEXT in vec4 corners[3]; void main() { color = corners[2] * gl_BaryCoordEXT.z; }",
			msl.Options{}, []string{"metal::vertex_value<float4>", "barycentric_coord"}},
		{"coverage", "frag", "#extension GL_ARB_post_depth_coverage : require\nlayout(post_depth_coverage) in;\n" + color +
			"void main() { color = vec4(gl_SampleMaskIn[0]); }", msl.Options{}, []string{"[[early_fragment_tests]]", "post_depth_coverage"}},
		{"cull distance", "vert", "void main() { gl_CullDistance[0] = -2; gl_ClipDistance[1] = 3; }", msl.Options{},
			[]string{"[[clip_distance]] [3]", "out.gl_ClipDistance[2] = spv_cull(out.gl_CullDistance_0)"}},
		{"stencil", "frag", "#extension GL_ARB_shader_stencil_export : require\nvoid main() { gl_FragStencilRefARB = 3; }",
			msl.Options{}, []string{"[[stencil]]"}},
		{"wide atomic", "comp", "#extension GL_EXT_shader_atomic_int64 : require\n#extension GL_ARB_gpu_shader_int64 : require\n" +
			"layout(binding = 0) buffer B { uint64_t n; }; void main() { atomicMax(n, 5ul); }", msl.Options{}, []string{"atomic_max_explicit"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			result := translate(t, glsl(t, test.stage, test.source, "--target-env", "vulkan1.2"), test.options)
			wantText(t, result.Source, test.want...)
			mustCompile(t, result)
		})
	}
}

func TestSmallShadersVerify(t *testing.T) {
	const inOut = "layout(local_size_x = 32) in; layout(binding = 0) buffer B { int x[32], r[32]; };\n#define I gl_LocalInvocationIndex\n"
	for name, source := range map[string]string{
		"division that is selected away": inOut + "void main() { int d = int(I % 3) - 1; r[I] = mix(7, x[I] / d, d != 0); }",
		"load past a store to another variable": inOut +
			"int next(inout int n) { return n++; } void main() { int a = x[I], b = 1; r[I] = a + next(b) + b + next(a) * a; }",
		"subgroup operations in a switch": "#extension GL_KHR_shader_subgroup_arithmetic : require\n" + inOut +
			"void main() { int s = 1; switch (I % 5) { case 0: s = subgroupAdd(x[I]); break; default: s = 4; case 1: s += 2; break; case 3: return; } r[I] = s; }",
		"sparse read": "#extension GL_ARB_sparse_texture2 : require\n" + inOut + "layout(binding = 1) uniform isampler2D s;" +
			"void main() { ivec4 texel; int code = sparseTexelFetchARB(s, ivec2(I % 2), 0, texel); r[I] = texel.y + int(sparseTexelsResidentARB(code)); }",
		"float atomic in workgroup memory": "#extension GL_EXT_shader_atomic_float : require\n" + inOut +
			"shared float total; void main() { if (I == 0) total = 0; barrier(); atomicAdd(total, float(I)); barrier(); r[I] = int(total + 0.5); }",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			mustVerify(t, glsl(t, "comp", source), verify.Options{})
		})
	}
}

func TestTranslateIsRepeatableAcrossGoroutines(t *testing.T) {
	options := msl.Options{PreviousStageMatches: true}
	var modules []*spirv.Module
	var sources []string
	for _, path := range spvtest.Shaders(t) {
		modules = append(modules, spvtest.Load(t, path))
		sources = append(sources, translate(t, modules[len(modules)-1], options).Source)
	}
	var group sync.WaitGroup
	for start := range 8 {
		group.Go(func() {
			for i := range modules {
				i = (i + 5*start) % len(modules)
				if result, err := msl.Translate(modules[i], options); err != nil || result.Source != sources[i] {
					t.Errorf("shader %d translated differently: %v", i, err)
				}
			}
		})
	}
	group.Wait()
}
