package spirv

import (
	"slices"
	"sync"

	"github.com/spv2metal/spv2metal/internal/reuse"
)

// Parse decodes and validates a SPIR-V binary of either byte order. The module does not refer to data afterwards.
// Every error is an *Error.
func Parse(data []byte) (module *Module, err error) {
	if err := checkFile(data); err != nil {
		return nil, err
	}
	p := parsers.Get().(*parser)
	p.Module, p.progress = Module{}, progress{}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case fault:
			err = failure.describe(p)
		default:
			panic(failure)
		}
		p.release()
	}()
	p.readWords(data)
	p.decodeHeader()
	p.allocate()
	p.decode()
	p.annotate()
	p.validate()
	p.done.Module = p.Module
	return &p.done.Module, nil
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// maxPooledSize, in words and ids, keeps a stream of small modules from holding on to the scratch of a huge one.
const maxPooledSize = 1 << 19

func (p *parser) release() {
	if len(p.words)+int(p.Bound) <= maxPooledSize {
		parsers.Put(p)
	}
}

// parser builds a Module. Its methods panic with the first fault.
type parser struct {
	Module
	progress
	scratch
}

// progress is what a parse knows beyond the Module so far.
type progress struct {
	done *smallModule
	at   uint32 // word offset of the current instruction

	// While decoding.
	place          place
	members        []Member // not yet given to a struct
	blocks         []Block  // not yet given to a finished function
	hasMemoryModel bool
	grouped        int  // decorations that groups have expanded to
	hasExotic      bool // a type is of KindOther

	// While validating.
	position uint32 // of the current instruction in Insts
	function *Function
	numbered uint32  // blocks of earlier functions that have a span
	block    uint32  // index of the current block, also while decoding
	scope    span    // of the current block
	inner    [1]Inst // what the current OpSpecConstantOp stands for
}

// smallModule is a Module with room for its first entry point and function, which saves most shaders three allocations.
type smallModule struct {
	Module
	entryPoint [1]EntryPoint
	modes      [1]Mode
	function   [1]Function
}

// scratch is the memory that one parse hands on to the next.
type scratch struct {
	shared struct {
		words        reuse.Block[uint32]
		ids          reuse.Block[idInfo]
		insts        reuse.Block[Inst]
		types        reuse.Block[Type]
		members      reuse.Block[Member]
		annotations  reuse.Block[annotation]
		blocks       reuse.Block[Block]
		capabilities reuse.Block[Capability]
	}

	sorts     []idSort    // by id
	facts     []typeFacts // by index in Types
	deferred  []uint32    // offsets of the instructions that annotate reads, once every id is known
	values    []value     // by id
	summaries []summary   // by index in Functions
	calls     []uint32    // positions of the calls

	// For the current function.
	nodes        []node
	edges        []edge
	constructs   []construct
	order, stack []uint32
	cases        []uint64
	phis         []phiSite
}

func (p *parser) decodeHeader() {
	p.Version = Version{uint8(p.words[1] >> 16), uint8(p.words[1] >> 8)}
	p.Generator = p.words[2]
	if p.Version.Major != 1 || p.Version.Minor > 6 {
		panic(p.errorf("version %d.%d is not one of 1.0 to 1.6", p.Version.Major, p.Version.Minor))
	}
}

// census is what one quick pass over a module finds.
type census struct {
	classes [classCount]int // how many instructions each has
	members int
	largest ID
}

// take checks the length of every instruction, and returns the offset of the first that is wrong, or len(words).
func (c *census) take(words []uint32) int {
	at, largest := uint(headerWords), ID(0)
	for at < uint(len(words)) {
		op, length := Op(words[at]), uint(words[at]>>16)
		if int(op) >= len(opTable) {
			break
		}
		info := &opTable[op] // all zero for an unknown opcode, which then fits no length
		if length <= uint(info.least)-1 || length > uint(info.most) || at+length > uint(len(words)) {
			break
		}
		c.classes[info.class]++
		if info.head > 1 {
			largest = max(largest, words[at+uint(info.head)-1])
			if op == OpTypeStruct {
				c.members += int(length) - 2
			}
		}
		at += length
	}
	c.largest = largest
	return int(at)
}

// allocate sizes each table once.
func (p *parser) allocate() {
	var c census
	if at := c.take(p.words); at != len(p.words) {
		panic(p.lengthError(at))
	}
	words, counts, largest := p.words, &c.classes, c.largest
	if largest >= words[3] {
		panic(p.errorf("id %%%d is not below the header's bound of %d", largest, words[3]))
	}
	if limit := ID(min(MaxID, len(words)+MaxSpareIDs)); largest > limit {
		panic(p.errorf("id %%%d is above the limit of %d for a module of this size; renumber with spirv-opt --compact-ids", largest, limit))
	}
	if counts[classEntryPoint] > MaxEntryPoints {
		panic(p.errorf("%d entry points are above the limit of %d", counts[classEntryPoint], MaxEntryPoints))
	}
	insts := 0
	for _, n := range counts[classCode : classParameter+1] {
		insts += n
	}
	p.Bound = largest + 1
	p.ids = p.shared.ids.Take(int(p.Bound))
	p.Insts = p.shared.insts.Take(insts)[:0]
	p.Types = p.shared.types.Take(counts[classType])[:0]
	p.done = new(smallModule)
	p.Functions = slices.Grow(p.done.function[:0], counts[classFunction])
	p.EntryPoints = slices.Grow(p.done.entryPoint[:0], counts[classEntryPoint])
	p.Capabilities = p.shared.capabilities.Take(counts[classCapability])[:0]
	p.annotations = p.shared.annotations.Take(1 + counts[classDecoration])[:1]
	p.members = p.shared.members.Take(c.members)
	p.blocks = p.shared.blocks.Take(counts[classLabel])[:0]
	reuse.Zero(&p.sorts, int(p.Bound))
	reuse.Zero(&p.values, int(p.Bound))
	p.sorts[0] = sortZero
	reuse.Empty(&p.deferred, counts[className]+counts[classDecoration])
	reuse.Empty(&p.facts, counts[classType])
}

func (p *parser) lengthError(at int) *Error {
	p.at = uint32(at)
	op, length := Op(p.words[at]), int(p.words[at]>>16)
	switch {
	case int(op) >= len(opTable) || opTable[op].class == classUnknown:
		return p.errorf("unknown opcode %d", uint16(op))
	case length > len(p.words)-at:
		return p.errorf("the file is truncated: the instruction has %d words and %d are left", length, len(p.words)-at)
	case length > int(opTable[op].most):
		return p.errorf("there are too many operands")
	default:
		return p.errorf("the instruction has %d words and needs at least %d", length, opTable[op].least)
	}
}
