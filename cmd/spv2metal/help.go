package main

import "runtime/debug"

// version is set when a release is linked.
var version string

func releaseVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

const mainHelp = `spv2metal translates SPIR-V into the Metal Shading Language.

  spv2metal shader.spv -o shader.metal     to standard output without -o
  spv2metal shaders/ -o out/               every .spv below shaders/
  spv2metal shaders/ -o out/ --check       fail with a diff if out/ is stale
  spv2metal shaders/ -o shaders.metallib   or shaders.go, or one shader's .json

  --reflect, --with-reflection   reflection JSON instead of, or beside, the MSL
  --entry NAME, --stage STAGE    choose among the entry points
  --spec ID=VALUE                fix a specialization constant
  --msl-version 2.1, --msl-ios   the newest MSL to use; iOS instead of macOS
  --slots binding|sdl            slot = binding, or SDL GPU's order
  --slot-map FILE                slots of your own choice
  --msl                          SPIRV-Cross's defaults, for existing scripts
  --help-all, --version          every flag; this release

Subcommands, each with its own --help:
  check    compile MSL, or SPIR-V's translation, on a device
  run      dispatch a compute shader with your buffers and images
  verify   check that a shader computes the same on Metal as in SPIR-V
  info     what the device can do, and whether a shader fits
`
