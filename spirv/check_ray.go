package spirv

func (p *parser) checkRayQuery(inst *Inst, args []uint32) {
	p.require(p.Type(p.pointee(args[0])).Kind == KindRayQuery, "the first operand must point to a ray query")
	switch inst.Op {
	case OpRayQueryInitializeKHR:
		p.require(p.Type(args[1]).Kind == KindAccelerationStructure, "the second operand must be an acceleration structure")
	case OpRayQueryGetIntersectionObjectToWorldKHR, OpRayQueryGetIntersectionWorldToObjectKHR:
		rows, columns := p.dimensions(inst.Type)
		p.require(rows == 3 && columns == 4, "the result must have four columns of three")
	case OpRayQueryGetIntersectionTriangleVertexPositionsKHR:
		p.wantArray(inst.Type, 3, point)
	}
}

func (p *parser) checkAccelerationAddress(inst *Inst, args []uint32) {
	p.require(p.Type(inst.Type).Kind == KindAccelerationStructure, "the result must be an acceleration structure")
	p.require(p.castBits(p.Type(args[0])) == 64, "the address must have 64 bits")
}
