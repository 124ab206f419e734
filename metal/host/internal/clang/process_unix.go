//go:build unix

package clang

import (
	"os/exec"
	"syscall"
)

// tieToParent makes cancellation end the linker that clang may have started too.
func tieToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = processGroup()
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
