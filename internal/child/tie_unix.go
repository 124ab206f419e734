//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// tieToParent makes cancellation end what the child has started too, such as a linker.
func tieToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = processGroup()
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
