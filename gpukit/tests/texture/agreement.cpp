#include "texture/agreement.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <sstream>

#include "texture/level_of_detail.hpp"

namespace gpukit::test {
namespace {

bool agree(const Case& c, const Result& a, const Result& b) {
  const bool two_planes = (c.description.shape == TextureShape::d3 && c.sampler.filter == Filter::linear) ||
                          (c.description.levels > 1 && c.sampler.mip_filter == Filter::linear);
  const bool srgb = c.sampler.read == ReadMode::srgb;
  if (!two_planes || !(srgb || c.description.type == Channel::f32)) return a == b;
  return std::ranges::equal(a, b, [srgb](unsigned a_bits, unsigned b_bits) {
    const double x = std::bit_cast<float>(a_bits);
    const double y = std::bit_cast<float>(b_bits);
    // No texel or border of the cases exceeds 1 in sRGB, or 2 otherwise.
    return std::abs(x - y) <= (srgb ? 0x1p-10 * x + 0x1p-17 : 0x1p-23 * std::abs(x) + 2 * 0x1p-37);
  });
}

bool is_at_a_nearby_level(const Texture& texture, const Case& c, const Query& query, const Result& result) {
  const float lod = std::floor(256 * detail::gradient_lod(c.description, query));
  std::vector<Query> nearby;
  for (int step = -lod_tolerance; step <= lod_tolerance; ++step) {
    nearby.push_back({Form::lod, query.at, query.index, (lod + static_cast<float>(step)) / 256});
  }
  const std::vector<Result> candidates = sample_on_cpu(texture, c, nearby);
  return std::ranges::any_of(candidates, [&](const Result& candidate) { return agree(c, candidate, result); });
}

}  // namespace

std::string disagreement(const Case& c, std::span<const Query> queries, std::span<const Result> hardware) {
  Texture texture(c.description, c.sampler);
  fill(texture, c);
  const std::vector<Result> cpu = sample_on_cpu(texture, c, queries);
  for (Size i = 0; i < queries.size(); ++i) {
    if (cpu[i] == hardware[i] || (queries[i].form != Form::gather && agree(c, cpu[i], hardware[i]))) continue;
    const bool chooses_level = queries[i].form == Form::gradients && c.description.levels > 1;
    if (chooses_level && is_at_a_nearby_level(texture, c, queries[i], hardware[i])) continue;
    std::ostringstream text;
    text << describe(c) << "\n  " << describe(queries[i]) << "\n  hardware/CPU" << std::hex;
    for (int channel = 0; channel < 4; ++channel) text << " " << hardware[i][channel] << "/" << cpu[i][channel];
    return text.str();
  }
  return {};
}

}  // namespace gpukit::test
