// The enumerations of the memory model (table 6.13, sections 6.16.1 and 6.16.2).
#pragma once

namespace metal {

enum class mem_flags {
  mem_none = 0,
  mem_device = 1,
  mem_threadgroup = 2,
#if __METAL_SINCE(120, 200)
  mem_texture = 4,
#endif
#if __METAL_SINCE(230, 200)
  mem_threadgroup_imageblock = 8,
#endif
#if __METAL_VERSION__ >= 300
  mem_object_data = 16,
#endif
};

#if __METAL_VERSION__ >= 120
constexpr mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }
#endif

enum memory_order {
  memory_order_relaxed,
#if __METAL_VERSION__ >= 410
  memory_order_acquire,
  memory_order_release,
  memory_order_acq_rel,
#endif
#if __METAL_VERSION__ >= 320
  memory_order_seq_cst,
#endif
};

#if __METAL_VERSION__ >= 320
enum thread_scope { thread_scope_thread, thread_scope_simdgroup, thread_scope_threadgroup, thread_scope_device };
#endif

} // namespace metal
