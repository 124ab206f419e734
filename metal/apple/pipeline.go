//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spv2metal/spv2metal/metal"
)

const (
	statusCompleted = 4
	usageRead       = 1
	usageWrite      = 2
)

var errNoEncoder = errors.New("the Metal device gave no command encoder")

type pipeline struct {
	device     *device
	name       string
	kernel     bool
	state      handle
	maxThreads int
	parameters []parameter
}

func (p *pipeline) Dispatch(ctx context.Context, dispatch metal.Dispatch) (metal.Counters, error) {
	if err := errors.Join(ctx.Err(), p.check(dispatch)); err != nil {
		return metal.Counters{}, err
	}
	s := p.device.enter()
	defer s.leave()
	gpu, queue, state := p.device.device.borrow(s), p.device.queue.borrow(s), p.state.borrow(s)
	if gpu == 0 || queue == 0 || state == 0 {
		return metal.Counters{}, errClosed
	}
	if dispatch.Threadgroups.Count() == 0 {
		return metal.Counters{}, nil // Metal asserts on an empty grid
	}
	bound, err := newResources(s, p.device, gpu, dispatch.Bindings, p.parameters)
	if err != nil {
		return metal.Counters{}, err
	}

	// Copies have command buffers of their own, so that the GPU time is the kernel's.
	if len(bound.textures) > 0 {
		if _, err := submit(ctx, s, queue, bound.encodeUploads); err != nil {
			return metal.Counters{}, err
		}
	}
	samples := newSamples(s, gpu)
	elapsed, err := submit(ctx, s, queue, func(commands object) error {
		return encodeKernel(s, commands, state, dispatch, bound, samples)
	})
	if err == nil && len(bound.textures) > 0 {
		_, err = submit(ctx, s, queue, bound.encodeDownloads)
	}
	if err != nil {
		return metal.Counters{}, fmt.Errorf("%s: %w", p.name, err)
	}
	bound.readBack()
	return metal.Counters{GPUTime: elapsed, Values: samples.resolve(s)}, nil
}

// check finds what Metal would answer with an assertion or an exception, neither of which Go can catch.
func (p *pipeline) check(dispatch metal.Dispatch) error {
	if !p.kernel {
		return fmt.Errorf("%s is not a kernel, so it cannot be dispatched", p.name)
	}
	limits := p.device.info
	// A kernel that needs many registers allows fewer threads than the device.
	limits.Name, limits.MaxThreads = p.name+" on "+limits.Name, p.maxThreads
	if err := dispatch.Validate(limits); err != nil {
		return err
	}
	for _, parameter := range p.parameters {
		if err := parameter.check(p.device, dispatch.Bindings); err != nil {
			return err
		}
	}
	return nil
}

func encodeKernel(s *scope, commands, state object, dispatch metal.Dispatch, bound *resources, samples samples) error {
	encoder := s.send(commands, "computeCommandEncoderWithDescriptor:", samples.passDescriptor(s))
	if encoder == 0 {
		return errNoEncoder
	}
	s.send(encoder, "setComputePipelineState:", state)
	for slot, buffer := range dispatch.Bindings.Buffers {
		s.send(encoder, "setBuffer:offset:atIndex:", bound.buffers[buffer], 0, int(slot))
	}
	for slot, texture := range dispatch.Bindings.Textures {
		s.send(encoder, "setTexture:atIndex:", bound.textures[texture].texture, int(slot))
	}
	for slot, sampler := range dispatch.Bindings.Samplers {
		s.send(encoder, "setSamplerState:atIndex:", bound.samplers[sampler], int(slot))
	}
	for resource, usage := range bound.indirect {
		s.send(encoder, "useResource:usage:", resource, usage)
	}
	samples.take(s, encoder, sampleBefore)
	s.send(encoder, "dispatchThreadgroups:threadsPerThreadgroup:", dispatch.Threadgroups, dispatch.ThreadsPerThreadgroup)
	samples.take(s, encoder, sampleAfter)
	s.send(encoder, "endEncoding")
	return nil
}

// submit runs one command buffer and returns how long the GPU spent on it, or 0 if Metal does not say.
func submit(ctx context.Context, s *scope, queue object, encode func(commands object) error) (time.Duration, error) {
	commands := s.send(queue, "commandBuffer")
	if commands == 0 {
		return 0, errors.New("the Metal device gave no command buffer")
	}
	if err := encode(commands); err != nil {
		return 0, err
	}
	s.send(commands, "commit")
	select {
	case <-completion(s, commands):
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	if s.integer(commands, "status") != statusCompleted {
		return 0, fmt.Errorf("the GPU failed: %w", s.goError(s.send(commands, "error")))
	}
	start, end := s.sendDouble(commands, s.selector("GPUStartTime")), s.sendDouble(commands, s.selector("GPUEndTime"))
	if start <= 0 || end < start {
		return 0, nil
	}
	return time.Duration((end - start) * float64(time.Second)), nil
}

// completion waits on another thread. Metal cannot stop a command buffer, so that thread keeps everything that the
// GPU may touch alive until the end, even if the caller gives up.
func completion(s *scope, commands object) <-chan struct{} {
	held := append(slices.Clone(s.owned), commands)
	for _, o := range held {
		s.send(o, "retain")
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		waiter := s.enter()
		defer waiter.leave()
		waiter.owned = held
		waiter.send(commands, "waitUntilCompleted")
	}()
	return done
}

func (p *pipeline) Close() error {
	p.state.close(p.device.frameworks)
	return nil
}
