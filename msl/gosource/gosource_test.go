package gosource_test

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/msl/gosource"
	"github.com/spv2metal/spv2metal/spirv"
)

func translate(t *testing.T, name string, binary []byte, options msl.Options) gosource.Shader {
	t.Helper()
	module := spvtest.Parse(t, binary)
	result, err := msl.Translate(module, options)
	if err != nil {
		t.Fatal(err)
	}
	return gosource.Shader{Name: name, Module: module, Result: result}
}

func typeCheck(t *testing.T, shaders ...gosource.Shader) (*types.Package, []byte) {
	t.Helper()
	text, err := gosource.Generate("main", shaders...)
	if err != nil {
		t.Fatal(err)
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "shaders.go", text, 0)
	if err != nil {
		t.Fatal(err)
	}
	checked, err := new(types.Config).Check("main", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatalf("%s: %v", shaders[0].Name, err)
	}
	return checked, text
}

const layouts = `#version 450
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(constant_id = 0) const int N = 2;
struct Light { vec3 direction; float power; vec2 size; };
layout(binding = 0) uniform Scene {
	float time; vec3 eye; mat3 normal; layout(row_major) mat3x2 uv; float weights[2]; Light lights[2]; float last;
} scene;
layout(binding = 1, scalar) buffer Tight { uint8_t flag; f16vec3 tint; vec3 points[2]; uint64_t id; Light rest[]; } tight;
layout(binding = 2) buffer Sized { uint count; uint values[N * 2]; } sized;
layout(binding = 3) buffer Odd { uint64_t id; uint count; uint rest[]; } odd;
void main() { sized.values[0] = uint(scene.time + tight.points[1].x) + odd.count; }
`

// The expected offsets follow from the rules of std140, std430 and the scalar layout, and Go's compiler gives the real ones.
func TestStructsMatchBuffers(t *testing.T) {
	shader := translate(t, "a", spvtest.Compile(t, "comp", layouts), msl.Options{Spec: map[uint32]uint64{0: 3}})
	_, text := typeCheck(t, shader)
	var program strings.Builder
	program.WriteString(`package main
import "unsafe"
var (scene AScene; tight ATight; sized ASized; odd AOdd; element ATightRestElement)
func at[S, F any](s *S, f *F) uintptr { return uintptr(unsafe.Pointer(f)) - uintptr(unsafe.Pointer(s)) }
func main() {
`)
	for expression, want := range map[string]int{
		"at(&scene, &scene.Eye[2])":              24,
		"at(&scene, &scene.Normal[2][1])":        32 + 2*16 + 4,
		"at(&scene, &scene.Uv[1][2])":            80 + 16 + 8,
		"at(&scene, &scene.Weights[1].Value)":    112 + 16,
		"at(&scene, &scene.Lights[1].Size[1])":   144 + 32 + 20,
		"at(&scene, &scene.Last)":                208,
		"unsafe.Sizeof(scene)":                   224,
		"at(&tight, &tight.Tint[2])":             6,
		"at(&tight, &tight.Points[1][0])":        20,
		"at(&tight, &tight.Id)":                  32,
		"ATightRestOffset":                       40,
		"unsafe.Sizeof(tight)":                   40,
		"unsafe.Sizeof(element)":                 24,
		"at(&element, &element.Size)":            16,
		"unsafe.Sizeof(sized)":                   4 + 6*4,
		"unsafe.Sizeof(odd)":                     12,
		"at(&odd, &odd.Count)":                   8,
		"ATightBuffer + 10*ASizedBuffer":         21,
		"AThreadgroupWidth * AThreadgroupHeight": 1,
	} {
		fmt.Fprintf(&program, "if got := %s; got != %d { println(%[1]q, got) }\n", expression, want)
	}
	program.WriteString("}\n")
	folder := t.TempDir()
	for name, content := range map[string]string{"shaders.go": string(text), "main.go": program.String()} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), "go", "run", "main.go", "shaders.go")
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil || len(output) > 0 {
		t.Errorf("%v\n%s\n%s", err, output, strings.Replace(string(text), shader.Result.Source, "", 1))
	}
}

func TestOurShadersKeepTheirOffsets(t *testing.T) { checkOffsets(t, spvtest.Shaders(t)) }

func TestCorpusKeepsItsOffsets(t *testing.T) {
	checkOffsets(t, spvtest.Files(t, spvtest.Corpus(t, "SPV2METAL_CORPUS"), ".spv"))
}

// checkOffsets compares the Offset decoration in each field's comment with where Go puts the field.
func checkOffsets(t *testing.T, paths []string) {
	fields := 0
	for _, path := range paths {
		module, err := spirv.Parse(spvtest.Read(t, path))
		if err != nil {
			continue
		}
		result, err := msl.Translate(module, msl.Options{PreviousStageMatches: true})
		if err != nil {
			continue
		}
		checked, text := typeCheck(t, gosource.Shader{Name: path, Module: module, Result: result})
		for _, name := range checked.Scope().Names() {
			if named, ok := checked.Scope().Lookup(name).Type().(*types.Named); ok {
				fields += checkStruct(t, named, string(text))
			}
		}
	}
	if t.Log(fields, "fields"); fields == 0 {
		t.Error("nothing was compared")
	}
}

func checkStruct(t *testing.T, named *types.Named, text string) (fields int) {
	t.Helper()
	s, ok := named.Underlying().(*types.Struct)
	if !ok {
		return 0
	}
	var all []*types.Var
	for field := range s.Fields() {
		all = append(all, field)
	}
	for _, arch := range []string{"arm64", "386"} {
		sizes := types.SizesFor("gc", arch)
		if want := fmt.Sprintf(": %d bytes.\ntype %s ", sizes.Sizeof(s), named.Obj().Name()); !strings.Contains(text, want) {
			t.Errorf("%v has %d bytes on %s", named, sizes.Sizeof(s), arch)
		}
		for i, offset := range sizes.Offsetsof(all) {
			if all[i].Name() == "_" {
				continue
			}
			_, comment, _ := strings.Cut(text[all[i].Pos():], "// offset ")
			var want int64
			if _, err := fmt.Sscanf(comment, "%d", &want); err != nil || offset != want {
				t.Errorf("%v.%s is at %d on %s, want %d", named, all[i].Name(), offset, arch, want)
			}
			fields++
		}
	}
	return fields / 2
}

func TestNamesStayText(t *testing.T) {
	shader := translate(t, "9 `x`\n*/ панель", spvtest.Assemble(t, `
		OpCapability Shader
		OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %main "a`+"`\n"+`\"b"
		OpExecutionMode %main LocalSize 1 1 1
		OpName %block "source`+"\n"+`}"
		OpMemberName %block 0 "type"
		OpMemberName %block 1 "Type"
		OpMemberName %block 2 "名"
		OpDecorate %block Block
		OpMemberDecorate %block 0 Offset 0
		OpMemberDecorate %block 1 Offset 4
		OpMemberDecorate %block 2 Offset 8
		%void = OpTypeVoid
		%signature = OpTypeFunction %void
		%uint = OpTypeInt 32 0
		%block = OpTypeStruct %uint %uint %uint
		%pointer = OpTypePointer PushConstant %block
		%push = OpVariable %pointer PushConstant
		%main = OpFunction %void None %signature
		%label = OpLabel
		OpReturn
		OpFunctionEnd`), msl.Options{})
	shader.Result.Source += "// `\r\xff\n"
	checked, text := typeCheck(t, shader)
	source, ok := checked.Scope().Lookup("Shader9XПанельSource").(*types.Const)
	if !ok || constant.StringVal(source.Val()) != shader.Result.Source {
		t.Errorf("the source does not survive:\n%s", text)
	}
	if _, err := gosource.Generate("a\nb", shader); err == nil {
		t.Error("a package name with a line break was accepted")
	}
	if _, err := gosource.Generate("main", shader, shader); err == nil {
		t.Error("two shaders of one name were accepted")
	}
}
