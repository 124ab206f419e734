package clang

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// unusedLimit is how long the cache of another release or another clang is kept.
const unusedLimit = 30 * 24 * time.Hour

// openCache unpacks the headers into the user's cache, or into a temporary folder if there is no cache to write to.
func (c *Compiler) openCache(headers fs.FS) error {
	key, err := c.cacheKey(headers)
	if err != nil {
		return err
	}
	if root, err := os.UserCacheDir(); err == nil {
		c.folder = filepath.Join(root, "spv2metal", "host", key)
		if c.unpack(headers) == nil {
			return nil
		}
	}
	if c.folder, err = os.MkdirTemp("", "spv2metal-host-"); err != nil {
		return err
	}
	c.temporary = true
	return c.unpack(headers)
}

// cacheKey covers all that a precompiled header depends on.
func (c *Compiler) cacheKey(headers fs.FS) (string, error) {
	program, err := os.Stat(c.path)
	if err != nil {
		return "", err
	}
	summary := fmt.Appendln(nil, program.Size(), program.ModTime().UnixNano(), Dialect{}.flags())
	summary = fmt.Appendln(summary, c.path, c.selectedToolchain())
	err = fs.WalkDir(headers, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(headers, path)
		summary = append(fmt.Appendln(summary, path, len(text)), text...)
		return err
	})
	hash := fnv.New128a() // package crypto would add to the start-up of every program that links this one
	hash.Write(summary)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

func (c *Compiler) unpack(headers fs.FS) error {
	_, err := c.Cached(context.Background(), "include", func(path string) error {
		if !c.temporary {
			removeUnused(filepath.Dir(c.folder))
		}
		return os.CopyFS(path, headers)
	})
	if err != nil {
		return err
	}
	now := time.Now()
	return os.Chtimes(c.folder, now, now) // marks it as in use, and fails on a cache that cannot be written
}

func removeUnused(root string) {
	entries, _ := os.ReadDir(root) // tidying is optional
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedLimit {
			_ = os.RemoveAll(filepath.Join(root, entry.Name()))
		}
	}
}

// Include returns the folder of the unpacked headers.
func (c *Compiler) Include() string { return filepath.Join(c.folder, "include") }

// Cached returns the path of a file or folder that build makes on first use. Build writes to a scratch path that
// is then renamed, so other processes see the whole or nothing.
func (c *Compiler) Cached(ctx context.Context, name string, build func(path string) error) (string, error) {
	path := filepath.Join(c.folder, name)
	if exists(path) {
		return path, nil
	}
	entry, _ := c.building.LoadOrStore(name, make(chan struct{}, 1))
	turn, _ := entry.(chan struct{})
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if exists(path) {
		return path, nil
	}
	if err := os.MkdirAll(c.folder, 0o700); err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(c.folder, "building-")
	if err != nil {
		return "", err
	}
	draft := filepath.Join(scratch, name)
	if err = build(draft); err == nil {
		if err = os.Rename(draft, path); exists(path) { // perhaps from a process that finished first
			err = nil
		}
	}
	return path, errors.Join(err, os.RemoveAll(scratch))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
