package msl

// printPreamble prints the comment that tells a reader how to compile and bind the file, and the lines that open it.
func (t *translator) printPreamble() {
	version := t.result.Version
	t.around("// Translated from SPIR-V by spv2metal.\n// Needs MSL ", uint32(version.Major()), ".")
	t.around("", uint32(version.Minor()), " on ")
	t.print([...]string{MacOS: "macOS\n", IOS: "iOS\n"}[min(t.options.Platform, IOS)])
	if t.result.MathMode != MathFast {
		t.prints("// Needs ", string(t.result.MathMode), " math: before macOS 15 and iOS 18, turn fast math off\n")
	}
	if t.result.PreserveInvariance {
		t.print("// Needs preserveInvariance\n")
	}
	for i := range t.entries {
		t.describeEntry(&t.entries[i])
	}
	t.print("\n#include <metal_stdlib>\n")
	t.printFloatPragmas()
}

func (t *translator) describeEntry(e *entry) {
	t.prints("//\n// ", e.info.Function, " (", string(e.info.Stage), ")")
	if e.info.Threadgroup[0] != (Dimension{}) {
		for axis, d := range e.info.Threadgroup {
			t.around([...]string{": ", " x ", " x "}[axis], d.Size, "")
			if d.Specialized {
				t.around(" (constant ", d.SpecID, ")")
			}
		}
		t.print(" threads per threadgroup")
	}
	t.char('\n')
	for _, buffer := range e.info.ArgumentBuffers {
		t.around("//   buffer ", uint32(buffer.Slot), ": the argument buffer of set ")
		t.around("", buffer.Set, "\n")
	}
	for i := range e.info.Resources {
		if r := &e.info.Resources[i]; r.Used {
			t.describeSlots(r)
		}
	}
	for _, hidden := range e.info.HiddenBuffers {
		t.around("//   buffer ", uint32(hidden.Slot), ": ")
		t.prints(string(hidden.Kind), "\n")
	}
}

func (t *translator) describeSlots(r *Resource) {
	line := len(t.out)
	t.print("//   ")
	list := len(t.out)
	for table, slot := range [...]Slot{r.Buffer, r.Texture, r.Sampler} {
		if slot == NoSlot {
			continue
		}
		t.listComma(list)
		if r.InArgumentBuffer != NoSlot {
			t.print("id ")
		} else {
			t.print([...]string{"buffer ", "texture ", "sampler "}[table])
		}
		if t.number(uint64(slot)); r.Count > 1 {
			t.around("-", uint32(slot)+r.Count-1, "")
		}
	}
	if len(t.out) == list {
		t.out = t.out[:line]
		return
	}
	t.print(": ")
	named := len(t.out)
	if t.out.addIdentifier(r.Name); len(t.out) > named {
		t.print(", ")
	}
	if r.Kind == PushConstants {
		t.print("push constants\n")
		return
	}
	t.around("set ", r.Set, ", ")
	t.around("binding ", r.Binding.Binding, "\n")
}
