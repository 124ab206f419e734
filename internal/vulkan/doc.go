// Package vulkan runs compute shaders on a Vulkan driver, so that tests can hold the interpreter against an
// implementation that shares none of our code. It is for tests only, and for Linux.
package vulkan
