package child

import "syscall"

// processGroup also ends the child when this process is killed outright.
func processGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
