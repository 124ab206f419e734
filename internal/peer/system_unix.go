//go:build linux || darwin

package peer

import (
	"runtime"
	"syscall"
	"time"

	"github.com/ebitengine/purego"
)

func openLibrary() (library uintptr, err error) {
	names := []string{"libspirv-cross-c-shared.so.0"}
	if runtime.GOOS == "darwin" {
		names = []string{"/opt/homebrew/lib/libspirv-cross-c-shared.dylib", "libspirv-cross-c-shared.dylib"}
	}
	for _, name := range names {
		if library, err = purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL); err == nil {
			break
		}
	}
	return library, err
}

// cpuTime counts every thread of the process, so the garbage collector cannot work unseen.
func cpuTime() (time.Duration, error) {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), err
}
