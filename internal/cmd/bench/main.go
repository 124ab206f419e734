// Command bench compares the speed of spv2metal and SPIRV-Cross on folders of .spv files.
package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/spf13/pflag"

	"github.com/spv2metal/spv2metal/internal/corpus"
	"github.com/spv2metal/spv2metal/internal/peer"
)

func main() {
	peer.ServeScreening()
	rounds := pflag.Int("rounds", 5, "give each translator `N` turns, and report the median")
	pflag.Parse()
	if pflag.NArg() == 0 || *rounds < 1 {
		fmt.Fprintln(os.Stderr, "usage: bench [flags] FOLDER...")
		pflag.PrintDefaults()
		os.Exit(2)
	}
	for _, folder := range pflag.Args() {
		if err := compare(context.Background(), folder, *rounds); err != nil {
			fmt.Fprintf(os.Stderr, "bench: %s: %v\n", folder, err)
			os.Exit(1)
		}
	}
}

func compare(ctx context.Context, folder string, rounds int) error {
	paths, err := corpus.Files(folder, ".spv")
	if err != nil {
		return err
	}
	cross, err := peer.Open()
	if err != nil {
		return err
	}
	binaries, size, err := cross.Common(ctx, paths)
	if err != nil {
		return err
	}
	ours, theirs, err := cross.Time(binaries, rounds)
	if err != nil {
		return err
	}
	megabytes := float64(size) / 1e6
	speed := func(t time.Duration) float64 { return megabytes / t.Seconds() }
	fmt.Printf("%s: %d of %d files, %.2f MB: spv2metal %.1f MB/s, SPIRV-Cross %.1f MB/s, ratio %.1f\n",
		folder, len(binaries), len(paths), megabytes, speed(ours), speed(theirs), speed(ours)/speed(theirs))
	return nil
}
