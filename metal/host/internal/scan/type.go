package scan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Type is the type of a declaration, or a template argument.
type Type struct {
	// Text is the whole type as written, without array dimensions. Base is Text without qualifiers, * and &.
	Text, Base string
	// Name is the base type with aliases resolved and no namespace or arguments: "uint3", "texture2d", "Light".
	Name string
	Args []Type
	// Struct is the definition, if the source has one.
	Struct *Struct
	// Value is a template argument, if Known says that it is an integer constant.
	Value int64
	Known bool

	Pointer, Reference bool
	// Space and Const describe what a pointer or reference leads to, and otherwise the variable itself.
	Space string
	Const bool
	// OwnSpace is where a pointer itself lives.
	OwnSpace string
	// Dims are the array dimensions, outermost first; -1 is one that the scanner cannot compute.
	Dims []int64
}

// Indirect reports whether the type is a pointer or a reference.
func (t Type) Indirect() bool { return t.Pointer || t.Reference }

// Numeric splits a scalar or vector type, packed or not. It returns 0 lanes for any other.
func (t Type) Numeric() (scalar string, lanes int) {
	name := strings.TrimPrefix(t.Name, "packed_")
	scalar, lanes = name, 1
	if n := len(name) - 1; n > 0 && '2' <= name[n] && name[n] <= '4' {
		scalar, lanes = name[:n], int(name[n]-'0')
	}
	switch scalar {
	case "bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "bfloat", "float":
		return scalar, lanes
	}
	return "", 0
}

// IsAddressSpace reports whether word is one of the address spaces of section 4.
func IsAddressSpace(word string) bool {
	switch word {
	case "device", "constant", "thread", "threadgroup", "threadgroup_imageblock", "ray_data", "object_data":
		return true
	}
	return false
}

// CanonicalName gives the one name of a built-in type that has several.
func CanonicalName(name string) string {
	switch name {
	case "int8_t":
		return "char"
	case "int16_t":
		return "short"
	case "int32_t":
		return "int"
	case "int64_t":
		return "long"
	case "uint8_t", "uint16_t", "uint32_t", "uint64_t":
		return "u" + CanonicalName(name[1:])
	}
	if prefix, vector, _ := strings.Cut(name, "_"); prefix == "vector" || prefix == "simd" {
		if _, lanes := (Type{Name: vector}).Numeric(); lanes > 1 {
			return vector
		}
	}
	return name
}

// specifiers are the part of a declaration that all its declarators share.
type specifiers struct {
	Type
	stage                              Stage
	stageToken                         int
	constexpr, static, extern, typedef bool
}

func (p *parser) specifiers() (s specifiers) {
	if !p.enter() {
		return s
	}
	defer p.leave()
	var written []Token
	var integer []string
	for start := p.at; ; start = p.at {
		switch word := p.Text(p.at); {
		case p.storage(&s):
			continue
		case p.qualifier(&s.Space, &s.Const):
		case word == "unsigned" || word == "signed" || word == "int" || word == "short" || word == "long" || word == "char":
			integer = append(integer, word)
			p.at++
		case s.Base == "" && s.Struct == nil && integer == nil && word != "operator" && (p.Token(p.at).Kind == Word || word == "::"):
			s.setBase(p.baseType())
			written = append(written, Token{Text: s.Base, Kind: Word})
			continue
		default:
			if integer != nil {
				s.Base, s.Name = strings.Join(integer, " "), integerName(integer)
			}
			s.Text = spell(written)
			return s
		}
		written = append(written, p.span(start, p.at)...)
	}
}

// setBase keeps the qualifiers read so far, which apply to the pointer itself if base is an alias for one.
func (s *specifiers) setBase(base Type) {
	if base.Pointer {
		base.OwnSpace = cmp.Or(s.Space, base.OwnSpace)
	} else {
		base.Space, base.Const = cmp.Or(s.Space, base.Space), s.Const || base.Const
	}
	s.Type = base
}

func integerName(words []string) string {
	name := "int"
	for _, word := range words {
		if word == "char" || word == "short" || word == "long" {
			name = word
		}
	}
	if slices.Contains(words, "unsigned") {
		return "u" + name
	}
	return name
}

// storage reads a specifier that is no part of the type.
func (p *parser) storage(s *specifiers) bool {
	switch word := p.Text(p.at); word {
	case "kernel", "vertex", "fragment":
		if s.stage != "" || !p.startsDeclarator(p.at+1) {
			return false
		}
		s.stage, s.stageToken = Stage(word), p.at
	case "constexpr":
		s.constexpr = true
	case "static":
		s.static = true
	case "extern":
		s.extern = true
	case "typedef":
		s.typedef = true
	case "alignas", "__attribute__":
		p.at = p.After(p.at+1) - 1
	case "inline", "friend", "explicit", "mutable", "typename":
	default:
		return false
	}
	p.at++
	return true
}

func (p *parser) startsDeclarator(i int) bool { return p.Token(i).Kind == Word || p.Text(i) == "::" }

func (p *parser) qualifier(space *string, constant *bool) bool {
	switch word := p.Text(p.at); {
	case IsAddressSpace(word):
		*space = word
	case word == "const":
		*constant = true
	case word == "coherent" && p.Text(p.at+1) == "(":
		p.at = p.Partner(p.at + 1)
	case word == "coherent" && p.startsDeclarator(p.at+1):
	case word != "volatile" && word != "__restrict" && word != "__restrict__":
		return false
	}
	p.at++
	return true
}

func (p *parser) baseType() Type {
	start := p.at
	switch p.Text(p.at) {
	case "struct", "class", "union":
		return p.structType()
	case "enum":
		return p.enumType()
	case "decltype":
		p.at = p.After(p.at + 1)
		return Type{Base: spell(p.span(start, p.at))}
	}
	inMetal := p.Text(p.at) == "metal" || p.Text(p.at) == "::" && p.Text(p.at+1) == "metal"
	var t Type
	for more := true; more; more = !p.halfClosed && p.Text(p.at) == "::" {
		p.accept("::")
		if p.Token(p.at).Kind != Word {
			break
		}
		t = Type{Name: CanonicalName(p.Text(p.at))}
		if p.at++; p.accept("<") {
			t.Args = p.templateArguments()
		}
	}
	if known, ok := p.types[t.Name]; ok && !inMetal {
		args := t.Args
		if t = known; args != nil && t.Struct != nil {
			t.Args = args
		}
	}
	if (t.Name == "vec" || t.Name == "packed_vec") && len(t.Args) == 2 && t.Args[1].Known {
		t = Type{Name: strings.TrimSuffix(t.Name, "vec") + t.Args[0].Name + strconv.FormatInt(t.Args[1].Value, 10)}
	}
	if t.Base = spell(p.span(start, p.at)); p.halfClosed {
		t.Base += ">"
	}
	return t
}

// templateArguments reads from after the < to after the >. A >> closes two lists, and the outer one passes it.
func (p *parser) templateArguments() (args []Type) {
	for {
		switch p.Text(p.at) {
		case ">>":
			if p.halfClosed = !p.halfClosed; !p.halfClosed {
				p.at++
			}
			return args
		case ">":
			p.at++
			return args
		case ",":
			p.at++
		case "", ";", ")", "]", "}":
			return args
		default:
			args = append(args, p.templateArgument())
		}
	}
}

func (p *parser) templateArgument() Type {
	start := p.at
	t := p.specifiers().Type
	p.pointers(&t)
	p.skipTo(",", ">", ">>", ";")
	if t.Args == nil && t.Struct == nil {
		t.Value, t.Known = p.evaluate(p.span(start, p.at))
	}
	if t.Text = spell(p.span(start, p.at)); p.halfClosed {
		t.Text += ">"
	}
	return t
}

// pointers reads the * and & of a declarator, with their qualifiers.
func (p *parser) pointers(t *Type) {
	start, ownConst := p.at, false
	for {
		switch word := p.Text(p.at); {
		case word == "*" || word == "&" || word == "&&":
			if t.Pointer {
				t.Space, t.Const, t.OwnSpace, ownConst = t.OwnSpace, ownConst, "", false
			}
			t.Pointer, t.Reference = t.Pointer || word == "*", word != "*"
			p.at++
		case !p.qualifier(&t.OwnSpace, &ownConst):
			t.Text += spell(p.span(start, p.at))
			return
		}
	}
}
