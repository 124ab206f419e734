package spirv

import "github.com/spv2metal/spv2metal/internal/reuse"

// summary is what a function's callers need to know about it.
type summary struct {
	firstCall, endCall uint32 // its part of parser.calls
	depth              uint32 // of its longest chain of calls, itself included; 0 until known
	active             bool   // its callees are being measured
	// limited holds, for each limit, the position of an instruction under it here or in a callee, or 0.
	limited [stageLimits]uint32
}

// stageLimit names the stages in which an instruction may run.
type stageLimit uint8

const (
	anyStage stageLimit = iota
	inFragment
	withDerivatives
	inMesh
	inTask
	stageLimits
)

func (l stageLimit) allows(model ExecutionModel) bool {
	switch model {
	case ExecutionModelFragment:
		return l == inFragment || l == withDerivatives
	case ExecutionModelGLCompute, ExecutionModelMeshNV, ExecutionModelTaskNV:
		return l == withDerivatives
	case ExecutionModelMeshEXT:
		return l == inMesh || l == withDerivatives
	case ExecutionModelTaskEXT:
		return l == inTask || l == withDerivatives
	}
	return false
}

func (p *parser) limitStages(limit stageLimit) {
	p.summaries[p.Index(p.function.ID)].limited[limit] = p.position
}

func (p *parser) checkFunction(f *Function, s *summary) {
	p.function = f
	p.checkSignature(f)
	p.analyzeFlow()
	s.firstCall, p.phis = uint32(len(p.calls)), p.phis[:0]
	for i := range f.Params {
		p.values[f.Params[i].Result].scope = p.nodes[0].span
	}
	for i := range f.Blocks {
		block := &f.Blocks[i]
		p.block, p.position, p.scope = uint32(i), block.First, p.nodes[i].span
		p.checkInsts(p.Insts[block.First:block.End])
	}
	s.endCall = uint32(len(p.calls))
	for _, phi := range p.phis {
		p.block, p.position = phi.block, phi.position
		p.checkPhiOperands(&p.Insts[phi.position])
	}
}

func (p *parser) checkSignature(f *Function) {
	inst := p.Def(f.ID)
	p.at = p.Offset(inst)
	args := p.Args(inst)
	signature := p.typeNamed(args[1])
	p.require(signature.Kind == KindFunction, "the function's type must be an OpTypeFunction")
	p.wantType(f.Result, signature.Elem)
	if p.Type(f.Result).Kind != KindVoid {
		p.want(f.Result, isValue)
	}
	types := p.Args(p.Def(signature.ID))[1:]
	if len(types) != len(f.Params) {
		panic(p.errorf("the function has %d parameters and its type has %d", len(f.Params), len(types)))
	}
	for i := range f.Params {
		p.at = p.Offset(&f.Params[i])
		p.wantType(f.Params[i].Result, types[i])
		p.want(types[i], isValue)
	}
}

func (p *parser) checkCall(inst *Inst, args []uint32) {
	p.expect(args[0], sortFunction)
	callee := p.Function(args[0])
	p.wantType(inst.Type, callee.Result)
	if len(args)-1 != len(callee.Params) {
		panic(p.errorf("the call passes %d arguments to a function that takes %d", len(args)-1, len(callee.Params)))
	}
	for i, id := range args[1:] {
		p.use(id)
		p.wantType(id, callee.Params[i].Type)
	}
	inst.where |= allValues &^ 1
	p.calls = append(p.calls, p.position)
}

func (p *parser) checkReturn(_ *Inst, args []uint32) {
	if len(args) == 0 {
		p.require(p.Type(p.function.Result).Kind == KindVoid, "the function must return a value")
	} else {
		p.wantType(args[0], p.function.Result)
	}
}

// summarize folds into s what its callees do. It is called through a chain of that many callers.
func (p *parser) summarize(s *summary, callers uint32) {
	s.active, s.depth = true, 1
	for _, position := range p.calls[s.firstCall:s.endCall] {
		call := &p.Insts[position]
		callee := &p.summaries[p.Index(p.Args(call)[0])]
		if callee.depth == 0 && callers < MaxCallDepth {
			p.summarize(callee, callers+1)
		}
		p.at = p.Offset(call)
		p.require(!callee.active, "the call is recursive")
		s.depth = max(s.depth, callee.depth+1)
		if callers+s.depth > MaxCallDepth {
			panic(p.errorf("calls nest deeper than the limit of %d", MaxCallDepth))
		}
		for limit, position := range callee.limited {
			s.limited[limit] = max(s.limited[limit], position)
		}
	}
	s.active = false
}

func (p *parser) checkEntryPoints() {
	for i := range p.summaries {
		if p.summaries[i].depth == 0 {
			p.summarize(&p.summaries[i], 0)
		}
	}
	for i := range p.EntryPoints {
		entry := &p.EntryPoints[i]
		for limit, position := range p.summaries[p.Index(entry.Function)].limited {
			if position != 0 && !stageLimit(limit).allows(entry.Model) {
				p.at = p.Offset(&p.Insts[position])
				panic(p.errorf("the instruction cannot run in the %v entry point %q", entry.Model, entry.Name))
			}
		}
	}
}

// checkMode checks the execution modes that carry sizes and ids.
func (p *parser) checkMode(mode Mode) {
	switch mode.Mode {
	case ExecutionModeLocalSize:
		p.require(min(mode.Args[0], mode.Args[1], mode.Args[2]) > 0, "a workgroup's size must not be 0")
	case ExecutionModeLocalSizeId:
		for _, id := range mode.Args {
			p.sizeConstant(id)
		}
	case ExecutionModeFPFastMathDefault:
		p.expect(mode.Args[0], sortType)
		p.sizeConstant(mode.Args[1])
	}
}

func (p *parser) checkMerge(inst *Inst, args []uint32) {
	p.require(p.position == p.function.Blocks[p.block].End-2, "a merge instruction must come just before its block's terminator")
	next := p.Insts[p.position+1].Op
	if inst.Op == OpSelectionMerge {
		p.require(next == OpBranchConditional || next == OpSwitch, "OpBranchConditional or OpSwitch must follow")
	} else {
		p.require(next == OpBranchConditional || next == OpBranch, "OpBranch or OpBranchConditional must follow")
		p.readAll(signatures[opTable[OpLoopMerge].signature][2:], args, 2, anyDefined)
	}
}

// checkBranch checks what analyzeFlow has not: the operands other than labels.
func (p *parser) checkBranch(inst *Inst, args []uint32) {
	if inst.Op == OpBranch {
		return
	}
	p.use(args[0])
	inst.where |= 1
	if inst.Op == OpBranchConditional {
		p.want(args[0], aBool)
		p.require(len(args) == 3 || len(args) == 5, "a branch has two weights or none")
	} else {
		p.checkCaseValues(args)
	}
}

// phiSite is a phi whose operands wait until every value of its function has a scope.
type phiSite struct{ block, position uint32 }

func (p *parser) checkPhi(inst *Inst, _ []uint32) {
	previous := p.Insts[p.position-1].Op
	p.require(p.block != 0 && (previous == OpLabel || previous == OpPhi), "phis must come first in a block other than the entry block")
	inst.where |= allValues & 0x55
	reuse.Push(&p.phis, phiSite{p.block, p.position})
}

func (p *parser) checkPhiOperands(inst *Inst) {
	args, parents, stamp := p.Args(inst), 0, ^p.position // unlike any mark that earlier steps have left
	for e := p.nodes[p.block].lastIn; e != 0; e = p.edges[e].previousIn {
		p.nodes[p.edges[e].from].mark = stamp
		parents++
	}
	if len(args) != 2*parents {
		panic(p.errorf("the phi has %d operands for %d predecessors", len(args), parents))
	}
	for ; len(args) > 0; args = args[2:] {
		id, parent := args[0], &p.nodes[p.blockNamed(args[1])]
		if parent.mark != stamp {
			panic(p.errorf("%%%d is no predecessor, or is named twice", args[1]))
		}
		parent.mark = 0
		p.expect(id, sortValue)
		if !p.values[id].scope.holds(parent.span) {
			if !p.isLocal(id) {
				panic(p.errorf("%%%d belongs to another function", id))
			}
			panic(p.errorf("the definition of %%%d does not dominate the predecessor %%%d", id, args[1]))
		}
		p.wantType(id, inst.Type)
	}
}
