package main

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
)

// classes sorts the opcodes that the decoder treats specially, apart from types and constants.
var classes = map[string][]string{
	"classIgnored":     {"OpNop", "OpSource", "OpSourceContinued", "OpSourceExtension", "OpExtension", "OpModuleProcessed"},
	"classCapability":  {"OpCapability"},
	"classMemoryModel": {"OpMemoryModel"},
	"classEntryPoint":  {"OpEntryPoint"},
	"classMode":        {"OpExecutionMode", "OpExecutionModeId"},
	"classText":        {"OpString", "OpExtInstImport"},
	"className":        {"OpName", "OpMemberName"},
	"classDecoration": {
		"OpDecorate", "OpDecorateId", "OpDecorateString", "OpMemberDecorate", "OpMemberDecorateString",
		"OpMemberDecorateIdEXT",
	},
	"classGroup":       {"OpDecorationGroup", "OpGroupDecorate", "OpGroupMemberDecorate"},
	"classLine":        {"OpLine", "OpNoLine"},
	"classForward":     {"OpTypeForwardPointer"},
	"classVariable":    {"OpVariable", "OpUntypedVariableKHR", "OpUndef", "OpPoisonKHR"},
	"classExtInst":     {"OpExtInst", "OpExtInstWithForwardRefsKHR"},
	"classFunction":    {"OpFunction"},
	"classParameter":   {"OpFunctionParameter"},
	"classFunctionEnd": {"OpFunctionEnd"},
	"classLabel":       {"OpLabel"},
	"classTerminator": {
		"OpBranch", "OpBranchConditional", "OpSwitch", "OpReturn", "OpReturnValue", "OpKill", "OpUnreachable",
		"OpTerminateInvocation", "OpIgnoreIntersectionKHR", "OpTerminateRayKHR", "OpEmitMeshTasksEXT", "OpAbortKHR",
	},
}

func classOf(name string, hasResult bool) string {
	for class, names := range classes {
		if slices.Contains(names, name) {
			return class
		}
	}
	switch {
	case hasResult && strings.HasPrefix(name, "OpType"):
		return "classType"
	case hasResult && (strings.HasPrefix(name, "OpConstant") || strings.HasPrefix(name, "OpSpecConstant")):
		return "classConstant"
	}
	return "classCode"
}

// tables numbers each distinct list of operands.
type tables struct {
	kinds      map[string]operandKind
	signatures []string
}

func (t *tables) kindName(name string) string {
	switch category := t.kinds[name].Category; {
	case category == "Id", name == "PairIdRefIdRef":
		return "operandID"
	case name == "LiteralString":
		return "operandString"
	case name == "PairIdRefLiteralInteger":
		return "operandIDAndLiteral"
	case category == "Literal", category == "Composite":
		return "operandLiteral"
	}
	return "operand" + name
}

func (t *tables) signature(operands []operand) int {
	var text strings.Builder
	for _, o := range operands {
		quantifier := map[string]string{"": "once", "?": "optional", "*": "repeated"}[o.Quantifier]
		fmt.Fprintf(&text, "{%s, %s},", t.kindName(o.Kind), quantifier)
	}
	if !slices.Contains(t.signatures, text.String()) {
		t.signatures = append(t.signatures, text.String())
	}
	return slices.Index(t.signatures, text.String())
}

func writeTables(out *bytes.Buffer, core *grammar) {
	t := tables{kinds: map[string]operandKind{}, signatures: []string{""}}
	var values, masks []operandKind
	for _, kind := range core.Kinds {
		t.kinds[kind.Name] = kind
		switch kind.Category {
		case "ValueEnum":
			values = append(values, kind)
		case "BitEnum":
			masks = append(masks, kind)
		}
	}
	t.signature([]operand{{Kind: "LiteralInteger"}}) // the parser knows this one as oneLiteral
	enums := slices.Concat(values, masks)
	fmt.Fprintf(out, "\nconst firstMask = operand%s\n\nconst (\n_ = firstEnum - 1 + iota\n", masks[0].Name)
	for _, kind := range enums {
		fmt.Fprintf(out, "operand%s\n", kind.Name)
	}
	out.WriteString(")\n\nvar enumNames = [...]string{\n")
	for _, kind := range enums {
		fmt.Fprintf(out, "operand%s: %[1]q,\n", kind.Name)
	}
	out.WriteString("}\n\nvar opTable = [...]opInfo{\n")
	for _, inst := range core.Instructions {
		t.writeOp(out, inst)
	}
	out.WriteString("}\n")
	t.writeLowParameters(out, enums)
	t.writeHighParameters(out, enums)
	out.WriteString("\nvar signatures = [...][]operand{\n")
	for i, signature := range t.signatures {
		fmt.Fprintf(out, "%d: {%s},\n", i, signature)
	}
	out.WriteString("}\n")
}

func (t *tables) writeOp(out *bytes.Buffer, inst instruction) {
	operands, head := inst.Operands, 1
	for len(operands) > 0 && strings.HasPrefix(operands[0].Kind, "IdResult") {
		operands = operands[1:]
		head++
	}
	least, ids, leading := head, 0, true
	for _, o := range operands {
		if o.Quantifier == "" {
			least++
		}
		leading = leading && t.kindName(o.Kind) == "operandID"
		if leading {
			ids++
			if o.Quantifier == "*" {
				ids = 255
			}
		}
	}
	most := head + len(operands)
	if slices.ContainsFunc(operands, t.variesInLength) {
		most = math.MaxUint16
	}
	fmt.Fprintf(out, "%s: {%s, %d, %d, %d, %d, %d},\n", inst.Name, classOf(inst.Name, head > 1), head, least, ids, most, t.signature(operands))
}

func (t *tables) variesInLength(o operand) bool {
	hasParameters := slices.ContainsFunc(t.kinds[o.Kind].Enumerants, func(e enumerant) bool { return len(e.Parameters) > 0 })
	return hasParameters || o.Quantifier == "*" ||
		slices.Contains([]string{"LiteralString", "LiteralContextDependentNumber", "LiteralExtInstInteger", "LiteralSpecConstantOpInteger"}, o.Kind)
}

// lowEnumerants bounds the values that go in a table. They are nearly all that real shaders use.
const lowEnumerants = 64

func (t *tables) writeLowParameters(out *bytes.Buffer, enums []operandKind) {
	out.WriteString("\n// lowParameters holds one more than the signature of the operands that follow an enumerant, or 0 if there is no such value.\n")
	fmt.Fprintf(out, "var lowParameters = [...][%d]uint16{\n", lowEnumerants)
	for _, kind := range enums {
		var row []string
		for _, e := range kind.Enumerants {
			if e.Value < lowEnumerants {
				row = append(row, fmt.Sprintf("%d: %d", e.Value, t.signature(e.Parameters)+1))
			}
		}
		fmt.Fprintf(out, "operand%s: {%s},\n", kind.Name, wrap(row, 16))
	}
	out.WriteString("}\n")
}

func wrap(items []string, perLine int) string {
	var lines []string
	for line := range slices.Chunk(items, perLine) {
		lines = append(lines, strings.Join(line, ", "))
	}
	return strings.Join(lines, ",\n")
}

func (t *tables) writeHighParameters(out *bytes.Buffer, enums []operandKind) {
	out.WriteString("\n// highParameters returns the signature for an enumerant, or one bit of a mask, that is past lowParameters.\n")
	out.WriteString("func highParameters(kind operandKind, value uint32) (signature uint16, known bool) {\nswitch kind {\n")
	for _, kind := range enums {
		var order []int
		cases := map[int][]string{}
		for _, e := range kind.Enumerants {
			if e.Value < lowEnumerants {
				continue
			}
			signature := t.signature(e.Parameters)
			if cases[signature] == nil {
				order = append(order, signature)
			}
			cases[signature] = append(cases[signature], fmt.Sprint(e.Value))
		}
		if order == nil {
			continue
		}
		fmt.Fprintf(out, "case operand%s:\nswitch value {\n", kind.Name)
		for _, signature := range order {
			fmt.Fprintf(out, "case %s:\nreturn %d, true\n", wrap(cases[signature], 18), signature)
		}
		out.WriteString("}\n")
	}
	out.WriteString("}\nreturn 0, false\n}\n")
}
