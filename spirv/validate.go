package spirv

type node struct{}

func (p *parser) use(id ID) { p.expect(id, sortValue) }

// validate checks the operands of every instruction, and marks those that are values.
func (p *parser) validate() {
	for i := range p.Insts {
		inst := &p.Insts[i]
		p.at = p.Offset(inst)
		info, args := &opTable[inst.Op], p.Args(inst)
		var others uint32
		switch {
		case info.class == classType:
			continue
		case inst.Op == OpConstant || inst.Op == OpSpecConstant:
			continue
		case inst.Op == OpSwitch:
			p.use(args[0])
			others = 0xfe
		case inst.Op == OpSpecConstantOp:
			p.require(args[0] < uint32(len(opTable)), "unknown opcode")
			others = 1 | p.readAll(signatures[opTable[args[0]].signature], args, 1, anyInScope)
		default:
			others = p.readAll(signatures[info.signature], args, 0, anyInScope)
		}
		inst.where |= 0xff &^ others
	}
	for i := range p.Functions {
		p.reach(&p.Functions[i], p.Functions[i].Blocks[0].Label)
	}
}

func (p *parser) reach(f *Function, label ID) {
	p.expect(label, sortLabel)
	p.require(int(p.Index(label)) < len(f.Blocks), "the label is in another function")
	block := &f.Blocks[p.Index(label)]
	if block.Reachable {
		return
	}
	block.Reachable = true
	last := p.Terminator(block)
	switch args := p.Args(last); last.Op {
	case OpBranch:
		p.reach(f, args[0])
	case OpBranchConditional:
		p.reach(f, args[1])
		p.reach(f, args[2])
	case OpSwitch:
		for i := 1; i < len(args); i += 2 + int(p.Type(args[0]).Width/64) {
			p.reach(f, args[i])
		}
	}
}
