package spirv_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/spirv"
)

// flow spells control flow tersely: "a:" is a label, "if" a selection, "loop" a loop merge and "go" a branch.
func flow(text string) source {
	for _, rewrite := range [][2]string{
		{`\b(\w+):`, "%$1 = OpLabel;"},
		{`\bif (\w+) (\w+) (\w+)`, "OpSelectionMerge %$1 None; go $2 $3"},
		{`\bloop (\w+) (\w+)`, "OpLoopMerge %$1 %$2 None"},
		{`\bswitch (\w+)`, "OpSelectionMerge %$1 None; OpSwitch %i1"},
		{`\bgo (\w+) (\w+)`, "OpBranchConditional %true %$1 %$2"},
		{`\bgo (\w+)`, "OpBranch %$1"},
	} {
		text = regexp.MustCompile(rewrite[0]).ReplaceAllString(text, rewrite[1])
	}
	return source{body: text}
}

func TestFlowErrors(t *testing.T) {
	refusals{
		"entry block cannot be a target":        flow("go entry; a:"),
		"must be a label":                       flow("go int; a:"),
		"needs OpSelectionMerge":                flow("go a b; a: go b; b:"),
		"must come before a switch":             flow("OpSwitch %i1 %a; a:"),
		"just before its block's terminator":    flow("OpSelectionMerge %a None; %x = OpNot %int %i1; go a; a:"),
		"cannot be this header's merge block":   flow("if z a z; a: if z b z; b: go z; z:"),
		"cannot be this header's continue":      flow("go h; h: loop z z; go z; z:"),
		"branch back to":                        flow("go a; a: go b; b: go a z; z:"),
		"does not come from the continue":       flow("go h; h: loop z c; go b; b: go h c; c: go h; z:"),
		"two back edges":                        flow("go h; h: loop z h; go b; b: go h d; d: go h z; z:"),
		"%90 is no structured exit":             flow("if 90 a 90; a: if y b y; b: go 90; y: go 90; 90:"),
		"%91 is no structured exit":             flow("go h; h: loop 91 c; go i; i: loop y d; go b; b: go 91; d: go i; y: go c; c: go h; 91:"),
		"%92 is no structured exit":             flow("go h; h: loop 92 c; go c; c: go 92 d; d: go h; 92:"),
		"entered from two constructs":           flow("if y a y; a: go z; y: go z; z:"),
		"fall through to the same case":         flow("switch z %z 1 %a 2 %b 3 %c; a: go c; b: go c; c: go z; z:"),
		"falls through to two cases":            flow("switch z %z 1 %a 2 %b 3 %c; a: go b c; b: go z; c: go z; z:"),
		"does not list next":                    flow("switch z %z 1 %a 2 %b 3 %c; a: go c; b: go z; c: go z; z:"),
		"two cases have the same value":         flow("switch z %z 1 %a 1 %z; a: go z; z:"),
		"which dominates it":                    flow("go a; b: go z; a: go b; z:"),
		"%90 does not dominate this use":        flow("if z a z; a: %90 = OpNot %int %i1; go z; z: %y = OpNot %int %90"),
		"%90 does not dominate the predecessor": flow("if z a z; a: %90 = OpNot %int %i1; go z; z: %y = OpPhi %int %90 %a %90 %entry"),
		"%91 does not dominate this use":        flow("go z; dead: %91 = OpNot %int %i1; go z; z: %y = OpNot %int %91"),
		"2 operands for 2 predecessors":         flow("if z a z; a: go z; z: %y = OpPhi %int %i1 %a"),
		"is no predecessor, or is named twice":  flow("if z a z; a: go z; z: %y = OpPhi %int %i1 %a %i1 %a"),
		"phis must come first":                  flow("go z; z: %x = OpNot %int %i1; %y = OpPhi %int %i1 %entry"),
		"must be in its function's first block": flow("go z; z: %v = OpVariable %local Function"),
	}.run(t)
}

func TestUnusualFlowIsAccepted(t *testing.T) {
	for name, text := range map[string]string{
		"a loop of one block":             "go h; h: %x = OpPhi %int %i0 %entry %y %h; %y = OpNot %int %x; loop z h; go h z; z:",
		"arms that join early":            "if z a b; a: go j; b: go j; j: go z; z:",
		"a value from a loop run once":    "go h; h: loop z c; go b; b: %x = OpNot %int %i1; go z; c: go h; z: %y = OpNot %int %x",
		"fallthrough by way of default":   "switch z %d 1 %a 2 %a 3 %b; a: go d; d: go b; b: go z; z:",
		"leaving a loop from a switch":    "go h; h: loop z c; go s; s: switch y %a 1 %b; a: go z; b: go c; y: go c; c: go h; z:",
		"dead code that uses any value":   "if z a z; a: %x = OpNot %int %i1; go z; dead: %y = OpNot %int %x; go z; z: %w = OpPhi %int %i0 %entry %x %a %y %dead",
		"a selection in a continue":       "go h; h: loop z c; go c; c: if e d e; d: go e; e: go h z; z:",
		"a merge block that heads a loop": "if h a h; a: go h; h: loop z h; go h z; z:",
	} {
		t.Run(name, func(t *testing.T) { flow(text).parse(t) })
	}
}

func TestReachable(t *testing.T) {
	var got []bool
	for _, block := range flow("go h; h: loop z c; go z; c: go h; dead: go z; z:").parse(t).Functions[0].Blocks {
		got = append(got, block.Reachable)
	}
	if want := []bool{true, true, false, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// repeat writes format n times, with # counting from 1 and @ from 0.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(format, "#", fmt.Sprint(i+1)), "@", fmt.Sprint(i)))
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	for want, limit := range map[string]struct {
		most  int
		build func(n int) source
	}{
		"control flow nests deeper": {spirv.MaxControlNesting, func(n int) source {
			return flow(repeat(n, "if z# a# z#; a#:") + "OpReturn;" + repeat(n, "z#: OpReturn;") + "end:")
		}},
		"calls nest deeper": {spirv.MaxCallDepth, func(n int) source {
			return source{functions: "%g0 = OpFunction %void None %action; %l0 = OpLabel; OpReturn; OpFunctionEnd;" +
				repeat(n-1, "%g# = OpFunction %void None %action; %l# = OpLabel; %r# = OpFunctionCall %void %g@; OpReturn; OpFunctionEnd;")}
		}},
		"types nest deeper": {spirv.MaxTypeNesting, func(n int) source {
			return source{globals: "%t0 = OpTypeInt 8 0;" + repeat(n, "%t# = OpTypeArray %t@ %i1;")}
		}},
		"unfolds into more": {16, func(n int) source {
			return source{globals: "%t0 = OpTypeInt 8 0;" + repeat(n, "%t# = OpTypeStruct %t@ %t@;")}
		}},
		"decorations are above the limit": {spirv.MaxDecorations, func(n int) source {
			return source{notes: repeat(n, "OpDecorate %i1 Flat;")}
		}},
		"groups expand beyond": {spirv.MaxGroupDecorations / 128, func(n int) source {
			return source{
				notes:   repeat(128, "OpDecorate %g Flat;") + "%g = OpDecorationGroup; OpGroupDecorate %g" + repeat(n, " %c#"),
				globals: repeat(n, "%c# = OpUndef %int;"),
			}
		}},
		"--compact-ids": {1, func(n int) source {
			return source{globals: fmt.Sprintf("%%%d = OpUndef %%int", n*spirv.MaxSpareIDs)}
		}},
	} {
		t.Run(want, func(t *testing.T) {
			limit.build(limit.most).parse(t)
			wantError(t, limit.build(limit.most+1).assemble(t), want)
		})
	}
}
