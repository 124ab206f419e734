package scan

import (
	"slices"
	"strconv"
)

// parser reads declarations. It knows a name by its last part alone, whatever the namespace.
type parser struct {
	*File
	at         int
	depth      int
	halfClosed bool // the >> at p.at has closed one of its two lists
	inTemplate bool
	err        error

	attributes map[int]Attributes // unclaimed, by the token that follows them
	types      map[string]Type
	values     map[string]int64
}

func newParser() *parser {
	return &parser{
		File:       &File{edits: edits{}},
		attributes: map[int]Attributes{}, types: map[string]Type{}, values: map[string]int64{},
	}
}

// enter counts a level of recursion, and ends the parse if there are too many.
func (p *parser) enter() bool {
	if p.depth == maxNesting && p.err == nil {
		p.err = p.Token(min(p.at, len(p.Tokens)-1)).Pos.Errorf("declarations nest more than %d deep", maxNesting)
	}
	if p.err != nil {
		p.at = len(p.Tokens)
		return false
	}
	p.depth++
	return true
}

func (p *parser) leave() { p.depth-- }

func (p *parser) accept(text string) bool {
	if p.Text(p.at) != text {
		return false
	}
	p.at++
	return true
}

func (p *parser) span(start, end int) []Token {
	end = min(end, len(p.Tokens))
	return p.Tokens[min(start, end):end]
}

// skipTo stops at one of the texts, or at the end of the enclosing brackets.
func (p *parser) skipTo(texts ...string) {
	for p.at < len(p.Tokens) && p.Partner(p.at) >= p.at && !slices.Contains(texts, p.Text(p.at)) {
		p.at = p.After(p.at)
	}
}

func (p *parser) evaluate(tokens []Token) (int64, bool) {
	return evaluate(tokens, func(name string) (int64, bool) {
		value, ok := p.values[name]
		return value, ok
	})
}

// declarations reads a file or a namespace.
func (p *parser) declarations(end int, namespace string) {
	for p.at < end {
		start := p.at
		if p.Text(p.at) == "inline" && p.Text(p.at+1) == "namespace" {
			p.at++
		}
		if p.accept("namespace") {
			name := p.at
			if p.skipTo("{", ";"); p.Text(p.at) == "{" {
				inner := namespace
				if p.at > name {
					inner += spell(p.span(name, p.at)) + "::"
				}
				p.at++
				p.declarations(p.Partner(p.at-1), inner)
			}
		} else {
			p.declaration(namespace, nil)
		}
		p.at = max(p.at, start+1)
	}
	p.at = end + 1
}

// declaration reads one at program scope, or a member of owner.
func (p *parser) declaration(namespace string, owner *Struct) {
	p.halfClosed = false
	if !p.inTemplate && p.Text(p.at) == "template" {
		p.inTemplate = true
		defer func() { p.inTemplate = false }()
	}
	for p.accept("template") {
		p.skipTemplateParameters()
	}
	start := p.at
	switch p.Text(start) {
	case "public", "private", "protected":
		p.at += 2
		return
	case "using", "static_assert":
		p.alias()
		return
	}
	s := p.specifiers()
	shared := p.takeAttributes(start, p.at)
	const attributeBytes = 128
	for first := true; first || p.accept(","); first = false {
		if !first && len(s.Text)+attributeBytes*len(shared) > maxShared {
			p.err, p.at = p.Token(start).Pos.Errorf("this declaration is too long to declare several names"), len(p.Tokens)
			return
		}
		v, name := p.declarator(s)
		v.Attributes = slices.Concat(shared, v.Attributes)
		switch {
		case s.typedef:
			p.types[v.Name] = v.Type
		case p.startsParameters(s, v):
			p.function(namespace, s, v, name, owner)
			return
		case v.Name == "":
			if owner != nil && v.Type.Struct != nil && v.Type.Name == "" {
				owner.Members = append(owner.Members, v.Type.Struct.Members...)
			}
		default:
			p.variable(v, owner, start)
		}
	}
	p.skipDeclaration()
}

func (p *parser) skipTemplateParameters() {
	for open := 0; open > 0 || p.Text(p.at) == "<"; p.at++ {
		p.skipTo("<", ">", ">>")
		switch word := p.Text(p.at); word {
		case "<":
			open++
		case ">", ">>":
			open -= len(word)
		default:
			return
		}
	}
}

func (p *parser) skipDeclaration() {
	p.skipTo(";", "{")
	if word := p.Text(p.at); word == ";" || word == "{" {
		p.at = p.After(p.at)
	}
}

func (p *parser) alias() {
	if name := p.Text(p.at + 1); p.Text(p.at+2) == "=" {
		p.at += 3
		v, _ := p.declarator(p.specifiers())
		p.types[name] = v.Type
	}
	p.skipTo(";")
	p.accept(";")
}

// declarator reads up to an initializer or a parameter list, and returns the index of the name.
func (p *parser) declarator(s specifiers) (v Variable, name int) {
	start := p.at
	v = Variable{Type: s.Type, Constexpr: s.constexpr, Static: s.static, Extern: s.extern}
	p.pointers(&v.Type)
	end := -1
	if next := p.Text(p.at + 1); p.Text(p.at) == "(" && (next == "&" || next == "*") { // T (&name)[N]
		end = p.After(p.at)
		p.at++
		p.pointers(&v.Type)
	}
	name = min(p.at, len(p.Tokens)-1)
	v.Pos = p.Token(name).Pos
	if p.Token(p.at).Kind == Word {
		v.Name = p.Text(p.at)
		for p.at++; p.Text(p.at) == "::"; {
			p.at += 2
		}
	}
	if v.Name == "operator" {
		p.skipTo("(", ";")
	}
	var dims []int64
	for p.at = max(p.at, end); p.Text(p.at) == "["; p.at = p.After(p.at) {
		size, known := p.evaluate(p.span(p.at+1, p.Partner(p.at)))
		if !known {
			size = -1
		}
		dims = append(dims, size)
	}
	if dims = append(dims, v.Type.Dims...); len(dims) <= maxNesting {
		v.Type.Dims = dims
	}
	v.Attributes = p.takeAttributes(start, p.at)
	return v, name
}

// startsParameters tells a function from a variable that is initialized in parentheses.
func (p *parser) startsParameters(s specifiers, v Variable) bool {
	if p.Text(p.at) != "(" {
		return false
	}
	if next := p.Text(p.After(p.at)); next != ";" && next != "," {
		return true
	}
	isObject := !v.Type.Indirect() && (s.Space == "constant" || s.constexpr && s.Name == "sampler")
	return !isObject && p.Token(p.at+1).Kind != Number
}

// variable reads what follows the declarator of v, whose declaration began at start.
func (p *parser) variable(v Variable, owner *Struct, start int) {
	end := p.at
	word := p.Text(end)
	v.Initialized, v.Bitfield = word == "=" || word == "(" || word == "{", word == ":"
	p.skipInitializer()
	if v.Initialized && (v.Constexpr || v.Type.Const || v.Type.Space == "constant") {
		if value, known := p.evaluate(p.span(end+1, p.at)); known {
			p.values[v.Name] = value
		}
	}
	if owner != nil {
		if !v.Static {
			owner.Members = append(owner.Members, v)
		}
		return
	}
	if !v.Static && !v.Extern && !p.inTemplate {
		p.edits.makeStatic(start)
	}
	if index, ok := v.Attributes.Find("function_constant"); ok {
		p.Constants = append(p.Constants, FunctionConstant{v, uint32(index.Value)})
		p.edits.insert(end, " = ::__metal::function_constant<"+v.Type.Base+">("+strconv.FormatInt(index.Value, 10)+")")
		return
	}
	p.Globals = append(p.Globals, v)
}

// skipInitializer stops at the semicolon, or at a comma that starts another declarator. Other commas separate
// template arguments.
func (p *parser) skipInitializer() {
	for p.skipTo(",", ";"); p.Text(p.at) == ","; p.skipTo(",", ";") {
		next := p.Text(p.at + 2)
		if p.Text(p.at+1) == "*" || p.Token(p.at+1).Kind == Word && slices.Contains([]string{"=", ";", ",", "[", ":"}, next) {
			return
		}
		p.at++
	}
}
