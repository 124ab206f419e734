package main

import (
	"bytes"
	"fmt"
	"slices"
)

// exported lists the enumerations that shaders use. The rest matter only to the operand tables.
var exported = []string{
	"AddressingModel", "BuiltIn", "Capability", "CooperativeMatrixLayout", "CooperativeMatrixOperands",
	"CooperativeMatrixUse", "Decoration", "Dim", "ExecutionMode", "ExecutionModel", "FPEncoding", "FPFastMathMode",
	"FPRoundingMode", "FunctionControl", "GroupOperation", "ImageFormat", "ImageOperands", "LoopControl",
	"MemoryAccess", "MemoryModel", "MemorySemantics", "Scope", "SelectionControl", "StorageClass",
}

func writeOpcodes(out *bytes.Buffer, core, glsl *grammar) {
	out.WriteString("\n// Op is an opcode.\ntype Op uint16\n")
	writeEnum(out, core.asEnum("Op", "Op"), "Op", "Op")
	out.WriteString("\n// GLSLOp is an instruction of the GLSL.std.450 set.\ntype GLSLOp uint32\n")
	writeEnum(out, glsl.asEnum("GLSLOp", ""), "GLSL", "")
}

func writeEnums(out *bytes.Buffer, core *grammar) {
	for _, kind := range core.Kinds {
		if !slices.Contains(exported, kind.Name) {
			continue
		}
		fmt.Fprintf(out, "\n// %s is the SPIR-V operand of that name.\ntype %[1]s uint32\n", kind.Name)
		writeEnum(out, kind, kind.Name, "")
		if kind.Name == "BuiltIn" {
			writeBuiltInNames(out, kind)
		}
	}
}

func writeEnum(out *bytes.Buffer, kind operandKind, constantPrefix, textPrefix string) {
	verb, helper := "%d", "enumString"
	if kind.Category == "BitEnum" {
		verb, helper = "%#x", "maskString"
	}
	fmt.Fprintf(out, "\n// The values of %s.\nconst (\n", kind.Name)
	for _, e := range kind.Enumerants {
		for _, name := range append([]string{e.Name}, e.Aliases...) {
			fmt.Fprintf(out, "%s%s %s = "+verb+"\n", constantPrefix, name, kind.Name, e.Value)
		}
	}
	fmt.Fprintf(out, ")\n\nfunc (v %s) String() string {\nswitch v {\n", kind.Name)
	for _, e := range kind.Enumerants {
		fmt.Fprintf(out, "case %s%s:\nreturn %q\n", constantPrefix, e.Name, textPrefix+e.Name)
	}
	fmt.Fprintf(out, "}\nreturn %s(%q, v)\n}\n", helper, kind.Name)
}

func writeBuiltInNames(out *bytes.Buffer, kind operandKind) {
	out.WriteString("\nvar builtInNames = [...]struct{ value BuiltIn; names []string }{\n")
	for _, e := range kind.Enumerants {
		fmt.Fprintf(out, "{BuiltIn%s, %#v},\n", e.Name, append([]string{e.Name}, e.Aliases...))
	}
	out.WriteString("}\n")
}
