package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// grammar is the part of Khronos's JSON format that the tables need.
type grammar struct {
	Instructions []instruction `json:"instructions"`
	Kinds        []operandKind `json:"operand_kinds"`
}

type instruction struct {
	Name     string    `json:"opname"`
	Aliases  []string  `json:"aliases"`
	Opcode   uint32    `json:"opcode"`
	Operands []operand `json:"operands"`
}

type operand struct {
	Kind       string `json:"kind"`
	Quantifier string `json:"quantifier"`
}

type operandKind struct {
	Category   string      `json:"category"`
	Name       string      `json:"kind"`
	Enumerants []enumerant `json:"enumerants"`
}

type enumerant struct {
	Name       string    `json:"enumerant"`
	Aliases    []string  `json:"aliases"`
	Value      number    `json:"value"`
	Parameters []operand `json:"parameters"`
}

// number is a JSON number or, as the grammar writes bit masks, a quoted hexadecimal one.
type number uint32

func (n *number) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseUint(strings.Trim(string(text), `"`), 0, 32)
	*n = number(value)
	return err
}

func readGrammar(path string) (*grammar, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var g grammar
	if err := json.Unmarshal(data, &g); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &g, nil
}

// asEnum presents the opcodes as an enumeration whose names lack the prefix.
func (g *grammar) asEnum(name, prefix string) operandKind {
	kind := operandKind{Category: "ValueEnum", Name: name}
	for _, inst := range g.Instructions {
		e := enumerant{Name: strings.TrimPrefix(inst.Name, prefix), Value: number(inst.Opcode)}
		for _, alias := range inst.Aliases {
			e.Aliases = append(e.Aliases, strings.TrimPrefix(alias, prefix))
		}
		kind.Enumerants = append(kind.Enumerants, e)
	}
	return kind
}
