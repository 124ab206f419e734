package msl

import (
	"fmt"

	"github.com/spv2metal/spv2metal/spirv"
)

// UnsupportedError says that a valid module uses something that cannot be translated.
type UnsupportedError struct {
	Op     spirv.Op   // the instruction that was refused
	Offset uint32     // its word offset; 0 for an entry point or execution mode
	Line   spirv.Line // its source line, if the module has one
	Reason string
	// Needs, if not zero, is the MSL version that the feature needs, above Options.MaxVersion.
	Needs Version
}

func (e *UnsupportedError) Error() string {
	switch {
	case e.Line.Line != 0:
		return fmt.Sprintf("%s:%d: %v: %s", e.Line.File, e.Line.Line, e.Op, e.Reason)
	case e.Offset != 0:
		return fmt.Sprintf("%v at word %d: %s", e.Op, e.Offset, e.Reason)
	}
	return fmt.Sprintf("%v: %s", e.Op, e.Reason)
}

// OptionError says that the options do not fit the module, or contradict each other.
type OptionError struct{ Reason string }

func (e *OptionError) Error() string { return e.Reason }
