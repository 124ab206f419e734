package msl

import "github.com/spv2metal/spv2metal/spirv"

// glslOperations has a row for each instruction of GLSL.std.450.
var glslOperations = [...]*operation{
	// Rounding and signs.
	spirv.GLSLRound:     {text: "metal::round($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLRoundEven: {text: "metal::rint($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLTrunc:     {text: "metal::trunc($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLFloor:     {text: "metal::floor($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLCeil:      {text: "metal::ceil($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLFract:     {text: "metal::fract($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLFAbs:      {text: "metal::abs($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLSAbs:      {text: "metal::abs($0)", class: classPure, precedence: precPostfix, operands: signed, result: signed},
	spirv.GLSLFSign:     {text: "metal::sign($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLSSign:     {text: "metal::clamp($0, $N(-1), $N(1))", class: classPure, precedence: precPostfix, operands: signed, result: signed},

	// Angles and exponentials. Fast tanh gives NaN for large values, and fast atan2 is undefined on the axes.
	spirv.GLSLRadians:     {text: "($0 * $S(0.017453292f))", class: classPure, precedence: precPostfix},
	spirv.GLSLDegrees:     {text: "($0 * $S(57.29578f))", class: classPure, precedence: precPostfix},
	spirv.GLSLSin:         {text: "metal::$Psin($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLCos:         {text: "metal::$Pcos($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLTan:         {text: "metal::$Ptan($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLAsin:        {text: "metal::$Pasin($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLAcos:        {text: "metal::$Pacos($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLAtan:        {text: "metal::$Patan($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLSinh:        {text: "metal::$Psinh($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLCosh:        {text: "metal::$Pcosh($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLAsinh:       {text: "metal::$Pasinh($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLAcosh:       {text: "metal::$Pacosh($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLAtanh:       {text: "metal::$Patanh($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLExp:         {text: "metal::$Pexp($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLLog:         {text: "metal::$Plog($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLExp2:        {text: "metal::$Pexp2($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLLog2:        {text: "metal::$Plog2($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLSqrt:        {text: "metal::$Psqrt($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLTanh:        {text: "metal::precise::tanh($0)", half: "$T(metal::precise::tanh($f0))", class: classPure, precedence: precPostfix},
	spirv.GLSLAtan2:       {text: "metal::precise::atan2($0, $1)", half: "$T(metal::precise::atan2($f0, $f1))", class: classPure, precedence: precPostfix},
	spirv.GLSLPow:         {text: "metal::$Ppowr($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLInverseSqrt: {text: "metal::$Prsqrt($0)", class: classPure, precedence: precPostfix},

	// Parts of floats.
	spirv.GLSLModf:        {text: "metal::modf($0", class: classEffect, family: familySplit, flags: isStatement},
	spirv.GLSLFrexp:       {text: "metal::frexp($0", class: classEffect, family: familySplit, flags: isStatement},
	spirv.GLSLModfStruct:  {text: "@modf<$T>($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLFrexpStruct: {text: "@frexp<$T, $E>($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLLdexp:       {text: "metal::ldexp($0, $e1)", class: classPure, precedence: precPostfix},

	// Ranges. Metal's mix is undefined outside [0, 1], and only its precise functions skip a NaN.
	spirv.GLSLFMin:       {text: "metal::min($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLUMin:       {text: "metal::min($0, $1)", class: classPure, precedence: precPostfix, operands: unsigned, result: unsigned},
	spirv.GLSLSMin:       {text: "metal::min($0, $1)", class: classPure, precedence: precPostfix, operands: signed, result: signed},
	spirv.GLSLFMax:       {text: "metal::max($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLUMax:       {text: "metal::max($0, $1)", class: classPure, precedence: precPostfix, operands: unsigned, result: unsigned},
	spirv.GLSLSMax:       {text: "metal::max($0, $1)", class: classPure, precedence: precPostfix, operands: signed, result: signed},
	spirv.GLSLFClamp:     {text: "metal::clamp($0, $1, $2)", class: classPure, precedence: precPostfix},
	spirv.GLSLUClamp:     {text: "metal::clamp($0, $1, $2)", class: classPure, precedence: precPostfix, operands: unsigned, result: unsigned},
	spirv.GLSLSClamp:     {text: "metal::clamp($0, $1, $2)", class: classPure, precedence: precPostfix, operands: signed, result: signed},
	spirv.GLSLNMin:       {text: "metal::$Qfmin($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLNMax:       {text: "metal::$Qfmax($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLNClamp:     {text: "metal::$Qfmin(metal::$Qfmax($0, $1), $2)", class: classPure, precedence: precPostfix},
	spirv.GLSLFMix:       {text: "@mix($0, $1, $2)", class: classPure, precedence: precPostfix},
	spirv.GLSLStep:       {text: "metal::step($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLSmoothStep: {text: "metal::smoothstep($0, $1, $2)", class: classPure, precedence: precPostfix},
	spirv.GLSLFma:        {text: "metal::fma($0, $1, $2)", class: classPure, precedence: precPostfix, since: since{Version11, Version11}},

	// Packing.
	spirv.GLSLPackSnorm4x8:     {text: "metal::pack_float_to_snorm4x8($0)", class: classPure, precedence: precPostfix, result: unsigned},
	spirv.GLSLPackUnorm4x8:     {text: "metal::pack_float_to_unorm4x8($0)", class: classPure, precedence: precPostfix, result: unsigned},
	spirv.GLSLPackSnorm2x16:    {text: "metal::pack_float_to_snorm2x16($0)", class: classPure, precedence: precPostfix, result: unsigned},
	spirv.GLSLPackUnorm2x16:    {text: "metal::pack_float_to_unorm2x16($0)", class: classPure, precedence: precPostfix, result: unsigned},
	spirv.GLSLPackHalf2x16:     {text: "as_type<$T>(half2($0))", class: classPure, precedence: precPostfix},
	spirv.GLSLUnpackHalf2x16:   {text: "float2(as_type<half2>($0))", class: classPure, precedence: precPostfix},
	spirv.GLSLPackDouble2x32:   {text: "as_type<$T>($0)", class: classPure, precedence: precPostfix, flags: movesBits},
	spirv.GLSLUnpackDouble2x32: {text: "as_type<$T>($0)", class: classPure, precedence: precPostfix, flags: movesBits},
	spirv.GLSLUnpackSnorm4x8:   {text: "metal::unpack_snorm4x8_to_float($0)", class: classPure, precedence: precPostfix, operands: unsigned},
	spirv.GLSLUnpackUnorm4x8:   {text: "metal::unpack_unorm4x8_to_float($0)", class: classPure, precedence: precPostfix, operands: unsigned},
	spirv.GLSLUnpackSnorm2x16:  {text: "@unpack_snorm2x16($0)", class: classPure, precedence: precPostfix, operands: unsigned},
	spirv.GLSLUnpackUnorm2x16:  {text: "@unpack_unorm2x16($0)", class: classPure, precedence: precPostfix, operands: unsigned},

	// Geometry, which Metal has only for vectors. Its reflect also normalizes the normal.
	spirv.GLSLLength:        {text: "metal::$Plength($0)", scalar: "metal::abs($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLDistance:      {text: "metal::$Pdistance($0, $1)", scalar: "metal::abs($0 - $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLNormalize:     {text: "metal::$Pnormalize($0)", scalar: "metal::sign($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLCross:         {text: "metal::cross($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLFaceForward:   {text: "metal::faceforward($0, $1, $2)", scalar: "@face_forward($0, $1, $2)", class: classPure, precedence: precPostfix},
	spirv.GLSLReflect:       {text: "@reflect($0, $1)", scalar: "@reflect_scalar($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLRefract:       {text: "metal::refract($0, $1, $S($2))", scalar: "@refract($0, $1, $S($2))", class: classPure, precedence: precPostfix},
	spirv.GLSLDeterminant:   {text: "metal::determinant($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLMatrixInverse: {text: "@inverse($0)", class: classPure, precedence: precPostfix},

	// Bit searches.
	spirv.GLSLFindILsb: {text: "$T(@find_lsb($0))", class: classPure, precedence: precPostfix, operands: signed},
	spirv.GLSLFindSMsb: {text: "$T(@find_signed_msb($0))", class: classPure, precedence: precPostfix, operands: signed},
	spirv.GLSLFindUMsb: {text: "$T(@find_msb($0))", class: classPure, precedence: precPostfix, operands: signed},

	// Interpolation. The text is the member function of metal::interpolant.
	spirv.GLSLInterpolateAtCentroid: {text: "interpolate_at_centroid", class: classPinned, family: familyInterpolate},
	spirv.GLSLInterpolateAtSample:   {text: "interpolate_at_sample", class: classPinned, family: familyInterpolate},
	spirv.GLSLInterpolateAtOffset:   {text: "interpolate_at_offset", class: classPinned, family: familyInterpolate},
}

// orderedZeroOperations replace rows of glslOperations where -0 must count as less than +0, which Metal does not promise.
var orderedZeroOperations = [...]*operation{
	spirv.GLSLFMin: &orderedMin, spirv.GLSLNMin: &orderedMin,
	spirv.GLSLFMax: &orderedMax, spirv.GLSLNMax: &orderedMax,
	spirv.GLSLFClamp: &orderedClamp, spirv.GLSLNClamp: &orderedClamp,
}

var (
	orderedMin   = operation{text: "@ordered_min($0, $1)", class: classPure, precedence: precPostfix}
	orderedMax   = operation{text: "@ordered_max($0, $1)", class: classPure, precedence: precPostfix}
	orderedClamp = operation{text: "@ordered_min(@ordered_max($0, $1), $2)", class: classPure, precedence: precPostfix}
)

// trinaryOperations is SPV_AMD_shader_trinary_minmax: minimum, maximum and median, each of floats, unsigned and signed.
var trinaryOperations = [...]*operation{
	1: {text: "metal::min3($0, $1, $2)", class: classPure, precedence: precPostfix, since: since{Version21, Version21}},
	2: {text: "metal::min3($0, $1, $2)", class: classPure, precedence: precPostfix, operands: unsigned, result: unsigned, since: since{Version21, Version21}},
	3: {text: "metal::min3($0, $1, $2)", class: classPure, precedence: precPostfix, operands: signed, result: signed, since: since{Version21, Version21}},
	4: {text: "metal::max3($0, $1, $2)", class: classPure, precedence: precPostfix, since: since{Version21, Version21}},
	5: {text: "metal::max3($0, $1, $2)", class: classPure, precedence: precPostfix, operands: unsigned, result: unsigned, since: since{Version21, Version21}},
	6: {text: "metal::max3($0, $1, $2)", class: classPure, precedence: precPostfix, operands: signed, result: signed, since: since{Version21, Version21}},
	7: {text: "metal::median3($0, $1, $2)", class: classPure, precedence: precPostfix, since: since{Version21, Version21}},
	8: {text: "metal::median3($0, $1, $2)", class: classPure, precedence: precPostfix, operands: unsigned, result: unsigned, since: since{Version21, Version21}},
	9: {text: "metal::median3($0, $1, $2)", class: classPure, precedence: precPostfix, operands: signed, result: signed, since: since{Version21, Version21}},
}
