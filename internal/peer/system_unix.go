//go:build linux || darwin

package peer

import (
	"runtime"
	"time"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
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

func findSymbol(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }

func processTime() (time.Duration, error) { return readClock(unix.CLOCK_PROCESS_CPUTIME_ID) }
func threadTime() (time.Duration, error)  { return readClock(unix.CLOCK_THREAD_CPUTIME_ID) }

func readClock(clock int32) (time.Duration, error) {
	var now unix.Timespec
	err := unix.ClockGettime(clock, &now)
	return time.Duration(now.Nano()), err
}
