// Answers that follow from the definitions alone, on both back ends, and what a Texture refuses.
#include <bit>
#include <limits>
#include <numeric>

#include "support/support.hpp"
#include "texture/samplers.hpp"

namespace gpukit::test {
namespace {

using enum TextureShape;
using Floats = std::array<float, 4>;

template <class View>
concept Gathers = requires(View view) {
  view.template gather<0>({});
};
template <class View>
concept TakesNoLayer = requires(View view) {
  view.sample({});
};
static_assert(Gathers<TextureView<d2>> && !Gathers<TextureView<d3>>);
static_assert(TakesNoLayer<TextureView<cube>> && !TakesNoLayer<TextureView<cube_layered>>);

class Textures : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    if (GetParam()) require([this] { sampler_.emplace(); });
  }

  void create(const TextureDescription& description, const Sampler& sampler) {
    case_ = {description, sampler};
    texture_ = GetParam() ? Texture(gpu(), description, sampler) : Texture(description, sampler);
  }

  /// Each float is its own position within its level, plus 1000 for each level.
  void create_counting(const TextureDescription& description, const Sampler& sampler) {
    create(description, sampler);
    for (int level = 0; level < description.levels; ++level) {
      std::vector<float> values(texture_.texel_count(level) * description.channels);
      std::iota(values.begin(), values.end(), 1000 * level);
      texture_.upload(values, level);
    }
  }

  std::vector<Result> run(std::span<const Query> queries) {
    return sampler_ ? sampler_->sample(texture_, case_, queries) : sample_on_cpu(texture_, case_, queries);
  }
  Floats fetch(const Query& query) { return std::bit_cast<Floats>(run({&query, 1})[0]); }

  Case case_;
  Texture texture_{{}, {}};
  std::optional<GpuSampler> sampler_;
};

TEST_P(Textures, StartAsZero) {
  create({.width = 9, .height = 5, .levels = 2}, {.normalized_coordinates = true});
  EXPECT_EQ(fetch({.form = Form::lod, .at = {0.9F, 0.9F}, .lod = 1}), Floats{});
}

TEST_P(Textures, RowsLayersAndSlicesAreInOrder) {
  create_counting({.shape = d2_layered, .width = 5, .height = 3, .layers = 3}, {});
  EXPECT_EQ(fetch({.at = {4.5F, 1.5F}, .index = 1}), (Floats{96, 97, 98, 99}));
  EXPECT_EQ(fetch({.index = -1})[0], 120);
  create_counting({.shape = d3, .channels = 2, .width = 5, .height = 3, .depth = 2}, {});
  EXPECT_EQ(fetch({.at = {4.5F, 1.5F, 1.5F}}), (Floats{48, 49, 0, 0}));
}

TEST_P(Textures, WrapAndMirrorFollowIntegerArithmetic) {
  for (const int size : {3, 7, 23}) {
    for (const Address mode : {Address::wrap, Address::mirror}) {
      create_counting({.shape = d1, .channels = 1, .width = Size(size)},
                      {.address = {mode}, .normalized_coordinates = true});
      for (int i = -3 * size; i < 3 * size; ++i) {
        const int phase = (i + 4 * size) % (2 * size);
        const int expected = mode == Address::wrap ? phase % size : std::min(phase, 2 * size - 1 - phase);
        ASSERT_EQ(fetch({.at = {(i + 0.5F) / size}})[0], expected) << i << " of " << size;
      }
    }
  }
}

TEST_P(Textures, LinearFiltersBlendTexelsAndTheBorder) {
  create_counting({.shape = d1, .channels = 1, .width = 4},
                  {.address = {Address::border, Address::border}, .filter = Filter::linear, .border = {-8}});
  EXPECT_EQ(fetch({.at = {1.75F}})[0], 1.25);
  EXPECT_EQ(fetch({.at = {0.25F}})[0], -2);
}

TEST_P(Textures, FilteredIntegersKeepTheirFractions) {
  create({.shape = d1, .type = Channel::u8, .channels = 1, .width = 2},
         {.filter = Filter::linear, .read = ReadMode::normalized});
  texture_.upload(std::vector<std::uint8_t>{10, 11});
  EXPECT_NEAR(fetch({.at = {0.75F}})[0] * 255, 10.25, 0.004);
}

TEST_P(Textures, GatherReturnsOneChannelOfFourTexels) {
  create_counting({.width = 3, .height = 2}, {});
  EXPECT_EQ(fetch({.form = Form::gather, .at = {2, 1}, .index = 2}), (Floats{18, 22, 10, 6}));
}

TEST_P(Textures, IndexedFetchesAreZeroOutside) {
  create_counting({.shape = linear, .width = 3}, {});
  EXPECT_EQ(fetch({.form = Form::index, .index = 2}), (Floats{8, 9, 10, 11}));
  EXPECT_EQ(fetch({.form = Form::index, .index = 3}), Floats{});
}

TEST_P(Textures, LevelsFollowTheLodAndTheGradients) {
  create_counting({.channels = 1, .width = 16, .height = 16, .levels = 5},
                  {.mip_filter = Filter::linear, .normalized_coordinates = true});
  EXPECT_EQ(fetch({.form = Form::lod, .lod = 1.25})[0], 1250);
  EXPECT_EQ(fetch({.form = Form::lod, .lod = 99})[0], 4000);
  constexpr float infinity = std::numeric_limits<float>::infinity();
  EXPECT_EQ(fetch({.form = Form::lod, .lod = infinity})[0], 4000);
  EXPECT_EQ(fetch({.form = Form::lod, .lod = -infinity})[0], 0);
  EXPECT_EQ(fetch({.form = Form::lod, .lod = std::numeric_limits<float>::quiet_NaN()})[0], 0);
  EXPECT_EQ(fetch({.form = Form::gradients})[0], 0);
  EXPECT_EQ(fetch({.form = Form::gradients, .dx = {infinity}})[0], 4000);
  EXPECT_NEAR(fetch({.form = Form::gradients, .dx = {0.25, 0}, .dy = {0, 0.125}})[0], 2000, 4);
}

TEST_P(Textures, CubesReachEveryTexelOfEveryFace) {
  constexpr int side = 64;
  create_counting({.shape = cube_layered, .channels = 1, .width = side, .height = side, .layers = 2}, {});
  std::vector<Query> queries;
  for (int i = 0; i < 12 * side * side; ++i) {
    const float s = static_cast<float>(2 * (i % side) + 1) / side - 1;
    const float t = static_cast<float>(2 * (i / side % side) + 1) / side - 1;
    const TexturePoint faces[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    queries.push_back({.at = faces[i / (side * side) % 6], .index = i / (6 * side * side)});
  }
  const std::vector<Result> results = run(queries);
  for (Size i = 0; i < results.size(); ++i) ASSERT_EQ(std::bit_cast<float>(results[i][0]), i);
}

TEST_P(Textures, RefuseMisuse) {
  constexpr std::array wrap{Address::wrap, Address::wrap, Address::wrap};
  EXPECT_ERROR(create({.channels = 3}, {}), "1, 2 or 4 channels");
  EXPECT_ERROR(create({.width = 0}, {}), "width must be from 1 to");
  EXPECT_ERROR(create({.height = Size(-1)}, {}), "not -1");
  EXPECT_ERROR(create({.layers = 2}, {}), "layers must be 1");
  EXPECT_ERROR(create({.shape = cube, .width = 2}, {}), "square");
  EXPECT_ERROR(create({.width = 7, .levels = 4}, {}), "levels must be from 1 to 3");
  EXPECT_ERROR(create({.width = 7, .levels = 2}, {}), "mip chain needs normalized");
  EXPECT_ERROR(create({}, {.address = wrap}), "wrap and mirror need normalized");
  EXPECT_ERROR(create({}, {.read = ReadMode::normalized}), "8 and 16 bit");
  EXPECT_ERROR(create({.type = Channel::u8}, {.filter = Filter::linear}), "needs a float result");
  EXPECT_ERROR(create({}, {.seamless = true}), "only a cube");
  EXPECT_ERROR(create({}, {.min_lod = 3, .max_lod = 2}), "lod clamps");
  create({.type = Channel::s16, .width = 2}, {});
  EXPECT_ERROR(texture_.upload(std::vector<short>(7)), "holds 16 bytes, not 14");
  EXPECT_ERROR(texture_.upload(std::vector<short>(8), 1), "no level 1");
  EXPECT_ERROR(texture_.view<d2>(), "return int, not float");
  EXPECT_ERROR(texture_.view<d3>(), "shape differs");
  EXPECT_ERROR(TextureView<d2>().sample({}), "the host can sample only");
}

INSTANTIATE_TEST_SUITE_P(Host, Textures, testing::Values(false));
INSTANTIATE_TEST_SUITE_P(Gpu, Textures, testing::Values(true));

TEST(SweepGrid, IsNegativeLeftOfCentre) {
  EXPECT_EQ(grid_coordinate(0, 9, 4), -1);
  EXPECT_EQ(grid_coordinate(1, 8, 2), -1.5);
  EXPECT_EQ(grid_coordinate((Size{1} << 32) - 1, Size{1} << 33, 4), -0.25);
}

}  // namespace
}  // namespace gpukit::test
