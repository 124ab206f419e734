package interp_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

const header = `#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
`

// prepare compiles GLSL that follows the header.
func prepare(tb testing.TB, stage, source string, options interp.Options) *interp.Program {
	tb.Helper()
	module := spvtest.Parse(tb, spvtest.Compile(tb, stage, header+source, "--target-env", "vulkan1.2"))
	program, err := interp.Prepare(module, options)
	if err != nil {
		tb.Fatal(err)
	}
	return program
}

func bytesOf[T uint16 | uint32 | uint64 | float32](values ...T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

func zeros(words int) *interp.Buffer { return &interp.Buffer{Data: make([]byte, 4*words)} }

// bound puts buffers at the first bindings of set 0.
func bound(buffers ...*interp.Buffer) interp.Resources {
	resources := interp.Resources{Buffers: map[interp.Binding]*interp.Buffer{}}
	for i, buffer := range buffers {
		resources.Buffers[interp.Binding{Binding: uint32(i)}] = buffer
	}
	return resources
}

func dispatch(tb testing.TB, program *interp.Program, groups uint32, resources interp.Resources) *interp.Result {
	tb.Helper()
	result, err := program.Dispatch(tb.Context(), interp.Dispatch{Groups: [3]uint32{groups, 1, 1}, Resources: resources})
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// want is what a scalar should be.
type want struct {
	value float64
	// most is the largest tolerance that is acceptable. Above 0, the scalar must not claim to be exact.
	most float64
}

var isOpen = want{most: math.Inf(1)}

func is(value float64) want         { return want{value, 0} }
func near(value, most float64) want { return want{value, most} }

func all(values ...float64) (wants []want) {
	for _, value := range values {
		wants = append(wants, is(value))
	}
	return wants
}

func (w want) check(tb testing.TB, name string, got interp.Scalar) {
	tb.Helper()
	ok := got.Open()
	if w != isOpen {
		ok = got.Tolerance <= w.most && (got.Tolerance == 0) == (w.most == 0) && math.Abs(got.Value()-w.value) <= got.Tolerance
		ok = ok || got.Tolerance == 0 && got.Value() == w.value && math.IsInf(w.value, 0)
	}
	if !ok {
		tb.Errorf("%s = %v ± %v, want %v ± at most %v", name, got.Value(), got.Tolerance, w.value, w.most)
	}
}

func checkWrites(tb testing.TB, writes *interp.Writes, wants ...want) {
	tb.Helper()
	if writes == nil || len(writes.Scalars) != len(wants) {
		tb.Fatalf("wrote %+v, want %d scalars", writes, len(wants))
	}
	for i, w := range wants {
		w.check(tb, fmt.Sprintf("offset %d", writes.Scalars[i].Offset), writes.Scalars[i])
	}
}

type expression struct {
	text string
	want want
}

// evaluation is one kernel that stores many expressions.
type evaluation struct {
	declarations, statements string
	typ                      string // of the expressions
	lane                     int    // the invocation whose values are kept
	options                  interp.Options
	resources                interp.Resources
}

// check runs the kernel. Its F, I and U pass a literal through a function, so that glslang cannot fold it.
func (e evaluation) check(t *testing.T, expressions []expression) {
	t.Helper()
	var source strings.Builder
	fmt.Fprintf(&source, `%s
		layout(binding = 0, scalar) buffer Out { %s results[]; };
		float F(float x) { return x; }
		int I(int x) { return x; }
		uint U(uint x) { return x; }
		void main() { uint lane = gl_LocalInvocationIndex; %[2]s value; %s`, e.declarations, e.typ, e.statements)
	for i, x := range expressions {
		fmt.Fprintf(&source, "\nvalue = %s(%s); if (lane == %d) results[%d] = value;", e.typ, x.text, e.lane, i)
	}
	out, resources := zeros(2*len(expressions)), e.resources
	resources.Buffers = bound(out).Buffers
	result := dispatch(t, prepare(t, "comp", source.String()+"}", e.options), 1, resources)
	scalars := result.Buffers[out].Scalars
	if len(scalars) != len(expressions) {
		t.Fatalf("%d scalars written, want %d", len(scalars), len(expressions))
	}
	for i, x := range expressions {
		x.want.check(t, x.text, scalars[i])
	}
}
