//go:build unix

package main

import (
	"os"
	"syscall"
)

// openForReading is os.Open without its attempt to poll the file, which takes longer than reading a small shader.
func openForReading(path string) (*os.File, error) {
	descriptor, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return os.Open(path) // retries after a signal, or gives the usual error
	}
	return os.NewFile(uintptr(descriptor), path), nil
}
