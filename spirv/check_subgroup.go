package spirv

func (p *parser) checkScan(inst *Inst, args []uint32) {
	p.wantType(args[2], inst.Type)
	switch operation := GroupOperation(args[1]); {
	case operation == GroupOperationClusteredReduce:
		p.require(len(args) == 4, "the cluster size is missing")
		p.checkClusterSize(args[3])
	case operation > GroupOperationClusteredReduce:
		p.require(len(args) == 4, "the partition is missing")
		p.want(args[3], ballot)
	}
}

func (p *parser) checkClusterSize(id ID) {
	p.want(id, anInt)
	p.wantConstant(id)
	size, known := p.Literal(id)
	p.require(!known || size != 0 && size&(size-1) == 0, "the cluster size must be a power of two")
}

func (p *parser) checkRotate(_ *Inst, args []uint32) {
	if len(args) == 4 {
		p.checkClusterSize(args[3])
	}
}

func (p *parser) checkBitCount(_ *Inst, args []uint32) {
	p.require(GroupOperation(args[1]) < GroupOperationClusteredReduce, "the operation must be a reduction or a scan")
	p.want(args[2], ballot)
}

func (p *parser) checkQuadSwap(_ *Inst, args []uint32) {
	direction, _ := p.Literal(args[2])
	p.require(direction <= 2, "the direction must be 0, 1 or 2")
}

// cooperativeSize returns the constants that size the cooperative matrix that id has or declares.
func (p *parser) cooperativeSize(id ID) (rows, columns ID) {
	args := p.Args(p.Def(p.Type(id).ID))
	return args[2], args[3]
}

// checkElementwise adds to an arithmetic instruction or conversion what its rule cannot say about cooperative matrices.
func (p *parser) checkElementwise(inst *Inst, args []uint32) {
	if p.shapeOf(inst.Type)&formCooperative == 0 {
		return
	}
	rows, columns := p.cooperativeSize(inst.Type)
	for _, id := range args {
		r, c := p.cooperativeSize(id)
		p.require(p.mayBeEqual(r, rows) && p.mayBeEqual(c, columns), "the dimensions do not agree")
	}
}

func (p *parser) checkMulAdd(inst *Inst, args []uint32) {
	m, k := p.cooperativeSize(args[0])
	depth, n := p.cooperativeSize(args[1])
	p.require(p.mayBeEqual(k, depth), "the dimensions do not agree")
	for _, id := range [...]ID{args[2], inst.Type} {
		rows, columns := p.cooperativeSize(id)
		p.require(p.mayBeEqual(rows, m) && p.mayBeEqual(columns, n), "the dimensions do not agree")
	}
}

func (p *parser) checkMatrixMemory(inst *Inst, args []uint32) {
	p.want(p.innermost(p.pointee(args[0])).ID, isNumber|isLanes)
	switch storage := p.Type(args[0]).Storage; storage {
	case StorageClassWorkgroup, StorageClassStorageBuffer, StorageClassPhysicalStorageBuffer, StorageClassUniform:
	default:
		panic(p.errorf("a cooperative matrix cannot be loaded from or stored to the %v storage class", storage))
	}
	strideAt := int(opTable[inst.Op].ids) - 1
	layout, known := p.Literal(args[strideAt-1])
	p.require(len(args) > strideAt || known && layout > uint64(CooperativeMatrixLayoutColumnMajorKHR), "the stride is missing")
}

func (p *parser) checkMatrixLength(_ *Inst, args []uint32) {
	if t := p.typeNamed(args[0]); t.Kind != KindOther {
		p.want(t.ID, isCooperative)
	}
}
