package spirv

import "slices"

// place is where in a module's structure the decoder stands.
type place uint8

const (
	inGlobals place = iota
	inParameters
	inBlock
	betweenBlocks
	betweenFunctions
)

func (p *parser) requirePlace(ok bool) {
	if !ok {
		panic(p.place)
	}
}

func (at place) describe(p *parser) *Error {
	return p.errorf("the instruction cannot stand %s", [...]string{
		"outside a function", "before its function's first label", "inside a block", "after a block's terminator",
		"between functions",
	}[at])
}

// instruction returns the words of the instruction at p.at.
func (p *parser) instruction() []uint32 { return p.words[p.at : p.at+p.words[p.at]>>16] }

// decode records every instruction and defines every id.
func (p *parser) decode() {
	for at := uint(headerWords); at < uint(len(p.words)); {
		first := p.words[at]
		p.at = uint32(at)
		at += uint(first >> 16)
		switch info := &opTable[Op(first)]; info.class {
		case classCode:
			p.requirePlace(p.place == inBlock)
			p.record(info, sortValue)
		case classTerminator:
			p.requirePlace(p.place == inBlock)
			p.record(info, sortValue)
			p.endBlock()
		case classLabel:
			p.startBlock(p.instruction(), info)
		case classExtInst:
			p.decodeExtInst(p.instruction(), info)
		case classVariable:
			p.requirePlace(p.place == inGlobals || p.place == inBlock)
			p.record(info, sortValue)
		case classConstant:
			p.requirePlace(p.place == inGlobals)
			p.record(info, sortValue)
		case classType:
			p.requirePlace(p.place == inGlobals)
			p.decodeType(p.instruction(), info)
		case classFunction:
			p.startFunction(p.instruction(), info)
		case classParameter:
			p.requirePlace(p.place == inParameters)
			p.record(info, sortValue)
		case classFunctionEnd:
			p.endFunction()
		case classLine:
			p.decodeLine(p.instruction())
		case classIgnored:
		case className:
			p.requirePlace(p.place == inGlobals)
			p.decodeName(p.instruction())
		case classDecoration, classEntryPoint, classMode:
			p.requirePlace(p.place == inGlobals)
			p.deferred = append(p.deferred, p.at)
		default:
			p.requirePlace(p.place == inGlobals)
			p.decodeDeclaration(p.instruction())
		}
	}
	p.at = 0
	p.require(p.place != inGlobals, "the module has no function: the file is truncated, or holds no shader")
	p.require(p.place == betweenFunctions, "the file is truncated: it ends inside a function")
	p.require(p.hasMemoryModel, "the module has no OpMemoryModel")
}

// record appends the instruction at p.at to Insts. Its result, if it has one, is of the given sort.
func (p *parser) record(info *opInfo, sort idSort) {
	at, head, position := int(p.at), int(info.head), len(p.Insts)
	words := p.words[at : at+head]
	p.Insts = p.Insts[:position+1]
	inst := &p.Insts[position]
	inst.Op, inst.count, inst.where = Op(words[0]), uint16(int(words[0]>>16)-head), uint32(at+head)<<valueBits
	if len(words) < 2 {
		return
	}
	// These tables have one length, which saves most checks of their bounds.
	sorts := p.sorts
	ids, values, result := p.ids[:len(sorts)], p.values[:len(sorts)], words[len(words)-1]
	if sorts[result] != sortUndefined {
		panic(redefined(result))
	}
	inst.Result, ids[result].inst = result, uint32(position)
	if len(words) == 3 {
		typ := words[1]
		if uint(typ) >= uint(len(sorts)) || sorts[typ] != sortType {
			panic(wrongSort{typ, sortType})
		}
		inst.Type, ids[result].typ, values[result].shape = typ, ids[typ].typ, values[typ].shape
	} else if sort == sortValue {
		sort = sortDebug // a result without a type is no value
	}
	sorts[result] = sort
}

func (p *parser) decodeDeclaration(inst []uint32) {
	switch Op(inst[0]) {
	case OpCapability:
		capability := Capability(p.enum(operandCapability, inst[1]))
		if !slices.Contains(p.Capabilities, capability) {
			p.Capabilities = append(p.Capabilities, capability)
		}
	case OpMemoryModel:
		p.require(!p.hasMemoryModel, "the module has two memory models")
		p.hasMemoryModel = true
		p.Addressing = AddressingModel(p.enum(operandAddressingModel, inst[1]))
		p.MemoryModel = MemoryModel(p.enum(operandMemoryModel, inst[2]))
		p.require(p.MemoryModel != MemoryModelOpenCL, "this is an OpenCL kernel, not a shader")
	case OpString:
		p.define(inst[1], sortString)
		p.ids[inst[1]].name = p.lastString(inst, 2)
	case OpExtInstImport:
		p.define(inst[1], sortExtSet)
		p.ids[inst[1]].name = p.lastString(inst, 2)
		p.ids[inst[1]].index = uint32(extSetNamed(p.Name(inst[1])))
	case OpDecorationGroup:
		p.define(inst[1], sortGroup)
	case OpTypeForwardPointer:
		if inst[1] == 0 || inst[1] >= p.Bound {
			panic(wrongSort{inst[1], sortType})
		}
		if p.sorts[inst[1]] == sortUndefined {
			p.sorts[inst[1]] = sortForward
		}
		p.deferred = append(p.deferred, p.at)
	default:
		p.deferred = append(p.deferred, p.at)
	}
}

func (p *parser) decodeName(inst []uint32) {
	if Op(inst[0]) == OpMemberName {
		p.deferred = append(p.deferred, p.at)
		return
	}
	// Tools leave the names of ids that they have removed. Strings and sets keep their own text.
	if id := inst[1]; id < p.Bound && p.sorts[id] <= sortFunction {
		p.ids[id].name = p.lastString(inst, 2)
	}
}

// lastString returns the word offset of the string that ends the instruction.
func (p *parser) lastString(inst []uint32, first uint32) uint32 {
	p.require(inst[len(inst)-1]>>24 == 0, "a string does not end")
	return p.at + first
}

func (p *parser) decodeLine(inst []uint32) {
	if Op(inst[0]) == OpNoLine {
		p.endLine()
		return
	}
	p.expect(inst[1], sortString)
	p.startLine(p.ids[inst[1]].name, inst[2], inst[3])
}

func (p *parser) decodeExtInst(inst []uint32, info *opInfo) {
	p.expect(inst[3], sortExtSet)
	set := p.ExtSet(inst[3])
	if set < extDebugInfo {
		p.require(Op(inst[0]) == OpExtInst, "only non-semantic instructions may refer forward")
		p.requirePlace(p.place == inBlock)
		p.record(info, sortValue)
		return
	}
	p.define(inst[2], sortDebug)
	if set == extDebugInfo {
		p.decodeDebugInfo(inst[2], inst[4], inst[5:])
	}
}

func (p *parser) startFunction(inst []uint32, info *opInfo) {
	p.requirePlace(p.place == inGlobals || p.place == betweenFunctions)
	if p.place == inGlobals {
		p.Globals = slices.Clip(p.Insts)
	}
	p.place = inParameters
	p.record(info, sortFunction)
	p.ids[inst[2]].index = uint32(len(p.Functions))
	p.Functions = append(p.Functions, Function{ID: inst[2], Result: inst[1]})
}

func (p *parser) endFunction() {
	p.require(p.place != inParameters, "the function has no body; link the module with spirv-link first")
	p.requirePlace(p.place == betweenBlocks)
	p.place = betweenFunctions
	function := &p.Functions[len(p.Functions)-1]
	function.Blocks, p.blocks = slices.Clip(p.blocks), p.blocks[len(p.blocks):]
	function.Params = slices.Clip(p.Insts[p.Position(function.ID)+1 : function.Blocks[0].First-1])
}

func (p *parser) startBlock(inst []uint32, info *opInfo) {
	p.requirePlace(p.place == inParameters || p.place == betweenBlocks)
	p.place, p.block = inBlock, uint32(len(p.blocks))
	p.record(info, sortLabel)
	p.ids[inst[1]].index = p.block
	p.blocks = append(p.blocks, Block{Label: inst[1], First: uint32(len(p.Insts))})
}

func (p *parser) endBlock() {
	p.place = betweenBlocks
	p.endLine()
	block := &p.blocks[p.block]
	block.End = uint32(len(p.Insts))
	switch merge := &p.Insts[block.End-2]; merge.Op {
	case OpSelectionMerge:
		block.Merge = p.Args(merge)[0]
	case OpLoopMerge:
		block.Merge, block.Continue = p.Args(merge)[0], p.Args(merge)[1]
	}
}
