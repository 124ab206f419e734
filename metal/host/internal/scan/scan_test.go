package scan_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/metal/host/internal/rules"
	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
	"github.com/spv2metal/spv2metal/msl"
)

func scanText(source string) (*scan.File, error) {
	return scan.Scan(source, scan.Options{
		Name:   "a.metal",
		Macros: map[string]string{"__METAL_VERSION__": "230"},
		Header: func(name string) (string, bool) { return "#define PI 3", name == "metal_stdlib" },
	})
}

func mustScan(t *testing.T, source string) *scan.File {
	t.Helper()
	file, err := scanText(source)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestPreprocessor(t *testing.T) {
	for source, want := range map[string]string{
		"#if __METAL_VERSION__ >= 230 && !defined(X)\na\n#else\nb\n#endif":                         "a",
		"#if 0\n#if 1/0\n#bad 'x\n#else\na\n#endif\n#elif 0 && 1/0\nb\n#else\nc\n#endif":           "c",
		"#if (1 ? 2 : 3) << 2 == 010 && -1 < 0 && 7 % 4 <= 0x3u && UNSET == 0\na\n#endif":          "a",
		"#if __has_builtin(__builtin_expect) || __has_include(<other>)\na\n#else\nb\n#endif":       "b",
		"#if __has_include(<metal_stdlib>)\na\n#endif":                                             "a",
		"PI\n#include <metal_stdlib>\nPI\n#undef PI\nPI":                                           "PI 3 PI",
		"#define A B + A\n#define B A\nA":                                                          "A + A",
		"#define F(x) x * G\n#define G(x) F(x)\nF(1)(2)":                                           "1 * 2 * G",
		"#define F(x) x\nF + F(F(1))":                                                              "F + 1",
		"#define N 4\n#define CAT(a, b) a##b\n#define V(n) CAT(float, n)\nV(N) CAT(x, N) CAT(, y)": "float4 xN y",
		"#define S(x) #x\nS(a  + b)":                                                               `"a + b"`,
		"#define L(f, ...) log(f, ##__VA_ARGS__)\nL(1) L(1, (2, 3), 4)":                            "log ( 1 ) log ( 1 , ( 2 , 3 ) , 4 )",
		"#define A 1 \\\r\n + 2 /* \n */ + 3\r\nA // \\\nhidden\n__LINE__":                         "1 + 2 + 3 6",
		"#line 40 \"b.glsl\"\n__FILE__ __LINE__":                                                   `"b.glsl" 40`,
		"1.5e-3f 0x1p+2h 1'000 a>>=b \"//\\\"\"":                                                   `1.5e-3f 0x1p+2h 1'000 a >>= b "//\""`,
	} {
		var texts []string
		for _, token := range mustScan(t, source).Tokens {
			texts = append(texts, token.Text)
		}
		if got := strings.Join(texts, " "); got != want {
			t.Errorf("%q\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func TestBadSources(t *testing.T) {
	bomb := "#define M0 x x\n"
	for i := range 40 {
		bomb += fmt.Sprintf("#define M%d M%d M%[2]d\n", i+1, i)
	}
	for source, want := range map[string]string{
		"a /* b":                                "a.metal:1:3: error: this comment has no end",
		"\n  \"a\nb":                            "a.metal:2:3: error: this literal has no closing quote",
		"\x03\x02\x23\x07":                      "this is not MSL source text",
		"#if 1":                                 "no #endif",
		"#if 1\n#else\n#else\n#endif":           "#else after #else",
		"#if 1 +\n#endif":                       "not an integer constant expression",
		"#include \"common.h\"":                 `cannot include "common.h"`,
		"#define F(a, b)\nF(1)":                 "takes 2 arguments, not 1",
		"void f() { (]; }":                      `1:13: error: this "]" has no opening bracket`,
		"int x [[a b]];":                        "separated by commas",
		bomb + "M40":                            "macros expand to more than",
		strings.Repeat("(", 300):                "nest more than 256 deep",
		strings.Repeat("a<", 300):               "nest more than 256 deep",
		"template <class T> kernel void k() {}": "an entry function that is a template",
	} {
		if _, err := scanText(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", source, err, want)
		}
	}
}

func TestSignature(t *testing.T) {
	file := mustScan(t, `
		#include <metal_stdlib>
		constant uint maps = PI + 1;
		enum { First = 2, Second };
		constant bool fog [[function_constant(Second)]];
		typedef struct { metal::vec<unsigned int, 3> n [[attribute(1)]], m[2][maps]; float f() { return 0; } } Input;
		using Maps = metal::array<metal::texture2d<float, metal::access::read>, maps>;
		void helper(float x [[position]]) {}
		namespace scene { [[patch(quad, 4)]] vertex float4 shade(
			Input in [[stage_in]], const Maps all [[texture(Second)]], const device Input *constant &rows,
			metal::array<metal::texture2d<half>, (4 >> 1)> more, unsigned short id [[patch_id]]) {} }`)
	f := file.Function("scene::shade")
	if f == nil || len(file.Functions) != 1 || f.Stage != scan.Vertex || f.Attributes[0].String() != "patch(quad,4)" {
		t.Fatalf("got %+v", file.Functions)
	}
	if c := file.Constants; len(c) != 1 || c[0].Name != "fog" || c[0].Index != 3 {
		t.Errorf("got constants %+v", c)
	}
	_ = rules.Check(file, msl.LatestVersion, msl.MacOS) // for the slots that it assigns
	var got []string
	for _, v := range append(f.Params, f.Params[0].Type.Struct.Members...) {
		line := fmt.Sprintf("%s: %s = %s %s%v %v", v.Name, v.Type.Text, v.Type.Space, v.Type.Name, v.Type.Dims, v.Attributes)
		for _, arg := range v.Type.Args {
			line += fmt.Sprintf(" <%s %d>", arg.Text, arg.Value)
		}
		got = append(got, line)
	}
	want := `in: Input =  [] [stage_in]
all: const Maps =  array[] [texture(Second)] <metal::texture2d<float, metal::access::read> 0> <maps 4>
rows: const device Input*constant & = constant [] [buffer(0)]
more: metal::array<metal::texture2d<half>, (4 >> 1)> =  array[] [texture(0)] <metal::texture2d<half> 0> <(4 >> 1) 2>
id: unsigned short =  ushort[] [patch_id]
n: metal::vec<unsigned int, 3> =  uint3[] [attribute(1)]
m: metal::vec<unsigned int, 3> =  uint3[2 4] []`
	if text := strings.Join(got, "\n"); text != want {
		t.Errorf("got\n%s\nwant\n%s", text, want)
	}
}

// FuzzScan requires that any text gives a file or a diagnostic, and that the brackets of a file's C++ still match.
func FuzzScan(f *testing.F) {
	for _, name := range []string{"illegal.txt", "legal.metal"} {
		data, err := os.ReadFile("../../testdata/" + name)
		if err != nil {
			f.Fatal(err)
		}
		for entry := range strings.SplitSeq(string(data), "\n== ") {
			_, source, _ := strings.Cut(entry, "\n")
			f.Add(source)
		}
	}
	f.Add("#define F(a, ...) #a a##1 __VA_ARGS__\n#if defined F && 1 ? 2 : 3\nF(x, y)\n#line 3 \"b\"\n#endif")
	f.Add("{}?a.{}")
	f.Fuzz(func(t *testing.T, source string) {
		file, err := scanText(source)
		if err != nil {
			if _, ok := errors.AsType[*scan.Error](err); !ok {
				t.Fatalf("%v has no position", err)
			}
			return
		}
		if rules.Check(file, msl.Version24, msl.IOS) != nil {
			return
		}
		if _, err := scan.Scan(file.CPP(), scan.Options{}); err != nil && strings.Contains(err.Error(), "bracket of its kind") {
			t.Fatalf("%v in\n%s", err, file.CPP())
		}
	})
}
