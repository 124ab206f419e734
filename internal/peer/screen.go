package peer

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/spv2metal/spv2metal/internal/corpus"
)

const (
	childVariable = "SPV2METAL_PEER_CHILD"
	translates    = "yes"
	patience      = time.Minute
)

// ServeScreening must come first in the main function, or TestMain, of a program that calls Screen. In Screen's child
// process it tries each file that standard input names, answers with a line, and does not return.
func ServeScreening() {
	if os.Getenv(childVariable) == "" {
		return
	}
	cross, err := Open()
	for paths := bufio.NewScanner(os.Stdin); err == nil && paths.Scan(); {
		var binary []byte
		if binary, err = os.ReadFile(paths.Text()); err != nil {
			break
		}
		hang := time.AfterFunc(patience, func() { os.Exit(1) })
		if cross.Translate(binary) == nil {
			fmt.Println(translates)
		} else {
			fmt.Println("no")
		}
		hang.Stop()
	}
	os.Exit(0)
}

// Screen returns the contents of the files that SPIRV-Cross translates. It finds out in child processes, because
// SPIRV-Cross aborts on some files, and caches the answers.
func (c *Cross) Screen(ctx context.Context, paths []string) ([][]byte, error) {
	var major, minor, patch uint32
	c.version(&major, &minor, &patch)
	cache, err := corpus.OpenCache("peer", fmt.Sprint(major, minor, patch))
	if err != nil {
		return nil, err
	}
	var accepted [][]byte
	var unknown []string
	contents := map[string][]byte{}
	for _, path := range paths {
		if contents[path], err = os.ReadFile(path); err != nil {
			return nil, err
		}
		if _, known := cache.Get(contents[path]); !known {
			unknown = append(unknown, path)
		}
	}
	for len(unknown) > 0 {
		answers, err := runChild(ctx, unknown)
		if err != nil {
			return nil, err
		}
		for i, answer := range answers {
			if err := cache.Put(contents[unknown[i]], answer); err != nil {
				return nil, err
			}
		}
		unknown = unknown[len(answers):]
	}
	for _, path := range paths {
		if answer, _ := cache.Get(contents[path]); answer == translates {
			accepted = append(accepted, contents[path])
		}
	}
	return accepted, nil
}

// runChild returns answers for the files up to and including the first that kills the child.
func runChild(ctx context.Context, paths []string) ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	child := exec.CommandContext(ctx, self)
	child.Env = append(os.Environ(), childVariable+"=1")
	child.Stdin = strings.NewReader(strings.Join(paths, "\n"))
	output, err := child.Output()
	answers := strings.Fields(string(output))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case len(answers) == len(paths):
		return answers, nil
	case child.ProcessState == nil:
		return nil, err
	case err == nil:
		return nil, fmt.Errorf("the child process could not try %s", paths[len(answers)])
	}
	return append(answers, "crash"), nil
}
