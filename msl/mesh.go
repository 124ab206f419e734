package msl

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// A Metal mesh takes whole vertices and primitives and cannot be read back, while SPIR-V writes any part from any
// thread. So the outputs live in threadgroup memory, and the epilogue hands them over.

// Metal's limits on one mesh.
const (
	maxMeshVertices   = 256
	maxMeshPrimitives = 512
	maxPayloadSize    = 16384
)

// meshCountsSize is the threadgroup memory that spv_counts takes.
const meshCountsSize = 8

func (t *translator) planMesh(e *entry) {
	info := e.info
	if info.Stage != Mesh && info.Stage != Task {
		return
	}
	for _, mode := range e.Modes {
		switch mode.Mode {
		case spirv.ExecutionModeOutputVertices:
			info.Mesh.MaxVertices = mode.Args[0]
		case spirv.ExecutionModeOutputPrimitivesEXT:
			info.Mesh.MaxPrimitives = mode.Args[0]
		case spirv.ExecutionModeOutputPoints:
			info.Mesh.Topology = "point"
		case spirv.ExecutionModeOutputLinesEXT:
			info.Mesh.Topology = "line"
		case spirv.ExecutionModeOutputTrianglesEXT:
			info.Mesh.Topology = "triangle"
		}
	}
	if info.Stage == Mesh && (info.Mesh.Topology == "" || info.Mesh.MaxVertices > maxMeshVertices || info.Mesh.MaxPrimitives > maxMeshPrimitives) {
		t.refuse("a Metal mesh needs a topology, and has at most %d vertices and %d primitives", maxMeshVertices, maxMeshPrimitives)
	}
	for _, id := range t.globalsOf(e.Function) {
		switch g := &t.globals[id]; {
		case g.dropped:
		case g.storage == spirv.StorageClassOutput:
			g.space, g.shape = spaceThreadgroup, t.shapeOf(t.m.Type(g.typ), packPlain, matrixLayout{})
		case g.storage == spirv.StorageClassTaskPayloadWorkgroupEXT:
			if t.shapes[g.shape].size > maxPayloadSize {
				t.refuse("a Metal payload has at most %d bytes, and this one has %d", maxPayloadSize, t.shapes[g.shape].size)
			}
			g.space, info.Mesh.PayloadSize = t.payloadSpace(), uint32(t.shapes[g.shape].size)
		}
	}
}

// payloadSpace is where the entry point in hand keeps its payload. MSL has no atomics in object_data, so a task that
// needs them works in threadgroup memory, and copies that at its end.
func (t *translator) payloadSpace() space {
	if t.stage.entry.info.Stage == Mesh {
		return spaceReadOnlyObjectData
	}
	if t.hasAtomicPayload {
		return spaceThreadgroup
	}
	return spaceObjectData
}

func (t *translator) bindPayload() {
	e := t.stage.entry
	if e.info.Stage != Task && e.info.Stage != Mesh {
		return
	}
	for _, id := range t.globalsOf(e.Function) {
		g := &t.globals[id]
		if g.storage != spirv.StorageClassTaskPayloadWorkgroupEXT {
			continue
		}
		// One module may hold both stages, and then they share the variable.
		g.space, g.inEntry = t.payloadSpace(), g.name
		parameter, in := g.name, g.space
		if in == spaceThreadgroup {
			parameter, in = t.keep("spv_payload"), spaceObjectData
			index, size := t.threadIndex(), t.builtInValue(spirv.BuiltInWorkgroupSize, name{})
			t.include("send_payload")
			t.epilogueLine(threadgroupBarrier)
			t.epilogueLine("spv_send_payload(spv_payload, ", t.str(g.name), ", ", t.str(index), ", ", t.str(size), ");")
		}
		a := t.beginParameter()
		t.memoryType(in, g.shape, g.typ)
		t.char('&')
		t.endParameter(a, parameter, "payload")
	}
}

// bindMeshGrid binds the object that launches mesh threadgroups.
func (t *translator) bindMeshGrid(g *global) {
	if t.stage.entry.info.Stage != Task {
		t.refuse("only a task shader can launch meshes")
	}
	g.inEntry = g.name
	a := t.beginParameter()
	t.prints("metal::mesh_grid_properties ", t.str(g.name))
	t.moveAside(a, &t.stage.parameters)
}

func isMeshIndices(l leaf) bool {
	return l.isBuiltIn && spirv.BuiltInPrimitivePointIndicesEXT <= l.builtIn && l.builtIn <= spirv.BuiltInPrimitiveTriangleIndicesEXT
}

func isPrimitiveLeaf(l leaf) bool {
	if !l.isBuiltIn {
		return l.perPrimitive
	}
	return !isRecordBuiltIn(l.builtIn)
}

func (t *translator) bindMeshOutputs() {
	s, counts := &t.stage, t.addedGlobal(addedMeshCounts)
	mesh, index := s.entry.info.Mesh, t.str(t.threadIndex())
	size := t.str(t.builtInValue(spirv.BuiltInWorkgroupSize, name{}))
	counts.inEntry = counts.name
	t.prologueLine("threadgroup uint2 spv_counts;")
	t.prologueLine("if (", index, " == 0) spv_counts = uint2(0u);")
	t.epilogueLine(threadgroupBarrier)
	t.epilogueLine("if (", index, " == 0) spv_mesh.set_primitive_count(spv_counts.y);")
	forEach := func(count string, body func()) {
		t.epilogueLine("for (uint _i = ", index, "; _i < ", count, "; _i += ", size, ".x * ", size, ".y * ", size, ".z) {")
		s.depth++
		body()
		s.depth--
		t.epilogueLine("}")
	}

	leaves := t.collectLeaves(spirv.StorageClassOutput)
	var vertex, primitive name
	forEach("spv_counts.x", func() {
		vertex = t.bindMeshStruct("vertex", slices.DeleteFunc(slices.Clone(leaves), isPrimitiveLeaf))
	})
	forEach("spv_counts.y", func() {
		for i := range leaves {
			if isMeshIndices(leaves[i]) {
				t.setMeshIndices(&leaves[i])
			}
		}
		primitive = t.bindMeshStruct("primitive", slices.DeleteFunc(leaves, func(l leaf) bool { return !isPrimitiveLeaf(l) || isMeshIndices(l) }))
	})

	a := t.beginParameter()
	t.prints("metal::mesh<", t.str(vertex), ", ", t.str(primitive))
	t.around(", ", max(mesh.MaxVertices, 1), "")
	t.around(", ", max(mesh.MaxPrimitives, 1), ", metal::topology::")
	t.prints(mesh.Topology, "> spv_mesh")
	t.moveAside(a, &s.parameters)
}

// bindMeshStruct fills and hands over element _i of the vertices or primitives, and returns its type.
func (t *translator) bindMeshStruct(kind string, leaves []leaf) name {
	s := &t.stage
	out := stageStruct{variable: "out.", isOutput: true, isPrimitive: kind == "primitive", reflected: &s.entry.info.Outputs}
	start := len(s.epilogue)
	structName := t.declareStageStruct(&out, "_"+kind, leaves)
	if out.members == 0 {
		return t.keep("void")
	}
	copies := string(s.epilogue[start:])
	s.epilogue = s.epilogue[:start]
	t.epilogueLine(t.str(structName), " out = {};")
	s.epilogue = append(s.epilogue, copies...)
	t.epilogueLine("spv_mesh.set_", kind, "(_i, out);")
	return structName
}

func (t *translator) setMeshIndices(l *leaf) {
	for corner := range l.typ.Count {
		a := t.beginLine()
		t.around("spv_mesh.set_index(_i * ", l.typ.Count, "")
		t.around(" + ", corner, ", uchar(")
		t.prints(t.str(l.holder.name), t.str(l.path))
		if l.typ.Count > 1 {
			t.componentSuffix(index{literal: corner})
		}
		t.print("))")
		t.endEpilogueLine(a)
	}
}
