package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/pflag"
)

func newFlagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet("spv2metal", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Usage = func() {}
	flags.SortFlags = false
	return flags
}

// parseFlags returns the arguments that are not flags. For --help it prints help and returns exitSuccess as its error.
func parseFlags(std streams, flags *pflag.FlagSet, args []string, help string) ([]string, error) {
	args, err := joinWords(flags, args)
	if err != nil {
		return nil, err
	}
	err = flags.Parse(args)
	if err == nil {
		return flags.Args(), nil
	}
	if errors.Is(err, pflag.ErrHelp) {
		return nil, printAndExit(std, help)
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return nil, unknownFlag(flags, unknown)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return nil, usageError(fmt.Sprintf("--%s: %v", invalid.GetFlag().Name, invalid.Unwrap()))
	}
	return nil, usageError(err.Error())
}

func printAndExit(std streams, text string) error {
	if _, err := io.WriteString(std.out, text); err != nil {
		return err
	}
	return exitSuccess
}

func unknownFlag(flags *pflag.FlagSet, unknown *pflag.NotExistError) error {
	name, dashes := unknown.GetSpecifiedName(), "--"
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		name, dashes = short, "-"
	}
	known := []string{"--help"}
	flags.VisitAll(func(flag *pflag.Flag) { known = append(known, "--"+flag.Name) })
	return usageError("unknown flag " + dashes + name + didYouMean("--"+name, known))
}

// didYouMean returns a clause that names the candidate nearest to word, or nothing if none is near.
func didYouMean(word string, candidates []string) string {
	word = strings.ToLower(word)
	bare := strings.TrimLeft(word, "-")
	best, bestDistance := "", max(len(bare)/3, 2)+1
	for _, candidate := range candidates {
		folded := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(word, folded)
		if len(bare) >= 3 && strings.Contains(folded, bare) {
			distance = min(distance, 1)
		}
		if distance < min(bestDistance, len(bare)) {
			best, bestDistance = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}

// appendTo collects a flag that may repeat. Declaring one of pflag's arrays takes about as long as parsing a small shader.
func appendTo(list *[]string) func(string) error {
	return func(text string) error {
		*list = append(*list, text)
		return nil
	}
}

// wordsValue is a flag followed by several arguments, as in --rename-entry-point OLD NEW STAGE.
type wordsValue struct {
	names string // of the arguments, with spaces between
	set   func(words []string) error
}

// wordSeparator joins those arguments into the one value that pflag allows. No argument can contain it.
const wordSeparator = "\x00"

func (v *wordsValue) String() string { return "" }
func (v *wordsValue) Type() string   { return v.names }
func (v *wordsValue) count() int     { return strings.Count(v.names, " ") + 1 }

func (v *wordsValue) Set(text string) error {
	words := strings.Split(text, wordSeparator)
	if len(words) != v.count() {
		return fmt.Errorf("give %s as separate arguments", v.names)
	}
	return v.set(words)
}

// argumentCount returns how many of the arguments after arg belong to it.
func argumentCount(flags *pflag.FlagSet, arg string) int {
	var flag *pflag.Flag
	if name, isLong := strings.CutPrefix(arg, "--"); isLong {
		flag = flags.Lookup(name)
	} else if len(arg) == 2 && arg[0] == '-' {
		flag = flags.ShorthandLookup(arg[1:])
	}
	if flag == nil || flag.NoOptDefVal != "" {
		return 0
	}
	if words, ok := flag.Value.(*wordsValue); ok {
		return words.count()
	}
	return 1
}

// joinWords makes one argument of those that follow each wordsValue flag.
func joinWords(flags *pflag.FlagSet, args []string) ([]string, error) {
	joined := make([]string, 0, len(args))
	for len(args) > 0 && args[0] != "--" {
		arg, count := args[0], argumentCount(flags, args[0])
		joined, args = append(joined, arg), args[1:]
		name, _, _ := strings.Cut(arg, "=")
		switch {
		case strings.HasPrefix(name, "-") && flags.Lookup(name[1:]) != nil:
			// pflag would read -output as -o utput.
			return nil, usageError("unknown flag " + name + "; did you mean -" + name + "?")
		case count > 1 && count > len(args):
			return nil, usageError(arg + " needs " + flags.Lookup(arg[2:]).Value.Type())
		case count > 0 && count <= len(args):
			joined, args = append(joined, strings.Join(args[:count], wordSeparator)), args[count:]
		}
	}
	return append(joined, args...), nil
}
