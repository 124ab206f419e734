// Package inputs finds inputs that keep a shader in bounds and make it do real work.
//
// The interpreter is cheap and a compiler is dear, so [Search] tries many inputs on the interpreter and returns the few
// that are worth running on a device. An input is made from a recipe, which gives each field a range to draw from. A
// field is a scalar member of a buffer (all elements of an array share one), a stage input, an image's texels, or a
// size. An analysis of data flow says which fields reach each index and each branch. The search then changes the
// fields behind an access that went out of bounds, and those behind a branch that has gone only one way.
//
// The same module, options and seed always give the same inputs.
package inputs
