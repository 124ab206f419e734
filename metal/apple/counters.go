//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/spv2metal/spv2metal/metal"
)

// Values of MTLCounterSamplingPoint.
const (
	atStageBoundary    = 0
	atDispatchBoundary = 2
)

// The indices of the two samples around a dispatch.
const (
	sampleBefore = iota
	sampleAfter
	sampleCount
)

const counterErrorValue = math.MaxUint64

// commonSets lists the fields of each MTLCounterResult struct in order.
var commonSets = [...]struct {
	constant string
	fields   []metal.Counter
}{
	{"MTLCommonCounterSetTimestamp", []metal.Counter{metal.CounterTimestamp}},
	{"MTLCommonCounterSetStageUtilization", []metal.Counter{
		metal.CounterTotalCycles, metal.CounterVertexCycles, metal.CounterTessellationCycles,
		metal.CounterPostTessellationVertexCycles, metal.CounterFragmentCycles, metal.CounterRenderTargetWriteCycles,
	}},
	{"MTLCommonCounterSetStatistic", []metal.Counter{
		metal.CounterTessellationInputPatches, metal.CounterVertexInvocations, metal.CounterPostTessellationVertexInvocations,
		metal.CounterClipperInvocations, metal.CounterClipperPrimitivesOut, metal.CounterFragmentInvocations,
		metal.CounterFragmentsPassed, metal.CounterComputeKernelInvocations,
	}},
}

// counterSet is a common set that the device can sample around a kernel.
type counterSet struct {
	set    object
	fields []metal.Counter
	// offered are the fields that the device fills.
	offered []metal.Counter
	// inEncoder says that a command takes the samples. Otherwise the pass descriptor asks for them.
	inEncoder bool
	buffer    object
}

// counterSets asks first, because sampling at a point that the device lacks is an assertion.
func counterSets(s *scope, gpu object) []counterSet {
	inEncoder := s.boolean(gpu, "supportsCounterSampling:", atDispatchBoundary)
	if !inEncoder && !s.boolean(gpu, "supportsCounterSampling:", atStageBoundary) {
		return nil
	}
	var sets []counterSet
	for _, common := range commonSets {
		set := named(s, s.send(gpu, "counterSets"), common.constant)
		if set == 0 {
			continue
		}
		offered := slices.DeleteFunc(slices.Clone(common.fields), func(c metal.Counter) bool {
			return named(s, s.send(set, "counters"), "MTLCommonCounter"+strings.ToUpper(string(c[:1]))+string(c[1:])) == 0
		})
		sets = append(sets, counterSet{set: set, fields: common.fields, offered: offered, inEncoder: inEncoder})
	}
	return sets
}

// named returns the element of an NSArray whose name is the value of one of Metal's constants, or nil.
func named(s *scope, array object, constant string) object {
	name := s.constant(constant)
	for _, element := range s.elements(array) {
		if s.boolean(name, "isEqualToString:", s.send(element, "name")) {
			return element
		}
	}
	return 0
}

func measuredCounters(sets []counterSet) []metal.Counter {
	return slices.DeleteFunc(metal.CommonCounters(), func(counter metal.Counter) bool {
		return !slices.ContainsFunc(sets, func(set counterSet) bool { return slices.Contains(set.offered, counter) })
	})
}

// samples are the sets that one dispatch has a sample buffer for.
type samples []counterSet

// newSamples leaves out a set whose buffer Metal refuses: its counters are then unavailable, and the kernel still runs.
func newSamples(s *scope, gpu object) samples {
	var result samples
	for _, set := range counterSets(s, gpu) {
		descriptor := s.instance("MTLCounterSampleBufferDescriptor")
		s.send(descriptor, "setCounterSet:", set.set)
		s.send(descriptor, "setStorageMode:", storageShared)
		s.send(descriptor, "setSampleCount:", sampleCount)
		var err error
		if set.buffer, err = s.createOrExplain(gpu, "newCounterSampleBufferWithDescriptor:error:", descriptor); err == nil {
			result = append(result, set)
		}
	}
	return result
}

func (sets samples) passDescriptor(s *scope) object {
	pass := s.send(s.class("MTLComputePassDescriptor"), "computePassDescriptor")
	for i, set := range sets {
		if !set.inEncoder {
			attachment := s.send(s.send(pass, "sampleBufferAttachments"), "objectAtIndexedSubscript:", i)
			s.send(attachment, "setSampleBuffer:", set.buffer)
			s.send(attachment, "setStartOfEncoderSampleIndex:", sampleBefore)
			s.send(attachment, "setEndOfEncoderSampleIndex:", sampleAfter)
		}
	}
	return pass
}

func (sets samples) take(s *scope, encoder object, index int) {
	for _, set := range sets {
		if set.inEncoder {
			s.send(encoder, "sampleCountersInBuffer:atSampleIndex:withBarrier:", set.buffer, index, true)
		}
	}
}

func (sets samples) resolve(s *scope) map[metal.Counter]uint64 {
	type nsRange struct{ Location, Length int }
	values := map[metal.Counter]uint64{}
	for _, set := range sets {
		words := make([]uint64, sampleCount*len(set.fields))
		data := s.memory(s.send(set.buffer, "resolveCounterRange:", nsRange{0, sampleCount}), "bytes")
		if _, err := binary.Decode(data, binary.LittleEndian, words); err == nil {
			set.addDifferences(values, words[:len(set.fields)], words[len(set.fields):])
		}
	}
	return values
}

func (set counterSet) addDifferences(values map[metal.Counter]uint64, before, after []uint64) {
	// A sample that was never taken reads as zeros, which no clock shows and no kernel leaves in a whole set.
	if !slices.ContainsFunc(after, func(value uint64) bool { return value != 0 && value != counterErrorValue }) {
		return
	}
	for i, counter := range set.fields {
		missed := counter == metal.CounterTimestamp && before[i] == 0
		if slices.Contains(set.offered, counter) && !missed && before[i] <= after[i] && after[i] != counterErrorValue {
			values[counter] = after[i] - before[i]
		}
	}
}
