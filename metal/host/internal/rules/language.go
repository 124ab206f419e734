package rules

import (
	"strings"

	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
)

// language checks the restrictions that show in a few tokens (sections 1.5.4, 2.1 and 5.3).
func (c *checker) language() {
	for i, t := range c.file.Tokens {
		switch {
		case t.Kind == scan.Word:
			c.word(i, t)
		case t.Kind == scan.Number:
			c.number(t)
		case t.Text == "[" && listed("= ( , { ; return", c.file.Text(i-1)) && listed("( {", c.file.Text(c.file.After(i))):
			c.need(t.Pos, "a lambda", everywhere(v32))
		}
	}
	for _, body := range c.file.Bodies {
		if name := c.file.Token(body.Name); name.Text == "main" {
			c.errorf(name.Pos, "a function cannot be named main")
		}
		c.locals(body)
	}
}

func (c *checker) word(i int, t scan.Token) {
	f := c.file
	switch t.Text {
	case "double", "goto", "dynamic_cast", "typeid", "try", "throw", "virtual", "register", "thread_local", "asm", "__asm__",
		"__global", "__local", "__private", "__constant", "__generic", "__kernel", "__int128", "__metal":
		c.errorf(t.Pos, "MSL has no %s", t.Text)
	case "new", "delete":
		if f.Text(i-1) != "=" || t.Text == "new" {
			c.errorf(t.Pos, "the host device has no %s, and MSL has only placement new, from 4.1", t.Text)
		}
	case "long", "ulong", "int64_t", "uint64_t", "long2", "long3", "long4", "ulong2", "ulong3", "ulong4":
		if t.Text == "long" && f.Text(i+1) == "long" {
			c.errorf(t.Pos, "MSL has no long long")
		}
		c.need(t.Pos, t.Text, everywhere(v22))
	case "vertex", "fragment", "ray_data", "threadgroup_imageblock":
		if f.Token(i+1).Kind != scan.Word && f.Text(i+1) != "::" {
			c.errorf(t.Pos, "%s is a keyword, and cannot be a name", t.Text)
		}
	case "struct", "class":
		if f.Text(i-1) != "enum" && f.Text(i+2) == ":" {
			c.errorf(t.Pos, "MSL has no derived classes")
		}
	case "coherent":
		if f.IsCoherent(i) {
			c.need(t.Pos, "coherent", everywhere(v32))
		}
	case "metal":
		if (f.Library < 0 || i < f.Library) && (f.Text(i+1) == "::" || f.Text(i-1) == "namespace") {
			c.errorf(t.Pos, "namespace metal needs #include <metal_stdlib> before it")
		}
	}
}

func (c *checker) number(t scan.Token) {
	text := strings.ToLower(t.Text)
	exponent := "e"
	if strings.HasPrefix(text, "0x") {
		exponent = "p"
	}
	switch {
	case strings.Contains(text, "ll"):
		c.errorf(t.Pos, "MSL has no long long, which is the type of %s", t.Text)
	case strings.HasSuffix(text, "l") && strings.ContainsAny(text, "."+exponent):
		c.errorf(t.Pos, "MSL has no long double, which is the type of %s", t.Text)
	}
}

// locals checks where the variables of a function live.
func (c *checker) locals(body scan.Body) {
	f := c.file
	for i := body.Open; i < body.Close; i++ {
		switch t := f.Token(i); {
		case t.Text == "static" && f.Text(i+1) != "constexpr" && f.Text(i-1) != "constexpr":
			c.errorf(t.Pos, "a variable in a function cannot be static")
		case t.Text == "constant" && listed("{ } ;", f.Text(i-1)) && f.Token(i+2).Kind == scan.Word && listed("= [ ;", f.Text(i+3)):
			c.errorf(t.Pos, "a variable in a function cannot be in the constant address space")
		}
	}
}

// threadgroupMatrices checks what Apple's matrix class lacks before MSL 3.0: a constructor for threadgroup memory.
func (c *checker) threadgroupMatrices() {
	f := c.file
	holders := map[string]bool{}
	for s, held := range c.layouts {
		holders[s.Name] = holders[s.Name] || held.matrices
	}
	for i, t := range f.Tokens {
		if t.Text != "threadgroup" || !listed("{ } ;", f.Text(i-1)) {
			continue
		}
		name := i + 1
		if f.Text(name+1) == "::" {
			name += 2
		}
		variable := c.afterTemplateArguments(name + 1)
		if (isMatrix(f.Text(name)) || holders[f.Text(name)]) && f.Token(variable).Kind == scan.Word && listed("; , [", f.Text(variable+1)) {
			c.need(t.Pos, "a threadgroup variable that holds a matrix", everywhere(v30))
		}
	}
}
