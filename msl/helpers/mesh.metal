//@ spv_set_mesh_outputs
// Only the first thread's counts matter, and the others' may differ.
inline void spv_set_mesh_outputs(threadgroup uint2& counts, uint2 wanted, uint thread_index) {
    if (thread_index == 0) counts = wanted;
}

//@ spv_emit_mesh_tasks
// Only the first thread's size matters, and the others' may differ.
inline void spv_emit_mesh_tasks(thread metal::mesh_grid_properties& grid, uint3 size, uint thread_index) {
    if (thread_index == 0) grid.set_threadgroups_per_grid(size);
}

//@ spv_send_payload
// The payload holds a 32-bit atomic, so it is made of whole words.
template <typename Payload>
void spv_send_payload(object_data Payload& to, threadgroup Payload& from, uint thread_index, uint3 threads) {
    for (uint i = thread_index; i < sizeof(Payload) / 4; i += threads.x * threads.y * threads.z) {
        ((object_data uint*)&to)[i] = ((threadgroup uint*)&from)[i];
    }
}
