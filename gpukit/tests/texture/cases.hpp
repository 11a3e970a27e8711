// Textures and fetches on which the CPU sampler and the hardware are compared.
#pragma once

#include <string>
#include <vector>

#include <gpukit/texture.hpp>

namespace gpukit::test {

using Query = detail::Fetch;
using Form = detail::FetchForm;

struct Case {
  TextureDescription description;
  Sampler sampler;
  std::uint64_t seed = 0;  ///< of the texels
  int subdivisions = 0;    ///< of the sweep's grid
};

std::string describe(const Case& c);
std::string describe(const Query& query);

/// The fetch forms that a shape has.
std::vector<Form> forms_of(TextureShape shape);

/// Gives every channel, texel, layer, face and level random data.
void fill(Texture& texture, const Case& c);

/// Any shape, size, format, mip chain and sampler. The recording depends on both of these staying as they are.
Case random_case(int number);
std::vector<Query> random_queries(const Case& c, int count);

/// The recording holds the hardware's results for this many of them, as little-endian words.
inline constexpr int recorded_cases = 700;
inline constexpr int recorded_queries = 24;

/// Every shape, type, read mode, filter and combination of address modes, at small fixed sizes.
std::vector<Case> sweep_cases();
/// A regular grid from -3 to +3 times the texture's size, in every form, layer and gathered channel.
std::vector<Query> sweep_queries(const Case& c);

/// The coordinate of sample i of `count`, in texels: 0 at the centre sample.
float grid_coordinate(Size i, Size count, int subdivisions);

}  // namespace gpukit::test
