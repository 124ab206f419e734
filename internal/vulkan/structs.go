//go:build linux && (amd64 || arm64)

package vulkan

// The structs of vulkan_core.h. Go pads them as C does; blank fields stay zero.

type handle uintptr

type header struct {
	kind uint32
	next *header
}

// Values of VkStructureType.
const (
	typeApplication            = 0
	typeInstance               = 1
	typeDeviceQueue            = 2
	typeDevice                 = 3
	typeSubmit                 = 4
	typeMemoryAllocate         = 5
	typeBuffer                 = 12
	typeBufferView             = 13
	typeImage                  = 14
	typeImageView              = 15
	typeShaderModule           = 16
	typeShaderStage            = 18
	typeComputePipeline        = 29
	typePipelineLayout         = 30
	typeSampler                = 31
	typeSetLayout              = 32
	typeDescriptorPool         = 33
	typeSetAllocate            = 34
	typeWriteDescriptor        = 35
	typeCommandPool            = 39
	typeCommandBufferAllocate  = 40
	typeCommandBufferBegin     = 42
	typeImageBarrier           = 45
	typeMemoryBarrier          = 46
	typeFeatures11             = 49
	typeFeatures12             = 51
	typeFeatures13             = 53
	typeFeatures               = 1000059000
	typeProperties             = 1000059001
	typeMemoryAllocateFlags    = 1000060000
	typeSubgroupProperties     = 1000094000
	typeBufferAddress          = 1000244001
	typeAtomicFloatFeatures    = 1000260000
	typeExplicitLayoutFeatures = 1000336000
	typeRotateFeatures         = 1000416000
	typeCooperativeFeatures    = 1000506000
)

// list is a count followed by a pointer, where the count starts on a multiple of 8.
type list[T any] struct {
	count uint32
	first *T
}

func listOf[T any](items ...T) list[T] {
	if len(items) == 0 {
		return list[T]{}
	}
	return list[T]{uint32(len(items)), &items[0]}
}

// flaggedList is a list whose count shares its 8 bytes with the field before it.
type flaggedList[T any] struct {
	before, count uint32
	first         *T
}

func (l list[T]) after(field uint32) flaggedList[T] { return flaggedList[T]{field, l.count, l.first} }

type applicationInfo struct {
	header
	_          [3]uintptr
	_          uint32
	apiVersion uint32
}

type instanceInfo struct {
	header
	_           uint32
	application *applicationInfo
	_, _        list[*byte]
}

type properties struct {
	header
	apiVersion uint32
	_          [4]uint32
	name       [256]byte
	_          [128]uint64 // room for the limits
}

type subgroupProperties struct {
	header
	size, _, operations, _ uint32
}

// features has room for any struct of features, which are all a run of booleans.
type features struct {
	header
	enabled [64]uint32
}

type extensionProperties struct {
	name [256]byte
	_    uint32
}

type queueFamily struct {
	flags uint32
	_     [5]uint32
}

type memoryProperties struct {
	count uint32
	types [32]struct{ flags, _ uint32 }
	_     [33]uint64
}

type queueInfo struct {
	header
	_, family  uint32
	priorities list[float32]
}

type deviceInfo struct {
	header
	queues     flaggedList[queueInfo]
	_          list[*byte]
	extensions list[*byte]
	_          uintptr
}

type memoryRequirements struct {
	size, _  uint64
	typeBits uint32
}

type allocateInfo struct {
	header
	size      uint64
	typeIndex uint32
}

// flagsInfo is VkMemoryAllocateFlagsInfo, VkCommandPoolCreateInfo, VkCommandBufferBeginInfo or VkMemoryBarrier.
type flagsInfo struct {
	header
	first, second uint32
	_             uintptr
}

type bufferInfo struct {
	header
	_        uint32
	size     uint64
	usage, _ uint32
	_        list[uint32]
}

type addressInfo struct {
	header
	buffer handle
}

type bufferViewInfo struct {
	header
	_         uint32
	buffer    handle
	format    uint32
	_, length uint64
}

type imageInfo struct {
	header
	flags, imageType, format uint32
	extent                   [3]uint32
	levels, layers, samples  uint32
	_, usage, _              uint32
	_                        list[uint32]
	_                        uint32
}

type subresourceRange struct{ aspect, _, levels, _, layers uint32 }

type imageViewInfo struct {
	header
	_                uint32
	image            handle
	viewType, format uint32
	_                [4]uint32
	whole            subresourceRange
}

type imageBarrier struct {
	header
	_, access, _, layout uint32
	fromFamily, toFamily uint32
	image                handle
	whole                subresourceRange
}

type imageCopy struct {
	offset                   uint64
	_                        [2]uint32
	aspect, level, _, layers uint32
	_                        [3]int32
	extent                   [3]uint32
}

type samplerInfo struct {
	header
	_, mag, min, mip       uint32
	address                [3]uint32
	_                      [3]uint32
	compareEnable, compare uint32
	minLOD, maxLOD         float32
	border, _              uint32
}

type shaderInfo struct {
	header
	_    uint32
	size uint64
	code *byte
}

type layoutBinding struct {
	binding, kind, count, stages uint32
	_                            uintptr
}

type setLayoutInfo struct {
	header
	bindings flaggedList[layoutBinding]
}

type pushRange struct{ stages, _, size uint32 }

type pipelineLayoutInfo struct {
	header
	sets flaggedList[handle]
	push list[pushRange]
}

type specEntry struct {
	id, offset uint32
	size       uint64
}

type specInfo struct {
	entries list[specEntry]
	size    uint64
	data    *uint64
}

type stageInfo struct {
	header
	_, stage uint32
	module   handle
	name     *byte
	spec     *specInfo
}

type pipelineInfo struct {
	header
	_         uint32
	stage     stageInfo
	layout, _ handle
	_         int32
}

type poolSize struct{ kind, count uint32 }

type descriptorPoolInfo struct {
	header
	_, maxSets uint32
	sizes      list[poolSize]
}

type setAllocateInfo struct {
	header
	pool    handle
	layouts list[handle]
}

type imageDescriptor struct {
	sampler, view handle
	layout        uint32
}

type bufferDescriptor struct {
	buffer    handle
	_, length uint64
}

type descriptorWrite struct {
	header
	set                           handle
	binding, element, count, kind uint32
	image                         *imageDescriptor
	buffer                        *bufferDescriptor
	texels                        *handle
}

type commandBufferInfo struct {
	header
	pool     handle
	_, count uint32
}

type submitInfo struct {
	header
	_        list[handle]
	_        uintptr
	commands list[handle]
	_        list[handle]
}
