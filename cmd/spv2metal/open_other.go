//go:build !unix

package main

import "os"

func openForReading(path string) (*os.File, error) { return os.Open(path) }
