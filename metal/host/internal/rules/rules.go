// Package rules checks what Apple's compiler requires of MSL and clang does not: the attributes of entry functions,
// and the parts of C++ that Metal leaves out. Section numbers refer to the Metal Shading Language Specification 4.1.
// Where Apple's headers give a feature a later version than it does, theirs holds.
package rules

import (
	"errors"
	"fmt"

	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
	"github.com/spv2metal/spv2metal/msl"
)

const maxErrors = 10

type checker struct {
	file     *scan.File
	version  msl.Version
	platform msl.Platform
	errors   []error

	// variable holds the program-scope names, which can number a slot through a function constant.
	variable map[string]bool
	layouts  map[*scan.Struct]contents
	visited  int // parameters and members, counted across nested structs
}

// Check returns the violations in file, one diagnostic a line. It also gives each resource that has no slot the one
// that Metal would, by adding the attribute.
func Check(file *scan.File, version msl.Version, platform msl.Platform) error {
	c := &checker{
		file: file, version: version, platform: platform,
		variable: map[string]bool{}, layouts: map[*scan.Struct]contents{},
	}
	c.language()
	c.pointers()
	c.programScope()
	c.attributeNames()
	for _, s := range file.Structs { // in order of definition, so a member's contents are known before its owner's
		c.layouts[s] = c.structure(s)
	}
	c.threadgroupMatrices()
	for _, function := range file.Functions {
		c.entry(function)
	}
	c.calls()
	return errors.Join(c.errors...)
}

func (c *checker) errorf(pos scan.Pos, format string, args ...any) {
	if len(c.errors) < maxErrors {
		c.errors = append(c.errors, pos.Errorf(format, args...))
	}
}

// since holds the first versions that have a feature. They are zero if every version has it.
type since struct{ macOS, iOS msl.Version }

func everywhere(version msl.Version) since { return since{version, version} }

// need reports what, unless the version being compiled has it.
func (c *checker) need(pos scan.Pos, what string, first since) {
	version, platform := first.macOS, "macOS"
	if c.platform == msl.IOS {
		version, platform = first.iOS, "iOS"
	}
	if c.version >= version {
		return
	}
	needed := version.String()
	if first.macOS != first.iOS {
		needed = fmt.Sprint(needed, " on ", platform)
	}
	c.errorf(pos, "%s needs MSL %s, and this is %v", what, needed, c.version)
}

// index returns the number that a takes, which is at most limit. It is not known if a function constant gives it.
func (c *checker) index(a scan.Attribute, limit int64) (value int64, known bool) {
	switch {
	case len(a.Args) != 1:
		c.errorf(a.Pos, "[[%s]] takes one index", a.Name)
	case !a.Known && !c.variable[a.Args[0]]:
		c.errorf(a.Pos, "the index of [[%v]] is not an integer constant", a)
	case a.Known && (a.Value < 0 || a.Value > limit):
		c.errorf(a.Pos, "[[%v]] is out of range: the index goes from 0 to %d", a, limit)
	case !a.Known:
		c.need(a.Pos, "a function constant as the index of [["+a.Name+"]]", everywhere(v20)) // section 5.8
	default:
		return a.Value, true
	}
	return 0, false
}
