// Command corpus runs spv2metal over folders of .spv files, and counts the outcomes by stage and cause.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/spf13/pflag"

	"github.com/spv2metal/spv2metal/internal/corpus"
	"github.com/spv2metal/spv2metal/internal/outfile"
	"github.com/spv2metal/spv2metal/msl"
)

type settings struct {
	check, verify, verbose bool
	list, failures, out    string
	match                  string
	every, jobs            int
	options                msl.Options
}

func main() {
	var s settings
	pflag.BoolVar(&s.check, "check", false, "compile each translation on the host device")
	pflag.BoolVar(&s.verify, "verify", false, "verify each translation on the host device")
	pflag.BoolVarP(&s.verbose, "verbose", "v", false, "print each failure in full")
	pflag.StringVar(&s.list, "list", "", "also run the files that `FILE` names, one a line")
	pflag.StringVar(&s.failures, "failures", "", "write the files that did not pass to `FILE`, for --list")
	pflag.StringVar(&s.out, "out", "", "write the translations into `FOLDER`")
	pflag.StringVar(&s.match, "match", "", "run only the paths that match `REGEXP`")
	pflag.IntVar(&s.every, "every", 1, "run only every `N`th file")
	pflag.IntVarP(&s.jobs, "jobs", "j", runtime.GOMAXPROCS(0), "work on `N` files at once")
	tier := pflag.Uint("argument-buffers", 0, "translate with argument buffers of `TIER` 1 or 2")
	pflag.BoolVar(&s.options.BoundsChecks, "bounds-checks", false, "translate with bounds checks")
	pflag.Parse()
	s.options.PreviousStageMatches = true // each shader runs alone
	s.options.ArgumentBuffers = msl.ArgumentBufferTier(*tier)
	if pflag.NArg() == 0 && s.list == "" || s.every < 1 || s.jobs < 1 {
		fmt.Fprintln(os.Stderr, "usage: corpus [flags] FOLDER-OR-FILE...")
		pflag.PrintDefaults()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, &s, pflag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "corpus:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, s *settings, args []string) error {
	paths, err := s.choose(args)
	if err != nil {
		return err
	}
	r, err := newRunner(s)
	if err != nil {
		return err
	}
	defer r.close()
	outcomes := make([]outcome, len(paths))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.jobs)
	for i, path := range paths {
		group.Go(func() (err error) {
			if outcomes[i], err = r.run(ctx, path); err == nil && s.verbose && outcomes[i].step != passed {
				fmt.Printf("%s: %s: %s\n", path, outcomes[i].step, outcomes[i].detail)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	fmt.Print(summarize(outcomes))
	if s.failures != "" {
		if err := outfile.Write(s.failures, listFailures(outcomes)); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.step.isFault() }) {
		return errors.New("some files crashed the translator, or gave broken or wrong MSL")
	}
	return nil
}

// choose lists the files to run.
func (s *settings) choose(args []string) ([]string, error) {
	match, err := regexp.Compile(s.match)
	if err != nil {
		return nil, err
	}
	if s.list != "" {
		text, err := os.ReadFile(s.list)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			if path, _, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t"); path != "" {
				args = append(args, path)
			}
		}
	}
	var paths []string
	for _, arg := range args {
		found := []string{arg}
		if info, err := os.Stat(arg); err != nil {
			return nil, err
		} else if info.IsDir() {
			if found, err = corpus.Files(arg, ".spv"); err != nil {
				return nil, err
			}
		}
		paths = append(paths, slices.DeleteFunc(found, func(path string) bool { return !match.MatchString(path) })...)
	}
	var chosen []string
	for i := 0; i < len(paths); i += s.every {
		chosen = append(chosen, paths[i])
	}
	return chosen, nil
}
