package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/gotooltest"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"spv2metal": main})
}

// TestScripts runs testdata/script. Each script starts with a copy of the examples' shaders in shaders/.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	params := testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("SHADERS", filepath.Join(root, "testdata", "shaders"))
			// Without the user's cache, every command would build the host device's headers and runner again.
			for _, name := range []string{"HOME", "XDG_CACHE_HOME"} {
				env.Setenv(name, os.Getenv(name))
			}
			return os.CopyFS(filepath.Join(env.WorkDir, "shaders"), os.DirFS(filepath.Join(root, "examples", "shaders")))
		},
		Condition: func(name string) (bool, error) {
			if name != "root" {
				return false, errors.New("unknown condition " + name)
			}
			return os.Getuid() == 0, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "age": age, "aged": aged},
	}
	if err := gotooltest.Setup(&params); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, params)
}

// exits CODE COMMAND... runs a command that must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

var longAgo = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)

// age PATH... backdates files and folders with all that they hold, so that a later write shows without waiting.
func age(ts *testscript.TestScript, _ bool, args []string) {
	for _, arg := range args {
		ts.Check(filepath.WalkDir(ts.MkAbs(arg), func(path string, _ fs.DirEntry, err error) error {
			return errors.Join(err, os.Chtimes(path, longAgo, longAgo))
		}))
	}
}

// aged FILE... checks that nothing has written the files since age.
func aged(ts *testscript.TestScript, negated bool, args []string) {
	for _, arg := range args {
		info, err := os.Stat(ts.MkAbs(arg))
		ts.Check(err)
		if info.ModTime().Equal(longAgo) == negated {
			ts.Fatalf("%s was last written at %v", arg, info.ModTime())
		}
	}
}
