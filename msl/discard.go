package msl

import "github.com/spv2metal/spv2metal/spirv"

// settleDiscards decides how a fragment ends. From MSL 2.3 discard_fragment only demotes, and some drivers go on
// storing after it, so the output does the rest itself with two flags.
//
// A terminated invocation returns from every function at once. OpKill may do the same, but shaders count on a killed
// invocation to feed its neighbours' later derivatives, as GPUs let it. Where there are such derivatives it runs on
// as a helper, with its stores skipped and its loops cut short.
func (t *translator) settleDiscards() {
	all := t.moduleEffects
	t.killsDemote = all&effectDerivesAfterKill != 0 && all&effectDemotes == 0
	watched := effectWritesShared | effectReadsHelper
	if t.killsDemote {
		watched |= effectLoops
	}
	t.tracksDiscard = (t.killsDemote || all&effectDemotes != 0) && all&watched != 0
	t.tracksTermination = all&effectCalleeEnds != 0 && t.mayTerminate(all)
	if t.added[addedDiscarded] != 0 {
		t.addedGlobal(addedDiscarded).dropped = !t.tracksDiscard
	}
	if t.added[addedTerminated] != 0 {
		t.addedGlobal(addedTerminated).dropped = !t.tracksTermination
	}
}

func (t *translator) mayTerminate(of effects) bool {
	return of&effectTerminates != 0 || of&effectKills != 0 && !t.killsDemote
}

func (g *global) isHelperFlag() bool {
	return g.isBuiltIn && g.builtIn == spirv.BuiltInHelperInvocation
}

// isHelper prints whether the invocation is a helper now, which changes when it is demoted.
func (t *translator) isHelper() {
	t.require(since{Version21, Version23}, "HelperInvocation")
	if t.tracksDiscard {
		t.print("(metal::simd_is_helper_thread() || spv_discarded)")
	} else {
		t.print("metal::simd_is_helper_thread()")
	}
}

func (t *translator) demote() {
	t.discardFragment()
	if t.tracksDiscard {
		t.statement("spv_discarded = true")
	}
}

func (t *translator) kill(op spirv.Op) {
	if op == spirv.OpKill && t.killsDemote {
		t.demote()
		return
	}
	t.discardFragment()
	t.terminate()
}

// terminate leaves the function, and tells its callers to do the same.
func (t *translator) terminate() {
	if !t.stage.printing && t.tracksTermination {
		t.statement("spv_terminated = true")
	}
	t.returnAnything()
}

// afterCall goes on unwinding if the callee ended the invocation.
func (t *translator) afterCall(callee spirv.ID) {
	if t.mayTerminate(t.usageOf(callee).effects) {
		t.begin()
		t.print("if (spv_terminated)")
		t.openBrace()
		t.returnAnything()
		t.closeBlock()
	}
}

// guardWrite starts a statement that a discarded invocation must skip.
func (t *translator) guardWrite() {
	if t.tracksDiscard {
		t.print("if (!spv_discarded) ")
	}
}

// guardLoop keeps a killed invocation from looping on values that its shader never meant it to have.
func (t *translator) guardLoop() {
	if t.killsDemote {
		t.statement("if (spv_discarded) break")
	}
}
