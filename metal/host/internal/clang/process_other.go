//go:build !unix

package clang

import "os/exec"

// tieToParent keeps the default, under which cancellation ends clang alone.
func tieToParent(*exec.Cmd) {}
