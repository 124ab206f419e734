package interp

import (
	"cmp"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// function is a function that the entry point reaches. Its blocks are Program.blocks[firstBlock:endBlock].
type function struct {
	source               *spirv.Function
	firstBlock, endBlock int
	params               [][]reg
	result               []reg

	// While it is compiled: by index in source.Blocks, the block's index in Program.blocks, and the label of the one
	// in hand.
	placed []int
	label  spirv.ID
}

type block struct {
	label     spirv.ID
	firstStep int
	cost      int64
	effects
}

// edge is a branch target, with the copies that feed its phis.
type edge struct {
	block    int
	to, from []reg
}

// callee returns a function, and queues it to be compiled if it is new.
func (c *compiler) callee(id spirv.ID) *function {
	f := &c.functions[c.module.Index(id)]
	if *f == nil {
		source := c.module.Function(id)
		*f = &function{source: source, result: c.lasting(c.countScalars(source.Result))}
		for _, param := range source.Params {
			regs := c.lasting(c.countScalars(param.Type))
			c.ids[param.Result].value, c.ids[param.Result].defined = regs, true
			(*f).params = append((*f).params, regs)
		}
		c.queue = append(c.queue, *f)
	}
	return *f
}

func (c *compiler) compileFunction(f *function) {
	order := c.orderBlocks(f.source)
	c.function, c.free = f, nil
	f.firstBlock, f.endBlock = len(c.blocks), len(c.blocks)+len(order)
	f.placed = make([]int, len(f.source.Blocks))
	for i, index := range order {
		f.placed[index] = f.firstBlock + i
	}
	c.findUses(f.source)
	for _, index := range order {
		source := &f.source.Blocks[index]
		f.label = source.Label
		if c.module.Insts[source.First].Op != spirv.OpUnreachable {
			c.live.add(source.Label)
		}
		firstStep, work := len(c.steps), c.work
		c.effects = effects{earliest: f.endBlock}
		for c.position = source.First; c.position < source.End; c.position++ {
			c.inst = &c.module.Insts[c.position]
			c.args = c.module.Args(c.inst)
			c.compileInstruction()
			c.releaseDead()
		}
		// An instruction on a large aggregate counts as several, so that the step limit bounds time.
		c.blocks = append(c.blocks, block{source.Label, firstStep, int64(source.End-source.First) + (c.work-work)/32, c.effects})
	}
	f.placed = nil
}

// successors returns the labels that a block can branch to, given the constants.
func (c *compiler) successors(b *spirv.Block) []spirv.ID {
	last := c.module.Terminator(b)
	args := c.module.Args(last)
	switch last.Op {
	case spirv.OpBranch:
		return args[:1]
	case spirv.OpBranchConditional:
		if condition, ok := c.exactScalar(args[0]); ok {
			return args[2-condition : 3-condition]
		}
		return args[1:3]
	case spirv.OpSwitch:
		selector, constant := c.exactScalar(args[0])
		labels := []spirv.ID{args[1]}
		for _, arm := range c.arms(args) {
			if !constant {
				labels = append(labels, arm.label)
			} else if arm.value == selector {
				labels[0] = arm.label
			}
		}
		return labels
	default:
		return nil
	}
}

func (c *compiler) exactScalar(id spirv.ID) (uint64, bool) {
	if _, ok := c.scalars[id]; !ok {
		return 0, false
	}
	return c.known(c.value(id)[0])
}

// orderBlocks returns the blocks that can run, in a reverse postorder that has every construct before its merge
// block, and a loop's body before its continue target.
func (c *compiler) orderBlocks(f *spirv.Function) []uint32 {
	reached := make([]bool, len(f.Blocks))
	reached[0] = true
	for work := []uint32{0}; len(work) > 0; {
		index := work[len(work)-1]
		work = work[:len(work)-1]
		for _, label := range c.successors(&f.Blocks[index]) {
			if next := c.module.Index(label); !reached[next] {
				reached[next], work = true, append(work, next)
			}
		}
	}
	var order []uint32
	var visit func(label spirv.ID)
	visit = func(label spirv.ID) {
		if label == 0 || !reached[c.module.Index(label)] {
			return
		}
		index := c.module.Index(label)
		reached[index] = false
		b := &f.Blocks[index]
		visit(b.Merge)
		visit(b.Continue)
		for _, next := range slices.Backward(c.successors(b)) {
			visit(next)
		}
		order = append(order, index)
	}
	visit(f.Blocks[0].Label)
	slices.Reverse(order)
	return order
}

func (c *compiler) controlOp() bool {
	switch c.inst.Op {
	case spirv.OpSelectionMerge, spirv.OpLoopMerge, spirv.OpMemoryBarrier:
	case spirv.OpPhi:
		incoming, out := c.incoming(c.inst), c.result()
		c.emit(func(s *subgroup) { s.moveAll(out, incoming) })
	case spirv.OpBranch, spirv.OpBranchConditional, spirv.OpSwitch:
		c.branch()
	case spirv.OpReturn:
		c.mayGoTo(c.function.endBlock)
		c.emit((*subgroup).advance)
	case spirv.OpReturnValue:
		result, value := c.function.result, c.arg(0)
		c.mayGoTo(c.function.endBlock)
		c.effects.passed = appendExtents(nil, result)
		c.emit(func(s *subgroup) {
			s.moveAll(result, value)
			s.advance()
		})
	case spirv.OpUnreachable:
		c.emit(func(s *subgroup) { s.undefined(s.active[0], "is reached") })
	case spirv.OpAssumeTrueKHR:
		c.assume()
	case spirv.OpFunctionCall:
		c.functionCall()
	case spirv.OpControlBarrier:
		c.barrier()
	default:
		return false
	}
	return true
}

func (c *compiler) incoming(phi *spirv.Inst) []reg {
	state := &c.ids[phi.Result]
	if state.incoming == nil {
		state.incoming = c.lasting(c.countScalars(phi.Type))
	}
	return state.incoming
}

func (c *compiler) edgeTo(label spirv.ID) *edge {
	index := c.module.Index(label)
	e := &edge{block: c.function.placed[index]}
	for at := c.function.source.Blocks[index].First; c.module.Insts[at].Op == spirv.OpPhi; at++ {
		phi := &c.module.Insts[at]
		args := c.module.Args(phi)
		for i := 0; i < len(args); i += 2 {
			if args[i+1] == c.function.label {
				e.to, e.from = append(e.to, c.incoming(phi)...), append(e.from, c.value(args[i])...)
				break
			}
		}
	}
	c.charge(int64(len(e.to)))
	c.mayGoTo(e.block)
	c.effects.passed = appendExtents(c.effects.passed, e.to)
	return e
}

func (s *subgroup) take(e *edge, lanes uint64) {
	if lanes == 0 {
		return
	}
	if e.to != nil {
		s.setMask(lanes)
		s.moveAll(e.to, e.from)
	}
	s.send(e.block, lanes)
}

func (c *compiler) branch() {
	targets := c.successors(&c.function.source.Blocks[c.module.Index(c.function.label)])
	switch {
	case len(targets) == 1 || len(targets) == 2 && targets[0] == targets[1]:
		only := c.edgeTo(targets[0])
		c.emit(func(s *subgroup) {
			s.take(only, s.mask)
			s.advance()
		})
	case c.inst.Op == spirv.OpSwitch:
		c.multiway()
	default:
		condition, yes, no := c.arg(0)[0], c.edgeTo(targets[0]), c.edgeTo(targets[1])
		c.emit(func(s *subgroup) {
			all, taken, conditions := s.mask, uint64(0), s.lanesOf(condition)
			for _, lane := range s.active {
				taken |= conditions[lane].bits << (lane & 63)
			}
			s.waver(s.inexact(conditions))
			s.take(yes, taken)
			s.take(no, all&^taken)
			s.advance()
		})
	}
}

// arm is a case of a switch.
type arm struct {
	value uint64
	label spirv.ID
	edge  *edge
}

func (c *compiler) arms(args []uint32) (arms []arm) {
	width := c.module.Type(args[0]).Width
	for words := range slices.Chunk(args[2:], 2+int(width/64)) {
		value := uint64(words[0])
		if width == 64 {
			value |= uint64(words[1]) << 32
		}
		arms = append(arms, arm{value: value & ones(width), label: words[len(words)-1]})
	}
	return arms
}

func (c *compiler) multiway() {
	selector, arms, fallback := c.arg(0)[0], c.arms(c.args), c.edgeTo(c.args[1])
	edges := map[spirv.ID]*edge{}
	for i, a := range arms {
		if edges[a.label] == nil {
			edges[a.label] = c.edgeTo(a.label)
		}
		arms[i].edge = edges[a.label]
	}
	slices.SortFunc(arms, func(a, b arm) int { return cmp.Compare(a.value, b.value) })
	c.emit(func(s *subgroup) {
		selectors := s.lanesOf(selector)
		s.waver(s.inexact(selectors))
		for rest := s.mask; rest != 0; {
			s.setMask(rest)
			value, lanes := selectors[s.active[0]].bits, uint64(0)
			for _, lane := range s.active {
				lanes |= boolBits(selectors[lane].bits == value) << lane
			}
			target := fallback
			if i, ok := slices.BinarySearchFunc(arms, value, func(a arm, v uint64) int { return cmp.Compare(a.value, v) }); ok {
				target = arms[i].edge
			}
			s.take(target, lanes)
			rest &^= lanes
		}
		s.advance()
	})
}

func (c *compiler) functionCall() {
	f := c.callee(c.args[0])
	var to, from []reg
	for i, param := range f.params {
		to, from = append(to, param...), append(from, c.arg(i+1)...)
		if c.argType(i+1).Kind == spirv.KindPointer {
			if p := c.place(c.args[i+1]); p.home == homeRegisters {
				c.mayChange(p)
			}
		}
	}
	c.effects.calls = append(c.effects.calls, f)
	c.charge(int64(len(to)))
	c.emit(func(s *subgroup) {
		s.moveAll(to, from)
		s.call(f)
	})
	if out := c.result(); len(out) > 0 {
		c.emit(func(s *subgroup) { s.moveAll(out, f.result) })
	}
}

// barrier orders all memory, whatever the semantics operand says.
func (c *compiler) barrier() {
	c.barriers, c.effects.unbounded = true, true
	if spirv.Scope(c.literal(c.args[0])) == spirv.ScopeSubgroup {
		c.emit((*subgroup).synchronize)
	} else {
		c.emit(func(s *subgroup) { s.state = atBarrier })
	}
}

func (s *subgroup) synchronize() {
	s.workgroup.clock++
	s.synced = s.workgroup.clock
	if s.lost != 0 {
		s.lose(s.present)
	}
}

func (c *compiler) assume() {
	condition := c.arg(0)[0]
	c.emit(func(s *subgroup) {
		for _, lane := range s.active {
			if *s.at(condition, lane) == (cell{}) {
				s.undefined(lane, "has a false condition")
			}
		}
	})
}
