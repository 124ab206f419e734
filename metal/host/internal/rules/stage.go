package rules

import (
	"strconv"
	"strings"

	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
	"github.com/spv2metal/spv2metal/msl"
)

// stageIn checks an assembled input (section 5.2.4).
func (s *signature) stageIn(v scan.Variable) {
	s.allow(v.Attributes, "stage_in function_constant", "[[stage_in]]")
	s.take(claim{key: "stage_in"}, v)
	switch {
	case s.inputs&(objectIn|meshIn) != 0:
		s.errorf(v.Pos, "[[stage_in]] is not allowed on %v", s.inputs)
	case s.inputs == patchIn && v.Type.Name == "patch_control_point":
		s.member(v, patchIn)
	case v.Type.Struct == nil || v.Type.Indirect() || v.Type.Dims != nil:
		s.errorf(v.Pos, "[[stage_in]] takes a struct by value, not %s", spelled(v.Type))
	default:
		s.members(v.Type.Struct, s.inputs)
	}
}

func (s *signature) members(owner *scan.Struct, where place) {
	for _, v := range owner.Members {
		if s.visit() {
			s.member(v, where)
		}
	}
}

// member checks one member of a struct that passes between stages.
func (s *signature) member(v scan.Variable, where place) {
	t := v.Type
	plain := !t.Indirect() && t.Dims == nil && !v.Bitfield
	if where == fragmentIn && (t.Name == "interpolant" || t.Name == "vertex_value") && plain {
		s.allow(v.Attributes, "user function_constant", "an "+t.Name)
		s.varying(v, where)
		return
	}
	scalar, _ := t.Numeric()
	switch {
	case where&(vertexIn|patchIn|kernelIn) == 0 && s.builtin(v, where):
	case where == patchIn && t.Name == "patch_control_point" && len(t.Args) == 1 && t.Args[0].Struct != nil:
		s.members(t.Args[0].Struct, where)
	case where&(patchIn|fragmentIn) != 0 && t.Struct != nil && plain:
		if where == fragmentIn {
			s.need(v.Pos, "a struct inside [[stage_in]]", everywhere(v23))
		}
		s.members(t.Struct, where)
	case !plain || !listed("char uchar short ushort int uint half float", scalar) || isPacked(t):
		s.errorf(v.Pos, "%s, of type %s, cannot be %v: it must be an integer or floating-point scalar or vector",
			v.Name, spelled(t), where)
	case where == fragmentOut:
		s.errorf(v.Pos, "%s needs [[color(n)]], as one of several outputs of a fragment function", v.Name)
	case where&(vertexIn|patchIn|kernelIn) != 0:
		s.vertexAttribute(v, where)
	default:
		s.allow(v.Attributes, "user shared function_constant "+interpolations, where.String())
		s.interpolation(v, scalar)
		s.varying(v, where)
	}
}

func isPacked(t scan.Type) bool { return strings.HasPrefix(t.Name, "packed_") }

func (s *signature) vertexAttribute(v scan.Variable, where place) {
	s.allow(v.Attributes, "attribute function_constant", "a [[stage_in]] member that is "+where.String())
	a, ok := v.Attributes.Find("attribute")
	if !ok {
		s.errorf(v.Pos, "%s needs [[attribute(n)]]", v.Name)
	} else if index, known := s.index(a, 30); known {
		s.take(claim{key: indexed(a.Name, index)}, v)
	}
}

func (s *signature) interpolation(v scan.Variable, scalar string) {
	count := 0
	for _, a := range v.Attributes {
		if !listed(interpolations, a.Name) {
			continue
		}
		if count++; count > 1 {
			s.errorf(a.Pos, "%s has more than one interpolation attribute", v.Name)
		}
		if a.Name != "flat" && scalar != "float" && scalar != "half" {
			s.errorf(a.Pos, "%s is an integer, so it can only be [[flat]]", v.Name)
		}
	}
}

// varying claims the name by which the next stage finds v (section 5.7).
func (s *signature) varying(v scan.Variable, where place) {
	name := v.Name
	if a, ok := v.Attributes.Find("user"); ok {
		if len(a.Args) != 1 {
			s.errorf(a.Pos, "[[user]] takes one name")
			return
		}
		name = a.Args[0]
	}
	s.take(claim{where != s.inputs, "user(" + name + ")"}, v)
}

// result checks the return type (sections 5.2.3.3, 5.2.3.5 and 5.11).
func (s *signature) result() {
	f, t := s.function, s.function.Return
	switch {
	case t.Name == "void" && !t.Pointer:
	case f.Stage.IsCompute():
		s.errorf(f.Pos, "a %s function must return void", f.Stage)
	case f.Stage == scan.Vertex:
		s.vertices(t, vertexOut, f.Pos)
	case !t.Indirect() && listed(color, t.Name):
	case t.Indirect() || t.Struct == nil:
		s.errorf(f.Pos, "a fragment function cannot return %s", t.Text)
	case len(t.Struct.Members) == 1 && t.Struct.Members[0].Attributes == nil && listed(color, t.Struct.Members[0].Type.Name):
	default:
		s.members(t.Struct, fragmentOut)
		s.fragmentOutputs()
	}
}

func (s *signature) vertices(t scan.Type, where place, pos scan.Pos) {
	switch {
	case t.Name == "float4" && !t.Indirect():
	case t.Struct == nil || t.Indirect():
		s.errorf(pos, "%v is float4 or a struct, not %s", where, t.Text)
	default:
		s.members(t.Struct, where)
		if _, ok := s.claims[claim{true, "position"}]; !ok {
			s.errorf(pos, "%s needs a member with [[position]]", t.Text)
		}
	}
}

func (s *signature) fragmentOutputs() {
	for _, name := range [...]string{"depth", "stencil"} {
		if v, ok := s.claims[claim{true, name}]; ok && s.function.Attributes.Has("early_fragment_tests") {
			s.errorf(v.Pos, "[[%s]] cannot be an output of a function with [[early_fragment_tests]]", name)
		}
	}
	for attachment := range int64(8) {
		key := indexed("color", attachment)
		out, written := s.claims[claim{true, key}]
		for _, other := range [...]claim{{false, key}, {true, key + ", index(1)"}} {
			if v, ok := s.claims[other]; ok && written && v.Type.Name != out.Type.Name {
				s.errorf(v.Pos, "%s and %s share [[%s]], so they must have the same type", out.Name, v.Name, key)
			}
		}
	}
}

// patch checks the attribute of a post-tessellation function (section 5.1.1.2).
func (s *signature) patch(a scan.Attribute) {
	if len(a.Args) == 0 || len(a.Args) > 2 || !listed("quad triangle", a.Args[0]) {
		s.errorf(a.Pos, "[[patch]] takes quad or triangle, and the number of control points")
		return
	}
	if len(a.Args) == 1 && s.platform == msl.MacOS {
		s.errorf(a.Pos, "[[patch]] needs the number of control points on macOS")
	}
	if points, err := strconv.Atoi(a.Args[len(a.Args)-1]); err == nil && (points < 0 || points > 32) {
		s.errorf(a.Pos, "a patch has 0 to 32 control points, not %d", points)
	}
	want := "float2"
	if a.Args[0] == "triangle" {
		want = "float3"
	}
	if v, ok := s.claims[claim{key: "position_in_patch"}]; ok && v.Type.Name != want {
		s.errorf(v.Pos, "[[position_in_patch]] must be %s for a %s patch", want, a.Args[0])
	}
}

// payload checks what an object function passes to a mesh function (tables 5.12 and 5.13).
func (s *signature) payload(v scan.Variable) {
	s.allow(v.Attributes, "payload function_constant", "[[payload]]")
	s.take(claim{key: "payload"}, v)
	switch {
	case s.inputs&(objectIn|meshIn) == 0:
		s.errorf(v.Pos, "[[payload]] is not allowed on %v", s.inputs)
	case !v.Type.Indirect() || v.Type.Space != "object_data":
		s.errorf(v.Pos, "[[payload]] must be a pointer or a reference to object_data")
	case s.inputs == meshIn && !v.Type.Const:
		s.errorf(v.Pos, "the [[payload]] of a mesh function must be const")
	}
}

// mesh checks the vertex and primitive types of a mesh (section 2.20.2).
func (s *signature) mesh(v scan.Variable) {
	if !s.take(claim{key: "mesh"}, v) || len(v.Type.Args) < 2 {
		return
	}
	vertex, primitive := v.Type.Args[0], v.Type.Args[1]
	s.vertices(vertex, meshVertex, v.Pos)
	if primitive.Struct != nil {
		s.members(primitive.Struct, meshPrimitive)
	} else if primitive.Name != "void" {
		s.errorf(v.Pos, "%v is void or a struct, not %s", meshPrimitive, primitive.Text)
	}
}
