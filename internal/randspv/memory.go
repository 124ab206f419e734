package randspv

import (
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// place is a pointer to memory that only this invocation writes.
type place struct{ value }

func (g *generator) chain(base place, content *typ, indices ...spirv.ID) place {
	if len(indices) == 0 {
		return base
	}
	op := spirv.OpAccessChain
	if len(indices) > 2 {
		op = spirv.OpInBoundsAccessChain
	}
	return place{g.emit(op, g.pointer(content, base.storage), append([]uint32{base.id}, indices...)...)}
}

// indices returns the way from a region's variable to its content.
func (g *generator) indices(r region) (indices []spirv.ID) {
	if r.isBlock {
		indices = append(indices, g.index(0).id)
	}
	if r.perInvocation {
		indices = append(indices, g.invocation().id)
	}
	return indices
}

func (g *generator) open(r region) place { return g.chain(r.variable, r.content, g.indices(r)...) }

// descend follows path, in one access chain or several, and may take any element where it names one.
func (g *generator) descend(r region, path []uint32) place {
	if g.recipe.VariablePointers && r.perInvocation && suitsVariablePointer(r.content) && g.oneIn(4) {
		r = region{variable: g.stepToElement(r), content: r.content}
	}
	base, t, indices := r.variable, r.content, g.indices(r)
	for _, step := range path {
		if g.oneIn(5) {
			base, indices = g.chain(base, t, indices...), nil
		}
		index := g.index(int(step))
		if t.kind != spirv.KindStruct && g.fn.nesting < 3 && g.oneIn(2) {
			g.fn.nesting++
			index = g.dynamicIndex(len(t.parts))
			g.fn.nesting--
		}
		t, indices = t.parts[step], append(indices, index.id)
	}
	return g.chain(base, t, indices...)
}

// regions lists all the memory in reach, in random order.
func (g *generator) regions() []region {
	regions := slices.Clone(g.memory)
	for _, v := range slices.Concat(g.fn.locals, g.at.available) {
		if v.kind == spirv.KindPointer {
			regions = append(regions, region{variable: place{v}, content: v.pointee})
		}
	}
	g.Shuffle(len(regions), func(i, j int) { regions[i], regions[j] = regions[j], regions[i] })
	return regions
}

var writableClasses = []spirv.StorageClass{
	spirv.StorageClassStorageBuffer, spirv.StorageClassWorkgroup, spirv.StorageClassPrivate, spirv.StorageClassFunction,
}

// findPlace returns a place whose content passes the test, in one of the storage classes if any are given.
func (g *generator) findPlace(test func(*typ) bool, classes ...spirv.StorageClass) (p place, ok bool) {
	for _, r := range g.regions() {
		if (len(classes) == 0 || slices.Contains(classes, r.variable.storage)) && r.content.holds(test) {
			_, path := g.anyPath(r.content, test)
			return g.descend(r, path), true
		}
	}
	return place{}, false
}

// anyPlace cannot fail, because every program has a storage buffer.
func (g *generator) anyPlace(classes ...spirv.StorageClass) place {
	p, _ := g.findPlace(func(*typ) bool { return true }, classes...)
	return p
}

func (g *generator) load(p place) value {
	return g.relayOut(g.emit(spirv.OpLoad, p.pointee, p.id), p.pointee.plain)
}

func (g *generator) store(p place, v value) { g.do(spirv.OpStore, p.id, g.relayOut(v, p.pointee).id) }

// relayOut converts between types that differ only in layout.
func (g *generator) relayOut(v value, t *typ) value {
	switch {
	case v.typ == t:
		return v
	case !g.recipe.Optimizable:
		return g.emit(spirv.OpCopyLogical, t, v.id)
	}
	var parts []spirv.ID
	for i, part := range v.parts {
		parts = append(parts, g.relayOut(g.emit(spirv.OpCompositeExtract, part, v.id, uint32(i)), t.parts[i]).id)
	}
	return g.emit(spirv.OpCompositeConstruct, t, parts...)
}

func (g *generator) storeStatement() {
	target := g.anyPlace(writableClasses...)
	if g.oneIn(4) {
		source, _ := g.findPlace(func(t *typ) bool { return t == target.pointee })
		g.do(spirv.OpCopyMemory, target.id, source.id)
		return
	}
	g.store(target, g.anyValue(target.pointee.plain))
}

// variableStatement first stores to a variable in the middle of a function, as compilers do for a declaration.
func (g *generator) variableStatement() {
	first := g.anyValue(g.anyType())
	variable := g.variable(first.typ)
	g.do(spirv.OpStore, variable.id, first.id)
	g.at.available = append(slices.Clip(g.at.available), variable)
}

// staleLoadStatement overwrites what it has just loaded, to catch a load that moves to its use.
func (g *generator) staleLoadStatement() {
	p := g.anyPlace(writableClasses...)
	g.offer(g.load(p))
	g.store(p, g.expression(p.pointee.plain))
}

func (g *generator) atomicStatement() {
	isWord := func(t *typ) bool { return t.kind == spirv.KindInt && t.width == 32 }
	p, ok := g.findPlace(isWord, spirv.StorageClassStorageBuffer, spirv.StorageClassWorkgroup)
	if !ok {
		return
	}
	const workgroupScope = 2
	t, scope, relaxed := p.pointee, g.index(workgroupScope).id, g.index(0).id
	switch g.IntN(6) {
	case 0:
		g.offer(g.emit(oneOf(g, spirv.OpAtomicLoad, spirv.OpAtomicIIncrement, spirv.OpAtomicIDecrement), t, p.id, scope, relaxed))
	case 1:
		expected := oneOf(g, g.load(p), g.anyValue(t))
		g.offer(g.emit(spirv.OpAtomicCompareExchange, t, p.id, scope, relaxed, relaxed, g.operand(t), expected.id))
	default:
		op := oneOf(g, spirv.OpAtomicExchange, spirv.OpAtomicIAdd, spirv.OpAtomicISub, spirv.OpAtomicSMin, spirv.OpAtomicUMin,
			spirv.OpAtomicSMax, spirv.OpAtomicUMax, spirv.OpAtomicAnd, spirv.OpAtomicOr, spirv.OpAtomicXor)
		g.offer(g.emit(op, t, p.id, scope, relaxed, g.operand(t)))
	}
}

func (g *generator) arrayLengthStatement() {
	for _, r := range g.memory {
		if r.isBlock && r.variable.pointee.parts[0].kind == spirv.KindRuntimeArray {
			g.offer(g.emit(spirv.OpArrayLength, g.uint(), r.variable.id, 0))
		}
	}
}
