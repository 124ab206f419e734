// Package msl translates SPIR-V into the Metal Shading Language.
//
// Translate is safe from many goroutines. It returns an *UnsupportedError for a feature that Metal or this
// package lacks, an *OptionError for options that do not fit the module, and a *spirv.Error for invalid input.
package msl
