package msl

// zeroed returns n zero elements, in the old memory if that is large enough.
func zeroed[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	old = old[:n]
	clear(old)
	return old
}

// reserve makes room for n more elements. It doubles a table where append would add a quarter, and so leaves a huge
// module far less garbage.
func reserve[S ~[]E, E any](table *S, n int) {
	if cap(*table)-len(*table) < n {
		*table = append(make(S, 0, 2*len(*table)+n), *table...)
	}
}

// push appends an element and returns its index.
func push[E any](table *[]E, element E) uint32 {
	reserve(table, 1)
	*table = append(*table, element)
	return uint32(len(*table) - 1)
}
