package msl

import (
	"cmp"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// The tessellation stages pass their variables in records, laid out as SPIRV-Cross lays them out: a struct with a
// member for each variable or block member, in order of location, and then the built-ins. Each variable gets a shape
// that steps from record to record, so the body reads and writes the buffer in place.

// recordPart is one member of a record.
type recordPart struct {
	qualifiers
	global *global
	member int // of the global's block, or -1 for all of the global
	shape  shapeID
	offset uint32
}

func isRecordBuiltIn(builtIn spirv.BuiltIn) bool {
	return builtIn == spirv.BuiltInPosition || builtIn == spirv.BuiltInPointSize ||
		builtIn == spirv.BuiltInClipDistance || builtIn == spirv.BuiltInCullDistance
}

// hiddenRecord is one of the four buffers of records.
type hiddenRecord struct {
	kind    HiddenKind
	storage spirv.StorageClass
	isPatch bool
}

var hiddenRecords = [...]hiddenRecord{
	{HiddenStageInput, spirv.StorageClassInput, false}, {HiddenPatchInput, spirv.StorageClassInput, true},
	{HiddenStageOutput, spirv.StorageClassOutput, false}, {HiddenPatchOutput, spirv.StorageClassOutput, true},
}

func (h hiddenRecord) of(modes *Tessellation, storage spirv.StorageClass) *Record {
	records := [2][2]*Record{{&modes.Input, &modes.PatchInput}, {&modes.Output, &modes.PatchOutput}}
	return records[truth(storage == spirv.StorageClassOutput)][truth(h.isPatch)]
}

func (t *translator) planRecords(e *entry, previous *EntryPoint) {
	for _, hidden := range hiddenRecords {
		parts, record := t.collectParts(hidden), hidden.of(&e.info.Tessellation, hidden.storage)
		switch {
		case hidden.storage == spirv.StorageClassOutput:
			t.layOutRecord(record, parts)
		case previous != nil:
			*record = *hidden.of(&previous.Tessellation, spirv.StorageClassOutput)
			parts = t.matchRecord(record, parts)
		default:
			t.rejectGuessedRecord(parts)
			t.layOutRecord(record, parts)
		}
		if len(parts) > 0 {
			e.info.hide(hidden.kind)
			t.shapeParts(parts, record.Stride, hidden)
		}
	}
}

// eachRecordVariable visits the variables of one buffer, with the type that one record holds.
func (t *translator) eachRecordVariable(hidden hiddenRecord, visit func(id globalID, typ *spirv.Type, q qualifiers)) {
	for id := range t.globals {
		g := &t.globals[id]
		if g.storage != hidden.storage || g.kind > globalBlock || g.variable == 0 || !g.listed && !g.selected ||
			!t.isTessellationMemory(g) {
			continue
		}
		t.current = *t.m.Def(g.variable)
		q, typ := t.qualifiersOf(g), t.m.Type(g.typ)
		if block := t.blockOfVariable(g); g.kind == globalBlock && len(block.Members) > 0 {
			_, isPatch := t.m.MemberDecoration(&block.Members[0], spirv.DecorationPatch)
			q.patch = q.patch || isPatch
		}
		if q.patch != hidden.isPatch || q.isBuiltIn && isLevel(q.builtIn) {
			continue
		}
		if t.isArrayedRecord(hidden) {
			if typ.Kind != spirv.KindArray {
				t.invalid(&t.current, "a variable of each control point is not an array")
			}
			typ = t.m.Type(typ.Elem)
		}
		visit(globalID(id), typ, q)
	}
}

func (t *translator) isArrayedRecord(hidden hiddenRecord) bool {
	return !hidden.isPatch && t.stage.entry.info.Stage != Vertex
}

func (t *translator) collectParts(hidden hiddenRecord) (parts []recordPart) {
	add := func(g *global, member int, typ *spirv.Type, q qualifiers) {
		if q.isBuiltIn && !isRecordBuiltIn(q.builtIn) {
			t.refuse("built-in %v cannot pass through tessellation", q.builtIn)
		}
		shape := t.shapeOf(typ, packPlain, matrixLayout{})
		if t.shapes[shape].open {
			t.refuse("a specialization constant sizes this variable of a tessellation stage, so its value must be fixed")
		}
		parts = append(parts, recordPart{q, g, member, shape, 0})
	}
	t.eachRecordVariable(hidden, func(id globalID, typ *spirv.Type, q qualifiers) {
		g := &t.globals[id]
		if g.kind != globalBlock || typ.Kind != spirv.KindStruct {
			if g.selected || !q.isBuiltIn {
				add(g, -1, typ, q)
			}
			return
		}
		isInitialized := t.initializerOf(g) != 0 // which writes every member
		for i := range typ.Members {
			member, own := &t.globals[id+1+globalID(i)], q
			for decoration, args := range t.m.MemberDecorations(&typ.Members[i]) {
				own.add(decoration, args)
			}
			switch part := t.m.Type(member.typ); {
			case own.isBuiltIn && (isLevel(own.builtIn) && g.dropped || !isInitialized && !t.usesBuiltInMember(member, own.builtIn)):
			case g.dropped:
				add(member, -1, part, own)
			default:
				add(g, i, part, own)
			}
			q.location = own.location + t.locationCount(t.m.Type(member.typ))
		}
	})
	slices.SortStableFunc(parts, func(a, b recordPart) int {
		if a.isBuiltIn || b.isBuiltIn {
			return cmp.Or(cmp.Compare(truth(a.isBuiltIn), truth(b.isBuiltIn)), cmp.Compare(a.builtIn, b.builtIn))
		}
		return cmp.Or(cmp.Compare(a.location, b.location), cmp.Compare(a.component, b.component))
	})
	return parts
}

func (t *translator) locationCount(typ *spirv.Type) (count uint32) {
	switch typ.Kind {
	case spirv.KindStruct:
		for i := range typ.Members {
			count += t.locationCount(t.m.Type(typ.Members[i].Type))
		}
		return count
	case spirv.KindArray, spirv.KindMatrix:
		return t.partCount(typ) * t.locationCount(t.m.Type(typ.Elem))
	}
	return 1 + uint32(truth(typ.Width == 64 && typ.Count > 2))
}

func (p *recordPart) key() RecordMember {
	if p.isBuiltIn {
		return RecordMember{IsBuiltIn: true, BuiltIn: p.builtIn}
	}
	return RecordMember{Location: p.location, Component: p.component}
}

// maxRecordSize is far above what any stage may pass on.
const maxRecordSize = 1 << 20

func (t *translator) layOutRecord(record *Record, parts []recordPart) {
	var end, align uint64 = 0, 1
	for i := range parts {
		s, member := &t.shapes[parts[i].shape], parts[i].key()
		offset := roundUp(end, s.align)
		if end, align = offset+s.size, max(align, s.align); end > maxRecordSize {
			t.refuse("what a tessellation stage passes on has more than %d bytes", maxRecordSize)
		}
		parts[i].offset, member.Offset, member.Size = uint32(offset), uint32(offset), uint32(s.size)
		record.Members = append(record.Members, member)
	}
	record.Stride = uint32(roundUp(end, align))
}

// shapeParts gives each variable a shape that finds its parts in the records.
func (t *translator) shapeParts(parts []recordPart, stride uint32, hidden hiddenRecord) {
	for i := range parts {
		g := parts[i].global
		if slices.ContainsFunc(parts[:i], func(p recordPart) bool { return p.global == g }) {
			continue
		}
		t.prepare(g)
		t.requireSoleUser(g)
		g.space, g.shape, g.offset = spaceDevice, parts[i].shape, parts[i].offset
		if hidden.storage == spirv.StorageClassInput {
			g.space = spaceReadOnlyDevice
		}
		if parts[i].member >= 0 {
			g.shape, g.offset = t.recordStruct(g, parts, stride), 0
		}
		if t.isArrayedRecord(hidden) {
			array := shape{kind: shapeArray, typ: g.typ, elem: t.strided(g.shape, uint64(stride))}
			g.shape = t.repeat(array, uint64(t.partCount(t.m.Type(g.typ))))
		}
	}
}

// requireSoleUser refuses a variable that another function of the output has too, as it can have only one place.
func (t *translator) requireSoleUser(g *global) {
	for i := range t.entries {
		if other := &t.entries[i]; other != t.stage.entry && slices.Contains(other.Interface, g.variable) {
			t.current = *t.m.Def(g.variable)
			t.refuse("entry points %q and %q share this variable of a tessellation stage; translate one at a time", t.stage.entry.Name, other.Name)
		}
	}
}

// recordStruct makes the shape of a block whose members are spread over a record.
func (t *translator) recordStruct(g *global, parts []recordPart, stride uint32) shapeID {
	block := t.blockOfVariable(g)
	s := shape{kind: shapeStruct, typ: block.ID, fields: uint32(len(t.fields)), align: 1, size: uint64(stride), extent: uint64(stride)}
	for range block.Members {
		t.fields = append(t.fields, field{absent: true})
	}
	fields, rank := t.fields[s.fields:], 0
	for _, part := range parts {
		if part.global == g {
			f := &fields[part.member]
			f.shape, f.offset, f.absent = part.shape, part.offset, false
			s.align = max(s.align, t.shapes[part.shape].align)
			fields[rank].order = uint32(part.member)
			rank++
		}
	}
	for member := range fields {
		if fields[member].absent {
			fields[rank].order = uint32(member)
			rank++
		}
	}
	return t.addShape(s)
}

// bindRecords binds each variable to its place in this patch's records.
func (t *translator) bindRecords() {
	info := t.stage.entry.info
	for _, hidden := range hiddenRecords {
		if !info.hides(hidden.kind) {
			continue
		}
		first := t.firstRecord(hidden)
		t.eachRecordVariable(hidden, func(id globalID, typ *spirv.Type, _ qualifiers) {
			last := id
			if t.globals[id].dropped {
				id, last = id+1, id+globalID(len(typ.Members))
			}
			for ; id <= last; id++ {
				if g := &t.globals[id]; g.selected && g.space.isDevice() {
					t.bindRecordVariable(g, first)
				}
			}
		})
	}
}

// firstRecord declares a pointer to the first record of the patch or the vertex, and returns its name.
func (t *translator) firstRecord(hidden hiddenRecord) name {
	info := t.stage.entry.info
	index := "(spv_thread.y * spv_size.x + spv_thread.x)"
	if info.Stage != Vertex {
		index = t.patchIndex()
	}
	buffer := hiddenName(hidden.kind)
	a := t.beginLine()
	t.prints(t.hiddenType(hidden.kind), " ", buffer, "_here = ", buffer, " + ", index)
	if t.isArrayedRecord(hidden) && hidden.storage == spirv.StorageClassInput {
		t.print(" * spv_indirect_parameters[0]")
	} else if t.isArrayedRecord(hidden) {
		t.around(" * ", info.Tessellation.ControlPoints, "")
	}
	t.around(" * ", hidden.of(&info.Tessellation, hidden.storage).Stride, "")
	t.endPrologueLine(a)
	return t.keep(buffer, "_here")
}

func (t *translator) bindRecordVariable(g *global, first name) {
	a := t.beginLine()
	t.beginReference(g)
	t.cast(g.space, g.shape, g.typ)
	t.prints("(", t.str(first))
	t.around(" + ", g.offset, ")")
	t.endPrologueLine(a)
	g.inEntry = g.name
}
