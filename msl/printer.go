package msl

import (
	"math/bits"
	"strconv"

	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// printer holds the text. Everything is printed at the end of out; what belongs elsewhere in the file, such as a
// type that an expression has just mentioned for the first time, is then moved there. A declaration that another
// one needs is finished first, and so comes first.
type printer struct {
	out          buffer
	declarations buffer
	helperText   buffer
	helpersUsed  []bool // by helper.index
	links        []link // a stack of the paths of places
	conversions  map[[2]spirv.ID]name

	earlierFunctions, earlierDeclarations spilled // what came before out and declarations

	printerProgress
}

type printerProgress struct {
	step        stepID // that is being printed
	position    uint32 // of the statement that is being printed
	indent      int
	inClause    bool // statements are the comma-separated last clause of a for loop
	clauseStart int
	maxOutput   int
}

// usualOutput is about the most bytes that real shaders print for an instruction.
const usualOutput = 32

// The output may be at most this large.
const (
	baseOutputLimit           = 16 << 20
	outputLimitPerInstruction = 1024
	largestOutput             = 64 << 20
)

func (p *printer) reset(module *spirv.Module) {
	clear(p.helpersUsed)
	clear(p.conversions)
	reuse.Empty(&p.out, min(usualOutput*(len(module.Insts)-len(module.Globals)), chunkSize))
	reuse.Empty(&p.declarations, min(usualOutput*len(module.Globals), chunkSize))
	p.helperText = p.helperText[:0]
	reuse.Empty(&p.links, 1)
	p.earlierFunctions, p.earlierDeclarations = spilled{}, spilled{}
	p.printerProgress = printerProgress{maxOutput: min(baseOutputLimit+outputLimitPerInstruction*len(module.Insts), largestOutput)}
}

func (t *translator) outputSize() int {
	return t.earlierFunctions.size + len(t.out) + t.earlierDeclarations.size + len(t.declarations) + len(t.text)
}

func (t *translator) checkOutputSize() {
	if t.outputSize() > t.maxOutput {
		t.refuse("the output would pass the limit of %d bytes for a module of this size", t.maxOutput)
	}
}

// betweenStatements is called in a function's body, where no text is in progress.
func (t *translator) betweenStatements() {
	if len(t.out) >= chunkSize {
		t.checkOutputSize()
		if !t.inClause {
			t.earlierFunctions.spill(&t.out)
		}
	}
}

func (p *printer) print(text string) { p.out.add(text) }
func (p *printer) char(c byte)       { p.out = append(p.out, c) }

// prints is not inlined: it has many callers, and few of them run often.
//
//go:noinline
func (p *printer) prints(parts ...string) {
	for _, part := range parts {
		p.out.add(part)
	}
}

func (p *printer) number(n uint64) {
	switch {
	case n < 10:
		p.char('0' + byte(n))
	case n < 100:
		p.twoDigits(uint8(n))
	case n < 1000:
		p.char('0' + byte(uint16(n)/100))
		p.twoDigits(uint8(uint16(n) % 100))
	case n < 10000:
		p.twoDigits(uint8(uint16(n) / 100))
		p.twoDigits(uint8(uint16(n) % 100))
	default:
		p.out = strconv.AppendUint(p.out, n, 10)
	}
}

func (p *printer) twoDigits(n uint8) { p.out = append(p.out, '0'+n/10, '0'+n%10) }

// hexadecimal is several times as fast as strconv, which matters for tables of constants.
func (p *printer) hexadecimal(n uint64) {
	p.print("0x")
	start := len(p.out)
	p.print("0000000000000000"[bits.LeadingZeros64(n|1)/4:])
	digits := p.out[start:]
	for i := len(digits) - 1; i >= 0; i-- {
		digits[i] = "0123456789abcdef"[n%16]
		n /= 16
	}
}

// around prints a number between two texts.
func (p *printer) around(before string, n uint32, after string) {
	p.print(before)
	p.number(uint64(n))
	if len(after) == 1 {
		p.char(after[0])
	} else if after != "" {
		p.print(after)
	}
}

func (t *translator) name(n name) { t.out.addPiece(&t.text, n) }

// valueName prints the variable that holds a value.
func (t *translator) valueName(id spirv.ID) {
	if n := t.values[id].name; !n.empty() {
		t.name(n)
		return
	}
	t.char('_')
	t.number(uint64(id))
}

// comma separates the items of a list.
func (p *printer) comma(index int) {
	if index > 0 {
		p.out = append(p.out, ',', ' ')
	}
}

// listComma separates the items of a list that starts at that mark.
func (p *printer) listComma(mark int) { p.comma(len(p.out) - mark) }

// begin starts a statement or a line.
func (p *printer) begin() {
	const longLine = 256
	reuse.Reserve(&p.out, longLine)
	if p.inClause {
		p.listComma(p.clauseStart)
		return
	}
	const blanks = "                " // the usual indentations are a part of this, which takes one move
	end := len(p.out) + 4*p.indent
	for p.print(blanks); len(p.out) < end; {
		p.print(blanks)
	}
	p.out = p.out[:end]
}

// end finishes a statement.
func (p *printer) end() {
	if !p.inClause {
		p.out = append(p.out, ';', '\n')
	}
}

func (p *printer) statement(text string) {
	p.begin()
	p.print(text)
	p.end()
}

func (p *printer) openBrace() {
	p.print(" {\n")
	p.indent++
}

// closeBrace leaves the line open, for an else or a semicolon.
func (p *printer) closeBrace() {
	p.indent--
	p.begin()
	p.char('}')
}

func (p *printer) closeBlock() {
	p.closeBrace()
	p.char('\n')
}

// aside is text in progress that belongs somewhere else.
type aside struct {
	mark, indent int
	inClause     bool
}

func (p *printer) beginAside(indent int) aside {
	a := aside{len(p.out), p.indent, p.inClause}
	p.indent, p.inClause = indent, false
	return a
}

func (p *printer) moveAside(a aside, to *buffer) {
	reuse.Reserve(to, len(p.out)-a.mark)
	to.add(asString(p.out[a.mark:]))
	p.out = p.out[:a.mark]
	p.indent, p.inClause = a.indent, a.inClause
}

// beginDeclaration starts a paragraph at file scope.
func (p *printer) beginDeclaration() aside {
	a := p.beginAside(0)
	p.char('\n')
	return a
}

func (t *translator) endDeclaration(a aside) {
	t.moveAside(a, &t.declarations)
	t.earlierDeclarations.spill(&t.declarations)
	reuse.Reserve(&t.text, maxNameLength)
	t.checkOutputSize()
}

// cut turns the text after mark into a name.
func (t *translator) cut(mark int) name {
	n := t.keep(asString(t.out[mark:]))
	t.out = t.out[:mark]
	return n
}

// precedence orders C++'s operators. An expression is parenthesized if its own is below what its context asks for.
type precedence uint8

const (
	precAny precedence = iota
	precConditional
	precLogicalOr
	precLogicalAnd
	precBitOr
	precBitXor
	precBitAnd
	precEquality
	precRelational
	precShift
	precAdditive
	precMultiplicative
	precUnary
	precPostfix
)

func (p *printer) openParen(needed bool) {
	if needed {
		p.char('(')
	}
}

func (p *printer) closeParen(needed bool) {
	if needed {
		p.char(')')
	}
}

// quoted prints user text as a string literal. Octal escapes have a fixed length, and ? could start a trigraph.
func (p *printer) quoted(text string) {
	p.char('"')
	for _, c := range []byte(text) {
		switch {
		case c == '"' || c == '\\' || c == '?':
			p.out = append(p.out, '\\', c)
		case c < ' ' || c > '~':
			p.out = append(p.out, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7)
		default:
			p.char(c)
		}
	}
	p.char('"')
}
