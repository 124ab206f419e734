//@ spv_cursor since 2.2
// A place in a buffer. The offset wraps, so one before the start is far past the end.
template <typename Bytes>
struct spv_cursor {
    Bytes bytes;
    ulong offset;
    uint size;
};

template <typename Bytes>
bool spv_outside(spv_cursor<Bytes> at, uint size) {
    return at.size < size || at.offset > at.size - size;
}

// These give a pointer the address space of the cursor's.
template <typename T> constant T* spv_typed(constant char* bytes) { return (constant T*)bytes; }
template <typename T> threadgroup T* spv_typed(threadgroup char* bytes) { return (threadgroup T*)bytes; }
template <typename T> const device T* spv_typed(const device char* bytes) { return (const device T*)bytes; }
template <typename T> device T* spv_typed(device char* bytes) { return (device T*)bytes; }
#if __METAL_VERSION__ >= 320
template <typename T>
volatile coherent(device) device T* spv_typed(volatile coherent(device) device char* bytes) {
    return (volatile coherent(device) device T*)bytes;
}
#endif

//@ spv_checked needs spv_cursor
template <typename Bytes>
spv_cursor<Bytes> spv_checked(Bytes bytes, uint size) {
    return spv_cursor<Bytes>{bytes, 0ul, size};
}

//@ spv_checked_within needs spv_cursor
template <typename Variable>
spv_cursor<threadgroup char*> spv_checked_within(threadgroup Variable& variable, threadgroup char* start) {
    threadgroup char* bytes = (threadgroup char*)&variable;
    return spv_cursor<threadgroup char*>{bytes, ulong(start - bytes), uint(sizeof(Variable))};
}

//@ spv_at needs spv_cursor
template <typename Bytes>
spv_cursor<Bytes> spv_at(spv_cursor<Bytes> at, long index, uint stride) {
    at.offset += ulong(index) * stride;
    // No later index may bring back a place that is before the start, or that has wrapped.
    if (long(at.offset) < 0 || (index != long(int(index)) && index != long(uint(index)))) {
        at.size = 0u;
    }
    return at;
}

//@ spv_read needs spv_at
template <typename T, typename Bytes>
T spv_read(spv_cursor<Bytes> at) {
    return spv_outside(at, sizeof(T)) ? T(0) : T(*spv_typed<T>(at.bytes + at.offset));
}

template <typename T, int N, typename Bytes>
metal::vec<T, N> spv_read(spv_cursor<Bytes> at) {
    metal::vec<T, N> value = metal::vec<T, N>(T(0));
    for (int i = 0; i < N; i++) {
        value[i] = spv_read<T>(spv_at(at, i, sizeof(T)));
    }
    return value;
}

//@ spv_write needs spv_at
template <typename T, typename Bytes>
void spv_write(spv_cursor<Bytes> at, T value) {
    if (!spv_outside(at, sizeof(T))) {
        *spv_typed<T>(at.bytes + at.offset) = value;
    }
}

template <typename T, int N, typename Bytes>
void spv_write(spv_cursor<Bytes> at, metal::vec<T, N> value) {
    for (int i = 0; i < N; i++) {
        spv_write<T>(spv_at(at, i, sizeof(T)), value[i]);
    }
}

//@ spv_checked_element needs spv_element spv_read spv_write
template <typename T, typename Bytes>
T spv_get_element(spv_cursor<Bytes> memory, ulong index) {
    return spv_read<T>(spv_at(memory, index, sizeof(T)));
}

template <typename T, typename Bytes>
void spv_set_element(spv_cursor<Bytes> memory, ulong index, T value) {
    spv_write<T>(spv_at(memory, index, sizeof(T)), value);
}

//@ spv_clamp_index
template <typename Index>
uint spv_clamp_index(Index index, uint length) {
    return index < length ? uint(index) : length - 1u;
}

//@ spv_out_of_turns
// Counts to 2^64.
inline bool spv_out_of_turns(thread uint2& turns) {
    turns += uint2(1u, uint(turns.x == ~0u));
    return metal::all(turns == 0u);
}
