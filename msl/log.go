package msl

import (
	"strings"

	"github.com/spv2metal/spv2metal/spirv"
)

var logOperation = operation{class: classEffect, family: familyLog, effects: effectWritesShared}

// log prints DebugPrintf as os_log. Each conversion gets the size that its argument really has, and a percent sign
// that starts no conversion stays text.
func (t *translator) log(args []uint32) {
	t.require(since{Version32, Version32}, "printing")
	t.result.Logging = true
	var format strings.Builder
	var scalars []string
	values := args[1:]
	for rest := t.m.Text(args[0]); rest != ""; {
		text, after, found := strings.Cut(rest, "%")
		format.WriteString(text)
		if !found {
			break
		}
		flags, verb, tail := cutConversion(after)
		if verb == 0 || len(scalars) == len(values) {
			format.WriteString("%%")
			rest = strings.TrimPrefix(after, "%")
			continue
		}
		scalar, size := t.logType(t.m.Type(values[len(scalars)]), verb)
		format.WriteString("%" + flags + size + string(verb))
		scalars, rest = append(scalars, scalar), tail
	}
	t.guardWrite()
	t.print("metal::os_log_default.log(")
	t.quoted(format.String())
	for i, scalar := range scalars {
		t.print(", ")
		t.converted(values[i], scalar, precAny)
	}
	t.char(')')
}

// cutConversion reads what follows a percent sign. It returns the verb 0 if that is not a conversion.
func cutConversion(text string) (flags string, verb byte, rest string) {
	rest = strings.TrimLeft(text, "-+ #.0123456789")
	flags = text[:len(text)-len(rest)]
	if len(rest) > 1 && rest[0] == 'v' && isDigit(rest[1]) {
		rest = rest[2:]
	}
	rest = strings.TrimLeft(rest, "hl")
	if rest == "" || !strings.Contains("diouxXaAeEfFgG", rest[:1]) {
		return "", 0, text
	}
	return flags, rest[0], rest[1:]
}

// logType returns the scalar type to pass a value as, and the part of its conversion that gives the size.
func (t *translator) logType(typ *spirv.Type, verb byte) (scalar, size string) {
	if typ.Kind < spirv.KindBool || typ.Kind > spirv.KindVector || typ.Scalar == spirv.KindFloat && typ.Width == 64 {
		t.refuse("only scalars and vectors of Metal's own types can be printed")
	}
	if typ.Count > 1 {
		size = "v" + "01234"[typ.Count:][:1] + "hl"
	}
	if !strings.Contains("diouxX", string(verb)) {
		return "float", size
	}
	if typ.Width == 64 {
		size = strings.TrimSuffix(size, "hl") + "l"
	}
	return t.integerName(max(typ.Width, 32), verb == 'd' || verb == 'i'), size
}
