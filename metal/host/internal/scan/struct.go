package scan

// structType reads a struct, class or union, whether it is defined here or only named.
func (p *parser) structType() Type {
	for p.at++; p.Text(p.at) == "alignas" || p.Text(p.at) == "__attribute__"; {
		p.at = p.After(p.at + 1)
	}
	var t Type
	if word := p.Text(p.at); p.Token(p.at).Kind == Word && word != "struct" && word != "class" && word != "union" {
		t = p.baseType()
	}
	if p.accept("final"); p.Text(p.at) == ":" {
		p.skipTo("{", ";")
	}
	if p.Text(p.at) != "{" {
		return t
	}
	s := &Struct{Name: t.Base}
	end := p.Partner(p.at)
	for p.at++; p.at < end; {
		start := p.at
		p.declaration("", s)
		p.at = max(p.at, start+1)
	}
	p.at = end + 1
	t = Type{Base: s.Name, Name: s.Name, Struct: s}
	p.Structs = append(p.Structs, s)
	if s.Name != "" {
		p.types[s.Name] = t
	}
	return t
}

// enumType reads an enumeration, whose values may number slots.
func (p *parser) enumType() Type {
	p.at++
	_ = p.accept("class") || p.accept("struct")
	t := Type{Base: "enum"}
	if p.Token(p.at).Kind == Word {
		t.Base, t.Name = p.Text(p.at), p.Text(p.at)
		p.at++
	}
	if p.Text(p.at) == ":" {
		p.skipTo("{", ";")
	}
	if p.Text(p.at) != "{" {
		return t
	}
	end := p.Partner(p.at)
	value, known := int64(0), true
	for p.at++; p.at < end; p.at++ {
		start := p.at
		if p.skipTo(","); p.Text(start+1) == "=" {
			value, known = p.evaluate(p.span(start+2, p.at))
		}
		if known {
			p.values[p.Text(start)] = value
		}
		value++
	}
	p.at = end + 1
	return t
}
