#include "regions.h"

#include <sys/mman.h>
#include <unistd.h>

namespace {

// The strictest alignment of any Metal type. Up to 31 bytes of margin can lie between a region and its guard.
constexpr u64 region_alignment = 32;
constexpr u64 stack_bytes = 1 << 20;
constexpr u64 narrow_guard = 1 << 18;
// A wide guard catches any 32-bit index of 16-byte elements. Address space allows only so many.
constexpr u64 wide_guard = u64(1) << 36;
constexpr u64 wide_guards = 64;

List<Region> regions;

u64 round_up(u64 value, u64 multiple) { return (value + multiple - 1) / multiple * multiple; }

bool holds(Span<byte> span, const byte *address) { return address >= span.begin() && address < span.end(); }

Region reserve(u64 bytes, u64 guard) {
  u64 usable = round_up(bytes, getpagesize());
  void *start = mmap(nullptr, usable + 2 * guard, PROT_NONE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) {
    if (guard > narrow_guard) return reserve(bytes, narrow_guard);
    fault("the host device is out of memory");
  }
  Region region = {};
  region.reserved = {static_cast<byte *>(start), usable + 2 * guard};
  region.pages = {region.reserved.items + guard, usable};
  if (usable > 0 && mprotect(region.pages.items, usable, PROT_READ | PROT_WRITE) != 0) fault("the host device is out of memory");
  return region;
}

[[noreturn]] void out_of_bounds(const char *access, const Region &region, const byte *address) {
  fault("out-of-bounds %s byte %ld of %s, which has %lu bytes", access, long(address - region.data.items), region.name,
        region.data.count);
}

void check_margin(const Region &region, const byte *from, const byte *to) {
  for (; from < to; from++)
    if (*from != poison) out_of_bounds("write to", region, from);
}

struct ThreadgroupArgument {
  u32 slot;
  Span<byte> data;
};

List<ThreadgroupArgument> threadgroup_arguments;
List<Span<byte>> threadgroup_variables;
u64 threadgroup_bytes;

Span<Span<byte>> saved_pages;

} // namespace

Region guarded_region(const char *name, u64 bytes) {
  Region region = reserve(round_up(bytes, region_alignment), regions.count < wide_guards ? wide_guard : narrow_guard);
  region.name = name;
  region.data = {region.pages.end() - round_up(bytes, region_alignment), bytes};
  memset(region.pages.items, poison, region.pages.count);
  regions.add(region);
  return region;
}

Span<byte> guarded_stack() { return reserve(stack_bytes, narrow_guard).pages; }

u64 resource_id(const Binding &binding) {
  return binding.kind == table::buffer ? u64(job.buffers[binding.resource].region.data.items) : binding.resource + 1;
}

void blame_region(const byte *address) {
  for (const Region &region : regions)
    if (holds(region.reserved, address)) out_of_bounds("access to", region, address);
}

void check_margins() {
  for (const Region &region : regions) {
    check_margin(region, region.pages.begin(), region.data.begin());
    check_margin(region, region.data.end(), region.pages.end());
  }
}

void reset_threadgroup_memory() {
  for (Span<byte> variable : threadgroup_variables) memset(variable.items, poison, variable.count);
  for (ThreadgroupArgument &argument : threadgroup_arguments) memset(argument.data.items, poison, argument.data.count);
}

void save_buffers() {
  if (!job.can_store) return;
  if (!saved_pages.items) {
    saved_pages = allocate<Span<byte>>(job.buffers.count);
    for (u64 i = 0; i < job.buffers.count; i++) saved_pages[i] = allocate<byte>(job.buffers[i].region.pages.count);
  }
  for (u64 i = 0; i < saved_pages.count; i++) memcpy(saved_pages[i].items, job.buffers[i].region.pages.items, saved_pages[i].count);
}

void restore_buffers() {
  for (u64 i = 0; i < saved_pages.count; i++) memcpy(job.buffers[i].region.pages.items, saved_pages[i].items, saved_pages[i].count);
}

extern "C" u64 __metal_binding(table kind, u32 slot) {
  for (const Binding &binding : job.slots)
    if (binding.kind == kind && binding.place == slot) return resource_id(binding);
  if (kind == table::buffer) fault("nothing is bound to buffer(%u)", slot);
  return unbound + slot;
}

// A job gives no length for a [[threadgroup(n)]] argument, so each gets the most that there can be.
extern "C" u64 __metal_threadgroup_argument(u32 slot) {
  for (ThreadgroupArgument &argument : threadgroup_arguments)
    if (argument.slot == slot) return u64(argument.data.items);
  Region region = guarded_region("a threadgroup argument", job.threadgroup_memory);
  threadgroup_arguments.add({slot, region.data});
  return u64(region.data.items);
}

extern "C" void __metal_threadgroup_variable(const volatile void *variable, u64 bytes) {
  byte *start = static_cast<byte *>(const_cast<void *>(variable));
  for (Span<byte> known : threadgroup_variables)
    if (known.items == start) return;
  threadgroup_bytes += bytes;
  if (threadgroup_bytes > job.threadgroup_memory)
    fault("the threadgroup variables need %lu bytes or more, and the device has %lu", threadgroup_bytes, job.threadgroup_memory);
  threadgroup_variables.add({start, bytes});
  memset(start, poison, bytes);
}

extern "C" void __metal_poison(void *memory, u64 bytes) { memset(memory, poison, bytes); }
