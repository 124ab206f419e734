package interp

import "math"

// Result describes a run that ended.
type Result struct {
	// Buffers and Images have an entry for each resource that the run wrote, or that another implementation may write.
	Buffers map[*Buffer]*Writes
	Images  map[*Image]*Writes
	// Outputs has an entry for each of Program.Outputs.
	Outputs map[Slot]*Output
	// Fates has an entry for each invocation of a fragment shader.
	Fates []Fate
	// Meshes has an entry for each workgroup of a task or mesh shader.
	Meshes []Mesh

	Coverage Coverage
	// Steps counts the instructions run, once for each subgroup, and again where the run had to be repeated.
	Steps int64
	// OpenIndices counts the indices that may differ, and so may be out of range in another implementation.
	OpenIndices int
	// Undecided counts the invocations that took a branch on a value that may differ, where the other path could store
	// anywhere. All that they wrote is open. FirstUndecided is the first such branch.
	Undecided      int
	FirstUndecided Site
	// Races counts the places in memory that have a data race, and FirstRace is the first access that made one.
	Races     int
	FirstRace Site
}

// Writes says what may be compared in one buffer, image or output.
type Writes struct {
	// Scalars are those written, in order of offset and without overlap.
	Scalars []Scalar
	// Stray is set if another implementation may also write elsewhere. Otherwise all other bytes must be unchanged.
	Stray bool
}

// Output is one stage output, laid out as in Values. Scalars leaves out helpers, discarded fragments and what the
// shader did not write.
type Output struct {
	Data []byte
	Writes
}

// Fate is what became of a fragment.
type Fate uint8

// The fates.
const (
	Kept      Fate = iota
	Discarded      // by OpKill, OpTerminateInvocation or demotion
	Helper         // it was a helper from the start
	Unsure         // a branch was undecided, so another implementation may keep or discard it
)

// Mesh is what one workgroup of a task or mesh shader declared.
type Mesh struct {
	// Vertices and Primitives come from OpSetMeshOutputsEXT.
	Vertices, Primitives uint32
	// Groups and Payload come from OpEmitMeshTasksEXT. The payload's scalars are in order, each at the next multiple
	// of its size; a bool is one byte.
	Groups  [3]uint32
	Payload Output
	// Open is set if the counts may differ.
	Open bool
}

// Encoding says how a scalar's bits are read.
type Encoding uint8

// The encodings. An integer that the shader wrote is Unsigned whatever its type; Signed is for snorm texels.
const (
	Unsigned Encoding = iota
	Signed
	Float // IEEE 754, of the scalar's size
	BFloat
)

// Scalar is one value written, and how far another implementation's may be from it.
type Scalar struct {
	Offset int
	Bits   uint64
	// Tolerance is the largest difference from Value that is allowed. It is 0 for an exact scalar, and infinite for
	// an open one: one that is undefined, or depends on scheduling or on a decision that may go either way.
	Tolerance float64
	Size      uint8 // in bytes
	Encoding  Encoding
	// Unplaced is set if the address was open, as when an atomic counter hands out places in a list. The value should
	// then be somewhere in the resource, but need not be at Offset.
	Unplaced bool

	signedZero bool // the sign of a float zero counts
}

// Open reports whether any value is allowed.
func (s Scalar) Open() bool { return math.IsInf(s.Tolerance, 1) }

// Value returns the number that Bits encodes.
func (s Scalar) Value() float64 { return s.Decode(s.Bits) }

// Read returns the bits that data, another implementation's copy of the resource, has in the scalar's place.
func (s Scalar) Read(data []byte) uint64 { return readBits(data[s.Offset:], s.Size) }

// Decode returns the number that bits encode in a scalar like this one.
func (s Scalar) Decode(bits uint64) float64 {
	switch s.Encoding {
	case Unsigned:
		return float64(bits)
	case Signed:
		return float64(signExtend(bits, s.Size*8))
	default:
		return s.format().decode(bits)
	}
}

// Accepts reports whether another implementation may give these bits. Any NaN stands for any other.
func (s Scalar) Accepts(bits uint64) bool {
	if bits == s.Bits || s.Open() {
		return true
	}
	want, got := s.Value(), s.Decode(bits)
	switch {
	case s.Tolerance > 0:
		return math.Abs(got-want) <= s.Tolerance
	case s.Encoding == Unsigned || s.Encoding == Signed:
		return false
	case want == 0:
		return got == 0 && !s.signedZero
	}
	return math.IsNaN(want) && math.IsNaN(got)
}

func (s Scalar) format() *floatFormat { return formatOf(s.Size*8, s.Encoding == BFloat) }
