package spirv_test

import (
	"encoding/binary"
	"reflect"
	"slices"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv"
)

func TestOtherFilesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "empty",
		"\x03\x02":                           "magic number",
		"\x89PNG\r\n":                        "magic number",
		"#version 450\nvoid main() {}":       "GLSL source",
		"\xef\xbb\xbf// sky\r\n#version 450": "GLSL source",
		"\xff\xfe#\x00v\x00e\x00r\x00s\x00i\x00o\x00n\x00": "GLSL source",
		"float4 main() : SV_Target { return 0; }":          "HLSL",
		"#include <metal_stdlib>":                          "MSL source",
		"  OpCapability Shader":                            "assembly text",
		"{0x07230203,0x00010000":                           "hexadecimal text",
		"\x03\x02\x23\x07\x00\x00\x01\x00":                 "truncated",
	} {
		wantError(t, []byte(text), want)
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	data := source{}.assemble(t)
	for length := 4; length < len(data); length++ {
		wantError(t, data[:length], "truncated")
	}
}

func withWord(data []byte, index int, word uint32) []byte {
	data = slices.Clone(data)
	binary.LittleEndian.PutUint32(data[4*index:], word)
	return data
}

func TestDamagedWords(t *testing.T) {
	data := source{}.assemble(t)
	wantError(t, withWord(data, 1, 0x10700), "version 1.7")
	wantError(t, withWord(data, 3, 2), "not below the header's bound")
	wantError(t, withWord(data, 5, 2<<16|0xfff0), "word 5: unknown opcode 65520")
	wantError(t, withWord(data, 5, uint32(spirv.OpCapability)), "OpCapability at word 5: the instruction has 0 words")
	wantError(t, withWord(data, 5, 3<<16|uint32(spirv.OpCapability)), "too many operands")
	wantError(t, withWord(data, 6, 99999), "unknown Capability 99999")
	wantError(t, withWord(data, 12, 0x61616161), "a string does not end")
	wantError(t, append(data, make([]byte, spirv.MaxSize)...), "above the limit")

	if got, want := spvtest.Parse(t, withWord(data, 3, 1<<31)).Bound, spvtest.Parse(t, data).Bound; got != want {
		t.Errorf("with a loose bound in the header, Bound is %d, want %d", got, want)
	}
}

func TestBothByteOrdersAndCopying(t *testing.T) {
	data := spvtest.Read(t, spvtest.Path(t, "atomics.spv"))
	little := spvtest.Parse(t, data)
	for word := range slices.Chunk(data, 4) {
		slices.Reverse(word)
	}
	if big := spvtest.Parse(t, data); !reflect.DeepEqual(little, big) || big.EntryPoints[0].Name != "main" {
		t.Error("the byte orders decode differently")
	}
}
