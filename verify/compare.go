package verify

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/internal/pixels"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// Reference is a finished run of the interpreter.
type Reference struct {
	Module  *spirv.Module
	Program *interp.Program
	// Resources is what Program ran on, which Result refers to.
	Resources interp.Resources
	Result    *interp.Result
}

// Compare checks got, a copy of the resources that another implementation has run on, against the reference.
// It returns the first difference, or nil.
func Compare(reference Reference, got interp.Resources) *Difference {
	want, result := reference.Resources, reference.Result
	for _, binding := range sortedBindings(want.Buffers) {
		buffer, data := want.Buffers[binding], got.Buffers[binding].Data
		if found := compareBytes(buffer.Data, data, result.Buffers[buffer]); found.count > 0 {
			return found.inBuffer(reference.viewers(binding), binding, buffer.Data, data)
		}
	}
	for i, buffer := range want.Addressable {
		data := got.Addressable[i].Data
		if found := compareBytes(buffer.Data, data, result.Buffers[buffer]); found.count > 0 {
			return found.describe(fmt.Sprintf("*%#x", buffer.Address+uint64(found.Offset)), "memory behind an address", nil, data)
		}
	}
	for _, binding := range sortedBindings(want.Images) {
		image, data := want.Images[binding], got.Images[binding].Data
		if found := compareBytes(image.Data, data, result.Images[image]); found.count > 0 {
			path := pixels.Path(image, found.Offset)
			for _, variable := range reference.viewers(binding) {
				return found.describe(variable.Qualify(binding.Element, path), "image "+binding.String(), nil, data)
			}
			return found.describe(path, "image "+binding.String(), nil, data)
		}
	}
	return nil
}

// finding is the first scalar that differs, and how many do.
type finding struct {
	interp.Scalar
	stray bool
	count int
}

func (f *finding) add(scalar interp.Scalar, stray bool) {
	if f.count++; f.count == 1 {
		f.Scalar, f.stray = scalar, stray
	}
}

func compareScalars(want []interp.Scalar, got []byte) (found finding) {
	anywhere := placeless{data: got}
	for _, scalar := range want {
		if !scalar.Accepts(scalar.Read(got)) && (!scalar.Unplaced || !anywhere.holds(scalar)) {
			found.add(scalar, false)
		}
	}
	return found
}

// compareBytes takes nil writes for a resource that must not change.
func compareBytes(want, got []byte, writes *interp.Writes) (found finding) {
	if bytes.Equal(want, got) {
		return found
	}
	if writes == nil {
		writes = &interp.Writes{}
	}
	if found = compareScalars(writes.Scalars, got); found.count > 0 || writes.Stray {
		return found
	}
	start := 0
	for _, scalar := range append(slices.Clip(writes.Scalars), interp.Scalar{Offset: len(want)}) {
		for at := start; at < scalar.Offset; at++ {
			if want[at] != got[at] {
				found.add(interp.Scalar{Offset: at, Size: 1, Bits: uint64(want[at])}, true)
				at |= 3 // count words, not bytes
			}
		}
		start = scalar.Offset + int(scalar.Size)
	}
	return found
}

// placeless looks for scalars whose place in a resource is open.
type placeless struct {
	data []byte
	// sorted holds, for each size and encoding, the bits of every aligned scalar in order of value.
	sorted map[interp.Scalar][]uint64
}

func (p *placeless) holds(scalar interp.Scalar) bool {
	key := interp.Scalar{Size: scalar.Size, Encoding: scalar.Encoding}
	byValue := func(a, b uint64) int { return cmpValues(key, a, b) }
	if p.sorted[key] == nil {
		var all []uint64
		for at := key; at.Offset+int(at.Size) <= len(p.data); at.Offset += int(at.Size) {
			all = append(all, at.Read(p.data))
		}
		slices.SortFunc(all, byValue)
		if p.sorted == nil {
			p.sorted = map[interp.Scalar][]uint64{}
		}
		p.sorted[key] = all
	}
	all := p.sorted[key]
	nearest, _ := slices.BinarySearchFunc(all, scalar.Bits, byValue)
	return slices.ContainsFunc(all[max(nearest-1, 0):min(nearest+1, len(all))], scalar.Accepts)
}

func cmpValues(like interp.Scalar, a, b uint64) int {
	return cmp.Or(cmp.Compare(like.Decode(a), like.Decode(b)), cmp.Compare(a, b))
}

func (r Reference) viewers(binding interp.Binding) []layout.Variable {
	variables, _ := layout.Variables(r.Module, r.Program) // without them a difference only lacks its name
	return slices.DeleteFunc(variables, func(v layout.Variable) bool { return !v.Views(binding) })
}

func (f finding) inBuffer(viewers []layout.Variable, binding interp.Binding, want, got []byte) *Difference {
	place := fmt.Sprintf("buffer %v, byte %d", binding, f.Offset)
	for _, variable := range viewers {
		if variable.Root == nil {
			continue
		}
		path, scalar, start := variable.Root.Find(f.Offset)
		if scalar == nil || start+scalar.Size > len(want) || !f.stray && (start != f.Offset || scalar.Size != int(f.Size)) {
			continue
		}
		f.Offset, f.Size, f.Bits = start, uint8(scalar.Size), layout.Read(want[start:], scalar.Size)
		return f.describe(variable.Qualify(binding.Element, path), place, scalar.Type, got)
	}
	return f.describe(fmt.Sprintf("the %d-bit value outside any member", 8*f.Size), place, nil, got)
}

// describe prints the values as typ, or as the interpreter encodes them if that is nil.
func (f finding) describe(path, place string, typ *spirv.Type, got []byte) *Difference {
	if typ == nil {
		typ = &spirv.Type{Scalar: spirv.KindInt, Width: 8 * f.Size, Signed: f.Encoding == interp.Signed, BFloat: f.Encoding == interp.BFloat}
		if f.Encoding == interp.Float || typ.BFloat {
			typ.Scalar = spirv.KindFloat
		}
	}
	difference := &Difference{
		Path: path, Place: place, Reference: layout.Format(typ, f.Bits), Device: layout.Format(typ, f.Read(got)),
		Stray: f.stray, Others: f.count - 1,
	}
	if f.Tolerance > 0 {
		difference.Tolerance = strconv.FormatFloat(f.Tolerance, 'g', 2, 64)
	}
	return difference
}
