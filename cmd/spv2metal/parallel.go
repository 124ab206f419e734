package main

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/spf13/pflag"
)

func addJobsFlag(flags *pflag.FlagSet) *int {
	return flags.IntP("jobs", "j", 0, "work on `N` files at once; 0 means one for each core")
}

// inOrder calls work for each index below count, on up to jobs goroutines (one a core if jobs is 0), and hands the
// results to report one at a time in rising order. Once ctx ends it starts no more work, waits for what is running,
// and returns the context's error.
func inOrder[Result any](ctx context.Context, count, jobs int, work func(int) Result, report func(int, Result)) error {
	var (
		claimed  atomic.Int64
		mutex    sync.Mutex
		waiting  = make([]*Result, count)
		reported int
	)
	worker := func() {
		for ctx.Err() == nil {
			index := int(claimed.Add(1)) - 1
			if index >= count {
				return
			}
			result := work(index)
			mutex.Lock()
			for waiting[index] = &result; reported < count && waiting[reported] != nil && ctx.Err() == nil; reported++ {
				report(reported, *waiting[reported])
				waiting[reported] = nil
			}
			mutex.Unlock()
		}
	}
	if jobs <= 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	var others sync.WaitGroup
	for range min(jobs, count) - 1 {
		others.Go(worker)
	}
	worker()
	others.Wait()
	return ctx.Err()
}
