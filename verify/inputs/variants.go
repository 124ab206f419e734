package inputs

import (
	"context"
	"maps"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

const (
	// maxVariants is how many other specializations are run. Each costs the device a build.
	maxVariants = 3
	// maxCandidates is how many are looked at.
	maxCandidates = 48
)

// variants explores other values of the specialization constants, where that runs blocks that the given values do not.
func (s *search) variants(ctx context.Context) (variants []*search, err error) {
	var coverage interp.Coverage
	var recipes []recipe
	for _, t := range s.pool() {
		coverage.Merge(t.Result.Coverage)
		recipes = append(recipes, t.recipe)
	}
	tried := 0
	for _, spec := range s.candidates() {
		if len(variants) == maxVariants || tried == 2*maxVariants {
			break
		}
		if !s.mayAddBlocks(spec, coverage) || s.options.Fits != nil && !s.options.Fits(spec) {
			continue
		}
		tried++
		subject, err := newSubject(s.module, s.options, spec, s.stepLimit)
		if err != nil {
			continue
		}
		variant := newSearch(subject, s.random, s.budget/6, s.stepLimit)
		if variant.explore(ctx, slices.Clone(recipes[:min(len(recipes), 4)])) != nil {
			continue
		}
		if with, ok := variant.improves(coverage); ok {
			coverage, variants = with, append(variants, variant)
		}
	}
	return variants, ctx.Err()
}

// improves reports whether the search's cases add blocks to coverage, without leaving too many new ones unrun.
func (s *search) improves(coverage interp.Coverage) (with interp.Coverage, ok bool) {
	with.Merge(coverage)
	var comparable, written int
	for _, c := range s.choose() {
		with.Merge(c.Result.Coverage)
		more, of := c.Values()
		comparable, written = comparable+more, written+of
	}
	before, totalBefore := coverage.Blocks()
	ran, total := with.Blocks()
	return with, ran > before && written > 0 && float64(comparable) >= wantedShare*float64(written) &&
		float64(ran)/float64(total) >= min(wantedShare, float64(before)/float64(max(totalBefore, 1)))
}

// mayAddBlocks reports whether spec brings new blocks to life or, while too few have run, gives a workgroup of one
// invocation some more.
func (s *search) mayAddBlocks(spec map[uint32]uint64, coverage interp.Coverage) bool {
	program, err := interp.Prepare(s.module, interp.Options{Entry: s.options.Entry, Spec: spec, SubgroupSize: s.options.SubgroupSize})
	if err != nil {
		return false
	}
	ran, before := coverage.Blocks()
	if size := program.WorkgroupSize(); size != s.program.WorkgroupSize() {
		return s.threads() == 1 && size[0]*size[1]*size[2] >= 32 && (ran == 0 || float64(ran) < wantedShare*float64(before))
	}
	var with interp.Coverage
	with.Merge(coverage)
	with.Merge(program.Coverage())
	_, total := with.Blocks()
	return total > before
}

// candidates lists specializations that differ from the given one in one constant.
func (s *search) candidates() (candidates []map[uint32]uint64) {
	seen := map[uint32]bool{}
	for i := range s.module.Globals {
		constant := s.module.Globals[i].Result
		id, ok := s.module.Decoration(constant, spirv.DecorationSpecId)
		if _, given := s.spec[id]; !ok || given || seen[id] {
			continue
		}
		seen[id] = true
		current, _ := s.module.SpecDefault(constant)
		for _, bits := range s.alternatives(constant) {
			if bits != current && len(candidates) < maxCandidates {
				spec := map[uint32]uint64{id: bits}
				maps.Copy(spec, s.spec)
				candidates = append(candidates, spec)
			}
		}
	}
	return candidates
}

// alternatives lists the values that the shader tests a constant for, and the usual size of a small workgroup.
func (s *search) alternatives(constant spirv.ID) (values []uint64) {
	switch t := s.module.Type(constant); {
	case t.Kind == spirv.KindBool:
		return []uint64{0, 1}
	case t.Kind != spirv.KindInt || t.Width != 32:
		return nil
	}
	for i := range s.module.Insts {
		inst := &s.module.Insts[i]
		op, args := inst.Op, s.module.Args(inst)
		if op == spirv.OpSpecConstantOp {
			op, args = spirv.Op(args[0]), args[1:]
		}
		switch {
		case op == spirv.OpSwitch && args[0] == constant:
			for pair := range slices.Chunk(args[2:], 2) {
				values = append(values, uint64(pair[0]))
			}
		case (op >= spirv.OpIEqual && op <= spirv.OpSLessThanEqual || op == spirv.OpBitwiseAnd) && slices.Contains(args, constant):
			if bits, ok := s.module.Literal(args[0] ^ args[1] ^ constant); ok {
				values = append(values, bits, uint64(uint32(bits+1)))
			}
		}
	}
	if s.threads() == 1 && s.isCompute() {
		values = append(values, 32)
	}
	slices.Sort(values)
	return slices.Compact(values)
}
