#include "stage.h"

#include "regions.h"
#include "number.h"
#include "scheduler.h"

namespace {

u64 current_unit() { return running ? running->unit : current_threadgroup; }

struct Operand {
  double lanes[4];
};

} // namespace

void quad_differences(const double *value, u32 lanes, double (&differences)[2][4]) {
  Exchange quad = exchange(quad_width, value, lanes * sizeof *value);
  for (u32 axis = 0; axis < 2; axis++) {
    u32 near = quad.self & ~(1u << axis), far = quad.self | 1u << axis;
    if (!quad.has(near) || !quad.has(far)) continue;
    for (u32 i = 0; i < lanes; i++) differences[axis][i] = quad.from<Operand>(far).lanes[i] - quad.from<Operand>(near).lanes[i];
  }
}

extern "C" void __metal_derivative(derivative kind, void *value, scalar type, u32 lanes) {
  if (job.stage != Stage::fragment) fault("only a fragment function can take a derivative");
  double operand[4], differences[2][4];
  for (u32 i = 0; i < lanes; i++) {
    operand[i] = load_number(value, i, type);
    differences[0][i] = differences[1][i] = NAN;
  }
  quad_differences(operand, lanes, differences);
  for (u32 i = 0; i < lanes; i++) {
    double x = differences[0][i], y = differences[1][i];
    store_number(value, i, type, kind == derivative::x ? x : kind == derivative::y ? y : fabs(x) + fabs(y));
  }
}

extern "C" void __metal_discard(bool terminates) {
  if (job.stage != Stage::fragment) fault("only a fragment function can call discard_fragment");
  if (running->has_side_effects()) save_buffers();
  running->discarded = true;
  if (terminates) end_thread();
}

extern "C" bool __metal_is_helper() { return running->helper; }
extern "C" u32 __metal_control_points() { return job.control_points; }

extern "C" void __metal_input(u32 attribute, u32 index, u32 count, void *value, shape layout) {
  const Attribute &input = job.inputs[attribute];
  // All threadgroups of a mesh grid share one payload.
  bool shared = job.stage == Stage::mesh;
  u64 element = u64(layout.bytes) * layout.runs, needed = element * count * (shared ? 1 : job.units());
  if (shared ? input.data.count < needed : input.data.count != needed)
    fault("the input [[%s]] needs %lu bytes, and has %lu", input.name, needed, input.data.count);
  const byte *from = input.data.items + ((shared ? 0 : current_unit()) * count + index) * element;
  for (u32 run = 0; run < layout.runs; run++)
    memcpy(static_cast<byte *>(value) + run * layout.stride, from + run * layout.bytes, layout.bytes);
}

extern "C" void __metal_output(u32 attribute, u32 index, u32 count, const void *value, shape layout) {
  Attribute &output = job.outputs[attribute];
  u64 element = u64(layout.bytes) * layout.runs;
  if (output.data.count == 0) {
    output.data = allocate<byte>(element * count * job.units());
    memset(output.data.items, poison, output.data.count);
  }
  byte *to = output.data.items + (current_unit() * count + index) * element;
  for (u32 run = 0; run < layout.runs; run++)
    memcpy(to + run * layout.bytes, static_cast<const byte *>(value) + run * layout.stride, layout.bytes);
}
