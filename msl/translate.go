package msl

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/spv2metal/spv2metal/internal/reuse"
	"github.com/spv2metal/spv2metal/spirv"
)

// Translate turns the module's entry points into one Metal source file.
func Translate(module *spirv.Module, options Options) (result *Result, err error) {
	if module == nil {
		return nil, &OptionError{Reason: "there is no module to translate"}
	}
	t := translators.Get().(*translator)
	defer func() {
		if stopped := recover(); stopped != nil {
			result, err = nil, t.failure(stopped)
		}
		t.release()
	}()
	t.start(module, options)
	t.translate()
	return t.result, nil
}

// translate runs the passes. Structure and placement run per function, just before it is printed. Layout and
// names answer on demand, so that only what the output mentions is decided and declared.
func (t *translator) translate() {
	if ceiling := t.options.MaxVersion; ceiling != 0 && ceiling < t.result.Version {
		t.result.Version = ceiling
		t.require(since{Version11, Version10}, "the platform")
	}
	t.selectEntries()
	if t.m.Unchecked != nil {
		t.current = *t.m.Unchecked
		t.refuse("it works on a type that is not supported, such as this module's %v", t.m.OtherType())
	}
	t.collectGlobals()
	t.scanUsage()
	t.planSpecialization()
	t.planFloatControls()
	t.planInterfaces()
	t.printEntries()
	if t.tooNew != nil {
		panic(abort{t.tooNew})
	}
	t.assemble()
}

// translator is the state of one translation. Each embedded struct belongs to one pass and keeps its memory for the
// next translation.
type translator struct {
	m       spirv.Module // a copy saves a load at every use
	options Options
	result  *Result
	tooNew  *UnsupportedError // the newest feature so far that is past Options.MaxVersion
	current spirv.Inst        // the instruction that an error names; a copy, as it changes too often to be a pointer

	values  []value    // by id
	types   []typeInfo // by Type.Index
	entries []entry

	// For the result.
	lasting        stringPool
	stageVariables reuse.Block[StageVariable]

	usage
	specialization
	floatControls
	interfacePlan
	layout
	structure
	placement
	namer
	printer
	stage stage
}

// noInstruction is current while an entry point itself is at fault.
var noInstruction spirv.Inst

var translators = sync.Pool{New: func() any { return new(translator) }}

func (t *translator) start(module *spirv.Module, options Options) {
	t.m, t.options, t.current = *module, options, noInstruction
	t.result, t.tooNew = newResult(), nil
	t.result.Platform, t.result.MathMode, t.result.Version = options.Platform, MathFast, Version12
	reuse.Zero(&t.values, int(module.Bound))
	reuse.Zero(&t.types, len(module.Types))
	t.entries = t.entries[:0]
	t.floatControls.reset(module)
	t.epoch, t.written, t.replanned = 0, 0, 0
	t.stage.printing = false
	t.usage.reset(module)
	t.choosePlainRows()
	t.specialization.reset()
	t.interfacePlan.reset()
	t.layout.reset()
	t.namer.reset()
	t.printer.reset(module)
}

// newResult leaves room for one entry point in the same allocation.
func newResult() *Result {
	both := new(struct {
		Result
		first [1]EntryPoint
	})
	both.EntryPoints = both.first[:0]
	return &both.Result
}

// maxPooledBytes keeps a stream of small shaders from holding on to the tables of a huge one.
const maxPooledBytes = 8 << 20

// release returns t to the pool. It still refers to the caller's module, until it is used again or two collections pass.
func (t *translator) release() {
	const bytesEach = 64 // roughly, for an id or an instruction
	if bytesEach*(len(t.values)+len(t.m.Insts))+t.outputSize() <= maxPooledBytes {
		translators.Put(t)
	}
}

// abort carries an error up to Translate, so that the passes need not thread one through every call.
type abort struct{ err error }

func (t *translator) failure(recovered any) error {
	switch cause := recovered.(type) {
	case abort:
		return cause.err
	case runtime.Error:
		return errors.New(t.unsupported("internal error, please report it: " + cause.Error()).Error())
	}
	panic(recovered)
}

func (t *translator) unsupported(reason string) *UnsupportedError {
	if t.current == noInstruction {
		return &UnsupportedError{Op: spirv.OpEntryPoint, Reason: reason}
	}
	err := &UnsupportedError{Op: t.current.Op, Offset: t.m.Offset(&t.current), Reason: reason}
	for position := range t.m.Insts {
		if t.m.Insts[position] == t.current {
			err.Line, _ = t.m.Line(uint32(position))
		}
	}
	return err
}

// refuse ends the translation at the current instruction.
func (t *translator) refuse(format string, args ...any) {
	panic(abort{t.unsupported(fmt.Sprintf(format, args...))})
}

// invalid ends the translation of a module that breaks a rule of SPIR-V.
func (t *translator) invalid(inst *spirv.Inst, reason string) {
	panic(abort{t.m.Errorf(inst, "%s", reason)})
}

func (t *translator) rejectOptions(format string, args ...any) {
	panic(abort{&OptionError{Reason: fmt.Sprintf(format, args...)}})
}

// since is the first version that has a feature, on each platform.
type since struct{ macOS, iOS Version }

// require raises the output's version to what the feature needs.
func (t *translator) require(first since, feature string) {
	needs := first.macOS
	if t.options.Platform == IOS {
		needs = first.iOS
	}
	if needs > t.result.Version {
		t.raiseVersion(needs, feature)
	}
}

// raiseVersion lets the translation go on past the ceiling, so that the error names the version for the whole module.
func (t *translator) raiseVersion(needs Version, feature string) {
	if ceiling := t.options.MaxVersion; ceiling != 0 && needs > ceiling {
		t.tooNew = t.unsupported(fmt.Sprintf("%s needs MSL %v, and the version is limited to %v", feature, needs, ceiling))
		t.tooNew.Needs = needs
	}
	t.result.Version = needs
}

// assemble joins the sections of the file.
func (t *translator) assemble() {
	t.current = noInstruction
	functions := len(t.out)
	t.printPreamble()
	parts := append(make([][]byte, 0, 4), t.out[functions:], t.helperText)
	parts = append(append(parts, t.earlierDeclarations.chunks...), t.declarations)
	parts = append(append(parts, t.earlierFunctions.chunks...), t.out[:functions])
	t.result.Source = t.lasting.join(parts...)
}
