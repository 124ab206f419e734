//go:build linux && (amd64 || arm64)

package vulkan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/spirv"
	"github.com/spv2metal/spv2metal/spirv/interp"
)

const (
	bindCompute    = 1
	stageHost      = 0x4000
	stageAll       = 0x10000
	accessHostRead = 0x2000
	accessMemory   = 0x8000 | 0x10000
)

// run holds the objects of one dispatch.
type run struct {
	calls
	memory    *memoryProperties
	module    *spirv.Module
	resources interp.Resources
	buffers   map[*interp.Buffer]mapped
	images    map[*interp.Image]*gpuImage
	// compares says that the module samples with a reference, which in Vulkan needs a sampler made for it.
	compares bool
}

// Dispatch runs the first entry point of a binary as the interpreter would, and leaves the results in the resources.
// The error wraps errors.ErrUnsupported for a capability that the driver lacks, or a resource that this package cannot make.
func (d *Device) Dispatch(binary []byte, spec map[uint32]uint64, dispatch interp.Dispatch) error {
	module, err := spirv.Parse(binary)
	if err != nil {
		return err
	}
	for _, capability := range module.Capabilities {
		if d.lacks[capability] {
			return fmt.Errorf("%w: %s lacks %v", errors.ErrUnsupported, d.Name, capability)
		}
	}
	r := &run{
		calls: calls{loader: d.loader, device: d.device}, memory: &d.memory, module: module, resources: dispatch.Resources,
		buffers: map[*interp.Buffer]mapped{}, images: map[*interp.Image]*gpuImage{},
	}
	defer r.Close()
	r.compares = slices.ContainsFunc(module.Insts, func(inst spirv.Inst) bool { return strings.Contains(inst.Op.String(), "Dref") })
	setLayouts, sets := r.descriptorSets()
	for _, buffer := range r.resources.Addressable {
		r.buffer(buffer)
	}
	for _, made := range r.buffers {
		r.relocate(made.memory, false)
	}
	push := make([]byte, (len(r.resources.Push)+3)&^3)
	copy(push, r.resources.Push)
	r.relocate(push, false)
	layoutInfo := &pipelineLayoutInfo{header: header{kind: typePipelineLayout}, sets: listOf(setLayouts...).after(0)}
	if len(push) > 0 {
		layoutInfo.push = listOf(pushRange{stages: stageCompute, size: uint32(len(push))})
	}
	layout := r.create("PipelineLayout", layoutInfo)
	pipeline := r.pipeline(binary, spec, layout)

	r.submit(d, func(commands handle) {
		r.encodeUploads(commands)
		r.barrier(commands)
		r.do("vkCmdBindPipeline", commands, bindCompute, pipeline)
		if len(sets) > 0 {
			r.do("vkCmdBindDescriptorSets", commands, bindCompute, layout, 0, len(sets), sets, 0, 0)
		}
		if len(push) > 0 {
			r.do("vkCmdPushConstants", commands, layout, stageCompute, 0, len(push), push)
		}
		r.do("vkCmdDispatch", commands, dispatch.Groups[0], dispatch.Groups[1], dispatch.Groups[2])
		r.barrier(commands)
		r.encodeDownloads(commands)
		r.barrier(commands)
	})
	for buffer, made := range r.buffers {
		r.relocate(made.memory, true)
		copy(buffer.Data, made.memory)
	}
	for image, made := range r.images {
		copy(image.Data, made.staging.memory)
	}
	return r.err
}

func (r *run) pipeline(binary []byte, spec map[uint32]uint64, layout handle) (pipeline handle) {
	shader := r.create("ShaderModule", &shaderInfo{header: header{kind: typeShaderModule}, size: uint64(len(binary)), code: &binary[0]})
	name := []byte(r.module.EntryPoints[0].Name + "\x00")
	stage := stageInfo{header: header{kind: typeShaderStage}, stage: stageCompute, module: shader, name: &name[0], spec: r.specialization(spec)}
	info := &pipelineInfo{header: header{kind: typeComputePipeline}, stage: stage, layout: layout}
	r.try("vkCreateComputePipelines", r.device, 0, 1, info, 0, &pipeline)
	r.later("vkDestroyPipeline", r.device, pipeline, 0)
	return pipeline
}

func (r *run) specialization(spec map[uint32]uint64) *specInfo {
	const boolBytes = 4
	var entries []specEntry
	var values []uint64
	for _, constant := range r.module.Globals {
		id, isSpec := r.module.Decoration(constant.Result, spirv.DecorationSpecId)
		if value, given := spec[id]; isSpec && given {
			entry := specEntry{id: id, offset: uint32(8 * len(values)), size: boolBytes}
			if width := r.module.Type(constant.Type).Width; width > 0 {
				entry.size = uint64(width / 8)
			}
			entries, values = append(entries, entry), append(values, value)
		}
	}
	return &specInfo{listOf(entries...), uint64(8 * len(values)), listOf(values...).first}
}

func (r *run) submit(d *Device, encode func(commands handle)) {
	pool := r.create("CommandPool", &flagsInfo{header: header{kind: typeCommandPool}, second: d.family})
	var commands handle
	r.try("vkAllocateCommandBuffers", r.device, &commandBufferInfo{header: header{kind: typeCommandBufferAllocate}, pool: pool, count: 1}, &commands)
	r.try("vkBeginCommandBuffer", commands, &flagsInfo{header: header{kind: typeCommandBufferBegin}})
	encode(commands)
	r.try("vkEndCommandBuffer", commands)
	r.try("vkQueueSubmit", d.queue, 1, &submitInfo{header: header{kind: typeSubmit}, commands: listOf(commands)}, 0)
	r.try("vkQueueWaitIdle", d.queue)
}

func (r *run) barrier(commands handle) {
	everything := &flagsInfo{header: header{kind: typeMemoryBarrier}, first: accessMemory, second: accessMemory | accessHostRead}
	r.do("vkCmdPipelineBarrier", commands, stageAll, stageAll|stageHost, 0, 1, everything, 0, 0, 0, 0)
}
