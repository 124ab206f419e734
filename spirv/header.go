package spirv

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"
)

const (
	magic       = 0x07230203
	headerWords = 5
)

// checkFile checks the file as a whole.
func checkFile(data []byte) error {
	var reason string
	switch {
	case len(data) == 0:
		reason = "the file is empty"
	case len(data) < 4 || binary.LittleEndian.Uint32(data) != magic && binary.BigEndian.Uint32(data) != magic:
		reason = describeOtherFile(data)
	case len(data) > MaxSize:
		reason = fmt.Sprintf("the file has %d bytes, above the limit of %d", len(data), MaxSize)
	case len(data) < 4*headerWords:
		reason = "the file is truncated inside its header"
	case len(data)%4 != 0:
		reason = fmt.Sprintf("the file has %d bytes, not a whole number of words: it is truncated, or was copied as text", len(data))
	}
	if reason != "" {
		return &Error{Reason: reason}
	}
	return nil
}

// readWords copies the file into words of the host's byte order.
func (p *parser) readWords(data []byte) {
	words := p.shared.words.Take(len(data) / 4)
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), len(data)), data)
	if words[0] != magic {
		for i, word := range words {
			words[i] = bits.ReverseBytes32(word)
		}
	}
	p.words = words
}

// describeOtherFile names what users pass by mistake.
func describeOtherFile(data []byte) string {
	// Without its zero bytes, ASCII in UTF-16 reads as ASCII.
	start := bytes.ReplaceAll(data[:min(len(data), 16<<10)], []byte{0}, nil)
	has := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(start, []byte(mark)) })
	}
	switch {
	case bytes.HasPrefix(start, []byte("DXBC")):
		return "this is a Direct3D shader; compile its source with dxc -spirv"
	case bytes.HasPrefix(start, []byte("MTLB")):
		return "this is a compiled Metal library, not a SPIR-V binary"
	case has("OpCapability", "OpMemoryModel", "; SPIR-V"):
		return "this is SPIR-V assembly text; assemble it with spirv-as"
	case has("0x07230203"):
		return "this is SPIR-V written out as hexadecimal text; save it as a binary"
	case has("metal_stdlib", "namespace metal"):
		return "this is MSL source, not a SPIR-V binary"
	case has("#version", "gl_", "layout(", "layout ("):
		return "this is GLSL source; compile it with glslang -V"
	case has("SV_", "numthreads", "cbuffer", "register(", "[[vk::", "[shader("):
		return "this is HLSL or Slang source; compile it with dxc -spirv or slangc"
	case has("@compute", "@vertex", "@fragment"):
		return "this is WGSL source; compile it to SPIR-V first"
	case has("main("):
		return "this is shader source text; compile it to SPIR-V first"
	}
	return "the file does not start with the magic number 0x07230203"
}
