package msl

import "github.com/spv2metal/spv2metal/spirv"

// These are the globals that the module does not declare, and that the translation needs.

// sizeGlobal returns the global that holds the lengths of a buffer variable.
func (t *translator) sizeGlobal(buffer globalID) globalID {
	if t.globals[buffer].size == 0 {
		size := t.addGlobal(global{kind: globalBufferSize, variable: t.globals[buffer].variable})
		t.globals[buffer].size = size
	}
	return t.globals[buffer].size
}

// added is a global of which the translation adds at most one.
type added uint8

const (
	addedMeshCounts added = iota
	addedMeshGrid
	addedTiles  // see cooperative.go
	addedInputs // see interpolation.go
	addedDiscarded
	addedTerminated
	addedGlobals
)

var addedRows = [addedGlobals]struct {
	kind globalKind
	name string
}{
	addedMeshCounts: {globalMeshCounts, "spv_counts"},
	addedMeshGrid:   {globalMeshGrid, "spv_grid"},
	addedTiles:      {globalTiles, "spv_tile"},
	addedInputs:     {globalInputs, "in"},
	addedDiscarded:  {globalFlag, "spv_discarded"},
	addedTerminated: {globalFlag, "spv_terminated"},
}

func (t *translator) needAdded(which added) {
	if t.added[which] == 0 {
		t.added[which] = t.addGlobal(global{kind: addedRows[which].kind, name: t.keep(addedRows[which].name)})
	}
	t.need(t.added[which])
}

// addedGlobal returns global 0, which nothing uses or selects, if nothing has needed that one.
func (t *translator) addedGlobal(which added) *global { return &t.globals[t.added[which]] }

// builtInGlobal returns a global for a built-in that an instruction needs, whether or not the module declares it.
func (t *translator) builtInGlobal(builtIn spirv.BuiltIn) globalID {
	for _, id := range t.addedBuiltIns {
		if t.globals[id].builtIn == builtIn {
			return id
		}
	}
	id := t.addGlobal(global{kind: globalBuiltIn, builtIn: builtIn})
	t.addedBuiltIns = append(t.addedBuiltIns, id)
	return id
}

func (t *translator) printBuiltIn(builtIn spirv.BuiltIn) {
	t.name(t.globalName(&t.globals[t.builtInGlobal(builtIn)]))
}
