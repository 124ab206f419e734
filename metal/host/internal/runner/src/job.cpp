#include "job.h"

#include "regions.h"
#include "wire.h"

namespace {

Constant read_constant() { return {read_word(), read_word()}; }
Binding read_binding() { return {table(read_word()), read_word(), read_word()}; }
Attribute read_attribute() { return {read_text(), read_blob()}; }
Level read_level() { return {read_word(), {long(read_word()), long(read_word()), long(read_word())}}; }

Buffer read_buffer() {
  const char *name = read_text();
  Region region = guarded_region(name, read_word());
  read_bytes(region.data.items, region.data.count);
  return {region, read_list(read_binding)};
}

Format read_format() {
  Format format = {read_text(), Encoding(read_word()), read_word() != 0, u32(read_word()), u32(read_word())};
  for (u32 &bits : format.bits) bits = read_word();
  return format;
}

Texture read_texture() {
  return {read_text(), texture_type(read_word()), read_format(), u32(read_word()), u32(read_word()), u32(read_word()),
          read_list(read_level), read_blob()};
}

Sampler read_sampler() {
  return {Filter(read_word()), Filter(read_word()), MipFilter(read_word()),
          {Address(read_word()), Address(read_word()), Address(read_word())},
          Border(read_word()), Compare(read_word()), read_float(), read_float()};
}

} // namespace

void read_job() {
  job.library = read_text();
  job.launcher = read_text();
  job.stage = Stage(read_word());
  job.milliseconds = read_word();
  job.threadgroup_memory = read_word();
  for (u32 &extent : job.groups) extent = read_word();
  for (u32 &extent : job.threads) extent = read_word();
  for (u32 &start : job.origin) start = read_word();
  job.invocations = read_word();
  job.control_points = read_word();
  job.can_store = read_word();
  job.helpers = read_blob();
  job.constants = read_list(read_constant);
  job.buffers = read_list(read_buffer);
  job.textures = read_list(read_texture);
  job.samplers = read_list(read_sampler);
  job.slots = read_list(read_binding);
  job.inputs = read_list(read_attribute);
  job.outputs = read_list(read_attribute);
}
