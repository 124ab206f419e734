package verify

import (
	"fmt"

	"github.com/spv2metal/spv2metal/msl"
)

// Verdict is the outcome for one entry point.
type Verdict string

// The verdicts.
const (
	// Pass says that nothing differed, with at least 80% of the blocks run and of the written values compared.
	Pass Verdict = "pass"
	// WeakPass says that nothing differed, but that less was run or compared.
	WeakPass Verdict = "weak-pass"
	// Mismatch says that the device gave a value that SPIR-V does not allow, or faulted.
	Mismatch Verdict = "mismatch"
	// Undecided says that nothing was compared.
	Undecided Verdict = "undecided"
)

// Report is what verifying one entry point found.
type Report struct {
	Entry   string    `json:"entry"`
	Stage   msl.Stage `json:"stage"`
	Verdict Verdict   `json:"verdict"`
	// Device ran the shader. CompiledOn is set if another device was asked for, and could only compile it.
	Device     string `json:"device"`
	CompiledOn string `json:"compiledOn,omitempty"`
	// Inputs counts the runs on the device.
	Inputs int `json:"inputs"`
	// Blocks is the share of the shader's blocks that ran, and Values that of its written scalars that were compared.
	Blocks Share `json:"blocks"`
	Values Share `json:"values"`
	// Reason explains Undecided, and may explain WeakPass.
	Reason string `json:"reason,omitempty"`
	// Difference is the first one found. It is set for Mismatch.
	Difference *Difference `json:"difference,omitempty"`
}

// Share is a part of a whole.
type Share struct {
	Count int `json:"count"`
	Total int `json:"total"`
}

// Percent is rounded down, so that 100 means all.
func (s Share) Percent() int { return int(int64(s.Count) * 100 / int64(max(s.Total, 1))) }

func (s Share) isEnough() bool { return s.Percent() >= 80 }

// Difference is a value on which the device and the interpreter disagree, or a fault on the device.
type Difference struct {
	// Path names the value, as in "particles[17].vel.y", and Place says where it is, as in "buffer 0:1, byte 564".
	Path  string `json:"path,omitempty"`
	Place string `json:"place,omitempty"`
	// Reference and Device are the two values. Tolerance is empty if they must be equal.
	Reference string `json:"reference,omitempty"`
	Device    string `json:"device,omitempty"`
	Tolerance string `json:"tolerance,omitempty"`
	// Stray says that the reference wrote nothing there.
	Stray bool `json:"stray,omitempty"`
	// Others counts the further differences for the same input.
	Others int `json:"others,omitempty"`
	// Fault is set instead of those if the device failed on an input that the interpreter ran.
	Fault string `json:"fault,omitempty"`
	// Spec holds the bits of the specialization constants that were not at their defaults, by SpecId.
	Spec map[uint32]uint64 `json:"spec,omitempty"`
}

func (d *Difference) String() string {
	if d.Fault != "" {
		return "the device failed where the reference did not: " + d.Fault
	}
	text := fmt.Sprintf("%s is %s on the device and %s in the reference", d.Path, d.Device, d.Reference)
	switch {
	case d.Stray:
		text += ", which wrote nothing there"
	case d.Tolerance != "":
		text += ", give or take " + d.Tolerance
	}
	text += " (" + d.Place + ")"
	if d.Others > 0 {
		text += fmt.Sprintf("; %d more differ", d.Others)
	}
	return text
}

// String gives the verdict, the device and the shares on one line.
func (r *Report) String() string {
	text := string(r.Verdict) + " on " + r.Device
	if r.CompiledOn != "" {
		text += " (only compiled on " + r.CompiledOn + ")"
	}
	if r.Verdict == Mismatch {
		return text + ": " + r.Difference.String()
	}
	if r.Verdict != Undecided || r.Inputs > 0 {
		text += fmt.Sprintf(": %d%% of %d blocks ran, %d%% of %d written values compared",
			r.Blocks.Percent(), r.Blocks.Total, r.Values.Percent(), r.Values.Total)
	}
	if r.Reason != "" {
		text += ": " + r.Reason
	}
	return text
}
