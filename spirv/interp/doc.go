// Package interp is a reference interpreter for Vulkan shaders in SPIR-V.
//
// [Prepare] specializes one entry point. [Program.Dispatch] and [Program.Call] then run it, and leave the plain
// IEEE result in the caller's buffers and images. Vulkan allows other results too, so the [Result] says for each
// scalar written what another implementation must match: the exact bits, an interval, or nothing.
package interp
