// The keywords and scalar types of MSL (sections 2.1 and 4), in terms of OpenCL's.
#pragma once

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION __cl_clang_non_portable_kernel_param_types : enable
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable

// Whether the language version has what macOS and iOS got at the given ones. From 3.0 on they are one language.
#define __METAL_SINCE(macos, ios) (__METAL_VERSION__ >= (__METAL_ON_IOS ? ios : macos))

// Ends a declaration whose argument must be a constant expression.
#define __METAL_CONSTANT_ARGUMENT(name) __attribute__((enable_if(name == name, "")))

// OpenCL has constant already. It has no fifth space that a method could name, so object_data is a part of device:
// overloads can tell the two apart, but a pointer to the first converts to the second.
#define device __global
#define threadgroup __local
#define thread __private
#if __METAL_VERSION__ >= 300
#define object_data __attribute__((opencl_global_host))
#endif

// OpenCL's implicit copies reach every space but constant. Defaulted members keep a class trivial and an aggregate.
// The moves settle overloads for a temporary, which clang would match to either copy.
#define __METAL_COPYABLE(Name) \
  Name() = default; \
  Name() __constant = default; \
  Name(const Name &) = default; \
  Name(const __constant Name &) = default; \
  Name(const Name &) __constant = default; \
  Name(const __constant Name &) __constant = default; \
  Name(Name &&) = default; \
  Name(Name &&) __constant = default; \
  Name &operator=(Name &&) = default; \
  Name &operator=(const Name &) = default; \
  Name &operator=(const __constant Name &) = default;

typedef unsigned char uchar, uint8_t;
typedef unsigned short ushort, uint16_t;
typedef unsigned int uint, uint32_t;
typedef unsigned long ulong, uint64_t, size_t, uintptr_t;
typedef char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t, ptrdiff_t, intptr_t;

namespace metal {
using ::uchar, ::ushort, ::uint, ::ulong, ::size_t, ::ptrdiff_t;
}

// Words that OpenCL reserves and MSL leaves free.
#define global __cl_global
#define local __cl_local
#define generic __cl_generic
#define pipe __cl_pipe
#define read_only __cl_read_only
#define write_only __cl_write_only
#define read_write __cl_read_write
#define vec_step __cl_vec_step
#define addrspace_cast __cl_addrspace_cast
#define sampler_t __cl_sampler_t
#define event_t __cl_event_t
#define clk_event_t __cl_clk_event_t
#define queue_t __cl_queue_t
#define reserve_id_t __cl_reserve_id_t
#define ndrange_t __cl_ndrange_t
#define atomic_int __cl_atomic_int
#define atomic_uint __cl_atomic_uint
#define atomic_long __cl_atomic_long
#define atomic_ulong __cl_atomic_ulong
#define atomic_half __cl_atomic_half
#define atomic_float __cl_atomic_float
#define atomic_double __cl_atomic_double
#define atomic_flag __cl_atomic_flag
#define atomic_intptr_t __cl_atomic_intptr_t
#define atomic_uintptr_t __cl_atomic_uintptr_t
#define atomic_size_t __cl_atomic_size_t
#define atomic_ptrdiff_t __cl_atomic_ptrdiff_t
#define image1d_t __cl_image1d_t
#define image1d_array_t __cl_image1d_array_t
#define image1d_buffer_t __cl_image1d_buffer_t
#define image2d_t __cl_image2d_t
#define image2d_array_t __cl_image2d_array_t
#define image2d_depth_t __cl_image2d_depth_t
#define image2d_array_depth_t __cl_image2d_array_depth_t
#define image2d_msaa_t __cl_image2d_msaa_t
#define image2d_array_msaa_t __cl_image2d_array_msaa_t
#define image2d_msaa_depth_t __cl_image2d_msaa_depth_t
#define image2d_array_msaa_depth_t __cl_image2d_array_msaa_depth_t
#define image3d_t __cl_image3d_t
#define to_global __cl_to_global
#define to_local __cl_to_local
#define to_private __cl_to_private
#define read_pipe __cl_read_pipe
#define write_pipe __cl_write_pipe
#define enqueue_kernel __cl_enqueue_kernel
#define printf __cl_printf
