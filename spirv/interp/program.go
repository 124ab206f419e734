package interp

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"sync"

	"github.com/spv2metal/spv2metal/spirv"
)

// Limits that keep a small module from demanding much time or memory.
const (
	maxInvocations     = 1 << 12 // in a workgroup
	maxScalars         = 1 << 22 // in all the values and variables of a program, besides 32 for each instruction
	maxRegisterCells   = 1 << 25 // in the registers of the subgroups that run at one time
	maxWorkgroupMemory = 1 << 22 // in bytes
	maxOutputBytes     = 1 << 26 // in one stage output of one run
	maxSubgroups       = 1 << 25 // in one run
	defaultStepLimit   = 50_000_000
)

// Program is an entry point that is ready to run. It is safe from many goroutines.
type Program struct {
	module  *spirv.Module
	entry   *spirv.EntryPoint
	options Options

	size        [3]uint32
	invocations int // in a workgroup; 0 if the stage has none
	lanes       int // the subgroup size, or less if a workgroup is smaller

	steps     []step
	blocks    []block
	main      *function
	registers int
	constants []constant
	scalars   map[spirv.ID]uint64
	live      bitset

	variables       []*variable // by number
	variableOf      map[spirv.ID]*variable
	own             []*variable // those in registers, other than Function variables
	inputs, outputs []varying
	// physicalGranule is the size of the smallest scalar stored through a physical pointer; 0 if none is.
	physicalGranule uint8

	maximal        bool // MaximallyReconvergesKHR
	barriers       bool // of any scope
	matrixElements bool // an element of a cooperative matrix is picked by its index

	subgroups sync.Pool
}

// constant is a register that never changes.
type constant struct {
	reg   reg
	value cell
}

// Prepare specializes an entry point and decodes it for running.
func Prepare(module *spirv.Module, options Options) (program *Program, err error) {
	if options.Entry == nil {
		if len(module.EntryPoints) == 0 {
			return nil, errors.New("the module has no entry point")
		}
		options.Entry = &module.EntryPoints[0]
	}
	if options.SubgroupSize == 0 {
		options.SubgroupSize = 32
	}
	if options.StepLimit <= 0 {
		options.StepLimit = defaultStepLimit
	}
	if size := options.SubgroupSize; size > 64 || bits.OnesCount(uint(size)) != 1 {
		return nil, fmt.Errorf("subgroup size %d is not a power of two from 1 to 64", size)
	}
	defer catch(&err)
	if module.Unchecked != nil {
		unsupported(fmt.Sprintf("%v on a type such as this module's %v", module.Unchecked.Op, module.OtherType()))
	}
	return compile(module, options), nil
}

// WorkgroupSize returns the size of a workgroup after specialization. A tessellation control shader's is its patch.
func (p *Program) WorkgroupSize() [3]uint32 { return p.size }

// Constant returns the bits of a scalar constant after specialization, such as the Length of an array type.
func (p *Program) Constant(id spirv.ID) (bits uint64, ok bool) {
	bits, ok = p.scalars[id]
	return bits, ok
}

// Access reports whether code that can run uses a global variable, and whether it may write to its memory.
func (p *Program) Access(variable spirv.ID) (used, written bool) {
	v := p.variableOf[variable]
	return v != nil, v != nil && v.granule != 0
}

// Coverage returns the live blocks, with none run.
func (p *Program) Coverage() Coverage { return Coverage{live: p.live} }

// Inputs lists the stage inputs that a Call supplies. The interpreter works out the built-ins of workgroups and
// subgroups, HelperInvocation and InvocationId itself.
func (p *Program) Inputs() []Varying { return describe(p.inputs) }

// Outputs lists the stage outputs.
func (p *Program) Outputs() []Varying { return describe(p.outputs) }

// Dispatch runs a compute, task or mesh shader. After an error, the resources hold what was written until then.
func (p *Program) Dispatch(ctx context.Context, dispatch Dispatch) (*Result, error) {
	if !p.dispatched() {
		return nil, fmt.Errorf("a %v shader is run with Call, not Dispatch", p.entry.Model)
	}
	groups := float64(dispatch.Groups[0]) * float64(dispatch.Groups[1]) * float64(dispatch.Groups[2])
	if groups*float64(p.subgroupsPerWorkgroup()) > maxSubgroups {
		return nil, &UnsupportedError{What: fmt.Sprintf("more than %d subgroups in a dispatch", maxSubgroups)}
	}
	r := &run{Program: p, dispatch: dispatch, resources: dispatch.Resources, workgroups: int(groups)}
	return r.execute(ctx)
}

// Call runs a vertex, fragment or tessellation shader.
func (p *Program) Call(ctx context.Context, call Call) (*Result, error) {
	if p.dispatched() {
		return nil, fmt.Errorf("a %v shader is run with Dispatch, not Call", p.entry.Model)
	}
	if err := p.checkCall(call); err != nil {
		return nil, err
	}
	each := max(p.invocations, p.lanes)
	r := &run{Program: p, call: call, resources: call.Resources, workgroups: (call.Invocations + each - 1) / each}
	return r.execute(ctx)
}

func (p *Program) dispatched() bool {
	return p.invocations != 0 && p.entry.Model != spirv.ExecutionModelTessellationControl
}

func (p *Program) subgroupsPerWorkgroup() int { return max(1, (p.invocations+p.lanes-1)/p.lanes) }

// abort carries an error up to catch, which spares every instruction a result to check.
type abort struct{ err error }

func fail(err error) { panic(abort{err}) }

func unsupported(what string) { fail(&UnsupportedError{What: what}) }

// errMalformed marks an instruction that breaks a rule of SPIR-V which the decoder does not check.
var errMalformed = errors.New("the module is not valid SPIR-V")

func catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case abort:
		*err = caught.err
	default:
		*err = fmt.Errorf("%w, or the interpreter has a fault: %v", errMalformed, caught)
	}
}
