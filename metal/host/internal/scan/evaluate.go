package scan

import (
	"strconv"
	"strings"
)

// evaluator computes integer constant expressions in 64 bits, for #if, array sizes and attribute arguments.
type evaluator struct {
	tokens  []Token
	lookup  func(name string) (int64, bool)
	failed  bool
	depth   int
	skipped int // how many enclosing operators ignore the value, which makes a zero divisor harmless
}

func evaluate(tokens []Token, lookup func(name string) (int64, bool)) (int64, bool) {
	e := evaluator{tokens: tokens, lookup: lookup}
	value := e.conditional()
	return value, !e.failed && len(e.tokens) == 0
}

func (e *evaluator) accept(text string) bool {
	if len(e.tokens) == 0 || e.tokens[0].Text != text {
		return false
	}
	e.tokens = e.tokens[1:]
	return true
}

func (e *evaluator) fail() int64 {
	e.failed, e.tokens = true, nil
	return 0
}

// nested evaluates an operand, whose value is ignored if skip is set.
func (e *evaluator) nested(skip bool, operand func() int64) int64 {
	if e.depth > maxNesting {
		return e.fail()
	}
	e.depth++
	e.skipped += int(truth(skip))
	value := operand()
	e.skipped -= int(truth(skip))
	e.depth--
	return value
}

func (e *evaluator) conditional() int64 {
	test := e.binary(1)
	if !e.accept("?") {
		return test
	}
	yes := e.nested(test == 0, e.conditional)
	if !e.accept(":") {
		return e.fail()
	}
	if no := e.nested(test != 0, e.conditional); test == 0 {
		return no
	}
	return yes
}

func precedence(operator string) int {
	for i, level := range [...]string{
		" || ", " && ", " | ", " ^ ", " & ", " == != ", " < > <= >= ", " << >> ", " + - ", " * / % ",
	} {
		if strings.Contains(level, " "+operator+" ") {
			return i + 1
		}
	}
	return 0
}

func (e *evaluator) binary(lowest int) int64 {
	left := e.unary()
	for len(e.tokens) > 0 && precedence(e.tokens[0].Text) >= lowest {
		operator := e.tokens[0].Text
		e.tokens = e.tokens[1:]
		skip := operator == "&&" && left == 0 || operator == "||" && left != 0
		right := e.nested(skip, func() int64 { return e.binary(precedence(operator) + 1) })
		switch {
		case right != 0 || operator != "/" && operator != "%":
			left = apply(operator, left, right)
		case e.skipped == 0:
			return e.fail()
		}
	}
	return left
}

func apply(operator string, a, b int64) int64 {
	switch operator {
	case "||":
		return truth(a != 0 || b != 0)
	case "&&":
		return truth(a != 0 && b != 0)
	case "|":
		return a | b
	case "^":
		return a ^ b
	case "&":
		return a & b
	case "<<":
		return a << (b & 63)
	case ">>":
		return a >> (b & 63)
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	case "%":
		return a % b
	case "!=":
		return truth(a != b)
	}
	return truth(a < b && operator[0] == '<' || a > b && operator[0] == '>' || a == b && len(operator) == 2)
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func (e *evaluator) unary() int64 {
	if len(e.tokens) == 0 {
		return e.fail()
	}
	t := e.tokens[0]
	e.tokens = e.tokens[1:]
	switch t.Text {
	case "+":
		return e.nested(false, e.unary)
	case "-":
		return -e.nested(false, e.unary)
	case "~":
		return ^e.nested(false, e.unary)
	case "!":
		return truth(e.nested(false, e.unary) == 0)
	case "true", "false":
		return truth(t.Text == "true")
	case "(":
		if value := e.nested(false, e.conditional); e.accept(")") {
			return value
		}
		return e.fail()
	}
	if t.Kind == Word {
		return e.name(t.Text)
	}
	digits := strings.TrimRight(strings.ReplaceAll(t.Text, "'", ""), "uUlL")
	value, err := strconv.ParseUint(digits, 0, 64)
	if t.Kind != Number || err != nil {
		return e.fail()
	}
	return int64(value)
}

func (e *evaluator) name(name string) int64 {
	for e.accept("::") && len(e.tokens) > 0 {
		name, e.tokens = e.tokens[0].Text, e.tokens[1:]
	}
	if len(e.tokens) > 0 && e.tokens[0].Text == "(" {
		switch name {
		case "int":
			return int64(int32(e.nested(false, e.unary)))
		case "uint":
			return int64(uint32(e.nested(false, e.unary)))
		}
	}
	value, ok := e.lookup(name)
	if !ok {
		return e.fail()
	}
	return value
}
