package spirv

// rule says what an instruction's types must be. An opcode without one is only checked against the grammar.
type rule struct {
	result want
	// check does whatever the constraints cannot say.
	check     func(p *parser, inst *Inst, args []uint32)
	reading   reading
	constants uint8 // a bit for each operand that must be a constant
	stages    stageLimit
	operands  wants // for the ids that lead the operands; the last stands for all later ones
}

type wants [8]want

// reading says who checks that an instruction's ids are in scope, and marks its values.
type reading uint8

const (
	byGrammar    reading = iota // every id is a value
	thenLiterals                // the same, and what follows the leading ids is plain numbers
	byCheck                     // the rule's check does
)

const (
	firstType = asFirst | sameType
	ballot    = isInt | isVector4 | is32
	point     = isFloat | isVector3 | is32
	scope     = anInt32
	semantics = anInt32
)

// Rules that several instructions share.
var (
	unconstrained = rule{}
	fragmentOnly  = rule{stages: inFragment}

	intArithmetic   = rule{result: isInt | isElements, operands: wants{isInt | sameSize, isInt | sameSize}, check: (*parser).checkElementwise}
	floatArithmetic = rule{result: isFloat | isElements, operands: wants{sameType, sameType}, check: (*parser).checkElementwise}
	intLanes        = rule{result: ints, operands: wants{isInt | sameSize, isInt | sameSize, isInt | sameSize}}
	floatLanes      = rule{result: floats, operands: wants{sameType, sameType, sameType}}
	boolLanes       = rule{result: bools, operands: wants{sameType, sameType}}
	shift           = rule{result: ints, operands: wants{isInt | sameSize, isInt | sameCount}}
	bitField        = rule{result: ints, operands: wants{isInt | sameSize, anInt, anInt}}
	extended        = rule{operands: wants{ints, firstType}, check: (*parser).checkExtended}
	derivative      = rule{result: floats, operands: wants{sameType}, stages: withDerivatives}
	identity        = rule{result: isValue, operands: wants{sameType, sameType}}

	intComparison   = rule{result: bools, operands: wants{isInt | sameCount, isInt | asFirst | sameSize}}
	floatComparison = rule{result: bools, operands: wants{isFloat | sameCount, firstType}}
	anyOrAll        = rule{result: aBool, operands: wants{isBool | isVector}}
	pointerEquality = rule{result: aBool, operands: wants{isPointer, isPointer}, check: (*parser).checkPointerPair}

	floatToInt = rule{result: isInt | isElements, operands: wants{isFloat | sameCount}, check: (*parser).checkElementwise}
	intToFloat = rule{result: isFloat | isElements, operands: wants{isInt | sameCount}, check: (*parser).checkElementwise}
	intToInt   = rule{result: isInt | isElements, operands: wants{isInt | sameCount}, check: (*parser).checkElementwise}

	integerDot = rule{result: anInt, operands: wants{ints, isInt | asFirst | sameSize, sameType}, check: (*parser).checkIntegerDot}
	mixedDot   = rule{result: aFloat, operands: wants{isFloat | isVector2 | is16, firstType, sameType}}

	boolConstant      = rule{result: aBool}
	numberConstant    = rule{result: isNumber | isScalar, reading: byCheck, check: (*parser).checkNumber}
	compositeConstant = rule{result: isValue, check: (*parser).checkConstantComposite}
	replicateConstant = rule{result: isValue, constants: 1, check: (*parser).checkReplicate}

	accessChain = rule{result: isPointer, operands: wants{isPointer, anInt, anInt, anInt, anInt, anInt, anInt, anInt}, check: (*parser).checkAccessChain}

	intAtomic   = rule{result: anInt, operands: wants{isPointer, scope, semantics, sameType}, constants: 0b110, check: (*parser).checkAtomic}
	floatAtomic = rule{result: floats, operands: wants{isPointer, scope, semantics, sameType}, constants: 0b110, check: (*parser).checkAtomic}
	anyAtomic   = rule{result: isNumber | isLanes, operands: wants{isPointer, scope, semantics, sameType}, constants: 0b110, check: (*parser).checkAtomic}
	exchange    = rule{result: anInt, operands: wants{isPointer, scope, semantics, semantics, sameType, sameType}, constants: 0b1110, check: (*parser).checkAtomic}

	implicitLod = rule{check: (*parser).checkImageAccess, stages: withDerivatives}
	imageAccess = rule{check: (*parser).checkImageAccess}
	imageSize   = rule{result: ints, operands: wants{0, anInt}, check: (*parser).checkImageSize}
	imageCount  = rule{result: anInt, check: (*parser).checkImageCount}

	vote        = rule{result: aBool, operands: wants{scope, aBool}, constants: 1}
	bareVote    = rule{result: aBool, operands: wants{aBool}}
	shuffle     = rule{result: lanes, operands: wants{scope, sameType, anInt}, constants: 1}
	bareShuffle = rule{result: lanes, operands: wants{sameType, anInt}}
	ballotIndex = rule{result: anInt, operands: wants{scope, ballot}, constants: 1}
	intScan     = rule{result: ints, operands: wants{scope}, constants: 1, check: (*parser).checkScan}
	floatScan   = rule{result: floats, operands: wants{scope}, constants: 1, check: (*parser).checkScan}
	boolScan    = rule{result: bools, operands: wants{scope}, constants: 1, check: (*parser).checkScan}

	rayAction = rule{operands: wants{isPointer, aFloat32}, check: (*parser).checkRayQuery}
	rayBool   = rule{result: aBool, operands: wants{isPointer, anInt32}, constants: 0b10, check: (*parser).checkRayQuery}
	rayInt    = rule{result: anInt32, operands: wants{isPointer, anInt32}, constants: 0b10, check: (*parser).checkRayQuery}
	rayFloat  = rule{result: aFloat32, operands: wants{isPointer, anInt32}, constants: 0b10, check: (*parser).checkRayQuery}
	rayPoint  = rule{result: point, operands: wants{isPointer, anInt32}, constants: 0b10, check: (*parser).checkRayQuery}
	rayMatrix = rule{result: isMatrix | is32, operands: wants{isPointer, anInt32}, constants: 0b10, check: (*parser).checkRayQuery}

	merge = rule{reading: byCheck, check: (*parser).checkMerge}
)

var rules = [len(opTable)]*rule{
	OpUndef:     {result: isValue},
	OpPoisonKHR: {result: isValue},
	OpExtInst:   {reading: byCheck, check: (*parser).checkExtInst},

	OpConstantTrue: &boolConstant, OpSpecConstantTrue: &boolConstant,
	OpConstantFalse: &boolConstant, OpSpecConstantFalse: &boolConstant,
	OpConstant: &numberConstant, OpSpecConstant: &numberConstant,
	OpConstantComposite: &compositeConstant, OpSpecConstantComposite: &compositeConstant,
	OpConstantCompositeReplicateEXT: &replicateConstant, OpSpecConstantCompositeReplicateEXT: &replicateConstant,
	OpConstantNull: {result: isValue, check: (*parser).checkNull},

	OpVariable:    {result: isPointer, reading: byCheck, check: (*parser).checkVariable},
	OpLoad:        {result: isValue, operands: wants{isPointer}, check: (*parser).checkLoad},
	OpStore:       {operands: wants{isPointer, isValue}, check: (*parser).checkStore},
	OpCopyMemory:  {operands: wants{isPointer, isPointer}, check: (*parser).checkCopyMemory},
	OpAccessChain: &accessChain, OpInBoundsAccessChain: &accessChain,
	OpPtrAccessChain: &accessChain, OpInBoundsPtrAccessChain: &accessChain,
	OpArrayLength: {result: anInt, operands: wants{isPointer}, reading: thenLiterals, check: (*parser).checkArrayLength},
	OpPtrEqual:    &pointerEquality, OpPtrNotEqual: &pointerEquality,
	OpPtrDiff: {result: anInt, operands: wants{isPointer, isPointer}, check: (*parser).checkPointerPair},

	OpFunctionCall:      {reading: byCheck, check: (*parser).checkCall},
	OpPhi:               {result: isValue, reading: byCheck, check: (*parser).checkPhi},
	OpSelectionMerge:    &merge,
	OpLoopMerge:         &merge,
	OpBranch:            {reading: byCheck, check: (*parser).checkBranch},
	OpBranchConditional: {reading: byCheck, check: (*parser).checkBranch},
	OpSwitch:            {reading: byCheck, check: (*parser).checkBranch},
	OpReturn:            {check: (*parser).checkReturn},
	OpReturnValue:       {operands: wants{isValue}, check: (*parser).checkReturn},
	OpUnreachable:       &unconstrained,

	OpKill: &fragmentOnly, OpTerminateInvocation: &fragmentOnly, OpDemoteToHelperInvocation: &fragmentOnly,
	OpBeginInvocationInterlockEXT: &fragmentOnly, OpEndInvocationInterlockEXT: &fragmentOnly,
	OpIsHelperInvocationEXT: {result: aBool, stages: inFragment},
	OpSetMeshOutputsEXT:     {operands: wants{anInt32, anInt32}, stages: inMesh},
	OpEmitMeshTasksEXT:      {operands: wants{anInt32, anInt32, anInt32, isPointer}, stages: inTask},

	OpVectorExtractDynamic:           {result: lanes | isScalar, operands: wants{isVector | sameComponent, anInt}},
	OpVectorInsertDynamic:            {result: isVector, operands: wants{sameType, isScalar | sameComponent, anInt}},
	OpVectorShuffle:                  {result: isVector, operands: wants{isVector | sameComponent, isVector | sameComponent}, reading: thenLiterals, check: (*parser).checkShuffle},
	OpCompositeConstruct:             {result: isValue, check: (*parser).checkConstruct},
	OpCompositeConstructReplicateEXT: {result: isValue, check: (*parser).checkReplicate},
	OpCompositeExtract:               {reading: thenLiterals, check: (*parser).checkExtract},
	OpCompositeInsert:                {operands: wants{0, sameType}, reading: thenLiterals, check: (*parser).checkInsert},
	OpCopyLogical:                    {result: isValue, check: (*parser).checkCopyLogical},
	OpSelect:                         {result: isValue, operands: wants{bools, sameType, sameType}, check: (*parser).checkSelect},
	OpCopyObject:                     &identity, OpExpectKHR: &identity, OpFreezeKHR: &identity, OpArithmeticFenceEXT: &identity,
	OpAssumeTrueKHR: {operands: wants{aBool}},

	OpConvertFToU: &floatToInt, OpConvertFToS: &floatToInt, OpConvertSToF: &intToFloat, OpConvertUToF: &intToFloat,
	OpUConvert: &intToInt, OpSConvert: &intToInt,
	OpFConvert:      {result: isFloat | isElements, operands: wants{isFloat | sameCount}, check: (*parser).checkElementwise},
	OpQuantizeToF16: {result: floats | is32, operands: wants{sameType}},
	OpConvertPtrToU: {result: anInt, operands: wants{isPointer}, check: (*parser).checkAddressCast},
	OpConvertUToPtr: {result: isPointer, operands: wants{anInt}, check: (*parser).checkAddressCast},
	OpBitcast:       {check: (*parser).checkBitcast},

	OpSNegate: &intArithmetic, OpIAdd: &intArithmetic, OpISub: &intArithmetic, OpIMul: &intArithmetic,
	OpUDiv: &intArithmetic, OpSDiv: &intArithmetic, OpUMod: &intLanes, OpSRem: &intLanes, OpSMod: &intLanes,
	OpFNegate: &floatArithmetic, OpFAdd: &floatArithmetic, OpFSub: &floatArithmetic, OpFMul: &floatArithmetic,
	OpFDiv: &floatArithmetic, OpFRem: &floatLanes, OpFMod: &floatLanes, OpFmaKHR: &floatLanes,
	OpIAddCarry: &extended, OpISubBorrow: &extended, OpUMulExtended: &extended, OpSMulExtended: &extended,

	OpVectorTimesScalar: {result: isFloat | isVector, operands: wants{sameType, isScalar | sameComponent}},
	OpMatrixTimesScalar: {result: isMatrix & isCooperative, operands: wants{sameType, isScalar | sameComponent}},
	OpVectorTimesMatrix: {result: isVector, operands: wants{isVector | sameComponent, isMatrix | sameComponent}, check: (*parser).checkProduct},
	OpMatrixTimesVector: {result: isVector, operands: wants{isMatrix | sameComponent, isVector | sameComponent}, check: (*parser).checkProduct},
	OpMatrixTimesMatrix: {result: isMatrix, operands: wants{isMatrix | sameComponent, isMatrix | sameComponent}, check: (*parser).checkProduct},
	OpOuterProduct:      {result: isMatrix, operands: wants{isVector | sameComponent, isVector | sameComponent}, check: (*parser).checkProduct},
	OpTranspose:         {result: isMatrix, operands: wants{isMatrix | sameComponent}, check: (*parser).checkTranspose},
	OpDot:               {result: aFloat, operands: wants{isVector | sameComponent, firstType}},

	OpSDot: &integerDot, OpUDot: &integerDot, OpSUDot: &integerDot,
	OpSDotAccSat: &integerDot, OpUDotAccSat: &integerDot, OpSUDotAccSat: &integerDot,
	OpFDot2MixAcc32VALVE: &mixedDot, OpFDot2MixAcc16VALVE: &mixedDot,

	OpUCountLeadingZerosINTEL: &intLanes, OpUCountTrailingZerosINTEL: &intLanes, OpAbsISubINTEL: &intLanes, OpAbsUSubINTEL: &intLanes,
	OpIAddSatINTEL: &intLanes, OpUAddSatINTEL: &intLanes, OpISubSatINTEL: &intLanes, OpUSubSatINTEL: &intLanes,
	OpIAverageINTEL: &intLanes, OpUAverageINTEL: &intLanes, OpIAverageRoundedINTEL: &intLanes, OpUAverageRoundedINTEL: &intLanes,
	OpIMul32x16INTEL: &intLanes, OpUMul32x16INTEL: &intLanes,

	OpShiftRightLogical: &shift, OpShiftRightArithmetic: &shift, OpShiftLeftLogical: &shift,
	OpBitwiseOr: &intLanes, OpBitwiseXor: &intLanes, OpBitwiseAnd: &intLanes, OpNot: &intLanes, OpBitReverse: &intLanes,
	OpBitFieldSExtract: &bitField, OpBitFieldUExtract: &bitField,
	OpBitFieldInsert: {result: ints, operands: wants{isInt | sameSize, isInt | sameSize, anInt, anInt}},
	OpBitCount:       {result: ints, operands: wants{isInt | sameCount}},

	OpAny: &anyOrAll, OpAll: &anyOrAll,
	OpLogicalEqual: &boolLanes, OpLogicalNotEqual: &boolLanes, OpLogicalOr: &boolLanes, OpLogicalAnd: &boolLanes, OpLogicalNot: &boolLanes,
	OpIEqual: &intComparison, OpINotEqual: &intComparison,
	OpUGreaterThan: &intComparison, OpUGreaterThanEqual: &intComparison, OpULessThan: &intComparison, OpULessThanEqual: &intComparison,
	OpSGreaterThan: &intComparison, OpSGreaterThanEqual: &intComparison, OpSLessThan: &intComparison, OpSLessThanEqual: &intComparison,
	OpIsNan: &floatComparison, OpIsInf: &floatComparison, OpIsFinite: &floatComparison, OpIsNormal: &floatComparison,
	OpSignBitSet: &floatComparison, OpLessOrGreater: &floatComparison, OpOrdered: &floatComparison, OpUnordered: &floatComparison,
	OpFOrdEqual: &floatComparison, OpFUnordEqual: &floatComparison,
	OpFOrdNotEqual: &floatComparison, OpFUnordNotEqual: &floatComparison,
	OpFOrdLessThan: &floatComparison, OpFUnordLessThan: &floatComparison,
	OpFOrdGreaterThan: &floatComparison, OpFUnordGreaterThan: &floatComparison,
	OpFOrdLessThanEqual: &floatComparison, OpFUnordLessThanEqual: &floatComparison,
	OpFOrdGreaterThanEqual: &floatComparison, OpFUnordGreaterThanEqual: &floatComparison,

	OpDPdx: &derivative, OpDPdxFine: &derivative, OpDPdxCoarse: &derivative,
	OpDPdy: &derivative, OpDPdyFine: &derivative, OpDPdyCoarse: &derivative,
	OpFwidth: &derivative, OpFwidthFine: &derivative, OpFwidthCoarse: &derivative,

	OpControlBarrier: {operands: wants{scope, scope, semantics}, constants: 0b111},
	OpMemoryBarrier:  {operands: wants{scope, semantics}, constants: 0b11},
	OpReadClockKHR:   {result: ints, operands: wants{scope}, constants: 1},

	OpAtomicStore: {operands: wants{isPointer, scope, semantics, isNumber | isScalar}, constants: 0b110, check: (*parser).checkAtomic},
	OpAtomicLoad:  &anyAtomic, OpAtomicExchange: &anyAtomic,
	OpAtomicCompareExchange: &exchange, OpAtomicCompareExchangeWeak: &exchange,
	OpAtomicIIncrement: &intAtomic, OpAtomicIDecrement: &intAtomic, OpAtomicIAdd: &intAtomic, OpAtomicISub: &intAtomic,
	OpAtomicSMin: &intAtomic, OpAtomicUMin: &intAtomic, OpAtomicSMax: &intAtomic, OpAtomicUMax: &intAtomic,
	OpAtomicAnd: &intAtomic, OpAtomicOr: &intAtomic, OpAtomicXor: &intAtomic,
	OpAtomicFAddEXT: &floatAtomic, OpAtomicFMinEXT: &floatAtomic, OpAtomicFMaxEXT: &floatAtomic,

	OpSampledImage:           {check: (*parser).checkSampledImage},
	OpImage:                  {check: (*parser).checkImage},
	OpImageTexelPointer:      {result: isPointer, operands: wants{isPointer, ints, anInt}, check: (*parser).checkTexelPointer},
	OpImageSampleImplicitLod: &implicitLod, OpImageSampleDrefImplicitLod: &implicitLod,
	OpImageSampleProjImplicitLod: &implicitLod, OpImageSampleProjDrefImplicitLod: &implicitLod,
	OpImageSparseSampleImplicitLod: &implicitLod, OpImageSparseSampleDrefImplicitLod: &implicitLod,
	OpImageSparseSampleProjImplicitLod: &implicitLod, OpImageSparseSampleProjDrefImplicitLod: &implicitLod,
	OpImageSampleExplicitLod: &imageAccess, OpImageSampleDrefExplicitLod: &imageAccess,
	OpImageSampleProjExplicitLod: &imageAccess, OpImageSampleProjDrefExplicitLod: &imageAccess,
	OpImageSparseSampleExplicitLod: &imageAccess, OpImageSparseSampleDrefExplicitLod: &imageAccess,
	OpImageSparseSampleProjExplicitLod: &imageAccess, OpImageSparseSampleProjDrefExplicitLod: &imageAccess,
	OpImageGather: &imageAccess, OpImageDrefGather: &imageAccess, OpImageSparseGather: &imageAccess, OpImageSparseDrefGather: &imageAccess,
	OpImageFetch: &imageAccess, OpImageRead: &imageAccess, OpImageSparseFetch: &imageAccess, OpImageSparseRead: &imageAccess,
	OpImageWrite:     &imageAccess,
	OpImageQuerySize: &imageSize, OpImageQuerySizeLod: &imageSize, OpImageQueryLevels: &imageCount, OpImageQuerySamples: &imageCount,
	OpImageQueryLod:             {result: isFloat | isVector2, operands: wants{0, floats}, check: (*parser).checkQueryLod, stages: withDerivatives},
	OpImageSparseTexelsResident: {result: aBool, operands: wants{anInt}},

	OpGroupNonUniformElect: &vote, OpGroupNonUniformAll: &vote, OpGroupNonUniformAny: &vote, OpGroupAll: &vote, OpGroupAny: &vote,
	OpSubgroupAllKHR: &bareVote, OpSubgroupAnyKHR: &bareVote, OpGroupNonUniformQuadAllKHR: &bareVote, OpGroupNonUniformQuadAnyKHR: &bareVote,
	OpGroupNonUniformBroadcast: &shuffle, OpGroupNonUniformBroadcastFirst: &shuffle, OpGroupNonUniformQuadBroadcast: &shuffle,
	OpGroupNonUniformShuffle: &shuffle, OpGroupNonUniformShuffleXor: &shuffle, OpGroupNonUniformShuffleUp: &shuffle, OpGroupNonUniformShuffleDown: &shuffle,
	OpSubgroupFirstInvocationKHR: &bareShuffle, OpSubgroupReadInvocationKHR: &bareShuffle,
	OpGroupNonUniformBallotFindLSB: &ballotIndex, OpGroupNonUniformBallotFindMSB: &ballotIndex,

	OpGroupNonUniformAllEqual:         {result: aBool, operands: wants{scope, lanes}, constants: 1},
	OpSubgroupAllEqualKHR:             {result: aBool, operands: wants{lanes}},
	OpGroupNonUniformBallot:           {result: ballot, operands: wants{scope, aBool}, constants: 1},
	OpSubgroupBallotKHR:               {result: ballot, operands: wants{aBool}},
	OpGroupNonUniformInverseBallot:    {result: aBool, operands: wants{scope, ballot}, constants: 1},
	OpGroupNonUniformBallotBitExtract: {result: aBool, operands: wants{scope, ballot, anInt}, constants: 1},
	OpGroupNonUniformBallotBitCount:   {result: anInt, operands: wants{scope}, constants: 1, check: (*parser).checkBitCount},
	OpGroupNonUniformQuadSwap:         {result: lanes, operands: wants{scope, sameType, anInt}, constants: 0b101, check: (*parser).checkQuadSwap},
	OpGroupNonUniformRotateKHR:        {result: lanes, operands: wants{scope, sameType, anInt, anInt}, constants: 0b1001, check: (*parser).checkRotate},

	OpGroupNonUniformIAdd: &intScan, OpGroupNonUniformIMul: &intScan,
	OpGroupNonUniformSMin: &intScan, OpGroupNonUniformUMin: &intScan, OpGroupNonUniformSMax: &intScan, OpGroupNonUniformUMax: &intScan,
	OpGroupNonUniformBitwiseAnd: &intScan, OpGroupNonUniformBitwiseOr: &intScan, OpGroupNonUniformBitwiseXor: &intScan,
	OpGroupNonUniformFAdd: &floatScan, OpGroupNonUniformFMul: &floatScan, OpGroupNonUniformFMin: &floatScan, OpGroupNonUniformFMax: &floatScan,
	OpGroupNonUniformLogicalAnd: &boolScan, OpGroupNonUniformLogicalOr: &boolScan, OpGroupNonUniformLogicalXor: &boolScan,

	OpCooperativeMatrixLoadKHR:   {result: isCooperative, operands: wants{isPointer, anInt32, anInt}, constants: 0b10, check: (*parser).checkMatrixMemory},
	OpCooperativeMatrixStoreKHR:  {operands: wants{isPointer, isCooperative, anInt32, anInt}, constants: 0b100, check: (*parser).checkMatrixMemory},
	OpCooperativeMatrixMulAddKHR: {result: isCooperative, operands: wants{isCooperative, isCooperative, isCooperative}, check: (*parser).checkMulAdd},
	OpCooperativeMatrixLengthKHR: {result: anInt32, reading: byCheck, check: (*parser).checkMatrixLength},

	OpConvertUToAccelerationStructureKHR: {operands: wants{ints}, check: (*parser).checkAccelerationAddress},
	OpRayQueryInitializeKHR:              {operands: wants{isPointer, 0, anInt32, anInt32, point, aFloat32, point, aFloat32}, check: (*parser).checkRayQuery},

	OpRayQueryTerminateKHR: &rayAction, OpRayQueryGenerateIntersectionKHR: &rayAction, OpRayQueryConfirmIntersectionKHR: &rayAction,
	OpRayQueryProceedKHR: &rayBool, OpRayQueryGetIntersectionFrontFaceKHR: &rayBool, OpRayQueryGetIntersectionCandidateAABBOpaqueKHR: &rayBool,
	OpRayQueryGetRayFlagsKHR: &rayInt, OpRayQueryGetIntersectionTypeKHR: &rayInt,
	OpRayQueryGetIntersectionInstanceCustomIndexKHR: &rayInt, OpRayQueryGetIntersectionInstanceIdKHR: &rayInt,
	OpRayQueryGetIntersectionGeometryIndexKHR: &rayInt, OpRayQueryGetIntersectionPrimitiveIndexKHR: &rayInt,
	OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR: &rayInt,
	OpRayQueryGetRayTMinKHR: &rayFloat, OpRayQueryGetIntersectionTKHR: &rayFloat,
	OpRayQueryGetWorldRayDirectionKHR: &rayPoint, OpRayQueryGetWorldRayOriginKHR: &rayPoint,
	OpRayQueryGetIntersectionObjectRayDirectionKHR: &rayPoint, OpRayQueryGetIntersectionObjectRayOriginKHR: &rayPoint,
	OpRayQueryGetIntersectionObjectToWorldKHR: &rayMatrix, OpRayQueryGetIntersectionWorldToObjectKHR: &rayMatrix,

	OpRayQueryGetIntersectionBarycentricsKHR:            {result: isFloat | isVector2 | is32, operands: wants{isPointer, anInt32}, constants: 0b10, check: (*parser).checkRayQuery},
	OpRayQueryGetIntersectionTriangleVertexPositionsKHR: {operands: wants{isPointer, anInt32}, constants: 0b10, check: (*parser).checkRayQuery},
}
