package gosource

import (
	"cmp"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// namespace hands out distinct identifiers. It maps each to the last suffix that was tried for it.
type namespace map[string]int

func (n namespace) add(wanted string) string {
	name := wanted
	for n[name] != 0 {
		n[wanted]++
		name = wanted + "_" + strconv.Itoa(n[wanted])
	}
	n[name] = 1
	return name
}

// camel joins the words of text, each with a capital: "max_LIGHTS.x" gives MaxLIGHTSX and "MAX_LIGHTS" MaxLights.
func camel(text, fallback string) string {
	if strings.Contains(text, "_") && text == strings.ToUpper(text) {
		text = strings.ToLower(text)
	}
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		first, size := utf8.DecodeRuneInString(word)
		name.WriteRune(unicode.ToUpper(first))
		name.WriteString(word[size:])
	}
	return cmp.Or(name.String(), fallback)
}

// exported is camel, after prefix if the name would not be exported without it.
func exported(text, prefix string) string {
	name := camel(text, "")
	if token.IsExported(name) {
		return name
	}
	return prefix + name
}

// PackageName returns the package of the Go files in a folder or, if it has none, a name made from the folder's.
func PackageName(folder string) string {
	var found string
	entries, _ := os.ReadDir(folder) // a folder that is still to be made has no files
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(folder, entry.Name()), nil, parser.PackageClauseOnly)
		// A library's folder may also hold a generator in package main, which builds leave out.
		if err == nil && (found == "" || found == "main") {
			found = file.Name.Name
		}
	}
	if found != "" {
		return found
	}
	if absolute, err := filepath.Abs(folder); err == nil {
		if name := strings.ToLower(camel(filepath.Base(absolute), "")); token.IsIdentifier(name) {
			return name
		}
	}
	return "shaders"
}
