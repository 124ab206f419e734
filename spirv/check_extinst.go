package spirv

// extRule is a rule for an extended instruction, whose operands are all values.
type extRule struct {
	count    int
	result   want
	operands wants
}

const (
	float32x2 = isFloat | isVector2 | is32
	float32x4 = isFloat | isVector4 | is32
	intLike   = isInt | sameSize
)

var (
	float1      = extRule{1, floats, wants{sameType}}
	float2      = extRule{2, floats, wants{sameType, sameType}}
	float3      = extRule{3, floats, wants{sameType, sameType, sameType}}
	int1        = extRule{1, ints, wants{intLike}}
	int2        = extRule{2, ints, wants{intLike, intLike}}
	int3        = extRule{3, ints, wants{intLike, intLike, intLike}}
	findBit     = extRule{1, ints, wants{isInt | sameCount}}
	pack2       = extRule{1, anInt32, wants{float32x2}}
	pack4       = extRule{1, anInt32, wants{float32x4}}
	unpack2     = extRule{1, float32x2, wants{anInt32}}
	unpack4     = extRule{1, float32x4, wants{anInt32}}
	splitOut    = extRule{2, floats, wants{sameType, isPointer}}
	splitStruct = extRule{1, 0, wants{floats}}
)

var glslRules = [...]*extRule{
	GLSLRound: &float1, GLSLRoundEven: &float1, GLSLTrunc: &float1, GLSLFAbs: &float1, GLSLFSign: &float1,
	GLSLFloor: &float1, GLSLCeil: &float1, GLSLFract: &float1, GLSLRadians: &float1, GLSLDegrees: &float1,
	GLSLSin: &float1, GLSLCos: &float1, GLSLTan: &float1, GLSLAsin: &float1, GLSLAcos: &float1, GLSLAtan: &float1,
	GLSLSinh: &float1, GLSLCosh: &float1, GLSLTanh: &float1, GLSLAsinh: &float1, GLSLAcosh: &float1, GLSLAtanh: &float1,
	GLSLExp: &float1, GLSLLog: &float1, GLSLExp2: &float1, GLSLLog2: &float1, GLSLSqrt: &float1,
	GLSLInverseSqrt: &float1, GLSLNormalize: &float1,

	GLSLAtan2: &float2, GLSLPow: &float2, GLSLFMin: &float2, GLSLFMax: &float2, GLSLNMin: &float2, GLSLNMax: &float2,
	GLSLStep: &float2, GLSLReflect: &float2,

	GLSLFClamp: &float3, GLSLNClamp: &float3, GLSLFMix: &float3, GLSLSmoothStep: &float3, GLSLFma: &float3, GLSLFaceForward: &float3,

	GLSLSAbs: &int1, GLSLSSign: &int1, GLSLUMin: &int2, GLSLSMin: &int2, GLSLUMax: &int2, GLSLSMax: &int2,
	GLSLUClamp: &int3, GLSLSClamp: &int3, GLSLFindILsb: &findBit, GLSLFindSMsb: &findBit, GLSLFindUMsb: &findBit,

	GLSLPackSnorm4x8: &pack4, GLSLPackUnorm4x8: &pack4, GLSLUnpackSnorm4x8: &unpack4, GLSLUnpackUnorm4x8: &unpack4,
	GLSLPackSnorm2x16: &pack2, GLSLPackUnorm2x16: &pack2, GLSLPackHalf2x16: &pack2,
	GLSLUnpackSnorm2x16: &unpack2, GLSLUnpackUnorm2x16: &unpack2, GLSLUnpackHalf2x16: &unpack2,

	GLSLModf: &splitOut, GLSLFrexp: &splitOut, GLSLModfStruct: &splitStruct, GLSLFrexpStruct: &splitStruct,

	GLSLPackDouble2x32:        {1, aFloat | is64, wants{isInt | isVector2 | is32}},
	GLSLUnpackDouble2x32:      {1, isInt | isVector2 | is32, wants{aFloat | is64}},
	GLSLDeterminant:           {1, aFloat, wants{isMatrix | sameComponent}},
	GLSLMatrixInverse:         {1, isMatrix, wants{sameType}},
	GLSLLdexp:                 {2, floats, wants{sameType, isInt | sameCount}},
	GLSLLength:                {1, aFloat, wants{isLanes | sameComponent}},
	GLSLDistance:              {2, aFloat, wants{isLanes | sameComponent, firstType}},
	GLSLCross:                 {2, isFloat | isVector3, wants{sameType, sameType}},
	GLSLRefract:               {3, floats, wants{sameType, sameType, aFloat}},
	GLSLInterpolateAtCentroid: {1, floats, wants{isPointer}},
	GLSLInterpolateAtSample:   {2, floats, wants{isPointer, anInt}},
	GLSLInterpolateAtOffset:   {2, floats, wants{isPointer, isFloat | isVector2}},
}

// trinaryRules has the float, unsigned and signed forms of min, max and mid, from 1.
var trinaryRules = [...]*extRule{1: &float3, &int3, &int3, &float3, &int3, &int3, &float3, &int3, &int3}

func (p *parser) checkExtInst(inst *Inst, args []uint32) {
	set, number, operands := p.ExtSet(args[0]), args[1], args[2:]
	var table []*extRule
	switch set {
	case ExtGLSL:
		table = glslRules[:]
	case ExtAMDTrinaryMinMax:
		table = trinaryRules[:]
	case ExtDebugPrintf:
		p.checkPrintf(inst, number, operands)
		return
	}
	if table == nil || p.hasExotic && p.shapeOf(inst.Type)&traitExotic != 0 {
		inst.where |= allValues &^ 0b11 &^ p.readAll(signatures[opTable[OpExtInst].signature][2:], args, 2, anyInScope)
		return
	}
	if uint(number) >= uint(len(table)) || table[number] == nil {
		panic(p.errorf("%s has no instruction %d", p.Text(args[0]), number))
	}
	rule := table[number]
	if len(operands) != rule.count {
		panic(p.errorf("instruction %d of %s takes %d operands, not %d", number, p.Text(args[0]), rule.count, len(operands)))
	}
	p.want(inst.Type, rule.result)
	p.checkOperands(&rule.operands, p.shapeOf(inst.Type), operands)
	inst.where |= allValues &^ 0b11
	if set == ExtGLSL {
		p.checkGLSL(GLSLOp(number), inst.Type, operands)
	}
}

func (p *parser) checkGLSL(op GLSLOp, result ID, args []uint32) {
	switch op {
	case GLSLDeterminant, GLSLMatrixInverse:
		rows, columns := p.dimensions(args[0])
		p.require(rows == columns, "the matrix must be square")
	case GLSLModf, GLSLFrexp:
		p.checkSecondPart(op == GLSLFrexp, p.pointee(args[1]), args[0])
		p.wantWritable(args[1])
	case GLSLModfStruct, GLSLFrexpStruct:
		members := p.pair(result)
		p.wantType(members[0].Type, args[0])
		p.checkSecondPart(op == GLSLFrexpStruct, members[1].Type, args[0])
	case GLSLInterpolateAtCentroid, GLSLInterpolateAtSample, GLSLInterpolateAtOffset:
		p.require(p.Type(args[0]).Storage == StorageClassInput, "only an input can be interpolated")
		p.wantType(result, p.pointee(args[0]))
		p.limitStages(inFragment)
	}
}

// checkSecondPart checks the type of the exponent or whole part that is split off x.
func (p *parser) checkSecondPart(isExponent bool, part, x ID) {
	if isExponent {
		p.want(part, isInt|withCount(p.Type(x).Count))
	} else {
		p.wantType(part, x)
	}
}

func (p *parser) checkPrintf(inst *Inst, number uint32, args []uint32) {
	p.require(number == 1 && len(args) > 0, "NonSemantic.DebugPrintf has one instruction, which takes a format")
	p.require(p.Type(inst.Type).Kind == KindVoid, "the result must be void")
	p.expect(args[0], sortString)
	for _, id := range args[1:] {
		p.use(id)
		p.want(id, isValue)
	}
	inst.where |= allValues &^ 0b111
}
