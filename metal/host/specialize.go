package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spv2metal/spv2metal/metal"
	"github.com/spv2metal/spv2metal/metal/host/internal/clang"
	"github.com/spv2metal/spv2metal/metal/host/internal/launch"
	"github.com/spv2metal/spv2metal/metal/host/internal/runner"
	"github.com/spv2metal/spv2metal/metal/host/internal/scan"
)

// build is a library's machine code. It serves every function and every set of function constants.
type build struct {
	sync.Mutex
	program *runner.Program
	entries map[*scan.Function]launch.Entry
	// rejected is kept, so that each of many functions does not run clang again to hear it.
	rejected error
}

// Specialize prepares the named function. The first call compiles the library to machine code.
func (l *library) Specialize(ctx context.Context, name string, constants []metal.Constant) (metal.Pipeline, error) {
	function := l.file.Function(name)
	if function == nil {
		return nil, fmt.Errorf("the library has no function %q: it has %s", name, l.functionNames())
	}
	values, err := l.constantValues(constants)
	if err != nil {
		return nil, err
	}
	if err := l.buildOnce(ctx); err != nil {
		return nil, err
	}
	entry := l.build.entries[function]
	if entry.Err != nil {
		return nil, entry.Err
	}
	return newPipeline(l, function, entry, values), nil
}

func (l *library) functionNames() string {
	if len(l.file.Functions) == 0 {
		return "no entry functions"
	}
	names := make([]string, len(l.file.Functions))
	for i, function := range l.file.Functions {
		names[i] = function.Name
	}
	return strings.Join(names, ", ")
}

// constantValues leaves out the constants that the source does not declare, as Metal does.
func (l *library) constantValues(constants []metal.Constant) (values []runner.Constant, err error) {
	for _, constant := range slices.Backward(constants) { // the last value for an index wins
		i := slices.IndexFunc(l.file.Constants, func(c scan.FunctionConstant) bool { return c.Index == constant.Index })
		if i < 0 {
			continue
		}
		declared := l.file.Constants[i]
		if scan.CanonicalName(constant.Type) != declared.Type.Name {
			return nil, fmt.Errorf("function constant %d (%s) has the type %s, not %s",
				constant.Index, declared.Name, declared.Type.Name, constant.Type)
		}
		if _, lanes := declared.Type.Numeric(); lanes != 1 {
			return nil, fmt.Errorf("function constant %d (%s) is not a scalar", constant.Index, declared.Name)
		}
		if declared.Type.Name == "bool" {
			constant.Bits = min(constant.Bits, 1)
		}
		values = append(values, runner.Constant{Index: constant.Index, Bits: constant.Bits})
	}
	return values, nil
}

func (l *library) buildOnce(ctx context.Context) error {
	b := &l.build
	b.Lock()
	defer b.Unlock()
	if b.program != nil || b.rejected != nil {
		return b.rejected
	}
	source, entries := launch.Program(l.file)
	program, err := runner.Build(ctx, l.device.clang, l.dialect, source)
	if failure, ok := errors.AsType[*clang.Error](err); ok {
		if err = l.typeCheck(ctx); err == nil {
			err = errors.New("the source is valid, but the host device cannot build it:\n" +
				inMetalTerms(failure.Output, l.device.clang.Include()))
		}
		if ctx.Err() == nil {
			b.rejected = err
		}
	}
	if err != nil {
		return err
	}
	b.program, b.entries = program, entries
	return nil
}
