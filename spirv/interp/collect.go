package interp

import (
	"bytes"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// collect finishes the result.
func (r *run) collect(other layoutProbe) {
	result := r.result
	result.Coverage, result.Steps = Coverage{live: r.live, ran: r.ran}, r.spent
	result.Races, result.FirstRace = r.races, r.firstRace
	result.Buffers, result.Images = map[*Buffer]*Writes{}, map[*Image]*Writes{}
	for _, memory := range r.tracked {
		writes := r.writesTo(memory)
		if other != nil {
			openDifferences(writes, memory.data, other[memory])
		}
		switch {
		case len(writes.Scalars) == 0 && !writes.Stray:
		case memory.image != nil:
			result.Images[memory.image] = writes
		default:
			result.Buffers[memory.buffer] = writes
		}
	}
}

func (r *run) writesTo(memory *region) *Writes {
	undecided := r.result.Undecided > 0
	writes := &Writes{Stray: memory.stray || undecided}
	for number, page := range memory.pages {
		if page == nil {
			continue
		}
		for i := range page.granules {
			g := &page.granules[i]
			if g.size == 0 || g.part != 0 {
				continue
			}
			offset := int64(number*pageSize+i) << memory.shift
			value := memory.final(offset, g.size)
			// A lost invocation may have stored here again, or made one more atomic update.
			if undecided && r.lost[g.author>>6]>>(g.author&63)&1 != 0 || g.atomic != notAtomic && (undecided || memory.wildAtomic) {
				value.err = open
			}
			scalar := r.scalar(int(offset), value, g.scalarKind, memory.image != nil)
			scalar.Unplaced = g.unplaced
			writes.Scalars = append(writes.Scalars, scalar)
		}
	}
	return writes
}

// final returns a scalar of a tracked region once its writers have ended.
func (r *region) final(offset int64, size uint8) cell {
	value := cell{bits: readBits(r.data[offset:], size)}
	for part := range max(size>>r.shift, 1) {
		index := offset>>r.shift + int64(part)
		g := *r.granule(index)
		g.unplaced = false
		if value.err = max(value.err, r.errOf(&g, size, part)); r.marked(index, racy) {
			value.err = open
		}
	}
	return value
}

func (p *Program) scalar(offset int, value cell, kind scalarKind, texel bool) Scalar {
	// Integer bits with a bounded error are a float's, except in a normalized texel.
	if kind.encoding == Unsigned && !texel && value.err != 0 && value.err != open {
		kind.encoding = Float
	}
	scalar := Scalar{Offset: offset, Bits: value.bits, Tolerance: value.err, Size: kind.size, Encoding: kind.encoding}
	scalar.signedZero = kind.encoding >= Float && !texel && p.keepsSignedZero(scalar.format())
	return scalar
}

// openDifferences opens the scalars for which another allowed run gave other bytes.
func openDifferences(writes *Writes, data, other []byte) {
	other = slices.Clone(other)
	for i, scalar := range writes.Scalars {
		if !scalar.Accepts(scalar.Read(other)) {
			writes.Scalars[i].Tolerance = open
		}
		writeBits(other[scalar.Offset:], scalar.Size, scalar.Bits)
	}
	writes.Stray = writes.Stray || !bytes.Equal(data, other)
}

func (r *run) allocateOutputs() {
	owners := r.call.Invocations
	if r.invocations != 0 {
		owners = r.workgroups
	}
	r.result.Outputs = map[Slot]*Output{}
	for i := range r.outputs {
		v := &r.outputs[i]
		if owners*v.bytes() > maxOutputBytes {
			unsupported("a stage output of more than 64 MiB")
		}
		r.result.Outputs[v.Slot] = &Output{Data: make([]byte, owners*v.bytes()), Writes: Writes{Stray: true}}
	}
	switch r.entry.Model {
	case spirv.ExecutionModelFragment:
		r.result.Fates = make([]Fate, owners)
	case spirv.ExecutionModelTaskEXT, spirv.ExecutionModelMeshEXT:
		r.result.Meshes = make([]Mesh, owners)
	default:
	}
}

// unwritten is what an output in registers holds until it is stored to. The bits are any that fit the smallest type
// and are unlikely in another open value.
func unwritten() cell { return cell{0xa5, open} }

// recordShared is record for a scalar of workgroup memory.
func (r *run) recordShared(output *Output, offset int, l leaf, v *variable, w *workgroup) {
	if memory := r.regions[v.number][0]; memory.granule(l.offset>>memory.shift).size != 0 {
		r.record(output, offset, l, memory.final(l.offset, l.size), w.unsure)
	}
}

// record puts one scalar in an output.
func (r *run) record(output *Output, offset int, l leaf, value cell, unsure bool) {
	if unsure {
		value.err = open
	}
	value = l.crossing(value)
	writeBits(output.Data[offset:], l.size, value.bits)
	output.Scalars = append(output.Scalars, r.scalar(offset, value, scalarKind{l.size, l.encoding}, false))
}

// collectInvocations gathers the outputs of a vertex, fragment or tessellation evaluation subgroup.
func (s *subgroup) collectInvocations() {
	r := s.run
	if r.invocations != 0 {
		return
	}
	s.setMask(s.present)
	if r.result.Fates != nil {
		for _, lane := range s.active {
			r.result.Fates[s.first+int(lane)] = s.fate(lane)
		}
	}
	s.setMask(s.present &^ (s.helpers | s.discarded))
	for i := range r.outputs {
		v := &r.outputs[i]
		output := r.result.Outputs[v.Slot]
		for _, lane := range s.active {
			for n, l := range v.leaves {
				if value := *s.at(v.variable.first+reg(l.offset), lane); value != unwritten() {
					r.record(output, (s.first+int(lane))*v.bytes()+n*int(l.size), l, value, s.isAstray(lane))
				}
			}
		}
	}
}

func (s *subgroup) fate(lane uint8) Fate {
	switch helpers := s.run.call.Helpers; {
	case helpers != nil && helpers[s.first+int(lane)]:
		return Helper
	case s.isAstray(lane):
		return Unsure
	case s.discarded>>lane&1 != 0:
		return Discarded
	}
	return Kept
}

// collectWorkgroup gathers the outputs of a tessellation control, task or mesh workgroup.
func (r *run) collectWorkgroup(w *workgroup) {
	if r.invocations == 0 {
		return
	}
	for i := range r.outputs {
		v := &r.outputs[i]
		output := r.result.Outputs[v.Slot]
		for n, l := range v.leaves {
			r.recordShared(output, w.index*v.bytes()+n*int(l.size), l, v.variable, w)
		}
	}
	if r.result.Meshes == nil {
		return
	}
	mesh := &r.result.Meshes[w.index]
	mesh.Open = mesh.Open || w.unsure
	for _, v := range r.variables[inRegisters+1:] {
		if v.class == spirv.StorageClassTaskPayloadWorkgroupEXT && r.entry.Model == spirv.ExecutionModelTaskEXT {
			mesh.Payload = r.collectPayload(v, w)
		}
	}
}
