package host

import (
	"regexp"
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
	vector := regexp.MustCompile(`\b(packed_|)vec(?:tor)?<(\w+)(?: ?\[|, )(\d)(?:U?L?|\])>`)
	noise := regexp.MustCompile(`__entry\d+_| \(aka '[^']*'\)`)
	assertion := regexp.MustCompile(`^static.assert\w* failed due to requirement '[^']*':? "?([^"\n]+)"?`)
	return func(message string) string {
		message = assertion.ReplaceAllString(message, "$1")
		return noise.ReplaceAllString(vector.ReplaceAllString(words.Replace(message), "$1$2$3"), "")
	}
}
