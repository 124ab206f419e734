// Command spv2metal translates SPIR-V into the Metal Shading Language, and checks the result on a device.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
)

// subcommand is a first argument that selects something other than translation.
type subcommand struct {
	name string
	run  func(ctx context.Context, std streams, args []string) error
}

func subcommands() []subcommand {
	return []subcommand{
		{"check", checkCommand}, {"run", runCommand}, {"verify", verifyCommand}, {"info", infoCommand},
	}
}

// streams are the standard input, output and error.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// exitCode, as an error, ends the command with that code and no further message.
type exitCode int

const (
	exitSuccess exitCode = iota
	exitFailure
	exitUsage
	exitUndecided
	exitInterrupted exitCode = 130 // what shells report for SIGINT
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// usageError is a fault in the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

func main() {
	os.Exit(int(execute(streams{os.Stdin, os.Stdout, os.Stderr}, os.Args[1:])))
}

func execute(std streams, args []string) exitCode {
	for _, sub := range subcommands() {
		if len(args) > 0 && args[0] == sub.name {
			err := interruptible(std, func(ctx context.Context, std streams) error { return sub.run(ctx, std, args[1:]) })
			return finish(std, "spv2metal "+sub.name, err)
		}
	}
	return finish(std, "spv2metal", translateCommand(std, args))
}

// finish prints err and chooses the exit code for it.
func finish(std streams, command string, err error) exitCode {
	if err == nil {
		return exitSuccess
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return code
	}
	if errors.Is(err, context.Canceled) {
		fmt.Fprintf(std.err, "%s: interrupted\n", command)
		return exitInterrupted
	}
	fmt.Fprintf(std.err, "%s: %v\n", command, err)
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(std.err, "See '%s --help'.\n", command)
		return exitUsage
	}
	return exitFailure
}
