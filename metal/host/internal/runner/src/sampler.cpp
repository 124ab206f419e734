// Sampling, comparing and gathering (2.10, 6.13). Filtering is exact, and never anisotropic.
#include "cube.h"
#include "regions.h"
#include "stage.h"
#include "texture.h"

namespace {

Sampler declared_sampler(u64 state) {
  using namespace sampler_field;
  auto field = [state](u32 shift, u32 width) { return u32(state >> shift) & ((1u << width) - 1); };
  auto address_mode = [&](u32 axis) { return Address(field(address + axis * address_bits, address_bits)); };
  auto lod = [&](u32 shift) { return float(field(shift, lod_bits)) / lod_scale; };
  return {Filter(field(min_filter, 1)), Filter(field(mag_filter, 1)), MipFilter(field(mip_filter, 2)),
          {address_mode(0), address_mode(1), address_mode(2)}, Border(field(border, 2)), Compare(field(compare, 3)),
          lod(min_lod), lod(max_lod), lod(bias) - bias_zero, field(pixel, 1) != 0, Blend(field(sampler_field::reduction, 2))};
}

Sampler find_sampler(u64 id) {
  if (id >> sampler_field::declared) return declared_sampler(id);
  if (id >> 32 == unbound >> 32) fault("nothing is bound to sampler(%u)", u32(id));
  if (id - 1 >= job.samplers.count) fault("a sampler is used that is null or not a sampler: its id is %#lx", id);
  return job.samplers[id - 1];
}

u32 dimensions(texture_type type) { return type <= texture_type::d1_array ? 1 : type == texture_type::d3 ? 3 : 2; }

long modulo(long value, long size) { return (value % size + size) % size; }

// Returns a texel index, or -1 for the border.
long apply_address_mode(Address mode, long index, long size) {
  switch (mode) {
  case Address::clamp_to_edge: return clamped(index, 0L, size - 1);
  case Address::mirror_clamp_to_edge: return smaller(index < 0 ? -1 - index : index, size - 1);
  case Address::repeat: return modulo(index, size);
  case Address::mirror_repeat: return smaller(modulo(index, 2 * size), modulo(-1 - index, 2 * size));
  default: return index >= 0 && index < size ? index : -1;
  }
}

bool passes(Compare function, float reference, float depth) {
  switch (function) {
  case Compare::never: return false;
  case Compare::less: return reference < depth;
  case Compare::equal: return reference == depth;
  case Compare::less_equal: return reference <= depth;
  case Compare::greater: return reference > depth;
  case Compare::not_equal: return reference != depth;
  case Compare::greater_equal: return reference >= depth;
  case Compare::always: return true;
  }
}

// Sums weighted colors, or takes their extremes. One with no weight takes no part, even if it is infinite.
struct Mix {
  Blend blend;
  Color total = {};
  bool started = false;

  void add(double weight, Color color) {
    if (weight == 0) return;
    for (u32 i = 0; i < 4; i++) {
      if (blend == Blend::weighted_average) total[i] = started ? total[i] + weight * color[i] : weight * color[i];
      else if (!started) total[i] = color[i];
      else total[i] = blend == Blend::minimum ? fmin(total[i], color[i]) : fmax(total[i], color[i]);
    }
    started = true;
  }
};

// Coordinates that are not finite are undefined (8.7); this only keeps them from overflowing an index.
double tame(double position) { return isnan(position) ? 0 : clamped(position, -0x1p60, 0x1p60); }

class Sampling {
public:
  Sampling(const Texture &texture, const lookup &request)
      : texture(texture), request(request), sampler(find_sampler(request.sampler)), axes(dimensions(texture.type)),
        is_cube(texture.faces > 1), direction{{request.coord[0], request.coord[1], request.coord[2]}},
        face(is_cube ? face_toward(direction) : 0) {
    for (u32 axis = 0; axis < axes; axis++) {
      coord[axis] = is_cube ? (cube_faces[face].project(axis, direction) + 1) / 2 : request.coord[axis];
      if (request.offset[axis] < -8 || request.offset[axis] > 7) fault("a texture offset of %d is outside -8 to 7", request.offset[axis]);
    }
  }

  double unclamped_lod() const {
    if (request.source == lod_source::level) return request.lod;
    double gradients[2][4] = {};
    if (request.source == lod_source::gradients) {
      for (u32 i = 0; i < 6; i++) gradients[i / 3][i % 3] = request.gradients[i / 3][i % 3];
    } else if (job.stage == Stage::fragment) {
      quad_differences(direction.xyz, 3, gradients);
    } else {
      return request.lod;
    }
    return log2(fmax(footprint(gradients[0]), footprint(gradients[1]))) + request.lod;
  }

  double clamped_lod() const {
    return fmin(fmax(unclamped_lod() + sampler.bias, fmax(sampler.min_lod, request.min_lod)), sampler.max_lod);
  }

  double last_level() const { return texture.levels.count - 1; }

  Color sample() const {
    double lod = clamped_lod(), level = smaller(lod, last_level());
    bool is_integer = texture.format.encoding == Encoding::uint || texture.format.encoding == Encoding::sint;
    Filter filter = is_integer ? Filter::nearest : lod > 0 ? sampler.min_filter : sampler.mag_filter;
    if (sampler.mip_filter == MipFilter::none) return filtered(filter, 0);
    if (sampler.mip_filter == MipFilter::nearest || is_integer) return filtered(filter, u32(ceil(level + 0.5)) - 1);
    double fraction = level - floor(level);
    Mix mix = {sampler.blend};
    mix.add(1 - fraction, filtered(filter, level));
    if (fraction > 0) mix.add(fraction, filtered(filter, level + 1));
    return mix.total;
  }

  Color gather() const {
    long left = floor(position(0, 0) - 0.5), top = floor(position(1, 0) - 0.5);
    const long corners[4][3] = {{left, top + 1}, {left + 1, top + 1}, {left + 1, top}, {left, top}};
    Color gathered;
    for (u32 i = 0; i < 4; i++) gathered[i] = texel(corners[i], 0)[request.component & 3];
    return gathered;
  }

private:
  const Texture &texture;
  const lookup &request;
  const Sampler sampler;
  const u32 axes;
  const bool is_cube;
  const Direction direction;
  const u32 face;
  double coord[3];

  long size(u32 axis, u32 level) const { return texture.levels[level].size[axis]; }
  double scale(u32 axis, u32 level) const { return sampler.pixel_coordinates ? 1 : size(axis, level); }
  double position(u32 axis, u32 level) const { return tame(coord[axis] * scale(axis, level)) + request.offset[axis]; }

  // How many texels of level 0 one step on the screen crosses.
  double footprint(const double *gradient) const {
    Direction change = {{gradient[0], gradient[1], gradient[2]}};
    double sum = 0;
    for (u32 axis = 0; axis < axes; axis++) {
      double texels = (is_cube ? cube_faces[face].project_change(axis, direction, change) / 2 : gradient[axis]) * scale(axis, 0);
      sum += texels * texels;
    }
    return sqrt(sum);
  }

  Color filtered(Filter filter, u32 level) const {
    long first[3] = {};
    double fractions[3] = {};
    for (u32 axis = 0; axis < axes; axis++) {
      double at = position(axis, level) - (filter == Filter::linear ? 0.5 : 0);
      first[axis] = floor(at);
      fractions[axis] = at - floor(at);
      if (is_cube && filter == Filter::nearest) first[axis] = clamped(first[axis], 0L, size(axis, level) - 1);
    }
    if (filter == Filter::nearest) return texel(first, level);
    Mix mix = {sampler.blend};
    for (u32 corner = 0; corner < 1u << axes; corner++) {
      long index[3] = {};
      double weight = 1;
      for (u32 axis = 0; axis < axes; axis++) {
        bool far = corner >> axis & 1;
        index[axis] = first[axis] + far;
        weight *= far ? fractions[axis] : 1 - fractions[axis];
      }
      mix.add(weight, texel(index, level));
    }
    return mix.total;
  }

  Color texel(const long *index, u32 level) const {
    Color color = is_cube ? cube_texel(index[0], index[1], level) : wrapped_texel(index, level);
    if (!request.compares) return color;
    float reference = texture.format.encoding == Encoding::unorm ? clamped(request.reference, 0.0f, 1.0f) : request.reference;
    return {{double(passes(sampler.compare, reference, color[0]))}};
  }

  Color stored(texel_address at) const {
    at.layer = smaller(request.layer, texture.layers - 1);
    return decode_texel(texture.format, find_texel(texture, at));
  }

  Color wrapped_texel(const long *index, u32 level) const {
    texel_address at = {};
    at.level = level;
    for (u32 axis = 0; axis < axes; axis++) {
      long wrapped = apply_address_mode(sampler.address[axis], index[axis], size(axis, level));
      if (wrapped < 0) return border(sampler.address[axis] == Address::clamp_to_zero ? Border::transparent_black : sampler.border);
      at.coord[axis] = wrapped;
    }
    return stored(at);
  }

  Color border(Border color) const {
    double gray = color == Border::opaque_white;
    return with_defaults(texture.format, {{gray, gray, gray, double(color != Border::transparent_black)}});
  }

  // A texel past an edge comes from the next face. Past a corner there is none, so the three that meet there stand in.
  Color cube_texel(long x, long y, u32 level) const {
    long side = size(0, level), inside_x = clamped(x, 0L, side - 1), inside_y = clamped(y, 0L, side - 1);
    if (x != inside_x && y != inside_y) {
      Color own = cube_texel(inside_x, inside_y, level), across = cube_texel(x, inside_y, level), below = cube_texel(inside_x, y, level);
      for (u32 i = 0; i < 4; i++) own[i] = (own[i] + across[i] + below[i]) / 3;
      return own;
    }
    Direction center = cube_faces[face].toward((2 * x + 1.0) / side - 1, (2 * y + 1.0) / side - 1);
    texel_address at = {};
    at.level = level;
    at.face = face_toward(center);
    for (u32 axis = 0; axis < 2; axis++)
      at.coord[axis] = clamped(long((cube_faces[at.face].project(axis, center) + 1) / 2 * side), 0L, side - 1);
    return stored(at);
  }
};

} // namespace

extern "C" void __metal_texture_sample(image declared, const lookup *request, void *color) {
  Sampling sampling(find_typed_texture(declared), *request);
  store_color(color, declared.component, request->gathers ? sampling.gather() : sampling.sample());
}

extern "C" float __metal_texture_lod(image declared, const lookup *request, bool is_clamped) {
  if (job.stage != Stage::fragment) fault("only a fragment function can calculate a level of detail");
  Sampling sampling(find_texture(declared), *request);
  return is_clamped ? smaller(sampling.clamped_lod(), sampling.last_level()) : sampling.unclamped_lod();
}
