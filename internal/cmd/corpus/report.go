package main

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
)

// step is where a file stopped.
type step string

const (
	passed    step = "passed"
	invalid   step = "invalid"
	refused   step = "refused"
	crashed   step = "crashed"
	broken    step = "broken" // the MSL does not compile
	mismatch  step = "mismatch"
	weak      step = "weak" // no mismatch, but too little ran or was compared
	undecided step = "undecided"
	unrun     step = "unrun" // verify could not run it
)

var steps = []step{passed, invalid, refused, crashed, broken, mismatch, weak, undecided, unrun}

func (s step) isFault() bool { return s == crashed || s == broken || s == mismatch }

type outcome struct {
	path   string
	stage  string
	step   step
	detail string
}

// cause strips from the detail what differs between files that fail for one reason.
func (o outcome) cause() string {
	text := o.detail
	if _, message, ok := strings.Cut(text, "error: "); ok && o.step == broken {
		text = message
	}
	text, _, _ = strings.Cut(text, "\n")
	text = regexp.MustCompile(`^\S+:\d+: | at word \d+`).ReplaceAllString(text, "")
	text = regexp.MustCompile(`"[^"]*"`).ReplaceAllString(text, `"…"`)
	return regexp.MustCompile(`(\b|_)\d+\b`).ReplaceAllString(text, "${1}N")
}

func summarize(outcomes []outcome) string {
	var text strings.Builder
	type cell struct {
		stage string
		step  step
	}
	counts, totals, causes := map[cell]int{}, map[string]int{}, map[string][]string{}
	for _, o := range outcomes {
		totals[o.stage]++
		counts[cell{o.stage, o.step}]++
		counts[cell{"all", o.step}]++
		if o.step != passed {
			key := fmt.Sprintf("%s: %s", o.step, o.cause())
			causes[key] = append(causes[key], o.path)
		}
	}
	byCount := func(a, b string) int { return cmp.Or(len(causes[b])-len(causes[a]), cmp.Compare(a, b)) }
	for _, key := range slices.SortedFunc(maps.Keys(causes), byCount) {
		fmt.Fprintf(&text, "%5d %s\n      %s\n", len(causes[key]), key, causes[key][0])
	}

	stages := append(slices.Sorted(maps.Keys(totals)), "all")
	totals["all"] = len(outcomes)
	columns := slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return s != passed && counts[cell{"all", s}] == 0 })
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "stage\tfiles\t")
	for _, s := range columns {
		fmt.Fprintf(table, "%s\t", s)
	}
	for _, stage := range stages {
		fmt.Fprintf(table, "\n%s\t%d\t", stage, totals[stage])
		for _, s := range columns {
			fmt.Fprintf(table, "%d\t", counts[cell{stage, s}])
		}
	}
	fmt.Fprintln(table)
	table.Flush()
	return text.String()
}

func listFailures(outcomes []outcome) string {
	var text strings.Builder
	for _, o := range outcomes {
		if o.step != passed {
			fmt.Fprintf(&text, "%s\t%s\t%s\n", o.path, o.step, o.cause())
		}
	}
	return text.String()
}
