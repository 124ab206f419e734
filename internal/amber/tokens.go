package amber

import (
	"fmt"
	"strconv"
	"strings"
)

// tokens reads a script word by word. After the first error every word is empty.
type tokens struct {
	lines []string
	line  int // of words, from 1
	words []string
	err   error
}

func (t *tokens) failf(format string, arguments ...any) {
	if t.err == nil {
		t.err = fmt.Errorf("line %d: %w", t.line, fmt.Errorf(format, arguments...))
	}
	t.words, t.lines = nil, nil
}

// nextLine moves to the next line that has words, and reports whether there is one.
func (t *tokens) nextLine() bool {
	if len(t.words) > 0 {
		t.failf("unexpected %q", t.words[0])
	}
	for continued := false; t.line < len(t.lines) && (continued || len(t.words) == 0); t.line++ {
		text, _, _ := strings.Cut(t.lines[t.line], "#")
		text, continued = strings.CutSuffix(strings.TrimSpace(text), `\`)
		t.words = append(t.words, strings.Fields(text)...)
	}
	return len(t.words) > 0
}

// nextInBlock moves to the next line, and reports false if that ends the block.
func (t *tokens) nextInBlock() bool {
	if !t.nextLine() {
		t.failf("END is missing")
		return false
	}
	return !t.accept("END")
}

// rawBlock returns the lines up to END as they are.
func (t *tokens) rawBlock() string {
	for first := t.line; t.line < len(t.lines); {
		t.line++
		if strings.TrimSpace(t.lines[t.line-1]) == "END" {
			return strings.Join(t.lines[first:t.line-1], "\n") + "\n"
		}
	}
	t.failf("END is missing")
	return ""
}

func (t *tokens) word() string {
	if len(t.words) == 0 {
		t.failf("the line ends too soon")
		return ""
	}
	word := t.words[0]
	t.words = t.words[1:]
	return word
}

func (t *tokens) restOfLine() []string {
	rest := t.words
	t.words = nil
	return rest
}

func (t *tokens) accept(keyword string) bool {
	found := len(t.words) > 0 && t.words[0] == keyword
	if found {
		t.word()
	}
	return found
}

func (t *tokens) require(keyword string) {
	if word := t.word(); word != keyword {
		t.failf("found %q in place of %s", word, keyword)
	}
}

func (t *tokens) count() int {
	const countBits = 24
	word := t.word()
	value, err := strconv.ParseUint(word, 0, countBits)
	if err != nil {
		t.failf("%q is not a count below 2^%d", word, countBits)
		return 0
	}
	return int(value)
}

func (t *tokens) countAfter(keyword string) int {
	t.require(keyword)
	return t.count()
}

// optionalCount returns the count after keyword, or 1.
func (t *tokens) optionalCount(keyword string) int {
	if t.accept(keyword) {
		return t.count()
	}
	return 1
}

// lookUp reads a name that the script has declared.
func lookUp[T Shader | buffer | Pipeline](t *tokens, declared map[string]*T) *T {
	name := t.word()
	if declared[name] == nil {
		t.failf("%q is not declared", name)
		return new(T)
	}
	return declared[name]
}
