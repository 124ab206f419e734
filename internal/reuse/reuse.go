// Package reuse sizes the slices that one parse or translation hands on to the next. Its functions take the slice's
// address, so that they store a pointer only when the memory moves: that is slow while the collector runs.
package reuse

import "unsafe"

// Empty leaves no elements, and room for n.
func Empty[S ~[]E, E any](table *S, n int) {
	if *table = (*table)[:0]; cap(*table) < n {
		grow(table, n+n/8)
	}
}

// Zero leaves n zero elements.
func Zero[S ~[]E, E any](table *S, n int) {
	if cap(*table) < n {
		*table = nil
		grow(table, n+n/8)
	} else {
		clear((*table)[:n])
	}
	*table = (*table)[:n]
}

// Reserve makes room for n more elements. It doubles a table where append would add a quarter, and so leaves a huge
// module far less garbage.
func Reserve[S ~[]E, E any](table *S, n int) {
	if cap(*table)-len(*table) < n {
		grow(table, 2*len(*table)+n)
	}
}

// Push appends an element and returns its index.
func Push[E any](table *[]E, element E) uint32 {
	*Add(table) = element
	return uint32(len(*table) - 1)
}

// Add appends a zero element for the caller to fill in, which for a large struct is faster than copying one.
func Add[E any](table *[]E) *E {
	index := len(*table)
	if index == cap(*table) {
		grow(table, 2*index+1)
	}
	*table = (*table)[:index+1]
	element := &(*table)[index]
	*element = *new(E)
	return element
}

// leastBytes puts small tables side by side. Each other size would cost a new process its own pages.
const leastBytes = 1024

//go:noinline
func grow[S ~[]E, E any](table *S, capacity int) {
	var element E
	*table = append(make(S, 0, max(capacity, leastBytes/int(unsafe.Sizeof(element)))), *table...)
}
