package msl

import "strings"

// hasReservedPrefix reports whether an identifier is in a family of macros, or of our own names.
func hasReservedPrefix(word string) bool {
	if isLower(word[0]) && word[0] != 's' && word[0] != 'c' {
		return false
	}
	family, _, found := strings.Cut(word, "_")
	if !found {
		return false
	}
	switch family {
	case "spv", "SPIRV", "M", "FLT", "HALF", "DBL", "BFLT", "BFLOAT", "FP", "HUGE", "CHAR", "SCHAR", "UCHAR", "SHRT", "USHRT",
		"INT", "UINT", "LONG", "ULONG", "LLONG", "ULLONG", "SIZE", "METAL", "MTL", "ATOMIC", "TARGET", "SIMD", "AIR",
		"CL", "CLK", "cl", "cles":
		return true
	}
	return false
}

// isReservedWord reports whether MSL, or the clang that checks it, already gives the word a meaning outside the
// namespace metal.
func isReservedWord(word string) bool {
	switch word {
	// C++
	case "alignas", "alignof", "and", "and_eq", "asm", "auto", "bitand", "bitor", "break", "case", "catch", "char8_t",
		"char16_t", "char32_t", "class", "co_await", "co_return", "co_yield", "compl", "concept", "const", "const_cast",
		"consteval", "constexpr", "constinit", "continue", "decltype", "default", "defined", "delete", "do",
		"dynamic_cast", "else", "enum", "explicit", "export", "extern", "false", "for", "friend", "goto", "if", "inline",
		"main", "mutable", "namespace", "new", "noexcept", "not", "not_eq", "nullptr", "operator", "or", "or_eq",
		"private", "protected", "public", "register", "reinterpret_cast", "requires", "restrict", "return", "signed",
		"sizeof", "static", "static_assert", "static_cast", "struct", "switch", "template", "this", "thread_local",
		"throw", "true", "try", "typedef", "typeid", "typename", "typeof", "union", "unsigned", "using", "virtual",
		"void", "volatile", "wchar_t", "while", "xor", "xor_eq", "std":
		return true
	// MSL
	case "metal", "simd", "kernel", "vertex", "fragment", "compute", "device", "constant", "thread", "threadgroup",
		"threadgroup_imageblock", "ray_data", "object_data", "coherent", "as_type", "function_constant",
		"is_function_constant_defined", "nullptr_t", "size_t", "ptrdiff_t", "intptr_t", "uintptr_t", "int8_t", "int16_t", "int32_t",
		"int64_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t", "assert", "offsetof", "NULL", "NAN", "INFINITY",
		"MAXFLOAT", "MAXHALF", "MAXBFLOAT", "NDEBUG", "DEBUG", "complex", "imaginary", "VARIABLE_TRACEPOINT",
		"STATIC_DATA_TRACEPOINT", "STATIC_DATA_TRACEPOINT_V":
		return true
	// Predefined by the compilers of some systems, or kept by clang for OpenCL
	case "linux", "unix", "i386", "addrspace_cast", "sampler_t", "event_t", "queue_t", "clk_event_t", "reserve_id_t":
		return true
	// The structs of a stage
	case "in", "out":
		return true
	}
	if isDigit(word[len(word)-1]) {
		word = componentType(word)
	}
	return isScalarType(word)
}

// componentType turns words such as packed_half3 and float4x4 into half and float.
func componentType(word string) string {
	for _, prefix := range [...]string{"simd_", "vector_", "packed_"} {
		word = strings.TrimPrefix(word, prefix)
	}
	for len(word) > 0 && (isDigit(word[len(word)-1]) || word[len(word)-1] == 'x') {
		word = word[:len(word)-1]
	}
	return word
}

// isScalarType also matches those that Apple's headers only reserve.
func isScalarType(word string) bool {
	switch word {
	case "bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "llong", "ullong", "half", "float",
		"bfloat", "double", "quad":
		return true
	}
	return false
}
