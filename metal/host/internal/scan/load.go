package scan

import (
	"fmt"
	"strings"
)

// load takes the preprocessor's output, pairs its brackets, and sets attributes and pragmas aside.
func (p *parser) load(tokens []Token, library int) error {
	p.Tokens, p.Library = tokens[:0], -1
	p.partners = make([]int32, 0, len(tokens))
	var open []int32
	for i := 0; i < len(tokens); i++ {
		t, here := tokens[i], len(p.Tokens)
		if p.Library < 0 && library >= 0 && i >= library {
			p.Library = here
		}
		switch {
		case t.Kind == invalid && (t.Text[0] == '"' || t.Text[0] == '\''):
			return t.Pos.Errorf("this literal has no closing quote")
		case t.Kind == invalid || t.Text == "#" || t.Text == "##":
			return t.Pos.Errorf("stray %q: this is not MSL source text", t.Text)
		case t.Kind == pragma:
			p.edits.insert(here, fmt.Sprintf("\n#line %d %s\n#pragma %s\n", max(t.Pos.Line, 1), quote(t.Pos.File), t.Text))
			continue
		case t.Text == "[" && i+1 < len(tokens) && tokens[i+1].Text == "[":
			list, size, err := readAttributes(tokens[i:])
			if err != nil {
				return err
			}
			p.attributes[here] = append(p.attributes[here], list...)
			p.Attributes = append(p.Attributes, list...)
			i += size - 1
			continue
		}
		p.Tokens, p.partners = append(p.Tokens, t), append(p.partners, int32(here))
		var err error
		if open, err = p.pair(open, int32(here)); err != nil {
			return err
		}
	}
	if len(open) > 0 {
		t := p.Tokens[open[len(open)-1]]
		return t.Pos.Errorf("this %q is never closed", t.Text)
	}
	return nil
}

// pair updates the stack of open brackets with token i.
func (p *parser) pair(open []int32, i int32) ([]int32, error) {
	switch t := p.Tokens[i]; t.Text {
	case "(", "[", "{":
		if len(open) == maxNesting {
			return nil, t.Pos.Errorf("brackets nest more than %d deep", maxNesting)
		}
		return append(open, i), nil
	case ")", "]", "}":
		last := len(open) - 1
		if last < 0 || !strings.Contains("() [] {}", p.Tokens[open[last]].Text+t.Text) {
			return nil, t.Pos.Errorf("this %q has no opening bracket of its kind", t.Text)
		}
		p.partners[i], p.partners[open[last]] = open[last], i
		return open[:last], nil
	}
	return open, nil
}

// readAttributes reads the [[...]] at the start of tokens, and counts the tokens that it spans.
func readAttributes(tokens []Token) (list Attributes, size int, err error) {
	at := func(i int) Token {
		if i < len(tokens) {
			return tokens[i]
		}
		return Token{}
	}
	for i := 2; ; {
		switch {
		case at(i).Text == "]" && at(i+1).Text == "]":
			return list, i + 2, nil
		case at(i).Text == ",":
			i++
			continue
		case at(i).Kind != Word || i > 2 && at(i-1).Text != ",":
			return nil, 0, tokens[0].Pos.Errorf("expected attributes separated by commas and closed by ]]")
		}
		a := Attribute{Name: at(i).Text, Pos: at(i).Pos}
		if i++; at(i).Text == "::" {
			a.Name += "::" + at(i+1).Text
			i += 2
		}
		if at(i).Text == "(" {
			i += a.readArguments(tokens[i:])
		}
		list = append(list, a)
	}
}

func (a *Attribute) readArguments(tokens []Token) (size int) {
	var arg []Token // a copy, because load overwrites tokens
	open := 0
	for size = 1; size < len(tokens) && open >= 0; size++ {
		switch tokens[size].Text {
		case "(":
			open++
		case ")":
			open--
		}
		if open > 0 || open == 0 && tokens[size].Text != "," {
			arg = append(arg, tokens[size])
		} else if len(arg) > 0 {
			a.args, a.Args, arg = append(a.args, arg), append(a.Args, spell(arg)), nil
		}
	}
	return size
}

// takeAttributes claims the attributes that stood before the tokens first to last.
func (p *parser) takeAttributes(first, last int) (list Attributes) {
	for i := first; i <= last && len(p.attributes) > 0; i++ {
		for _, a := range p.attributes[i] {
			if len(a.args) > 0 {
				a.Value, a.Known = p.evaluate(a.args[0])
			}
			list = append(list, a)
		}
		delete(p.attributes, i)
	}
	return list
}
