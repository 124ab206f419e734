package builtins_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/builtins"
	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/msl/msltest"
	"github.com/spv2metal/spv2metal/spirv"
)

func TestEveryBuiltInHasARow(t *testing.T) {
	for builtIn, names := range spirv.BuiltIns() {
		row := builtins.Lookup(builtIn)
		if row == nil {
			t.Errorf("%v has no row, or the rows are out of order", names)
		} else if (row.Reason == "") == (len(row.Uses) == 0) {
			t.Errorf("%v needs either a reason or uses", names)
		}
	}
}

func TestLookup(t *testing.T) {
	if use := builtins.Lookup(spirv.BuiltInGlobalInvocationId).Use(spirv.ExecutionModelGLCompute, false); use.Attribute != "thread_position_in_grid" {
		t.Errorf("GlobalInvocationId is %+v", use)
	}
	if row := builtins.Lookup(spirv.BuiltInSubgroupEqMaskKHR); row.Use(spirv.ExecutionModelFragment, false).Expression == "" {
		t.Errorf("SubgroupEqMaskKHR is not derived: %+v", row)
	}
	if use := builtins.Lookup(spirv.BuiltInFragDepth).Use(spirv.ExecutionModelFragment, false); use != nil {
		t.Errorf("FragDepth is an input: %+v", use)
	}
}

func describe(use builtins.Use) string {
	var stages []string
	for bit, stage := range []string{"vertex", "control", "evaluation", "fragment", "compute", "task", "mesh"} {
		if use.Stages>>bit&1 != 0 {
			stages = append(stages, stage)
		}
	}
	text := strings.Join(stages, ", ") + map[bool]string{false: " input: ", true: " output: "}[use.Output]
	switch {
	case use.Attribute != "":
		text += "`[[" + use.Attribute + "]]`"
	case use.Expression != "":
		expression := use.Expression
		for i, source := range use.From {
			expression = strings.ReplaceAll(expression, fmt.Sprint("$", i), source.String())
		}
		text += "`" + expression + "`"
	default:
		text += use.Note
	}
	if use.IOS != 0 {
		text += fmt.Sprintf(" (MSL %v, iOS %v)", msl.Version(use.MacOS), msl.Version(use.IOS))
	}
	return text
}

func TestDocsAreCurrent(t *testing.T) {
	var have, lack strings.Builder
	for builtIn, names := range spirv.BuiltIns() {
		row := builtins.Lookup(builtIn)
		if row.Reason != "" {
			fmt.Fprintf(&lack, "| %s | %s |\n", strings.Join(names, ", "), row.Reason)
			continue
		}
		var uses []string
		for _, use := range row.Uses {
			uses = append(uses, describe(use))
		}
		fmt.Fprintf(&have, "| %s | `%s` | %s |\n", strings.Join(names, ", "), row.Type, strings.Join(uses, "<br>"))
	}
	msltest.Compare(t, "../docs/builtins.md", `# Built-ins

Generated from package `+"`builtins`"+` by `+"`go test ./builtins -update`"+`.
A WorkgroupSize that is a constant stays a constant. `+"`spv_lanes(a, b)`"+` is the mask of lanes a up to b.

| BuiltIn | Type | In Metal |
| --- | --- | --- |
`+have.String()+`
## Refused

| BuiltIn | Reason |
| --- | --- |
`+lack.String())
}
