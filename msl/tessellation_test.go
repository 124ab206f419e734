package msl_test

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
	"github.com/spv2metal/spv2metal/verify"
)

func littleEndian[T float32 | uint32 | uint16](values ...T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

// callOnHost runs a translation's first entry point, with the hidden buffers that its reflection asks for.
func callOnHost(t *testing.T, result *msl.Result, hidden map[msl.HiddenKind][]byte, call metal.StageCall) metal.Values {
	t.Helper()
	library, err := hosttest.OpenToRun(t).Compile(t.Context(), result.Source, verify.CompileOptions(result))
	if err != nil {
		t.Fatal(err)
	}
	defer library.Close()
	entry := &result.EntryPoints[0]
	pipeline, err := library.Specialize(t.Context(), entry.Function, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer pipeline.Close()
	call.Bindings.Buffers = map[uint32]*metal.Buffer{}
	for _, buffer := range entry.HiddenBuffers {
		call.Bindings.Buffers[uint32(buffer.Slot)] = &metal.Buffer{Data: hidden[buffer.Kind]}
	}
	caller, ok := pipeline.(metal.StageCaller)
	if !ok {
		t.Fatal("the device cannot call a graphics function")
	}
	returned, err := caller.Call(t.Context(), call)
	if err != nil {
		t.Fatal(err)
	}
	return returned.Outputs
}

// The draw of the chain test: two instances of two patches, which go from three control points to four.
const (
	chainInstances, chainPatches               = 2, 4
	chainPointsIn, chainPointsOut              = 3, 4
	chainVertices                              = chainPatches * chainPointsIn
	chainBaseVertex, chainBaseInstance         = 10, 7
	chainVerticesOfInstance, chainPatchesOfOne = chainVertices / chainInstances, chainPatches / chainInstances
)

// chain is the input of a draw. Its values have so few bits that all arithmetic on them is exact, even in halves.
type chain struct {
	modules           [3]*spirv.Module
	indices           []uint16
	positions, coords []float32 // for each vertex, and for one point of each patch
}

func tabulate(count int, value func(i int) int) (data []byte) {
	for i := range count {
		data = binary.LittleEndian.AppendUint32(data, uint32(value(i)))
	}
	return data
}

// onHost drives the three passes as docs/tessellation.md says, and never looks inside a buffer.
func (c *chain) onHost(t *testing.T, isQuad bool) metal.Values {
	vertex := translate(t, c.modules[0], msl.Options{VertexForTessellation: true, IndexBits: 16})
	control := translate(t, c.modules[1], msl.Options{PreviousStage: &vertex.EntryPoints[0]})
	evaluation := translate(t, c.modules[2], msl.Options{PreviousStage: &control.EntryPoints[0]})
	records := control.EntryPoints[0].Tessellation
	vertices := make([]byte, chainVertices*vertex.EntryPoints[0].Tessellation.Output.Stride)
	points, patches := make([]byte, chainPatches*chainPointsOut*records.Output.Stride), make([]byte, chainPatches*records.PatchOutput.Stride)
	domain, factors, coords := uint32(0), make([]byte, chainPatches*8), c.coords
	if isQuad {
		domain, factors, coords = 1, make([]byte, chainPatches*12), nil
		for point := range slices.Chunk(c.coords, 3) {
			coords = append(coords, point[:2]...)
		}
	}

	callOnHost(t, vertex, map[msl.HiddenKind][]byte{msl.HiddenIndices: littleEndian(c.indices...), msl.HiddenStageOutput: vertices}, metal.StageCall{
		Threadgroups: metal.Size2D(2, chainInstances), ThreadsPerThreadgroup: metal.Size1D(chainVerticesOfInstance / 2),
		Origin: [2]uint32{chainBaseVertex, chainBaseInstance}, Inputs: metal.Values{"attribute(0)": littleEndian(c.positions...)},
	})
	callOnHost(t, control, map[msl.HiddenKind][]byte{
		msl.HiddenIndirectParameters: littleEndian(chainPointsIn, chainPatchesOfOne, domain), msl.HiddenStageInput: vertices,
		msl.HiddenStageOutput: points, msl.HiddenPatchOutput: patches, msl.HiddenTessellationFactors: factors,
	}, metal.StageCall{Threadgroups: metal.Size1D(chainPatches), ThreadsPerThreadgroup: metal.Size1D(int(records.ControlPoints))})
	return callOnHost(t, evaluation, map[msl.HiddenKind][]byte{
		msl.HiddenIndirectParameters: littleEndian(records.ControlPoints, chainPatchesOfOne), msl.HiddenStageInput: points,
		msl.HiddenPatchInput: patches, msl.HiddenTessellationFactors: factors,
	}, metal.StageCall{Invocations: chainPatches, Inputs: metal.Values{
		"patch_id": tabulate(chainPatches, func(i int) int { return i }), "position_in_patch": littleEndian(coords...),
	}})
}

// interpretStage gives each of a patch's sharers all that the stage before made for that patch.
func interpretStage(t *testing.T, module *spirv.Module, before *interp.Result, sharers int, builtIns map[spirv.BuiltIn][]byte, inputs interp.Values) *interp.Result {
	program, err := interp.Prepare(module, interp.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, varying := range program.Inputs() {
		if data := builtIns[varying.Slot.BuiltIn]; varying.Slot.IsBuiltIn && data != nil {
			inputs[varying.Slot] = data
		} else if made := before.Outputs[varying.Slot]; made != nil {
			for patch := range slices.Chunk(made.Data, len(made.Data)/chainPatches) {
				whole := make([]byte, 4*varying.Count*max(varying.Elements, 1))
				copy(whole, patch)
				inputs[varying.Slot] = append(inputs[varying.Slot], slices.Repeat(whole, sharers)...)
			}
		}
	}
	result, err := program.Call(t.Context(), interp.Call{Invocations: chainPatches * sharers, Inputs: inputs})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func (c *chain) interpreted(t *testing.T) *interp.Result {
	same := func(count, value int) []byte { return tabulate(count, func(int) int { return value }) }
	vertices := interpretStage(t, c.modules[0], &interp.Result{}, chainPointsIn, map[spirv.BuiltIn][]byte{
		spirv.BuiltInVertexIndex:   tabulate(chainVertices, func(i int) int { return chainBaseVertex + int(c.indices[i%len(c.indices)]) }),
		spirv.BuiltInInstanceIndex: tabulate(chainVertices, func(i int) int { return chainBaseInstance + i/len(c.indices) }),
		spirv.BuiltInBaseVertex:    same(chainVertices, chainBaseVertex), spirv.BuiltInBaseInstance: same(chainVertices, chainBaseInstance),
	}, interp.Values{{}: littleEndian(c.positions...)})
	patches := interpretStage(t, c.modules[1], vertices, chainPointsOut, map[spirv.BuiltIn][]byte{
		spirv.BuiltInPrimitiveId:   tabulate(chainPatches*chainPointsOut, func(i int) int { return i / chainPointsOut % chainPatchesOfOne }),
		spirv.BuiltInPatchVertices: same(chainPatches*chainPointsOut, chainPointsIn),
	}, interp.Values{})
	return interpretStage(t, c.modules[2], patches, 1, map[spirv.BuiltIn][]byte{
		spirv.BuiltInPrimitiveId:   tabulate(chainPatches, func(i int) int { return i % chainPatchesOfOne }),
		spirv.BuiltInPatchVertices: same(chainPatches, chainPointsOut), spirv.BuiltInTessCoord: littleEndian(c.coords...),
	}, interp.Values{})
}

func TestTessellationChain(t *testing.T) {
	for name, test := range map[string]struct {
		coords  []float32
		outputs map[string]interp.Slot
	}{
		"patch_quad": {
			[]float32{0, 0, 0, 1, 0.5, 0, 0.25, 0.75, 0, 0.5, 1, 0},
			map[string]interp.Slot{"user(locn0)": {}, "user(locn1)": {Location: 1}, "user(locn2)": {Location: 2}},
		},
		"patch_triangle": {
			[]float32{1, 0, 0, 0, 0.5, 0.5, 0.25, 0.25, 0.5, 0, 0, 1},
			map[string]interp.Slot{"user(locn0)": {}, "user(locn1)": {Location: 1}, "clip_distance": interp.BuiltInSlot(spirv.BuiltInClipDistance)},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := chain{indices: []uint16{4, 0, 300, 2, 2, 65535}, coords: test.coords}
			for i, shader := range [...]string{"patch_points", "patch_levels", name} {
				c.modules[i] = spvtest.Load(t, spvtest.Path(t, shader+".spv"))
			}
			for i := range 3 * chainVertices {
				c.positions = append(c.positions, float32(i*i%23-9)/4)
			}
			got, want := c.onHost(t, name == "patch_quad"), c.interpreted(t)
			test.outputs["position"] = interp.BuiltInSlot(spirv.BuiltInPosition)
			for attribute, slot := range test.outputs {
				output := want.Outputs[slot]
				if 4*len(output.Scalars) != len(got[attribute]) {
					t.Fatalf("[[%s]] has %d bytes, want %d scalars", attribute, len(got[attribute]), len(output.Scalars))
				}
				for _, scalar := range output.Scalars {
					if bits := scalar.Read(got[attribute]); scalar.Open() || !scalar.Accepts(bits) {
						t.Errorf("byte %d of [[%s]] starts %v, want %+v", scalar.Offset, attribute, scalar.Decode(bits), scalar)
					}
				}
			}
		})
	}
}

func TestTinyLevelKeepsItsPatch(t *testing.T) {
	control := translate(t, glsl(t, "tesc", `layout(vertices = 1) out;
		void main() { gl_TessLevelOuter = float[](1e-20, 0, -1e-20, 3); }`), msl.Options{Domain: msl.Quad})
	factors := make([]byte, 12)
	callOnHost(t, control, map[msl.HiddenKind][]byte{msl.HiddenIndirectParameters: littleEndian[uint32](1, 1), msl.HiddenTessellationFactors: factors},
		metal.StageCall{Threadgroups: metal.Size1D(1), ThreadsPerThreadgroup: metal.Size1D(1)})
	if want := littleEndian[uint16](0x0400, 0, 1<<15, 0x4200, 0, 0); !slices.Equal(factors, want) {
		t.Errorf("the factors are % x, want % x", factors, want)
	}
}

// onePipeline has a vertex shader that writes more than the control shader declares. The evaluation shader reads only
// the last of the control shader's outputs, and has all the execution modes but one.
func onePipeline(t *testing.T, evaluationOutput string) *spirv.Module {
	return spvtest.Parse(t, spvtest.Assemble(t, `
		OpCapability Tessellation
		OpMemoryModel Logical GLSL450
		OpEntryPoint Vertex %vertex "vertex_pass" %extra %value
		OpEntryPoint TessellationControl %control "control_pass" %values %first %second
		OpEntryPoint TessellationEvaluation %evaluation "evaluation_pass" %seconds `+evaluationOutput+`
		OpExecutionMode %control VertexOrderCw
		OpExecutionMode %evaluation Triangles
		OpExecutionMode %evaluation OutputVertices 1
		OpDecorate %extra Location 0
		OpDecorate %value Location 1
		OpDecorate %values Location 1
		OpDecorate %first Location 0
		OpDecorate %second Location 1
		OpDecorate %seconds Location 1
		OpDecorate %result Location 0
		%void = OpTypeVoid
		%function = OpTypeFunction %void
		%float = OpTypeFloat 32
		%uint = OpTypeInt 32 0
		%one = OpConstant %uint 1
		%half = OpConstant %float 0.5
		%array = OpTypeArray %float %one
		%out = OpTypePointer Output %float
		%outs = OpTypePointer Output %array
		%ins = OpTypePointer Input %array
		%extra = OpVariable %out Output
		%value = OpVariable %out Output
		%result = OpVariable %out Output
		%first = OpVariable %outs Output
		%second = OpVariable %outs Output
		%values = OpVariable %ins Input
		%seconds = OpVariable %ins Input
		%vertex = OpFunction %void None %function
		%v = OpLabel
		OpStore %value %half
		OpReturn
		OpFunctionEnd
		%control = OpFunction %void None %function
		%c = OpLabel
		%passed = OpLoad %array %values
		OpStore %second %passed
		OpReturn
		OpFunctionEnd
		%evaluation = OpFunction %void None %function
		%e = OpLabel
		%points = OpLoad %array %seconds
		%point = OpCompositeExtract %float %points 0
		OpStore `+evaluationOutput+` %point
		OpReturn
		OpFunctionEnd`))
}

func TestStagesOfOneModuleAgree(t *testing.T) {
	module := onePipeline(t, "%result")
	together := translate(t, module, msl.Options{VertexForTessellation: true})
	mustCompile(t, together)
	for i, stage := range [...]msl.Stage{msl.TessellationControl, msl.TessellationEvaluation} {
		alone := translate(t, module, msl.Options{Stage: stage})
		for _, got := range [...]msl.Tessellation{together.EntryPoints[i+1].Tessellation, alone.EntryPoints[0].Tessellation} {
			made := together.EntryPoints[i].Tessellation.Output
			if got.Input.Stride != 8 || !slices.Equal(got.Input.Members, made.Members) {
				t.Errorf("%s reads %+v, and the stage before writes %+v", stage, got.Input, made)
			}
			if got.Domain != msl.Triangle || got.Winding != "clockwise" || got.ControlPoints != 1 {
				t.Errorf("%s lacks a mode of the other stage: %+v", stage, got)
			}
		}
	}
}

func TestEntryPointsCannotShareARecordVariable(t *testing.T) {
	wantText(t, refusal(t, onePipeline(t, "%value"), msl.Options{VertexForTessellation: true}).Reason, "translate one at a time")
}

func TestRecordTypes(t *testing.T) {
	t.Parallel()
	mustVerify(t, glsl(t, "tesc", `#extension GL_EXT_shader_explicit_arithmetic_types : require
		layout(vertices = 3) out;
		layout(location = 0, component = 0) in float first[];
		layout(location = 0, component = 1) in vec3 rest[];
		layout(location = 1) in f16vec3 narrow[];
		layout(location = 2) in i64vec3 wide[];
		layout(location = 0, component = 2) out vec2 high[];
		layout(location = 0, component = 0) out float low[];
		layout(location = 1) out i64vec3 doubled[];
		layout(location = 4) patch out Whole { vec3 a; float b; mat3 c; } whole;
		layout(location = 10) patch out Halves { vec3 a; int b[2]; } halves[2];
		out Shuffled { layout(location = 21) float a; layout(location = 20) f16vec3 b; } shuffled[];
		void main() {
			int i = gl_InvocationID;
			low[gl_InvocationID] = first[i];
			high[gl_InvocationID] = rest[i].yz;
			doubled[gl_InvocationID] = wide[i] * 2;
			shuffled[gl_InvocationID].a = i;
			shuffled[gl_InvocationID].b = narrow[2 - i];
			gl_out[gl_InvocationID].gl_ClipDistance[2] = gl_in[i].gl_ClipDistance[1];
			gl_TessLevelOuter[i] = gl_in[i].gl_PointSize;
			if (i == 2) { whole.b = 3; return; }
			halves[i].a = rest[0];
			halves[i].b[1] = i;
			whole.c[i] = rest[i];
		}`), verify.Options{})
}

func TestConstantSizesStageVariable(t *testing.T) {
	t.Parallel()
	module := glsl(t, "vert", `layout(constant_id = 0) const int count = 2;
		layout(location = 0) out float values[count + 1];
		void main() { for (int i = 0; i <= count; i++) values[i] = i + gl_VertexIndex; }`)
	fixed := map[uint32]uint64{0: 3}
	wantText(t, refusal(t, module, msl.Options{VertexForTessellation: true}).Reason, "must be fixed")
	mustVerify(t, module, verify.Options{Translation: msl.Options{VertexForTessellation: true, Spec: fixed}})

	// A vertex function has a member for each element at the default, so another value must not compile.
	open := translate(t, module, msl.Options{})
	mustCompile(t, open)
	_, err := verify.Build(t.Context(), hosttest.Open(t), open, &open.EntryPoints[0], fixed)
	if err == nil {
		t.Fatal("a macro resized the output")
	}
	wantText(t, err.Error(), "must be fixed when translating")
}
