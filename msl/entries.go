package msl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/spirv"
)

// entry is an entry point that goes into the output.
type entry struct {
	*spirv.EntryPoint
	info       *EntryPoint
	name       name
	interlocks bool // overlapping fragments must take turns
	bindings   span // of interfacePlan.bindings
}

// span is a range of some slice.
type span struct{ start, end uint32 }

func (t *translator) selectEntries() {
	for i := range t.m.EntryPoints {
		point := &t.m.EntryPoints[i]
		stage := StageOf(point.Model)
		if t.options.Entry != "" && point.Name != t.options.Entry || t.options.Stage != "" && stage != t.options.Stage {
			continue
		}
		if stage == "" {
			t.refuse("%q is for the %v stage, which Metal does not have", point.Name, point.Model)
		}
		t.entries = append(t.entries, entry{EntryPoint: point})
	}
	if len(t.entries) == 0 {
		t.rejectSelection()
	}
	t.checkRenames()
	t.result.EntryPoints = slices.Grow(t.result.EntryPoints, len(t.entries))[:len(t.entries)]
	for i := range t.entries {
		e := &t.entries[i]
		e.info = &t.result.EntryPoints[i]
		e.info.Name, e.info.Stage = e.Name, StageOf(e.Model)
		t.nameEntry(e)
	}
}

func (t *translator) rejectSelection() {
	if len(t.m.EntryPoints) == 0 {
		t.refuse("the module has no entry point")
	}
	wanted := "entry point"
	if t.options.Stage != "" {
		wanted = string(t.options.Stage) + " " + wanted
	}
	if t.options.Entry != "" {
		wanted += fmt.Sprintf(" named %q", t.options.Entry)
	}
	t.rejectOptions("the module has no %s; it has %s", wanted, t.listEntries())
}

func (t *translator) listEntries() string {
	var list []string
	for _, point := range t.m.EntryPoints {
		stage := string(StageOf(point.Model))
		if stage == "" {
			stage = point.Model.String()
		}
		list = append(list, fmt.Sprintf("%q (%s)", point.Name, stage))
	}
	return strings.Join(list, ", ")
}

func (r Rename) matches(point spirv.EntryPoint) bool {
	return r.From == point.Name && (r.Stage == "" || r.Stage == StageOf(point.Model))
}

func (t *translator) checkRenames() {
	for _, rename := range t.options.Renames {
		if !slices.ContainsFunc(t.m.EntryPoints, rename.matches) {
			t.rejectOptions("there is no entry point %q to rename; the module has %s", rename.From, t.listEntries())
		}
	}
}

// nameEntry runs before anything else is named, so that host code finds the name that it expects.
func (t *translator) nameEntry(e *entry) {
	wanted, renamed := e.Name, false
	for _, rename := range t.options.Renames {
		if rename.matches(*e.EntryPoint) {
			wanted, renamed = rename.To, true
		}
	}
	if wanted == "main" {
		wanted = "main0"
	}
	e.name = t.claimEntry(wanted)
	e.info.Function = wanted
	if got := t.spelling(e.name); string(got) != wanted {
		if renamed {
			t.rejectOptions("entry point %q cannot be renamed to %q: that is not a free identifier in MSL", e.Name, wanted)
		}
		e.info.Function = string(got)
	}
}
