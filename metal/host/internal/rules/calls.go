package rules

import "github.com/spv2metal/spv2metal/metal/host/internal/scan"

// callGraph follows calls by name. It cannot tell overloads apart, so it follows only names with one definition.
type callGraph struct {
	*checker
	bodies map[string][]scan.Body
	// libraryVisible says that a call may mean a library function of the same name.
	libraryVisible bool
	state          map[visit]progress
}

type visit struct {
	name  string
	stage scan.Stage
}

type progress uint8

const (
	unvisited progress = iota
	onStack
	finished
)

const maxCallDepth = 1 << 12

// calls checks the names of entry functions, and what each can reach (sections 1.5, 5.1, 6.10 and 6.11).
func (c *checker) calls() {
	f := c.file
	g := callGraph{checker: c, bodies: map[string][]scan.Body{}, state: map[visit]progress{}}
	for _, body := range f.Bodies {
		g.bodies[f.Text(body.Name)] = append(g.bodies[f.Text(body.Name)], body)
	}
	for i, t := range f.Tokens {
		g.libraryVisible = g.libraryVisible || t.Text == "using" && f.Text(i+1) == "namespace"
	}
	named := map[string]bool{}
	for _, body := range f.Bodies {
		if entry := body.Entry; entry != nil {
			if named[entry.Name] {
				c.errorf(entry.Pos, "two entry functions are named %s", entry.Name)
			}
			named[entry.Name] = true
			g.walk(body, entry.Stage, 0)
		}
	}
}

func (g *callGraph) walk(body scan.Body, stage scan.Stage, depth int) {
	f := g.file
	here := visit{f.Text(body.Name), stage}
	g.state[here] = onStack
	for i := body.Open; i < body.Close && depth < maxCallDepth; i++ {
		t := f.Token(i)
		if t.Kind != scan.Word || f.Text(i+1) != "(" || listed(". ->", f.Text(i-1)) {
			continue
		}
		switch targets := g.bodies[t.Text]; {
		case len(targets) == 0 || f.Text(i-1) == "::" && f.Text(i-2) == "metal":
			g.libraryCall(t, stage)
		case len(targets) > 1 || f.Text(i-1) == "::" || t.Text == here.name && g.libraryVisible:
		case targets[0].Entry != nil:
			g.errorf(t.Pos, "%s is an entry function, and cannot be called", t.Text)
		case g.state[visit{t.Text, stage}] == unvisited:
			g.walk(targets[0], stage, depth+1)
		case g.state[visit{t.Text, stage}] == finished:
		case stage == scan.Kernel:
			g.need(t.Pos, "recursion", everywhere(v24))
		default:
			g.errorf(t.Pos, "%s is recursive, which only a kernel allows", t.Text)
		}
	}
	g.state[here] = finished
}

func (g *callGraph) libraryCall(t scan.Token, stage scan.Stage) {
	switch t.Text {
	case "dfdx", "dfdy", "fwidth", "discard_fragment", "get_num_samples", "get_sample_position",
		"simd_is_helper_thread", "quad_is_helper_thread":
		if stage != scan.Fragment {
			g.errorf(t.Pos, "a %s function cannot call %s, which is for fragment functions", stage, t.Text)
		}
	case "threadgroup_barrier", "simdgroup_barrier":
		if stage == scan.Vertex {
			g.errorf(t.Pos, "a vertex function cannot call %s", t.Text)
		}
	}
}
