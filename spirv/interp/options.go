package interp

import (
	"fmt"

	"github.com/spv2metal/spv2metal/spirv"
)

// Options choose and specialize an entry point. The zero value is the right default.
type Options struct {
	// Entry is an element of Module.EntryPoints; nil means the first.
	Entry *spirv.EntryPoint
	// Spec maps a SpecId to the bits of its value. A bool is true unless they are zero.
	Spec map[uint32]uint64
	// SubgroupSize is a power of two from 1 to 64; 0 means 32. Fragment shaders need at least 4.
	SubgroupSize int
	// Robust gives the results of robustBufferAccess2 and robustImageAccess2 instead of a *BoundsError: a read out
	// of range gives zero and a write is dropped. Indices into other memory are clamped.
	Robust bool
	// StepLimit is how many instructions one workgroup may run, counted once for each subgroup; 0 means 50 million.
	StepLimit int64
}

// Slot names a stage input or output: a built-in, or a vector or scalar at a location.
type Slot struct {
	IsBuiltIn                  bool
	BuiltIn                    spirv.BuiltIn
	Location, Component, Index uint32
}

// BuiltInSlot returns the slot of a built-in.
func BuiltInSlot(builtIn spirv.BuiltIn) Slot { return Slot{IsBuiltIn: true, BuiltIn: builtIn} }

func (s Slot) String() string {
	if s.IsBuiltIn {
		return s.BuiltIn.String()
	}
	text := fmt.Sprintf("location %d", s.Location)
	if s.Component != 0 {
		text += fmt.Sprintf(" component %d", s.Component)
	}
	if s.Index != 0 {
		text += fmt.Sprintf(" index %d", s.Index)
	}
	return text
}

// Varying describes a stage input or output. Matrices, arrays and structs at locations are split into one Varying for
// each vector or scalar; a built-in array, such as ClipDistance, is one Varying.
type Varying struct {
	Slot     Slot
	Variable spirv.ID
	// Type is that of the scalars, and Count is how many one invocation, vertex or primitive has.
	Type  *spirv.Type
	Count int
	// Elements is the length of the outer array of a per-vertex or per-primitive variable; otherwise 0.
	Elements int
}

// Values holds stage inputs. Each is a run of little-endian scalars with no padding, by invocation, then element, then
// component; a bool is one byte. The outputs of tessellation control and mesh shaders go by patch or workgroup instead
// of by invocation.
type Values map[Slot][]byte

// Dispatch is one run of a compute, task or mesh shader.
type Dispatch struct {
	Groups    [3]uint32
	Resources Resources
	// Payload is what a mesh shader gets from its task shader, laid out as Mesh.Payload.
	Payload []byte
}

// Call is one run of a vertex, fragment or tessellation shader as a function, with no rasterizer around it.
type Call struct {
	// Invocations come in quads for a fragment shader: top left, top right, bottom left, bottom right. For a
	// tessellation control shader they come in whole patches.
	Invocations int
	// Helpers marks the fragments that only feed derivatives. It may be nil.
	Helpers []bool
	// Inputs has a value for each of Program.Inputs. One that is left out is undefined.
	Inputs    Values
	Resources Resources
}
