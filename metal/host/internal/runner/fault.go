package runner

import (
	"bytes"
	"debug/dwarf"
	"debug/elf"
	"errors"
	"fmt"
	"strings"
)

// position is a line of a source.
type position struct {
	file string
	line int
}

// decodeFault is the other end of fault in fault.cpp.
func (p *Program) decodeFault(d *decoder) error {
	message, thread := d.text(), d.text()
	candidates := []position{{d.text(), int(d.word())}} // from the sanitizer
	var calls []uint64
	for count := d.word(); count > 0 && !d.short; count-- {
		calls = append(calls, d.word())
	}
	if d.short {
		return errGarbled
	}
	if thread != "" {
		message += ", in " + thread
	}
	for _, at := range append(candidates, p.positions(calls)...) {
		if p.inShader(at) {
			return fmt.Errorf("%s:%d: %s", at.file, at.line, message)
		}
	}
	return errors.New(message)
}

// inShader tells the user's lines from those of the headers and of generated code.
func (p *Program) inShader(at position) bool {
	return at.line > 0 && !strings.HasPrefix(at.file, p.headers) && at.file != GeneratedFile
}

// GeneratedFile is the file name for code that calls the shader, so that faults are not placed in it.
const GeneratedFile = "<launcher>"

// positions looks addresses up in the library's line table. It finds none on macOS, where linking drops the table.
func (p *Program) positions(addresses []uint64) []position {
	lines := p.lineTable()
	if lines == nil {
		return nil
	}
	found := make([]position, len(addresses))
	var previous, row dwarf.LineEntry
	for ; lines.Next(&row) == nil; previous = row {
		for i, address := range addresses {
			if previous.File != nil && !previous.EndSequence && previous.Address <= address && address < row.Address {
				found[i] = position{previous.File.Name, previous.Line}
			}
		}
	}
	return found
}

func (p *Program) lineTable() *dwarf.LineReader {
	file, err := elf.NewFile(bytes.NewReader(p.library))
	if err != nil {
		return nil
	}
	data, err := file.DWARF()
	if err != nil {
		return nil
	}
	unit, err := data.Reader().Next()
	if err != nil || unit == nil {
		return nil
	}
	lines, _ := data.LineReader(unit) // a fault without its line is still worth reporting
	return lines
}
