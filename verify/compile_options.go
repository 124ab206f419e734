package verify

import (
	"fmt"
	"strings"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/msl"
)

// CompileOptions returns the options that a translation asks to be compiled with.
func CompileOptions(translation *msl.Result) metal.CompileOptions {
	return metal.CompileOptions{
		Name:               "shader.metal",
		Version:            translation.Version,
		Platform:           translation.Platform,
		MathMode:           translation.MathMode,
		PreserveInvariance: translation.PreserveInvariance,
		Logging:            translation.Logging,
	}
}

// ClaimedOptions returns the options that a Metal source asks for. The version and platform come from a line such as
// "// Needs MSL 2.1 on macOS" in its opening comment, and are zero if there is none.
func ClaimedOptions(source string) (options metal.CompileOptions, err error) {
	options.Logging = strings.Contains(source, "os_log")
	for line := range strings.Lines(source) {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "//")
		if !isComment && comment != "" {
			break
		}
		var version, platform string
		if _, err := fmt.Sscanf(comment, " Needs MSL %s on %s", &version, &platform); err != nil {
			continue
		}
		if strings.HasPrefix(platform, "iOS") {
			options.Platform = msl.IOS
		}
		options.Version, err = msl.ParseVersion(version)
		break
	}
	return options, err
}
