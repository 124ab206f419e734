//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"context"
	"fmt"
	"slices"

	"github.com/spv2metal/spv2metal/metal"
)

const functionTypeKernel = 3

type library struct {
	device  *device
	library handle
}

// Specialize makes a pipeline state only for a kernel: that of another stage needs render targets and vertex layouts.
func (l *library) Specialize(ctx context.Context, name string, constants []metal.Constant) (metal.Pipeline, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s := l.device.enter()
	defer s.leave()
	gpu, compiled := l.device.device.borrow(s), l.library.borrow(s)
	if gpu == 0 || compiled == 0 {
		return nil, errClosed
	}
	function, err := newFunction(s, compiled, name, constants)
	if err != nil {
		return nil, err
	}
	result := &pipeline{device: l.device, name: name, kernel: s.integer(function, "functionType") == functionTypeKernel}
	if !result.kernel {
		return result, nil
	}
	state, reflection, err := newComputeState(s, gpu, function)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if needed, limit := s.integer(state, "staticThreadgroupMemoryLength"), l.device.info.ThreadgroupMemory; needed > limit {
		return nil, fmt.Errorf("%s needs %d bytes of threadgroup memory, and %s has %d", name, needed, l.device.info.Name, limit)
	}
	result.maxThreads = s.integer(state, "maxTotalThreadsPerThreadgroup")
	result.parameters = usedParameters(s, reflection)
	result.state.keep(s, state)
	return result, nil
}

func (l *library) Close() error {
	l.library.close(l.device.frameworks)
	return nil
}

// newFunction checks the constants against those that the function declares, since Metal may abort on a wrong one.
func newFunction(s *scope, library object, name string, constants []metal.Constant) (object, error) {
	nsName := s.nsString(name)
	generic := s.create(library, "newFunctionWithName:", nsName)
	if generic == 0 {
		return 0, fmt.Errorf("the source has no function named %q", name)
	}
	values := s.instance("MTLFunctionConstantValues")
	for _, declared := range s.elements(s.send(s.send(generic, "functionConstantsDictionary"), "allValues")) {
		index := s.integer(declared, "index")
		given := slices.IndexFunc(constants, func(c metal.Constant) bool { return int(c.Index) == index })
		if given < 0 {
			if s.boolean(declared, "required") {
				return 0, fmt.Errorf("%s needs a value for function constant %d (%s)", name, index, s.text(declared, "name"))
			}
			continue
		}
		constant := constants[given]
		if dataType(constant.Type) != s.integer(declared, "type") {
			return 0, fmt.Errorf("function constant %d (%s) is not of type %q", index, s.text(declared, "name"), constant.Type)
		}
		// Macs are little-endian, so a narrower value starts where its bits do.
		s.send(values, "setConstantValue:type:atIndex:", &constant.Bits, dataType(constant.Type), index)
	}
	function, err := s.createOrExplain(library, "newFunctionWithName:constantValues:error:", nsName, values)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return function, nil
}

// dataType returns the MTLDataType of a scalar, or MTLDataTypeNone.
func dataType(name string) int {
	return map[string]int{
		"float": 3, "half": 16, "int": 29, "uint": 33, "short": 37, "ushort": 41,
		"char": 45, "uchar": 49, "bool": 53, "long": 81, "ulong": 85, "bfloat": 121,
	}[name]
}

func newComputeState(s *scope, gpu, function object) (state, reflection object, err error) {
	const optionBindingInfo = 1
	state, err = s.createOrExplain(gpu, "newComputePipelineStateWithFunction:options:reflection:error:",
		function, optionBindingInfo, &reflection)
	return state, reflection, err
}
