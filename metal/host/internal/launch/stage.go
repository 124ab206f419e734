package launch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
)

// Metal's limits.
const (
	MaxControlPoints = 32
	maxPayload       = 16384
)

// place is a C++ object that holds a stage value.
type place struct {
	expression, typeName string
	// count is how many such objects an invocation or threadgroup has, if expression picks one by __i.
	count string
}

func (p place) member(v scan.Variable) place {
	p.expression += "." + v.Name
	p.typeName = "decltype(" + p.expression + ")"
	return p
}

// transfer returns the statement that moves the value between the place and the job.
func (p place) transfer(direction string, attribute int) string {
	return fmt.Sprintf("for (uint __i = 0; __i < %[1]s; __i++) "+
		"::__metal::abi::__metal_%[2]s(%[3]d, __i, %[1]s, &%[4]s, ::__metal::stage_shape<%[5]s>());",
		cmp.Or(p.count, "1"), direction, attribute, p.expression, p.typeName)
}

// spelling returns the key of a stage value in metal.Values.
func spelling(v scan.Variable) string {
	var parts []string
	for _, attribute := range v.Attributes {
		switch name := attribute.Name; {
		case name == "depth":
			parts = append(parts, name)
		case strings.HasSuffix(name, "_perspective"), name == "flat", name == "invariant", name == "shared",
			name == "function_constant", name == "raster_order_group", name == "post_depth_coverage":
		default:
			parts = append(parts, attribute.String())
		}
	}
	return cmp.Or(strings.Join(parts, ","), v.Name)
}

// number returns the position of an attribute in a list, which it joins if it is new.
func number(list *[]string, attribute string) int {
	if !slices.Contains(*list, attribute) {
		*list = append(*list, attribute)
	}
	return slices.Index(*list, attribute)
}

func (g *generator) input(to *code, v scan.Variable, at place) {
	to.add(ifPresent(v, at.transfer("input", number(&g.Inputs, spelling(v)))))
}

func (g *generator) output(to *code, v scan.Variable, at place) {
	if v.Type.Struct == nil {
		to.add(ifPresent(v, at.transfer("output", number(&g.Outputs, spelling(v)))))
		return
	}
	for _, member := range v.Type.Struct.Members {
		g.output(to, member, at.member(member))
	}
}

func poison(object string) string {
	return fmt.Sprintf("::__metal::abi::__metal_poison(&%[1]s, sizeof %[1]s);", object)
}

func (g *generator) result(call string) {
	result := scan.Variable{Name: "position", Type: g.function.Return}
	if g.function.Stage == scan.Fragment {
		result.Name = "color(0)"
	}
	at := place{expression: "__result", typeName: result.Type.Base}
	g.run.add(at.typeName + " __result = " + call + ";")
	g.output(&g.run, result, at)
	// The outputs must have their sizes even if every fragment is discarded before it returns.
	g.begin.add(at.typeName + " __result;")
	g.begin.add(poison("__result"))
	g.output(&g.begin, result, at)
}

func (g *generator) controlPoints(v scan.Variable, at place) {
	point := v.Type.Args[0]
	if point.Struct == nil {
		g.refuse(v, "has control points that are not structs")
		return
	}
	points := place{expression: "__points[__i]", count: at.expression + ".__count"}
	g.run.add(fmt.Sprintf("%s __points[%d];", point.Base, MaxControlPoints))
	g.run.add(at.expression + ".__points = __points;")
	g.run.add(points.count + " = ::__metal::abi::__metal_control_points();")
	for _, member := range point.Struct.Members {
		g.input(&g.run, member, points.member(member))
	}
}

// share declares an object for the whole threadgroup, undefined at its start, and returns its name.
func (g *generator) share(typeName, role string) string {
	name := g.Symbol + "_" + role
	g.shared.add("static __global " + typeName + " " + name + ";")
	g.begin.add(poison(name))
	return name
}

// payload returns the address of the memory that an object function leaves for a mesh function.
func (g *generator) payload(v scan.Variable) string {
	size := "sizeof(" + v.Type.Base + ")"
	if v.Type.Pointer {
		size = fmt.Sprint(maxPayload)
	}
	name := g.share(fmt.Sprintf("::metal::array<ulong4, %d / sizeof(ulong4)>", maxPayload), "payload")
	g.shared.add(fmt.Sprintf(`static_assert(%s <= %d, "a payload has at most %[2]d bytes");`, size, maxPayload))
	at := place{expression: name, typeName: "uchar[" + size + "]"}
	if g.function.Stage == scan.Mesh {
		g.input(&g.begin, scan.Variable{Name: "payload"}, at)
	} else {
		g.output(&g.end, scan.Variable{Name: "payload"}, at)
	}
	return "ulong(&" + name + ")"
}

func (g *generator) meshGrid(at place) {
	size := g.share("uint3", "grid")
	g.begin.add(size + " = uint3(0);")
	g.run.add(at.expression + ".__size = ulong(&" + size + ");")
	g.output(&g.end, scan.Variable{Name: "threadgroups_per_grid"}, place{expression: size, typeName: "uint3"})
}

func (g *generator) mesh(t scan.Type, at place) {
	storage := g.share(t.Base+"::__storage", "mesh")
	g.begin.add(storage + ".primitive_count = 0;")
	g.run.add(at.expression + ".__address = ulong(&" + storage + ");")

	vertex, primitive := t.Args[0], t.Args[1]
	g.output(&g.end, scan.Variable{Name: "position", Type: vertex},
		place{storage + ".vertices[__i]", vertex.Base, t.Base + "::max_vertices"})
	if primitive.Struct != nil {
		g.output(&g.end, scan.Variable{Type: primitive},
			place{storage + ".primitives[__i]", primitive.Base, t.Base + "::max_primitives"})
	}
	for _, name := range [...]string{"indices", "primitive_count"} {
		part := scan.Variable{Name: name}
		g.output(&g.end, part, place{expression: storage}.member(part))
	}
}
