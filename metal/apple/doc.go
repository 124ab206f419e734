// Package apple is the metal.Device of a Mac. It calls Apple's Metal through purego, and needs macOS 13 or later.
//
// The package also builds on Linux, where its tests run it against stand-in Objective-C classes. Importing it makes
// a Linux program dynamic, so portable programs should use package devices.
package apple
