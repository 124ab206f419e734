package rules

import (
	"strings"

	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
)

// pointers requires every pointer and reference to name an address space (section 4), where OpenCL would make it
// generic. It passes over aliases, auto and template parameters, which may bring a space with them.
func (c *checker) pointers() {
	f := c.file
	types := c.unambiguousTypes()
	for i, t := range f.Tokens {
		if t.Kind != scan.Word || !types[t.Text] && (f.Text(i-1) != "::" || !isLibraryType(t.Text)) {
			continue
		}
		end := c.afterTemplateArguments(i + 1)
		for f.Text(end) == "const" || f.Text(end) == "volatile" {
			end++
		}
		if next := f.Text(end); next != "*" && next != "&" {
			continue
		}
		start := i - 1
		for steps := 0; steps < 8 && listed("const volatile unsigned signed struct static inline constexpr metal ::", f.Text(start)); steps++ {
			start--
		}
		if start < 0 || listed("( , ; { } <", f.Text(start)) {
			c.errorf(f.Token(end).Pos, "a pointer or reference to %s needs an address space, such as device or thread", t.Text)
		}
	}
}

// unambiguousTypes returns the names of the structs and library types, less any that a variable has too.
func (c *checker) unambiguousTypes() map[string]bool {
	f := c.file
	names := map[string]bool{}
	for _, s := range f.Structs {
		names[s.Name] = true
	}
	for _, t := range f.Tokens {
		if t.Kind == scan.Word && isLibraryType(t.Text) {
			names[t.Text] = true
		}
	}
	for i, t := range f.Tokens {
		if t.Kind != scan.Word || !names[t.Text] {
			continue
		}
		before := f.Token(i - 1)
		afterType := before.Kind == scan.Word && !scan.IsAddressSpace(before.Text) &&
			!listed("struct class union const volatile static inline constexpr typedef return vertex fragment unsigned signed", before.Text)
		// A name that is followed by ( or < may be a constructor call, as in a * float2(b).
		if f.Text(i+1) == "=" || (afterType || listed("& * >", before.Text)) && listed("; , ) [ [[", f.Text(i+1)) {
			delete(names, t.Text)
		}
	}
	return names
}

func isLibraryType(name string) bool {
	name = scan.CanonicalName(name)
	_, lanes := scan.Type{Name: name}.Numeric()
	switch name {
	case "void", "unsigned", "atomic_int", "atomic_uint", "atomic_float", "atomic_ulong", "array", "vec":
		return true
	}
	return lanes > 0 || isMatrix(name)
}

func isMatrix(name string) bool {
	column, rows, _ := strings.Cut(name, "x")
	return name == "matrix" || listed("half2 half3 half4 float2 float3 float4", column) && listed("2 3 4", rows)
}

// afterTemplateArguments passes a short list of template arguments, if one starts at i.
func (c *checker) afterTemplateArguments(i int) int {
	if c.file.Text(i) != "<" {
		return i
	}
	for j, open := i, 0; j < i+32; j++ {
		text := c.file.Text(j)
		if text == "<" || text == ">" || text == ">>" {
			open += strings.Count(text, "<") - strings.Count(text, ">")
		}
		if open <= 0 {
			return j + 1
		}
	}
	return i
}
