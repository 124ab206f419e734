package launch

import (
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
)

// instrumenter adds calls that tell the runner about loops and threadgroup variables. It changes no token.
type instrumenter struct {
	*scan.File
	before map[int]string
	// tails marks each while that closes a do loop.
	tails map[int]bool
}

// instrument returns the text to put before each token.
func instrument(file *scan.File) map[int]string {
	in := instrumenter{File: file, before: map[int]string{}, tails: map[int]bool{}}
	for _, body := range file.Bodies {
		if body.Entry != nil {
			in.threadgroupVariables(body)
		}
	}
	if threadsMeet(file) {
		in.loops()
	}
	return in.before
}

// threadsMeet reports whether the source may use a function that depends on which threads call it together.
func threadsMeet(file *scan.File) bool {
	hasFragment := slices.ContainsFunc(file.Functions, func(f *scan.Function) bool { return f.Stage == scan.Fragment })
	return slices.ContainsFunc(file.Tokens, func(t scan.Token) bool {
		switch t.Text {
		case "dfdx", "dfdy", "fwidth", "sample", "sample_compare", "sparse_sample", "sparse_sample_compare",
			"calculate_clamped_lod", "calculate_unclamped_lod":
			return hasFragment
		}
		return strings.HasPrefix(t.Text, "simd_") || strings.HasPrefix(t.Text, "simdgroup_") || strings.HasPrefix(t.Text, "quad_")
	})
}

// advance stands on both sides of a loop's step or condition: they follow the body in time, but may precede it in the code.
const advance = "++__loop.progress"

func (in instrumenter) loops() {
	for i := 0; i < len(in.Tokens); i++ {
		keyword := in.Text(i)
		if keyword == "constexpr" && in.Text(i-1) != "if" {
			i = in.Partner(in.find(i, "{", ";")) // it cannot hold a counter, nor meet other threads
		}
		if keyword != "for" && keyword != "while" && keyword != "do" {
			continue
		}
		if !in.tails[i] {
			in.before[i] += " if (::__metal::loop __loop; false) {} else "
		}
		if keyword == "do" {
			in.tails[in.afterStatement(i+1)] = true
		} else if in.Text(i+1) == "(" {
			in.loopHeader(keyword, i+1, in.Partner(i+1))
		}
	}
}

func (in instrumenter) loopHeader(keyword string, open, end int) {
	step := in.find(in.find(open+1, ";")+1, ";") + 1
	declares := in.Token(open+1).Kind == scan.Word && in.Token(open+2).Kind == scan.Word
	switch {
	case keyword == "while" && !declares:
		in.before[open+1] += advance + " && ("
		in.before[end] += ") && " + advance
	case keyword == "for" && step == end:
		in.before[end] += advance
	case keyword == "for" && step < end:
		in.before[step] += advance + ", "
		in.before[end] += ", " + advance
	default:
		in.before[end+1] += " if (!" + advance + ") {} else "
	}
}

// find returns the first of the texts from token i on, outside any brackets that open on the way.
// It stops at the end of the brackets that i is in.
func (in instrumenter) find(i int, texts ...string) int {
	for i < len(in.Tokens) && in.Partner(i) >= i && !slices.Contains(texts, in.Text(i)) {
		i = in.After(i)
	}
	return i
}

// afterStatement returns the index that follows the statement at i.
func (in instrumenter) afterStatement(i int) int {
	var open []string // the ifs that may still have an else, and the dos that still need their while
	for i < len(in.Tokens) {
		switch word := in.Text(i); word {
		case "do":
			open, i = append(open, word), i+1
			continue
		case "if":
			open = append(open, word)
			fallthrough
		case "for", "while", "switch":
			i = in.After(in.find(i, "("))
			continue
		case "{":
			i = in.After(i)
		default:
			i = in.find(i, ";") + 1
		}
		for ; len(open) > 0 && (open[len(open)-1] == "do" || in.Text(i) != "else"); open = open[:len(open)-1] {
			if open[len(open)-1] == "do" {
				i = in.find(i, ";") + 1
			}
		}
		if len(open) == 0 {
			break
		}
		open, i = open[:len(open)-1], i+1
	}
	return i
}

// threadgroupVariables follows each declaration with a call that has the runner poison the variable.
func (in instrumenter) threadgroupVariables(body scan.Body) {
	for i := body.Open; i < body.Close; i++ {
		switch in.Text(i) {
		case "(":
			i = in.Partner(i)
		case "typedef", "using":
			i = in.find(i, ";")
		case "threadgroup":
			names, end := in.declared(i + 1)
			for _, name := range names {
				in.before[end+1] += " ::__metal::abi::__metal_threadgroup_variable(&" + name + ", sizeof " + name + "); "
			}
			i = end
		}
	}
}

// declared returns the names that a declaration gives to objects, and where it stopped reading.
func (in instrumenter) declared(i int) (names []string, end int) {
	for angles := 0; i < len(in.Tokens); i = in.After(i) {
		switch text := in.Text(i); {
		case text == "<":
			angles++
		case text == ">" || text == ">>":
			angles -= len(text)
		case text == ";":
			return names, i
		case angles < 0 || text == "}" || angles == 0 && (text == "*" || text == "&" || text == "="):
			return nil, i
		case angles == 0 && in.Token(i).Kind == scan.Word && slices.Contains([]string{"[", ",", ";"}, in.Text(i+1)):
			names = append(names, text)
		}
	}
	return nil, i
}
