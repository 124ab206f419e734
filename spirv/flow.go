package spirv

import (
	"slices"

	"github.com/spv2metal/spv2metal/internal/reuse"
)

// node is a block of the function under validation. Blocks are named by their index, and the entry block, which
// nothing may branch to, also stands for none.
type node struct {
	firstOut, endOut uint32 // its part of parser.edges
	lastIn           uint32 // head of the list of edges that come in; 0 if there are none
	mark             uint32 // free for each step to use
	rank             uint32 // 1 + its place in parser.order; 0 if not even a merge instruction leads here
	construct        uint32 // the innermost one that holds it, not counting one that it heads; 0 until known
	lastSource       uint32 // the predecessor that findDominators met last
	dominator        uint32
	span             span
	role             role
}

// edge is a branch. Several cases of a switch with one target share an edge. Edge 0 is unused.
type edge struct{ from, to, previousIn uint32 }

// analyzeFlow checks the current function's branches, sets Reachable, and gives each block its span.
func (p *parser) analyzeFlow() {
	p.linkBlocks()
	p.function.Blocks[0].Reachable = true
	if len(p.nodes) > 1 {
		p.orderBlocks()
		p.checkStructure()
		p.findDominators()
	}
	p.numberDominatorTree()
}

// blockNamed returns the index of the block that id must label.
func (p *parser) blockNamed(id ID) uint32 {
	p.expect(id, sortLabel)
	index, blocks := p.Index(id), p.function.Blocks
	if int(index) >= len(blocks) || blocks[index].Label != id {
		panic(p.errorf("%%%d belongs to another function", id))
	}
	return index
}

func (p *parser) target(label ID) uint32 {
	index := p.blockNamed(label)
	p.require(index != 0, "the entry block cannot be a target")
	return index
}

func (p *parser) linkBlocks() {
	blocks := p.function.Blocks
	reuse.Zero(&p.nodes, len(blocks))
	reuse.Empty(&p.edges, 1+2*len(blocks))
	p.edges = append(p.edges, edge{})
	for i := range blocks {
		block, from := &blocks[i], uint32(i)
		if merge := &p.Insts[block.End-2]; merge.Op == OpSelectionMerge || merge.Op == OpLoopMerge {
			p.at = p.Offset(merge)
			p.target(block.Merge)
			if merge.Op == OpLoopMerge {
				p.target(block.Continue)
			}
		}
		last := p.Terminator(block)
		p.at = p.Offset(last)
		p.nodes[i].firstOut = uint32(len(p.edges))
		switch args := p.Args(last); last.Op {
		case OpBranch:
			p.addEdge(from, args[0])
		case OpBranchConditional:
			p.addEdge(from, args[1])
			p.addEdge(from, args[2])
		case OpSwitch:
			for i, step := 1, p.caseWords(args); i < len(args); i += step {
				p.addEdge(from, args[i])
			}
		}
		p.nodes[i].endOut = uint32(len(p.edges))
	}
}

func (p *parser) addEdge(from uint32, label ID) {
	to := p.target(label)
	if n := &p.nodes[to]; n.lastIn == 0 || p.edges[n.lastIn].from != from {
		p.edges = append(p.edges, edge{from, to, n.lastIn})
		n.lastIn = uint32(len(p.edges) - 1)
	}
}

// caseWords returns the length of a literal and a label among the operands of OpSwitch.
func (p *parser) caseWords(args []uint32) int {
	p.expect(args[0], sortValue)
	p.want(args[0], anInt)
	words := 2 + int(p.Type(args[0]).Width/64)
	p.require((len(args)-2)%words == 0, "the last case is incomplete")
	return words
}

func (p *parser) checkCaseValues(args []uint32) {
	step, mask := p.caseWords(args), lowBits(p.Type(args[0]).Width)
	p.cases = p.cases[:0]
	for pair := range slices.Chunk(args[2:], step) {
		p.cases = append(p.cases, (uint64(pair[0])|uint64(pair[1])<<32)&mask)
	}
	slices.Sort(p.cases)
	count := len(p.cases)
	p.require(len(slices.Compact(p.cases)) == count, "two cases have the same value")
}

func (p *parser) successors(block uint32) []edge {
	return p.edges[p.nodes[block].firstOut:p.nodes[block].endOut]
}

// orderBlocks lists the blocks in reverse postorder, with a header's merge block and continue target counted among
// its successors. Every branch then goes forward, except those that close a cycle.
func (p *parser) orderBlocks() {
	reuse.Empty(&p.order, len(p.nodes))
	nodes, order, stack := p.nodes, p.order, append(p.stack[:0], 0)
	for len(stack) > 0 {
		index := stack[len(stack)-1]
		n, block := &nodes[index], &p.function.Blocks[index]
		step := n.mark // how many of the merge block, the continue target and the edges have been tried
		var next uint32
		for ; next == 0 && step < 2+n.endOut-n.firstOut; step++ {
			switch {
			case step >= 2:
				next = p.edges[n.firstOut+step-2].to
			case step == 0 && block.Merge != 0:
				next = p.Index(block.Merge)
			case step == 1 && block.Continue != 0:
				next = p.Index(block.Continue)
			}
			if nodes[next].rank != 0 {
				next = 0
			}
		}
		if next != 0 {
			n.mark, nodes[next].rank = step, 1
			stack = append(stack, next)
		} else {
			n.mark = 0
			order, stack = append(order, index), stack[:len(stack)-1]
		}
	}
	slices.Reverse(order)
	for i, index := range order {
		nodes[index].rank = uint32(i + 1)
	}
	p.order, p.stack = order, stack
}

// findDominators needs one pass, because structured control flow is reducible. It compares each predecessor with the
// one before, and not with the answer so far, so that a long run of breaks does not climb the tree again and again.
func (p *parser) findDominators() {
	nodes, blocks := p.nodes, p.function.Blocks
	for _, index := range p.order {
		if !blocks[index].Reachable {
			continue
		}
		if nodes[index].dominator > index {
			p.at = p.Offset(p.Def(blocks[index].Label))
			panic(p.errorf("the block comes before %%%d, which dominates it", blocks[nodes[index].dominator].Label))
		}
		for _, e := range p.successors(index) {
			to := &nodes[e.to]
			switch {
			case to.rank <= nodes[index].rank:
				continue
			case !blocks[e.to].Reachable:
				blocks[e.to].Reachable, to.dominator = true, index
			default:
				if common := p.commonDominator(to.lastSource, index); nodes[common].rank < nodes[to.dominator].rank {
					to.dominator = common
				}
			}
			to.lastSource = index
		}
	}
}

func (p *parser) commonDominator(a, b uint32) uint32 {
	for a != b {
		if p.nodes[a].rank < p.nodes[b].rank {
			a, b = b, a
		}
		a = p.nodes[a].dominator
	}
	return a
}

// numberDominatorTree relies on a block's coming after its dominator.
func (p *parser) numberDominatorTree() {
	nodes, blocks, first := p.nodes, p.function.Blocks, p.numbered+1
	p.numbered += uint32(len(blocks))
	// Until a block is numbered its mark counts the blocks below it; then it is the next free number in its span.
	for i := len(blocks) - 1; i > 0; i-- {
		if blocks[i].Reachable {
			nodes[nodes[i].dominator].mark += nodes[i].mark + 1
		}
	}
	nodes[0].span, nodes[0].mark = span{first, first + 1 + nodes[0].mark}, first+1
	for i := 1; i < len(blocks); i++ {
		n := &nodes[i]
		if n.span = (span{noNumber, first + 1}); blocks[i].Reachable {
			parent := &nodes[n.dominator]
			n.span = span{parent.mark, parent.mark + 1 + n.mark}
			n.mark, parent.mark = parent.mark+1, n.span.end
		}
	}
}
