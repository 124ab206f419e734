package host

import (
	"regexp"
	"strings"
)

// inMetalTerms rewrites clang's report for someone who wrote MSL: with Metal's names for types and address spaces,
// and without the notes that point into the stand-in headers.
func inMetalTerms(report, headers string) string {
	var lines []string
	for line := range strings.Lines(report) {
		inHeader := strings.HasPrefix(line, headers)
		if inHeader && strings.Contains(line, ": note: ") || strings.HasPrefix(line, "In file included from") {
			continue
		}
		if inHeader {
			_, message, _ := strings.Cut(line, " error: ")
			line = "<metal_stdlib>: error: " + message
		}
		// The position holds the user's file name, which must stay as it is.
		split := max(0, strings.Index(line, ": error: "), strings.Index(line, ": note: "))
		lines = append(lines, line[:split]+withMetalNames(line[split:]))
	}
	return strings.TrimSpace(strings.Join(lines, ""))
}

func withMetalNames(message string) string {
	message = strings.NewReplacer(
		"__private", "thread", "__global_host", "object_data", "__global", "device", "__local", "threadgroup",
		"__constant", "constant", "__generic ", "", "__metal::types::", "", "__metal::", "", "types::", "", "__cl_", "",
		"unsigned char", "uchar", "unsigned short", "ushort", "unsigned int", "uint", "unsigned long", "ulong",
	).Replace(message)
	for _, rule := range [...]struct{ pattern, replacement string }{
		{`\b(packed_|)vector<(\w+) ?\[(\d)\]>`, "$1$2$3"},
		{`__entry\d+_`, ""},
		{` \(aka '[^']*'\)`, ""},
	} {
		message = regexp.MustCompile(rule.pattern).ReplaceAllString(message, rule.replacement)
	}
	return message
}
