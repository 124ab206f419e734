package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// withProgress is inOrder, with a count of the files that are done on the last line of a terminal.
func withProgress[Result any](ctx context.Context, std streams, count, jobs int, work func(int) Result, report func(int, Result)) error {
	if count < 2 || !isTerminal(std.err) {
		return inOrder(ctx, count, jobs, work, report)
	}
	var width int
	show := func(done int) { width, _ = fmt.Fprintf(std.err, "%d of %d files", done, count) }
	erase := func() { fmt.Fprintf(std.err, "\r%*s\r", width, "") }
	show(0)
	defer erase()
	return inOrder(ctx, count, jobs, work, func(i int, result Result) {
		erase()
		report(i, result)
		show(i + 1)
	})
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}
