package spirv_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/spirv"
)

func TestIsValue(t *testing.T) {
	s := flow(`%v = OpVariable %local Function %i1
		%90 = OpLoad %int %v Aligned|MakePointerVisible 4 %i1
		%91 = OpImageSampleExplicitLod %vec4 %t %v2 Grad %v2 %v2
		%92 = OpExtInst %float %glsl Pow %f1 %f1
		%93 = OpVectorShuffle %vec4 %v2 %v2 0 1 2 3
		switch z %a 1 %b 2 %c 3 %d 4 %z; a: go z; b: go z; c: go z; d: go z
		z: %94 = OpPhi %int %i0 %a %i1 %b %i2 %c %i3 %d %i0 %entry`)
	s.globals = `%img = OpTypeImage %float 2D 0 0 0 1 Unknown; %si = OpTypeSampledImage %img; %t = OpUndef %si
		%95 = OpSpecConstantOp %float CompositeExtract %m 1 2
		%96 = OpTypeArray %int %i3; %97 = OpTypeStruct` + strings.Repeat(" %int", 300) + `
		%98 = OpConstantComposite %97` + strings.Repeat(" %i1", 300)
	module := s.parse(t)
	for id, want := range map[spirv.ID]string{
		90: "v--v", 91: "vv-vv", 92: "--vv", 93: "vv----", 94: "v-v-v-v-v-", 95: "-v--", 96: "-v",
		97: strings.Repeat("-", 300), 98: strings.Repeat("v", 300),
	} {
		inst, got := module.Def(id), ""
		for i := range module.Args(inst) {
			got += map[bool]string{true: "v", false: "-"}[inst.IsValue(i)]
		}
		if got != want {
			t.Errorf("%v: got %s, want %s", inst.Op, got, want)
		}
	}
}

func TestNamesAndDecorations(t *testing.T) {
	module := source{
		notes: `OpName %90 "vier"; OpMemberName %90 1 "größe"; OpName %999 "removed"
			OpDecorate %g Offset 16; OpDecorate %g RowMajor; %g = OpDecorationGroup; OpGroupMemberDecorate %g %90 1
			OpDecorate %h Block; %h = OpDecorationGroup; OpGroupDecorate %h %90; OpDecorate %91 ArrayStride 8`,
		globals: "%90 = OpTypeStruct %int %mat2x3; %91 = OpTypeArray %int %i2",
	}.parse(t)
	member := &module.Type(90).Members[1]
	if module.Name(90) != "vier" || module.MemberName(member) != "größe" || module.Name(91) != "" {
		t.Errorf("the names are %q, %q and %q", module.Name(90), module.MemberName(member), module.Name(91))
	}
	if !member.HasOffset || member.Offset != 16 || !member.RowMajor || module.Type(91).Stride != 8 {
		t.Errorf("the member is %+v and the stride %d", *member, module.Type(91).Stride)
	}
	if got := fmt.Sprint(maps.Collect(module.MemberDecorations(member))); got != "map[RowMajor:[] Offset:[16]]" {
		t.Errorf("the member's decorations are %s", got)
	}
	if !module.Decorated(90, spirv.DecorationBlock) || module.Decorated(91, spirv.DecorationBlock) {
		t.Error("the group's Block went to the wrong type")
	}
}

func TestLines(t *testing.T) {
	const glsl = "#version 450\nlayout(location = 0) in float x;\nlayout(location = 0) out float y;\nvoid main() {\n  y = x *\n    x;\n  y = y / x;\n}\n"
	for flag, want := range map[string]spirv.Line{"-g": {File: "in.frag", Line: 7}, "-gVS": {File: "in.frag", Line: 7}, "-g0": {}} {
		module := spvtest.Parse(t, spvtest.Compile(t, "frag", glsl, flag))
		position := slices.IndexFunc(module.Insts, func(inst spirv.Inst) bool { return inst.Op == spirv.OpFDiv })
		if got, ok := module.Line(uint32(position)); got != want || ok != (want.Line != 0) {
			t.Errorf("%s: got %v, %v, want %v", flag, got, ok, want)
		}
		if slices.ContainsFunc(module.Insts, func(inst spirv.Inst) bool { return inst.Op == spirv.OpExtInst }) {
			t.Errorf("%s: debug information is among Insts", flag)
		}
	}
}

func TestConstants(t *testing.T) {
	module := source{
		notes: repeat(7, "OpDecorate %9# SpecId #;"),
		globals: `%char = OpTypeInt 8 1; %ulong = OpTypeInt 64 0; %half = OpTypeFloat 16; %double = OpTypeFloat 64; %brain = OpTypeFloat 16 BFloat16KHR
			%90 = OpConstant %char -2; %91 = OpSpecConstantTrue %bool; %92 = OpSpecConstant %char -1; %93 = OpSpecConstant %ulong 0x100000002
			%94 = OpSpecConstant %half 1; %95 = OpSpecConstant %float 1; %96 = OpSpecConstant %double 1; %97 = OpSpecConstant %brain !0`,
	}.parse(t)
	literal, _ := module.Literal(90)
	long, _ := module.SpecDefault(93)
	if _, fixed := module.Literal(93); literal != 0xfe || long != 0x100000002 || fixed {
		t.Errorf("got %#x, %#x, %v", literal, long, fixed)
	}
	for _, c := range []struct {
		id         uint32
		text, want string
	}{
		{1, "False", "0x0"}, {1, "2", "true or false"},
		{2, "-128", "0x80"}, {2, "0xFF", "0xff"}, {2, "010", "0xa"}, {2, "128", "from -128 to 127"}, {2, "1.5", "an integer"},
		{3, "18446744073709551615", "0xffffffffffffffff"}, {3, "-1", "from 0 to"},
		{4, "-1.5", "0xbe00"}, {4, "0", "0x0"}, {4, "65519", "0x7bff"}, {4, "65520", "16-bit"}, {4, "6e-8", "0x1"}, {4, "2049", "0x6800"}, {4, "inf", "0x7c00"},
		{5, " 0.1 ", "0x3dcccccd"}, {5, "1e39", "32-bit"}, {6, "0.1", "0x3fb999999999999a"}, {7, "3.14159", "0x4049"},
		{9, "1", "the shader has 1, 2, 3, 4, 5, 6, 7"},
	} {
		bits, err := module.ParseSpec(c.id, c.text)
		if err == nil && fmt.Sprintf("%#x", bits) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("ParseSpec(%d, %q) = %#x, %v; want %s", c.id, c.text, bits, err, c.want)
		}
	}
}

func TestEnumNames(t *testing.T) {
	got := fmt.Sprint(spirv.OpLoad, spirv.GLSLFAbs, spirv.Dim2D, spirv.Scope(99), spirv.ImageOperandsBias|spirv.ImageOperandsOffset,
		maps.Collect(spirv.BuiltIns())[spirv.BuiltInSubgroupEqMaskKHR])
	if want := "OpLoad FAbs 2D Scope(99) Bias|Offset [SubgroupEqMask SubgroupEqMaskKHR]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
