package spirv

import "slices"

// annotate reads the instructions that refer to ids ahead of their definitions: entry points, members' names and decorations.
func (p *parser) annotate() {
	for _, at := range p.deferred {
		p.at = at
		inst := p.instruction()
		switch Op(inst[0]) {
		case OpMemberName:
			if p.sortOf(inst[1]) == sortType && uint(inst[2]) < uint(len(p.Type(inst[1]).Members)) {
				p.Type(inst[1]).Members[inst[2]].name = p.lastString(inst, 3)
			}
		case OpDecorate, OpDecorateId, OpDecorateString:
			p.decorate(inst[1], p.decodeDecoration(inst, 2))
		case OpMemberDecorate, OpMemberDecorateString, OpMemberDecorateIdEXT:
			p.decorateMember(inst[1], inst[2], p.decodeDecoration(inst, 3))
		case OpGroupDecorate, OpGroupMemberDecorate:
			p.expandGroup(inst)
		case OpEntryPoint:
			p.decodeEntryPoint(inst)
		case OpExecutionMode, OpExecutionModeId:
			p.decodeMode(inst)
		case OpTypeForwardPointer:
			p.expect(inst[1], sortType)
			storage := StorageClass(inst[2])
			p.require(storage == StorageClassPhysicalStorageBuffer && (p.Type(inst[1]).Storage == storage || p.Type(inst[1]).Kind == KindOther),
				"a forward pointer must be to PhysicalStorageBuffer")
		}
	}
	p.at = 0
	p.require(len(p.EntryPoints) > 0, "the module has no entry point")
}

func (p *parser) decodeDecoration(inst []uint32, kindAt uint32) annotation {
	p.checkEnumOperands(operandDecoration, inst[kindAt:])
	p.require(Decoration(inst[kindAt]) != DecorationComponent || inst[kindAt+1] < 4, "a component is from 0 to 3")
	a := annotation{kind: Decoration(inst[kindAt]), first: p.at + kindAt + 1}
	a.sizes.operands = uint16(uint32(len(inst)) - kindAt - 1)
	return a
}

func (p *parser) link(head *uint32, a annotation) {
	a.next, a.sizes.list = *head, p.annotations[*head].sizes.list+1
	if a.sizes.list > MaxDecorations {
		panic(p.errorf("the target's decorations are above the limit of %d", MaxDecorations))
	}
	*head = uint32(len(p.annotations))
	p.annotations = append(p.annotations, a)
}

func (p *parser) decorate(id ID, a annotation) {
	sort := p.sortOf(id)
	if sort == sortUndefined || id == 0 {
		panic(p.errorf("%%%d is undefined", id))
	}
	p.link(&p.ids[id].annotations, a)
	switch {
	case a.kind == DecorationArrayStride && sort == sortType:
		p.Type(id).Stride = p.words[a.first]
	case a.kind == DecorationBuiltIn && sort != sortGroup:
		p.checkBuiltInID(BuiltIn(p.words[a.first]), id)
	case a.kind == DecorationSpecId && sort != sortGroup:
		p.expect(id, sortValue)
		_, scalar := p.SpecDefault(id)
		p.require(scalar || p.Def(id).Op == OpSpecConstantDataKHR, "only a scalar specialization constant can have a SpecId")
	}
}

func (p *parser) decorateMember(id ID, index uint32, a annotation) {
	members := p.typeNamed(id).Members
	if uint(index) >= uint(len(members)) {
		panic(p.errorf("%%%d has no member %d", id, index))
	}
	member := &members[index]
	p.link(&member.annotations, a)
	switch a.kind {
	case DecorationOffset:
		member.Offset, member.HasOffset = p.words[a.first], true
	case DecorationMatrixStride:
		member.MatrixStride = p.words[a.first]
	case DecorationRowMajor:
		member.RowMajor = true
	case DecorationBuiltIn:
		p.checkBuiltIn(BuiltIn(p.words[a.first]), member.Type)
	}
}

func (p *parser) expandGroup(inst []uint32) {
	p.expect(inst[1], sortGroup)
	head, step := p.ids[inst[1]].annotations, 1
	if Op(inst[0]) == OpGroupMemberDecorate {
		step = 2
	}
	for target := range slices.Chunk(inst[2:], step) {
		p.require(len(target) == step, "the last target has no member")
		p.grouped += int(p.annotations[head].sizes.list)
		if p.grouped > MaxGroupDecorations {
			panic(p.errorf("decoration groups expand beyond the limit of %d decorations", MaxGroupDecorations))
		}
		for link := head; link != 0; link = p.annotations[link].next {
			if step == 1 {
				p.decorate(target[0], p.annotations[link])
			} else {
				p.decorateMember(target[0], target[1], p.annotations[link])
			}
		}
	}
}

func (p *parser) decodeEntryPoint(inst []uint32) {
	length := stringWords(inst[3:])
	p.require(length > 0, "a string does not end")
	entry := EntryPoint{
		Name:      p.text(p.at + 3),
		Model:     ExecutionModel(p.enum(operandExecutionModel, inst[1])),
		Function:  inst[2],
		Interface: slices.Clip(inst[3+length:]),
	}
	p.expect(entry.Function, sortFunction)
	p.require(p.Type(entry.Function).Kind == KindVoid && len(p.Function(entry.Function).Params) == 0,
		"an entry point must take no parameters and return void")
	for _, id := range entry.Interface {
		p.expect(id, sortValue)
		if op := p.Def(id).Op; !p.isGlobal(id) || op != OpVariable && op != OpUntypedVariableKHR {
			panic(p.errorf("%%%d in the interface is not a global variable", id))
		}
	}
	for i := range p.EntryPoints {
		if other := &p.EntryPoints[i]; other.Model == entry.Model && other.Name == entry.Name {
			panic(p.errorf("two %v entry points are named %q", entry.Model, entry.Name))
		}
	}
	if len(p.EntryPoints) == 0 {
		entry.Modes = p.done.modes[:0]
	}
	p.EntryPoints = append(p.EntryPoints, entry)
}

func (p *parser) isGlobal(id ID) bool { return int(p.Position(id)) < len(p.Globals) }

func (p *parser) decodeMode(inst []uint32) {
	p.checkEnumOperands(operandExecutionMode, inst[2:])
	mode, found := Mode{ExecutionMode(inst[2]), slices.Clip(inst[3:])}, false
	p.checkMode(mode)
	for i := range p.EntryPoints {
		if entry := &p.EntryPoints[i]; entry.Function == inst[1] {
			if len(entry.Modes) == MaxModes {
				panic(p.errorf("the entry point's modes are above the limit of %d", MaxModes))
			}
			entry.Modes, found = append(entry.Modes, mode), true
		}
	}
	if !found {
		panic(p.errorf("%%%d is not an entry point", inst[1]))
	}
}
