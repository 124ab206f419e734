package main

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spv2metal/spv2metal/internal/spvtest"
	"github.com/spv2metal/spv2metal/internal/textdiff"
	"github.com/spv2metal/spv2metal/msl/reflection"
)

func TestExamplesMatchSPIRVCross(t *testing.T) { compareWithSPIRVCross(t, "../../examples/shaders") }

func TestCorpusMatchesSPIRVCross(t *testing.T) {
	compareWithSPIRVCross(t, spvtest.Corpus(t, "SPV2METAL_CORPUS"))
}

// compareWithSPIRVCross checks that a script can swap one command for the other.
func compareWithSPIRVCross(t *testing.T, folder string) {
	peer := spvtest.Tool(t, "spirv-cross")
	paths := spvtest.Files(t, folder, ".spv")
	for _, mode := range []string{"--msl", "--msl --msl-decoration-binding", "--reflect"} {
		t.Run(mode, func(t *testing.T) {
			counts := map[string]int{}
			for _, path := range paths {
				args := append([]string{path, "--msl-version", "30000"}, strings.Fields(mode)...)
				theirs, err := exec.CommandContext(t.Context(), peer, args...).Output()
				ours, failure := runForTest(args...)
				verdict := "equal"
				switch {
				case err != nil || !stageIsKnown(theirs):
					verdict = "refused by SPIRV-Cross"
				case mode != "--reflect" && slotsAreUnusable(string(theirs)):
					verdict = "colliding or out of range in SPIRV-Cross"
				case strings.Contains(failure, errTessellationDiffers.Error()):
					verdict = "tessellation, which --msl refuses"
				case failure != "":
					verdict = "refused by us"
					if _, plain := runForTest(path, "--msl-version", "30000"); plain == "" {
						t.Errorf("%s", failure)
					}
				default:
					var want, got string
					if mode == "--reflect" {
						want, got = sharedKeys(t, theirs), sharedKeys(t, []byte(ours))
					} else {
						want, got = hostInterfaces(string(theirs), ours)
					}
					if diff := textdiff.Stored(path, []byte(want), got); diff != "" {
						verdict = "different"
						t.Errorf("- is SPIRV-Cross\n%s", diff)
					}
				}
				counts[verdict]++
			}
			if t.Log(counts); counts["equal"] == 0 {
				t.Error("nothing was compared")
			}
		})
	}
}

func runForTest(args ...string) (output, failure string) {
	var out, errs strings.Builder
	if execute(streams{nil, &out, &errs}, args) != exitSuccess {
		return "", errs.String()
	}
	return out.String(), ""
}

// sharedKeys prints SPIRV-Cross's keys in one form. It fails on any key that package reflection does not know.
func sharedKeys(t *testing.T, text []byte) string {
	t.Helper()
	var document reflection.Document
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&document); err != nil {
		t.Error(err)
	}
	document.FormatVersion, document.Metal = 0, reflection.Library{}
	for i := range document.EntryPoints {
		document.EntryPoints[i].Metal = reflection.Function{}
	}
	for _, list := range [][]reflection.Variable{
		document.SubpassInputs, document.Textures, document.SeparateImages, document.SeparateSamplers, document.Images,
		document.StorageBuffers, document.UniformBuffers, document.PushConstants, document.AccelerationStructures,
	} {
		for i := range list {
			list[i].Metal = nil
		}
	}
	for i, constant := range document.SpecializationConstants {
		if number, err := strconv.ParseFloat(string(constant.DefaultValue), 64); err == nil {
			document.SpecializationConstants[i].DefaultValue = strconv.AppendFloat(nil, number, 'g', -1, 64)
		}
	}
	canonical, err := json.MarshalIndent(document, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(canonical)
}

var (
	functionPattern = regexp.MustCompile(`(?m)^(?:\[\[.*?\]\]\s*)*(vertex|fragment|kernel) \S+ (\w+)\(`)
	slotPattern     = regexp.MustCompile(`(\w+) \[\[((?:buffer|texture|sampler)\(\d+\))`)
	arrayPattern    = regexp.MustCompile(`array<.*?, (\d+)> (\w+) \[\[(texture|sampler)\((\d+)\)`)
	stagePattern    = regexp.MustCompile(`\[\[((?:attribute|user|color)\(.*?)\]\]`)
	commentPattern  = regexp.MustCompile(`//.*`)
)

// slotsAreUnusable says whether two parameters share a slot, or one is past Metal's limits.
func slotsAreUnusable(source string) bool {
	var slots []string
	for _, match := range slotPattern.FindAllStringSubmatch(source, -1) {
		slots = append(slots, match[2])
	}
	for _, match := range arrayPattern.FindAllStringSubmatch(source, -1) {
		count, _ := strconv.Atoi(match[1])
		first, _ := strconv.Atoi(match[4])
		for i := 1; i < min(count, 200); i++ {
			slots = append(slots, match[3]+"("+strconv.Itoa(first+i)+")")
		}
	}
	slices.Sort(slots)
	for i, slot := range slots {
		table, number, _ := strings.Cut(strings.TrimSuffix(slot, ")"), "(")
		n, _ := strconv.Atoi(number)
		if i > 0 && slots[i-1] == slot || n >= map[string]int{"buffer": 31, "texture": 128, "sampler": 16}[table] {
			return true
		}
	}
	return false
}

// hostInterfaces lists what host code depends on in two sources. A slot is listed with its parameter's name if both
// sources have that name.
func hostInterfaces(theirs, ours string) (string, string) {
	sources := [2]string{theirs, commentPattern.ReplaceAllString(ours, "")}
	var (
		slotOf [2]map[string]string
		lists  [2]string
	)
	for i, source := range sources {
		slotOf[i] = map[string]string{}
		for _, match := range slotPattern.FindAllStringSubmatch(source, -1) {
			slotOf[i][match[1]] = match[2]
		}
	}
	for i, source := range sources {
		var lines []string
		for _, match := range functionPattern.FindAllStringSubmatch(source, -1) {
			lines = append(lines, match[1]+" "+match[2])
		}
		for _, match := range stagePattern.FindAllStringSubmatch(source, -1) {
			lines = append(lines, match[1])
		}
		for name := range slotOf[i] {
			line := slotOf[i][name]
			if slotOf[1-i][name] != "" {
				line += " " + name
			}
			lines = append(lines, line)
		}
		slices.Sort(lines)
		lists[i] = strings.Join(lines, "\n") + "\n"
	}
	return lists[0], lists[1]
}

// stageIsKnown is false for what SPIRV-Cross prints, with exit code 0, for a stage that its release predates.
func stageIsKnown(output []byte) bool {
	return functionPattern.Match(output) || json.Valid(output) && !bytes.Contains(output, []byte(`"???"`))
}
