package rules

import (
	"strconv"
	"strings"

	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
)

// maxValues bounds the parameters and members that one file's entry functions may have, with structs flattened.
const maxValues = 1 << 16

// signature gathers what the parameters and results of one entry function claim.
type signature struct {
	*checker
	function *scan.Function
	inputs   place
	claims   map[claim]scan.Variable
	builtins []scan.Variable // the inputs, each with only its built-in attribute
	unplaced []resource
}

// claim is something that only one value may have, such as buffer(0) or the output position.
type claim struct {
	output bool
	key    string
}

func (c *checker) entry(f *scan.Function) {
	s := &signature{checker: c, function: f, claims: map[claim]scan.Variable{}}
	allowed := string(f.Stage) + " host_name user_annotation "
	const threadgroupSize = "max_total_threads_per_threadgroup required_threads_per_threadgroup "
	switch f.Stage {
	case scan.Vertex:
		s.inputs, allowed = vertexIn, allowed+"patch"
	case scan.Fragment:
		s.inputs, allowed = fragmentIn, allowed+"early_fragment_tests"
	case scan.Kernel:
		s.inputs, allowed = kernelIn, allowed+threadgroupSize
	case scan.Object:
		s.inputs, allowed = objectIn, allowed+threadgroupSize+"max_total_threadgroups_per_mesh_grid"
	case scan.Mesh:
		s.inputs, allowed = meshIn, allowed+threadgroupSize
	}
	c.allow(f.Attributes, allowed, "a "+string(f.Stage)+" function")
	if a, ok := f.Attributes.Find("max_total_threads_per_threadgroup"); ok {
		c.index(a, 1<<32-1)
	}
	patch, tessellated := f.Attributes.Find("patch")
	if tessellated && f.Stage == scan.Vertex {
		s.inputs = patchIn
	}
	for i := range f.Params {
		s.parameter(&f.Params[i])
	}
	s.assignSlots()
	s.agree()
	s.result()
	if s.inputs == patchIn {
		s.patch(patch)
	}
}

// visit counts one value, and reports whether there is room to check it.
func (s *signature) visit() bool {
	if s.visited++; s.visited == maxValues {
		s.errorf(s.function.Pos, "the entry functions have more than %d parameters and members", maxValues)
	}
	return s.visited < maxValues
}

// take records a claim of v. Values that a function constant can remove may share one (section 5.2.1).
func (s *signature) take(what claim, v scan.Variable) bool {
	other, taken := s.claims[what]
	if taken && (!other.Attributes.Has("function_constant") && !v.Attributes.Has("function_constant")) {
		s.errorf(v.Pos, "%s and %s both have [[%s]]", other.Name, v.Name, what.key)
		return false
	}
	s.claims[what] = v
	return true
}

func (s *signature) parameter(v *scan.Variable) {
	if !s.visit() {
		return
	}
	t := v.Type
	switch {
	case v.Attributes.Has("stage_in"):
		s.stageIn(*v)
	case v.Attributes.Has("payload"):
		s.payload(*v)
	case s.builtin(*v, s.inputs):
	case s.resource(v):
	case t.Struct != nil: // section 2.12.2
		s.allow(v.Attributes, "function_constant", "a struct that is passed by value")
		for i := range t.Struct.Members {
			s.parameter(&t.Struct.Members[i])
		}
	case t.Name == "mesh" && s.inputs == meshIn:
		s.mesh(*v)
	case t.Name == "mesh_grid_properties" && s.inputs == objectIn:
		s.take(claim{key: t.Name}, *v)
	default:
		s.errorf(v.Pos, "%s, of type %s, is not a buffer, texture or sampler, and has no built-in attribute", v.Name, t.Text)
	}
}

// builtin checks v if it has a built-in attribute, and reports whether it has.
func (s *signature) builtin(v scan.Variable, where place) bool {
	for _, a := range v.Attributes {
		if !isBuiltin(a.Name) {
			continue
		}
		row, ok := findBuiltin(a.Name, where)
		if !ok {
			s.errorf(a.Pos, "[[%s]] is not allowed on %v", a.Name, where)
			return true
		}
		s.need(a.Pos, "[["+a.Name+"]] on "+where.String(), row.since)
		dims := len(v.Type.Dims)
		if !listed(row.types, v.Type.Name) || v.Type.Indirect() || dims > 1 || dims == 1 && a.Name != "clip_distance" {
			s.errorf(v.Pos, "[[%s]] cannot be of type %s: it takes %s", a.Name, spelled(v.Type), strings.ReplaceAll(row.types, " ", ", "))
		}
		s.allow(v.Attributes, a.Name+" function_constant "+companions(a.Name, where), "[["+a.Name+"]]")
		if key, known := s.builtinKey(v, a); known {
			s.take(claim{where != s.inputs, key}, v)
		}
		if where == s.inputs {
			s.builtins = append(s.builtins, scan.Variable{Name: a.Name, Type: v.Type, Pos: v.Pos})
		}
		return true
	}
	return false
}

func spelled(t scan.Type) string { return t.Text + strings.Repeat("[]", len(t.Dims)) }

// companions lists the attributes that may stand beside a built-in one.
func companions(name string, where place) string {
	switch {
	case name == "position":
		return "invariant shared center_no_perspective"
	case name == "barycentric_coord":
		return "center_perspective center_no_perspective"
	case name == "color" && where == fragmentOut:
		return "index raster_order_group"
	case name == "color":
		return "raster_order_group"
	case name == "sample_mask" && where == fragmentIn:
		return "post_depth_coverage"
	case where&(vertexOut|meshVertex|meshPrimitive|fragmentIn) != 0:
		return "shared flat"
	}
	return ""
}

// builtinKey checks the arguments of a built-in attribute, and says what it claims.
func (s *signature) builtinKey(v scan.Variable, a scan.Attribute) (key string, known bool) {
	switch a.Name {
	case "color":
		attachment, known := s.index(a, 7)
		key = indexed("color", attachment)
		if index, ok := v.Attributes.Find("index"); ok {
			if source, _ := s.index(index, 1); source != 0 {
				key += ", index(1)"
			}
		}
		return key, known
	case "depth":
		if len(a.Args) != 1 || !listed("any greater less", a.Args[0]) {
			s.errorf(a.Pos, "[[depth]] takes any, greater or less")
		}
		return a.Name, true
	case "barycentric_coord":
		if v.Attributes.Has("center_no_perspective") {
			return a.Name + ", center_no_perspective", true
		}
	}
	if a.Args != nil {
		s.errorf(a.Pos, "[[%s]] takes no arguments", a.Name)
	}
	if v.Attributes.Has("post_depth_coverage") && !s.function.Attributes.Has("early_fragment_tests") {
		s.errorf(v.Pos, "[[post_depth_coverage]] needs [[early_fragment_tests]] on the function")
	}
	return a.Name, true
}

func indexed(name string, index int64) string { return name + "(" + strconv.FormatInt(index, 10) + ")" }

// agree checks the rules that tie the types of built-in inputs to each other (sections 5.2.3.1 and 5.2.3.6).
func (s *signature) agree() {
	inputs := s.builtins[:min(len(s.builtins), len(builtins))] // any more are repeats
	for i, b := range inputs {
		_, lanes := b.Type.Numeric()
		for _, a := range inputs[:i] {
			if _, other := a.Type.Numeric(); lanes != other && listed(sameLanes, a.Name) && listed(sameLanes, b.Name) {
				s.errorf(b.Pos, "[[%s]] and [[%s]] must have the same number of components", a.Name, b.Name)
			}
			for _, group := range agreements {
				if a.Type.Name != b.Type.Name && listed(group, a.Name) && listed(group, b.Name) {
					s.errorf(b.Pos, "[[%s]] and [[%s]] must have the same type", a.Name, b.Name)
				}
			}
		}
	}
	s.implies("thread_position_in_threadgroup", "thread_index_in_threadgroup", "uint")
	s.implies("vertex_id", "base_vertex", "ushort")
	s.implies("instance_id", "base_instance", "ushort")
}

// implies requires the second input to be of a scalar type if the first is.
func (s *signature) implies(first, second, scalar string) {
	have, _ := s.claims[claim{key: first}].Type.Numeric()
	if v, ok := s.claims[claim{key: second}]; ok && have == scalar && v.Type.Name != scalar {
		s.errorf(v.Pos, "[[%s]] must be %s when [[%s]] is", second, scalar, first)
	}
}
