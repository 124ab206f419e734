package msl

import "github.com/spv2metal/spv2metal/spirv"

const (
	deviceMemory = spirv.MemorySemanticsUniformMemory | spirv.MemorySemanticsOutputMemory
	anyMemory    = deviceMemory | spirv.MemorySemanticsWorkgroupMemory | spirv.MemorySemanticsImageMemory
	releases     = spirv.MemorySemanticsRelease | spirv.MemorySemanticsAcquireRelease | spirv.MemorySemanticsSequentiallyConsistent
	acquires     = spirv.MemorySemanticsAcquire | spirv.MemorySemanticsAcquireRelease | spirv.MemorySemanticsSequentiallyConsistent
)

func (t *translator) scopeOf(id spirv.ID) spirv.Scope { return spirv.Scope(t.evaluate(id)) }

func (t *translator) semanticsOf(id spirv.ID) spirv.MemorySemantics {
	return spirv.MemorySemantics(t.evaluate(id))
}

func (t *translator) isDeviceScope(id spirv.ID) bool {
	scope := t.scopeOf(id)
	return scope == spirv.ScopeDevice || scope == spirv.ScopeQueueFamily || scope == spirv.ScopeCrossDevice
}

func (t *translator) scanBarrier(inst *spirv.Inst, args []uint32) {
	if inst.Op == spirv.OpControlBarrier {
		t.noteEffects(effectCooperates)
	}
	t.scanSemantics(args[len(args)-2], args[len(args)-1])
}

func (t *translator) scanSemantics(scope, semantics spirv.ID) {
	const publishes = spirv.MemorySemanticsMakeAvailable | spirv.MemorySemanticsMakeVisible
	if bits := t.semanticsOf(semantics); bits&publishes != 0 && bits&spirv.MemorySemanticsUniformMemory != 0 && t.isDeviceScope(scope) {
		t.sharesDeviceMemory = true
	}
}

// needsDeviceFence reports whether other threadgroups could tell a fence from a threadgroup's barrier. Without
// coherent memory nothing is promised to them.
func (t *translator) needsDeviceFence(scope, semantics spirv.ID) bool {
	return t.isDeviceScope(scope) && t.semanticsOf(semantics)&(deviceMemory|spirv.MemorySemanticsImageMemory) != 0 &&
		(t.strongestSpace >= spaceCoherent || t.hasCoherentImage)
}

func (t *translator) barrier(op spirv.Op, args []uint32) {
	scope, semantics := args[len(args)-2], args[len(args)-1]
	memory, fenced := t.semanticsOf(semantics), t.needsDeviceFence(scope, semantics)
	if fenced {
		t.fence(scope, memory)
	}
	switch {
	case op == spirv.OpControlBarrier:
		// It also does the work of the memory barriers beside it, which is how GLSL spells one barrier.
		for _, direction := range [...]int{-1, 1} {
			for i := int(t.position) + direction; t.m.Insts[i].Op == spirv.OpMemoryBarrier; i += direction {
				memory |= t.semanticsOf(t.m.Args(&t.m.Insts[i])[1])
			}
		}
		if t.stage.entry.info.Stage == TessellationControl {
			memory |= spirv.MemorySemanticsOutputMemory // implied there
		}
		t.executionBarrier(t.scopeOf(args[0]), memory)
	case fenced, t.barrierAdjoins(scope, 1), t.barrierAdjoins(scope, -1), memory&anyMemory == 0, t.scopeOf(scope) == spirv.ScopeInvocation:
	case t.isUniformPoint():
		t.executionBarrier(t.scopeOf(scope), memory)
	default:
		t.fence(scope, memory)
	}
}

// barrierAdjoins reports whether the nearest instruction in that direction, past a few more memory barriers, makes a
// whole scope wait.
func (t *translator) barrierAdjoins(scope spirv.ID, direction int) bool {
	const maxRun = 8
	next := int(t.position) + direction
	for run := 1; t.m.Insts[next].Op == spirv.OpMemoryBarrier && run < maxRun; run++ {
		next += direction
	}
	inst := &t.m.Insts[next]
	return inst.Op == spirv.OpControlBarrier &&
		(t.scopeOf(t.m.Args(inst)[0]) != spirv.ScopeSubgroup || t.scopeOf(scope) == spirv.ScopeSubgroup)
}

// isUniformPoint reports whether every thread of the threadgroup is certain to reach the statement in hand.
func (t *translator) isUniformPoint() bool {
	return t.stage.printing && t.stage.entry.info.Stage == Compute && t.steps[t.step].scope == 0 &&
		t.usageOf(t.function.ID).returns == 1 && t.steps[t.steps[0].end-1].kind == stepExit
}

func (t *translator) executionBarrier(scope spirv.Scope, memory spirv.MemorySemantics) {
	t.begin()
	if scope == spirv.ScopeSubgroup {
		t.require(since{Version20, Version12}, "a subgroup barrier")
		t.print("metal::simdgroup_barrier(")
	} else {
		t.print("metal::threadgroup_barrier(")
	}
	t.memoryFlags(memory)
	t.char(')')
	t.end()
}

func (t *translator) fence(scope spirv.ID, memory spirv.MemorySemantics) {
	t.require(since{Version32, Version32}, "a memory fence")
	t.begin()
	t.print("metal::atomic_thread_fence(")
	t.memoryFlags(memory)
	t.print(", metal::memory_order_seq_cst, metal::thread_scope_")
	switch t.scopeOf(scope) {
	case spirv.ScopeInvocation:
		t.print("thread)")
	case spirv.ScopeSubgroup:
		t.print("simdgroup)")
	case spirv.ScopeWorkgroup:
		t.print("threadgroup)")
	default:
		t.print("device)")
	}
	t.end()
}

func (t *translator) memoryFlags(memory spirv.MemorySemantics) {
	list := len(t.out)
	flag := func(bits spirv.MemorySemantics, flag string) {
		if memory&bits != 0 {
			if len(t.out) > list {
				t.require(since{Version12, Version12}, "a barrier for several kinds of memory")
				t.print(" | ")
			}
			t.prints("metal::mem_flags::", flag)
		}
	}
	flag(deviceMemory, "mem_device")
	// A stage's outputs are in either kind of memory.
	flag(spirv.MemorySemanticsWorkgroupMemory|spirv.MemorySemanticsOutputMemory, "mem_threadgroup")
	if t.stage.entry.info.Stage == Task {
		flag(spirv.MemorySemanticsWorkgroupMemory, "mem_object_data")
	}
	if memory&spirv.MemorySemanticsImageMemory != 0 && t.writesImages {
		t.require(since{Version12, Version20}, "a barrier for textures")
		flag(spirv.MemorySemanticsImageMemory, "mem_texture")
	}
	if len(t.out) == list {
		t.print("metal::mem_flags::mem_none")
	}
}
