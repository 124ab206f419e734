package scan

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// preprocessor is the only one that a source meets: clang gets its output, so both see the same tokens.
type preprocessor struct {
	options    Options
	macros     map[string]*macro
	conditions []condition
	budget     int             // tokens that macros may still handle
	included   map[string]bool // by text, because several names share one
	out        []Token
	library    int // the length of out when the first library header was included, or -1

	file      string
	lineShift int32
}

// condition is an open #if.
type condition struct {
	pos     Pos
	active  bool
	decided bool // no later branch can be taken
	inElse  bool
}

func newPreprocessor(options Options) (*preprocessor, error) {
	p := &preprocessor{options: options, macros: map[string]*macro{}, included: map[string]bool{}, budget: maxExpansion, library: -1}
	for _, name := range slices.Sorted(maps.Keys(options.Macros)) {
		line, err := tokenize("<macros>", name+" "+options.Macros[name])
		if err == nil {
			err = p.define(Pos{File: "<macros>", Line: 1, Col: 1}, line)
		}
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *preprocessor) run(name, source string) error {
	tokens, err := tokenize(name, source)
	if err != nil {
		return err
	}
	file, lineShift, open := p.file, p.lineShift, len(p.conditions)
	p.file, p.lineShift = name, 0
	p.out = slices.Grow(p.out, len(tokens))
	for len(tokens) > 0 && err == nil {
		part := tokens[:partSize(tokens)]
		tokens = tokens[len(part):]
		for i := range part {
			part[i].Pos.File = p.file
			part[i].Pos.Line += p.lineShift
		}
		switch {
		case startsDirective(part[0]):
			err = p.directive(part[0].Pos, part[1:])
		case p.active():
			p.out, err = p.expand(p.out, part, 0)
		}
	}
	if err == nil && len(p.conditions) > open {
		return p.conditions[open].pos.Errorf("this #if has no #endif")
	}
	p.file, p.lineShift = file, lineShift
	return err
}

func startsDirective(t Token) bool { return t.startsLine && t.Text == "#" }

// partSize measures one directive, or the text up to the next.
func partSize(tokens []Token) int {
	directive := startsDirective(tokens[0])
	for i, t := range tokens[1:] {
		if t.startsLine && (directive || t.Text == "#") {
			return i + 1
		}
	}
	return len(tokens)
}

func (p *preprocessor) active() bool {
	return len(p.conditions) == 0 || p.conditions[len(p.conditions)-1].active
}

func (p *preprocessor) directive(pos Pos, line []Token) error {
	if len(line) == 0 {
		return nil
	}
	name, rest := line[0].Text, line[1:]
	switch name {
	case "if", "ifdef", "ifndef":
		p.conditions = append(p.conditions, condition{pos: pos, decided: !p.active()})
		return p.branch(pos, name, rest)
	case "elif", "else", "endif":
		return p.branch(pos, name, rest)
	}
	if !p.active() {
		return nil
	}
	switch name {
	case "define":
		return p.define(pos, rest)
	case "undef":
		delete(p.macros, spell(rest))
	case "include", "import":
		return p.include(pos, spell(rest))
	case "line":
		return p.setLine(pos, rest)
	case "pragma":
		return p.pragma(pos, rest)
	case "error":
		return pos.Errorf("%s", spell(rest))
	case "warning":
	default:
		if line[0].Kind == Number { // the line marker of an already preprocessed file
			return p.setLine(pos, line)
		}
		return pos.Errorf("#%s is not a preprocessing directive", name)
	}
	return nil
}

func (p *preprocessor) branch(pos Pos, name string, rest []Token) (err error) {
	last := len(p.conditions) - 1
	if last < 0 {
		return pos.Errorf("#%s without #if", name)
	}
	c := &p.conditions[last]
	switch {
	case name == "endif":
		p.conditions = p.conditions[:last]
	case c.inElse:
		return pos.Errorf("#%s after #else", name)
	case c.decided:
		c.active = false
	case name == "else":
		c.active = true
	case name == "if" || name == "elif":
		c.active, err = p.test(pos, rest)
	case len(rest) == 0 || rest[0].Kind != Word:
		return pos.Errorf("#%s needs a macro name", name)
	default:
		c.active = p.defined(rest[0].Text) == (name == "ifdef")
	}
	c.decided, c.inElse = c.decided || c.active, name == "else"
	return err
}

func (p *preprocessor) defined(name string) bool {
	return p.macros[name] != nil || name == "__LINE__" || name == "__FILE__"
}

func isFeatureTest(name string) bool { return strings.HasPrefix(name, "__has_") }
func isClosing(t Token) bool         { return t.Text == ")" }

// test evaluates the condition of an #if.
func (p *preprocessor) test(pos Pos, line []Token) (bool, error) {
	var resolved []Token
	for i := 0; i < len(line); i++ {
		t := line[i]
		if t.Text == "defined" && i+1 < len(line) {
			name := line[i+1].Text
			if i++; name == "(" && i+2 < len(line) && line[i+2].Text == ")" {
				name = line[i+1].Text
				i += 2
			}
			t.Text, t.frozen = strconv.FormatBool(p.defined(name)), true
		} else if end := slices.IndexFunc(line[i:min(i+16, len(line))], isClosing); isFeatureTest(t.Text) && end > 2 {
			// Only a header can be present: a source must not count on an extension that Apple's clang may lack.
			_, found := p.header(spell(line[i+2 : i+end]))
			t.Text, t.frozen = strconv.FormatBool(found), true
			i += end
		}
		resolved = append(resolved, t)
	}
	expanded, err := p.expand(nil, resolved, 0)
	if err != nil {
		return false, err
	}
	value, ok := evaluate(expanded, func(string) (int64, bool) { return 0, true })
	if !ok {
		return false, pos.Errorf("the condition %q is not an integer constant expression", spell(line))
	}
	return value != 0, nil
}

func (p *preprocessor) setLine(pos Pos, line []Token) error {
	line, err := p.expand(nil, line, 0)
	if err != nil {
		return err
	}
	if len(line) == 0 {
		return pos.Errorf("#line needs a line number")
	}
	number, err := strconv.ParseUint(line[0].Text, 10, 30)
	if err != nil {
		return pos.Errorf("#line needs a line number, not %q", line[0].Text)
	}
	p.lineShift += int32(number) - pos.Line - 1
	if len(line) > 1 {
		if p.file, err = strconv.Unquote(strings.ReplaceAll(line[1].Text, `\?`, "?")); err != nil {
			return pos.Errorf("#line needs a file name in double quotes, not %s", line[1].Text)
		}
		if len(p.file) > maxShared {
			return pos.Errorf("the file name of this #line is longer than %d bytes", maxShared)
		}
	}
	return nil
}

func (p *preprocessor) header(target string) (text string, found bool) {
	if p.options.Header == nil {
		return "", false
	}
	return p.options.Header(strings.Trim(target, `<>"`))
}

func (p *preprocessor) include(pos Pos, target string) error {
	text, found := p.header(target)
	if !found {
		return pos.Errorf("cannot include %s: only Metal's own headers are available, so paste other files in", target)
	}
	if p.library < 0 {
		p.library = len(p.out)
	}
	if p.included[text] {
		return nil
	}
	p.included[text] = true
	first := len(p.out)
	err := p.run(target, text)
	for i := first; i < len(p.out); i++ { // a clash with one of its names is reported at the #include
		p.out[i].Pos = pos
	}
	return err
}

// pragma keeps the floating-point pragmas, so that clang checks their place. No other changes a result.
func (p *preprocessor) pragma(pos Pos, line []Token) error {
	words := make([]string, len(line))
	for i, t := range line {
		words[i] = t.Text
	}
	text := strings.Join(words, " ")
	if option, ok := strings.CutPrefix(text, "METAL fp "); ok { // section 1.6.3
		switch strings.ReplaceAll(option, " ", "") {
		case "math_mode(safe)", "math_mode(relaxed)", "math_mode(fast)", "contract(off)", "contract(on)", "contract(fast)":
			text = "clang fp contract(off)" // the host's arithmetic is exact in every mode
		default:
			return pos.Errorf("#pragma METAL fp takes math_mode(safe|relaxed|fast) or contract(off|on|fast)")
		}
	}
	if strings.HasPrefix(text, "clang fp ") || strings.HasPrefix(text, "STDC FP_CONTRACT ") {
		p.out = append(p.out, Token{Text: text, Pos: pos, Kind: pragma})
	}
	return nil
}
