package peer

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"github.com/spv2metal/spv2metal/msl"
	"github.com/spv2metal/spv2metal/spirv"
)

// Ours turns a binary into MSL with spv2metal's default options. Like SPIRV-Cross, it takes each stage alone.
func Ours(binary []byte) error {
	module, err := spirv.Parse(binary)
	if err == nil {
		_, err = msl.Translate(module, msl.Options{PreviousStageMatches: true})
	}
	return err
}

// Common returns the contents of the files that both translators accept, and their total size.
func (c *Cross) Common(ctx context.Context, paths []string) (binaries [][]byte, size int, err error) {
	if binaries, err = c.Screen(ctx, paths); err != nil {
		return nil, 0, err
	}
	binaries = slices.DeleteFunc(binaries, func(binary []byte) bool { return Ours(binary) != nil })
	if len(binaries) == 0 {
		return nil, 0, errors.New("no file is translated by both")
	}
	for _, binary := range binaries {
		size += len(binary)
	}
	return binaries, size, nil
}

// Time lets the translators take turns on one thread, and returns each one's median CPU time for all the binaries.
func Time(binaries [][]byte, rounds int, translators ...func([]byte) error) ([]time.Duration, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	samples := make([][]time.Duration, len(translators))
	for range rounds {
		for i, translate := range translators {
			sample, err := timeTurn(binaries, translate)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], sample)
		}
	}
	medians := make([]time.Duration, len(translators))
	for i := range samples {
		slices.Sort(samples[i])
		medians[i] = samples[i][rounds/2]
	}
	return medians, nil
}

// timeTurn repeats a small set until the clock's grain no longer matters. A turn pays for collecting its own garbage.
func timeTurn(binaries [][]byte, translate func([]byte) error) (time.Duration, error) {
	const shortest = 200 * time.Millisecond
	start, err := cpuTime()
	if err != nil {
		return 0, err
	}
	var passes time.Duration
	for begun := time.Now(); time.Since(begun) < shortest; passes++ {
		for _, binary := range binaries {
			if err := translate(binary); err != nil {
				return 0, err
			}
		}
	}
	runtime.GC()
	end, err := cpuTime()
	return (end - start) / passes, err
}
