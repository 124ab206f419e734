package scan

import (
	"fmt"
	"strings"
)

// Pos is a place in the source, after #line directives. Columns count bytes, as clang's do.
type Pos struct {
	File      string
	Line, Col int32
}

func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col) }

// Error is one diagnostic, in the form that clang uses.
type Error struct {
	Pos     Pos
	Message string
}

func (e *Error) Error() string { return e.Pos.String() + ": error: " + e.Message }

// Errorf makes a diagnostic at p.
func (p Pos) Errorf(format string, args ...any) *Error {
	return &Error{Pos: p, Message: fmt.Sprintf(format, args...)}
}

// Kind is the lexical class of a token.
type Kind uint8

// The kinds of token.
const (
	End     Kind = iota // past the last token
	Word                // an identifier or a keyword
	Number              // any preprocessing number
	Quoted              // a string or character literal
	Symbol              // an operator or a bracket
	invalid             // an error, unless it is in a skipped branch
	pragma              // a whole directive that clang must see
)

// Token is a preprocessing token. One that a macro produced has the position of the macro's use.
type Token struct {
	Text string
	Pos  Pos
	Kind Kind

	startsLine bool
	afterSpace bool
	frozen     bool // met inside its own macro, so never expanded again
}

type lexer struct {
	text      string
	at        int
	lineStart int
	pos       Pos
}

func tokenize(name, text string) ([]Token, error) {
	l := lexer{text: strings.TrimPrefix(text, "\uFEFF"), pos: Pos{File: name, Line: 1}}
	tokens := make([]Token, 0, len(text)/4)
	for {
		start := l.at
		newLine, err := l.skipSpace()
		if err != nil || l.at == len(l.text) {
			return tokens, err
		}
		kind, size := measure(l.text[l.at:])
		tokens = append(tokens, Token{
			Text: l.text[l.at : l.at+size], Pos: l.here(), Kind: kind,
			startsLine: newLine || start == 0, afterSpace: l.at > start,
		})
		l.at += size
	}
}

func (l *lexer) here() Pos {
	l.pos.Col = int32(l.at-l.lineStart) + 1
	return l.pos
}

func (l *lexer) advance(n int) {
	for end := l.at + n; l.at < end; l.at++ {
		if l.text[l.at] == '\n' {
			l.pos.Line++
			l.lineStart = l.at + 1
		}
	}
}

// skipSpace passes white space and comments, and reports whether a logical line ended among them.
func (l *lexer) skipSpace() (newLine bool, err error) {
	for l.at < len(l.text) {
		switch rest := l.text[l.at:]; {
		case isSpace(rest[0]):
			newLine = newLine || rest[0] == '\n'
			l.advance(1)
		case spliceSize(rest) > 0:
			l.advance(spliceSize(rest))
		case strings.HasPrefix(rest, "//"):
			for l.at < len(l.text) && l.text[l.at] != '\n' {
				l.advance(max(1, spliceSize(l.text[l.at:])))
			}
		case strings.HasPrefix(rest, "/*"):
			end := strings.Index(rest[2:], "*/")
			if end < 0 {
				return false, l.here().Errorf("this comment has no end")
			}
			l.advance(end + 4)
		default:
			return newLine, nil
		}
	}
	return newLine, nil
}

// spliceSize measures a backslash that joins two lines.
func spliceSize(text string) int {
	switch {
	case strings.HasPrefix(text, "\\\n"):
		return 2
	case strings.HasPrefix(text, "\\\r\n"):
		return 3
	}
	return 0
}

// measure classifies the token at the start of text.
func measure(text string) (kind Kind, size int) {
	switch c := text[0]; {
	case isDigit(c) || c == '.' && len(text) > 1 && isDigit(text[1]):
		return Number, numberSize(text)
	case isWordByte(c):
		for size < len(text) && isWordByte(text[size]) {
			size++
		}
		return Word, size
	case c == '"' || c == '\'':
		return measureQuoted(text)
	case strings.IndexByte("()[]{},;?~", c) >= 0:
		return Symbol, 1
	case strings.IndexByte("+-*/%^&|!=<>.:#", c) < 0:
		return invalid, 1
	}
	for size = min(3, len(text)); size > 1; size-- {
		switch text[:size] {
		case "<<=", ">>=", "...", "->*", "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
			"+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "##", ".*":
			return Symbol, size
		}
	}
	return Symbol, 1
}

func numberSize(text string) int {
	size := 1
	for ; size < len(text); size++ {
		c := text[size]
		exponentSign := (c == '+' || c == '-') && strings.IndexByte("eEpP", text[size-1]) >= 0
		separator := c == '\'' && size+1 < len(text) && isWordByte(text[size+1])
		if !isWordByte(c) && c != '.' && !exponentSign && !separator {
			break
		}
	}
	return size
}

func measureQuoted(text string) (Kind, int) {
	size := 1
	for escaped := false; size < len(text) && text[size] != '\n'; size++ {
		if text[size] == text[0] && !escaped {
			return Quoted, size + 1
		}
		escaped = !escaped && text[size] == '\\'
	}
	return invalid, size
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= 0x80
}

// spell joins tokens with a space wherever the source had one, or two words would run together.
func spell(tokens []Token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && (t.afterSpace || t.Kind == Word && tokens[i-1].Kind == Word) {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}

// quote makes a C string literal that holds any bytes.
func quote(text string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?' {
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}
