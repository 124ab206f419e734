package msl

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

// helperFiles hold the MSL functions that the output may need. Each piece starts with a line
//
//	//@ spv_name [needs spv_other ...] [since MACOS [IOS]]
//
// and is copied to the output, after those that it needs, only if it is used.
//
//go:embed helpers/*.metal
var helperFiles embed.FS

type helper struct {
	index int
	text  string
	needs []string
	since since
}

// helpers is keyed by name without the prefix. It is read at first use, as most shaders need none.
var helpers = sync.OnceValue(func() map[string]*helper {
	all := make(map[string]*helper)
	paths, _ := fs.Glob(helperFiles, "helpers/*.metal")
	for _, path := range paths {
		text, _ := helperFiles.ReadFile(path)
		for _, piece := range strings.Split("\n"+string(text), "\n//@ spv_")[1:] {
			heading, body, _ := strings.Cut(piece, "\n")
			heading, versions, _ := strings.Cut(heading, " since ")
			name, needs, _ := strings.Cut(heading, " needs ")
			all[name] = &helper{len(all), strings.TrimSpace(body), strings.Fields(needs), parseSince(versions)}
		}
	}
	return all
})

func parseSince(text string) (first since) {
	if versions := strings.Fields(text); len(versions) > 0 {
		first.macOS, _ = ParseVersion(versions[0])
		first.iOS, _ = ParseVersion(versions[len(versions)-1])
	}
	return first
}

// helper prints the name of a helper, and includes it in the output.
func (t *translator) helper(name string) {
	t.include(name)
	t.print("spv_")
	t.print(name)
}

func (t *translator) include(name string) {
	all := helpers()
	h := all[name]
	if t.helpersUsed == nil {
		t.helpersUsed = make([]bool, len(all))
	}
	if t.helpersUsed[h.index] {
		return
	}
	t.helpersUsed[h.index] = true
	t.require(h.since, "this instruction")
	for _, needed := range h.needs {
		t.include(strings.TrimPrefix(needed, "spv_"))
	}
	t.helperText = append(append(append(t.helperText, '\n'), h.text...), '\n')
}
