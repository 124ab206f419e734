package msl

import "github.com/spv2metal/spv2metal/spirv"

// value is what the passes know about one id.
type value struct {
	name name // empty for a temporary, which prints as its id

	// origin is the variable or parameter that a pointer or an image comes from, or 0 if it may be one of several.
	origin spirv.ID
	// table is the constant that a variable always holds, or 0.
	table spirv.ID
	// twin leads towards the variable or parameter that decides the type of this image; see shareImageType.
	twin spirv.ID
	// vector and component say what a scalar was extracted from; vector is 0 for any other value.
	vector    spirv.ID
	global    globalID // of a global variable
	traits    traits
	form      form
	uses      uint8 // stops counting at 2
	component uint8
	hops      uint8 // the aliases that spelling an alias goes through, those in its indices included

	written  uint32   // the epoch of the next write to a local variable, or of an insertion
	age      uint32   // the complement of the lowest epoch among its mentions, which is the last one's
	site     site     // of the first use
	lastUse  stepID   // the latest step that mentions the value
	declared spirv.ID // the next value that is declared before the same step
}

// form says where a value is computed.
type form uint8

const (
	formUnused  form = iota
	formInlined      // inside its only use
	formAlias        // spelled out at every use: an access chain or an extraction, which costs nothing to repeat
	formNamed        // where it is defined, in its declaration
	formHoisted      // where it is defined, into a variable that an outer scope declares
)

type traits uint32

const (
	traitReadOnly       traits = 1 << iota // memory that nothing can write
	traitLocal                             // a variable of a function, which no other pointer can reach
	traitPulled                            // an input that the shader interpolates itself
	traitWritten                           // a variable that is assigned anything but its table
	traitCompared                          // an image that a depth comparison reads
	traitComparedItself                    // the same, and not only by sharing a parameter with such an image
	traitTexelRead                         // a storage image that is read
	traitTexelWritten                      // a storage image that is written
	traitCoherent                          // an image whose writes other threads must see
	traitSizing                            // a constant that C++ must know when it compiles
	traitComputed                          // a specialization constant that prints as a call
	traitDeclared                          // a constant that the output already has
	traitStaged                            // a phi whose next value waits in a second variable
	traitUsedWhole                         // an input or output block that is not only reached member by member
	traitStoredFirst                       // a local variable whose first mention is a store of all of it
	traitMeasured                          // a parameter that points to a buffer whose size is needed
	traitOnlyExtracted                     // an aggregate whose mentions each take one part of it

	imageTraits = traitCompared | traitTexelRead | traitTexelWritten | traitCoherent
)

func (v *value) is(trait traits) bool { return v.traits&trait != 0 }

// typeInfo caches what has been decided about one type.
type typeInfo struct {
	name        name
	memberNames uint32 // one more than the index of the first in namer.memberNames
	shapes      [packings]shapeID
}
