package launch

import (
	"fmt"

	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
)

// argument returns the expression to pass for a parameter. It may declare a local with the given name.
func (g *generator) argument(param scan.Variable, name string) string {
	if param.Attributes.Has("payload") {
		return indirect(param.Type, g.payload(param))
	}
	if param.Type.Indirect() && param.Type.Space != "thread" {
		g.run.add("ulong " + name + " = 0;")
		g.run.add(ifPresent(param, name+" = "+g.address(param)+";"))
		return indirect(param.Type, name)
	}
	g.run.add(param.Type.Base + " " + name + ";")
	g.fill(param, place{expression: name, typeName: param.Type.Base})
	return name
}

func indirect(t scan.Type, address string) string {
	if t.Reference {
		return "::__metal::reference_to{" + address + "}"
	}
	return "::__metal::pointer_to{" + address + "}"
}

func (g *generator) address(v scan.Variable) string {
	if slot, ok := slotOf(v, "buffer"); ok {
		return "::__metal::abi::__metal_binding(::__metal::abi::table::buffer, " + slot + ")"
	}
	if slot, ok := slotOf(v, "threadgroup"); ok {
		return "::__metal::abi::__metal_threadgroup_argument(" + slot + ")"
	}
	g.refuse(v, "is neither a buffer nor threadgroup memory")
	return ""
}

// slotOf returns the index of an attribute as an expression, because it may be a function constant.
func slotOf(v scan.Variable, table string) (string, bool) {
	attribute, ok := v.Attributes.Find(table)
	switch {
	case ok && attribute.Known:
		return fmt.Sprint(attribute.Value), true
	case ok && len(attribute.Args) == 1:
		return attribute.Args[0], true
	}
	return "", false
}

// fill gives a value to a parameter that is passed by value, or to a member of one.
func (g *generator) fill(v scan.Variable, at place) {
	texture, isTexture := slotOf(v, "texture")
	sampler, isSampler := slotOf(v, "sampler")
	field, isThreadInput := threadInput(v)
	switch {
	case isTexture:
		g.run.add(ifPresent(v, bind(at, "texture", texture)))
	case isSampler:
		g.run.add(ifPresent(v, bind(at, "sampler", sampler)))
	case v.Type.Pointer:
		g.run.add(ifPresent(v, at.expression+" = "+indirect(v.Type, g.address(v))+";"))
	case v.Attributes.Has("buffer"):
		// An acceleration structure. It stays null, and the first ray query reports that.
	case isThreadInput:
		g.run.add(fmt.Sprintf("%s = ::__metal::thread_input<%s>(::__metal::abi::__metal_thread_inputs()->%s);",
			at.expression, at.typeName, field))
	case v.Type.Struct != nil:
		for _, member := range v.Type.Struct.Members {
			g.fill(member, at.member(member))
		}
	case v.Type.Name == "mesh" && len(v.Type.Args) > 1:
		g.mesh(v.Type, at)
	case v.Type.Name == "mesh_grid_properties":
		g.meshGrid(at)
	case v.Type.Name == "patch_control_point" && len(v.Type.Args) == 1:
		g.controlPoints(v, at)
	case g.function.Stage.IsCompute() && !v.Attributes.Has("attribute"):
		g.refuse(v, "is an input that a dispatch cannot supply")
	default:
		g.input(&g.run, v, at)
	}
}

func bind(at place, table, slot string) string {
	return fmt.Sprintf("::__metal::bind(&%[1]s, sizeof %[1]s, ::__metal::abi::table::%s, %s);", at.expression, table, slot)
}

// threadInput returns the field of the runner's thread_inputs that has the value of v.
func threadInput(v scan.Variable) (string, bool) {
	for _, attribute := range v.Attributes {
		switch name := attribute.Name; name {
		case "thread_position_in_grid", "thread_position_in_threadgroup", "threadgroup_position_in_grid",
			"threads_per_grid", "threads_per_threadgroup", "threadgroups_per_grid", "grid_origin",
			"thread_index_in_threadgroup", "thread_index_in_simdgroup", "thread_index_in_quadgroup",
			"simdgroup_index_in_threadgroup", "quadgroup_index_in_threadgroup",
			"simdgroups_per_threadgroup", "quadgroups_per_threadgroup", "threads_per_simdgroup":
			return name, true
		case "dispatch_threads_per_threadgroup", "dispatch_simdgroups_per_threadgroup", "dispatch_quadgroups_per_threadgroup":
			return name[len("dispatch_"):], true // every threadgroup of a dispatch is whole
		case "thread_execution_width":
			return "threads_per_simdgroup", true
		case "grid_size":
			return "threads_per_grid", true
		}
	}
	return "", false
}
