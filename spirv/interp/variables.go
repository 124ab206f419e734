package interp

import (
	"fmt"
	"slices"

	"github.com/spv2metal/spv2metal/spirv"
)

// home is where the variables of a storage class live.
type home uint8

const (
	homeRegisters home = iota
	homeWorkgroup
	homeBuffer
	homePush
	homeDescriptor // an image or sampler
	homePhysical
)

// variable is a variable that the program uses. A Function variable has only its shape and its registers.
type variable struct {
	id      spirv.ID
	number  int
	class   spirv.StorageClass
	home    home
	shape   *shape
	binding Binding
	// granule is the size of the smallest scalar that may be stored to it; 0 if none may.
	granule uint8

	first   reg    // in registers
	initial []cell // the initializer, if any
	changes bool   // its registers may be stored to
	leaves  []leaf
	// builtIn computes an input that does not come from the caller.
	builtIn builtInFunc

	bytes  int64 // in a workgroup
	zeroed bool
}

func (c *compiler) homeOf(class spirv.StorageClass) (home, packing) {
	switch class {
	case spirv.StorageClassFunction, spirv.StorageClassPrivate, spirv.StorageClassInput:
		return homeRegisters, packRegisters
	case spirv.StorageClassOutput:
		if c.invocations != 0 {
			return homeWorkgroup, packNatural
		}
		return homeRegisters, packRegisters
	case spirv.StorageClassWorkgroup:
		if c.explicitWorkgroup {
			return homeWorkgroup, packExplicit
		}
		return homeWorkgroup, packNatural
	case spirv.StorageClassTaskPayloadWorkgroupEXT:
		return homeWorkgroup, packNatural
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer:
		return homeBuffer, packDescriptors
	case spirv.StorageClassPushConstant:
		return homePush, packExplicit
	case spirv.StorageClassUniformConstant, spirv.StorageClassImage:
		return homeDescriptor, packDescriptors
	case spirv.StorageClassPhysicalStorageBuffer:
		return homePhysical, packExplicit
	default:
		unsupported(fmt.Sprintf("storage class %v", class))
		return 0, 0
	}
}

// place is a pointer operand.
type place struct {
	reg    reg
	class  spirv.StorageClass
	home   home
	shape  *shape
	origin *variable
}

func (c *compiler) place(id spirv.ID) place {
	t := c.module.Type(id)
	home, rule := c.homeOf(t.Storage)
	p := place{reg: c.value(id)[0], class: t.Storage, home: home, shape: c.ids[id].shape, origin: c.ids[id].origin}
	if p.shape == nil {
		p.shape = c.shapeOf(shapeKey{typ: t.Elem, packing: rule})
	}
	return p
}

func (c *compiler) declareGlobal() {
	id, t := c.inst.Result, c.resultType()
	home, rule := c.homeOf(t.Storage)
	v := &variable{id: id, class: t.Storage, home: home, shape: c.shapeOf(shapeKey{typ: t.Elem, packing: rule})}
	c.variableOf[id], c.ids[id].origin = v, v
	if len(c.args) > 1 {
		v.initial = c.initializer()
	}
	if home == homeRegisters {
		v.first = c.contiguous(v.shape.size)
		if v.class == spirv.StorageClassOutput && v.initial == nil {
			v.initial = slices.Repeat([]cell{unwritten()}, int(v.shape.size))
		}
		c.own = append(c.own, v)
		c.defineAll(cell{bits: uint64(pointerTo(inRegisters, int64(v.first)))})
		return
	}
	if v.number = len(c.variables); v.number > maxVariable {
		unsupported(fmt.Sprintf("more than %d resources and workgroup variables", maxVariable))
	}
	c.variables = append(c.variables, v)
	v.binding.Set, _ = c.module.Decoration(id, spirv.DecorationDescriptorSet)
	v.binding.Binding, _ = c.module.Decoration(id, spirv.DecorationBinding)
	number := v.number
	if home == homeWorkgroup {
		number = c.placeInWorkgroup(v)
	}
	if home == homeDescriptor && !v.shape.descriptors && !isHandle(v.shape.typ) {
		unsupported("uniforms outside a block")
	}
	c.defineAll(cell{bits: uint64(pointerTo(number, 0))})
}

// placeInWorkgroup returns the number of the variable whose memory v uses. Explicitly laid out blocks all use the
// first one's.
func (c *compiler) placeInWorkgroup(v *variable) int {
	owner, total := v, v.shape.size
	for _, other := range c.variables[inRegisters+1:] {
		total += other.bytes
		if c.explicitWorkgroup && owner == v && v.class == spirv.StorageClassWorkgroup && other.class == v.class {
			owner = other
		}
	}
	if total > maxWorkgroupMemory {
		unsupported(fmt.Sprintf("more than %d bytes of workgroup memory", maxWorkgroupMemory))
	}
	owner.bytes = max(owner.bytes, v.shape.size)
	if v.class == spirv.StorageClassWorkgroup {
		// Vulkan allows only a null initializer here.
		owner.zeroed, v.initial = owner.zeroed || v.initial != nil, nil
	} else {
		v.leaves = c.leavesOf(v.shape)
	}
	return owner.number
}

func (c *compiler) initializer() []cell {
	regs := c.arg(1)
	c.charge(int64(len(regs)))
	cells := make([]cell, len(regs))
	for i, r := range regs {
		cells[i] = c.constantIn(r)
	}
	return cells
}

func (c *compiler) declareLocal() {
	v := &variable{shape: c.shapeOf(shapeKey{typ: c.resultType().Elem})}
	v.first = c.contiguous(v.shape.size)
	if len(c.args) > 1 {
		v.initial = c.initializer()
	}
	c.defineAll(cell{bits: uint64(pointerTo(inRegisters, int64(v.first)))})
	c.ids[c.inst.Result].origin, c.locals = v, append(c.locals, v)
	c.emit(func(s *subgroup) { s.initialize(v) })
}

// isTable reports whether a variable in registers always holds its initializer.
func (v *variable) isTable() bool { return v.initial != nil && !v.changes }

// repeatsInitializer reports the store with which glslang fills a read-only table a second time.
func (c *compiler) repeatsInitializer(target, value spirv.ID) bool {
	if !c.module.Decorated(target, spirv.DecorationNonWritable) {
		return false
	}
	inst := c.module.Def(target)
	args := c.module.Args(inst)
	return inst.Op == spirv.OpVariable && len(args) > 1 && args[1] == value
}

// fixTables makes constants of the tables, which spares each subgroup a copy of them.
func (c *compiler) fixTables() {
	for _, v := range slices.Concat(c.own, c.locals) {
		if v.isTable() {
			for i, value := range v.initial {
				c.constants = append(c.constants, constant{v.first + reg(i), value})
			}
		}
	}
}

// initialize gives a variable in registers its initializer, or makes it undefined.
func (s *subgroup) initialize(v *variable) {
	if v.isTable() {
		return
	}
	value := cell{err: open}
	for i := range reg(v.shape.size) {
		if v.initial != nil {
			value = v.initial[i]
		}
		s.fill(v.first+i, value)
	}
}

// finer returns the smaller of two granules, where 0 means none.
func finer(a, b uint8) uint8 {
	if a == 0 || b != 0 && b < a {
		return b
	}
	return a
}

// noteStore records that a scalar may be stored through p. Memory that nothing stores to needs no tracking.
func (c *compiler) noteStore(p place, size uint8) {
	switch {
	case p.home == homePhysical:
		c.physicalGranule = finer(c.physicalGranule, size)
	case p.origin != nil:
		p.origin.granule = finer(p.origin.granule, size)
	case p.home == homeDescriptor:
		c.storedClasses[spirv.StorageClassUniformConstant] = size
	default:
		c.storedClasses[p.class] = finer(c.storedClasses[p.class], size)
	}
}

func (c *compiler) spreadUnknownStores() {
	var aliased uint8
	for _, v := range c.variableOf {
		v.granule = finer(v.granule, c.storedClasses[v.class])
		if v.class == spirv.StorageClassWorkgroup {
			aliased = finer(aliased, v.granule)
		}
	}
	for _, v := range c.variableOf {
		if c.explicitWorkgroup && v.class == spirv.StorageClassWorkgroup {
			v.granule = aliased
		}
	}
}
