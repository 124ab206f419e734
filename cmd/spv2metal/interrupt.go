package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// interruptible runs work with a context that ends at an interrupt, or when standard output fails. Work can then
// remove its temporary files and end its children.
func interruptible(std streams, work func(context.Context, streams) error) error {
	interrupted, stop := signal.NotifyContext(context.Background(), interrupts()...)
	defer stop()
	// A later interrupt ends the process at once. One right away does not, as timeout and terminals send two.
	context.AfterFunc(interrupted, func() { time.AfterFunc(time.Second, stop) })
	// With SIGPIPE caught, a reader that has gone makes a write fail instead of ending the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancelCause(interrupted)
	defer cancel(nil)
	err := work(ctx, streams{interruptibleReader{ctx, std.in}, cancelingWriter{cancel, std.out}, std.err})
	switch cause := context.Cause(ctx); {
	case cause == nil:
		return err
	case interrupted.Err() != nil:
		return interrupted.Err()
	case errors.Is(cause, syscall.EPIPE):
		return exitFailure // without a message, as under head
	default:
		return cause
	}
}

// interrupts are the signals that ask the command to end.
func interrupts() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // under nohup
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// cancelingWriter makes its first failure the cause of a context's end.
type cancelingWriter struct {
	cancel context.CancelCauseFunc
	writer io.Writer
}

func (w cancelingWriter) Write(data []byte) (int, error) {
	count, err := w.writer.Write(data)
	if err != nil {
		w.cancel(err)
	}
	return count, err
}

// interruptibleReader stops waiting for input when its context ends.
type interruptibleReader struct {
	ctx    context.Context
	reader io.Reader
}

func (r interruptibleReader) Read(data []byte) (int, error) {
	// A read that is given up goes on, so it needs memory of its own.
	chunk, done := make([]byte, min(len(data), 64<<10)), make(chan error, 1)
	go func() {
		count, err := r.reader.Read(chunk)
		chunk = chunk[:count]
		done <- err
	}()
	select {
	case err := <-done:
		return copy(data, chunk), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
