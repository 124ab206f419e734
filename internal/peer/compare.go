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

// Time lets the two translators take turns, and returns each one's median CPU time for all the binaries.
func (c *Cross) Time(binaries [][]byte, rounds int) (ours, theirs time.Duration, err error) {
	ourTurns, theirTurns := make([]time.Duration, rounds), make([]time.Duration, rounds)
	for round := range rounds {
		if ourTurns[round], err = timeOurs(binaries); err != nil {
			return 0, 0, err
		}
		if theirTurns[round], err = c.timeTheirs(binaries); err != nil {
			return 0, 0, err
		}
	}
	slices.Sort(ourTurns)
	slices.Sort(theirTurns)
	return ourTurns[rounds/2], theirTurns[rounds/2], nil
}

// timeOurs runs on one thread with the collector, and counts the whole process so that nothing can work unseen.
func timeOurs(binaries [][]byte) (time.Duration, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	return timeTurn(binaries, Ours, processTime, runtime.GC)
}

// timeTheirs counts only its own thread, and leaves Go an idle processor. Otherwise Go's scheduler reacts to each long
// C call, and SPIRV-Cross would be charged for that.
func (c *Cross) timeTheirs(binaries [][]byte) (time.Duration, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return timeTurn(binaries, c.Translate, threadTime, func() {})
}

// timeTurn repeats a small set until the clock's grain no longer matters.
func timeTurn(binaries [][]byte, translate func([]byte) error, clock func() (time.Duration, error), cleanUp func()) (time.Duration, error) {
	const shortest = 200 * time.Millisecond
	start, err := clock()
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
	cleanUp()
	end, err := clock()
	return (end - start) / passes, err
}
