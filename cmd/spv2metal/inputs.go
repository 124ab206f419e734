package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/spirv"
)

// input is one file to work on.
type input struct {
	path     string // "-" for standard input
	relative string // below the folder that it was found in; the base name of a file that was named
	found    bool   // in a folder or by a pattern, so the command line could have meant several
	err      error  // why it cannot be read, if that is known already
}

const standardStream = "-"

// expandInputs lists the files that args name, in order. A folder stands for the files below it that end in one of
// extensions. An argument that cannot be read still gets an input, so that it does not stop the others.
func expandInputs(args []string, extensions ...string) ([]input, error) {
	if len(args) == 0 {
		return nil, usageError("name a file or a folder, or - for standard input")
	}
	var inputs []input
	for i, arg := range args {
		if arg == standardStream {
			if slices.Contains(args[:i], arg) {
				return nil, usageError("standard input can be read only once")
			}
			inputs = append(inputs, input{path: arg})
			continue
		}
		// Neither go generate nor the Windows shells expand patterns.
		var matches []string
		if _, err := os.Stat(arg); err != nil {
			matches, _ = filepath.Glob(arg)
		}
		for _, match := range matches {
			inputs = appendPath(inputs, match, true, extensions)
		}
		if len(matches) == 0 {
			inputs = appendPath(inputs, arg, false, extensions)
		}
	}
	return inputs, nil
}

func appendPath(inputs []input, path string, found bool, extensions []string) []input {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return appendFolder(inputs, path, extensions)
	}
	return append(inputs, input{path, filepath.Base(path), found, withoutPath(err)})
}

func appendFolder(inputs []input, folder string, extensions []string) []input {
	before := len(inputs)
	// The separator makes the walk enter a folder that is named through a link.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() && hasExtension(path, extensions...) && !isAppleDouble(entry.Name()) {
			relative, relErr := filepath.Rel(folder, path)
			inputs = append(inputs, input{path, relative, true, errors.Join(withoutPath(err), relErr)})
		}
		return nil
	})
	if len(inputs) == before {
		err := fmt.Errorf("the folder holds no %s file", strings.Join(extensions, " or "))
		inputs = append(inputs, input{path: folder, found: true, err: err})
	}
	return inputs
}

// isAppleDouble recognizes the metadata files that macOS leaves beside each file in archives and on foreign disks.
func isAppleDouble(name string) bool { return strings.HasPrefix(name, "._") }

func hasExtension(path string, extensions ...string) bool {
	return slices.ContainsFunc(extensions, func(e string) bool { return strings.EqualFold(e, filepath.Ext(path)) })
}

// String names the input in messages.
func (in input) String() string {
	if in.path == standardStream {
		return "<stdin>"
	}
	return in.path
}

// read returns the input's bytes. Its errors leave the name to the caller.
func (in input) read(std streams) ([]byte, error) {
	switch {
	case in.err != nil:
		return nil, in.err
	case in.path == standardStream:
		return readAll(std.in, 0)
	}
	return readFile(in.path)
}

// parse reads the input as SPIR-V.
func (in input) parse(std streams) (*spirv.Module, error) {
	data, err := in.read(std)
	if err != nil {
		return nil, err
	}
	return spirv.Parse(data)
}

func readFile(path string) ([]byte, error) {
	file, err := openForReading(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, withoutPath(err)
	}
	return readAll(file, info.Size())
}

// readAll stops at a limit, in case the input is a device or a huge file given by mistake.
func readAll(r io.Reader, expectedSize int64) ([]byte, error) {
	if expectedSize <= spirv.MaxSize {
		buffer := bytes.NewBuffer(make([]byte, 0, expectedSize+bytes.MinRead))
		if size, err := buffer.ReadFrom(io.LimitReader(r, spirv.MaxSize+1)); size <= spirv.MaxSize {
			return buffer.Bytes(), withoutPath(err)
		}
	}
	return nil, fmt.Errorf("the file is over the limit of %d MiB", spirv.MaxSize>>20)
}

// withoutPath strips the system call and path from an error that will be printed after the file's name.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
