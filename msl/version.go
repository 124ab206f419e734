package msl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Version is a version of the Metal Shading Language, as major*10000 + minor*100.
type Version uint32

// The versions of the language. Output claims less than Version12 only if Options.MaxVersion asks for that.
const (
	Version10 Version = 10000
	Version11 Version = 10100
	Version12 Version = 10200
	Version20 Version = 20000
	Version21 Version = 20100
	Version22 Version = 20200
	Version23 Version = 20300
	Version24 Version = 20400
	Version30 Version = 30000
	Version31 Version = 30100
	Version32 Version = 30200
	Version40 Version = 40000
	Version41 Version = 40100

	LatestVersion = Version41
)

var versions = [...]Version{
	Version10, Version11, Version12, Version20, Version21, Version22, Version23, Version24,
	Version30, Version31, Version32, Version40, Version41,
}

// ParseVersion reads "2.1", "2.1.0", "2" or "20100".
func ParseVersion(text string) (Version, error) {
	index := slices.IndexFunc(versions[:], func(v Version) bool {
		dotted := v.String()
		return text == dotted || text == dotted+".0" || text == strings.TrimSuffix(dotted, ".0") ||
			text == strconv.Itoa(int(v))
	})
	if index < 0 {
		return 0, fmt.Errorf("%q is not an MSL version: the versions are %v, also written like 20100", text, versions)
	}
	return versions[index], nil
}

// Major returns 2 for version 2.1.
func (v Version) Major() int { return int(v / 10000) }

// Minor returns 1 for version 2.1.
func (v Version) Minor() int { return int(v / 100 % 100) }

func (v Version) String() string { return strconv.Itoa(v.Major()) + "." + strconv.Itoa(v.Minor()) }

// MarshalText gives the dotted form.
func (v Version) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads what ParseVersion reads.
func (v *Version) UnmarshalText(text []byte) (err error) {
	*v, err = ParseVersion(string(text))
	return err
}

// Platform is the family of systems that the source is compiled for. Features arrived on each at different versions.
type Platform uint8

// The platforms.
const (
	MacOS Platform = iota
	IOS
)

// MathMode is the loosest setting of MTLCompileOptions.mathMode that keeps the shader's meaning.
type MathMode string

// The math modes.
const (
	MathFast    MathMode = "fast"    // Apple's default
	MathRelaxed MathMode = "relaxed" // keeps infinities and NaNs
	MathSafe    MathMode = "safe"    // also keeps signed zeros and the order of operations
)

// Stage is a shader stage, by the short name that file extensions and SPIRV-Cross use.
type Stage string

// The stages that Metal can run.
const (
	Vertex                 Stage = "vert"
	TessellationControl    Stage = "tesc"
	TessellationEvaluation Stage = "tese"
	Fragment               Stage = "frag"
	Compute                Stage = "comp"
	Task                   Stage = "task"
	Mesh                   Stage = "mesh"
)
