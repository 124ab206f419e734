// Package ggml holds the tests that run ggml's Vulkan kernels, which are not in this repository. They skip unless
// SPV2METAL_GGML names a folder of the kernels' .spv files.
package ggml
