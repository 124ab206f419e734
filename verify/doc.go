// Package verify checks that a shader computes the same thing on a Metal device as in the reference interpreter.
//
// [Shader] does it all: it translates, generates inputs, runs both sides and compares. [Build] is the part that
// runs a translation on a device with the interpreter's resources, and [Compare] the part that judges what it wrote.
package verify
