package msl_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

// growth is a kernel in assembly that grows in one direction. Semicolons end instructions. Text in braces is repeated,
// with # counting from 1 and @ from 0, and $ is the number of repeats.
type growth struct {
	name string
	// largest is the number of repeats that makes about 10 MB, or else reaches a limit of SPIR-V or of Parse.
	largest                                  int
	entries, notes, globals, body, functions string
}

var growths = []growth{
	{name: "instructions", largest: 500_000, body: "{%x# = OpIAdd %uint %x@ %x0;} OpStore %out %x$"},
	{name: "statements", largest: 500_000, body: "{%x# = OpIMul %uint %x@ %x@;} OpStore %out %x$"},
	{name: "blocks", largest: 625_000, body: "{OpBranch %b#; %b# = OpLabel;}"},
	{name: "selections", largest: 155_000, body: `{OpSelectionMerge %z# None; OpBranchConditional %test %a# %z#
		%a# = OpLabel; OpStore %out %x0; OpBranch %z#; %z# = OpLabel;}`},
	{name: "breaks", largest: 275_000, body: `OpBranch %h; %h = OpLabel; OpLoopMerge %z %c None; OpBranch %b0; %b0 = OpLabel
		{OpStore %out %x0; OpBranchConditional %test %z %b#; %b# = OpLabel;} OpBranch %c; %c = OpLabel; OpBranch %h; %z = OpLabel`},
	{name: "loops", largest: 140_000, body: `{OpBranch %h#; %h# = OpLabel; OpStore %out %x0; OpLoopMerge %z# %h# None
		OpBranchConditional %test %h# %z#; %z# = OpLabel;}`},
	{name: "phis", largest: 250_000, body: `OpBranch %h; %h = OpLabel; {%x# = OpPhi %uint %x0 %entry %x@ %h;} {OpStore %out %x#;}
		OpLoopMerge %z %h None; OpBranchConditional %test %h %z; %z = OpLabel`},
	{name: "cases", largest: 32_000, body: `OpSelectionMerge %z None; OpSwitch %x0 %z {# %c# }
		{%c# = OpLabel; OpStore %out %x0; OpBranch %z;} %z = OpLabel; %y = OpPhi %uint %x0 %entry {%one %c# }; OpStore %out %y`},
	{name: "switches", largest: 70_000, body: `{OpSelectionMerge %z# None; OpSwitch %x@ %a# 1 %b# 2 %c#; %a# = OpLabel; OpBranch %z#
		%b# = OpLabel; OpBranch %z#; %c# = OpLabel; OpBranch %z#; %z# = OpLabel; %x# = OpPhi %uint %x0 %a# %one %b# %x@ %c#;} OpStore %out %x$`},
	{name: "functions", largest: 155_000, body: "{%r# = OpFunctionCall %void %f#;}",
		functions: "{%f# = OpFunction %void None %action; %l# = OpLabel; OpStore %out %one; OpReturn; OpFunctionEnd;}"},
	{name: "types", largest: 130_000,
		globals: "{%s# = OpTypeStruct %uint %uint; %p# = OpTypePointer Private %s#; %g# = OpVariable %p# Private; %n# = OpUndef %s#;}",
		body:    "{OpStore %g# %n#;}"},
	{name: "members", largest: 65_000, notes: `{OpMemberName %s @ "same";}`,
		globals: "%s = OpTypeStruct {%uint }; %p = OpTypePointer Private %s; %g = OpVariable %p Private; %n = OpUndef %s",
		body:    "OpStore %g %n"},
	{name: "globals", largest: 225_000, notes: `{OpName %g# "same";}`, globals: "{%g# = OpVariable %private Private;}", body: "{OpStore %g# %x0;}"},
	{name: "names", largest: 52_000, notes: `{OpName %f# "same"; OpName %u# "twin"; OpName %v# "twin"; OpName %g# "twin_#";}`,
		globals: "{%g# = OpVariable %private Private;}", body: "{%r# = OpFunctionCall %void %f#;}",
		functions: `{%f# = OpFunction %void None %action; %l# = OpLabel; %u# = OpVariable %local Function; %v# = OpVariable %local Function
			OpStore %u# %one; OpStore %v# %one; OpStore %g# %one; OpReturn; OpFunctionEnd;}`},
	{name: "buffers", largest: 135_000, notes: "OpDecorate %s Block; OpMemberDecorate %s 0 Offset 0; {OpDecorate %g# DescriptorSet 0; OpDecorate %g# Binding #;}",
		globals: "%s = OpTypeStruct %uint; %p = OpTypePointer StorageBuffer %s; {%g# = OpVariable %p StorageBuffer;}", body: "{%y# = OpLoad %s %g#;}"},
	{name: "constants", largest: 165_000, notes: "{OpDecorate %k# SpecId #;}", globals: "{%k# = OpSpecConstant %uint #;}", body: "{OpStore %out %k#;}"},
	{name: "entries", largest: spirv.MaxEntryPoints - 1, entries: `{OpEntryPoint GLCompute %f# "kernel#";}`,
		globals:   "{%g# = OpVariable %private Private;}",
		functions: "{%f# = OpFunction %void None %action; %l# = OpLabel; OpStore %g# %one; OpReturn; OpFunctionEnd;}"},
}

func (g growth) assemble(tb testing.TB, repeats int) []byte {
	tb.Helper()
	text := `OpCapability Shader; OpMemoryModel Logical GLSL450; OpEntryPoint GLCompute %main "main";` + g.entries + `
		OpExecutionMode %main LocalSize 1 1 1;` + g.notes + `
		%void = OpTypeVoid; %bool = OpTypeBool; %uint = OpTypeInt 32 0; %action = OpTypeFunction %void; %one = OpConstant %uint 1
		%private = OpTypePointer Private %uint; %local = OpTypePointer Function %uint; %out = OpVariable %private Private;` + g.globals + `
		%main = OpFunction %void None %action; %entry = OpLabel; %x0 = OpLoad %uint %out; %test = OpIEqual %bool %x0 %one;` + g.body + `
		OpReturn; OpFunctionEnd;` + g.functions
	text = strings.NewReplacer(";", "\n", "$", strconv.Itoa(repeats)).Replace(text)
	text = regexp.MustCompile(`\{[^}]*\}`).ReplaceAllStringFunc(text, func(part string) string {
		format := strings.NewReplacer("{", "", "}", "", "%", "%%", "#", "%[1]d", "@", "%[2]d").Replace(part) + "%.0[3]s"
		var all strings.Builder
		for i := range repeats {
			fmt.Fprintf(&all, format, i+1, i, "")
		}
		return all.String()
	})
	return spvtest.Assemble(tb, text, "--target-env", "spv1.3")
}

// translateCold returns the bytes that a first translation allocates, which its peak memory cannot exceed, and prints.
func translateCold(tb testing.TB, binary []byte) (allocated, printed float64) {
	tb.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	result, err := msl.Translate(spvtest.Parse(tb, binary), msl.Options{})
	runtime.ReadMemStats(&after)
	if err != nil {
		tb.Fatal(err)
	}
	return float64(after.TotalAlloc - before.TotalAlloc), float64(len(result.Source))
}

// emptyPools takes two collections.
func emptyPools() {
	runtime.GC()
	runtime.GC()
}

func TestMemoryAndOutputGrowLinearly(t *testing.T) {
	for _, g := range growths {
		t.Run(g.name, func(t *testing.T) {
			repeats := min(g.largest/10, 500)
			small, large := g.assemble(t, repeats), g.assemble(t, 10*repeats)
			emptyPools()
			allocatedSmall, printedSmall := translateCold(t, small)
			emptyPools()
			allocated, printed := translateCold(t, large)
			if allocated > 12*allocatedSmall || printed > 12*printedSmall {
				t.Errorf("ten times the input allocates %.1f times the memory and prints %.1f times the text", allocated/allocatedSmall, printed/printedSmall)
			}
		})
	}
}

// BenchmarkGrowth translates each kernel at its largest and at a tenth of that, with no memory left from earlier calls.
func BenchmarkGrowth(b *testing.B) {
	for _, g := range growths {
		for _, repeats := range []int{g.largest / 10, g.largest} {
			b.Run(fmt.Sprint(g.name, "/", repeats), func(b *testing.B) {
				binary, allocated := g.assemble(b, repeats), 0.0
				if err := os.WriteFile(filepath.Join(b.ArtifactDir(), "kernel.spv"), binary, 0o600); err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					b.StopTimer()
					emptyPools()
					b.StartTimer()
					allocated, _ = translateCold(b, binary)
				}
				b.ReportMetric(float64(len(binary))/1e6, "MB")
				b.ReportMetric(allocated/float64(len(binary)), "allocated/input")
			})
		}
	}
}

func TestWorkOutOfProportionIsRefused(t *testing.T) {
	for want, g := range map[string]growth{
		"too many for a module with so many variables": {
			entries: `{OpEntryPoint GLCompute %main "kernel#";}`,
			globals: "{%a# = OpVariable %private Private; %b# = OpVariable %private Private; %c# = OpVariable %private Private;}",
		},
		"too many entry points share one function": {entries: `{OpEntryPoint GLCompute %main "kernel#";}`, body: "{%x# = OpNot %uint %x0;}"},
		"different resources share one binding": {
			globals: "%sampler = OpTypeSampler; %p = OpTypePointer UniformConstant %sampler; {%g# = OpVariable %p UniformConstant;}",
		},
	} {
		wantText(t, refusal(t, spvtest.Parse(t, g.assemble(t, 1000)), msl.Options{}).Reason, want)
	}
}

func TestOutputOutOfProportionIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		growth
		repeats int
	}{
		"a constant that doubles at each level": {growth{
			globals: `%two = OpConstant %uint 2; %a0 = OpTypeArray %uint %two; %k0 = OpConstantComposite %a0 %one %one
				{%a# = OpTypeArray %a@ %two; %k# = OpConstantComposite %a# %k@ %k@;} %p = OpTypePointer Private %a$; %g = OpVariable %p Private %k$`,
			body: "%q = OpAccessChain %private %g %x0 {%x0 }; %y = OpLoad %uint %q; OpStore %out %y",
		}, 28},
		"a long name in many statements": {growth{
			notes: `OpName %out "` + strings.Repeat("n", 128) + `";`, body: "{OpCopyMemory %out %out;}",
		}, 260_000},
	} {
		t.Run(name, func(t *testing.T) {
			wantText(t, refusal(t, spvtest.Parse(t, c.assemble(t, c.repeats)), msl.Options{}).Reason, "the output would pass the limit")
		})
	}
}
