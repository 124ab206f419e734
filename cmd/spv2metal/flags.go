package main

import (
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/agnivade/levenshtein"
)

// newFlagSet returns a set for parseFlags. It is not pflag's because that imports net, which would link the C library
// and add half again to the time that a small shader takes.
func newFlagSet() *flag.FlagSet { return flag.NewFlagSet("spv2metal", flag.ContinueOnError) }

// addShorthand gives a flag a second name of one letter, whose usage is the first name.
func addShorthand(flags *flag.FlagSet, letter, name string) {
	flags.Var(flags.Lookup(name).Value, letter, name)
}

// wordsValue is a flag followed by several arguments, as in --rename-entry-point OLD NEW STAGE.
type wordsValue struct {
	names string // of the arguments, with spaces between
	set   func(words []string) error
}

func (v *wordsValue) String() string   { return "" }
func (v *wordsValue) Set(string) error { return fmt.Errorf("give %s as separate arguments", v.names) }

// parseFlags reads flags anywhere among args and returns the other arguments. For --help it prints help and returns
// exitSuccess as its error.
func parseFlags(std streams, flags *flag.FlagSet, args []string, help string) (others []string, err error) {
	for len(args) > 0 && err == nil {
		switch arg := args[0]; {
		case arg == "--":
			return append(others, args[1:]...), nil
		case arg == "--help" || arg == "-h" || arg == "-help":
			return nil, printAndExit(std, help)
		case len(arg) < 2 || arg[0] != '-':
			others, args = append(others, arg), args[1:]
		default:
			args, err = parseFlag(flags, arg, args[1:])
		}
	}
	return others, err
}

// parseFlag sets one flag and returns the arguments that it leaves.
func parseFlag(flags *flag.FlagSet, arg string, rest []string) ([]string, error) {
	spelled, value, hasValue := strings.Cut(arg, "=")
	f := flags.Lookup(strings.TrimPrefix(spelled[1:], "-"))
	if f == nil && arg[1] != '-' && strings.Trim(arg[2:], "0123456789") == "" { // as in -j4
		f, value, hasValue = flags.Lookup(arg[1:2]), arg[2:], true
	}
	if f == nil {
		known := []string{"--help"}
		flags.VisitAll(func(f *flag.Flag) { known = append(known, "--"+f.Name) })
		return nil, usageError("unknown flag " + spelled + didYouMean("--"+strings.TrimLeft(spelled, "-"), known))
	}
	var err error
	words, takesWords := f.Value.(*wordsValue)
	switch needs := argumentNames(f); {
	case hasValue:
		err = flags.Set(f.Name, value)
	case needs == "":
		err = flags.Set(f.Name, "true")
	case takesWords && len(rest) > strings.Count(needs, " "):
		count := strings.Count(needs, " ") + 1
		err, rest = words.set(rest[:count]), rest[count:]
	case !takesWords && len(rest) > 0:
		value = rest[0]
		err, rest = flags.Set(f.Name, value), rest[1:]
	default:
		return nil, usageError(spelled + " needs " + needs)
	}
	if _, isPlain := f.Value.(flag.Getter); err != nil && isPlain {
		return nil, usageError(fmt.Sprintf("%s cannot be %q", spelled, value)) // package flag says only "parse error"
	}
	if err != nil {
		return nil, usageError(fmt.Sprintf("%s: %v", spelled, err))
	}
	return rest, nil
}

// argumentNames returns what follows the flag: the back-quoted word of its usage, or nothing for a switch.
func argumentNames(f *flag.Flag) string {
	if words, ok := f.Value.(*wordsValue); ok {
		return words.names
	}
	names, _ := flag.UnquoteUsage(f)
	return names
}

// flagUsages lists the flags for a help text.
func flagUsages(flags *flag.FlagSet) string {
	var text strings.Builder
	flags.VisitAll(func(f *flag.Flag) {
		if len(f.Name) == 1 {
			return
		}
		spelled := strings.TrimSpace("--" + f.Name + " " + argumentNames(f))
		flags.VisitAll(func(short *flag.Flag) {
			if short.Usage == f.Name {
				spelled = "-" + short.Name + ", " + spelled
			}
		})
		_, usage := flag.UnquoteUsage(f)
		fmt.Fprintf(&text, "  %-34s  %s\n", spelled, usage)
	})
	return text.String()
}

func printAndExit(std streams, text string) error {
	if _, err := io.WriteString(std.out, text); err != nil {
		return err
	}
	return exitSuccess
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
