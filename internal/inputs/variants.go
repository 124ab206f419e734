package inputs

import (
	"context"
	"maps"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

const (
	// maxVariants is how many other specializations are kept. Each may cost the device a build.
	maxVariants = 4
	// maxExplored is how many are searched, and maxCandidates how many are looked at in each round.
	maxExplored, maxCandidates = 10, 64
)

// specConstant is a specialization constant that the user has left alone. Its field only marks where its value goes.
type specConstant struct {
	result spirv.ID
	specID uint32
	field  int
}

func (s *subject) addConstants() {
	for i := range s.module.Globals {
		result := s.module.Globals[i].Result
		id, ok := s.module.Decoration(result, spirv.DecorationSpecId)
		if _, given := s.options.Spec[id]; ok && !given {
			s.constants = append(s.constants, specConstant{result, id, s.addField(field{scalar: s.module.Type(result), given: true})})
		}
	}
}

// vary returns s, and the searches of other specializations that run blocks that it does not.
// While they fall short of a full pass, each builds on the one before.
func (s *search) vary(ctx context.Context) []*search {
	searches, from, explored := []*search{s}, s, 0
	tried := []map[uint32]uint64{s.spec}
	for queue := s.candidates(searches); len(queue) > 0 && len(searches) <= maxVariants && explored < maxExplored; {
		if s.options.Quick && isGood(searches...) {
			break
		}
		spec := queue[0]
		queue = queue[1:]
		if slices.ContainsFunc(tried, func(other map[uint32]uint64) bool { return maps.Equal(spec, other) }) {
			continue
		}
		tried = append(tried, spec)
		if !from.isPromising(spec, searches) {
			continue
		}
		explored++
		budget := s.budget / 3
		if !slices.ContainsFunc(searches, (*search).hasCompared) {
			budget = s.budget
		}
		variant := from.variant(ctx, spec, budget)
		if variant == nil || !variant.improves(searches) {
			continue
		}
		wasGood := isGood(searches...)
		if searches = append(searches, variant); !wasGood {
			from, queue = variant, variant.candidates(searches)
		}
	}
	return searches
}

// variant returns nil if the interpreter cannot run that specialization.
func (s *search) variant(ctx context.Context, spec map[uint32]uint64, budget int64) *search {
	subject, err := newSubject(s.module, s.options, spec, s.costLimit)
	if err != nil {
		return nil
	}
	var recipes []recipe
	for _, t := range s.pool() {
		recipes = append(recipes, t.recipe)
	}
	variant := newSearch(subject, s.random, budget, s.costLimit)
	if variant.explore(ctx, recipes[:min(len(recipes), 3)]) != nil {
		return nil
	}
	return variant
}

// improves reports whether s proves blocks that the others do not, without leaving too many new ones unrun.
func (s *search) improves(others []*search) bool {
	before, totalBefore := proven(others...).Blocks()
	ran, total := proven(append(slices.Clip(others), s)...).Blocks()
	if !slices.ContainsFunc(others, (*search).hasCompared) {
		return ran > before || s.hasCompared()
	}
	// The first real workgroup is worth having as it is: later variants, and overtime, get further from there.
	widens := s.threads() > 1 && others[len(others)-1].threads() == 1
	return (ran > before || widens) && s.hasCompared() &&
		float64(ran)/float64(total) >= min(wantedShare, float64(before)/float64(max(totalBefore, 1)))
}

// isPromising reports whether spec is worth a search. After a full pass, it must bring new blocks to life.
func (s *search) isPromising(spec map[uint32]uint64, searches []*search) bool {
	program, err := interp.Prepare(s.module, interp.Options{Entry: s.options.Entry, Spec: spec, SubgroupSize: s.options.SubgroupSize})
	if err != nil {
		return false
	}
	coverage := proven(searches...)
	_, before := coverage.Blocks()
	coverage.Merge(program.Coverage())
	_, total := coverage.Blocks()
	return (!isGood(searches...) || total > before && program.WorkgroupSize() == s.program.WorkgroupSize()) &&
		(s.options.Fits == nil || s.options.Fits(spec))
}

// candidates lists specializations that differ from that of s in one constant, the likeliest first.
func (s *search) candidates(searches []*search) (candidates []map[uint32]uint64) {
	add := func(constant specConstant, values ...uint64) {
		for _, bits := range values {
			if current, _ := s.program.Constant(constant.result); bits != current && len(candidates) < maxCandidates {
				spec := map[uint32]uint64{}
				maps.Copy(spec, s.spec)
				spec[constant.specID] = bits
				candidates = append(candidates, spec)
			}
		}
	}
	integers := slices.DeleteFunc(slices.Clone(s.constants), func(c specConstant) bool {
		return s.module.Type(c.result).Kind != spirv.KindInt || s.module.Type(c.result).Width != 32
	})
	if !isGood(searches...) {
		for _, constant := range integers {
			if current, _ := s.program.Constant(constant.result); current == 1 && s.sizesWorkgroup(constant.result) {
				add(constant, s.meantSize(constant), 32, 256)
			}
		}
		for _, constant := range s.blockers(integers) {
			current, _ := s.program.Constant(constant.result)
			add(constant, uint64(max(2*uint32(current), 1)))
		}
	}
	for _, constant := range s.constants {
		if s.module.Type(constant.result).Kind == spirv.KindBool {
			add(constant, 0, 1)
		}
	}
	for _, constant := range integers {
		add(constant, s.testedValues(constant.result)...)
	}
	return candidates
}

func (s *search) sizesWorkgroup(constant spirv.ID) bool {
	if sizes, ok := s.options.Entry.Mode(spirv.ExecutionModeLocalSizeId); ok && slices.Contains(sizes, constant) {
		return true
	}
	return slices.ContainsFunc(s.module.Globals, func(inst spirv.Inst) bool {
		builtIn, ok := s.module.Decoration(inst.Result, spirv.DecorationBuiltIn)
		return ok && spirv.BuiltIn(builtIn) == spirv.BuiltInWorkgroupSize && slices.Contains(s.module.Args(&inst), constant)
	})
}

// meantSize serves GLSL, whose local_size_x_id defaults to 1 even where a named constant with that id has a real size.
func (s *search) meantSize(constant specConstant) (size uint64) {
	for _, other := range s.constants {
		if bits, _ := s.module.SpecDefault(other.result); other.specID == constant.specID {
			size = max(size, bits)
		}
	}
	return size
}

// blockers lists the constants behind branches that have gone only one way, those behind the most branches first.
func (s *search) blockers(constants []specConstant) []specConstant {
	branches := map[int]int{}
	for _, branch := range s.frontier() {
		for _, field := range branch.fields {
			branches[field]++
		}
	}
	blockers := slices.DeleteFunc(slices.Clone(constants), func(c specConstant) bool { return branches[c.field] == 0 })
	slices.SortStableFunc(blockers, func(a, b specConstant) int { return branches[b.field] - branches[a.field] })
	return blockers
}

// testedValues lists the values that the shader compares a constant with or switches on, and the next ones up.
func (s *search) testedValues(constant spirv.ID) (values []uint64) {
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
			other := args[1-slices.Index(args, constant)]
			if bits, ok := s.module.Literal(other); ok {
				values = append(values, bits, uint64(uint32(bits+1)))
			}
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
