package amber

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"
)

const runsNothing = "SHADER compute s GLSL\nEND\nPIPELINE compute p\nATTACH s\nEND\nRUN p 1 1 1\n"

func TestParseErrors(t *testing.T) {
	const word = "BUFFER b DATA_TYPE uint32 DATA 1 END\n"
	for text, want := range map[string]string{
		"":                                      "runs nothing",
		"\n\nCLEAR p":                           `line 3: unknown command "CLEAR"`,
		"SHADER vertex v GLSL":                  `found "vertex" in place of compute`,
		"SHADER compute s GLSL\nvoid main() {}": "END is missing",
		"BUFFER b DATA_TYPE uint32 DATA 1\n2":   "END is missing",
		"BUFFER b DATA_TYPE vec5<float> DATA END":      "unknown data type",
		"BUFFER b DATA_TYPE vec2<float> DATA 1 END":    "whole elements",
		"BUFFER b DATA_TYPE float DATA one END":        "not a number",
		"BUFFER b DATA_TYPE float SIZE -1 FILL 0":      "not a count",
		"BUFFER b DATA_TYPE float SIZE 1 FILL 0 0":     `unexpected "0"`,
		"BUFFER b DATA_TYPE float SIZE 1 FILE TEXT no": "does not exist",
		"RUN p 1 1 1":             `"p" is not declared`,
		"PIPELINE compute p\nEND": "no shader",
		"PIPELINE compute p\nBIND BUFFER b AS storage": `"b" is not declared`,
		word + "EXPECT b IDX 0 EQ 1 2":                 "past the buffer",
		word + "EXPECT b IDX 0 LT 1":                   "in place of EQ",
	} {
		if _, err := Parse(text, fstest.MapFS{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestExpectationsCanFail(t *testing.T) {
	const buffers = `BUFFER i DATA_TYPE int64 DATA 9007199254740993 -1 END
		BUFFER j DATA_TYPE int64 DATA 9007199254740993 1 END
		BUFFER f DATA_TYPE float DATA 1.5 nan END
		IMAGE picture FORMAT R8G8B8A8_UNORM DIM_2D WIDTH 1 HEIGHT 1 FILL 0
		`
	for expectation, holds := range map[string]bool{
		"i IDX 0 EQ 9007199254740993 -1": true, "i IDX 0 EQ 9007199254740992": false,
		"i EQ_BUFFER i": true, "i EQ_BUFFER j": false, "i EQ_BUFFER f": false,
		"f IDX 0 EQ 1.5 nan": true, "f IDX 0 EQ 1.5001": false, "f IDX 4 TOLERANCE 9 EQ 1": false, "f IDX 0 EQ inf": false,
		"f IDX 0 TOLERANCE 0.5 EQ 2": true, "f IDX 0 TOLERANCE 0.4 EQ 2": false, "f IDX 0 TOLERANCE 24% EQ 2": false,
		"picture IDX 0 0 SIZE 1 1 EQ_RGBA 0 0 0 1": false,
	} {
		script, err := Parse(strings.ReplaceAll("\uFEFF"+runsNothing+buffers+"EXPECT "+expectation, "\n", "\r\n"), nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := script.Execute(func(Run) error { return nil }); (err == nil) != holds {
			t.Errorf("EXPECT %s: got %v", expectation, err)
		}
	}
}

func TestHalves(t *testing.T) {
	half := scalar{bytes: 2, float: true, signed: true}
	for bits := range uint64(1 << 16) {
		if value := half.value(bits); !math.IsNaN(value) && half.encode(value) != bits {
			t.Fatalf("%#x is %v, which becomes %#x", bits, value, half.encode(value))
		}
	}
	if got := half.encode(-1.9999); got != 0xbfff {
		t.Errorf("-1.9999 becomes %#x, want it truncated to 0xbfff", got)
	}
}
