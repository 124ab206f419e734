package spirv_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
)

// growing makes modules of n repeats, each large in another direction.
var growing = map[string]func(n int) source{
	"instructions": func(n int) source {
		return source{body: "%x0 = OpNot %int %i1;" + repeat(n, "%x# = OpIAdd %int %x@ %i1;")}
	},
	"selections": func(n int) source { return flow(repeat(n, "if z# a# z#; a#: %x# = OpNot %int %i1; go z#; z#:")) },
	"breaks": func(n int) source {
		return flow("go h; h: loop z c;" + repeat(n, "go b#; b#: %x# = OpNot %int %i1; go z d#; d#:") + "go c; c: go h; z:")
	},
	"functions": func(n int) source {
		return source{
			body:      repeat(n, "%r# = OpFunctionCall %void %g#;"),
			functions: repeat(n, "%g# = OpFunction %void None %action; %l# = OpLabel; OpReturn; OpFunctionEnd;"),
		}
	},
	"types": func(n int) source {
		return source{
			notes:   repeat(n, "OpMemberDecorate %s# 0 Offset 0; OpMemberDecorate %s# 1 Offset 4;"),
			globals: repeat(n, "%s# = OpTypeStruct %int %float;"),
		}
	},
}

func TestMemoryIsProportionalToTheInput(t *testing.T) {
	for name, build := range growing {
		data := build(5000).assemble(t)
		var before, after runtime.MemStats
		runtime.GC() // two collections empty the pool of scratch memory
		runtime.GC()
		runtime.ReadMemStats(&before)
		spvtest.Parse(t, data)
		runtime.ReadMemStats(&after)
		ratio := float64(after.TotalAlloc-before.TotalAlloc) / float64(len(data))
		t.Logf("%s: Parse allocates %.1f times the input", name, ratio)
		if ratio > 9 {
			t.Fail()
		}
	}
}

func BenchmarkGrowth(b *testing.B) {
	for name, build := range growing {
		for _, n := range []int{15_000, 150_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) { benchmarkParse(b, [][]byte{build(n).assemble(b)}) })
		}
	}
}
