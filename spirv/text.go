package spirv

import (
	"bytes"
	"encoding/binary"
	"sort"
	"strings"
	"unsafe"
)

// Name returns the OpName of id, or "". Like all text in a module, it may hold any bytes but zero.
func (m *Module) Name(id ID) string { return m.text(m.ids[id].name) }

// MemberName returns the member's OpMemberName, or "".
func (m *Module) MemberName(member *Member) string { return m.text(member.name) }

// Text returns the text of an OpString, or the name under which an instruction set was imported.
func (m *Module) Text(id ID) string { return m.Name(id) }

// text returns the string at a word offset, which Parse has seen to end. Offset 0 stands for no string.
func (m *Module) text(at uint32) string {
	if at == 0 {
		return ""
	}
	words := m.words[at:]
	raw := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 4*len(words))
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		raw = nil
		for _, word := range words[:stringWords(words)] {
			raw = binary.LittleEndian.AppendUint32(raw, word)
		}
	}
	return unsafe.String(&raw[0], bytes.IndexByte(raw, 0))
}

// stringWords returns the length of the string that starts words, or 0 if it does not end.
func stringWords(words []uint32) int {
	for i, word := range words {
		if word>>24 == 0 {
			return i + 1
		}
	}
	return 0
}

// ExtSet identifies an extended instruction set.
type ExtSet uint8

// The sets whose instructions appear in Insts.
const (
	ExtOther ExtSet = iota
	ExtGLSL
	ExtDebugPrintf
	ExtAMDTrinaryMinMax

	extDebugInfo // NonSemantic.Shader.DebugInfo, read for its line numbers
	extIgnored   // any other set without semantics
)

// ExtSet identifies the set that an OpExtInst names in its first operand.
func (m *Module) ExtSet(id ID) ExtSet { return ExtSet(m.ids[id].index) }

func extSetNamed(name string) ExtSet {
	switch {
	case name == "GLSL.std.450":
		return ExtGLSL
	case name == "NonSemantic.DebugPrintf":
		return ExtDebugPrintf
	case name == "SPV_AMD_shader_trinary_minmax":
		return ExtAMDTrinaryMinMax
	case strings.HasPrefix(name, "NonSemantic.Shader.DebugInfo."):
		return extDebugInfo
	case strings.HasPrefix(name, "NonSemantic."), name == "OpenCL.DebugInfo.100", name == "DebugInfo":
		return extIgnored
	}
	return ExtOther
}

// Line is a place in the shader's source.
type Line struct {
	File         string
	Line, Column uint32
}

// lineStart says where the instructions from Insts[position] on came from.
type lineStart struct {
	position     uint32
	file         uint32 // word offset of the name; 0 if they came from nowhere
	line, column uint32
}

// Line returns the source line of Insts[position], if the module has debug information for it.
func (m *Module) Line(position uint32) (Line, bool) {
	i := sort.Search(len(m.lines), func(i int) bool { return m.lines[i].position > position })
	if i == 0 || m.lines[i-1].file == 0 {
		return Line{}, false
	}
	start := m.lines[i-1]
	return Line{m.text(start.file), start.line, start.column}, true
}

func (p *parser) startLine(file, line, column uint32) {
	start := lineStart{uint32(len(p.Insts)), file, line, column}
	if last := len(p.lines) - 1; last >= 0 && p.lines[last].position == start.position {
		p.lines[last] = start
	} else {
		p.lines = append(p.lines, start)
	}
}

func (p *parser) endLine() {
	if len(p.lines) > 0 && p.lines[len(p.lines)-1].file != 0 {
		p.startLine(0, 0, 0)
	}
}

// decodeDebugInfo keeps the line numbers of NonSemantic.Shader.DebugInfo. Having no semantics, an instruction that
// makes no sense is dropped and not refused.
func (p *parser) decodeDebugInfo(result ID, number uint32, args []uint32) {
	const debugSource, debugLine, debugNoLine = 35, 103, 104
	switch {
	case number == debugSource && len(args) >= 1 && p.sortOf(args[0]) == sortString:
		p.ids[result].name = p.ids[args[0]].name
	case number == debugLine && len(args) >= 5 && p.sortOf(args[0]) == sortDebug &&
		p.sortOf(args[1]) == sortValue && p.sortOf(args[3]) == sortValue:
		line, _ := p.Literal(args[1])
		column, _ := p.Literal(args[3])
		p.startLine(p.ids[args[0]].name, uint32(line), uint32(column))
	case number == debugNoLine:
		p.endLine()
	}
}
