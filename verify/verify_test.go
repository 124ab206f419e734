package verify_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

func compile(t *testing.T, stage, source string) *spirv.Module {
	t.Helper()
	return spvtest.Parse(t, spvtest.Compile(t, stage, "#version 460\n"+source, "--target-env", "vulkan1.2"))
}

func verdict(t *testing.T, module *spirv.Module, options verify.Options, want verify.Verdict) verify.Report {
	t.Helper()
	reports, err := verify.Shader(t.Context(), hosttest.OpenToRun(t), module, options)
	if err != nil {
		t.Fatal(err)
	}
	if len(reports) != 1 || reports[0].Verdict != want {
		t.Fatalf("got %s, want %s", &reports[0], want)
	}
	return reports[0]
}

// edited returns options that run the translation with one piece of text replaced.
func edited(t *testing.T, module *spirv.Module, options msl.Options, old, replacement string) verify.Options {
	t.Helper()
	result, err := msl.Translate(module, options)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(result.Source, old) {
		t.Fatalf("no %q in\n%s", old, result.Source)
	}
	return verify.Options{Translation: options, Source: strings.Replace(result.Source, old, replacement, 1)}
}

const particles = `
layout(local_size_x = 32) in;
struct Particle { vec4 pos; vec4 vel; };
layout(binding = 0) buffer Particles { Particle particles[]; };
layout(push_constant) uniform Step { uint count; float gravity; };
void main() {
	uint i = gl_GlobalInvocationID.x;
	if (i < count)
		particles[i].vel.y += i == 17 ? gravity * 0.375 : gravity;
}`

func TestMismatchNamesTheMember(t *testing.T) {
	module := compile(t, "comp", particles)
	report := verdict(t, module, edited(t, module, msl.Options{}, "0.375", "0.376"), verify.Mismatch)
	d := report.Difference
	if d.Path != "particles[17].vel.y" || d.Place != "buffer 0:0, byte 564" || d.Reference == d.Device || d.Stray || d.Others != 0 {
		t.Errorf("got %#v", d)
	}
}

func TestStrayWrite(t *testing.T) {
	module := compile(t, "comp", `
layout(binding = 0) buffer Data { uint value; uint neighbor; } data;
void main() { data.value = 12345u; }`)
	report := verdict(t, module, edited(t, module, msl.Options{}, "12345u;", "12345u; data.neighbor = 7u;"), verify.Mismatch)
	if d := report.Difference; d.Path != "data.neighbor" || d.Device != "7" || !d.Stray {
		t.Errorf("got %#v", d)
	}
}

func TestFaultIsAMismatch(t *testing.T) {
	module := compile(t, "comp", `
layout(binding = 0) buffer Data { int value; } data;
void main() { data.value = 12345; }`)
	report := verdict(t, module, edited(t, module, msl.Options{}, "12345", "12345 / (data.value - data.value)"), verify.Mismatch)
	if report.Difference.Fault == "" {
		t.Errorf("got %#v", report.Difference)
	}
}

func TestVerdictsShortOfAPass(t *testing.T) {
	for _, test := range []struct {
		name, body string
		want       verify.Verdict
		reason     string
	}{
		{"no write", "", verify.Undecided, "wrote nothing"},
		{"race", "data[0] = gl_LocalInvocationIndex;", verify.Undecided, "data race"},
		{"endless", "for (uint i = 0; i != 1; i += 2) data[gl_LocalInvocationIndex] = i;", verify.Undecided, "endless"},
		{"out of bounds", "data[~gl_LocalInvocationIndex] = 1;", verify.Undecided, "OpStore"},
		{"half open", "uint unset; uint i = 2 * gl_LocalInvocationIndex; data[i] = i; data[i + 1] = unset;", verify.WeakPass, "open"},
		{"dead code", "uint i = gl_LocalInvocationIndex; data[i] = i; if (i > 9) { if (i > 20) data[0] = 1; else data[1] = 2; }", verify.WeakPass, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			module := compile(t, "comp", "layout(local_size_x = 4) in; layout(binding = 0) buffer Data { uint data[]; }; void main() {"+test.body+"}")
			if report := verdict(t, module, verify.Options{}, test.want); !strings.Contains(report.Reason, test.reason) {
				t.Errorf("the reason is %q, want %q in it", report.Reason, test.reason)
			}
		})
	}
}

func TestInputsThatCannotBeBoundAreUndecided(t *testing.T) {
	verdict(t, compile(t, "comp", `
layout(binding = 0, r32f) uniform image2D picture;
layout(binding = 0, r32f) uniform imageBuffer row;
void main() { imageStore(picture, ivec2(1), imageLoad(row, 0)); }`), verify.Options{}, verify.Undecided)
}

func TestConstantAtTheWrongIndex(t *testing.T) {
	module := compile(t, "comp", `
layout(constant_id = 3) const float GAIN = 4;
layout(binding = 0) buffer Data { float value; };
void main() { value *= GAIN; }`)
	verdict(t, module, edited(t, module, msl.Options{}, "function_constant(3)", "function_constant(4)"), verify.Mismatch)
}

func TestGivenInputsAreKept(t *testing.T) {
	key := binary.LittleEndian.AppendUint32(nil, 18275)
	module := compile(t, "comp", fmt.Sprintf(`
layout(binding = 0) buffer In { uint key; };
layout(binding = 1) buffer Out { uint value; };
void main() { value += key * key == %du ? 77u : 1u; key = 0; }`, 18275*18275))
	options := edited(t, module, msl.Options{}, "77u", "78u")
	options.Resources.Buffers = map[interp.Binding]*interp.Buffer{{}: {Data: slices.Clone(key)}}
	verdict(t, module, options, verify.Mismatch)
	if got := options.Resources.Buffers[interp.Binding{}].Data; !slices.Equal(got, key) {
		t.Errorf("the caller's buffer changed to %v", got)
	}
}

func TestAppendOrderIsOpen(t *testing.T) {
	module := compile(t, "comp", `
layout(local_size_x = 8) in;
layout(binding = 0) buffer Count { uint count; };
layout(binding = 1) buffer List { uint list[]; };
void main() { list[atomicAdd(count, 1)] = gl_GlobalInvocationID.x + 4321u; }`)
	verdict(t, module, verify.Options{}, verify.Pass)
	verdict(t, module, edited(t, module, msl.Options{}, "4321u", "5321u"), verify.Mismatch)
}

const descriptors = `
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int LENGTH = 2;
layout(constant_id = 2) const float SCALE = 1;
layout(set = 0, binding = 0) buffer Out { vec4 result[]; };
layout(set = 0, binding = 1) uniform sampler2D pictures[2];
layout(set = 1, binding = 0) readonly buffer In { float values[]; } sources[3];
void main() {
	uint i = gl_GlobalInvocationID.x;
	float local[LENGTH];
	for (int j = 0; j < LENGTH; j++)
		local[j] = sources[j % 3].values[i] + sources[j % 3].values.length();
	result[i] = textureLod(pictures[1], vec2(i, 3) / 8, 0) + local[LENGTH - 1] * SCALE;
}`

func TestBindingByReflection(t *testing.T) {
	module := compile(t, "comp", descriptors)
	spec := map[uint32]uint64{0: 4, 1: 3, 2: 0x40400000}
	t.Run("slots", func(t *testing.T) {
		options := edited(t, module, msl.Options{}, "kernel", "kernel")
		options.Translation.Spec = spec // set as the source runs, since it was translated without them
		verdict(t, module, options, verify.Pass)
	})
	t.Run("argument buffers", func(t *testing.T) {
		options := msl.Options{Spec: spec, ArgumentBuffers: msl.ArgumentBuffersTier2, DynamicOffsets: []msl.Binding{{}}}
		verdict(t, module, verify.Options{Translation: options}, verify.Pass)
	})
}

func TestBufferAddresses(t *testing.T) {
	module := compile(t, "comp", `
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 8) in;
layout(buffer_reference) buffer Floats { float values[]; };
layout(buffer_reference) buffer Table { Floats source; float scale; };
layout(buffer_reference) buffer Output { vec2 values[]; };
layout(push_constant) uniform Push { Table table; uint64_t destination; };
void main() {
	uint i = gl_GlobalInvocationID.x;
	Output(destination).values[i] = vec2(table.source.values[i] * table.scale, 0.625);
}`)
	verdict(t, module, verify.Options{}, verify.Pass)
	verdict(t, module, edited(t, module, msl.Options{}, "0.625", "0.5"), verify.Mismatch)
}

func TestBoundsChecksMeetWildIndices(t *testing.T) {
	module := compile(t, "comp", `
layout(local_size_x = 16) in;
layout(binding = 0) readonly buffer Indices { uint indices[]; };
layout(binding = 1) readonly buffer Table { float table[]; };
layout(binding = 2) buffer Out { float result[]; };
void main() { result[gl_GlobalInvocationID.x] = table[indices[gl_GlobalInvocationID.x]]; }`)
	verdict(t, module, verify.Options{Translation: msl.Options{BoundsChecks: true}}, verify.Pass)
	unchecked := edited(t, module, msl.Options{}, "kernel", "kernel")
	unchecked.Translation.BoundsChecks = true
	verdict(t, module, unchecked, verify.Mismatch)
}

const vertexShader = `
layout(location = 0) in vec3 position;
layout(location = 2) in mat2 twist;
layout(location = 1) out vec2 uv;
layout(binding = 0) uniform Camera { mat4 matrices[3]; };
void main() {
	gl_Position = matrices[gl_InstanceIndex] * vec4(position, 1);
	uv = twist * position.xy + vec2(gl_VertexIndex, 0.625);
}`

func TestVertexShader(t *testing.T) {
	module, adjusted := compile(t, "vert", vertexShader), msl.Options{FlipVertexY: true, FixupClipSpace: true}
	verdict(t, module, verify.Options{Translation: adjusted}, verify.Pass)
	if d := verdict(t, module, edited(t, module, msl.Options{}, "0.625", "0.5"), verify.Mismatch).Difference; d.Path != "uv.y" {
		t.Errorf("got %#v", d)
	}
	unflipped := edited(t, module, msl.Options{}, "vertex ", "vertex ")
	unflipped.Translation.FlipVertexY = true
	if d := verdict(t, module, unflipped, verify.Mismatch).Difference; d.Path != "Position.y" {
		t.Errorf("got %#v", d)
	}
}

func TestFragmentShader(t *testing.T) {
	module := compile(t, "frag", `
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int layer;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2DArray picture;
layout(binding = 1) uniform sampler2DShadow shadow;
void main() {
	color = texture(picture, vec3(uv, layer)) * texture(shadow, vec3(uv.yx, 0.4)) + dFdx(uv.x);
	gl_FragDepth = gl_FrontFacing ? gl_FragCoord.z : 0;
	if (uv.x > 0.625) discard;
}`)
	verdict(t, module, verify.Options{}, verify.Pass)
	if d := verdict(t, module, edited(t, module, msl.Options{}, "0.625", "0.75"), verify.Mismatch).Difference; d.Device != "kept" {
		t.Errorf("got %#v", d)
	}
}

func TestWhatADeviceMayDoOtherwise(t *testing.T) {
	for _, test := range []struct{ name, stage, source string }{
		{"stored address", "comp", `
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference) buffer Node { uint64_t self; vec4 values[4]; };
layout(push_constant) uniform Push { uint64_t address; };
void main() { Node(address).self = address; for (int i = 0; i < 4; i++) Node(address).values[i] *= 2; }`},
		{"atomic outside an image", "comp", `
layout(local_size_x = 8) in;
layout(binding = 0, r32ui) uniform uimage2D counts;
void main() { imageAtomicAdd(counts, ivec2(gl_GlobalInvocationID.x - 1, 0), 3u); }`},
		{"matrix inverse", "comp", `
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { mat4 matrices[]; };
void main() { matrices[gl_GlobalInvocationID.x] = inverse(matrices[gl_GlobalInvocationID.x]); }`},
		{"one store for all fragments", "frag", `
layout(location = 0) in vec4 value;
layout(binding = 0) buffer Data { vec4 last; };
void main() { last = value; }`},
		{"two views of one image", "frag", `
layout(location = 0) in vec3 at;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D flats[2];
layout(binding = 0) uniform samplerCube cubes[2];
void main() { color = texture(flats[0], at.xy) + texture(cubes[1], at); }`},
		{"depth after early tests", "frag", `
layout(early_fragment_tests) in;
layout(location = 0) out float color;
void main() { color = gl_FragDepth = gl_FragCoord.z; }`},
		{"level of detail and sample", "frag", `
layout(location = 0) in vec2 uv;
layout(location = 1) sample in vec2 shaded;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D picture;
void main() { color = vec4(textureQueryLod(picture, uv), shaded + interpolateAtCentroid(shaded)); }`},
	} {
		t.Run(test.name, func(t *testing.T) { verdict(t, compile(t, test.stage, test.source), verify.Options{}, verify.Pass) })
	}
}

// rasterizing is a device that, like Apple's, cannot call a graphics function.
type rasterizing struct{ metal.Device }

type rasterizingLibrary struct{ metal.Library }

func (d rasterizing) Info() metal.Info {
	info := d.Device.Info()
	info.Name = "a GPU"
	return info
}

func (d rasterizing) Compile(ctx context.Context, source string, options metal.CompileOptions) (metal.Library, error) {
	library, err := d.Device.Compile(ctx, source, options)
	return rasterizingLibrary{library}, err
}

func (l rasterizingLibrary) Specialize(ctx context.Context, function string, constants []metal.Constant) (metal.Pipeline, error) {
	pipeline, err := l.Library.Specialize(ctx, function, constants)
	return struct{ metal.Pipeline }{pipeline}, err
}

func TestStagesRunElsewhere(t *testing.T) {
	module, cpu := compile(t, "vert", vertexShader), hosttest.OpenToRun(t)
	reports, err := verify.Shader(t.Context(), rasterizing{cpu}, module, verify.Options{StageDevice: cpu})
	if err != nil || reports[0].Verdict != verify.Pass || reports[0].Device != cpu.Info().Name || reports[0].CompiledOn != "a GPU" {
		t.Errorf("with a second device: got %+v, %v", reports, err)
	}
	reports, err = verify.Shader(t.Context(), rasterizing{cpu}, module, verify.Options{})
	if err != nil || reports[0].Verdict != verify.Undecided {
		t.Errorf("without one: got %+v, %v", reports, err)
	}
}

func TestErrors(t *testing.T) {
	module := compile(t, "comp", particles)
	_, err := verify.Shader(t.Context(), hosttest.OpenToRun(t), module, edited(t, module, msl.Options{}, "0.375f", "nonsense"))
	if _, ok := errors.AsType[*metal.CompileError](err); !ok {
		t.Errorf("a broken source gives %v", err)
	}
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := verify.Shader(canceled, hosttest.OpenToRun(t), module, verify.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a canceled context gives %v", err)
	}
	tooWide := verify.Options{Translation: msl.Options{Spec: map[uint32]uint64{0: 2048}}}
	if _, err := verify.Shader(t.Context(), hosttest.OpenToRun(t), compile(t, "comp", descriptors), tooWide); err == nil || !strings.Contains(err.Error(), "does not fit") {
		t.Errorf("2,048 threads give %v", err)
	}
}

func TestClaimedOptions(t *testing.T) {
	for source, want := range map[string]metal.CompileOptions{
		"// Title\r\n// Needs MSL 2.1 on macOS\r\n":   {Version: msl.Version21},
		"\n// Needs MSL 3.0 on iOS\nkernel void f();": {Version: msl.Version30, Platform: msl.IOS},
		"kernel void f();\n// Needs MSL 2.1 on iOS\n": {},
	} {
		if got, err := verify.ClaimedOptions(source); err != nil || got.Version != want.Version || got.Platform != want.Platform {
			t.Errorf("%q gives %+v, %v", source, got, err)
		}
	}
	if _, err := verify.ClaimedOptions("// Needs MSL 2.9 on macOS"); err == nil {
		t.Error("MSL 2.9 is accepted")
	}
}
