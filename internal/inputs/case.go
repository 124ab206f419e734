package inputs

import (
	"context"
	"math"
	"slices"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// Case is one input, with what the interpreter made of it.
type Case struct {
	// Spec maps each SpecId that is not at its default to the bits of its value, and Program is specialized by it.
	Spec    map[uint32]uint64
	Program *interp.Program

	// Groups is for a compute, task or mesh shader. Invocations, Helpers and Inputs are for the other stages.
	Groups      [3]uint32
	Invocations int
	Helpers     []bool
	Inputs      interp.Values
	// Payload is for a mesh shader, and Draw for tessellation.
	Payload []byte
	Draw    Draw

	// Before is what the shader was given. Cases share its bytes, so run a Clone of it.
	Before interp.Resources
	// After is the copy that the interpreter ran on, which Result refers to.
	After  interp.Resources
	Result *interp.Result
}

// Dispatch returns the case as a run of a compute shader, with a Clone of its resources.
func (c *Case) Dispatch() interp.Dispatch {
	return interp.Dispatch{Groups: c.Groups, Resources: Clone(c.Before), Payload: c.Payload}
}

func (c *Case) workgroups() int64 {
	return int64(c.Groups[0]) * int64(c.Groups[1]) * int64(c.Groups[2])
}

func (c *Case) run(ctx context.Context) (err error) {
	if c.Invocations > 0 {
		c.Result, err = c.Program.Call(ctx, interp.Call{Invocations: c.Invocations, Helpers: c.Helpers, Inputs: c.Inputs, Resources: c.After})
	} else {
		c.Result, err = c.Program.Dispatch(ctx, interp.Dispatch{Groups: c.Groups, Resources: c.After, Payload: c.Payload})
	}
	return err
}

// MayStray reports whether another implementation may take a path, or use an address, that the interpreter did not.
// Nothing has kept those in bounds, so a fault on this input proves nothing.
func (c *Case) MayStray() bool {
	return c.Result.Undecided+c.Result.Races+c.Result.OpenIndices > 0
}

// openAddresses opens the addresses that the shader stored as integers. Each device has its own.
func (c *Case) openAddresses() {
	if len(c.After.Addressable) == 0 {
		return
	}
	for buffer, writes := range c.Result.Buffers {
		isAddress := func(offset int) bool {
			return offset >= 0 && slices.ContainsFunc(c.After.Addressable, func(target *interp.Buffer) bool {
				return layout.Read(buffer.Data[offset:], 8)-target.Address <= uint64(len(target.Data))
			})
		}
		for i := range writes.Scalars {
			if scalar := &writes.Scalars[i]; scalar.Size >= 4 && (isAddress(scalar.Offset) || isAddress(scalar.Offset-4)) {
				scalar.Tolerance = math.Inf(1)
			}
		}
	}
}

// Values counts the scalars that the shader wrote, and those of them that a device can be held to. An interval that
// is wider than both its value and 1 says too little to count. Whether each fragment is kept counts too, if any is not.
func (c *Case) Values() (comparable, written int) {
	c.eachScalar(func(scalar *interp.Scalar) {
		if written++; scalar.Tolerance == 0 || !scalar.Open() && scalar.Tolerance <= max(math.Abs(scalar.Value()), 1) {
			comparable++
		}
	})
	for _, fate := range c.Result.Fates {
		switch fate {
		case interp.Discarded:
			comparable, written = comparable+1, written+1
		case interp.Unsure:
			written++
		}
	}
	for _, mesh := range c.Result.Meshes {
		if written++; !mesh.Open {
			comparable++
		}
	}
	return comparable, written
}

func (c *Case) eachScalar(visit func(*interp.Scalar)) {
	each := func(writes *interp.Writes) {
		for i := range writes.Scalars {
			visit(&writes.Scalars[i])
		}
	}
	for _, writes := range c.Result.Buffers {
		each(writes)
	}
	for _, writes := range c.Result.Images {
		each(writes)
	}
	for _, output := range c.Result.Outputs {
		each(&output.Writes)
	}
	for i := range c.Result.Meshes {
		each(&c.Result.Meshes[i].Payload.Writes)
	}
}

// variety estimates how many different values the shader wrote within tight bounds, up to a few hundred. A shader whose
// outputs are all zero or all clamped has shown little of its arithmetic.
func (c *Case) variety() (count int) {
	var seen [256]bool
	c.eachScalar(func(scalar *interp.Scalar) {
		tight := scalar.Tolerance <= math.Abs(scalar.Value())/64 || scalar.Tolerance <= 1 && scalar.Encoding == interp.Unsigned
		if bucket := &seen[mix(0, scalar.Bits)%uint64(len(seen))]; tight && !scalar.Open() && !*bucket {
			*bucket = true
			count++
		}
	})
	return count
}
