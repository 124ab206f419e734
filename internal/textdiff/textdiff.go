// Package textdiff compares generated text with the copy that a repository stores.
package textdiff

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stored returns a unified diff that turns the stored file into fresh, or nothing if they say the same. A byte order
// mark and CRLF do not count, because editors and git add them.
func Stored(path string, stored []byte, fresh string) string {
	// The decoder replaces what it cannot read, which then shows in the diff.
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(stored))
	return string(diff.Diff(path, []byte(strings.ReplaceAll(text, "\r\n", "\n")), path, []byte(fresh)))
}
