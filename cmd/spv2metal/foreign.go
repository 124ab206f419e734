package main

import (
	"slices"
	"strconv"
	"strings"
)

// inertFlags are SPIRV-Cross's flags that leave MSL as it is, each with the number of arguments that it takes.
var inertFlags = [...]struct {
	name      string
	arguments int
}{
	// Only other languages read these.
	{"-V", 0}, {"--vulkan-semantics", 0}, {"--es", 0}, {"--no-es", 0}, {"--extension", 1},
	{"--no-420pack-extension", 0}, {"--separate-shader-objects", 0}, {"--combined-samplers-inherit-bindings", 0},
	{"--no-support-nonzero-baseinstance", 0}, {"--glsl-emit-push-constant-as-ubo", 0},
	{"--glsl-emit-ubo-as-plain-uniforms", 0}, {"--glsl-ext-framebuffer-fetch-noncoherent", 0},
	{"--vulkan-glsl-disable-ext-samplerless-texture-functions", 0}, {"--shader-model", 1},
	{"--hlsl-enable-compat", 0}, {"--hlsl-enable-16bit-types", 0}, {"--hlsl-auto-binding", 1},
	{"--hlsl-support-nonzero-basevertex-baseinstance", 0}, {"--hlsl-basevertex-baseinstance-binding", 2},
	{"--hlsl-force-storage-buffer-as-uav", 0}, {"--hlsl-nonwritable-uav-texture-as-srv", 0},
	{"--hlsl-flatten-matrix-vertex-input-semantics", 0}, {"--hlsl-preserve-structured-buffers", 0},
	{"--hlsl-user-semantic", 0}, {"--set-hlsl-vertex-input-semantic", 2},
	{"--set-hlsl-named-vertex-input-semantic", 2}, {"--cpp-interface-name", 1},
	// These tune SPIRV-Cross itself.
	{"--iterations", 1}, {"--force-recompile-max-debug-iterations", 1},
	// These ask for what we always do.
	{"--remove-unused-variables", 0}, {"--msl-texture-buffer-native", 0}, {"--msl-check-discarded-frag-stores", 0},
	{"--msl-ios-use-simdgroup-functions", 0},
}

// lackingFlags are the rest of SPIRV-Cross's flags. Each would change the output, so none may be ignored.
var lackingFlags = [...]string{
	"--hlsl", "--cpp", "--dump-resources", "--revision", "--force-temporary", "--flatten-ubo",
	"--flatten-multidimensional-arrays", "--force-zero-initialized-variables", "--relax-nan-checks",
	"--disable-storage-image-qualifier-deduction", "--remap", "--remap-variable-type", "--rename-interface-variable",
	"--pls-in", "--pls-out", "--mask-stage-output-location", "--mask-stage-output-builtin",
	"--glsl-force-flattened-io-blocks", "--glsl-ovr-multiview-view-count", "--glsl-remap-ext-framebuffer-fetch",
	"--glsl-descriptor-heap-set-binding", "--msl-capture-output", "--msl-swizzle-texture-samples",
	"--msl-domain-lower-left", "--msl-discrete-descriptor-set", "--msl-device-argument-buffer",
	"--msl-invariant-float-math", "--msl-emulate-cube-array", "--msl-multiview-no-layered-rendering",
	"--msl-view-index-from-device-index", "--msl-dispatch-base", "--msl-force-active-argument-buffer-resources",
	"--msl-inline-uniform-block", "--msl-force-native-arrays", "--msl-disable-frag-depth-builtin",
	"--msl-disable-frag-stencil-ref-builtin", "--msl-enable-frag-output-mask", "--msl-no-clip-distance-user-varying",
	"--msl-add-shader-input", "--msl-add-shader-output", "--msl-shader-input", "--msl-shader-output",
	"--msl-raw-buffer-tese-input", "--msl-multi-patch-workgroup", "--msl-additional-fixed-sample-mask",
	"--msl-arrayed-subpass-input", "--msl-r32ui-linear-texture-align", "--msl-r32ui-linear-texture-align-constant-id",
	"--msl-texture-1d-as-2d", "--msl-emulate-subgroups", "--msl-fixed-subgroup-size",
	"--msl-force-sample-rate-shading", "--msl-no-manual-helper-invocation-updates",
	"--msl-force-frag-with-side-effects-execution", "--msl-emulate-reversed-depth-viewport",
	"--msl-sample-dref-lod-array-as-grad", "--msl-no-readwrite-texture-fences", "--msl-agx-manual-cube-grad-fixup",
	"--msl-combined-sampler-suffix", "--msl-runtime-array-rich-descriptor", "--msl-replace-recursive-inputs",
	"--msl-input-attachment-is-ds-attachment", "--msl-disable-rasterization", "--msl-auto-disable-rasterization",
	"--msl-default-point-size",
}

// adaptSPIRVCrossFlags lets a command line written for SPIRV-Cross parse as ours, or says why it cannot.
func adaptSPIRVCrossFlags(args []string) ([]string, error) {
	adapted := make([]string, 0, len(args))
	for len(args) > 0 && args[0] != "--" {
		arg, next := args[0], ""
		if args = args[1:]; len(args) > 0 {
			next = args[0]
		}
		switch count := inertArguments(arg); {
		case count > len(args):
			return nil, usageError(arg + " needs " + strconv.Itoa(count) + " more argument(s)")
		case count >= 0:
			args = args[count:]
		case arg == "--version": // there it is the GLSL version
			if next == "" || strings.Trim(next, "0123456789") != "" {
				return nil, usageError("--version takes no other argument; for the language version, use --msl-version")
			}
			args = args[1:]
		case arg == "--metal":
			adapted = append(adapted, "--msl")
		case arg == "--reflect" && next == "json":
			adapted, args = append(adapted, arg), args[1:]
		case slices.Contains(lackingFlags[:], arg):
			return nil, usageError(arg + " is a flag of SPIRV-Cross that spv2metal lacks; " +
				"docs/from-spirv-cross.md says what to do instead")
		default:
			adapted = append(adapted, arg)
		}
	}
	return append(adapted, args...), nil
}

// inertArguments returns the number of arguments of an inert flag, or -1 for anything else.
func inertArguments(arg string) int {
	for _, flag := range &inertFlags {
		if flag.name == arg {
			return flag.arguments
		}
	}
	return -1
}
