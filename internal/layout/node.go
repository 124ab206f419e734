// Package layout describes the resources of a shader and the place of every scalar in its buffers, so that bytes can be
// filled, named and printed by the shader's own types.
package layout

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

// maxNodes bounds the expansion of structs that hold other structs many times over.
const maxNodes = 1 << 16

// maxSize saturates sizes, so that the product of array lengths cannot wrap around.
const maxSize = math.MaxInt32

// Node is a type as it is laid out at one place in a buffer. It is a struct if it has Members, a vector, matrix or
// array if it has an Elem, and otherwise a scalar or a buffer address.
type Node struct {
	Type *spirv.Type
	// Name and Offset place a member in its struct.
	Name   string
	Offset int
	// Size is the bytes up to the end of the last scalar, with no element in a runtime array.
	Size    int
	Members []*Node
	Elem    *Node
	// Count is 0 for a runtime array.
	Count, Stride int
	// The scalar nodes of a tree are numbered in order. Those from First to End-1 are at or below this one.
	First, End int
}

// New lays out a type, with array lengths as program has specialized them.
func New(module *spirv.Module, program *interp.Program, typ spirv.ID) (*Node, error) {
	b := builder{module: module, program: program}
	node := b.node(module.Type(typ), &spirv.Member{})
	if b.nodes > maxNodes {
		return nil, errors.New("a buffer's type has more than " + strconv.Itoa(maxNodes) + " members")
	}
	return node, nil
}

type builder struct {
	module  *spirv.Module
	program *interp.Program
	nodes   int
	scalars int
}

// node takes the layout of matrices from member, the nearest struct member around them.
func (b *builder) node(t *spirv.Type, member *spirv.Member) *Node {
	n := &Node{Type: t, First: b.scalars, End: b.scalars}
	if b.nodes++; b.nodes > maxNodes {
		return n
	}
	switch t.Kind {
	case spirv.KindStruct:
		for i := range t.Members {
			m := &t.Members[i]
			child := b.node(b.module.Type(m.Type), m)
			child.Name, child.Offset = b.module.MemberName(m), int(min(m.Offset, maxSize))
			if child.Name == "" {
				child.Name = "_m" + strconv.Itoa(i)
			}
			n.Members = append(n.Members, child)
			n.Size = max(n.Size, int(min(int64(child.Offset)+int64(child.Size), maxSize)))
		}
	case spirv.KindVector:
		n.repeat(b.node(b.module.Type(t.Elem), member), uint64(t.Count), uint32(t.Width/8))
	case spirv.KindMatrix:
		column, stride := b.node(b.module.Type(t.Elem), member), member.MatrixStride
		if member.RowMajor && column.Elem != nil {
			column.repeat(column.Elem, uint64(column.Count), stride)
			stride = uint32(t.Width / 8)
		}
		n.repeat(column, uint64(t.Count), stride)
	case spirv.KindArray:
		length, _ := b.program.Constant(t.Length)
		n.repeat(b.node(b.module.Type(t.Elem), member), max(length, 1), t.Stride)
	case spirv.KindRuntimeArray:
		n.repeat(b.node(b.module.Type(t.Elem), member), 0, t.Stride)
	default:
		n.Size = Size(t)
		b.scalars++
	}
	n.End = b.scalars
	return n
}

func (n *Node) repeat(elem *Node, count uint64, stride uint32) {
	n.Elem, n.Count, n.Stride = elem, int(min(count, maxSize)), int(min(stride, maxSize))
	if n.Stride == 0 {
		n.Stride = max(elem.Size, 1)
	}
	if count > 0 {
		n.Size = int(min(int64(n.Count-1)*int64(n.Stride)+int64(elem.Size), maxSize))
	}
}

// IsScalar reports whether the node is a number or a buffer address.
func (n *Node) IsScalar() bool { return n.Elem == nil && n.Members == nil && n.Size > 0 }

// Tail returns the offset and stride of the runtime array that ends a buffer. The stride is 0 if there is none.
func (n *Node) Tail() (offset, stride int) {
	if n.Elem != nil && n.Count == 0 {
		return 0, n.Stride
	}
	for _, member := range n.Members {
		if offset, stride := member.Tail(); stride != 0 {
			return member.Offset + offset, stride
		}
	}
	return 0, 0
}

// Scalars yields the offset and node of each scalar that fits in a buffer of size bytes.
func (n *Node) Scalars(size int) iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) { n.walk(0, size, (*Node).IsScalar, yield) }
}

func (n *Node) walk(offset, size int, isLeaf func(*Node) bool, yield func(int, *Node) bool) bool {
	if isLeaf(n) {
		return n.Size > size-offset || yield(offset, n)
	}
	for _, member := range n.Members {
		if !member.walk(offset+member.Offset, size, isLeaf, yield) {
			return false
		}
	}
	for i := 0; n.Elem != nil && (i < n.Count || n.Count == 0) && offset+i*n.Stride < size; i++ {
		if !n.Elem.walk(offset+i*n.Stride, size, isLeaf, yield) {
			return false
		}
	}
	return true
}

// Find returns the path of the scalar that holds the byte at offset, such as ".particles[17].vel.y", with the scalar
// and its own offset. The scalar is nil if the byte is padding or lies past the end.
func (n *Node) Find(offset int) (path string, scalar *Node, start int) {
	switch {
	case offset < 0:
		return "", nil, 0
	case n.IsScalar() && offset < n.Size:
		return "", n, 0
	}
	for _, member := range n.Members {
		if path, scalar, start := member.Find(offset - member.Offset); scalar != nil {
			return "." + member.Name + path, scalar, member.Offset + start
		}
	}
	if n.Elem == nil {
		return "", nil, 0
	}
	last := offset / n.Stride
	if n.Count > 0 {
		last = min(last, n.Count-1)
	}
	// The columns of a row-major matrix interleave, so the nearest element need not be the one.
	for i := last; i >= 0 && (i == last || n.Type.Kind == spirv.KindMatrix); i-- {
		if path, scalar, start := n.Elem.Find(offset - i*n.Stride); scalar != nil {
			return n.step(i) + path, scalar, i*n.Stride + start
		}
	}
	return "", nil, 0
}

func (n *Node) step(index int) string {
	if n.Type.Kind == spirv.KindVector && n.Count <= 4 {
		return "." + "xyzw"[index:index+1]
	}
	return fmt.Sprintf("[%d]", index)
}
