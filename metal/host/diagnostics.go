package host

import (
	"fmt"
	"strings"
)

// inMetalTerms rewrites clang's report for someone who wrote MSL: with Metal's names for types and address spaces,
// and with nothing that points into the stand-in headers.
func inMetalTerms(report, headers string) string {
	rename := metalNames()
	var lines []string
	unplaced := "" // an error in the headers, which takes the position of its first note in the source
	for line := range strings.Lines(report) {
		position, message, isError := strings.Cut(line, ": error: ")
		if !isError {
			var isNote bool
			if position, message, isNote = strings.Cut(line, ": note: "); !isNote {
				continue
			}
		}
		inSource := !strings.HasPrefix(position, headers) && !strings.HasPrefix(position, "<scratch space>")
		switch {
		case isError && !inSource:
			unplaced = message
		case !inSource:
		case isError:
			lines = append(lines, position+": error: "+rename(message))
		case unplaced != "":
			lines, unplaced = append(lines, position+": error: "+rename(unplaced)), ""
		case len(lines) > 0:
			lines = append(lines, position+": note: "+rename(message))
		}
	}
	if len(lines) == 0 {
		return report
	}
	return strings.TrimSpace(strings.Join(lines, ""))
}

func metalNames() func(message string) string {
	words := strings.NewReplacer(
		"__private", "thread", "__global_host", "object_data", "__global", "device", "__local", "threadgroup",
		"__constant", "constant", "__generic ", "", "__metal::", "", "types::", "", "__cl_", "", "::bfloat", "bfloat", "__atomic", "atomic",
		"unsigned char", "uchar", "unsigned short", "ushort", "unsigned int", "uint", "unsigned long", "ulong",
	)
	vectors := vectorNames()
	return func(message string) string {
		if _, assertion, found := strings.Cut(message, " failed due to requirement '"); found {
			_, reason, _ := strings.Cut(assertion, "'")
			message = strings.Trim(reason, ": \"\n") + "\n"
		}
		message = without(without(message, "__entry", "_"), " (aka '", "')")
		return vectors.Replace(words.Replace(message))
	}
}

// vectorNames replaces each way in which clang spells the stand-in's vector templates.
func vectorNames() *strings.Replacer {
	var pairs []string
	for scalar := range strings.FieldsSeq("bool char uchar short ushort int uint long ulong half bfloat float") {
		for lanes := 2; lanes <= 4; lanes++ {
			for _, spelling := range [...]string{"vector<%s[%d]>", "vector<%s [%d]>", "vec<%s, %d>", "vec<%s, %dU>", "vec<%s, %dUL>"} {
				pairs = append(pairs, fmt.Sprintf(spelling, scalar, lanes), fmt.Sprint(scalar, lanes))
			}
		}
	}
	return strings.NewReplacer(pairs...)
}

// without removes each part of text that runs from start to the next end.
func without(text, start, end string) string {
	parts := strings.Split(text, start)
	for i := 1; i < len(parts); i++ {
		if _, rest, closed := strings.Cut(parts[i], end); closed {
			parts[i] = rest
		} else {
			parts[i] = start + parts[i]
		}
	}
	return strings.Join(parts, "")
}
