package scan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// edits are the changes that turn MSL into C++ for OpenCL, by token index.
type edits map[int]edit

type edit struct {
	before   []string
	static   bool
	replaced bool
	text     string
}

func (list edits) insert(i int, text string) {
	e := list[i]
	e.before = append(e.before, text)
	list[i] = e
}

func (list edits) replace(i int, text string) {
	e := list[i]
	e.replaced, e.text = true, text
	list[i] = e
}

// makeStatic keeps a program-scope variable from the linker, where the C library may have its name.
func (list edits) makeStatic(i int) {
	e := list[i]
	e.static = true
	list[i] = e
}

// CPP returns the source for clang: the same tokens at the same positions, apart from the attributes and the few
// constructs that C++ for OpenCL spells differently.
func (f *File) CPP() string { return f.CPPWith(nil, "") }

// CPPWith is CPP with more text. The insertions go before the tokens with the given indices and before their pragmas,
// and the appendix follows the source.
func (f *File) CPPWith(insertions map[int]string, appendix string) string {
	list := make(edits, len(f.edits))
	for i, e := range f.edits {
		e.before = slices.Clip(e.before)
		list[i] = e
	}
	for i, text := range insertions {
		e := list[i]
		e.before = slices.Concat([]string{text}, e.before)
		list[i] = e
	}
	constants := make(map[string]uint32, len(f.Constants))
	for _, c := range f.Constants {
		constants[c.Name] = c.Index
	}
	for i, t := range f.Tokens {
		switch t.Text {
		case "struct", "class", "union":
			f.makeCopyable(list, i)
		case "is_function_constant_defined":
			if index, ok := constants[f.Text(i+2)]; ok {
				list.replace(i, "::__metal::is_defined")
				list.replace(i+2, strconv.FormatUint(uint64(index), 10))
			}
		case "?":
			f.loadArms(list, i)
		case "coherent":
			f.dropCoherent(list, i)
		case "always_inline":
			// Clang obeys it even without optimization, and calls that fan out then make code of exponential size.
			if f.Text(i-3) == "__attribute__" {
				list.replace(i, "")
			}
		}
		if t.Kind == Number && isBfloatLiteral(t.Text) {
			list.replace(i, "::bfloat("+t.Text[:len(t.Text)-2]+"f)")
		}
	}
	var out printer
	for i, t := range f.Tokens {
		out.token(t, list[i])
	}
	return out.String() + strings.Join(list[len(f.Tokens)].before, "") + "\n" + appendix + f.entryNames()
}

// entryNames declares a function under the real name of each global entry, for clang to report if the name is taken.
// They come last, because such a function hides a struct of its name.
func (f *File) entryNames() string {
	var out printer
	for _, body := range f.Bodies {
		if body.Entry != nil && !strings.Contains(body.Entry.Symbol, "::") {
			out.token(f.Token(body.Name), edit{before: []string{"void"}})
			out.WriteString("(struct __unused_overload);\n")
		}
	}
	return out.String()
}

func isBfloatLiteral(number string) bool {
	if !strings.HasSuffix(number, "bf") && !strings.HasSuffix(number, "BF") {
		return false
	}
	return !strings.ContainsAny(number, "xX") || strings.ContainsAny(number, "pP")
}

// IsCoherent reports whether token i is the qualifier of section 4.8, and not a name.
func (f *File) IsCoherent(i int) bool {
	scoped := f.Text(i+1) == "(" && f.Text(i+2) == "device" && f.Text(i+3) == ")"
	return f.Text(i) == "coherent" && (scoped || f.Token(i+1).Kind == Word)
}

// dropCoherent removes the qualifier: the host's memory is always coherent.
func (f *File) dropCoherent(list edits, i int) {
	if !f.IsCoherent(i) {
		return
	}
	list.replace(i, "")
	if f.Text(i+1) == "(" {
		for j := i + 1; j <= i+3; j++ {
			list.replace(j, "")
		}
	}
}

// makeCopyable gives the struct at i the copies out of constant memory that Metal has and OpenCL lacks.
// A struct that says for itself how it is made or copied is left alone, and so is one that has a member of its own
// name, which C++ allows only without constructors.
func (f *File) makeCopyable(list edits, i int) {
	name := i + 1
	if f.Text(name) == "alignas" || f.Text(name) == "__attribute__" {
		name = f.After(name + 1)
	}
	if f.Text(i-1) == "typedef" && f.Text(name) == "{" { // constructors need a name
		tag := "__unnamed" + strconv.Itoa(i)
		list.insert(name, tag)
		list.insert(f.Partner(name), " public: __METAL_COPYABLE("+tag+") ")
	}
	if f.Text(i-1) == "enum" || f.Token(name).Kind != Word || f.Text(name+1) != "{" {
		return
	}
	end := f.Partner(name + 1)
	for j := name + 2; j < end; j = f.After(j) {
		if f.Text(j) == f.Text(name) && strings.Contains("([;", f.Text(j+1)) ||
			f.Text(j) == "operator" && f.Text(j+1) == "=" {
			return
		}
	}
	list.insert(end, " public: __METAL_COPYABLE("+f.Text(name)+") ")
}

// loadArms turns the arms of the ?: at i into values where they name objects, which may be in different spaces.
func (f *File) loadArms(list edits, i int) {
	f.loadArm(list, i+1)
	for open := 0; i < len(f.Tokens) && f.Partner(i) >= i && f.Text(i) != ";" && open <= maxNesting; i = f.After(i) {
		switch f.Text(i) {
		case "?":
			open++
		case ":":
			if open--; open == 0 {
				f.loadArm(list, i+1)
				return
			}
		}
	}
}

// loadArm wraps an arm such as a, *p, (a) or f(x).b[i]->c. Any other is a value already.
func (f *File) loadArm(list edits, start int) {
	for f.Text(start) == "(" && endsArm(f.Text(f.After(start))) {
		start++
	}
	end := start
	for f.Text(end) == "*" {
		end++
	}
	if f.Token(end).Kind != Word && f.Text(end) != "(" {
		return
	}
	isCall := false
	for end = f.After(end); ; {
		switch f.Text(end) {
		case ".", "->", "::":
			if f.Token(end+1).Kind != Word {
				return
			}
			end, isCall = end+2, false
		case "[", "(":
			end, isCall = f.After(end), f.Text(end) == "("
		default:
			if endsArm(f.Text(end)) && (!isCall || f.Text(start) == "*") {
				list.insert(start, " ::__metal::arm(")
				list.insert(end, ")")
			}
			return
		}
	}
}

func endsArm(text string) bool { return len(text) == 1 && strings.Contains(":;,)]}", text) }

// printer puts each token back at its position, so that clang's diagnostics point into the user's file.
type printer struct {
	strings.Builder
	at   Pos
	last Pos // of the previous token
}

// maxIndent bounds the spaces written for one token, which keeps the output linear in the input.
const maxIndent = 240

func (p *printer) token(t Token, e edit) {
	if e.before != nil || e.static {
		p.moveTo(t.Pos)
		p.WriteString(strings.Join(e.before, ""))
		if e.static {
			p.WriteString(" static")
		}
		p.at, p.last = Pos{}, Pos{}
	}
	p.moveTo(t.Pos)
	if e.replaced {
		t.Text = " " + e.text + " "
	}
	p.WriteString(t.Text)
	p.at.Col += int32(len(t.Text))
	if e.replaced {
		p.at.Line = -1
	}
}

func (p *printer) moveTo(to Pos) {
	sameMacro := to == p.last
	p.last = to
	switch lines := to.Line - p.at.Line; {
	case to.File != p.at.File || p.at == Pos{}:
		fmt.Fprintf(p, "\n#line %d %s\n", max(to.Line, 1), quote(to.File))
		p.at = Pos{to.File, to.Line, 1}
	case p.at.Line < 0 || lines < 0 || lines > 8 || lines == 0 && to.Col < p.at.Col && !sameMacro:
		fmt.Fprintf(p, "\n#line %d\n", max(to.Line, 1))
		p.at.Line, p.at.Col = to.Line, 1
	case lines > 0:
		p.WriteString(strings.Repeat("\n", int(lines)))
		p.at.Line, p.at.Col = to.Line, 1
	case sameMacro:
		p.WriteByte(' ')
		p.at.Col = 1 << 30 // the next token of the source starts a fresh line
		return
	}
	for range min(to.Col-p.at.Col, maxIndent) {
		p.WriteByte(' ')
	}
	p.at.Col = to.Col
}
