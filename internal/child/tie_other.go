//go:build !unix

package child

import "os/exec"

// tieToParent keeps the default, under which cancellation ends the child alone.
func tieToParent(*exec.Cmd) {}
