package msl

import (
	"bytes"
	"hash/maphash"
	"strconv"
	"strings"

	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// name is a piece of namer.text: an identifier, or a short expression that is printed many times.
type name struct{ start, end uint32 }

func (n name) empty() bool { return n.end == 0 }

// namer owns every identifier. Names that begin with an underscore or with spv_ are ours; a source name is never
// given either form.
type namer struct {
	text        buffer
	claims      []claim
	buckets     []uint32 // an open hash table of indices into claims, plus one
	owners      [scopes]uint32
	memberNames []name
	seed        maphash.Seed
}

// scope is the kind of place where an identifier must be unique.
type scope uint8

const (
	scopeType   scope = iota // types and constants, which a member could hide
	scopeShared              // functions, and globals, which any function may take as parameters
	scopeLocal
	scopeMember
	scopeStage // members of the structs of one entry point's inputs and outputs
	scopes
)

// claim records who last took one spelling, in each scope.
type claim struct {
	name    name
	hash    uint32
	suffix  uint32 // the last number tried after it
	crowded bool   // so many numbers were taken that counting never starts over
	owners  [scopes]uint32
}

const (
	maxTries     = 16 // before a spelling is crowded
	firstBuckets = 128
	// maxNameLength keeps a name that is printed at every use from multiplying the size of the output.
	maxNameLength = 128
)

func (n *namer) reset() {
	reuse.Empty(&n.text, 1)
	n.claims = n.claims[:0]
	n.memberNames = n.memberNames[:0]
	reuse.Zero(&n.buckets, firstBuckets)
	n.owners = [scopes]uint32{1, 1, 1, 1, 1}
	if n.seed == (maphash.Seed{}) {
		n.seed = maphash.MakeSeed()
	}
}

// enter starts a new function, struct or stage, in which the last one's names are free again.
func (n *namer) enter(s scope) { n.owners[s]++ }

func (n *namer) spelling(of name) []byte { return n.text[of.start:of.end] }

// str returns the spelling as a string that is valid until the translation ends.
func (n *namer) str(of name) string { return asString(n.spelling(of)) }

func (n *namer) since(start int) name { return name{uint32(start), uint32(len(n.text))} }

// keep stores text that is not a source name, and so needs no claim.
//
//go:noinline
func (n *namer) keep(parts ...string) name {
	start := len(n.text)
	for _, part := range parts {
		n.text.add(part)
	}
	return n.since(start)
}

// numbered makes one of our own names, such as _12.
func (n *namer) numbered(prefix string, number uint32) name {
	reuse.Reserve(&n.text, maxNameLength)
	start := len(n.text)
	n.text = strconv.AppendUint(append(n.text, prefix...), uint64(number), 10)
	return n.since(start)
}

// claim returns a free identifier that resembles wanted+suffix, or the empty name if nothing of wanted is usable.
func (n *namer) claim(s scope, wanted, suffix string) name {
	start := len(n.text)
	n.text.addIdentifier(wanted)
	if len(n.text) == start {
		return name{}
	}
	if suffix != "" {
		n.text = append(n.text, '_')
		n.text.addIdentifier(suffix)
	}
	if isDigit(n.text[start]) || hasReservedPrefix(asString(n.text[start:])) {
		n.text = append(n.text, "v_"...)
		copy(n.text[start+2:], n.text[start:])
		copy(n.text[start:], "v_")
	}
	return n.claimSpelling(s, n.since(start))
}

// claimAgain is claim for a name that another scope has already.
func (n *namer) claimAgain(s scope, wanted name, suffix string) name {
	if suffix != "" || n.text[wanted.start] == '_' {
		return n.claim(s, n.str(wanted), suffix)
	}
	return n.claimSpelling(s, wanted)
}

// claimEntry also allows names such as _main, which no other source name can take.
func (n *namer) claimEntry(wanted string) name {
	start := len(n.text)
	if rest, ok := strings.CutPrefix(wanted, "_"); ok && rest != "" && isLower(rest[0]) {
		n.text = append(n.text, '_')
		n.text.addIdentifier(rest)
		return n.claimSpelling(scopeShared, n.since(start))
	}
	if claimed := n.claim(scopeShared, wanted, ""); !claimed.empty() {
		return claimed
	}
	return n.claim(scopeShared, "main0", "")
}

// claimSpelling takes an identifier, with a number after it if it is not free.
func (n *namer) claimSpelling(s scope, wanted name) name {
	base := n.lookup(wanted)
	for index, tries := base, 0; ; tries++ {
		if c := &n.claims[index]; n.isFree(c, s) {
			c.owners[s] = n.owners[s]
			if index == base && !c.crowded {
				c.suffix = 0
			}
			return c.name
		}
		if n.claims[base].suffix++; tries == maxTries {
			n.claims[base].crowded = true
		}
		next := len(n.text)
		n.text = append(append(n.text, n.spelling(wanted)...), '_')
		n.text = strconv.AppendUint(n.text, uint64(n.claims[base].suffix), 10)
		index = n.lookup(n.since(next))
	}
}

func (n *namer) isFree(c *claim, s scope) bool {
	if c.owners[scopeType] != 0 || c.owners[s] == n.owners[s] {
		return false
	}
	switch s {
	case scopeType:
		return c.owners[scopeShared] == 0 && c.owners[scopeLocal] != n.owners[scopeLocal] &&
			c.owners[scopeMember] == 0 && c.owners[scopeStage] == 0
	case scopeShared:
		return c.owners[scopeLocal] != n.owners[scopeLocal]
	case scopeLocal:
		return c.owners[scopeShared] == 0
	}
	return true
}

// lookup returns the index of the spelling's claim. A reserved word starts out taken.
func (n *namer) lookup(wanted name) uint32 {
	text := n.spelling(wanted)
	hash := uint32(maphash.Bytes(n.seed, text))
	mask := uint32(len(n.buckets) - 1)
	bucket := hash & mask
	for ; n.buckets[bucket] != 0; bucket = (bucket + 1) & mask {
		index := n.buckets[bucket] - 1
		if c := &n.claims[index]; c.hash == hash && bytes.Equal(n.spelling(c.name), text) {
			return index
		}
	}
	fresh := reuse.Add(&n.claims)
	fresh.name, fresh.hash, n.buckets[bucket] = wanted, hash, uint32(len(n.claims))
	if isReservedWord(asString(text)) {
		fresh.owners[scopeType] = 1
	}
	if 2*len(n.claims) > len(n.buckets) {
		n.grow()
	}
	return uint32(len(n.claims) - 1)
}

func (n *namer) grow() {
	reuse.Zero(&n.buckets, 4*len(n.buckets))
	mask := uint32(len(n.buckets) - 1)
	for index := range n.claims {
		bucket := n.claims[index].hash & mask
		for n.buckets[bucket] != 0 {
			bucket = (bucket + 1) & mask
		}
		n.buckets[bucket] = uint32(index + 1)
	}
}

func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// addIdentifier keeps the ASCII letters and digits of a source name, with one underscore for each gap between
// them. It stops at the signature that glslang puts after a function's name.
func (b *buffer) addIdentifier(wanted string) {
	wanted = wanted[:min(len(wanted), maxNameLength)]
	reuse.Reserve(b, len(wanted))
	room, length := (*b)[len(*b):len(*b)+len(wanted)], 0
	for _, c := range []byte(wanted) {
		if isAlphanumeric[c] {
			room[length] = c
			length++
		} else if c == '(' {
			break
		} else if length > 0 && room[length-1] != '_' {
			room[length] = '_'
			length++
		}
	}
	if length > 0 && room[length-1] == '_' {
		length--
	}
	*b = (*b)[:len(*b)+length]
}

var isAlphanumeric = [256]bool{
	'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true,
	'A': true, 'B': true, 'C': true, 'D': true, 'E': true, 'F': true, 'G': true, 'H': true, 'I': true, 'J': true, 'K': true, 'L': true, 'M': true,
	'N': true, 'O': true, 'P': true, 'Q': true, 'R': true, 'S': true, 'T': true, 'U': true, 'V': true, 'W': true, 'X': true, 'Y': true, 'Z': true,
	'a': true, 'b': true, 'c': true, 'd': true, 'e': true, 'f': true, 'g': true, 'h': true, 'i': true, 'j': true, 'k': true, 'l': true, 'm': true,
	'n': true, 'o': true, 'p': true, 'q': true, 'r': true, 's': true, 't': true, 'u': true, 'v': true, 'w': true, 'x': true, 'y': true, 'z': true,
}

// claimID names an id after its OpName, or by its number if it has none.
func (t *translator) claimID(s scope, id spirv.ID) name {
	if claimed := t.claim(s, t.m.Name(id), ""); !claimed.empty() {
		return claimed
	}
	return t.numbered("_", id)
}

// memberName is the same in a struct's value type and in each of its memory types.
func (t *translator) memberName(typ *spirv.Type, index uint32) name {
	info := &t.types[typ.Index]
	if info.memberNames == 0 {
		info.memberNames = uint32(len(t.memberNames)) + 1
		t.enter(scopeMember)
		for i := range typ.Members {
			claimed := t.claim(scopeMember, t.m.MemberName(&typ.Members[i]), "")
			if claimed.empty() {
				claimed = t.numbered("_m", uint32(i))
			}
			reuse.Push(&t.memberNames, claimed)
		}
	}
	return t.memberNames[info.memberNames-1+index]
}

// claimOnce reports whether this is the first time that one of our own names is asked for.
func (n *namer) claimOnce(ours name) bool {
	index := n.lookup(ours)
	c := &n.claims[index]
	first := c.owners[scopeShared] == 0
	c.owners[scopeShared] = 1
	return first
}
