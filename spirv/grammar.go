package spirv

import (
	"iter"
	"math/bits"
	"slices"
	"strconv"
)

//go:generate go run ./internal/gen -grammar=$SPV2METAL_GRAMMAR

// opInfo is a row of opTable: what the grammar says about an opcode.
type opInfo struct {
	class     opClass
	head      uint8  // words before the operands: the opcode, then the result type and the result if it has them
	least     uint8  // fewest words
	ids       uint8  // how many leading operands are ids, or anyNumber
	most      uint16 // most words
	signature uint16 // index into signatures
}

const anyNumber = 255

// oneLiteral is the signature of most decorations. It follows the empty one, so each is as long as its index.
const oneLiteral = 1

// opClass says where in a module an instruction belongs.
type opClass uint8

const (
	classUnknown opClass = iota
	classCode
	classTerminator
	classLabel
	classExtInst
	classVariable
	classConstant
	classType
	classForward
	classFunction
	classParameter
	classFunctionEnd
	classLine
	classIgnored
	classCapability
	classMemoryModel
	classEntryPoint
	classMode
	classText
	className
	classDecoration
	classGroup
	classCount
)

type operand struct {
	kind       operandKind
	quantifier quantifier
}

// operandKind continues in the generated code with the enumerations, then from firstMask with the bit masks.
type operandKind uint8

const (
	operandID operandKind = iota
	operandLiteral
	operandString
	operandIDAndLiteral
	firstEnum
)

type quantifier uint8

const (
	once quantifier = iota
	optional
	repeated
)

// BuiltIns yields every BuiltIn in the grammar with its names: the usual one, then its aliases.
func BuiltIns() iter.Seq2[BuiltIn, []string] {
	return func(yield func(BuiltIn, []string) bool) {
		for _, row := range builtInNames {
			if !yield(row.value, slices.Clone(row.names)) {
				return
			}
		}
	}
}

// enumString names a value that the grammar lacks.
func enumString[T ~uint16 | ~uint32](kind string, value T) string {
	return kind + "(" + strconv.FormatUint(uint64(value), 10) + ")"
}

// maskString names a mask that is not a single known bit.
func maskString[T interface {
	~uint32
	String() string
}](kind string, mask T) string {
	if bits.OnesCount32(uint32(mask)) < 2 {
		return enumString(kind, mask)
	}
	lowest := mask & -mask
	return lowest.String() + "|" + (mask &^ lowest).String()
}
