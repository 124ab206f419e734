package spirv

func (p *parser) checkVariable(inst *Inst, args []uint32) {
	pointer := p.Type(inst.Type)
	p.require(StorageClass(args[0]) == pointer.Storage, "the storage class differs from the pointer type's")
	if pointer.Storage == StorageClassFunction {
		p.require(p.function != nil && p.block == 0, "a Function variable must be in its function's first block")
	} else {
		p.require(p.function == nil, "a variable in a function must have the Function storage class")
	}
	if len(args) == 2 {
		p.use(args[1])
		p.require(p.isGlobal(args[1]), "an initializer must be a constant or a global variable")
		p.wantType(args[1], pointer.Elem)
		inst.where |= 0b10
	}
	switch pointer.Storage {
	case StorageClassFunction, StorageClassPrivate:
		p.want(pointer.Elem, want(traitUnsized)) // some compilers declare a void variable, which nothing can load or store
	case StorageClassInput, StorageClassOutput, StorageClassWorkgroup, StorageClassTaskPayloadWorkgroupEXT:
		p.want(pointer.Elem, isValue)
		p.require(p.shapeOf(pointer.Elem)&traitOpaque == 0, "the storage class cannot hold an opaque type")
		if pointer.Storage == StorageClassWorkgroup && p.Decorated(pointer.Elem, DecorationBlock) {
			p.checkLayout(p.Type(pointer.Elem))
		}
	case StorageClassUniform, StorageClassStorageBuffer, StorageClassPushConstant, StorageClassShaderRecordBufferKHR:
		block := p.innermost(pointer.Elem)
		p.require(block.Kind == KindStruct || block.Kind == KindOther, "a buffer must be a struct or an array of structs")
		p.require(block.ID == pointer.Elem || pointer.Storage != StorageClassPushConstant, "push constants must be a struct")
		p.checkLayout(block)
	case StorageClassUniformConstant:
		p.require(p.shapeOf(pointer.Elem)&traitNoValue == 0, "void has no values")
	case StorageClassPhysicalStorageBuffer, StorageClassImage, StorageClassGeneric:
		panic(p.errorf("no variable can have the %v storage class", pointer.Storage))
	}
}

// innermost strips every level of array from a type.
func (p *parser) innermost(id ID) *Type {
	t := p.Type(id)
	for t.Kind == KindArray || t.Kind == KindRuntimeArray {
		t = p.Type(t.Elem)
	}
	return t
}

func (p *parser) pointee(pointer ID) ID { return p.Type(pointer).Elem }

func (p *parser) checkLoad(inst *Inst, args []uint32) {
	p.wantType(inst.Type, p.pointee(args[0]))
}

func (p *parser) checkStore(_ *Inst, args []uint32) {
	p.wantType(args[1], p.pointee(args[0]))
	p.wantWritable(args[0])
}

func (p *parser) checkCopyMemory(_ *Inst, args []uint32) {
	p.want(p.pointee(args[0]), isValue)
	p.wantType(p.pointee(args[1]), p.pointee(args[0]))
	p.wantWritable(args[0])
}

func (p *parser) wantWritable(pointer ID) {
	switch storage := p.Type(pointer).Storage; storage {
	case StorageClassInput, StorageClassUniformConstant, StorageClassPushConstant:
		panic(p.errorf("the %v storage class is read-only", storage))
	case StorageClassUniform:
		// Compilers reach a member in a step or two. The bound keeps a long chain from taking quadratic time.
		def := p.Def(pointer)
		for i := 0; i < 16 && (def.Op == OpAccessChain || def.Op == OpInBoundsAccessChain || def.Op == OpCopyObject); i++ {
			def = p.Def(p.Args(def)[0])
		}
		p.require(def.Op != OpVariable || !p.Decorated(p.innermost(p.pointee(def.Type)).ID, DecorationBlock), "a uniform buffer is read-only")
	}
}

func (p *parser) checkAccessChain(inst *Inst, args []uint32) {
	base, result, indices := p.Type(args[0]), p.Type(inst.Type), args[1:]
	p.require(base.Storage == result.Storage, "the storage class differs from the base's")
	if inst.Op == OpPtrAccessChain || inst.Op == OpInBoundsPtrAccessChain {
		indices = indices[1:]
	}
	reached := base.Elem
	for _, id := range indices {
		t := p.Type(reached)
		var index uint64
		if t.Kind == KindStruct {
			var ok bool
			if index, ok = p.Literal(id); !ok {
				panic(p.errorf("%%%d indexes a struct and must be a constant", id))
			}
		}
		reached = p.part(t, index)
	}
	p.wantType(result.Elem, reached)
}

func (p *parser) checkArrayLength(_ *Inst, args []uint32) {
	members := p.Type(p.pointee(args[0])).Members
	p.require(uint64(args[1])+1 == uint64(len(members)) && p.Type(members[args[1]].Type).Kind == KindRuntimeArray,
		"the member must be a runtime array that ends a struct")
}

func (p *parser) checkPointerPair(_ *Inst, args []uint32) {
	p.require(p.Type(args[0]).Storage == p.Type(args[1]).Storage, "the pointers differ in storage class")
	p.wantType(p.pointee(args[1]), p.pointee(args[0]))
}

func (p *parser) checkAtomic(inst *Inst, args []uint32) {
	if inst.Op == OpAtomicStore {
		p.wantType(args[3], p.pointee(args[0]))
	} else {
		p.wantType(inst.Type, p.pointee(args[0]))
	}
	switch storage := p.Type(args[0]).Storage; storage {
	case StorageClassInput, StorageClassOutput, StorageClassPrivate, StorageClassFunction, StorageClassUniformConstant, StorageClassPushConstant:
		panic(p.errorf("the %v storage class has no atomics", storage))
	}
	if inst.Op != OpAtomicLoad {
		p.wantWritable(args[0])
	}
}
