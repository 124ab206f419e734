package msl_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/hosttest"
	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

// The compiler lays out the structs of SPIRV-Cross's reference output, and must arrive at our strides and offsets.
// Its input structs are left out, as its test runner adds members to them.
// SPV2METAL_REFERENCE_SPV has a NAME.spv for each file NAME of its reference folder, SPV2METAL_REFERENCE_MSL.
func TestRecordsEqualSPIRVCross(t *testing.T) {
	modules, references := spvtest.Corpus(t, "SPV2METAL_REFERENCE_SPV"), spvtest.Corpus(t, "SPV2METAL_REFERENCE_MSL")
	writesRecords, member := regexp.MustCompile(`\.tesc\.spv$|\.for-tess\.`), regexp.MustCompile(`(\w+)(\[\d+\])*;`)
	for _, path := range spvtest.Files(t, modules, ".spv") {
		name := strings.TrimSuffix(strings.TrimPrefix(path, filepath.Clean(modules)), ".spv")
		reference, err := os.ReadFile(filepath.Join(references, name))
		if err != nil || !writesRecords.MatchString(path) || strings.Contains(name, ".mask-") || strings.Contains(name, ".invalid.") {
			continue
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			records, source := translate(t, spvtest.Load(t, path), msl.Options{VertexForTessellation: true}).EntryPoints[0].Tessellation, string(reference)
			for typ, record := range map[string]msl.Record{"main0_out": records.Output, "main0_patchOut": records.PatchOutput} {
				_, body, _ := strings.Cut(source, "struct "+typ+"\n")
				body, _, _ = strings.Cut(body, "};")
				members := member.FindAllStringSubmatch(body, -1)
				if len(members) == 0 && record.Stride == 0 {
					continue
				}
				source += fmt.Sprintf("static_assert(sizeof(%s) == %d, \"stride\");\n", typ, record.Stride)
				// Where it splits a variable into several members, only the stride can be compared.
				for i := 0; len(members) == len(record.Members) && i < len(members); i++ {
					source += fmt.Sprintf("static_assert(__builtin_offsetof(%s, %s) == %d, \"offset\");\n", typ, members[i][1], record.Members[i].Offset)
				}
			}
			library, err := hosttest.Open(t).Compile(t.Context(), source, metal.CompileOptions{})
			if err != nil {
				t.Fatal(err)
			}
			library.Close()
		})
	}
}
