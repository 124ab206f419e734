#include <dlfcn.h>
#include <time.h>

#include "fault.h"
#include "regions.h"
#include "scheduler.h"
#include "stage.h"
#include "wire.h"

namespace {

using Function = void (*)();

// The generated functions: one for each thread, and optional ones before and after each threadgroup.
struct Launcher {
  Function begin, run, end;
};

Function find_function(void *library, const char *suffix) {
  char name[128];
  snprintf(name, sizeof name, "%s%s", job.launcher, suffix);
  return reinterpret_cast<Function>(dlsym(library, name));
}

Launcher load_launcher() {
  void *library = dlopen(job.library, RTLD_NOW);
  if (!library) fault("cannot load the compiled shader: %s", dlerror());
  Launcher launcher = {find_function(library, "_begin"), find_function(library, "_run"), find_function(library, "_end")};
  Dl_info info;
  if (!launcher.run || !dladdr(reinterpret_cast<void *>(launcher.run), &info)) fault("the compiled shader has no %s", job.launcher);
  library_base = u64(info.dli_fbase);
  return launcher;
}

void resolve_references() {
  for (Buffer &buffer : job.buffers) {
    for (const Binding &reference : buffer.references) {
      u64 id = resource_id(reference);
      memcpy(buffer.region.data.items + reference.place, &id, sizeof id);
    }
  }
}

void unflatten(u64 index, const u32 *extents, u32 *position) {
  for (int axis = 0; axis < 3; index /= extents[axis++]) position[axis] = index % extents[axis];
}

// Fills in what is the same in every threadgroup.
Span<Thread> make_threads() {
  Span<Thread> threads = allocate<Thread>(job.threads_per_threadgroup());
  for (u32 index = 0; index < threads.count; index++) {
    thread_inputs &inputs = threads[index].inputs;
    unflatten(index, job.threads, inputs.thread_position_in_threadgroup);
    for (int axis = 0; axis < 3; axis++) {
      inputs.threads_per_threadgroup[axis] = job.threads[axis];
      inputs.threadgroups_per_grid[axis] = job.groups[axis];
      inputs.threads_per_grid[axis] = job.threads[axis] * job.groups[axis];
    }
    memcpy(inputs.grid_origin, job.origin, sizeof job.origin);
    *inputs.thread_index_in_threadgroup = index;
    *inputs.thread_index_in_simdgroup = index % simd_width;
    *inputs.thread_index_in_quadgroup = index % quad_width;
    *inputs.simdgroup_index_in_threadgroup = index / simd_width;
    *inputs.quadgroup_index_in_threadgroup = index / quad_width;
    *inputs.simdgroups_per_threadgroup = (threads.count + simd_width - 1) / simd_width;
    *inputs.quadgroups_per_threadgroup = (threads.count + quad_width - 1) / quad_width;
    *inputs.threads_per_simdgroup = simd_width;
  }
  return threads;
}

u64 run_grid(const Launcher &launcher) {
  Span<Thread> threads = make_threads();
  for (current_threadgroup = 0; current_threadgroup < job.threadgroups(); current_threadgroup++) {
    u32 group[3];
    unflatten(current_threadgroup, job.groups, group);
    for (Thread &thread : threads) {
      thread_inputs &inputs = thread.inputs;
      thread.unit = 0;
      for (int axis = 3; axis-- > 0;) {
        inputs.threadgroup_position_in_grid[axis] = group[axis];
        inputs.thread_position_in_grid[axis] = group[axis] * job.threads[axis] + inputs.thread_position_in_threadgroup[axis];
        thread.unit = thread.unit * inputs.threads_per_grid[axis] + inputs.thread_position_in_grid[axis];
      }
    }
    reset_threadgroup_memory();
    if (launcher.begin) launcher.begin();
    run_threadgroup(threads, launcher.run);
    if (launcher.end) launcher.end();
  }
  return current_threadgroup * threads.count;
}

// Vertices and fragments fill one SIMD-group after another.
u64 run_invocations(const Launcher &launcher, Span<byte> discarded) {
  Span<Thread> threads = make_threads();
  if (launcher.begin && job.invocations > 0) launcher.begin();
  for (u64 first = 0; first < job.invocations; first += threads.count) {
    Span<Thread> group = {threads.items, smaller(threads.count, job.invocations - first)};
    for (Thread &thread : group) {
      thread.unit = first + thread.lane();
      thread.helper = job.helpers.count > 0 && job.helpers[thread.unit];
      thread.discarded = false;
    }
    run_threadgroup(group, launcher.run);
    for (Thread &thread : group) discarded[thread.unit] = thread.discarded;
  }
  return job.invocations;
}

u64 nanoseconds() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * u64(1000000000) + now.tv_nsec;
}

} // namespace

extern "C" bool __metal_function_constant(u32 index, void *value, size_t bytes) {
  for (const Constant &constant : job.constants) {
    if (constant.index != index) continue;
    if (value) memcpy(value, &constant.bits, smaller(bytes, sizeof constant.bits));
    return true;
  }
  return false;
}

int main() {
  setvbuf(stderr, nullptr, _IOFBF, BUFSIZ);
  catch_crashes();
  read_job();
  resolve_references();
  limit_time(job.milliseconds);
  Launcher launcher = load_launcher();

  Span<byte> discarded = allocate<byte>(job.invocations);
  u64 start = nanoseconds();
  u64 invocations = job.has_threadgroups() ? run_grid(launcher) : run_invocations(launcher, discarded);
  u64 elapsed = nanoseconds() - start;
  limit_time(0);
  check_margins();

  write_word(finished);
  write_word(elapsed);
  write_word(invocations);
  for (const Buffer &buffer : job.buffers) write_blob(buffer.region.data);
  for (const Texture &texture : job.textures) write_blob(texture.data.items, texture.written ? texture.data.count : 0);
  for (const Attribute &output : job.outputs) write_blob(output.data);
  write_blob(discarded);
  fflush(nullptr);
  // The library's own destructors have nothing to do.
  _Exit(0);
}
