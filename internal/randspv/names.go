package randspv

import (
	"strconv"

	"github.com/spv2metal/spv2metal/spirv"
)

// hostileNames would break the output if they reached it unchanged, or if two of them came out the same.
var hostileNames = []string{
	"", "_", "__", "a", "a", "a_", "a__b", "a_b", "a_1", "a1", "A", "_A", "__a", "0", "1st", "a b", "a.b", "a-b", "a(vf4;",
	"*/", "//", "a\\", "a\nb", "\"", "#define", "%s", "é", "变量", "\u202e",
	"main", "main0", "kernel", "vertex", "fragment", "device", "constant", "thread", "threadgroup", "metal", "std",
	"int", "uint", "ulong", "uchar2", "float4", "half", "bool", "float3x3", "packed_float3", "size_t", "uint32_t", "void",
	"if", "for", "case", "default", "template", "typename", "this", "new", "operator", "and", "not", "xor", "true", "auto",
	"as_type", "array", "vec", "min", "select", "sampler", "atomic_uint", "sizeof", "static_assert", "assert",
	"NAN", "INFINITY", "M_PI_F", "FLT_MAX", "INT_MAX", "NULL", "__LINE__", "defined", "SPIRV_CROSS_CONSTANT_ID_0",
	"x", "xy", "in", "out", "i", "value", "result", "pad0", "_pad0", "m0", "_m0", "gl_LocalInvocationIndex", "spv_f64_add",
}

// anyName may mimic a name made from an id nearby.
func (g *generator) anyName(id spirv.ID) []uint32 {
	if g.oneIn(4) {
		return text(oneOf(g, "_", "v", "t", "_v", "a_") + strconv.Itoa(int(id)+g.between(-3, 9)))
	}
	return text(oneOf(g, hostileNames...))
}

// name names a third of a program's ids.
func (g *generator) name(id spirv.ID) {
	if g.depth > 0 && g.oneIn(3) {
		g.names.add(spirv.OpName, append([]uint32{id}, g.anyName(id)...)...)
	}
}

func (g *generator) nameStruct(t *typ) {
	g.name(t.id)
	for i := range t.parts {
		if g.depth > 0 && g.oneIn(2) {
			g.names.add(spirv.OpMemberName, append([]uint32{t.id, uint32(i)}, g.anyName(t.id)...)...)
		}
	}
}
