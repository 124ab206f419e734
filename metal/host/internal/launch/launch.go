// Package launch writes the C++ that calls a source's entry functions for the runner. It works from the scanned text
// alone, so a wrong attribute binds wrongly here as it would on Metal.
package launch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/metal/host/internal/runner"
	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
)

// Entry is how to run one function.
type Entry struct {
	// Symbol starts the names of its generated functions.
	Symbol string
	// Inputs and Outputs are the attributes of its stage values, in the order that the generated code numbers them.
	Inputs, Outputs []string
	// Err says why the function cannot run, if it cannot.
	Err error
}

// Program returns one translation unit that can run every entry function of file.
func Program(file *scan.File) (source string, entries map[*scan.Function]Entry) {
	var text strings.Builder
	fmt.Fprintf(&text, "#line 1 %q\n", runner.GeneratedFile)
	entries = make(map[*scan.Function]Entry, len(file.Functions))
	for i, function := range file.Functions {
		g := generator{function: function, Entry: Entry{Symbol: fmt.Sprint("__launch", i)}}
		g.call()
		if g.Err == nil {
			text.WriteString(g.text())
		}
		entries[function] = g.Entry
	}
	return file.CPPWith(instrument(file), text.String()), entries
}

// code is a run of C++ statements.
type code []string

func (c *code) add(statement string) { *c = append(*c, statement) }

// generator writes the launcher of one function.
type generator struct {
	Entry
	function *scan.Function
	// shared declares what a threadgroup shares; begin and end run around each threadgroup, and run in each thread.
	shared, begin, run, end code
}

func (g *generator) refuse(v scan.Variable, reason string) {
	if g.Err == nil {
		g.Err = fmt.Errorf("%v: the host device cannot run %s: %q %s", v.Pos, g.function.Name, v.Name, reason)
	}
}

func (g *generator) call() {
	arguments := make([]string, len(g.function.Params))
	for i, param := range g.function.Params {
		arguments[i] = g.argument(param, fmt.Sprint("__argument", i))
	}
	call := g.function.Symbol + "(" + strings.Join(arguments, ", ") + ")"
	if g.function.Return.Name == "void" {
		g.run.add(call + ";")
		return
	}
	g.result(call)
}

func (g *generator) text() string {
	lines := slices.Clone(g.shared)
	for _, part := range [...]struct {
		suffix string
		body   code
	}{{"_begin", g.begin}, {"_run", g.run}, {"_end", g.end}} {
		if len(part.body) > 0 {
			lines.add(`extern "C" void ` + g.Symbol + part.suffix + "() {\n" + strings.Join(part.body, "\n") + "\n}")
		}
	}
	text := strings.Join(lines, "\n") + "\n"
	// The types are spelled as they are in the function's namespace.
	if end := strings.LastIndex(g.function.Symbol, "::"); end > 0 {
		return "namespace " + g.function.Symbol[:end] + " {\n" + text + "}\n"
	}
	return text
}

// ifPresent makes a statement depend on the function constant that makes v optional.
func ifPresent(v scan.Variable, statement string) string {
	if condition, ok := v.Attributes.Find("function_constant"); ok && len(condition.Args) == 1 {
		return "if (" + condition.Args[0] + ") " + statement
	}
	return statement
}
