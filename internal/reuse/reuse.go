// Package reuse sizes the slices that one parse or translation hands on to the next. Its functions take the slice's
// address, so that they store a pointer only when the memory moves: that is slow while the collector runs.
package reuse

// Empty leaves no elements, and room for n.
func Empty[S ~[]E, E any](table *S, n int) {
	if cap(*table) < n {
		*table = make(S, 0, n+n/8)
	}
	*table = (*table)[:0]
}

// Zero leaves n zero elements.
func Zero[S ~[]E, E any](table *S, n int) {
	if cap(*table) < n {
		*table = make(S, n, n+n/8)
		return
	}
	*table = (*table)[:n]
	clear(*table)
}

// Reserve makes room for n more elements. It doubles a table where append would add a quarter, and so leaves a huge
// module far less garbage.
func Reserve[S ~[]E, E any](table *S, n int) {
	if cap(*table)-len(*table) < n {
		*table = append(make(S, 0, 2*len(*table)+n), *table...)
	}
}

// Push appends an element and returns its index.
func Push[E any](table *[]E, element E) uint32 {
	Reserve(table, 1)
	*table = append(*table, element)
	return uint32(len(*table) - 1)
}
