package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
)

// TestRunGivesKnownAnswers runs each shader that has a NAME.in and a NAME.out beside it.
func TestRunGivesKnownAnswers(t *testing.T) {
	for _, answer := range spvtest.Files(t, spvtest.Path(t, ""), ".out") {
		stem, want := strings.TrimSuffix(answer, ".out"), spvtest.Read(t, answer)
		for _, device := range []string{"reference", "auto"} {
			t.Run(filepath.Base(stem)+"/"+device, func(t *testing.T) {
				t.Parallel()
				var out, messages bytes.Buffer
				code := execute(streams{out: &out, err: &messages}, []string{
					"run", stem + ".spv", "--device", device,
					"--buffer", "0:0=" + stem + ".in", "--buffer", fmt.Sprintf("0:1=zero:%d", len(want)), "--save", "0:1=-",
				})
				if code != exitSuccess || !bytes.Equal(out.Bytes(), want) {
					t.Errorf("%v %s\ngot  %x\nwant %x", code, &messages, out.Bytes(), want)
				}
			})
		}
	}
}
