// Package corpus finds the files of a folder of shaders, and remembers slow results about them.
package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spv2metal/spv2metal/internal/outfile"
)

// Files returns the paths, in order, of the files under folder whose names end in suffix. There must be one.
func Files(folder, suffix string) ([]string, error) {
	var paths []string
	// The separator makes the walk enter a folder that is named through a link.
	err := filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(path, suffix) {
			paths = append(paths, path)
		}
		return err
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("no %s files under %s", suffix, folder)
	}
	return paths, err
}

// Cache maps contents to short texts, in files. Several processes may share it.
type Cache struct{ folder string }

// OpenCache opens the cache for one kind of result. Results are kept apart by a version of whatever produces them.
func OpenCache(kind, version string) (*Cache, error) {
	root, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	c := &Cache{filepath.Join(root, "spv2metal", kind, digest([]byte(version)))}
	return c, os.MkdirAll(c.folder, 0o755)
}

// Get returns the result that was stored for content.
func (c *Cache) Get(content []byte) (result string, ok bool) {
	data, err := os.ReadFile(filepath.Join(c.folder, digest(content)))
	return string(data), err == nil
}

// Put stores the result for content.
func (c *Cache) Put(content []byte, result string) error {
	return outfile.Write(filepath.Join(c.folder, digest(content)), result)
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}
