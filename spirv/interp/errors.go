package interp

import (
	"fmt"

	"github.com/spv2metal/spv2metal/spirv"
)

// Site is an instruction, and the invocation that was running it.
type Site struct {
	Op spirv.Op
	// Inst is the instruction's index in Module.Insts.
	Inst int
	// Invocation is the GlobalInvocationId or, in a Call, {index, 0, 0}.
	Invocation [3]uint32
}

func (s Site) String() string {
	return fmt.Sprintf("%v (instruction %d) in invocation (%d, %d, %d)",
		s.Op, s.Inst, s.Invocation[0], s.Invocation[1], s.Invocation[2])
}

// Space is the kind of thing that an access overran.
type Space uint8

// The spaces.
const (
	SpaceBuffer     Space = iota // the end of the buffer at Binding; a larger buffer may cure it
	SpacePush                    // the end of the push constants
	SpaceAddress                 // the end of an addressable buffer or, if Buffer is nil, an address below them all
	SpaceDescriptor              // nothing is bound at Binding
	SpaceArray                   // an array, vector or matrix whose length the shader fixes; only other inputs cure it
)

// BoundsError reports an access outside a buffer or an array. An access outside an image is no error: Vulkan drops
// the write, and leaves the value read undefined.
type BoundsError struct {
	Site
	Space   Space
	Binding Binding
	Buffer  *Buffer
	// Offset and Size give the bytes accessed. Offset is negative or huge after a wild index.
	Offset, Size int64
	Write        bool
	// Steps is how far the run got, counted as in Result.
	Steps int64
}

func (e *BoundsError) Error() string {
	verb := "reads"
	if e.Write {
		verb = "writes"
	}
	bytes := fmt.Sprintf("%v %s %d bytes at offset %d", e.Site, verb, e.Size, e.Offset)
	switch {
	case e.Space == SpaceBuffer:
		return fmt.Sprintf("%s of buffer %v, which has %d", bytes, e.Binding, len(e.Buffer.Data))
	case e.Space == SpacePush:
		return bytes + ", outside the push constants"
	case e.Space == SpaceAddress && e.Buffer != nil:
		return fmt.Sprintf("%s of the buffer at address %#x, which has %d", bytes, e.Buffer.Address, len(e.Buffer.Data))
	case e.Space == SpaceAddress:
		return fmt.Sprintf("%v %s address %#x, which is in no buffer", e.Site, verb, uint64(e.Offset))
	case e.Space == SpaceDescriptor:
		return fmt.Sprintf("%v uses descriptor %v, where nothing is bound", e.Site, e.Binding)
	}
	return fmt.Sprintf("%v %s through a null pointer or an index outside its array", e.Site, verb)
}

// StepLimitError reports a workgroup that ran past Options.StepLimit.
type StepLimitError struct {
	Site
	Limit int64
}

func (e *StepLimitError) Error() string {
	return fmt.Sprintf("%v is still running after %d steps; the loop may be endless", e.Site, e.Limit)
}

// UndefinedError reports undefined behavior other than an access out of bounds, such as reaching OpUnreachable.
type UndefinedError struct {
	Site
	Reason string
}

func (e *UndefinedError) Error() string { return fmt.Sprintf("%v %s", e.Site, e.Reason) }

// UnsupportedError reports a module that the interpreter cannot run.
type UnsupportedError struct {
	// What names the instruction, stage, built-in or limit.
	What string
}

func (e *UnsupportedError) Error() string { return "the interpreter does not support " + e.What }
