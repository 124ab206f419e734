#include "texture.h"

#include "regions.h"
#include "number.h"
#include "scheduler.h"

namespace {

using TexelBits = unsigned __int128;

const char *const type_names[] = {"1D", "1D array", "2D", "2D array", "2D multisample", "cube", "cube array", "3D",
                                  "2D multisample array", "buffer"};

double decode_channel(Encoding encoding, u32 bits, u32 width, bool is_alpha) {
  double largest = (u64(1) << width) - 1;
  switch (encoding) {
  case Encoding::uint: return bits;
  case Encoding::sint: return sign_extend(bits, width);
  case Encoding::floating: return decode_float(bits, width);
  case Encoding::snorm: return larger(sign_extend(bits, width) / floor(largest / 2), -1.0);
  case Encoding::unorm: return bits / largest;
  case Encoding::srgb:
    double stored = bits / largest;
    return is_alpha ? stored : stored <= 0.04045 ? stored / 12.92 : pow((stored + 0.055) / 1.055, 2.4);
  }
}

u32 encode_channel(Encoding encoding, double value, u32 width, bool is_alpha) {
  if (encoding == Encoding::floating) return encode_float(value, width);
  if (isnan(value)) return 0;
  double largest = (u64(1) << width) - 1, largest_signed = floor(largest / 2);
  switch (encoding) {
  case Encoding::uint: return smaller(value, largest);
  case Encoding::sint: return long(clamped(value, -largest_signed - 1, largest_signed));
  case Encoding::snorm: return long(rint(clamped(value, -1.0, 1.0) * largest_signed));
  default:
    value = clamped(value, 0.0, 1.0);
    if (encoding == Encoding::srgb && !is_alpha) value = value < 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
    return rint(value * largest);
  }
}

u32 channel_at(const Format &format, u32 position) { return format.blue_first && position < 3 ? 2 - position : position; }

void encode_texel(const Format &format, byte *texel, Color color) {
  TexelBits bits = 0;
  for (u32 i = format.channels; i-- > 0;) {
    u32 width = format.bits[i];
    bits = bits << width | (encode_channel(format.encoding, color[channel_at(format, i)], width, i == 3) & ~0u >> (32 - width));
  }
  memcpy(texel, &bits, format.bytes);
}

// A ulong is a whole texel of RG32Uint (6.13), not one of its channels.
bool is_wide(scalar component) { return component.bytes == sizeof(u64); }

bool suits(const Format &format, scalar component) {
  if (is_wide(component) && (format.channels != 2 || format.bytes != sizeof(u64))) return false;
  if (format.encoding == Encoding::uint) return component.kind == number::unsigned_integer;
  if (format.encoding == Encoding::sint) return component.kind == number::signed_integer;
  return component.kind == number::floating;
}

u64 atomic_result(texture_atomic operation, u64 old, u64 operand, bool is_signed) {
  bool less = is_signed ? long(old) < long(operand) : old < operand;
  switch (operation) {
  case texture_atomic::add: return old + operand;
  case texture_atomic::sub: return old - operand;
  case texture_atomic::bit_and: return old & operand;
  case texture_atomic::bit_or: return old | operand;
  case texture_atomic::bit_xor: return old ^ operand;
  case texture_atomic::min: return less ? old : operand;
  case texture_atomic::max: return less ? operand : old;
  default: return operand;
  }
}

} // namespace

Texture &find_texture(image declared) {
  if (declared.id >> 32 == unbound >> 32) fault("nothing is bound to texture(%u)", u32(declared.id));
  if (declared.id - 1 >= job.textures.count) fault("a texture is used that is null or not a texture: its id is %#lx", declared.id);
  Texture &texture = job.textures[declared.id - 1];
  if (texture.type != declared.type)
    fault("%s is a %s texture, and the shader declares a %s texture", texture.name, type_names[u32(texture.type)],
          type_names[u32(declared.type)]);
  return texture;
}

Texture &find_typed_texture(image declared) {
  static const char *const kinds[] = {"unsigned integer", "signed integer", "floating-point"};
  Texture &texture = find_texture(declared);
  if (!suits(texture.format, declared.component))
    fault("%s has the format %s, and the shader declares %s components", texture.name, texture.format.name,
          is_wide(declared.component) ? "ulong" : kinds[u32(declared.component.kind)]);
  return texture;
}

byte *find_texel(const Texture &texture, const texel_address &at) {
  if (at.level >= texture.levels.count || at.layer >= texture.layers || at.face >= texture.faces || at.sample >= texture.samples)
    return nullptr;
  const Level &level = texture.levels[at.level];
  u64 index = u64(at.layer) * texture.faces + at.face;
  for (u32 axis = 3; axis-- > 0;) {
    if (at.coord[axis] >= level.size[axis]) return nullptr;
    index = index * level.size[axis] + at.coord[axis];
  }
  return texture.data.items + level.offset + (index * texture.samples + at.sample) * texture.format.bytes;
}

Color decode_texel(const Format &format, const byte *texel) {
  TexelBits bits = 0;
  memcpy(&bits, texel, format.bytes);
  Color color = {{0, 0, 0, 1}};
  for (u32 i = 0; i < format.channels; i++) {
    u32 width = format.bits[i];
    color[channel_at(format, i)] = decode_channel(format.encoding, u32(bits) & ~0u >> (32 - width), width, i == 3);
    bits >>= width;
  }
  return color;
}

Color with_defaults(const Format &format, Color color) {
  for (u32 i = format.channels; i < 4; i++) color[i] = i == 3;
  return color;
}

void store_color(void *to, scalar component, Color color) {
  for (u32 i = 0; i < 4; i++) store_number(to, i, component, color[i]);
}

extern "C" bool __metal_texture_is_null(u64 id) { return id == 0 || id >> 32 == unbound >> 32; }

extern "C" u32 __metal_texture_query(image declared, texture_query query, u32 level) {
  const Texture &texture = find_texture(declared);
  switch (query) {
  case texture_query::layers: return texture.layers;
  case texture_query::levels: return texture.levels.count;
  case texture_query::samples: return texture.samples;
  default: return level < texture.levels.count ? texture.levels[level].size[u32(query)] : poison * 0x01010101u;
  }
}

// Metal defines reads and writes that are out of range (6.13).
extern "C" void __metal_texture_read(image declared, const texel_address *at, void *color) {
  const Texture &texture = find_typed_texture(declared);
  const byte *texel = find_texel(texture, *at);
  bool wide = is_wide(declared.component);
  store_color(color, declared.component, texel && !wide ? decode_texel(texture.format, texel) : with_defaults(texture.format, {}));
  if (texel && wide) memcpy(color, texel, sizeof(u64));
}

extern "C" void __metal_texture_write(image declared, const texel_address *at, const void *value) {
  Texture &texture = find_typed_texture(declared);
  byte *texel = find_texel(texture, *at);
  if (!texel || !running->has_side_effects()) return;
  Color color;
  for (u32 i = 0; i < 4; i++) color[i] = load_number(value, i, declared.component);
  if (is_wide(declared.component)) memcpy(texel, value, sizeof(u64));
  else encode_texel(texture.format, texel, color);
  texture.written = true;
}

// For a comparison, `old` comes in holding the expected value.
extern "C" bool __metal_texture_atomic(image declared, const texel_address *at, texture_atomic operation, const void *operand, void *old) {
  Texture &texture = find_typed_texture(declared);
  scalar type = declared.component;
  if (texture.format.bits[0] != 32 || texture.format.bytes != type.bytes)
    fault("%s has the format %s, which has no %d-bit atomics", texture.name, texture.format.name, 8 * type.bytes);
  byte *texel = find_texel(texture, *at);
  if (!texel)
    fault("an atomic operation is outside %s, at (%u, %u, %u) of layer %u", texture.name, at->coord[0], at->coord[1],
          at->coord[2], at->layer);
  u64 before = load_integer(texel, 0, type);
  bool stores = operation == texture_atomic::compare_exchange ? before == load_integer(old, 0, type) : operation != texture_atomic::load;
  if (stores && running->has_side_effects()) {
    store_integer(texel, 0, type, atomic_result(operation, before, load_integer(operand, 0, type), type.kind == number::signed_integer));
    texture.written = true;
  }
  // Only the first component means anything.
  memset(old, poison, 4 * type.bytes);
  store_integer(old, 0, type, before);
  return stores;
}
