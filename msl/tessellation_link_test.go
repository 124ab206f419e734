package msl_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

func wantRejection(t *testing.T, module *spirv.Module, options msl.Options, parts ...string) {
	t.Helper()
	_, err := msl.Translate(module, options)
	if _, ok := errors.AsType[*msl.OptionError](err); !ok {
		t.Fatalf("got %v, want an OptionError with %q", err, parts)
	}
	wantText(t, err.Error(), parts...)
}

func TestRecordNeedsItsWriter(t *testing.T) {
	const control, evaluation = "layout(vertices = 1) out;\n", "layout(quads) in;\n"
	for _, test := range []struct{ stage, source, want string }{
		{"tesc", control + "layout(location = 2, component = 1) in float level[]; void main() { gl_TessLevelInner[0] = level[0]; }",
			`input "level" (location 2, component 1) depends on the vert shader`},
		{"tesc", control + "void main() { gl_TessLevelInner[0] = gl_in[0].gl_Position.x; }", "input Position"},
		{"tese", evaluation + "layout(location = 0) in Point { vec4 a, b; } points[]; void main() { gl_Position = points[0].b; }", `"points"`},
		{"tese", evaluation + "layout(location = 3) patch in vec4 center; void main() { gl_Position = center; }",
			`input "center" (location 3) depends on the tesc shader`},
	} {
		module := glsl(t, test.stage, test.source)
		wantRejection(t, module, msl.Options{}, test.want, "--previous-stage", "PreviousStage")
		translate(t, module, msl.Options{PreviousStageMatches: true})
	}

	// Levels and unread inputs need no layout.
	translate(t, glsl(t, "tese", evaluation+`layout(location = 0) in vec4 unread[];
		void main() { gl_Position = vec4(gl_TessCoord, gl_TessLevelOuter[0]); }`), msl.Options{})
}

func TestAssertedRecordEqualsTheWriters(t *testing.T) {
	vertex := translate(t, glsl(t, "vert", `layout(location = 1) out vec2 uv;
		void main() { uv = vec2(1); gl_Position = vec4(2); }`), msl.Options{VertexForTessellation: true})
	control := translate(t, glsl(t, "tesc", `layout(vertices = 1) out; layout(location = 1) in vec2 uv[];
		void main() { gl_TessLevelInner[0] = uv[0].x + gl_in[0].gl_Position.x; }`), msl.Options{PreviousStageMatches: true})
	written, read := vertex.EntryPoints[0].Tessellation.Output, control.EntryPoints[0].Tessellation.Input
	if read.Stride != 32 || !reflect.DeepEqual(read, written) {
		t.Errorf("the control shader reads %+v, and the vertex shader writes %+v", read, written)
	}
}

func TestPreviousStageMustFit(t *testing.T) {
	load := func(name string) *spirv.Module { return spvtest.Load(t, spvtest.Path(t, name+".spv")) }
	vertex := translate(t, glsl(t, "vert", "void main() { gl_Position = vec4(1); }"), msl.Options{VertexForTessellation: true})
	afterVertex := msl.Options{PreviousStage: &vertex.EntryPoints[0]}
	wantRejection(t, load("patch_levels"), afterVertex, "writes nothing of the size of", "(location 0)")
	wantRejection(t, load("patch_quad"), afterVertex, "is tesc, not vert")

	// The factors of a triangle and of a quad have different strides.
	control := translate(t, load("patch_levels"), msl.Options{PreviousStageMatches: true, Domain: msl.Triangle})
	afterControl := msl.Options{PreviousStage: &control.EntryPoints[0]}
	translate(t, load("patch_triangle"), afterControl)
	wantRejection(t, load("patch_quad"), afterControl, "the levels of a triangle")
}
