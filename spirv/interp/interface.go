package interp

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// varying is a stage input or output, with the places of its scalars in its variable.
type varying struct {
	Varying
	variable *variable
	leaves   []leaf // by element, then component
}

// bytes returns the size of one invocation's, patch's or workgroup's share of the varying.
func (v *varying) bytes() int { return len(v.leaves) * int(v.leaves[0].size) }

func describe(varyings []varying) []Varying {
	list := make([]Varying, len(varyings))
	for i := range varyings {
		list[i] = varyings[i].Varying
	}
	return list
}

func (c *compiler) declareInterface() {
	for _, id := range c.entry.Interface {
		class := c.module.Type(id).Storage
		if class != spirv.StorageClassInput && class != spirv.StorageClassOutput || c.variableOf[id] != nil {
			continue
		}
		c.value(id)
		w := splitter{compiler: c, variable: c.variableOf[id], list: &c.outputs}
		builtIn, isBuiltIn := c.module.Decoration(id, spirv.DecorationBuiltIn)
		if class == spirv.StorageClassInput {
			w.list = &c.inputs
			if isBuiltIn {
				if w.variable.builtIn = c.derived(spirv.BuiltIn(builtIn)); w.variable.builtIn != nil {
					continue
				}
			}
		}
		s := w.variable.shape
		if c.isArrayed(w.variable) {
			w.elements, w.stride, s = s.count, s.stride, s.elem
		}
		if isBuiltIn {
			w.add(BuiltInSlot(spirv.BuiltIn(builtIn)), s, 0)
			continue
		}
		w.next.Location, _ = c.module.Decoration(id, spirv.DecorationLocation)
		w.next.Component, _ = c.module.Decoration(id, spirv.DecorationComponent)
		w.next.Index, _ = c.module.Decoration(id, spirv.DecorationIndex)
		w.split(s, 0)
	}
}

// isArrayed reports whether a variable's outer array runs over vertices or primitives.
func (c *compiler) isArrayed(v *variable) bool {
	t, input := v.shape.typ, v.class == spirv.StorageClassInput
	if t.Kind != spirv.KindArray || c.module.Decorated(v.id, spirv.DecorationPatch) {
		return false
	}
	if builtIn, _ := c.module.Decoration(v.id, spirv.DecorationBuiltIn); spirv.BuiltIn(builtIn) == spirv.BuiltInTessLevelOuter ||
		spirv.BuiltIn(builtIn) == spirv.BuiltInTessLevelInner {
		return false
	}
	if members := v.shape.elem.typ.Members; len(members) > 0 {
		if _, patch := c.module.MemberDecoration(&members[0], spirv.DecorationPatch); patch {
			return false
		}
	}
	switch c.entry.Model {
	case spirv.ExecutionModelTessellationControl:
		return true
	case spirv.ExecutionModelTessellationEvaluation:
		return input
	case spirv.ExecutionModelMeshEXT:
		return !input
	default:
		return c.module.Decorated(v.id, spirv.DecorationPerVertexKHR)
	}
}

// splitter assigns the parts of one variable to slots.
type splitter struct {
	*compiler
	variable         *variable
	list             *[]varying
	elements, stride int64
	next             Slot
}

func (w *splitter) split(s *shape, offset int64) {
	switch {
	case s.scalars == 0:
	case s.typ.Kind == spirv.KindStruct:
		for i, inner := range s.members {
			member := &s.typ.Members[i]
			if builtIn, ok := w.module.MemberDecoration(member, spirv.DecorationBuiltIn); ok {
				w.add(BuiltInSlot(spirv.BuiltIn(builtIn)), inner, offset+s.offsets[i])
				continue
			}
			if location, ok := w.module.MemberDecoration(member, spirv.DecorationLocation); ok {
				w.next.Location = location
			}
			w.next.Component, _ = w.module.MemberDecoration(member, spirv.DecorationComponent)
			w.split(inner, offset+s.offsets[i])
		}
	case s.typ.Kind == spirv.KindArray || s.typ.Kind == spirv.KindMatrix:
		for i := range s.count {
			w.split(s.elem, offset+i*s.stride)
		}
	default:
		w.add(w.next, s, offset)
		// A location holds 128 bits.
		w.next.Location += 1 + uint32(boolBits(s.typ.Width == 64 && s.scalars > 2))
	}
}

func (w *splitter) add(slot Slot, s *shape, offset int64) {
	const maxVaryings = 1 << 12
	if len(*w.list) == maxVaryings || s.scalars == 0 {
		unsupported(fmt.Sprintf("more than %d stage inputs or outputs, or an empty one", maxVaryings))
	}
	if w.list == &w.outputs && slices.ContainsFunc(w.outputs, func(v varying) bool { return v.Slot == slot }) {
		fail(fmt.Errorf("%w: two outputs are at %v", errMalformed, slot))
	}
	v := varying{variable: w.variable}
	for element := range max(w.elements, 1) {
		for _, l := range w.leavesOf(s) {
			l.offset += offset + element*w.stride
			v.leaves = append(v.leaves, l)
		}
	}
	v.Varying = Varying{Slot: slot, Variable: w.variable.id, Type: v.leaves[0].typ, Count: int(s.scalars), Elements: int(w.elements)}
	*w.list = append(*w.list, v)
}

func (p *Program) checkCall(call Call) error {
	multiple := max(p.invocations, 1)
	if p.entry.Model == spirv.ExecutionModelFragment {
		multiple = 4
	} else if call.Helpers != nil {
		return errors.New("only a fragment shader has helpers")
	}
	if call.Invocations < 0 || call.Invocations > maxSubgroups || call.Invocations%multiple != 0 {
		return fmt.Errorf("%d invocations are not a multiple of %d from 0 to %d", call.Invocations, multiple, maxSubgroups)
	}
	if call.Helpers != nil && len(call.Helpers) != call.Invocations {
		return fmt.Errorf("there are %d helper flags for %d invocations", len(call.Helpers), call.Invocations)
	}
	for i := range p.inputs {
		v := &p.inputs[i]
		if data, ok := call.Inputs[v.Slot]; ok && len(data) != call.Invocations*v.bytes() {
			return fmt.Errorf("input %v has %d bytes, and needs %d", v.Slot, len(data), call.Invocations*v.bytes())
		}
	}
	return nil
}

// input reads a scalar that the caller supplies.
func (l leaf) input(data []byte) cell {
	bits := readBits(data, l.size)
	if l.typ.Kind == spirv.KindBool {
		bits = boolBits(bits != 0)
	}
	return l.crossing(cell{bits: bits})
}

// crossing returns a scalar as it enters or leaves a stage.
func (l leaf) crossing(value cell) cell {
	if l.encoding < Float {
		return value
	}
	a := arith{floatFormat: *formatOf(8*l.size, l.encoding == BFloat)}
	return a.flushable(value)
}

// callIndex returns the position of a lane's invocation in its Call.
func (s *subgroup) callIndex(lane uint8) int {
	return s.workgroup.index*s.run.invocations + s.first + int(lane)
}

// initializeInvocations fills in the private variables and inputs.
func (s *subgroup) initializeInvocations() {
	r := s.run
	if r.call.Helpers != nil {
		for _, lane := range s.active {
			s.helpers |= boolBits(r.call.Helpers[s.callIndex(lane)]) << lane
		}
	}
	for _, v := range r.own {
		if v.builtIn == nil {
			s.initialize(v)
			continue
		}
		for _, lane := range s.active {
			value := v.builtIn(s, lane)
			for i := range min(v.shape.size, 4) {
				*s.at(v.first+reg(i), lane) = cell{bits: uint64(value[i])}
			}
		}
	}
	for i := range r.inputs {
		v := &r.inputs[i]
		data, ok := r.call.Inputs[v.Slot]
		if !ok {
			continue
		}
		for _, lane := range s.active {
			mine := data[s.callIndex(lane)*v.bytes():]
			for n, l := range v.leaves {
				*s.at(v.variable.first+reg(l.offset), lane) = l.input(mine[n*int(l.size):])
			}
		}
	}
}
