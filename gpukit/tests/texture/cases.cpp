#include "texture/cases.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <sstream>

#include "support/random.hpp"
#include "texture/storage.hpp"

namespace gpukit::test {
namespace {

using detail::axes_of;
using detail::channel_bytes;
using detail::is_cube;
using detail::is_layered;

int coordinates_of(TextureShape shape) { return is_cube(shape) ? 3 : axes_of(shape); }

std::array<Size, 3> extents_of(const TextureDescription& d) {
  return {d.width, d.height, is_cube(d.shape) ? d.width : d.depth};
}

bool returns_float(const Case& c) { return c.description.type == Channel::f32 || c.sampler.read != ReadMode::element; }

float random_coordinate(Random& random, int style, Size size, bool normalized) {
  const auto texels = static_cast<float>(size);
  if (random.one_in(64)) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    constexpr float special[] = {
        std::numeric_limits<float>::quiet_NaN(), infinity, -infinity, 1e30F, -3e9F, 70001.3F, -1e-40F, -1e-9F};
    return special[random.below(8)];
  }
  if (style == 0) {
    const Size samples = 24 * size + 1;
    return grid_coordinate(random.bits() % samples, samples, 4) / (normalized ? texels : 1);
  }
  return (style == 1 ? random.between(-3, 3) : random.between(-0.125, 1.125)) * (normalized ? 1 : texels);
}

TexturePoint random_gradient(Random& random, const Case& c, int exponent) {
  std::array<float, 3> v{};
  for (int axis = 0; axis < coordinates_of(c.description.shape); ++axis) {
    const auto texels = static_cast<float>(extents_of(c.description)[axis]);
    if (!random.one_in(5)) v[axis] = std::ldexp(random.between(-1, 1), exponent) / texels;
  }
  return {v[0], v[1], v[2]};
}

void add_address_modes(std::vector<Case>& cases, Case c, int axis) {
  if (axis == coordinates_of(c.description.shape)) {
    c.seed = cases.size();
    cases.push_back(c);
    return;
  }
  for (const Address mode : {Address::clamp, Address::border, Address::wrap, Address::mirror}) {
    if (!c.sampler.normalized_coordinates && (mode == Address::wrap || mode == Address::mirror)) continue;
    c.sampler.address[axis] = mode;
    add_address_modes(cases, c, axis + 1);
  }
}

void add_samplers(std::vector<Case>& cases, Case c) {
  if (c.description.shape == TextureShape::linear) return cases.push_back(c);
  for (const Filter filter : {Filter::point, Filter::linear}) {
    if (filter == Filter::linear && !returns_float(c)) continue;
    c.sampler.filter = c.sampler.mip_filter = filter;
    for (const bool normalized : {false, true}) {
      c.sampler.normalized_coordinates = normalized;
      add_address_modes(cases, c, 0);
    }
  }
}

}  // namespace

std::string describe(const Case& c) {
  const auto& [shape, type, channels, width, height, depth, layers, levels] = c.description;
  const Sampler& s = c.sampler;
  const auto name = [](auto value, std::initializer_list<const char*> names) {
    return names.begin()[static_cast<int>(value)];
  };
  std::ostringstream text;
  text << "case " << c.seed << ": "
       << name(shape, {"linear", "d1", "d1_layered", "d2", "d2_layered", "d3", "cube", "cube_layered"}) << " "
       << name(type, {"u8", "s8", "u16", "s16", "u32", "s32", "f32"}) << "x" << channels << " " << width << "x"
       << height << "x" << depth << " layers " << layers << " levels " << levels << " "
       << name(s.read, {"element", "normalized", "srgb"}) << " " << name(s.filter, {"point", "linear"}) << "/"
       << name(s.mip_filter, {"point", "linear"});
  for (const Address mode : s.address) text << " " << name(mode, {"wrap", "clamp", "mirror", "border"});
  text << (s.normalized_coordinates ? " unit" : " texels") << (s.seamless ? " seamless" : "") << " lod " << s.lod_bias
       << " in " << s.min_lod << ".." << s.max_lod;
  return text.str();
}

std::string describe(const Query& query) {
  std::ostringstream text;
  text.precision(9);
  text << "form " << static_cast<int>(query.form) << " index " << query.index << " lod " << query.lod;
  for (const TexturePoint& p : {query.at, query.dx, query.dy}) text << " (" << p.x << " " << p.y << " " << p.z << ")";
  return text.str();
}

std::vector<Form> forms_of(TextureShape shape) {
  if (shape == TextureShape::linear) return {Form::index};
  if (shape == TextureShape::d2) return {Form::plain, Form::lod, Form::gradients, Form::gather};
  return {Form::plain, Form::lod, Form::gradients};
}

void fill(Texture& texture, const Case& c) {
  Random random(c.seed);
  const Size bytes = channel_bytes(c.description.type);
  for (int level = 0; level < c.description.levels; ++level) {
    std::vector<std::byte> texels(texture.texel_count(level) * c.description.channels * bytes);
    for (Size at = 0; at < texels.size(); at += bytes) {
      const bool real = c.description.type == Channel::f32;
      const unsigned bits =
          real ? std::bit_cast<unsigned>(random.between(-1, 1)) : static_cast<unsigned>(random.bits());
      std::memcpy(&texels[at], &bits, bytes);
    }
    texture.upload(texels, level);
  }
}

Case random_case(int number) {
  Random random(number + 1000000);
  Case c{.description = {}, .sampler = {}, .seed = static_cast<std::uint64_t>(number)};
  TextureDescription& d = c.description;
  Sampler& s = c.sampler;
  d.shape = number % 29 == 0 ? TextureShape::linear : static_cast<TextureShape>(1 + number % 7);
  d.type = random.one_in(3) ? Channel::f32 : static_cast<Channel>(random.below(7));
  d.channels = std::min(4, 1 << random.below(4));
  constexpr Size sizes[] = {1, 2, 3, 4, 7, 8, 16, 23, 32, 64, 255, 301};
  const auto size = [&] { return sizes[random.below(d.shape >= TextureShape::d3 ? 10 : 12)]; };
  d.width = size();
  if (axes_of(d.shape) >= 2) d.height = is_cube(d.shape) ? d.width : size();
  if (axes_of(d.shape) == 3) d.depth = size();
  if (is_layered(d.shape)) d.layers = 1 + random.below(3);
  if (channel_bytes(d.type) < 4 && !random.one_in(4)) s.read = ReadMode::normalized;
  if (d.type == Channel::u8 && random.one_in(3)) s.read = ReadMode::srgb;
  if (d.shape == TextureShape::linear) return c;

  s.normalized_coordinates = is_cube(d.shape) || !random.one_in(4);
  s.seamless = is_cube(d.shape) && random.one_in(3);
  for (Address& mode : s.address) {
    mode = static_cast<Address>(s.normalized_coordinates ? random.below(4) : 1 + 2 * random.below(2));
  }
  if (returns_float(c)) {
    s.filter = random.one_in(3) ? Filter::point : Filter::linear;
    s.mip_filter = random.one_in(2) ? Filter::point : Filter::linear;
    if (random.one_in(2)) s.border = {random.between(-2, 2), random.between(0, 1), random.between(-1, 1), 0.5};
  }
  if (s.normalized_coordinates && !random.one_in(3)) {
    const int chain = static_cast<int>(std::bit_width(std::max({d.width, d.height, d.depth})));
    d.levels = std::max(1, chain - random.below(2));
    if (random.one_in(3)) s.lod_bias = random.between(-1, 1);
    if (random.one_in(4)) s.min_lod = random.between(0, 1);
    if (random.one_in(4)) s.max_lod = random.between(1, 3);
  }
  return c;
}

std::vector<Query> random_queries(const Case& c, int count) {
  Random random(c.seed + 2000000);
  const TextureDescription& d = c.description;
  const std::vector<Form> forms = forms_of(d.shape);
  std::vector<Query> queries(count);
  for (int i = 0; i < count; ++i) {
    Query& query = queries[i];
    query.form = forms[i % forms.size()];
    const int style = random.below(is_cube(d.shape) ? 2 : 4);
    std::array<float, 3> at{};
    for (int axis = 0; axis < coordinates_of(d.shape); ++axis) {
      at[axis] = random_coordinate(random, style, extents_of(d)[axis], c.sampler.normalized_coordinates);
    }
    query.at = {at[0], at[1], at[2]};
    if (is_layered(d.shape)) query.index = random.below(static_cast<int>(d.layers) + 2) - 1;
    if (query.form == Form::gather) query.index = random.below(4);
    if (query.form == Form::index) query.index = random.below(static_cast<int>(d.width) + 4) - 2;
    if (query.form == Form::lod) {
      query.lod = style == 0 ? static_cast<float>(random.below(4 * d.levels)) / 4 : random.between(-1, d.levels);
    }
    if (query.form == Form::gradients) {
      const int exponent = random.below(d.levels + 2) + (is_cube(d.shape) ? 1 : -1);
      query.dx = random_gradient(random, c, exponent);
      query.dy = random_gradient(random, c, exponent);
    }
  }
  return queries;
}

std::vector<Case> sweep_cases() {
  using enum TextureShape;
  const TextureDescription shapes[] = {{.shape = linear, .width = 1024},
                                       {.shape = d1, .width = 1024},
                                       {.shape = d1_layered, .width = 1024, .layers = 2},
                                       {.shape = d2, .width = 16, .height = 4},
                                       {.shape = d2_layered, .width = 16, .height = 4, .layers = 2},
                                       {.shape = d3, .width = 2, .height = 2, .depth = 2},
                                       {.shape = d3, .width = 2, .height = 4, .depth = 2},
                                       {.shape = cube, .width = 2, .height = 2},
                                       {.shape = cube_layered, .width = 2, .height = 2}};
  std::vector<Case> cases;
  for (const TextureDescription& shape : shapes) {
    for (int type = 0; type <= static_cast<int>(Channel::f32); ++type) {
      Case c{.description = shape, .sampler = {}, .subdivisions = shape.shape == d3 ? 2 : 4};
      c.description.type = static_cast<Channel>(type);
      add_samplers(cases, c);
      c.sampler.read = ReadMode::normalized;
      if (channel_bytes(c.description.type) < 4) add_samplers(cases, c);
    }
  }
  return cases;
}

std::vector<Query> sweep_queries(const Case& c) {
  const TextureDescription& d = c.description;
  const std::array<Size, 3> sizes = extents_of(d);
  std::array<Size, 3> samples{1, 1, 1};
  for (int axis = 0; axis < coordinates_of(d.shape); ++axis) samples[axis] = 6 * sizes[axis] * c.subdivisions + 1;
  const auto coordinate = [&](int axis, Size i) {
    const float texels = grid_coordinate(i, samples[axis], c.subdivisions);
    return c.sampler.normalized_coordinates ? texels / static_cast<float>(sizes[axis]) : texels;
  };
  const float gradient = coordinates_of(d.shape) < 3 ? 0.5F : 0;
  std::vector<Query> queries;
  queries.reserve(samples[0] * samples[1] * samples[2] * d.layers * 3);
  for (const Form form : forms_of(d.shape)) {
    for (Size slice = 0; slice < samples[2] * (form == Form::gather ? 4 : d.layers); ++slice) {
      for (Size y = 0; y < samples[1]; ++y) {
        for (Size x = 0; x < samples[0]; ++x) {
          const TexturePoint at{coordinate(0, x), coordinate(1, y), coordinate(2, slice % samples[2])};
          const int index = form == Form::index ? static_cast<int>(at.x) : static_cast<int>(slice / samples[2]);
          queries.push_back({form, at, index, 0, {gradient, gradient, 0}, {gradient, gradient, 0}});
        }
      }
    }
  }
  return queries;
}

float grid_coordinate(Size i, Size count, int subdivisions) {
  const Offset steps = static_cast<Offset>(i) - static_cast<Offset>(count / 2);
  return static_cast<float>(steps) / static_cast<float>(subdivisions);
}

}  // namespace gpukit::test
