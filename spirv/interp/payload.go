package interp

// collectPayload gathers what a task shader's workgroup hands to its mesh shaders.
func (r *run) collectPayload(v *variable, w *workgroup) Output {
	offsets, size := payloadOffsets(v.leaves)
	payload := Output{Data: make([]byte, size), Writes: Writes{Stray: true}}
	for n, l := range v.leaves {
		r.recordShared(&payload, offsets[n], l, v, w)
	}
	return payload
}

func payloadOffsets(leaves []leaf) (offsets []int, size int) {
	for _, l := range leaves {
		size = int(alignUp(int64(size), int64(l.size)))
		offsets, size = append(offsets, size), size+int(l.size)
	}
	return offsets, size
}

// receivePayload fills a mesh shader's payload. What the caller's is too short for stays undefined.
func (r *run) receivePayload(v *variable, memory *region) {
	offsets, _ := payloadOffsets(v.leaves)
	for n, l := range v.leaves {
		if offsets[n]+int(l.size) <= len(r.dispatch.Payload) {
			memory.preset(l, l.input(r.dispatch.Payload[offsets[n]:]))
		}
	}
}
