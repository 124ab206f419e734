package inputs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spv2metal/spv2metal/internal/layout"
	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

const (
	// runtimeDescriptors is the length that a runtime array of descriptors gets.
	runtimeDescriptors = 8
	maxDescriptors     = 4096
	// maxDeclaredBytes bounds what a shader's types alone can ask for.
	maxDeclaredBytes = 256 << 20
	// Addresses are far apart and unlike any data, so that a device can tell which words are addresses.
	firstAddress, addressStep = 0x5a17_0000_0000, 1 << 34
)

// subject is one specialization of an entry point, with its fields.
type subject struct {
	module   *spirv.Module
	options  *Options
	spec     map[uint32]uint64
	program  *interp.Program
	robust   *interp.Program // nil unless Options.Robust
	stepCost int64

	fields    []field
	groups    int // the first of three fields; in a Call, the first counts the invocations
	regions   []*region
	pointees  map[spirv.ID]*region
	images    []*imageBinding
	samplers  []samplerBinding
	varyings  int                   // the field of the first of program.Inputs
	views     map[spirv.ID]view     // of each buffer variable
	variables map[spirv.ID]fieldSet // the fields of each other global variable
	constants []specConstant
	payload   []payloadScalar
	flow      *flow
}

// region is a buffer, an array of buffers, the push constants, or the memory behind addresses of one type.
type region struct {
	push    bool
	binding interp.Binding
	count   int
	address uint64
	views   []view
	// written is set if a variable may store to it.
	written bool
	// The size in bytes is fixed, and then stride for each element that the field length counts.
	fixed, stride, length int
	// floor is a length that earlier inputs have needed.
	floor int
	cache map[uint64][]byte
}

// view is a place in a region, as one variable's type sees it.
type view struct {
	region *region
	node   *layout.Node
	// base is the field of scalar node 0.
	base int
}

func newSubject(module *spirv.Module, options *Options, spec map[uint32]uint64, costLimit int64) (*subject, error) {
	s := &subject{
		module: module, options: options, spec: spec, stepCost: stepCost(module),
		pointees: map[spirv.ID]*region{}, views: map[spirv.ID]view{}, variables: map[spirv.ID]fieldSet{},
	}
	if err := s.prepare(costLimit); err != nil {
		return nil, err
	}
	variables, err := layout.Variables(module, s.program)
	if err != nil {
		return nil, err
	}
	// In this order the fields are numbered alike for every specialization.
	slices.SortFunc(variables, func(a, b layout.Variable) int { return cmp.Compare(a.ID, b.ID) })
	s.addGroups()
	for i := range variables {
		if err := s.addVariable(&variables[i]); err != nil {
			return nil, err
		}
	}
	if err := s.addPointees(); err != nil {
		return nil, err
	}
	s.addConstants()
	s.addVaryings()
	s.addPayload()
	s.flow = analyze(s)
	return s, s.checkSize()
}

// prepare makes the programs. A costLimit of 0 leaves the interpreter's own limit.
func (s *subject) prepare(costLimit int64) (err error) {
	options := interp.Options{Entry: s.options.Entry, Spec: s.spec, SubgroupSize: s.options.SubgroupSize, StepLimit: costLimit / s.stepCost}
	if s.program, err = interp.Prepare(s.module, options); err == nil && s.options.Robust {
		options.Robust = true
		s.robust, err = interp.Prepare(s.module, options)
	}
	return err
}

// isCompute reports whether the shader runs as a grid of workgroups.
func (s *subject) isCompute() bool {
	model := s.options.Entry.Model
	return model == spirv.ExecutionModelGLCompute || model == spirv.ExecutionModelTaskEXT || model == spirv.ExecutionModelMeshEXT
}

// threads returns the invocations in a workgroup.
func (s *subject) threads() int {
	size := s.program.WorkgroupSize()
	return max(int(size[0]*size[1]*size[2]), 1)
}

func (s *subject) addField(f field) int {
	s.fields = append(s.fields, f)
	return len(s.fields) - 1
}

func (s *subject) addGroups() {
	s.groups = len(s.fields)
	for axis, given := range s.options.Groups {
		size := field{first: 1, largest: 3}
		switch {
		case s.options.Groups != [3]uint32{} && s.isCompute():
			size = field{first: int(given), given: true}
		case !s.isCompute():
			size = field{first: invocations, largest: 4}
		case axis == 0:
			size.first, size.largest = max(2, 8/s.threads()), max(3, 48/s.threads())
		}
		s.addField(size)
	}
	for i := range s.module.Globals {
		id := s.module.Globals[i].Result
		if builtIn, ok := s.module.Decoration(id, spirv.DecorationBuiltIn); ok {
			switch spirv.BuiltIn(builtIn) {
			case spirv.BuiltInGlobalInvocationId, spirv.BuiltInWorkgroupId, spirv.BuiltInNumWorkgroups:
				s.attach(id, s.groups, s.groups+3)
			}
		}
	}
}

// attach records that loading a variable gives the fields from first to end-1.
func (s *subject) attach(variable spirv.ID, first, end int) {
	set := s.variables[variable]
	set.addRange(first, end)
	s.variables[variable] = set
}

func (s *subject) addVariable(v *layout.Variable) error {
	if v.Written && !s.isCompute() {
		s.fields[s.groups].roles |= isRead // fewer invocations may avoid a race
	}
	count := cmp.Or(v.Count, runtimeDescriptors)
	if !v.Used {
		count = 1
	}
	if count > maxDescriptors {
		return fmt.Errorf("binding %v has %d descriptors, and inputs are made for at most %d", v.Binding, count, maxDescriptors)
	}
	if v.IsImage() {
		s.addImage(v, count)
	}
	if v.IsSampler() {
		s.addSampler(v, count)
	}
	if v.Root == nil {
		return nil
	}
	given := s.options.Resources.Buffers[v.Binding] != nil && count == 1
	if v.Push {
		given = s.options.Resources.Push != nil
	}
	index := slices.IndexFunc(s.regions, func(r *region) bool { return r.push == v.Push && r.binding == v.Binding })
	if index < 0 {
		index = len(s.regions)
		s.addRegion(&region{push: v.Push, binding: v.Binding}, given)
	}
	r := s.regions[index]
	r.count, r.written = max(r.count, count), r.written || v.Written
	s.views[v.ID] = s.addView(r, v.Root, given, v.Used)
	return nil
}

func (s *subject) addRegion(r *region, given bool) {
	r.length, r.cache = s.addField(field{first: 5, largest: 12, given: given}), map[uint64][]byte{}
	s.regions = append(s.regions, r)
}

func (s *subject) addView(r *region, root *layout.Node, given, used bool) view {
	v := view{r, root, len(s.fields)}
	var addScalars func(node *layout.Node, bulk, inVector bool)
	addScalars = func(node *layout.Node, bulk, inVector bool) {
		if node.IsScalar() {
			s.addField(field{scalar: node.Type, bulk: bulk, inVector: inVector, given: given})
		}
		for _, member := range node.Members {
			addScalars(member, bulk, false)
		}
		if node.Elem != nil {
			isVector := node.Type.Kind == spirv.KindVector
			addScalars(node.Elem, bulk || !isVector, isVector)
		}
	}
	addScalars(root, false, false)
	offset, stride := root.Tail()
	r.fixed = max(r.fixed, root.Size, offset)
	if used || r.stride == 0 {
		r.stride = max(r.stride, stride)
	}
	if used {
		r.views = append(r.views, v)
	}
	return v
}

// addPointees makes a region for each type that an address in memory, or one made from an integer, points to.
func (s *subject) addPointees() error {
	for i := range s.module.Insts {
		if inst := &s.module.Insts[i]; inst.Op == spirv.OpConvertUToPtr || inst.Op == spirv.OpBitcast {
			if _, err := s.pointee(s.module.Type(inst.Type)); err != nil {
				return err
			}
		}
	}
	for i := 0; i < len(s.fields); i++ { //nolint:intrange // each new region adds fields
		if scalar := s.fields[i].scalar; scalar != nil {
			target, err := s.pointee(scalar)
			if err != nil {
				return err
			}
			s.fields[i].target = target
		}
	}
	return nil
}

// pointee returns nil if the type is not that of an address.
func (s *subject) pointee(pointer *spirv.Type) (*region, error) {
	if pointer.Kind != spirv.KindPointer || pointer.Storage != spirv.StorageClassPhysicalStorageBuffer {
		return nil, nil
	}
	if known := s.pointees[pointer.Elem]; known != nil {
		return known, nil
	}
	root, err := layout.New(s.module, s.program, pointer.Elem)
	if err != nil {
		return nil, err
	}
	r := &region{count: 1, address: firstAddress + uint64(len(s.pointees))*addressStep}
	s.pointees[pointer.Elem] = r
	s.addRegion(r, false)
	if _, stride := root.Tail(); stride == 0 {
		// A shader may step from one object to the next.
		stride = cmp.Or(int(pointer.Stride), root.Size, 1)
		s.addView(r, &layout.Node{Type: pointer, Elem: root, Stride: stride, End: root.End}, false, true)
	} else {
		s.addView(r, root, false, true)
	}
	return r, nil
}

func (s *subject) checkSize() error {
	total := 0.0
	for _, r := range s.regions {
		total += float64(r.count) * (float64(r.fixed) + float64(r.stride)*float64(s.fields[r.length].largest))
	}
	if total > maxDeclaredBytes {
		return fmt.Errorf("the shader's buffers need %.0f MiB, and inputs are made for at most %d", total/(1<<20), maxDeclaredBytes>>20)
	}
	return nil
}
