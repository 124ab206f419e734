// Texels, by the conversion rules of 8.7.
#pragma once

#include "job.h"

// A double holds every value of every format exactly.
struct Color {
  double channels[4];

  double &operator[](u32 index) { return channels[index]; }
};

// Returns the texture with this id, which must be of the declared type.
Texture &find_texture(image);
// The same, and its format must suit the declared component type (2.9).
Texture &find_typed_texture(image);

// Returns null if the address is out of range.
byte *find_texel(const Texture &, const texel_address &);
Color decode_texel(const Format &, const byte *texel);
// Gives the channels that the format lacks their defaults (6.13).
Color with_defaults(const Format &, Color);
void store_color(void *to, scalar component, Color);
