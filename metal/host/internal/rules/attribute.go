package rules

import "github.com/spv2metal/spv2metal/metal/host/internal/scan"

// attributeNames checks what needs no context: that each attribute exists, at this version.
func (c *checker) attributeNames() {
	for _, a := range c.file.Attributes {
		switch role, first := describe(a.Name); role {
		case unknown:
			c.errorf(a.Pos, "[[%s]] is not an attribute of MSL", a.Name)
		case notOnHost:
			c.errorf(a.Pos, "the host device does not support [[%s]]", a.Name)
		default:
			c.need(a.Pos, "[["+a.Name+"]]", first)
		}
	}
	for _, a := range c.file.Loose {
		if role, _ := describe(a.Name); role == onValue || role == onFunction && !listed("visible stitchable host_name", a.Name) {
			c.errorf(a.Pos, "[[%s]] means nothing here", a.Name)
		}
	}
}

// allow reports each attribute that repeats, or that is MSL's own and not in the list.
func (c *checker) allow(attributes scan.Attributes, list, what string) {
	seen := map[string]bool{}
	for _, a := range attributes {
		role, _ := describe(a.Name)
		switch {
		case role != onFunction && role != onValue:
		case !listed(list, a.Name):
			c.errorf(a.Pos, "[[%s]] is not allowed on %s", a.Name, what)
		case seen[a.Name]:
			c.errorf(a.Pos, "[[%s]] is repeated", a.Name)
		case a.Name == "function_constant" && (len(a.Args) != 1 || !c.variable[a.Args[0]]):
			c.errorf(a.Pos, "[[%v]] must name a function constant", a)
		}
		seen[a.Name] = true
	}
}

// programScope checks the variables outside functions (sections 4.2, 5.8 and 5.9).
func (c *checker) programScope() {
	owners := map[uint32]string{}
	for _, constant := range c.file.Constants {
		c.variable[constant.Name] = true
		a, _ := constant.Attributes.Find("function_constant")
		if _, known := c.index(a, 65535); !known {
			c.errorf(a.Pos, "function constant %s needs a fixed index", constant.Name)
		} else if other, taken := owners[constant.Index]; taken {
			c.errorf(a.Pos, "%s and %s both have [[%v]]", other, constant.Name, a)
		}
		owners[constant.Index] = constant.Name
		switch _, lanes := constant.Type.Numeric(); {
		case lanes == 0 || constant.Type.Indirect() || constant.Type.Dims != nil:
			c.errorf(constant.Pos, "function constant %s must be a scalar or a vector", constant.Name)
		case constant.Initialized:
			c.errorf(constant.Pos, "function constant %s cannot have an initializer", constant.Name)
		}
		c.inConstantSpace(constant.Variable)
	}
	for _, v := range c.file.Globals {
		c.variable[v.Name] = true
		for _, a := range v.Attributes {
			if role, _ := describe(a.Name); role == onValue || role == onFunction {
				c.errorf(a.Pos, "the host device does not support [[%s]] on a program-scope variable", a.Name)
			}
		}
		c.inConstantSpace(v)
		if !v.Initialized && !v.Extern && !v.Constexpr {
			c.errorf(v.Pos, "program-scope variable %s needs an initializer", v.Name)
		}
	}
}

func (c *checker) inConstantSpace(v scan.Variable) {
	space := v.Type.Space
	if v.Type.Pointer && !v.Type.Reference {
		space = v.Type.OwnSpace
	}
	if space != "constant" && (space != "" || !v.Constexpr) {
		c.errorf(v.Pos, "program-scope variable %s must be in the constant address space", v.Name)
	}
}
