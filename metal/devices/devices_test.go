//go:build !darwin

package devices

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/metal"
)

func TestOpenHost(t *testing.T) {
	for _, name := range []string{"", Auto, "Host"} {
		device, err := Open(name)
		if err != nil {
			t.Fatal(err)
		}
		if class := device.Info().Class; class != metal.ClassCPU {
			t.Errorf("%q opens a device of class %s", name, class)
		}
		if err := device.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestOpenFails(t *testing.T) {
	if _, err := Open(Metal); err == nil || !strings.Contains(err.Error(), "needs macOS") {
		t.Errorf("got %v", err)
	}
	_, err := Open("gpu")
	if unknown, ok := errors.AsType[*NameError](err); !ok || unknown.Name != "gpu" {
		t.Errorf("got %v", err)
	}
}

func TestCommandDoesNotLinkPurego(t *testing.T) {
	imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".", "../../cmd/spv2metal").Output()
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(string(imports), "purego") {
		t.Error("the command imports purego, so it is no longer static")
	}
}
