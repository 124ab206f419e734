package msl

import (
	"regexp"
	"strings"
	"testing"
)

// A shader that uses many helpers hides a missing dependency, which only one that uses few would show.
func TestHelpersNeedWhatTheyMention(t *testing.T) {
	var bring func(name string, into map[string]bool)
	bring = func(name string, into map[string]bool) {
		into[name] = true
		for _, needed := range helpers()[name].needs {
			bring(strings.TrimPrefix(needed, "spv_"), into)
		}
	}
	comment, mention := regexp.MustCompile(`//.*`), regexp.MustCompile(`\bspv_(\w+)`)
	for name, h := range helpers() {
		brought := map[string]bool{}
		bring(name, brought)
		for _, match := range mention.FindAllStringSubmatch(comment.ReplaceAllString(h.text, ""), -1) {
			if helpers()[match[1]] != nil && !brought[match[1]] {
				t.Errorf("spv_%s mentions %s without needing it", name, match[0])
			}
		}
	}
}
