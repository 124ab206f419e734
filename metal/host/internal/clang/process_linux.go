package clang

import "syscall"

// processGroup also ends clang when this process is killed outright.
func processGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
