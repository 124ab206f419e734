package metal

import (
	"encoding/json"
	"time"
)

// Counter names one of the 15 values of MTLCommonCounter.
type Counter string

// The common counters.
const (
	CounterTimestamp                         Counter = "timestamp"
	CounterTessellationInputPatches          Counter = "tessellationInputPatches"
	CounterVertexInvocations                 Counter = "vertexInvocations"
	CounterPostTessellationVertexInvocations Counter = "postTessellationVertexInvocations"
	CounterClipperInvocations                Counter = "clipperInvocations"
	CounterClipperPrimitivesOut              Counter = "clipperPrimitivesOut"
	CounterFragmentInvocations               Counter = "fragmentInvocations"
	CounterFragmentsPassed                   Counter = "fragmentsPassed"
	CounterComputeKernelInvocations          Counter = "computeKernelInvocations"
	CounterTotalCycles                       Counter = "totalCycles"
	CounterVertexCycles                      Counter = "vertexCycles"
	CounterTessellationCycles                Counter = "tessellationCycles"
	CounterPostTessellationVertexCycles      Counter = "postTessellationVertexCycles"
	CounterFragmentCycles                    Counter = "fragmentCycles"
	CounterRenderTargetWriteCycles           Counter = "renderTargetWriteCycles"
)

// CommonCounters returns every counter, in Metal's order.
func CommonCounters() []Counter {
	return []Counter{
		CounterTimestamp, CounterTessellationInputPatches, CounterVertexInvocations,
		CounterPostTessellationVertexInvocations, CounterClipperInvocations, CounterClipperPrimitivesOut,
		CounterFragmentInvocations, CounterFragmentsPassed, CounterComputeKernelInvocations, CounterTotalCycles,
		CounterVertexCycles, CounterTessellationCycles, CounterPostTessellationVertexCycles, CounterFragmentCycles,
		CounterRenderTargetWriteCycles,
	}
}

// Counters are what a device measured during one dispatch. In the zero value everything is unavailable.
type Counters struct {
	// GPUTime is how long the kernel ran. It is unavailable unless it is positive.
	GPUTime time.Duration
	// Values holds how far each measured counter advanced; the timestamp counts the device's own ticks.
	// A counter that is not in the map is unavailable.
	Values map[Counter]uint64
}

// MarshalJSON gives "gpuTimeNanoseconds" and every common counter, with null for what is unavailable.
func (c Counters) MarshalJSON() ([]byte, error) {
	fields := map[Counter]*uint64{"gpuTimeNanoseconds": nil}
	if c.GPUTime > 0 {
		fields["gpuTimeNanoseconds"] = new(uint64(c.GPUTime))
	}
	for _, counter := range CommonCounters() {
		fields[counter] = nil
		if value, measured := c.Values[counter]; measured {
			fields[counter] = &value
		}
	}
	return json.Marshal(fields)
}
