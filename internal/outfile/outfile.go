// Package outfile writes generated files as build tools need them: whole or not at all, and only when they change.
package outfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// Write gives path that content, creating folders as needed. A file that has it already keeps its time stamp. After
// an error the earlier file is intact and no other file is left.
func Write(path, content string) error {
	if err := write(path, content); err != nil {
		// The cause would otherwise name the temporary file, which means nothing to the user.
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
			err = linkErr.Err
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func write(path, content string) error {
	old, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(path, content, nil)
	}
	if err != nil {
		return err
	}
	if old.Mode()&fs.ModeSymlink != 0 {
		return writeThroughLink(path, content)
	}
	if !old.Mode().IsRegular() {
		return os.WriteFile(path, []byte(content), 0o666) // a device or pipe must be written to, not replaced
	}
	if old.Size() == int64(len(content)) {
		if current, err := os.ReadFile(path); err == nil && string(current) == content {
			return nil
		}
	}
	return replace(path, content, old)
}

// writeThroughLink replaces what the link names, which need not exist yet.
func writeThroughLink(link, content string) error {
	switch info, err := os.Stat(link); {
	case err == nil && !info.Mode().IsRegular():
		return os.WriteFile(link, []byte(content), 0o666) // /dev/stdout may lead to a pipe that has no path
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err // a loop, among others
	}
	target, err := os.Readlink(link)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(target) {
		folder, _ := filepath.Split(link)
		target = folder + target // cleaning would misread ".." after a link to a folder
	}
	return write(target, content)
}

// replace fills a file beside path and renames it, which is atomic. The new file keeps the permissions of old.
func replace(path, content string, old fs.FileInfo) error {
	folder, _ := filepath.Split(path)
	temporary := folder + ".spv2metal-" + strconv.FormatUint(rand.Uint64(), 36)
	const create = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	file, err := os.OpenFile(temporary, create, 0o666) // not os.CreateTemp, which ignores the umask
	if errors.Is(err, fs.ErrNotExist) && folder != "" {
		if err = os.MkdirAll(folder, 0o777); err == nil {
			file, err = os.OpenFile(temporary, create, 0o666)
		}
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err == nil && old != nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}
