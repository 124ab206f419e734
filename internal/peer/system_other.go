//go:build !linux && !darwin

package peer

import (
	"errors"
	"time"
)

var errSystem = errors.New("the comparison runs only on Linux and macOS")

func openLibrary() (uintptr, error) { return 0, errSystem }

func findSymbol(uintptr, string) (uintptr, error) { return 0, errSystem }

func processTime() (time.Duration, error) { return 0, errSystem }
func threadTime() (time.Duration, error)  { return 0, errSystem }
