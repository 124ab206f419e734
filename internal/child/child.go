// Package child starts programs that do not outlive their purpose.
package child

import (
	"context"
	"os/exec"
	"time"
)

// Command is exec.CommandContext, except that the end of ctx also ends the processes that the program started.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.WaitDelay = 5 * time.Second // for one that escapes and holds the output open
	tieToParent(cmd)
	return cmd
}
