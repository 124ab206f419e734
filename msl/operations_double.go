package msl

import "github.com/spv2metal/spv2metal/spirv"

// doubleOperations replace rows of operations where the operands or the result are doubles.
var doubleOperations = [...]*operation{
	// Arithmetic.
	spirv.OpFNegate:           {text: "@f64_negate($0)", class: classPure, precedence: precPostfix},
	spirv.OpFAdd:              {text: "@f64_add($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpFSub:              {text: "@f64_sub($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpFMul:              {text: "@f64_mul($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpFDiv:              {text: "@f64_div($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpFRem:              {text: "@f64_rem($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpFMod:              {text: "@f64_mod($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpVectorTimesScalar: {text: "@f64_scale($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpMatrixTimesScalar: {text: "@f64_matrix_scale($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpVectorTimesMatrix: {text: "@f64_vector_times_matrix($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpMatrixTimesVector: {text: "@f64_matrix_times_vector($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpMatrixTimesMatrix: {text: "@f64_matrix_times_matrix($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpOuterProduct:      {text: "@f64_outer_product($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpDot:               {text: "@f64_dot($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpTranspose:         {text: "@f64_transpose($0)", class: classPure, precedence: precPostfix},

	// Conversions. Integers pass through the result type, which is as wide as any.
	spirv.OpConvertFToU: {text: "$N(@f64_to_integer($0))", class: classPure, precedence: precPostfix, result: unsigned},
	spirv.OpConvertFToS: {text: "$N(@f64_to_integer($0))", class: classPure, precedence: precPostfix, result: signed},
	spirv.OpConvertUToF: {text: "@f64_from_unsigned($T($0))", class: classPure, precedence: precPostfix, operands: unsigned},
	spirv.OpConvertSToF: {text: "@f64_from_signed($T($0))", class: classPure, precedence: precPostfix, operands: signed},

	// Comparisons.
	spirv.OpIsNan:                  {text: "@f64_isnan($0)", class: classPure, precedence: precPostfix},
	spirv.OpIsInf:                  {text: "@f64_isinf($0)", class: classPure, precedence: precPostfix},
	spirv.OpFOrdEqual:              {text: "@f64_equal($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpFOrdNotEqual:           {text: "@f64_less_or_greater($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpFOrdLessThan:           {text: "@f64_less($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpFOrdLessThanEqual:      {text: "@f64_less_equal($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpFOrdGreaterThan:        {text: "@f64_greater($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpFOrdGreaterThanEqual:   {text: "@f64_greater_equal($0, $1)", class: classPure, precedence: precPostfix},
	spirv.OpFUnordEqual:            {text: "!@f64_less_or_greater($0, $1)", class: classPure, precedence: precUnary},
	spirv.OpFUnordNotEqual:         {text: "!@f64_equal($0, $1)", class: classPure, precedence: precUnary},
	spirv.OpFUnordLessThan:         {text: "!@f64_greater_equal($0, $1)", class: classPure, precedence: precUnary},
	spirv.OpFUnordLessThanEqual:    {text: "!@f64_greater($0, $1)", class: classPure, precedence: precUnary},
	spirv.OpFUnordGreaterThan:      {text: "!@f64_less_equal($0, $1)", class: classPure, precedence: precUnary},
	spirv.OpFUnordGreaterThanEqual: {text: "!@f64_less($0, $1)", class: classPure, precedence: precUnary},

	// Subgroups.
	spirv.OpGroupNonUniformAllEqual: {text: "@f64_all_equal($x1)", class: classPinned, precedence: precPostfix, effects: effectCooperates},
	spirv.OpSubgroupAllEqualKHR:     {text: "@f64_all_equal($x0)", class: classPinned, precedence: precPostfix, effects: effectCooperates},
	spirv.OpGroupNonUniformFAdd:     {text: "f64_sum", class: classPinned, family: familySubgroup, effects: effectCooperates},
	spirv.OpGroupNonUniformFMul:     {text: "f64_product", class: classPinned, family: familySubgroup, effects: effectCooperates},
	spirv.OpGroupNonUniformFMin:     {text: "f64_least", class: classPinned, family: familySubgroup, effects: effectCooperates},
	spirv.OpGroupNonUniformFMax:     {text: "f64_greatest", class: classPinned, family: familySubgroup, effects: effectCooperates},
}

// doubleGLSLOperations does the same for glslOperations. The other functions take no doubles.
var doubleGLSLOperations = [...]*operation{
	spirv.GLSLRound:       {text: "@f64_round($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLRoundEven:   {text: "@f64_round($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLTrunc:       {text: "@f64_trunc($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLFloor:       {text: "@f64_floor($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLCeil:        {text: "@f64_ceil($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLFract:       {text: "@f64_fract($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLFAbs:        {text: "@f64_abs($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLFSign:       {text: "@f64_sign($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLSqrt:        {text: "@f64_sqrt($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLInverseSqrt: {text: "@f64_inversesqrt($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLFma:         {text: "@f64_fma($0, $1, $2)", class: classPure, precedence: precPostfix},
	spirv.GLSLFMin:        {text: "@f64_min($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLNMin:        {text: "@f64_min($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLFMax:        {text: "@f64_max($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLNMax:        {text: "@f64_max($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLFClamp:      {text: "@f64_clamp($0, $1, $2)", class: classPure, precedence: precPostfix},
	spirv.GLSLNClamp:      {text: "@f64_clamp($0, $1, $2)", class: classPure, precedence: precPostfix},
	spirv.GLSLFMix:        {text: "@f64_mix($0, $1, $2)", class: classPure, precedence: precPostfix},
	spirv.GLSLStep:        {text: "@f64_step($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLSmoothStep:  {text: "@f64_smoothstep($0, $1, $2)", class: classPure, precedence: precPostfix},

	// Parts of floats.
	spirv.GLSLModf:        {text: "@f64_modf($0", class: classEffect, family: familySplit, flags: isStatement},
	spirv.GLSLFrexp:       {text: "@f64_frexp($0", class: classEffect, family: familySplit, flags: isStatement},
	spirv.GLSLModfStruct:  {text: "@f64_modf_struct<$T>($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLFrexpStruct: {text: "@f64_frexp_struct<$T, $E>($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLLdexp:       {text: "@f64_ldexp($0, $T($1))", class: classPure, precedence: precPostfix, operands: signed},

	// Geometry.
	spirv.GLSLLength:        {text: "@f64_length($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLDistance:      {text: "@f64_distance($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLNormalize:     {text: "@f64_normalize($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLCross:         {text: "@f64_cross($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLFaceForward:   {text: "@f64_faceforward($0, $1, $2)", class: classPure, precedence: precPostfix},
	spirv.GLSLReflect:       {text: "@f64_reflect($0, $1)", class: classPure, precedence: precPostfix},
	spirv.GLSLRefract:       {text: "@f64_refract($0, $1, $2)", class: classPure, precedence: precPostfix},
	spirv.GLSLDeterminant:   {text: "@f64_determinant($0)", class: classPure, precedence: precPostfix},
	spirv.GLSLMatrixInverse: {text: "@f64_inverse($0)", class: classPure, precedence: precPostfix},
}

// refractByNarrowRatio is Refract of doubles, whose last operand alone may have another width.
var refractByNarrowRatio = operation{text: "@f64_refract($0, $1, @f64_from_float($f2))", class: classPure, precedence: precPostfix}

// doubleTrinaryOperations does the same for trinaryOperations.
var doubleTrinaryOperations = [...]*operation{
	1: {text: "@f64_min(@f64_min($0, $1), $2)", class: classPure, precedence: precPostfix},
	4: {text: "@f64_max(@f64_max($0, $1), $2)", class: classPure, precedence: precPostfix},
	7: {text: "@f64_median($0, $1, $2)", class: classPure, precedence: precPostfix},
}
