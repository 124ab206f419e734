package msl

import (
	"encoding/binary"
	"slices"
	"strings"
	"unsafe"
)

// buffer is text in progress.
type buffer []byte

// add appends text. It stores the slice's pointer only if that changes, because storing a pointer is slow while the
// collector runs. The compiler already does the same for an append of single bytes.
func (b *buffer) add(text string) {
	if longer := append(*b, text...); len(longer) <= cap(*b) {
		*b = (*b)[:len(longer)]
	} else {
		*b = longer
	}
}

// addPiece appends a part of another buffer. Most fit a move of fixed size, whose excess lands in spare capacity.
func (b *buffer) addPiece(from *buffer, piece name) {
	const width = 16
	start, length, at := int(piece.start), int(piece.end-piece.start), len(*b)
	if length > width || start+width > cap(*from) || at+width > cap(*b) {
		b.add(asString((*from)[piece.start:piece.end]))
		return
	}
	source, target := (*from)[start:start+width], (*b)[at:at+width]
	binary.LittleEndian.PutUint64(target, binary.LittleEndian.Uint64(source))
	binary.LittleEndian.PutUint64(target[8:], binary.LittleEndian.Uint64(source[8:]))
	*b = (*b)[:at+length]
}

// spilled is the finished part of a large text. It is kept in chunks, as one buffer that grew to hold it all would leave
// as much again in garbage.
type spilled struct {
	chunks [][]byte
	size   int
}

const chunkSize = 64 << 10

// spill empties a buffer that holds a chunk's worth. Nothing may still refer to a position in it.
func (s *spilled) spill(b *buffer) {
	if len(*b) >= chunkSize {
		s.chunks, s.size = append(s.chunks, slices.Clone(*b)), s.size+len(*b)
		*b = (*b)[:0]
	}
}

// asString does not copy, so the string is valid only until the text is overwritten.
func asString(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// stringPool makes many strings from one allocation. It only ever appends, so they outlast the translation. Each
// keeps its whole block alive, so blocks start small and only grow while translations follow in quick succession.
type stringPool struct{ block strings.Builder }

const maxStringBlock = 64 << 10

func (p *stringPool) join(parts ...[]byte) string {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if room := p.block.Cap(); p.block.Len()+size > room {
		p.block.Reset()
		p.block.Grow(max(min(2*room, maxStringBlock), size))
	}
	start := p.block.Len()
	for _, part := range parts {
		p.block.Write(part)
	}
	return p.block.String()[start:]
}
