package scan

import (
	"slices"
	"strconv"
)

type macro struct {
	params    map[string]int // nil for a macro without parentheses
	variadic  bool
	body      []Token
	expanding bool
}

func (p *preprocessor) define(pos Pos, line []Token) error {
	if len(line) == 0 || line[0].Kind != Word {
		return pos.Errorf("#define needs a macro name")
	}
	m := &macro{body: line[1:]}
	if len(m.body) > 0 && m.body[0].Text == "(" && !m.body[0].afterSpace {
		end := slices.IndexFunc(m.body, isClosing)
		if end < 0 || !m.setParams(m.body[1:end]) {
			return pos.Errorf("the parameters of macro %s are not a list of names", line[0].Text)
		}
		m.body = m.body[end+1:]
	}
	if n := len(m.body); n > 0 && (m.body[0].Text == "##" || m.body[n-1].Text == "##") {
		return pos.Errorf("## cannot start or end a macro")
	}
	p.macros[line[0].Text] = m
	return nil
}

func (m *macro) setParams(list []Token) bool {
	m.params = map[string]int{}
	for i, t := range list {
		_, repeated := m.params[t.Text]
		switch {
		case i%2 == 1 && t.Text == ",":
		case i%2 == 1 || repeated || t.Text == "__VA_ARGS__":
			return false
		case t.Text == "..." && i == len(list)-1:
			m.params["__VA_ARGS__"], m.variadic = i/2, true
		case t.Kind == Word:
			m.params[t.Text] = i / 2
		default:
			return false
		}
	}
	return len(list) == 0 || len(list)%2 == 1
}

// pending is the text left to expand: the source, under the replacement of each macro that is being read.
type pending []replacement

type replacement struct {
	tokens []Token
	macro  *macro
}

func (s *pending) peek() Token {
	for len(*s) > 0 {
		top := (*s)[len(*s)-1]
		if len(top.tokens) > 0 {
			return top.tokens[0]
		}
		if top.macro != nil {
			top.macro.expanding = false
		}
		*s = (*s)[:len(*s)-1]
	}
	return Token{}
}

func (s *pending) next() Token {
	t := s.peek()
	if t.Kind != End {
		top := &(*s)[len(*s)-1]
		top.tokens = top.tokens[1:]
	}
	return t
}

// expand appends tokens to out with every macro replaced.
func (p *preprocessor) expand(out, tokens []Token, depth int) ([]Token, error) {
	input := pending{{tokens: tokens}}
	for t := input.next(); t.Kind != End; t = input.next() {
		var m *macro
		if t.Kind == Word && !t.frozen {
			m = p.macros[t.Text]
		}
		if m == nil || m.expanding || m.params != nil && input.peek().Text != "(" {
			t.frozen = t.frozen || m != nil && m.expanding
			out = append(out, withPosition(t))
			continue
		}
		if depth > maxNesting {
			return nil, t.Pos.Errorf("macros nest more than %d deep", maxNesting)
		}
		args, err := p.arguments(t, m, &input)
		if err != nil {
			return nil, err
		}
		body, err := p.substitute(t, m, args, depth)
		if err != nil {
			return nil, err
		}
		m.expanding = true
		input = append(input, replacement{body, m})
	}
	return out, nil
}

func withPosition(t Token) Token {
	switch t.Text {
	case "__LINE__":
		t.Text, t.Kind = strconv.Itoa(int(t.Pos.Line)), Number
	case "__FILE__":
		t.Text, t.Kind = quote(t.Pos.File), Quoted
	}
	return t
}

func (p *preprocessor) spend(use Token, tokens int) error {
	if p.budget -= tokens; p.budget < 0 {
		return use.Pos.Errorf("macros expand to more than %d tokens", maxExpansion)
	}
	return nil
}

func (p *preprocessor) arguments(use Token, m *macro, input *pending) ([][]Token, error) {
	if m.params == nil {
		return nil, nil
	}
	input.next()
	args := make([][]Token, 1)
	for t, open := input.next(), 0; open > 0 || t.Text != ")"; t = input.next() {
		switch {
		case t.Kind == End:
			return nil, use.Pos.Errorf("the arguments of macro %s have no end", use.Text)
		case t.Text == "(":
			open++
		case t.Text == ")":
			open--
		case t.Text == "," && open == 0 && (!m.variadic || len(args) < len(m.params)):
			args = append(args, nil)
			continue
		}
		if err := p.spend(use, 1); err != nil {
			return nil, err
		}
		args[len(args)-1] = append(args[len(args)-1], t)
	}
	switch {
	case len(m.params) == 0 && len(args) == 1 && args[0] == nil:
		return nil, nil
	case m.variadic && len(args) == len(m.params)-1:
		return append(args, nil), nil
	case len(args) != len(m.params):
		return nil, use.Pos.Errorf("macro %s takes %d arguments, not %d", use.Text, len(m.params), len(args))
	}
	return args, nil
}

// substitute returns the body of m with its parameters replaced, and # and ## applied.
func (p *preprocessor) substitute(use Token, m *macro, args [][]Token, depth int) (out []Token, err error) {
	leftIsEmpty := true
	for i := 0; i < len(m.body); i++ {
		pasted := m.body[i].Text == "##" && i+1 < len(m.body)
		if pasted {
			i++
		}
		var piece []Token
		if piece, i, err = p.operand(m, i, args, pasted, depth); err != nil {
			return nil, err
		}
		if err = p.spend(use, 1+len(piece)); err != nil {
			return nil, err
		}
		glue := pasted && !leftIsEmpty
		leftIsEmpty = len(piece) == 0 && !glue
		switch last := len(out) - 1; {
		case glue && out[last].Text == "," && m.body[i].Text == "__VA_ARGS__":
			if len(piece) == 0 { // the GNU rule that drops the comma
				out, leftIsEmpty = out[:last], true
			}
		case glue && len(piece) > 0:
			if out[last], err = p.paste(use, out[last], piece[0]); err != nil {
				return nil, err
			}
			piece = piece[1:]
		}
		out = append(out, piece...)
	}
	for i := range out {
		out[i].Pos = use.Pos
	}
	return out, nil
}

// operand returns what the body's token i stands for, and the index of the last token that it used.
func (p *preprocessor) operand(m *macro, i int, args [][]Token, pasted bool, depth int) ([]Token, int, error) {
	next := ""
	if i+1 < len(m.body) {
		next = m.body[i+1].Text
	}
	if param, ok := m.params[next]; ok && m.body[i].Text == "#" {
		text := quote(spell(args[param]))
		return []Token{{Text: text, Kind: Quoted}}, i + 1, p.spend(m.body[i], len(text))
	}
	param, ok := m.params[m.body[i].Text]
	switch {
	case !ok:
		return m.body[i : i+1], i, nil
	case pasted || next == "##":
		return args[param], i, nil
	}
	expanded, err := p.expand(nil, args[param], depth+1)
	if len(expanded) > 0 {
		expanded[0].afterSpace = m.body[i].afterSpace
	}
	return expanded, i, err
}

func (p *preprocessor) paste(use, left, right Token) (Token, error) {
	text := left.Text + right.Text
	kind, size := measure(text)
	if size != len(text) {
		return left, use.Pos.Errorf("pasting %s and %s does not make one token", left.Text, right.Text)
	}
	return Token{Text: text, Kind: kind, afterSpace: left.afterSpace}, p.spend(use, len(text))
}
