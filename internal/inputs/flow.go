package inputs

import (
	"math"
	"slices"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/spirv"
)

// maxPasses cuts short the analysis of long chains of calls and loops. What it then misses only blunts the search.
const maxPasses = 12

const maxHints = 24

// flow says which fields reach each value. It ignores the order of instructions and who called a function.
// Its slices are indexed by position in Module.Insts.
type flow struct {
	*subject
	blocks []liveBlock
	// values holds, for a pointer, the fields behind its indices.
	values []fieldSet
	// contents holds the fields in the memory of a variable or pointer parameter, or in what a function returns.
	contents map[spirv.ID]*fieldSet
	// roots holds that variable for each pointer, and places the part of a buffer that a pointer or value is.
	roots  []spirv.ID
	places []view
	grew   bool

	branches   []branch
	queriesLod bool
}

type liveBlock struct {
	*spirv.Block
	function spirv.ID
}

// branch is a block that ends in a choice.
type branch struct {
	label   spirv.ID
	targets []spirv.ID
	fields  []int
}

func analyze(s *subject) *flow {
	count := len(s.module.Insts)
	f := &flow{
		subject: s, values: make([]fieldSet, count), contents: map[spirv.ID]*fieldSet{},
		roots: make([]spirv.ID, count), places: make([]view, count), grew: true,
	}
	coverage := s.program.Coverage()
	for i := range s.module.Functions {
		function := &s.module.Functions[i]
		for j := range function.Blocks {
			if coverage.Live(function.Blocks[j].Label) {
				f.blocks = append(f.blocks, liveBlock{&function.Blocks[j], function.ID})
			}
		}
	}
	for id, set := range s.variables {
		f.contents[id] = &set
	}
	for id, place := range s.views {
		f.places[s.module.Position(id)] = place
	}
	for _, constant := range s.constants {
		f.value(constant.result).addRange(constant.field, constant.field+1)
	}
	for i := range s.module.Globals {
		if inst := &s.module.Globals[i]; inst.Op == spirv.OpSpecConstantOp || inst.Op == spirv.OpSpecConstantComposite {
			f.combine(inst, s.module.Args(inst))
		}
	}
	for pass := 0; f.grew && pass < maxPasses; pass++ {
		f.grew = false
		f.eachInst(f.propagate)
	}
	f.eachInst(f.assignRoles)
	return f
}

func (f *flow) eachInst(visit func(block liveBlock, inst *spirv.Inst, args []uint32)) {
	for _, block := range f.blocks {
		for at := block.First; at < block.End; at++ {
			visit(block, &f.module.Insts[at], f.module.Args(&f.module.Insts[at]))
		}
	}
}

func (f *flow) value(id spirv.ID) *fieldSet { return &f.values[f.module.Position(id)] }

func (f *flow) content(id spirv.ID) *fieldSet {
	if f.contents[id] == nil {
		f.contents[id] = new(fieldSet)
	}
	return f.contents[id]
}

func (f *flow) root(pointer spirv.ID) spirv.ID {
	if root := f.roots[f.module.Position(pointer)]; root != 0 {
		return root
	}
	return pointer
}

// place also finds the memory behind an address, by its type.
func (f *flow) place(id spirv.ID) view {
	place, t := f.places[f.module.Position(id)], f.module.Type(id)
	if r := f.pointees[t.Elem]; place.node == nil && r != nil && t.Storage == spirv.StorageClassPhysicalStorageBuffer {
		if place = r.views[0]; place.node.Type.Kind == spirv.KindPointer {
			place.node = place.node.Elem
		}
	}
	return place
}

func (v view) fields() (set *fieldSet) {
	set = new(fieldSet)
	set.addRange(v.base+v.node.First, v.base+v.node.End)
	return set
}

func (v view) step(index uint64) view {
	switch {
	case v.node == nil:
	case v.node.Elem != nil:
		v.node = v.node.Elem
	case index < uint64(len(v.node.Members)):
		v.node = v.node.Members[index]
	}
	return v
}

func (f *flow) pointedTo(pointer spirv.ID) *fieldSet {
	if place := f.place(pointer); place.node != nil {
		return place.fields()
	}
	return f.content(f.root(pointer))
}

func (f *flow) add(to, from *fieldSet) { f.grew = to.add(from) || f.grew }

func (f *flow) propagate(block liveBlock, inst *spirv.Inst, args []uint32) {
	switch inst.Op {
	case spirv.OpAccessChain, spirv.OpInBoundsAccessChain:
		f.chain(inst, args, args[1:])
	case spirv.OpPtrAccessChain, spirv.OpInBoundsPtrAccessChain:
		f.chain(inst, args, args[2:])
	case spirv.OpLoad:
		f.add(f.value(inst.Result), f.pointedTo(args[0]))
		if f.module.Type(inst.Type).Kind != spirv.KindPointer {
			f.places[f.module.Position(inst.Result)] = f.place(args[0])
		}
	case spirv.OpStore:
		f.add(f.content(f.root(args[0])), f.value(args[1]))
	case spirv.OpCopyMemory:
		f.add(f.content(f.root(args[0])), f.pointedTo(args[1]))
	case spirv.OpCompositeExtract:
		f.extract(inst, args)
	case spirv.OpArrayLength:
		if r := f.place(args[0]).region; r != nil {
			f.value(inst.Result).addRange(r.length, r.length+1)
		}
	case spirv.OpFunctionCall:
		f.call(inst, args)
	case spirv.OpReturnValue:
		f.add(f.content(block.function), f.value(args[0]))
	default:
		if inst.Type != 0 {
			f.combine(inst, args)
		}
	}
}

func (f *flow) chain(inst *spirv.Inst, args, indices []uint32) {
	at, place := f.module.Position(inst.Result), f.place(args[0])
	if f.module.Def(args[0]).Op == spirv.OpVariable && place.node != nil {
		// The first indices into an array of descriptors choose a buffer, not a part of one.
		for t := f.module.Type(f.module.Type(args[0]).Elem); t != place.node.Type && len(indices) > 0; t = f.module.Type(t.Elem) {
			indices = indices[1:]
		}
	}
	for _, index := range indices {
		member, _ := f.module.Literal(index)
		place = place.step(member)
	}
	f.roots[at], f.places[at] = f.root(args[0]), place
	for _, arg := range args {
		f.add(&f.values[at], f.value(arg))
	}
}

func (f *flow) extract(inst *spirv.Inst, args []uint32) {
	at, place := f.module.Position(inst.Result), f.places[f.module.Position(args[0])]
	if place.node == nil {
		f.add(&f.values[at], f.value(args[0]))
		return
	}
	for _, index := range args[1:] {
		place = place.step(uint64(index))
	}
	f.add(&f.values[at], place.fields())
	if f.module.Type(inst.Type).Kind != spirv.KindPointer {
		f.places[at] = place
	}
}

func (f *flow) call(inst *spirv.Inst, args []uint32) {
	for i, param := range f.module.Function(args[0]).Params {
		arg := args[1+i]
		f.add(f.value(param.Result), f.value(arg))
		if f.module.Type(arg).Kind == spirv.KindPointer {
			f.add(f.content(param.Result), f.pointedTo(arg))
			f.add(f.content(f.root(arg)), f.content(param.Result))
		}
	}
	f.add(f.value(inst.Result), f.content(args[0]))
}

// combine serves every other instruction. One that takes a pointer, such as an atomic, may read what it points to.
func (f *flow) combine(inst *spirv.Inst, args []uint32) {
	result := f.value(inst.Result)
	for i, arg := range args {
		if !inst.IsValue(i) {
			continue
		}
		f.add(result, f.value(arg))
		switch {
		case f.module.Type(arg).Kind != spirv.KindPointer:
		case f.module.Type(inst.Type).Kind == spirv.KindPointer:
			f.add(f.content(inst.Result), f.pointedTo(arg))
		default:
			f.add(result, f.pointedTo(arg))
		}
	}
}

func (f *flow) mark(id spirv.ID, roles role) {
	for _, i := range f.value(id).members(len(f.fields)) {
		f.fields[i].roles |= roles
	}
}

func (f *flow) assignRoles(block liveBlock, inst *spirv.Inst, args []uint32) {
	if inst.Type != 0 {
		f.mark(inst.Result, isRead)
	}
	switch op := inst.Op; op {
	case spirv.OpAccessChain, spirv.OpInBoundsAccessChain, spirv.OpPtrAccessChain, spirv.OpInBoundsPtrAccessChain:
		f.mark(inst.Result, indexes)
	case spirv.OpImageFetch, spirv.OpImageRead, spirv.OpImageWrite, spirv.OpImageTexelPointer, spirv.OpVectorExtractDynamic,
		spirv.OpShiftLeftLogical, spirv.OpShiftRightLogical, spirv.OpShiftRightArithmetic:
		f.mark(args[1], indexes)
	case spirv.OpUDiv, spirv.OpSDiv, spirv.OpUMod, spirv.OpSMod, spirv.OpSRem:
		f.mark(args[1], divides)
	case spirv.OpCopyMemory:
		for _, i := range f.pointedTo(args[1]).members(len(f.fields)) {
			f.fields[i].roles |= isRead
		}
	case spirv.OpImageSampleDrefImplicitLod, spirv.OpImageSampleDrefExplicitLod, spirv.OpImageSampleProjDrefImplicitLod,
		spirv.OpImageSampleProjDrefExplicitLod, spirv.OpImageDrefGather, spirv.OpImageSparseSampleDrefImplicitLod,
		spirv.OpImageSparseSampleDrefExplicitLod, spirv.OpImageSparseDrefGather:
		f.mark(args[0], isCompared)
	case spirv.OpConvertUToPtr, spirv.OpBitcast:
		f.markAddresses(inst, args[0])
	case spirv.OpImageQueryLod:
		f.queriesLod = true
	case spirv.OpSelect:
		f.mark(args[0], steers)
	case spirv.OpBranchConditional:
		f.addBranch(block, args[0], args[1:3])
	case spirv.OpSwitch:
		f.addSwitch(block, args)
	default:
		if op >= spirv.OpIEqual && op <= spirv.OpFUnordGreaterThanEqual || op == spirv.OpBitwiseAnd {
			f.hintConstant(args[0], args[1])
			f.hintConstant(args[1], args[0])
		}
	}
}

// markAddresses finds the 64-bit integers, and the pairs of 32-bit ones, that become a pointer.
func (f *flow) markAddresses(inst *spirv.Inst, integer spirv.ID) {
	pointer, source := f.module.Type(inst.Type), f.module.Type(integer)
	if pointer.Kind != spirv.KindPointer || source.Scalar != spirv.KindInt {
		return
	}
	for _, i := range f.value(integer).members(len(f.fields)) {
		if field := &f.fields[i]; field.isInteger() && field.scalar.Width == source.Width {
			field.target = f.pointees[pointer.Elem]
		}
	}
}

func (f *flow) addBranch(block liveBlock, condition spirv.ID, targets []spirv.ID) {
	f.mark(condition, steers)
	f.branches = append(f.branches, branch{block.Label, targets, f.value(condition).members(len(f.fields))})
}

func (f *flow) addSwitch(block liveBlock, args []uint32) {
	selector, targets := f.module.Type(args[0]), []spirv.ID{args[1]}
	for cases := range slices.Chunk(args[2:], 2+int(selector.Width/64)) {
		f.hint(args[0], layout.Decode(selector, uint64(cases[0])))
		targets = append(targets, cases[len(cases)-1])
	}
	f.addBranch(block, args[0], targets)
}

func (f *flow) hintConstant(value, constant spirv.ID) {
	if def := f.module.Def(constant); def.Op == spirv.OpConstantComposite {
		for _, part := range f.module.Args(def) {
			f.hintConstant(value, part)
		}
	} else if bits, ok := f.program.Constant(constant); ok {
		f.hint(value, layout.Decode(f.module.Type(constant), bits))
	}
}

func (f *flow) hint(value spirv.ID, number float64) {
	isFloat := f.module.Type(value).Scalar == spirv.KindFloat
	for _, i := range f.value(value).members(len(f.fields)) {
		field := &f.fields[i]
		if field.isFloat() == isFloat && math.Abs(number) <= math.MaxUint32 && len(field.hints) < maxHints &&
			!slices.Contains(field.hints, number) {
			field.hints = append(field.hints, number)
		}
	}
}

// behind lists the fields that reach the place that an instruction accesses.
func (f *flow) behind(position int) []int {
	var set fieldSet
	inst := &f.module.Insts[position]
	for i, arg := range f.module.Args(inst) {
		if inst.IsValue(i) && (inst.Op != spirv.OpStore || i == 0) {
			set.add(f.value(arg))
		}
	}
	return set.members(len(f.fields))
}
